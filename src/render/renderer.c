#include "render/renderer.h"

#include "core/error.h"
#include "core/limits.h"
#include "render/chosen.h"
#include "render/grid.h"
#include "render/hash.h"
#include "render/lines.h"
#include "render/shadows.h"
#include "render/silhouette.h"
#include "render/surroundings.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define GPU_SAMPLES 4

struct DioRenderer {
    DioGlState gl;
    DioPainter *painter;
    DioQueue *queue, *overlay_queue;
    DioLights *lights;
    DioMeshCache *meshes;
    DioDeformer *deformer;
    DioGrid *grid;
    DioSilhouette *silhouette;
    DioChosen *chosen;
    DioSurroundings *surroundings;
    DioShadows *shadows;
    DioTarget canvas, resolved;
    GLuint no_attributes;
    int default_samples, max_samples;
    DioRenderStats captured;

    /* What is remembered of one scene, and what that depends on. */
    DioScene *scene;
    guint64 scene_stamp;
    DioStateTree *states;
    DioCells *cells;
    gboolean honours_hidden;
};

/* One picture in the making. */
typedef struct {
    DioRenderOptions options; /* with its defaults filled in */
    DioWalk walk;
    DioNode *top;
    DioPlace place;
    DioPass pass;
    gboolean has_backdrop;
} Frame;

static gboolean is_software(void)
{
    const char *name = (const char *) glGetString(GL_RENDERER);

    return name && g_regex_match_simple("llvmpipe|softpipe|swrast|swiftshader|software", name,
                                        G_REGEX_CASELESS, 0);
}

DioRenderer *dio_renderer_new(GError **error)
{
    const int version = epoxy_gl_version();

    if (version < (epoxy_is_desktop_gl() ? 33 : 30)) {
        dio_fail(error, DIO_ERROR_UNSUPPORTED,
                 _("Drawing needs OpenGL 3.3 or OpenGL ES 3.0, and the driver offers %d.%d"),
                 version / 10, version % 10);
        return NULL;
    }

    const gboolean software = is_software();
    DioRenderer *self = g_new0(DioRenderer, 1);
    self->painter = dio_painter_new(&self->gl, software);
    self->queue = dio_queue_new();
    self->overlay_queue = dio_queue_new();
    self->lights = dio_lights_new();
    self->meshes = dio_mesh_cache_new();
    self->deformer = dio_deformer_new();
    self->chosen = dio_chosen_new();
    self->surroundings = dio_surroundings_new();
    self->shadows = dio_shadows_new(&self->gl, self->painter);
    self->default_samples = software ? 1 : GPU_SAMPLES;
    glGetIntegerv(GL_MAX_SAMPLES, &self->max_samples);
    glGenVertexArrays(1, &self->no_attributes);

    self->grid = dio_grid_new(error);
    self->silhouette = self->grid ? dio_silhouette_new(error) : NULL;
    if (!self->silhouette)
        g_clear_pointer(&self, dio_renderer_free);
    return self;
}

static void forget_states(DioRenderer *self)
{
    g_clear_pointer(&self->cells, dio_cells_free);
    g_clear_pointer(&self->states, dio_state_tree_free);
}

void dio_renderer_free(DioRenderer *self)
{
    forget_states(self);
    dio_chosen_free(self->chosen);
    dio_deformer_free(self->deformer);
    dio_surroundings_free(self->surroundings);
    dio_shadows_free(self->shadows);
    dio_mesh_cache_free(self->meshes);
    g_clear_pointer(&self->scene, dio_object_unref);
    g_clear_pointer(&self->grid, dio_grid_free);
    g_clear_pointer(&self->silhouette, dio_silhouette_free);
    dio_lights_free(self->lights);
    dio_queue_free(self->queue);
    dio_queue_free(self->overlay_queue);
    dio_painter_free(self->painter);
    dio_target_clear(&self->canvas);
    dio_target_clear(&self->resolved);
    glDeleteVertexArrays(1, &self->no_attributes);
    g_free(self);
}

