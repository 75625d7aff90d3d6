/* Meshes, with their joints' weights and their morph targets, and skins. */
#include "formats/gltf/write/writer.h"

#include "formats/export/kept-losses.h"
#include "scene/geometry/mesh.h"
#include "scene/rig/rigged-shape.h"

static void put_accessor(DioGltfWriter *self, GString *out, const char *key, DioGltfData data,
                         GBytes *bytes, gsize count)
{
    if (bytes)
        dio_gltf_put_reference(self, out, key, DIO_GLTF_ACCESSORS,
                               dio_gltf_add_accessor(self, data, bytes, count));
}

/* Copies one vertex's influences as glTF wants them: no joint twice, and weights that sum to 1. */
static void copy_influences(const DioRigSurface *rig, gsize vertex, guint spare, guint16 *joints,
                            float *weights)
{
    const gsize count = rig ? rig->n_influences : 0;
    gsize n_used = 0;

    for (gsize i = vertex * count; i < (vertex + 1) * count; i++) {
        gsize place = 0;
        if (!(rig->weights[i] > 0))
            continue;
        while (place < n_used && joints[place] != rig->joints[i])
            place++;
        n_used = MAX(n_used, place + 1);
        joints[place] = rig->joints[i];
        weights[place] += rig->weights[i];
    }
    if (n_used == 0)
        joints[0] = (guint16) spare;
    if (n_used <= 1)
        weights[0] = 1;
}

static void put_influences(DioGltfWriter *self, GString *out, const DioBakedPiece *piece,
                           guint spare)
{
    const DioRigSurface *rig = dio_geometry_get_rig(piece->geometry);
    const gsize count = piece->n_vertices;

    for (gsize set = 0; set == 0 || (rig && set < rig->n_influences / 4); set++) {
        guint16(*joints)[4] = g_malloc_n(count, sizeof *joints);
        float(*weights)[4] = g_malloc_n(count, sizeof *weights);
        g_autoptr(GBytes) joint_bytes = g_bytes_new_take(joints, count * sizeof *joints);
        g_autoptr(GBytes) weight_bytes = g_bytes_new_take(weights, count * sizeof *weights);
        g_autofree char *joint_key = g_strdup_printf("JOINTS_%zu", set);
        g_autofree char *weight_key = g_strdup_printf("WEIGHTS_%zu", set);

        for (gsize i = 0; i < count; i++) {
            guint16 all_joints[DIO_MAX_INFLUENCES] = {0};
            float all_weights[DIO_MAX_INFLUENCES] = {0};
            copy_influences(rig, i, spare, all_joints, all_weights);
            memcpy(joints[i], all_joints + 4 * set, sizeof *joints);
            memcpy(weights[i], all_weights + 4 * set, sizeof *weights);
        }
        put_accessor(self, out, joint_key, DIO_DATA_JOINTS, joint_bytes, count);
        put_accessor(self, out, weight_key, DIO_DATA_WEIGHTS, weight_bytes, count);
    }
}

/* Every primitive of a mesh has all its targets, so those that a piece lacks are zeros. */
static GBytes *cut_target(GBytes *offsets, gsize target, gsize n_vertices)
{
    const gsize size = n_vertices * 3 * sizeof(float);

    return offsets && (target + 1) * size <= g_bytes_get_size(offsets)
               ? g_bytes_new_from_bytes(offsets, target * size, size)
               : g_bytes_new_take(g_malloc0(size), size);
}

static void put_targets(DioGltfWriter *self, GString *out, const DioBakedPiece *piece,
                        guint n_targets)
{
    const DioRigSurface *rig = dio_geometry_get_rig(piece->geometry);
    const gsize count = piece->n_vertices;

    dio_gltf_put(out, "targets", "[");
    for (guint i = 0; i < n_targets; i++) {
        g_autoptr(GBytes) positions = cut_target(rig ? rig->position_offsets : NULL, i, count);
        g_autoptr(GBytes) normals = rig && rig->normal_offsets && piece->normals
                                        ? cut_target(rig->normal_offsets, i, count)
                                        : NULL;
        dio_gltf_put(out, NULL, "{");
        put_accessor(self, out, "POSITION", DIO_DATA_POSITION_OFFSETS, positions, count);
        put_accessor(self, out, "NORMAL", DIO_DATA_NORMAL_OFFSETS, normals, count);
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, ']');
}

