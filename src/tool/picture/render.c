#include "formats/image/image-file.h"
#include "formats/survey/orthophoto.h"
#include "render/frames.h"
#include "tool/picture/shot.h"
#include "tool/tool.h"

#include <glib/gi18n-lib.h>

#define DEFAULT_FPS 30

static struct {
    char *output, *range, *fps, *orthophoto;
} given;

static const GOptionEntry entries[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &given.output,
     N_("The PNG file to write; for a range, with %04d for the frame’s number"), N_("FILE")},
    {"range", 0, 0, G_OPTION_ARG_STRING, &given.range,
     N_("Write every frame from A to B seconds, both included"), "A:B"},
    {"fps", 0, 0, G_OPTION_ARG_STRING, &given.fps, N_("Frames a second in a range (30)"), "N"},
    {"orthophoto", 0, 0, G_OPTION_ARG_STRING, &given.orthophoto,
     N_("Draw from straight above with pixels of this size, as PNG or JPEG with a world file"),
     N_("METRES")},
    G_OPTION_ENTRY_NULL,
};

static void add_options(GOptionContext *context)
{
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    dio_shot_add_options(context);
}

static gboolean parse_range(DioFrames *frames, GError **error)
{
    g_autofree char *name = dio_frames_expand_name(given.output, 0);
    g_autoptr(GError) refusal = NULL;
    double seconds[2], fps = DEFAULT_FPS;

    if (!dio_tool_parse_numbers("--range", given.range, ':', 2, seconds, error) ||
        (given.fps && !dio_tool_parse_numbers("--fps", given.fps, ',', 1, &fps, error)))
        return FALSE;
    if (!name)
        return dio_shot_refuse(
            error, _("With --range, the output needs one place for the number, as in f%04d.png"));
    return dio_frames_init(frames, seconds[0], seconds[1], fps, &refusal) ||
           dio_shot_refuse(error, refusal->message);
}

static gboolean check_output(GError **error)
{
    if (!given.output)
        return dio_shot_refuse(error, _("Name the picture to write with -o"));
    if (given.orthophoto && (given.range || given.fps || dio_shot_has_view_options()))
        return dio_shot_refuse(error,
                               _("--orthophoto goes with no range, view, size or background"));
    if (given.orthophoto)
        return dio_orthophoto_takes_path(given.output) ||
               dio_shot_refuse(error, _("An orthophoto’s name must end in .png or .jpg"));

    g_autofree char *lower = g_ascii_strdown(given.output, -1);
    if (!g_str_has_suffix(lower, ".png"))
        return dio_shot_refuse(error,
                               _("Pictures are written as PNG: the output must end in .png"));
    if (given.fps && !given.range)
        return dio_shot_refuse(error, _("--fps needs --range"));
    return TRUE;
}

static gboolean write_frame(const DioShot *shot, double time, const char *path, GError **error)
{
    DioView view;

    /* The default view goes by the bounds, which the last frame's tiles could widen. */
    dio_scene_unpage(shot->scene);
    dio_scene_update(shot->scene, time);
    dio_shot_get_view(shot, 0, &view);
    g_autoptr(DioImage) image =
        dio_renderer_capture(shot->renderer, shot->scene, &view, &shot->options, error);
    if (!image)
        return FALSE;

    const DioRenderStats stats = dio_renderer_get_capture_stats(shot->renderer);
    dio_shot_warn_of_budget(shot, &stats);
    return dio_image_save_png(image, path, error);
}

static gboolean parse_resolution(double *out, GError **error)
{
    return dio_tool_parse_numbers("--orthophoto", given.orthophoto, ',', 1, out, error) &&
           (*out >= DIO_FINEST_RESOLUTION ||
            dio_shot_refuse(error, _("--orthophoto takes the metres a pixel, from 0.0001 up")));
}

static gboolean run(char **operands, GError **error)
{
    g_auto(DioShot) shot = {0};
    DioFrames range = {0};
    double resolution = 0;

    if (!check_output(error) || (given.range && !parse_range(&range, error)) ||
        (given.orthophoto && !parse_resolution(&resolution, error)) ||
        !dio_shot_open(&shot, operands[0], error))
        return FALSE;
    /* Also in software: a picture is worth more time than a frame of the viewport. */
    if (!shot.options.samples)
        shot.options.samples = DIO_PICTURE_SAMPLES;
    if (given.orthophoto)
        return dio_shot_write_orthophoto(&shot, resolution, given.output, error);
    if (!given.range)
        return write_frame(&shot, dio_tool_get_time(), given.output, error);

    for (gint64 number = range.first; number <= range.last; number++) {
        g_autofree char *path = dio_frames_expand_name(given.output, number);
        if (!write_frame(&shot, dio_frames_get_time(&range, number), path, error))
            return FALSE;
    }
    return TRUE;
}

const DioToolCommand dio_tool_render = {
    .name = "render",
    .operands = N_("FILE -o OUT.png"),
    .summary = N_("Draw a picture of a scene, or a sequence of them"),
    .n_operands = 1,
    .timed = TRUE,
    .add_options = add_options,
    .run = run,
};
