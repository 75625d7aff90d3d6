/* JSON text becomes a tree, in which the numbers of other elements are references. */
#include "formats/gltf/keeper.h"
#include "scene/state/physical-material.h"

/* What lies deeper stays one text. */
#define MAX_DEPTH (DIO_MAX_TREE_DEPTH - 16)

DioGltfKeeper dio_gltf_keeper(DioGltfKeeping *keeping, gpointer object, DioGltfList list,
                              const char *path)
{
    return (DioGltfKeeper){keeping, object, list,
                           g_string_new(path ? path : dio_gltf_list_name(list)),
                           .mark = dio_gltf_pool_mark(keeping->pool)};
}

void dio_gltf_keeper_clear(DioGltfKeeper *self)
{
    g_string_free(self->path, TRUE);
}

static GVariant *keep_text(const DioGltfKeeper *self, const DioJsonMember *value)
{
    g_autofree char *text = dio_gltf_to_extra(value);
    return dio_gltf_pool_text(self->keeping->pool, text);
}

/* Links run only from earlier lists to later ones, so they cannot loop. */
static gboolean may_link(DioGltfList from, DioGltfList to)
{
    return to >= DIO_GLTF_MATERIALS && to <= DIO_GLTF_VIEWS &&
           (from < to || from >= DIO_GLTF_LIGHTS);
}

/* NULL if there is no such element. */
static GVariant *refer(DioGltfKeeper *self, const char *counts, guint32 index)
{
    DioGltfKeeping *keeping = self->keeping;
    const DioGltfList list = dio_gltf_find_list(counts);
    GVariant *value;

    if (index == DIO_GLTF_NONE ||
        (list != DIO_GLTF_TOP && index >= dio_gltf_count(keeping->reader, list)))
        return NULL;
    if (may_link(self->list, list)) {
        DioObject *target = dio_gltf_get_element(keeping, list, index);
        value = target ? dio_gltf_pool_link(keeping->pool, self->object, target)
                       : dio_gltf_pool_number(keeping->pool, index);
    } else {
        value = dio_gltf_pool_number(keeping->pool, index);
        self->needs_model = TRUE;
    }
    /* The writer tells equal materials apart by what is kept of them. */
    if (list != DIO_GLTF_TOP && !may_link(self->list, list))
        keeping->is_named[list][index] |= DIO_GLTF_BY_NUMBER;
    else if (list == DIO_GLTF_MATERIALS)
        keeping->is_named[list][index] |= DIO_GLTF_BY_LINK;
    return dio_gltf_pool_wrap(keeping->pool, counts, value);
}

static GVariant *keep_reference(DioGltfKeeper *self, const DioJsonMember *value)
{
    GHashTable *known = self->keeping->references;
    const guint32 index = dio_gltf_parse_size(value);
    gpointer counts = NULL;

    if (index != DIO_GLTF_NONE &&
        !g_hash_table_lookup_extended(known, self->path->str, NULL, &counts)) {
        counts = (gpointer) dio_gltf_find_reference(self->path->str);
        g_hash_table_insert(known, g_strdup(self->path->str), counts);
    }
    return counts ? refer(self, counts, index) : NULL;
}

/* "/materials/2/…", or "/extensions/KHR_lights_punctual/lights/0/…". */
static GVariant *keep_pointer(DioGltfKeeper *self, const DioJsonMember *value)
{
    g_autofree char *text = dio_gltf_to_extra(value);
    const gboolean is_nested = g_str_has_prefix(text, "/extensions/");
    const guint place = is_nested ? 4 : 2;
    g_auto(GStrv) steps = g_strsplit(text, "/", (int) place + 2);

    if (g_strv_length(steps) != place + 2)
        return NULL;
    g_autofree char *counts = is_nested && !g_str_equal(steps[2], "KHR_lights_punctual")
                                  ? g_strjoin("/", steps[2], steps[3], NULL)
                                  : g_strdup(steps[place - 1]);
    GVariant *reference = refer(self, counts,
                                dio_gltf_parse_size(&(DioJsonMember){
                                    .value = steps[place], .value_length = strlen(steps[place])}));
    if (!reference)
        return NULL;

    DioGltfPool *pool = self->keeping->pool;
    const guint mark = dio_gltf_pool_mark(pool);
    dio_gltf_pool_add(pool, NULL, dio_gltf_pool_nothing(pool));
    dio_gltf_pool_add(pool, NULL, reference);
    dio_gltf_pool_add(pool, NULL, dio_gltf_pool_text(pool, steps[place + 1]));
    return dio_gltf_pool_end(pool, mark, TRUE);
}

/* Returns what leave() takes. */
static gsize enter(DioGltfKeeper *self, const char *key)
{
    const gsize length = self->path->len;

    if (key)
        g_string_append(g_string_append_c(self->path, '/'), key);
    self->depth++;
    return length;
}

static void leave(DioGltfKeeper *self, gsize length)
{
    g_string_truncate(self->path, length);
    self->depth--;
}

