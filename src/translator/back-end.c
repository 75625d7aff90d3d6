#include "translator/back-end.h"

#include "translator/variables.h"

#include <spirv_cross_c.h>
#include <stdbool.h>

/* The first leaves out all that OpenGL ES 3.0 lacks, unless the source asks for it. */
static const guint versions[] = {330, 450};

/* A rectangle is held as a 2D texture, and differs only in what its functions do. */
static void flatten_rectangles(DioSpirv *module)
{
    for (guint32 id = 1; id < module->n_ids; id++)
        if (dio_spirv_get_op(module, id) == SpvOpTypeImage &&
            module->ids[id].words[3] == SpvDimRect)
            module->ids[id].words[3] = SpvDim2D;
}

/* The stages meet by name, and the renderer hands out every location and unit. */
static void rename_ids(spvc_compiler compiler, const DioSpirv *module)
{
    static const SpvDecoration dropped[] = {
        SpvDecorationLocation,      SpvDecorationComponent, SpvDecorationIndex,
        SpvDecorationDescriptorSet, SpvDecorationBinding,   SpvDecorationInvariant,
        SpvDecorationNoContraction,
    };

    for (guint32 id = 1; id < module->n_ids; id++) {
        const DioSpirvId *one = &module->ids[id];

        for (gsize i = 0; i < G_N_ELEMENTS(dropped); i++)
            spvc_compiler_unset_decoration(compiler, id, dropped[i]);
        if (!one->symbol)
            continue;
        spvc_compiler_set_name(compiler, id, one->symbol);
        for (guint i = 0; one->members && i < one->members->len; i++) {
            g_autofree char *name = dio_glsl_get_user_name(one->members->pdata[i]);
            g_autofree char *symbol = dio_glsl_make_symbol(DIO_USER_PREFIX, name);
            spvc_compiler_set_member_name(compiler, id, i, symbol);
            spvc_compiler_unset_member_decoration(compiler, id, i, SpvDecorationLocation);
        }
    }
}

static void set_options(spvc_compiler compiler, guint version, gboolean flattens)
{
    spvc_compiler_options options;

    spvc_compiler_create_compiler_options(compiler, &options);
    spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_GLSL_VERSION, version);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_ES, false);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_ENABLE_420PACK_EXTENSION,
                                   false);
    spvc_compiler_options_set_bool(
        options, SPVC_COMPILER_OPTION_GLSL_EMIT_UNIFORM_BUFFER_AS_PLAIN_UNIFORMS, true);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_FORCE_FLATTENED_IO_BLOCKS,
                                   flattens);
    /* So that a picture does not depend on the driver's leftovers. */
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_FORCE_ZERO_INITIALIZED_VARIABLES,
                                   true);
    spvc_compiler_install_compiler_options(compiler, options);
}

static const char *decompile(spvc_context context, const DioSpirv *module, guint version,
                             gboolean flattens)
{
    spvc_parsed_ir parsed;
    spvc_compiler compiler;
    const char *text;

    if (spvc_context_parse_spirv(context, &g_array_index(module->words, SpvId, 0),
                                 module->words->len, &parsed) != SPVC_SUCCESS ||
        spvc_context_create_compiler(context, SPVC_BACKEND_GLSL, parsed,
                                     SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &compiler) != SPVC_SUCCESS)
        return NULL;
    rename_ids(compiler, module);
    set_options(compiler, version, flattens);
    return spvc_compiler_compile(compiler, &text) == SPVC_SUCCESS ? text : NULL;
}

char *dio_glsl_decompile(DioGlslUnit *unit, DioSpirv *module)
{
    /* Blocks between stages came to OpenGL ES along with geometry shaders. */
    const gboolean flattens = !dio_glsl_unit_has_stage(unit, DIO_GLSL_GEOMETRY);
    spvc_context context;
    char *text = NULL;

    flatten_rectangles(module);
    spvc_context_create(&context);
    for (gsize i = 0; i < G_N_ELEMENTS(versions) && !text; i++)
        text = g_strdup(decompile(context, module, versions[i], flattens));
    if (!text)
        dio_glsl_unit_fail_at(unit, module->stage, NULL, "%s",
                              spvc_context_get_last_error_string(context));
    spvc_context_destroy(context);
    return text;
}
