#include "render/painter.h"

#include "render/hash.h"
#include "render/hull.h"
#include "render/programs.h"
#include "render/texture-cache.h"

/* Strokes take some 600 bytes a triangle. Past this, edges are thin and none is culled. */
#define MAX_STROKED_TRIANGLES 500000
/* A software driver shades vertices on this thread, and starts its other threads on the pixels only
 * at a flush. Flushing after so many indices, whole lines and triangles, keeps both at work. */
#define SOFTWARE_SLICE (6 * DIO_UNSLICED_TRIANGLES)
/* A picture that ran out of paths is incomplete anyway, so it also stops at so many instances: each
 * may well cover the screen. */
#define SOFTWARE_RATION 1000
#define GPU_RATION 100000
/* Texels. Normals may stray far from their faces, so the offset along them is not enough. */
#define SHADOW_SLOPE_BIAS 2
/* A mesh with fewer instances is not worth examining for hidden faces. */
#define MIN_HULL_INSTANCES 64
#define PALETTE_BYTES (DIO_PALETTE_SIZE * sizeof(DioPaletteEntry))

/* Mirrors the `Frame` block of shaders/common.glsl. */
typedef struct {
    float projection[16], eye_to_world[16];
    float viewport[2], scale, padding;
} FrameUniforms;

/* One form of a draw's mesh. */
typedef struct {
    DioForm form;
    DioFill fill;
    DioFaces faces;
    gboolean of_triangles;
} Coat;

struct DioPainter {
    DioGlState *state;
    DioPrograms *programs;
    DioTextureCache *textures;
    GByteArray *uniforms;
    GLuint uniform_buffer;
    GLint alignment;
    gboolean software;
    guint64 ration;
    gsize slice, unflushed; /* indices between flushes, and since the last */

    /* While painting. */
    const DioPass *pass;
    const DioSpace *spaces;
    const DioPaletteEntry *palettes;
    gsize palette_offset; /* of the next draw that has one, which come in order */
    const DioProgram *program;
    const DioSharedLook *look;
    const DioLightRig *rig;
    const DioSpace *space;
    const DioColor *tint;
};

DioPainter *dio_painter_new(DioGlState *state, gboolean software)
{
    DioPainter *self = g_new0(DioPainter, 1);

    self->state = state;
    self->software = software;
    self->ration = software ? SOFTWARE_RATION : GPU_RATION;
    self->slice = software ? SOFTWARE_SLICE : G_MAXSIZE / 2;
    self->programs = dio_programs_new();
    self->textures = dio_texture_cache_new();
    self->uniforms = g_byte_array_new();
    glGenBuffers(1, &self->uniform_buffer);
    glGetIntegerv(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, &self->alignment);
    self->alignment = MAX(self->alignment, 16);
    return self;
}

void dio_painter_free(DioPainter *self)
{
    glDeleteBuffers(1, &self->uniform_buffer);
    dio_programs_free(self->programs);
    dio_texture_cache_free(self->textures);
    g_byte_array_unref(self->uniforms);
    g_free(self);
}

void dio_painter_advance(DioPainter *self)
{
    dio_texture_cache_advance(self->textures);
    self->unflushed = 0;
}

static gsize align(const DioPainter *self, gsize offset)
{
    return (offset + self->alignment - 1) / self->alignment * self->alignment;
}

static gsize add_block(DioPainter *self, gconstpointer data, gsize size)
{
    const gsize offset = align(self, self->uniforms->len);

    g_byte_array_append(g_byte_array_set_size(self->uniforms, offset), data, size);
    return offset;
}

static gsize get_rig_size(const DioLightRig *rig)
{
    return (rig->n_directional + rig->n_local) * sizeof(DioLightUniforms);
}

/* NULL where the draw is not lit. */
static DioLightRig *get_rig(const DioPainter *self, const DioDraw *draw)
{
    const DioLook *look = dio_state_node_get_look(draw->key.state);

    if (!look->features.lit || self->pass->purpose != DIO_PASS_COLOR)
        return NULL;
    return dio_lights_get_rig(self->pass->lights, draw->key.scope, look->light_mask,
                              look->features.physical);
}

static void add_palettes(DioPainter *self, const DioDraw *draws, guint n_draws)
{
    const guint before = self->uniforms->len;

    self->palette_offset = align(self, before);
    for (guint i = 0; i < n_draws; i++)
        if (draws[i].has_palette)
            add_block(self, &self->palettes[draws[i].palette],
                      draws[i].n_instances * sizeof(DioPaletteEntry));
    /* The block is bound at its full size, however little of it is used. */
    if (self->uniforms->len > before)
        g_byte_array_set_size(self->uniforms, self->uniforms->len + PALETTE_BYTES);
}

