#include "render/paint/programs.h"

#include "render/cull/pass.h"
#include "render/cull/shadow-views.h"
#include "render/hash.h"
#include "render/paint/crop-block.h"
#include "render/paint/panorama.h"
#include "render/paint/shader.h"
#include "render/paint/unit-macros.h"

#define CONSTANT(name)                                                                             \
    {                                                                                              \
#name, DIO_##name                                                                          \
    }

/* Typing makes a new one with each pause. */
#define MAX_IDLE_PROGRAMS 64
#define IDLE_FRAMES 16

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
    CONSTANT(DOTS_SQUARE),
    CONSTANT(DOTS_ADDED),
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
    CONSTANT(CROP_VECTORS),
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
    guint64 frame;
    guint n_of_users;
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
    DioProgram *program = data;

    glDeleteProgram(program->name);
    g_clear_pointer(&program->user, dio_user_inputs_free);
    g_free(program);
}

DioPrograms *dio_programs_new(void)
{
    DioPrograms *self = g_new0(DioPrograms, 1);

    self->table = g_hash_table_new_full(hash_key, keys_equal, program_free, NULL);
    return self;
}

void dio_programs_free(DioPrograms *self)
{
    g_hash_table_unref(self->table);
    g_free(self);
}

static gboolean is_idle(gpointer key, gpointer value, gpointer data)
{
    const DioProgram *program = key;
    return program->user && ((const DioPrograms *) data)->frame - program->used > IDLE_FRAMES;
}

void dio_programs_advance(DioPrograms *self)
{
    if (++self->frame % IDLE_FRAMES == 0 && self->n_of_users > MAX_IDLE_PROGRAMS)
        self->n_of_users -= g_hash_table_foreach_remove(self->table, is_idle, self);
}

