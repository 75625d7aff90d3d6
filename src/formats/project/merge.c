/* Each side is read and written afresh, so that equal objects have equal text. Only those whose
 * text differs are parsed and merged; the result is read again to find what no longer fits. The
 * scenes have no file, so the paths in them stay as they are written. */
#include "core/error.h"
#include "core/wire.h"
#include "formats/project/merge-private.h"
#include "scene/opaque.h"

#include <glib/gi18n-lib.h>

typedef enum { TABLE_TOP, TABLE_OBJECTS, TABLE_CONNECTIONS, N_TABLES } Table;

typedef struct {
    DioScene *scene;
    DioProblems *problems;
    GString *text;
    DioOutline outline;
    GHashTable *tables[N_TABLES]; /* key to DioJsonMember */
} Side;

typedef struct {
    Side sides[DIO_N_MERGE_SIDES];
    json_tokener *tokener;
    GHashTable *merged[N_TABLES]; /* key to JSON text */
    GHashTable
        *edited[DIO_N_MERGE_SIDES]; /* sets of the ids of changed objects; they borrow them */
    DioProblems *conflicts;
} Merge;

static void merge_clear(Merge *self)
{
    for (guint table = 0; table < N_TABLES; table++) {
        g_clear_pointer(&self->merged[table], g_hash_table_unref);
        for (guint side = 0; side < DIO_N_MERGE_SIDES; side++)
            g_clear_pointer(&self->sides[side].tables[table], g_hash_table_unref);
    }
    for (Side *side = self->sides; side < self->sides + DIO_N_MERGE_SIDES && side->scene; side++) {
        dio_outline_clear(&side->outline);
        g_string_free(side->text, TRUE);
        dio_problems_free(side->problems);
        dio_object_unref(side->scene);
    }
    for (DioMergeSide side = DIO_MERGE_OURS; side < DIO_N_MERGE_SIDES; side++)
        g_hash_table_unref(self->edited[side]);
    json_tokener_free(self->tokener);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Merge, merge_clear)

static gboolean read_side(Merge *self, DioMergeSide which, const char *path, GError **error)
{
    Side *side = &self->sides[which];
    *side = (Side){dio_scene_new_bare(NULL), dio_problems_new(), g_string_new(NULL)};
    g_autofree char *text = NULL;
    gsize length;
    if (!g_file_get_contents(path, &text, &length, error))
        return FALSE;
    if ((which != DIO_MERGE_BASE || length > 0) &&
        !dio_project_parse(side->scene, text, length, path, side->problems, NULL, error))
        return FALSE;
    if (side->scene->incomplete && which != DIO_MERGE_BASE)
        return dio_fail(error, DIO_ERROR_REFUSED,
                        _("%s: it cannot be read whole, so merging would lose part of it"), path);
    return TRUE;
}

static gboolean index_side(Side *side, const char *path, GError **error)
{
    dio_project_write_unshared(side->scene, NULL, side->text);
    if (!dio_outline_scan(&side->outline, side->text->str, side->text->len, path, error))
        return FALSE;
    const GArray *const lists[N_TABLES] = {side->outline.top, side->outline.objects,
                                           side->outline.connections};
    for (guint table = 0; table < N_TABLES; table++) {
        side->tables[table] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (guint i = 0; i < lists[table]->len; i++) {
            DioJsonMember *member = &g_array_index(lists[table], DioJsonMember, i);
            g_hash_table_insert(side->tables[table], dio_json_member_get_key(member, path, NULL),
                                member);
        }
    }
    return TRUE;
}

static gboolean same_text(const DioJsonMember *a, const DioJsonMember *b)
{
    return a && b ? a->value_length == b->value_length &&
                        memcmp(a->value, b->value, a->value_length) == 0
                  : a == b;
}

static void take(Merge *self, Table table, const char *key, const DioJsonMember *member)
{
    if (member)
        g_hash_table_insert(self->merged[table], g_strdup(key),
                            g_strndup(member->value, member->value_length));
}

