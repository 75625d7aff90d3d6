#include "translator/front-end.h"

#include "translator/built-ins.h"
#include "translator/rewrite.h"

#include <glib/gi18n-lib.h>
#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

/* Drivers take features whose #extension line is missing, and so real files leave them out. */
#define MESSAGES (GLSLANG_MSG_RELAXED_ERRORS_BIT | GLSLANG_MSG_SUPPRESS_WARNINGS_BIT)
#define ERROR_MARK "ERROR: "

G_DEFINE_AUTOPTR_CLEANUP_FUNC(glslang_program_t, glslang_program_delete)

static const glslang_stage_t stages[DIO_N_GLSL_STAGES] = {
    GLSLANG_STAGE_VERTEX,
    GLSLANG_STAGE_GEOMETRY,
    GLSLANG_STAGE_FRAGMENT,
};

/* In the user's own words, and on one line. */
static char *tidy(const char *message)
{
    static const char *const changes[][2] = {
        {DIO_RENAMED_SUFFIX "'", "'"},
        {DIO_OWN_PREFIX, DIO_GL_PREFIX},
        {"\n", " "},
        {"    ", " "},
        {"  ", " "},
        {"'' : ", ""},
        {"' : ", "': "},
        {" temp ", " "},
        {" global ", " "},
        {"from ' ", "from '"},
        {"to ' ", "to '"},
    };
    GString *out = g_string_new(message);

    for (gsize i = 0; i < G_N_ELEMENTS(changes); i++)
        g_string_replace(out, changes[i][0], changes[i][1], 0);
    return g_strstrip(g_string_free(out, FALSE));
}

/* Adds the errors of a shader's @log, whose entries read "ERROR: 0:LINE: message". */
static void read_log(DioGlslUnit *unit, const DioGlslSource *source, guint n_added, const char *log)
{
    g_auto(GStrv) entries = g_strsplit(log, ERROR_MARK, -1);
    const guint before = unit->errors->len;
    guint64 last_line = G_MAXUINT64;

    for (guint i = 1; entries[0] && entries[i]; i++) {
        char *message = entries[i];
        guint64 line = 0;

        if (g_str_has_prefix(message, "0:")) {
            line = g_ascii_strtoull(message + 2, &message, 10);
            message += strspn(message, ": ");
        }
        /* What follows an error on its line is mostly its echo. */
        if (line == last_line || strstr(message, "compilation terminated") ||
            strstr(message, "compilation errors"))
            continue;
        last_line = line;
        g_autofree char *tidied = tidy(message);
        dio_glsl_unit_fail(unit, source->index, line > n_added ? (guint) line - n_added : 0, "%s",
                           tidied);
    }
    if (unit->errors->len == before)
        dio_glsl_unit_fail(unit, source->index, 0, "%s", _("it does not compile"));
}

/* An error at the end of the text is reported on the line after it. */
static void clamp_lines(DioGlslUnit *unit, const DioGlslSource *source, guint first)
{
    guint n_lines = 1;

    for (const char *at = source->text; *at; at++)
        n_lines += at[1] && (*at == '\n' || (*at == '\r' && at[1] != '\n'));
    for (guint i = first; i < unit->errors->len; i++) {
        DioGlslError *error = &g_array_index(unit->errors, DioGlslError, i);
        error->line = MIN(error->line, n_lines);
    }
}

static glslang_shader_t *parse(DioGlslUnit *unit, const DioGlslSource *source)
{
    guint n_added;
    g_autofree char *text = dio_glsl_rewrite(source, &unit->layout, &n_added);
    /* With no client, old versions keep their own keywords and functions. */
    const glslang_input_t input = {
        .language = GLSLANG_SOURCE_GLSL,
        .stage = stages[source->stage],
        .client = GLSLANG_CLIENT_NONE,
        .target_language = GLSLANG_TARGET_NONE,
        .code = text,
        .default_version = 110,
        .default_profile = GLSLANG_NO_PROFILE,
        .messages = MESSAGES,
        .resource = glslang_default_resource(),
    };
    glslang_shader_t *shader = glslang_shader_create(&input);
    const guint first = unit->errors->len;

    if (glslang_shader_preprocess(shader, &input) && glslang_shader_parse(shader, &input))
        return shader;
    read_log(unit, source, n_added, glslang_shader_get_info_log(shader));
    clamp_lines(unit, source, first);
    glslang_shader_delete(shader);
    return NULL;
}

/* The first entry of @log reads "ERROR: Linking … stage: message", and may end in a name. */
static void read_link_log(DioGlslUnit *unit, DioGlslStage stage, const char *log)
{
    g_auto(GStrv) entries = g_strsplit(log, ERROR_MARK, 3);
    const char *entry = entries[0] && entries[1] ? entries[1] : log;
    const char *start = strstr(entry, "stage: ");
    const char *detail = strstr(entry, "\n    ");
    g_autofree char *message = tidy(start ? start + strlen("stage: ") : entry);
    g_autofree char *name = NULL;

    if (detail) {
        detail += strspn(detail, "\n ");
        name = g_strndup(detail, strcspn(detail, "(:\n "));
    }
    if (strstr(message, "Missing entry point"))
        dio_glsl_unit_fail_at(unit, stage, NULL, "%s", _("it has no main()"));
    else if (name && strstr(message, "No function definition"))
        dio_glsl_unit_fail_at(unit, stage, name, _("%s() is declared, but no shader defines it"),
                              name);
    else
        dio_glsl_unit_fail_at(unit, stage, name, "%s", message);
}

static GArray *link_stage(DioGlslUnit *unit, DioGlslStage stage, const GPtrArray *shaders)
{
    g_autoptr(glslang_program_t) program = glslang_program_create();
    glslang_spv_options_t options = {.disable_optimizer = true};

    for (guint i = 0; i < shaders->len; i++)
        glslang_program_add_shader(program, shaders->pdata[i]);
    if (!glslang_program_link(program, MESSAGES)) {
        read_link_log(unit, stage, glslang_program_get_info_log(program));
        return NULL;
    }
    glslang_program_SPIRV_generate_with_options(program, stages[stage], &options);
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(guint32)),
                               glslang_program_SPIRV_get_ptr(program),
                               glslang_program_SPIRV_get_size(program));
}

GArray *dio_glsl_compile(DioGlslUnit *unit, DioGlslStage stage)
{
    static gboolean has_started;
    g_autoptr(GPtrArray) shaders =
        g_ptr_array_new_with_free_func((GDestroyNotify) glslang_shader_delete);
    gboolean has_failed = FALSE;

    if (!has_started)
        has_started = glslang_initialize_process();
    for (guint i = 0; i < unit->sources->len; i++) {
        const DioGlslSource *source = &g_array_index(unit->sources, DioGlslSource, i);
        if (source->stage != stage)
            continue;
        glslang_shader_t *shader = parse(unit, source);
        if (shader)
            g_ptr_array_add(shaders, shader);
        has_failed |= !shader;
    }
    return has_failed ? NULL : link_stage(unit, stage, shaders);
}
