#include "render/look.h"

#include "render/look-units.h"
#include "scene/state/srgb.h"

#include <string.h>

const DioRaster dio_raster_default = {
    .depth_test = TRUE,
    .depth_function = DIO_COMPARE_LESS,
    .depth_write = TRUE,
    .depth_range = {0, 1},
    .blend_source = DIO_BLEND_SRC_ALPHA,
    .blend_destination = DIO_BLEND_ONE_MINUS_SRC_ALPHA,
    .color_mask = 7,
    .faces = DIO_FACES_ALL,
    .fills = {DIO_FILL_SOLID, DIO_FILL_SOLID},
};

static const DioMaterialSide default_side = {
    .diffuse = {0.8, 0.8, 0.8, 1},
    .ambient = {0.2, 0.2, 0.2, 1},
};

static void set_rgb(float out[3], DioColor color)
{
    out[0] = (float) color.r;
    out[1] = (float) color.g;
    out[2] = (float) color.b;
}

static gboolean set_side(DioSideUniforms *out, const DioMaterialSide *side)
{
    dio_color_to_floats(side->diffuse, out->diffuse);
    set_rgb(out->ambient, side->ambient);
    set_rgb(out->specular, side->specular);
    set_rgb(out->emission, side->emission);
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
    DioFeatures *features = &self->features;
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
    set_rgb(self->uniforms.ambient, model ? model->ambient : state->context->ambient);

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

    self->light_mask = read_light_mask(state);
}

static void read_fog(DioLook *self, const DioState *state)
{
    static const DioFog default_fog = {.mode = DIO_FOG_EXP, .density = 1, .end = 1};
    const DioFog *fog = dio_state_get(state, &dio_fog_type);

    if (!dio_state_is_on(state, DIO_MODE_FOG))
        return;
    if (!fog)
        fog = &default_fog;
    self->features.fog = fog->mode + 1;
    set_rgb(self->uniforms.fog_color, fog->color);
    self->uniforms.fog_density = (float) fog->density;
    self->uniforms.fog_end = (float) fog->end;
    self->uniforms.fog_scale = fog->end == fog->start ? 1 : (float) (1 / (fog->end - fog->start));
}

static void read_stipple(DioLook *self, const DioState *state)
{
    const DioPolygonStipple *stipple = dio_state_get(state, &dio_polygon_stipple_type);
    guint8 mask[DIO_STIPPLE_BYTES];

    if (!stipple || !dio_state_is_on(state, DIO_MODE_STIPPLE))
        return;
    self->features.stipple = TRUE;
    dio_polygon_stipple_get_mask(stipple, mask);
    for (guint i = 0; i < DIO_STIPPLE_BYTES; i++)
        self->uniforms.stipple[i / 4] = self->uniforms.stipple[i / 4] << 8 | mask[i];
}

static void read_alpha_test(DioLook *self, const DioState *state)
{
    const DioAlphaFunc *test = dio_state_get(state, &dio_alpha_func_type);

    if (!dio_state_is_on(state, DIO_MODE_ALPHA_TEST))
        return;
    if (test && test->function != DIO_COMPARE_ALWAYS) {
        self->features.alpha_function = test->function + 1;
        self->uniforms.alpha_reference = (float) CLAMP(test->reference, 0, 1);
    } else if (!test && self->bin == DIO_BIN_DEPTH_SORTED) {
        self->features.alpha_function = DIO_COMPARE_GREATER + 1;
    }
}

static void read_blending(DioLook *self, const DioState *state)
{
    const DioBlendFunc *blend = dio_state_get(state, &dio_blend_func_type);
    const DioColorMask *mask = dio_state_get(state, &dio_color_mask_type);
    DioRaster *raster = &self->raster;

    if (mask)
        raster->color_mask = (mask->red ? 1 : 0) | (mask->green ? 2 : 0) | (mask->blue ? 4 : 0);
    raster->blend = dio_state_is_on(state, DIO_MODE_BLEND);
    if (raster->blend && blend) {
        raster->blend_source = blend->source;
        raster->blend_destination = blend->destination;
        dio_color_to_floats(blend->constant, raster->blend_color);
    }
}

