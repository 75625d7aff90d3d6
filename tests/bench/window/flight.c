/* A flight over a paged scene, low and to and fro. */
#include "app/opening.h"
#include "app/paging.h"
#include "app/settings.h"
#include "app/viewport/viewport-private.h"
#include "bench.h"

#include <sys/resource.h>

#define BUDGET_MB 512
#define SECONDS 120
/* In metres, and metres a second. */
#define HEIGHT 45
#define SPEED 40
#define LANE 250

typedef struct {
    DioViewport *viewport;
    DioAabb box;
    gint64 start;
} Flight;

static double count_seconds(const Flight *self)
{
    return (double) (g_get_monotonic_time() - self->start) / G_USEC_PER_SEC;
}

static gboolean fly(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    const Flight *self = data;
    const double width = self->box.max.x - self->box.min.x, way = SPEED * count_seconds(self);
    const double phase = G_PI * way / width * 0.7;
    const DioVec3 eye = {self->box.min.x + width * (0.5 - 0.45 * cos(phase)),
                         self->box.min.y + LANE * (0.2 + phase / G_PI), self->box.max.z + HEIGHT};
    const DioVec3 heading = dio_vec3_normalize(dio_vec3(width * 0.45 * sin(phase), LANE / G_PI, 0));
    DioView view;

    dio_view_init(&view, eye, dio_vec3_add(eye, dio_vec3(heading.x, heading.y, -0.45)),
                  dio_vec3(0, 0, 1), 50, 16, 9);
    dio_navigator_adopt(&self->viewport->navigator, &view);
    dio_viewport_refresh(self->viewport);
    return G_SOURCE_CONTINUE;
}

static double get_peak_mb(void)
{
    struct rusage usage;

    getrusage(RUSAGE_SELF, &usage);
    return (double) usage.ru_maxrss / 1024;
}

/* Runs what is due, and returns the milliseconds that this thread was kept by it. */
static double iterate(gboolean *has_painted)
{
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));
    const gint64 frame = gdk_frame_clock_get_frame_counter(clock), start = g_get_monotonic_time();

    if (!g_main_context_iteration(NULL, FALSE)) {
        g_usleep(500);
        return -1;
    }
    *has_painted = gdk_frame_clock_get_frame_counter(clock) != frame;
    return (double) (g_get_monotonic_time() - start) / 1000;
}

void bench_flight(GFile *file)
{
    g_autoptr(DioEditor) empty = g_object_ref(dio_window_get_editor(window));
    gboolean has_painted;

    g_settings_set_int(dio_get_settings(), "memory-budget", BUDGET_MB);
    bench_settle();
    bench_note("Peak memory before opening, MB", get_peak_mb());

    Flight self = {.start = g_get_monotonic_time()};
    dio_window_open(window, file, DIO_OPEN_PLAIN);
    while (dio_window_get_editor(window) == empty)
        g_main_context_iteration(NULL, TRUE);
    document = dio_editor_get_document(dio_window_get_editor(window));
    self.viewport = DIO_VIEWPORT(bench_find("DioViewport"));
    while (self.viewport->stats.triangles == 0)
        iterate(&has_painted);
    bench_note("First picture, by the clock", 1000 * count_seconds(&self));
    while (dio_feeder_get_paging(self.viewport->feeder).pending > 0)
        iterate(&has_painted);
    bench_note("Nothing more pending, by the clock", 1000 * count_seconds(&self));
    bench_note("Peak memory by then, MB", get_peak_mb());

    self.box = dio_viewport_get_box(self.viewport, FALSE);
    self.start = g_get_monotonic_time();

    const guint tick = gtk_widget_add_tick_callback(GTK_WIDGET(window), fly, &self, NULL);
    while (count_seconds(&self) < SECONDS) {
        const double kept = iterate(&has_painted);
        const DioPaging paging = dio_feeder_get_paging(self.viewport->feeder);

        if (kept >= 0)
            bench_note(has_painted ? "A frame, by the clock" : "Between frames, by the clock",
                       kept);
        if (kept >= 0 && has_painted) {
            bench_note("Paged in, MB", (double) (paging.cost >> 20));
            bench_note("Files pending", paging.pending);
        }
    }
    gtk_widget_remove_tick_callback(GTK_WIDGET(window), tick);
    bench_note("Peak memory, MB", get_peak_mb());
    bench_print();
}
