/* The way from a Program or a Shader to the shader editor. */
#include "app/inspector/previews.h"

#include "app/inspector/controls.h"
#include "scene/shader/shader.h"

#include <glib/gi18n-lib.h>

#define SHOWN "dio-shown"

static void on_edit(DioEditor *editor, GtkWidget *button)
{
    dio_editor_show_source(editor,
                           g_object_get_data(G_OBJECT(gtk_widget_get_parent(button)), SHOWN), 0);
}

static GtkWidget *create(DioEditor *editor)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);

    gtk_widget_set_hexpand(dio_box_add(box, dio_short_label_new("", "dio-note")), TRUE);
    gtk_widget_add_css_class(
        dio_box_add(box, dio_small_text_button_new(_("Edit Source"), G_CALLBACK(on_edit), editor)),
        "dio-link");
    return box;
}

static char *describe_shader(const DioShader *shader)
{
    guint n = 0;

    for (const char *c = dio_shader_get_text(shader, NULL); *c; c++)
        n += *c == '\n' || c[1] == '\0';
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%'u line of GLSL", "%'u lines of GLSL", n),
                           n);
}

static char *describe_program(const DioUserProgram *program)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < program->shaders.length; i++) {
        const DioShader *shader = dio_links_target(&program->shaders, i);
        if (shader->object.type == &dio_shader_type)
            g_string_append_printf(text, "%s%s", text->len ? " · " : "",
                                   _(dio_shader_stage_choices[shader->stage].label));
    }
    if (text->len == 0)
        g_string_append(text, _("The fixed pipeline"));
    return g_string_free(text, FALSE);
}

static void refresh(GtkWidget *self, DioObject *object, DioPath *path)
{
    g_object_set_data_full(G_OBJECT(self), SHOWN, object ? dio_object_ref(object) : NULL,
                           object ? dio_object_unref : NULL);
    gtk_widget_set_visible(self, object != NULL);
    if (!object)
        return;

    g_autofree char *text = object->type == &dio_shader_type
                                ? describe_shader((DioShader *) object)
                                : describe_program((DioUserProgram *) object);
    gtk_label_set_label(GTK_LABEL(gtk_widget_get_first_child(self)), text);
}

const DioPreview dio_program_preview = {&dio_program_type, create, refresh};
const DioPreview dio_shader_preview = {&dio_shader_type, create, refresh};
