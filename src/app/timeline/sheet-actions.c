#include "app/timeline/sheet-actions.h"

#include "app/timeline/tool-bar.h"

#include <glib/gi18n-lib.h>

#define COPIED "dio-copied-keys"

/* Edits wait while a drag holds a transaction open. */
static gboolean is_busy(DioSheet *self)
{
    return dio_document_in_transaction(self->document);
}

static void finish(DioSheet *self, GError *error)
{
    dio_editor_report(self->editor, error);
    g_clear_error(&error);
    dio_sheet_keys_changed(self);
}

static void on_delete(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DioSheet *self = data;
    GError *error = NULL;

    if (!is_busy(self))
        dio_edit_delete_keys(self->document, self->keys, &error);
    finish(self, error);
}

static void on_copy(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DioSheet *self = data;
    g_object_set_data_full(data, COPIED, dio_key_snapshot_new(self->keys),
                           (GDestroyNotify) dio_key_snapshot_free);
    finish(self, NULL);
}

static void on_cut(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    on_copy(action, parameter, self);
    on_delete(action, parameter, self);
}

static void on_paste(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DioSheet *self = data;
    GError *error = NULL;

    if (!is_busy(self))
        dio_edit_paste_keys(self->document, self->keys, g_object_get_data(data, COPIED),
                            dio_sheet_get_track(self, self->row),
                            dio_document_get_time(self->document), &error);
    finish(self, error);
}

static void on_ease(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DioSheet *self = data;
    GError *error = NULL;
    dio_edit_ease_keys(self->document, self->keys, g_variant_get_int32(parameter), &error);
    finish(self, error);
}

static void on_tangents(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DioSheet *self = data;
    GError *error = NULL;
    dio_edit_reset_tangents(self->document, self->keys, g_variant_get_int32(parameter), &error);
    finish(self, error);
}

static void on_reverse(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DioSheet *self = data;
    GError *error = NULL;

    if (!is_busy(self))
        dio_edit_move_keys(self->document, self->keys, NULL,
                           &(DioKeyMove){(self->selected.from + self->selected.to) / 2, -1},
                           &error);
    finish(self, error);
}

static void on_insert(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DioSheet *self = data;

    if (!is_busy(self))
        dio_sheet_insert_key(self, dio_document_get_time(self->document));
}

static void on_inspect(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DioSheet *self = data;

    dio_selection_inspect(dio_editor_get_selection(self->editor),
                          dio_sheet_get_track(self, self->row));
    dio_editor_show_panel(self->editor, "fields");
}

static void select_span(DioSheet *self, gboolean every_row, double from, double to)
{
    dio_key_set_clear(self->keys);
    for (guint row = 0; row < self->tracks->len; row++)
        if (dio_sheet_get_track(self, row) &&
            (row == self->row || (every_row && !self->shows_curves)))
            dio_key_set_add_span(self->keys, self->tracks->pdata[row], from, to);
    finish(self, NULL);
}

static void on_select_all(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    select_span(self, TRUE, -HUGE_VAL, HUGE_VAL);
}

static void on_select_now(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DioSheet *self = data;
    select_span(self, FALSE, dio_document_get_time(self->document),
                dio_document_get_time(self->document));
}

static void on_escape(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DioSheet *self = data;
    dio_sheet_cancel_drag(self);
    dio_key_set_clear(self->keys);
    finish(self, NULL);
}

static void on_fit(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dio_sheet_fit(self);
}

static void on_view(GSimpleAction *action, GVariant *state, gpointer self)
{
    g_simple_action_set_state(action, state);
    dio_sheet_show_curves(self, g_str_equal(g_variant_get_string(state, NULL), "curves"));
}

static void on_loop(GSimpleAction *action, GVariant *state, gpointer data)
{
    DioSheet *self = data;
    GError *error = NULL;

    dio_edit_set_named(self->document, dio_sheet_get_track(self, self->row), "loop",
                       &DIO_VALUE(ENUM, .integer = g_variant_get_int32(state)), &error);
    finish(self, error);
}

static void on_delete_track(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DioSheet *self = data;
    GError *error = NULL;
    dio_edit_delete(self->document, dio_sheet_get_track(self, self->row), &error);
    finish(self, error);
}

static void on_loop_selected(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DioSheet *self = data;

    self->playback->from = self->selected.from;
    self->playback->to = self->selected.to;
    self->playback->looping = TRUE;
    dio_playback_changed(self->playback);
}

static void add_choices(GMenu *menu, const DioChoice *choices, const char *action)
{
    for (int i = 0; choices[i].name; i++) {
        g_autoptr(GMenuItem) item = g_menu_item_new(_(choices[i].label), NULL);
        g_menu_item_set_action_and_target(item, action, "i", i);
        g_menu_append_item(menu, item);
    }
}

GMenu *dio_sheet_easing_menu_new(void)
{
    GMenu *menu = g_menu_new();
    add_choices(menu, DIO_INTERPOLATION_CHOICES, "keys.ease");

    GMenu *tangents = dio_menu_add_section(menu);
    g_menu_append(tangents, _("Smooth Tangents"), "keys.tangents(0)");
    g_menu_append(tangents, _("Flat Tangents"), "keys.tangents(1)");
    return menu;
}

