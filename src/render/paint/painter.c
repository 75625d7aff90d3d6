#include "render/paint/painter.h"

#include "render/hash.h"
#include "render/paint/blocks.h"
#include "render/paint/deformer.h"
#include "render/paint/eye-planes.h"
#include "render/paint/gpu-mesh.h"
#include "render/paint/hull.h"
#include "render/paint/program-key.h"
#include "render/paint/submitter.h"
#include "render/paint/texture-cache.h"
#include "render/paint/viewer.h"
#include "scene/cloud/cloud.h"

/* Strokes take some 600 bytes a triangle. Past this, edges are thin and none is culled. */
#define MAX_STROKED_TRIANGLES 500000
/* Texels. Normals may stray far from their faces, so the offset along them is not enough. */
#define SHADOW_SLOPE_BIAS 2
/* A mesh with fewer instances is not worth examining for hidden faces. */
#define MIN_HULL_INSTANCES 64

/* One form of a draw's mesh. */
typedef struct {
    DioMeshForm form;
    DioFill fill;
    DioFaces faces;
    gboolean of_triangles;
} Coat;

struct DioPainter {
    DioGlState *state;
    const DioPolicy *policy;
    DioPrograms *programs;
    DioTextureCache *textures;
    DioDeformer *deformer;
    DioBlocks *blocks;
    DioViewer viewer;
    const DioFrame *frame;
    DioSubmitter submitter;

    /* While painting. */
    const DioPass *pass;
    DioRenderStats *stats;
    const DioProgram *program;
    const DioPipeline *pipeline; /* that the program was chosen for, with the variant */
    DioProgramVariant variant;
    const DioSharedLook *look;
    const DioSpace *space;
    const DioColor *tint;
    DioEyePlanes planes;
    gboolean look_is_set; /* in the program: its planes, and a user's uniforms */
};

DioPainter *dio_painter_new(DioGlState *state, DioCameraTargets *cameras, const DioPolicy *policy)
{
    DioPainter *self = g_new0(DioPainter, 1);

    self->state = state;
    self->policy = policy;
    self->programs = dio_programs_new();
    self->textures = dio_texture_cache_new(cameras);
    self->deformer = dio_deformer_new();
    self->blocks = dio_blocks_new();
    return self;
}

void dio_painter_free(DioPainter *self)
{
    dio_programs_free(self->programs);
    dio_texture_cache_free(self->textures);
    dio_deformer_free(self->deformer);
    dio_blocks_free(self->blocks);
    dio_viewer_clear(&self->viewer);
    g_free(self);
}

DioTextureCache *dio_painter_get_textures(const DioPainter *self)
{
    return self->textures;
}

void dio_painter_advance(DioPainter *self, const DioFrame *frame)
{
    dio_programs_advance(self->programs);
    dio_texture_cache_advance(self->textures);
    dio_deformer_advance(self->deformer, frame->poses);
    self->frame = frame;
    self->submitter = (DioSubmitter){self->policy};
}

static gboolean use_look(DioPainter *self, const DioDraw *draw)
{
    const DioSharedLook *look = draw->key.state->shared;

    if (look == self->look)
        return FALSE;
    self->look = look;
    dio_blocks_bind_look(self->blocks, look);
    dio_texture_cache_bind(self->textures, look, &self->pass->canvas);
    dio_eye_planes_update(&self->planes, self->pass, draw);
    self->look_is_set = FALSE;
    return TRUE;
}

static gboolean use_program(DioPainter *self, const DioDraw *draw, const Coat *coat,
                            const DioLightRig *rig)
{
    const DioPipeline *pipeline = self->look->pipeline;
    const DioSurface *surface = &draw->key.mesh->surface;
    const DioDeformation *deformation = draw->key.deformation;
    const DioProgram *before = self->program;
    const gboolean stroke = coat->form >= DIO_FORM_LINE_STROKES;
    const DioProgramVariant variant = {
        .fill = coat->fill,
        .stroke = stroke,
        .of_face = stroke && coat->of_triangles,
        .offset = stroke && coat->of_triangles && pipeline->raster.offset_mask >> coat->fill & 1,
        .tinted = draw->key.tint != NULL,
        .skinned = deformation && deformation->skinned,
        .morphed = deformation && deformation->n_weights > 0,
        .has_palette = draw->has_palette,
        .has_normals = surface->normals != NULL,
        .has_colors = surface->colors && pipeline->features.tracking != DIO_TRACK_OFF,
        .n_directional = rig ? rig->n_directional : 0,
        .n_local = rig ? rig->n_local : 0,
        .shadowed = rig && rig->shadowed,
        .cropped = draw->key.cropping != NULL,
        .n_clip_planes = self->planes.n_clip,
        .keeps_alpha = self->pass->canvas.keeps_alpha,
        .more_colors = self->pass->canvas.more_colors,
        .high_range = self->pass->canvas.high_range,
        .has_section =
            pipeline->features.user.distances && dio_plane_has_normal(self->pass->section),
    };
    DioProgramKey key;

    if (pipeline == self->pipeline && dio_same_bytes(&variant, &self->variant, sizeof variant))
        return FALSE;
    self->pipeline = pipeline;
    self->variant = variant;
    dio_program_key_init(&key, self->frame, self->pass, pipeline, &variant);
    self->program = dio_programs_get(self->programs, &key);
    if (self->program == before)
        return FALSE;
    self->space = NULL;
    self->tint = NULL;
    self->look_is_set = FALSE;
    glUseProgram(self->program->name);
    return TRUE;
}

