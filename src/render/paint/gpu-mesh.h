/* A mesh as OpenGL buffers, uploaded when first drawn. Each way of drawing it is a form. */
#pragma once

#include "render/cache/mesh.h"
#include "render/paint/stream.h"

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
} DioMeshForm;

/* Where an array is in a buffer. */
typedef struct {
    GLuint buffer; /* 0 if there is no such array */
    GLint components;
    gsize offset;
} DioArrayPlace;

typedef struct {
    GLuint array, vertices, indices; /* `vertices` only where the form has its own */
    GLenum mode;
    GLsizei n_indices;
    DioArrayPlace places[]; /* by the numbers of dio_surface_get_array() */
} DioFormBuffers;

/* What hull.h has found out about a mesh. */
typedef struct {
    gboolean is_convex; /* and open in one plane at most */
    DioVec3 opening;    /* that plane's normal, towards the mesh; or zero */
    double offset;      /* along it */
} DioHull;

typedef struct {
    DioHull *hull; /* NULL until it is needed */
    GLuint vertices;
    DioFormBuffers *forms[DIO_N_FORMS];
    DioStream *streams; /* of a fleeting mesh: its arrays by location, then its three lists */
} DioGpuMesh;

/* Borrowed from @self, as its resident. */
DioGpuMesh *dio_draw_mesh_get_gpu(DioDrawMesh *self);
/* Borrowed. If the form had to be uploaded, its vertex array is left bound. */
const DioFormBuffers *dio_draw_mesh_get_form(DioDrawMesh *self, DioMeshForm form);
/* While the form's vertex array is bound: makes @location read the array of that @number, or with
 * -1 none. It must be given its own back after the draw. */
void dio_form_point(const DioFormBuffers *self, guint location, int number);