GMenu *dio_sheet_repeat_menu_new(void)
{
    GMenu *menu = g_menu_new();
    add_choices(menu, dio_loop_choices, "keys.loop");
    return menu;
}

static void show_menu(DioSheet *self, double x, double y)
{
    g_autoptr(GMenu) menu = g_menu_new();
    g_autoptr(GMenu) easings = dio_sheet_easing_menu_new();
    g_autoptr(GMenu) loops = dio_sheet_repeat_menu_new();

    g_menu_append(menu, _("Add a Key at the Playhead"), "keys.insert");
    g_menu_append(menu, _("Cut Keys"), "keys.cut");
    g_menu_append(menu, _("Copy Keys"), "keys.copy");
    g_menu_append(menu, _("Paste Keys at the Playhead"), "keys.paste");
    g_menu_append(menu, _("Delete Keys"), "keys.delete");

    GMenu *section = dio_menu_add_section(menu);
    g_menu_append_submenu(section, _("Easing"), G_MENU_MODEL(easings));
    g_menu_append(section, _("Reverse Keys"), "keys.reverse");
    g_menu_append(section, _("Play Only These Keys"), "keys.loop-selected");

    section = dio_menu_add_section(menu);
    g_menu_append_submenu(section, _("Repeat Track"), G_MENU_MODEL(loops));
    g_menu_append(section, _("Show the Track’s Fields"), "keys.inspect");
    g_menu_append(section, _("Delete Track"), "keys.delete-track");
    dio_menu_popup_at(menu, gtk_widget_get_parent(GTK_WIDGET(self)), x, y);
}

static void on_menu(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DioSheet *self = data;
    show_menu(self, DIO_SHEET_NAMES, dio_sheet_row_to_y(self, self->row));
}

static void on_secondary_click(DioSheet *self, int n_presses, double x, double y)
{
    if (!is_busy(self))
        show_menu(self, x, y);
}

static void set_state(GActionMap *actions, const char *name, int number)
{
    g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(actions, name)),
                              g_variant_new_int32(number));
}

static void update_actions(DioSheet *self, GActionMap *actions)
{
    static const char *const need_keys[] = {"delete", "copy", "cut", "ease", "tangents"};
    static const char *const need_track[] = {"insert", "inspect", "loop", "delete-track"};
    const DioKeyframes *track = dio_sheet_get_track(self, self->row);
    const DioKeySummary *selected = &self->selected;

    for (gsize i = 0; i < G_N_ELEMENTS(need_keys); i++)
        dio_action_map_enable(actions, need_keys[i], selected->count > 0);
    dio_action_map_enable(actions, "reverse", selected->to > selected->from);
    dio_action_map_enable(actions, "loop-selected", selected->to > selected->from);
    dio_action_map_enable(actions, "paste", g_object_get_data(G_OBJECT(self), COPIED) != NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(need_track); i++)
        dio_action_map_enable(actions, need_track[i], track != NULL);
    set_state(actions, "loop", track ? track->loop : -1);
    set_state(actions, "ease",
              selected->count
                  ? (int) dio_keyframes_get_interpolation(selected->track, selected->index)
                  : -1);
}

void dio_sheet_actions_add(DioSheet *sheet, GtkWidget *panel)
{
    static const GActionEntry entries[] = {
        {"delete", on_delete},
        {"copy", on_copy},
        {"cut", on_cut},
        {"paste", on_paste},
        {"ease", on_ease, "i", "0"},
        {"tangents", on_tangents, "i"},
        {"reverse", on_reverse},
        {"insert", on_insert},
        {"inspect", on_inspect},
        {"select-all", on_select_all},
        {"select-now", on_select_now},
        {"escape", on_escape},
        {"fit", on_fit},
        {"view", NULL, "s", "'keys'", on_view},
        {"loop", on_loop, "i", "0"},
        {"delete-track", on_delete_track},
        {"loop-selected", on_loop_selected},
        {"menu", on_menu},
    };
    static const char *const keys[][2] = {
        {"Delete|KP_Delete|BackSpace", "keys.delete"},
        {"<Control>c", "keys.copy"},
        {"<Control>x", "keys.cut"},
        {"<Control>v", "keys.paste"},
        {"<Control>a", "keys.select-all"},
        {"Return", "keys.select-now"},
        {"Insert|i", "keys.insert"},
        {"<Alt>Return", "keys.inspect"},
        {"Escape", "keys.escape"},
        {"Home|f", "keys.fit"},
        {"Menu|<Shift>F10", "keys.menu"},
    };
    GActionMap *actions =
        dio_widget_add_actions(panel, "keys", entries, G_N_ELEMENTS(entries), sheet);

    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        dio_widget_add_key(GTK_WIDGET(sheet), keys[i][0], keys[i][1]);
    dio_sheet_add_arrow_keys(sheet);
    dio_widget_add_secondary_click(GTK_WIDGET(sheet), G_CALLBACK(on_secondary_click));
    g_signal_connect_object(sheet, "changed", G_CALLBACK(update_actions), actions, 0);
    update_actions(sheet, actions);
}
