#include "render/paint/programs.h"

#include "render/cull/pass.h"
#include "render/cull/shadow-views.h"
#include "render/hash.h"
#include "render/paint/panorama.h"
#include "render/paint/shader.h"

#define CONSTANT(name)                                                                             \
    {                                                                                              \
#name, DIO_##name                                                                          \
    }

/* The enums that the shaders name. */
static const struct {
    const char *name;
    int value;
} constants[] = {
    CONSTANT(TRACK_AMBIENT),
    CONSTANT(TRACK_DIFFUSE),
    CONSTANT(TRACK_SPECULAR),
    CONSTANT(TRACK_EMISSION),
    CONSTANT(TRACK_AMBIENT_AND_DIFFUSE),
    CONSTANT(TRACK_AS_FACTOR),
    CONSTANT(NORMALS_RESCALED),
    CONSTANT(NORMALS_UNIT),
    CONSTANT(SIDES_BOTH),
    CONSTANT(SIDES_SEEN),
    CONSTANT(ROLE_SURFACE),
    CONSTANT(ROLE_SCREEN_TEXT),
    CONSTANT(FILL_POINT),
    CONSTANT(FILL_LINE),
    CONSTANT(FILL_SOLID),
    CONSTANT(SHOW_NORMALS),
    CONSTANT(SHOW_BACK_FACES),
    CONSTANT(SHOW_MASK),
    CONSTANT(SHOW_DEPTH),
    CONSTANT(TONE_NEUTRAL),
    CONSTANT(TONE_FILMIC),
    CONSTANT(BLUR_LEVELS),
    CONSTANT(SHADOW_SIZE),
    CONSTANT(POSE_BITS),
    CONSTANT(PALETTE_SIZE),
    CONSTANT(MAX_SHADOW_MAPS),
    CONSTANT(GEN_OBJECT_LINEAR),
    CONSTANT(GEN_EYE_LINEAR),
    CONSTANT(GEN_SPHERE_MAP),
    CONSTANT(GEN_NORMAL_MAP),
    CONSTANT(WRAP_CLAMP),
    CONSTANT(ENV_MODULATE),
    CONSTANT(ENV_REPLACE),
    CONSTANT(ENV_DECAL),
    CONSTANT(ENV_BLEND),
    CONSTANT(COMBINE_REPLACE),
    CONSTANT(COMBINE_MODULATE),
    CONSTANT(COMBINE_ADD),
    CONSTANT(COMBINE_ADD_SIGNED),
    CONSTANT(COMBINE_INTERPOLATE),
    CONSTANT(COMBINE_SUBTRACT),
    CONSTANT(COMBINE_DOT3_RGBA),
};

struct DioPrograms {
    GHashTable *table;
};

static guint hash_key(gconstpointer key)
{
    return (guint) dio_hash_words(0, key, sizeof(DioProgramKey), 1);
}

static gboolean keys_equal(gconstpointer a, gconstpointer b)
{
    return dio_same_bytes(a, b, sizeof(DioProgramKey));
}

static void program_free(gpointer data)
{
    glDeleteProgram(((DioProgram *) data)->name);
    g_free(data);
}

DioPrograms *dio_programs_new(void)
{
    DioPrograms *self = g_new(DioPrograms, 1);

    self->table = g_hash_table_new_full(hash_key, keys_equal, program_free, NULL);
    return self;
}

void dio_programs_free(DioPrograms *self)
{
    g_hash_table_unref(self->table);
    g_free(self);
}

static void define(GString *out, const char *name, int value)
{
    g_string_append_printf(out, "#define %s %d\n", name, value);
}

