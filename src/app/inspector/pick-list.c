#include "app/inspector/pick-list.h"

#include "app/inspector/controls.h"
#include "edit/state/parts.h"
#include "edit/state/references.h"
#include "scene/explain/describe.h"
#include "scene/nodes/camera.h"
#include "scene/nodes/nested-camera.h"

#include <glib/gi18n-lib.h>

#define MAX_UNSEARCHED 12
#define MAX_LISTED 60
#define MAX_SUMMED_UP 5000
#define SEARCHED_WIDTH 330

/* The order of the matches, so that Enter takes what was typed. */
typedef enum { EQUAL, PREFIX, IN_LABEL, IN_DETAIL } Rank;

typedef struct {
    const char *icon;
    char *label, *detail;
    char *keys[2]; /* those two, folded for searching when that first reaches them */
    gboolean marked, lacks_detail;
    DioPicked chosen;
} Item;

struct _DioPickList {
    GtkPopover parent_instance;
    DioPickListFunc func;
    gpointer data;
    GArray *items;
    GArray *listed; /* indices of items, by row */
    guint fallback; /* the index of an item, plus one; or 0 */
    GtkWidget *search, *list, *footer;
};

G_DEFINE_FINAL_TYPE(DioPickList, dio_pick_list, GTK_TYPE_POPOVER)

static void clear_item(gpointer data)
{
    Item *item = data;

    g_free(item->label);
    g_free(item->detail);
    g_free(item->keys[0]);
    g_free(item->keys[1]);
    g_clear_pointer(&item->chosen.object, dio_object_unref);
}

static void describe_item(Item *item, gboolean in_detail)
{
    const DioObject *object = item->chosen.object;

    if (!item->label) {
        item->label = dio_describe_choice(object);
        item->lacks_detail = TRUE;
    }
    if (!in_detail || !item->lacks_detail)
        return;
    g_autofree char *summary = dio_describe_object(object);
    const guint n = object->n_users;
    g_autofree char *users =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%'u user", "%'u users", n), n);

    item->lacks_detail = FALSE;
    item->detail = g_strjoin(" · ", users, *summary ? summary : NULL, NULL);
}

static GtkWidget *make_row(const Item *item)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);

    if (item->icon)
        dio_box_add(box, gtk_image_new_from_icon_name(item->icon));

    GtkWidget *text = dio_box_add(box, gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    gtk_widget_set_hexpand(text, TRUE);
    gtk_widget_set_valign(text, GTK_ALIGN_CENTER);
    gtk_label_set_max_width_chars(
        GTK_LABEL(dio_box_add(text, dio_short_label_new(item->label, NULL))), 36);
    if (item->detail)
        gtk_label_set_max_width_chars(
            GTK_LABEL(dio_box_add(text, dio_short_label_new(item->detail, "dio-note"))), 44);
    if (item->marked)
        dio_box_add(box, gtk_image_new_from_icon_name("object-select-symbolic"));
    dio_control_describe(row, item->label, item->detail);
    return row;
}

static gboolean matches(Item *item, gboolean by_detail, char **words)
{
    const char *text = by_detail ? item->detail : item->label;

    if (*words && !item->keys[by_detail])
        item->keys[by_detail] = g_utf8_casefold(text ? text : "", -1);
    for (; *words; words++)
        if (!strstr(item->keys[by_detail], *words))
            return FALSE;
    return TRUE;
}

static void list_item(DioPickList *self, guint index)
{
    Item *item = &g_array_index(self->items, Item, index);

    describe_item(item, TRUE);
    g_array_append_val(self->listed, index);
    gtk_list_box_append(GTK_LIST_BOX(self->list), make_row(item));
}

/* "Points" means the Point. */
static gboolean is_plural(const char *query, const char *label)
{
    const char *ending = g_str_has_prefix(query, label) ? query + strlen(label) : "";

    return g_ascii_isalpha(ending[0]) && !ending[1];
}

