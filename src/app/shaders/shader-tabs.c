#include "app/shaders/shader-tabs.h"

#include "edit/shading/programs.h"
#include "scene/shader/shader.h"

#include <glib/gi18n-lib.h>

#define MAX_TABS 64

DioSourceView *dio_shader_tabs_find(GtkStack *stack, gconstpointer shader)
{
    GtkWidget *page = gtk_widget_get_first_child(GTK_WIDGET(stack));

    while (page && dio_source_view_get_shader(DIO_SOURCE_VIEW(page)) != shader)
        page = gtk_widget_get_next_sibling(page);
    return DIO_SOURCE_VIEW(page);
}

DioSourceView *dio_shader_tabs_get_front(GtkStack *stack)
{
    return DIO_SOURCE_VIEW(gtk_stack_get_visible_child(stack));
}

/* Borrowed, in an array that the caller owns. */
static GPtrArray *list_shaders(const DioUserProgram *program)
{
    GPtrArray *shaders = g_ptr_array_new();

    for (guint i = 0; program && i < program->shaders.length && shaders->len < MAX_TABS; i++) {
        DioObject *shader = dio_links_target(&program->shaders, i);
        if (shader->type == &dio_shader_type && !g_ptr_array_find(shaders, shader, NULL))
            g_ptr_array_add(shaders, shader);
    }
    return shaders;
}

/* "Fragment", and "Fragment 2" for the next one of that stage. */
static char *make_title(const GPtrArray *shaders, guint index)
{
    const gint32 stage = ((const DioShader *) shaders->pdata[index])->stage;
    const char *label = _(dio_shader_stage_choices[stage].label);
    guint number = 1;

    for (guint i = 0; i < index; i++)
        number += ((const DioShader *) shaders->pdata[i])->stage == stage;
    return number > 1 ? g_strdup_printf("%s %u", label, number) : g_strdup(label);
}

void dio_shader_tabs_show(GtkStack *stack, DioEditor *editor, gconstpointer program)
{
    g_autoptr(GPtrArray) shaders = list_shaders(program);
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(stack)));
    const gboolean has_focus = focus && gtk_widget_is_ancestor(focus, GTK_WIDGET(stack));

    for (GtkWidget *page = gtk_widget_get_first_child(GTK_WIDGET(stack)), *next; page;
         page = next) {
        next = gtk_widget_get_next_sibling(page);
        if (!g_ptr_array_find(shaders, dio_source_view_get_shader(DIO_SOURCE_VIEW(page)), NULL)) {
            dio_source_view_finish(DIO_SOURCE_VIEW(page));
            gtk_stack_remove(stack, page);
        }
    }

    const gboolean lacks_front = !dio_shader_tabs_get_front(stack);
    for (guint i = 0; i < shaders->len; i++) {
        DioSourceView *view = dio_shader_tabs_find(stack, shaders->pdata[i]);
        g_autofree char *title = make_title(shaders, i);

        if (view) {
            gtk_stack_page_set_title(gtk_stack_get_page(stack, GTK_WIDGET(view)), title);
            dio_source_view_refresh(view);
        } else {
            gtk_stack_add_titled(stack, dio_source_view_new(editor, shaders->pdata[i]), NULL,
                                 title);
        }
    }
    if (!lacks_front || shaders->len == 0)
        return;
    gtk_stack_set_visible_child(
        stack, GTK_WIDGET(dio_shader_tabs_find(stack, dio_shaders_find_main(shaders))));
    /* Or the next keys would be taken as commands. */
    if (has_focus)
        dio_source_view_go_to(dio_shader_tabs_get_front(stack), 0);
}

void dio_shader_tabs_mark(GtkStack *stack, const DioProblems *problems)
{
    for (GtkWidget *page = gtk_widget_get_first_child(GTK_WIDGET(stack)); page;
         page = gtk_widget_get_next_sibling(page))
        gtk_stack_page_set_needs_attention(gtk_stack_get_page(stack, page),
                                           dio_source_view_mark(DIO_SOURCE_VIEW(page), problems) >
                                               0);
}
