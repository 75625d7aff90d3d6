#include "app/commands/palette.h"

#include "app/commands/menus.h"
#include "app/editor-private.h"
#include "app/widgets.h"

#include <glib/gi18n-lib.h>

#define DIO_TYPE_PALETTE (dio_palette_get_type())
G_DECLARE_FINAL_TYPE(DioPalette, dio_palette, DIO, PALETTE, GtkPopover)

struct _DioPalette {
    GtkPopover parent_instance;
    DioEditor *editor;
    DioSection section;
    GtkEditable *entry;
    GtkListBox *list; /* filled when it is first shown */
};

G_DEFINE_FINAL_TYPE(DioPalette, dio_palette, GTK_TYPE_POPOVER)

/* Best first. */
typedef enum { EQUAL, PREFIX, IN_LABEL, IN_CONTEXT, DISABLED, NO_MATCH } Rank;

typedef struct {
    const DioCommand *command;
    GAction *action;
    guint order, batch;
    Rank rank;
} Item;

static Item *get_item(GtkListBoxRow *row)
{
    return g_object_get_data(G_OBJECT(row), "item");
}

static Rank rank_command(const DioCommand *command, const char *query)
{
    g_autofree char *label = g_utf8_casefold(_(command->label), -1);
    g_autofree char *context =
        g_strjoin(" ", dio_section_get_title(command->section), label, command->name,
                  command->description ? _(command->description) : NULL, NULL);
    g_autofree char *titled = g_strjoin(" ", dio_section_get_title(command->section), label, NULL);
    g_autofree char *folded_title = g_utf8_casefold(titled, -1);

    if (g_str_has_suffix(label, "…"))
        label[strlen(label) - strlen("…")] = '\0';
    if (!*query || g_str_equal(label, query) || g_str_equal(folded_title, query))
        return EQUAL;
    if (g_str_has_prefix(label, query))
        return PREFIX;
    if (g_str_match_string(query, label, TRUE))
        return IN_LABEL;
    return g_str_match_string(query, context, TRUE) ? IN_CONTEXT : NO_MATCH;
}

static int compare_rows(GtkListBoxRow *a, GtkListBoxRow *b, gpointer data)
{
    const Item *first = get_item(a), *second = get_item(b);
    return first->rank != second->rank ? (int) first->rank - (int) second->rank
                                       : (int) first->order - (int) second->order;
}

static void update_header(GtkListBoxRow *row, GtkListBoxRow *before, gpointer data)
{
    DioPalette *self = data;
    gboolean divided = before && self->section != DIO_EVERY_SECTION &&
                       !*gtk_editable_get_text(self->entry) &&
                       get_item(before)->batch != get_item(row)->batch;

    gtk_list_box_row_set_header(row,
                                divided ? gtk_separator_new(GTK_ORIENTATION_HORIZONTAL) : NULL);
}

static gboolean is_offered(GtkListBoxRow *row)
{
    return row && get_item(row)->rank < DISABLED;
}

static void select_row(DioPalette *self, int index)
{
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, index);
    GtkAdjustment *adjustment = gtk_list_box_get_adjustment(self->list);
    graphene_rect_t bounds;

    gtk_list_box_select_row(self->list, is_offered(row) ? row : NULL);
    if (index == 0)
        gtk_adjustment_set_value(adjustment, 0);
    else if (gtk_widget_compute_bounds(GTK_WIDGET(row), GTK_WIDGET(self->list), &bounds))
        gtk_adjustment_clamp_page(adjustment, bounds.origin.y,
                                  bounds.origin.y + bounds.size.height);
}

static void search(DioPalette *self)
{
    g_autofree char *query = g_strstrip(g_utf8_casefold(gtk_editable_get_text(self->entry), -1));
    GtkListBoxRow *row;

    for (int i = 0; (row = gtk_list_box_get_row_at_index(self->list, i)); i++) {
        Item *item = get_item(row);
        item->rank = rank_command(item->command, query);
        if (item->rank != NO_MATCH && !g_action_get_enabled(item->action))
            item->rank = DISABLED;
        gtk_widget_set_sensitive(GTK_WIDGET(row), item->rank < DISABLED);
        gtk_widget_set_visible(GTK_WIDGET(row), item->rank != NO_MATCH);
    }
    gtk_list_box_invalidate_sort(self->list);
    select_row(self, 0);
}

static void on_row_activated(DioPalette *self, GtkListBoxRow *row)
{
    gtk_popover_popdown(GTK_POPOVER(self));
    dio_editor_run(self->editor, get_item(row)->command->name);
}

static void on_entry_activated(DioPalette *self)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
    if (row)
        on_row_activated(self, row);
}

static gboolean on_key_pressed(DioPalette *self, guint key)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);

    if (key != GDK_KEY_Up && key != GDK_KEY_Down)
        return GDK_EVENT_PROPAGATE;
    int index = row ? gtk_list_box_row_get_index(row) + (key == GDK_KEY_Up ? -1 : 1) : -1;
    if (index >= 0 && is_offered(gtk_list_box_get_row_at_index(self->list, index)))
        select_row(self, index);
    return GDK_EVENT_STOP;
}

