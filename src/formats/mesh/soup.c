#include "formats/mesh/soup.h"
#include "core/limits.h"
#include "scene/cloud/cloud.h"
#include "scene/far-pivot.h"
#include "scene/nodes/shape.h"
#include "scene/nodes/transform.h"

#include <glib/gi18n-lib.h>

/* So that a mesh's colours, its widest array, still fit a project. */
#define MAX_VERTICES (DIO_MAX_ARRAY_BYTES / sizeof(float[4]))
/* Rounding is worth a word from a millimetre, where that is also a hundredth of an edge. */
#define LEAST_ROUNDING 1e-3
#define EDGE_SHARE 0.01

static void part_free(gpointer data)
{
    DioSoupPart *self = data;

    for (gsize i = 0; i < G_N_ELEMENTS(self->corners); i++)
        dio_pile_clear(&self->corners[i]);
    dio_pile_clear(&self->polygons);
    g_free(self);
}

static gpointer create(const DioSoup *self, const DioType *type, gpointer owner, const char *field)
{
    gpointer object = dio_graph_create(dio_scene_get_graph(self->file->scene), type);

    dio_object_link(owner, field, object);
    return object;
}

void dio_soup_init(DioSoup *self, DioMeshFile *file)
{
    *self = (DioSoup){file, .parts = g_ptr_array_new_with_free_func(part_free)};
    create(self, &dio_group_type, file->scene, "root");
}

void dio_soup_clear(DioSoup *self)
{
    DioPile *piles[] = {&self->positions, &self->uvs, &self->normals, &self->colors, &self->firsts};

    for (gsize i = 0; i < G_N_ELEMENTS(piles); i++)
        dio_pile_clear(piles[i]);
    dio_joiner_clear(&self->extras);
    g_clear_pointer(&self->parts, g_ptr_array_unref);
}

gpointer dio_soup_add_node(DioSoup *self, gpointer parent, const char *name)
{
    if (!name || !*name)
        return parent;

    DioObject *node = create(self, &dio_transform_type, parent, "children");
    node->name = g_strdup(name);
    return node;
}

gpointer dio_soup_add_shape(DioSoup *self, gpointer parent)
{
    return create(self, &dio_shape_type, parent, "children");
}

DioSoupPart *dio_soup_add_part(DioSoup *self, gpointer shape, DioStateSet *state)
{
    DioSoupPart *part = g_new(DioSoupPart, 1);

    *part = (DioSoupPart){shape, state};
    g_ptr_array_add(self->parts, part);
    return part;
}

guint32 dio_soup_add_vertex(DioSoup *self, DioSoupVertex vertex)
{
    const gsize n_firsts = DIO_PILE_COUNT(&self->firsts, DioSoupVertex);

    if (vertex.position < self->n_positions) {
        if (vertex.position >= n_firsts) {
            const gsize size = (vertex.position + 1 - n_firsts) * sizeof vertex;
            memset(dio_pile_add(&self->firsts, size), 0xff, size);
        }

        DioSoupVertex *first = (DioSoupVertex *) self->firsts.data + vertex.position;
        if (first->position == DIO_SOUP_NONE) {
            *first = vertex;
            return vertex.position;
        }
    }
    return DIO_SOUP_EXTRA + dio_joiner_add(&self->extras, &vertex, sizeof vertex);
}

void dio_soup_add_triangles(DioSoup *self, DioSoupPart *part, const DioPile *corners)
{
    memcpy(dio_pile_add(&part->corners[2], corners->size), corners->data, corners->size);
    self->n_corners += DIO_PILE_COUNT(corners, guint32);
}

gboolean dio_soup_check_size(const DioSoup *self, GError **error)
{
    const gsize largest = MAX(MAX(self->uvs.size, self->normals.size), self->colors.size);

    return (self->n_positions + self->extras.count <= MAX_VERTICES &&
            MAX(largest, self->n_corners * sizeof(guint32)) <= DIO_MAX_ARRAY_BYTES &&
            dio_graph_count(dio_scene_get_graph(self->file->scene)) + self->parts->len <=
                DIO_MAX_OBJECTS) ||
           dio_mesh_file_fail(self->file, 0, error, _("the model is too large"));
}

