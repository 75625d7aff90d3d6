#include "tool/picture/shot.h"

#include "core/error.h"
#include "core/limits.h"
#include "edit/transform/viewpoint.h"
#include "scene/shader/job.h"
#include "scene/shader/shader.h"
#include "scene/shader/translator.h"
#include "tool/tool.h"

#include <glib/gi18n-lib.h>

#define MAX_SAMPLES 64

static struct {
    char *eye, *center, *up, *fov, *camera, *size, *background, *samples;
    gboolean no_programs;
} given;

static const GOptionEntry entries[] = {
    {"eye", 0, 0, G_OPTION_ARG_STRING, &given.eye,
     N_("Look from here; by default the scene is framed"), "X,Y,Z"},
    {"center", 0, 0, G_OPTION_ARG_STRING, &given.center, N_("Look at this point"), "X,Y,Z"},
    {"up", 0, 0, G_OPTION_ARG_STRING, &given.up, N_("Which way is up (0,0,1)"), "X,Y,Z"},
    {"fov", 0, 0, G_OPTION_ARG_STRING, &given.fov, N_("The vertical field of view (30)"),
     N_("DEGREES")},
    {"camera", 0, 0, G_OPTION_ARG_FILENAME, &given.camera, N_("Look through a camera of the scene"),
     N_("NAME")},
    {"size", 0, 0, G_OPTION_ARG_STRING, &given.size, N_("The picture’s size in pixels (1280x720)"),
     N_("WxH")},
    {"background", 0, 0, G_OPTION_ARG_STRING, &given.background,
     N_("The background, from 0 to 1, in place of the scene’s"), "R,G,B"},
    {"samples", 0, 0, G_OPTION_ARG_STRING, &given.samples,
     N_("Samples a pixel, to smooth edges; 1 is off"), "N"},
    {"no-programs", 0, 0, G_OPTION_ARG_NONE, &given.no_programs,
     N_("Draw with the fixed pipeline, and compile none of the scene’s shaders"), NULL},
    G_OPTION_ENTRY_NULL,
};

void dio_shot_add_options(GOptionContext *context)
{
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
}

gboolean dio_shot_has_view_options(void)
{
    return given.eye || given.center || given.up || given.fov || given.camera || given.size ||
           given.background;
}

gboolean dio_shot_refuse(GError **error, const char *message)
{
    g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, message);
    return FALSE;
}

/* These leave @out alone if the option was not given. */
static gboolean parse(const char *option, const char *text, char separator, guint count,
                      double *out, GError **error)
{
    return !text || dio_tool_parse_numbers(option, text, separator, count, out, error);
}

static gboolean parse_vector(const char *option, const char *text, DioVec3 *out, GError **error)
{
    double xyz[] = {out->x, out->y, out->z};

    if (!parse(option, text, ',', 3, xyz, error))
        return FALSE;
    *out = dio_vec3(xyz[0], xyz[1], xyz[2]);
    return TRUE;
}

static gboolean is_whole(double value, double most)
{
    return value >= 1 && value <= most && value == floor(value);
}

static gboolean parse_picture(DioShot *self, GError **error)
{
    double size[] = {1280, 720}, rgb[3] = {0}, samples = 0;

    if (!parse("--size", given.size, 'x', 2, size, error) ||
        !parse("--background", given.background, ',', 3, rgb, error) ||
        !parse("--samples", given.samples, ',', 1, &samples, error))
        return FALSE;
    if (!is_whole(size[0], DIO_MAX_IMAGE_SIDE) || !is_whole(size[1], DIO_MAX_IMAGE_SIDE))
        return dio_shot_refuse(error, _("--size takes two whole numbers from 1 to 16384"));
    if (MIN(rgb[0], MIN(rgb[1], rgb[2])) < 0 || MAX(rgb[0], MAX(rgb[1], rgb[2])) > 1)
        return dio_shot_refuse(error, _("--background takes numbers from 0 to 1"));
    if (given.samples && !is_whole(samples, MAX_SAMPLES))
        return dio_shot_refuse(error, _("--samples takes a whole number from 1 to 64"));

    self->width = (int) size[0];
    self->height = (int) size[1];
    self->background = (DioColor){rgb[0], rgb[1], rgb[2], 1};
    self->options.background = given.background ? &self->background : NULL;
    self->options.samples = (int) samples;
    self->options.programs_off = given.no_programs;
    return TRUE;
}

static gboolean parse_view(DioShot *self, GError **error)
{
    self->up = dio_vec3(0, 0, 1);
    self->fov = 30;
    if (!parse_vector("--eye", given.eye, &self->eye, error) ||
        !parse_vector("--center", given.center, &self->center, error) ||
        !parse_vector("--up", given.up, &self->up, error) ||
        !parse("--fov", given.fov, ',', 1, &self->fov, error))
        return FALSE;
    if (given.camera && (given.eye || given.center || given.up || given.fov))
        return dio_shot_refuse(error,
                               _("--camera does not go with --eye, --center, --up or --fov"));
    if (self->fov <= 0 || self->fov >= 180)
        return dio_shot_refuse(error, _("--fov takes an angle between 0 and 180 degrees"));
    if (dio_vec3_length(self->up) == 0)
        return dio_shot_refuse(error, _("--up takes a direction, which 0,0,0 is not"));
    if (given.eye && given.center && dio_vec3_distance(self->eye, self->center) == 0)
        return dio_shot_refuse(error, _("--eye and --center are the same point"));
    return TRUE;
}

