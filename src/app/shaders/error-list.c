#include "app/shaders/error-list.h"

#include "app/inspector/controls.h"
#include "scene/shader/shader.h"

#include <glib/gi18n-lib.h>

/* Later errors mostly follow from the first, and the source needs the room. */
#define MAX_LISTED 2
#define ROW "dio-error"

typedef struct {
    DioEditor *editor;
    DioObject *culprit; /* owned, or NULL */
    guint line;
    GtkWidget *label;
} Row;

static void on_clicked(Row *self)
{
    dio_editor_show_source(self->editor, self->culprit, self->line);
}

static void row_free(gpointer data)
{
    Row *self = data;

    g_clear_pointer(&self->culprit, dio_object_unref);
    g_free(self);
}

GtkWidget *dio_error_list_new(DioEditor *editor)
{
    GtkWidget *list = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);

    for (guint i = 0; i < MAX_LISTED; i++) {
        GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
        GtkWidget *button =
            dio_box_add(list, g_object_new(GTK_TYPE_BUTTON, "child", line, "has-frame", FALSE,
                                           "focus-on-click", FALSE, NULL));
        Row *row = g_new0(Row, 1);

        dio_box_add(line, gtk_image_new_from_icon_name("dialog-error-symbolic"));
        row->editor = editor;
        row->label = dio_box_add(line, dio_short_label_new("", NULL));
        g_object_set_data_full(G_OBJECT(button), ROW, row, row_free);
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_clicked), row);
    }
    gtk_widget_add_css_class(list, "dio-errors");
    return list;
}

void dio_error_list_show(GtkWidget *self, const DioProblems *problems)
{
    GtkWidget *button = gtk_widget_get_first_child(self);

    gtk_widget_set_visible(self, dio_problems_count(problems) > 0);
    for (guint i = 0; button; i++, button = gtk_widget_get_next_sibling(button)) {
        Row *row = g_object_get_data(G_OBJECT(button), ROW);
        const DioProblem *problem =
            i < dio_problems_count(problems) ? dio_problems_get(problems, i) : NULL;

        g_clear_pointer(&row->culprit, dio_object_unref);
        gtk_widget_set_visible(button, problem != NULL);
        if (!problem)
            continue;
        row->culprit = dio_object_ref(problem->object);
        row->line = problem->line;
        gtk_label_set_text(GTK_LABEL(row->label), problem->message);
        dio_control_describe(button, problem->message, problem->message);
    }
}

DioProblems *dio_program_list_errors(gconstpointer program, const DioTranslation *translation)
{
    DioProblems *problems = dio_problems_new();
    const char *refusal = dio_translation_get_refusal(translation);

    for (guint i = 0; i < translation->n_errors; i++) {
        const DioGlslError *error = &translation->errors[i];
        DioShader *shader = (DioShader *) dio_program_find_culprit(program, error);
        const char *stage = shader ? _(dio_shader_stage_choices[shader->stage].label) : NULL;

        if (shader && error->line > 0)
            /* Translators: a stage, a line of its source, and the compiler's message. */
            dio_problems_add(problems, NULL, error->line, shader, _("%s, line %u: %s"), stage,
                             error->line, error->message);
        else if (shader)
            dio_problems_add(problems, NULL, 0, shader, "%s: %s", stage, error->message);
        else
            dio_problems_add(problems, NULL, 0, (gpointer) program, "%s", error->message);
    }
    if (refusal)
        dio_problems_add(problems, NULL, 0, (gpointer) program, "%s", refusal);
    return problems;
}
