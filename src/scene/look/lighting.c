/* The part of a look that a material decides. */
#include "scene/look/units.h"
#include "scene/state/srgb.h"

static const DioMaterialSide default_side = {
    .diffuse = {0.8, 0.8, 0.8, 1},
    .ambient = {0.2, 0.2, 0.2, 1},
};

static gboolean set_side(DioSideUniforms *out, const DioMaterialSide *side)
{
    dio_color_to_floats(side->diffuse, out->diffuse);
    dio_color_to_rgb(side->ambient, out->ambient);
    dio_color_to_rgb(side->specular, out->specular);
    dio_color_to_rgb(side->emission, out->emission);
    out->shininess = (float) CLAMP(side->shininess, 0, 128);
    return side->specular.r != 0 || side->specular.g != 0 || side->specular.b != 0;
}

/* What OpenSceneGraph takes for the vertex colour of a mesh that has none. */
static DioColor get_stand_in(const DioMaterial *material)
{
    switch (material->color_tracking) {
    case DIO_TRACK_AMBIENT:
        return material->front.ambient;
    case DIO_TRACK_SPECULAR:
        return material->front.specular;
    case DIO_TRACK_EMISSION:
        return material->front.emission;
    default:
        return material->front.diffuse;
    }
}

/* One side of @material, as it is for a mesh without colours. */
static DioMaterialSide get_side(const DioMaterial *material, gboolean back)
{
    if (!material)
        return default_side;

    const DioColorTracking tracking = material->color_tracking;
    DioMaterialSide side = material->front;
    if (back)
        dio_material_get_back(material, &side);
    if (tracking == DIO_TRACK_AMBIENT || tracking == DIO_TRACK_AMBIENT_AND_DIFFUSE)
        side.ambient = get_stand_in(material);
    if (tracking == DIO_TRACK_DIFFUSE || tracking == DIO_TRACK_AMBIENT_AND_DIFFUSE)
        side.diffuse = get_stand_in(material);
    if (tracking == DIO_TRACK_SPECULAR)
        side.specular = get_stand_in(material);
    if (tracking == DIO_TRACK_EMISSION)
        side.emission = get_stand_in(material);
    return side;
}

static guint8 read_light_mask(const DioState *state)
{
    guint8 mask = 0;

    for (guint i = 0; i < DIO_N_LIGHTS; i++)
        if (dio_state_is_on(state, (DioMode) (DIO_MODE_LIGHT0 + i)))
            mask |= 1u << i;
    return mask;
}

static void read_lighting(DioLook *self, const DioState *state)
{
    DioFeatures *features = &self->pipeline.features;
    const DioMaterial *material = dio_state_get_classic_material(state);
    const DioLightModel *model = dio_state_get(state, &dio_light_model_type);
    const DioMaterialSide front = get_side(material, FALSE);

    if (!dio_state_is_on(state, DIO_MODE_LIGHTING)) {
        const gboolean painted = material && material->color_tracking == DIO_TRACK_OFF;
        features->tracking =
            painted && state->context->per_pixel ? DIO_TRACK_OFF : DIO_TRACK_DIFFUSE;
        dio_color_to_floats(material ? get_stand_in(material) : front.diffuse,
                            self->uniforms.front.diffuse);
        return;
    }

    features->lit = TRUE;
    features->per_pixel = state->context->per_pixel;
    features->tracking = material              ? material->color_tracking
                         : features->per_pixel ? DIO_TRACK_AS_FACTOR
                                               : DIO_TRACK_AMBIENT_AND_DIFFUSE;
    features->specular = set_side(&self->uniforms.front, &front);
    features->local_viewer = model ? model->local_viewer : features->per_pixel;
    features->separate_specular = model && model->separate_specular;
    dio_color_to_rgb(model ? model->ambient : state->context->ambient, self->uniforms.ambient);

    if (model && model->two_sided) {
        const DioMaterialSide back = get_side(material, TRUE);
        features->sides = DIO_SIDES_BOTH;
        features->specular |= set_side(&self->uniforms.back, &back);
    } else if (!model && features->per_pixel) {
        features->sides = DIO_SIDES_SEEN;
    }
    features->specular |= features->tracking == DIO_TRACK_SPECULAR;

    if (dio_state_is_on(state, DIO_MODE_NORMALIZE))
        features->normals = DIO_NORMALS_UNIT;
    else if (dio_state_is_on(state, DIO_MODE_RESCALE_NORMAL))
        features->normals = DIO_NORMALS_RESCALED;

    self->pipeline.light_mask = read_light_mask(state);
    if (model && model->cel_light) {
        features->cel = features->per_pixel = TRUE;
        features->normals = DIO_NORMALS_UNIT;
        self->pipeline.light_mask = (guint8) (1u << (model->cel_light - 1));
    }
}

