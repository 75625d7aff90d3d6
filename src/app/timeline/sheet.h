/* The tracks against time, as a dope sheet or as curves. Its files share the struct; the panel
 * reads it, and asks for changes through these functions.
 *
 * Signal:
 *   changed ()  the tracks, their keys, or which are selected */
#pragma once

#include "app/editor.h"
#include "app/inspector/controls.h"
#include "edit/animation/key-set.h"
#include "edit/animation/playback.h"

#define DIO_SHEET_NAMES 200 /* the width of the tracks' names */
#define DIO_SHEET_RULER 20
#define DIO_SHEET_ROW 20
#define DIO_SHEET_CHIP 15   /* the width of a curve's letter, after the current track's name */
#define DIO_SHEET_HANDLE 36 /* the length of a tangent's handle */
#define DIO_SHEET_GRIP 12   /* from the outermost selected keys to the bars that scale them */

typedef enum {
    DIO_SHEET_IDLE,
    DIO_SHEET_SCRUB,
    DIO_SHEET_PAN,
    DIO_SHEET_BAND,
    DIO_SHEET_MOVE,
    DIO_SHEET_SCALE,
    DIO_SHEET_TANGENT,
} DioSheetGesture;

typedef struct {
    DioSheetGesture gesture;
    DioVec2 start, now;
    gboolean moved;
    DioKeySnapshot *snapshot; /* while its transaction is open */
    double held_time,
        pivot;      /* of the key or bar under the pointer; and what a scaling leaves still */
    int row, index; /* of the key whose handle or body is held */
    DioSides side;
} DioSheetDrag;

#define DIO_TYPE_SHEET (dio_sheet_get_type())
G_DECLARE_FINAL_TYPE(DioSheet, dio_sheet, DIO, SHEET, GtkDrawingArea)

struct _DioSheet {
    GtkDrawingArea parent_instance;
    DioEditor *editor;
    DioDocument *document;
    DioPlayback *playback;
    DioRefresher *refresher;

    GPtrArray *tracks;
    gboolean truncated, outdated;
    guint row;   /* the current track, whose curves show */
    guint curve; /* the current one of them */
    DioKeySet *keys;
    DioKeySummary selected;

    gboolean shows_curves;
    gboolean follows;                /* the view fits the keys, until the user moves it */
    double left, right, bottom, top; /* times, and the curves' values, at the edges */
    GtkAdjustment *scroll;           /* of the rows, in pixels */
    DioSheetDrag drag;
};

GtkWidget *dio_sheet_new(DioEditor *editor);

/* Borrowed; NULL where there is no such row. */
DioKeyframes *dio_sheet_get_track(DioSheet *self, guint row);
void dio_sheet_set_row(DioSheet *self, guint row);
void dio_sheet_set_curve(DioSheet *self, guint curve);
void dio_sheet_show_curves(DioSheet *self, gboolean shows_curves);
void dio_sheet_fit(DioSheet *self);
/* By pixels. */
void dio_sheet_pan(DioSheet *self, double dx, double dy);
/* Multiplies the span of time in view, keeping the time @about where it is. */
void dio_sheet_zoom(DioSheet *self, double about, double factor);
/* Keys the current track with the value that it has at @time. */
void dio_sheet_insert_key(DioSheet *self, double time);
/* Call it after changing `keys`. */
void dio_sheet_keys_changed(DioSheet *self);

/* Between the widget's pixels, and times, values and rows. */
double dio_sheet_time_to_x(DioSheet *self, double time);
double dio_sheet_x_to_time(DioSheet *self, double x);
double dio_sheet_value_to_y(DioSheet *self, double value);
double dio_sheet_y_to_value(DioSheet *self, double y);
/* Of the row's middle. */
double dio_sheet_row_to_y(DioSheet *self, guint row);
int dio_sheet_y_to_row(DioSheet *self, double y);

double dio_sheet_get_key_value(DioKeyframes *track, guint index, guint curve);
/* Where a key is drawn: on its row, or with curves showing on that curve. */
DioVec2 dio_sheet_locate_key(DioSheet *self, guint row, guint index, guint curve);
/* The end of a handle of the current curve. FALSE where the key shows none on that side. */
gboolean dio_sheet_locate_handle(DioSheet *self, guint index, DioSides side, DioVec2 *out);
/* The keys of @track that are drawn between two x positions, from @first to before @end. */
void dio_sheet_find_keys(DioSheet *self, DioKeyframes *track, double x0, double x1, guint *first,
                         guint *end);
/* Whether the selected keys have bars to scale them by. */
gboolean dio_sheet_has_grips(DioSheet *self);
/* The curves of the current track that have a letter to be chosen by. */
guint dio_sheet_count_chips(DioSheet *self);

void dio_sheet_draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data);
void dio_sheet_add_controllers(DioSheet *self);
/* Ends any drag, undoing what it did. */
void dio_sheet_cancel_drag(DioSheet *self);
