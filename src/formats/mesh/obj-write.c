/* Wavefront OBJ and its MTL: an object for each instance of a mesh, in the world, with Y up. */
#include "config.h"
#include "core/number.h"
#include "formats/export/bake/bake.h"
#include "formats/export/export.h"
#include "formats/export/losses.h"
#include "formats/export/picture.h"
#include "formats/gltf/conventions.h"
#include "formats/mesh/mesh-formats.h"
#include "formats/stream/joining.h"
#include "formats/stream/usage.h"
#include "scene/nodes/transform.h"

#include <glib/gi18n-lib.h>

/* About a gigabyte and a half. */
#define MAX_PRIMITIVES 10000000

/* The sections and the counters of a fragment. */
enum { BODY, LIBRARY };
enum { POSITIONS, UVS, NORMALS, MATERIALS, OBJECTS };
/* Its tag. */
#define HAS_COLORS "colors"

typedef struct {
    const DioBake *bake;
    DioOutput *output;
    GString *out;
    GPtrArray *names; /* of the finishes */
    GHashTable *pictures;
    GHashTable *objects; /* the set of their names */
    guint n_repeated;
    gboolean has_colors; /* readers expect them on every vertex or on none */
    guint64 n_positions, n_uvs, n_normals;
    DioFragment *fragment; /* that it makes; or NULL */
} Writer;

/* Appends @number, rounded to @places, and a space before it. Most of the file is these. */
static void put_fixed(GString *out, double number, int places)
{
    static const double units[] = {1,   1e1, 1e2, 1e3,  1e4,  1e5, 1e6,
                                   1e7, 1e8, 1e9, 1e10, 1e11, 1e12};
    const double scaled = fabs(number) * units[places] + 0.5;
    char buffer[40];
    char *const end = buffer + sizeof buffer, *start = end;

    if (!(scaled < 1e18)) {
        g_string_append_c(out, ' ');
        dio_append_double(out, isfinite(number) ? number : 0);
        return;
    }
    guint64 digits = (guint64) scaled;
    const gboolean negative = number < 0 && digits > 0;
    for (; places > 0 && digits % 10 == 0; places--)
        digits /= 10;
    for (int place = 0; digits > 0 || place <= places; place++, digits /= 10) {
        if (place == places && place > 0)
            *--start = '.';
        *--start = (char) ('0' + digits % 10);
    }
    if (negative)
        *--start = '-';
    *--start = ' ';
    g_string_append_len(out, start, end - start);
}

static void put_vector(GString *out, const char *keyword, DioVec3 vector, int places)
{
    g_string_append(out, keyword);
    put_fixed(out, vector.x, places);
    put_fixed(out, vector.y, places);
    put_fixed(out, vector.z, places);
}

/* One word that neither starts a comment nor continues the line. The caller frees it. */
static char *make_word(const char *name)
{
    char *word = g_strdup(name);

    for (char *at = word; *at; at++)
        if ((guchar) *at <= ' ' || *at == '#' || *at == '\\')
            *at = '_';
    return word;
}

/* The map whose coordinates the file holds, or NULL. */
static const DioFinishMap *get_first_map(const DioFinish *finish)
{
    for (guint role = 0; role < DIO_N_MAPS; role++)
        if (finish->maps[role].texture)
            return &finish->maps[role];
    return NULL;
}

static gboolean lie_alike(const DioFinishMap *a, const DioFinishMap *b)
{
    return a->angle == b->angle && a->offset.x == b->offset.x && a->offset.y == b->offset.y &&
           a->scale.x == b->scale.x && a->scale.y == b->scale.y;
}

/* Whether a scale and an offset lead from the coordinates of @first to those of @map. */
static gboolean can_follow(const DioFinishMap *map, const DioFinishMap *first)
{
    return map->uv_set == first->uv_set &&
           (lie_alike(map, first) ||
            (map->angle == 0 && first->angle == 0 && first->scale.x != 0 && first->scale.y != 0));
}

