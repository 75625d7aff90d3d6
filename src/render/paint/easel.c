#include "render/paint/easel.h"

#include "render/paint/grid.h"
#include "render/paint/painter.h"
#include "render/paint/shadow-maps.h"
#include "render/paint/silhouette.h"
#include "render/paint/surroundings.h"
#include "render/paint/texture-cache.h"
#include "scene/image/findings.h"
#include "scene/paging/pager.h"

struct DioEasel {
    DioGlState gl;
    DioPainter *painter;
    DioCameraTargets *cameras;
    DioGrid *grid;
    DioSilhouette *silhouette;
    DioSurroundings *surroundings;
    DioShadowMaps shadow_maps;
    DioTarget canvas, resolved, mask;
    GLuint no_attributes;
    int max_samples;
    DioScene *scene;
    DioLoadingMode loading;
    guint n_surprises; /* before the frame was planned */

    /* While painting. */
    const DioFrame *frame;
    DioRenderStats *stats;
    gboolean awaits_surroundings;
};

/* One bin of a pass, or with no draws its grid, among those of the passes within it. */
typedef struct {
    const DioPass *pass;
    DioDrawBin bin;
} Stroke;

DioEasel *dio_easel_new(const DioPolicy *policy, GError **error)
{
    DioEasel *self = g_new0(DioEasel, 1);

    self->cameras = dio_camera_targets_new();
    self->painter = dio_painter_new(&self->gl, self->cameras, policy);
    self->surroundings = dio_surroundings_new();
    glGetIntegerv(GL_MAX_SAMPLES, &self->max_samples);
    glGenVertexArrays(1, &self->no_attributes);
    self->grid = dio_grid_new(error);
    self->silhouette = self->grid ? dio_silhouette_new(error) : NULL;
    if (!self->silhouette)
        g_clear_pointer(&self, dio_easel_free);
    return self;
}

void dio_easel_free(DioEasel *self)
{
    g_clear_pointer(&self->grid, dio_grid_free);
    g_clear_pointer(&self->silhouette, dio_silhouette_free);
    dio_surroundings_free(self->surroundings);
    dio_painter_free(self->painter);
    dio_camera_targets_free(self->cameras);
    dio_shadow_maps_clear(&self->shadow_maps);
    dio_target_clear(&self->canvas);
    dio_target_clear(&self->resolved);
    dio_target_clear(&self->mask);
    glDeleteVertexArrays(1, &self->no_attributes);
    g_free(self);
}

gboolean dio_easel_prepare(DioEasel *self, int width, int height, int samples, GError **error)
{
    samples = MAX(MIN(samples, self->max_samples), 1);
    self->n_surprises = dio_images_count_surprises();
    dio_gl_state_reset(&self->gl);
    glActiveTexture(GL_TEXTURE0);
    return (samples == 1 ||
            dio_target_bind(&self->resolved, (DioTargetFormat){width, height, 1, DIO_DEPTH_NONE},
                            error)) &&
           dio_target_bind(&self->canvas,
                           (DioTargetFormat){width, height, samples, DIO_DEPTH_BUFFER}, error);
}

void dio_easel_set_loading(DioEasel *self, DioScene *scene, DioLoadingMode mode)
{
    self->scene = scene;
    self->loading = mode;
}

/* Returns how many are pending. */
static guint load_textures(DioEasel *self)
{
    DioTextureStore *store = dio_texture_cache_get_store(dio_painter_get_textures(self->painter));
    const guint loading = dio_texture_store_load(store, self->frame, self->scene, self->loading);
    const guint guesses = dio_images_settle_guesses(self->loading != DIO_LOADING_STEP);
    const guint before = self->n_surprises;

    self->stats->texture_bytes = dio_texture_store_get_size(store);
    self->n_surprises = dio_images_count_surprises();
    return MAX(MAX(loading, guesses), before != self->n_surprises ? 1 : 0);
}

/* FALSE if there is nothing to draw on. */
static gboolean bind_canvas(DioEasel *self, const DioPass *pass)
{
    const DioView *view = &pass->view;
    gboolean is_fresh = FALSE;

    if (pass->canvas.kind == DIO_ONTO_SHADOW_MAP)
        dio_shadow_maps_bind(&self->shadow_maps, pass->canvas.layer);
    else if (!pass->canvas.camera)
        glBindFramebuffer(GL_FRAMEBUFFER, pass->canvas.kind == DIO_ONTO_MASK
                                              ? self->mask.framebuffer
                                              : self->canvas.framebuffer);
    else if (!dio_camera_targets_bind(self->cameras, &pass->canvas, &is_fresh))
        return FALSE;
    if (is_fresh)
        dio_gl_state_clear(&self->gl, &(DioColor){0}, TRUE, NULL);
    glViewport(view->inset_left, view->inset_bottom, view->width, view->height);
    return TRUE;
}

static void clear(DioEasel *self, const DioPass *pass)
{
    const DioPassTarget *canvas = &pass->canvas;
    /* A software driver clears a whole target faster without a scissor. */
    const gboolean is_part = pass != self->frame->picture && canvas->kind == DIO_ONTO_PICTURE;
    DioColor color = canvas->color;

    if (!canvas->keeps_alpha)
        color.a = 1;
    if (canvas->clears_color || canvas->clears_depth)
        dio_gl_state_clear(&self->gl, canvas->clears_color ? &color : NULL, canvas->clears_depth,
                           is_part ? &pass->view : NULL);
}

static void bind_surroundings(DioEasel *self, const DioPass *pass)
{
    g_autoptr(GError) error = NULL;

    self->awaits_surroundings = !dio_surroundings_load(self->surroundings, self->frame->context,
                                                       self->loading != DIO_LOADING_STEP, &error);
    if (error)
        dio_scene_add_paging_problem(self->scene, error);
    dio_surroundings_bind(self->surroundings, self->frame->context, &pass->view,
                          self->frame->has_own_lights);
}

