#include "app/application.h"

#include "app/contents.h"
#include "app/opening.h"
#include "app/play/player-options.h"
#include "app/recovery.h"
#include "app/resources.h"
#include "app/settings.h"
#include "app/stray-motion.h"
#include "config.h"
#include "scene/cloud/cloud.h"

#include <glib/gi18n-lib.h>

static void load_style_sheet(const char *path)
{
    g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();

    gtk_css_provider_load_from_resource(provider, path);
    gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                               GTK_STYLE_PROVIDER(provider),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void load_style_sheets(void)
{
    g_auto(GStrv) names = g_resources_enumerate_children(DIO_RESOURCE_PATH "/css", 0, NULL);

    for (char **name = names; *name; name++) {
        g_autofree char *path = g_strconcat(DIO_RESOURCE_PATH "/css/", *name, NULL);
        load_style_sheet(path);
    }
    if (!gdk_display_is_composited(gdk_display_get_default()))
        load_style_sheet(DIO_RESOURCE_PATH "/uncomposited.css");
}

static void follow_style(GSettings *settings)
{
    static const AdwColorScheme schemes[] = {
        [DIO_STYLE_SYSTEM] = ADW_COLOR_SCHEME_DEFAULT,
        [DIO_STYLE_LIGHT] = ADW_COLOR_SCHEME_FORCE_LIGHT,
        [DIO_STYLE_DARK] = ADW_COLOR_SCHEME_FORCE_DARK,
    };
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       schemes[g_settings_get_enum(settings, "style")]);
}

static void on_startup(GApplication *self)
{
    dio_clouds_build_early();
    load_style_sheets();
    dio_popovers_drop_stray_motion();
    gtk_window_set_default_icon_name(DIO_APPLICATION_ID);
    g_signal_connect(dio_get_settings(), "changed::style", G_CALLBACK(follow_style), NULL);
    follow_style(dio_get_settings());
}

static void present(DioWindow *window)
{
    g_autoptr(GList) windows = dio_window_list();

    gtk_window_present(GTK_WINDOW(window));
    if (!windows->next)
        dio_window_offer_drafts(window);
}

static void on_activate(GApplication *self)
{
    DioWindow *window = dio_window_new(GTK_APPLICATION(self), &dio_window_contents);
    dio_window_show_start(window);
    present(window);
}

static void open_file(GApplication *self, GFile *file)
{
    g_autoptr(GList) windows = dio_window_list();
    DioWindow *window =
        windows ? windows->data : dio_window_new(GTK_APPLICATION(self), &dio_window_contents);

    /* Reading starts first, so that it overlaps showing the window. */
    dio_window_open(window, file, DIO_OPEN_PLAIN);
    if (!gtk_widget_get_visible(GTK_WIDGET(window)))
        present(window);
}

static void on_open(GApplication *self, GFile **files, int n_files, const char *hint)
{
    for (int i = 0; i < n_files; i++)
        open_file(self, files[i]);
}

static int on_command_line(GApplication *self, GApplicationCommandLine *command_line)
{
    GVariantDict *options = g_application_command_line_get_options_dict(command_line);
    g_autofree const char **names = NULL;

    if (!g_variant_dict_lookup(options, G_OPTION_REMAINING, "^a&ay", &names))
        g_application_activate(self);
    else if (g_variant_dict_contains(options, "play"))
        return dio_player_run(self, command_line);
    for (const char **name = names; name && *name; name++) {
        g_autoptr(GFile) file = g_application_command_line_create_file_for_arg(command_line, *name);
        open_file(self, file);
    }
    return EXIT_SUCCESS;
}

static int on_local_options(GApplication *self, GVariantDict *options)
{
    if (g_variant_dict_contains(options, "version")) {
        g_print("Diorama %s\n", DIO_VERSION);
        return EXIT_SUCCESS;
    }
    if (!gtk_init_check()) {
        g_printerr("%s\n", _("There is no display to open a window on. “diorama-tool render” "
                             "makes pictures without one."));
        return EXIT_FAILURE;
    }
    return dio_player_check_options(self, options);
}

GApplication *dio_application_new(void)
{
    static const GOptionEntry options[] = {
        {"version", 0, 0, G_OPTION_ARG_NONE, NULL, N_("Print the version"), NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, N_("[FILE…]")},
        {0},
    };
    GApplication *self = G_APPLICATION(adw_application_new(
        DIO_APPLICATION_ID, G_APPLICATION_HANDLES_OPEN | G_APPLICATION_HANDLES_COMMAND_LINE));

    g_set_application_name("Diorama");
    g_application_set_resource_base_path(self, DIO_RESOURCE_PATH);
    dio_player_add_options(self);
    g_application_add_main_option_entries(self, options);
    g_signal_connect(self, "handle-local-options", G_CALLBACK(on_local_options), NULL);
    g_signal_connect(self, "startup", G_CALLBACK(on_startup), NULL);
    g_signal_connect(self, "activate", G_CALLBACK(on_activate), NULL);
    g_signal_connect(self, "open", G_CALLBACK(on_open), NULL);
    g_signal_connect(self, "command-line", G_CALLBACK(on_command_line), NULL);
    return self;
}