gboolean dio_soup_fail_corner(const DioSoup *self, guint line, double number, GError **error)
{
    return dio_mesh_file_fail(self->file, line, error, _("there is no vertex %.15g"), number);
}

/* The vertices of the part that is being made a mesh. */
typedef struct {
    DioSoup *soup;
    guint32 *places;  /* of each vertex of the soup among these, plus one; or 0 */
    DioPile vertices; /* DioSoupVertex */
    DioPile numbers;  /* theirs in the soup, as indices of `places` */
    DioPile positions;
} Selection;

/* Makes the corners of @part count its own vertices. */
static void select_vertices(Selection *self, DioSoupPart *part)
{
    const DioSoup *soup = self->soup;
    const guint32 n_positions = (guint32) soup->n_positions;
    guint32 count = 0;

    if (!self->places)
        self->places = g_new0(guint32, (gsize) n_positions + soup->extras.count);
    self->vertices.size = self->numbers.size = self->positions.size = 0;
    for (gsize list = 0; list < G_N_ELEMENTS(part->corners); list++) {
        guint32 *corners = part->corners[list].data;

        for (gsize i = 0, n = DIO_PILE_COUNT(&part->corners[list], guint32); i < n; i++) {
            const guint32 own = corners[i];
            const guint32 number = own < DIO_SOUP_EXTRA ? own : own - DIO_SOUP_EXTRA + n_positions;

            if (!self->places[number]) {
                const DioSoupVertex *found = dio_soup_find_vertex(soup, own);
                const DioSoupVertex vertex = found ? *found : (DioSoupVertex){own, own, own, own};

                self->places[number] = ++count;
                *DIO_PILE_ADD(&self->numbers, guint32, 1) = number;
                *DIO_PILE_ADD(&self->vertices, DioSoupVertex, 1) = vertex;
                *DIO_PILE_ADD(&self->positions, DioVec3, 1) =
                    dio_soup_get_position(soup, vertex.position);
            }
            corners[i] = self->places[number] - 1;
        }
    }
    for (guint32 i = 0; i < count; i++)
        self->places[((const guint32 *) self->numbers.data)[i]] = 0;
}

/* The elements of @pool that the @member of each vertex names, or NULL if none does. */
static GBytes *gather(const Selection *self, const DioPile *pool, gsize member, gsize width,
                      float fallback)
{
    const gsize count = DIO_PILE_COUNT(&self->vertices, DioSoupVertex);
    const gsize n_pooled = DIO_PILE_COUNT(pool, float) / width;
    const DioSoupVertex *vertices = self->vertices.data;
    const float *pooled = pool->data;
    g_autofree float *out = n_pooled > 0 ? g_new(float, count *width) : NULL;
    gboolean has_any = FALSE;

    for (gsize i = 0; out && i < count; i++) {
        const guint32 place = G_STRUCT_MEMBER(guint32, &vertices[i], member);

        has_any |= place < n_pooled;
        for (gsize k = 0; k < width; k++)
            out[i * width + k] = place < n_pooled ? pooled[place * width + k] : fallback;
    }
    return has_any ? g_bytes_new_take(g_steal_pointer(&out), count * width * sizeof(float)) : NULL;
}

void dio_mesh_drop_idle_normals(DioMesh *mesh)
{
    gsize count;
    const float *numbers = dio_bytes_elements(mesh->normals, sizeof *numbers, &count);

    for (gsize i = 0; i < count; i++)
        if (numbers[i] != 0)
            return;
    g_clear_pointer(&mesh->normals, g_bytes_unref);
}

static gboolean has_short_edge(const DioSoupPart *part, const DioVec3 *points, double length)
{
    for (gsize width = 2; width <= 3; width++) {
        const guint32 *corners = part->corners[width - 1].data;

        for (gsize i = 0; i < DIO_PILE_COUNT(&part->corners[width - 1], guint32); i++) {
            const double edge = dio_vec3_distance(points[corners[i]],
                                                  points[corners[i - i % width + (i + 1) % width]]);
            if (edge > 0 && edge < length)
                return TRUE;
        }
    }
    return FALSE;
}

