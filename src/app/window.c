#include "app/window.h"

#include "app/commands/menus.h"
#include "app/commands/palette.h"
#include "app/editor-private.h"
#include "app/focus-keeper.h"
#include "app/resources.h"
#include "app/settings.h"
#include "app/start-page/recent.h"
#include "app/stray-motion.h"
#include "app/widgets.h"
#include "edit/draft.h"
#include "edit/exporting.h"
#include "scene/nodes/group.h"

#include <glib/gi18n-lib.h>
#include <gtksourceview/gtksource.h>

struct _DioWindow {
    AdwApplicationWindow parent_instance;
    AdwWindowTitle *title;
    AdwToastOverlay *toasts;
    AdwBin *content;
    GtkMenuButton *add_button, *palette_button, *menu_button;
    GtkWidget *undo_button, *redo_button, *start_tools, *end_tools;

    const DioWindowContents *contents;
    DioEditor *editor;
    AdwToast *toast; /* weak: the latest message */
    gboolean toast_undoes;
    gboolean close_when_saved;
    gboolean inhibiting;
    guint inhibition; /* 0 also where the desktop has no such thing */
};

G_DEFINE_FINAL_TYPE(DioWindow, dio_window, ADW_TYPE_APPLICATION_WINDOW)

static DioDocument *get_document(DioWindow *self)
{
    return dio_editor_get_document(self->editor);
}

static void dismiss_toast(DioWindow *self)
{
    if (self->toast)
        adw_toast_dismiss(self->toast);
    g_clear_weak_pointer(&self->toast);
}

static void on_toast_dismissed(DioWindow *self, AdwToast *toast)
{
    if (self->toast == toast)
        g_clear_weak_pointer(&self->toast);
}

static void on_toast(DioWindow *self, const char *message, gboolean undoable)
{
    /* A label of our own wraps, and takes no markup. */
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", message, "wrap", TRUE, "wrap-mode",
                                    PANGO_WRAP_WORD_CHAR, "max-width-chars", 80, "margin-top", 4,
                                    "margin-bottom", 4, NULL);
    AdwToast *toast = g_object_new(ADW_TYPE_TOAST, "custom-title", label, NULL);

    if (undoable)
        g_object_set(toast, "button-label", _("Undo"), "action-name", "editor.undo", NULL);
    dismiss_toast(self);
    g_set_weak_pointer(&self->toast, toast);
    self->toast_undoes = undoable;
    g_signal_connect_object(toast, "dismissed", G_CALLBACK(on_toast_dismissed), self,
                            G_CONNECT_SWAPPED);
    dio_window_add_toast(self, toast);
}

void dio_window_add_toast(DioWindow *self, AdwToast *toast)
{
    AdwToastOverlay *own = self->contents->get_toasts(adw_bin_get_child(self->content));

    adw_toast_overlay_add_toast(own ? own : self->toasts, toast);
}

static void update_title(DioWindow *self)
{
    DioDocument *document = get_document(self);
    const char *path = dio_document_get_path(document);
    g_autofree char *folder = path ? g_path_get_dirname(path) : NULL;
    g_autofree char *subtitle = folder ? g_filename_display_name(folder) : NULL;
    g_autofree char *title = g_strconcat(dio_document_get_title(document),
                                         dio_document_get_modified(document) ? " •" : "", NULL);
    g_autofree char *full_title = g_strdup_printf("%s – %s", title, g_get_application_name());

    adw_window_title_set_title(self->title, title);
    adw_window_title_set_subtitle(self->title, dio_document_is_saving(document) ? _("Saving…")
                                               : subtitle                       ? subtitle
                                                          : _("Not saved as a project"));
    if (g_strcmp0(full_title, gtk_window_get_title(GTK_WINDOW(self))) != 0)
        gtk_window_set_title(GTK_WINDOW(self), full_title);
}

static void inhibit_logout(DioWindow *self, gboolean inhibiting)
{
    GtkApplication *application = GTK_APPLICATION(g_application_get_default());

    if (inhibiting == self->inhibiting)
        return;
    self->inhibiting = inhibiting;
    if (inhibiting)
        self->inhibition =
            gtk_application_inhibit(application, GTK_WINDOW(self), GTK_APPLICATION_INHIBIT_LOGOUT,
                                    _("A project has changes that are not saved"));
    else if (self->inhibition)
        gtk_application_uninhibit(application, self->inhibition);
}

