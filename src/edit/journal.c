#include "edit/journal.h"

static void entry_clear(gpointer data)
{
    DioJournalEntry *self = data;
    if (!self->object)
        return;
    if (self->kind == DIO_CHANGE_SET) {
        dio_value_clear(self->value);
        g_free(self->value);
    } else if (self->kind == DIO_CHANGE_SPLICE) {
        g_ptr_array_unref(self->splice.links);
    } else if (self->kind == DIO_CHANGE_WIRE) {
        g_clear_pointer(&self->wire.source.object, dio_object_unref);
    }
    g_clear_pointer(&self->object, dio_object_unref);
}

GArray *dio_journal_new(void)
{
    GArray *journal = g_array_new(FALSE, FALSE, sizeof(DioJournalEntry));
    g_array_set_clear_func(journal, entry_clear);
    return journal;
}

static GPtrArray *hold_links(DioLink *const *links, guint count)
{
    GPtrArray *held = g_ptr_array_new_full(count, (GDestroyNotify) dio_link_unref);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(held, dio_link_ref(links[i]));
    return held;
}

static void swap_value(DioJournalEntry *self)
{
    DioValue present;
    g_auto(DioValue) other = *self->value;
    dio_object_peek_authored(self->object, self->field, &present);
    dio_value_copy(&present, self->value);
    dio_object_set(self->object, self->field, &other);
}

static void swap_links(DioJournalEntry *self, DioChange *change)
{
    g_autoptr(GPtrArray) other = self->splice.links;
    change->index = self->splice.index;
    change->n_removed = self->splice.n_present;
    change->n_added = self->splice.n_present = other->len;
    self->splice.links =
        hold_links(dio_links_items(dio_object_get_links(self->object, self->field)) + change->index,
                   change->n_removed);
    dio_object_splice(self->object, self->field, change->index, change->n_removed,
                      (DioLink **) other->pdata, other->len);
}

static void swap_wire(DioJournalEntry *self)
{
    const DioPort target = {self->object, self->field, self->wire.component},
                  other = self->wire.source;
    DioWire *present = dio_wire_find(target);
    self->wire.source = present ? present->source : (DioPort){0};
    if (present) {
        dio_object_ref(present->source.object);
        dio_wire_disconnect(present);
    }
    if (other.object) {
        dio_wire_connect(other, target);
        dio_object_unref(other.object);
    }
}

DioChange dio_journal_swap(DioJournalEntry *entry, DioGraph *graph)
{
    DioChange change = {entry->kind, entry->object, entry->field};
    if (entry->kind == DIO_CHANGE_SET) {
        swap_value(entry);
    } else if (entry->kind == DIO_CHANGE_SPLICE) {
        swap_links(entry, &change);
    } else if (entry->kind == DIO_CHANGE_WIRE) {
        swap_wire(entry);
    } else if (entry->object->graph) {
        change.kind = DIO_CHANGE_REMOVE;
        dio_graph_remove(graph, entry->object);
    } else {
        dio_graph_add(graph, entry->object, DIO_ID_RANDOM);
    }
    return change;
}

typedef struct {
    gconstpointer object, field;
} Place;

static guint place_hash(gconstpointer data)
{
    const Place *self = data;
    return g_direct_hash(self->object) * 31 + g_direct_hash(self->field);
}

static gboolean place_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(Place)) == 0;
}

GHashTable *dio_journal_new_seen(void)
{
    return g_hash_table_new_full(place_hash, place_equal, g_free, NULL);
}

void dio_journal_compact(GArray *journal, guint first, GHashTable *seen)
{
    guint length = first;
    for (guint i = first; i < journal->len; i++) {
        DioJournalEntry *entry = &g_array_index(journal, DioJournalEntry, i);
        const Place place = {entry->object, entry->field};
        /* A variant's values before and after a change of type are not interchangeable. */
        if (entry->kind == DIO_CHANGE_SET && (entry->field->flags & DIO_FIELD_RETYPES)) {
            g_hash_table_remove_all(seen);
        } else if (entry->kind == DIO_CHANGE_SET &&
                   !g_hash_table_add(seen, g_memdup2(&place, sizeof place))) {
            entry_clear(entry);
            continue;
        }
        const DioJournalEntry kept = *entry;
        entry->object = NULL;
        g_array_index(journal, DioJournalEntry, length++) = kept;
    }
    g_array_set_size(journal, length);
}

void dio_journal_set(DioDocument *document, gpointer object, const DioField *field,
                     const DioValue *value)
{
    DioValue present;
    dio_object_peek_authored(object, field, &present);
    if (dio_value_equal(&present, value))
        return;
    DioValue *copy = g_new(DioValue, 1);
    dio_value_copy(value, copy);
    dio_document_record(
        document, (DioJournalEntry){DIO_CHANGE_SET, dio_object_ref(object), field, .value = copy});
}

void dio_journal_splice(DioDocument *document, gpointer owner, const DioField *field, guint index,
                        guint n_removed, DioLink *const *added, guint n_added)
{
    if (n_removed > 0 || n_added > 0)
        dio_document_record(
            document, (DioJournalEntry){DIO_CHANGE_SPLICE, dio_object_ref(owner), field,
                                        .splice = {hold_links(added, n_added), index, n_removed}});
}

/* Cuts all of @doomed that are in the list that @link is in. */
static void cut_from_list(DioDocument *document, const DioLink *link, GHashTable *doomed)
{
    const DioLinks *list = dio_object_get_links(link->owner, dio_link_get_field(link));
    DioLink *const *items = dio_links_items(list);
    guint first = 0, end = list->length;
    while (!g_hash_table_contains(doomed, items[first]))
        first++;
    while (!g_hash_table_contains(doomed, items[end - 1]))
        end--;
    g_autoptr(GPtrArray) between = g_ptr_array_new();
    for (guint i = first; i < end; i++)
        if (!g_hash_table_contains(doomed, items[i]))
            g_ptr_array_add(between, items[i]);
    dio_journal_splice(document, link->owner, dio_link_get_field(link), first, end - first,
                       (DioLink **) between->pdata, between->len);
}

void dio_journal_cut(DioDocument *document, DioLink *const *links, guint n_links)
{
    if (n_links == 1 && links[0]->owner) {
        dio_journal_splice(document, links[0]->owner, dio_link_get_field(links[0]),
                           dio_link_get_index(links[0]), 1, NULL, 0);
        return;
    }
    g_autoptr(GHashTable) doomed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < n_links; i++)
        g_hash_table_add(doomed, links[i]);
    /* The journal keeps the links that have been cut alive. */
    for (guint i = 0; i < n_links; i++)
        if (links[i]->owner)
            cut_from_list(document, links[i], doomed);
}

void dio_journal_wire(DioDocument *document, DioPort source, DioPort target)
{
    const DioWire *present = dio_wire_find(target);
    if (present ? dio_port_equal(present->source, source) : !source.object)
        return;
    if (source.object)
        dio_object_ref(source.object);
    dio_document_record(document,
                        (DioJournalEntry){DIO_CHANGE_WIRE, dio_object_ref(target.object),
                                          target.field, .wire = {source, target.component}});
}

void dio_journal_toggle(DioDocument *document, gpointer object)
{
    dio_document_record(document, (DioJournalEntry){DIO_CHANGE_CREATE, dio_object_ref(object)});
}
