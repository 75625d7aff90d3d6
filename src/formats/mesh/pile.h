/* A growing array for the innermost loops of readers, where a GArray's calls would be most of the
 * time. A large one grows without being copied, so it is never in memory twice. It starts zeroed.
 */
#pragma once

#include <glib.h>

typedef struct {
    gpointer data;
    gsize size, capacity; /* in bytes */
    gboolean is_mapped;
} DioPile;

#define DIO_PILE_COUNT(pile, Type) ((pile)->size / sizeof(Type))
/* Room for @count more, which is not cleared. It is valid until the pile next grows. */
#define DIO_PILE_ADD(pile, Type, count) ((Type *) dio_pile_add(pile, sizeof(Type) * (count)))

/* Makes its capacity more than @size. */
void dio_pile_reserve(DioPile *self, gsize size);

static inline gpointer dio_pile_add(DioPile *self, gsize size)
{
    const gsize before = self->size;

    if (G_UNLIKELY(before + size >= self->capacity))
        dio_pile_reserve(self, before + size);
    self->size = before + size;
    return (char *) self->data + before;
}

/* A hint, before a large one is filled. */
void dio_pile_expect_random_use(DioPile *self);

void dio_pile_clear(DioPile *self);
/* Returns one reference to all that it held, or NULL for nothing. */
GBytes *dio_pile_take(DioPile *self);
/* Gives @self, which is empty, all that @other held. */
void dio_pile_move(DioPile *self, DioPile *other);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioPile, dio_pile_clear)
