#include "app/inspector/number-entry.h"

#include "app/inspector/controls.h"
#include "core/number.h"
#include "scene/explain/describe.h"

#include <glib/gi18n-lib.h>
#include <locale.h>

#define DRAG_THRESHOLD 3

typedef enum { IDLE, PRESSED, SCRUBBING, TYPING } Activity;

struct _DioNumberEntry {
    GtkWidget parent_instance;
    GtkWidget *shown;
    GtkWidget *text; /* made when first needed: it costs far more than the rest */
    char *name;
    DioNumberStyle style;
    double value;
    gboolean mixed, read_only, typed;
    Activity activity;
    /* Of a scrub. */
    double start, step, last_x, travel, applied;
};

G_DEFINE_FINAL_TYPE(DioNumberEntry, dio_number_entry, GTK_TYPE_WIDGET)

static guint edited_signal;

/* The time of an event that has not happened. */
static gboolean is_never(const DioNumberEntry *self)
{
    return self->style.unit == DIO_UNIT_SECONDS && self->value >= DIO_NEVER;
}

static void show_value(DioNumberEntry *self)
{
    g_autofree char *text = self->mixed      ? g_strdup("—")
                            : is_never(self) ? g_strdup(_("Never"))
                                             : dio_describe_number(self->value, self->style.unit);

    if (g_strcmp0(text, gtk_inscription_get_text(GTK_INSCRIPTION(self->shown))) == 0)
        return;
    gtk_inscription_set_text(GTK_INSCRIPTION(self->shown), text);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_VALUE_NOW,
                                   self->value, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   self->mixed ? _("Mixed") : text, -1);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void emit_edit(DioNumberEntry *self, DioNumberEdit number, DioEditPhase input)
{
    const DioValueEdit edit = {DIO_VALUE_EDIT_COMPONENT, .number = number};
    const double value = dio_number_edit_apply(number, self->value, self->style.hard);

    self->value = self->style.integer ? round(value) : value;
    self->mixed = self->mixed && number.operation != DIO_NUMBER_SET;
    show_value(self);
    g_signal_emit(self, edited_signal, 0, &edit, input);
}

/* Every digit, where the display has only a few. */
static char *make_editable_text(const DioNumberEntry *self)
{
    GString *text = g_string_new(NULL);

    if (self->mixed || is_never(self))
        return g_string_free(text, FALSE);
    if (fabs(self->value) < 1e6 && (float) self->value == self->value)
        dio_append_float(text, (float) self->value);
    else
        dio_append_double(text, self->value);
    if (g_str_equal(localeconv()->decimal_point, ","))
        g_strdelimit(text->str, ".", ',');
    return g_string_free(text, FALSE);
}

static gboolean commit_text(DioNumberEntry *self, GError **error)
{
    const char *text = gtk_editable_get_text(GTK_EDITABLE(self->text));
    DioNumberEdit number;

    if (!self->typed || !*text)
        return TRUE;
    if (!dio_number_edit_parse(text, self->style.unit, &number, error))
        return FALSE;
    self->typed = FALSE;
    emit_edit(self, number, DIO_PHASE_ONCE);
    return TRUE;
}

static gboolean text_is_focus(DioNumberEntry *self)
{
    GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
    return root && gtk_root_get_focus(root) == self->text;
}

static void stop_typing(DioNumberEntry *self)
{
    self->activity = IDLE;
    if (text_is_focus(self))
        gtk_widget_grab_focus(GTK_WIDGET(self));
    gtk_widget_set_visible(self->text, FALSE);
    gtk_widget_set_visible(self->shown, TRUE);
    gtk_widget_remove_css_class(GTK_WIDGET(self), "error");
}

static gboolean commit_or_complain(DioNumberEntry *self)
{
    g_autoptr(GError) error = NULL;

    if (commit_text(self, &error))
        return TRUE;
    gtk_widget_add_css_class(GTK_WIDGET(self), "error");
    gtk_widget_activate_action(GTK_WIDGET(self), "input.report", "s", error->message);
    return FALSE;
}

