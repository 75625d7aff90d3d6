#include "app/connections/canvas.h"
#include "app/connections/choosers.h"
#include "app/timeline/tool-bar.h"
#include "edit/animation/wiring.h"
#include "engines/events/events.h"

#include <glib/gi18n-lib.h>

#define DRAG_THRESHOLD 4
/* Dropping a whole selection from the tree shows this much of it. */
#define MAX_DROPPED 50

static DioCanvasGesture press(DioCanvas *self, gboolean extends)
{
    DioCanvasDrag *drag = &self->drag;
    DioDiagramBox *box = (drag->held = dio_canvas_pick(self, drag->start)).box;

    if (drag->held.on_socket) {
        /* Taking hold of a wired input lifts that end of its wire. */
        const DioWire *wire = drag->held.as_source ? NULL : dio_wire_find(drag->held.port);
        if (wire && dio_diagram_find(self->diagram, wire->source.object)) {
            drag->lifted = wire->target;
            drag->held = (DioCanvasHit){box, wire->source, TRUE, TRUE};
        }
        return DIO_CANVAS_WIRE;
    }

    if (!extends && !(box && box->selected))
        dio_canvas_select(self, box);
    else if (extends && box)
        box->selected = !box->selected;
    if (box)
        return box->selected ? DIO_CANVAS_MOVE : DIO_CANVAS_IDLE;

    self->wire = dio_canvas_pick_wire(self, drag->start);
    return DIO_CANVAS_BAND;
}

