/* Whether one surface hides another where a ray meets both. */
#pragma once

#include "scene/explain/turn.h"

/* A caller-owned value: how a part is drawn, and how far along the ray it is. */
typedef struct {
    double distance;
    DioTurn turn;
    gboolean is_moved;  /* a program may draw it elsewhere */
    gboolean is_whole;  /* each of its triangles is drawn, without holes */
    gboolean is_opaque; /* it replaces the colour that was there */
    gboolean is_offset;
    gboolean writes_depth;
    gboolean spoils_depth; /* it may write over a nearer depth, and so undo what that hid */
    gboolean yields;       /* to what is nearer, and to nothing else */
    gboolean insists;      /* whatever depth is there */
} DioLayer;

typedef enum {
    DIO_HIDING_NONE,
    DIO_HIDING_DEPTH, /* it can be seen through, but its depth keeps the other from being drawn */
    DIO_HIDING_OPAQUE,
} DioHiding;

/* For @part of the node that @walk is at; all but the distance. */
DioLayer dio_layer_describe(DioWalk *walk, const DioVisit *visit, const DioPart *part);
/* DIO_HIDING_NONE unless it is sure to hide @other. */
DioHiding dio_layer_hides(const DioLayer *self, const DioLayer *other);
