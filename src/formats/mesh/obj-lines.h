/* The lines of an OBJ file as statements. Nothing here depends on the lines before. */
#pragma once

#include "formats/mesh/mesh-file.h"

typedef enum {
    /* These have `count` of the slice's `numbers`, which are doubles. */
    DIO_OBJ_POSITION,
    DIO_OBJ_UV,
    DIO_OBJ_NORMAL,
    /* These have `count` of its `integers`, which are DioObjCorner. */
    DIO_OBJ_POINTS,
    DIO_OBJ_LINE,
    DIO_OBJ_FACE,
    DIO_OBJ_OTHER,      /* `offset` is that of its keyword */
    DIO_OBJ_BAD_NUMBER, /* `offset` is where the number should be; it is the slice's last */
} DioObjKind;

/* As in the file; 0 where there is none. */
typedef struct {
    gint32 position, uv, normal;
} DioObjCorner;

/* A DioSlicing's `parse`. */
void dio_obj_parse(gconstpointer reader, DioSlice *slice);
