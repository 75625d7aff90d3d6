#include "translator/variables.h"

#include "translator/built-ins.h"
#include "translator/rewrite.h"

#include <glib/gi18n-lib.h>

/* A struct counts as its members. */
#define MAX_VARIABLES 4096

static const char *const samplers[] = {
    "sampler1D",      "sampler2D",       "sampler3D",       "samplerCube",         "sampler2DRect",
    "sampler2DArray", "sampler1DShadow", "sampler2DShadow", "sampler2DRectShadow", NULL,
};

/* One variable, while its members are listed. */
typedef struct {
    DioGlslUnit *unit;
    const DioSpirv *module;
    const DioSpirvId *id;
    GArray *list;
} Listing;

char *dio_glsl_make_symbol(const char *prefix, const char *name)
{
    GString *symbol = g_string_new(prefix);

    /* A function's name is followed by its parameters. Two underscores in a row are reserved. */
    for (; *name && *name != '('; name++) {
        if (*name == '_' && symbol->len && symbol->str[symbol->len - 1] == '_')
            g_string_append_c(symbol, '0');
        g_string_append_c(symbol, g_ascii_isalnum(*name) ? *name : '_');
    }
    return g_string_free(symbol, FALSE);
}

char *dio_glsl_get_user_name(const char *name)
{
    const gsize suffix =
        g_str_has_suffix(name, DIO_RENAMED_SUFFIX) ? strlen(DIO_RENAMED_SUFFIX) : 0;
    return g_strndup(name, strlen(name) - suffix);
}

static gboolean is_supplied(const char *name)
{
    return g_str_has_prefix(name, DIO_OWN_PREFIX) || g_str_has_prefix(name, DIO_GL_PREFIX);
}

static guint32 get_element_type(const DioSpirv *module, guint32 variable)
{
    return dio_spirv_strip_arrays(module, dio_spirv_get_type(module, variable));
}

/* What the stages know a variable by: for a block, that is the name of its type. */
static const char *get_shared_name(const DioSpirv *module, guint32 variable)
{
    const DioSpirvId *type = &module->ids[get_element_type(module, variable)];
    return type->is_block ? type->name : module->ids[variable].name;
}

static void give_symbol(DioSpirv *module, guint32 id)
{
    const SpvOp op = dio_spirv_get_op(module, id);
    const gboolean has_type = op == SpvOpVariable || op == SpvOpFunctionParameter;
    const guint32 type = has_type ? get_element_type(module, id) : 0;
    const guint32 *image = dio_spirv_get_image(module, type);
    const char *prefix = module->ids[type].is_block        ? "dioBlock_"
                         : image && image[3] == SpvDim1D   ? DIO_LINE_PREFIX
                         : image && image[3] == SpvDimRect ? DIO_RECTANGLE_PREFIX
                                                           : DIO_USER_PREFIX;
    g_autofree char *name =
        dio_glsl_get_user_name(has_type ? get_shared_name(module, id) : module->ids[id].name);

    if (*name && !is_supplied(name) && !g_str_equal(name, "main"))
        module->ids[id].symbol = dio_glsl_make_symbol(prefix, name);
}

static void flatten(const DioSpirv *module, guint32 constant, GArray *numbers)
{
    const guint32 *words = module->ids[constant].words;
    const SpvOp op = dio_spirv_get_op(module, constant);
    double number = op == SpvOpConstantTrue;

    if (op == SpvOpConstantComposite) {
        for (guint i = 3; i < dio_spirv_count_words(module, constant); i++)
            flatten(module, words[i], numbers);
        return;
    }
    if (op == SpvOpConstant) {
        const guint32 *type = module->ids[words[1]].words;
        float single;
        memcpy(&single, &words[3], sizeof single);
        if (dio_spirv_get_op(module, words[1]) == SpvOpTypeInt)
            number = type[3] ? (double) (gint32) words[3] : (double) words[3];
        else if (type[2] == 64)
            memcpy(&number, &words[3], sizeof number);
        else
            number = single;
    }
    g_array_append_val(numbers, number);
}

static void measure(const DioSpirv *module, guint32 type, DioGlslVariable *out)
{
    out->type = dio_spirv_spell_type(module, type);
    out->columns = out->rows = 1;
    if (dio_spirv_get_op(module, type) == SpvOpTypeMatrix) {
        out->columns = module->ids[type].words[3];
        type = module->ids[type].words[2];
    }
    if (dio_spirv_get_op(module, type) == SpvOpTypeVector) {
        out->rows = module->ids[type].words[3];
        type = module->ids[type].words[2];
    }

    const guint32 *words = module->ids[type].words;
    const SpvOp op = dio_spirv_get_op(module, type);
    out->scalar = op == SpvOpTypeBool    ? DIO_GLSL_BOOL
                  : op == SpvOpTypeInt   ? (words[3] ? DIO_GLSL_INT : DIO_GLSL_UINT)
                  : op == SpvOpTypeFloat ? (words[2] == 64 ? DIO_GLSL_DOUBLE : DIO_GLSL_FLOAT)
                                         : DIO_GLSL_SAMPLER;
}

