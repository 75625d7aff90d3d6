#include "scene/look/units.h"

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

/* The texture that @unit draws with: a cube map goes before a 2D one. */
static const DioSampler *read_images(DioLook *self, const DioState *state, guint unit)
{
    const DioCubeMap *map = dio_state_get_at(state, &dio_cube_map_type, unit);
    const DioTexture *texture = dio_state_get_at(state, &dio_texture_type, unit);
    DioLookUnit *out = &self->units[unit];

    if (map && dio_state_is_on(state, dio_mode_of_unit(DIO_UNIT_MODE_CUBE_MAP, unit)) &&
        read_cube_images(out, map)) {
        self->pipeline.features.units[unit].target = DIO_TARGET_CUBE;
        return &map->sampler;
    }
    if (!texture || !dio_state_is_on(state, dio_mode_of_unit(DIO_UNIT_MODE_TEXTURE, unit)))
        return NULL;
    out->images[0] = dio_texture_get_image(texture, NULL);
    if (!out->images[0])
        return NULL;
    self->pipeline.features.units[unit].target = DIO_TARGET_2D;
    return &texture->sampler;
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
    DioUnitFeatures *features = &self->pipeline.features.units[unit];
    DioUnitUniforms *uniforms = &self->units[unit].uniforms;

    if (matrix) {
        DioMat4 value;
        dio_tex_matrix_get(matrix, &value);
        dio_mat4_to_floats(&value, uniforms->matrix);
        features->has_matrix = TRUE;
    }

    for (guint i = 0; i < 4; i++)
        if (dio_state_is_on(state, dio_mode_of_unit((DioUnitMode) (DIO_UNIT_MODE_GEN_S + i), unit)))
            features->gen_mask |= 1u << i;
    if (!features->gen_mask)
        return;

    features->gen_mode = gen ? gen->mode : DIO_GEN_OBJECT_LINEAR;
    for (gsize i = 0; i < 4; i++) {
        const DioVec4 plane = gen ? gen->planes[i] : (DioVec4){i == 0, i == 1, 0, 0};
        dio_color_to_floats((DioColor){plane.x, plane.y, plane.z, plane.w},
                            &uniforms->planes[i * 4]);
    }
    if (features->gen_mode == DIO_GEN_OBJECT_LINEAR)
        self->pipeline.limits |= DIO_LOOK_OBJECT_SPACE;
    if (features->gen_mode >= DIO_GEN_SPHERE_MAP) {
        self->pipeline.limits |= DIO_LOOK_NEEDS_NORMALS;
        if (dio_state_is_on(state, DIO_MODE_NORMALIZE))
            self->pipeline.features.normals = DIO_NORMALS_UNIT;
    }
}

static void read_sampler(DioLook *self, guint unit, const DioSampler *sampler)
{
    DioUnitFeatures *features = &self->pipeline.features.units[unit];
    DioLookUnit *out = &self->units[unit];

    self->pipeline.features.n_units = unit + 1;
    features->has_alpha = out->images[0]->channels % 2 == 0;
    out->sampling = (DioSampling){sampler->wrap_s, sampler->wrap_t, sampler->min_filter,
                                  sampler->mag_filter, (float) sampler->anisotropy};
    if (features->target == DIO_TARGET_2D) {
        const int wraps[] = {sampler->wrap_s, sampler->wrap_t};
        /* Only a linear filter reaches the border from a clamped coordinate. */
        const gboolean linear = sampler->mag_filter != DIO_FILTER_NEAREST;
        for (guint i = 0; i < 2; i++)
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
    const gboolean is_grey = out->images[0]->channels <= 2 && !state->context->per_pixel;
    features->uv_set = unit;
    read_sampler(self, unit, sampler);
    if (is_grey)
        out->uniforms.border[1] = out->uniforms.border[2] = out->uniforms.border[0];
    if (env) {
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

void dio_look_read_maps(DioLook *self, const DioPhysicalMaterial *material)
{
    for (guint role = 0; role < (self->pipeline.features.lit ? DIO_N_MAPS : 1); role++) {
        const DioMap *map = &material->maps[role];
        const DioTexture *texture = dio_map_get_texture(map);
        DioUnitFeatures *features = &self->pipeline.features.units[role];
        DioLookUnit *out = &self->units[role];
        DioMat4 matrix;

        out->images[0] = texture ? dio_texture_get_image(texture, NULL) : NULL;
        if (!out->images[0])
            continue;
        out->is_srgb = role == DIO_MAP_BASE_COLOR || role == DIO_MAP_EMISSION;
        features->target = DIO_TARGET_2D;
        features->uv_set = CLAMP(map->uv_set, 0, DIO_N_UNITS - 1);
        dio_map_get_matrix(map, &matrix);
        dio_mat4_to_floats(&matrix, out->uniforms.matrix);
        features->has_matrix = !dio_mat4_near(&matrix, &dio_mat4_identity, 0);
        read_sampler(self, role, &texture->sampler);
    }
}
