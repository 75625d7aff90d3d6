/* Numbers the different keys of one size in the order that they first come. It starts zeroed. */
#pragma once

#include "formats/mesh/pile.h"

#include <string.h>

typedef struct {
    DioPile keys;  /* each once, in the order of their numbers */
    DioPile slots; /* guint32: 0, or a number plus one below some bits of its key's hash */
    guint32 count, room;
    guint shift; /* from a hash to a slot */
} DioJoiner;

void dio_joiner_clear(DioJoiner *self);
/* Forgets the keys, and keeps the memory. */
void dio_joiner_reset(DioJoiner *self);
/* Makes room for @count keys in all. */
void dio_joiner_reserve(DioJoiner *self, gsize count, gsize size);

/* Its top bits choose a slot. */
static inline guint64 dio_joiner_hash(gconstpointer key, gsize size)
{
    guint64 hash = 0;

#pragma GCC unroll 4
    for (gsize at = 0; at < size; at += sizeof hash) {
        guint64 word = 0;

        memcpy(&word, (const char *) key + at, MIN(sizeof word, size - at));
        hash = (hash ^ word) * G_GUINT64_CONSTANT(0x9E3779B97F4A7C15);
        hash ^= hash >> 32;
    }
    return hash * G_GUINT64_CONSTANT(0xD6E8FEB86659FD93);
}

/* Keys are compared by their bytes. Inline, so that a constant @size makes that a few steps. */
G_ALWAYS_INLINE static inline guint32 dio_joiner_add(DioJoiner *self, gconstpointer key, gsize size)
{
    if (G_UNLIKELY(self->count == self->room))
        dio_joiner_reserve(self, (gsize) self->count + 1, size);

    const guint64 hash = dio_joiner_hash(key, size);
    const guint32 mask = 2 * self->room - 1, tag = (guint32) hash & ~mask;
    guint32 *slots = self->slots.data;
    gsize slot = hash >> self->shift;
    for (; slots[slot]; slot = (slot + 1) & mask) {
        const guint32 number = (slots[slot] ^ tag) - 1;

        if (number < mask && memcmp((char *) self->keys.data + number * size, key, size) == 0)
            return number;
    }
    memcpy(dio_pile_add(&self->keys, size), key, size);
    slots[slot] = tag | ++self->count;
    return self->count - 1;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioJoiner, dio_joiner_clear)
