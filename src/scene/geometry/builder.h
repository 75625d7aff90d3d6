/* Builds the surface of a solid from grids of vertices. */
#pragma once

#include "scene/geometry/solids.h"

/* The descriptor of `segments`, for every solid of revolution. */
#define DIO_SEGMENTS_FIELD(Struct)                                                                 \
    {                                                                                              \
        DIO_FIELD("segments", INT, Struct, segments),                                              \
            .label = N_("Segments"), .tooltip = N_("How many flat sides make up a full circle"),   \
            .effect = DIO_EFFECT_BOUNDS, .initial = {32}, .hard = {3, 1024}, .soft = {             \
                3,                                                                                 \
                128                                                                                \
            }                                                                                      \
    }

typedef struct {
    GArray *positions, *normals, *uv, *triangles, *inner_edges;
    guint first; /* the first vertex of the grid being added */
} DioBuilder;

void dio_builder_init(DioBuilder *self);
/* Places the vertices as @solid says, and gives all the builder holds to @surface. */
void dio_builder_finish(DioBuilder *self, const DioSolid *solid, DioSurface *surface);

void dio_builder_add_vertex(DioBuilder *self, DioVec3 position, DioVec3 normal, DioVec2 uv);
/* Joins the vertices since the last grid into quads. From the front, rows run to the right and
 * follow each other upwards. Triangles without area are left out. */
void dio_builder_close_grid(DioBuilder *self, guint columns, guint rows);

/* For solids of revolution about Z. In @point, @normal and @center, x is outwards and y is up. */
void dio_builder_add_ring(DioBuilder *self, int segments, DioVec2 point, DioVec2 normal, double v);
/* The rings along an arc, between two angles above the horizontal. */
void dio_builder_add_arc(DioBuilder *self, int segments, DioVec2 center, double radius,
                         DioRange degrees, DioRange v);
void dio_builder_close_rings(DioBuilder *self, int segments);
/* A closed grid of its own, which faces along Z by the sign of @facing. */
void dio_builder_add_disc(DioBuilder *self, int segments, double radius, double z, double facing);
