/* Visiting many objects in the order of their memory is several times as fast as in a table's own.
 */
#pragma once

#include <glib.h>

/* The keys of @set, in an array that the caller owns. */
GPtrArray *dio_set_list(GHashTable *set);
/* Item @index of @list. It has a later one fetched from memory meanwhile. */
static inline gpointer dio_list_visit(const GPtrArray *list, guint index)
{
    if (index + 16 < list->len)
        for (gsize at = 0; at < 192; at += 64)
            __builtin_prefetch((const char *) list->pdata[index + 16] + at);
    return list->pdata[index];
}
/* Calls @visit with each key of @set, fetching them from memory a batch at a time. */
void dio_set_visit(GHashTable *set, GFunc visit, gpointer data);
/* Roughly. It follows none of the pointers. */
void dio_sort_by_address(GPtrArray *list);
/* Both of those. */
GPtrArray *dio_set_list_by_address(GHashTable *set);
