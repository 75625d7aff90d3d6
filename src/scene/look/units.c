#include "scene/look/units.h"

#include "scene/image/source.h"
#include "scene/state/srgb.h"

#include <string.h>

static gboolean read_cube_images(DioLookUnit *out, const DioCubeMap *map)
{
    DioImage *images[DIO_N_FACES];

    for (guint i = 0; i < DIO_N_FACES; i++) {
        images[i] = dio_cube_map_get_image(map, i, NULL);
        if (!images[i])
            return FALSE;
    }
    memcpy(out->images, images, sizeof images);
    return TRUE;
}

static DioTextureTarget get_target(const DioTexture *texture)
{
    const DioType *type = DIO_OBJECT(texture)->type;

    return type == &dio_texture_1d_type          ? DIO_TARGET_1D
           : type == &dio_texture_rectangle_type ? DIO_TARGET_RECTANGLE
           : type == &dio_texture_3d_type        ? DIO_TARGET_3D
           : type == &dio_texture_array_type     ? DIO_TARGET_ARRAY
                                                 : DIO_TARGET_2D;
}

/* FALSE if @texture has nothing to show. */
static gboolean read_picture(DioLook *self, guint unit, const DioTexture *texture)
{
    const DioTextureTarget target = get_target(texture);
    DioLookUnit *out = &self->units[unit];
    guint n_slices;

    out->camera = target < DIO_TARGET_3D ? dio_texture_get_camera(texture) : NULL;
    if (out->camera) {
        int width, height;
        dio_texture_get_resolution(texture, &width, &height);
        out->resolution[0] = (guint16) width;
        out->resolution[1] = (guint16) height;
        out->buffer = (guint32) texture->buffer;
        self->pipeline.limits |= DIO_LOOK_SHOWS_CAMERA;
    } else {
        out->images[0] = dio_texture_get_slices(texture, &n_slices);
        if (!out->images[0])
            return FALSE;
        out->n_slices = (guint16) MIN(n_slices, G_MAXUINT16);
    }
    self->pipeline.features.units[unit].target = out->target = target;
    return TRUE;
}

static const DioSampler *read_cube_map(DioLook *self, const DioState *state, guint unit)
{
    const DioCubeMap *map = dio_state_get_at(state, &dio_cube_map_type, unit);

    if (!map || !read_cube_images(&self->units[unit], map))
        return NULL;
    self->pipeline.features.units[unit].target = self->units[unit].target = DIO_TARGET_CUBE;
    return &map->sampler;
}

/* Under a program, a physical material's colour map takes the place of unit 0's texture if that
 * has none. NULL if it does not. */
static const DioMap *find_stand_in(const DioLook *self, const DioState *state, guint unit)
{
    if (unit > 0 || !self->pipeline.features.user.stages || dio_state_get(state, &dio_texture_type))
        return NULL;

    const DioPhysicalMaterial *material = dio_state_get_physical_material(state);
    const DioMap *map = material ? &material->maps[DIO_MAP_BASE_COLOR] : NULL;
    return map && dio_map_get_texture(map) ? map : NULL;
}

static const DioTexture *find_texture(const DioLook *self, const DioState *state, guint unit)
{
    const DioMap *map = find_stand_in(self, state, unit);
    return map ? dio_map_get_texture(map) : dio_state_get_at(state, &dio_texture_type, unit);
}

/* The texture that the fixed pipeline draws @unit with: a cube map goes before the others. */
static const DioSampler *read_images(DioLook *self, const DioState *state, guint unit)
{
    const DioTexture *texture = find_texture(self, state, unit);
    const DioSampler *map = dio_state_is_on(state, dio_mode_of_unit(DIO_UNIT_MODE_CUBE_MAP, unit))
                                ? read_cube_map(self, state, unit)
                                : NULL;
    DioMode mode;

    if (map || !texture || !dio_attribute_get_modes(DIO_OBJECT(texture), unit, &mode) ||
        !(dio_state_is_on(state, mode) || find_stand_in(self, state, unit)))
        return map;
    return read_picture(self, unit, texture) ? &texture->sampler : NULL;
}

static void read_sprite(DioLook *self, const DioState *state, guint unit)
{
    const DioPointSprite *sprite = dio_state_get_at(state, &dio_point_sprite_type, unit);

    if (sprite && dio_state_is_on(state, DIO_MODE_POINT_SPRITE))
        self->pipeline.features.units[unit].sprite =
            sprite->from_bottom ? DIO_SPRITE_FROM_BOTTOM : DIO_SPRITE_FROM_TOP;
}

