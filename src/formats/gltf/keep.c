/* Once the objects are made, each gets the rest of its element. */
#include "formats/gltf/keeper.h"
#include "scene/opaque.h"

#include <glib/gi18n-lib.h>

/* Ends a list, and adds it unless it is empty. */
static void add_list(DioGltfKeeping *self, const char *key, guint mark)
{
    if (dio_gltf_pool_mark(self->pool) > mark)
        dio_gltf_pool_add(self->pool, key, dio_gltf_pool_end(self->pool, mark, TRUE));
}

/* Takes @text, which may be NULL. */
static void add_text(DioGltfKeeping *self, const char *key, char *text)
{
    if (text)
        dio_gltf_pool_add(self->pool, key, dio_gltf_pool_text(self->pool, text));
    g_free(text);
}

static void add_names(DioGltfKeeping *self, const char *key, const char *list)
{
    const DioGltfItem names = dio_gltf_get(dio_gltf_top(self->reader), list);
    const guint mark = dio_gltf_pool_mark(self->pool);

    for (guint32 i = 0; i < dio_gltf_length(names); i++) {
        const char *name = dio_gltf_string(dio_gltf_at(names, i));
        if (name && !dio_gltf_is_storage(name))
            dio_gltf_pool_add(self->pool, NULL, dio_gltf_pool_text(self->pool, name));
    }
    add_list(self, key, mark);
}

static const char *get_copyright(DioGltfReader *reader)
{
    const char *notice = json_object_get_string(
        dio_gltf_get(dio_gltf_get(dio_gltf_top(reader), "asset"), "copyright").json);
    return notice && *notice ? notice : NULL;
}

static DioJsonMember get_asset_extras(const DioGltfReader *reader)
{
    const DioJsonMember asset = dio_gltf_pick(&reader->rest, "asset");
    return dio_gltf_pick(&asset, "extras");
}

DioObject *dio_gltf_ensure_model(DioGltfKeeping *self)
{
    DioGltfReader *reader = self->reader;

    if (self->model)
        return self->model;
    const DioJsonMember extras = get_asset_extras(reader);
    const guint mark = dio_gltf_pool_mark(self->pool);
    self->model = dio_graph_create(dio_scene_get_graph(reader->scene), &dio_opaque_type);
    add_text(self, "copyright", g_strdup(get_copyright(reader)));
    add_text(self, "extras", extras.value ? dio_gltf_to_extra(&extras) : NULL);
    add_names(self, "uses", "extensionsUsed");
    add_names(self, "requires", "extensionsRequired");
    if (reader->has_strange_shapes)
        dio_gltf_pool_add(self->pool, "nodes",
                          dio_gltf_pool_number(self->pool, dio_gltf_count(reader, DIO_GLTF_NODES)));
    dio_gltf_pool_keep(self->pool, mark, self->model);
    return self->model;
}

static void keep_primitives(DioGltfKeeping *self, guint32 index)
{
    const DioJsonMember listed =
        dio_gltf_pick(dio_gltf_nth(self->reader->lists[DIO_GLTF_MESHES], index), "primitives");
    g_autoptr(GArray) primitives = dio_gltf_split_member(&listed);
    const GPtrArray *meshes =
        g_hash_table_lookup(self->reader->primitives, GUINT_TO_POINTER(index));

    for (guint i = 0; meshes && i < MIN(primitives->len, meshes->len); i++) {
        g_auto(DioGltfKeeper) keeper =
            dio_gltf_keeper(self, meshes->pdata[i], DIO_GLTF_MESHES, "meshes/primitives");
        GVariant *rest = keeper.object ? dio_gltf_keep_rest(&keeper, dio_gltf_nth(primitives, i),
                                                            dio_gltf_primitive_members)
                                       : NULL;
        if (rest)
            dio_gltf_keeper_finish(&keeper, "primitives", rest);
    }
}