static void read_initial(const Listing *self, guint32 constant, DioGlslVariable *out)
{
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));

    if (constant)
        flatten(self->module, constant, numbers);
    for (guint i = 0;
         out->scalar == DIO_GLSL_SAMPLER && self->id->binding >= 0 && i < MAX(out->length, 1); i++)
        g_array_append_vals(numbers, &(double){self->id->binding + i}, 1);
    if (numbers->len == dio_glsl_variable_count_numbers(out))
        out->initial = g_array_steal(numbers, NULL);
}

/* Joins @variable, which it takes, with what an earlier stage has declared. */
static gboolean add(const Listing *self, DioGlslVariable *variable)
{
    for (guint i = 0; i < self->list->len; i++) {
        DioGlslVariable *known = &g_array_index(self->list, DioGlslVariable, i);
        if (!g_str_equal(known->name, variable->name))
            continue;
        if (!g_str_equal(known->type, variable->type) || known->length != variable->length)
            dio_glsl_unit_fail_at(self->unit, self->module->stage, self->id->name,
                                  _("“%s” has another type in an earlier stage"), known->name);
        known->is_used |= variable->is_used;
        if (!known->initial)
            known->initial = g_steal_pointer(&variable->initial);
        dio_glsl_variable_clear(variable);
        return self->unit->errors->len == 0;
    }
    g_array_append_vals(self->list, variable, 1);
    self->unit->n_numbers += (gsize) variable->columns * variable->rows * MAX(variable->length, 1);
    if (self->list->len > MAX_VARIABLES || self->unit->n_numbers > DIO_MAX_UNIFORM_NUMBERS)
        return dio_glsl_unit_fail_at(self->unit, self->module->stage, self->id->name,
                                     _("it has more than %u uniforms, or %u numbers in them"),
                                     MAX_VARIABLES, DIO_MAX_UNIFORM_NUMBERS);
    return TRUE;
}

static gboolean add_leaf(const Listing *self, guint32 type, guint32 constant, const char *name,
                         const char *symbol)
{
    const DioSpirv *module = self->module;
    const gboolean is_array = dio_spirv_get_op(module, type) == SpvOpTypeArray;
    const gboolean is_attribute = self->list == self->unit->attributes;
    const DioGlslBuiltIn *built_in = is_array ? NULL : dio_glsl_built_in_find_osg(name);
    DioGlslVariable variable = {
        .name = g_strdup(name),
        .symbol = g_strdup(symbol),
        .length = is_array ? MIN(dio_spirv_get_length(module, type), G_MAXUINT32 / 16) : 0,
        .location = is_attribute ? self->id->location : -1,
        .is_used = self->id->is_used,
        .is_built_in = built_in && (built_in->readers == 1 << DIO_GLSL_VERTEX ||
                                    g_str_has_suffix(built_in->name, "Color")) == is_attribute,
    };

    measure(module, dio_spirv_strip_arrays(module, type), &variable);
    if (variable.length <= DIO_MAX_UNIFORM_NUMBERS)
        read_initial(self, constant, &variable);
    if (variable.is_used &&
        ((variable.scalar == DIO_GLSL_SAMPLER && !g_strv_contains(samplers, variable.type)) ||
         (is_attribute && is_array)))
        dio_glsl_unit_fail_at(self->unit, module->stage, self->id->name,
                              _("“%s” is of a type that nothing in a scene can supply: %s"), name,
                              is_attribute ? _("an array") : variable.type);
    return add(self, &variable) && self->unit->errors->len == 0;
}

/* @constant is its initialiser, or 0. */
static gboolean add_members(const Listing *self, guint32 type, guint32 constant, const char *name,
                            const char *symbol)
{
    const DioSpirv *module = self->module;
    const DioSpirvId *whole = &module->ids[type];
    const gboolean is_struct = dio_spirv_get_op(module, type) == SpvOpTypeStruct;
    const SpvOp inner = dio_spirv_get_op(module, type) == SpvOpTypeArray
                            ? dio_spirv_get_op(module, whole->words[2])
                            : SpvOpNop;

    if (!is_struct && inner != SpvOpTypeStruct && inner != SpvOpTypeArray)
        return add_leaf(self, type, constant, name, symbol);

    const guint count =
        is_struct ? dio_spirv_count_words(module, type) - 2 : dio_spirv_get_length(module, type);
    const gboolean has_parts = dio_spirv_get_op(module, constant) == SpvOpConstantComposite;
    for (guint i = 0; i < count; i++) {
        g_autofree char *member =
            is_struct ? dio_glsl_get_user_name(whole->members->pdata[i]) : NULL;
        g_autofree char *own = is_struct ? dio_glsl_make_symbol(DIO_USER_PREFIX, member) : NULL;
        g_autofree char *part_name = is_struct ? g_strconcat(name, *name ? "." : "", member, NULL)
                                               : g_strdup_printf("%s[%u]", name, i);
        g_autofree char *part_symbol =
            is_struct ? g_strconcat(symbol, ".", own, NULL) : g_strdup_printf("%s[%u]", symbol, i);

        if (!add_members(self, whole->words[is_struct ? 2 + i : 2],
                         has_parts ? module->ids[constant].words[3 + i] : 0, part_name,
                         part_symbol))
            return FALSE;
    }
    return TRUE;
}