static void update_states(DioRenderer *self, DioScene *scene)
{
    if (scene != self->scene) {
        forget_states(self);
        dio_mesh_cache_free(self->meshes);
        self->meshes = dio_mesh_cache_new();
        g_clear_pointer(&self->scene, dio_object_unref);
        self->scene = dio_object_ref(scene);
        self->scene_stamp = dio_queue_new_stamp();
    }
    if (self->states && !dio_state_tree_update(self->states))
        forget_states(self);
    if (!self->states)
        self->states = dio_state_tree_new(scene);
    dio_mesh_cache_advance(self->meshes);
    dio_deformer_advance(self->deformer);
    dio_painter_advance(self->painter);
}

static DioCells *update_cells(DioRenderer *self, gboolean honours_hidden)
{
    if (self->honours_hidden != honours_hidden)
        g_clear_pointer(&self->cells, dio_cells_free);
    if (!self->cells)
        self->cells = dio_cells_new(self->states);
    self->honours_hidden = honours_hidden;
    dio_cells_advance(self->cells);
    return self->cells;
}

static void begin_frame(DioRenderer *self, Frame *frame, DioScene *scene, const DioView *view,
                        gboolean use_cells)
{
    const DioContext *context = dio_scene_get_context(scene);
    DioRenderOptions *options = &frame->options;

    if (options->scale <= 0)
        options->scale = 1;
    frame->has_backdrop = context->show_lighting && !options->background;
    if (!options->background)
        options->background = &context->background;
    if (options->isolate && !dio_path_is_valid(options->isolate))
        options->isolate = NULL;

    dio_node_refresh(dio_scene_get_root(scene));
    update_states(self, scene);
    frame->walk = (DioWalk){
        .view = view,
        .options = options,
        .states = self->states,
        .meshes = self->meshes,
        .lights = self->lights,
        .deformer = self->deformer,
        .queue = self->queue,
        .skipped = options->honour_hidden ? DIO_OBJECT_HIDDEN : 0,
    };
    if (use_cells)
        frame->walk.cells = update_cells(self, options->honour_hidden);
    frame->top = dio_walk_begin(&frame->walk, scene, &frame->place);
    frame->pass.view = view;
    frame->pass.scale = options->scale;
    frame->pass.shading = options->shading;
    frame->pass.tone = context->tone_mapping;
    frame->pass.deformer = self->deformer;
    frame->pass.lights = self->lights;
}

/* The editor's grid and lines go under what is transparent, which leaves no depth to trust. */
static guint count_opaque(const DioDrawList *list)
{
    guint count = 0;

    while (count < list->n_draws &&
           dio_state_node_get_look(list->draws[count].key.state)->bin_number < DIO_TRANSPARENT_BIN)
        count++;
    return count;
}

static void cast_shadows(DioRenderer *self, Frame *frame)
{
    const DioRenderOptions *options = &frame->options;
    const guint64 causes[] = {self->scene_stamp, dio_scene_get_revision(self->scene),
                              frame->top->object.revision, options->honour_hidden,
                              options->force_lod ? options->lod_level + 1 : 0};
    const gboolean reuses = frame->walk.cells && !options->isolate;

    dio_shadows_cast(self->shadows, &frame->walk, frame->top, &frame->place,
                     reuses ? dio_hash_words(1, causes, sizeof causes, 1) : 0, frame->pass.stats);
    glBindFramebuffer(GL_FRAMEBUFFER, self->canvas.framebuffer);
    glViewport(0, 0, self->canvas.width, self->canvas.height);
}

static gboolean reflects_surroundings(const DioDrawList *list)
{
    for (guint i = 0; i < list->n_draws; i++) {
        const DioFeatures *features = &dio_state_node_get_look(list->draws[i].key.state)->features;
        if (features->physical && features->lit)
            return TRUE;
    }
    return FALSE;
}

static void paint_background(DioRenderer *self, const Frame *frame, const DioDrawList *list)
{
    const DioContext *context = dio_scene_get_context(self->scene);

    dio_gl_state_clear(&self->gl, *frame->options.background);
    if (frame->has_backdrop || reflects_surroundings(list))
        dio_surroundings_bind(self->surroundings, context, frame->walk.view,
                              dio_lights_has_own(self->lights));
    if (frame->has_backdrop) {
        glBindVertexArray(self->no_attributes);
        dio_surroundings_draw(self->surroundings, &self->gl, context, frame->walk.view);
    }
}