/* NULL if it has no rest. One that moves nothing of Diorama's is whole. */
static GVariant *keep_channel(DioGltfKeeper *self, const DioJsonMember *channel,
                              const GArray *curves, gboolean is_used)
{
    static const char *const linking[] = {"sampler", NULL};
    const DioJsonMember place = dio_gltf_pick(channel, "sampler");
    const DioJsonMember target = dio_gltf_pick(channel, "target");
    const guint32 number = dio_gltf_parse_size(&place);
    DioGltfPool *pool = self->keeping->pool;
    const guint mark = dio_gltf_pool_mark(pool);
    GVariant *parts[2];

    if (number >= curves->len)
        return NULL;
    g_string_assign(self->path, "animations/channels");
    parts[0] = is_used ? dio_gltf_keep_rest(self, channel, dio_gltf_channel_members)
                       : dio_gltf_keep_whole(self, channel, linking);
    g_string_assign(self->path, "animations/samplers");
    parts[1] = is_used
                   ? dio_gltf_keep_rest(self, dio_gltf_nth(curves, number), dio_gltf_curve_members)
                   : dio_gltf_keep_whole(self, dio_gltf_nth(curves, number), NULL);
    if (!parts[0] && !parts[1])
        return NULL;

    for (guint i = 0; i < 2; i++)
        if (parts[i])
            dio_gltf_pool_add(pool, i ? "sampler" : "channel", parts[i]);
    g_string_assign(self->path, "animations/channels/target");
    if (is_used)
        dio_gltf_pool_add(
            pool, "target",
            dio_gltf_keep_whole(self, &target, (const char *[]){"extras", "extensions", NULL}));
    return dio_gltf_pool_end(pool, mark, FALSE);
}

static void keep_channels(DioGltfKeeper *self, guint32 index)
{
    DioGltfReader *reader = self->keeping->reader;
    const DioJsonMember *text = dio_gltf_nth(reader->lists[DIO_GLTF_ANIMATIONS], index);
    const DioJsonMember listed[] = {dio_gltf_pick(text, "channels"),
                                    dio_gltf_pick(text, "samplers")};
    g_autoptr(GArray) channels = dio_gltf_split_member(&listed[0]);
    g_autoptr(GArray) curves = dio_gltf_split_member(&listed[1]);
    g_auto(DioGltfItem) item = dio_gltf_open(reader, DIO_GLTF_ANIMATIONS, index);
    const guint mark = dio_gltf_pool_mark(self->keeping->pool);

    /* Many channels may share one long sampler. */
    for (guint i = 0; i < channels->len && !dio_gltf_failed(reader); i++) {
        const DioGltfItem channel = dio_gltf_at(dio_gltf_get(item, "channels"), i);
        const guint32 curve = dio_gltf_size(dio_gltf_get(channel, "sampler"), 0);
        GVariant *rest = curve < curves->len &&
                                 dio_gltf_afford(item, dio_gltf_nth(curves, curve)->value_length, 1)
                             ? keep_channel(self, dio_gltf_nth(channels, i), curves,
                                            dio_gltf_channel_is_used(channel))
                             : NULL;
        if (rest)
            dio_gltf_pool_add(self->keeping->pool, NULL, rest);
    }
    g_string_assign(self->path, "animations");
    add_list(self->keeping, "channels", mark);
}

