/* A surface as OpenGL buffers, uploaded when first drawn. Each way of drawing it is a form. */
#pragma once

#include "scene/geometry/geometry.h"

#include <epoxy/gl.h>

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

typedef enum {
    DIO_FORM_TRIANGLES,
    DIO_FORM_LINES,
    DIO_FORM_POINTS,
    DIO_FORM_EDGES, /* of the triangles, without those inside quads and polygons */
    DIO_FORM_CORNERS,
    /* Strokes repeat each vertex with the rest of its primitive beside it, so that the vertex
     * shader can widen a line, and cull or offset by the face. Lines become two triangles. */
    DIO_FORM_LINE_STROKES,
    DIO_FORM_EDGE_STROKES,
    DIO_FORM_CORNER_STROKES,
    /* The same two, with the normal and colour of the triangle's last vertex. */
    DIO_FORM_FLAT_EDGE_STROKES,
    DIO_FORM_FLAT_CORNER_STROKES,
    DIO_N_FORMS
} DioForm;

typedef struct {
    GLuint array, vertices, indices; /* `vertices` only where the form has its own */
    GLenum mode;
    GLsizei n_indices;
} DioFormBuffers;

/* What render/hull.h has found out about a mesh. */
typedef struct {
    gboolean is_convex; /* and open in one plane at most */
    DioVec3 opening;    /* that plane's normal, towards the mesh; or zero */
    double offset;      /* along it */
} DioHull;

typedef struct {
    guint refs, hash;
    GHashTable *shelf; /* the table that shares it by value, or NULL */
    guint n_triangles;
    DioVec3 center; /* of the box */
    /* Scratch for baking, valid while the stamp is its own. */
    guint64 stamp;
    gpointer batch;
    guint uses;
    DioHull *hull; /* NULL until it is needed */
    GLuint vertices;
    DioFormBuffers *forms[DIO_N_FORMS];
    DioSurface surface; /* holds references to the arrays */
} DioGpuMesh;

/* One of a surface's per-vertex arrays. */
typedef struct {
    GBytes *bytes; /* borrowed; may be NULL */
    guint components;
} DioVertexArray;

/* The array for the location @attribute. */
DioVertexArray dio_surface_get_array(const DioSurface *self, guint attribute);
/* Whether that is the very array of the texture unit before. */
gboolean dio_surface_repeats_array(const DioSurface *self, guint attribute);
/* Takes @array's reference, in place of none. */
void dio_surface_take_array(DioSurface *self, guint attribute, DioVertexArray array);
/* Lets go of every array. */
void dio_surface_release(DioSurface *self);

/* A table in which meshes with equal content are one. It outlives them. */
GHashTable *dio_gpu_mesh_shelf_new(void);
/* Returns one reference. @shelf may be NULL. */
DioGpuMesh *dio_gpu_mesh_new(const DioSurface *surface, GHashTable *shelf);
DioGpuMesh *dio_gpu_mesh_ref(DioGpuMesh *self);
void dio_gpu_mesh_unref(DioGpuMesh *self);

/* Borrowed. If the form had to be uploaded, its vertex array is left bound. */
const DioFormBuffers *dio_gpu_mesh_get_form(DioGpuMesh *self, DioForm form);
