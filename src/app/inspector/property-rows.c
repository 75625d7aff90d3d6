#include "app/inspector/property-rows.h"

#include "app/inspector/controls.h"
#include "app/inspector/property-text.h"
#include "core/text.h"
#include "core/tree.h"
#include "formats/gltf/kept.h"

#include <glib/gi18n-lib.h>

#define ROWS_AT_ONCE 50
/* A top-level list this short starts unfolded. */
#define MAX_OPEN_ITEMS 4
#define INDENT 8
#define MAX_INDENTS 6
#define MAX_TEXT_HEIGHT 320

/* One node of the tree, kept with the widget that shows it. */
typedef struct {
    DioEditor *editor;
    DioObject *object;
    GVariant *node;   /* owned */
    guint depth;      /* the tree itself is at 0 */
    gsize next;       /* the first child that has no row yet */
    gboolean is_gltf; /* it is the top of what is kept of that format */
    GtkWidget *widget, *arrow, *body, *more;
} Row;

static gboolean is_bookkeeping(gconstpointer object, const char *key)
{
    return g_str_equal(key, DIO_GLTF_KEY) ? !dio_gltf_keeps_content(object)
                                          : g_ascii_islower(key[0]);
}

gsize dio_property_rows_count(gconstpointer object)
{
    GVariant *tree = dio_object_get_foreign_properties(object);
    gsize count = 0;

    for (gsize i = 0; tree && i < g_variant_n_children(tree); i++) {
        g_autofree char *key = NULL;
        g_variant_unref(dio_tree_get_child(tree, i, &key));
        count += !is_bookkeeping(object, key);
    }
    return count;
}

static void row_free(gpointer data)
{
    g_variant_unref(((Row *) data)->node);
    g_free(data);
}

static Row *row_new(const Row *initial)
{
    Row *self = g_memdup2(initial, sizeof *self);

    g_variant_ref(self->node);
    self->widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    g_object_set_data_full(G_OBJECT(self->widget), "dio-row", self, row_free);
    return self;
}

static void add_line(GtkWidget *box, const char *name, guint depth, GtkWidget *content)
{
    GtkWidget *label = dio_short_label_new(name, "dio-label");

    /* Such names often differ only at their ends. */
    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "tooltip-text", name, "valign",
                 GTK_ALIGN_START, "max-width-chars", 8, "margin-start",
                 INDENT * (int) MIN(depth - 1, MAX_INDENTS), NULL);
    dio_box_add(box, dio_line_new(label, content));
}

static GtkWidget *value_new(const char *text)
{
    GtkWidget *label = dio_long_label_new("dio-property");

    g_object_set(label, "label", text, "selectable", TRUE, "max-width-chars", 8, NULL);
    return label;
}

static DioObject *get_target(const Row *self)
{
    const DioField *field = dio_type_find_field(&dio_object_type, "foreign-objects");

    return dio_links_target(dio_object_get_links(self->object, field),
                            (guint) g_variant_get_handle(self->node));
}

static void on_follow(Row *self)
{
    if (get_target(self))
        dio_selection_inspect(dio_editor_get_selection(self->editor), get_target(self));
}

static GtkWidget *link_new(Row *self)
{
    if (!get_target(self))
        return value_new(_("None"));

    GtkWidget *button = dio_small_text_button_new(dio_object_get_label(get_target(self)),
                                                  G_CALLBACK(on_follow), self);
    gtk_widget_add_css_class(button, "dio-link");
    gtk_widget_set_halign(button, GTK_ALIGN_START);
    dio_widget_set_tooltip(button, _("Go to the Object"));
    return button;
}

static GtkWidget *text_new(const char *text)
{
    GtkWidget *view = g_object_new(GTK_TYPE_TEXT_VIEW, "editable", FALSE, "monospace", TRUE,
                                   "accepts-tab", FALSE, NULL);

    gtk_text_buffer_set_text(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)), text, -1);
    dio_control_describe(view, _("Text"), NULL);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "propagate-natural-height", TRUE,
                        "max-content-height", MAX_TEXT_HEIGHT, "overflow", GTK_OVERFLOW_HIDDEN,
                        NULL);
}

static void add_row(const Row *parent, const char *name, GVariant *node);