static void keep_element(DioGltfKeeping *self, DioGltfList list, guint32 index, DioObject *object,
                         gboolean with_model)
{
    DioGltfReader *reader = self->reader;
    const DioJsonMember *text = dio_gltf_nth(reader->lists[list], index);
    const gboolean has_rest = dio_gltf_has_rest(reader, list, index);
    /* It has left its name to one of its nodes, and the writer could not tell which. */
    const gboolean lacks_name = list != DIO_GLTF_NODES && !object->name && object->n_users > 1 &&
                                dio_object_is_a(object, &dio_node_type);

    if (!has_rest && !with_model && !lacks_name)
        return;

    g_auto(DioGltfKeeper) keeper = dio_gltf_keeper(self, object, list, NULL);
    const DioJsonMember name = lacks_name ? dio_gltf_pick(text, "name") : (DioJsonMember){0};
    keeper.needs_model = with_model;
    add_text(self, "name", dio_gltf_to_text(&name));
    if (has_rest && list == DIO_GLTF_ANIMATIONS)
        keep_channels(&keeper, index);
    GVariant *rest = has_rest && dio_gltf_afford(dio_gltf_top(reader), text->value_length, 1)
                         ? dio_gltf_keep_rest(&keeper, text, dio_gltf_get_members(list))
                         : NULL;
    if (rest || keeper.needs_model || dio_gltf_pool_mark(self->pool) > keeper.mark)
        dio_gltf_keeper_finish(&keeper, dio_gltf_list_name(list), rest);
}

/* Scenes and shapes have the model if it has a notice, so that this goes where any of them goes. */
static void keep_made(DioGltfKeeping *self, gboolean has_notice)
{
    DioGltfReader *reader = self->reader;

    for (DioGltfList list = 0; list < DIO_GLTF_N_LISTS; list++) {
        for (guint32 i = 0; i < dio_gltf_count(reader, list) && !reader->error; i++) {
            DioObject *object = dio_gltf_get_made(reader, list, i);

            if (object && list != DIO_GLTF_MESHES)
                keep_element(self, list, i, object, has_notice && list == DIO_GLTF_SCENES);
            else if (object && dio_gltf_has_rest(reader, list, i))
                keep_primitives(self, i);
        }
    }
    for (guint i = 0; i < reader->shapes->len && !dio_gltf_failed(reader); i++) {
        const DioGltfShape *shape = &g_array_index(reader->shapes, DioGltfShape, i);
        keep_element(self, DIO_GLTF_MESHES, shape->mesh, shape->object, has_notice);
    }
}

static gboolean is_other(const DioGltfKeeping *self, DioGltfList list, guint32 index)
{
    const DioGltfReader *reader = self->reader;

    if (list == DIO_GLTF_NODES || list == DIO_GLTF_BUFFERS ||
        dio_gltf_get_made(reader, list, index))
        return FALSE;
    if (self->is_named[list][index] & DIO_GLTF_BY_NUMBER)
        return TRUE;
    if (self->opaques[list][index])
        return FALSE;
    if (list == DIO_GLTF_VIEWS)
        return reader->has_strange_shapes && !reader->views[index].data;
    if (list == DIO_GLTF_ACCESSORS)
        return !reader->accessors[index].is_read &&
               (reader->has_strange_shapes || dio_gltf_has_rest(reader, list, index));
    return (list != DIO_GLTF_IMAGES && list != DIO_GLTF_SAMPLERS) ||
           !(reader->marks[list][index] & DIO_GLTF_WAS_OPENED);
}

static void keep_others(DioGltfKeeping *self, DioObject *root)
{
    const guint mark = dio_gltf_pool_mark(self->pool);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    /* One that is kept may name one in an earlier list. */
    for (guint round = 0; round < 2; round++) {
        for (DioGltfList list = 0; list < DIO_GLTF_N_LISTS; list++) {
            for (guint32 i = 0; i < dio_gltf_count(self->reader, list); i++) {
                DioObject *other =
                    is_other(self, list, i) ? dio_gltf_get_element(self, list, i) : NULL;
                if (other && g_hash_table_add(seen, other))
                    dio_gltf_pool_add(self->pool, NULL,
                                      dio_gltf_pool_link(self->pool, root, other));
            }
        }
    }
    add_list(self, "others", mark);
}