/* One origin cannot serve a mesh that has fine detail in places far apart. */
static void set_positions(DioSoup *self, const DioSoupPart *part, DioMesh *mesh,
                          const DioPile *positions)
{
    const double *exact = positions->data;
    const gsize count = DIO_PILE_COUNT(positions, DioVec3);

    dio_mesh_set_precise_positions(mesh, exact, count);

    const DioVec3 origin = dio_mesh_get_origin(mesh);
    const double offsets[] = {origin.x, origin.y, origin.z};
    const float *rounded = g_bytes_get_data(mesh->positions, NULL);
    double rounding = 0;
    for (gsize i = 0; i < 3 * count; i += 3) {
#pragma GCC unroll 3
        for (gsize k = 0; k < 3; k++) {
            if (fabs(exact[i + k]) <= G_MAXFLOAT)
                rounding = MAX(rounding, fabs(rounded[i + k] + offsets[k] - exact[i + k]));
            else
                self->has_bad_numbers = TRUE;
        }
    }
    if (rounding > LEAST_ROUNDING && (part->corners[1].size + part->corners[2].size == 0 ||
                                      has_short_edge(part, positions->data, rounding / EDGE_SHARE)))
        dio_mesh_file_remark(self->file, 0, "%s",
                             _("a mesh reaches so far that its vertices lose precision"));
}

/* One run each for points, lines and triangles. */
static void set_corners(DioMesh *mesh, DioSoupPart *part)
{
    static const gint32 modes[] = {DIO_PRIMITIVE_POINTS, DIO_PRIMITIVE_LINES,
                                   DIO_PRIMITIVE_TRIANGLES};
    DioPile *indices = NULL;
    guint32 lengths[3];
    gint32 run_modes[3] = {DIO_PRIMITIVE_POINTS};
    gsize n_runs = 0;

    for (gsize i = G_N_ELEMENTS(modes); i-- > 0;) {
        DioPile *corners = &part->corners[i];

        if (corners->size == 0)
            continue;
        lengths[n_runs] = (guint32) DIO_PILE_COUNT(corners, guint32);
        run_modes[n_runs++] = modes[i];
        if (indices)
            memcpy(dio_pile_add(indices, corners->size), corners->data, corners->size);
        else
            indices = corners;
    }
    mesh->mode = run_modes[0];
    mesh->indices = indices ? dio_pile_take(indices) : NULL;
    if (n_runs > 1) {
        mesh->run_lengths = g_bytes_new(lengths, n_runs * sizeof *lengths);
        mesh->run_modes = g_bytes_new(run_modes, n_runs * sizeof *run_modes);
    }
}

static void make_mesh(Selection *self, DioSoupPart *part)
{
    DioSoup *soup = self->soup;
    DioMesh *mesh = create(soup, &dio_mesh_type, part->shape, "geometry");

    dio_object_link(mesh, "state", part->state);
    if (part->takes_all) {
        mesh->uv = dio_pile_take(&soup->uvs);
        mesh->normals = dio_pile_take(&soup->normals);
        mesh->colors = dio_pile_take(&soup->colors);
    } else {
        select_vertices(self, part);
        mesh->uv = gather(self, &soup->uvs, offsetof(DioSoupVertex, uv), 2, 0);
        mesh->normals = gather(self, &soup->normals, offsetof(DioSoupVertex, normal), 3, 0);
        mesh->colors = gather(self, &soup->colors, offsetof(DioSoupVertex, color), 4, 1);
    }
    dio_mesh_drop_idle_normals(mesh);
    if (part->takes_all && soup->is_single)
        mesh->positions = dio_pile_take(&soup->positions);
    else
        set_positions(soup, part, mesh, part->takes_all ? &soup->positions : &self->positions);
    set_corners(mesh, part);
    if (part->takes_all && !mesh->indices && soup->n_positions >= DIO_CLOUD_LEAST)
        dio_mesh_close_gaps(mesh);
}

