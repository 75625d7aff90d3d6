#include "app/problems/problem-list.h"

#include "app/inspector/controls.h"
#include "app/widgets.h"
#include "edit/shading/programs.h"

#include <glib/gi18n-lib.h>

struct _DioProblemList {
    AdwBin parent_instance;
    DioEditor *editor;
    DioProblems *problems;
    GtkStringList *messages; /* in step with the problems */
};

G_DEFINE_FINAL_TYPE(DioProblemList, dio_problem_list, ADW_TYPE_BIN)

static void on_setup(DioProblemList *self, GtkListItem *item)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    GtkWidget *place = g_object_new(GTK_TYPE_LABEL, "valign", GTK_ALIGN_START, "ellipsize",
                                    PANGO_ELLIPSIZE_START, "max-width-chars", 32, NULL);

    gtk_widget_add_css_class(place, "dim-label");
    gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_IMAGE, "valign", GTK_ALIGN_START, NULL));
    gtk_box_append(GTK_BOX(box),
                   g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE,
                                "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL));
    gtk_box_append(GTK_BOX(box), place);
    gtk_list_item_set_child(item, box);
}

static char *describe_place(const DioProblem *problem)
{
    g_autofree char *name = problem->file ? g_filename_display_basename(problem->file) : NULL;
    return name && problem->line ? g_strdup_printf("%s:%u", name, problem->line)
                                 : g_steal_pointer(&name);
}

static void on_bind(DioProblemList *self, GtkListItem *item)
{
    const DioProblem *problem = dio_problems_get(self->problems, gtk_list_item_get_position(item));
    GtkWidget *box = gtk_list_item_get_child(item);
    GtkWidget *icon = gtk_widget_get_first_child(box);
    g_autofree char *place = describe_place(problem);
    const char *styles[] = {problem->is_notice ? "dim-label" : "warning", NULL};

    gtk_image_set_from_icon_name(GTK_IMAGE(icon), problem->is_notice ? "dialog-information-symbolic"
                                                                     : "dialog-warning-symbolic");
    gtk_widget_set_css_classes(icon, styles);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_next_sibling(icon)), problem->message);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(box)), place ? place : "");
    dio_list_item_set_name(item, problem->message);
    dio_widget_set_tooltip(box, problem->object ? _("Go to the Object") : NULL);
    gtk_list_item_set_activatable(item, problem->object != NULL);
}

static void on_activate(DioProblemList *self, guint position)
{
    const DioProblem *problem = dio_problems_get(self->problems, position);

    if (!problem->object)
        return;

    /* Going there may list the problems anew. */
    g_autoptr(DioObject) object = dio_object_ref(problem->object);
    const guint line = dio_problems_find_line(self->problems, position);
    dio_editor_go_to(self->editor, object);
    if (object->type == &dio_shader_type || object->type == &dio_program_type)
        dio_editor_show_source(self->editor, object, line);
}

void dio_problem_list_set(DioProblemList *self, const DioProblems *problems)
{
    g_autoptr(GPtrArray) messages = g_ptr_array_new_null_terminated(1, NULL, TRUE);

    gtk_string_list_splice(self->messages, 0,
                           g_list_model_get_n_items(G_LIST_MODEL(self->messages)), NULL);
    dio_problems_free(self->problems);
    self->problems = dio_problems_new();
    for (int notices = 0; notices < 2; notices++) {
        for (guint i = 0; i < dio_problems_count(problems); i++) {
            const DioProblem *problem = dio_problems_get(problems, i);
            if (!problem->is_notice != !notices)
                continue;
            DioProblem *copy = dio_problems_add(self->problems, problem->file, problem->line,
                                                problem->object, "%s", problem->message);
            if (copy) {
                copy->is_notice = problem->is_notice;
                g_ptr_array_add(messages, copy->message);
            }
        }
    }
    if (messages->len > 0)
        gtk_string_list_splice(self->messages, 0, 0, (const char *const *) messages->pdata);
}

static void dio_problem_list_finalize(GObject *object)
{
    DioProblemList *self = DIO_PROBLEM_LIST(object);

    dio_problems_free(self->problems);
    g_object_unref(self->editor);
    G_OBJECT_CLASS(dio_problem_list_parent_class)->finalize(object);
}

static void dio_problem_list_class_init(DioProblemListClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dio_problem_list_finalize;
}

static void dio_problem_list_init(DioProblemList *self)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();

    self->problems = dio_problems_new();
    self->messages = gtk_string_list_new(NULL);
    g_signal_connect_swapped(factory, "setup", G_CALLBACK(on_setup), self);
    g_signal_connect_swapped(factory, "bind", G_CALLBACK(on_bind), self);

    GtkWidget *list = gtk_list_view_new(
        GTK_SELECTION_MODEL(gtk_no_selection_new(G_LIST_MODEL(self->messages))), factory);
    gtk_list_view_set_single_click_activate(GTK_LIST_VIEW(list), TRUE);
    gtk_widget_add_css_class(list, "problems");
    dio_widget_set_accessible_name(list, _("Problem list"));
    g_signal_connect_swapped(list, "activate", G_CALLBACK(on_activate), self);
    adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                                  GTK_POLICY_NEVER, "child", list, NULL));
}

GtkWidget *dio_problem_list_new(DioEditor *editor)
{
    DioProblemList *self = g_object_new(DIO_TYPE_PROBLEM_LIST, NULL);
    self->editor = g_object_ref(editor);
    return GTK_WIDGET(self);
}