static void keep_buffers(DioGltfKeeper *self)
{
    DioGltfReader *reader = self->keeping->reader;
    gboolean is_first = TRUE;

    g_string_assign(self->path, "buffers");
    for (guint32 i = 0; i < dio_gltf_count(reader, DIO_GLTF_BUFFERS); i++) {
        const DioJsonMember *text = dio_gltf_nth(reader->lists[DIO_GLTF_BUFFERS], i);
        GVariant *rest =
            dio_gltf_has_rest(reader, DIO_GLTF_BUFFERS, i)
                ? dio_gltf_keep_rest(self, text, dio_gltf_get_members(DIO_GLTF_BUFFERS))
                : NULL;
        g_autoptr(GVariant) name = dio_gltf_look_up(rest, "name", NULL);

        if (rest && is_first)
            dio_gltf_pool_add(self->keeping->pool, "buffer", rest);
        else if (rest && g_variant_n_children(rest) > (name != NULL))
            dio_gltf_notice(reader, _("only the first buffer keeps its extras and extensions"));
        is_first &= !rest;
    }
}

static void keep_file(DioGltfKeeping *self, DioObject *root, gboolean has_notice)
{
    DioGltfReader *reader = self->reader;
    g_auto(DioGltfKeeper) keeper = dio_gltf_keeper(self, root, DIO_GLTF_TOP, NULL);
    GVariant *rest = dio_gltf_keep_rest(&keeper, &reader->rest, dio_gltf_get_members(DIO_GLTF_TOP));

    if (rest)
        dio_gltf_pool_add(self->pool, "file", rest);
    keep_buffers(&keeper);
    keep_others(self, root);
    keeper.needs_model |= has_notice || rest || reader->requires_any || reader->has_strange_shapes;
    if (keeper.needs_model || dio_gltf_pool_mark(self->pool) > keeper.mark)
        dio_gltf_keeper_finish(&keeper, "scenes", NULL);
    if (reader->loose) {
        dio_gltf_pool_add(self->pool, "list", dio_gltf_pool_text(self->pool, DIO_GLTF_LOOSE));
        dio_gltf_pool_keep(self->pool, keeper.mark, reader->loose);
    }
}

static void keep_numbers(DioGltfKeeping *self)
{
    DioGltfReader *reader = self->reader;

    for (DioGltfList list = 0; list < DIO_GLTF_N_LISTS; list++) {
        const gboolean all = list == DIO_GLTF_NODES && reader->has_strange_shapes;

        for (guint32 i = 0; i < dio_gltf_count(reader, list); i++) {
            DioObject *object =
                all || self->is_named[list][i] ? dio_gltf_get_element(self, list, i) : NULL;
            if (!object)
                continue;

            g_auto(DioGltfKeeper) keeper = dio_gltf_keeper(self, object, list, NULL);
            keeper.needs_model = TRUE;
            dio_gltf_pool_add(self->pool, "number", dio_gltf_pool_number(self->pool, i));
            dio_gltf_keeper_finish(&keeper, dio_gltf_list_name(list), NULL);
        }
    }
}

void dio_gltf_keep(DioGltfReader *reader)
{
    g_autoptr(GHashTable) references = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(DioGltfPool) pool = dio_gltf_pool_new();
    DioGltfKeeping self = {reader, pool, .references = references};
    DioObject *root = DIO_OBJECT(dio_scene_get_root(reader->scene));

    if (dio_gltf_failed(reader))
        return;
    for (DioGltfList list = 0; list < DIO_GLTF_N_LISTS; list++) {
        self.opaques[list] = g_new0(gpointer, dio_gltf_count(reader, list));
        self.is_named[list] = g_new0(guint8, dio_gltf_count(reader, list));
    }

    const gboolean has_notice = get_copyright(reader) || get_asset_extras(reader).value;
    keep_made(&self, has_notice);
    keep_file(&self, root, has_notice);
    keep_numbers(&self);
    dio_gltf_report_extensions(reader,
                               reader->lacks_required ? dio_gltf_ensure_model(&self) : NULL);

    for (DioGltfList list = 0; list < DIO_GLTF_N_LISTS; list++) {
        g_free(self.opaques[list]);
        g_free(self.is_named[list]);
    }
}
