/* Decides what a press begins, and runs drags. */
#include "app/viewport/tape.h"

/* Logical pixels that a click may slip by. */
#define SLIP 4

static DioVec2 to_pixels(DioViewport *self, double x, double y)
{
    const int scale = gtk_widget_get_scale_factor(self->area);

    return (DioVec2){x * scale, y * scale};
}

static void end_gesture(DioViewport *self, gboolean keep)
{
    const gboolean edited = self->gesture.poser || self->gesture.moves_clip_plane ||
                            (self->gesture.kind == DIO_PRESS_KNOB && self->gesture.dragging);

    g_clear_pointer(&self->gesture.poser, dio_poser_free);
    g_clear_pointer(&self->gesture.knob.path, dio_path_unref);
    self->gesture = (DioPress){DIO_PRESS_NONE};
    if (edited)
        dio_document_end(self->document, keep);
    gtk_widget_set_cursor_from_name(self->area, dio_viewport_is_taping(self) ? "crosshair" : NULL);
    gtk_widget_queue_draw(self->marks);
}

void dio_viewport_cancel_gesture(DioViewport *self)
{
    if (self->gesture.kind == DIO_PRESS_SECTION && self->has_section) {
        self->section = self->gesture.section;
        dio_viewport_refresh(self);
    }
    if (self->gesture.kind == DIO_PRESS_TAPE)
        dio_viewport_cancel_tape_press(self);
    if (self->gesture.kind != DIO_PRESS_NONE)
        end_gesture(self, FALSE);
}

static DioDragFlags get_drag_flags(DioViewport *self, GdkModifierType modifiers)
{
    const gboolean snaps = self->snaps != ((modifiers & GDK_CONTROL_MASK) != 0);

    return (snaps ? DIO_DRAG_SNAP : 0) | (modifiers & GDK_SHIFT_MASK ? DIO_DRAG_FINE : 0);
}

static void follow_pointer(DioViewport *self, GdkModifierType modifiers)
{
    dio_gizmo_drag_update(&self->gesture.drag, self->gesture.last, get_drag_flags(self, modifiers));
}

static void drag_knob(DioViewport *self, GdkModifierType modifiers, gboolean starting)
{
    const DioStage stage = dio_viewport_get_stage(self);
    DioKnobDrag *drag = &self->gesture.knob;
    g_autoptr(GError) error = NULL;

    if (starting) {
        g_autofree char *label = dio_knob_get_step_label(&drag->knob);
        dio_document_begin(self->document, label);
    }
    if (!dio_knob_drag_update(drag, self->document, &stage, self->gesture.last,
                              get_drag_flags(self, modifiers), &error)) {
        dio_viewport_cancel_gesture(self);
        dio_editor_report(self->editor, error);
        return;
    }
    if (drag->knob.kind == DIO_KNOB_POINT)
        dio_viewport_choose_point(self, drag->knob.index);
    dio_document_preview(self->document);
}

static void drag_section(DioViewport *self, GdkModifierType modifiers)
{
    DioSectionPlane plane = self->gesture.section;
    g_autoptr(GError) error = NULL;

    follow_pointer(self, modifiers);
    dio_section_move(&plane, &self->gesture.drag.motion);
    if (!dio_viewport_move_held_plane(self, &plane, &error)) {
        dio_viewport_cancel_gesture(self);
        dio_editor_report(self->editor, error);
    }
}

static void drag_gizmo(DioViewport *self, GdkModifierType modifiers)
{
    DioPress *gesture = &self->gesture;
    g_autoptr(GError) error = NULL;

    if (!gesture->poser) {
        const DioStage stage = dio_viewport_get_stage(self);
        dio_viewport_warn_of_mixture(self);
        dio_document_begin(self->document, dio_viewport_get_step_label(self));
        gesture->poser = dio_poser_new(self->document, dio_document_get_selected(self->document),
                                       &stage, &error);
        if (!gesture->poser)
            dio_document_rollback(self->document);
    }
    follow_pointer(self, modifiers);
    if (gesture->poser && dio_poser_apply(gesture->poser, &gesture->drag.motion, &error)) {
        dio_document_preview(self->document);
    } else {
        dio_viewport_cancel_gesture(self);
        dio_editor_report(self->editor, error);
    }
}

/* Of the gizmo that shows: the selection's, or else a plane's. */
static DioHandle find_handle(DioViewport *self, DioGizmo *gizmo)
{
    DioSectionPlane plane;
    DioKnob knob;

    if (self->editing.draws || dio_viewport_find_knob(self, &knob))
        return DIO_HANDLE_NONE;
    if (dio_viewport_get_gizmo(self, gizmo))
        return dio_gizmo_find_handle(gizmo, self->pointer);
    return dio_viewport_get_held_plane(self, &plane)
               ? dio_section_find_handle(&plane, &self->view, self->pointer, gizmo)
               : DIO_HANDLE_NONE;
}

