/* Hashing and comparing arrays, so that equal ones are written once. */
#pragma once

#include <glib.h>
#include <string.h>

/* Of a large block it reads only a few hundred words. */
static inline guint dio_hash_memory(gconstpointer data, gsize size)
{
    const gsize step = (size / 4096 + 1) * sizeof(guint64);
    guint64 hash = size, word;

    for (gsize at = 0; at + sizeof word <= size; at += step) {
        memcpy(&word, (const char *) data + at, sizeof word);
        hash = (hash ^ word) * 0x9E3779B97F4A7C15u;
        hash ^= hash >> 32;
    }
    return (guint) hash;
}

static inline guint dio_hash_bytes(GBytes *bytes)
{
    return dio_hash_memory(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

/* Either may be NULL. */
static inline gboolean dio_bytes_equal(GBytes *a, GBytes *b)
{
    return a == b || (a && b && g_bytes_equal(a, b));
}
