#include "edit/names.h"

/* Hashes stand for the names: a collision only skips a number. */
struct DioNames {
    GHashTable *counts, *last_numbers;
};

DioNames *dio_names_new(const DioGraph *graph)
{
    DioNames *self = g_new(DioNames, 1);
    *self = (DioNames){g_hash_table_new(NULL, NULL),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    DioIdIter iter = {&graph->objects};
    for (DioObject *object; (object = dio_id_iter_next(&iter));)
        dio_names_count(self, object->name, 1);
    return self;
}

void dio_names_free(DioNames *self)
{
    g_hash_table_unref(self->counts);
    g_hash_table_unref(self->last_numbers);
    g_free(self);
}

void dio_names_count(DioNames *self, const char *name, int change)
{
    if (!name)
        return;
    gpointer key = GUINT_TO_POINTER(g_str_hash(name));
    const int count = GPOINTER_TO_INT(g_hash_table_lookup(self->counts, key)) + change;
    if (count > 0)
        g_hash_table_insert(self->counts, key, GINT_TO_POINTER(count));
    else
        g_hash_table_remove(self->counts, key);
}

static gboolean is_taken(const DioNames *self, const char *name)
{
    return g_hash_table_contains(self->counts, GUINT_TO_POINTER(g_str_hash(name)));
}

char *dio_names_make(DioNames *self, const char *name)
{
    const char *space = strrchr(name, ' ');
    const gboolean numbered =
        space && space > name && space[1] && !space[1 + strspn(space + 1, "0123456789")];
    char *stem = numbered ? g_strndup(name, space - name) : g_strdup(name);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(self->last_numbers, stem));
    char *made = number == 0 && !is_taken(self, name) ? g_strdup(name) : NULL;
    number = MAX(number, 1);
    while (!made || is_taken(self, made)) {
        g_free(made);
        made = g_strdup_printf("%s %u", stem, ++number);
    }
    g_hash_table_replace(self->last_numbers, stem, GUINT_TO_POINTER(number));
    return made;
}

void dio_names_rewind(DioNames *self)
{
    g_hash_table_remove_all(self->last_numbers);
}
