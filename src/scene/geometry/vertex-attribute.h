/* An array of a Mesh that only a Program reads: by its location, or else by its name. */
#pragma once

#include "scene/geometry/mesh.h"

typedef struct {
    DioObject object;
    gint32 location;   /* -1 for none */
    gint32 components; /* of each value, from 1 to 4 */
    gint32 binding;    /* DioBinding */
    GBytes *values;    /* float */
} DioVertexAttribute;

extern const DioType dio_vertex_attribute_type;

/* Borrowed; NULL past the last, or where a placeholder stands. */
const DioVertexAttribute *dio_mesh_get_attribute(const DioMesh *mesh, guint index);
