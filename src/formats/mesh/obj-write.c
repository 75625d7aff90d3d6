/* Wavefront OBJ and its MTL: an object for each instance of a mesh, in the world, with Y up. */
#include "config.h"
#include "formats/export/export.h"
#include "formats/export/losses.h"
#include "formats/export/obj/writer.h"
#include "formats/export/picture.h"
#include "formats/gltf/conventions.h"
#include "formats/mesh/mesh-formats.h"
#include "formats/stream/joining.h"
#include "formats/stream/usage.h"
#include "scene/nodes/transform.h"

#include <glib/gi18n-lib.h>

/* About a gigabyte and a half. */
#define MAX_PRIMITIVES 10000000

/* Enough to tell a mesh's vertices apart as its floats do, wherever it stands. */
static int count_places(const DioBakedMesh *mesh, const DioMat4 *world)
{
    const double size = mesh->source->bound.radius * dio_mat4_max_scale(world);
    return size > 0 ? (int) CLAMP(6.5 - log10(size), 4, 12) : 6;
}

static void put_vertices(DioObjWriter *self, const DioBakedPiece *piece, const DioMat4 *world,
                         int places)
{
    const float *positions = g_bytes_get_data(piece->positions, NULL);
    const float *normals = dio_bytes_elements(piece->normals, 1, NULL);
    const float *colors = dio_bytes_elements(piece->colors, 1, NULL);
    const DioVec3 x = dio_mat4_column(world, 0), y = dio_mat4_column(world, 1),
                  z = dio_mat4_column(world, 2);
    const double side = dio_mat4_determinant(world) < 0 ? -1 : 1;
    DioMat4 cofactors;

    for (gsize i = 0; i < piece->n_vertices; i++) {
        const DioVec3 at = dio_mat4_transform_point(world, dio_vec3_from_floats(positions + 3 * i));
        dio_obj_put_vector(self->out, "\nv", dio_gltf_turn_vector(at, DIO_TO_GLTF), places);
        if (self->has_colors)
            dio_obj_put_vector(self->out, "",
                               colors ? dio_vec3_from_floats(colors + 4 * i) : dio_vec3(1, 1, 1),
                               4);
        else if (self->fragment)
            g_string_append_len(self->out, (const char[]){DIO_MARK, DIO_MARK_FILLER}, 2);
    }
    dio_mat4_from_axes(dio_vec3_cross(y, z), dio_vec3_cross(z, x), dio_vec3_cross(x, y),
                       dio_vec3(0, 0, 0), &cofactors);
    for (gsize i = 0; normals && i < piece->n_vertices; i++) {
        const DioVec3 normal = dio_vec3_normalize(
            dio_mat4_transform_vector(&cofactors, dio_vec3_from_floats(normals + 3 * i)));
        dio_obj_put_vector(self->out, "\nvn",
                           dio_gltf_turn_vector(dio_vec3_scale(normal, side), DIO_TO_GLTF), 4);
    }
}

/* FALSE if it has none. */
static gboolean put_uvs(DioObjWriter *self, const DioBakedPiece *piece)
{
    const DioFinishMap *map =
        dio_obj_get_first_map(self->bake->palette.finishes->pdata[piece->finish]);
    const float *uvs = dio_bytes_elements(piece->uv_sets[map ? map->uv_set : 0], 1, NULL);
    DioMat4 matrix = dio_mat4_identity;

    if (map)
        dio_finish_map_get_matrix(map, &matrix);
    for (gsize i = 0; uvs && i < piece->n_vertices; i++) {
        const DioVec3 uv =
            dio_mat4_transform_point(&matrix, dio_vec3(uvs[2 * i], uvs[2 * i + 1], 0));
        dio_obj_put_fixed(g_string_append(self->out, "\nvt"), uv.x, 6);
        dio_obj_put_fixed(self->out, uv.y, 6);
    }
    return uvs != NULL;
}

static char *put_index_before(const DioObjWriter *self, char *start, guint counter, guint64 index,
                              char separator)
{
    const gboolean is_marked = self->fragment && index > 0;

    for (; index > 0; index /= 10)
        *--start = (char) ('0' + index % 10);
    if (is_marked) {
        *--start = (char) (DIO_MARK_COUNTED + counter);
        *--start = DIO_MARK;
    }
    *--start = separator;
    return start;
}