static DioPressKind choose_gesture(DioViewport *self, guint button, GdkModifierType modifiers)
{
    const DioStage stage = dio_viewport_get_stage(self);
    DioGizmo gizmo;
    DioKnob knob;

    if (button == GDK_BUTTON_SECONDARY)
        return DIO_PRESS_FLY;
    if (button == GDK_BUTTON_MIDDLE || modifiers & GDK_ALT_MASK) {
        if (modifiers & GDK_SHIFT_MASK)
            return DIO_PRESS_PAN;
        return modifiers & GDK_CONTROL_MASK ? DIO_PRESS_ZOOM : DIO_PRESS_ORBIT;
    }

    if (dio_viewport_is_taping(self)) {
        dio_viewport_press_tape(self);
        return DIO_PRESS_TAPE;
    }
    if (self->editing.draws)
        return DIO_PRESS_DRAW;

    const DioHandle handle = self->hovered = find_handle(self, &gizmo);
    if (handle == DIO_HANDLE_NONE ? dio_viewport_find_knob(self, &knob)
                                  : dio_viewport_get_point(self, &knob)) {
        dio_knob_drag_begin(&self->gesture.knob, &stage, dio_path_ref(self->editing.path), &knob,
                            handle, self->pointer);
        return DIO_PRESS_KNOB;
    }
    if (handle == DIO_HANDLE_NONE)
        return DIO_PRESS_BOX;
    dio_gizmo_drag_begin(&self->gesture.drag, &gizmo, handle, self->pointer);
    return dio_viewport_get_held_plane(self, &self->gesture.section) ? DIO_PRESS_SECTION
                                                                     : DIO_PRESS_GIZMO;
}

/* By the events' own times. GTK counts by a timer, which a slow frame lets run out. */
static void count_press(DioViewport *self, guint button, guint32 time, DioVec2 place)
{
    const DioVec2 last = self->last_press.place;
    int interval, reach;

    g_object_get(gtk_widget_get_settings(self->area), "gtk-double-click-time", &interval,
                 "gtk-double-click-distance", &reach, NULL);
    self->last_press.repeats = button == self->last_press.button &&
                               time - self->last_press.time <= (guint32) interval &&
                               MAX(fabs(place.x - last.x), fabs(place.y - last.y)) < reach;
    self->last_press.button = button;
    self->last_press.time = time;
    self->last_press.place = place;
}

static void on_drag_begin(GtkGestureDrag *drag, double x, double y, DioViewport *self)
{
    const guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(drag));
    const GdkModifierType modifiers =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(drag));

    dio_viewport_cancel_gesture(self);
    gtk_widget_grab_focus(self->area);
    count_press(self, button,
                gtk_event_controller_get_current_event_time(GTK_EVENT_CONTROLLER(drag)),
                (DioVec2){x, y});
    if (button > GDK_BUTTON_SECONDARY)
        return;

    self->pointer = to_pixels(self, x, y);
    self->anchored = FALSE;
    self->fly_speed = 0;
    self->gesture = (DioPress){.button = button, modifiers, FALSE, self->pointer, self->pointer};
    self->gesture.kind = choose_gesture(self, button, modifiers);
}

static void on_drag_update(GtkGestureDrag *drag, double x, double y, DioViewport *self)
{
    DioPress *gesture = &self->gesture;
    const int scale = gtk_widget_get_scale_factor(self->area);
    const DioVec2 before = gesture->last;

    if (gesture->kind == DIO_PRESS_NONE || gesture->kind == DIO_PRESS_DRAW ||
        (!gesture->dragging && hypot(x, y) < SLIP))
        return;

    const gboolean starting = !gesture->dragging;
    gesture->dragging = TRUE;
    gesture->last = (DioVec2){gesture->start.x + x * scale, gesture->start.y + y * scale};

    if (gesture->kind == DIO_PRESS_GIZMO) {
        drag_gizmo(self, gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(drag)));
    } else if (gesture->kind == DIO_PRESS_SECTION) {
        drag_section(self,
                     gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(drag)));
    } else if (gesture->kind == DIO_PRESS_KNOB) {
        drag_knob(self, gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(drag)),
                  starting);
    } else if (gesture->kind == DIO_PRESS_TAPE) {
        self->pointer = gesture->last;
        dio_viewport_drag_tape(self, starting);
    } else if (gesture->kind != DIO_PRESS_BOX) {
        if (starting)
            gtk_widget_set_cursor_from_name(
                self->area, gesture->kind == DIO_PRESS_FLY ? "crosshair" : "grabbing");
        dio_viewport_navigate(self, gesture->kind, (gesture->last.x - before.x) / scale,
                              (gesture->last.y - before.y) / scale);
    }
    gtk_widget_queue_draw(self->marks);
}