static gboolean use_raster(DioPainter *self, const DioDraw *draw, const Coat *coat)
{
    const gboolean filled = coat->fill == DIO_FILL_SOLID;
    const DioPassTargetKind kind = self->pass->canvas.kind;
    DioRaster raster = kind == DIO_ONTO_PICTURE ? self->pipeline->raster : dio_raster_default;
    DioRasterValues values =
        kind == DIO_ONTO_PICTURE ? self->look->raster : dio_raster_values_default;

    raster.depth_test &= kind != DIO_ONTO_MASK;
    if (kind == DIO_ONTO_SHADOW_MAP) {
        raster.offset_mask = 1 << DIO_FILL_SOLID;
        values.offset[0] = SHADOW_SLOPE_BIAS;
    }
    raster.blends_alpha = raster.blend && self->pass->canvas.keeps_alpha;
    for (guint i = 0; i < G_N_ELEMENTS(values.scissor); i++)
        values.scissor[i] *= (float) self->pass->view.scale;
    raster.clockwise ^= draw->key.mirrored;
    raster.faces = filled ? coat->faces : DIO_FACES_ALL;
    raster.offset_mask &= filled << DIO_FILL_SOLID;
    if (self->program->key.variant.of_face)
        glUniform3f(self->program->facing, (float) (coat->faces & DIO_FACES_FRONT),
                    (float) (coat->faces & DIO_FACES_BACK), raster.clockwise ? -1 : 1);
    return dio_gl_state_apply(self->state, &raster, &values);
}

static void set_look(DioPainter *self)
{
    const DioProgram *program = self->program;
    const DioEyePlanes *planes = &self->planes;

    if (program->clip_planes >= 0)
        glUniform4fv(program->clip_planes, (GLsizei) planes->n_clip, planes->clip[0]);
    if (program->planes >= 0)
        glUniformMatrix4fv(program->planes, program->key.features.n_units, GL_FALSE,
                           planes->generated[0]);
    if (program->user) {
        dio_user_inputs_set_uniforms(program->user, self->look);
        dio_user_inputs_set_planes(program->user, planes->numbered);
    }
    self->look_is_set = TRUE;
}

static void use_place(DioPainter *self, const DioDraw *draw)
{
    const DioSpace *space = &self->pass->list.spaces[draw->space];
    const DioColor *tint = draw->key.tint;

    if (space != self->space) {
        glUniformMatrix4fv(self->program->model_view, 1, GL_FALSE, space->model_view);
        glUniformMatrix3fv(self->program->normal_matrix, 1, GL_FALSE, space->normal);
    }
    if (self->program->origin >= 0) {
        const DioVec3 origin = draw->key.mesh->surface.origin;
        glUniform3f(self->program->origin, (float) origin.x, (float) origin.y, (float) origin.z);
    }
    if (self->program->spread >= 0) {
        const DioDrawMesh *mesh = draw->key.mesh;
        const double widest = DIO_CLOUD_WIDEST * self->pass->view.scale;
        glUniform3f(self->program->spread, mesh->thinned_width, mesh->cover,
                    mesh->thinned_width + mesh->cover > 0 ? (float) widest : 0);
    }
    if (!self->look_is_set)
        set_look(self);
    if (self->program->user)
        dio_viewer_bind(&self->viewer, self->frame, self->pass, draw->key.scope);
    if (tint && tint != self->tint)
        glUniform4f(self->program->tint, (float) tint->r, (float) tint->g, (float) tint->b,
                    (float) tint->a);
    if (draw->key.deformation)
        dio_deformer_bind(self->deformer, draw->key.deformation, self->program);
    self->space = space;
    self->tint = tint;
}

static void paint_coat(DioPainter *self, const DioDraw *draw, Coat coat)
{
    const DioLightRig *rig = dio_pass_get_rig(self->pass, draw);
    gboolean changed = use_look(self, draw);

    changed |= dio_blocks_bind_rig(self->blocks, rig);
    changed |= dio_blocks_bind_cropping(self->blocks, draw->key.cropping);
    changed |= use_program(self, draw, &coat, rig);
    if (!self->program->name)
        return;
    changed |= use_raster(self, draw, &coat);
    use_place(self, draw);
    dio_submitter_draw(&self->submitter, draw, coat.form, self->program);
    self->stats->draw_calls++;
    self->stats->state_changes += changed;
}

