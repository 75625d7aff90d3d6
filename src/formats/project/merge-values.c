#include "formats/project/merge-private.h"

#include "formats/lines.h"
#include "scene/geometry/geometry.h"
#include "scene/state/attribute.h"

#include <glib/gi18n-lib.h>

#define MAX_QUOTED 60

static char *quote(json_object *json)
{
    if (!json)
        return g_strdup(_("nothing"));
    const char *text = json_object_to_json_string_ext(json, JSON_C_TO_STRING_PLAIN |
                                                                JSON_C_TO_STRING_NOSLASHESCAPE);
    g_autofree char *start = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), MAX_QUOTED));
    return g_strconcat(start, strlen(start) < strlen(text) ? "…" : "", NULL);
}

/* Whether one side already is the answer. */
static gboolean is_settled(const DioMergePlace *place, json_object **out)
{
    json_object *base = place->sides[DIO_MERGE_BASE], *ours = place->sides[DIO_MERGE_OURS],
                *theirs = place->sides[DIO_MERGE_THEIRS];
    const gboolean take_ours = json_object_equal(ours, theirs) || json_object_equal(base, theirs);
    if (!take_ours && !json_object_equal(base, ours))
        return FALSE;
    *out = json_object_get(take_ours ? ours : theirs);
    return TRUE;
}

json_object *dio_merge_whole(const DioMergePlace *place, DioProblems *conflicts)
{
    json_object *result;
    if (is_settled(place, &result))
        return result;
    g_autofree char *ours = quote(place->sides[DIO_MERGE_OURS]),
                    *theirs = quote(place->sides[DIO_MERGE_THEIRS]);
    dio_problems_add(conflicts, NULL, 0, NULL, _("%s: ours has %s, theirs has %s"), place->name,
                     ours, theirs);
    return json_object_get(place->sides[DIO_MERGE_OURS]);
}

/* One side's list of links. A key is an id with the number of its use, since one may recur. */
typedef struct {
    GPtrArray *keys;
    GHashTable *entries; /* key to the link in its long form */
} List;

static void drop_json(gpointer json)
{
    json_object_put(json);
}

static void list_init(List *self, json_object *json)
{
    *self = (List){g_ptr_array_new_with_free_func(g_free),
                   g_hash_table_new_full(g_str_hash, g_str_equal, NULL, drop_json)};
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    for (gsize i = 0; json && i < json_object_array_length(json); i++) {
        json_object *entry = json_object_get(json_object_array_get_idx(json, i));
        const char *id = dio_json_get_link_id(entry);
        const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, id));
        g_hash_table_insert(counts, (gpointer) id, GUINT_TO_POINTER(count + 1));
        if (!json_object_is_type(entry, json_type_object)) {
            json_object *bare = entry;
            entry = json_object_new_object();
            json_object_object_add(entry, "use", bare);
        }
        g_ptr_array_add(self->keys, g_strdup_printf("%u %s", count, id));
        g_hash_table_insert(self->entries, self->keys->pdata[i], entry);
    }
}

static gboolean is_link_list(json_object *json)
{
    gboolean is_list = !json || json_object_is_type(json, json_type_array);
    for (gsize i = 0; is_list && json && i < json_object_array_length(json); i++)
        is_list = dio_json_get_link_id(json_object_array_get_idx(json, i)) != NULL;
    return is_list;
}

static const char *get_id(const char *key)
{
    return strchr(key, ' ') + 1;
}

static gboolean has(const List *list, const char *key)
{
    return g_hash_table_contains(list->entries, key);
}

/* Whether the links that both have are in the same order in both. */
static gboolean agree_on_order(const List *a, const List *b)
{
    for (guint i = 0, j = 0; i < a->keys->len; i++) {
        if (!has(b, a->keys->pdata[i]))
            continue;
        while (!has(a, b->keys->pdata[j]))
            j++;
        if (!g_str_equal(a->keys->pdata[i], b->keys->pdata[j++]))
            return FALSE;
    }
    return TRUE;
}