static void read_combiner(DioCombinerFeatures *out, const DioCombiner *combiner)
{
    out->function = combiner->function;
    for (guint i = 0; i < 3; i++) {
        out->sources[i] = combiner->sources[i];
        out->operands[i] = combiner->operands[i];
    }
}

static void read_coordinates(DioLook *self, const DioState *state, guint unit)
{
    const DioTexGen *gen = dio_state_get_at(state, &dio_tex_gen_type, unit);
    const DioTexMatrix *matrix = dio_state_get_at(state, &dio_tex_matrix_type, unit);
    const DioMap *map = find_stand_in(self, state, unit);
    DioUnitFeatures *features = &self->pipeline.features.units[unit];
    DioUnitUniforms *uniforms = &self->units[unit].uniforms;

    read_sprite(self, state, unit);
    if (matrix || map) {
        DioMat4 value;
        if (matrix)
            dio_tex_matrix_get(matrix, &value);
        else
            dio_map_get_matrix(map, &value);
        dio_mat4_to_floats(&value, uniforms->matrix);
        features->has_matrix = TRUE;
    }

    for (guint i = 0; i < 4; i++)
        if (dio_state_is_on(state, dio_mode_of_unit((DioUnitMode) (DIO_UNIT_MODE_GEN_S + i), unit)))
            features->gen_mask |= 1u << i;
    if (!features->gen_mask)
        return;

    features->gen_mode = gen ? gen->mode : DIO_GEN_OBJECT_LINEAR;
    if (!gen) {
        features->gen_planes = DIO_GEN_OF_NODE;
    } else if (gen->mode == DIO_GEN_EYE_LINEAR && gen->space == DIO_PLANES_AT_FIRST_SHAPE) {
        features->gen_planes = DIO_GEN_AT_FIRST_SHAPE;
        self->units[unit].generator = gen;
    }
    for (gsize i = 0; i < 4; i++) {
        const DioVec4 plane = gen ? gen->planes[i] : (DioVec4){i == 0, i == 1, 0, 0};
        dio_vec4_to_floats(plane, &uniforms->planes[i * 4]);
    }
    if (features->gen_mode == DIO_GEN_OBJECT_LINEAR || self->units[unit].generator)
        self->pipeline.limits |= DIO_LOOK_OBJECT_SPACE;
    if (features->gen_mode >= DIO_GEN_SPHERE_MAP || !gen) {
        self->pipeline.limits |= DIO_LOOK_NEEDS_NORMALS;
        if (dio_state_is_on(state, DIO_MODE_NORMALIZE))
            self->pipeline.features.normals = DIO_NORMALS_UNIT;
    }
}

static void read_sampler(DioLook *self, guint unit, const DioSampler *sampler)
{
    DioUnitFeatures *features = &self->pipeline.features.units[unit];
    DioLookUnit *out = &self->units[unit];

    self->pipeline.features.n_units = MAX(self->pipeline.features.n_units, unit + 1);
    features->has_alpha =
        out->camera ? out->buffer != DIO_BUFFER_DEPTH : out->images[0]->channels % 2 == 0;
    out->sampling = (DioSampling){sampler->wrap_s, sampler->wrap_t, sampler->min_filter,
                                  sampler->mag_filter, .anisotropy = (float) sampler->anisotropy};
    if (features->target == DIO_TARGET_3D)
        out->sampling.wrap_r = ((const DioTexture3D *) sampler)->wrap_r;
    /* OpenGL's rectangles have no mipmaps. */
    if (features->target == DIO_TARGET_RECTANGLE)
        out->sampling.min_filter %= 2;
    if (features->target != DIO_TARGET_CUBE && features->target < DIO_TARGET_3D) {
        const int wraps[] = {sampler->wrap_s, sampler->wrap_t};
        /* Only a linear filter reaches the border from a clamped coordinate. */
        const gboolean linear = sampler->mag_filter != DIO_FILTER_NEAREST;
        for (guint i = 0; i < (features->target == DIO_TARGET_1D ? 1 : 2); i++)
            if (wraps[i] == DIO_WRAP_CLAMP_TO_BORDER || (wraps[i] == DIO_WRAP_CLAMP && linear))
                features->borders[i] = wraps[i];
        dio_color_to_floats(out->is_srgb ? dio_color_to_linear(sampler->border) : sampler->border,
                            out->uniforms.border);
        out->uniforms.scale[2] = (float) linear;
    }
}

