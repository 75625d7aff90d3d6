/* For mremap(). */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "formats/mesh/pile.h"

#include <string.h>
#include <sys/mman.h>

/* A larger pile is mapped, in multiples of this. */
#define STEP ((gsize) 4 << 20)

void dio_pile_reserve(DioPile *self, gsize size)
{
    gsize capacity = MAX(2 * self->capacity, size + 1);

    if (size < self->capacity)
        return;
    if (capacity <= STEP) {
        self->data = g_realloc(self->data, capacity);
        self->capacity = capacity;
        return;
    }

    capacity = (capacity + STEP - 1) / STEP * STEP;
    gpointer data = self->is_mapped ? mremap(self->data, self->capacity, capacity, MREMAP_MAYMOVE)
                                    : mmap(NULL, capacity, PROT_READ | PROT_WRITE,
                                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (data == MAP_FAILED)
        g_error("failed to allocate %zu bytes", capacity);
    if (!self->is_mapped) {
        if (self->size > 0)
            memcpy(data, self->data, self->size);
        g_free(self->data);
    }
    *self = (DioPile){data, self->size, capacity, TRUE};
}

void dio_pile_expect_random_use(DioPile *self)
{
    if (self->is_mapped)
        madvise(self->data, self->capacity, MADV_HUGEPAGE);
}

void dio_pile_clear(DioPile *self)
{
    if (self->is_mapped)
        munmap(self->data, self->capacity);
    else
        g_free(self->data);
    *self = (DioPile){0};
}

static void pile_free(gpointer self)
{
    dio_pile_clear(self);
    g_free(self);
}

GBytes *dio_pile_take(DioPile *self)
{
    GBytes *bytes = NULL;

    if (self->size > 0 && self->is_mapped) {
        if (mremap(self->data, self->capacity, self->size, 0) != MAP_FAILED)
            self->capacity = self->size;
        bytes = g_bytes_new_with_free_func(self->data, self->size, pile_free,
                                           g_memdup2(self, sizeof *self));
    } else if (self->size > 0) {
        bytes = g_bytes_new_take(g_realloc(self->data, self->size), self->size);
    } else {
        dio_pile_clear(self);
    }
    *self = (DioPile){0};
    return bytes;
}

void dio_pile_move(DioPile *self, DioPile *other)
{
    dio_pile_clear(self);
    *self = *other;
    *other = (DioPile){0};
}
