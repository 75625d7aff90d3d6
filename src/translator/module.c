#include "translator/module.h"

#define HEADER_WORDS 5
#define VERSION_WORD 1
#define BOUND_WORD 3
#define FIRST_VERSION 0x10000

static void read_decoration(DioSpirvId *id, const guint32 *words)
{
    if (words[2] == SpvDecorationLocation)
        id->location = (int) words[3];
    else if (words[2] == SpvDecorationBinding)
        id->binding = (int) words[3];
    else if (words[2] == SpvDecorationBlock || words[2] == SpvDecorationBufferBlock)
        id->is_block = TRUE;
}

static void name_member(DioSpirvId *id, guint index, char *name)
{
    if (!id->members)
        id->members = g_ptr_array_new();
    if (index >= id->members->len)
        g_ptr_array_set_size(id->members, (int) index + 1);
    id->members->pdata[index] = name;
}

static void mark_used(DioSpirv *self, const guint32 *words, guint first, guint end)
{
    for (guint i = first; i < end; i++)
        if (words[i] < self->n_ids)
            self->ids[words[i]].is_used = TRUE;
}

static void read_instruction(DioSpirv *self, guint32 *words, guint length)
{
    const SpvOp op = words[0] & SpvOpCodeMask;

    if (op == SpvOpName)
        self->ids[words[1]].name = (const char *) &words[2];
    else if (op == SpvOpMemberName)
        name_member(&self->ids[words[1]], words[2], (char *) &words[3]);
    else if (op == SpvOpDecorate)
        read_decoration(&self->ids[words[1]], words);
    else if (op >= SpvOpTypeVoid && op <= SpvOpTypeFunction)
        self->ids[words[1]].words = words;
    else if ((op >= SpvOpConstantTrue && op <= SpvOpConstantNull) || op == SpvOpVariable ||
             op == SpvOpFunctionParameter)
        self->ids[words[2]].words = words;
    else if (op == SpvOpLoad || op == SpvOpAccessChain || op == SpvOpImageTexelPointer)
        mark_used(self, words, 3, 4);
    else if (op == SpvOpStore)
        mark_used(self, words, 1, 2);
    else if (op == SpvOpFunctionCall || op == SpvOpExtInst)
        mark_used(self, words, op == SpvOpExtInst ? 5 : 4, length);

    if (op == SpvOpVariable && words[3] != SpvStorageClassFunction)
        g_array_append_val(self->globals, words[2]);
}

DioSpirv *dio_spirv_new(GArray *words, DioGlslStage stage)
{
    DioSpirv *self = g_new(DioSpirv, 1);
    guint32 *all = &g_array_index(words, guint32, 0);

    *self = (DioSpirv){stage, words, all[BOUND_WORD], g_new(DioSpirvId, all[BOUND_WORD]),
                       g_array_new(FALSE, FALSE, sizeof(guint32))};
    /* With no client, glslang leaves it out. */
    all[VERSION_WORD] = FIRST_VERSION;
    for (guint i = 0; i < self->n_ids; i++)
        self->ids[i] = (DioSpirvId){.name = "", .location = -1, .binding = -1};
    for (guint at = HEADER_WORDS; at < words->len; at += all[at] >> SpvWordCountShift)
        read_instruction(self, &all[at], all[at] >> SpvWordCountShift);
    return self;
}

void dio_spirv_free(DioSpirv *self)
{
    for (guint i = 0; i < self->n_ids; i++) {
        g_clear_pointer(&self->ids[i].members, g_ptr_array_unref);
        g_free(self->ids[i].symbol);
    }
    g_free(self->ids);
    g_array_unref(self->words);
    g_array_unref(self->globals);
    g_free(self);
}

guint32 dio_spirv_get_type(const DioSpirv *self, guint32 variable)
{
    const guint32 type = self->ids[variable].words[1];

    return dio_spirv_get_op(self, type) == SpvOpTypePointer ? self->ids[type].words[3] : type;
}

guint32 dio_spirv_strip_arrays(const DioSpirv *self, guint32 type)
{
    while (dio_spirv_get_op(self, type) == SpvOpTypeArray)
        type = self->ids[type].words[2];
    return type;
}

guint dio_spirv_get_length(const DioSpirv *self, guint32 array)
{
    const guint32 length = self->ids[array].words[3];

    return dio_spirv_get_op(self, length) == SpvOpConstant ? self->ids[length].words[3] : 1;
}

guint32 *dio_spirv_get_image(const DioSpirv *self, guint32 type)
{
    if (dio_spirv_get_op(self, type) != SpvOpTypeSampledImage)
        return NULL;
    return self->ids[self->ids[type].words[2]].words;
}

/* What goes before "vec", "mat" or "sampler" for a scalar type. */
static const char *get_letter(const DioSpirv *self, guint32 scalar)
{
    const guint32 *words = self->ids[scalar].words;

    switch (dio_spirv_get_op(self, scalar)) {
    case SpvOpTypeBool:
        return "b";
    case SpvOpTypeInt:
        return words[3] ? "i" : "u";
    default:
        return words[2] == 64 ? "d" : "";
    }
}

static char *spell_sampler(const DioSpirv *self, const guint32 *image)
{
    static const char *const kinds[] = {"1D", "2D", "3D", "Cube", "2DRect", "Buffer"};

    return g_strconcat(get_letter(self, image[2]), "sampler",
                       image[3] < G_N_ELEMENTS(kinds) ? kinds[image[3]] : "", image[6] ? "MS" : "",
                       image[5] ? "Array" : "", image[4] ? "Shadow" : "", NULL);
}

char *dio_spirv_spell_type(const DioSpirv *self, guint32 type)
{
    const guint32 *words = self->ids[type].words;

    switch (dio_spirv_get_op(self, type)) {
    case SpvOpTypeBool:
        return g_strdup("bool");
    case SpvOpTypeInt:
        return g_strdup(words[3] ? "int" : "uint");
    case SpvOpTypeFloat:
        return g_strdup(words[2] == 64 ? "double" : "float");
    case SpvOpTypeVector:
        return g_strdup_printf("%svec%u", get_letter(self, words[2]), words[3]);
    case SpvOpTypeMatrix: {
        const guint32 *column = self->ids[words[2]].words;
        const char *letter = get_letter(self, column[2]);
        return words[3] == column[3] ? g_strdup_printf("%smat%u", letter, words[3])
                                     : g_strdup_printf("%smat%ux%u", letter, words[3], column[3]);
    }
    case SpvOpTypeSampledImage:
        return spell_sampler(self, dio_spirv_get_image(self, type));
    case SpvOpTypeArray: {
        g_autofree char *element = dio_spirv_spell_type(self, words[2]);
        return g_strdup_printf("%s[%u]", element, dio_spirv_get_length(self, type));
    }
    case SpvOpTypeStruct:
        return g_strdup(self->ids[type].name);
    default:
        return g_strdup("image");
    }
}