static void define_switches(GString *out, const DioProgramKey *key)
{
    const DioFeatures *features = &key->features;

    define(out, "ROLE", features->role);
    define(out, "LIT", features->lit);
    define(out, "PHYSICAL", features->physical);
    define(out, "IGNORES_ALPHA", features->ignores_alpha);
    define(out, "SKINNED", key->variant.skinned);
    define(out, "MORPHED", key->variant.morphed);
    define(out, "HAS_PALETTE", key->variant.has_palette);
    define(out, "TONE", key->variant.tone);
    define(out, "SHADOWED", key->variant.shadowed);
    define(out, "PER_PIXEL", features->per_pixel);
    define(out, "LOCAL_VIEWER", features->local_viewer);
    define(out, "SPECULAR", features->specular);
    define(out, "SEPARATE_SPECULAR", features->separate_specular);
    define(out, "SIDES", features->sides);
    define(out, "NORMALS", features->normals);
    define(out, "TRACKING", key->variant.has_colors ? features->tracking : DIO_TRACK_OFF);
    define(out, "READS_EYE",
           dio_features_have(features, DIO_SNIPPET_READS_EYE) || key->variant.n_clip_planes > 0);
    define(out, "READS_RUN",
           dio_features_have(features, DIO_SNIPPET_READS_RUN) &&
               key->variant.fill == DIO_FILL_LINE);
    define(out, "N_CLIP_PLANES", key->variant.n_clip_planes);
    define(out, "KEEPS_ALPHA", key->variant.keeps_alpha);
    define(out, "IS_ES", !epoxy_is_desktop_gl());
    define(out, "CEL", features->cel);
    define(out, "FLAT", features->flat);
    define(out, "N_VALUES", features->n_values);
    define(out, "BLENDED", features->blended);
    define(out, "N_UNITS", features->n_units);
    define(out, "SHOW", key->variant.show);
    define(out, "FILL", key->variant.fill);
    define(out, "STROKE", key->variant.stroke);
    define(out, "OF_FACE", key->variant.of_face);
    define(out, "OFFSET", key->variant.offset);
    define(out, "TINTED", key->variant.tinted);
    define(out, "HAS_NORMALS", key->variant.has_normals);
    define(out, "HAS_COLORS", key->variant.has_colors);
    define(out, "N_DIRECTIONAL", key->variant.n_directional);
    define(out, "N_LIGHTS", key->variant.n_directional + key->variant.n_local);
}

/* The attributes' own text, of those snippets that are @tests or that are not. */
static void define_snippets(GString *out, const char *name, const DioProgramKey *key,
                            DioSnippetFlags tests)
{
    const DioFeatures *features = &key->features;
    const DioSnippetFlags unwanted = key->variant.fill == DIO_FILL_LINE ? 0 : DIO_SNIPPET_READS_RUN;

    g_string_append_printf(out, "#define %s", name);
    for (guint i = 0; i < DIO_MAX_SNIPPETS && features->snippets[i].snippet; i++) {
        const DioSnippetUse *use = &features->snippets[i];
        if ((use->snippet->flags & DIO_SNIPPET_TESTS) == tests && !(use->snippet->flags & unwanted))
            g_string_append_printf(out, " { const int VARIANT = %u, FIRST_VALUE = %u; %s }",
                                   use->variant, use->first_value, use->snippet->text);
    }
    g_string_append_c(out, '\n');
}

/* The GLSL for one argument of a combiner. */
static void append_argument(GString *out, const DioFeatures *features, guint unit,
                            const DioCombinerFeatures *combiner, guint index)
{
    const guint source = combiner->sources[index], operand = combiner->operands[index];
    const guint other = source == DIO_SOURCE_TEXTURE ? unit : source - DIO_SOURCE_TEXTURE0;

    if (operand == DIO_OPERAND_ONE_MINUS_COLOR || operand == DIO_OPERAND_ONE_MINUS_ALPHA)
        g_string_append(out, "1.0 - ");
    if (source == DIO_SOURCE_CONSTANT)
        g_string_append_printf(out, "units[%u].color", unit);
    else if (source == DIO_SOURCE_PRIMARY || source == DIO_SOURCE_PREVIOUS)
        g_string_append(out, source == DIO_SOURCE_PRIMARY ? "primary" : "color");
    else if (other < DIO_N_UNITS && features->units[other].target)
        g_string_append_printf(out, "texel%u", other);
    else
        g_string_append(out, "vec4(0.0)");
    if (operand >= DIO_OPERAND_ALPHA)
        g_string_append(out, ".aaaa");
}

