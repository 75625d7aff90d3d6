/* A subtree file, binary or JSON: which tiles of an implicit tree exist. Immutable. */
#pragma once

#include "formats/tileset/reader.h"

/* One bit for each tile, or the same for all. */
typedef struct {
    GBytes *bits; /* owned, or NULL */
    gboolean constant;
} DioAvailability;

typedef struct {
    DioAvailability tiles, subtrees;
    GArray *contents; /* DioAvailability */
} DioSubtree;

/* Returns one reference. @reader finds the files that it names. */
DioSubtree *dio_subtree_get(const DioTileReader *reader, const char *path, GError **error);
void dio_subtree_unref(DioSubtree *self);

/* Whether it has something to say of each of @count. */
static inline gboolean dio_availability_covers(const DioAvailability *self, guint64 count)
{
    return !self->bits || g_bytes_get_size(self->bits) >= (count + 7) / 8;
}

/* For one that covers @index. */
static inline gboolean dio_availability_has(const DioAvailability *self, guint64 index)
{
    const guint8 *bytes = self->bits ? g_bytes_get_data(self->bits, NULL) : NULL;
    return bytes ? (bytes[index / 8] >> (index % 8)) & 1 : self->constant;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioSubtree, dio_subtree_unref)
