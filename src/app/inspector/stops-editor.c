/* The editor for a curve or a gradient: a graph whose keys are dragged, and below it the numbers of
 * the chosen one. */
#include "app/inspector/value-editor-private.h"

#include "app/inspector/stop-graph.h"
#include "scene/explain/describe.h"

/* In pixels. */
#define GRIP 8
#define DRAG_THRESHOLD 3

/* The parts: editors of the chosen key, made when one is first chosen. */
enum { PLACE, VALUE, N_EDITORS };

typedef enum { IDLE, PRESSED_KEY, PRESSED_BESIDE, DRAGGING } Activity;

typedef struct {
    DioStopGraph graph;
    DioValueEditor *editor;
    Activity activity;
    DioStop grabbed;
    guint chosen_before; /* the drag */
} Keys;

static Keys *get_keys(DioValueEditor *self)
{
    return g_object_get_data(G_OBJECT(self), "dio-keys");
}

static DioStop get_chosen(const Keys *self)
{
    return dio_stops_at(self->graph.stops, self->graph.chosen);
}

/* After a change to the stops, which has returned @chosen. */
static void emit(Keys *self, guint chosen, DioEditPhase phase)
{
    g_auto(DioValue) value = {0};

    self->graph.chosen = chosen;
    dio_stops_to_value(self->graph.stops, self->editor->value.kind, &value);
    dio_value_editor_replace(self->editor, &value, phase);
}

static void replace_chosen(Keys *self, DioStop stop, DioEditPhase phase)
{
    emit(self, dio_stops_replace(self->graph.stops, self->graph.chosen, stop), phase);
}

static void finish_parts(DioValueEditor *editor)
{
    for (guint i = 0; i < N_EDITORS && editor->parts[i]; i++)
        dio_value_editor_finish(DIO_VALUE_EDITOR(editor->parts[i]));
    editor->started = FALSE;
}

static void on_part_edited(Keys *self, const DioValueEdit *edit, DioEditPhase phase,
                           DioValueEditor *part)
{
    const DioValue *value = dio_value_editor_get_value(part);
    DioStop stop = get_chosen(self);

    if (GTK_WIDGET(part) == self->editor->parts[PLACE])
        stop.place = value->number;
    else
        for (guint i = 0; i < (self->graph.is_gradient ? 3 : 1); i++)
            stop.values[i] = dio_value_get_component(value, i);
    if (edit)
        replace_chosen(self, stop, phase);
    else
        dio_value_editor_emit(self->editor, NULL, phase);
}

static void add_key(Keys *self)
{
    finish_parts(self->editor);
    emit(self, dio_stops_add_beside(self->graph.stops, self->graph.chosen), DIO_PHASE_ONCE);
}

static void remove_key(Keys *self)
{
    finish_parts(self->editor);
    emit(self, dio_stops_remove(self->graph.stops, self->graph.chosen), DIO_PHASE_ONCE);
}

static void add_part(Keys *self, guint index, const char *label, const DioField *field,
                     DioKind kind)
{
    DioValueEditor *editor = self->editor;
    g_autofree char *name = g_strjoin(" ", editor->name, label, NULL);

    gtk_widget_add_css_class(dio_box_add(editor->body, gtk_label_new(label)), "dio-note");
    editor->parts[index] =
        dio_box_add(editor->body, dio_value_editor_new(name, field, kind, FALSE));
    DIO_VALUE_EDITOR(editor->parts[index])->opaque = TRUE;
    g_signal_connect_swapped(editor->parts[index], "edited", G_CALLBACK(on_part_edited), self);
}

