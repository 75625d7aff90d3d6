/* Trees, and texts that need not be UTF-8, as JSON. docs/project-format.md has the spelling. */
#pragma once

#include "formats/json-text.h"

/* A string; or, for bytes that JSON cannot hold, a tagged object. */
void dio_text_append_json(GString *out, const char *text, gsize length);
/* Returns the bytes with a NUL after them, for the caller to free; NULL if @json is no text. */
char *dio_text_from_json(json_object *json, gsize *length);

/* Any node; NULL is the empty tree. With an @indent, which starts with a line break, each of its
 * own properties gets a line. */
void dio_tree_append_json(GString *out, GVariant *node, const char *indent);
/* Returns one reference to a valid tree, or NULL with an error. */
GVariant *dio_tree_from_json(json_object *json, GError **error);
/* Whether @json is an object that stands for something other than its members. */
gboolean dio_json_is_tagged(json_object *json);

/* Makes equal trees one. Several threads may use it at once. */
typedef struct DioTreePool DioTreePool;

DioTreePool *dio_tree_pool_new(void);
void dio_tree_pool_free(DioTreePool *self);
/* As dio_tree_from_json(). */
GVariant *dio_tree_pool_read(DioTreePool *self, json_object *json, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioTreePool, dio_tree_pool_free)
