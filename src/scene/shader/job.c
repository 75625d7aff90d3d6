#include "scene/shader/job.h"

#include "scene/shader/shader.h"
#include "scene/shader/translator.h"

#include <glib/gi18n-lib.h>

struct DioShaderJob {
    GBytes *request;         /* or else: */
    DioTranslation *verdict; /* what is known without the translator */
};

/* Adds to @names, which owns them, the names that the @keyword pragmas of @text list. As in
 * OpenSceneGraph, neither comments nor conditions hide one. */
static void read_pragmas(const char *text, const char *keyword, GPtrArray *names)
{
    for (const char *at = text; (at = strstr(at, "#pragma"));) {
        at += strlen("#pragma");
        at += strspn(at, " \t");
        if (strncmp(at, keyword, strlen(keyword)) != 0)
            continue;
        at += strlen(keyword);
        at += strspn(at, " \t");
        for (int depth = 0; *at && !strchr("\r\n", *at) && (depth > 0 || *at == '(');) {
            const gsize length = strcspn(at, " \t,()\r\n");
            /* Deeper ones are a macro's parameters. */
            if (length && depth == 1)
                g_ptr_array_add(names, g_strndup(at, length));
            depth += (*at == '(') - (*at == ')');
            at += MAX(length, 1);
        }
    }
}

gboolean dio_shader_text_imports(const char *text)
{
    return strstr(text, "import_defines") || strstr(text, "requires");
}

/* The defines that are on in @state, by their names. */
static GHashTable *index_defines(const DioState *state)
{
    GHashTable *defines = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; state && i < state->n_settings; i++) {
        const DioDefine *define = (const DioDefine *) state->settings[i].attribute;
        if (dio_object_is_a(define, &dio_define_type) && define->on && define->object.name)
            g_hash_table_insert(defines, define->object.name, (gpointer) define);
    }
    return defines;
}

/* Appends the #define lines that @text imports. FALSE if it requires a name that is not defined,
 * and so is left out. */
static gboolean write_defines(const char *text, const DioState *state, GString *out)
{
    if (!dio_shader_text_imports(text))
        return TRUE;

    g_autoptr(GHashTable) defines = index_defines(state);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    read_pragmas(text, "requires", names);
    for (guint i = 0; i < names->len; i++)
        if (!g_hash_table_contains(defines, names->pdata[i]))
            return FALSE;

    read_pragmas(text, "import_defines", names);
    for (guint i = 0; i < names->len; i++) {
        const DioDefine *define = g_hash_table_lookup(defines, names->pdata[i]);
        if (!define)
            continue;
        const char *value = define->value ? define->value : "";
        g_string_append_printf(out, "#define %s%s%s\n", define->object.name,
                               *value == '(' ? "" : " ", value);
        g_hash_table_remove(defines, names->pdata[i]);
    }
    return TRUE;
}

static DioTranslation *add_shader(GVariantBuilder *list, int index, const DioShader *shader,
                                  const DioState *state, const DioShaderDraft *draft, gsize *size)
{
    static const DioGlslStage stages[] = {
        [DIO_STAGE_VERTEX] = DIO_GLSL_VERTEX,
        [DIO_STAGE_FRAGMENT] = DIO_GLSL_FRAGMENT,
        [DIO_STAGE_GEOMETRY] = DIO_GLSL_GEOMETRY,
    };
    g_autoptr(GString) defines = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    const char *text =
        draft && draft->shader == shader ? draft->text : dio_shader_get_text(shader, &error);

    if (error)
        return dio_translation_new_failed(index, error->message);
    *size += strlen(text);
    if (*size <= DIO_MAX_PROGRAM_BYTES &&
        (!text[strspn(text, " \t\r\n")] || !write_defines(text, state, defines)))
        return NULL;
    if ((*size += defines->len) > DIO_MAX_PROGRAM_BYTES) {
        g_autofree char *most = g_format_size_full(DIO_MAX_PROGRAM_BYTES, G_FORMAT_SIZE_IEC_UNITS);
        g_autofree char *message = g_strdup_printf(_("its sources are longer than %s"), most);
        return dio_translation_new_failed(-1, message);
    }
    if ((guint) shader->stage >= G_N_ELEMENTS(stages))
        return dio_translation_new_failed(index,
                                          _("only vertex, geometry and fragment shaders can run"));
    g_variant_builder_add(list, DIO_SOURCE_FORMAT, index, stages[shader->stage], defines->str,
                          text);
    return NULL;
}

