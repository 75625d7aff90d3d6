#include "scene/explain/programs.h"

#include "core/text.h"
#include "scene/look/program.h"
#include "scene/shader/job.h"
#include "scene/shader/shader.h"
#include "scene/state/attributes.h"
#include "scene/state/physical-material.h"
#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>

DioProgramPowers dio_state_get_program_powers(const DioState *self)
{
    g_autoptr(DioTranslation) translation = dio_state_translate_program(self);

    if (!translation || dio_translation_is_empty(translation))
        return 0;
    /* An earlier form of it may still be drawing. */
    if (dio_translation_has_failed(translation))
        return DIO_PROGRAM_PAINTS | DIO_PROGRAM_CUTS_OUT;

    const DioGlslTraits own_cuts =
        DIO_GLSL_CUTS_OUT | DIO_GLSL_WRITES_CLIP_VERTEX | DIO_GLSL_WRITES_CLIP_DISTANCE;
    const gboolean moves = translation->traits & DIO_GLSL_MOVES_VERTICES ||
                           translation->stages[DIO_GLSL_GEOMETRY].text;
    return DIO_PROGRAM_PAINTS | (moves ? DIO_PROGRAM_MOVES : 0) |
           (translation->traits & own_cuts ? DIO_PROGRAM_CUTS_OUT : 0);
}

/* "Fragment, line 3: …" */
static char *describe_failure(gconstpointer program, const DioTranslation *translation)
{
    if (translation->n_errors == 0)
        return g_strdup(dio_text_show(dio_translation_get_refusal(translation)));

    const DioGlslError *error = &translation->errors[0];
    const DioShader *shader = (const DioShader *) dio_program_find_culprit(program, error);
    const char *message = dio_text_show(error->message);
    if (!shader)
        return g_strdup(message);

    const char *name = shader->object.name && *shader->object.name
                           ? dio_object_get_label(shader)
                           : _(dio_shader_stage_choices[shader->stage].label);
    return error->line ? g_strdup_printf(_("%s, line %u: %s"), name, error->line, message)
                       : g_strdup_printf("%s: %s", name, message);
}

/* Goes through the uniforms that set a variable, whole or from one element on. */
typedef struct {
    const DioState *state;
    const DioTranslation *translation;
    const DioGlslVariable *variable;
    guint next;
    const DioUniform *uniform;
    guint first; /* element that it sets */
} Setters;

static gboolean next_setter(Setters *self)
{
    while (self->next < self->state->n_settings) {
        const DioObject *attribute = self->state->settings[self->next++].attribute;

        self->uniform = (const DioUniform *) attribute;
        if (attribute->type == &dio_uniform_type && attribute->name &&
            dio_translation_find_element(self->translation, attribute->name, &self->first) ==
                self->variable)
            return TRUE;
    }
    return FALSE;
}

static const char *get_type_name(const DioUniform *uniform)
{
    return dio_uniform_type_choices[uniform->type == DIO_UNIFORM_COLOR ? DIO_UNIFORM_VEC4
                                                                       : uniform->type]
        .name;
}

/* A sampler that nothing sets reads unit 0, which is as a rule what is meant. */
static gboolean is_lacking(Setters setters)
{
    const DioGlslVariable *variable = setters.variable;

    return variable->is_used && !variable->is_built_in && !variable->initial &&
           variable->scalar != DIO_GLSL_SAMPLER && !next_setter(&setters);
}

/* "tint, speed"; or NULL. */
static char *list_lacking(const DioState *state, const DioTranslation *translation)
{
    static const guint most = 4;
    GString *text = g_string_new(NULL);

    for (guint i = 0, count = 0; i < translation->n_uniforms && count <= most; i++)
        if (is_lacking((Setters){state, translation, &translation->uniforms[i]}))
            g_string_append_printf(text, "%s%s", text->len ? ", " : "",
                                   count++ < most ? translation->uniforms[i].name : "…");
    return g_string_free(text, text->len == 0);
}