/* @size is 3 for triangles, which alone have coordinates and normals. */
static void put_elements(DioObjWriter *self, GBytes *list, gsize size, gboolean has_uvs,
                         gboolean has_normals, gboolean reversed)
{
    gsize count;
    const guint32 *corners = dio_bytes_elements(list, size * sizeof(guint32), &count);
    char buffer[256];
    char *const end = buffer + sizeof buffer;

    for (gsize i = 0; i < count; i++) {
        char *start = end;
        for (gsize c = 0; c < size; c++) {
            const guint64 index = corners[i * size + (reversed ? c : size - 1 - c)] + 1;
            if (has_normals)
                start =
                    put_index_before(self, start, DIO_OBJ_NORMALS, self->n_normals + index, '/');
            if (has_normals || has_uvs)
                start = put_index_before(self, start, DIO_OBJ_UVS,
                                         has_uvs ? self->n_uvs + index : 0, '/');
            start =
                put_index_before(self, start, DIO_OBJ_POSITIONS, self->n_positions + index, ' ');
        }
        *--start = "plf"[size - 1];
        *--start = '\n';
        g_string_append_len(self->out, start, end - start);
    }
}

/* A pivot or an origin puts unnamed nodes between a @leaf and the Transform that names it. */
static const DioNode *find_named(const DioBake *bake, const DioBakedNode *node, const DioNode *leaf)
{
    while (!leaf->object.name && (!node->source || !node->source->object.name) &&
           node->parent != DIO_NO_INDEX)
        node = dio_bake_get_node(bake, node->parent);
    return node->source && node->source->object.name &&
                   (node->carried == leaf || node->source->object.type == &dio_transform_type)
               ? node->source
               : leaf;
}

static gboolean add_instance(gpointer data, const DioBakedNode *node, const DioMat4 *world,
                             GError **error)
{
    DioObjWriter *self = data;
    const DioBakedMesh *mesh = self->bake->meshes->pdata[node->mesh];
    const DioNode *named = find_named(self->bake, node, mesh->source);
    const char *unnamed = self->bake->name ? self->bake->name : dio_object_get_label(named);
    g_autofree char *word =
        dio_obj_make_word(named->object.name && *named->object.name ? named->object.name : unnamed);
    g_autofree char *name =
        self->fragment ? dio_obj_number_name(self, word, DIO_OBJ_OBJECTS) : g_steal_pointer(&word);
    const int places = count_places(mesh, world);

    g_string_append(self->out, "\no ");
    g_string_append(self->out, name);
    /* Some readers join the objects that have one name. */
    if (!g_hash_table_add(self->objects, g_steal_pointer(&name)))
        g_string_append_printf(self->out, ".%u", ++self->n_repeated);
    for (guint i = 0; i < mesh->n_pieces; i++) {
        const DioBakedPiece *piece = &mesh->pieces[i];

        put_vertices(self, piece, world, places);
        const gboolean has_uvs = put_uvs(self, piece);
        g_string_append(self->out, "\nusemtl ");
        g_string_append(self->out, self->names->pdata[piece->finish]);
        put_elements(self, piece->triangles, 3, has_uvs, piece->normals != NULL,
                     dio_mat4_determinant(world) < 0);
        put_elements(self, piece->lines, 2, FALSE, FALSE, FALSE);
        put_elements(self, piece->points, 1, FALSE, FALSE, FALSE);
        self->n_positions += piece->n_vertices;
        self->n_uvs += has_uvs ? piece->n_vertices : 0;
        self->n_normals += piece->normals ? piece->n_vertices : 0;
    }
    return TRUE;
}

static gboolean has_colors(const DioBake *bake)
{
    for (guint i = 0; i < bake->meshes->len; i++) {
        const DioBakedMesh *mesh = bake->meshes->pdata[i];
        for (guint j = 0; j < mesh->n_pieces; j++)
            if (mesh->pieces[j].colors)
                return TRUE;
    }
    return FALSE;
}

/* Whether any node but the root holds several. */
static gboolean has_groups(const DioBake *bake)
{
    g_autofree guint *held = g_new0(guint, bake->nodes->len);

    for (guint i = 0; i < bake->nodes->len; i++) {
        const DioBakedNode *node = &g_array_index(bake->nodes, DioBakedNode, i);

        held[i] = node->mesh != DIO_NO_INDEX;
        if (node->parent != DIO_NO_INDEX && node->parent > 0 && ++held[node->parent] > 1)
            return TRUE;
    }
    return FALSE;
}

static void init_writer(DioObjWriter *self, const DioBake *bake, GString *out)
{
    *self = (DioObjWriter){bake,
                           bake->output,
                           out,
                           g_ptr_array_new_with_free_func(g_free),
                           dio_pictures_new(),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           .has_colors = has_colors(bake)};
}

static void clear_writer(DioObjWriter *self)
{
    g_ptr_array_unref(self->names);
    g_hash_table_unref(self->pictures);
    g_hash_table_unref(self->objects);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioObjWriter, clear_writer)

