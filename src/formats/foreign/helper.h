/* The processes that run assimp and Draco, and glslang and SPIRV-Cross, so that a file which
 * crashes those harms nothing else. */
#pragma once

#include "formats/foreign/protocol.h"

typedef struct DioHelper DioHelper;

DioHelper *dio_helper_new(const char *program, GError **error);
/* Ends the process. */
void dio_helper_free(DioHelper *self);
/* Sends the NULL-terminated @parts, and waits up to @seconds for the reply, which the caller owns.
 * The message names no file. After a failure the helper is good only for freeing. */
GPtrArray *dio_helper_ask(DioHelper *self, DioHelperKind kind, GBytes *const *parts, guint seconds,
                          GCancellable *cancellable, GError **error);

/* The same with Diorama's own helper, and time enough for an input of @size bytes. Any thread may
 * call it. Starting one takes longer than reading a small model, so they are used again. */
GPtrArray *dio_helper_call(DioHelperKind kind, GBytes *const *parts, guint64 size,
                           GCancellable *cancellable, GError **error);

/* A DioTranslator. */
GBytes *dio_helper_translate(GBytes *request, GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioHelper, dio_helper_free)