static void paint_faces(DioPainter *self, const DioDraw *draw, DioFill fill, DioFaces faces)
{
    /* Plain, as strokes, and as strokes shaded flat. */
    static const DioMeshForm forms[][3] = {
        [DIO_FILL_POINT] = {DIO_FORM_CORNERS, DIO_FORM_CORNER_STROKES,
                            DIO_FORM_FLAT_CORNER_STROKES},
        [DIO_FILL_LINE] = {DIO_FORM_EDGES, DIO_FORM_EDGE_STROKES, DIO_FORM_FLAT_EDGE_STROKES},
        [DIO_FILL_SOLID] = {DIO_FORM_TRIANGLES, DIO_FORM_TRIANGLES, DIO_FORM_TRIANGLES},
    };
    const DioPipeline *pipeline = dio_state_node_get_pipeline(draw->key.state);
    const gboolean needs_face =
        faces != DIO_FACES_ALL || pipeline->raster.offset_mask >> fill & 1 ||
        pipeline->features.sides == DIO_SIDES_BOTH || pipeline->features.flat ||
        self->pass->shading == DIO_SHADING_BACK_FACES;
    const gboolean wide = fill == DIO_FILL_LINE && pipeline->has_wide_lines;
    const gboolean strokes = (needs_face || wide) && self->pass->shading != DIO_SHADING_WIREFRAME &&
                             draw->key.mesh->n_triangles <= MAX_STROKED_TRIANGLES;

    if (faces)
        paint_coat(
            self, draw,
            (Coat){forms[fill][strokes ? 1 + pipeline->features.flat : 0], fill, faces, TRUE});
}

static gboolean changes_shape(const DioUserFeatures *user)
{
    return user->stages &&
           user->translation->traits & (DIO_GLSL_MOVES_VERTICES | DIO_GLSL_CUTS_OUT);
}

/* Whether culling the back faces would leave the picture as it is. */
static gboolean backs_are_hidden(const DioPainter *self, const DioDraw *draw)
{
    const DioPipeline *pipeline = dio_state_node_get_pipeline(draw->key.state);
    const DioView *view = &self->pass->view;
    const float *range = draw->key.state->shared->raster.depth_range;

    return self->policy->culls_hidden_backs && draw->instances &&
           draw->key.mesh->surface.reach == 0 && draw->n_instances >= MIN_HULL_INSTANCES &&
           !view->orthographic && view->near_clip == 0 && !draw->key.deformation &&
           !draw->key.cropping && !(pipeline->limits & DIO_LOOK_ORDER_MATTERS) &&
           !dio_features_have(&pipeline->features, DIO_SNIPPET_CUTS_OUT) &&
           !pipeline->features.clipping.on && !dio_plane_has_normal(self->pass->section) &&
           !changes_shape(&pipeline->features.user) && pipeline->raster.faces == DIO_FACES_ALL &&
           pipeline->raster.fills[0] == DIO_FILL_SOLID && !pipeline->raster.clockwise &&
           !pipeline->raster.offset_mask && range[0] < range[1] &&
           dio_hull_hides_backs(draw->key.mesh, draw->instances, draw->n_instances,
                                self->pass->list.spaces[draw->space].eye);
}

static void paint_triangles(DioPainter *self, const DioDraw *draw)
{
    const DioPipeline *pipeline = dio_state_node_get_pipeline(draw->key.state);
    const guint8 *fills = pipeline->raster.fills;
    const DioShading shading = self->pass->shading;
    /* Without its backs, what the section has cut open would seem to be gone. */
    const gboolean shows_inside =
        dio_plane_has_normal(self->pass->section) && pipeline->raster.faces == DIO_FACES_FRONT;
    const DioFaces faces =
        shading == DIO_SHADING_BACK_FACES || shows_inside ? DIO_FACES_ALL : pipeline->raster.faces;

    if (pipeline->features.role != DIO_ROLE_SURFACE) {
        /* A text's last quad is its rectangle: an outline round the letters would bury them. */
        const guint n_letters = draw->key.mesh->n_triangles - 2;
        const gboolean is_mask = self->pass->canvas.kind == DIO_ONTO_MASK;
        DioDraw part = *draw;
        part.first_triangle = is_mask ? n_letters : 0;
        part.n_triangles = is_mask ? 2 : n_letters;
        paint_faces(self, &part, DIO_FILL_SOLID, DIO_FACES_ALL);
    } else if (self->pass->canvas.kind != DIO_ONTO_PICTURE) {
        paint_faces(self, draw, DIO_FILL_SOLID, DIO_FACES_ALL);
    } else if (shading == DIO_SHADING_WIREFRAME) {
        paint_faces(self, draw, DIO_FILL_LINE, DIO_FACES_ALL);
    } else if (fills[0] == fills[1] && !dio_pipeline_draws_backs_first(pipeline)) {
        paint_faces(self, draw, fills[0], backs_are_hidden(self, draw) ? DIO_FACES_FRONT : faces);
    } else {
        paint_faces(self, draw, fills[1], faces & DIO_FACES_BACK);
        paint_faces(self, draw, fills[0], faces & DIO_FACES_FRONT);
    }
}

