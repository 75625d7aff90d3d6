#include "formats/survey/orthophoto.h"
#include "core/error.h"
#include "formats/files.h"
#include "formats/survey/picture-rows.h"
#include "scene/geo/place.h"
#include "scene/walk/box.h"

#include "formats/stream/disk.h"
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define PIECE_SIDE 1024U
#define OVERVIEW_SIDE 512
/* Of a pixel: an extent that ends this near an edge, as floats do, gets no more pixels. */
#define SLACK 0.01

struct DioOrthophoto {
    DioOrthoGrid grid;
    DioMapGrid map;
    char *path;
    DioRowsFormat format;
    DioPictureRows *rows;
    int band;    /* a nameless file: the rows of the pieces that lie side by side */
    guint8 *row; /* room for one of those */
    guint n_added;
};

/* The eye is above @corner, which is the top left of the picture. */
static void look_down(DioVec3 corner, double resolution, guint width, guint height, DioView *out)
{
    const DioVec3 eye = {corner.x + width * resolution / 2, corner.y - height * resolution / 2,
                         corner.z};

    dio_view_init(out, eye, dio_vec3_sub(eye, dio_vec3(0, 0, 1)), dio_vec3(0, 1, 0), 30,
                  (int) width, (int) height);
    dio_view_set_orthographic(out, height * resolution);
    /* 3D Tiles are refined to an error of 2 pixels, not a viewer's 16. */
    out->fineness = 8;
}

void dio_ortho_get_overview(DioScene *scene, DioView *out)
{
    const DioBound bound = dio_node_get_bound(dio_scene_get_root(scene));
    const double reach = bound.radius > 0 && isfinite(bound.radius) ? bound.radius : 1;

    look_down(dio_vec3_add(bound.center, dio_vec3(-reach, reach, reach)), 2 * reach / OVERVIEW_SIDE,
              OVERVIEW_SIDE, OVERVIEW_SIDE, out);
}

DioStage dio_ortho_get_stage(DioScene *scene, const DioView *view)
{
    const gboolean is_paged = (dio_scene_get_root(scene)->traits & DIO_TRAIT_PAGED) != 0;

    return (DioStage){scene, view, .force_lod = !is_paged, .lod_level = DIO_FINEST_LEVEL,
                      .shows_hidden = TRUE};
}

DioAabb dio_ortho_get_extent(DioScene *scene, const DioView *overview)
{
    DioStage stage = dio_ortho_get_stage(scene, overview);

    /* The finest that is there: the first child of a LOD may be only a piece of its level. */
    stage.force_lod = TRUE;
    return dio_stage_get_box(&stage, NULL, TRUE);
}

static gboolean get_map(const DioContext *context, DioMapGrid *out, GError **error)
{
    GError *refusal = NULL;
    g_autoptr(DioPlace) place = dio_place_new_for_context(context, &refusal);

    *out = (DioMapGrid){{0, 0}, 1};
    if (refusal) {
        g_propagate_prefixed_error(error, refusal, "%s: ", _("Coordinate System"));
        return FALSE;
    }
    return !place || dio_place_get_map_grid(place, out) ||
           dio_fail(error, DIO_ERROR_REFUSED,
                    _("An orthophoto needs Z to be up, and this scene has the Earth’s axes"));
}

gboolean dio_ortho_grid_init(DioOrthoGrid *self, const DioContext *context, const DioAabb *extent,
                             double resolution, GError **error)
{
    DioMapGrid map;

    if (dio_aabb_is_empty(extent))
        return dio_fail(error, DIO_ERROR_REFUSED, _("There is nothing to make an orthophoto of"));
    if (!get_map(context, &map, error))
        return FALSE;
    g_free(map.wkt);

    const DioVec2 shift = {map.origin.x * map.unit, map.origin.y * map.unit};
    const double left = floor((extent->min.x + shift.x) / resolution + SLACK);
    const double top = ceil((extent->max.y + shift.y) / resolution - SLACK);
    const double width = ceil((extent->max.x + shift.x) / resolution - SLACK) - left;
    const double height = top - floor((extent->min.y + shift.y) / resolution + SLACK);

    if (!(width <= DIO_MAX_ORTHOPHOTO_SIDE && height <= DIO_MAX_ORTHOPHOTO_SIDE))
        return dio_fail(error, DIO_ERROR_LIMIT,
                        _("It would be %.0f × %.0f pixels, and a side can have %d at most"), width,
                        height, DIO_MAX_ORTHOPHOTO_SIDE);
    /* Finer levels may stand taller than those that were measured. */
    const double ceiling = extent->max.z + 1 + dio_vec3_distance(extent->min, extent->max) / 10;
    *self = (DioOrthoGrid){resolution,
                           {left * resolution - shift.x, top * resolution - shift.y, ceiling},
                           (guint) MAX(width, 1),
                           (guint) MAX(height, 1)};
    return TRUE;
}