static void on_text_activate(DioNumberEntry *self)
{
    if (commit_or_complain(self))
        stop_typing(self);
}

static void on_text_leave(DioNumberEntry *self)
{
    /* The text stays the window's focus while another window is in front. */
    if (!text_is_focus(self))
        dio_number_entry_finish(self);
}

static void on_text_changed(DioNumberEntry *self)
{
    self->typed = TRUE;
}

static void start_typing(DioNumberEntry *self)
{
    if (!self->text) {
        GtkEventController *focus = gtk_event_controller_focus_new();

        self->text =
            g_object_new(GTK_TYPE_TEXT, "hexpand", TRUE, "width-chars", 1, "max-width-chars", 1,
                         "accessible-role", GTK_ACCESSIBLE_ROLE_TEXT_BOX, NULL);
        gtk_widget_set_parent(self->text, GTK_WIDGET(self));
        dio_control_describe(self->text, self->name, NULL);
        g_signal_connect_swapped(self->text, "activate", G_CALLBACK(on_text_activate), self);
        g_signal_connect_swapped(self->text, "changed", G_CALLBACK(on_text_changed), self);
        g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_text_leave), self);
        gtk_widget_add_controller(self->text, focus);
    }

    g_autofree char *text = make_editable_text(self);
    gtk_editable_set_text(GTK_EDITABLE(self->text), text);
    self->typed = FALSE;
    self->activity = TYPING;
    gtk_widget_set_visible(self->shown, FALSE);
    gtk_widget_set_visible(self->text, TRUE);
    gtk_widget_grab_focus(self->text);
    gtk_editable_select_region(GTK_EDITABLE(self->text), 0, -1);
}

/* What one pixel of a drag is worth: a power of ten, so that dragged values stay round. */
static double get_step(const DioNumberEntry *self)
{
    const double span = self->style.soft.max - self->style.soft.min;

    if (self->style.integer)
        return 0.1;
    if (self->style.unit == DIO_UNIT_DEGREES)
        return 1;
    if (span > 0)
        return pow(10, floor(log10(span / 100) + 1e-9));
    return pow(10, CLAMP(floor(log10(MAX(fabs(self->value), 1))) - 2, -2, 0));
}

static double round_to(double number, double quantum)
{
    return quantum < 1 ? round(number / quantum) / round(1 / quantum)
                       : round(number / quantum) * quantum;
}

static void end_scrub(DioNumberEntry *self, DioEditPhase how)
{
    self->activity = IDLE;
    if (how == DIO_PHASE_CANCEL)
        dio_number_entry_set_value(self, self->start, self->mixed);
    g_signal_emit(self, edited_signal, 0, NULL, how);
}

static void on_drag_begin(DioNumberEntry *self, double x, double y, GtkGesture *gesture)
{
    if (self->activity == TYPING || self->read_only) {
        gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_DENIED);
        return;
    }
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus(GTK_WIDGET(self));
    self->activity = PRESSED;
    self->start = self->value;
    self->step = get_step(self);
    self->last_x = self->travel = self->applied = 0;
}

static void on_drag_update(DioNumberEntry *self, double x, double y, GtkEventController *gesture)
{
    if (self->activity == PRESSED && fabs(x) >= DRAG_THRESHOLD && !is_never(self))
        self->activity = SCRUBBING;
    if (self->activity != SCRUBBING)
        return;

    const GdkModifierType keys = gtk_event_controller_get_current_event_state(gesture);
    const double step = keys & GDK_SHIFT_MASK ? self->step / 10 : self->step;
    const double fine = self->style.integer ? 1 : step;
    const double quantum = keys & GDK_CONTROL_MASK ? fine * 10 : fine;
    const DioRange hard = self->style.hard;

    self->travel += (x - self->last_x) * step;
    self->last_x = x;
    if (self->mixed) {
        const double change = round_to(self->travel, quantum) - self->applied;
        self->applied += change;
        emit_edit(self, (DioNumberEdit){DIO_NUMBER_ADD, change}, DIO_PHASE_DRAG);
        return;
    }
    /* Dragging back from past a limit takes effect at once. */
    if (hard.min < hard.max)
        self->travel = CLAMP(self->travel, hard.min - self->start, hard.max - self->start);
    emit_edit(self, (DioNumberEdit){DIO_NUMBER_SET, round_to(self->start + self->travel, quantum)},
              DIO_PHASE_DRAG);
}