static void on_draft_failed(DioWindow *self, const GError *error)
{
    g_autofree char *message =
        g_strdup_printf(_("Unsaved work would not survive a crash: %s"), error->message);
    dio_editor_toast(self->editor, message, FALSE);
}

/* Made on demand: setting a tooltip costs a round trip to the display, and edits are many. */
static gboolean on_step_tooltip(GtkWidget *button, int x, int y, gboolean by_keyboard,
                                GtkTooltip *tooltip, DioWindow *self)
{
    DioDocument *document = get_document(self);
    const guint position = dio_document_get_position(document);
    g_autofree char *text = NULL;

    if (button == self->undo_button && position > 0)
        text = g_strdup_printf(_("Undo %s"), dio_document_get_step_label(document, position - 1));
    else if (button == self->redo_button && position < dio_document_get_n_steps(document))
        text = g_strdup_printf(_("Redo %s"), dio_document_get_step_label(document, position));
    gtk_tooltip_set_text(tooltip, text ? text : gtk_widget_get_tooltip_text(button));
    return TRUE;
}

static void on_history_changed(DioWindow *self)
{
    /* Its button would now undo something else. */
    if (self->toast_undoes)
        dismiss_toast(self);
    update_title(self);
    inhibit_logout(self, dio_document_get_modified(get_document(self)));
}

static void drop_editor(DioWindow *self)
{
    if (!self->editor)
        return;
    g_signal_handlers_disconnect_by_data(get_document(self), self);
    g_signal_handlers_disconnect_by_data(self->editor, self);
    inhibit_logout(self, FALSE);
    dio_editor_close(self->editor);
    dismiss_toast(self);
    gtk_window_set_focus(GTK_WINDOW(self), NULL);
    adw_bin_set_child(self->content, NULL);
    g_clear_object(&self->editor);
}

static void make_editor(DioWindow *self, DioDocument *document)
{
    drop_editor(self);
    self->editor = dio_editor_new(GTK_WINDOW(self), document);
    g_signal_connect_swapped(self->editor, "toast", G_CALLBACK(on_toast), self);
    self->contents->add_commands(self->editor);
}

static gboolean run_popup(DioEditor *editor, const DioCommand *command, gpointer data,
                          GError **error)
{
    DioWindow *self = data;
    gtk_menu_button_popup(command->section == DIO_SECTION_HELP ? self->palette_button
                                                               : self->add_button);
    return TRUE;
}

void dio_window_add_popup_commands(DioWindow *self)
{
    static const DioCommand popups[] = {
        {"add", N_("Add…"), DIO_SECTION_STRUCTURE, "<Shift>a", run_popup},
        {"palette", N_("Command Palette"), DIO_SECTION_HELP, "<Control>k", run_popup},
    };

    dio_editor_add_commands(self->editor, popups, G_N_ELEMENTS(popups), self);
}

void dio_window_set_document(DioWindow *self, DioDocument *document)
{
    dio_document_discard_draft(get_document(self));
    make_editor(self, document);

    GtkWidget *workspace = self->contents->make_workspace(self->editor);
    adw_bin_set_child(self->content, workspace);
    gtk_menu_button_set_popover(self->add_button, dio_palette_new(self->editor, DIO_SECTION_ADD));
    gtk_menu_button_set_popover(self->palette_button,
                                dio_palette_new(self->editor, DIO_EVERY_SECTION));
    gtk_widget_set_visible(self->start_tools, TRUE);
    gtk_widget_set_visible(self->end_tools, TRUE);
    gtk_widget_grab_focus(workspace);

    g_signal_connect_swapped(document, "history-changed", G_CALLBACK(on_history_changed), self);
    g_signal_connect_swapped(document, "notify", G_CALLBACK(update_title), self);
    g_signal_connect_swapped(document, "draft-failed", G_CALLBACK(on_draft_failed), self);
    dio_document_keep_draft(document);
    on_history_changed(self);
    dio_editor_refresh_commands(self->editor);
}