/* A geometry shader takes one kind of primitive, as the mesh has it. */
static void paint_through_geometry(DioPainter *self, const DioDraw *draw)
{
    static const DioMeshForm forms[] = {DIO_FORM_POINTS, DIO_FORM_LINES, DIO_FORM_TRIANGLES};
    static const DioFill fills[] = {DIO_FILL_POINT, DIO_FILL_LINE, DIO_FILL_SOLID};
    const DioPipeline *pipeline = dio_state_node_get_pipeline(draw->key.state);
    const DioTranslation *translation = pipeline->features.user.translation;
    const DioSurface *surface = &draw->key.mesh->surface;
    const GBytes *const lists[] = {surface->points, surface->lines, surface->triangles};
    const gboolean culls = self->pass->canvas.kind == DIO_ONTO_PICTURE &&
                           self->pass->shading != DIO_SHADING_BACK_FACES;
    const DioFaces faces = culls ? pipeline->raster.faces : DIO_FACES_ALL;

    if (translation->input <= DIO_GLSL_TRIANGLES && lists[translation->input] &&
        (faces || translation->output != DIO_GLSL_TRIANGLES))
        paint_coat(self, draw,
                   (Coat){forms[translation->input], fills[translation->output], faces});
}

static void paint_primitives(DioPainter *self, const DioDraw *draw, gboolean only_triangles)
{
    const DioDrawMesh *mesh = draw->key.mesh;
    const DioPipeline *pipeline = dio_state_node_get_pipeline(draw->key.state);
    const DioMeshForm lines = pipeline->has_wide_lines ? DIO_FORM_LINE_STROKES : DIO_FORM_LINES;

    if (dio_pass_runs_geometry(self->pass, pipeline)) {
        paint_through_geometry(self, draw);
        return;
    }
    if (mesh->n_triangles)
        paint_triangles(self, draw);
    if (mesh->surface.lines && !only_triangles)
        paint_coat(self, draw, (Coat){lines, DIO_FILL_LINE, DIO_FACES_ALL});
    if (mesh->surface.points && !only_triangles)
        paint_coat(self, draw, (Coat){DIO_FORM_POINTS, DIO_FILL_POINT, DIO_FACES_ALL});
}

static void paint_draw(DioPainter *self, const DioDraw *draw)
{
    const DioDrawMesh *mesh = draw->key.mesh;
    const DioPipeline *pipeline = dio_state_node_get_pipeline(draw->key.state);
    DioRenderStats *stats = self->stats;

    if (self->pass->canvas.kind == DIO_ONTO_SHADOW_MAP) {
        if (pipeline->casts)
            paint_primitives(self, draw, TRUE);
        stats->instances += draw->n_instances;
        return;
    }
    paint_primitives(self, draw, FALSE);

    stats->instances += draw->n_shapes ? draw->n_shapes : draw->n_instances;
    if (pipeline->features.role == DIO_ROLE_SURFACE && !mesh->is_fleeting)
        stats->triangles += (guint64) draw->n_instances *
                            (draw->n_triangles ? draw->n_triangles : mesh->n_triangles);
}

static void paint_rationed(DioPainter *self, const DioDraw *draw)
{
    const guint64 spent = self->stats->instances;
    DioDraw part = *draw;

    if (spent >= self->policy->ration)
        return;
    part.n_instances = MIN(draw->n_instances, self->policy->ration - spent);
    paint_draw(self, &part);
}

void dio_painter_paint(DioPainter *self, const DioPass *pass, guint first, guint end,
                       DioRenderStats *stats)
{
    const DioDraw *draws = pass->list.draws;

    if (first == end)
        return;
    self->pass = pass;
    self->stats = stats;
    self->program = NULL;
    self->pipeline = NULL;
    self->look = NULL;
    self->viewer.pass = NULL;
    self->planes = (DioEyePlanes){0};

    dio_blocks_upload(self->blocks, pass, first, end);
    for (guint i = first; i < end; i++) {
        if (draws[i].has_palette)
            dio_blocks_bind_palette(self->blocks, &draws[i]);
        (pass->over_budget ? paint_rationed : paint_draw)(self, &draws[i]);
    }
    dio_texture_cache_unbind(self->textures);
    self->pass = NULL;
}
