#include "app/commands/operation-dialog.h"

#include "app/commands/side-sheet.h"
#include "app/dialogs.h"
#include "app/inspector/controls.h"
#include "app/inspector/pick-list.h"
#include "app/inspector/value-editor.h"
#include "edit/operations/arguments.h"
#include "edit/operations/trial.h"
#include "edit/query.h"

#include <glib/gi18n-lib.h>

#define ACCEPT "accept"

/* It belongs to the dialog or the list. */
typedef struct {
    DioEditor *editor;
    const DioOperation *operation;
    DioObject *arguments; /* owned */
    DioOperateFunc accepted;
    GPtrArray *editors; /* by parameter; the dialog owns them. A button chooses an object. */

    /* While the result is being shown. */
    DioTrial *trial;
    DioObject *tried; /* owned: the arguments to show next, or shown last */
    guint source;
    GtkWidget *complaint;
    guint choosing; /* the parameter whose list is open */
} Question;

static void end_trial(Question *self)
{
    g_clear_handle_id(&self->source, g_source_remove);
    g_clear_pointer(&self->trial, dio_trial_free);
    g_clear_pointer(&self->tried, dio_object_unref);
}

static gboolean show_trial(gpointer data)
{
    Question *self = data;
    const DioStage stage = dio_editor_get_stage(self->editor);
    g_autoptr(GError) error = NULL;

    self->source = 0;
    dio_trial_show(self->trial, self->tried, &stage, &error);
    gtk_label_set_text(GTK_LABEL(self->complaint), error ? error->message : "");
    gtk_widget_set_visible(self->complaint, error != NULL);
    return G_SOURCE_REMOVE;
}

/* Shows the arguments soon, with @value in @field if that is not NULL. */
static void try_out(Question *self, const DioField *field, const DioValue *value)
{
    if (!self->trial)
        return;
    g_clear_pointer(&self->tried, dio_object_unref);
    self->tried = dio_arguments_new(self->operation);
    for (const DioField *each = self->tried->type->fields; each->name; each++) {
        DioValue present;

        dio_object_peek(self->arguments, each, &present);
        dio_object_set(
            self->tried, each,
            each == field && dio_object_accepts(self->tried, each, value, NULL) ? value : &present);
    }
    if (!self->source)
        self->source = g_idle_add(show_trial, self);
}

static void question_free(gpointer data)
{
    Question *self = data;

    end_trial(self);
    dio_object_unref(self->arguments);
    g_ptr_array_unref(self->editors);
    g_free(self);
}

static void on_picked(gpointer data, const DioPicked *picked)
{
    const Question *self = data;

    dio_object_set(self->arguments, self->arguments->type->fields,
                   &DIO_VALUE_STRING(picked->object->id));
    self->accepted(self->editor, self->operation, self->arguments);
}

static gpointer present_list(Question *self, const DioType *type)
{
    DioPickList *picks = dio_pick_list_new(on_picked, self);

    dio_pick_list_add_all(picks, dio_editor_get_document(self->editor), type, NULL);
    dio_pick_list_popup_in_window(picks, self->editor);
    return picks;
}

static void on_edited(DioValueEditor *editor, const DioValueEdit *edit, DioEditPhase phase,
                      Question *self)
{
    guint index = 0;
    g_auto(DioValue) value = {0};
    DioValue present;

    g_ptr_array_find(self->editors, editor, &index);
    const DioField *field = &self->arguments->type->fields[index];
    dio_object_peek(self->arguments, field, &present);
    if (phase == DIO_PHASE_CANCEL) {
        dio_value_editor_set_value(editor, &present, 0);
        try_out(self, NULL, NULL);
        return;
    }
    /* A drag counts once it ends. An editor applies each edit to its value, unless that is an
     * array. */
    if (phase == DIO_PHASE_DRAG && !present.is_array) {
        try_out(self, field, dio_value_editor_get_value(editor));
        return;
    }
    dio_value_copy(dio_value_editor_get_value(editor), &value);
    if (edit && value.is_array)
        dio_value_edit_apply(edit, field->hard, &value);
    if (dio_object_accepts(self->arguments, field, &value, NULL))
        dio_object_set(self->arguments, field, &value);
    dio_object_peek(self->arguments, field, &present);
    dio_value_editor_set_value(editor, &present, 0);
    try_out(self, NULL, NULL);
}