static void append_combiner(GString *out, const DioFeatures *features, guint unit,
                            const DioCombinerFeatures *combiner)
{
    g_string_append_printf(out, ", combine(%d", combiner->function);
    for (guint i = 0; i < 3; i++)
        append_argument(g_string_append(out, ", "), features, unit, combiner, i);
    g_string_append_c(out, ')');
}

static void append_environment(GString *out, const DioFeatures *features, guint i)
{
    const DioUnitFeatures *unit = &features->units[i];

    if (unit->env != DIO_ENV_COMBINE) {
        g_string_append_printf(
            out, " color = apply_texel(%d, bool(%d), units[%u].color, color, texel%u);", unit->env,
            unit->has_alpha, i, i);
        return;
    }
    g_string_append_printf(out, " color = join_combined(%d, units[%u].scale", unit->rgb.function,
                           i);
    append_combiner(out, features, i, &unit->rgb);
    append_combiner(out, features, i, &unit->alpha);
    g_string_append(out, ");");
}

static void append_fetch(GString *out, const DioProgramKey *key, guint i)
{
    const DioUnitFeatures *unit = &key->features.units[i];

    g_string_append_printf(out, " vec4 texel%u = fetch(u_texture%u, ", i, i);
    if (unit->sprite && key->variant.fill == DIO_FILL_POINT)
        g_string_append_printf(out, "get_sprite_uv(bool(%d))",
                               unit->sprite == DIO_SPRITE_FROM_BOTTOM);
    else
        g_string_append_printf(out, "v_uv%u", i);
    if (unit->target == DIO_TARGET_RECTANGLE)
        g_string_append_printf(out, " / vec4(textureSize(u_texture%u, 0), 1, 1)", i);
    g_string_append_printf(out, ", %u, ivec2(%d, %d), bool(%d));", i, unit->borders[0],
                           unit->borders[1], unit->has_alpha);
    if (unit->decodes)
        g_string_append_printf(out, " texel%u.rgb = to_linear(texel%u.rgb);", i, i);
}

/* GLSL cannot loop over samplers and inputs, so the lines for each unit are macros. */
static void define_units(GString *out, const DioProgramKey *key)
{
    const DioFeatures *features = &key->features;
    g_autoptr(GString) inputs = g_string_new("#define UNIT_INPUTS");
    g_autoptr(GString) varyings = g_string_new("#define UNIT_VARYINGS");
    g_autoptr(GString) samplers = g_string_new("#define UNIT_SAMPLERS");
    g_autoptr(GString) place = g_string_new("#define PLACE_UNITS");
    g_autoptr(GString) sample = g_string_new("#define SAMPLE_UNITS");
    g_autoptr(GString) apply = g_string_new("#define APPLY_UNITS");
    guint declared = 0;

    for (guint i = 0; i < features->n_units; i++) {
        const DioUnitFeatures *unit = &features->units[i];
        if (!unit->target)
            continue;
        if (!(declared >> unit->uv_set & 1))
            g_string_append_printf(inputs, " layout(location = %d) in vec4 a_uv%d;",
                                   DIO_ATTRIBUTE_UV0 + unit->uv_set, unit->uv_set);
        declared |= 1u << unit->uv_set;
        g_string_append_printf(out, "#define HAS_UNIT%u\n", i);
        g_string_append_printf(varyings, " VARYING vec4 v_uv%u;", i);
        g_string_append_printf(samplers, " uniform sampler%s u_texture%u;",
                               unit->target == DIO_TARGET_CUBE    ? "Cube"
                               : unit->target == DIO_TARGET_3D    ? "3D"
                               : unit->target == DIO_TARGET_ARRAY ? "2DArray"
                                                                  : "2D",
                               i);
        g_string_append_printf(place,
                               " v_uv%u = place_uv(%u, %d, %d, bool(%d), a_uv%d, eye, normal);", i,
                               i, unit->gen_mode, unit->gen_mask, unit->has_matrix, unit->uv_set);
        append_fetch(sample, key, i);
        append_environment(apply, features, i);
    }
    g_string_append_printf(out, "%s\n%s\n%s\n%s\n%s\n%s\n", inputs->str, varyings->str,
                           samplers->str, place->str, sample->str, apply->str);
}