static void on_drag_end(GtkGestureDrag *drag, double x, double y, DioViewport *self)
{
    const DioPress gesture = self->gesture;

    if (gesture.kind == DIO_PRESS_NONE)
        return;
    end_gesture(self, TRUE);

    if (gesture.kind == DIO_PRESS_TAPE) {
        dio_viewport_release_tape(self, gesture.dragging);
    } else if (gesture.dragging) {
        self->pointer = gesture.last;
        self->tape->has_aim = FALSE;
        self->anchored = FALSE;
        if (gesture.kind == DIO_PRESS_BOX)
            dio_viewport_select_box(self, gesture.start, gesture.last, gesture.modifiers);
    } else if (gesture.kind == DIO_PRESS_DRAW) {
        dio_viewport_draw_point(self, gesture.modifiers, self->last_press.repeats);
    } else if (gesture.kind == DIO_PRESS_KNOB) {
        dio_viewport_click_knob(self, &gesture.knob.knob, self->last_press.repeats);
    } else if (gesture.button == GDK_BUTTON_PRIMARY) {
        dio_viewport_click(self, gesture.modifiers, self->last_press.repeats);
    } else if (gesture.button == GDK_BUTTON_SECONDARY) {
        if (!dio_viewport_is_taping(self))
            dio_viewport_select_for_menu(self);
        dio_viewport_show_context_menu(self);
    }
}

static void hover(DioViewport *self, DioHandle handle)
{
    if (handle != self->hovered)
        gtk_widget_queue_draw(self->marks);
    self->hovered = handle;
}

static void on_motion(DioViewport *self, double x, double y)
{
    const DioVec2 pixel = to_pixels(self, x, y);
    DioGizmo gizmo;

    if (self->gesture.kind != DIO_PRESS_NONE)
        return;
    if (pixel.x != self->pointer.x || pixel.y != self->pointer.y)
        self->anchored = FALSE;
    self->pointer = pixel;
    self->editing.has_pointer = TRUE;
    if (self->editing.path)
        gtk_widget_queue_draw(self->marks);
    if (dio_viewport_is_taping(self))
        dio_viewport_aim_tape(self);
    else
        hover(self, find_handle(self, &gizmo));
}

static void on_leave(DioViewport *self)
{
    self->editing.has_pointer = FALSE;
    gtk_widget_queue_draw(self->marks);
    if (self->gesture.kind != DIO_PRESS_KNOB)
        hover(self, DIO_HANDLE_NONE);
}

void dio_viewport_init_pointer(DioViewport *self)
{
    GtkGesture *drag = gtk_gesture_drag_new();
    GtkEventController *motion = gtk_event_controller_motion_new();

    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    g_signal_connect_swapped(drag, "cancel", G_CALLBACK(dio_viewport_cancel_gesture), self);
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
    gtk_widget_add_controller(self->area, GTK_EVENT_CONTROLLER(drag));
    gtk_widget_add_controller(self->area, motion);
}

/* A key event's state is that from before it. */
static void follow_modifiers(DioViewport *self, guint keyval, GdkModifierType state, gboolean down)
{
    GdkModifierType mask = 0;

    if (keyval == GDK_KEY_Control_L || keyval == GDK_KEY_Control_R)
        mask = GDK_CONTROL_MASK;
    else if (keyval == GDK_KEY_Shift_L || keyval == GDK_KEY_Shift_R)
        mask = GDK_SHIFT_MASK;
    state = down ? state | mask : state & ~mask;

    self->flies_fast = (state & GDK_SHIFT_MASK) != 0;
    self->editing.modifiers = state;
    if (mask && self->editing.draws)
        gtk_widget_queue_draw(self->marks);
    if (mask && self->gesture.kind == DIO_PRESS_KNOB && self->gesture.dragging)
        drag_knob(self, state, FALSE);
    else if (mask && self->gesture.poser)
        drag_gizmo(self, state);
    else if (mask && self->gesture.kind == DIO_PRESS_SECTION && self->gesture.dragging)
        drag_section(self, state);
}

/* During a gesture no key is a shortcut: W flies forwards, and nothing edits under a drag. */
static gboolean on_key_pressed(DioViewport *self, guint keyval, guint keycode,
                               GdkModifierType state)
{
    const gboolean busy = self->gesture.kind != DIO_PRESS_NONE;

    follow_modifiers(self, keyval, state, TRUE);
    if (keyval == GDK_KEY_Escape)
        dio_viewport_cancel_gesture(self);
    if (!busy && (dio_viewport_press_tape_key(self, keyval, state) ||
                  dio_viewport_press_editing_key(self, keyval)))
        return TRUE;
    if (!busy && gtk_widget_is_focus(self->area) &&
        (keyval == GDK_KEY_Menu || (keyval == GDK_KEY_F10 && state & GDK_SHIFT_MASK))) {
        dio_viewport_show_context_menu(self);
        return TRUE;
    }
    if (!busy && gtk_widget_is_focus(self->area) && dio_viewport_press_arrow(self, keyval, state))
        return TRUE;
    return dio_viewport_hold_key(self, keycode, TRUE) || busy;
}

static void on_key_released(DioViewport *self, guint keyval, guint keycode, GdkModifierType state)
{
    follow_modifiers(self, keyval, state, FALSE);
    dio_viewport_hold_key(self, keycode, FALSE);
}

GtkEventController *dio_viewport_new_key_controller(DioViewport *self)
{
    GtkEventController *keys = gtk_event_controller_key_new();

    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_key_released), self);
    return keys;
}