/* The object that a parameter names, borrowed; or NULL. */
static DioObject *find_named(const Question *self, const DioField *field)
{
    DioScene *scene = dio_document_get_scene(dio_editor_get_document(self->editor));
    DioValue name;

    dio_object_peek(self->arguments, field, &name);
    g_autoptr(GPtrArray) found = name.string ? dio_query_find(scene, name.string, NULL) : NULL;
    return found ? found->pdata[0] : NULL;
}

static void label_chooser(GtkWidget *button, const DioObject *object)
{
    dio_picker_set_text(button, object ? dio_object_get_label(object) : _("None"), !object);
}

static void on_chosen(gpointer data, const DioPicked *picked)
{
    Question *self = data;

    dio_object_set(self->arguments, &self->arguments->type->fields[self->choosing],
                   &DIO_VALUE_STRING(picked->object ? picked->object->id : NULL));
    label_chooser(self->editors->pdata[self->choosing], picked->object);
    try_out(self, NULL, NULL);
}

static void on_chooser_clicked(Question *self, GtkWidget *button)
{
    DioPickList *picks = dio_pick_list_new(on_chosen, self);

    g_ptr_array_find(self->editors, button, &self->choosing);
    const DioField *field = &self->arguments->type->fields[self->choosing];
    if (!(field->flags & DIO_FIELD_REQUIRED))
        dio_pick_list_add(picks, NULL, _("None"), NULL, (DioPicked){0});
    dio_pick_list_add_all(picks, dio_editor_get_document(self->editor), field->target,
                          find_named(self, field));
    dio_pick_list_popup(picks, button);
}

static GtkWidget *make_chooser(Question *self, const DioField *field)
{
    GtkWidget *button = dio_picker_new(NULL, TRUE, G_CALLBACK(on_chooser_clicked), self);

    label_chooser(button, find_named(self, field));
    dio_control_describe(button, _(field->label), _(field->tooltip));
    return button;
}

static GtkWidget *make_editor(Question *self, const DioField *field)
{
    DioValue value;

    dio_object_peek(self->arguments, field, &value);
    GtkWidget *editor = dio_value_editor_new(_(field->label), field, value.kind, value.is_array);
    dio_value_editor_set_value(DIO_VALUE_EDITOR(editor), &value, 0);
    g_signal_connect(editor, "edited", G_CALLBACK(on_edited), self);
    return editor;
}

static void go_ahead(gpointer data)
{
    Question *self = data;

    for (guint i = 0; i < self->editors->len; i++)
        if (DIO_IS_VALUE_EDITOR(self->editors->pdata[i]))
            dio_value_editor_finish(self->editors->pdata[i]);
    end_trial(self);
    self->accepted(self->editor, self->operation, self->arguments);
}

static void on_accepted(DioEditor *editor, const char *response, GObject *dialog)
{
    go_ahead(g_object_get_data(dialog, "question"));
}

/* In the inspector, Enter and Escape only end the typing. Here they answer too, as in any dialog.
 */
static gboolean on_key_pressed(GtkWidget *dialog, guint key)
{
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(dialog));
    GtkWidget *focus = gtk_window_get_focus(window);

    if (!GTK_IS_TEXT(focus) || gtk_widget_get_native(focus) != GTK_NATIVE(window))
        return GDK_EVENT_PROPAGATE;
    if (key == GDK_KEY_Escape) {
        if (GTK_IS_WINDOW(dialog))
            gtk_window_close(window);
        else
            dio_side_sheet_close(dialog);
        return GDK_EVENT_STOP;
    }
    if (key != GDK_KEY_Return && key != GDK_KEY_KP_Enter)
        return GDK_EVENT_PROPAGATE;
    g_signal_emit_by_name(focus, "activate");
    /* Text that cannot be read keeps the focus. */
    if (gtk_window_get_focus(window) != focus)
        gtk_widget_activate(gtk_window_get_default_widget(window));
    return GDK_EVENT_STOP;
}

/* An editor must hear that it has lost the focus while it is still there. */
static void drop_focus(GtkWindow *dialog)
{
    gtk_window_set_focus(dialog, NULL);
}

