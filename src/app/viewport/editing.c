/* The handles of the selected node, and the adding of its points by clicks. */
#include "app/viewport/viewport-private.h"

#include "app/viewport/tape.h"
#include "edit/structure.h"
#include "scene/course/course.h"

#include <glib/gi18n-lib.h>

static DioNode *get_node(DioViewport *self)
{
    return self->editing.path ? dio_path_get_node(self->editing.path) : NULL;
}

static gboolean has_places(DioViewport *self)
{
    return get_node(self) && dio_node_find_places(get_node(self));
}

static const char *get_advice(DioViewport *self)
{
    if (!self->editing.draws)
        return self->editing.current == DIO_NO_POINT ? _("Drag a point, or click it for more")
                                                     : _("Drag the point or its arrows");
    /* It stays the same while drawing, or the controls beside it would move between clicks. */
    return dio_object_find_field(get_node(self), "closed")
               ? _("Click to add points, or the first to close")
               : _("Click to add points");
}

static void show(DioViewport *self)
{
    const gboolean shows = has_places(self);

    gtk_widget_set_visible(self->points_bar, shows);
    gtk_widget_set_visible(self->drawing_controls, self->editing.draws);
    gtk_widget_set_visible(self->point_controls, !self->editing.draws);
    if (shows && !g_str_equal(gtk_label_get_text(GTK_LABEL(self->advice)), get_advice(self)))
        gtk_label_set_text(GTK_LABEL(self->advice), get_advice(self));
    gtk_widget_queue_draw(self->marks);
}

void dio_viewport_choose_point(DioViewport *self, int index)
{
    if (index == self->editing.current)
        return;
    self->editing.current = index;
    self->hovered = DIO_HANDLE_NONE;
    dio_editor_refresh_commands(self->editor);
    show(self);
}

static void set_drawing(DioViewport *self, gboolean draws)
{
    self->editing.at_start =
        self->editing.current == 0 && get_node(self) && dio_node_count_places(get_node(self)) > 1;
    self->editing.draws = draws;
    self->editing.current = DIO_NO_POINT;
    self->editing.added_at = 0;
    if (draws)
        gtk_widget_grab_focus(self->area);
    dio_editor_refresh_commands(self->editor);
    show(self);
}

/* A Path that was added to be drawn, and has got no point, goes again. */
static void finish_drawing(DioViewport *self)
{
    const gboolean is_unused = dio_object_is_a(get_node(self), &dio_course_type) &&
                               self->editing.added_at > 0 &&
                               self->editing.added_at == dio_document_get_position(self->document);

    set_drawing(self, FALSE);
    if (is_unused)
        dio_document_undo(self->document);
}

void dio_viewport_update_editing(DioViewport *self)
{
    dio_viewport_update_tape(self);

    const GPtrArray *paths = dio_selection_get_paths(self->selection);
    g_autoptr(DioPath) path =
        paths->len == 1 && !dio_viewport_is_live(self) && !dio_viewport_is_taping(self)
            ? dio_path_find_sketched(paths->pdata[0])
            : NULL;

    if (path && (dio_path_has_flags(path, DIO_OBJECT_LOCKED | DIO_OBJECT_HIDDEN) ||
                 !dio_document_owns(self->document, dio_path_get_node(path))))
        g_clear_pointer(&path, dio_path_unref);
    if (!path && !self->editing.path)
        return;
    if (!path || !self->editing.path || !dio_path_equal(path, self->editing.path)) {
        g_clear_pointer(&self->editing.path, dio_path_unref);
        self->editing.path = g_steal_pointer(&path);
        set_drawing(self, FALSE);
    } else if (self->editing.draws && !has_places(self)) {
        set_drawing(self, FALSE);
    } else if (self->editing.current >= dio_node_count_places(get_node(self))) {
        dio_viewport_choose_point(self, DIO_NO_POINT);
    }
    show(self);
}

static gboolean start_drawing(gpointer data)
{
    DioViewport *self = data;

    self->editing.source = 0;
    /* Undoing a deletion creates it too. */
    if (has_places(self) && dio_node_awaits_places(get_node(self)) &&
        dio_document_get_position(self->document) == dio_document_get_n_steps(self->document)) {
        set_drawing(self, TRUE);
        self->editing.added_at = dio_document_get_position(self->document);
    }
    return G_SOURCE_REMOVE;
}

