#include "render/cull/planner.h"

#include "render/cull/chosen.h"
#include "render/cull/lines.h"
#include "render/cull/monitors.h"
#include "render/cull/shadows.h"
#include "render/hash.h"
#include "scene/image/findings.h"

struct DioPlanner {
    const DioPolicy *policy;
    DioPassPool pool;
    DioPoses poses;
    DioChosen *chosen;
    DioFrame frame;
    DioDrawMesh *lines;

    /* What is remembered of one scene, and what that depends on. */
    DioScene *scene;
    guint64 n_scenes, retired_revision;
    DioMeshCache *meshes;
    DioStateTree *states;
    DioCells *cells;
    DioCrowds *crowds;
    DioShadows shadows;
    gboolean honours_hidden, programs_off;
};

DioPlanner *dio_planner_new(const DioPolicy *policy)
{
    DioPlanner *self = g_new0(DioPlanner, 1);

    self->policy = policy;
    self->chosen = dio_chosen_new();
    self->crowds = dio_crowds_new();
    dio_poses_init(&self->poses);
    return self;
}

static void forget_states(DioPlanner *self)
{
    g_clear_pointer(&self->cells, dio_cells_free);
    g_clear_pointer(&self->states, dio_state_tree_free);
}

static void forget_scene(DioPlanner *self)
{
    forget_states(self);
    g_clear_pointer(&self->meshes, dio_mesh_cache_free);
    g_clear_pointer(&self->scene, dio_object_unref);
}

void dio_planner_free(DioPlanner *self)
{
    dio_chosen_free(self->chosen);
    forget_scene(self);
    dio_crowds_free(self->crowds);
    g_clear_pointer(&self->lines, dio_draw_mesh_unref);
    dio_poses_clear(&self->poses);
    dio_pass_pool_clear(&self->pool);
    g_free(self);
}

/* What was made of an evicted model goes with it, or the budget would mean nothing. */
static void sweep(DioPlanner *self)
{
    DioResources *resources = self->scene->resources;
    const guint64 retired = resources ? dio_resources_get_models(resources)->retired_revision : 0;

    if (retired == self->retired_revision)
        return;
    self->retired_revision = retired;
    dio_mesh_cache_sweep(self->meshes);
    if (!self->states)
        return;
    dio_state_tree_retire(self->states);
    if (self->cells)
        dio_cells_sweep(self->cells);
    dio_state_tree_sweep(self->states);
}

static void advance(DioPlanner *self, DioScene *scene, gboolean programs_off)
{
    if (scene != self->scene) {
        forget_scene(self);
        self->meshes = dio_mesh_cache_new();
        self->scene = dio_object_ref(scene);
        self->n_scenes++;
    }
    dio_node_refresh(dio_scene_get_root(scene));
    sweep(self);
    if (self->states &&
        (programs_off != self->programs_off || !dio_state_tree_update(self->states)))
        forget_states(self);
    self->programs_off = programs_off;
    if (!self->states)
        self->states = dio_state_tree_new(scene, !programs_off);
    g_clear_pointer(&self->lines, dio_draw_mesh_unref);
    dio_mesh_cache_advance(self->meshes);
    dio_crowds_advance(self->crowds);
    dio_poses_begin(&self->poses);
    dio_pass_pool_begin(&self->pool);
}

static DioCells *advance_cells(DioPlanner *self, gboolean honours_hidden)
{
    if (self->honours_hidden != honours_hidden)
        g_clear_pointer(&self->cells, dio_cells_free);
    if (!self->cells)
        self->cells = dio_cells_new(self->states);
    self->honours_hidden = honours_hidden;
    dio_cells_advance(self->cells);
    return self->cells;
}

