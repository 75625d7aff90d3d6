#include "scene/look/program.h"

#include "scene/look/units.h"
#include "scene/shader/shader.h"

static const struct {
    const char *type;
    DioTextureTarget target;
    DioSamplerKind kind;
} samplers[] = {
    {"sampler2D", DIO_TARGET_2D, DIO_SAMPLER_2D},
    {"sampler1D", DIO_TARGET_1D, DIO_SAMPLER_2D},
    {"sampler2DRect", DIO_TARGET_RECTANGLE, DIO_SAMPLER_2D},
    {"sampler3D", DIO_TARGET_3D, DIO_SAMPLER_3D},
    {"samplerCube", DIO_TARGET_CUBE, DIO_SAMPLER_CUBE},
    {"sampler2DArray", DIO_TARGET_ARRAY, DIO_SAMPLER_ARRAY},
    {"sampler2DShadow", DIO_TARGET_2D, DIO_SAMPLER_SHADOW},
    {"sampler1DShadow", DIO_TARGET_1D, DIO_SAMPLER_SHADOW},
    {"sampler2DRectShadow", DIO_TARGET_RECTANGLE, DIO_SAMPLER_SHADOW},
};

static DioProgramNumber convert(double number, DioGlslScalar scalar)
{
    if (scalar == DIO_GLSL_FLOAT || scalar == DIO_GLSL_DOUBLE)
        return (DioProgramNumber){.real = (float) CLAMP(number, -G_MAXFLOAT, G_MAXFLOAT)};
    if (scalar == DIO_GLSL_BOOL)
        return (DioProgramNumber){.whole = number != 0};

    const double most = scalar == DIO_GLSL_UINT ? G_MAXUINT32 : G_MAXINT32;
    return (DioProgramNumber){.whole = (gint32) llround(fmin(fmax(number, G_MININT32), most))};
}

static void copy_uniform(const DioUniform *uniform, const DioGlslVariable *variable, guint first,
                         DioProgramNumber *out)
{
    const guint end = MIN(MAX(variable->length, 1), first + dio_uniform_count_values(uniform));

    out += (gsize) first * variable->columns * variable->rows;
    for (guint i = first; i < end; i++)
        for (guint column = 0; column < variable->columns; column++)
            for (guint row = 0; row < variable->rows; row++)
                *out++ = convert(dio_uniform_get_number(uniform, i - first, column, row),
                                 variable->scalar);
}

/* Those that are named for an element go after those that are named for its array. */
static void read_uniforms(const DioState *state, const DioTranslation *translation,
                          const guint *starts, gboolean of_elements, DioProgramNumber *numbers)
{
    for (guint i = 0; i < state->n_settings; i++) {
        const DioUniform *uniform = (const DioUniform *) state->settings[i].attribute;
        if (uniform->object.type != &dio_uniform_type || !uniform->object.name)
            continue;

        guint first;
        const DioGlslVariable *variable =
            dio_translation_find_element(translation, uniform->object.name, &first);
        if (variable && dio_glsl_variable_is_fed(variable) && dio_uniform_fits(uniform, variable) &&
            (first > 0) == of_elements)
            copy_uniform(uniform, variable, first,
                         &numbers[starts[variable - translation->uniforms]]);
    }
}

/* Gives the look the texture that a sampler of @type reads, or else changes @unit to say that there
 * is none. */
static void read_sampler(DioLook *self, const DioState *state, const char *type, gint32 *unit)
{
    DioFeatures *features = &self->pipeline.features;
    gsize i = 0;

    while (i + 1 < G_N_ELEMENTS(samplers) && !g_str_equal(samplers[i].type, type))
        i++;
    const gboolean compares = samplers[i].kind == DIO_SAMPLER_SHADOW;
    const guint at = (guint) *unit;

    if (at < DIO_N_UNITS && !features->units[at].target &&
        dio_look_read_sampled_unit(self, state, at, samplers[i].target)) {
        features->user.bare_units |= 1u << at;
        self->units[at].sampling.compares = compares;
    }
    if (at >= DIO_N_UNITS || features->units[at].target != samplers[i].target ||
        self->units[at].sampling.compares != compares)
        *unit = -1 - (gint32) samplers[i].kind;
}

