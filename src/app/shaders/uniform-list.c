#include "app/shaders/uniform-list.h"

#include "app/inspector/controls.h"
#include "app/inspector/field-row.h"
#include "core/text.h"
#include "edit/state/parts.h"
#include "edit/state/value-edit.h"

#include <glib/gi18n-lib.h>

/* The State page has them all. */
#define MAX_ROWS 100

/* Rows are used again, so that typing in the source disturbs none. */
typedef struct {
    GtkWidget *box, *field, *note;
    GtkWidget *lack, *name, *type, *add; /* for one that is not set */
} Row;

struct _DioUniformList {
    GtkBox parent_instance;
    DioEditor *editor;
    GtkWidget *body, *add_all, *hint;
    Row rows[MAX_ROWS];
    guint n_shown;
};

G_DEFINE_FINAL_TYPE(DioUniformList, dio_uniform_list, GTK_TYPE_BOX)

static GtkWidget *make_add_button(const char *text)
{
    GtkWidget *button = dio_small_text_button_new(text, NULL, NULL);

    gtk_widget_add_css_class(button, "dio-link");
    gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), "shaders.add-uniform('')");
    return button;
}

static void make_row(DioUniformList *self, Row *row)
{
    GtkWidget *cell = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);

    row->box = dio_box_add(self->body, gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    row->name = dio_line_label_new("");
    row->type = dio_box_add(cell, dio_short_label_new("", "dio-caution"));
    gtk_widget_set_hexpand(row->type, TRUE);
    row->add = dio_box_add(cell, make_add_button(_("Add")));
    row->lack = dio_box_add(row->box, dio_line_new(row->name, cell));
    row->note = dio_box_add(row->box, dio_long_label_new("dio-caution"));
}

static void show_field(DioUniformList *self, Row *row, const DioUniform *uniform)
{
    g_autoptr(GPtrArray) objects = uniform ? dio_objects_new_one((gpointer) uniform) : NULL;
    const DioField *field = uniform ? dio_object_get_listed_field(uniform) : NULL;

    if (row->field && dio_field_row_get_field(DIO_FIELD_ROW(row->field)) != field) {
        dio_field_row_set_objects(DIO_FIELD_ROW(row->field), NULL);
        gtk_box_remove(GTK_BOX(row->box), g_steal_pointer(&row->field));
    }
    if (!uniform)
        return;
    if (!row->field) {
        row->field = dio_field_row_new(self->editor, field);
        gtk_box_prepend(GTK_BOX(row->box), row->field);
    }
    dio_field_row_set_objects(DIO_FIELD_ROW(row->field), objects);
    dio_field_row_set_label(DIO_FIELD_ROW(row->field), dio_object_get_label(uniform));
    dio_field_row_refresh(DIO_FIELD_ROW(row->field));
}

static char *describe_type(const DioGlslVariable *declared)
{
    return declared->length > 0 ? g_strdup_printf("%s[%u]", declared->type, declared->length)
                                : g_strdup(declared->type);
}

static void show_lack(Row *row, const DioGlslVariable *declared)
{
    g_autofree char *type = describe_type(declared);
    /* Translators: %s is a type in GLSL, such as vec3. */
    g_autofree char *text = g_strdup_printf(_("%s, not set"), type);
    g_autofree char *action = g_strdup_printf(_("Add %s"), dio_text_show(declared->name));

    gtk_label_set_text(GTK_LABEL(row->name), dio_text_show(declared->name));
    gtk_label_set_text(GTK_LABEL(row->type), text);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(row->add), "s", dio_text_show(declared->name));
    dio_control_describe(row->add, action, _("Set it beside the program, as it is declared"));
}

static void show_note(Row *row, const DioUniform *uniform, const DioGlslVariable *declared)
{
    const gboolean misfits = uniform && declared && !dio_uniform_fits(uniform, declared);
    g_autofree char *type = misfits ? describe_type(declared) : NULL;
    g_autofree char *text =
        misfits ? g_strdup_printf(_("The shader declares it as %s"), type) : NULL;

    gtk_label_set_text(GTK_LABEL(row->note), misfits ? text : "");
    gtk_widget_set_visible(row->note, misfits);
}

/* One of @uniform and @declared may be NULL. */
static void append(DioUniformList *self, const DioUniform *uniform, const DioGlslVariable *declared)
{
    if (self->n_shown == MAX_ROWS)
        return;

    Row *row = &self->rows[self->n_shown++];
    if (!row->box)
        make_row(self, row);
    gtk_widget_set_visible(row->box, TRUE);
    gtk_widget_set_visible(row->lack, !uniform);
    show_field(self, row, uniform);
    show_note(row, uniform, declared);
    if (!uniform)
        show_lack(row, declared);
}

void dio_uniform_list_show(DioUniformList *self, const DioState *state,
                           const DioTranslation *declaring)
{
    guint n_lacking = 0;

    self->n_shown = 0;
    for (guint i = 0; state && declaring && i < declaring->n_uniforms; i++) {
        const DioGlslVariable *declared = &declaring->uniforms[i];

        for (guint k = 0; k < state->n_settings; k++)
            if (dio_uniform_sets(state->settings[k].attribute, declared))
                append(self, (const DioUniform *) state->settings[k].attribute, declared);
        if (dio_state_lacks_uniform(state, declared)) {
            append(self, NULL, declared);
            n_lacking++;
        }
    }
    for (guint i = 0; state && !declaring && i < state->n_settings; i++)
        if (state->settings[i].attribute->type == &dio_uniform_type)
            append(self, (const DioUniform *) state->settings[i].attribute, NULL);
    for (guint i = self->n_shown; i < MAX_ROWS && self->rows[i].box; i++) {
        show_field(self, &self->rows[i], NULL);
        gtk_widget_set_visible(self->rows[i].box, FALSE);
    }
    gtk_widget_set_visible(self->add_all, n_lacking > 1);
    gtk_widget_set_visible(self->hint, self->n_shown == 0);
}

void dio_uniform_list_refresh(DioUniformList *self)
{
    for (guint i = 0; i < self->n_shown; i++)
        if (self->rows[i].field)
            dio_field_row_refresh(DIO_FIELD_ROW(self->rows[i].field));
}

static void dio_uniform_list_class_init(DioUniformListClass *klass)
{
}

static void dio_uniform_list_init(DioUniformList *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    GtkWidget *header = dio_box_add(widget, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));

    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    gtk_widget_add_css_class(widget, "dio-inspector");
    gtk_widget_add_css_class(header, "dio-uniforms-header");
    gtk_widget_set_hexpand(
        dio_box_add(header, dio_short_label_new(_("Uniforms"), "dio-entry-name")), TRUE);
    self->add_all = dio_box_add(header, make_add_button(_("Add All Missing")));

    self->body = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_add_css_class(self->body, "dio-body");
    self->hint = dio_box_add(self->body, dio_long_label_new("dio-note"));
    gtk_label_set_text(GTK_LABEL(self->hint),
                       _("Declare a uniform in the source and use it, and it appears here."));
    dio_box_add(widget, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->body, "vexpand", TRUE,
                                     "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
}

GtkWidget *dio_uniform_list_new(DioEditor *editor)
{
    DioUniformList *self = g_object_new(DIO_TYPE_UNIFORM_LIST, NULL);

    self->editor = editor;
    dio_widget_report_input_to(GTK_WIDGET(self), editor);
    return GTK_WIDGET(self);
}