static void read_depth(DioLook *self, const DioState *state)
{
    const DioDepth *depth = dio_state_get(state, &dio_depth_type);
    const DioPolygonOffset *offset = dio_state_get(state, &dio_polygon_offset_type);
    DioRaster *raster = &self->raster;

    raster->depth_test = dio_state_is_on(state, DIO_MODE_DEPTH_TEST);
    raster->depth_write = dio_state_writes_depth(state);
    if (depth) {
        raster->depth_function = depth->function;
        raster->depth_range[0] = (float) depth->range.x;
        raster->depth_range[1] = (float) depth->range.y;
    }
    if (offset) {
        raster->offset_mask =
            dio_state_is_on(state, DIO_MODE_POLYGON_OFFSET) << DIO_FILL_SOLID |
            dio_state_is_on(state, DIO_MODE_POLYGON_OFFSET_LINE) << DIO_FILL_LINE |
            dio_state_is_on(state, DIO_MODE_POLYGON_OFFSET_POINT) << DIO_FILL_POINT;
        self->uniforms.offset[0] = raster->offset[0] = (float) offset->factor;
        self->uniforms.offset[1] = raster->offset[1] = (float) offset->units;
    }
}

static void read_primitives(DioLook *self, const DioState *state)
{
    static const DioFaces left_by[] = {
        [DIO_FACE_FRONT] = DIO_FACES_BACK, [DIO_FACE_BACK] = DIO_FACES_FRONT, [DIO_FACE_BOTH] = 0};
    const DioCullFace *cull = dio_state_get(state, &dio_cull_face_type);
    const DioFrontFace *front = dio_state_get(state, &dio_front_face_type);
    const DioPolygonMode *mode = dio_state_get(state, &dio_polygon_mode_type);
    const DioShadeModel *shade = dio_state_get(state, &dio_shade_model_type);
    const DioLineWidth *line = dio_state_get(state, &dio_line_width_type);
    const DioPoint *point = dio_state_get(state, &dio_point_type);
    DioLookUniforms *uniforms = &self->uniforms;

    if (dio_state_is_on(state, DIO_MODE_CULL_FACE))
        self->raster.faces = left_by[cull ? cull->face : DIO_FACE_BACK];
    self->raster.clockwise = front && front->clockwise;
    self->features.flat = shade && shade->flat;
    if (mode) {
        self->raster.fills[0] = mode->front;
        self->raster.fills[1] = mode->back;
    }
    if (line)
        uniforms->line_width = (float) line->width;
    if (point) {
        uniforms->point_size[0] = (float) point->size;
        uniforms->point_size[1] = (float) point->min_size;
        uniforms->point_size[2] = (float) point->max_size;
        set_rgb(uniforms->point_attenuation,
                (DioColor){point->attenuation.x, point->attenuation.y, point->attenuation.z, 0});
    }
}

