/* Times the real window from a command to panels that are up to date and laid out, with painting
 * left out. It needs a display.
 *
 *   bench-window SCENE           opening, editing and saving a city
 *   bench-window --wide [NAME]   scenes that are large in one way each
 *   bench-window --fly SURVEY    paging, during a flight
 *
 * Each line has a step, its median and its worst figure, between tabs. Figures are milliseconds of
 * the window's thread on a processor, unless the line says otherwise. */
#include "app/application.h"
#include "app/contents.h"
#include "app/opening.h"
#include "bench.h"
#include "edit/draft.h"
#include "formats/formats.h"

#include <glib/gstdio.h>
#include <sys/resource.h>

static double count_ms_since(gint64 start)
{
    return (double) (g_get_monotonic_time() - start) / 1000;
}

static void time_opening(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_commandline_arg(path);
    g_autoptr(DioEditor) empty = g_object_ref(dio_window_get_editor(window));
    struct rusage usage;

    bench_start();
    const gint64 start = g_get_monotonic_time();
    dio_window_open(window, file, DIO_OPEN_PLAIN);
    while (dio_window_get_editor(window) == empty)
        g_main_context_iteration(NULL, TRUE);

    GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(window));
    const gulong painter =
        g_signal_handler_find(surface, G_SIGNAL_MATCH_ID,
                              g_signal_lookup("render", GDK_TYPE_SURFACE), 0, NULL, NULL, NULL);
    g_signal_handler_block(surface, painter);
    bench_stop("Open: the window's share");
    bench_note("Open, by the clock", count_ms_since(start));

    g_signal_handler_unblock(surface, painter);
    gtk_widget_queue_draw(GTK_WIDGET(window));
    bench_settle();
    getrusage(RUSAGE_SELF, &usage);
    bench_note("Peak memory, open and drawn, MB", (double) usage.ru_maxrss / 1024);
    bench_attach();
}

static void on_saved(DioDocument *saved, const GError *error, gpointer data)
{
    if (error)
        g_error("%s", error->message);
}

static void time_saving(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "saved.diorama", NULL);

    for (int round = 0; round < 3; round++) {
        bench_start();
        const gint64 start = g_get_monotonic_time();
        dio_document_save_async(document, path, on_saved, NULL);
        while (dio_document_is_saving(document))
            g_main_context_iteration(NULL, TRUE);
        bench_note("Save, by the clock", count_ms_since(start));
        bench_stop("Save: the window's share");
    }
}

static void remove_tree(const char *path)
{
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);

    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    g_remove(path);
}

int main(int argc, char **argv)
{
    const gboolean wide = argc > 1 && g_str_equal(argv[1], "--wide");
    const gboolean flies = argc == 3 && g_str_equal(argv[1], "--fly");

    if (!wide && !flies && (argc != 2 || !g_file_test(argv[1], G_FILE_TEST_IS_REGULAR))) {
        g_printerr("Usage: bench-window SCENE | --wide [NAME] | --fly SURVEY\n");
        return EXIT_FAILURE;
    }

    /* The user's settings, drafts and recent files take no part. */
    g_autofree char *folder = g_dir_make_tmp("diorama-bench-XXXXXX", NULL);
    g_setenv("XDG_STATE_HOME", folder, TRUE);
    g_setenv("XDG_DATA_HOME", folder, TRUE);
    g_setenv("GSETTINGS_BACKEND", "memory", TRUE);
    dio_init();

    g_autoptr(GApplication) application = dio_application_new();
    g_application_set_flags(application, G_APPLICATION_NON_UNIQUE);
    g_application_register(application, NULL, NULL);
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
                 FALSE, NULL);
    window = dio_window_new(GTK_APPLICATION(application), &dio_window_contents);
    gtk_window_present(GTK_WINDOW(window));

    if (wide) {
        bench_wide(folder, argv[2]);
    } else if (flies) {
        g_autoptr(GFile) file = g_file_new_for_commandline_arg(argv[2]);
        bench_flight(file);
    } else {
        time_opening(argv[1]);
        time_saving(folder);
        bench_edits();
        bench_print();
    }
    dio_document_discard_draft(document);
    remove_tree(folder);
    return EXIT_SUCCESS;
}
