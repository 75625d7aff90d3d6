#include "app/timeline/clip-button.h"

#include "app/inspector/controls.h"
#include "app/timeline/tool-bar.h"
#include "core/text.h"
#include "edit/animation/clips.h"

#include <glib/gi18n-lib.h>

static DioEditor *get_editor(gpointer button)
{
    return g_object_get_data(button, "editor");
}

static DioDocument *get_document(gpointer button)
{
    return dio_editor_get_document(get_editor(button));
}

static void refresh(gpointer button)
{
    DioClip *clip = dio_document_get_active_clip(get_document(button));
    GtkLabel *label = GTK_LABEL(gtk_menu_button_get_child(button));
    gtk_label_set_text(label, clip ? dio_object_get_label(clip) : _("Clips"));
}

static void on_activate(GSimpleAction *action, GVariant *id, gpointer button)
{
    DioClip *clip = dio_graph_find(dio_document_get_graph(get_document(button)),
                                   g_variant_get_string(id, NULL));
    if (dio_object_is_a(clip, &dio_clip_type))
        dio_edit_activate_clip(get_document(button), clip);
}

static void on_add(GSimpleAction *action, GVariant *copy, gpointer button)
{
    dio_edit_add_clip(get_document(button), dio_document_get_active_clip(get_document(button)),
                      g_variant_get_boolean(copy));
}

static void on_delete(GSimpleAction *action, GVariant *parameter, gpointer button)
{
    DioClip *clip = dio_document_get_active_clip(get_document(button));
    g_autoptr(GError) error = NULL;

    if (clip && dio_edit_delete_clip(get_document(button), clip, &error))
        dio_editor_toast(get_editor(button), _("Deleted the clip and its keys"), TRUE);
    dio_editor_report(get_editor(button), error);
}

static void on_name_entered(GtkWidget *entry, gpointer button)
{
    DioDocument *document = get_document(button);
    DioClip *clip = dio_document_get_active_clip(document);
    const DioValue name = DIO_VALUE_STRING(gtk_editable_get_text(GTK_EDITABLE(entry)));

    if (!clip || g_strcmp0(name.string, dio_text_show(clip->object.name)) != 0) {
        dio_document_begin(document, _("Rename Clip"));
        dio_document_end(document,
                         dio_edit_set_named(document, clip ? clip : dio_edit_gather_clip(document),
                                            "name", &name, NULL));
    }
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(entry, GTK_TYPE_POPOVER)));
}

static void on_rename(GSimpleAction *action, GVariant *parameter, gpointer button)
{
    DioClip *clip = dio_document_get_active_clip(get_document(button));
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", clip ? dio_object_get_label(clip) : "",
                                    "placeholder-text", _("Clip name"), NULL);
    GtkPopover *popover = g_object_new(GTK_TYPE_POPOVER, "child", entry, NULL);
    GtkAllocation place;

    dio_control_describe(entry, _("Clip name"), NULL);
    g_signal_connect_object(entry, "activate", G_CALLBACK(on_name_entered), button, 0);
    gtk_widget_get_allocation(button, &place);
    gtk_popover_set_pointing_to(popover, &place);
    dio_popover_show_once(popover, gtk_widget_get_parent(button));
}

/* A menu takes one underscore for a mnemonic. The caller frees it. */
static char *escape(const char *text)
{
    GString *label = g_string_new(text);

    g_string_replace(label, "_", "__", 0);
    return g_string_free(label, FALSE);
}

/* A section for the group of the clip at @first, with an action of its own for the tick. */
static void add_group(GMenu *menu, const GPtrArray *clips, guint first, GActionMap *actions,
                      gpointer button)
{
    const char *group = ((DioClip *) clips->pdata[first])->group;
    const DioClip *active = dio_clips_find_active(clips, group);
    g_autofree char *name = g_strdup_printf("activate-%u", first),
                    *detailed = g_strconcat("clip.", name, NULL);
    g_autoptr(GSimpleAction) action = g_simple_action_new_stateful(
        name, G_VARIANT_TYPE_STRING, g_variant_new_string(active ? active->object.id : ""));
    g_autoptr(GMenu) section = g_menu_new();

    g_signal_connect(action, "activate", G_CALLBACK(on_activate), button);
    g_action_map_add_action(actions, G_ACTION(action));
    for (guint i = first; i < clips->len; i++) {
        const DioClip *clip = clips->pdata[i];
        if (g_strcmp0(clip->group, group) != 0)
            continue;

        g_autofree char *label = escape(dio_object_get_label(clip));
        g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
        g_menu_item_set_action_and_target(item, detailed, "s", clip->object.id);
        g_menu_append_item(section, item);
    }
    g_menu_append_section(menu, dio_text_show(group), G_MENU_MODEL(section));
}

static void fill_menu(GtkMenuButton *button, gpointer actions)
{
    const GPtrArray *clips = dio_document_get_clips(get_document(button));
    const DioClip *active = dio_document_get_active_clip(get_document(button));
    g_autoptr(GHashTable) groups = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GMenu) menu = g_menu_new();

    for (guint i = 0; i < clips->len; i++) {
        const char *group = ((DioClip *) clips->pdata[i])->group;
        if (g_hash_table_add(groups, (gpointer) (group ? group : "")))
            add_group(menu, clips, i, actions, button);
    }

    GMenu *section = dio_menu_add_section(menu);
    g_menu_append(section, _("New Clip"), "clip.add(false)");
    g_menu_append(section, _("Duplicate Clip"), "clip.add(true)");
    g_menu_append(section, active ? _("Rename Clip…") : _("Name This Animation…"), "clip.rename");
    g_menu_append(section, _("Delete Clip"), "clip.delete");

    dio_action_map_enable(actions, "delete", active != NULL);

    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void queue_refresh(GObject *button)
{
    dio_refresher_queue(g_object_get_data(button, "refresher"));
}

void dio_clip_button_add(GtkWidget *bar, DioEditor *editor)
{
    static const GActionEntry entries[] = {

        {"add", on_add, "b"},
        {"rename", on_rename},
        {"delete", on_delete},
    };
    GtkWidget *button = dio_tool_bar_add_menu(
        bar, NULL, NULL, _("Clips"), _("The active clip: a named set of keys, of which one plays"));
    GtkWidget *label = dio_short_label_new(NULL, NULL);

    gtk_label_set_max_width_chars(GTK_LABEL(label), 18);
    g_object_set(button, "child", label, "always-show-arrow", TRUE, NULL);
    g_object_set_data_full(G_OBJECT(button), "editor", g_object_ref(editor), g_object_unref);
    g_object_set_data(G_OBJECT(button), "refresher", dio_refresher_new(button, refresh));
    gtk_menu_button_set_create_popup_func(
        GTK_MENU_BUTTON(button), fill_menu,
        dio_widget_add_actions(button, "clip", entries, G_N_ELEMENTS(entries), button), NULL);
    g_signal_connect_object(dio_editor_get_document(editor), "changed", G_CALLBACK(queue_refresh),
                            button, G_CONNECT_SWAPPED);
    g_signal_connect_object(dio_editor_get_selection(editor), "changed", G_CALLBACK(queue_refresh),
                            button, G_CONNECT_SWAPPED);
}
