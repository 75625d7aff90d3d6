/* A picture of a scene from straight above, at a set size of pixel, with the world file and the
 * .prj that place it. The caller draws it, a piece at a time; a band of pieces waits on the disk,
 * so memory does not grow with the picture. */
#pragma once

#include "scene/scene.h"
#include "scene/walk/stage.h"

#define DIO_MAX_ORTHOPHOTO_SIDE 1000000
/* Metres a pixel. */
#define DIO_FINEST_RESOLUTION 0.0001

/* Where the pixels lie. A caller-owned value. */
typedef struct {
    double resolution; /* metres a pixel */
    DioVec3 corner;    /* in the world: the left and top edges, above all that is there */
    guint width, height;
} DioOrthoGrid;

/* A view of all of the scene from above. Page the scene for it before dio_ortho_get_extent(). */
void dio_ortho_get_overview(DioScene *scene, DioView *out);
/* What is shown in @view. Where nothing is paged it is the finest level, since a level that goes by
 * distance would change within a piece. */
DioStage dio_ortho_get_stage(DioScene *scene, const DioView *view);
/* The box around what is drawn, as it is cropped. */
DioAabb dio_ortho_get_extent(DioScene *scene, const DioView *overview);
/* Covers @extent with pixels whose edges are at round coordinates, so that orthophotos of one
 * resolution fit together. Fails for an empty extent, and past the limit. */
gboolean dio_ortho_grid_init(DioOrthoGrid *self, const DioContext *context, const DioAabb *extent,
                             double resolution, GError **error);

/* Whether @path ends in .png, .jpg or .jpeg. */
gboolean dio_orthophoto_takes_path(const char *path);
/* The world file and the .prj that go with @path. The caller frees the list. */
GStrv dio_orthophoto_list_companions(const char *path);

typedef struct DioOrthophoto DioOrthophoto;

/* It keeps nothing of @context. From here on, one thread at a time may use it, whichever it is. */
DioOrthophoto *dio_orthophoto_new(const DioOrthoGrid *grid, const DioContext *context,
                                  const char *path, GError **error);
/* No file has changed, unless every piece was added. */
void dio_orthophoto_free(DioOrthophoto *self);

guint dio_orthophoto_count_pieces(const DioOrthophoto *self);
/* Of the piece that is to be added next. */
void dio_orthophoto_get_view(const DioOrthophoto *self, DioView *out);
/* The backgrounds that each piece is drawn on, one or two; the difference gives the alpha. */
#define DIO_MAX_ORTHO_BACKGROUNDS 2
const DioColor *dio_orthophoto_get_backgrounds(const DioOrthophoto *self, guint *count);
/* Takes in the next piece: a picture on each background, bottom row first. The last piece writes
 * the files. */
gboolean dio_orthophoto_add(DioOrthophoto *self, DioImage *const *pictures,
                            GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioOrthophoto, dio_orthophoto_free)
