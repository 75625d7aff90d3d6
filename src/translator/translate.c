#include "translator/translate.h"

#include "translator/back-end.h"
#include "translator/front-end.h"
#include "translator/polish.h"
#include "translator/rewrite.h"
#include "translator/variables.h"

#include <glib/gi18n-lib.h>

static void compile_stages(DioGlslUnit *unit, GPtrArray *modules)
{
    for (guint i = 0; i < unit->sources->len; i++) {
        const DioGlslSource *source = &g_array_index(unit->sources, DioGlslSource, i);
        if (source->stage == DIO_GLSL_GEOMETRY)
            dio_glsl_read_layout(source->text, &unit->layout);
    }
    /* Each is compiled even if another fails, so that all the errors show. */
    for (DioGlslStage stage = 0; stage < DIO_N_GLSL_STAGES; stage++) {
        GArray *words = dio_glsl_unit_has_stage(unit, stage) ? dio_glsl_compile(unit, stage) : NULL;
        if (words)
            g_ptr_array_add(modules, dio_spirv_new(words, stage));
    }
    if (dio_glsl_unit_has_stage(unit, DIO_GLSL_GEOMETRY) &&
        !dio_glsl_unit_has_stage(unit, DIO_GLSL_VERTEX))
        dio_glsl_unit_fail_at(unit, DIO_GLSL_GEOMETRY, NULL, "%s",
                              _("a geometry shader needs a vertex shader before it"));
}

static void count_inputs(DioGlslUnit *unit)
{
    guint count = (guint) __builtin_popcount(unit->uv_sets);

    for (guint i = 0; i < unit->attributes->len; i++) {
        const DioGlslVariable *input = &g_array_index(unit->attributes, DioGlslVariable, i);
        count += input->is_used && !input->is_built_in ? input->columns : 0;
    }
    if (count > DIO_MAX_PROGRAM_INPUTS)
        dio_glsl_unit_fail_at(unit, DIO_GLSL_VERTEX, NULL,
                              _("it reads more than %d attributes and sets of texture coordinates"),
                              DIO_MAX_PROGRAM_INPUTS);
}

static void check_position(DioGlslUnit *unit)
{
    const char *text = unit->stages[DIO_GLSL_VERTEX].text;

    if (text && !dio_glsl_unit_has_stage(unit, DIO_GLSL_GEOMETRY) && !strstr(text, "dio_Position"))
        dio_glsl_unit_fail_at(unit, DIO_GLSL_VERTEX, NULL, "%s", _("it never writes gl_Position"));
}

static void translate(DioGlslUnit *unit)
{
    g_autoptr(GPtrArray) modules = g_ptr_array_new_with_free_func((GDestroyNotify) dio_spirv_free);

    compile_stages(unit, modules);
    for (guint i = 0; i < modules->len && unit->errors->len == 0; i++)
        dio_glsl_read_variables(unit, modules->pdata[i], i ? modules->pdata[i - 1] : NULL);
    for (guint i = 0; i < modules->len && unit->errors->len == 0; i++) {
        g_autofree char *text = dio_glsl_decompile(unit, modules->pdata[i]);
        if (text)
            dio_glsl_polish(unit, modules->pdata[i], text);
    }
    check_position(unit);
    count_inputs(unit);
}

GBytes *dio_answer_request(GBytes *request)
{
    g_autoptr(GVariant) question = g_variant_ref_sink(
        g_variant_new_from_bytes(G_VARIANT_TYPE(DIO_REQUEST_TYPE), request, FALSE));
    g_auto(DioGlslUnit) unit;

    dio_glsl_unit_init(&unit, question);
    translate(&unit);

    g_autoptr(GVariant) reply = g_variant_ref_sink(dio_glsl_unit_to_reply(&unit));
    return g_variant_get_data_as_bytes(reply);
}