void dio_viewport_note_created(DioViewport *self, DioObject *object)
{
    if (!self->editing.source && dio_object_is_a(object, &dio_node_type) &&
        dio_node_awaits_places(DIO_NODE(object)))
        self->editing.source = g_idle_add_full(G_PRIORITY_HIGH, start_drawing, self, NULL);
}

DioSketch *dio_viewport_sketch(DioViewport *self)
{
    const DioStage stage = dio_viewport_get_stage(self);

    return self->editing.path
               ? dio_sketch_new(&stage, self->editing.path, TRUE, self->editing.current)
               : NULL;
}

gboolean dio_viewport_get_point(DioViewport *self, DioKnob *out)
{
    g_autoptr(DioSketch) sketch =
        self->editing.current != DIO_NO_POINT ? dio_viewport_sketch(self) : NULL;
    const DioKnob *knob = sketch ? dio_sketch_get_point(sketch, self->editing.current) : NULL;

    if (knob)
        *out = *knob;
    return knob != NULL;
}

gboolean dio_viewport_find_knob(DioViewport *self, DioKnob *out)
{
    g_autoptr(DioSketch) sketch = self->editing.draws ? NULL : dio_viewport_sketch(self);
    const DioKnob *knob = sketch ? dio_sketch_find_knob(sketch, self->pointer) : NULL;

    if (knob)
        *out = *knob;
    return knob != NULL;
}

static DioDrawing get_drawing(DioViewport *self)
{
    return (DioDrawing){self->editing.path, self->editing.at_start,
                        gtk_spin_button_get_value(GTK_SPIN_BUTTON(self->height)),
                        gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->level))};
}

DioDrawingAim dio_viewport_aim(DioViewport *self, GdkModifierType modifiers)
{
    const DioStage stage = dio_viewport_get_stage(self);
    const DioDrawing drawing = get_drawing(self);

    return dio_drawing_aim(&drawing, &stage, self->pointer,
                           self->snaps != ((modifiers & GDK_CONTROL_MASK) != 0));
}

void dio_viewport_draw_point(DioViewport *self, GdkModifierType modifiers, gboolean twice)
{
    if (!self->editing.draws)
        return;
    gtk_spin_button_update(GTK_SPIN_BUTTON(self->height));

    const DioStage stage = dio_viewport_get_stage(self);
    const DioDrawing drawing = get_drawing(self);
    const DioDrawingAim aim = dio_viewport_aim(self, modifiers);
    g_autoptr(GError) error = NULL;

    if (twice || !dio_drawing_click(&drawing, self->document, &stage, &aim, &error) || aim.closes)
        finish_drawing(self);
    dio_editor_report(self->editor, error);
}

void dio_viewport_click_knob(DioViewport *self, const DioKnob *knob, gboolean twice)
{
    g_autoptr(GError) error = NULL;

    if (knob->kind == DIO_KNOB_POINT ||
        (knob->kind == DIO_KNOB_INSERT &&
         dio_edit_move_knob(self->document, knob, dio_vec3(0, 0, 0), &error)))
        dio_viewport_choose_point(self, knob->index);
    else if (knob->kind == DIO_KNOB_TANGENT && twice)
        dio_edit_set_element(self->document, knob->object, knob->field, knob->index,
                             dio_vec3(0, 0, 0), &error);
    dio_editor_report(self->editor, error);
}

static gboolean delete_point(DioEditor *editor, const DioCommand *command, gpointer data,
                             GError **error)
{
    DioViewport *self = data;
    const int index = self->editing.current;

    if (!dio_edit_delete_place(self->document, get_node(self), index, error))
        return FALSE;
    /* Were none chosen, another Delete would take the whole node. */
    dio_viewport_choose_point(self,
                              MIN(MAX(index - 1, 0), dio_node_count_places(get_node(self)) - 1));
    return TRUE;
}