void dio_window_show_start(DioWindow *self)
{
    if (!adw_bin_get_child(self->content))
        adw_bin_set_child(self->content, self->contents->make_start_page());
}

static gboolean is_vacant(DioWindow *self)
{
    DioDocument *document = get_document(self);
    DioNode *root = dio_scene_get_root(dio_document_get_scene(document));

    return !dio_document_get_path(document) && !dio_document_get_modified(document) &&
           !dio_document_is_saving(document) && dio_document_get_n_steps(document) == 0 &&
           dio_object_is_a(root, &dio_group_type) && dio_node_get_children(root)->length == 0;
}

DioWindow *dio_window_present_document(DioWindow *self, DioDocument *document)
{
    DioWindow *window = is_vacant(self) ? self : dio_window_new_like(self);

    dio_window_set_document(window, document);
    gtk_window_present(GTK_WINDOW(window));
    return window;
}

DioEditor *dio_window_get_editor(DioWindow *self)
{
    return self->editor;
}

void dio_window_finish_typing(DioWindow *self)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));

    /* The shader editor keeps the focus: after a save, the next keys are text still. */
    dio_editor_finish_typing(self->editor);
    if (GTK_IS_EDITABLE(focus) || (GTK_IS_TEXT_VIEW(focus) && !GTK_SOURCE_IS_VIEW(focus)))
        gtk_widget_grab_focus(adw_bin_get_child(self->content));
}

static gboolean on_key_pressed(GtkEventController *controller, guint key, guint code,
                               GdkModifierType state, DioWindow *self)
{
    return self->editor &&
           dio_editor_handle_key(self->editor, gtk_event_controller_get_current_event(controller));
}

static char *get_play_icon(gpointer self, gboolean playing)
{
    return g_strdup(playing ? "media-playback-pause-symbolic" : "media-playback-start-symbolic");
}

/* Built when it is first wanted: its widgets would delay every opening. */
static void make_menu(GtkMenuButton *button, gpointer data)
{
    DioWindow *self = data;

    if (g_object_get_data(G_OBJECT(self->editor), "has-menu"))
        return;
    g_autoptr(GMenuModel) menu = dio_menu_new_main(self->editor);
    gtk_menu_button_set_menu_model(button, menu);
    g_object_set_data(G_OBJECT(self->editor), "has-menu", self);
}

void dio_window_abandon(DioWindow *self)
{
    dio_document_discard_draft(get_document(self));
    gtk_window_destroy(GTK_WINDOW(self));
}

static gboolean dio_window_close_request(GtkWindow *window)
{
    DioWindow *self = DIO_WINDOW(window);

    dio_window_finish_typing(self);
    self->close_when_saved = dio_document_is_saving(get_document(self));
    if (self->close_when_saved)
        return GDK_EVENT_STOP;
    if (dio_document_get_modified(get_document(self)) ||
        dio_document_has_lost_file(get_document(self)))
        self->contents->ask_to_close(self);
    else
        dio_window_abandon(self);
    return GDK_EVENT_STOP;
}

void dio_window_follow_save(DioWindow *self, DioSaveNews news)
{
    update_title(self);
    dio_editor_refresh_commands(self->editor);
    if (news != DIO_SAVE_FAILED && !dio_document_is_saving(get_document(self)))
        dio_recent_add(dio_document_get_path(get_document(self)));
    if (news == DIO_SAVE_FAILED)
        self->close_when_saved = FALSE;
    else if (news == DIO_SAVE_DONE_TO_CLOSE || self->close_when_saved)
        gtk_window_close(GTK_WINDOW(self));
}

static void dio_window_unmap(GtkWidget *widget)
{
    int width, height;

    gtk_window_get_default_size(GTK_WINDOW(widget), &width, &height);
    dio_settings_set_size("window-width", width);
    dio_settings_set_size("window-height", height);
    g_settings_set_boolean(dio_get_settings(), "window-maximized",
                           gtk_window_is_maximized(GTK_WINDOW(widget)));
    GTK_WIDGET_CLASS(dio_window_parent_class)->unmap(widget);
}

