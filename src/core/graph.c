#include "core/addresses.h"
#include "core/error.h"
#include "core/private.h"

#include <glib/gi18n-lib.h>

#define N_SERIALS (36 * 36 * 36 * 36 * 36)

DioGraph *dio_graph_new(DioObject *head)
{
    DioGraph *self = g_new0(DioGraph, 1);
    self->head = head;
    dio_id_table_init(&self->objects);
    for (guint roll = 0; roll < DIO_N_ROLLS; roll++)
        self->rolls[roll] = g_hash_table_new(NULL, NULL);
    self->clock = dio_clock_new();
    self->pending = g_ptr_array_new_with_free_func(dio_object_unref);
    self->refiled = g_ptr_array_new_with_free_func(dio_object_unref);
    self->stack = g_ptr_array_new();
    self->epoch = g_get_real_time();
    head->graph = self;
    return self;
}

static void detach(DioObject *object)
{
    object->graph = NULL;
    while (dio_object_get_wires_in(object))
        dio_wire_disconnect(dio_object_get_wires_in(object));
    for (const DioField **field = object->type->info->references; *field; field++) {
        DioLinks *links = dio_object_find_storage(object, *field);
        if (links)
            dio_links_clear(links);
    }
}

void dio_graph_free(DioGraph *self)
{
    g_autoptr(GPtrArray) list = dio_id_table_list_by_address(&self->objects);
    gpointer *objects = list->pdata;
    const guint count = list->len;
    /* Links go first, so that freeing never recurses. */
    detach(self->head);
    for (guint i = 0; i < count; i++)
        detach(objects[i]);
    dio_id_table_clear(&self->objects);
    for (guint roll = 0; roll < DIO_N_ROLLS; roll++)
        g_hash_table_unref(self->rolls[roll]);
    dio_clock_free(self->clock);
    g_ptr_array_unref(self->pending);
    g_ptr_array_unref(self->refiled);
    g_ptr_array_unref(self->stack);
    for (guint i = 0; i < count; i++)
        dio_object_unref(objects[i]);
    g_free(self);
}

static char *make_id(DioGraph *self, DioIdStyle style)
{
    static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";
    char id[DIO_ID_LENGTH + 1] = "_";
    do {
        guint32 number = style == DIO_ID_SERIAL ? self->next_serial++ : g_random_int();
        for (int i = DIO_ID_LENGTH - 1; i >= (style == DIO_ID_SERIAL); i--, number /= 36)
            id[i] = digits[number % 36];
    } while ((style != DIO_ID_SERIAL || self->has_given_serials || self->next_serial > N_SERIALS) &&
             dio_graph_find(self, id));
    return g_strdup(id);
}

void dio_object_refile(gpointer self)
{
    DioObject *object = self;
    if (!object->type->needs || !object->graph || (object->flags & DIO_OBJECT_REFILED))
        return;
    object->flags |= DIO_OBJECT_REFILED;
    g_ptr_array_add(object->graph->refiled, dio_object_ref(object));
}

static void update_rolls(DioGraph *self, DioObject *object, gboolean joins)
{
    const DioType *type = object->type;
    const gboolean belongs[DIO_N_ROLLS] = {
        [DIO_ROLL_TIMED] = type->info->time != NULL,
        [DIO_ROLL_FILED] = type->info->has_files,
        [DIO_ROLL_INDEXED] = (type->flags & DIO_TYPE_INDEXED) != 0,
    };

    for (guint roll = 0; roll < DIO_N_ROLLS; roll++) {
        if (belongs[roll] && joins)
            g_hash_table_add(self->rolls[roll], object);
        else if (belongs[roll])
            g_hash_table_remove(self->rolls[roll], object);
    }
    if (belongs[DIO_ROLL_TIMED])
        dio_clock_forget_order(self->clock);
}