GVariant *dio_gltf_keep_whole(DioGltfKeeper *self, const DioJsonMember *value,
                              const char *const *without)
{
    const gboolean is_object = *value->value == '{';
    DioGltfPool *pool = self->keeping->pool;
    const guint mark = dio_gltf_pool_mark(pool);

    if (self->depth >= MAX_DEPTH || g_str_has_suffix(self->path->str, "/extras"))
        return keep_text(self, value);
    if (!is_object && *value->value != '[') {
        GVariant *reference = g_str_has_suffix(self->path->str, "/KHR_animation_pointer/pointer")
                                  ? keep_pointer(self, value)
                                  : keep_reference(self, value);
        return reference ? reference : keep_text(self, value);
    }

    g_autoptr(GArray) members = dio_gltf_split_member(value);
    for (guint i = 0; i < members->len; i++) {
        g_autofree char *key = is_object ? dio_gltf_get_key(dio_gltf_nth(members, i)) : NULL;
        if (key && without && g_strv_contains(without, key))
            continue;

        const gsize length = enter(self, key);
        self->needs_model |= g_strcmp0(key, "extensions") == 0;
        dio_gltf_pool_add(pool, key, dio_gltf_keep_whole(self, dio_gltf_nth(members, i), NULL));
        leave(self, length);
    }
    return dio_gltf_pool_end(pool, mark, !is_object);
}

static gboolean is_same_number(json_object *a, json_object *b)
{
    if (!json_object_is_type(b, json_type_array))
        return json_object_get_double(a) == json_object_get_double(b);
    return json_object_is_type(a, json_type_array) &&
           is_same_number(json_object_array_get_idx(a, 0), json_object_array_get_idx(b, 0)) &&
           is_same_number(json_object_array_get_idx(a, 1), json_object_array_get_idx(b, 1));
}

static gboolean is_neutral(const DioGltfKeeper *self, const DioJsonMember *value,
                           const char *neutral)
{
    g_autoptr(json_object) model = json_tokener_parse(neutral);
    g_autoptr(json_object) json = NULL;

    dio_json_parse(self->keeping->reader->tokener, value->value, value->value_length, NULL, 0,
                   &json, NULL);
    json_object_object_foreach(model, key, number)
    {
        json_object *given = json_object_object_get(json, key);
        if (given && !is_same_number(given, number))
            return FALSE;
    }
    return TRUE;
}

static GVariant *keep_nothing(const DioGltfKeeper *self)
{
    return dio_gltf_pool_end(self->keeping->pool, dio_gltf_pool_mark(self->keeping->pool), FALSE);
}

static GVariant *keep_rest_of_element(DioGltfKeeper *self, DioGltfList list, guint32 index)
{
    DioGltfReader *reader = self->keeping->reader;

    if (index >= dio_gltf_count(reader, list) || !dio_gltf_has_rest(reader, list, index))
        return NULL;
    g_auto(DioGltfKeeper) inner =
        dio_gltf_keeper(self->keeping, self->object, self->list, dio_gltf_list_name(list));
    inner.depth = self->depth;
    GVariant *rest = dio_gltf_keep_rest(&inner, dio_gltf_nth(reader->lists[list], index),
                                        dio_gltf_get_members(list));
    self->needs_model |= inner.needs_model;
    return rest;
}

static GVariant *keep_member(DioGltfKeeper *self, const char *key, const DioJsonMember *value,
                             const DioGltfMember *member)
{
    if (!member) {
        g_autofree char *name = g_str_equal(key, "name") ? dio_gltf_to_text(value) : NULL;
        /* A texture has the name of its picture. */
        if (name && g_strcmp0(name, self->object->name) == 0)
            return NULL;
        self->needs_model |= strstr(self->path->str, "/extensions/") != NULL;
        return dio_gltf_keep_whole(self, value, NULL);
    }
    if (member->role == DIO_GLTF_USED || member->role == DIO_GLTF_APART)
        return NULL;
    if (member->role == DIO_GLTF_LEADS)
        return keep_rest_of_element(self, member->list, dio_gltf_parse_size(value));
    if (member->role == DIO_GLTF_MAP &&
        !dio_map_get_texture(&((const DioPhysicalMaterial *) self->object)->maps[member->list]))
        return dio_gltf_keep_whole(self, value, NULL);

    GVariant *rest = dio_gltf_keep_rest(self, value, member->inside);
    self->needs_model |= member->is_mark;
    if (!rest && (member->is_mark || (member->neutral && is_neutral(self, value, member->neutral))))
        return keep_nothing(self);
    return rest;
}

GVariant *dio_gltf_keep_rest(DioGltfKeeper *self, const DioJsonMember *value,
                             const DioGltfMember *members)
{
    g_autoptr(GArray) parts = dio_gltf_split_member(value);
    const gboolean is_object = value->value && *value->value == '{';
    DioGltfPool *pool = self->keeping->pool;
    const guint mark = dio_gltf_pool_mark(pool);
    gboolean has_any = FALSE;

    for (guint i = 0; i < parts->len && self->depth < MAX_DEPTH; i++) {
        const DioJsonMember *part = dio_gltf_nth(parts, i);
        g_autofree char *key = is_object ? dio_gltf_get_key(part) : NULL;
        const gsize length = enter(self, key);
        GVariant *rest = key ? keep_member(self, key, part, dio_gltf_find_member(members, key))
                             : dio_gltf_keep_rest(self, part, members);

        leave(self, length);
        has_any |= rest != NULL;
        if (rest || !key)
            dio_gltf_pool_add(pool, key, rest ? rest : keep_nothing(self));
    }

    GVariant *all = dio_gltf_pool_end(pool, mark, !is_object);
    return has_any ? all : NULL;
}
