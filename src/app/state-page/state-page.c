#include "app/state-page/state-page.h"

#include "app/commands/commands.h"
#include "app/commands/operations.h"
#include "app/inspector/controls.h"
#include "app/inspector/field-row.h"
#include "app/inspector/pick-list.h"
#include "app/state-page/entry-row.h"
#include "app/state-page/presence.h"
#include "app/widgets.h"
#include "edit/state/named-slots.h"
#include "edit/state/parts.h"
#include "edit/state/state-edit.h"
#include "edit/state/value-edit.h"
#include "scene/explain/describe.h"
#include "scene/explain/leaf.h"

#include <glib/gi18n-lib.h>

#define DIO_TYPE_STATE_PAGE (dio_state_page_get_type())
G_DECLARE_FINAL_TYPE(DioStatePage, dio_state_page, DIO, STATE_PAGE, AdwBin)

struct _DioStatePage {
    AdwBin parent_instance;
    GtkWidget *stack, *header, *add, *top, *share, *others, *muted, *muted_label, *entries;
    GtkWidget *holder_icon, *holder_picker, *presence, *places, *set_name, *heading, *kept;
    GtkWidget *set_rows[2]; /* for a node's `state`, and for a geometry's */
    GTree *rows;            /* by DioEntry; each made when first needed */
    DioStateScope scope;
    DioRefresher *refresher;
    DioObject *chosen; /* owned: the holder within the selection that the user picked, or NULL */
    gboolean selection_is_stale, state_is_stale;
};

G_DEFINE_FINAL_TYPE(DioStatePage, dio_state_page, ADW_TYPE_BIN)

static DioDocument *get_document(const DioStatePage *self)
{
    return dio_editor_get_document(self->scope.editor);
}

static DioPath *get_primary(const DioStatePage *self)
{
    return dio_selection_get_primary(dio_editor_get_selection(self->scope.editor));
}

/* The selected node, what it wraps, and that shape's geometry; all borrowed. */
static GPtrArray *list_holders(DioPath *primary)
{
    GPtrArray *holders = g_ptr_array_new();
    DioNode *node = dio_path_get_node(primary);
    const DioNode *leaf = dio_node_get_only_leaf(node);

    g_ptr_array_add(holders, node);
    while (leaf && node != leaf) {
        node = DIO_NODE(dio_node_get_only_child(node)->target);
        g_ptr_array_add(holders, node);
    }

    const DioLinks *geometry = dio_node_get_geometry(node);
    for (guint i = 0; i < geometry->length; i++)
        g_ptr_array_add(holders, dio_links_target(geometry, i));
    return holders;
}

static GPtrArray *get_selected_nodes(DioEditor *editor)
{
    g_autoptr(GPtrArray) nodes = dio_selection_get_nodes(dio_editor_get_selection(editor));
    return dio_objects_new_from(nodes);
}

/* Brings the scope up to date with the selection and the user's choice of holder. */
static void update_scope(DioStatePage *self)
{
    DioStateScope *scope = &self->scope;
    DioPath *primary = get_primary(self);

    if (self->selection_is_stale) {
        g_clear_pointer(&scope->nodes, g_ptr_array_unref);
        scope->nodes = primary ? get_selected_nodes(scope->editor) : NULL;
        self->selection_is_stale = FALSE;
    }
    if (self->chosen) {
        g_autoptr(GPtrArray) holders = primary ? list_holders(primary) : g_ptr_array_new();
        if (!g_ptr_array_find(holders, self->chosen, NULL))
            g_clear_pointer(&self->chosen, dio_object_unref);
    }
    g_clear_pointer(&scope->holders, g_ptr_array_unref);
    if (primary)
        scope->holders =
            dio_state_scope_widen(scope, self->chosen ? self->chosen : scope->nodes->pdata[0]);
}

static DioExplanation *explain(const DioStatePage *self)
{
    g_autoptr(DioPath) leaf = dio_path_extend_to_leaf(get_primary(self));
    const DioLinks *list = dio_node_get_geometry(dio_path_get_node(leaf));
    DioGeometry *geometry = list->length == 1 ? dio_links_target(list, 0) : NULL;

    if (dio_object_is_a(self->chosen, &dio_geometry_type))
        geometry = DIO_GEOMETRY(self->chosen);
    return dio_explanation_new(dio_document_get_scene(get_document(self)), leaf, geometry);
}

