/* A MultiSwitch is a Switch with the flags of its active set. Its sets are kept, and go by the
 * places that its children had, so the note `children` has the id and the name of each. */
#include "formats/osg/classes/switches.h"

#define NO_COLUMN G_MAXUINT

static gsize find_active_set(const DioOsgRecord *record)
{
    return (gsize) CLAMP(dio_osg_record_get_number(record, "ActiveSwitchSet"), 0, G_MAXUINT16);
}

/* For @key 0 and 1. */
static const char *get_key(const DioLinks *children, guint index, guint key)
{
    const DioObject *child = dio_links_target(children, index);
    return key == 0 ? child->id : child->name;
}

void dio_osg_read_multi_switch(DioOsgImport *import, DioOsgFrame *frame)
{
    g_auto(DioOsgValue) values = dio_osg_value_copy(dio_osg_value_item(
        dio_osg_record_get(frame->record, "Values"), find_active_set(frame->record)));
    const guint count = dio_osg_link_switched(import, frame, &values);
    DioOsgValue keys = dio_osg_nothing;

    for (guint i = 0; i < 2 * count; i++)
        dio_osg_list_add(
            &keys,
            dio_osg_text(get_key(&((DioGroup *) frame->object)->children, i / 2, i % 2), -1));
    dio_osg_note(frame, "children", keys);
}

/* Gives each child that has no column yet the first free one with its @key. */
static void match(const DioLinks *children, const DioOsgValue *keys, guint key, guint *columns,
                  gboolean *is_taken)
{
    g_autoptr(GHashTable) free_columns =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_queue_free);

    for (gsize column = 0; column < dio_osg_value_count(keys) / 2; column++) {
        const char *text = dio_osg_value_text(dio_osg_value_item(keys, 2 * column + key));

        if (is_taken[column] || !*text)
            continue;
        if (!g_hash_table_contains(free_columns, text))
            g_hash_table_insert(free_columns, (gpointer) text, g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(free_columns, text), GSIZE_TO_POINTER(column));
    }
    for (guint i = 0; i < children->length; i++) {
        const char *text = columns[i] == NO_COLUMN ? get_key(children, i, key) : NULL;
        GQueue *queue = text ? g_hash_table_lookup(free_columns, text) : NULL;

        if (queue && !g_queue_is_empty(queue))
            is_taken[columns[i] = GPOINTER_TO_UINT(g_queue_pop_head(queue))] = TRUE;
    }
}

/* Returns the place that each child had, which the caller frees; NULL if none has changed. A copy
 * has other ids, so names come next, and last the order, if as many are left on either side. */
static guint *find_columns(const DioGroup *self)
{
    const DioLinks *children = &self->children;
    g_auto(DioOsgValue) keys = dio_osg_get_kept(NULL, self, "children");
    const gsize count = dio_osg_value_count(&keys) / 2;
    g_autofree gboolean *is_taken = g_new0(gboolean, count + 1);
    g_autofree guint *columns = g_new(guint, children->length + 1);
    gboolean is_same = count == children->length;

    for (guint i = 0; i < children->length; i++)
        columns[i] = NO_COLUMN;
    match(children, &keys, 0, columns, is_taken);
    match(children, &keys, 1, columns, is_taken);
    for (guint i = 0, next = 0; count == children->length && i < count; i++) {
        for (; columns[i] == NO_COLUMN; next++)
            if (!is_taken[next])
                columns[i] = next;
        is_same &= columns[i] == i;
    }
    return is_same || count == 0 ? NULL : g_steal_pointer(&columns);
}

static double get_flag(const DioOsgRecord *record, const DioOsgValue *set, gsize column)
{
    return column < dio_osg_value_count(set)
               ? dio_osg_value_number(set, column)
               : dio_osg_record_get_number(record, "NewChildDefaultValue");
}

static gboolean has_flags(const DioOsgRecord *record, gsize index, const double *flags, guint count)
{
    const DioOsgValue *set = dio_osg_value_item(dio_osg_record_get(record, "Values"), index);

    for (guint i = 0; i < count; i++)
        if (flags[i] != get_flag(record, set, i))
            return FALSE;
    return TRUE;
}

/* A new child is in each set as it is now. */
static void move_columns(DioOsgRecord *record, const guint *columns, const double *now, guint count)
{
    DioOsgValue *sets = dio_osg_record_find(record, "Values");
    g_autofree double *flags = g_new(double, count + 1);

    for (guint set = 0; sets && set < dio_osg_value_count(sets); set++) {
        for (guint i = 0; i < count; i++)
            flags[i] =
                columns[i] == NO_COLUMN ? now[i] : get_flag(record, &sets->items[set], columns[i]);
        dio_osg_value_clear(&sets->items[set]);
        sets->items[set] = dio_osg_doubles(flags, count);
    }
}

/* Other flags choose the set that has them, or else are a new one, so that no set is lost. */
void dio_osg_write_multi_switch(DioOsgExport *export, DioOsgJob *job)
{
    const guint count = ((DioGroup *) job->object)->children.length;
    g_autofree guint *columns = find_columns((DioGroup *) job->object);
    g_autofree double *flags = dio_osg_list_flags((DioSwitch *) job->object);

    if (columns)
        move_columns(job->record, columns, flags, count);
    if (has_flags(job->record, find_active_set(job->record), flags, count))
        return;

    const gsize n_sets = dio_osg_value_count(dio_osg_record_get(job->record, "Values"));
    gsize active = 0;
    while (active < n_sets && !has_flags(job->record, active, flags, count))
        active++;
    if (active == n_sets)
        dio_osg_record_append(job->record, "Values", dio_osg_doubles(flags, count));
    dio_osg_record_set(job->record, "ActiveSwitchSet", dio_osg_number((double) active));
}