static gboolean find_camera(DioShot *self, GError **error)
{
    const char *name = given.camera;
    const DioObject *object = dio_graph_lookup(dio_scene_get_graph(self->scene), name, error);

    if (!object)
        return FALSE;
    g_autoptr(GPtrArray) paths = dio_path_find_all(self->scene, object, 1);
    self->camera = paths->len ? dio_path_find_camera(paths->pdata[0]) : NULL;
    return self->camera ||
           dio_fail(error, DIO_ERROR_VALUE, _("“%s” is not a camera in the scene’s tree"), name);
}

gboolean dio_shot_open_view(DioShot *self, const char *path, GError **error)
{
    if (!parse_picture(self, error) || !parse_view(self, error))
        return FALSE;

    /* Opening would compile them, to check them. */
    if (given.no_programs)
        dio_set_translator(NULL);

    self->path = path;
    const gint64 start = g_get_monotonic_time();
    self->scene = dio_tool_open(path, error);
    self->load_ms = (double) (g_get_monotonic_time() - start) / 1000;
    if (!self->scene)
        return FALSE;
    if (given.camera && !find_camera(self, error)) {
        g_prefix_error(error, "%s: ", path);
        return FALSE;
    }

    dio_scene_update(self->scene, 0);
    self->opening = dio_node_get_bound(dio_scene_get_root(self->scene));
    dio_scene_update(self->scene, dio_tool_get_time());
    return TRUE;
}

gboolean dio_shot_open(DioShot *self, const char *path, GError **error)
{
    if (!dio_shot_open_view(self, path, error))
        return FALSE;
    self->offscreen = dio_offscreen_new(DIO_GL_ANY, error);
    self->renderer = self->offscreen ? dio_renderer_new(error) : NULL;
    return self->renderer != NULL;
}

/* Where the scene was at time 0 stays in the picture, so that what moves is seen to move. */
static void frame_scene(const DioShot *self, DioVec3 *eye, DioVec3 *center)
{
    DioBound bound =
        dio_bound_union(self->opening, dio_node_get_bound(dio_scene_get_root(self->scene)));

    if (bound.radius <= 0)
        bound.radius = 1;
    *center = given.center ? self->center : bound.center;
    *eye = self->eye;
    if (given.eye)
        return;

    /* From the front, a little to the right and above. */
    const DioVec3 up = dio_vec3_normalize(self->up);
    const DioVec3 level = fabs(up.x) < 0.9 ? dio_vec3(1, 0, 0) : dio_vec3(0, 1, 0);
    const DioVec3 front = dio_vec3_normalize(dio_vec3_cross(level, up));
    const DioVec3 aside =
        dio_vec3_add(dio_vec3_scale(dio_vec3_cross(up, front), 0.4), dio_vec3_scale(up, 0.5));
    const double distance =
        dio_view_fit_distance(bound.radius + dio_vec3_distance(*center, bound.center), self->fov,
                              self->width, self->height);
    *eye = dio_vec3_add(*center,
                        dio_vec3_scale(dio_vec3_normalize(dio_vec3_add(front, aside)), distance));
}

void dio_shot_get_view(const DioShot *self, double degrees, DioView *out)
{
    DioVec3 eye, center;

    if (self->camera) {
        dio_camera_path_get_view(self->camera, self->width, self->height, out);
        return;
    }
    frame_scene(self, &eye, &center);
    if (degrees != 0)
        eye = dio_vec3_add(
            center, dio_quat_rotate(dio_quat_from_axis(dio_vec3_normalize(self->up), degrees),
                                    dio_vec3_sub(eye, center)));
    dio_view_init(out, eye, center, self->up, self->fov, self->width, self->height);
}

void dio_shot_warn_of_budget(const DioShot *self, const DioRenderStats *stats)
{
    if (stats->over_budget)
        g_printerr(_("%s: more than %d paths are in view; the rest were not drawn\n"), self->path,
                   DIO_MAX_PATHS);
}

/* Only drawing finds these, and the fixed pipeline has stood in. */
static void report_refusals(const DioShot *self)
{
    g_autoptr(DioProblems) problems = dio_problems_new();

    for (guint i = 0; i < dio_scene_count_graphs(self->scene); i++) {
        g_autoptr(GPtrArray) programs =
            dio_graph_list(dio_scene_get_nth_graph(self->scene, i), &dio_program_type);
        for (guint k = 0; k < programs->len; k++) {
            g_autoptr(DioTranslation) translation = dio_program_translate(programs->pdata[k], NULL);
            if (dio_translation_get_refusal(translation))
                dio_program_report(programs->pdata[k], translation, problems);
        }
    }
    dio_tool_print_problems(problems, self->path);
}

void dio_shot_clear(DioShot *self)
{
    if (self->scene && dio_scene_get_paging_problems(self->scene))
        dio_tool_print_problems(dio_scene_get_paging_problems(self->scene), self->path);
    if (self->scene && dio_count_refusals() > 0)
        report_refusals(self);
    g_clear_pointer(&self->renderer, dio_renderer_free);
    g_clear_pointer(&self->offscreen, dio_offscreen_free);
    g_clear_pointer(&self->camera, dio_path_unref);
    g_clear_pointer(&self->scene, dio_object_unref);
}