static void make_body(Keys *self)
{
    static const DioField place = {.hard = {0, 1}, .soft = {0, 1}};
    DioValueEditor *editor = self->editor;
    g_autofree char *add = g_strdup_printf(_("Add a Key to %s"), editor->name);
    g_autofree char *remove = g_strdup_printf(_("Remove the Key from %s"), editor->name);

    editor->body = dio_box_add(editor->drawer ? editor->drawer : GTK_WIDGET(editor),
                               gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
    gtk_widget_add_css_class(editor->body, "dio-chosen-key");
    add_part(self, PLACE, C_("of a key in a curve", "Place"), &place, DIO_KIND_DOUBLE);
    add_part(self, VALUE, self->graph.is_gradient ? _("Colour") : _("Value"), editor->field,
             self->graph.is_gradient ? DIO_KIND_COLOR : DIO_KIND_DOUBLE);
    dio_box_add(editor->body,
                dio_small_button_new("list-add-symbolic", add, G_CALLBACK(add_key), self));
    dio_box_add(editor->body,
                dio_small_button_new("list-remove-symbolic", remove, G_CALLBACK(remove_key), self));
}

static void choose(Keys *self, guint index)
{
    finish_parts(self->editor);
    if (!self->editor->body)
        make_body(self);
    self->graph.chosen = index;
    self->graph.shows_chosen = TRUE;
    dio_value_editor_update(self->editor);
}

static void on_focus_enter(Keys *self)
{
    choose(self, self->graph.chosen);
}

static double round_to(double number, double parts)
{
    return round(number * parts) / parts + 0.0;
}

/* As far as dragging and the arrow keys take a value. One that is typed may be anything. */
static double confine(const Keys *self, double value)
{
    const DioRange soft = self->editor->field->soft, span = self->graph.span;

    return CLAMP(value, span.min, soft.min < soft.max ? span.max : HUGE_VAL);
}

/* A gradient keeps the colour that it has there. */
static DioStop make_stop_at(const Keys *self, double x, double y)
{
    const DioVec2 at = dio_stop_graph_read(&self->graph, x, y);
    DioStop stop = dio_stops_sample(self->graph.stops, round_to(CLAMP(at.x, 0, 1), 100));

    for (guint i = 0; i < G_N_ELEMENTS(stop.values); i++)
        stop.values[i] = round_to(stop.values[i], 1000);
    if (!self->graph.is_gradient)
        stop.values[0] = confine(self, round_to(at.y, 100));
    return stop;
}

static guint find_key(const Keys *self, double x, double y, gboolean *is_hit)
{
    const DioVec2 at = dio_stop_graph_read(&self->graph, x, y);
    double distance;
    const guint index = dio_stops_find(self->graph.stops, at.x, at.y,
                                       dio_stop_graph_get_scale(&self->graph), &distance);

    *is_hit = distance <= GRIP;
    return index;
}

static void edit_value(Keys *self)
{
    DioValueEditor *part = DIO_VALUE_EDITOR(self->editor->parts[VALUE]);

    if (self->graph.is_gradient)
        g_signal_emit_by_name(part->control, "clicked");
    else
        gtk_widget_child_focus(GTK_WIDGET(part), GTK_DIR_TAB_FORWARD);
}

static void on_drag_begin(Keys *self, double x, double y)
{
    gboolean is_hit;

    gtk_widget_grab_focus(self->graph.area);
    choose(self, find_key(self, x, y, &is_hit));
    self->chosen_before = self->graph.chosen;
    self->grabbed = is_hit ? get_chosen(self) : make_stop_at(self, x, y);
    if (!self->editor->read_only)
        self->activity = is_hit ? PRESSED_KEY : PRESSED_BESIDE;
}

static void on_drag_update(Keys *self, double dx, double dy, GtkEventController *gesture)
{
    if (self->activity == IDLE || (self->activity != DRAGGING && hypot(dx, dy) < DRAG_THRESHOLD))
        return;

    const DioVec2 scale = dio_stop_graph_get_scale(&self->graph);
    const double parts =
        gtk_event_controller_get_current_event_state(gesture) & GDK_CONTROL_MASK ? 10 : 100;
    const gboolean adds = self->activity == PRESSED_BESIDE;
    DioStop stop = self->grabbed;

    stop.place = round_to(stop.place + dx / scale.x, parts);
    if (scale.y > 0)
        stop.values[0] = confine(self, round_to(stop.values[0] - dy / scale.y, parts));
    self->activity = DRAGGING;
    if (adds)
        emit(self, dio_stops_add(self->graph.stops, stop), DIO_PHASE_DRAG);
    else
        replace_chosen(self, stop, DIO_PHASE_DRAG);
}

static void end_drag(Keys *self, DioEditPhase how)
{
    const gboolean has_moved = self->activity == DRAGGING;

    self->activity = IDLE;
    if (has_moved && how == DIO_PHASE_CANCEL)
        self->graph.chosen = self->chosen_before;
    if (has_moved)
        dio_value_editor_emit(self->editor, NULL, how);
}

static void on_drag_end(Keys *self)
{
    end_drag(self, DIO_PHASE_FINISH);
}

static void on_released(Keys *self, int n_presses, double x, double y)
{
    gboolean is_hit;

    if (n_presses != 2 || self->activity == DRAGGING || self->editor->read_only)
        return;
    find_key(self, x, y, &is_hit);
    if (is_hit)
        edit_value(self);
    else
        emit(self, dio_stops_add(self->graph.stops, make_stop_at(self, x, y)), DIO_PHASE_ONCE);
}

/* Presses in a row are one step. */
static void nudge(Keys *self, int across, int up, GdkModifierType modifiers)
{
    const double step = modifiers & GDK_SHIFT_MASK ? 0.001 : 0.01;
    const DioEditPhase phase = self->editor->started ? DIO_PHASE_MORE : DIO_PHASE_ONCE;
    DioStop stop = get_chosen(self);

    if (across)
        stop.place = round_to(stop.place + across * step, 1e6);
    else
        stop.values[0] = confine(self, round_to(stop.values[0] + up * step * 5, 1e6));
    self->editor->started = TRUE;
    replace_chosen(self, stop, phase);
}

static gboolean on_key_pressed(Keys *self, guint key, guint code, GdkModifierType modifiers)
{
    const guint chosen = self->graph.chosen, last = self->graph.stops->len - 1;
    const int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    const int up = self->graph.is_gradient ? 0 : (key == GDK_KEY_Up) - (key == GDK_KEY_Down);

    if (self->activity == IDLE && modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return FALSE;
    if (self->activity != IDLE) {
        if (key == GDK_KEY_Escape)
            end_drag(self, DIO_PHASE_CANCEL);
    } else if (across || up) {
        nudge(self, across, up, modifiers);
    } else if (key == GDK_KEY_Page_Up || key == GDK_KEY_Home) {
        choose(self, key == GDK_KEY_Home ? 0 : MAX(chosen, 1) - 1);
    } else if (key == GDK_KEY_Page_Down || key == GDK_KEY_End) {
        choose(self, key == GDK_KEY_End ? last : MIN(chosen + 1, last));
    } else if (key == GDK_KEY_Insert || key == GDK_KEY_plus || key == GDK_KEY_KP_Add) {
        add_key(self);
    } else if (key == GDK_KEY_Delete || key == GDK_KEY_KP_Delete || key == GDK_KEY_BackSpace) {
        remove_key(self);
    } else if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && !self->editor->read_only) {
        edit_value(self);
    } else {
        return FALSE;
    }
    return TRUE;
}

static DioValue get_chosen_value(const Keys *self)
{
    const DioStop stop = get_chosen(self);

    return self->graph.is_gradient
               ? DIO_VALUE(COLOR, .color = {stop.values[0], stop.values[1], stop.values[2], 1})
               : DIO_VALUE(DOUBLE, .number = stop.values[0]);
}

static void describe(const Keys *self)
{
    const DioValue value = get_chosen_value(self);
    g_autofree char *shown = self->graph.is_gradient ? dio_describe_color(value.color)
                                                     : g_strdup_printf("%g", value.number);
    /* Translators: as in "Key 2 of 3: 1.5 at 0.25", where the last is its place in a curve. */
    g_autofree char *text = g_strdup_printf(_("Key %u of %u: %s at %g"), self->graph.chosen + 1,
                                            self->graph.stops->len, shown, get_chosen(self).place);

    gtk_accessible_update_property(GTK_ACCESSIBLE(self->graph.area),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   self->editor->mixed ? _("Mixed") : text, -1);
}

static void show_stops(DioValueEditor *editor)
{
    Keys *self = get_keys(editor);
    DioStopGraph *graph = &self->graph;

    g_clear_pointer(&graph->stops, g_array_unref);
    graph->stops = dio_stops_new(&editor->value);
    graph->chosen = MIN(graph->chosen, graph->stops->len - 1);
    if (self->activity != DRAGGING)
        graph->span = dio_stops_get_span(graph->stops, editor->field->soft);
    gtk_widget_set_opacity(graph->area, editor->mixed ? 0.4 : 1);
    gtk_widget_queue_draw(graph->area);
    describe(self);
    if (!editor->body)
        return;

    const DioValue values[] = {DIO_VALUE(DOUBLE, .number = get_chosen(self).place),
                               get_chosen_value(self)};
    for (guint i = 0; i < N_EDITORS; i++)
        dio_value_editor_set_value(DIO_VALUE_EDITOR(editor->parts[i]), &values[i], 0);
    gtk_widget_set_sensitive(editor->body, !editor->read_only);
    gtk_widget_set_visible(editor->body, graph->shows_chosen);
}

static void finish_stops(DioValueEditor *editor)
{
    Keys *self = get_keys(editor);

    end_drag(self, DIO_PHASE_FINISH);
    finish_parts(editor);
    self->graph.shows_chosen = gtk_widget_is_focus(self->graph.area);
    dio_value_editor_update(editor);
}

static void keys_free(gpointer data)
{
    Keys *self = data;

    g_array_unref(self->graph.stops);
    g_free(self);
}

static void build_stops(DioValueEditor *editor)
{
    Keys *self = g_new0(Keys, 1);
    GtkGesture *drag = gtk_gesture_drag_new(), *click = gtk_gesture_click_new();
    GtkEventController *keys = gtk_event_controller_key_new();
    GtkEventController *focus = gtk_event_controller_focus_new();

    self->editor = editor;
    g_object_set_data_full(G_OBJECT(editor), "dio-keys", self, keys_free);
    dio_stop_graph_init(&self->graph, (editor->field->flags & DIO_FIELD_GRADIENT) != 0);
    gtk_orientable_set_orientation(GTK_ORIENTABLE(editor), GTK_ORIENTATION_VERTICAL);
    editor->control = dio_box_add(GTK_WIDGET(editor), self->graph.area);
    dio_widget_set_tooltip(editor->control,
                           _("Drag a key to move it, and double-click to add one"));

    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    g_signal_connect_swapped(editor->control, "unmap", G_CALLBACK(on_drag_end), self);
    g_signal_connect_swapped(click, "released", G_CALLBACK(on_released), self);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
    g_signal_connect_swapped(focus, "enter", G_CALLBACK(on_focus_enter), self);
    gtk_widget_add_controller(editor->control, GTK_EVENT_CONTROLLER(drag));
    gtk_widget_add_controller(editor->control, GTK_EVENT_CONTROLLER(click));
    gtk_widget_add_controller(editor->control, keys);
    gtk_widget_add_controller(editor->control, focus);
}

const DioEditorKind dio_stops_editor = {build_stops, show_stops, finish_stops};