/* For the style sheets, in which GTK 4.8 has no media queries. */
static void follow_contrast(GtkWidget *self)
{
    if (adw_style_manager_get_high_contrast(adw_style_manager_get_default()))
        gtk_widget_add_css_class(self, "high-contrast");
    else
        gtk_widget_remove_css_class(self, "high-contrast");
}

static void dio_window_dispose(GObject *object)
{
    drop_editor(DIO_WINDOW(object));
    G_OBJECT_CLASS(dio_window_parent_class)->dispose(object);
}

static void dio_window_class_init(DioWindowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dio_window_dispose;
    widget_class->unmap = dio_window_unmap;
    GTK_WINDOW_CLASS(klass)->close_request = dio_window_close_request;

    gtk_widget_class_set_template_from_resource(widget_class, DIO_RESOURCE_PATH "/window.ui");
    gtk_widget_class_bind_template_child(widget_class, DioWindow, title);
    gtk_widget_class_bind_template_child(widget_class, DioWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, DioWindow, content);
    gtk_widget_class_bind_template_child(widget_class, DioWindow, add_button);
    gtk_widget_class_bind_template_child(widget_class, DioWindow, palette_button);
    gtk_widget_class_bind_template_child(widget_class, DioWindow, menu_button);
    gtk_widget_class_bind_template_child(widget_class, DioWindow, undo_button);
    gtk_widget_class_bind_template_child(widget_class, DioWindow, redo_button);
    gtk_widget_class_bind_template_child(widget_class, DioWindow, start_tools);
    gtk_widget_class_bind_template_child(widget_class, DioWindow, end_tools);
    gtk_widget_class_bind_template_callback(widget_class, get_play_icon);
}

static void dio_window_init(DioWindow *self)
{
    GtkEventController *keys = gtk_event_controller_key_new();

    gtk_widget_init_template(GTK_WIDGET(self));
    dio_widget_describe(GTK_WIDGET(self->menu_button), _("Main Menu"));
    dio_widget_set_accessible_name(GTK_WIDGET(self->add_button), _("Add"));
    dio_widget_set_accessible_name(GTK_WIDGET(self->palette_button), _("Command Palette"));
    gtk_menu_button_set_create_popup_func(self->menu_button, make_menu, self, NULL);
    g_signal_connect(self->undo_button, "query-tooltip", G_CALLBACK(on_step_tooltip), self);
    g_signal_connect(self->redo_button, "query-tooltip", G_CALLBACK(on_step_tooltip), self);
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::high-contrast",
                            G_CALLBACK(follow_contrast), self, G_CONNECT_SWAPPED);
    follow_contrast(GTK_WIDGET(self));
    dio_focus_keeper_attach(GTK_WINDOW(self));
    dio_window_drop_stray_motion(GTK_WINDOW(self));
}

DioWindow *dio_window_new(GtkApplication *application, const DioWindowContents *contents)
{
    GSettings *settings = dio_get_settings();
    DioWindow *self =
        g_object_new(DIO_TYPE_WINDOW, "accessible-role", GTK_ACCESSIBLE_ROLE_WINDOW, "application",
                     application, "default-width", g_settings_get_int(settings, "window-width"),
                     "default-height", g_settings_get_int(settings, "window-height"), "maximized",
                     g_settings_get_boolean(settings, "window-maximized"), NULL);
    g_autoptr(DioDocument) empty = dio_document_new();
    /* A group of its own, so that its dialogs block no other project. */
    g_autoptr(GtkWindowGroup) group = gtk_window_group_new();

    gtk_window_group_add_window(group, GTK_WINDOW(self));
    self->contents = contents;
    make_editor(self, empty);
    return self;
}

DioWindow *dio_window_new_like(DioWindow *self)
{
    return dio_window_new(gtk_window_get_application(GTK_WINDOW(self)), self->contents);
}

GList *dio_window_list(void)
{
    GtkApplication *application = GTK_APPLICATION(g_application_get_default());
    GList *windows = NULL;

    for (GList *item = gtk_application_get_windows(application); item; item = item->next)
        if (DIO_IS_WINDOW(item->data))
            windows = g_list_prepend(windows, item->data);
    return g_list_reverse(windows);
}
