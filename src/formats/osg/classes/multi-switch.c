/* A MultiSwitch is a Switch with the flags of its active set. Its sets are kept, and go by the
 * places that its children had, so the note `children` has the id and the name of each. */
#include "formats/osg/classes/switches.h"

#include <glib/gi18n-lib.h>

#define NONE G_MAXUINT
enum { BY_ID, BY_NAME };

static gsize find_active_set(const DioOsgRecord *record)
{
    return (gsize) CLAMP(dio_osg_record_get_number(record, "ActiveSwitchSet"), 0, G_MAXUINT16);
}

static const char *get_key(const DioLinks *children, guint index, guint key)
{
    const DioObject *child = dio_links_target(children, index);
    return key == BY_ID ? child->id : child->name;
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

/* Which of the children of now stands for each column of the kept sets. */
typedef struct {
    const DioLinks *children;
    DioOsgValue keys;
    guint n_columns;
    guint *heirs;       /* by column: a child, or NONE */
    guint *n_inherited; /* by child */
    guint *originals;   /* by child: the one that it is a copy of, or NONE */
} Heritage;

static void heritage_clear(Heritage *self)
{
    dio_osg_value_clear(&self->keys);
    g_free(self->heirs);
    g_free(self->n_inherited);
    g_free(self->originals);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Heritage, heritage_clear)

static gboolean claim(Heritage *self, GHashTable *free_columns, const char *key, guint child)
{
    GQueue *queue = key ? g_hash_table_lookup(free_columns, key) : NULL;

    if (!queue || g_queue_is_empty(queue))
        return FALSE;
    self->heirs[GPOINTER_TO_UINT(g_queue_pop_head(queue))] = child;
    self->n_inherited[child]++;
    return TRUE;
}

/* Gives each child that has no column the first free one with its @key, or else those of the nodes
 * that it has been put around. Returns whether any was given. */
static gboolean match(Heritage *self, guint key)
{
    g_autoptr(GHashTable) free_columns =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_queue_free);
    gboolean any = FALSE;

    for (guint column = 0; column < self->n_columns; column++) {
        const char *text = dio_osg_value_text(dio_osg_value_item(&self->keys, 2 * column + key));

        if (self->heirs[column] != NONE || !*text)
            continue;
        if (!g_hash_table_contains(free_columns, text))
            g_hash_table_insert(free_columns, (gpointer) text, g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(free_columns, text), GUINT_TO_POINTER(column));
    }
    for (guint i = 0; i < self->children->length; i++)
        if (self->n_inherited[i] == 0)
            any |= claim(self, free_columns, get_key(self->children, i, key), i);
    for (guint i = 0; key == BY_ID && i < self->children->length; i++) {
        const DioLinks *inner = dio_node_get_children(dio_links_target(self->children, i));
        const guint count = self->n_inherited[i] == 0 ? inner->length : 0;

        for (guint at = 0; at < count; at++)
            any |= claim(self, free_columns, get_key(inner, at, key), i);
    }
    return any;
}

/* Duplicate names a copy after its original, with a number. */
static char *get_stem(const char *name)
{
    gsize length = name ? strlen(name) : 0;

    while (length > 0 && g_ascii_isdigit(name[length - 1]))
        length--;
    return length > 0 && name[length - 1] == ' ' ? g_strndup(name, length - 1) : g_strdup(name);
}

/* A copy follows its original in the list. */
static void find_originals(Heritage *self)
{
    for (guint i = 0, latest = NONE; i < self->children->length; i++) {
        self->originals[i] = NONE;
        if (self->n_inherited[i] > 0) {
            latest = i;
        } else if (latest != NONE) {
            g_autofree char *own = get_stem(get_key(self->children, i, BY_NAME));
            g_autofree char *other = get_stem(get_key(self->children, latest, BY_NAME));

            if (own && g_strcmp0(own, other) == 0)
                self->originals[i] = latest;
        }
    }
}

/* Returns whether any child has left its place. A copy of the whole has other ids, so there names
 * decide, and then the order, if as many are left on either side. */
static gboolean trace(Heritage *self, const DioGroup *group)
{
    const guint count = group->children.length;

    *self = (Heritage){&group->children, dio_osg_get_kept(NULL, group, "children")};
    self->n_columns = (guint) dio_osg_value_count(&self->keys) / 2;
    self->heirs = g_new(guint, self->n_columns + 1);
    self->n_inherited = g_new0(guint, count + 1);
    self->originals = g_new(guint, count + 1);
    for (guint column = 0; column < self->n_columns; column++)
        self->heirs[column] = NONE;

    const gboolean is_copy = !match(self, BY_ID);
    gboolean has_moved = count != self->n_columns;

    match(self, BY_NAME);
    for (guint column = 0, next = 0; count == self->n_columns && column < count; column++) {
        for (; is_copy && self->heirs[column] == NONE; next++)
            if (self->n_inherited[next] == 0)
                self->n_inherited[self->heirs[column] = next]++;
        has_moved |= self->heirs[column] != column;
    }
    find_originals(self);
    return has_moved && self->n_columns > 0;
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

/* A child that is neither an heir nor a copy is in each set as it is @now. */
static void move_columns(DioOsgRecord *record, const Heritage *heritage, const double *now)
{
    const guint count = heritage->children->length;
    DioOsgValue *sets = dio_osg_record_find(record, "Values");
    g_autofree double *flags = g_new(double, count + 1);

    for (guint set = 0; sets && set < dio_osg_value_count(sets); set++) {
        for (guint i = 0; i < count; i++)
            flags[i] = heritage->n_inherited[i] == 0 ? now[i] : 0;
        for (guint column = 0; column < heritage->n_columns; column++)
            if (heritage->heirs[column] != NONE && get_flag(record, &sets->items[set], column) != 0)
                flags[heritage->heirs[column]] = 1;
        for (guint i = 0; i < count; i++)
            if (heritage->originals[i] != NONE)
                flags[i] = flags[heritage->originals[i]];
        dio_osg_value_clear(&sets->items[set]);
        sets->items[set] = dio_osg_doubles(flags, count);
    }
}

/* Other flags choose the set that has them, or else are a new one, so that no set is lost. */
void dio_osg_write_multi_switch(DioOsgExport *export, DioOsgJob *job)
{
    const guint count = ((DioGroup *) job->object)->children.length;
    g_auto(Heritage) heritage = {0};
    g_autofree double *flags = dio_osg_list_flags((DioSwitch *) job->object);

    if (trace(&heritage, (DioGroup *) job->object))
        move_columns(job->record, &heritage, flags);
    for (guint i = 0; i < count; i++)
        if (heritage.n_inherited[i] > 1)
            dio_osg_export_lose(
                export, job->object,
                _("children that are grouped now show in each other’s switch sets"));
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
