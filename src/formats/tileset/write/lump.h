/* Many patches as one mesh, to be simplified. */
#pragma once

#include "formats/tileset/write/cargo.h"

#define DIO_LUMP_UV_SETS 2

/* What a patch lacks is zero. */
typedef struct {
    float position[3], normal[3], color[4], uv_sets[DIO_LUMP_UV_SETS][2];
} DioLumpVertex;

/* A caller-owned value. */
typedef struct {
    DioPatchKind kind;
    DioVec3 center;   /* that positions count from */
    GArray *vertices; /* DioLumpVertex */
    GArray *indices;  /* guint32 */
    gboolean has_normals, has_colors;
    guint n_uv_sets;
} DioLump;

void dio_lump_init(DioLump *self, DioPatchKind kind, DioVec3 center);
void dio_lump_clear(DioLump *self);
/* Adds the primitives of its kind. */
void dio_lump_add(DioLump *self, const DioPatch *patch);
/* Joins the vertices that lie within about @step, whatever else they have. */
void dio_lump_weld(DioLump *self, double step);
/* Down to about @target primitives. */
void dio_lump_simplify(DioLump *self, gsize target);
/* Gives its vertices the mean normal of their triangles. */
void dio_lump_smooth(DioLump *self);
/* Adds it to @cargo, unless it is empty. */
void dio_lump_finish(DioLump *self, const DioFinish *finish, DioCargo *cargo);

static inline DioLumpVertex *dio_lump_at(const DioLump *self, gsize index)
{
    return &g_array_index(self->vertices, DioLumpVertex, index);
}

/* drape.c: adds to @out all of @sheets as about @target triangles, under one picture that is taken
 * from above. FALSE if that would hide much of them. */
gboolean dio_cargo_drape(const DioCargo *sheets, gsize target, DioCargo *out);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioLump, dio_lump_clear)