static gboolean make_fragment(DioBake *bake, DioFragment *out, GError **error)
{
    g_auto(DioObjWriter) self;

    init_writer(&self, bake, out->sections[DIO_OBJ_BODY]);
    self.fragment = out;
    if (!dio_obj_put_materials(&self, out->sections[DIO_OBJ_LIBRARY], error) ||
        !dio_bake_for_each_instance(bake, MAX_PRIMITIVES, add_instance, &self, error))
        return FALSE;
    out->counts[DIO_OBJ_POSITIONS] = self.n_positions;
    out->counts[DIO_OBJ_UVS] = self.n_uvs;
    out->counts[DIO_OBJ_NORMALS] = self.n_normals;
    g_string_append(out->tags, self.has_colors ? DIO_OBJ_HAS_COLORS : "");
    return TRUE;
}

const DioJoinery dio_obj_joinery = {DIO_BAKE_LOOKS, make_fragment};

static void put_place(const DioObjWriter *self)
{
    g_autofree char *origin = dio_output_format_origin(self->output);
    g_autofree char *crs = g_strdup(dio_scene_get_context(self->output->scene)->crs);

    for (char *at = crs; origin && *at; at++)
        if ((guchar) *at < ' ' || *at == '\\')
            *at = ' ';
    if (origin)
        g_string_append_printf(self->out, "\n# crs: %s\n# crs-origin: %s", crs, origin);
    dio_output_lose_place(self->output);
}

/* @joining may be NULL. */
static gboolean add_library(DioObjWriter *self, DioJoining *joining, GError **error)
{
    g_autoptr(GString) out = g_string_new("# " DIO_GENERATOR " " DIO_VERSION);
    const char *name;

    if (!dio_obj_put_materials(self, out, error))
        return FALSE;
    if (self->names->len == 0 &&
        !(joining && dio_joining_get_joint(joining)->sizes[DIO_OBJ_LIBRARY] > 0))
        return TRUE;
    if (joining) {
        name = dio_joining_name_part(joining, DIO_MTL_EXTENSION, FALSE);
        dio_joining_open(joining, FALSE);
        dio_put_mark(out, DIO_MARK_SECTION, DIO_OBJ_LIBRARY);
        dio_joining_put_outline(joining, g_string_append_c(out, '\n'));
    } else {
        g_autoptr(GBytes) text =
            g_string_free_to_bytes(g_string_append_c(g_steal_pointer(&out), '\n'));
        name = dio_output_add_file(self->output, NULL, DIO_MTL_EXTENSION, text);
    }
    g_string_append_printf(self->out, "\nmtllib %s", name);
    return !joining || dio_joining_close(joining, error);
}

static gboolean join(const DioObjWriter *self, DioJoining *joining, GError **error)
{
    DioSeam *joint = dio_joining_get_joint(joining);

    joint->bases[DIO_OBJ_POSITIONS] = self->n_positions;
    joint->bases[DIO_OBJ_UVS] = self->n_uvs;
    joint->bases[DIO_OBJ_NORMALS] = self->n_normals;
    joint->filler = self->has_colors ? " 1 1 1" : "";
    dio_joining_open(joining, TRUE);
    dio_put_mark(self->out, DIO_MARK_SECTION, DIO_OBJ_BODY);
    dio_joining_put_outline(joining, g_string_append_c(self->out, '\n'));
    return dio_joining_close(joining, error);
}

gboolean dio_export_obj(DioOutput *output, GError **error)
{
    DioJoining *joining = NULL;

    if (dio_output_has_tiles(output) && !(joining = dio_joining_start(output, 0, NULL, error)))
        return FALSE;

    g_autoptr(DioBake) bake = dio_bake_new(output, DIO_BAKE_LOOKS, error);
    if (!bake)
        return FALSE;

    g_auto(DioObjWriter) self;
    init_writer(&self, bake, output->bytes);
    self.has_colors |= joining && dio_joining_get_joint(joining)->tags->len > 0;
    g_string_append(self.out, "# " DIO_GENERATOR " " DIO_VERSION);
    g_string_append(self.out, joining ? DIO_FROM_TILES : "");
    put_place(&self);
    if (!add_library(&self, joining, error) ||
        !dio_bake_for_each_instance(bake, MAX_PRIMITIVES, add_instance, &self, error))
        return FALSE;
    if (has_groups(bake))
        dio_output_lose(output, NULL, _("Groups are not kept: each shape stands in the world"));
    if (joining)
        return join(&self, joining, error);
    g_string_append_c(self.out, '\n');
    return TRUE;
}