static gboolean put_map(Writer *self, GString *out, const char *keyword, const DioFinish *finish,
                        DioMapRole role, GError **error)
{
    const DioFinishMap *map = &finish->maps[role], *first = get_first_map(finish);
    const DioTexture *texture = map->texture;
    DioPicture *picture = dio_pictures_get(self->pictures, self->output, map, error);

    if (!picture)
        return FALSE;
    if (!picture->file && !self->fragment)
        picture->file = dio_output_add_file(self->output, picture->stem,
                                            dio_picture_get_extension(picture), picture->contents);
    const DioWrap s = texture->sampler.wrap_s, t = texture->sampler.wrap_t;
    const gboolean clamps = s >= DIO_WRAP_CLAMP_TO_EDGE && t >= DIO_WRAP_CLAMP_TO_EDGE;
    if (!clamps && (s != DIO_WRAP_REPEAT || t != DIO_WRAP_REPEAT))
        dio_output_lose(self->output, texture, _("it repeats both ways"));
    g_string_append_printf(out, "\n%s%s", keyword, clamps ? " -clamp on" : "");
    if (role == DIO_MAP_NORMAL && finish->normal_strength != 1)
        put_fixed(g_string_append(out, " -bm"), finish->normal_strength, 6);
    if (!lie_alike(map, first)) {
        const DioVec3 scale = {map->scale.x / first->scale.x, map->scale.y / first->scale.y, 1};

        put_vector(out, " -s", scale, 6);
        put_vector(out, " -o",
                   dio_vec3(map->offset.x - scale.x * first->offset.x,
                            map->offset.y - scale.y * first->offset.y, 0),
                   6);
    }
    if (self->fragment)
        dio_put_mark(g_string_append_c(out, ' '), DIO_MARK_PICTURE,
                     dio_fragment_add_picture(self->fragment, picture->contents));
    else
        g_string_append_printf(out, " %s", picture->file);
    return TRUE;
}

static void put_color(GString *out, const char *keyword, DioColor color)
{
    put_vector(out, keyword, dio_vec3(color.r, color.g, color.b), 6);
}

static gboolean put_material(Writer *self, GString *out, const DioFinish *finish, GError **error)
{
    static const char *const keywords[DIO_N_MAPS] = {
        [DIO_MAP_BASE_COLOR] = "map_Kd", [DIO_MAP_NORMAL] = "norm", [DIO_MAP_EMISSION] = "map_Ke"};
    const DioFinishMap *first = get_first_map(finish);

    put_color(out, "\nKa", finish->color);
    put_color(out, "\nKd", finish->color);
    put_color(out, "\nKs", finish->specular);
    put_color(out, "\nKe", finish->emission);
    put_fixed(g_string_append(out, "\nNs"), finish->shininess, 6);
    put_fixed(g_string_append(out, "\nd"),
              finish->alpha_mode == DIO_ALPHA_BLEND ? finish->color.a : 1, 6);
    g_string_append(out, finish->unlit ? "\nillum 0" : "\nillum 2");
    if (finish->is_physical) {
        put_fixed(g_string_append(out, "\nPr"), finish->roughness, 6);
        put_fixed(g_string_append(out, "\nPm"), finish->metallic, 6);
    }
    if (!finish->two_sided)
        dio_output_lose(self->output, NULL, _("Back faces are no longer culled"));
    if (finish->alpha_mode == DIO_ALPHA_MASK)
        dio_output_lose(self->output, NULL, _("Cut-out surfaces are blended instead"));

    for (guint role = 0; role < DIO_N_MAPS; role++) {
        const DioFinishMap *map = &finish->maps[role];
        if (!map->texture)
            continue;
        if (!keywords[role] || !can_follow(map, first))
            dio_output_lose(self->output, map->texture, _("the format has no place for this map"));
        else if (!put_map(self, out, keywords[role], finish, role, error))
            return FALSE;
    }

    const DioFinishMap *color = &finish->maps[DIO_MAP_BASE_COLOR];
    return !color->texture || finish->alpha_mode == DIO_ALPHA_OPAQUE ||
           !dio_image_is_translucent(dio_texture_get_image(color->texture, NULL)) ||
           put_map(self, out, "map_d", finish, DIO_MAP_BASE_COLOR, error);
}

