/* Geometry given as arrays, in OpenGL's primitive modes. */
#pragma once

#include "scene/geometry/geometry.h"

/* Numbered as in OpenGL. */
typedef enum {
    DIO_PRIMITIVE_POINTS,
    DIO_PRIMITIVE_LINES,
    DIO_PRIMITIVE_LINE_LOOP,
    DIO_PRIMITIVE_LINE_STRIP,
    DIO_PRIMITIVE_TRIANGLES,
    DIO_PRIMITIVE_TRIANGLE_STRIP,
    DIO_PRIMITIVE_TRIANGLE_FAN,
    DIO_PRIMITIVE_QUADS,
    DIO_PRIMITIVE_QUAD_STRIP,
    DIO_PRIMITIVE_POLYGON,
} DioPrimitive;

typedef enum {
    DIO_BINDING_PER_VERTEX,
    DIO_BINDING_OVERALL,
    DIO_BINDING_PER_RUN,
    DIO_BINDING_PER_PRIMITIVE, /* a whole strip, fan, loop or polygon is one primitive */
} DioBinding;
extern const DioChoice dio_binding_choices[];

/* `indices`, or without them the vertices in order, are cut into consecutive runs of
 * `run-lengths`, or are one run. Each run is drawn in its `run-modes` entry, or else in `mode`.
 * Rare fields: `origin`, which is added to `positions`; `uv1` to `uv7`, and `uvw`. A mesh without
 * normals is lit as the Context says: per vertex with OpenGL's (0, 0, 1), per pixel by its faces.
 */
typedef struct {
    DioGeometry geometry;
    gint32 mode;                          /* DioPrimitive */
    gint32 normal_binding, color_binding; /* DioBinding */
    GBytes *positions, *normals, *colors, *uv;
    GBytes *indices, *run_lengths, *run_modes;
    DioLinks attributes; /* of VertexAttribute */
} DioMesh;

extern const DioType dio_mesh_type;

/* The descriptor of texture unit @unit's coordinates. */
const DioField *dio_mesh_uv_field(guint unit);

/* Two more rare fields, for a Program. */
guint dio_mesh_get_copies(const DioMesh *self);
double dio_mesh_get_reach(const DioMesh *self);
/* And `close-gaps`, for a point cloud. */
gboolean dio_mesh_closes_gaps(const DioMesh *self);
void dio_mesh_close_gaps(DioMesh *self);

DioVec3 dio_mesh_get_origin(const DioMesh *self);
void dio_mesh_set_origin(DioMesh *self, DioVec3 origin);
/* Sets `positions` and `origin` from three doubles a vertex. The origin is a round point near them,
 * or zero where floats alone do as well. A number that no float can hold becomes 0. */
void dio_mesh_set_precise_positions(DioMesh *self, const double *xyz, gsize n_vertices);
