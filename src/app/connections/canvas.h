/* A diagram of objects and wires to edit. Its files share the struct.
 *
 * Signals:
 *   pin (DioObject *, gboolean for_good)  it should stay in view, if not for good then for as long
 *                                         as the selection does
 *   unpin (DioObject *)
 *   settled ()  a drag has ended, so dio_canvas_show() may be called again */
#pragma once

#include "app/editor.h"
#include "edit/animation/diagram.h"

#define DIO_PORT_RADIUS 4.5
#define DIO_WIRE_SAG 170
/* The square at the end of a box's title that expands it. */
#define DIO_BOX_EXPANDER 22

typedef enum {
    DIO_CANVAS_IDLE,
    DIO_CANVAS_PAN,
    DIO_CANVAS_BAND,
    DIO_CANVAS_MOVE,
    DIO_CANVAS_WIRE,
} DioCanvasGesture;

/* What lies at a point. */
typedef struct {
    DioDiagramBox *box;
    DioPort port;       /* its object is NULL on the title */
    gboolean on_socket; /* at the port's dot, */
    gboolean as_source; /* and then the one on the right */
} DioCanvasHit;

typedef struct {
    DioCanvasGesture gesture;
    DioVec2 start, now; /* in the diagram */
    DioVec2 origin;     /* the view's, when it began */
    gboolean moved;
    DioCanvasHit held; /* the fixed end of a wire, or the box under the pointer */
    DioPort lifted;    /* where the wire in hand used to end; its object may be NULL */
} DioCanvasDrag;

#define DIO_TYPE_CANVAS (dio_canvas_get_type())
G_DECLARE_FINAL_TYPE(DioCanvas, dio_canvas, DIO, CANVAS, GtkDrawingArea)

struct _DioCanvas {
    GtkDrawingArea parent_instance;
    DioEditor *editor;
    DioDocument *document;
    DioDiagram *diagram;
    DioVec2 origin; /* the point of the diagram at the top left */
    double zoom;
    gboolean follows; /* the view fits the diagram, until the user moves either */
    DioPort wire;     /* where the selected wire ends, on a box; its object may be NULL */
    DioPort cursor; /* the keyboard's row, or with no field a title; its object is only looked up */
    DioVec2 pointer; /* in the widget */
    DioCanvasDrag drag;
    gconstpointer revealed; /* the inspected box that was last brought into view; never read */
};

GtkWidget *dio_canvas_new(DioEditor *editor);
/* With @afresh the automatic layout starts over, and the view fits it. Not during a drag. */
void dio_canvas_show(DioCanvas *self, const DioScope *scope, gboolean afresh);
void dio_canvas_fit(DioCanvas *self);
/* Keeps the point of the diagram at @about, in the widget, where it is. */
void dio_canvas_zoom(DioCanvas *self, double factor, DioVec2 about);
/* Pans no further than shows the row of a box that has @point, in the diagram, in its middle. */
void dio_canvas_reveal(DioCanvas *self, DioVec2 point);
/* Puts the actions "canvas.NAME" on @panel, and their keys and menu on the canvas inside it. */
void dio_canvas_add_actions(DioCanvas *self, GtkWidget *panel);

DioVec2 dio_canvas_to_diagram(const DioCanvas *self, double x, double y);
/* The pixel of the widget that shows @point, for a popover to point at. */
GdkRectangle dio_canvas_from_diagram(const DioCanvas *self, DioVec2 point);
DioCanvasHit dio_canvas_pick(const DioCanvas *self, DioVec2 point);
/* The end of the wire that passes by @point; its object is NULL if there is none. */
DioPort dio_canvas_pick_wire(const DioCanvas *self, DioVec2 point);
/* The four points of the Bézier curve that a wire follows. */
void dio_canvas_shape_wire(DioVec2 from, DioVec2 to, DioVec2 curve[4]);
/* Whether the wire in hand fits @port. */
gboolean dio_canvas_would_take(const DioCanvas *self, DioPort port);
/* An engine's inputs show only the dot on their left. */
gboolean dio_canvas_shows_output(DioPort port);
/* Selects only @box, which may be NULL. */
void dio_canvas_select(DioCanvas *self, DioDiagramBox *box);

/* The middle of the cursor's row. FALSE while it is on no box. */
gboolean dio_canvas_locate_cursor(const DioCanvas *self, DioVec2 *out);
/* A handler for "key-pressed": arrows move the cursor, or with Shift the selected boxes. */
gboolean dio_canvas_handle_arrow(DioCanvas *self, guint key, guint code, GdkModifierType modifiers);
/* Selects it, and shows its fields in the inspector. */
void dio_canvas_inspect(DioCanvas *self, DioDiagramBox *box);

void dio_canvas_draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data);
void dio_canvas_add_controllers(DioCanvas *self);
void dio_canvas_cancel_drag(DioCanvas *self);