/* A name that no other fragment has, nor what is not paged. The caller frees it. */
static char *number_name(const Writer *self, const char *stem, guint counter)
{
    GString *name = g_string_append_c(g_string_new(stem), '@');

    dio_put_mark(name, (char) (DIO_MARK_COUNTED + counter), ++self->fragment->counts[counter]);
    return g_string_free(name, FALSE);
}

static gboolean put_materials(Writer *self, GString *out, GError **error)
{
    const GPtrArray *finishes = self->bake->palette.finishes;
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < finishes->len; i++) {
        const DioFinish *finish = finishes->pdata[i];
        g_autofree char *stem =
            make_word(finish->name && *finish->name ? finish->name : "Material");
        char *name = self->fragment ? number_name(self, stem, MATERIALS) : g_strdup(stem);

        for (guint number = i + 1; g_hash_table_contains(taken, name); number++) {
            g_free(name);
            name = g_strdup_printf("%s.%u", stem, number);
        }
        g_hash_table_add(taken, name);
        g_ptr_array_add(self->names, name);
        g_string_append_printf(out, "\n\nnewmtl %s", name);
        if (!put_material(self, out, finish, error))
            return FALSE;
    }
    return TRUE;
}

/* Enough to tell a mesh's vertices apart as its floats do, wherever it stands. */
static int count_places(const DioBakedMesh *mesh, const DioMat4 *world)
{
    const double size = mesh->source->bound.radius * dio_mat4_max_scale(world);
    return size > 0 ? (int) CLAMP(6.5 - log10(size), 4, 12) : 6;
}

static void put_vertices(Writer *self, const DioBakedPiece *piece, const DioMat4 *world, int places)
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
        put_vector(self->out, "\nv", dio_gltf_turn_vector(at, DIO_TO_GLTF), places);
        if (self->has_colors)
            put_vector(self->out, "",
                       colors ? dio_vec3_from_floats(colors + 4 * i) : dio_vec3(1, 1, 1), 4);
        else if (self->fragment)
            g_string_append_len(self->out, (const char[]){DIO_MARK, DIO_MARK_FILLER}, 2);
    }
    dio_mat4_from_axes(dio_vec3_cross(y, z), dio_vec3_cross(z, x), dio_vec3_cross(x, y),
                       dio_vec3(0, 0, 0), &cofactors);
    for (gsize i = 0; normals && i < piece->n_vertices; i++) {
        const DioVec3 normal = dio_vec3_normalize(
            dio_mat4_transform_vector(&cofactors, dio_vec3_from_floats(normals + 3 * i)));
        put_vector(self->out, "\nvn",
                   dio_gltf_turn_vector(dio_vec3_scale(normal, side), DIO_TO_GLTF), 4);
    }
}

/* FALSE if it has none. */
static gboolean put_uvs(Writer *self, const DioBakedPiece *piece)
{
    const DioFinishMap *map = get_first_map(self->bake->palette.finishes->pdata[piece->finish]);
    const float *uvs = dio_bytes_elements(piece->uv_sets[map ? map->uv_set : 0], 1, NULL);
    DioMat4 matrix = dio_mat4_identity;

    if (map)
        dio_finish_map_get_matrix(map, &matrix);
    for (gsize i = 0; uvs && i < piece->n_vertices; i++) {
        const DioVec3 uv =
            dio_mat4_transform_point(&matrix, dio_vec3(uvs[2 * i], uvs[2 * i + 1], 0));
        put_fixed(g_string_append(self->out, "\nvt"), uv.x, 6);
        put_fixed(self->out, uv.y, 6);
    }
    return uvs != NULL;
}

