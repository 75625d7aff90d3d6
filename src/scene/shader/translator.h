/* What the scene and the translator say to each other. The translator is a process of its own, and
 * the formats layer hands over the way to it. */
#pragma once

#include "scene/shader/translation.h"

#include <gio/gio.h>

/* A shader: its index in the Program, its DioGlslStage, its #define lines, and its text. */
#define DIO_SOURCE_FORMAT "(iu^ay^ay)"
/* The shaders. Then, for a geometry shader that does not say so itself, the DioGlslPrimitive that
 * it takes, the one that it gives, and its most vertices. */
#define DIO_REQUEST_TYPE "(a(iuayay)uuu)"

/* These follow the structs of translation.h. A stage that is missing has an empty text. */
#define DIO_GLSL_ERROR_TYPE "(ius)"
#define DIO_GLSL_VARIABLE_TYPE "(ssuuuuadibbs)"
#define DIO_GLSL_VARIABLE_FORMAT "(ssuuuu@adibbs)"
#define DIO_GLSL_CODE_TYPE "(ssuy)"
/* The errors, uniforms, attributes and stages; `uv_sets`, `input` and `output`. */
#define DIO_REPLY_TYPE                                                                             \
    "(a" DIO_GLSL_ERROR_TYPE "a" DIO_GLSL_VARIABLE_TYPE "a" DIO_GLSL_VARIABLE_TYPE                 \
    "a" DIO_GLSL_CODE_TYPE "yuu)"

/* Returns the bytes of the reply to those of @request. It runs on several threads at once. */
typedef GBytes *(*DioTranslator)(GBytes *request, GCancellable *cancellable, GError **error);

/* Before any job runs. With NULL, every job fails and programs are not checked. */
void dio_set_translator(DioTranslator translator);
gboolean dio_has_translator(void);
/* Returns one reference, from the cache if it can; NULL only if it is cancelled. */
DioTranslation *dio_translate(GBytes *request, GCancellable *cancellable);
/* How many requests have gone to the translator. */
guint dio_count_translations(void);

/* These return one reference. */
DioTranslation *dio_translation_new_from_reply(GBytes *reply);
DioTranslation *dio_translation_new_empty(void);
DioTranslation *dio_translation_new_failed(int shader, const char *message);

void dio_glsl_variable_clear(DioGlslVariable *self);
