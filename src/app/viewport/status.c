/* The breadcrumb, the notes about special modes, and the statistics. */
#include "app/viewport/viewport-private.h"

#include "app/paging.h"
#include "app/widgets.h"
#include "edit/transform/viewpoint.h"

#include <glib/gi18n-lib.h>

#define MAX_CRUMBS 5
#define STATISTICS_MS 200

static GtkWidget *new_short_label(const char *text, int characters)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "ellipsize", PANGO_ELLIPSIZE_END,
                        "max-width-chars", characters, "single-line-mode", TRUE, NULL);
}

static DioPath *get_crumb_path(GtkWidget *button)
{
    return g_object_get_data(G_OBJECT(button), "path");
}

static void on_crumb_clicked(GtkWidget *button, DioViewport *self)
{
    g_autoptr(DioPath) path = dio_path_ref(get_crumb_path(button));

    gtk_widget_grab_focus(self->area);
    dio_selection_set_one(self->selection, path);
}

static char *describe_crumb(const DioPath *path)
{
    return g_strdup_printf(_("Select “%s”"), dio_object_get_label(dio_path_get_node(path)));
}

/* Setting a tooltip's text costs a round trip to the display, so it is made when asked for. */
static gboolean on_crumb_tooltip(GtkWidget *button, int x, int y, gboolean by_keyboard,
                                 GtkTooltip *tooltip)
{
    g_autofree char *text = get_crumb_path(button) ? describe_crumb(get_crumb_path(button)) : NULL;

    gtk_tooltip_set_text(tooltip, text);
    return text != NULL;
}

/* Each crumb is a separator and a button. The last label counts the rest of the selection. */
static void make_crumbs(DioViewport *self)
{
    for (guint i = 0; i < MAX_CRUMBS; i++) {
        GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", new_short_label(NULL, 20),
                                         "has-frame", FALSE, "has-tooltip", TRUE, NULL);

        g_signal_connect(button, "clicked", G_CALLBACK(on_crumb_clicked), self);
        g_signal_connect(button, "query-tooltip", G_CALLBACK(on_crumb_tooltip), NULL);
        gtk_box_append(GTK_BOX(self->crumbs), gtk_label_new(i == 0 ? "… ›" : "›"));
        gtk_box_append(GTK_BOX(self->crumbs), button);
    }
    gtk_box_append(GTK_BOX(self->crumbs), gtk_label_new(NULL));
}

static void set_crumb(GtkWidget *button, DioPath *path)
{
    GtkLabel *label = GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button)));
    const char *text = path ? dio_object_get_label(dio_path_get_node(path)) : NULL;

    g_object_set_data_full(G_OBJECT(button), "path", path ? dio_path_ref(path) : NULL,
                           (GDestroyNotify) dio_path_unref);
    gtk_widget_set_visible(button, path != NULL);
    gtk_widget_set_visible(gtk_widget_get_prev_sibling(button), path && path->parent);
    if (path && !g_str_equal(text, gtk_label_get_text(label))) {
        g_autofree char *name = describe_crumb(path);
        gtk_label_set_text(label, text);
        dio_widget_set_accessible_name(button, name);
    }
}

void dio_viewport_update_crumbs(DioViewport *self)
{
    const guint n_selected = dio_selection_get_paths(self->selection)->len;
    DioPath *path = dio_selection_get_primary(self->selection);

    if (!gtk_widget_get_first_child(self->crumbs))
        make_crumbs(self);

    GtkWidget *child = gtk_widget_get_last_child(self->crumbs);
    gtk_widget_set_visible(self->crumbs, path != NULL);
    gtk_widget_set_visible(child, n_selected > 1);
    if (n_selected > 1) {
        g_autofree char *more = g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "and %u other", "and %u others", n_selected - 1),
            n_selected - 1);
        gtk_label_set_text(GTK_LABEL(child), more);
    }
    for (guint i = 0; i < MAX_CRUMBS; i++, path = path ? path->parent : NULL) {
        child = gtk_widget_get_prev_sibling(child);
        set_crumb(child, path);
        child = gtk_widget_get_prev_sibling(child);
    }
}

/* A note that a mode is on, which a click ends through @action. @text is NULL while it is off. */
static void set_note(DioViewport *self, const char *action, char *text)
{
    GtkWidget *button = g_object_get_data(G_OBJECT(self->modes), action);

    if (!button && text) {
        GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
        gtk_box_append(GTK_BOX(box), new_short_label(NULL, 32));
        gtk_box_append(GTK_BOX(box), gtk_image_new_from_icon_name("window-close-symbolic"));
        button = g_object_new(GTK_TYPE_BUTTON, "child", box, "action-name", action, "halign",
                              GTK_ALIGN_START, "focus-on-click", FALSE, "tooltip-text",
                              _("Back to the normal view"), NULL);
        gtk_box_append(GTK_BOX(self->modes), button);
        g_object_set_data(G_OBJECT(self->modes), action, button);
    }
    if (button)
        gtk_widget_set_visible(button, text != NULL);
    if (text) {
        GtkWidget *label = gtk_widget_get_first_child(gtk_button_get_child(GTK_BUTTON(button)));
        if (!g_str_equal(gtk_label_get_text(GTK_LABEL(label)), text)) {
            gtk_label_set_text(GTK_LABEL(label), text);
            dio_widget_set_accessible_name(button, text);
        }
    }
    g_free(text);
}

