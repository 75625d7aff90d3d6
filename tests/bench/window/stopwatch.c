#include "bench.h"

#include <time.h>

typedef struct {
    const char *name;
    double figure;
} Note;

DioWindow *window;
DioEditor *editor;
DioDocument *document;
DioSelection *selection;

static GArray *notes;
static double started;
static gint64 started_by_clock;

static double read_thread_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

void bench_attach(void)
{
    GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(window));

    editor = dio_window_get_editor(window);
    document = dio_editor_get_document(editor);
    selection = dio_editor_get_selection(editor);
    g_signal_handlers_disconnect_matched(surface, G_SIGNAL_MATCH_ID | G_SIGNAL_MATCH_DATA,
                                         g_signal_lookup("render", GDK_TYPE_SURFACE), 0, NULL, NULL,
                                         window);
}

void bench_settle(void)
{
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));

    /* The tree scrolls to a new row only after the layout that gives it a place. */
    for (int frame = 0; frame < 3; frame++) {
        const gint64 before = gdk_frame_clock_get_frame_counter(clock);

        gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
        while (gdk_frame_clock_get_frame_counter(clock) == before || g_main_context_pending(NULL))
            g_main_context_iteration(NULL, TRUE);
    }
}

static GtkWidget *find_below(GtkWidget *widget, GType type)
{
    GtkWidget *found = G_OBJECT_TYPE(widget) == type ? widget : NULL;

    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_below(child, type);
    return found;
}

GtkWidget *bench_find(const char *type_name)
{
    GtkWidget *widget = find_below(GTK_WIDGET(window), g_type_from_name(type_name));

    if (!widget)
        g_error("the window has no %s", type_name);
    return widget;
}

void bench_paint(GtkWidget *widget)
{
    GtkSnapshot *snapshot = gtk_snapshot_new();
    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
    cairo_t *cr = cairo_create(surface);

    GTK_WIDGET_GET_CLASS(widget)->snapshot(widget, snapshot);
    g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
    gsk_render_node_draw(node, cr);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
}

void bench_select(DioPath *parent, guint index)
{
    g_autoptr(DioPath) above =
        parent ? dio_path_ref(parent) : dio_path_new_root(dio_document_get_scene(document));
    g_autoptr(DioPath) path = dio_path_new_child(
        above, dio_links_at(dio_node_get_children(dio_path_get_node(above)), index));

    dio_selection_set_one(selection, path);
}

void bench_start(void)
{
    bench_settle();
    started_by_clock = g_get_monotonic_time();
    started = read_thread_clock();
}

void bench_stop(const char *name)
{
    bench_settle();
    bench_note(name, read_thread_clock() - started);
    /* For `perf report --time`, after `perf record -k monotonic`. */
    g_debug("%s: %.6f,%.6f", name, (double) started_by_clock / G_USEC_PER_SEC,
            (double) g_get_monotonic_time() / G_USEC_PER_SEC);
}

void bench_note(const char *name, double figure)
{
    if (!notes)
        notes = g_array_new(FALSE, FALSE, sizeof(Note));
    g_array_append_vals(notes, &(Note){name, figure}, 1);
}

static int compare_figures(gconstpointer a, gconstpointer b)
{
    return (*(const double *) a > *(const double *) b) -
           (*(const double *) a < *(const double *) b);
}

void bench_print(void)
{
    while (notes && notes->len > 0) {
        const char *name = g_array_index(notes, Note, 0).name;
        g_autoptr(GArray) figures = g_array_new(FALSE, FALSE, sizeof(double));

        for (guint i = notes->len; i-- > 0;) {
            if (g_str_equal(g_array_index(notes, Note, i).name, name)) {
                g_array_append_val(figures, g_array_index(notes, Note, i).figure);
                g_array_remove_index(notes, i);
            }
        }
        g_array_sort(figures, compare_figures);
        g_print("%-52s\t%8.1f\t%8.1f\n", name, g_array_index(figures, double, figures->len / 2),
                g_array_index(figures, double, figures->len - 1));
    }
}