static gboolean has_rank(Item *item, Rank rank, const char *query, char **words)
{
    describe_item(item, rank == IN_DETAIL);
    if (!matches(item, FALSE, words))
        return is_plural(query, item->keys[0]) ? rank == PREFIX
                                               : rank == IN_DETAIL && matches(item, TRUE, words);
    if (!*query || g_str_equal(item->keys[0], query))
        return rank == EQUAL;
    return rank == (g_str_has_prefix(item->keys[0], query) ? PREFIX : IN_LABEL);
}

static void list_matches(DioPickList *self, const char *query, Rank rank)
{
    g_autofree char *folded = g_strstrip(g_utf8_casefold(query, -1));
    g_auto(GStrv) words = g_strsplit(folded, " ", -1);

    for (guint i = 0; i < self->items->len && self->listed->len < MAX_LISTED; i++)
        if (has_rank(&g_array_index(self->items, Item, i), rank, folded, words))
            list_item(self, i);
}

static void fill(DioPickList *self)
{
    const char *query = gtk_editable_get_text(GTK_EDITABLE(self->search));

    for (GtkWidget *row; (row = gtk_widget_get_first_child(self->list));)
        gtk_list_box_remove(GTK_LIST_BOX(self->list), row);
    g_array_set_size(self->listed, 0);
    for (Rank rank = EQUAL; rank < IN_DETAIL; rank++)
        list_matches(self, query, rank);
    /* Summing up each of very many objects would stall the typing. */
    if (*query && self->items->len <= MAX_SUMMED_UP)
        list_matches(self, query, IN_DETAIL);

    const guint n = self->listed->len;
    if (n == 0 && self->fallback > 0)
        list_item(self, self->fallback - 1);
    gtk_label_set_label(GTK_LABEL(self->footer), n ? _("Type to find more") : _("Nothing matches"));
    gtk_widget_set_visible(self->footer, n == 0 || (n == MAX_LISTED && self->items->len > n));
}

static void choose(DioPickList *self, guint row)
{
    if (row >= self->listed->len)
        return;
    gtk_popover_popdown(GTK_POPOVER(self));
    self->func(self->data,
               &g_array_index(self->items, Item, g_array_index(self->listed, guint, row)).chosen);
}

static void on_row_activated(DioPickList *self, GtkListBoxRow *row)
{
    choose(self, (guint) gtk_list_box_row_get_index(row));
}

static void on_search_activated(DioPickList *self)
{
    choose(self, 0);
}

static void dio_pick_list_finalize(GObject *object)
{
    g_array_unref(DIO_PICK_LIST(object)->items);
    g_array_unref(DIO_PICK_LIST(object)->listed);
    G_OBJECT_CLASS(dio_pick_list_parent_class)->finalize(object);
}

static void dio_pick_list_class_init(DioPickListClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dio_pick_list_finalize;
}

static void dio_pick_list_init(DioPickList *self)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);

    self->items = g_array_new(FALSE, FALSE, sizeof(Item));
    g_array_set_clear_func(self->items, clear_item);
    self->listed = g_array_new(FALSE, FALSE, sizeof(guint));

    self->search = dio_box_add(box, gtk_search_entry_new());
    dio_control_describe(self->search, _("Search the choices"), NULL);
    g_signal_connect_swapped(self->search, "changed", G_CALLBACK(fill), self);
    g_signal_connect_swapped(self->search, "activate", G_CALLBACK(on_search_activated), self);
    g_signal_connect_swapped(self->search, "stop-search", G_CALLBACK(gtk_popover_popdown), self);

    self->list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
    g_signal_connect_swapped(self->list, "row-activated", G_CALLBACK(on_row_activated), self);
    dio_box_add(box, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->list,
                                  "hscrollbar-policy", GTK_POLICY_NEVER, "max-content-height", 340,
                                  "propagate-natural-height", TRUE, "propagate-natural-width", TRUE,
                                  "vexpand", TRUE, NULL));
    self->footer = dio_box_add(box, gtk_label_new(NULL));
    gtk_widget_add_css_class(self->footer, "dio-note");

    gtk_popover_set_child(GTK_POPOVER(self), box);
    gtk_popover_set_has_arrow(GTK_POPOVER(self), FALSE);
    gtk_widget_add_css_class(GTK_WIDGET(self), "dio-pick-list");
}

