/* Moving content between the project and the files that its proxies show. */
#pragma once

#include "edit/edit.h"
#include "scene/nodes/proxy.h"

/* Replaces each proxy at or below @paths by a copy of what it shows, as one undo step.
 * Proxies of one file share their copy. */
gboolean dio_edit_embed(DioDocument *self, const GPtrArray *paths, guint *n_embedded,
                        GError **error);
/* The same for every proxy of the file at @path. */
gboolean dio_edit_embed_file(DioDocument *self, const char *path, GError **error);
/* Writes the nodes to @path and puts a proxy of that in their place, as one undo step, which
 * leaves the file when it is undone. A lone Transform stays, and its children go. */
gboolean dio_edit_extract_to_file(DioDocument *self, const GPtrArray *paths, const char *path,
                                  DioProblems *losses, GError **error);
/* The proxy that the node is, is inside, or merely places. @self may be NULL. Borrowed, or NULL. */
DioProxy *dio_path_find_proxy(const DioPath *self);

/* For other operations, within a transaction. */

/* A named proxy that is not yet linked anywhere. Borrowed. */
DioNode *dio_edit_create_proxy(DioDocument *self, const char *path);
/* With @deep, the proxies in what is embedded are embedded too, and a missing file is no error. */
gboolean dio_edit_embed_below(DioDocument *self, DioNode *const *tops, guint n_tops, gboolean deep,
                              guint *n_embedded, GError **error);
/* The document's own nodes of @type at or below @tops, each once, in an array that the caller owns.
 */
GPtrArray *dio_edit_list_nodes(DioDocument *self, DioNode *const *tops, guint n_tops,
                               const DioType *type);