static gboolean is_extending(gpointer gesture)
{
    return (gtk_event_controller_get_current_event_state(gesture) &
            (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0;
}

static void on_drag_begin(DioCanvas *self, double x, double y, GtkGestureSingle *gesture)
{
    const guint button = gtk_gesture_single_get_current_button(gesture);
    const DioVec2 point = dio_canvas_to_diagram(self, x, y);

    if (self->drag.gesture != DIO_CANVAS_IDLE || button == GDK_BUTTON_SECONDARY)
        return;
    gtk_widget_grab_focus(GTK_WIDGET(self));
    self->drag = (DioCanvasDrag){.start = point, .now = point, .origin = self->origin};
    if (button == GDK_BUTTON_MIDDLE ||
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture)) & GDK_ALT_MASK)
        self->drag.gesture = DIO_CANVAS_PAN;
    else
        self->drag.gesture = press(self, is_extending(gesture));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void move_selected(DioCanvas *self, DioVec2 from, DioVec2 to)
{
    dio_diagram_move_selected(self->diagram,
                              (DioVec2){round(to.x) - round(from.x), round(to.y) - round(from.y)});
}

static void on_drag_update(DioCanvas *self, double dx, double dy, GtkGestureDrag *gesture)
{
    DioCanvasDrag *drag = &self->drag;
    const DioVec2 before = drag->now;
    double x, y;

    drag->moved |= hypot(dx, dy) > DRAG_THRESHOLD;
    if (drag->gesture == DIO_CANVAS_IDLE || !drag->moved ||
        !gtk_gesture_drag_get_start_point(gesture, &x, &y))
        return;

    drag->now = dio_canvas_to_diagram(self, x + dx, y + dy);
    if (drag->gesture == DIO_CANVAS_PAN)
        self->origin =
            (DioVec2){drag->origin.x - dx / self->zoom, drag->origin.y - dy / self->zoom};
    if (drag->gesture == DIO_CANVAS_MOVE)
        move_selected(self, before, drag->now);
    self->follows &= drag->gesture != DIO_CANVAS_PAN && drag->gesture != DIO_CANVAS_MOVE;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void select_band(DioCanvas *self, DioVec2 a, DioVec2 b)
{
    self->wire.object = NULL;
    for (guint i = 0; i < self->diagram->boxes->len; i++) {
        DioDiagramBox *box = self->diagram->boxes->pdata[i];
        box->selected |= box->position.x <= MAX(a.x, b.x) &&
                         box->position.x + DIO_BOX_WIDTH >= MIN(a.x, b.x) &&
                         box->position.y <= MAX(a.y, b.y) &&
                         box->position.y + dio_diagram_box_get_height(box) >= MIN(a.y, b.y);
    }
}

static void drop_wire(DioCanvas *self, const DioCanvasDrag *drag)
{
    const DioCanvasHit hit = dio_canvas_pick(self, drag->now), held = drag->held;
    const DioChoosing choosing = {
        self->editor,
        gtk_widget_get_parent(GTK_WIDGET(self)),
        dio_canvas_from_diagram(self, drag->now),
        held.port,
        held.as_source,
        .replaced = drag->lifted,
        .placed = drag->moved,
        /* The new engine's first port comes under the pointer. */
        .position = {drag->now.x - (held.as_source ? 0 : DIO_BOX_WIDTH),
                     drag->now.y - DIO_BOX_TITLE - DIO_BOX_ROW / 2.0},
    };

    if (!dio_document_owns(self->document, held.port.object) ||
        (hit.box && !dio_document_owns(self->document, hit.box->object)))
        return;
    /* What the wire leaves behind stays in view, to be wired again. */
    g_signal_emit_by_name(self, "pin", held.box->object, FALSE);

    if (drag->lifted.object && (!drag->moved || dio_port_equal(hit.port, drag->lifted))) {
        dio_canvas_select(self, NULL);
        self->wire = drag->lifted;
    } else if (!drag->moved || (!hit.box && !drag->lifted.object)) {
        self->follows &= !drag->moved;
        dio_choose_engine(&choosing);
    } else if (!hit.box) {
        dio_edit_disconnect(self->document, drag->lifted);
    } else if (!hit.port.object) {
        dio_choose_field(&choosing, hit.box->object);
    } else if (!dio_port_equal(hit.port, held.port)) {
        dio_choose_component(&choosing, hit.port);
    }
}

static void click_box(DioCanvas *self, DioDiagramBox *box, DioVec2 point)
{

    if (box->has_more && point.y < box->position.y + DIO_BOX_TITLE &&
        point.x > box->position.x + DIO_BOX_WIDTH - DIO_BOX_EXPANDER) {
        box->expanded = !box->expanded;
        dio_diagram_box_refresh(box);
    }
    dio_canvas_inspect(self, box);
}

static void on_drag_end(DioCanvas *self, double dx, double dy, GtkGesture *gesture)
{
    const DioCanvasDrag drag = self->drag;
    g_autoptr(GError) error = NULL;

    self->drag.gesture = DIO_CANVAS_IDLE;
    if (drag.gesture == DIO_CANVAS_WIRE)
        drop_wire(self, &drag);
    else if (drag.gesture == DIO_CANVAS_BAND && drag.moved)
        select_band(self, drag.start, drag.now);
    else if (drag.gesture == DIO_CANVAS_BAND && !is_extending(gesture))
        dio_selection_inspect(dio_editor_get_selection(self->editor), NULL);
    else if (drag.gesture == DIO_CANVAS_MOVE && drag.moved)
        dio_edit_place_boxes(self->document, self->diagram, &error);
    else if (drag.gesture == DIO_CANVAS_MOVE && !is_extending(gesture))
        click_box(self, drag.held.box, drag.start);

    dio_editor_report(self->editor, error);
    g_signal_emit_by_name(self, "settled");
}

void dio_canvas_cancel_drag(DioCanvas *self)
{
    if (self->drag.gesture == DIO_CANVAS_IDLE)
        return;
    if (self->drag.gesture == DIO_CANVAS_MOVE)
        move_selected(self, self->drag.now, self->drag.start);
    self->drag.gesture = DIO_CANVAS_IDLE;
    g_signal_emit_by_name(self, "settled");
}

static void on_released(DioCanvas *self, int n_presses, double x, double y)
{
    const DioVec2 point = dio_canvas_to_diagram(self, x, y);
    const DioCanvasHit hit = dio_canvas_pick(self, point);

    if (n_presses != 2 || hit.on_socket || self->drag.moved)
        return;
    if (hit.port.object)
        dio_diagram_box_toggle_components(hit.box, hit.port.field);
    else if (!hit.box)
        dio_choose_engine(&(DioChoosing){self->editor,
                                         gtk_widget_get_parent(GTK_WIDGET(self)),
                                         {(int) x, (int) y, 1, 1},
                                         .placed = TRUE,
                                         .position = point});
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_motion(DioCanvas *self, double x, double y)
{
    self->pointer = (DioVec2){x, y};
    gtk_widget_set_cursor_from_name(
        GTK_WIDGET(self),
        dio_canvas_pick(self, dio_canvas_to_diagram(self, x, y)).on_socket ? "crosshair" : NULL);
}

/* A wheel zooms, and a touchpad pans unless Ctrl is held. */
static gboolean on_scroll(DioCanvas *self, double dx, double dy,
                          GtkEventControllerScroll *controller)
{
    const GdkModifierType modifiers =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(controller));
    const gboolean wheel =
        gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL;
    const double pixels = wheel ? 30 : 1;

    if (modifiers & GDK_CONTROL_MASK || (wheel && dx == 0 && !(modifiers & GDK_SHIFT_MASK))) {
        dio_canvas_zoom(self, pow(1.005, -dy * pixels), self->pointer);
    } else {
        self->origin = (DioVec2){self->origin.x + dx * pixels / self->zoom,
                                 self->origin.y + dy * pixels / self->zoom};
        self->follows = FALSE;
        gtk_widget_queue_draw(GTK_WIDGET(self));
    }
    return TRUE;
}

static const char *describe_kind(DioPort port)
{
    if (dio_field_is_event(port.field) || dio_field_is_trigger(port.field))
        return _("Event");
    return _(dio_value_type_choices[dio_value_type_for_kind(dio_port_get_kind(port))].label);
}

static gboolean on_query_tooltip(DioCanvas *self, int x, int y, gboolean keyboard,
                                 GtkTooltip *tooltip)
{
    const DioCanvasHit hit = dio_canvas_pick(self, dio_canvas_to_diagram(self, x, y));
    if (keyboard || !hit.box || self->drag.gesture != DIO_CANVAS_IDLE)
        return FALSE;

    const DioType *type = hit.box->object->type;
    g_autofree char *value = hit.port.object ? dio_port_get_value_text(hit.port) : NULL;
    const gboolean has_parts = value && dio_port_has_parts(hit.port);
    g_autofree char *text =
        value ? g_strdup_printf("%s\n%s: %s%s%s", _(hit.port.field->tooltip),
                                describe_kind(hit.port), value, has_parts ? "\n" : "",
                                has_parts ? _("Double-click for its components") : "")
              : g_strdup_printf("%s\n%s", _(type->label), _(type->description));
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

/* A box that was not there appears at @point. */
static void take_object(DioCanvas *self, DioObject *object, const DioField *field, DioVec2 *point)
{
    if (!object || !object->id || !dio_document_owns(self->document, object))
        return;

    const gboolean is_new = !dio_diagram_find(self->diagram, object);
    DioDiagramBox *box = dio_diagram_add(self->diagram, object, *point);
    if (field && dio_field_can_be_source(field))
        dio_diagram_box_open(box, (DioPort){object, field, DIO_WHOLE});
    if (is_new)
        point->y += dio_diagram_box_get_height(box) + DIO_BOX_ROW;
    g_signal_emit_by_name(self, "pin", object, TRUE);
}

static gboolean on_drop(DioCanvas *self, const GValue *value, double x, double y)
{
    const DioDrag *drag = g_value_get_boxed(value);
    DioVec2 point = dio_canvas_to_diagram(self, x, y);
    const DioCanvasHit hit = dio_canvas_pick(self, point);

    /* A field dropped on a port is wired to it. */
    if (drag->field && hit.port.object) {
        const DioPort dropped = {drag->object, drag->field, DIO_WHOLE};
        const gboolean gives =
            !dio_field_can_be_driven(hit.port.field) || (hit.on_socket && hit.as_source);
        dio_choose_component(&(DioChoosing){self->editor,
                                            gtk_widget_get_parent(GTK_WIDGET(self)),
                                            {(int) x, (int) y, 1, 1},
                                            hit.port,
                                            gives},
                             dropped);
        return TRUE;
    }

    self->follows = FALSE;
    take_object(self, drag->object, drag->field, &point);
    for (guint i = 0; drag->paths && i < MIN(drag->paths->len, MAX_DROPPED); i++)
        take_object(self, ((DioPath *) drag->paths->pdata[i])->link->target, NULL, &point);
    g_signal_emit_by_name(self, "settled");
    return TRUE;
}

void dio_canvas_add_controllers(DioCanvas *self)
{
    static const DioPointerHandlers handlers = {
        G_CALLBACK(on_drag_begin), G_CALLBACK(on_drag_update),
        G_CALLBACK(on_drag_end),   G_CALLBACK(dio_canvas_cancel_drag),
        G_CALLBACK(on_released),   G_CALLBACK(on_motion),
        G_CALLBACK(on_scroll),     G_CALLBACK(on_query_tooltip),
    };
    GtkDropTarget *drop = gtk_drop_target_new(DIO_TYPE_DRAG, GDK_ACTION_COPY);

    GtkEventController *keys = gtk_event_controller_key_new();

    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(dio_canvas_handle_arrow), self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    g_signal_connect_swapped(drop, "drop", G_CALLBACK(on_drop), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drop));
    dio_widget_add_pointer(GTK_WIDGET(self), &handlers);
}
