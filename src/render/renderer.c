#include "render/renderer.h"

#include "core/error.h"
#include "render/cull/planner.h"
#include "render/paint/easel.h"

#include <glib/gi18n-lib.h>

/* With a new program, with the last that worked, and with the fixed pipeline. */
#define MAX_TRIES 3

struct DioRenderer {
    const DioPolicy *policy;
    DioPlanner *planner;
    DioEasel *easel;
    DioRenderStats captured;
};

DioRenderer *dio_renderer_new(GError **error)
{
    const int version = epoxy_gl_version();

    if (version < (epoxy_is_desktop_gl() ? 33 : 30)) {
        dio_fail(error, DIO_ERROR_UNSUPPORTED,
                 _("Drawing needs OpenGL 3.3 or OpenGL ES 3.0, and the driver offers %d.%d"),
                 version / 10, version % 10);
        return NULL;
    }

    const DioPolicy *policy = dio_policy_for_driver((const char *) glGetString(GL_RENDERER));
    DioEasel *easel = dio_easel_new(policy, error);

    return easel ? g_memdup2(&(DioRenderer){policy, dio_planner_new(policy), easel},
                             sizeof(DioRenderer))
                 : NULL;
}

void dio_renderer_free(DioRenderer *self)
{
    dio_planner_free(self->planner);
    dio_easel_free(self->easel);
    g_free(self);
}

DioPaging dio_renderer_page(DioRenderer *self, DioScene *scene, const DioView *view,
                            const DioRenderOptions *options, DioPagingMode mode)
{
    g_autoptr(GArray) views = g_array_new(FALSE, FALSE, sizeof(DioView));

    dio_planner_list_monitors(self->planner, views);

    g_autofree DioStage *stages = g_new(DioStage, 1 + views->len);
    stages[0] = dio_render_options_get_stage(options, scene, view);
    for (guint i = 0; i < views->len; i++)
        stages[1 + i] = (DioStage){scene, &g_array_index(views, DioView, i),
                                   .shows_hidden = stages[0].shows_hidden};
    return dio_scene_page(stages, 1 + views->len, mode);
}

/* From nothing, so that what was loaded before cannot matter. */
static void page_afresh(DioRenderer *self, DioScene *scene, const DioView *view,
                        const DioRenderOptions *options)
{
    const DioStage stage = dio_render_options_get_stage(options, scene, view);

    dio_scene_unpage(scene);
    dio_scene_page(&stage, 1, DIO_PAGING_WAIT);

    /* Only a plan finds the monitors. */
    const DioTraits traits = dio_scene_get_root(scene)->traits;
    if (traits & DIO_TRAIT_PAGED && traits & DIO_TRAIT_CAMERA) {
        dio_planner_plan(self->planner, scene, view, options, FALSE);
        dio_renderer_page(self, scene, view, options, DIO_PAGING_WAIT);
    }
}

/* Returns the target that holds the picture, or NULL. */
static const DioTarget *paint(DioRenderer *self, DioScene *scene, const DioView *view,
                              const DioRenderOptions *options, gboolean reuses,
                              DioRenderStats *stats, GError **error)
{
    if (!dio_easel_prepare(self->easel, view->width, view->height,
                           options->samples > 0 ? options->samples : self->policy->samples, error))
        return NULL;

    const DioLoadingMode loading = !reuses          ? DIO_LOADING_EXACT
                                   : options->waits ? DIO_LOADING_WAIT
                                                    : DIO_LOADING_STEP;
    dio_easel_set_loading(self->easel, scene, loading);

    /* Where the driver refuses a user's program, or a picture belies a guess, it is made again. */
    for (guint tries = 1;; tries++) {
        const guint n_refusals = dio_count_refusals();
        const DioTarget *picture = dio_easel_paint(
            self->easel, dio_planner_plan(self->planner, scene, view, options, reuses), stats);

        if ((n_refusals == dio_count_refusals() &&
             (loading == DIO_LOADING_STEP || !stats->pending)) ||
            tries == MAX_TRIES)
            return picture;
        *stats = (DioRenderStats){0};
    }
}

void dio_renderer_draw(DioRenderer *self, DioScene *scene, const DioView *view,
                       const DioRenderOptions *options, DioRenderStats *stats)
{
    DioRenderStats counted = {0};
    GLint framebuffer = 0;

    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    const DioTarget *picture = paint(self, scene, view, options, TRUE, &counted, NULL);
    if (picture)
        dio_target_copy_to(picture, framebuffer);
    else
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (stats)
        *stats = counted;
}

DioImage *dio_renderer_capture(DioRenderer *self, DioScene *scene, const DioView *view,
                               const DioRenderOptions *options, GError **error)
{
    DioRenderStats stats = {0};
    GLint framebuffer = 0;
    DioImage *image = NULL;

    page_afresh(self, scene, view, options);
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    const DioTarget *picture = paint(self, scene, view, options, FALSE, &stats, error);
    if (picture)
        image = dio_target_read(picture);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    self->captured = stats;
    return image;
}

DioRenderStats dio_renderer_get_capture_stats(const DioRenderer *self)
{
    return self->captured;
}