static void read_physical(DioLook *self, const DioState *state, const DioPhysicalMaterial *material)
{
    DioFeatures *features = &self->features;
    DioLookUniforms *uniforms = &self->uniforms;

    features->physical = TRUE;
    features->tracking = DIO_TRACK_AS_FACTOR;
    features->ignores_alpha = material->alpha_mode == DIO_ALPHA_OPAQUE;
    features->lit = dio_state_is_on(state, DIO_MODE_LIGHTING);
    /* For its alpha, in the editor's plain views. */
    dio_color_to_floats(material->base_color, uniforms->front.diffuse);
    dio_color_to_floats(dio_color_to_linear(material->base_color), uniforms->physical.base_color);
    if (material->alpha_mode == DIO_ALPHA_MASK) {
        features->alpha_function = DIO_COMPARE_GEQUAL + 1;
        uniforms->alpha_reference = (float) material->alpha_cutoff;
    }
    dio_look_read_maps(self, material);
    if (!features->lit)
        return;

    features->per_pixel = TRUE;
    features->sides = DIO_SIDES_BOTH;
    features->normals = DIO_NORMALS_UNIT;
    self->light_mask = read_light_mask(state);
    set_rgb(uniforms->physical.glow, dio_color_to_linear(material->emission));
    for (guint i = 0; i < 3; i++)
        uniforms->physical.glow[i] *= (float) material->emission_strength;
    /* A wire may drive a field past its range. */
    uniforms->physical.metallic = (float) CLAMP(material->metallic, 0, 1);
    uniforms->physical.roughness = (float) CLAMP(material->roughness, 0, 1);
    uniforms->physical.normal_strength = (float) material->normal_strength;
    uniforms->physical.occlusion_strength = (float) material->occlusion_strength;
}

static void adapt_to_text(DioLook *self, DioRole role)
{
    self->raster.blend = TRUE;
    self->raster.depth_write = FALSE;
    if (role == DIO_ROLE_SCREEN_TEXT) {
        self->raster.depth_test = FALSE;
        self->features.fog = 0;
        self->bin = DIO_BIN_TRAVERSAL_ORDER;
        self->bin_number = G_MAXINT;
    } else if (self->bin == DIO_BIN_STATE_SORTED && self->bin_number == 0) {
        self->bin = DIO_BIN_DEPTH_SORTED;
        self->bin_number = DIO_TRANSPARENT_BIN;
    }
}

static void find_limits(DioLook *self)
{
    const DioRaster *raster = &self->raster;
    const gboolean nearest_wins =
        raster->depth_test && raster->depth_write && raster->depth_function == DIO_COMPARE_LESS;

    if (self->bin != DIO_BIN_STATE_SORTED)
        self->limits |= DIO_LOOK_SORTED;
    if (!nearest_wins || raster->blend || raster->color_mask != 7)
        self->limits |= DIO_LOOK_ORDER_MATTERS;
    if (self->features.normals == DIO_NORMALS_RESCALED)
        self->limits |= DIO_LOOK_OBJECT_SPACE;
    if (self->features.lit && !self->features.per_pixel)
        self->limits |= DIO_LOOK_NEEDS_NORMALS;
}

void dio_look_init_plain(DioLook *self)
{
    memset(self, 0, sizeof *self);
    self->bin = DIO_BIN_STATE_SORTED;
    self->raster = dio_raster_default;
    self->uniforms.line_width = 1;
    self->uniforms.point_size[0] = self->uniforms.point_size[2] = 1;
    self->uniforms.point_attenuation[0] = 1;
}

void dio_look_init(DioLook *self, const DioState *state, DioRole role)
{
    dio_look_init_plain(self);
    self->features.role = role;
    self->bin = dio_state_get_bin(state, &self->bin_number);
    read_fog(self, state);
    read_stipple(self, state);
    read_blending(self, state);
    read_depth(self, state);
    if (role == DIO_ROLE_SURFACE) {
        const DioPhysicalMaterial *physical = dio_state_get_physical_material(state);
        read_alpha_test(self, state);
        read_primitives(self, state);
        if (physical) {
            read_physical(self, state, physical);
        } else {
            read_lighting(self, state);
            dio_look_read_units(self, state);
        }
    } else {
        adapt_to_text(self, role);
    }
    self->features.blended = self->raster.blend;
    self->casts = self->features.lit && self->raster.depth_test && self->raster.faces &&
                  self->raster.fills[0] == DIO_FILL_SOLID &&
                  self->raster.blend_destination != DIO_BLEND_ONE;
    if (dio_state_flips_mirrored(state))
        self->limits |= DIO_LOOK_FLIPS;
    find_limits(self);
}