static void define_switches(GString *out, const DioProgramKey *key)
{
    const DioFeatures *features = &key->features;

    dio_shader_define(out, "ROLE", features->role);
    dio_shader_define(out, "LIT", features->lit);
    dio_shader_define(out, "PHYSICAL", features->physical);
    dio_shader_define(out, "IGNORES_ALPHA", features->ignores_alpha);
    dio_shader_define(out, "SKINNED", key->variant.skinned);
    dio_shader_define(out, "MORPHED", key->variant.morphed);
    dio_shader_define(out, "HAS_PALETTE", key->variant.has_palette);
    dio_shader_define(out, "TONE", key->variant.tone);
    dio_shader_define(out, "SHADOWED", key->variant.shadowed);
    dio_shader_define(out, "PER_PIXEL", features->per_pixel);
    dio_shader_define(out, "LOCAL_VIEWER", features->local_viewer);
    dio_shader_define(out, "SPECULAR", features->specular);
    dio_shader_define(out, "SEPARATE_SPECULAR", features->separate_specular);
    dio_shader_define(out, "SIDES", features->sides);
    dio_shader_define(out, "NORMALS", features->normals);
    dio_shader_define(out, "TRACKING",
                      key->variant.has_colors ? features->tracking : DIO_TRACK_OFF);
    dio_shader_define(
        out, "READS_EYE",
        dio_features_have(features, DIO_SNIPPET_READS_EYE) || key->variant.n_clip_planes > 0 ||
            key->variant.cropped ||
            (features->user.stages && features->user.translation->traits & DIO_GLSL_READS_FOG));
    dio_shader_define(out, "READS_RUN",
                      dio_features_have(features, DIO_SNIPPET_READS_RUN) &&
                          key->variant.fill == DIO_FILL_LINE);
    dio_shader_define(out, "CROPPED", key->variant.cropped);
    dio_shader_define(out, "N_CLIP_PLANES", key->variant.n_clip_planes);
    dio_shader_define(
        out, "FIRST_CLIP_PLANE",
        features->user.distances ? key->variant.n_clip_planes - key->variant.has_section : 0);
    dio_shader_define(out, "MORE_COLORS", key->variant.more_colors);
    dio_shader_define(out, "HIGH_RANGE", key->variant.high_range);
    dio_shader_define(out, "KEEPS_ALPHA", key->variant.keeps_alpha);
    dio_shader_define(out, "IS_ES", !epoxy_is_desktop_gl());
    dio_shader_define(out, "DOTS", features->dots);
    dio_shader_define(out, "CEL", features->cel);
    dio_shader_define(out, "FLAT", features->flat);
    dio_shader_define(out, "N_VALUES", features->n_values);
    dio_shader_define(out, "BLENDED", features->blended);
    dio_shader_define(out, "N_UNITS", features->n_units);
    dio_shader_define(out, "SHOW", key->variant.show);
    dio_shader_define(out, "FILL", key->variant.fill);
    dio_shader_define(out, "STROKE", key->variant.stroke);
    dio_shader_define(out, "OF_FACE", key->variant.of_face);
    dio_shader_define(out, "OFFSET", key->variant.offset);
    dio_shader_define(out, "TINTED", key->variant.tinted);
    dio_shader_define(out, "HAS_NORMALS", key->variant.has_normals);
    dio_shader_define(out, "HAS_COLORS", key->variant.has_colors);
    dio_shader_define(out, "N_DIRECTIONAL", key->variant.n_directional);
    dio_shader_define(out, "N_LIGHTS", key->variant.n_directional + key->variant.n_local);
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

void dio_program_bind_shared(GLuint name)
{
    static const char *const blocks[] = {
        [DIO_BLOCK_FRAME] = "Frame",     [DIO_BLOCK_LOOK] = "Look",
        [DIO_BLOCK_LIGHTS] = "Lights",   [DIO_BLOCK_SURROUNDINGS] = "Surroundings",
        [DIO_BLOCK_SHADOWS] = "Shadows", [DIO_BLOCK_PALETTE] = "Palette",
        [DIO_BLOCK_VIEWER] = "Viewer",   [DIO_BLOCK_CROPS] = "Crops",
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
    program->repeats = glGetUniformLocation(name, "u_repeats");
    program->spread = glGetUniformLocation(name, "u_spread");
    program->facing = glGetUniformLocation(name, "u_facing");
    program->joints = glGetUniformLocation(name, "u_joints");
    program->targets = glGetUniformLocation(name, "u_targets");
}

static DioProgram *program_new(const DioProgramKey *key)
{
    static const char *const vertex[] = {"common.glsl", "shadow.glsl", "lighting.glsl",
                                         "deform.glsl", "scene.vert",  NULL};
    static const char *const classic[] = {"common.glsl",    "shadow.glsl", "lighting.glsl",
                                          "texturing.glsl", "glyph.glsl",  "crop.glsl",
                                          "scene.frag",     NULL};
    static const char *const physical[] = {"common.glsl",    "shadow.glsl", "lighting.glsl",
                                           "texturing.glsl", "tone.glsl",   "physical.glsl",
                                           "crop.glsl",      "scene.frag",  NULL};
    static const char *const geometry[] = {"common.glsl", NULL};
    const DioUserFeatures *user = &key->features.user;
    DioShaderText texts[DIO_N_GLSL_STAGES] = {
        {vertex},
        {dio_user_features_run(user, DIO_GLSL_GEOMETRY) ? geometry : NULL},
        {key->features.physical ? physical : classic},
    };

    g_autoptr(GString) defines = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    for (guint i = 0; i < G_N_ELEMENTS(constants); i++)
        dio_shader_define(defines, constants[i].name, constants[i].value);
    define_switches(defines, key);
    dio_define_units(defines, key);
    dio_user_define(defines, user);
    define_snippets(defines, "CHANGE_COLOR", key, 0);
    define_snippets(defines, "TEST_FRAGMENT", key, DIO_SNIPPET_TESTS);

    for (DioGlslStage stage = 0; stage < DIO_N_GLSL_STAGES; stage++)
        if (dio_user_features_run(user, stage))
            texts[stage].user = &user->translation->stages[stage];

    DioProgram *program = g_new0(DioProgram, 1);
    program->key = *key;
    program->name = dio_shader_link_stages(defines->str, texts, &error);
    program->user = user->stages ? dio_user_inputs_new(user, program->name) : NULL;
    if (program->name)
        bind_inputs(program);
    else if (program->user)
        dio_translation_refuse(user->translation, error->message);
    else
        g_warning("%s", error->message);
    return program;
}

const DioProgram *dio_programs_get(DioPrograms *self, const DioProgramKey *key)
{
    DioProgram *program = g_hash_table_lookup(self->table, key);

    if (!program) {
        program = program_new(key);
        self->n_of_users += program->user != NULL;
        g_hash_table_add(self->table, program);
    }
    program->used = self->frame;
    return program;
}
