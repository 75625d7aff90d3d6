/* What one tile shows, as a flat list of meshes: measuring it, cutting it and making it coarser. */
#pragma once

#include "formats/export/bake/finish.h"

typedef struct {
    DioBakedPiece piece;     /* owned; its origin and finish are not used */
    const DioFinish *finish; /* borrowed */
    DioMat4 world;           /* from its positions to the space of the tileset */
} DioPatch;

typedef struct {
    GArray *patches; /* DioPatch */
    GArray *kept;    /* what they borrow from */
} DioCargo;

/* Each kind's primitives have one corner more than its number. */
typedef enum {
    DIO_PATCH_POINTS,
    DIO_PATCH_LINES,
    DIO_PATCH_TRIANGLES,
    DIO_N_PATCH_KINDS
} DioPatchKind;

static inline GBytes **dio_patch_list(const DioPatch *self, DioPatchKind kind)
{
    DioBakedPiece *piece = (DioBakedPiece *) &self->piece;
    return kind == DIO_PATCH_POINTS  ? &piece->points
           : kind == DIO_PATCH_LINES ? &piece->lines
                                     : &piece->triangles;
}

/* The corners of its primitives of one @kind, and through @count how many primitives they make. */
static inline const guint32 *dio_patch_get_indices(const DioPatch *self, DioPatchKind kind,
                                                   gsize *count)
{
    return dio_bytes_elements(*dio_patch_list(self, kind), (kind + 1) * sizeof(guint32), count);
}

static inline const float *dio_patch_get_floats(GBytes *array)
{
    return dio_bytes_elements(array, sizeof(float), NULL);
}

static inline DioPatch *dio_cargo_at(const DioCargo *self, guint index)
{
    return &g_array_index(self->patches, DioPatch, index);
}

static inline gboolean dio_cargo_is_empty(const DioCargo *self)
{
    return self->patches->len == 0;
}

DioCargo *dio_cargo_new(void);
void dio_cargo_free(DioCargo *self);
/* Has @data freed with it. Returns @data. */
gpointer dio_cargo_keep(DioCargo *self, gpointer data, GDestroyNotify destroy);
/* Adds a patch that shares the arrays and the finish of @patch. The result is borrowed until the
 * next is added. */
DioPatch *dio_cargo_add(DioCargo *self, const DioPatch *patch);
/* The same for each patch of @other, which it takes. */
void dio_cargo_absorb(DioCargo *self, DioCargo *other);

gsize dio_patch_count_primitives(const DioPatch *self);
gsize dio_cargo_count_primitives(const DioCargo *self);
/* The mean side of a texel of its colour map in metres, or 0; and the @area that has one. */
double dio_patch_measure_texel(const DioPatch *self, double *area);
double dio_cargo_measure_texel(const DioCargo *self);
/* The tight box. Some thousands of its vertices, or all, go to the optional @samples, of DioVec3.
 */
DioAabb dio_cargo_measure(const DioCargo *self, GArray *samples);

/* gap.c */
typedef struct DioGapIndex DioGapIndex;
/* For the surfaces, lines and points of @cargo, which is not empty and lies around @center. */
DioGapIndex *dio_gap_index_new(const DioCargo *cargo, DioVec3 center);
void dio_gap_index_free(DioGapIndex *self);
/* How far the furthest of @samples lies from them, or @least if that is more. The higher that is,
 * the quicker. */
double dio_gap_index_measure(const DioGapIndex *self, const GArray *samples, double least);

/* cut.c */
/* The unit vector along its longest side. */
DioVec3 dio_aabb_get_long_axis(const DioAabb *self);
/* Whether it is too much for one tile. */
gboolean dio_cargo_is_heavy(const DioCargo *self);
/* Its primitives in two to four cargoes by place, which borrow from it; or NULL if they all lie in
 * one. The array frees them. */
GPtrArray *dio_cargo_cut(const DioCargo *self);
/* Drops the vertices that cutting has left unused. */
void dio_cargo_compact(DioCargo *self);

/* coarsen.c: a simpler one with smaller pictures, which borrows nothing. It may be empty. */
DioCargo *dio_cargo_coarsen(const DioCargo *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioCargo, dio_cargo_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioGapIndex, dio_gap_index_free)
