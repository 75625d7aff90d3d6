/* The base of what a Shape draws. Every kind reduces to a cached DioSurface. */
#pragma once

#include "core/link.h"

#define DIO_N_UNITS 8

typedef struct DioStateSet DioStateSet;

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
    DioAabb box;          /* of the vertices in use */
    gpointer accelerator; /* picking's cache, freed with g_free() */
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

/* Sets its box. */
void dio_surface_measure(DioSurface *self);
static inline gsize dio_surface_count_triangles(const DioSurface *self)
{
    return self->triangles ? g_bytes_get_size(self->triangles) / (3 * sizeof(guint32)) : 0;
}
