/* The helper's side of protocol.h. */
#pragma once

#include "formats/foreign/protocol.h"

/* Adds the parts of the reply to @reply, or sets @error. FALSE if it does not know the request. */
typedef gboolean (*DioHelperAnswer)(DioHelperKind kind, GPtrArray *request, GPtrArray *reply,
                                    GError **error);

/* Answers requests until the socket closes. FALSE if Diorama did not start this process. */
gboolean dio_helper_serve(DioHelperAnswer answer);
/* Allocating more than @bytes in all then fails. Not for a build with sanitizers, which reserve
 * terabytes. */
void dio_helper_limit_memory(guint64 bytes);
