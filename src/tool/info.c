#include "core/number.h"
#include "core/parallel.h"
#include "core/wire.h"
#include "engines/sync/sync.h"
#include "scene/geometry/geometry.h"
#include "scene/paging/tally.h"
#include "tool/tool.h"

#include <glib/gi18n-lib.h>

static gboolean as_json;

typedef struct {
    guint objects, nodes, geometries, connections;
    DioCensus census;
    DioScene *scene;
    DioProblems *problems; /* of the paged files */
} Summary;

static void count_object(Summary *self, const DioObject *object)
{
    self->nodes += dio_object_is_a(object, &dio_node_type);
    self->geometries += dio_object_is_a(object, &dio_geometry_type);
    for (const DioWire *wire = dio_object_get_wires_in(object); wire; wire = wire->next_in)
        self->connections++;
}

/* The second reads only types and wires, which the first does not change. */
static void summarise_part(guint part, gpointer summary)
{
    Summary *self = summary;
    DioIdIter iter = {&dio_scene_get_graph(self->scene)->objects};

    if (part == 0)
        dio_scene_tally(self->scene, &self->census, self->problems, NULL, NULL);
    else
        for (DioObject *object; (object = dio_id_iter_next(&iter));)
            count_object(self, object);
}

static void summarise(DioScene *scene, const char *path, Summary *out)
{
    g_autoptr(DioProblems) problems = dio_problems_new();

    *out = (Summary){.objects = dio_graph_count(dio_scene_get_graph(scene))};
    out->scene = scene;
    out->problems = problems;
    dio_parallel_for(2, summarise_part, out);
    dio_tool_print_problems(problems, path);
    out->problems = NULL;
}

static void append_point(GString *text, const char *before, DioVec3 point)
{
    const double numbers[] = {point.x, point.y, point.z};
    g_string_append(text, before);
    for (guint i = 0; i < 3; i++) {
        g_string_append(text, i ? ", " : "[");
        dio_append_double(text, CLAMP(numbers[i], -G_MAXDOUBLE, G_MAXDOUBLE));
    }
    g_string_append_c(text, ']');
}

static void append_json(GString *text, const Summary *summary)
{
    const DioCensus *census = &summary->census;
    g_string_append_printf(
        text,
        "{\"objects\": %u, \"nodes\": %u, \"instances\": %" G_GUINT64_FORMAT
        ", \"geometries\": %u, \"connections\": %u, \"triangles\": %" G_GUINT64_FORMAT
        ", \"bounds\": ",
        summary->objects, summary->nodes, census->instances, summary->geometries,
        summary->connections, census->triangles);
    if (dio_aabb_is_empty(&census->box)) {
        g_string_append(text, "null");
    } else {
        append_point(text, "{\"min\": ", census->box.min);
        append_point(text, ", \"max\": ", census->box.max);
        g_string_append_c(text, '}');
    }
    g_string_append_printf(text, ", \"points\": %" G_GUINT64_FORMAT, census->points);
    g_string_append_printf(text, ", \"bounds_loose\": %s}", census->loose ? "true" : "false");
}

/* Padded by characters, which printf() does not count. */
static void append_label(GString *text, const char *label)
{
    g_string_append_printf(text, "%s%*s", label, (int) (13 - MIN(12, g_utf8_strlen(label, -1))),
                           "");
}

static void append_table(GString *text, const Summary *summary)
{
    const DioCensus *census = &summary->census;
    const struct {
        const char *label;
        guint64 count;
    } rows[] = {{_("Objects"), summary->objects},         {_("Nodes"), summary->nodes},
                {_("Instances"), census->instances},      {_("Geometries"), summary->geometries},
                {_("Connections"), summary->connections}, {_("Triangles"), census->triangles}};
    for (guint i = 0; i < G_N_ELEMENTS(rows); i++) {
        append_label(text, rows[i].label);
        g_string_append_printf(text, "%" G_GUINT64_FORMAT "\n", rows[i].count);
    }
    if (census->points > 0) {
        append_label(text, _("Points"));
        g_string_append_printf(text, "%" G_GUINT64_FORMAT "\n", census->points);
    }
    append_label(text, _("Bounds"));
    if (dio_aabb_is_empty(&census->box)) {
        g_string_append(text, _("none"));
        return;
    }
    append_point(text, "", census->box.min);
    append_point(text, " … ", census->box.max);
    if (census->loose)
        g_string_append_printf(text, " (%s)", _("loose: there are too many paths to visit"));
}

static void append_sync(GString *text, DioScene *scene)
{
    g_autoptr(DioRoster) roster = dio_roster_new(scene);
    g_auto(GStrv) lines = dio_sync_describe_all(dio_roster_refresh(roster));

    for (char **line = lines; *line; line++) {
        append_label(g_string_append_c(text, '\n'), line == lines ? _("Sync") : "");
        g_string_append(text, *line);
    }
}

static void add_options(GOptionContext *context)
{
    static const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_("Print JSON")}, {NULL}};
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
}

static gboolean run(char **operands, GError **error)
{
    g_autoptr(DioScene) scene = dio_tool_open(operands[0], error);
    if (!scene)
        return FALSE;
    Summary summary;
    summarise(scene, operands[0], &summary);
    g_autoptr(GString) text = g_string_new(NULL);
    (as_json ? append_json : append_table)(text, &summary);
    if (!as_json)
        append_sync(text, scene);
    dio_tool_print_line(text);
    return TRUE;
}

const DioToolCommand dio_tool_info = {
    .name = "info",
    .operands = N_("FILE"),
    .summary = N_("Count a scene’s objects and triangles, and give its bounds"),
    .n_operands = 1,
    .timed = TRUE,
    .add_options = add_options,
    .run = run,
};