static void show_entries(DioStatePage *self, const DioExplanation *explanation)
{
    g_autoptr(GArray) listed = explanation ? dio_explanation_list(explanation)
                                           : g_array_new(FALSE, FALSE, sizeof(DioEntry));
    GtkWidget *previous = NULL;
    guint next = 0;

    for (guint i = 0; i < listed->len; i++) {
        const DioEntry *entry = &g_array_index(listed, DioEntry, i);
        if (!g_tree_lookup(self->rows, entry))
            g_tree_insert(self->rows, g_memdup2(entry, sizeof *entry),
                          dio_entry_row_new(&self->scope, *entry));
    }
    for (GTreeNode *i = g_tree_node_first(self->rows); i; i = g_tree_node_next(i)) {
        GtkWidget *row = g_tree_node_value(i);
        const gboolean is_listed = next < listed->len && g_array_index(listed, DioEntry, next) ==
                                                             *(DioEntry *) g_tree_node_key(i);
        if (!gtk_widget_get_parent(row))
            gtk_box_insert_child_after(GTK_BOX(self->entries), row, previous);
        dio_entry_row_show(row, is_listed ? explanation : NULL);
        next += is_listed;
        previous = row;
    }
    self->scope.fresh = DIO_ENTRY_NONE;
}

static int compare_entries(gconstpointer a, gconstpointer b, gpointer data)
{
    return dio_entry_compare(a, b);
}

static void show_row(GtkWidget *row, GPtrArray *objects)
{
    dio_field_row_set_objects(DIO_FIELD_ROW(row), objects);
    dio_field_row_refresh(DIO_FIELD_ROW(row));
    gtk_widget_set_visible(row, objects != NULL);
}

static void show_holder(DioStatePage *self)
{
    GPtrArray *holders = self->scope.holders;
    const DioObject *holder = holders->pdata[0];
    const gboolean is_geometry = dio_object_is_a(holder, &dio_geometry_type);
    DioStateSet *set = dio_object_get_state_set(holder);
    g_autoptr(GPtrArray) sets = set && holders->len == 1 ? dio_objects_new_one(set) : NULL;
    g_autofree char *name =
        holders->len > 1
            ? g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u node", "%u nodes", holders->len),
                              holders->len)
            : g_strdup(dio_object_get_label(holder));

    const guint n_places = holders->len == 1 ? dio_object_count_uses(holder) : 1;
    g_autofree char *places = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "It is used in %u place, and state set here shows there.",
                    "It is used in %u places, and state set here shows in them all.", n_places),
        n_places);

    gtk_label_set_label(GTK_LABEL(self->places), places);
    gtk_widget_set_visible(self->places, n_places > 1);
    dio_picker_set_text(self->holder_picker, name, FALSE);
    dio_image_set_icon(self->holder_icon, dio_type_get_icon(holder->type));
    gtk_widget_set_sensitive(self->add, dio_document_owns(get_document(self), holder));
    show_row(self->set_rows[0], is_geometry ? NULL : holders);
    show_row(self->set_rows[1], is_geometry ? holders : NULL);
    show_row(self->set_name, sets);
    gtk_widget_set_visible(self->share, holders->len > 1);
}

static void show_heading(DioStatePage *self, const DioExplanation *explanation)
{
    const DioLinks *list = dio_node_get_geometry(dio_path_get_node(explanation->path));
    guint n = 0;

    for (guint i = 0; !explanation->geometry && i < list->length; i++)
        n += dio_geometry_get_state(dio_links_target(list, i)) != NULL;

    g_autofree char *text =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u geometry adds state of its own…",
                                    "%u geometries add state of their own…", n),
                        n);
    g_autofree char *leaf = dio_describe_instance(explanation->path);
    g_autofree char *heading = g_strdup_printf(_("In effect on “%s”"), leaf);
    g_autofree char *kept = dio_explanation_describe_kept(explanation);

    gtk_label_set_label(GTK_LABEL(self->kept), kept ? kept : "");
    gtk_widget_set_visible(self->kept, kept != NULL);
    gtk_label_set_label(GTK_LABEL(self->heading), heading);
    dio_small_button_set_text(self->others, text);
    gtk_widget_set_visible(self->others, n > 0);
}

static void show_muted(DioStatePage *self)
{
    const guint n = dio_state_scope_count_muted(&self->scope);
    g_autofree char *text = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%u entry is muted", "%u entries are muted", n), n);

    gtk_label_set_label(GTK_LABEL(self->muted_label), text);
    gtk_widget_set_visible(self->muted, n > 0);
}

static void refresh(gpointer data)
{
    DioStatePage *self = data;
    DioPath *primary = get_primary(self);

    if (self->state_is_stale) {
        self->state_is_stale = FALSE;
        update_scope(self);

        g_autoptr(DioExplanation) explanation = primary ? explain(self) : NULL;
        gtk_stack_set_visible_child_name(GTK_STACK(self->stack), primary ? "state" : "empty");
        show_entries(self, explanation);
        show_muted(self);
        if (primary) {
            show_holder(self);
            show_heading(self, explanation);
        }
    }
    if (primary)
        dio_presence_refresh(self->presence, primary);
}