static const char *get_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot ? dot : path + strlen(path);
}

static gboolean is_png(const char *path)
{
    return g_ascii_strcasecmp(get_extension(path), ".png") == 0;
}

gboolean dio_orthophoto_takes_path(const char *path)
{
    return is_png(path) || g_ascii_strcasecmp(get_extension(path), ".jpg") == 0 ||
           g_ascii_strcasecmp(get_extension(path), ".jpeg") == 0;
}

GStrv dio_orthophoto_list_companions(const char *path)
{
    const int stem = (int) (get_extension(path) - path);
    GStrv paths = g_new0(char *, 3);

    paths[0] = g_strdup_printf("%.*s.%s", stem, path, is_png(path) ? "pgw" : "jgw");
    paths[1] = g_strdup_printf("%.*s.prj", stem, path);
    return paths;
}

/* Beside the picture, since a folder for temporary files may be in memory. */
static gboolean open_band(DioOrthophoto *self, GError **error)
{
    g_autofree char *name = g_strconcat(self->path, ".XXXXXX", NULL);

    self->band = g_mkstemp_full(name, O_RDWR | O_CLOEXEC, 0600);
    if (self->band < 0)
        return dio_disk_fail(self->path, error);
    g_unlink(name);
    return TRUE;
}

/* A shapefile of the same name has the same .prj, and would move with it. */
static gboolean spares_shapefile(const DioOrthophoto *self, GError **error)
{
    g_auto(GStrv) paths = dio_orthophoto_list_companions(self->path);
    g_autofree char *shapes =
        g_strdup_printf("%.*s.shp", (int) (get_extension(self->path) - self->path), self->path);

    return !self->map.wkt || !g_file_test(shapes, G_FILE_TEST_EXISTS) ||
           dio_fail(error, DIO_ERROR_REFUSED,
                    _("%s: not written, since it belongs to a shapefile; choose another name"),
                    paths[1]);
}

DioOrthophoto *dio_orthophoto_new(const DioOrthoGrid *grid, const DioContext *context,
                                  const char *path, GError **error)
{
    g_autoptr(DioOrthophoto) self = g_new(DioOrthophoto, 1);

    *self = (DioOrthophoto){*grid, .path = g_strdup(path),
                            .format = is_png(path) ? DIO_ROWS_PNG : DIO_ROWS_JPEG, .band = -1,
                            .row = g_malloc_n(grid->width, 4)};
    if (self->format == DIO_ROWS_JPEG && MAX(grid->width, grid->height) > DIO_MAX_JPEG_SIDE) {
        dio_fail(error, DIO_ERROR_LIMIT,
                 _("%s: JPEG holds %d pixels a side, not %u × %u; use PNG or larger pixels"), path,
                 DIO_MAX_JPEG_SIDE, grid->width, grid->height);
        return NULL;
    }
    if (!get_map(context, &self->map, error) || !spares_shapefile(self, error) ||
        !open_band(self, error))
        return NULL;
    self->rows = dio_picture_rows_new(path, self->format, grid->width, grid->height, error);
    return self->rows ? g_steal_pointer(&self) : NULL;
}

void dio_orthophoto_free(DioOrthophoto *self)
{
    g_clear_pointer(&self->rows, dio_picture_rows_free);
    if (self->band >= 0)
        g_close(self->band, NULL);
    g_free(self->row);
    g_free(self->map.wkt);
    g_free(self->path);
    g_free(self);
}

static guint count_along(guint pixels)
{
    return (pixels + PIECE_SIDE - 1) / PIECE_SIDE;
}

guint dio_orthophoto_count_pieces(const DioOrthophoto *self)
{
    return count_along(self->grid.width) * count_along(self->grid.height);
}

/* In the picture's pixels, from its top left. */
typedef struct {
    guint x, y, width, height;
} Piece;