static const DioUniform *find_misfit(Setters i)
{
    while (i.variable->is_used && next_setter(&i))
        if (!dio_uniform_fits(i.uniform, i.variable))
            return i.uniform;
    return NULL;
}

static DioFinding examine_uniforms(const DioSubject *subject, const DioTranslation *translation)
{
    g_autofree char *lacking = list_lacking(subject->state, translation);
    g_autofree char *name = NULL;
    DioFinding finding = {DIO_REASON_UNIFORM};

    if (lacking) {
        finding.cause = dio_subject_find_setter(subject, dio_entry_of(&dio_program_type, 0), &name);
        finding.remark =
            g_strdup_printf(_("The program of “%s” reads what no uniform sets: %s"), name, lacking);
    }
    for (guint i = 0; i < translation->n_uniforms && !finding.remark; i++) {
        const DioGlslVariable *variable = &translation->uniforms[i];
        const DioUniform *uniform = find_misfit((Setters){subject->state, translation, variable});
        if (!uniform)
            continue;

        finding.cause = dio_subject_find_setter(
            subject, dio_entry_of_name(&dio_uniform_type, uniform->object.name), &name);
        finding.remark = g_strdup_printf(
            _("The uniform “%s” of “%s” has the type %s, but the program declares %s."),
            uniform->object.name, name, get_type_name(uniform), variable->type);
    }
    return finding;
}

DioFinding dio_examine_program(const DioSubject *subject)
{
    g_autoptr(DioTranslation) translation = subject->part->role == DIO_ROLE_SURFACE
                                                ? dio_state_translate_program(subject->state)
                                                : NULL;

    if (!translation)
        return (DioFinding){0};
    if (!dio_translation_has_failed(translation))
        return examine_uniforms(subject, translation);

    g_autofree char *name = NULL;
    g_autofree char *failure =
        describe_failure(dio_state_get(subject->state, &dio_program_type), translation);
    DioPath *setter = dio_subject_find_setter(subject, dio_entry_of(&dio_program_type, 0), &name);
    return (DioFinding){DIO_REASON_PROGRAM, setter,
                        .remark =
                            g_strdup_printf(_("The program of “%s” fails. %s"), name, failure)};
}

static char *describe_program(const DioState *state, const DioTranslation *translation,
                              gboolean is_final)
{
    if (dio_translation_has_failed(translation)) {
        g_autofree char *failure =
            describe_failure(dio_state_get(state, &dio_program_type), translation);
        return g_strdup_printf(_("It fails. %s"), failure);
    }
    if (!is_final)
        return NULL;
    if (dio_translation_is_empty(translation))
        return g_strdup(_("It has no shader to run, so the fixed pipeline draws"));

    g_autofree char *lacking = list_lacking(state, translation);
    return lacking ? g_strdup_printf(_("It reads what no uniform sets: %s"), lacking) : NULL;
}

static char *describe_uniform(const DioUniform *uniform, const DioTranslation *translation)
{
    guint first;
    const DioGlslVariable *variable = dio_translation_find_element(
        translation, uniform->object.name ? uniform->object.name : "", &first);

    if (!variable)
        return g_strdup(_("No effect: the program declares no uniform of this name"));
    if (!variable->is_used)
        return g_strdup(_("No effect: the program declares it, but does not read it"));
    return dio_uniform_fits(uniform, variable)
               ? NULL
               : g_strdup_printf(_("Wrong type: the program declares %s"), variable->type);
}

/* Whether any of its shaders has @name on a line with a pragma. */
static gboolean may_import(const DioUserProgram *program, const char *name)
{
    for (guint i = 0; name && i < program->shaders.length; i++) {
        const DioShader *shader = dio_links_target(&program->shaders, i);
        const char *at =
            dio_object_is_a(shader, &dio_shader_type) ? dio_shader_get_text(shader, NULL) : "";

        for (; (at = strstr(at, "#pragma")); at += strcspn(at, "\n"))
            if (g_strstr_len(at, (gssize) strcspn(at, "\n"), name))
                return TRUE;
    }
    return FALSE;
}