static void on_drag_end(DioNumberEntry *self)
{
    if (self->activity == PRESSED)
        start_typing(self);
    else if (self->activity == SCRUBBING)
        end_scrub(self, DIO_PHASE_FINISH);
}

static void step_by_key(DioNumberEntry *self, int direction, GdkModifierType keys)
{
    const gboolean whole = self->style.integer || self->style.unit == DIO_UNIT_DEGREES;
    const double fine = keys & GDK_SHIFT_MASK && !self->style.integer ? 10 : 1;
    const double step = (whole ? 1 : get_step(self) * 10) / fine;
    const gboolean was_typing = self->activity == TYPING;

    if (was_typing && !commit_or_complain(self))
        return;
    if (self->mixed)
        emit_edit(self, (DioNumberEdit){DIO_NUMBER_ADD, direction * step}, DIO_PHASE_MORE);
    else
        emit_edit(
            self,
            (DioNumberEdit){DIO_NUMBER_SET,
                            is_never(self) ? 0 : round_to(self->value + direction * step, 1e-9)},
            DIO_PHASE_MORE);
    if (was_typing)
        start_typing(self);
}

static gboolean on_key_pressed(DioNumberEntry *self, guint key, guint code, GdkModifierType keys)
{
    const gunichar typed = gdk_keyval_to_unicode(key);

    if (self->read_only || keys & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return FALSE;
    if (self->activity == SCRUBBING) {
        if (key == GDK_KEY_Escape)
            end_scrub(self, DIO_PHASE_CANCEL);
    } else if (key == GDK_KEY_Escape && self->activity == TYPING) {
        stop_typing(self);
    } else if (key == GDK_KEY_Up || key == GDK_KEY_Down) {
        step_by_key(self, key == GDK_KEY_Up ? 1 : -1, keys);
    } else if (self->activity == IDLE && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)) {
        start_typing(self);
    } else if (self->activity == IDLE && typed > 0 && typed < 128 &&
               strchr("0123456789.,+-*/(", (int) typed)) {
        start_typing(self);
        gtk_editable_set_text(GTK_EDITABLE(self->text), (char[]){(char) typed, '\0'});
        gtk_editable_set_position(GTK_EDITABLE(self->text), -1);
        self->typed = TRUE;
    } else {
        return FALSE;
    }
    return TRUE;
}

/* Tab arrives ready to type, and leaves in one press. */
static gboolean dio_number_entry_focus(GtkWidget *widget, GtkDirectionType direction)
{
    DioNumberEntry *self = DIO_NUMBER_ENTRY(widget);

    if (gtk_widget_is_focus(widget) || self->activity == TYPING)
        return FALSE;
    if (self->read_only)
        return gtk_widget_grab_focus(widget);
    start_typing(self);
    return TRUE;
}

static void dio_number_entry_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    const DioNumberEntry *self = DIO_NUMBER_ENTRY(widget);
    const DioRange soft = self->style.soft;

    if (soft.min < soft.max && !self->style.axis && !self->mixed && self->activity != TYPING) {
        const double share = CLAMP((self->value - soft.min) / (soft.max - soft.min), 0, 1);
        GdkRGBA color = dio_widget_get_color(widget, NULL);

        color.alpha *= (float) dio_adjust_alpha(0.3);
        gtk_snapshot_append_color(snapshot, &color,
                                  &GRAPHENE_RECT_INIT(0, gtk_widget_get_height(widget) - 2,
                                                      gtk_widget_get_width(widget) * share, 2));
    }
    GTK_WIDGET_CLASS(dio_number_entry_parent_class)->snapshot(widget, snapshot);
}

