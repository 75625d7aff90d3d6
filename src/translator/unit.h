/* A program on its way through the translator. */
#pragma once

#include "scene/shader/translator.h"

/* One Shader. The strings are borrowed from the request. */
typedef struct {
    int index;
    DioGlslStage stage;
    const char *defines, *text;
} DioGlslSource;

/* What a geometry stage takes and gives. */
typedef struct {
    DioGlslPrimitive input, output;
    guint max_vertices;
    gboolean says_input, says_output; /* in a layout of its own */
} DioGlslLayout;

typedef struct {
    GArray *sources; /* of DioGlslSource */
    DioGlslLayout layout;
    GArray *errors;                /* of DioGlslError */
    GArray *uniforms, *attributes; /* of DioGlslVariable */
    gsize n_numbers;               /* in those */
    DioGlslCode stages[DIO_N_GLSL_STAGES];
    guint8 uv_sets;
} DioGlslUnit;

void dio_glsl_unit_init(DioGlslUnit *self, GVariant *request);
void dio_glsl_unit_clear(DioGlslUnit *self);
/* Floating. */
GVariant *dio_glsl_unit_to_reply(DioGlslUnit *self);

gboolean dio_glsl_unit_has_stage(const DioGlslUnit *self, DioGlslStage stage);

/* These add an error, and return FALSE. */
gboolean dio_glsl_unit_fail(DioGlslUnit *self, int shader, guint line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
/* It stands where a source of @stage first has @word; or else, and with NULL, in its first. */
gboolean dio_glsl_unit_fail_at(DioGlslUnit *self, DioGlslStage stage, const char *word,
                               const char *format, ...) G_GNUC_PRINTF(4, 5);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioGlslUnit, dio_glsl_unit_clear)