static void use_palette(DioPainter *self, const DioDraw *draw)
{
    glBindBufferRange(GL_UNIFORM_BUFFER, DIO_BLOCK_PALETTE, self->uniform_buffer,
                      (GLintptr) self->palette_offset, PALETTE_BYTES);
    self->palette_offset =
        align(self, self->palette_offset + draw->n_instances * sizeof(DioPaletteEntry));
}

/* Every block that the draws need goes into one buffer, in one call. */
static void upload_uniforms(DioPainter *self, const DioDraw *draws, guint n_draws)
{
    const DioView *view = self->pass->view;
    const guint64 stamp = dio_queue_new_stamp();
    FrameUniforms frame = {.viewport = {(float) view->width, (float) view->height},
                           .scale = (float) self->pass->scale};

    dio_mat4_to_floats(&self->pass->projection, frame.projection);
    dio_mat4_to_floats(&view->eye_to_world, frame.eye_to_world);
    g_byte_array_set_size(self->uniforms, 0);
    add_block(self, &frame, sizeof frame);

    for (guint i = 0; i < n_draws; i++) {
        DioSharedLook *shared = draws[i].key.state->shared;
        DioLightRig *rig = get_rig(self, &draws[i]);

        if (rig && rig->painter_stamp != stamp) {
            rig->painter_stamp = stamp;
            rig->uniform_offset = add_block(self, rig->lights, get_rig_size(rig));
        }
        if (shared->painter_stamp == stamp)
            continue;
        shared->painter_stamp = stamp;
        shared->uniform_offset = add_block(self, &shared->look.uniforms, sizeof(DioLookUniforms));
        for (guint unit = 0; unit < shared->look.features.n_units; unit++)
            g_byte_array_append(self->uniforms, (const guint8 *) &shared->look.units[unit].uniforms,
                                sizeof(DioUnitUniforms));
    }

    add_palettes(self, draws, n_draws);
    glBindBuffer(GL_UNIFORM_BUFFER, self->uniform_buffer);
    glBufferData(GL_UNIFORM_BUFFER, self->uniforms->len, self->uniforms->data, GL_STREAM_DRAW);
    glBindBufferRange(GL_UNIFORM_BUFFER, DIO_BLOCK_FRAME, self->uniform_buffer, 0, sizeof frame);
}

static gboolean use_look(DioPainter *self, const DioSharedLook *shared, const DioLightRig *rig)
{
    const gboolean new_look = shared != self->look;
    const gboolean new_rig = rig && rig != self->rig && get_rig_size(rig);

    if (new_look) {
        self->look = shared;
        glBindBufferRange(
            GL_UNIFORM_BUFFER, DIO_BLOCK_LOOK, self->uniform_buffer, shared->uniform_offset,
            sizeof(DioLookUniforms) + shared->look.features.n_units * sizeof(DioUnitUniforms));
        dio_texture_cache_bind(self->textures, &shared->look);
    }
    if (new_rig) {
        self->rig = rig;
        glBindBufferRange(GL_UNIFORM_BUFFER, DIO_BLOCK_LIGHTS, self->uniform_buffer,
                          rig->uniform_offset, get_rig_size(rig));
    }
    return new_look || new_rig;
}

/* What the editor's views change of a surface. */
static void apply_shading(const DioPass *pass, DioProgramKey *key)
{
    const DioFeatures plain = {.role = key->features.role, .blended = key->features.blended};
    const gboolean is_surface = plain.role == DIO_ROLE_SURFACE;

    if (pass->purpose == DIO_PASS_DEPTH) {
        /* Only what decides alpha is kept, and only where alpha matters. */
        if (!key->features.alpha_function && !key->features.blended)
            key->features = plain;
        key->features.lit = key->features.fog = key->features.stipple = key->tinted = FALSE;
        key->has_colors &= key->features.tracking != DIO_TRACK_OFF;
        key->show = DIO_SHOW_DEPTH;
    } else if (pass->purpose == DIO_PASS_MASK) {
        key->features = (DioFeatures){.role = plain.role};
        key->show = DIO_SHOW_MASK;
        key->has_normals = key->has_colors = key->tinted = FALSE;
    } else if (is_surface && pass->shading == DIO_SHADING_WIREFRAME) {
        key->features = (DioFeatures){.blended = plain.blended, .physical = key->features.physical};
    } else if (is_surface && pass->shading == DIO_SHADING_NORMALS) {
        key->features = plain;
        key->features.normals = DIO_NORMALS_UNIT;
        key->show = DIO_SHOW_NORMALS;
    } else if (is_surface && pass->shading == DIO_SHADING_BACK_FACES) {
        key->show = DIO_SHOW_BACK_FACES;
    }
}