DioShaderJob *dio_shader_job_new(gconstpointer program, const DioState *state,
                                 const DioShaderDraft *draft)
{
    const DioUserProgram *user = program;
    DioShaderJob *self = g_new0(DioShaderJob, 1);
    g_auto(GVariantBuilder) list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(iuayay)"));
    gsize size = 0;

    for (guint i = 0; i < user->shaders.length && !self->verdict; i++) {
        const DioShader *shader = dio_links_target(&user->shaders, i);
        if (dio_object_is_a(shader, &dio_shader_type))
            self->verdict = add_shader(&list, (int) i, shader, state, draft, &size);
    }
    if (self->verdict)
        return self;

    GVariant *sources = g_variant_builder_end(&list);
    const gboolean is_empty = g_variant_n_children(sources) == 0;
    g_autoptr(GVariant) request = g_variant_ref_sink(g_variant_new(
        "(*uuu)", sources, user->geometry_input, user->geometry_output, user->geometry_vertices));
    if (is_empty)
        self->verdict = dio_translation_new_empty();
    else
        self->request = g_variant_get_data_as_bytes(request);
    return self;
}

void dio_shader_job_free(DioShaderJob *self)
{
    g_bytes_unref(self->request);
    g_clear_pointer(&self->verdict, dio_translation_unref);
    g_free(self);
}

gboolean dio_shader_job_equal(const DioShaderJob *a, const DioShaderJob *b)
{
    if (a->request && b->request)
        return g_bytes_equal(a->request, b->request);
    return a->verdict && b->verdict && a->verdict->n_errors == b->verdict->n_errors;
}

DioTranslation *dio_shader_job_run(const DioShaderJob *self, GCancellable *cancellable)
{
    return self->verdict ? dio_translation_ref(self->verdict)
                         : dio_translate(self->request, cancellable);
}

DioTranslation *dio_program_translate(gconstpointer program, const DioState *state)
{
    if (state) {
        g_autoptr(DioShaderJob) job = dio_shader_job_new(program, state, NULL);
        return dio_shader_job_run(job, NULL);
    }

    g_autoptr(GPtrArray) jobs = dio_program_list_jobs(program, NULL);
    for (guint i = 0; i < jobs->len; i++) {
        g_autoptr(DioTranslation) translation = dio_shader_job_run(jobs->pdata[i], NULL);
        if (dio_translation_has_failed(translation))
            return g_steal_pointer(&translation);
    }
    return dio_shader_job_run(jobs->pdata[0], NULL);
}

DioTranslation *dio_state_translate_program(const DioState *state)
{
    gconstpointer program = dio_state_get(state, &dio_program_type);
    return program ? dio_program_translate(program, state) : NULL;
}

DioObject *dio_program_find_culprit(gconstpointer program, const DioGlslError *error)
{
    const DioUserProgram *user = program;
    return error->shader >= 0 ? dio_links_target(&user->shaders, (guint) error->shader) : NULL;
}

static void report_in_shader(gconstpointer program, DioShader *shader, const DioGlslError *error,
                             DioProblems *problems)
{
    const gboolean is_in_file = !(shader->source && *shader->source) && shader->file;
    const char *stage = _(dio_shader_stage_choices[shader->stage].label);
    g_autofree char *name = shader->object.name
                                ? g_strdup(shader->object.name)
                                : g_strdup_printf("%s (%s)", dio_object_get_label(program), stage);

    if (error->line && is_in_file)
        dio_problems_add(problems, shader->file, error->line, shader, "%s", error->message);
    else if (error->line)
        dio_problems_add(problems, NULL, 0, shader, _("%s, line %u: %s"), name, error->line,
                         error->message);
    else
        dio_problems_add(problems, NULL, 0, shader, "%s: %s", name, error->message);
}

void dio_program_report(gconstpointer program, const DioTranslation *translation,
                        DioProblems *problems)
{
    const char *refusal = dio_translation_get_refusal(translation);

    for (guint i = 0; i < translation->n_errors; i++) {
        const DioGlslError *error = &translation->errors[i];
        DioObject *shader = dio_program_find_culprit(program, error);

        if (shader)
            report_in_shader(program, (DioShader *) shader, error, problems);
        else
            dio_problems_add(problems, NULL, 0, (gpointer) program, "%s: %s",
                             dio_object_get_label(program), error->message);
    }
    if (refusal)
        dio_problems_add(problems, NULL, 0, (gpointer) program, "%s: %s",
                         dio_object_get_label(program), refusal);
}