/* The mode and the indices that @piece has in its Mesh, if glTF can say that and it still holds. */
static void restore_primitive(const DioBakedPiece *piece, GBytes **indices, DioPrimitive *mode)
{
    const DioMesh *mesh = (const DioMesh *) piece->geometry;

    if (piece->is_cut || !dio_object_is_a(mesh, &dio_mesh_type) || mesh->run_lengths ||
        mesh->run_modes || mesh->mode > DIO_PRIMITIVE_TRIANGLE_FAN)
        return;

    const DioSurface *surface = dio_geometry_get_surface(piece->geometry);
    const guint corners = *mode == DIO_PRIMITIVE_TRIANGLES ? 3 : *mode + 1;
    gsize count = piece->n_vertices;
    const guint32 *given =
        mesh->indices ? dio_bytes_elements(mesh->indices, sizeof *given, &count) : NULL;
    gboolean is_sound = surface->positions == mesh->positions &&
                        (*indices == surface->triangles || *indices == surface->lines ||
                         *indices == surface->points) &&
                        ((gint32) *mode != mesh->mode || count % corners == 0);

    for (gsize i = 0; given && is_sound && i < count; i++)
        is_sound = given[i] < piece->n_vertices;
    if (is_sound && count > 0) {
        *indices = mesh->indices;
        *mode = mesh->mode;
    }
}

/* Without motion, a rigged shape is baked in its pose. */
static guint count_targets(const DioGltfWriter *self, const DioBakedMesh *mesh)
{
    return self->bake->flags & DIO_BAKE_MOTION ? dio_shape_count_targets(mesh->source) : 0;
}

static void put_primitive(DioGltfWriter *self, GString *out, const DioBakedMesh *mesh,
                          const DioBakedPiece *piece, GBytes *indices, DioPrimitive mode)
{
    const guint spare = self->bake->flags & DIO_BAKE_MOTION
                            ? dio_shape_get_spare_joint(mesh->source)
                            : DIO_NO_INDEX;
    const guint n_targets = count_targets(self, mesh);
    const gsize count = piece->n_vertices;
    char uv_key[] = "TEXCOORD_0";

    if (!indices)
        return;
    restore_primitive(piece, &indices, &mode);
    dio_gltf_put(out, NULL, "");
    if (!piece->is_cut)
        dio_gltf_note_primitive(self, out->len, piece);
    else if (dio_gltf_keeps(piece->geometry, "json"))
        dio_output_lose_kept(self->output, piece->geometry, "json");
    g_string_append(out, "{\"attributes\":{");
    put_accessor(self, out, "POSITION", DIO_DATA_POSITIONS, piece->positions, count);
    put_accessor(self, out, "NORMAL", DIO_DATA_NORMALS, piece->normals, count);
    g_autoptr(GBytes) tangents =
        dio_gltf_make_tangents(piece, self->bake->palette.finishes->pdata[piece->finish]);
    put_accessor(self, out, "TANGENT", DIO_DATA_TANGENTS, tangents, count);
    put_accessor(self, out, "COLOR_0", DIO_DATA_COLORS, piece->colors, count);
    for (guint i = 0; i < DIO_N_UNITS && piece->uv_sets[i]; i++, uv_key[sizeof uv_key - 2]++)
        put_accessor(self, out, uv_key, DIO_DATA_UVS, piece->uv_sets[i], count);
    if (spare != DIO_NO_INDEX)
        put_influences(self, out, piece, spare);
    g_string_append_c(out, '}');

    put_accessor(self, out, "indices", DIO_DATA_INDICES, indices,
                 indices ? g_bytes_get_size(indices) / sizeof(guint32) : 0);
    dio_gltf_put_reference(self, out, "material", DIO_GLTF_MATERIALS, piece->finish);
    if (mode != DIO_PRIMITIVE_TRIANGLES)
        dio_gltf_put_index(out, "mode", mode);
    if (n_targets > 0)
        put_targets(self, out, piece, n_targets);
    g_string_append_c(out, '}');
}

