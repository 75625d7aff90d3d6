/* glTF as a fragment of a joined file, and what that file has of the fragments. */
#include "formats/export/export.h"
#include "formats/gltf/write/writer.h"

G_STATIC_ASSERT((int) DIO_GLTF_N_LISTS <= (int) DIO_GLTF_ROOTS);

/* Starts the tag of an extension that the file cannot be shown without. */
#define REQUIRED '!'

void dio_gltf_put_reference(const DioGltfWriter *self, GString *out, const char *key, guint list,
                            guint64 index)
{
    if (self->fragment)
        dio_put_mark(dio_gltf_put(out, key, ""), (char) (DIO_MARK_COUNTED + list), index);
    else
        dio_gltf_put_index(out, key, index);
}

void dio_gltf_end_fragment(DioGltfWriter *self, gsize buffer_size)
{
    DioFragment *out = self->fragment;

    for (DioGltfList list = DIO_GLTF_NODES; list < DIO_GLTF_N_LISTS; list++) {
        out->counts[list] = self->counts[list];
        if (self->counts[list] > 0)
            dio_gltf_put_elements(self, g_string_append_c(out->sections[list], ','), list);
        dio_gltf_repair_text(self, out->sections[list], 0);
    }
    for (guint i = 1; i < self->bake->nodes->len; i++)
        if (dio_bake_get_node(self->bake, i)->parent == 0)
            dio_put_mark(g_string_append_c(out->sections[DIO_GLTF_ROOTS], ','),
                         DIO_MARK_COUNTED + DIO_GLTF_NODES, self->numbers[i]);
    dio_gltf_append_buffer(self, out->sections[DIO_GLTF_BULK]);
    out->counts[DIO_GLTF_BULK] = buffer_size;
    for (GTreeNode *node = g_tree_node_first(self->used); node; node = g_tree_node_next(node)) {
        if (dio_gltf_is_required(self, g_tree_node_key(node)))
            g_string_append_c(out->tags, REQUIRED);
        g_string_append_printf(out->tags, "%s\n", (const char *) g_tree_node_key(node));
    }
}

gboolean dio_gltf_has_tiles(const DioGltfWriter *self)
{
    return self->joint && self->joint->sizes[DIO_GLTF_ROOTS] > 0;
}

void dio_gltf_add_tiles(DioGltfWriter *self)
{
    if (!dio_gltf_has_tiles(self))
        return;

    GString *out = dio_gltf_begin(self, DIO_GLTF_NODES);
    dio_gltf_put_text(out, "name", "Tiles");
    dio_put_mark(dio_gltf_put(out, "children", "["), DIO_MARK_SECTION, DIO_GLTF_ROOTS);
    g_string_append(out, "]}");
    for (guint i = 0; i < self->joint->tags->len; i++) {
        const char *tag = self->joint->tags->pdata[i];

        if (*tag == REQUIRED)
            dio_gltf_require(self, tag + 1);
        else
            dio_gltf_use(self, tag);
    }
}

gsize dio_gltf_place_tiles(const DioGltfWriter *self, gsize buffer_size)
{
    DioSeam *joint = self->joint;

    for (DioGltfList list = 0; list < DIO_GLTF_N_LISTS; list++)
        joint->bases[list] = self->counts[list];
    joint->bases[DIO_GLTF_BULK] = buffer_size;
    joint->pictures_base = buffer_size + joint->sizes[DIO_GLTF_BULK];
    return joint->pictures_base + (self->is_binary ? joint->pictures_size : 0);
}
