/* A mesh becomes a Shape, and each of its primitives a Mesh. */
#include "formats/gltf/reader.h"

#include <glib/gi18n-lib.h>

GBytes *dio_gltf_get_attribute(DioGltfItem reference, DioGltfUse use, gsize n_vertices)
{
    gsize count;
    GBytes *array = dio_gltf_get_array(reference, use, &count);

    if (!reference.json || count >= n_vertices)
        return array;
    dio_gltf_fail(reference, _("“%s” has fewer elements (%zu) than there are vertices (%zu)"),
                  reference.key, count, n_vertices);
    return NULL;
}

static GBytes *hold(GBytes *array)
{
    return array ? g_bytes_ref(array) : NULL;
}

static void read_attributes(DioGltfItem attributes, gsize n_vertices, DioMesh *mesh)
{
    char key[] = "TEXCOORD_0";

    mesh->normals = hold(
        dio_gltf_get_attribute(dio_gltf_get(attributes, "NORMAL"), DIO_GLTF_VECTORS, n_vertices));
    mesh->colors = hold(
        dio_gltf_get_attribute(dio_gltf_get(attributes, "COLOR_0"), DIO_GLTF_COLORS, n_vertices));
    for (guint unit = 0; unit < DIO_N_UNITS; unit++, key[sizeof key - 2]++) {
        GBytes *uvs =
            dio_gltf_get_attribute(dio_gltf_get(attributes, key), DIO_GLTF_UVS, n_vertices);
        if (uvs)
            dio_object_set(mesh, dio_mesh_uv_field(unit), &DIO_VALUE_ARRAY(VEC2F, uvs));
    }
}

/* NULL if it has nothing to draw. */
static DioMesh *read_primitive(DioGltfItem primitive)
{
    const DioGltfItem attributes = dio_gltf_need(primitive, "attributes");
    const DioGltfItem listed = dio_gltf_get(primitive, "indices");
    const guint32 mode = dio_gltf_size(dio_gltf_get(primitive, "mode"), DIO_PRIMITIVE_TRIANGLES);
    const gboolean deforms =
        dio_gltf_get(attributes, "JOINTS_0").json || dio_gltf_get(primitive, "targets").json;
    gsize n_vertices;

    if (mode > DIO_PRIMITIVE_TRIANGLE_FAN)
        dio_gltf_fail(primitive, _("“%s” cannot be %u here"), "mode", mode);
    const gboolean is_draco = dio_gltf_decode_draco(primitive);
    GBytes *positions =
        dio_gltf_get_array(dio_gltf_get(attributes, "POSITION"), DIO_GLTF_VECTORS, &n_vertices);
    GBytes *indices = dio_gltf_get_array(listed, DIO_GLTF_INDICES, NULL);
    if (!positions || (listed.json && !indices)) {
        dio_gltf_notice(primitive.reader, _("primitives with no vertices are left out"));
        return NULL;
    }

    DioMesh *mesh = dio_graph_create(dio_scene_get_graph(primitive.reader->scene),
                                     deforms ? &dio_rigged_mesh_type : &dio_mesh_type);
    /* Draco gives separate triangles for a strip too. */
    mesh->mode =
        is_draco && mode == DIO_PRIMITIVE_TRIANGLE_STRIP ? DIO_PRIMITIVE_TRIANGLES : (gint32) mode;
    mesh->positions = hold(positions);
    mesh->indices = hold(indices);
    read_attributes(attributes, n_vertices, mesh);
    if (deforms)
        dio_gltf_read_deformation(primitive, n_vertices, (DioRiggedMesh *) mesh);
    dio_object_link(mesh, "state", dio_gltf_get_material(dio_gltf_get(primitive, "material")));
    return mesh;
}

DioNode *dio_gltf_get_shape(DioGltfItem node, guint32 index)
{
    DioGltfReader *self = node.reader;
    DioShape *first = self->made[DIO_GLTF_MESHES][index];
    DioSkin *skin = dio_gltf_get_skin(dio_gltf_get(node, "skin"));

    if (first && first->node.object.type == &dio_shape_type && !skin)
        return DIO_NODE(first);

    /* Each use has a pose of its own, over the same geometry. */
    g_auto(DioGltfItem) mesh = dio_gltf_open(self, DIO_GLTF_MESHES, index);
    const DioGltfItem primitives = dio_gltf_get(mesh, "primitives");
    const guint32 n_primitives = dio_gltf_length(primitives);
    gboolean morphs = FALSE;

    if (first)
        dio_gltf_afford(
            mesh, g_array_index(self->lists[mesh.list], DioJsonMember, index).value_length, 1);
    for (guint32 i = 0; i < n_primitives; i++)
        morphs |= dio_gltf_length(dio_gltf_get(dio_gltf_at(primitives, i), "targets")) > 0;
    DioShape *shape =
        dio_gltf_create(mesh, skin || morphs ? &dio_rigged_shape_type : &dio_shape_type);
    GPtrArray *made =
        !first && dio_gltf_has_rest(self, mesh.list, index) ? g_ptr_array_new() : NULL;

    if (made)
        g_hash_table_insert(self->primitives, GUINT_TO_POINTER(index), made);
    g_array_append_vals(self->shapes, &(DioGltfShape){DIO_OBJECT(shape), index}, 1);
    for (guint32 i = 0; i < n_primitives && !dio_gltf_failed(self); i++) {
        gpointer geometry = first ? dio_links_target(&first->geometry, i)
                                  : read_primitive(dio_gltf_at(primitives, i));
        if (made)
            g_ptr_array_add(made, geometry);
        if (geometry)
            dio_object_link(shape, "geometry", geometry);
    }

    if (skin)
        dio_object_link(shape, "skin", skin);
    if (morphs)
        dio_gltf_read_weights(node, mesh, (DioRiggedShape *) shape);
    dio_gltf_read_extras(mesh, shape);
    if (!first || !(skin || morphs))
        self->made[DIO_GLTF_MESHES][index] = shape;
    return DIO_NODE(shape);
}
