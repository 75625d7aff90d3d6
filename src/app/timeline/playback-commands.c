#include "app/timeline/playback-commands.h"

#include "app/commands/operations.h"
#include "app/inspector/controls.h"
#include "edit/animation/motion-path.h"
#include "edit/animation/playback.h"
#include "edit/animation/scope.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioEditor *editor;
    DioPlayback *playback;
    GtkWidget *window; /* weak; set while its frame clock drives the time */
    guint tick, path_source, clock_source;
    gint64 last_frame;
    gboolean shows_path;
} Player;

static gboolean on_tick(GtkWidget *window, GdkFrameClock *clock, gpointer data)
{
    Player *self = data;
    const gint64 now = gdk_frame_clock_get_frame_time(clock);

    if (self->last_frame)
        dio_playback_advance(self->playback, (double) (now - self->last_frame) / G_USEC_PER_SEC,
                             g_get_real_time());
    self->last_frame = now;
    return G_SOURCE_CONTINUE;
}

static void set_ticking(Player *self, gboolean ticking)
{
    if (!ticking && self->window) {
        gtk_widget_remove_tick_callback(self->window, self->tick);
        g_clear_weak_pointer(&self->window);
    } else if (ticking && !self->window) {
        g_set_weak_pointer(&self->window, GTK_WIDGET(dio_editor_get_window(self->editor)));
        self->last_frame = 0;
        self->tick = gtk_widget_add_tick_callback(self->window, on_tick, self, NULL);
    }
}

/* A scene's clocks go on while it is paused: this runs just after each second begins. */
static gboolean keep_clock(gpointer data)
{
    Player *self = data;
    const gint64 now = g_get_real_time();
    const gboolean needed = !self->playback->playing && dio_playback_has_clock(self->playback);

    if (needed)
        dio_playback_keep_clock(self->playback, now);
    /* That update has queued another call. */
    g_clear_handle_id(&self->clock_source, g_source_remove);
    if (needed)
        self->clock_source =
            g_timeout_add(1005 - (guint) (now % G_USEC_PER_SEC / 1000), keep_clock, self);
    return G_SOURCE_REMOVE;
}

static void queue_clock(Player *self)
{
    g_clear_handle_id(&self->clock_source, g_source_remove);
    if (!self->playback->playing)
        self->clock_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, keep_clock, self, NULL);
}

static gboolean update_path(gpointer data)
{
    Player *self = data;
    const DioPath *path = dio_selection_get_primary(dio_editor_get_selection(self->editor));
    const DioGraph *graph = dio_document_get_graph(self->playback->document);
    const guint64 revision = graph->revision;
    g_autoptr(GArray) points = NULL;
    double from, to;

    self->path_source = 0;
    if (path && self->shows_path) {
        dio_playback_get_range(self->playback, &from, &to);
        points = dio_motion_path_new(path, from, to);
    }
    if (graph->revision != revision)
        dio_document_update(self->playback->document);
    dio_editor_set_motion_path(self->editor, points);
    return G_SOURCE_REMOVE;
}

static void queue_path(Player *self)
{
    if (!self->path_source)
        self->path_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, update_path, self, NULL);
}

/* On the window, so that it shows while the transport's pane is hidden too. */
static void show_recording(Player *self, gboolean recording)
{
    if (dio_editor_get_window(self->editor))
        dio_widget_set_class(GTK_WIDGET(dio_editor_get_window(self->editor)), "dio-recording",
                             recording);
}

static void on_playback_changed(Player *self)
{
    show_recording(self, self->playback->auto_key);
    set_ticking(self, self->playback->playing);
    dio_editor_refresh_commands(self->editor);
    queue_path(self);
}

static gboolean is_set(DioEditor *editor, const DioCommand *command, gpointer data)
{
    return G_STRUCT_MEMBER(gboolean, ((Player *) data)->playback, command->argument);
}

static gboolean toggle(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    DioPlayback *playback = ((Player *) data)->playback;
    G_STRUCT_MEMBER(gboolean, playback, command->argument) = !is_set(editor, command, data);
    dio_playback_changed(playback);
    return TRUE;
}

static gboolean play(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    DioPlayback *playback = ((Player *) data)->playback;
    dio_playback_set_playing(playback, !playback->playing, g_get_real_time());
    return TRUE;
}

static gboolean stop(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    dio_playback_stop(((Player *) data)->playback);
    return TRUE;
}

static gboolean step(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    dio_playback_step(((Player *) data)->playback, command->argument);
    return TRUE;
}