/* The keys of @lead, with each that only @other has after the same neighbour as there. */
static void interleave(const List *lead, const List *other, GQueue *order)
{
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < lead->keys->len; i++) {
        g_queue_push_tail(order, lead->keys->pdata[i]);
        g_hash_table_insert(places, lead->keys->pdata[i], order->tail);
    }
    GList *after = NULL;
    for (guint i = 0; i < other->keys->len; i++) {
        char *key = other->keys->pdata[i];
        if (has(lead, key)) {
            after = g_hash_table_lookup(places, key);
            continue;
        }
        for (GList *next = after ? after->next : order->head; next && !has(other, next->data);
             next = next->next)
            after = next;
        g_queue_insert_after(order, after, key);
        after = after ? after->next : order->head;
    }
}

/* From each key of @list that not all of @lists have, to its gap: the last key before it that they
 * do, or "". Without @by_place there is only one gap. The caller owns the table. */
static GHashTable *find_gaps(const List lists[DIO_N_MERGE_SIDES], const List *list,
                             gboolean by_place)
{
    GHashTable *gaps = g_hash_table_new(g_str_hash, g_str_equal);
    const char *gap = "";

    for (guint i = 0; i < list->keys->len; i++) {
        char *key = list->keys->pdata[i];
        if (!has(&lists[DIO_MERGE_BASE], key) || !has(&lists[DIO_MERGE_OURS], key) ||
            !has(&lists[DIO_MERGE_THEIRS], key))
            g_hash_table_insert(gaps, key, (gpointer) gap);
        else if (by_place)
            gap = key;
    }
    return gaps;
}

/* From each gap that has a link which only @side has, to that link. The caller owns the table. */
static GHashTable *find_own(const List lists[DIO_N_MERGE_SIDES], DioMergeSide side,
                            gboolean by_place)
{
    g_autoptr(GHashTable) gaps = find_gaps(lists, &lists[side], by_place);
    GHashTable *own = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < lists[side].keys->len; i++) {
        char *key = lists[side].keys->pdata[i];
        if (!has(&lists[(side + 1) % DIO_N_MERGE_SIDES], key) &&
            !has(&lists[(side + 2) % DIO_N_MERGE_SIDES], key))
            g_hash_table_insert(own, g_hash_table_lookup(gaps, key), key);
    }
    return own;
}

/* Where both sides have put something else in the place of a link, takes theirs out of @order. */
static void drop_rivals(const DioMergePlace *place, const List lists[DIO_N_MERGE_SIDES],
                        gboolean by_place, GQueue *order, DioProblems *conflicts)
{
    g_autoptr(GHashTable) gone = find_own(lists, DIO_MERGE_BASE, by_place);
    g_autoptr(GHashTable) ours = find_own(lists, DIO_MERGE_OURS, by_place);
    g_autoptr(GHashTable) gaps = find_gaps(lists, &lists[DIO_MERGE_THEIRS], by_place);

    for (GList *item = order->head, *next; item; item = next) {
        const char *gap = g_hash_table_lookup(gaps, item->data);

        next = item->next;
        if (!gap || has(&lists[DIO_MERGE_BASE], item->data) ||
            has(&lists[DIO_MERGE_OURS], item->data) || !g_hash_table_contains(gone, gap) ||
            !g_hash_table_contains(ours, gap))
            continue;
        dio_problems_add(conflicts, NULL, 0, NULL,
                         _("%s: ours has replaced %s by %s, theirs by %s"), place->name,
                         get_id(g_hash_table_lookup(gone, gap)),
                         get_id(g_hash_table_lookup(ours, gap)), get_id(item->data));
        g_queue_delete_link(order, item);
    }
}

