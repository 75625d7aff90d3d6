/* Visiting many objects in the order of their memory is several times as fast as in a table's own.
 */
#pragma once

#include <glib.h>

/* The keys of @set, in an array that the caller owns. */
GPtrArray *dio_set_list(GHashTable *set);
/* Roughly. It follows none of the pointers. */
void dio_sort_by_address(GPtrArray *list);
/* Both of those. */
GPtrArray *dio_set_list_by_address(GHashTable *set);
