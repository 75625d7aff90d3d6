#include "formats/gltf/gltf.h"
#include "formats/gltf/reader.h"

/* What even the smallest file may unpack to. */
#define FIRST_BUDGET (64 << 20)

static void make_tables(DioGltfReader *self)
{
    for (DioGltfList list = 0; list < DIO_GLTF_N_LISTS; list++) {
        self->made[list] = g_new0(gpointer, dio_gltf_count(self, list));
        self->marks[list] = g_new0(guint8, dio_gltf_count(self, list));
    }
    self->shapes = g_array_new(FALSE, FALSE, sizeof(DioGltfShape));
    self->primitives = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
    self->views = g_new0(DioGltfView, dio_gltf_count(self, DIO_GLTF_VIEWS));
    self->accessors = g_new0(DioGltfAccessor, dio_gltf_count(self, DIO_GLTF_ACCESSORS));
    self->first_joints = g_new(guint32, dio_gltf_count(self, DIO_GLTF_SKINS));
    self->nodes = g_new0(DioGltfNode, dio_gltf_count(self, DIO_GLTF_NODES));
}

static void free_tables(DioGltfReader *self)
{
    for (guint32 i = 0; i < dio_gltf_count(self, DIO_GLTF_BUFFERS); i++)
        g_bytes_unref(self->made[DIO_GLTF_BUFFERS][i]);
    for (guint32 i = 0; i < dio_gltf_count(self, DIO_GLTF_IMAGES); i++)
        g_bytes_unref(self->made[DIO_GLTF_IMAGES][i]);
    for (DioGltfList list = 0; list < DIO_GLTF_N_LISTS; list++) {
        g_free(self->made[list]);
        g_free(self->marks[list]);
    }
    g_array_unref(self->shapes);
    g_hash_table_unref(self->primitives);
    for (guint32 i = 0; i < dio_gltf_count(self, DIO_GLTF_VIEWS); i++)
        g_bytes_unref(self->views[i].unpacked);
    g_free(self->views);
    for (guint32 i = 0; i < dio_gltf_count(self, DIO_GLTF_ACCESSORS); i++)
        g_bytes_unref(self->accessors[i].decoded);
    g_free(self->accessors);
    for (guint32 i = 0; i < dio_gltf_count(self, DIO_GLTF_NODES); i++) {
        g_clear_pointer(&self->nodes[i].object, dio_object_unref);
        g_free(self->nodes[i].children);
    }
    g_free(self->nodes);
    g_free(self->first_joints);
}

static void read_content(DioGltfReader *self)
{
    make_tables(self);
    dio_gltf_read_views(self);
    dio_gltf_read_accessors(self);
    g_autoptr(GArray) animations = dio_gltf_open_animations(self);
    dio_gltf_mark_joints(self);
    dio_gltf_read_nodes(self);
    dio_gltf_read_lights(self);
    dio_gltf_build_scenes(self);
    dio_gltf_read_animations(self, animations);
    if (self->tile) {
        dio_gltf_finish_tile(self);
    } else if (!self->error) {
        dio_object_link(self->scene, "root", self->root);
        dio_gltf_keep(self);
    }
    free_tables(self);
}

static DioNode *read_model(const DioReading *reading, DioGltfTile *tile, GError **error)
{
    g_autoptr(json_tokener) tokener = dio_tokener_new();
    g_autoptr(json_object) top = json_object_new_object();
    g_autoptr(GHashTable) arrays =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) g_bytes_unref);
    g_autoptr(GHashTable) said = tile
                                     ? g_hash_table_ref(tile->said)
                                     : g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    DioGltfReader self = {
        reading->source,      reading->scene,     reading->problems,
        reading->cancellable, .tokener = tokener, .top = top,
        .arrays = arrays,     .said = said,       .budget = FIRST_BUDGET - (tile ? tile->spent : 0),
        .tile = tile};

    for (DioGltfList list = 0; list < DIO_GLTF_N_LISTS; list++)
        self.lists[list] = g_array_new(FALSE, FALSE, sizeof(DioJsonMember));
    self.top_text = g_string_new("{");
    dio_gltf_open_file(&self);
    if (!self.error)
        read_content(&self);

    for (DioGltfList list = 0; list < DIO_GLTF_N_LISTS; list++)
        g_array_unref(self.lists[list]);
    g_string_free(self.top_text, TRUE);
    g_bytes_unref(self.binary);
    g_bytes_unref(self.file);
    if (tile)
        tile->spent = FIRST_BUDGET - self.budget;
    if (!dio_gltf_failed(&self))
        return self.root;
    g_propagate_error(error, self.error);
    return NULL;
}

gboolean dio_gltf_read(const DioReading *reading, GError **error)
{
    return read_model(reading, NULL, error) != NULL;
}

DioNode *dio_gltf_read_tile(const DioReading *reading, DioGltfTile *tile, GError **error)
{
    return read_model(reading, tile, error);
}
