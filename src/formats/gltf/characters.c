/* A skinned mesh and its joints may stand in separate trees of a scene. */
#include "formats/gltf/reader.h"

/* The node that stands for all those tied to it. */
static guint32 find_head(DioGltfReader *self, guint32 node)
{
    guint32 head = node;

    while (self->nodes[head].kin)
        head = self->nodes[head].kin - 1;
    for (guint32 next; node != head; node = next) {
        next = self->nodes[node].kin - 1;
        self->nodes[node].kin = head + 1;
    }
    return head;
}

void dio_gltf_tie(DioGltfReader *self, guint32 a, guint32 b)
{
    if (a == DIO_GLTF_NONE || b == DIO_GLTF_NONE || dio_gltf_count(self, DIO_GLTF_SKINS) == 0)
        return;
    a = find_head(self, a);
    b = find_head(self, b);
    if (a != b)
        self->nodes[b].kin = a + 1;
}

GPtrArray *dio_gltf_gather_characters(DioGltfReader *self, const GArray *roots)
{
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL); /* in `tops`, by head */
    g_autoptr(GHashTable) characters = g_hash_table_new(NULL, NULL);
    const gboolean has_skins = dio_gltf_count(self, DIO_GLTF_SKINS) > 0;
    GPtrArray *tops = g_ptr_array_sized_new(roots->len);

    for (guint i = 0; i < roots->len; i++) {
        const guint32 node = g_array_index(roots, guint32, i);
        gpointer head = GUINT_TO_POINTER(find_head(self, node)), place;

        if (!has_skins || !g_hash_table_lookup_extended(places, head, NULL, &place)) {
            if (has_skins)
                g_hash_table_insert(places, head, GUINT_TO_POINTER(tops->len));
            g_ptr_array_add(tops, self->nodes[node].object);
            continue;
        }

        gpointer *top = &tops->pdata[GPOINTER_TO_UINT(place)];
        if (g_hash_table_add(characters, head)) {
            DioObject *character =
                dio_graph_create(dio_scene_get_graph(self->scene), &dio_transform_type);

            character->name = g_strdup("Character");
            dio_object_link(character, "children", *top);
            *top = character;
        }
        dio_object_link(*top, "children", self->nodes[node].object);
    }
    return tops;
}
