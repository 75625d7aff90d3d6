/* Faces with one state and one kind of vertex, on their way to being one Geometry. */
#pragma once

#include "formats/flt/vertices.h"

/* How a list of vertices is joined. */
typedef enum {
    DIO_FLT_POINTS,
    DIO_FLT_OPEN_LINE,
    DIO_FLT_CLOSED_LINE,
    DIO_FLT_POLYGON,
    DIO_FLT_STRIP,
    DIO_FLT_FAN,
    DIO_FLT_QUAD_STRIP,
} DioFltFigure;

/* It is compared as bytes, and so has no padding. */
typedef struct {
    DioOsgRecord *state; /* borrowed */
    guint32 n_corners;   /* of each primitive: 1, 2 or 3 */
    guint16 has_normals;
    guint16 layers; /* a bit for each */
} DioFltLayout;

typedef struct {
    DioFltLayout layout;
    gsize stride;
    GByteArray *vertices; /* the first `stride` bytes of each */
    GArray *indices;
} DioFltBatch;

guint dio_flt_figure_count_corners(DioFltFigure figure);

DioFltBatch *dio_flt_batch_new(const DioFltLayout *layout);
void dio_flt_batch_free(DioFltBatch *self);
/* Whether later faces had better start another. */
gboolean dio_flt_batch_is_full(const DioFltBatch *self);
void dio_flt_batch_add(DioFltBatch *self, const DioFltScope *scope, DioFltFigure figure,
                       const GArray *vertices);
/* Gives the open Geometry @record its arrays, with equal vertices joined. */
void dio_flt_batch_fill(DioFltBatch *self, DioOsgRecord *record);
