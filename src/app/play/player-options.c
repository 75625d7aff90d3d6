#include "app/play/player-options.h"

#include "app/play/player.h"
#include "edit/play/live.h"

#include <glib/gi18n-lib.h>

#define EXIT_USAGE 2

static const GOptionEntry entries[] = {
    {"play", 0, 0, G_OPTION_ARG_NONE, NULL, N_("Show only the scene, through its camera"), NULL},
    {"fullscreen", 0, 0, G_OPTION_ARG_NONE, NULL, N_("Play on the full screen"), NULL},
    {"camera", 0, 0, G_OPTION_ARG_FILENAME, NULL, N_("Play through this camera"), N_("NAME")},
    {"sync", 0, 0, G_OPTION_ARG_NONE, NULL,
     N_("Play with sync on, at the addresses that “diorama-tool info” lists"), NULL},
    {"sync-lead", 0, 0, G_OPTION_ARG_NONE, NULL,
     N_("The same, and send what is shared to the other players"), NULL},
    {"sync-listen", 0, 0, G_OPTION_ARG_STRING, NULL,
     N_("The same, and receive on this IP address in place of 127.0.0.1"), N_("ADDRESS")},
    {0},
};

void dio_player_add_options(GApplication *application)
{
    g_application_add_main_option_entries(application, entries);
}

int dio_player_check_options(GApplication *application, GVariantDict *options)
{
    const gboolean plays = g_variant_dict_contains(options, "play");

    for (const GOptionEntry *entry = entries; entry->long_name && !plays; entry++) {
        if (g_variant_dict_contains(options, entry->long_name)) {
            g_printerr(_("--%s goes with --play\n"), entry->long_name);
            return EXIT_USAGE;
        }
    }
    if (plays && g_variant_dict_contains(options, G_OPTION_REMAINING))
        g_application_set_flags(application,
                                g_application_get_flags(application) | G_APPLICATION_NON_UNIQUE);
    return -1;
}

static gboolean start_sync(DioDocument *document, const char *path, GVariantDict *options,
                           GError **error)
{
    DioLive *live = dio_live_get(document);
    DioSyncOptions sync = {.leads = g_variant_dict_contains(options, "sync-lead")};

    g_variant_dict_lookup(options, "sync-listen", "&s", &sync.listen);
    if (!sync.leads && !sync.listen && !g_variant_dict_contains(options, "sync"))
        return TRUE;

    g_auto(GStrv) lines = dio_sync_describe_all(dio_event_log_get_roster(live->log));
    for (char **line = lines; *line; line++)
        g_printerr("%s: %s\n", path, *line);
    return dio_live_start_sync(live, &sync, error);
}

static GtkWindow *open_player(GtkApplication *application, const char *path, GVariantDict *options,
                              GError **error)
{
    g_autoptr(DioDocument) document = dio_document_open(path, NULL, error);
    const char *camera = NULL;

    if (!document)
        return NULL;
    for (guint i = 0; i < dio_problems_count(dio_document_get_problems(document)); i++) {
        g_autofree char *line =
            dio_problem_to_string(dio_problems_get(dio_document_get_problems(document), i), path);
        g_printerr("%s\n", line);
    }
    g_variant_dict_lookup(options, "camera", "^&ay", &camera);

    GtkWindow *player =
        dio_player_new(application, document, dio_document_get_title(document), camera, error);
    if (player && !start_sync(document, path, options, error))
        g_clear_pointer(&player, gtk_window_destroy);
    if (!player)
        g_prefix_error(error, "%s: ", path);
    return player;
}

int dio_player_run(GApplication *application, GApplicationCommandLine *command_line)
{
    GVariantDict *options = g_application_command_line_get_options_dict(command_line);
    g_autofree const char **names = NULL;
    int status = EXIT_SUCCESS;

    g_variant_dict_lookup(options, G_OPTION_REMAINING, "^a&ay", &names);
    for (const char **name = names; name && *name; name++) {
        g_autoptr(GFile) file = g_application_command_line_create_file_for_arg(command_line, *name);
        const char *path = g_file_is_native(file) ? g_file_peek_path(file) : *name;
        g_autoptr(GError) error = NULL;
        GtkWindow *player = open_player(GTK_APPLICATION(application), path, options, &error);

        if (!player) {
            g_printerr("%s\n", error->message);
            status = EXIT_FAILURE;
            continue;
        }
        if (g_variant_dict_contains(options, "fullscreen"))
            gtk_window_fullscreen(player);
        gtk_window_present(player);
    }
    return status;
}