static void read_physical(DioLook *self, const DioState *state, const DioPhysicalMaterial *material)
{
    DioFeatures *features = &self->pipeline.features;
    DioLookUniforms *uniforms = &self->uniforms;

    features->physical = TRUE;
    features->tracking = DIO_TRACK_AS_FACTOR;
    features->ignores_alpha = material->alpha_mode == DIO_ALPHA_OPAQUE;
    features->lit = dio_state_is_on(state, DIO_MODE_LIGHTING);
    /* For its alpha, in the editor's plain views. */
    dio_color_to_floats(material->base_color, uniforms->front.diffuse);
    dio_color_to_floats(dio_color_to_linear(material->base_color), uniforms->physical.base_color);
    dio_look_read_maps(self, material);
    if (!features->lit)
        return;

    features->per_pixel = TRUE;
    features->sides = DIO_SIDES_BOTH;
    features->normals = DIO_NORMALS_UNIT;
    self->pipeline.light_mask = read_light_mask(state);
    dio_color_to_rgb(dio_color_to_linear(material->emission), uniforms->physical.glow);
    for (guint i = 0; i < 3; i++)
        uniforms->physical.glow[i] *= (float) material->emission_strength;
    /* A wire may drive a field past its range. */
    uniforms->physical.metallic = (float) CLAMP(material->metallic, 0, 1);
    uniforms->physical.roughness = (float) CLAMP(material->roughness, 0, 1);
    uniforms->physical.normal_strength = (float) material->normal_strength;
    uniforms->physical.occlusion_strength = (float) material->occlusion_strength;
}

/* A program reads all of the material, whether or not anything is lit. */
static void read_for_program(DioLook *self, const DioState *state, const DioLightModel *model)
{
    const DioMaterial *material = dio_state_get_classic_material(state);
    DioSideUniforms *const outs[] = {&self->uniforms.front, &self->uniforms.back};
    /* Looks that differ only in their fronts can be drawn together. */
    const guint n_sides =
        self->pipeline.features.user.translation->traits & DIO_GLSL_READS_BACK ? 2 : 1;

    for (guint back = 0; back < n_sides; back++) {
        const DioMaterialSide side = get_side(material, back);
        set_side(outs[back], &side);
        outs[back]->ambient[3] = (float) side.ambient.a;
        outs[back]->specular[3] = (float) side.specular.a;
    }
    dio_color_to_rgb(model ? model->ambient : state->context->ambient, self->uniforms.ambient);
}

void dio_look_apply_material(gconstpointer material, const DioState *state, DioLook *look)
{
    const DioLightModel *model = dio_state_get(state, &dio_light_model_type);
    const DioUserFeatures *user = &look->pipeline.features.user;
    const DioPhysicalMaterial *physical =
        dio_object_is_a(material, &dio_physical_material_type) ? material : NULL;

    if (physical && !user->stages && !(model && model->cel_light)) {
        read_physical(look, state, physical);
        return;
    }
    read_lighting(look, state);
    if (user->stages)
        read_for_program(look, state, model);
    if (!dio_user_features_run(user, DIO_GLSL_FRAGMENT))
        dio_look_read_units(look, state);
    if (physical)
        dio_color_to_floats(physical->base_color, look->uniforms.front.diffuse);
}