void dio_graph_add(DioGraph *self, gpointer object, DioIdStyle style)
{
    DioObject *added = object;
    g_return_if_fail(!added->graph);
    if (!added->id || dio_graph_find(self, added->id)) {
        g_free(added->id);
        added->id = make_id(self, style);
    } else if (*added->id == '_') {
        self->has_given_serials = TRUE;
    }
    dio_id_table_add(&self->objects, dio_object_ref(added));
    added->graph = self;
    update_rolls(self, added, TRUE);
    dio_object_refile(added);
    if (added->flags & DIO_OBJECT_PARKED) {
        /* It missed what happened below it meanwhile. */
        dio_object_set_parked(added, FALSE);
        dio_object_mark_stale(added);
    }
    if (added->type->evaluate) {
        added->flags &= ~DIO_OBJECT_DIRTY;
        dio_push_dirty(added, NULL);
    }
}

gpointer dio_graph_create(DioGraph *self, const DioType *type)
{
    g_autoptr(DioObject) object = dio_object_new(type);
    dio_graph_add(self, object, DIO_ID_SERIAL);
    return object;
}

void dio_graph_remove(DioGraph *self, gpointer object)
{
    DioObject *removed = object;
    g_return_if_fail(removed->graph == self);
    g_return_if_fail(!dio_object_get_wires_in(removed) && !dio_object_get_wires_out(removed));
    dio_id_table_remove(&self->objects, removed);
    update_rolls(self, removed, FALSE);
    dio_object_refile(removed);
    removed->graph = NULL;
    removed->flags &= ~(DIO_OBJECT_PENDING | DIO_OBJECT_REFILED);
    dio_object_set_parked(removed, TRUE);
    dio_object_unref(removed);
}

gpointer dio_graph_find(const DioGraph *self, const char *id)
{
    return dio_id_table_find(&self->objects, id);
}

gpointer dio_graph_lookup(const DioGraph *self, const char *id_or_name, GError **error)
{
    DioObject *found = dio_graph_find(self, id_or_name);
    if (found)
        return found;

    DioIdIter iter = {&self->objects};
    for (DioObject *object; (object = dio_id_iter_next(&iter));) {
        if (g_strcmp0(object->name, id_or_name) != 0)
            continue;
        if (found) {
            dio_fail(error, DIO_ERROR_NOT_FOUND,
                     _("several objects are named “%s”; give an id, such as %s or %s"), id_or_name,
                     found->id, object->id);
            return NULL;
        }
        found = object;
    }
    if (!found)
        dio_fail(error, DIO_ERROR_NOT_FOUND, _("no object has the id or name “%s”"), id_or_name);
    return found;
}

/* The first bytes of the id ride along, so that sorting seldom has to follow pointers. */
typedef struct {
    guint64 prefix;
    DioObject *object;
} SortKey;

static int compare_keys(const void *left, const void *right)
{
    const SortKey *a = left, *b = right;
    if (a->prefix != b->prefix)
        return a->prefix < b->prefix ? -1 : 1;
    return strcmp(a->object->id, b->object->id);
}

GPtrArray *dio_graph_list(const DioGraph *self, const DioType *type)
{
    g_autoptr(GPtrArray) all = type->flags & DIO_TYPE_INDEXED
                                   ? dio_set_list(self->rolls[DIO_ROLL_INDEXED])
                                   : dio_id_table_list(&self->objects);
    g_autofree SortKey *keys = g_new(SortKey, all->len + 1);
    guint count = 0;
    for (guint n = 0; n < all->len; n++) {
        DioObject *object = all->pdata[n];
        if (!dio_object_is_a(object, type))
            continue;
        guint64 prefix = 0;
        for (int i = 0; i < 8 && object->id[i]; i++)
            prefix |= (guint64) (guint8) object->id[i] << (56 - 8 * i);
        keys[count++] = (SortKey){prefix, object};
    }
    qsort(keys, count, sizeof *keys, compare_keys);

    GPtrArray *list = g_ptr_array_sized_new(count);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(list, keys[i].object);
    return list;
}
