#include "tool/tool.h"
#include "core/error.h"
#include "edit/wrapper.h"
#include "engines/clip.h"
#include "engines/events/log.h"
#include "formats/files.h"
#include "tool/meter.h"

#include <glib/gi18n-lib.h>

static double start_time;
static GDateTime *now;
static char *clip;

typedef struct {
    double time;
    char *sensor;
} Click;

/* In order of time. */
static GArray *clicks;

/* The process ends soon after, so taking a large scene apart would only keep the user waiting. */
static GSList *scenes;

gboolean dio_tool_fail_usage(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(
        error, g_error_new_valist(G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, format, arguments));
    va_end(arguments);
    return FALSE;
}

gboolean dio_tool_parse_numbers(const char *option, const char *text, char separator, guint count,
                                double *out, GError **error)
{
    const char *at = text;
    for (guint i = 0; i < count; i++) {
        char *end;
        out[i] = g_ascii_strtod(at, &end);
        if (end == at || !isfinite(out[i]) || *end != (i + 1 < count ? separator : '\0')) {
            if (count == 1)
                return dio_tool_fail_usage(error, _("%s takes a number, not “%s”"), option, text);
            return dio_tool_fail_usage(error,
                                       _("%s takes %u numbers with “%c” between them, not “%s”"),
                                       option, count, separator, text);
        }
        at = end + 1;
    }
    return TRUE;
}

static gboolean parse_time(const char *option, const char *text, gpointer data, GError **error)
{
    return dio_tool_parse_numbers(option, text, ',', 1, &start_time, error);
}

static gboolean parse_now(const char *option, const char *text, gpointer data, GError **error)
{
    g_autoptr(GTimeZone) local = g_time_zone_new_local();
    g_clear_pointer(&now, g_date_time_unref);
    now = g_date_time_new_from_iso8601(text, local);
    return now || dio_tool_fail_usage(
                      error, _("%s takes a date and time such as 2031-05-06T07:08:09Z, not “%s”"),
                      option, text);
}

static gboolean parse_click(const char *option, const char *text, gpointer data, GError **error)
{
    char *end;
    const double time = g_ascii_strtod(text, &end);
    if (end == text || *end != ':' || !end[1] || !(time >= 0 && time < 1e9))
        return dio_tool_fail_usage(
            error, _("%s takes a time from 0 and a sensor, such as 2:handle, not “%s”"), option,
            text);

    const Click click = {time, g_strdup(end + 1)};
    if (!clicks)
        clicks = g_array_new(FALSE, FALSE, sizeof click);
    g_array_insert_val(clicks, dio_count_until(clicks, time), click);
    return TRUE;
}

static gboolean play_clicks(DioScene *scene, GError **error)
{
    g_autoptr(DioEventLog) log = dio_event_log_new(scene);

    for (guint i = 0; i < clicks->len; i++) {
        const Click *click = &g_array_index(clicks, Click, i);
        DioSensor *sensor = dio_graph_lookup(dio_scene_get_graph(scene), click->sensor, error);
        if (!sensor)
            return FALSE;
        if (!dio_object_is_a(sensor, &dio_sensor_type))
            return dio_fail(error, DIO_ERROR_REFUSED,
                            _("%s is a %s, and only a sensor can be clicked"), click->sensor,
                            DIO_OBJECT(sensor)->type->name);
        dio_scene_update(scene, click->time);
        if (sensor->enabled)
            dio_event_log_click(log, sensor, click->time);
    }
    return TRUE;
}

void dio_tool_add_time_option(GOptionContext *context)
{
    static const GOptionEntry entries[] = {
        {"time", 0, 0, G_OPTION_ARG_CALLBACK, parse_time, N_("The time in seconds (0)"), "T"},
        {NULL},
    };
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
}

void dio_tool_add_time_options(GOptionContext *context)
{
    static const GOptionEntry entries[] = {
        {"now", 0, 0, G_OPTION_ARG_CALLBACK, parse_now, N_("The wall clock at time 0"), "ISO8601"},
        {"clip", 0, 0, G_OPTION_ARG_FILENAME, &clip,
         N_("The clip to play, by name or by its place from 0"), "N"},
        {"click", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, parse_click,
         N_("Click a sensor at a time; may be given more than once"), "T:SENSOR"},
        {NULL},
    };
    dio_tool_add_time_option(context);
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
}

double dio_tool_get_time(void)
{
    return start_time;
}

void dio_tool_print_problems(const DioProblems *problems, const char *path)
{
    for (guint i = 0; i < dio_problems_count(problems); i++) {
        g_autofree char *line = dio_problem_to_string(dio_problems_get(problems, i), path);
        fprintf(stderr, "%s\n", line);
    }
}

typedef DioScene *(*LoadFunc)(const char *path, DioProblems *problems, GCancellable *cancellable,
                              GError **error);

static DioScene *open_with(LoadFunc load, const char *path, guint *n_problems, GError **error)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    DioScene *scene = load(path, problems, NULL, error);
    if (!scene)
        return NULL;
    scenes = g_slist_prepend(scenes, scene);
    dio_tool_print_problems(problems, path);
    *n_problems = dio_problems_count(problems);

    DioGraph *graph = dio_scene_get_graph(scene);
    if (now)
        dio_graph_set_epoch(graph, g_date_time_to_unix(now) * G_USEC_PER_SEC +
                                       g_date_time_get_microsecond(now));
    if ((clip && !dio_clip_select(graph, clip, error)) || (clicks && !play_clicks(scene, error))) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    dio_scene_update(scene, start_time);
    return dio_object_ref(scene);
}

DioScene *dio_tool_open_counting(const char *path, guint *n_problems, GError **error)
{
    return open_with(dio_scene_verify, path, n_problems, error);
}

DioScene *dio_tool_open(const char *path, GError **error)
{
    return open_with(dio_scene_load, path, &(guint){0}, error);
}

gboolean dio_tool_find_port(DioScene *scene, const char *path, const char *text, DioPort *out,
                            GError **error)
{
    if (dio_port_parse(dio_scene_get_graph(scene), text, out, error))
        return TRUE;
    g_prefix_error(error, "%s: ", path);
    return FALSE;
}

void dio_tool_print_line(GString *text)
{
    g_string_append_c(text, '\n');
    fwrite(text->str, 1, text->len, stdout);
}

gboolean dio_tool_save(DioScene *scene, const char *path, gboolean strict, GError **error)
{
    return dio_tool_export(scene, path, strict, &(DioExportRequest){0}, error);
}

gboolean dio_tool_export(DioScene *scene, const char *path, gboolean strict,
                         const DioExportRequest *request, GError **error)
{
    if (!dio_path_is_project(path))
        dio_scene_drop_wrapper(scene);

    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autoptr(DioOutput) output = dio_output_make(scene, path, request, losses, error);
    dio_tool_end_progress();
    if (!output)
        return FALSE;
    dio_tool_print_problems(losses, path);

    if (dio_problems_count(losses) > output->n_advice || scene->incomplete) {
        if (strict)
            return dio_fail(error, DIO_ERROR_REFUSED,
                            _("%s: not written, since something would be lost"), path);
        /* The output's path is the one that is written: it has no “..” to go through a link. */
        if (dio_file_is_same(scene->file, output->path))
            return dio_fail(
                error, DIO_ERROR_REFUSED,
                scene->incomplete
                    ? _("%s: not overwritten, since what could not be read would be lost")
                    : _("%s: not overwritten, since something would be lost; choose another name"),
                path);
    }
    return dio_output_commit(output, request->cancellable, error);
}
