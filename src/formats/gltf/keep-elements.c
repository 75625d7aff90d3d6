/* The elements that become no object of Diorama's are kept whole, with their bytes. */
#include "formats/gltf/keeper.h"
#include "scene/opaque.h"
#include "scene/state/state-set.h"

void dio_gltf_keeper_finish(DioGltfKeeper *self, const char *list, GVariant *json)
{
    DioGltfPool *pool = self->keeping->pool;
    DioObject *object = self->object;
    const guint32 digest = json ? dio_gltf_digest(object) : 0;

    if (!dio_gltf_keeps(object, "list"))
        dio_gltf_pool_add(pool, "list", dio_gltf_pool_text(pool, list));
    if (json)
        dio_gltf_pool_add(pool, "json", json);
    if (digest)
        dio_gltf_pool_add(pool, "digest", dio_gltf_pool_number(pool, digest));
    self->needs_model |= json && self->keeping->reader->requires_any;
    if (self->needs_model && !dio_gltf_get_model(object))
        dio_gltf_pool_add(pool, "model",
                          dio_gltf_pool_link(pool, object, dio_gltf_ensure_model(self->keeping)));
    dio_gltf_pool_keep(pool, self->mark, object);
}

DioObject *dio_gltf_get_made(const DioGltfReader *reader, DioGltfList list, guint32 index)
{
    gpointer made = reader->made[list][index];

    switch (list) {
    case DIO_GLTF_NODES:
        return reader->nodes[index].is_left_out ? NULL : DIO_OBJECT(reader->nodes[index].object);
    case DIO_GLTF_MATERIALS:
        return made ? dio_links_target(&((DioStateSet *) made)->attributes, 0) : NULL;
    case DIO_GLTF_IMAGES:
    case DIO_GLTF_BUFFERS:
        return NULL;
    default:
        return made;
    }
}

/* What cannot be read was of no use to the scene, so the file opens without it. */
static gboolean survives(DioGltfReader *reader)
{
    if (!reader->error || reader->error->domain != DIO_ERROR ||
        reader->error->code == DIO_ERROR_LIMIT)
        return !reader->error;
    dio_problems_add(reader->problems, NULL, 0, NULL, "%s", reader->error->message);
    g_clear_error(&reader->error);
    return FALSE;
}

/* Returns one reference to the bytes, or NULL where the element has none, or only a @file. */
static GBytes *read_data(DioGltfItem place, char **file, guint32 *stride)
{
    DioGltfReader *reader = place.reader;
    const DioGltfView *view = NULL;

    if (place.list == DIO_GLTF_ACCESSORS)
        return dio_gltf_copy_elements(place, stride);
    if (place.list == DIO_GLTF_VIEWS) {
        view = dio_gltf_get_view(reader, place.index);
    } else {
        /* Any other is parsed to see that it is sound. */
        g_auto(DioGltfItem) item = dio_gltf_open(reader, place.list, place.index);
        return item.json && item.list == DIO_GLTF_IMAGES ? dio_gltf_read_image(item, file) : NULL;
    }
    if (!view || !dio_gltf_afford(place, view->range.length, 1))
        return NULL;
    *stride = view->stride;
    return g_bytes_new(view->data, view->range.length);
}

static DioObject *make_opaque(DioGltfKeeping *self, DioGltfList list, guint32 index)
{
    /* The first two are for accessors that need no bounds, which are then much alike. */
    static const char *const storage[] = {"min",        "max",  "uri", "bufferView",
                                          "byteOffset", "name", NULL};
    DioGltfReader *reader = self->reader;
    const DioGltfItem place = dio_gltf_place(reader, list, index);
    const DioJsonMember *text = dio_gltf_nth(reader->lists[list], index);
    const gboolean is_unbounded =
        list == DIO_GLTF_ACCESSORS && reader->accessors[index].width % 2 == 0;
    g_autofree char *file = NULL;
    guint32 stride = 0;
    g_autoptr(GBytes) data = read_data(place, &file, &stride);

    if (!survives(reader) || !dio_gltf_afford(place, 1, DIO_GLTF_OBJECT_SIZE))
        return NULL;
    DioObject *object = dio_graph_create(dio_scene_get_graph(reader->scene), &dio_opaque_type);
    g_auto(DioGltfKeeper) keeper = dio_gltf_keeper(self, object, list, NULL);
    GVariant *json = list == DIO_GLTF_VIEWS
                         ? dio_gltf_keep_rest(&keeper, text, dio_gltf_get_members(list))
                         : dio_gltf_keep_whole(&keeper, text, storage + (is_unbounded ? 0 : 2));
    if (list != DIO_GLTF_ACCESSORS || dio_gltf_has_rest(reader, list, index)) {
        const DioJsonMember name = dio_gltf_pick(text, "name");
        object->name = dio_gltf_to_text(&name);
    }
    if (file)
        dio_object_set_named(object, "file", &DIO_VALUE_FILE(file));
    if (stride)
        dio_gltf_pool_add(self->pool, "stride", dio_gltf_pool_number(self->pool, stride));
    if (data)
        dio_gltf_pool_add(self->pool, "data", dio_gltf_pool_bytes(self->pool, data));
    dio_gltf_keeper_finish(&keeper, dio_gltf_list_name(list), json);
    return object;
}

DioObject *dio_gltf_get_element(DioGltfKeeping *self, DioGltfList list, guint32 index)
{
    DioObject *made = dio_gltf_get_made(self->reader, list, index);
    gpointer *opaque = &self->opaques[list][index];

    if (made || list == DIO_GLTF_NODES || list == DIO_GLTF_BUFFERS)
        return made;
    if (!*opaque && !dio_gltf_failed(self->reader)) {
        *opaque = make_opaque(self, list, index);
        /* The keeping itself marks one that has failed. */
        *opaque = *opaque ? *opaque : self;
    }
    return *opaque == self ? NULL : *opaque;
}
