/* Looks and pipelines, each held once however many states come to it. */
#pragma once

#include "scene/look/program.h"

typedef struct {
    guint refs, hash, size;
    guint index;    /* small, and no other look's in the table: a pass keeps its notes by it */
    guint64 family; /* equal for looks that differ only in the material's values, or else 0 */
    /* From here on it is compared by its `size` bytes. */
    const DioPipeline *pipeline; /* the same for equal ones */
    DioRasterValues raster;
    DioLookUniforms uniforms;
    /* Holds references to their images. The snippets' values follow, and then a program's numbers.
     */
    DioLookUnit units[];
} DioSharedLook;

static inline const DioSnippetValue *dio_shared_look_get_values(const DioSharedLook *self)
{
    return (gconstpointer) &self->units[self->pipeline->features.n_units];
}

static inline const DioProgramNumber *dio_shared_look_get_numbers(const DioSharedLook *self)
{
    return (gconstpointer) &dio_shared_look_get_values(self)[self->pipeline->features.n_values];
}

typedef struct DioLookTable DioLookTable;

DioLookTable *dio_look_table_new(void);
/* After all its looks are released. */
void dio_look_table_free(DioLookTable *self);

/* Returns one reference. @numbers are those of its program, or NULL. */
DioSharedLook *dio_look_table_share(DioLookTable *self, const DioLook *look, const GArray *numbers);
/* Whether it may rest on a wrong guess of a picture. */
gboolean dio_shared_look_may_be_misled(const DioSharedLook *self);
void dio_look_table_release(DioLookTable *self, DioSharedLook *shared);