void dio_program_bind_shared(GLuint name)
{
    static const char *const blocks[] = {
        [DIO_BLOCK_FRAME] = "Frame",     [DIO_BLOCK_LOOK] = "Look",
        [DIO_BLOCK_LIGHTS] = "Lights",   [DIO_BLOCK_SURROUNDINGS] = "Surroundings",
        [DIO_BLOCK_SHADOWS] = "Shadows", [DIO_BLOCK_PALETTE] = "Palette",
    };

    glUseProgram(name);
    for (guint i = 0; i < G_N_ELEMENTS(blocks); i++) {
        const GLuint index = glGetUniformBlockIndex(name, blocks[i]);
        if (index != GL_INVALID_INDEX)
            glUniformBlockBinding(name, index, i);
    }
    glUniform1i(glGetUniformLocation(name, "u_surroundings"), DIO_TEXTURE_SURROUNDINGS);
    glUniform1i(glGetUniformLocation(name, "u_shadows"), DIO_TEXTURE_SHADOWS);
    glUniform1i(glGetUniformLocation(name, "u_rig"), DIO_TEXTURE_RIG);
    glUniform1i(glGetUniformLocation(name, "u_poses"), DIO_TEXTURE_POSES);
}

static void bind_inputs(DioProgram *program)
{
    const GLuint name = program->name;

    dio_program_bind_shared(name);
    for (int i = 0; i < program->key.features.n_units; i++) {
        g_autofree char *sampler = g_strdup_printf("u_texture%d", i);
        glUniform1i(glGetUniformLocation(name, sampler), i);
    }
    program->model_view = glGetUniformLocation(name, "u_model_view");
    program->normal_matrix = glGetUniformLocation(name, "u_normal_matrix");
    program->origin = glGetUniformLocation(name, "u_origin");
    program->clip_planes = glGetUniformLocation(name, "u_clip_planes");
    program->planes = glGetUniformLocation(name, "u_planes");
    program->tint = glGetUniformLocation(name, "u_tint");
    program->facing = glGetUniformLocation(name, "u_facing");
    program->joints = glGetUniformLocation(name, "u_joints");
    program->targets = glGetUniformLocation(name, "u_targets");
}

const DioProgram *dio_programs_get(DioPrograms *self, const DioProgramKey *key)
{
    static const char *const vertex[] = {"common.glsl", "shadow.glsl", "lighting.glsl",
                                         "deform.glsl", "scene.vert",  NULL};
    static const char *const classic[] = {
        "common.glsl", "shadow.glsl", "lighting.glsl", "texturing.glsl", "glyph.glsl",
        "scene.frag",  NULL};
    static const char *const physical[] = {"common.glsl",    "shadow.glsl", "lighting.glsl",
                                           "texturing.glsl", "tone.glsl",   "physical.glsl",
                                           "scene.frag",     NULL};
    DioProgram *program = g_hash_table_lookup(self->table, key);

    if (program)
        return program;

    g_autoptr(GString) defines = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    for (guint i = 0; i < G_N_ELEMENTS(constants); i++)
        define(defines, constants[i].name, constants[i].value);
    define_switches(defines, key);
    define_units(defines, key);
    define_snippets(defines, "CHANGE_COLOR", key, 0);
    define_snippets(defines, "TEST_FRAGMENT", key, DIO_SNIPPET_TESTS);

    program = g_new0(DioProgram, 1);
    program->key = *key;
    program->name =
        dio_shader_link(defines->str, vertex, key->features.physical ? physical : classic, &error);
    if (program->name)
        bind_inputs(program);
    else
        g_warning("%s", error->message);
    g_hash_table_add(self->table, program);
    return program;
}