static void read_unit(DioLook *self, const DioState *state, guint unit)
{
    const DioTexEnv *env = dio_state_get_at(state, &dio_tex_env_type, unit);
    const DioSampler *sampler = read_images(self, state, unit);
    DioUnitFeatures *features = &self->pipeline.features.units[unit];
    DioLookUnit *out = &self->units[unit];

    if (!sampler)
        return;
    const gboolean is_grey =
        out->images[0] && out->images[0]->channels <= 2 && !state->context->per_pixel;
    features->uv_set = unit;
    read_sampler(self, unit, sampler);
    if (is_grey)
        out->uniforms.border[1] = out->uniforms.border[2] = out->uniforms.border[0];
    if (env) {
        const DioImage *image = out->images[0];

        /* Any other mode makes the same of a full alpha as of none. */
        if (env->mode == DIO_ENV_REPLACE && image && image->source && image->source->has_idle_alpha)
            features->has_alpha = dio_state_sees_through(state, image);
        features->env = env->mode;
        dio_color_to_floats(env->color, out->uniforms.color);
    }
    /* OpenGL leaves a decal of a luminance texture undefined, and Mesa draws none. */
    if (env && env->mode == DIO_ENV_DECAL && is_grey) {
        features->env = DIO_ENV_COMBINE;
        features->rgb = features->alpha =
            (DioCombinerFeatures){DIO_COMBINE_REPLACE, .sources = {DIO_SOURCE_PREVIOUS}};
        out->uniforms.scale[0] = out->uniforms.scale[1] = 1;
    }
    if (env && env->mode == DIO_ENV_COMBINE) {
        read_combiner(&features->rgb, &env->rgb);
        read_combiner(&features->alpha, &env->alpha);
        out->uniforms.scale[0] = (float) env->rgb.scale;
        out->uniforms.scale[1] = (float) env->alpha.scale;
    }
    read_coordinates(self, state, unit);
}

void dio_look_read_units(DioLook *self, const DioState *state)
{
    for (guint unit = 0; unit < DIO_N_UNITS; unit++)
        read_unit(self, state, unit);
}

gboolean dio_look_read_sampled_unit(DioLook *self, const DioState *state, guint unit,
                                    DioTextureTarget target)
{
    const DioTexture *texture = find_texture(self, state, unit);
    const DioSampler *sampler = NULL;

    if (target == DIO_TARGET_CUBE)
        sampler = read_cube_map(self, state, unit);
    else if (texture && get_target(texture) == target && read_picture(self, unit, texture))
        sampler = &texture->sampler;
    if (sampler)
        read_sampler(self, unit, sampler);
    return sampler != NULL;
}

void dio_look_read_bare_unit(DioLook *self, const DioState *state, guint unit, gboolean generates)
{
    const DioTexEnv *env = dio_state_get_at(state, &dio_tex_env_type, unit);
    DioFeatures *features = &self->pipeline.features;

    features->n_units = MAX(features->n_units, unit + 1);
    features->units[unit].uv_set = unit;
    features->units[unit].gen_mask |= generates ? 0xf : 0;
    dio_mat4_to_floats(&dio_mat4_identity, self->units[unit].uniforms.matrix);
    if (env)
        dio_color_to_floats(env->color, self->units[unit].uniforms.color);
    read_coordinates(self, state, unit);
}

void dio_look_read_maps(DioLook *self, const DioPhysicalMaterial *material)
{
    for (guint role = 0; role < (self->pipeline.features.lit ? DIO_N_MAPS : 1); role++) {
        const DioMap *map = &material->maps[role];
        const DioTexture *texture = dio_map_get_texture(map);
        DioUnitFeatures *features = &self->pipeline.features.units[role];
        DioLookUnit *out = &self->units[role];
        DioMat4 matrix;

        if (!texture || get_target(texture) != DIO_TARGET_2D || !read_picture(self, role, texture))
            continue;
        out->is_srgb = role == DIO_MAP_BASE_COLOR || role == DIO_MAP_EMISSION;
        features->decodes = out->is_srgb && out->camera && out->buffer != DIO_BUFFER_DEPTH;
        features->uv_set = CLAMP(map->uv_set, 0, DIO_N_UNITS - 1);
        dio_map_get_matrix(map, &matrix);
        dio_mat4_to_floats(&matrix, out->uniforms.matrix);
        features->has_matrix = !dio_mat4_near(&matrix, &dio_mat4_identity, 0);
        read_sampler(self, role, &texture->sampler);
    }
}
