/* Hashes for the renderer's caches. */
#pragma once

#include <glib.h>
#include <string.h>

static inline guint64 dio_hash_mix(guint64 hash, guint64 word)
{
    hash = (hash ^ word) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

static inline guint64 dio_hash_pointers(gconstpointer a, gconstpointer b)
{
    return dio_hash_mix(dio_hash_mix(0, (guintptr) a), (guintptr) b);
}

/* Of every @stride-th group of eight bytes; those after the last whole group are left out. */
static inline guint64 dio_hash_words(guint64 hash, gconstpointer data, gsize size, gsize stride)
{
    for (gsize i = 0; i + sizeof(guint64) <= size; i += stride * sizeof(guint64)) {
        guint64 word;
        memcpy(&word, (const guint8 *) data + i, sizeof word);
        hash = dio_hash_mix(hash, word);
    }
    return hash;
}

/* Equality for keys that are plain data with their padding zeroed. */
static inline gboolean dio_same_bytes(gconstpointer a, gconstpointer b, gsize size)
{
    return memcmp(a, b, size) == 0;
}
