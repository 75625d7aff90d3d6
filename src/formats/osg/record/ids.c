/* Any id may be used again, but few are. So a record that has become an object, and that nothing
 * else holds, is retired: its slot keeps just enough to make it again. */
#include "formats/osg/record/ids.h"

#define PAGE_SLOTS 64
/* How far an id may be beyond those so far, and still have a slot. */
#define SLACK 1024

typedef struct DioOsgIdPage {
    gpointer held[PAGE_SLOTS]; /* a record; or a retired one's object, which its scene keeps */
    struct {
        guint16 klass; /* 1 + its number, or 0 if it is not retired */
        guint16 height;
    } retired[PAGE_SLOTS];
} Page;

static void retire(Page *page)
{
    for (guint i = 0; page && i < PAGE_SLOTS; i++) {
        DioOsgRecord *record = page->retired[i].klass ? NULL : page->held[i];

        if (!record || record->refs > 1 || record->n_entries > 0 || !record->object ||
            !record->is_used)
            continue;
        page->retired[i].klass = (guint16) (1 + record->klass->number);
        page->retired[i].height = record->height;
        page->held[i] = record->object;
        dio_osg_record_unref(record);
    }
}

static DioOsgRecord *revive(Page *page, guint slot)
{
    guint n_classes;
    DioOsgRecord *record =
        dio_osg_record_new(dio_osg_class_list(&n_classes)[page->retired[slot].klass - 1]);

    record->object = dio_object_ref(page->held[slot]);
    record->height = page->retired[slot].height;
    record->is_used = TRUE;
    page->retired[slot].klass = 0;
    return page->held[slot] = record;
}

static void release(Page *page, guint slot)
{
    if (page->held[slot] && !page->retired[slot].klass)
        dio_osg_record_unref(page->held[slot]);
    page->retired[slot].klass = 0;
}

/* NULL if @id is too far out. */
static Page *get_page(DioOsgIds *self, guint32 id)
{
    const guint number = id / PAGE_SLOTS;

    if (number < self->n_pages && self->pages[number])
        return self->pages[number];
    if (id >= 2 * (guint64) self->count + SLACK)
        return NULL;

    if (number >= self->n_pages) {
        const guint room = 2 * number + 1;

        self->pages = g_renew(Page *, self->pages, room);
        while (self->n_pages < room)
            self->pages[self->n_pages++] = NULL;
    }
    /* Those before the last are done with, and still in the processor's cache. */
    if (number >= 2)
        retire(self->pages[number - 2]);
    return self->pages[number] = g_new0(Page, 1);
}

void dio_osg_ids_set(DioOsgIds *self, guint32 id, DioOsgRecord *record)
{
    dio_osg_record_ref(record);
    self->count++;

    Page *page = get_page(self, id);
    if (page) {
        release(page, id % PAGE_SLOTS);
        page->held[id % PAGE_SLOTS] = record;
        return;
    }
    if (!self->sparse)
        self->sparse =
            g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) dio_osg_record_unref);
    g_hash_table_insert(self->sparse, GUINT_TO_POINTER(id), record);
}

DioOsgRecord *dio_osg_ids_find(DioOsgIds *self, guint32 id)
{
    const guint slot = id % PAGE_SLOTS;
    Page *page = id / PAGE_SLOTS < self->n_pages ? self->pages[id / PAGE_SLOTS] : NULL;

    if (page && page->held[slot])
        return page->retired[slot].klass ? revive(page, slot) : page->held[slot];
    return self->sparse ? g_hash_table_lookup(self->sparse, GUINT_TO_POINTER(id)) : NULL;
}

/* What is left is mostly arrays, which have long left the cache. Fetching them a step at a time
 * waits once for all. */
static void free_page(Page *page)
{
    const DioOsgRecord *records[PAGE_SLOTS];
    guint count = 0;

    for (guint slot = 0; slot < PAGE_SLOTS; slot++)
        if (page->held[slot] && !page->retired[slot].klass)
            __builtin_prefetch(records[count++] = page->held[slot]);
    for (guint i = 0; i < count; i++)
        __builtin_prefetch(records[i]->entries);
    for (guint i = 0; i < count; i++)
        for (guint at = 0; at < records[i]->n_entries; at++)
            if (records[i]->entries[at].value.form == DIO_OSG_PACKED)
                __builtin_prefetch(records[i]->entries[at].value.packed);
    for (guint slot = 0; slot < PAGE_SLOTS; slot++)
        release(page, slot);
    g_free(page);
}

void dio_osg_ids_clear(DioOsgIds *self)
{
    for (guint i = 0; i < self->n_pages; i++)
        if (self->pages[i])
            free_page(self->pages[i]);
    g_free(self->pages);
    g_clear_pointer(&self->sparse, g_hash_table_unref);
}