static void dio_number_entry_unmap(GtkWidget *widget)
{
    DioNumberEntry *self = DIO_NUMBER_ENTRY(widget);

    if (self->activity == SCRUBBING)
        end_scrub(self, DIO_PHASE_FINISH);
    GTK_WIDGET_CLASS(dio_number_entry_parent_class)->unmap(widget);
}

static void dio_number_entry_dispose(GObject *object)
{
    DioNumberEntry *self = DIO_NUMBER_ENTRY(object);

    self->activity = IDLE;
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(self)));)
        gtk_widget_unparent(child);
    g_clear_pointer(&self->name, g_free);
    G_OBJECT_CLASS(dio_number_entry_parent_class)->dispose(object);
}

static void dio_number_entry_class_init(DioNumberEntryClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dio_number_entry_dispose;
    widget_class->focus = dio_number_entry_focus;
    widget_class->snapshot = dio_number_entry_snapshot;
    widget_class->unmap = dio_number_entry_unmap;
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BOX_LAYOUT);
    gtk_widget_class_set_css_name(widget_class, "numberentry");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_SPIN_BUTTON);
    edited_signal = g_signal_new("edited", DIO_TYPE_NUMBER_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_INT);
}

static void dio_number_entry_init(DioNumberEntry *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    GtkGesture *drag = gtk_gesture_drag_new();
    GtkEventController *keys = gtk_event_controller_key_new();

    /* An inscription, unlike a label, changes its text without a new layout of the window. */
    self->shown = g_object_new(GTK_TYPE_INSCRIPTION, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER,
                               "min-chars", 3, "nat-chars", 6, "text-overflow",
                               GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);
    gtk_widget_set_parent(self->shown, widget);
    gtk_widget_set_focusable(widget, TRUE);
    gtk_widget_set_hexpand(widget, TRUE);
    gtk_widget_set_cursor_from_name(widget, "ew-resize");

    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
    gtk_widget_add_controller(widget, keys);
}

GtkWidget *dio_number_entry_new(const char *name, DioNumberStyle style)
{
    DioNumberEntry *self = g_object_new(DIO_TYPE_NUMBER_ENTRY, NULL);

    self->name = g_strdup(name);
    self->style = style;
    dio_control_describe(GTK_WIDGET(self), name, NULL);
    if (style.axis || style.prefix) {
        g_autofree char *text = style.axis ? g_ascii_strup(style.axis, -1) : g_strdup(style.prefix);
        g_autofree char *css_class = g_strconcat("axis-", style.axis ? style.axis : "none", NULL);
        GtkWidget *prefix = gtk_label_new(text);

        gtk_widget_add_css_class(prefix, "axis");
        gtk_widget_add_css_class(prefix, css_class);
        gtk_widget_insert_before(prefix, GTK_WIDGET(self), self->shown);
    }
    show_value(self);
    return GTK_WIDGET(self);
}

void dio_number_entry_set_value(DioNumberEntry *self, double value, gboolean mixed)
{
    if (self->value == value && self->mixed == !!mixed)
        return;
    self->value = value;
    self->mixed = !!mixed;
    show_value(self);
    if (self->activity == TYPING && !self->typed && text_is_focus(self))
        start_typing(self);
}

double dio_number_entry_get_value(DioNumberEntry *self)
{
    return self->value;
}

void dio_number_entry_set_read_only(DioNumberEntry *self, gboolean read_only)
{
    if (self->read_only == read_only)
        return;
    self->read_only = read_only;
    dio_widget_set_class(GTK_WIDGET(self), "read-only", read_only);
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), read_only ? NULL : "ew-resize");
}

void dio_number_entry_finish(DioNumberEntry *self)
{
    if (self->activity == SCRUBBING) {
        end_scrub(self, DIO_PHASE_FINISH);
    } else if (self->activity == TYPING) {
        self->activity = IDLE;
        commit_or_complain(self);
        stop_typing(self);
    }
}