/* Some writers count colours to 255, though they write them as fractions are written. */
static void settle_colors(DioPile *colors)
{
    float *numbers = colors->data;
    const gsize count = DIO_PILE_COUNT(colors, float);
    float largest[2] = {0}; /* of the colours, and of alpha */

    for (gsize i = 0; i < count; i++)
        largest[i % 4 == 3] = MAX(largest[i % 4 == 3], numbers[i]);
    for (gsize i = 0; i < count; i++) {
        if (numbers[i] == DIO_SOUP_FULL)
            numbers[i] = 1;
        else if (largest[i % 4 == 3] > 2)
            numbers[i] /= 255;
    }
}

/* Whether each position has one vertex, and the pools have its attributes at its own number. */
static gboolean is_aligned(const DioSoup *self)
{
    const DioSoupVertex *firsts = self->firsts.data;
    const gsize count = self->n_positions;
    const gsize n_uvs = DIO_PILE_COUNT(&self->uvs, float[2]),
                n_normals = DIO_PILE_COUNT(&self->normals, float[3]),
                n_colors = DIO_PILE_COUNT(&self->colors, float[4]);
    gboolean aligned = self->extras.count == 0 &&
                       DIO_PILE_COUNT(&self->firsts, DioSoupVertex) == count &&
                       (n_uvs == 0 || n_uvs == count) && (n_normals == 0 || n_normals == count) &&
                       (n_colors == 0 || n_colors == count);

    for (gsize i = 0; aligned && i < count; i++)
        aligned = firsts[i].position == i && (n_uvs == 0 || firsts[i].uv == i) &&
                  (n_normals == 0 || firsts[i].normal == i) &&
                  (n_colors == 0 || firsts[i].color == i);
    return aligned;
}

static gboolean starts_far(const DioMesh *mesh)
{
    gsize count;
    const float *first = dio_bytes_elements(mesh->positions, sizeof(float[3]), &count);

    return count > 0 && dio_vec3_length(dio_vec3_add(dio_mesh_get_origin(mesh),
                                                     dio_vec3_from_floats(first))) > DIO_LEAST_FAR;
}

/* Makes the Transforms over far meshes turn about those. Returns whether @node may hold one, so
 * that no other model is measured. */
static gboolean settle_pivots(DioNode *node)
{
    const DioLinks *children = dio_node_get_children(node);
    gboolean is_far = FALSE;
    DioPose pose;

    if (node->object.type == &dio_shape_type) {
        const DioMesh *mesh = dio_links_target(&((DioShape *) node)->geometry, 0);
        return mesh && starts_far(mesh);
    }
    for (guint i = 0; i < children->length; i++)
        is_far |= settle_pivots(dio_links_target(children, i));
    if (is_far && node->object.type == &dio_transform_type &&
        dio_transform_find_near_pose((DioTransform *) node, &pose)) {
        dio_object_set_named(node, "pivot", &DIO_VALUE(VEC3, .vec3 = pose.pivot));
        dio_object_set_named(node, "translation", &DIO_VALUE(VEC3, .vec3 = pose.translation));
    }
    return is_far;
}

gboolean dio_soup_finish(DioSoup *self, GError **error)
{
    Selection selection = {self};

    if (self->n_needed > self->n_positions)
        return dio_soup_fail_corner(self, self->needing_line,
                                    (double) (self->n_needed - 1 + self->first_number), error);
    if (self->parts->len == 0 || self->positions.size == 0)
        return dio_mesh_file_fail(self->file, 0, error, _("it holds no model"));

    settle_colors(&self->colors);
    dio_soup_settle_faces(self);
    if (self->parts->len == 1 && is_aligned(self)) {
        ((DioSoupPart *) self->parts->pdata[0])->takes_all = TRUE;
        dio_pile_clear(&self->firsts);
    }
    for (guint i = 0; i < self->parts->len && !g_cancellable_is_cancelled(self->file->cancellable);
         i++)
        make_mesh(&selection, self->parts->pdata[i]);
    g_free(selection.places);
    dio_pile_clear(&selection.vertices);
    dio_pile_clear(&selection.numbers);
    dio_pile_clear(&selection.positions);
    settle_pivots(dio_scene_get_root(self->file->scene));
    if (self->has_bad_numbers)
        dio_mesh_file_remark(self->file, 0, "%s", _("numbers that are not finite are taken as 0"));
    return !g_cancellable_set_error_if_cancelled(self->file->cancellable, error);
}