DioPickList *dio_pick_list_new(DioPickListFunc func, gpointer data)
{
    DioPickList *self = g_object_new(DIO_TYPE_PICK_LIST, NULL);

    self->func = func;
    self->data = data;
    return self;
}

void dio_pick_list_add(DioPickList *self, const char *icon, const char *label, const char *detail,
                       DioPicked chosen)
{
    const Item item = {icon, g_strdup(label), g_strdup(detail), .chosen = chosen};

    if (chosen.object)
        dio_object_ref(chosen.object);
    g_array_append_val(self->items, item);
}

void dio_pick_list_add_object(DioPickList *self, gpointer object)
{
    dio_pick_list_add(self, dio_type_get_icon(DIO_OBJECT(object)->type), NULL, NULL,
                      (DioPicked){.object = object});
}

void dio_pick_list_add_all(DioPickList *self, DioDocument *document, const DioType *type,
                           gconstpointer current)
{
    g_autoptr(GPtrArray) objects = dio_graph_list(dio_document_get_graph(document), type);

    for (int named = TRUE; named >= FALSE; named--) {
        for (guint i = 0; i < objects->len; i++) {
            DioObject *object = objects->pdata[i];
            if ((object->name && *object->name) != named)
                continue;
            dio_pick_list_add_object(self, object);
            if (object == current)
                dio_pick_list_mark(self);
        }
    }
}

void dio_pick_list_add_cameras(DioPickList *self, DioDocument *document, gconstpointer current)
{
    dio_pick_list_add_all(self, document, &dio_camera_type, current);
    dio_pick_list_add_all(self, document, &dio_nested_camera_type, current);
}

void dio_pick_list_mark(DioPickList *self)
{
    g_array_index(self->items, Item, self->items->len - 1).marked = TRUE;
}

void dio_pick_list_set_fallback(DioPickList *self)
{
    self->fallback = self->items->len;
}

static void pop_up(DioPickList *self, GtkWidget *anchor, gboolean searched)
{

    gtk_widget_set_visible(self->search, searched);
    /* It keeps its width as the matches change. */
    g_object_set(gtk_widget_get_next_sibling(self->search), "propagate-natural-width", !searched,
                 NULL);
    gtk_widget_set_size_request(GTK_WIDGET(self),
                                searched ? SEARCHED_WIDTH : gtk_widget_get_width(anchor), -1);
    if (searched)
        gtk_search_entry_set_key_capture_widget(GTK_SEARCH_ENTRY(self->search), self->list);
    fill(self);
    dio_popover_show_once(GTK_POPOVER(self), anchor);
}

void dio_pick_list_popup(DioPickList *self, GtkWidget *anchor)
{
    pop_up(self, anchor, self->items->len > MAX_UNSEARCHED);
}

static gboolean pop_up_on_tick(GtkWidget *anchor, GdkFrameClock *clock, gpointer self)
{
    if (gtk_widget_get_mapped(anchor) && gtk_widget_get_width(anchor) == 0)
        return G_SOURCE_CONTINUE;
    if (gtk_widget_get_mapped(anchor))
        pop_up(self, anchor, TRUE);
    return G_SOURCE_REMOVE;
}

void dio_pick_list_popup_soon(DioPickList *self, GtkWidget *anchor)
{
    gtk_widget_add_tick_callback(anchor, pop_up_on_tick, g_object_ref_sink(self), g_object_unref);
}

void dio_pick_list_popup_in_window(DioPickList *self, DioEditor *editor)
{
    GtkWidget *anchor =
        adw_application_window_get_content(ADW_APPLICATION_WINDOW(dio_editor_get_window(editor)));

    gtk_popover_set_pointing_to(
        GTK_POPOVER(self),
        &(GdkRectangle){0, 0, gtk_widget_get_width(anchor), gtk_widget_get_height(anchor) / 6});
    dio_pick_list_popup_soon(self, anchor);
}