static gboolean use_program(DioPainter *self, const DioDraw *draw, const Coat *coat,
                            const DioLightRig *rig)
{
    const DioLook *look = &self->look->look;
    const DioSurface *surface = &draw->key.mesh->surface;
    const DioDeformation *deformation = draw->key.deformation;
    const gboolean stroke = coat->form >= DIO_FORM_LINE_STROKES;
    DioProgramKey key = {
        .features = look->features,
        .fill = coat->fill,
        .stroke = stroke,
        .of_face = stroke && coat->of_triangles,
        .offset = stroke && coat->of_triangles && look->raster.offset_mask >> coat->fill & 1,
        .tinted = draw->key.tint != NULL,
        .skinned = deformation && deformation->skinned,
        .morphed = deformation && deformation->morphed,
        .has_palette = draw->has_palette,
        .has_normals = surface->normals != NULL,
        .has_colors = surface->colors && look->features.tracking != DIO_TRACK_OFF,
    };

    apply_shading(self->pass, &key);
    /* Lines have no faces to take normals from. */
    if (key.features.per_pixel && !key.has_normals && coat->fill != DIO_FILL_SOLID)
        key.features.lit = FALSE;
    if (key.features.lit && rig) {
        key.n_directional = rig->n_directional;
        key.n_local = rig->n_local;
        key.shadowed = rig->shadowed && (key.has_normals || coat->fill == DIO_FILL_SOLID);
        key.features.per_pixel |= key.shadowed;
        key.tone = key.features.physical ? self->pass->tone : 0;
    }
    if (self->program && dio_same_bytes(&self->program->key, &key, sizeof key))
        return FALSE;

    self->program = dio_programs_get(self->programs, &key);
    self->space = NULL;
    self->tint = NULL;
    glUseProgram(self->program->name);
    return TRUE;
}

static gboolean use_raster(DioPainter *self, const DioDraw *draw, const Coat *coat)
{
    const gboolean filled = coat->form == DIO_FORM_TRIANGLES;
    DioRaster raster =
        self->pass->purpose != DIO_PASS_COLOR ? dio_raster_default : self->look->look.raster;

    raster.depth_test &= self->pass->purpose != DIO_PASS_MASK;
    if (self->pass->purpose == DIO_PASS_DEPTH) {
        raster.offset_mask = 1 << DIO_FILL_SOLID;
        raster.offset[0] = SHADOW_SLOPE_BIAS;
    }
    raster.clockwise ^= draw->key.mirrored;
    raster.faces = filled ? coat->faces : DIO_FACES_ALL;
    raster.offset_mask &= filled << DIO_FILL_SOLID;
    if (self->program->key.of_face)
        glUniform3f(self->program->facing, (float) (coat->faces & DIO_FACES_FRONT),
                    (float) (coat->faces & DIO_FACES_BACK), raster.clockwise ? -1 : 1);
    return dio_gl_state_apply(self->state, &raster);
}

static void use_place(DioPainter *self, const DioDraw *draw)
{
    const DioSpace *space = &self->spaces[draw->space];
    const DioColor *tint = draw->key.tint;

    if (space != self->space) {
        glUniformMatrix4fv(self->program->model_view, 1, GL_FALSE, space->model_view);
        glUniformMatrix3fv(self->program->normal_matrix, 1, GL_FALSE, space->normal);
    }
    if (self->program->origin >= 0) {
        const DioVec3 origin = draw->key.mesh->surface.origin;
        glUniform3f(self->program->origin, (float) origin.x, (float) origin.y, (float) origin.z);
    }
    if (tint && tint != self->tint)
        glUniform4f(self->program->tint, (float) tint->r, (float) tint->g, (float) tint->b,
                    (float) tint->a);
    if (draw->key.deformation) {
        dio_deformer_bind(self->pass->deformer, draw->key.deformation);
        glUniform4iv(self->program->joints, 1, draw->key.deformation->joints);
        glUniform4iv(self->program->targets, 1, draw->key.deformation->targets);
    }
    self->space = space;
    self->tint = tint;
}