static void read_numbers(DioLook *self, const DioState *state, GArray *numbers)
{
    DioUserFeatures *user = &self->pipeline.features.user;
    const DioTranslation *translation = user->translation;
    const DioUserProgram *program = dio_state_get(state, &dio_program_type);
    g_autofree guint *starts = g_new(guint, translation->n_uniforms);

    g_array_set_size(numbers, 0);
    for (guint i = 0; i < translation->n_attributes; i++) {
        const DioGlslVariable *input = &translation->attributes[i];
        const DioProgramNumber location = {
            .whole = input->location >= 0 ? input->location
                                          : dio_user_program_find_binding(program, input->name)};
        g_array_append_val(numbers, location);
        if (dio_glsl_variable_is_fed(input))
            self->pipeline.limits |= DIO_LOOK_OBJECT_SPACE;
        if (dio_glsl_variable_is_fed(input) && location.whole == 0 && input->columns == 1)
            user->position = (guint16) (i + 1);
    }
    for (guint i = 0; i < translation->n_uniforms; i++) {
        const DioGlslVariable *one = &translation->uniforms[i];
        starts[i] = numbers->len;
        for (guint k = 0; dio_glsl_variable_is_fed(one) && k < dio_glsl_variable_count_numbers(one);
             k++) {
            const DioProgramNumber number =
                convert(one->initial ? one->initial[k] : 0, one->scalar);
            g_array_append_val(numbers, number);
        }
    }
    while (numbers->len % 4)
        g_array_append_vals(numbers, &(DioProgramNumber){0}, 1);

    DioProgramNumber *all = (DioProgramNumber *) numbers->data;
    read_uniforms(state, translation, starts, FALSE, all);
    read_uniforms(state, translation, starts, TRUE, all);
    for (guint i = 0; i < translation->n_uniforms; i++) {
        const DioGlslVariable *one = &translation->uniforms[i];
        for (guint k = 0;
             one->scalar == DIO_GLSL_SAMPLER && one->is_used && k < MAX(one->length, 1); k++)
            read_sampler(self, state, one->type, &all[starts[i] + k].whole);
    }
}

static void read_coordinates(DioLook *self, const DioState *state)
{
    DioUserFeatures *user = &self->pipeline.features.user;
    const DioTranslation *translation = user->translation;
    const gboolean reads_planes = (translation->traits & DIO_GLSL_READS_PLANES) != 0;
    const gboolean reads_all = reads_planes || translation->traits & DIO_GLSL_READS_UNITS;

    user->coordinates = translation->stages[DIO_GLSL_FRAGMENT].coordinates;
    for (guint unit = 0; unit < DIO_N_UNITS; unit++) {
        const DioPointSprite *sprite = dio_state_get_at(state, &dio_point_sprite_type, unit);

        user->sprites_rise |= sprite && sprite->from_bottom;
        /* Only a vertex shader can have the planes without the generating. */
        if (reads_all || user->coordinates >> unit & 1)
            dio_look_read_bare_unit(self, state, unit,
                                    reads_planes && dio_user_features_run(user, DIO_GLSL_VERTEX));
    }
}

/* For gl_Fog: its colour; then its density, start, end and scale. */
static void read_fog(DioLook *self, const DioState *state)
{
    static const DioFog unset = {.density = 1, .end = 1};
    const DioFog *set = dio_state_get(state, &dio_fog_type), *fog = set ? set : &unset;
    const double scale = fog->end == fog->start ? 1 : 1 / (fog->end - fog->start);

    self->pipeline.features.user.fog_value = self->pipeline.features.n_values;
    DioSnippetValue *values = dio_look_add_values(self, 2);
    dio_color_to_floats(fog->color, values[0].floats);
    dio_vec4_to_floats((DioVec4){fog->density, fog->start, fog->end, scale}, values[1].floats);
}

static void drop_lighting(DioLook *self)
{
    DioFeatures *features = &self->pipeline.features;

    features->specular = features->separate_specular &= features->lit;
    features->lit = features->per_pixel = features->local_viewer = features->cel = FALSE;
    features->sides = DIO_SIDES_FRONT;
    features->tracking = DIO_TRACK_DIFFUSE;
    self->pipeline.light_mask = 0;
}

/* Fog, and whatever else changes the colour, is the fixed fragment stage's. */
static void keep_only_tests(DioFeatures *features)
{
    const DioFeatures before = *features;
    guint count = 0;

    memset(features->snippets, 0, sizeof features->snippets);
    for (guint i = 0; i < DIO_MAX_SNIPPETS && before.snippets[i].snippet; i++)
        if (before.snippets[i].snippet->flags & DIO_SNIPPET_TESTS)
            features->snippets[count++] = before.snippets[i];
}

void dio_look_init_for_program(DioLook *self, const DioState *state, DioTranslation *translation,
                               GArray *numbers)
{
    DioFeatures *features = &self->pipeline.features;
    DioUserFeatures *user = &features->user;

    dio_look_init_plain(self);
    user->translation = translation;
    for (DioGlslStage stage = 0; stage < DIO_N_GLSL_STAGES; stage++)
        user->stages |= (translation->stages[stage].text != NULL) << stage;
    dio_look_read_state(self, state, DIO_ROLE_SURFACE);

    if (dio_user_features_run(user, DIO_GLSL_VERTEX) ||
        !(translation->traits & DIO_GLSL_USES_COLORS))
        drop_lighting(self);
    if (dio_user_features_run(user, DIO_GLSL_FRAGMENT))
        keep_only_tests(features);
    if (translation->traits & DIO_GLSL_READS_FOG)
        read_fog(self, state);
    if (translation->traits & DIO_GLSL_WRITES_CLIP_DISTANCE)
        user->distances = features->clipping.on;
    read_numbers(self, state, numbers);
    read_coordinates(self, state);

    if (translation->traits & DIO_GLSL_READS_MODEL)
        self->pipeline.limits |= DIO_LOOK_OBJECT_SPACE;
    if (dio_user_features_run(user, DIO_GLSL_VERTEX))
        self->pipeline.limits |= DIO_LOOK_NEEDS_NORMALS;
}
