/* A set of objects, found by their ids. It holds no references.
 *
 * A *serial* id is `_` and five digits in base 36, as an import gives them. These are nearly dense,
 * so an array serves them in a third of a hash table's memory, and in the order of their creation.
 */
#pragma once

#include "core/object.h"

#define DIO_ID_LENGTH 6

typedef struct {
    GPtrArray *serials; /* by number, with gaps */
    GHashTable *others; /* and the serials that came when they would have left too wide a gap */
    guint count;
} DioIdTable;

void dio_id_table_init(DioIdTable *self);
void dio_id_table_clear(DioIdTable *self);

/* No object in it has the same id. */
void dio_id_table_add(DioIdTable *self, DioObject *object);
void dio_id_table_remove(DioIdTable *self, const DioObject *object);
/* Borrowed, or NULL. */
DioObject *dio_id_table_find(const DioIdTable *self, const char *id);
/* All of them, in no order, in an array that the caller owns. */
GPtrArray *dio_id_table_list(const DioIdTable *self);
/* The same, roughly in the order of their memory. */
GPtrArray *dio_id_table_list_by_address(const DioIdTable *self);

/* Start one with `{table}`. The table does not change meanwhile. */
typedef struct {
    const DioIdTable *table;
    guint step;
    GHashTableIter others;
    guint n_ready, n_taken;
    DioObject *ready[32]; /* fetched from memory together */
} DioIdIter;

gboolean dio_id_iter_refill(DioIdIter *self);
/* Borrowed; NULL at the end. */
static inline DioObject *dio_id_iter_next(DioIdIter *self)
{
    return self->n_taken < self->n_ready || dio_id_iter_refill(self) ? self->ready[self->n_taken++]
                                                                     : NULL;
}