static gboolean reflects_surroundings(const DioPass *pass, guint first, guint end)
{
    for (guint i = first; i < end && pass->lights; i++) {
        const DioPipeline *pipeline = dio_state_node_get_pipeline(pass->list.draws[i].key.state);
        if (pipeline->features.physical && pipeline->features.lit)
            return TRUE;
    }
    return FALSE;
}

static void paint_draws(DioEasel *self, const DioPass *pass, guint first, guint end)
{
    DioRenderStats uncounted = {0};

    if (reflects_surroundings(pass, first, end))
        bind_surroundings(self, pass);
    dio_painter_paint(self->painter, pass, first, end, pass->is_counted ? self->stats : &uncounted);
    if (pass->canvas.kind == DIO_ONTO_SHADOW_MAP)
        self->stats->draw_calls += uncounted.draw_calls;
}

static void list_strokes(const DioPass *pass, GArray *strokes)
{
    const GPtrArray *within = pass->inner[DIO_PASS_WITHIN];

    if (pass->has_grid)
        g_array_append_vals(strokes, &(Stroke){pass, {DIO_OVERLAY_BIN}}, 1);
    for (guint i = 0; i < pass->list.n_bins; i++)
        g_array_append_vals(strokes, &(Stroke){pass, pass->list.bins[i]}, 1);
    for (guint i = 0; i < within->len; i++)
        list_strokes(within->pdata[i], strokes);
}

static int compare_strokes(gconstpointer a, gconstpointer b)
{
    return dio_bin_path_compare(&((const Stroke *) a)->bin.path, &((const Stroke *) b)->bin.path);
}

static void paint_bins(DioEasel *self, const DioPass *pass)
{
    g_autoptr(GArray) strokes = g_array_new(FALSE, FALSE, sizeof(Stroke));

    list_strokes(pass, strokes);
    /* The sort is stable. */
    g_array_sort(strokes, compare_strokes);
    for (guint i = 0; i < strokes->len;) {
        const Stroke *stroke = &g_array_index(strokes, Stroke, i++);
        guint end = stroke->bin.end;

        bind_canvas(self, stroke->pass);
        if (end == 0) {
            glBindVertexArray(self->no_attributes);
            dio_grid_draw(self->grid, &self->gl, &pass->view, &pass->projection,
                          self->frame->background, pass->view.scale);
            continue;
        }
        for (const Stroke *next = stroke + 1;
             i < strokes->len && next->pass == stroke->pass && next->bin.first == end; next++, i++)
            end = next->bin.end;
        paint_draws(self, stroke->pass, stroke->bin.first, end);
    }
}

static void paint_pass(DioEasel *self, const DioPass *pass);

/* Those of @pass and of the passes within it. */
static void paint_inner(DioEasel *self, const DioPass *pass, DioPassOrder order)
{
    const GPtrArray *within = pass->inner[DIO_PASS_WITHIN];

    for (guint i = 0; i < pass->inner[order]->len; i++)
        paint_pass(self, pass->inner[order]->pdata[i]);
    for (guint i = 0; i < within->len; i++)
        paint_inner(self, within->pdata[i], order);
}

static void paint_pass(DioEasel *self, const DioPass *pass)
{
    paint_inner(self, pass, DIO_PASS_BEFORE);
    if (!bind_canvas(self, pass))
        return;
    clear(self, pass);
    if (pass->has_backdrop) {
        bind_surroundings(self, pass);
        glBindVertexArray(self->no_attributes);
        dio_surroundings_draw(self->surroundings, &self->gl, self->frame->context, &pass->view);
    }
    paint_bins(self, pass);
    paint_inner(self, pass, DIO_PASS_AFTER);
}

static void paint_outline(DioEasel *self, const DioTarget *picture)
{
    const DioFrame *frame = self->frame;

    if (!dio_target_bind(
            &self->mask,
            (DioTargetFormat){picture->format.width, picture->format.height, 1, DIO_DEPTH_NONE},
            NULL))
        return;
    paint_pass(self, frame->outlined);
    glBindFramebuffer(GL_FRAMEBUFFER, picture->framebuffer);
    glViewport(0, 0, picture->format.width, picture->format.height);
    glBindVertexArray(self->no_attributes);
    dio_silhouette_draw(self->silhouette, &self->gl, &self->mask, &frame->picture->view,
                        &frame->outlined_box, frame->picture->view.scale);
}

const DioTarget *dio_easel_paint(DioEasel *self, const DioFrame *frame, DioRenderStats *stats)
{
    const DioTarget *picture = self->canvas.format.samples > 1 ? &self->resolved : &self->canvas;

    self->frame = frame;
    self->stats = stats;
    *stats = (DioRenderStats){.over_budget = frame->picture->over_budget};
    stats->pending = load_textures(self);
    self->awaits_surroundings = FALSE;
    dio_camera_targets_advance(self->cameras);
    dio_painter_advance(self->painter, frame);
    dio_shadow_maps_prepare(&self->shadow_maps, frame);
    paint_pass(self, frame->picture);
    stats->pending += self->awaits_surroundings;
    /* A scissor would cut the copy too. */
    dio_gl_state_apply(&self->gl, &dio_raster_default, &dio_raster_values_default);
    if (picture != &self->canvas)
        dio_target_copy_to(&self->canvas, picture->framebuffer);
    if (frame->outlined)
        paint_outline(self, picture);

    dio_gl_state_apply(&self->gl, &dio_raster_default, &dio_raster_values_default);
    glViewport(0, 0, picture->format.width, picture->format.height);
    glBindVertexArray(0);
    glUseProgram(0);
    return picture;
}
