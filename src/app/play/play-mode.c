#include "app/play/play-mode.h"

#include "app/play/player.h"
#include "app/play/sync-bar.h"
#include "edit/animation/playback.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioEditor *editor; /* owned */
    DioPlayback *playback;
    GtkWidget *area, *plate;
    DioAudience *audience;
    gboolean is_live;
} PlayMode;

static void follow(PlayMode *self)
{
    const gboolean is_live = dio_playback_is_live(self->playback);

    if (is_live != self->is_live) {
        self->is_live = is_live;
        gtk_widget_set_visible(self->plate, is_live);
        dio_audience_set_attention(self->audience,
                                   is_live ? DIO_ATTENTION_ALL : DIO_ATTENTION_NONE);
        if (is_live)
            gtk_widget_grab_focus(self->area);
    }
    dio_audience_follow(self->audience);
}

static void on_updated(PlayMode *self)
{
    if (self->playback->playing || dio_live_get(self->playback->document)->link)
        follow(self);
}

static gboolean on_key_pressed(PlayMode *self, guint keyval)
{
    if (self->is_live && keyval == GDK_KEY_Escape) {
        dio_playback_stop(self->playback);
        return GDK_EVENT_STOP;
    }
    /* The viewport does not show what would be deleted. */
    return self->is_live && (keyval == GDK_KEY_Delete || keyval == GDK_KEY_KP_Delete);
}

static gboolean toggle_sync(DioEditor *editor, const DioCommand *command, gpointer data,
                            GError **error)
{
    dio_sync_toggle(dio_editor_get_document(editor), dio_editor_get_window(editor));
    return TRUE;
}

static gboolean is_syncing(DioEditor *editor, const DioCommand *command, gpointer data)
{
    return dio_live_get(dio_editor_get_document(editor))->link != NULL;
}

static gboolean open_player(DioEditor *editor, const DioCommand *command, gpointer data,
                            GError **error)
{
    DioDocument *document = dio_editor_get_document(editor);
    g_autoptr(DioDocument) copy = dio_document_copy_for_player(document, error);
    GtkWindow *player =
        copy ? dio_player_new(gtk_window_get_application(dio_editor_get_window(editor)), copy,
                              dio_document_get_title(document), NULL, error)
             : NULL;

    if (!player)
        return FALSE;
    dio_playback_set_playing(dio_playback_get(document), FALSE, 0);
    /* The player needs the ports. */
    dio_live_stop_sync(dio_live_get(document));
    gtk_window_present(player);
    return TRUE;
}

static const DioCommand commands[] = {
    {"open-player", N_("Open in Player"), DIO_SECTION_ANIMATION, "F5", open_player,
     .description = N_("Show only the scene, through its camera, as “diorama --play” does")},
    {"sync", N_("Sync"), DIO_SECTION_ANIMATION, NULL, toggle_sync, NULL, is_syncing,
     .icon = "dio-sync-symbolic",
     .description = N_("Let the scene’s Sync engines use the network")},
};

/* Toasts rise from the same edge of the viewport. */
#define ABOVE_TOASTS 80

static GtkWidget *make_plates(PlayMode *self)
{
    GtkWidget *box =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, "halign",
                     GTK_ALIGN_CENTER, "valign", GTK_ALIGN_END, "margin-bottom", ABOVE_TOASTS,
                     "margin-start", 6, "margin-end", 6, NULL);
    GtkWidget *label;

    self->plate = dio_play_plate_new("dio-touch-sensor-symbolic", &label);
    gtk_label_set_text(GTK_LABEL(label), _("Play mode: the pointer goes to the sensors"));
    gtk_box_append(GTK_BOX(self->plate),
                   g_object_new(GTK_TYPE_BUTTON, "label", _("Stop"), "action-name", "editor.stop",
                                "tooltip-text", _("Stop, and forget what was clicked (Escape)"),
                                "focus-on-click", FALSE, NULL));
    gtk_widget_set_visible(self->plate, FALSE);
    gtk_box_append(GTK_BOX(box), dio_sync_bar_new(self->playback->document, FALSE));
    gtk_box_append(GTK_BOX(box), self->plate);
    return box;
}

static void detach(PlayMode *self)
{
    DioDocument *document = self->playback->document;

    g_signal_handlers_disconnect_by_data(self->playback, self);
    g_signal_handlers_disconnect_by_data(self->editor, self);
    g_signal_handlers_disconnect_by_data(document, self);
    g_signal_handlers_disconnect_by_data(dio_live_get(document), self->editor);
    dio_audience_free(self->audience);
    g_object_unref(self->editor);
    g_free(self);
}

void dio_play_mode_attach(DioEditor *editor, GtkWidget *area, DioStageFunc get_stage, gpointer data)
{
    DioDocument *document = dio_editor_get_document(editor);
    GtkEventController *keys = gtk_event_controller_key_new();
    PlayMode *self = g_new(PlayMode, 1);

    *self = (PlayMode){g_object_ref(editor), dio_playback_get(document), area,
                       .audience = dio_audience_new(document, area, get_stage, data)};
    gtk_overlay_add_overlay(GTK_OVERLAY(gtk_widget_get_parent(area)), make_plates(self));
    dio_editor_add_commands(editor, commands, G_N_ELEMENTS(commands), NULL);
    gtk_widget_add_controller(area, keys);

    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
    g_signal_connect_swapped(area, "unrealize", G_CALLBACK(dio_live_stop_sync),
                             dio_live_get(document));
    g_signal_connect_swapped(area, "destroy", G_CALLBACK(detach), self);
    g_signal_connect_swapped(self->playback, "changed", G_CALLBACK(follow), self);
    g_signal_connect_swapped(editor, "view-changed", G_CALLBACK(on_updated), self);
    g_signal_connect_data(document, "updated", G_CALLBACK(on_updated), self, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_swapped(dio_live_get(document), "sync-changed",
                             G_CALLBACK(dio_editor_refresh_commands), editor);
}
