/* The tools that are a row of clicks on the model: measuring, and outlining a Crop. Their points
 * are the viewport's, and no part of the document. */
#pragma once

#include "app/viewport/viewport-private.h"
#include "edit/crop/measurement.h"

typedef enum { DIO_TAPE_OFF, DIO_TAPE_MEASURE, DIO_TAPE_BOX, DIO_TAPE_POLYGON } DioTapeUse;

struct DioTape {
    DioTapeUse use;
    DioTool tool_before;
    gconstpointer isolate; /* the points are in its world; only compared */
    GArray *points;        /* DioVec3 */
    double floor;          /* the height of a first corner that misses the model */
    gboolean is_finished;  /* the next click starts afresh */

    int lit; /* the point under the pointer or in its grip, or DIO_NO_POINT */
    gboolean has_aim;
    DioVec3 aim; /* where a click would put one */
    /* During a press. */
    gboolean is_new; /* it has made the point */
    DioVec3 before;  /* where that was */

    GtkWidget *bar, *advice, *finish, *copy, *panel, *divider;
    GtkWidget *labels[DIO_N_FIGURES], *values[DIO_N_FIGURES];
};

static inline gboolean dio_viewport_is_taping(const DioViewport *self)
{
    return self->tape->use != DIO_TAPE_OFF;
}
static inline DioVec3 *dio_tape_get_points(const DioTape *self)
{
    return (DioVec3 *) (gpointer) self->points->data;
}

/* tape.c */
void dio_viewport_init_tape(DioViewport *self);
void dio_viewport_use_tape(DioViewport *self, DioTapeUse use);
/* After any change to the selection, the scene, isolation or play mode. */
void dio_viewport_update_tape(DioViewport *self);
/* These follow the viewport's `pointer`. */
void dio_viewport_aim_tape(DioViewport *self);
void dio_viewport_press_tape(DioViewport *self);
void dio_viewport_drag_tape(DioViewport *self, gboolean starting);
void dio_viewport_release_tape(DioViewport *self, gboolean dragged);
void dio_viewport_cancel_tape_press(DioViewport *self);
/* The selection, or else the isolated node. The caller owns the array, which owns the paths. */
GPtrArray *dio_viewport_list_crop_targets(DioViewport *self);
/* Degrees about Z, from -45 to 45, that make a box square to the view. @world leads from the
 * stage's world to the one that they are meant in. */
double dio_viewport_get_box_angle(DioViewport *self, const DioMat4 *world);
/* Whether it took the key. */
gboolean dio_viewport_press_tape_key(DioViewport *self, guint keyval, GdkModifierType state);

/* tape-panel.c */
void dio_viewport_build_tape_panel(DioViewport *self);
void dio_viewport_show_tape(DioViewport *self);

/* tape-drawing.c */
void dio_viewport_snapshot_tape(DioViewport *self, GtkSnapshot *snapshot);