static void point_at_instances(GLuint buffer, gsize first)
{
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    for (gsize row = 0; row < 3; row++)
        glVertexAttribPointer(
            DIO_ATTRIBUTE_ROW0 + row, 4, GL_FLOAT, GL_FALSE, sizeof(DioInstance),
            GSIZE_TO_POINTER(first * sizeof(DioInstance) + row * sizeof(float[4])));
}

/* Draws @n_indices from @first_index for each instance, in slices where the driver needs that. */
static void submit(DioPainter *self, const DioDraw *draw, GLenum mode, gsize first_index,
                   gsize n_indices)
{
    const gsize together = MAX(self->slice / n_indices, 1);

    for (gsize instance = 0; instance < draw->n_instances; instance += together) {
        const gsize n_instances = MIN(together, draw->n_instances - instance);

        point_at_instances(draw->buffer, draw->first_instance + instance);
        for (gsize index = 0; index < n_indices; index += self->slice) {
            const gsize count = MIN(self->slice, n_indices - index);

            glDrawElementsInstanced(mode, (GLsizei) count, GL_UNSIGNED_INT,
                                    GSIZE_TO_POINTER((first_index + index) * sizeof(guint32)),
                                    (GLsizei) n_instances);
            self->unflushed += count * n_instances;
            if (self->unflushed >= self->slice) {
                glFlush();
                self->unflushed = 0;
            }
        }
    }
}

static void paint_coat(DioPainter *self, const DioDraw *draw, Coat coat)
{
    const DioLightRig *rig = get_rig(self, draw);
    gboolean changed = use_look(self, draw->key.state->shared, rig);

    changed |= use_program(self, draw, &coat, rig);
    if (!self->program->name)
        return;
    changed |= use_raster(self, draw, &coat);

    const DioFormBuffers *form = dio_gpu_mesh_get_form(draw->key.mesh, coat.form);
    const gboolean partial = coat.form == DIO_FORM_TRIANGLES && draw->n_triangles;
    glBindVertexArray(form->array);
    use_place(self, draw);
    if (partial)
        submit(self, draw, form->mode, (gsize) draw->first_triangle * 3,
               (gsize) draw->n_triangles * 3);
    else if (form->n_indices)
        submit(self, draw, form->mode, 0, form->n_indices);
    self->pass->stats->draw_calls++;
    self->pass->stats->state_changes += changed;
}

static void paint_faces(DioPainter *self, const DioDraw *draw, DioFill fill, DioFaces faces)
{
    /* Plain, as strokes, and as strokes shaded flat. */
    static const DioForm forms[][3] = {
        [DIO_FILL_POINT] = {DIO_FORM_CORNERS, DIO_FORM_CORNER_STROKES,
                            DIO_FORM_FLAT_CORNER_STROKES},
        [DIO_FILL_LINE] = {DIO_FORM_EDGES, DIO_FORM_EDGE_STROKES, DIO_FORM_FLAT_EDGE_STROKES},
        [DIO_FILL_SOLID] = {DIO_FORM_TRIANGLES, DIO_FORM_TRIANGLES, DIO_FORM_TRIANGLES},
    };
    const DioLook *look = dio_state_node_get_look(draw->key.state);
    const gboolean needs_face = faces != DIO_FACES_ALL || look->raster.offset_mask >> fill & 1 ||
                                look->features.sides == DIO_SIDES_BOTH || look->features.flat ||
                                self->pass->shading == DIO_SHADING_BACK_FACES;
    const gboolean wide = fill == DIO_FILL_LINE && look->uniforms.line_width > 1;
    const gboolean strokes = (needs_face || wide) && self->pass->shading != DIO_SHADING_WIREFRAME &&
                             draw->key.mesh->n_triangles <= MAX_STROKED_TRIANGLES;

    if (faces)
        paint_coat(self, draw,
                   (Coat){forms[fill][strokes ? 1 + look->features.flat : 0], fill, faces, TRUE});
}