static void on_view_changed(DioStatePage *self)
{
    dio_refresher_queue(self->refresher);
}

static void on_updated(DioStatePage *self)
{
    self->state_is_stale = TRUE;
    dio_refresher_queue(self->refresher);
}

static void refresh_now(DioStatePage *self)
{
    self->state_is_stale = TRUE;
    dio_refresher_queue_now(self->refresher);
}

/* A new name or number moves an attribute to another row, where its fields stay open. */
static void on_changed(DioStatePage *self, const DioChangeSet *set)
{
    const DioObject *object = set->length > 0 ? set->changes[0].object : NULL;

    if (object && set->changes[0].kind == DIO_CHANGE_SET &&
        dio_attribute_type_is_named(object->type) && gtk_widget_get_mapped(GTK_WIDGET(self)) &&
        (g_str_equal(set->changes[0].field->name, "name") ||
         g_str_equal(set->changes[0].field->name, "number")))
        self->scope.fresh = dio_entry_of_name(
            object->type, dio_attribute_type_get_class(object->type)->get_name(object));
}

static void on_selection_changed(DioStatePage *self)
{
    self->selection_is_stale = TRUE;
    refresh_now(self);
}

static void on_holder_chosen(gpointer data, const DioPicked *chosen)
{
    DioStatePage *self = data;

    g_clear_pointer(&self->chosen, dio_object_unref);
    self->chosen = chosen->number > 0 ? dio_object_ref(chosen->object) : NULL;
    refresh_now(self);
}

static void on_choose_holder(DioStatePage *self)
{
    g_autoptr(GPtrArray) holders = list_holders(get_primary(self));
    DioPickList *picks = dio_pick_list_new(on_holder_chosen, self);
    guint n_geometries = 0;

    for (guint i = 0; i < holders->len; i++) {
        DioObject *holder = holders->pdata[i];
        const DioStateSet *set = dio_object_get_state_set(holder);
        g_autofree char *summary = set ? dio_describe_object(set) : NULL;
        g_autofree char *label = dio_object_is_a(holder, &dio_geometry_type)
                                     ? g_strdup_printf(_("Geometry %u: %s"), ++n_geometries,
                                                       dio_object_get_label(holder))
                                     : g_strdup(dio_object_get_label(holder));

        dio_pick_list_add(picks, dio_type_get_icon(holder->type), label,
                          summary && *summary ? summary : _("Sets nothing"),
                          (DioPicked){(int) i, .object = holder});
        if (holder == self->scope.holders->pdata[0])
            dio_pick_list_mark(picks);
    }
    dio_pick_list_popup(picks, self->holder_picker);
}

static void on_add(DioStatePage *self)
{
    update_scope(self);
    if (!self->scope.holders || !gtk_widget_get_mapped(self->add))
        return;

    g_autoptr(DioExplanation) explanation = explain(self);
    dio_state_scope_offer_entries(&self->scope, &explanation->state, self->add);
}

/* A popover needs its anchor laid out, which takes the page a frame. */
static gboolean add_when_laid_out(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    DioStatePage *self = DIO_STATE_PAGE(widget);

    if (get_primary(self) && gtk_widget_get_mapped(widget) && gtk_widget_get_width(self->add) == 0)
        return G_SOURCE_CONTINUE;
    on_add(self);
    return G_SOURCE_REMOVE;
}

static gboolean run_add(DioEditor *editor, const DioCommand *command, gpointer self, GError **error)
{
    dio_editor_show_panel(editor, "state");
    gtk_widget_add_tick_callback(self, add_when_laid_out, NULL, NULL);
    return TRUE;
}

static gboolean run_unmute(DioEditor *editor, const DioCommand *command, gpointer self,
                           GError **error)
{
    dio_state_scope_unmute_all(&DIO_STATE_PAGE(self)->scope);
    return TRUE;
}

static gboolean has_muted(DioEditor *editor, const DioCommand *command, gpointer self)
{
    return dio_state_scope_count_muted(&DIO_STATE_PAGE(self)->scope) > 0;
}

static const DioCommand commands[] = {
    {"add-state", N_("Add State…"), DIO_SECTION_STRUCTURE, NULL, run_add,
     dio_command_needs_selection},
    {DIO_OPERATIONS(STRUCTURE, STATE)},
    {"unmute-state", N_("Unmute All State"), DIO_SECTION_DISPLAY, NULL, run_unmute, has_muted},
};