static void cast_shadows(DioPlanner *self, const DioCuller *culler, DioNode *top,
                         const DioCullPlace *place)
{
    const DioStage *stage = &culler->kit->stage;
    const DioShading shading = culler->pass->shading;
    const guint64 causes[] = {self->n_scenes,
                              dio_scene_get_revision(self->scene),
                              top->object.revision,
                              stage->shows_hidden,
                              dio_images_count_surprises(),
                              self->programs_off ? 0 : dio_count_refusals() + 1,
                              stage->force_lod ? stage->lod_level + 1 : 0,
                              dio_hash_words(1, &stage->section, sizeof stage->section, 1)};
    const gboolean reuses = culler->kit->cells && !stage->isolate;

    if (dio_lights_has_lamps(culler->pass->lights) && culler->budget > 0 &&
        shading != DIO_SHADING_WIREFRAME && shading != DIO_SHADING_NORMALS)
        dio_shadows_cull(&self->shadows, culler, top, place,
                         reuses ? dio_hash_words(1, causes, sizeof causes, 1) : 0, &self->frame);
}

static void outline(DioPlanner *self, const DioCullKit *kit, const DioCullPlace *place)
{
    g_autoptr(DioPath) root = dio_path_new_root(self->scene);
    DioPass *pass =
        dio_pass_pool_take(&self->pool, kit->stage.view,
                           (DioPassTarget){DIO_ONTO_MASK, .clears_color = TRUE, .color = {.a = 1}});
    DioCuller culler;

    if (!pass)
        return;
    pass->lens = self->frame.picture;
    dio_culler_init(&culler, kit, pass);
    dio_culler_inherit_planes(&culler, self->frame.picture, &dio_mat4_identity);
    self->frame.outlined_box = dio_chosen_queue(
        self->chosen, &culler, kit->stage.isolate ? kit->stage.isolate : root, place);
    dio_culler_finish(&culler);
    if (pass->list.n_draws > 0 || self->frame.outlined_box.max.x == HUGE_VAL)
        self->frame.outlined = pass;
}

void dio_planner_list_monitors(const DioPlanner *self, GArray *views)
{
    for (guint i = 0; i < self->pool.n_used; i++)
        if (self->pool.passes[i]->is_monitor)
            g_array_append_val(views, self->pool.passes[i]->view);
}

const DioFrame *dio_planner_plan(DioPlanner *self, DioScene *scene, const DioView *view,
                                 const DioRenderOptions *options, gboolean reuses)
{
    const DioContext *context = dio_scene_get_context(scene);
    const DioColor background = options->background ? *options->background : context->background;

    advance(self, scene, options->programs_off);

    DioPass *pass = dio_pass_pool_take(
        &self->pool, view, (DioPassTarget){DIO_ONTO_PICTURE, 0, TRUE, TRUE, background});
    const DioCullKit kit = {
        dio_render_options_get_stage(options, scene, &pass->view),
        background,
        self->policy,
        self->states,
        self->meshes,
        &self->poses,
        &self->pool,
        reuses ? advance_cells(self, options->honour_hidden) : NULL,
        reuses ? self->crowds : NULL,
        options->only_world,
    };
    DioCuller culler;
    DioCullPlace place;

    self->frame = (DioFrame){context,
                             background,
                             .picture = pass,
                             .poses = &self->poses,
                             .time = dio_scene_get_graph(scene)->time,
                             .fps = scene->fps};
    pass->shading = options->shading;
    pass->is_counted = TRUE;
    pass->has_backdrop = context->show_lighting && !options->background;
    pass->has_grid = options->grid;
    dio_culler_init(&culler, &kit, pass);

    DioNode *top = dio_culler_begin(&culler, &place);
    dio_culler_visit(&culler, top, &place);
    self->frame.has_own_lights = dio_lights_has_own(pass->lights);
    cast_shadows(self, &culler, top, &place);
    self->lines = dio_lines_cull(options->lines, options->n_lines, &culler);
    dio_culler_finish(&culler);
    dio_monitors_cull(&kit, pass);

    dio_chosen_set(self->chosen, options->outlined, options->n_outlined);
    if (options->n_outlined > 0)
        outline(self, &kit, &place);
    return &self->frame;
}