/* Whether culling the back faces would leave the picture as it is. */
static gboolean backs_are_hidden(const DioPainter *self, const DioDraw *draw)
{
    const DioLook *look = dio_state_node_get_look(draw->key.state);
    const DioView *view = self->pass->view;

    return self->software && draw->instances && draw->n_instances >= MIN_HULL_INSTANCES &&
           !view->orthographic && view->near_clip == 0 && !draw->key.deformation &&
           !(look->limits & DIO_LOOK_ORDER_MATTERS) && !look->features.alpha_function &&
           look->raster.faces == DIO_FACES_ALL && look->raster.fills[0] == DIO_FILL_SOLID &&
           !look->raster.clockwise && !look->raster.offset_mask &&
           look->raster.depth_range[0] < look->raster.depth_range[1] &&
           dio_hull_hides_backs(draw->key.mesh, draw->instances, draw->n_instances,
                                self->spaces[draw->space].eye);
}

static void paint_triangles(DioPainter *self, const DioDraw *draw)
{
    const DioLook *look = dio_state_node_get_look(draw->key.state);
    const guint8 *fills = look->raster.fills;
    const DioShading shading = self->pass->shading;
    const DioFaces faces = shading == DIO_SHADING_BACK_FACES ? DIO_FACES_ALL : look->raster.faces;

    if (look->features.role != DIO_ROLE_SURFACE) {
        /* A text's last quad is its rectangle: an outline round the letters would bury them. */
        const guint n_letters = draw->key.mesh->n_triangles - 2;
        const gboolean is_mask = self->pass->purpose == DIO_PASS_MASK;
        DioDraw part = *draw;
        part.first_triangle = is_mask ? n_letters : 0;
        part.n_triangles = is_mask ? 2 : n_letters;
        paint_faces(self, &part, DIO_FILL_SOLID, DIO_FACES_ALL);
    } else if (self->pass->purpose != DIO_PASS_COLOR) {
        paint_faces(self, draw, DIO_FILL_SOLID, DIO_FACES_ALL);
    } else if (shading == DIO_SHADING_WIREFRAME) {
        paint_faces(self, draw, DIO_FILL_LINE, DIO_FACES_ALL);
    } else if (fills[0] == fills[1] && !dio_look_draws_backs_first(look)) {
        paint_faces(self, draw, fills[0], backs_are_hidden(self, draw) ? DIO_FACES_FRONT : faces);
    } else {
        paint_faces(self, draw, fills[1], faces & DIO_FACES_BACK);
        paint_faces(self, draw, fills[0], faces & DIO_FACES_FRONT);
    }
}

static void paint_draw(DioPainter *self, const DioDraw *draw)
{
    const DioGpuMesh *mesh = draw->key.mesh;
    const DioLook *look = dio_state_node_get_look(draw->key.state);
    const DioForm lines = look->uniforms.line_width > 1 ? DIO_FORM_LINE_STROKES : DIO_FORM_LINES;
    DioRenderStats *stats = self->pass->stats;

    if (self->pass->purpose == DIO_PASS_DEPTH) {
        if (mesh->n_triangles && look->casts)
            paint_triangles(self, draw);
        stats->instances += draw->n_instances;
        return;
    }
    if (mesh->n_triangles)
        paint_triangles(self, draw);
    if (mesh->surface.lines)
        paint_coat(self, draw, (Coat){lines, DIO_FILL_LINE, DIO_FACES_ALL});
    if (mesh->surface.points)
        paint_coat(self, draw, (Coat){DIO_FORM_POINTS, DIO_FILL_POINT, DIO_FACES_ALL});

    stats->instances += draw->n_shapes ? draw->n_shapes : draw->n_instances;
    if (look->features.role == DIO_ROLE_SURFACE)
        stats->triangles += (guint64) draw->n_instances *
                            (draw->n_triangles ? draw->n_triangles : mesh->n_triangles);
}

static void paint_rationed(DioPainter *self, const DioDraw *draw)
{
    const guint64 spent = self->pass->stats->instances;
    DioDraw part = *draw;

    if (spent >= self->ration)
        return;
    part.n_instances = MIN(draw->n_instances, self->ration - spent);
    paint_draw(self, &part);
}

void dio_painter_paint(DioPainter *self, const DioPass *pass, const DioDrawList *list, guint first,
                       guint end)
{
    if (first == end)
        return;
    self->pass = pass;
    self->spaces = list->spaces;
    self->palettes = list->palettes;
    self->program = NULL;
    self->look = NULL;
    self->rig = NULL;

    upload_uniforms(self, &list->draws[first], end - first);
    for (guint i = first; i < end; i++) {
        if (list->draws[i].has_palette)
            use_palette(self, &list->draws[i]);
        (pass->stats->over_budget ? paint_rationed : paint_draw)(self, &list->draws[i]);
    }
    dio_texture_cache_unbind(self->textures);
    self->pass = NULL;
}