static char *put_index_before(const Writer *self, char *start, guint counter, guint64 index,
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
static void put_elements(Writer *self, GBytes *list, gsize size, gboolean has_uvs,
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
                start = put_index_before(self, start, NORMALS, self->n_normals + index, '/');
            if (has_normals || has_uvs)
                start = put_index_before(self, start, UVS, has_uvs ? self->n_uvs + index : 0, '/');
            start = put_index_before(self, start, POSITIONS, self->n_positions + index, ' ');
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
    Writer *self = data;
    const DioBakedMesh *mesh = self->bake->meshes->pdata[node->mesh];
    const DioNode *named = find_named(self->bake, node, mesh->source);
    const char *unnamed = self->bake->name ? self->bake->name : dio_object_get_label(named);
    g_autofree char *word =
        make_word(named->object.name && *named->object.name ? named->object.name : unnamed);
    g_autofree char *name =
        self->fragment ? number_name(self, word, OBJECTS) : g_steal_pointer(&word);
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

static void init_writer(Writer *self, const DioBake *bake, GString *out)
{
    *self = (Writer){bake,
                     bake->output,
                     out,
                     g_ptr_array_new_with_free_func(g_free),
                     dio_pictures_new(),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     .has_colors = has_colors(bake)};
}

static void clear_writer(Writer *self)
{
    g_ptr_array_unref(self->names);
    g_hash_table_unref(self->pictures);
    g_hash_table_unref(self->objects);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Writer, clear_writer)

static gboolean make_fragment(DioBake *bake, DioFragment *out, GError **error)
{
    g_auto(Writer) self;

    init_writer(&self, bake, out->sections[BODY]);
    self.fragment = out;
    if (!put_materials(&self, out->sections[LIBRARY], error) ||
        !dio_bake_for_each_instance(bake, MAX_PRIMITIVES, add_instance, &self, error))
        return FALSE;
    out->counts[POSITIONS] = self.n_positions;
    out->counts[UVS] = self.n_uvs;
    out->counts[NORMALS] = self.n_normals;
    g_string_append(out->tags, self.has_colors ? HAS_COLORS : "");
    return TRUE;
}

const DioJoinery dio_obj_joinery = {DIO_BAKE_LOOKS, make_fragment};

static void put_place(const Writer *self)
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
static gboolean add_library(Writer *self, DioJoining *joining, GError **error)
{
    g_autoptr(GString) out = g_string_new("# " DIO_GENERATOR " " DIO_VERSION);
    const char *name;

    if (!put_materials(self, out, error))
        return FALSE;
    if (self->names->len == 0 && !(joining && dio_joining_get_joint(joining)->sizes[LIBRARY] > 0))
        return TRUE;
    if (joining) {
        name = dio_joining_name_part(joining, DIO_MTL_EXTENSION, FALSE);
        dio_joining_open(joining, FALSE);
        dio_put_mark(out, DIO_MARK_SECTION, LIBRARY);
        dio_joining_put_outline(joining, g_string_append_c(out, '\n'));
    } else {
        g_autoptr(GBytes) text =
            g_string_free_to_bytes(g_string_append_c(g_steal_pointer(&out), '\n'));
        name = dio_output_add_file(self->output, NULL, DIO_MTL_EXTENSION, text);
    }
    g_string_append_printf(self->out, "\nmtllib %s", name);
    return !joining || dio_joining_close(joining, error);
}

static gboolean join(const Writer *self, DioJoining *joining, GError **error)
{
    DioJoint *joint = dio_joining_get_joint(joining);

    joint->bases[POSITIONS] = self->n_positions;
    joint->bases[UVS] = self->n_uvs;
    joint->bases[NORMALS] = self->n_normals;
    joint->filler = self->has_colors ? " 1 1 1" : "";
    dio_joining_open(joining, TRUE);
    dio_put_mark(self->out, DIO_MARK_SECTION, BODY);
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

    g_auto(Writer) self;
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