static json_object *merge_links(const DioMergePlace *place, const DioField *field,
                                DioProblems *conflicts)
{
    List lists[DIO_N_MERGE_SIDES];
    for (guint side = 0; side < DIO_N_MERGE_SIDES; side++)
        list_init(&lists[side], place->sides[side]);
    const List *base = &lists[DIO_MERGE_BASE], *ours = &lists[DIO_MERGE_OURS],
               *theirs = &lists[DIO_MERGE_THEIRS];
    const gboolean we_reordered = !agree_on_order(base, ours),
                   they_reordered = !agree_on_order(base, theirs);
    if (we_reordered && they_reordered && !agree_on_order(ours, theirs))
        dio_problems_add(conflicts, NULL, 0, NULL,
                         _("%s: each side has put these in another order"), place->name);
    g_auto(GQueue) order = G_QUEUE_INIT;
    if (they_reordered && !we_reordered)
        interleave(theirs, ours, &order);
    else
        interleave(ours, theirs, &order);
    /* An attribute's place is its slot, which the audit looks at. */
    if (field->target != &dio_attribute_type)
        drop_rivals(place, lists, field->target != &dio_geometry_type, &order, conflicts);

    json_object *result = json_object_new_array();
    for (const GList *item = order.head; item; item = item->next) {
        g_autofree char *name = g_strdup_printf("%s[%s]", place->name, get_id(item->data));
        DioMergePlace entry = {name};
        for (guint side = 0; side < DIO_N_MERGE_SIDES; side++)
            entry.sides[side] = g_hash_table_lookup(lists[side].entries, item->data);
        json_object *merged =
            has(base, item->data) && has(ours, item->data) && has(theirs, item->data)
                ? dio_merge_members(&entry, NULL, conflicts)
                : dio_merge_whole(&entry, conflicts);
        if (merged)
            json_object_array_add(result, merged);
    }
    for (guint side = 0; side < DIO_N_MERGE_SIDES; side++) {
        g_hash_table_unref(lists[side].entries);
        g_ptr_array_unref(lists[side].keys);
    }
    return result;
}

static json_object *merge_lines(const DioMergePlace *place, DioProblems *conflicts)
{
    json_object *const *sides = place->sides;
    guint clash;
    g_autofree char *merged =
        dio_lines_merge(json_object_get_string(sides[DIO_MERGE_BASE]),
                        json_object_get_string(sides[DIO_MERGE_OURS]),
                        json_object_get_string(sides[DIO_MERGE_THEIRS]), &clash);

    if (merged)
        return json_object_new_string(merged);
    dio_problems_add(conflicts, NULL, 0, NULL, _("%s: both sides have changed it at line %u"),
                     place->name, clash);
    return json_object_get(sides[DIO_MERGE_OURS]);
}

static json_object *merge_field(const DioMergePlace *place, const DioField *field,
                                DioProblems *conflicts)
{
    json_object *result;
    if (is_settled(place, &result))
        return result;
    gboolean are_lists = field && dio_field_is_reference(field) && (field->flags & DIO_FIELD_MULTI);
    gboolean are_tables = field && (field->kind == DIO_KIND_TABLE || field->kind == DIO_KIND_TREE);
    gboolean are_texts = field && field->flags & DIO_FIELD_MULTILINE;
    for (guint side = 0; side < DIO_N_MERGE_SIDES; side++) {
        are_texts = are_texts && json_object_is_type(place->sides[side], json_type_string);
        are_lists = are_lists && is_link_list(place->sides[side]);
        are_tables =
            are_tables && !dio_json_is_tagged(place->sides[side]) &&
            (!place->sides[side] || json_object_is_type(place->sides[side], json_type_object));
    }
    if (are_texts && strchr(json_object_get_string(place->sides[DIO_MERGE_BASE]), '\n'))
        return merge_lines(place, conflicts);
    if (are_lists)
        return merge_links(place, field, conflicts);
    return are_tables ? dio_merge_members(place, NULL, conflicts)
                      : dio_merge_whole(place, conflicts);
}

json_object *dio_merge_members(const DioMergePlace *place, const DioType *type,
                               DioProblems *conflicts)
{
    json_object *result = json_object_new_object();
    for (guint source = DIO_MERGE_OURS; source < DIO_N_MERGE_SIDES; source++) {
        if (!place->sides[source])
            continue;
        json_object_iter entry;
        json_object_object_foreachC(place->sides[source], entry)
        {
            if (source == DIO_MERGE_THEIRS &&
                json_object_object_get_ex(place->sides[DIO_MERGE_OURS], entry.key, NULL))
                continue;
            g_autofree char *name = g_strjoin(".", place->name, entry.key, NULL);
            DioMergePlace member = {name};
            for (guint side = 0; side < DIO_N_MERGE_SIDES; side++)
                json_object_object_get_ex(place->sides[side], entry.key, &member.sides[side]);
            json_object *merged =
                merge_field(&member, type ? dio_type_find_field(type, entry.key) : NULL, conflicts);
            /* An unknown key or a property may hold JSON's null. */
            if (merged || !entry.val ||
                (source == DIO_MERGE_OURS &&
                 json_object_object_get_ex(place->sides[DIO_MERGE_THEIRS], entry.key, NULL)))
                json_object_object_add(result, entry.key, merged);
        }
    }
    return result;
}