/* Returns the JSON of the targets' names, if any has one, for the caller to free. */
static char *put_weights(GString *out, const DioRiggedShape *shape, guint n_targets)
{
    g_autoptr(GString) names = g_string_new("[");
    gboolean named = FALSE;

    dio_gltf_put(out, "weights", "[");
    for (guint i = 0; i < n_targets; i++) {
        const DioObject *target = dio_links_target(&shape->weights, i);
        g_autofree char *number = g_strdup_printf("%u", i);
        double weight = 0;

        if (dio_object_is_a(target, &dio_morph_weight_type)) {
            weight = ((const DioMorphWeight *) target)->weight;
            dio_object_rest(target, dio_object_find_field(target, "weight"), &weight);
        }
        dio_gltf_put_number(out, NULL, weight);
        const gboolean has_name = target && target->name && *target->name;
        dio_gltf_put_text(names, NULL, has_name ? target->name : number);
        named |= has_name;
    }
    g_string_append_c(out, ']');
    return named ? g_strconcat(names->str, "]", NULL) : NULL;
}

gboolean dio_gltf_write_meshes(DioGltfWriter *self, GError **error)
{
    g_autofree guint *users = g_new0(guint, self->bake->meshes->len);
    for (guint i = self->bake->nodes->len; i-- > 0;)
        if (dio_bake_get_node(self->bake, i)->mesh != DIO_NO_INDEX)
            users[dio_bake_get_node(self->bake, i)->mesh] = i;

    for (guint i = 0; i < self->bake->meshes->len; i++) {
        const DioBakedMesh *mesh = self->bake->meshes->pdata[i];
        const guint n_targets = count_targets(self, mesh);
        GString *out = dio_gltf_begin(self, DIO_GLTF_MESHES);

        if (!dio_output_goes_on(self->output, error))
            return FALSE;
        g_autofree char *name =
            dio_gltf_name_carried(self->bake, dio_bake_get_node(self->bake, users[i]));
        dio_gltf_note_near(self, DIO_GLTF_MESHES, mesh->source, users[i], 0);
        dio_gltf_put_text(out, "name", name);
        dio_gltf_put(out, "primitives", "[");
        for (const DioBakedPiece *piece = mesh->pieces; piece < mesh->pieces + mesh->n_pieces;
             piece++) {
            put_primitive(self, out, mesh, piece, piece->triangles, DIO_PRIMITIVE_TRIANGLES);
            put_primitive(self, out, mesh, piece, piece->lines, DIO_PRIMITIVE_LINES);
            put_primitive(self, out, mesh, piece, piece->points, DIO_PRIMITIVE_POINTS);
        }
        g_string_append_c(out, ']');

        g_autofree char *targets =
            n_targets ? put_weights(out, (const DioRiggedShape *) mesh->source, n_targets) : NULL;
        dio_gltf_put_extras(out, mesh->source, targets);
        g_string_append_c(out, '}');
    }
    return TRUE;
}

void dio_gltf_write_skins(DioGltfWriter *self)
{
    g_autofree const DioObject **sources = g_new0(const DioObject *, self->bake->skins->len);

    for (guint i = self->bake->nodes->len; i-- > 0;) {
        const DioBakedNode *node = dio_bake_get_node(self->bake, i);
        if (node->skin != DIO_NO_INDEX)
            sources[node->skin] =
                DIO_OBJECT(dio_rigged_shape_get_skin((const DioRiggedShape *) node->carried));
    }
    for (guint i = 0; i < self->bake->skins->len; i++) {
        const GArray *joints = self->bake->skins->pdata[i];
        float(*matrices)[16] = g_malloc_n(joints->len, sizeof *matrices);
        g_autoptr(GBytes) bytes = g_bytes_new_take(matrices, joints->len * sizeof *matrices);
        GString *out = dio_gltf_put(dio_gltf_begin(self, DIO_GLTF_SKINS), "joints", "[");

        for (guint j = 0; j < joints->len; j++) {
            DioBakedJoint joint = g_array_index(joints, DioBakedJoint, j);
            dio_gltf_put_index(out, NULL, self->numbers[joint.node]);
            dio_gltf_turn_matrix(&joint.inverse_bind, DIO_TO_GLTF);
            for (guint k = 0; k < 16; k++)
                matrices[j][k] = k % 4 == 3 ? (float) (k == 15) : (float) joint.inverse_bind.m[k];
        }
        g_string_append_c(out, ']');
        put_accessor(self, out, "inverseBindMatrices", DIO_DATA_MATRICES, bytes, joints->len);
        dio_gltf_put_text(out, "name", sources[i]->name);
        dio_gltf_note_near(self, DIO_GLTF_SKINS, sources[i],
                           g_array_index(joints, DioBakedJoint, 0).node, i);
        g_string_append_c(out, '}');
    }
}