static void on_label_clicked(GtkWidget *editor)
{
    GtkWidget *control = gtk_widget_get_first_child(editor);

    if (GTK_IS_CHECK_BUTTON(control))
        gtk_widget_activate(control);
    else
        gtk_widget_child_focus(editor, GTK_DIR_TAB_FORWARD);
}

static void add_row(Question *self, GtkGrid *form, const DioField *field)
{
    const int row = (int) self->editors->len;
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", _(field->label), "xalign", 0.0, NULL);
    GtkGesture *click = gtk_gesture_click_new();
    GtkWidget *editor = field->target ? make_chooser(self, field) : make_editor(self, field);

    g_ptr_array_add(self->editors, editor);
    g_signal_connect_swapped(click, "released", G_CALLBACK(on_label_clicked), editor);
    gtk_widget_add_controller(label, GTK_EVENT_CONTROLLER(click));
    dio_widget_set_tooltip(label, _(field->tooltip));

    if (field->kind == DIO_KIND_BOOL) {
        GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);

        gtk_widget_set_hexpand(dio_box_add(line, editor), FALSE);
        dio_box_add(line, label);
        gtk_grid_attach(form, line, 0, row, 2, 1);
    } else {
        gtk_grid_attach(form, label, 0, row, 1, 1);
        gtk_grid_attach(form, editor, 1, row, 1, 1);
    }
}

static GtkWidget *make_form(Question *self)
{
    GtkWidget *form =
        g_object_new(GTK_TYPE_GRID, "row-spacing", 8, "column-spacing", 18, "margin-top", 6, NULL);

    for (const DioField *field = self->arguments->type->fields; field->name; field++)
        add_row(self, GTK_GRID(form), field);
    dio_widget_report_input_to(form, self->editor);
    return form;
}

static GtkWidget *present_sheet(Question *self, const char *title, const char *verb)
{
    GtkWidget *form = make_form(self);

    self->complaint = dio_long_label_new("dio-caution");
    gtk_widget_set_visible(self->complaint, FALSE);
    gtk_grid_attach(GTK_GRID(form), self->complaint, 0, (int) self->editors->len, 2, 1);

    GtkWidget *sheet = dio_side_sheet_present(dio_editor_get_window(self->editor), title, form,
                                              verb, go_ahead, self);
    self->trial = dio_trial_new(dio_editor_get_document(self->editor), self->operation);
    g_signal_connect_swapped(sheet, "unrealize", G_CALLBACK(end_trial), self);
    try_out(self, NULL, NULL);
    return sheet;
}

static GtkWidget *present_window(Question *self, const char *title, const char *verb)
{
    AdwMessageDialog *dialog = dio_message_new(
        dio_editor_get_window(self->editor), title,
        self->operation->title ? "" : _(self->operation->description), _("_Cancel"));

    adw_message_dialog_set_extra_child(dialog, make_form(self));
    dio_message_offer(dialog, ACCEPT, verb, ADW_RESPONSE_SUGGESTED, G_CALLBACK(on_accepted),
                      self->editor);
    g_signal_connect(dialog, "unmap", G_CALLBACK(drop_focus), NULL);
    gtk_window_present(GTK_WINDOW(dialog));
    return GTK_WIDGET(dialog);
}

/* A window would hide what is tried out. */
static gpointer present_form(Question *self)
{
    const DioOperation *operation = self->operation;
    GtkWidget *dialog = (operation->previews ? present_sheet : present_window)(
        self, _(operation->title ? operation->title : operation->label),
        _(operation->verb ? operation->verb : operation->label));
    GtkEventController *keys = gtk_event_controller_key_new();

    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), dialog);
    gtk_widget_add_controller(dialog, keys);
    return dialog;
}

void dio_operation_dialog_present(DioEditor *editor, const DioOperation *operation,
                                  DioObject *arguments, DioOperateFunc accepted)
{
    const DioField *first = arguments->type->fields;
    Question *self = g_new(Question, 1);

    *self = (Question){editor, operation, dio_object_ref(arguments), accepted, g_ptr_array_new()};
    g_object_set_data_full(first->target && !first[1].name ? present_list(self, first->target)
                                                           : present_form(self),
                           "question", self, question_free);
}