static void append_dim_label(GtkWidget *box, const char *text, gboolean fills)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", fills,
                                    "ellipsize", fills ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE,
                                    "max-width-chars", fills ? 1 : -1, NULL);
    gtk_widget_add_css_class(label, "dim-label");
    gtk_box_append(GTK_BOX(box), label);
}

static GtkWidget *row_new(DioPalette *self, const DioBoundCommand *binding, guint order)
{
    const DioCommand *command = binding->command;
    const char *description = command->description ? _(command->description) : NULL;
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    Item item = {command, G_ACTION(binding->action), order, binding->batch};

    gtk_box_append(GTK_BOX(box), gtk_image_new_from_icon_name(command->icon));
    gtk_box_append(GTK_BOX(box),
                   g_object_new(GTK_TYPE_LABEL, "label", _(command->label), "xalign", 0.0,
                                "width-chars", self->section == DIO_EVERY_SECTION ? 24 : 14, NULL));
    append_dim_label(box,
                     self->section == DIO_EVERY_SECTION ? dio_section_get_title(command->section)
                                                        : description,
                     TRUE);
    if (command->shortcut) {
        g_autofree char *accelerator = dio_command_get_accelerator(command);
        guint key = 0;
        GdkModifierType modifiers = 0;
        gtk_accelerator_parse(accelerator, &key, &modifiers);
        g_autofree char *text = gtk_accelerator_get_label(key, modifiers);
        append_dim_label(box, text, FALSE);
    }

    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "focusable", FALSE,
                                  "tooltip-text", description, NULL);
    dio_widget_set_accessible_name(row, _(command->label));
    g_object_set_data_full(G_OBJECT(row), "item", g_memdup2(&item, sizeof item), g_free);
    return row;
}

static void fill(DioPalette *self)
{
    const GPtrArray *bindings = dio_editor_get_commands(self->editor);

    for (guint i = 0; i < bindings->len; i++) {
        const DioBoundCommand *binding = bindings->pdata[i];
        DioSection section = binding->command->section;
        if (self->section == DIO_EVERY_SECTION || self->section == section)
            gtk_list_box_append(self->list, row_new(self, binding, section * bindings->len + i));
    }
}

static void dio_palette_show(GtkWidget *widget)
{
    DioPalette *self = DIO_PALETTE(widget);

    if (!gtk_list_box_get_row_at_index(self->list, 0))
        fill(self);
    dio_editor_refresh_commands(self->editor);
    gtk_editable_set_text(self->entry, "");
    search(self);
    GTK_WIDGET_CLASS(dio_palette_parent_class)->show(widget);
    gtk_widget_grab_focus(GTK_WIDGET(self->entry));
}

static void dio_palette_finalize(GObject *object)
{
    DioPalette *self = DIO_PALETTE(object);

    g_object_unref(self->editor);
    G_OBJECT_CLASS(dio_palette_parent_class)->finalize(object);
}

static void dio_palette_class_init(DioPaletteClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dio_palette_finalize;
    GTK_WIDGET_CLASS(klass)->show = dio_palette_show;
}

static void dio_palette_init(DioPalette *self)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    GtkEventController *keys = gtk_event_controller_key_new();

    self->entry = GTK_EDITABLE(gtk_search_entry_new());
    g_signal_connect_swapped(self->entry, "changed", G_CALLBACK(search), self);
    g_signal_connect_swapped(self->entry, "activate", G_CALLBACK(on_entry_activated), self);
    g_signal_connect_swapped(self->entry, "stop-search", G_CALLBACK(gtk_popover_popdown), self);
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
    gtk_widget_add_controller(GTK_WIDGET(self->entry), keys);

    self->list = GTK_LIST_BOX(gtk_list_box_new());
    gtk_list_box_set_sort_func(self->list, compare_rows, NULL, NULL);
    gtk_list_box_set_header_func(self->list, update_header, self, NULL);
    gtk_list_box_set_placeholder(
        self->list,
        dio_empty_state_new("edit-find-symbolic", _("No Results"), _("Try another word.")));
    g_signal_connect_swapped(self->list, "row-activated", G_CALLBACK(on_row_activated), self);

    gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->entry));
    gtk_box_append(GTK_BOX(box),
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                "min-content-height", 300, "max-content-height", 600,
                                "propagate-natural-height", TRUE, "width-request", 520, "child",
                                self->list, NULL));
    gtk_popover_set_child(GTK_POPOVER(self), box);
    gtk_popover_set_has_arrow(GTK_POPOVER(self), FALSE);
    gtk_widget_add_css_class(GTK_WIDGET(self), "palette");
}

GtkWidget *dio_palette_new(DioEditor *editor, DioSection section)
{
    DioPalette *self = g_object_new(DIO_TYPE_PALETTE, NULL);
    const char *prompt = section == DIO_EVERY_SECTION ? _("Search commands") : _("Search types");

    self->editor = g_object_ref(editor);
    self->section = section;
    g_object_set(self->entry, "placeholder-text", prompt, NULL);
    dio_widget_set_accessible_name(GTK_WIDGET(self->entry), prompt);
    dio_widget_set_accessible_name(GTK_WIDGET(self->list),
                                   section == DIO_EVERY_SECTION ? _("Commands") : _("Types"));
    return GTK_WIDGET(self);
}
