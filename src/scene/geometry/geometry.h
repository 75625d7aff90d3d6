/* The base of what a Shape draws. Every kind reduces to a cached DioSurface. */
#pragma once

#include "core/link.h"

#define DIO_N_UNITS 8

typedef struct DioStateSet DioStateSet;

/* An array that only a user's program reads. */
typedef struct {
    const char *name; /* interned; may be NULL */
    GBytes *values;   /* float[components] */
    gint32 location;  /* -1 for none */
    guint32 components;
} DioSurfaceAttribute;

/* Indexed primitives over per-vertex arrays. Any GBytes may be NULL; those that are there are long
 * enough, and every index is in range. Arrays are shared with a Mesh where they need no change. */
typedef struct {
    guint32 n_vertices;
    guint32 n_uv_sets;
    GBytes *positions; /* float[3] */
    GBytes *normals;   /* float[3] */
    GBytes *colors;    /* float[4] */
    GBytes **uv_sets;  /* float[2] for each texture unit below n_uv_sets */
    GBytes *uvw;       /* float[3], in place of unit 0's, for cube maps */
    /* guint32. The last vertex of each is the one that OpenGL shades it flat with. */
    GBytes *triangles, *lines, *points;
    /* A byte a triangle: bit i says that the edge from corner i lies inside a quad or polygon. */
    GBytes *inner_edges;
    GArray *attributes;   /* of DioSurfaceAttribute, which it owns; or NULL */
    DioVec3 origin;       /* of `positions` and `box`, in the space of the shape */
    DioAabb box;          /* of the vertices in use */
    guint32 n_repeats;    /* how many more times a program draws it */
    float reach;          /* beyond the box, of what a program makes of it */
    gpointer accelerator; /* picking's cache, freed with g_free() */
    gboolean closes_gaps; /* its points grow until they meet */
    /* Owned. A geometry of nothing but points has one, if they are many or close their gaps. */
    struct DioCloud *cloud;
} DioSurface;

/* Fields: `state` and `mask`. */
typedef struct {
    DioObject object;
    DioLinks state;
    guint32 mask;        /* 0 leaves it out, as a node's does */
    DioSurface *surface; /* cache */
} DioGeometry;

typedef struct {
    /* Fills the zeroed @surface, all but its box. Optional. */
    void (*tessellate)(const DioGeometry *self, DioSurface *surface);
} DioGeometryClass;

extern const DioType dio_geometry_type;

#define DIO_GEOMETRY(geometry) ((DioGeometry *) (geometry))

static inline DioStateSet *dio_geometry_get_state(const DioGeometry *self)
{
    return dio_links_target(&self->state, 0);
}
/* Never NULL. Borrowed until object.revision changes. */
DioSurface *dio_geometry_get_surface(DioGeometry *self);
/* For a change in something that its surface is made from, but is no field of its own. */
void dio_geometry_invalidate(DioGeometry *self);

static inline gboolean dio_surface_has_origin(const DioSurface *self)
{
    return self->origin.x != 0 || self->origin.y != 0 || self->origin.z != 0;
}
/* The matrix of its positions, given that of its shape: @world itself, or else @storage. */
static inline const DioMat4 *dio_surface_place(const DioSurface *self, const DioMat4 *world,
                                               DioMat4 *storage)
{
    if (!dio_surface_has_origin(self))
        return world;
    dio_mat4_from_translation(self->origin, storage);
    dio_mat4_multiply(world, storage, storage);
    return storage;
}
/* Its box in the space of the shape. */
static inline DioAabb dio_surface_get_box(const DioSurface *self)
{
    return (DioAabb){dio_vec3_add(self->box.min, self->origin),
                     dio_vec3_add(self->box.max, self->origin)};
}
/* @box, which is its own in some unscaled space, grown by its reach. */
static inline DioAabb dio_surface_add_reach(const DioSurface *self, DioAabb box)
{
    const DioVec3 reach = {self->reach, self->reach, self->reach};
    return (DioAabb){dio_vec3_sub(box.min, reach), dio_vec3_add(box.max, reach)};
}
/* Returns one reference to @positions, each moved by @offset. @error_size, if given, grows to the
 * furthest that rounding puts one off. */
GBytes *dio_positions_shift(GBytes *positions, DioVec3 offset, double *error_size);
/* Returns one reference to the numbers from 0, as guint32. */
GBytes *dio_indices_new_in_order(guint32 count);

/* Sets its box. */
void dio_surface_measure(DioSurface *self);
static inline gsize dio_surface_count_triangles(const DioSurface *self)
{
    return self->triangles ? g_bytes_get_size(self->triangles) / (3 * sizeof(guint32)) : 0;
}
