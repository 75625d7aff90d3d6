#include "app/timeline/sheet.h"
#include "app/timeline/tool-bar.h"

#include <glib/gi18n-lib.h>

#define REACH 7
#define DRAG_THRESHOLD 3
#define MIN_SPAN 1e-3
#define MAX_SPAN 1e9

static GdkModifierType get_modifiers(gpointer controller)
{
    return gtk_event_controller_get_current_event_state(controller);
}

static double get_distance(DioVec2 a, DioVec2 b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

/* Finds the nearest key within reach, favouring the current curve. Returns its curve, or -1. */
static int pick_key(DioSheet *self, DioVec2 point, int *row, int *index)
{
    double nearest = REACH;
    int found = -1;
    guint first, end;

    *row = self->shows_curves ? (int) self->row : dio_sheet_y_to_row(self, point.y);
    DioKeyframes *track = dio_sheet_get_track(self, *row);
    if (!track)
        return -1;

    dio_sheet_find_keys(self, track, point.x - REACH, point.x + REACH, &first, &end);
    for (guint curve = 0; curve < MAX(dio_sheet_count_chips(self), 1); curve++) {
        for (guint i = first; i < end; i++) {
            const DioVec2 key = dio_sheet_locate_key(self, *row, i, curve);
            const double distance =
                (self->shows_curves ? get_distance(key, point) : fabs(key.x - point.x)) +
                (curve != self->curve ? 1 : 0);
            if (distance <= nearest) {
                nearest = distance;
                found = (int) curve;
                *index = (int) i;
            }
        }
    }
    return found;
}

static gboolean pick_handle(DioSheet *self, DioSheetDrag *drag)
{
    DioKeyframes *track = dio_sheet_get_track(self, self->row);
    const double reach = DIO_SHEET_HANDLE + REACH;
    guint index = 0, end = 0;
    DioVec2 handle;

    if (track)
        dio_sheet_find_keys(self, track, drag->start.x - reach, drag->start.x + reach, &index,
                            &end);
    for (; index < end; index++) {
        for (drag->side = DIO_SIDE_REACHING; drag->side <= DIO_SIDE_LEAVING; drag->side++) {
            drag->index = (int) index;
            if (dio_sheet_locate_handle(self, index, drag->side, &handle) &&
                get_distance(handle, drag->start) <= REACH)
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean pick_grip(DioSheet *self, DioSheetDrag *drag)
{
    const double ends[] = {self->selected.from, self->selected.to};

    for (int i = 0; i < 2 && dio_sheet_has_grips(self); i++) {
        if (fabs(dio_sheet_time_to_x(self, ends[i]) + (i ? DIO_SHEET_GRIP : -DIO_SHEET_GRIP) -
                 drag->start.x) <= 4) {
            drag->held_time = ends[i];
            drag->pivot = ends[!i];
            return TRUE;
        }
    }
    return FALSE;
}

static void press_name(DioSheet *self, DioVec2 point)
{
    const int row = dio_sheet_y_to_row(self, point.y);
    const double chip =
        floor((point.x - DIO_SHEET_NAMES + 4) / DIO_SHEET_CHIP) + dio_sheet_count_chips(self);

    if (row == (int) self->row && chip >= 0 && chip < dio_sheet_count_chips(self))
        dio_sheet_set_curve(self, (guint) chip);
    else
        dio_sheet_set_row(self, row);
}

/* Selects what is under the pointer, and says what dragging it would do. */
static DioSheetGesture press(DioSheet *self, gboolean extends)
{
    DioSheetDrag *drag = &self->drag;

    if (drag->start.x < DIO_SHEET_NAMES) {
        if (drag->start.y >= DIO_SHEET_RULER)
            press_name(self, drag->start);
        return DIO_SHEET_IDLE;
    }
    if (drag->start.y < DIO_SHEET_RULER)
        return DIO_SHEET_SCRUB;
    if (pick_handle(self, drag))
        return DIO_SHEET_TANGENT;

    const int curve = pick_key(self, drag->start, &drag->row, &drag->index);
    if (curve < 0 && pick_grip(self, drag))
        return DIO_SHEET_SCALE;

    DioKeyframes *track = dio_sheet_get_track(self, drag->row);
    const gboolean was_selected =
        curve >= 0 && dio_key_set_contains(self->keys, track, drag->index);
    dio_sheet_set_row(self, drag->row);
    if (!extends && !was_selected)
        dio_key_set_clear(self->keys);
    if (curve < 0)
        return DIO_SHEET_BAND;

    if (self->shows_curves)
        self->curve = curve;
    dio_key_set_mark(self->keys, track, drag->index, !(extends && was_selected));
    drag->held_time = dio_track_to_timeline(track, dio_keyframes_get_times(track)[drag->index]);
    return extends && was_selected ? DIO_SHEET_IDLE : DIO_SHEET_MOVE;
}

/* Alt frees a drag from the frames. */
static double snap(DioSheet *self, double time, GdkModifierType modifiers)
{
    return modifiers & GDK_ALT_MASK ? time : dio_playback_snap(self->playback, time);
}

static void scrub(DioSheet *self, GdkModifierType modifiers)
{
    dio_document_set_time(
        self->document, MAX(snap(self, dio_sheet_x_to_time(self, self->drag.now.x), modifiers), 0));
}

static void on_drag_begin(DioSheet *self, double x, double y, GtkGestureSingle *gesture)
{
    const guint button = gtk_gesture_single_get_current_button(gesture);

    if (self->drag.gesture != DIO_SHEET_IDLE || dio_document_in_transaction(self->document))
        return;
    gtk_widget_grab_focus(GTK_WIDGET(self));
    self->drag = (DioSheetDrag){.start = {x, y}, .now = {x, y}};

    const DioSheetGesture pressed =
        button == GDK_BUTTON_MIDDLE ? DIO_SHEET_PAN
                                    : press(self, (get_modifiers(gesture) & GDK_SHIFT_MASK) != 0);
    self->drag.gesture = button == GDK_BUTTON_SECONDARY ? DIO_SHEET_IDLE : pressed;
    if (self->drag.gesture == DIO_SHEET_SCRUB)
        scrub(self, get_modifiers(gesture));
    dio_sheet_keys_changed(self);
}

static DioKeyMove get_move(DioSheet *self, GdkModifierType modifiers)
{
    const DioSheetDrag *drag = &self->drag;
    DioVec2 to = drag->now;

    /* A drag that is nearly level or upright is meant to be. */
    if (self->shows_curves &&
        fabs(to.x - drag->start.x) < MAX(0.15 * fabs(to.y - drag->start.y), DRAG_THRESHOLD))
        to.x = drag->start.x;
    if (!self->shows_curves ||
        fabs(to.y - drag->start.y) < MAX(0.15 * fabs(to.x - drag->start.x), DRAG_THRESHOLD))
        to.y = drag->start.y;

    const double moved = drag->held_time + dio_sheet_x_to_time(self, to.x) -
                         dio_sheet_x_to_time(self, drag->start.x);
    const double time = to.x == drag->start.x
                            ? drag->held_time
                            : MAX(snap(self, moved, modifiers), MIN(drag->held_time, 0));
    if (drag->gesture == DIO_SHEET_SCALE)
        return (DioKeyMove){drag->pivot, (time - drag->pivot) / (drag->held_time - drag->pivot)};

    const double grain =
        pow(10, floor(log10(dio_sheet_y_to_value(self, 0) - dio_sheet_y_to_value(self, 1))));
    const double rise =
        dio_sheet_y_to_value(self, to.y) - dio_sheet_y_to_value(self, drag->start.y);
    return (DioKeyMove){0,
                        1,
                        time - drag->held_time,
                        self->curve,
                        round(rise / grain) * grain,
                        (modifiers & GDK_CONTROL_MASK) != 0};
}

static gboolean bend(DioSheet *self, GdkModifierType modifiers, GError **error)
{
    const DioSheetDrag *drag = &self->drag;
    DioKeyframes *track = dio_sheet_get_track(self, self->row);
    const DioVec2 key = dio_sheet_locate_key(self, self->row, drag->index, self->curve);
    const double x =
        drag->side == DIO_SIDE_LEAVING ? MAX(drag->now.x, key.x + 1) : MIN(drag->now.x, key.x - 1);
    const double run = dio_track_from_timeline(track, dio_sheet_x_to_time(self, x)) -
                       dio_keyframes_get_times(track)[drag->index];
    const double rise = dio_sheet_y_to_value(self, drag->now.y) - dio_sheet_y_to_value(self, key.y);
    const DioSides sides =
        modifiers & GDK_CONTROL_MASK ? drag->side : DIO_SIDE_REACHING | DIO_SIDE_LEAVING;

    return dio_edit_set_tangent(self->document, track, drag->index, self->curve, sides, rise / run,
                                error);
}

static void edit_keys(DioSheet *self, GdkModifierType modifiers)
{
    DioSheetDrag *drag = &self->drag;
    g_autoptr(GError) error = NULL;

    if (!drag->snapshot) {
        drag->snapshot = dio_key_snapshot_new(self->keys);
        dio_document_begin(self->document, drag->gesture == DIO_SHEET_TANGENT ? _("Set Tangent")
                                           : drag->gesture == DIO_SHEET_SCALE ? _("Scale Keys")
                                                                              : _("Move Keys"));
        /* The view must not slide away from a key that has just been put somewhere. */
        self->follows = FALSE;
    }

    const DioKeyMove move = get_move(self, modifiers);
    if (drag->gesture == DIO_SHEET_TANGENT
            ? bend(self, modifiers, &error)
            : dio_edit_move_keys(self->document, self->keys, drag->snapshot, &move, &error)) {
        dio_document_preview(self->document);
    } else {
        dio_sheet_cancel_drag(self);
        dio_editor_report(self->editor, error);
    }
}

void dio_sheet_pan(DioSheet *self, double dx, double dy)
{
    const double time = dio_sheet_x_to_time(self, dx) - dio_sheet_x_to_time(self, 0);
    const double value = dio_sheet_y_to_value(self, dy) - dio_sheet_y_to_value(self, 0);

    self->left += time;
    self->right += time;
    if (self->shows_curves) {
        self->bottom += value;
        self->top += value;
    } else {
        gtk_adjustment_set_value(self->scroll, gtk_adjustment_get_value(self->scroll) + dy);
    }
    self->follows &= dx == 0 && !self->shows_curves;
}

static void on_drag_update(DioSheet *self, double dx, double dy, GtkGesture *gesture)
{
    DioSheetDrag *drag = &self->drag;
    const DioVec2 before = drag->now;

    drag->now = (DioVec2){drag->start.x + dx, drag->start.y + dy};
    drag->moved |= hypot(dx, dy) > DRAG_THRESHOLD;
    if (drag->gesture == DIO_SHEET_SCRUB)
        scrub(self, get_modifiers(gesture));
    else if (drag->gesture == DIO_SHEET_PAN)
        dio_sheet_pan(self, before.x - drag->now.x, before.y - drag->now.y);
    else if (drag->gesture >= DIO_SHEET_MOVE && drag->moved)
        edit_keys(self, get_modifiers(gesture));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void select_band(DioSheet *self)
{
    const DioVec2 a = self->drag.start, b = self->drag.now;
    const double slack = self->shows_curves ? 0 : DIO_SHEET_ROW / 4.0;

    for (guint row = 0; row < self->tracks->len; row++) {
        DioKeyframes *track = dio_sheet_get_track(self, row);
        guint index = 0, end = 0;

        if (track && (!self->shows_curves || row == self->row))
            dio_sheet_find_keys(self, track, MIN(a.x, b.x), MAX(a.x, b.x), &index, &end);
        for (; index < end; index++) {
            const double y = dio_sheet_locate_key(self, row, index, self->curve).y;
            if (y >= MIN(a.y, b.y) - slack && y <= MAX(a.y, b.y) + slack)
                dio_key_set_mark(self->keys, track, index, TRUE);
        }
    }
}

static void end_drag(DioSheet *self, gboolean keep)
{
    g_autoptr(DioKeySnapshot) snapshot = g_steal_pointer(&self->drag.snapshot);

    self->drag.gesture = DIO_SHEET_IDLE;
    if (snapshot && !keep)
        dio_key_set_clear(self->keys);
    if (snapshot)
        dio_document_end(self->document, keep);
    dio_refresher_queue_now(self->refresher);
}

void dio_sheet_cancel_drag(DioSheet *self)
{
    if (self->drag.gesture != DIO_SHEET_IDLE)
        end_drag(self, FALSE);
}

static void on_drag_end(DioSheet *self, double dx, double dy, GtkGesture *gesture)
{
    const DioSheetDrag *drag = &self->drag;
    DioKeyframes *track = dio_sheet_get_track(self, drag->row);

    if (drag->gesture == DIO_SHEET_BAND && drag->moved)
        select_band(self);
    if (drag->gesture == DIO_SHEET_MOVE && !drag->moved && track &&
        !(get_modifiers(gesture) & GDK_SHIFT_MASK)) {
        dio_key_set_clear(self->keys);
        dio_key_set_mark(self->keys, track, drag->index, TRUE);
    }
    end_drag(self, TRUE);
}

void dio_sheet_insert_key(DioSheet *self, double time)
{
    DioKeyframes *track = dio_sheet_get_track(self, self->row);
    const double key_time = dio_track_from_timeline(track, dio_playback_snap(self->playback, time));
    g_autoptr(GError) error = NULL;
    g_auto(DioValue) value = {0};

    dio_value_init(&value, dio_keyframes_get_kind(track), FALSE);
    dio_keyframes_sample(track, key_time, &value);
    self->follows = FALSE;
    dio_document_begin(self->document, _("Add Key"));
    dio_document_end(self->document,
                     dio_edit_put_key(self->document, track, key_time, &value, &error));
    dio_editor_report(self->editor, error);
}

/* On a name it shows the track's settings, on a key it goes there, and elsewhere it adds a key. */
static void on_released(DioSheet *self, int n_presses, double x, double y)
{
    const DioKeyframes *track = dio_sheet_get_track(self, self->row);
    int row, index;

    if (n_presses != 2 || !track || y < DIO_SHEET_RULER || self->drag.moved)
        return;
    if (x < DIO_SHEET_NAMES)
        gtk_widget_activate_action(GTK_WIDGET(self), "keys.inspect", NULL);
    else if (pick_key(self, (DioVec2){x, y}, &row, &index) >= 0)
        dio_document_set_time(self->document, self->drag.held_time);
    else if (row == (int) self->row)
        dio_sheet_insert_key(self, dio_sheet_x_to_time(self, x));
}

static void on_motion(DioSheet *self, double x, double y)
{
    DioSheetDrag hover = {.start = {x, y}};
    if (self->drag.gesture != DIO_SHEET_IDLE)
        return;

    self->drag.now = hover.start;
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), x > DIO_SHEET_NAMES && y > DIO_SHEET_RULER &&
                                                              pick_grip(self, &hover)
                                                          ? "col-resize"
                                                          : NULL);
}

static void zoom(double *low, double *high, double about, double factor)
{
    const double span = (*high - *low) * factor;
    if ((span > MIN_SPAN * MAX(1, fabs(about) * 1e-6) || factor > 1) &&
        (span < MAX_SPAN || factor < 1)) {
        *low = about + (*low - about) * factor;
        *high = about + (*high - about) * factor;
    }
}

void dio_sheet_zoom(DioSheet *self, double about, double factor)
{
    zoom(&self->left, &self->right, about, factor);
    self->follows = FALSE;
}

static gboolean on_scroll(DioSheet *self, double dx, double dy,
                          GtkEventControllerScroll *controller)
{
    const gboolean wheel =
        gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL;
    const double pixels = wheel ? 2 * DIO_SHEET_ROW : 1, factor = pow(1.005, dy * pixels);
    const DioVec2 at = self->drag.now;

    if (get_modifiers(controller) & GDK_SHIFT_MASK) {
        dio_sheet_pan(self, (dx + dy) * pixels, 0);
    } else if (get_modifiers(controller) & GDK_CONTROL_MASK || at.y < DIO_SHEET_RULER) {
        dio_sheet_zoom(self, dio_sheet_x_to_time(self, MAX(at.x, DIO_SHEET_NAMES)), factor);
    } else if (at.x < DIO_SHEET_NAMES) {
        gtk_adjustment_set_value(self->scroll,
                                 gtk_adjustment_get_value(self->scroll) + dy * pixels);
    } else if (self->shows_curves && wheel && dx == 0) {
        zoom(&self->bottom, &self->top, dio_sheet_y_to_value(self, at.y), factor);
        self->follows = FALSE;
    } else {
        dio_sheet_pan(self, dx * pixels, dy * pixels);
    }
    gtk_widget_queue_draw(GTK_WIDGET(self));
    return TRUE;
}

static gboolean on_query_tooltip(DioSheet *self, int x, int y, gboolean keyboard,
                                 GtkTooltip *tooltip)
{
    DioKeyframes *track =
        dio_sheet_get_track(self, keyboard ? self->row : (guint) dio_sheet_y_to_row(self, y));
    if (!track || (!keyboard && (x >= DIO_SHEET_NAMES || y < DIO_SHEET_RULER)))
        return FALSE;

    g_autofree char *name = dio_track_describe(track);
    g_autofree char *text =
        g_strdup_printf(_("%s\nDouble-click for its loop, speed and keys"), name);
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

void dio_sheet_add_controllers(DioSheet *self)
{
    static const DioPointerHandlers handlers = {
        G_CALLBACK(on_drag_begin), G_CALLBACK(on_drag_update),
        G_CALLBACK(on_drag_end),   G_CALLBACK(dio_sheet_cancel_drag),
        G_CALLBACK(on_released),   G_CALLBACK(on_motion),
        G_CALLBACK(on_scroll),     G_CALLBACK(on_query_tooltip),
    };
    dio_widget_add_pointer(GTK_WIDGET(self), &handlers);
}