/* The texture unit that element @index of a sampler reads. */
static int find_unit(Setters i, guint index)
{
    double unit = i.variable->initial ? i.variable->initial[index] : 0;

    while (next_setter(&i))
        if (dio_uniform_fits(i.uniform, i.variable) && index >= i.first &&
            index - i.first < dio_uniform_count_values(i.uniform))
            unit = dio_uniform_get_number(i.uniform, index - i.first, 0, 0);
    return (int) unit;
}

static gboolean samples_unit(const DioState *state, const DioTranslation *translation, int unit)
{
    for (guint i = 0; i < translation->n_uniforms; i++) {
        const DioGlslVariable *variable = &translation->uniforms[i];
        if (variable->scalar != DIO_GLSL_SAMPLER || !variable->is_used)
            continue;
        for (guint k = 0; k < MAX(variable->length, 1); k++)
            if (find_unit((Setters){state, translation, variable}, k) == unit)
                return TRUE;
    }
    return FALSE;
}

/* One reference to the program that draws @subject; NULL if there is none, or it has failed. */
static DioTranslation *find_running(const DioSubject *subject)
{
    g_autoptr(DioTranslation) translation = subject->part->role == DIO_ROLE_SURFACE
                                                ? dio_state_translate_program(subject->state)
                                                : NULL;

    return translation && !dio_translation_has_failed(translation) ? g_steal_pointer(&translation)
                                                                   : NULL;
}

/* The look has a negative number for each element that has no texture. Which elements of an array
 * are read is not known, so only one that is all empty counts. */
static const DioGlslVariable *find_empty_sampler(const DioState *state, DioTranslation *translation)
{
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(DioProgramNumber));
    guint at = translation->n_attributes;
    DioLook look;

    for (guint i = 0; i < translation->n_uniforms; i++) {
        const DioGlslVariable *variable = &translation->uniforms[i];
        const guint count =
            dio_glsl_variable_is_fed(variable) ? dio_glsl_variable_count_numbers(variable) : 0;
        gboolean is_empty = count > 0 && variable->scalar == DIO_GLSL_SAMPLER;

        if (is_empty && numbers->len == 0)
            dio_look_init_for_program(&look, state, translation, numbers);
        for (guint k = 0; is_empty && k < count; k++)
            is_empty = g_array_index(numbers, DioProgramNumber, at + k).whole < 0;
        if (is_empty)
            return variable;
        at += count;
    }
    return NULL;
}

DioFinding dio_examine_samplers(const DioSubject *subject)
{
    g_autoptr(DioTranslation) translation = find_running(subject);
    const DioGlslVariable *sampler =
        translation ? find_empty_sampler(subject->state, translation) : NULL;

    if (!sampler)
        return (DioFinding){0};
    return (DioFinding){
        DIO_REASON_SAMPLER,
        dio_subject_find_setter(subject, dio_entry_of(&dio_program_type, 0), NULL),
        .remark = g_strdup_printf(
            /* Translators: the last is a type of GLSL, such as sampler2D. */
            _("The sampler “%s” gives black: unit %d has no texture that a %s can read."),
            sampler->name, find_unit((Setters){subject->state, translation, sampler}, 0),
            sampler->type)};
}

static DioFinding examine_trait(const DioSubject *subject, DioGlslTraits trait)
{
    g_autoptr(DioTranslation) translation = find_running(subject);
    g_autofree char *name = NULL;

    if (!translation || !(translation->traits & trait))
        return (DioFinding){0};

    const gboolean moves = trait == DIO_GLSL_MOVES_VERTICES;
    DioPath *setter = dio_subject_find_setter(subject, dio_entry_of(&dio_program_type, 0), &name);
    return (DioFinding){
        moves ? DIO_REASON_MOVED : DIO_REASON_CUT_OUT, setter,
        .remark = g_strdup_printf(moves ? _("The program of “%s” may move the vertices, so it may "
                                            "be elsewhere, or not show.")
                                        : _("The program of “%s” may discard pixels or set their "
                                            "depth, so some or all may not show."),
                                  name)};
}