static gboolean jump(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    DioPlayback *playback = ((Player *) data)->playback;
    g_autoptr(GPtrArray) tracks =
        dio_document_list_tracks(playback->document, playback->all_tracks, NULL);
    dio_playback_jump_to_key(playback, tracks, command->argument > 0);
    return TRUE;
}

static gboolean loop_all(DioEditor *editor, const DioCommand *command, gpointer data,
                         GError **error)
{
    DioPlayback *playback = ((Player *) data)->playback;
    playback->from = playback->to = 0;
    dio_playback_changed(playback);
    return TRUE;
}

static gboolean has_range(DioEditor *editor, const DioCommand *command, gpointer data)
{
    const DioPlayback *playback = ((Player *) data)->playback;
    return playback->from != 0 || playback->to != 0;
}

static gboolean shows_path(DioEditor *editor, const DioCommand *command, gpointer data)
{
    return ((Player *) data)->shows_path;
}

static gboolean toggle_path(DioEditor *editor, const DioCommand *command, gpointer data,
                            GError **error)
{
    ((Player *) data)->shows_path = !shows_path(editor, command, data);
    queue_path(data);
    return TRUE;
}

static const DioCommand time_commands[] = {
    {"play", N_("Play"), DIO_SECTION_ANIMATION, "space", play, NULL, is_set,
     offsetof(DioPlayback, playing)},
    {"stop", N_("Stop"), DIO_SECTION_ANIMATION, "<Shift>space", stop},
    {"previous-frame", N_("Previous Frame"), DIO_SECTION_ANIMATION, "<Alt>Left", step,
     .argument = -1},
    {"next-frame", N_("Next Frame"), DIO_SECTION_ANIMATION, "<Alt>Right", step, .argument = 1},
    {"previous-key", N_("Previous Key"), DIO_SECTION_ANIMATION, "<Alt><Shift>Left", jump,
     .argument = -1},
    {"next-key", N_("Next Key"), DIO_SECTION_ANIMATION, "<Alt><Shift>Right", jump, .argument = 1},
    {"loop", N_("Loop Playback"), DIO_SECTION_ANIMATION, NULL, toggle, NULL, is_set,
     offsetof(DioPlayback, looping)},
    {"loop-all", N_("Loop the Whole Animation"), DIO_SECTION_ANIMATION, NULL, loop_all, has_range},
};

static const DioCommand key_commands[] = {
    {DIO_OPERATIONS(ANIMATION, KEYS)},
    {"auto-key", N_("Auto-Key"), DIO_SECTION_ANIMATION, "<Shift>k", toggle, NULL, is_set,
     offsetof(DioPlayback, auto_key)},
    {"all-tracks", N_("Show All Tracks"), DIO_SECTION_ANIMATION, NULL, toggle, NULL, is_set,
     offsetof(DioPlayback, all_tracks)},
    {"motion-path", N_("Motion Path"), DIO_SECTION_ANIMATION, NULL, toggle_path, NULL, shows_path},
};

static void end_player(Player *self)
{
    set_ticking(self, FALSE);
    if (self->playback->auto_key)
        show_recording(self, FALSE);
    g_clear_handle_id(&self->path_source, g_source_remove);
    g_clear_handle_id(&self->clock_source, g_source_remove);
    g_signal_handlers_disconnect_by_data(self->playback, self);
    g_signal_handlers_disconnect_by_data(self->playback->document, self);
    g_signal_handlers_disconnect_by_data(dio_editor_get_selection(self->editor), self);
}

void dio_playback_commands_add(DioEditor *editor, GtkWidget *owner)
{
    DioDocument *document = dio_editor_get_document(editor);
    Player *self = g_new(Player, 1);

    *self = (Player){editor, dio_playback_get(document), .shows_path = TRUE};
    g_object_set_data_full(G_OBJECT(editor), "dio-player", self, g_free);
    dio_editor_add_commands(editor, time_commands, G_N_ELEMENTS(time_commands), self);
    dio_editor_add_operations(editor, key_commands, G_N_ELEMENTS(key_commands), self);

    g_signal_connect_swapped(owner, "destroy", G_CALLBACK(end_player), self);
    g_signal_connect_swapped(self->playback, "changed", G_CALLBACK(on_playback_changed), self);
    g_signal_connect_swapped(document, "changed", G_CALLBACK(queue_path), self);
    g_signal_connect_swapped(document, "updated", G_CALLBACK(queue_clock), self);
    queue_clock(self);
    g_signal_connect_swapped(dio_editor_get_selection(editor), "changed", G_CALLBACK(queue_path),
                             self);
}
