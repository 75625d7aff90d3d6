#include "core/id-table.h"

#include "core/addresses.h"

#define NO_SERIAL G_MAXUINT
/* The array stays within a few times the number of objects, whatever ids a file gives. */
#define SLOTS_AN_OBJECT 4
#define FREE_SLOTS 4096

static guint parse_serial(const char *id)
{
    const char *c = id + 1;
    guint number = 0;

    if (*id != '_')
        return NO_SERIAL;
    for (; g_ascii_isdigit(*c) || g_ascii_islower(*c); c++)
        number = 36 * number + (guint) (*c <= '9' ? *c - '0' : *c - 'a' + 10);
    return !*c && c - id == DIO_ID_LENGTH ? number : NO_SERIAL;
}

/* A serial gives its number, so that the table is read in the order of memory. Else FNV-1a. */
static guint hash_id(gconstpointer object)
{
    const char *id = ((const DioObject *) object)->id;
    guint32 hash = parse_serial(id);

    if (hash != NO_SERIAL)
        return hash;
    for (hash = 2166136261u; *id; id++)
        hash = (hash ^ (guint8) *id) * 16777619u;
    return hash;
}

static gboolean ids_equal(gconstpointer a, gconstpointer b)
{
    return g_str_equal(((const DioObject *) a)->id, ((const DioObject *) b)->id);
}

void dio_id_table_init(DioIdTable *self)
{
    *self = (DioIdTable){g_ptr_array_new(), g_hash_table_new(hash_id, ids_equal)};
}

void dio_id_table_clear(DioIdTable *self)
{
    g_ptr_array_unref(self->serials);
    g_hash_table_unref(self->others);
}

void dio_id_table_add(DioIdTable *self, DioObject *object)
{
    const guint number = parse_serial(object->id);

    self->count++;
    if (number < self->serials->len) {
        self->serials->pdata[number] = object;
    } else if (number != NO_SERIAL && number < (gsize) self->count * SLOTS_AN_OBJECT + FREE_SLOTS) {
        if (number > self->serials->len)
            g_ptr_array_set_size(self->serials, (int) number);
        g_ptr_array_add(self->serials, object);
    } else {
        g_hash_table_add(self->others, object);
    }
}

void dio_id_table_remove(DioIdTable *self, const DioObject *object)
{
    const guint number = parse_serial(object->id);

    self->count--;
    if (number < self->serials->len && self->serials->pdata[number])
        self->serials->pdata[number] = NULL;
    else
        g_hash_table_remove(self->others, object);
}

DioObject *dio_id_table_find(const DioIdTable *self, const char *id)
{
    const guint number = parse_serial(id);

    if (number < self->serials->len && self->serials->pdata[number])
        return self->serials->pdata[number];
    if (g_hash_table_size(self->others) == 0)
        return NULL;
    return g_hash_table_lookup(self->others, &(const DioObject){.id = (char *) id});
}

GPtrArray *dio_id_table_list(const DioIdTable *self)
{
    GPtrArray *list = dio_set_list(self->others);
    guint count = list->len;

    g_ptr_array_set_size(list, (int) self->count);
    for (guint i = 0; i < self->serials->len; i++)
        if (self->serials->pdata[i])
            list->pdata[count++] = self->serials->pdata[i];
    return list;
}

GPtrArray *dio_id_table_list_by_address(const DioIdTable *self)
{
    GPtrArray *list = dio_id_table_list(self);

    dio_sort_by_address(list);
    return list;
}

gboolean dio_id_iter_refill(DioIdIter *self)
{
    const GPtrArray *serials = self->table->serials;
    const guint end = serials->len + g_hash_table_size(self->table->others);

    self->n_ready = self->n_taken = 0;
    for (; self->step < end && self->n_ready < G_N_ELEMENTS(self->ready); self->step++) {
        gpointer object = NULL;

        if (self->step == serials->len)
            g_hash_table_iter_init(&self->others, self->table->others);
        if (self->step < serials->len)
            object = serials->pdata[self->step];
        else
            g_hash_table_iter_next(&self->others, &object, NULL);
        if (object) {
            __builtin_prefetch(object);
            self->ready[self->n_ready++] = object;
        }
    }
    return self->n_ready > 0;
}