static gboolean press_while_drawing(DioViewport *self, guint keyval)
{
    GtkSpinButton *height = GTK_SPIN_BUTTON(self->height);
    const int count = dio_node_count_places(get_node(self));
    g_autoptr(GError) error = NULL;

    switch (keyval) {
    case GDK_KEY_Escape:
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
        finish_drawing(self);
        return TRUE;
    case GDK_KEY_BackSpace:
    case GDK_KEY_Delete:
        if (count > 0)
            dio_edit_delete_place(self->document, get_node(self),
                                  self->editing.at_start ? 0 : count - 1, &error);
        dio_editor_report(self->editor, error);
        return TRUE;
    case GDK_KEY_Page_Up:
    case GDK_KEY_Page_Down:
        gtk_spin_button_set_value(
            height, gtk_spin_button_get_value(height) +
                        (keyval == GDK_KEY_Page_Up ? 1 : -1) *
                            dio_view_get_snap_step(&self->view, self->navigator.center));
        return TRUE;
    default:
        return FALSE;
    }
}

gboolean dio_viewport_press_editing_key(DioViewport *self, guint keyval)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(self->area));

    if (self->editing.draws && focus && gtk_widget_is_ancestor(focus, self->height) &&
        (keyval == GDK_KEY_Return || keyval == GDK_KEY_KP_Enter || keyval == GDK_KEY_Escape)) {
        gtk_spin_button_update(GTK_SPIN_BUTTON(self->height));
        return gtk_widget_grab_focus(self->area);
    }
    if (!gtk_widget_is_focus(self->area))
        return FALSE;
    if (self->editing.draws)
        return press_while_drawing(self, keyval);
    if (self->editing.current == DIO_NO_POINT)
        return FALSE;
    if (keyval == GDK_KEY_Escape)
        dio_viewport_choose_point(self, DIO_NO_POINT);
    else if (keyval == GDK_KEY_Delete || keyval == GDK_KEY_KP_Delete)
        dio_editor_run(self->editor, "delete-point");
    else
        return FALSE;
    return TRUE;
}

static gboolean draw_path(DioEditor *editor, const DioCommand *command, gpointer data,
                          GError **error)
{
    DioViewport *self = data;

    dio_viewport_use_tape(self, DIO_TAPE_OFF);
    return dio_edit_add(self->document, self->isolate, &dio_course_type, NULL, error);
}

static gboolean toggle_drawing(DioEditor *editor, const DioCommand *command, gpointer data,
                               GError **error)
{
    if (DIO_VIEWPORT(data)->editing.draws)
        finish_drawing(data);
    else
        set_drawing(data, TRUE);
    return TRUE;
}

/* The argument is how far to go on. */
static gboolean step_point(DioEditor *editor, const DioCommand *command, gpointer data,
                           GError **error)
{
    DioViewport *self = data;
    const int count = dio_node_count_places(get_node(self)), current = self->editing.current;
    const int from = current == DIO_NO_POINT && command->argument < 0 ? 0 : current;

    if (count > 0 && !self->editing.draws)
        dio_viewport_choose_point(self, (from + command->argument + count) % count);
    gtk_widget_grab_focus(self->area);
    return TRUE;
}

static gboolean can_draw(DioEditor *editor, const DioCommand *command, gpointer data)
{
    return has_places(data);
}

static gboolean has_point(DioEditor *editor, const DioCommand *command, gpointer data)
{
    return DIO_VIEWPORT(data)->editing.current != DIO_NO_POINT;
}

void dio_viewport_init_editing(DioViewport *self)
{
    static const DioCommand commands[] = {
        {"draw-path", N_("Draw Path"), DIO_SECTION_TOOLS, "<Shift>p", draw_path,
         .icon = "dio-path-symbolic"},
        {"add-points", N_("Add Points"), DIO_SECTION_TOOLS, NULL, toggle_drawing, can_draw},
        {"delete-point", N_("Delete Point"), DIO_SECTION_TOOLS, NULL, delete_point, has_point},
        {"next-point", N_("Next Point"), DIO_SECTION_TOOLS, "n", step_point, can_draw,
         .argument = 1},
        {"previous-point", N_("Previous Point"), DIO_SECTION_TOOLS, "<Shift>n", step_point,
         can_draw, .argument = -1},
    };

    dio_editor_add_commands(self->editor, commands, G_N_ELEMENTS(commands), self);
    g_signal_connect_swapped(self->height, "value-changed", G_CALLBACK(gtk_widget_queue_draw),
                             self->marks);
}
