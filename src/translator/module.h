/* The types, names and variables of a SPIR-V module that glslang has made. */
#pragma once

#include "scene/shader/translation.h"

#include <spirv.h>

/* What an id stands for. */
typedef struct {
    guint32 *words;        /* of the instruction, for a type, a constant or a global; or NULL */
    const char *name;      /* never NULL */
    GPtrArray *members;    /* the names of a struct's; or NULL */
    int location, binding; /* -1 where it has none */
    gboolean is_block, is_used;
    char *symbol; /* owned: its name in the translated text, once it has one */
} DioSpirvId;

typedef struct {
    DioGlslStage stage;
    GArray *words;
    guint n_ids;
    DioSpirvId *ids;
    GArray *globals; /* the ids of the variables outside functions */
} DioSpirv;

/* Takes @words. */
DioSpirv *dio_spirv_new(GArray *words, DioGlslStage stage);
void dio_spirv_free(DioSpirv *self);

static inline SpvOp dio_spirv_get_op(const DioSpirv *self, guint32 id)
{
    return self->ids[id].words ? self->ids[id].words[0] & SpvOpCodeMask : SpvOpNop;
}
static inline guint dio_spirv_count_words(const DioSpirv *self, guint32 id)
{
    return self->ids[id].words[0] >> SpvWordCountShift;
}
static inline SpvStorageClass dio_spirv_get_storage(const DioSpirv *self, guint32 variable)
{
    return self->ids[variable].words[3];
}
/* The type of what a variable or a parameter holds. */
guint32 dio_spirv_get_type(const DioSpirv *self, guint32 variable);
/* The type within all the arrays of @type. */
guint32 dio_spirv_strip_arrays(const DioSpirv *self, guint32 type);
guint dio_spirv_get_length(const DioSpirv *self, guint32 array);
/* The words of the OpTypeImage that a sampler type has; NULL for any other type. */
guint32 *dio_spirv_get_image(const DioSpirv *self, guint32 type);
/* As GLSL spells it. The caller frees it. */
char *dio_spirv_spell_type(const DioSpirv *self, guint32 type);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioSpirv, dio_spirv_free)