static void dio_state_page_finalize(GObject *object)
{
    DioStatePage *self = DIO_STATE_PAGE(object);

    g_clear_pointer(&self->scope.nodes, g_ptr_array_unref);
    g_clear_pointer(&self->scope.holders, g_ptr_array_unref);
    g_clear_pointer(&self->chosen, dio_object_unref);
    g_ptr_array_unref(self->scope.muted);
    g_clear_pointer(&self->rows, g_tree_unref);
    G_OBJECT_CLASS(dio_state_page_parent_class)->finalize(object);
}

static void dio_state_page_class_init(DioStatePageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = dio_state_page_finalize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/org/diorama/Diorama/ui/state-page.ui");
    gtk_widget_class_bind_template_child(widget_class, DioStatePage, stack);
    gtk_widget_class_bind_template_child(widget_class, DioStatePage, header);
    gtk_widget_class_bind_template_child(widget_class, DioStatePage, add);
    gtk_widget_class_bind_template_child(widget_class, DioStatePage, top);
    gtk_widget_class_bind_template_child(widget_class, DioStatePage, share);
    gtk_widget_class_bind_template_child(widget_class, DioStatePage, muted);
    gtk_widget_class_bind_template_child(widget_class, DioStatePage, muted_label);
    gtk_widget_class_bind_template_child(widget_class, DioStatePage, entries);
    gtk_widget_class_bind_template_callback(widget_class, on_add);
}

static void dio_state_page_init(DioStatePage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->scope.muted = dio_objects_new();
    self->scope.fresh = DIO_ENTRY_NONE;
    self->rows = g_tree_new_full(compare_entries, NULL, g_free, NULL);
    self->selection_is_stale = self->state_is_stale = TRUE;
    self->refresher = dio_refresher_new(GTK_WIDGET(self), refresh);

    self->holder_icon = gtk_image_new();
    self->holder_picker =
        dio_picker_new(self->holder_icon, TRUE, G_CALLBACK(on_choose_holder), self);
    dio_control_describe(self->holder_picker, _("Where state is added"),
                         _("Add to the selected node, or to its shape or geometry"));
    gtk_box_prepend(GTK_BOX(self->header), self->holder_picker);
    gtk_stack_add_named(GTK_STACK(self->stack),
                        dio_empty_state_new("dio-state-mode-symbolic", _("No Selection"),
                                            _("Select a node to see why it looks as it does")),
                        "empty");
}

GtkWidget *dio_state_page_new(DioEditor *editor)
{
    DioStatePage *self = g_object_new(DIO_TYPE_STATE_PAGE, NULL);

    self->scope.editor = editor;
    self->presence = dio_presence_new(editor);
    gtk_box_prepend(GTK_BOX(self->top), self->presence);
    self->places = dio_box_add(self->top, dio_long_label_new("dio-caution"));
    self->set_rows[0] = dio_box_add(
        self->top, dio_field_row_new(editor, dio_type_find_field(&dio_node_type, "state")));
    self->set_rows[1] = dio_box_add(
        self->top, dio_field_row_new(editor, dio_type_find_field(&dio_geometry_type, "state")));
    self->set_name = dio_box_add(
        self->top, dio_field_row_new(editor, dio_type_find_field(&dio_object_type, "name")));
    for (gsize i = 0; i < G_N_ELEMENTS(self->set_rows); i++)
        dio_field_row_set_label(DIO_FIELD_ROW(self->set_rows[i]), _("Its Own State"));
    self->heading = dio_box_add(self->top, dio_short_label_new("", "dio-note"));
    gtk_widget_add_css_class(self->heading, "dio-effect-heading");
    self->kept = dio_box_add(self->top, dio_long_label_new("dio-caution"));
    self->others =
        dio_box_add(self->top, dio_small_text_button_new("", G_CALLBACK(on_choose_holder), self));
    gtk_widget_add_css_class(self->others, "dio-link");
    gtk_box_reorder_child_after(GTK_BOX(self->top), self->share, self->set_name);
    dio_widget_report_input_to(GTK_WIDGET(self), editor);
    dio_editor_add_operations(editor, commands, G_N_ELEMENTS(commands), self);

    g_signal_connect_object(dio_editor_get_selection(editor), "changed",
                            G_CALLBACK(on_selection_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(get_document(self), "changed", G_CALLBACK(on_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(get_document(self), "updated", G_CALLBACK(on_updated), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(get_document(self), "history-changed", G_CALLBACK(refresh_now), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(editor, "view-changed", G_CALLBACK(on_view_changed), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
