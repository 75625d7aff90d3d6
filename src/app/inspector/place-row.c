#include "app/inspector/place-row.h"

#include "app/inspector/controls.h"
#include "scene/far-pivot.h"
#include "scene/geo/coordinates.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioEditor *editor;
    GtkWidget *title, *text;
} Row;

static void add_line(GString *text, const char *line)
{
    if (line)
        g_string_append_printf(text, "%s%s", text->len ? "\n" : "", line);
}

/* A Transform is where its pivot is, and any other node where its middle is. */
static DioVec3 locate(const DioPath *path, const DioView *view)
{
    DioNode *node = dio_path_get_node(path);
    DioMat4 world;
    DioPose pose;

    if (!dio_object_is_a(node, &dio_transform_type)) {
        dio_path_get_world(path, view, &world);
        return dio_mat4_transform_point(&world, dio_node_get_bound(node).center);
    }
    if (!dio_transform_find_near_pose((DioTransform *) node, &pose))
        dio_transform_get_pose((DioTransform *) node, &pose);
    dio_path_get_inner_world(path, view, &world);
    return dio_mat4_transform_point(&world, pose.pivot);
}

static void describe_node(const DioPlace *place, DioVec3 point, GString *text)
{
    g_autofree char *system = dio_place_format_system(place, point);
    g_autofree char *degrees = dio_place_format_degrees(place, point);

    add_line(text, system);
    add_line(text, degrees);
}

static void describe_system(const DioPlace *place, GString *text)
{
    g_autofree char *degrees = dio_place_format_degrees(place, dio_vec3(0, 0, 0));

    add_line(text, dio_place_get_name(place));
    add_line(text, degrees);
    add_line(text, dio_place_get_caveat(place));
}

void dio_place_row_refresh(GtkWidget *widget, const DioPath *path, const DioObject *subject)
{
    const Row *self = g_object_get_data(G_OBJECT(widget), "dio-place-row");
    const DioContext *context =
        dio_scene_get_context(dio_document_get_scene(dio_editor_get_document(self->editor)));
    g_autoptr(GError) error = NULL;
    g_autoptr(DioPlace) place =
        path || subject == &context->object ? dio_place_new_for_context(context, &error) : NULL;
    g_autoptr(GString) text = g_string_new(NULL);

    if (place && path)
        describe_node(place, locate(path, dio_editor_get_view(self->editor)), text);
    else if (place)
        describe_system(place, text);
    else if (error && !path)
        add_line(text, error->message);
    gtk_widget_set_visible(widget, text->len > 0);
    dio_widget_set_class(self->text, "error", error != NULL);
    gtk_label_set_label(GTK_LABEL(self->title), path ? _("Coordinates") : _("Place on Earth"));
    gtk_label_set_label(GTK_LABEL(self->text), text->str);
}

GtkWidget *dio_place_row_new(DioEditor *editor)
{
    Row *self = g_new(Row, 1);

    *self = (Row){editor, dio_line_label_new(""), dio_long_label_new("dio-note")};
    gtk_widget_add_css_class(self->text, "numeric");
    gtk_label_set_selectable(GTK_LABEL(self->text), TRUE);
    gtk_widget_set_valign(self->title, GTK_ALIGN_START);

    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    dio_box_add(line, dio_line_new(self->title, self->text));
    gtk_widget_add_css_class(line, "dio-row");
    gtk_widget_add_css_class(line, "dio-place");
    gtk_widget_set_visible(line, FALSE);
    g_object_set_data_full(G_OBJECT(line), "dio-place-row", self, g_free);
    return line;
}