void dio_viewport_update_modes(DioViewport *self)
{
    static const struct {
        const char *action, *label;
    } shadings[] = {
        [DIO_SHADING_WIREFRAME] = {"editor.wireframe", N_("Wireframe")},
        [DIO_SHADING_NORMALS] = {"editor.normals", N_("Normals as colours")},
        [DIO_SHADING_BACK_FACES] = {"editor.back-faces", N_("Back faces in red")},
        [DIO_SHADING_LOD_LEVELS] = {"editor.lod-colors", N_("LOD levels by colour")},
    };
    const DioRenderOptions *display = &self->display;

    set_note(self, "editor.look-through-camera",
             self->camera
                 ? g_strdup_printf(_("Through “%s”"), dio_camera_path_get_label(self->camera))
                 : NULL);
    set_note(self, "editor.isolate",
             self->isolate ? g_strdup_printf(_("Only “%s”"),
                                             dio_object_get_label(dio_path_get_node(self->isolate)))
                           : NULL);
    set_note(self, "editor.section",
             self->has_section ? g_strdup(_("Cut by a section plane")) : NULL);
    set_note(self, "editor.programs",
             dio_viewport_has_programs_off(self) ? g_strdup(_("Programs off")) : NULL);
    set_note(self, "editor.lod-automatic",
             display->force_lod ? g_strdup_printf(_("LOD level %u"), display->lod_level) : NULL);
    for (DioShading i = DIO_SHADING_NORMAL + 1; i < G_N_ELEMENTS(shadings); i++)
        set_note(self, shadings[i].action,
                 display->shading == i ? g_strdup(_(shadings[i].label)) : NULL);

    DioNode *root = dio_scene_get_root(self->scene);
    gtk_widget_set_visible(self->hint, dio_object_is_a(root, &dio_group_type) &&
                                           dio_node_get_children(root)->length == 0);
}

/* With the locale's separators for thousands. */
static void append_count(GString *text, const char *label, guint64 count)
{
    g_string_append_printf(text, "%s  %'" G_GUINT64_FORMAT "\n", label, count);
}

/* Distinct nodes, outside proxies. The count is kept until the structure changes. */
static guint count_nodes(DioViewport *self)
{
    DioIdIter iter = {&dio_scene_get_graph(self->scene)->objects};

    if (self->n_nodes > 0)
        return self->n_nodes;
    for (DioObject *object; (object = dio_id_iter_next(&iter));)
        self->n_nodes += dio_object_is_a(object, &dio_node_type);
    return self->n_nodes;
}

static gboolean update_statistics(gpointer data)
{
    DioViewport *self = data;
    const DioRenderStats *stats = &self->stats;
    const DioPaging paging = dio_feeder_get_paging(self->feeder);
    g_autoptr(GString) text = g_string_new(NULL);

    if (self->shows_statistics) {
        append_count(text, _("Nodes"), count_nodes(self));
        append_count(text, _("Instances drawn"), stats->instances);
        append_count(text, _("Triangles"), stats->triangles);
        append_count(text, _("Draw calls"), stats->draw_calls);
        append_count(text, _("State changes"), stats->state_changes);
        g_string_append_printf(text, _("Frame  %.1f ms"), self->frame_ms);
    } else if (stats->triangles > 0) {
        g_autofree char *count = g_strdup_printf("%'" G_GUINT64_FORMAT, stats->triangles);
        g_string_append_printf(
            text, g_dngettext(GETTEXT_PACKAGE, "%s triangle", "%s triangles", stats->triangles),
            count);
    }
    if (self->shows_statistics && paging.cost > 0) {
        g_autofree char *size = g_format_size_full(paging.cost, G_FORMAT_SIZE_IEC_UNITS);
        g_string_append_printf(text, "\n%s  %s", _("Paged in"), size);
    }
    if (paging.pending > 0) {
        g_string_append(text, text->len ? "\n" : "");
        g_string_append_printf(
            text,
            g_dngettext(GETTEXT_PACKAGE, "Loading %u file…", "Loading %u files…", paging.pending),
            paging.pending);
    } else if (paging.is_cut) {
        g_string_append_printf(text, "%s%s", text->len ? "\n" : "",
                               _("Less detail: the memory budget in Preferences is full"));
    }
    if (stats->instances == 0 && paging.pending == 0 &&
        dio_scene_get_root(self->scene)->traits & DIO_TRAIT_VIEW_DEPENDENT)
        g_string_append_printf(text, "%s%s", text->len ? "\n" : "",
                               _("Nothing is drawn in this view"));
    if (stats->over_budget)
        g_string_append_printf(text, "%s%s", text->len ? "\n" : "",
                               _("Too many instances: some are not drawn"));

    gtk_label_set_text(GTK_LABEL(self->statistics), text->str);
    gtk_widget_set_visible(self->statistics, text->len > 0);
    self->statistics_source = 0;
    /* The last files may come without another frame. */
    if (paging.pending > 0)
        dio_viewport_queue_statistics(self);
    return G_SOURCE_REMOVE;
}

void dio_viewport_queue_statistics(DioViewport *self)
{
    if (!self->statistics_source)
        self->statistics_source = g_timeout_add(STATISTICS_MS, update_statistics, self);
}
