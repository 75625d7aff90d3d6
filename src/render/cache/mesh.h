/* A surface as the renderer holds it, shared by value. */
#pragma once

#include "render/resident.h"
#include "scene/geometry/geometry.h"

/* The locations in shaders/scene.vert. */
enum {
    DIO_ATTRIBUTE_POSITION,
    DIO_ATTRIBUTE_NORMAL,
    DIO_ATTRIBUTE_COLOR,
    DIO_ATTRIBUTE_ROW0, /* three rows of the instance's matrix */
    DIO_ATTRIBUTE_NEXT = DIO_ATTRIBUTE_ROW0 + 3,
    DIO_ATTRIBUTE_THIRD,
    DIO_ATTRIBUTE_UV0,
    DIO_N_ATTRIBUTES = DIO_ATTRIBUTE_UV0 + DIO_N_UNITS
};

typedef struct {
    guint refs, hash;
    GHashTable *shelf; /* the table that shares it by value, or NULL */
    guint n_triangles;
    DioVec3 center; /* of the box */
    DioResident resident;
    float spans[DIO_N_UNITS][2]; /* the painter's note, zero at first: see paint/footprint.c */
    /* It serves one frame. Its resident may be that of such a mesh of the frame before. */
    gboolean is_fleeting;
    gboolean is_painted;        /* the painter's note */
    DioSurface surface;         /* holds references to the arrays */
    struct DioPatches *patches; /* what has lately been drawn of its cloud; or NULL */
    /* Of such a patch, in its own units: how wide points must be for those that are left out, and
     * for the gaps between all. */
    float thinned_width, cover;
} DioDrawMesh;

/* One of a surface's per-vertex arrays. */
typedef struct {
    GBytes *bytes; /* borrowed; may be NULL */
    guint components;
} DioVertexArray;

static inline guint dio_surface_count_arrays(const DioSurface *self)
{
    return DIO_N_ATTRIBUTES + (self->attributes ? self->attributes->len : 0);
}
/* The array for the location @attribute. After the locations come its `attributes`. */
DioVertexArray dio_surface_get_array(const DioSurface *self, guint attribute);
/* Whether that is the very array of the texture unit before. */
gboolean dio_surface_repeats_array(const DioSurface *self, guint attribute);
/* Takes @array's reference, in place of none. */
void dio_surface_take_array(DioSurface *self, guint attribute, DioVertexArray array);
/* Lets go of every array. */
void dio_surface_release(DioSurface *self);

/* A table in which meshes with equal content are one. It outlives them. */
GHashTable *dio_draw_mesh_shelf_new(void);
/* Returns one reference. @shelf may be NULL. */
DioDrawMesh *dio_draw_mesh_new(const DioSurface *surface, GHashTable *shelf);
DioDrawMesh *dio_draw_mesh_ref(DioDrawMesh *self);
void dio_draw_mesh_unref(DioDrawMesh *self);