static Piece get_piece(const DioOrthophoto *self)
{
    const guint across = count_along(self->grid.width);
    const guint x = self->n_added % across * PIECE_SIDE, y = self->n_added / across * PIECE_SIDE;

    return (Piece){x, y, MIN(self->grid.width - x, PIECE_SIDE),
                   MIN(self->grid.height - y, PIECE_SIDE)};
}

void dio_orthophoto_get_view(const DioOrthophoto *self, DioView *out)
{
    const Piece piece = get_piece(self);
    const double step = self->grid.resolution;

    look_down(dio_vec3_add(self->grid.corner, dio_vec3(piece.x * step, piece.y * -step, 0)), step,
              piece.width, piece.height, out);
}

const DioColor *dio_orthophoto_get_backgrounds(const DioOrthophoto *self, guint *count)
{
    static const DioColor white_and_black[] = {{1, 1, 1, 1}, {0, 0, 0, 1}};

    *count = self->format == DIO_ROWS_PNG ? 2 : 1;
    return white_and_black;
}

/* As much as the background shows through, the two pictures differ. */
static void lift_from_background(const guint8 *white, const guint8 *black, guint count, guint8 *out)
{
    for (guint i = 0; i < count; i++, white += 4, black += 4, out += 4) {
        const int alpha = 255 - CLAMP(white[1] - black[1], 0, 255);

        for (guint k = 0; k < 3; k++)
            out[k] = alpha == 255 ? black[k]
                     : alpha      ? MIN((black[k] * 255 + alpha / 2) / alpha, 255)
                                  : 0;
        out[3] = alpha;
    }
}

static gboolean check_transfer(const DioOrthophoto *self, gssize done, gsize size, GError **error)
{
    if (done == (gssize) size)
        return TRUE;
    if (done >= 0)
        errno = ENOSPC;
    return dio_disk_fail(self->path, error);
}

static gboolean store_piece(DioOrthophoto *self, Piece piece, DioImage *const *pictures,
                            GError **error)
{
    const gsize size = (gsize) piece.width * 4;

    for (guint y = 0; y < piece.height; y++) {
        const gsize from = (piece.height - 1 - y) * size;
        const off_t to = ((off_t) y * self->grid.width + piece.x) * 4;
        const guint8 *row = pictures[0]->pixels + from;

        if (self->format == DIO_ROWS_PNG) {
            lift_from_background(row, pictures[1]->pixels + from, piece.width, self->row);
            row = self->row;
        }
        if (!check_transfer(self, pwrite(self->band, row, size, to), size, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean write_band(DioOrthophoto *self, guint height, GCancellable *cancellable,
                           GError **error)
{
    const gsize size = (gsize) self->grid.width * 4;

    for (guint y = 0; y < height; y++)
        if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
            !check_transfer(self, pread(self->band, self->row, size, (off_t) (y * size)), size,
                            error) ||
            !dio_picture_rows_add(self->rows, self->row, error))
            return FALSE;
    return TRUE;
}

static gboolean write_companions(const DioOrthophoto *self, GError **error)
{
    const DioMapGrid *map = &self->map;
    const double step = self->grid.resolution / map->unit;
    /* The last two are the middle of the top left pixel. */
    const double numbers[] = {step,
                              0,
                              0,
                              -step,
                              map->origin.x + self->grid.corner.x / map->unit + step / 2,
                              map->origin.y + self->grid.corner.y / map->unit - step / 2};
    g_auto(GStrv) paths = dio_orthophoto_list_companions(self->path);
    g_autoptr(GString) text = g_string_new(NULL);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];

    for (guint i = 0; i < G_N_ELEMENTS(numbers); i++)
        g_string_append_printf(text, "%s\n",
                               g_ascii_formatd(digits, sizeof digits, "%.14g", numbers[i]));
    return dio_file_replace(paths[0], text->str, text->len, error) &&
           (!map->wkt || dio_file_replace(paths[1], map->wkt, strlen(map->wkt), error));
}

gboolean dio_orthophoto_add(DioOrthophoto *self, DioImage *const *pictures,
                            GCancellable *cancellable, GError **error)
{
    const Piece piece = get_piece(self);
    const gboolean ends_band = piece.x + piece.width == self->grid.width;

    if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
        !store_piece(self, piece, pictures, error) ||
        (ends_band && !write_band(self, piece.height, cancellable, error)))
        return FALSE;
    return ++self->n_added < dio_orthophoto_count_pieces(self) ||
           (dio_picture_rows_finish(self->rows, error) && write_companions(self, error));
}