static void paint_scene(DioRenderer *self, Frame *frame)
{
    const DioRenderOptions *options = &frame->options;
    DioWalk *walk = &frame->walk;
    DioPass *pass = &frame->pass;

    dio_queue_begin(self->queue, walk->view);
    dio_walk_visit(walk, frame->top, &frame->place);
    pass->stats->over_budget = walk->budget == 0;
    const DioDrawList list = dio_queue_finish(self->queue);
    if (dio_lights_has_lamps(self->lights) && !pass->stats->over_budget &&
        options->shading != DIO_SHADING_WIREFRAME && options->shading != DIO_SHADING_NORMALS)
        cast_shadows(self, frame);

    DioGpuMesh *lines = dio_lines_to_mesh(options->lines, options->n_lines, &walk->frustum);
    dio_frustum_get_projection(&walk->frustum, walk->view, &pass->projection);
    const guint n_opaque = options->grid || lines ? count_opaque(&list) : 0;
    paint_background(self, frame, &list);
    dio_painter_paint(self->painter, pass, &list, 0, n_opaque);
    if (options->grid) {
        glBindVertexArray(self->no_attributes);
        dio_grid_draw(self->grid, &self->gl, walk->view, &pass->projection, *options->background,
                      options->scale);
    }
    if (lines) {
        dio_lines_paint(lines, self->overlay_queue, self->painter, pass);
        dio_gpu_mesh_unref(lines);
    }
    dio_painter_paint(self->painter, pass, &list, n_opaque, list.n_draws);
}

static void paint_outline(DioRenderer *self, Frame *frame, const DioTarget *picture)
{
    const DioRenderOptions *options = &frame->options;
    const DioView *view = frame->walk.view;
    g_autoptr(DioPath) root = dio_path_new_root(self->scene);
    DioRenderStats uncounted = {0};
    DioPass pass = frame->pass;

    frame->walk.budget = DIO_MAX_PATHS;
    dio_queue_begin(self->queue, view);
    const DioAabb box = dio_chosen_queue(self->chosen, &frame->walk,
                                         options->isolate ? options->isolate : root, &frame->place);
    const DioDrawList list = dio_queue_finish(self->queue);
    if (!list.n_draws || !dio_silhouette_begin(self->silhouette, &self->gl, view))
        return;

    uncounted.over_budget = frame->walk.budget == 0;
    pass.purpose = DIO_PASS_MASK;
    pass.stats = &uncounted;
    dio_painter_paint(self->painter, &pass, &list, 0, list.n_draws);
    glBindFramebuffer(GL_FRAMEBUFFER, picture->framebuffer);
    glBindVertexArray(self->no_attributes);
    dio_silhouette_draw(self->silhouette, &self->gl, view, &box, options->scale);
}

/* Returns the target that holds the picture, with one sample a pixel. */
static const DioTarget *paint(DioRenderer *self, DioScene *scene, const DioView *view,
                              const DioRenderOptions *options, gboolean use_cells,
                              DioRenderStats *stats, GError **error)
{
    const int wanted = options->samples > 0 ? options->samples : self->default_samples;
    const int samples = MAX(MIN(wanted, self->max_samples), 1);
    const DioTarget *picture = samples > 1 ? &self->resolved : &self->canvas;
    Frame frame = {.options = *options, .pass.stats = stats};

    dio_gl_state_reset(&self->gl);
    glActiveTexture(GL_TEXTURE0);
    if ((samples > 1 &&
         !dio_target_bind(&self->resolved, view->width, view->height, 1, FALSE, error)) ||
        !dio_target_bind(&self->canvas, view->width, view->height, samples, TRUE, error))
        return NULL;

    begin_frame(self, &frame, scene, view, use_cells);
    paint_scene(self, &frame);
    if (samples > 1)
        dio_target_copy_to(&self->canvas, picture->framebuffer);
    dio_chosen_set(self->chosen, options->outlined, options->n_outlined);
    if (options->n_outlined)
        paint_outline(self, &frame, picture);

    dio_gl_state_apply(&self->gl, &dio_raster_default);
    glBindVertexArray(0);
    glUseProgram(0);
    return picture;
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
