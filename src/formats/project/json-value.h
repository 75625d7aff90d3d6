/* Field values as the JSON of a project file. @file is the project, for relative paths, or NULL. */
#pragma once

#include "core/link.h"

/* On one line, with every array spelled out. */
void dio_value_append_json(GString *out, const DioField *field, const DioValue *value,
                           const char *file);
/* An id, or an object with "use" where the link has data of its own. */
void dio_link_append_json(GString *out, const DioLink *link, const char *file);
/* It passes on bytes that are not UTF-8, which JSON cannot hold. */
void dio_append_json_string(GString *out, const char *text);
/* Parses @json as a value of the object's @field, and checks that the field accepts it. The message
 * does not name the field. On success @out is the caller's to clear. */
gboolean dio_value_parse_json(gconstpointer object, const DioField *field, const char *json,
                              const char *file, DioValue *out, GError **error);
/* The links that @json describes for the object's reference @field, not yet put there; or NULL. The
 * caller owns the array, which owns them. */
GPtrArray *dio_links_parse_json(gpointer object, const DioField *field, const char *json,
                                const char *file, GError **error);