DioFinding dio_examine_moving(const DioSubject *subject)
{
    return examine_trait(subject, DIO_GLSL_MOVES_VERTICES);
}

DioFinding dio_examine_discarding(const DioSubject *subject)
{
    return examine_trait(subject, DIO_GLSL_CUTS_OUT);
}

/* A base colour map stands in for the texture of unit 0. */
static gboolean samples_material(const DioState *state, const DioTranslation *translation)
{
    const DioPhysicalMaterial *material = dio_state_get_physical_material(state);

    return material && dio_map_get_texture(&material->maps[DIO_MAP_BASE_COLOR]) &&
           !dio_state_get(state, &dio_texture_type) &&
           (!translation->stages[DIO_GLSL_FRAGMENT].text || samples_unit(state, translation, 0));
}

/* For an attribute of the fixed pipeline, under a program that runs. */
static gboolean describe_fixed(const DioState *state, const DioTranslation *translation,
                               DioEntry slot, char **note)
{
    const DioObject *attribute = dio_state_get_slot(state, slot);
    const gboolean has_fragments = translation->stages[DIO_GLSL_FRAGMENT].text != NULL;

    if (attribute->type == &dio_material_type) {
        if ((has_fragments || translation->stages[DIO_GLSL_VERTEX].text) &&
            !(translation->traits & (DIO_GLSL_READS_MATERIAL | DIO_GLSL_USES_COLORS)) &&
            !samples_material(state, translation))
            *note = g_strdup(_("No effect: the program reads neither the material nor a colour"));
        return *note || translation->stages[DIO_GLSL_VERTEX].text;
    }
    if (attribute->type == &dio_tex_env_type && has_fragments) {
        *note = g_strdup(_("No effect: the fragment shader mixes the colours"));
        return TRUE;
    }
    if (!dio_object_is_a(attribute, &dio_sampler_type))
        return FALSE;
    if (samples_unit(state, translation, dio_entry_get_unit(slot)))
        return TRUE;
    if (has_fragments)
        *note = g_strdup_printf(_("No effect: no sampler of the program reads unit %d"),
                                dio_entry_get_unit(slot));
    return has_fragments;
}

gboolean dio_program_describe_trouble(const DioState *state, DioEntry slot, gboolean is_final,
                                      char **note)
{
    const DioObject *attribute = dio_state_get_slot(state, slot);
    const DioUserProgram *program = dio_state_get(state, &dio_program_type);
    g_autoptr(DioTranslation) translation = dio_state_translate_program(state);
    const gboolean has_failed = translation && dio_translation_has_failed(translation);
    const gboolean runs = translation && !has_failed && !dio_translation_is_empty(translation);
    const gboolean is_define = attribute->type == &dio_define_type;
    const gboolean is_variable = is_define || attribute->type == &dio_uniform_type;

    *note = NULL;
    if (attribute->type == &dio_program_type) {
        *note = describe_program(state, translation, is_final);
        return TRUE;
    }
    if (!is_final || has_failed)
        return is_variable || (runs && dio_object_is_a(attribute, &dio_sampler_type));
    if (is_define && program && program->shaders.length > 0) {
        if (!may_import(program, attribute->name))
            *note = g_strdup(_("No effect: no #pragma import_defines of the program names it"));
        return TRUE;
    }
    if (!runs && (is_variable || attribute->type == &dio_texture_array_type)) {
        *note = g_strdup(_("No effect: only a program reads it, and none runs here"));
        return TRUE;
    }
    if (is_variable) {
        *note = describe_uniform((const DioUniform *) attribute, translation);
        return TRUE;
    }
    return runs && describe_fixed(state, translation, slot, note);
}
