#include "tool/picture/shot.h"
#include "tool/tool.h"

#include <glib/gi18n-lib.h>
#include <json.h>
#include <stdlib.h>

#define MAX_FRAMES 1000000

static int n_frames = 20;

static const GOptionEntry entries[] = {
    {"frames", 0, 0, G_OPTION_ARG_INT, &n_frames, N_("How many frames to time (20)"), "N"},
    G_OPTION_ENTRY_NULL,
};

static void add_options(GOptionContext *context)
{
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    dio_shot_add_options(context);
}

static double get_milliseconds(void)
{
    return (double) g_get_monotonic_time() / 1000;
}

/* Returns the milliseconds of the whole frame. */
static double time_frame(const DioShot *shot, int number, double *update_ms, DioRenderStats *stats)
{
    double start = get_milliseconds();
    DioView view;

    dio_scene_update(shot->scene, dio_tool_get_time() + number / 60.0);
    *update_ms = get_milliseconds() - start;
    dio_shot_get_view(shot, number / 10.0, &view);

    /* The first frame counts the wait for its tiles, and the others are timed once settled. */
    const double before = get_milliseconds();
    dio_renderer_page(shot->renderer, shot->scene, &view, &shot->options, DIO_PAGING_WAIT);
    if (number > 0 && dio_scene_get_root(shot->scene)->traits & DIO_TRAIT_PAGED) {
        start += get_milliseconds() - before;
        dio_renderer_page(shot->renderer, shot->scene, &view, &shot->options, DIO_PAGING_WAIT);
    }
    dio_renderer_draw(shot->renderer, shot->scene, &view, &shot->options, stats);
    dio_offscreen_finish(shot->offscreen);
    return get_milliseconds() - start;
}

static int compare_times(const void *a, const void *b)
{
    const double x = *(const double *) a, y = *(const double *) b;
    return (x > y) - (x < y);
}

static double take_median(double *times)
{
    qsort(times, n_frames, sizeof *times, compare_times);
    return times[n_frames / 2];
}

static void add_time(json_object *report, const char *key, double milliseconds)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    g_ascii_formatd(text, sizeof text, "%.3f", milliseconds);
    json_object_object_add(report, key, json_object_new_double_s(milliseconds, text));
}

static gboolean run(char **operands, GError **error)
{
    g_auto(DioShot) shot = {0};
    DioRenderStats stats;

    if (n_frames < 1 || n_frames > MAX_FRAMES)
        return dio_shot_refuse(error, _("--frames takes a number from 1 to 1,000,000"));
    if (!dio_shot_open(&shot, operands[0], error) ||
        !dio_offscreen_bind(shot.offscreen, shot.width, shot.height, error))
        return FALSE;

    shot.options.waits = TRUE;

    g_autofree double *frames = g_new(double, n_frames), *updates = g_new(double, n_frames);
    const double first_frame_ms = time_frame(&shot, 0, &updates[0], &stats);
    for (int i = 0; i < n_frames; i++)
        frames[i] = time_frame(&shot, i + 1, &updates[i], &stats);
    dio_shot_warn_of_budget(&shot, &stats);

    json_object *report = json_object_new_object();
    add_time(report, "load_ms", shot.load_ms);
    add_time(report, "first_frame_ms", first_frame_ms);
    add_time(report, "frame_ms", take_median(frames));
    add_time(report, "update_ms", take_median(updates));
    json_object_object_add(report, "instances", json_object_new_uint64(stats.instances));
    json_object_object_add(report, "triangles", json_object_new_uint64(stats.triangles));
    json_object_object_add(report, "draw_calls", json_object_new_uint64(stats.draw_calls));
    json_object_object_add(report, "state_changes", json_object_new_uint64(stats.state_changes));
    json_object_object_add(report, "renderer",
                           json_object_new_string(dio_offscreen_get_driver(shot.offscreen)));
    g_print("%s\n", json_object_to_json_string(report));
    json_object_put(report);
    return TRUE;
}

const DioToolCommand dio_tool_bench = {
    .name = "bench",
    .operands = N_("FILE"),
    .summary = N_("Time loading and drawing a scene"),
    .n_operands = 1,
    .timed = TRUE,
    .add_options = add_options,
    .run = run,
};
