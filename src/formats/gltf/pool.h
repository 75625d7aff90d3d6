/* Makes the nodes of kept trees, equal ones only once: thousands of meshes keep much the same. All
 * that these return is borrowed from the pool, and so must be the nodes that they are given. */
#pragma once

#include "core/tree.h"

typedef struct DioGltfPool DioGltfPool;

DioGltfPool *dio_gltf_pool_new(void);
void dio_gltf_pool_free(DioGltfPool *self);

GVariant *dio_gltf_pool_text(DioGltfPool *self, const char *text);
GVariant *dio_gltf_pool_number(DioGltfPool *self, guint32 number);
/* Adds @target to the `foreign-objects` of @object, and returns the node for it. */
GVariant *dio_gltf_pool_link(DioGltfPool *self, gpointer object, gpointer target);
GVariant *dio_gltf_pool_nothing(DioGltfPool *self);
GVariant *dio_gltf_pool_bytes(DioGltfPool *self, GBytes *bytes);

/* A container is made by adding its children, with NULL keys for a list, and then ending it at the
 * mark that was taken before them. Others may be made in between. */
guint dio_gltf_pool_mark(const DioGltfPool *self);
void dio_gltf_pool_add(DioGltfPool *self, const char *key, GVariant *node);
GVariant *dio_gltf_pool_end(DioGltfPool *self, guint mark, gboolean is_list);
/* Properties with one member. */
GVariant *dio_gltf_pool_wrap(DioGltfPool *self, const char *key, GVariant *node);
/* Ends properties, and adds them to what @object keeps, which has none of their keys yet. */
void dio_gltf_pool_keep(DioGltfPool *self, guint mark, gpointer object);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioGltfPool, dio_gltf_pool_free)
