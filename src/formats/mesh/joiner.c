#include "formats/mesh/joiner.h"

void dio_joiner_clear(DioJoiner *self)
{
    dio_pile_clear(&self->keys);
    dio_pile_clear(&self->slots);
    *self = (DioJoiner){0};
}

void dio_joiner_reset(DioJoiner *self)
{
    if (self->slots.size > 0)
        memset(self->slots.data, 0, self->slots.size);
    self->keys.size = self->count = 0;
}

void dio_joiner_reserve(DioJoiner *self, gsize count, gsize size)
{
    if (count <= self->room)
        return;

    /* At least half of the slots stay free. */
    const guint bits = g_bit_storage(MAX(count, 32) - 1) + 1;
    const gsize n_slots = (gsize) 1 << bits;
    self->slots.size = 0;
    guint32 *slots = DIO_PILE_ADD(&self->slots, guint32, n_slots);
    dio_pile_expect_random_use(&self->slots);
    memset(slots, 0, self->slots.size);
    self->room = (guint32) (n_slots / 2);
    self->shift = 64 - bits;
    for (guint32 i = 0; i < self->count; i++) {
        const guint64 hash = dio_joiner_hash((char *) self->keys.data + i * size, size);
        gsize slot = hash >> self->shift;

        while (slots[slot])
            slot = (slot + 1) & (n_slots - 1);
        slots[slot] = ((guint32) hash & ~(n_slots - 1)) | (i + 1);
    }
}