static void add_children(Row *self)
{
    const gsize count = g_variant_n_children(self->node);

    for (gsize added = 0; self->next < count && added < ROWS_AT_ONCE; self->next++) {
        g_autofree char *key = NULL;
        g_autoptr(GVariant) child = dio_tree_get_child(self->node, self->next, &key);
        if (self->is_gltf ? dio_gltf_is_note(key)
                          : self->depth == 0 && is_bookkeeping(self->object, key))
            continue;
        if (!key)
            key = g_strdup_printf("%zu", self->next);
        add_row(self, self->is_gltf && g_str_equal(key, "json") ? "glTF" : key, child);
        added++;
    }
    if (self->next < count && !self->more) {
        self->more =
            dio_box_add(self->body, dio_small_text_button_new("", G_CALLBACK(add_children), self));
        gtk_widget_add_css_class(self->more, "dio-more");
        gtk_widget_set_halign(self->more, GTK_ALIGN_CENTER);
    }
    if (!self->more)
        return;

    const gsize left = count - self->next;
    g_autofree char *text =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%'zu more", "%'zu more", left), left);
    dio_small_button_set_text(self->more, text);
    gtk_widget_set_visible(self->more, left > 0);
    gtk_box_reorder_child_after(GTK_BOX(self->body), self->more,
                                gtk_widget_get_last_child(self->body));
}

static void set_open(Row *self, gboolean open)
{
    if (open && !self->body) {
        g_autofree char *lines = dio_property_get_lines(self->node);
        self->body = dio_box_add(self->widget, lines ? text_new(lines)
                                                     : gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
        if (!lines)
            add_children(self);
    }
    if (self->body)
        gtk_widget_set_visible(self->body, open);
    dio_image_set_icon(self->arrow, open ? "pan-down-symbolic" : "pan-end-symbolic");
    gtk_accessible_update_state(
        GTK_ACCESSIBLE(gtk_widget_get_ancestor(self->arrow, GTK_TYPE_BUTTON)),
        GTK_ACCESSIBLE_STATE_EXPANDED, open, -1);
}

static void on_fold(Row *self)
{
    set_open(self, !self->body || !gtk_widget_get_visible(self->body));
}

static gsize count_lines(const char *text)
{
    gsize count = 1;

    for (; *text; text++)
        count += text[0] == '\n' && text[1];
    return count;
}

static void add_fold(Row *self, const char *name)
{
    g_autofree char *lines = dio_property_get_lines(self->node);
    const gsize count = lines ? count_lines(lines) : g_variant_n_children(self->node);
    g_autofree char *summary =
        g_strdup_printf(lines ? g_dngettext(GETTEXT_PACKAGE, "%'zu line", "%'zu lines", count)
                              : g_dngettext(GETTEXT_PACKAGE, "%'zu item", "%'zu items", count),
                        count);

    if (count == 0) {
        add_line(self->widget, name, self->depth, value_new(summary));
        return;
    }

    GtkWidget *button = dio_small_button_new(NULL, name, G_CALLBACK(on_fold), self);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    dio_box_add(box, dio_short_label_new(summary, "dim-label"));
    self->arrow = dio_box_add(box, gtk_image_new());
    g_object_set(button, "child", box, "halign", GTK_ALIGN_START, NULL);
    add_line(self->widget, name, self->depth, button);
    set_open(self, self->depth == 1 && (lines || count <= MAX_OPEN_ITEMS));
}

static void add_row(const Row *parent, const char *name, GVariant *node)
{
    g_autofree char *brief = dio_property_get_brief(node);

    if (brief) {
        add_line(parent->body, name, parent->depth + 1, value_new(brief));
        return;
    }

    Row *self = row_new(&(Row){parent->editor, parent->object, node, parent->depth + 1});
    self->is_gltf = parent->depth == 0 && !parent->is_gltf && g_str_equal(name, DIO_GLTF_KEY);
    dio_box_add(parent->body, self->widget);
    if (self->is_gltf) {
        self->depth = parent->depth;
        self->body = self->widget;
        add_children(self);
    } else if (g_variant_is_of_type(node, DIO_TREE_OBJECT)) {
        add_line(self->widget, name, self->depth, link_new(self));
    } else {
        add_fold(self, name);
    }
}

GtkWidget *dio_property_rows_new(DioEditor *editor, DioObject *object)
{
    GVariant *tree = dio_object_get_foreign_properties(object);
    Row *self = tree ? row_new(&(Row){editor, object, tree}) : NULL;
    GtkWidget *box = self ? self->widget : gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    const char *class_name = dio_text_show(dio_object_get_foreign_class(object));

    if (class_name)
        add_line(box, _("Original Class"), 1, value_new(class_name));
    if (self) {
        self->body = box;
        add_children(self);
    }
    return box;
}