static json_object *merge_object(Merge *self, const char *id, DioMergePlace *place)
{
    const DioObject *ours =
        dio_graph_find(dio_scene_get_graph(self->sides[DIO_MERGE_OURS].scene), id);
    const DioObject *theirs =
        dio_graph_find(dio_scene_get_graph(self->sides[DIO_MERGE_THEIRS].scene), id);
    json_object *our_json = place->sides[DIO_MERGE_OURS],
                *their_json = place->sides[DIO_MERGE_THEIRS];
    place->name = dio_object_get_handle(our_json ? ours : theirs);
    if (!our_json || !their_json) {
        dio_problems_add(self->conflicts, NULL, 0, NULL,
                         our_json ? _("%s: ours has changed it, theirs has deleted it")
                                  : _("%s: ours has deleted it, theirs has changed it"),
                         place->name);
        return json_object_get(our_json ? our_json : their_json);
    }
    /* Two imports may give different objects one id. Only without a base are they the same. */
    const gboolean are_strangers =
        !place->sides[DIO_MERGE_BASE] && self->sides[DIO_MERGE_BASE].outline.objects->len > 0;
    if (ours->type != theirs->type || are_strangers)
        return dio_merge_whole(place, self->conflicts);
    dio_merge_ties(place, ours->type, self->conflicts);
    return dio_merge_members(place, ours->type, self->conflicts);
}

static void merge_member(Merge *self, Table table, const char *key)
{
    const DioJsonMember *members[DIO_N_MERGE_SIDES];
    for (guint side = 0; side < DIO_N_MERGE_SIDES; side++)
        members[side] = g_hash_table_lookup(self->sides[side].tables[table], key);
    const DioJsonMember *base = members[DIO_MERGE_BASE], *ours = members[DIO_MERGE_OURS],
                        *theirs = members[DIO_MERGE_THEIRS];
    for (DioMergeSide side = DIO_MERGE_OURS; table == TABLE_OBJECTS && side < DIO_N_MERGE_SIDES;
         side++)
        if (base && members[side] && !same_text(base, members[side]))
            g_hash_table_add(self->edited[side], (gpointer) key);
    if (same_text(base, ours) || same_text(base, theirs) || same_text(ours, theirs)) {
        take(self, table, key, same_text(base, ours) ? theirs : ours);
        return;
    }

    DioMergePlace place = {key};
    for (guint side = 0; side < DIO_N_MERGE_SIDES; side++)
        if (members[side])
            dio_json_parse(self->tokener, members[side]->value, members[side]->value_length, NULL,
                           0, &place.sides[side], NULL);
    g_autoptr(json_object) merged = table == TABLE_OBJECTS
                                        ? merge_object(self, key, &place)
                                        : dio_merge_whole(&place, self->conflicts);
    if (merged)
        g_hash_table_insert(
            self->merged[table], g_strdup(key),
            g_strdup(json_object_to_json_string_ext(merged, JSON_C_TO_STRING_NOSLASHESCAPE)));
    for (guint side = 0; side < DIO_N_MERGE_SIDES; side++)
        json_object_put(place.sides[side]);
}

static void merge_table(Merge *self, Table table)
{
    GHashTable *ours = self->sides[DIO_MERGE_OURS].tables[table],
               *theirs = self->sides[DIO_MERGE_THEIRS].tables[table];
    self->merged[table] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GList) keys =
        g_list_sort(g_list_concat(g_hash_table_get_keys(ours), g_hash_table_get_keys(theirs)),
                    (GCompareFunc) strcmp);
    for (const GList *item = keys; item; item = item->next)
        if (!item->prev || !g_str_equal(item->prev->data, item->data))
            merge_member(self, table, item->data);
}

static DioScene *read_result(const Merge *self, DioProblems *problems, GError **error)
{
    static const char *const openers[N_TABLES] = {"{", ", \"objects\": {", "}, \"connections\": {"};
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint table = 0; table < N_TABLES; table++) {
        GHashTableIter iter;
        gpointer key, json;
        g_string_append(text, openers[table]);
        g_hash_table_iter_init(&iter, self->merged[table]);
        for (const char *comma = ""; g_hash_table_iter_next(&iter, &key, &json); comma = ",") {
            dio_append_json_string(g_string_append(text, comma), key);
            g_string_append(g_string_append_c(text, ':'), json);
        }
    }
    g_string_append(text, "}}");
    g_autoptr(DioScene) scene = dio_scene_new_bare(NULL);
    return dio_project_parse(scene, text->str, text->len, _("the merged project"), problems, NULL,
                             error)
               ? g_steal_pointer(&scene)
               : NULL;
}