static gboolean list_variable(DioGlslUnit *unit, const DioSpirv *module, guint32 variable,
                              GArray *list)
{
    const DioSpirvId *id = &module->ids[variable];
    g_autofree char *name =
        dio_glsl_get_user_name(*id->name ? get_shared_name(module, variable) : "");

    return add_members(&(Listing){unit, module, id, list}, dio_spirv_get_type(module, variable),
                       dio_spirv_count_words(module, variable) > 4 ? id->words[4] : 0, name,
                       id->symbol);
}

/* The output of @before that feeds the input @wanted, of that @name; or 0. */
static guint32 find_output(const DioSpirv *before, const DioSpirvId *wanted, const char *name)
{
    guint32 found = 0;

    for (guint i = 0; before && i < before->globals->len; i++) {
        const guint32 output = g_array_index(before->globals, guint32, i);
        const DioSpirvId *id = &before->ids[output];
        if (dio_spirv_get_storage(before, output) != SpvStorageClassOutput || !id->symbol)
            continue;
        if (wanted->location >= 0 && wanted->location == id->location)
            return output;
        g_autofree char *given = dio_glsl_get_user_name(get_shared_name(before, output));
        if (g_str_equal(given, name))
            found = output;
    }
    return found;
}

static gboolean connect_input(DioGlslUnit *unit, DioSpirv *module, const DioSpirv *before,
                              guint32 input)
{
    DioSpirvId *id = &module->ids[input];
    g_autofree char *name = dio_glsl_get_user_name(get_shared_name(module, input));
    const guint32 output = find_output(before, id, name);
    guint32 type = dio_spirv_get_type(module, input);

    if (!id->is_used)
        return TRUE;
    if (!output)
        return dio_glsl_unit_fail_at(unit, module->stage, name,
                                     _("“%s” is read, but the stage before does not declare it"),
                                     name);
    if (module->stage == DIO_GLSL_GEOMETRY && dio_spirv_get_op(module, type) == SpvOpTypeArray)
        type = module->ids[type].words[2];

    g_autofree char *taken = dio_spirv_spell_type(module, type);
    g_autofree char *given = dio_spirv_spell_type(before, dio_spirv_get_type(before, output));
    if (!g_str_equal(taken, given))
        return dio_glsl_unit_fail_at(unit, module->stage, name,
                                     _("“%s” has another type in an earlier stage"), name);
    g_free(id->symbol);
    id->symbol = g_strdup(before->ids[output].symbol);
    return TRUE;
}

static gboolean read_global(DioGlslUnit *unit, DioSpirv *module, const DioSpirv *before,
                            guint32 variable)
{
    DioSpirvId *id = &module->ids[variable];
    const gboolean is_block = module->ids[get_element_type(module, variable)].is_block;

    switch (dio_spirv_get_storage(module, variable)) {
    case SpvStorageClassUniformConstant:
    case SpvStorageClassUniform:
        return list_variable(unit, module, variable, unit->uniforms);
    case SpvStorageClassInput:
        return module->stage == DIO_GLSL_VERTEX
                   ? list_variable(unit, module, variable, unit->attributes)
                   : connect_input(unit, module, before, variable);
    case SpvStorageClassOutput:
        /* A geometry stage may take a block and give one of the same name. */
        if (is_block && module->stage == DIO_GLSL_GEOMETRY) {
            g_autofree char *plain = id->symbol;
            id->symbol = g_strconcat(plain, "Out", NULL);
        }
        return TRUE;
    case SpvStorageClassPrivate:
        return TRUE;
    default:
        return dio_glsl_unit_fail_at(unit, module->stage, id->name,
                                     _("“%s” is of a type that nothing in a scene can supply: %s"),
                                     get_shared_name(module, variable), "buffer");
    }
}

gboolean dio_glsl_read_variables(DioGlslUnit *unit, DioSpirv *module, const DioSpirv *before)
{
    for (guint32 id = 1; id < module->n_ids; id++)
        give_symbol(module, id);
    for (guint i = 0; i < module->globals->len; i++) {
        const guint32 variable = g_array_index(module->globals, guint32, i);
        if (module->ids[variable].symbol && !read_global(unit, module, before, variable))
            return FALSE;
    }
    return TRUE;
}
