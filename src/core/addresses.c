#include "core/addresses.h"

#include <string.h>

GPtrArray *dio_set_list(GHashTable *set)
{
    GPtrArray *list = g_ptr_array_new();
    GHashTableIter iter;
    g_ptr_array_set_size(list, (int) g_hash_table_size(set));
    g_hash_table_iter_init(&iter, set);
    for (guint i = 0; i < list->len; i++)
        g_hash_table_iter_next(&iter, &list->pdata[i], NULL);
    return list;
}

/* A radix sort, down to a kilobyte: finer order gains nothing. */
void dio_sort_by_address(GPtrArray *list)
{
    const guint count = list->len;
    if (count <= 64)
        return;

    guintptr least = G_MAXSIZE, most = 0;
    for (guint i = 0; i < count; i++) {
        least = MIN(least, (guintptr) list->pdata[i]);
        most = MAX(most, (guintptr) list->pdata[i]);
    }

    g_autofree gpointer *spare = g_new(gpointer, count);
    gpointer *from = list->pdata, *to = spare;
    for (guint shift = 10; shift < 8 * sizeof most && (most - least) >> shift; shift += 11) {
        guint starts[2049] = {0};
        for (guint i = 0; i < count; i++)
            starts[(((guintptr) from[i] - least) >> shift & 2047) + 1]++;
        for (guint digit = 1; digit < 2048; digit++)
            starts[digit] += starts[digit - 1];
        for (guint i = 0; i < count; i++)
            to[starts[((guintptr) from[i] - least) >> shift & 2047]++] = from[i];
        gpointer *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != list->pdata)
        memcpy(list->pdata, from, count * sizeof *from);
}

GPtrArray *dio_set_list_by_address(GHashTable *set)
{
    GPtrArray *list = dio_set_list(set);
    dio_sort_by_address(list);
    return list;
}