/* Brings back an object that one side has deleted, with what it uses there. */
static gboolean restore(Merge *self, const char *id)
{
    const Side *side =
        &self->sides[g_hash_table_contains(self->sides[DIO_MERGE_OURS].tables[TABLE_OBJECTS], id)
                         ? DIO_MERGE_OURS
                         : DIO_MERGE_THEIRS];
    const DioJsonMember *member = g_hash_table_lookup(side->tables[TABLE_OBJECTS], id);
    if (!member || g_hash_table_contains(self->merged[TABLE_OBJECTS], id))
        return FALSE;
    take(self, TABLE_OBJECTS, id, member);
    for (DioLinkIter i = {dio_graph_find(dio_scene_get_graph(side->scene), id)};
         dio_link_iter_next(&i);)
        restore(self, i.link->target->id);
    return TRUE;
}

static gboolean restore_needed(Merge *self, const char *id)
{
    if (!restore(self, id))
        return FALSE;
    dio_problems_add(self->conflicts, NULL, 0, NULL,
                     _("%s: one side has deleted it, and the other needs it"), id);
    return TRUE;
}

static gboolean restore_missing(Merge *self, const DioScene *result)
{
    gboolean any = FALSE;
    g_autoptr(GPtrArray) objects = dio_graph_list(dio_scene_get_graph(result), &dio_object_type);
    for (guint i = 0; i < objects->len; i++)
        if (dio_object_is_opaque(objects->pdata[i]))
            any = restore_needed(self, DIO_OBJECT(objects->pdata[i])->id) || any;

    GHashTableIter iter;
    char *target, *json;
    g_hash_table_iter_init(&iter, self->merged[TABLE_CONNECTIONS]);
    while (g_hash_table_iter_next(&iter, (gpointer *) &target, (gpointer *) &json)) {
        g_autofree char *driven = g_strndup(target, strcspn(target, ".")),
                        *source = g_strndup(json + 1, strcspn(json + 1, "."));
        any = restore_needed(self, driven) || any;
        any = restore_needed(self, source) || any;
    }
    return any;
}

/* What is wrong with the result that was wrong with neither side: a cycle, say. */
static void report_new_problems(Merge *self, const DioProblems *found)
{
    g_autoptr(GHashTable) old = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint side = DIO_MERGE_OURS; side < DIO_N_MERGE_SIDES; side++)
        for (guint i = 0; i < dio_problems_count(self->sides[side].problems); i++)
            g_hash_table_add(old, dio_problems_get(self->sides[side].problems, i)->message);
    for (guint i = 0; i < dio_problems_count(found); i++)
        if (!g_hash_table_contains(old, dio_problems_get(found, i)->message))
            dio_problems_add(self->conflicts, NULL, 0, NULL, "%s",
                             dio_problems_get(found, i)->message);
}

gboolean dio_project_merge(const char *const paths[DIO_N_MERGE_SIDES], GString *out,
                           DioProblems *conflicts, GError **error)
{
    g_auto(Merge) self = {.tokener = dio_tokener_new(), .conflicts = conflicts};
    DioScene *scenes[DIO_N_MERGE_SIDES];

    for (DioMergeSide side = DIO_MERGE_OURS; side < DIO_N_MERGE_SIDES; side++)
        self.edited[side] = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint side = 0; side < DIO_N_MERGE_SIDES; side++) {
        if (!read_side(&self, side, paths[side], error))
            return FALSE;
        scenes[side] = self.sides[side].scene;
    }
    dio_merge_reconcile(scenes, conflicts);
    for (guint side = 0; side < DIO_N_MERGE_SIDES; side++)
        if (!index_side(&self.sides[side], paths[side], error))
            return FALSE;
    for (guint table = 0; table < N_TABLES; table++)
        merge_table(&self, table);

    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(DioScene) result = read_result(&self, problems, error);
    if (result && restore_missing(&self, result)) {
        dio_problems_take(NULL, problems);
        dio_object_unref(result);
        result = read_result(&self, problems, error);
    }
    if (!result)
        return FALSE;
    report_new_problems(&self, problems);
    dio_merge_audit(result, scenes, self.edited, conflicts);
    dio_project_write(result, NULL, out);
    return TRUE;
}
