#include "formats/cloud/shape.h"

#include "formats/cloud/records.h"
#include "formats/mesh/plain-material.h"
#include "formats/mesh/soup.h"
#include "scene/nodes/shape.h"

#include <glib/gi18n-lib.h>

/* Within so many steps of its origin, a float is at most an eighth of a step off. */
#define REACH_STEPS (1 << 22)
#define LEAST_STEP 1e-3
#define MAX_MESHES 4096

enum { POSITIONS, COLORS, NORMALS, N_ARRAYS };
static const gsize widths[N_ARRAYS] = {3, 4, 3};

typedef struct {
    DioVec3 origin;
    DioPile arrays[N_ARRAYS];
} Points;

typedef struct {
    const DioPointFile *file;
    const DioRecords *records;
    double reach;
    Points all;
    GMutex lock; /* for the rest */
    DioPointSummary seen;
    gboolean has_strays; /* beyond the reach */
} Filling;

static void points_clear(gpointer data)
{
    for (guint i = 0; i < N_ARRAYS; i++)
        dio_pile_clear(&((Points *) data)->arrays[i]);
}

/* Adding zero makes a negative zero positive. */
static DioVec3 round_vector(DioVec3 v)
{
    return dio_vec3(round(v.x) + 0.0, round(v.y) + 0.0, round(v.z) + 0.0);
}

static float *get_element(const Points *self, guint array, gsize index)
{
    return (float *) self->arrays[array].data + widths[array] * index;
}

/* Returns how far from the origin that is, along any axis. */
static inline double put_position(float *out, DioVec3 position, DioVec3 origin)
{
    const double x = position.x - origin.x, y = position.y - origin.y, z = position.z - origin.z;

    out[0] = (float) CLAMP(x, -G_MAXFLOAT, G_MAXFLOAT);
    out[1] = (float) CLAMP(y, -G_MAXFLOAT, G_MAXFLOAT);
    out[2] = (float) CLAMP(z, -G_MAXFLOAT, G_MAXFLOAT);
    return MAX(MAX(fabs(x), fabs(y)), fabs(z));
}

static gboolean fill_slice(guint index, gpointer data, GError **error)
{
    Filling *self = data;
    const DioPointFile *file = self->file;
    const gsize slice = dio_point_file_get_slice(file), first = index * slice;
    const gsize count = MIN(slice, self->records->count - first);
    g_autofree guint8 *records = g_malloc_n(count, file->size);
    g_autofree DioVec3 *positions = g_new(DioVec3, count);
    float *out = get_element(&self->all, POSITIONS, first);
    DioPointSummary seen = {0};
    gboolean has_strays = FALSE;

    if (!dio_point_file_fetch(file, self->records, first, count, records, error))
        return FALSE;
    file->get_positions(file, records, count, positions);
    for (gsize i = 0; i < count; i++)
        has_strays |= put_position(out + 3 * i, positions[i], self->all.origin) > self->reach;
    if (file->get_colors)
        file->get_colors(file, records, count, get_element(&self->all, COLORS, first));
    if (file->get_normals)
        file->get_normals(file, records, count, get_element(&self->all, NORMALS, first));
    dio_point_file_note_bits(file, records, count, seen.used);

    g_mutex_lock(&self->lock);
    for (gsize i = 0; i < sizeof seen.used; i++)
        self->seen.used[i] |= seen.used[i];
    self->has_strays |= has_strays;
    g_mutex_unlock(&self->lock);
    return TRUE;
}

/* A sample has said how to colour them, which the rest may contradict. */
static gboolean fill(Filling *self, DioPointFile *file, GError **error)
{
    const gsize count = self->records->count, slice = dio_point_file_get_slice(file);
    const gboolean has[N_ARRAYS] = {TRUE, file->get_colors != NULL, file->get_normals != NULL};
    const int palette = file->get_palette ? file->get_palette(file) : 0;
    const guint n_slices = (guint) ((count + slice - 1) / slice);

    for (guint i = 0; i < N_ARRAYS; i++)
        if (has[i])
            dio_pile_add(&self->all.arrays[i], count * widths[i] * sizeof(float));
    if (!dio_points_work(n_slices, G_MAXUINT, fill_slice, self, error))
        return FALSE;
    for (gsize i = 0; i < sizeof self->seen.used; i++)
        file->summary.used[i] |= self->seen.used[i];
    return !file->get_palette || file->get_palette(file) == palette ||
           dio_points_work(n_slices, G_MAXUINT, fill_slice, self, error);
}

/* The group of the cube around @position; NULL if there would be too many. */
static Points *find_group(const Filling *self, GArray *groups, DioJoiner *cubes, DioVec3 position)
{
    const double side = 2 * self->reach;
    const DioVec3 cube =
        round_vector(dio_vec3_scale(dio_vec3_sub(position, self->all.origin), 1 / side));
    const guint32 number = dio_joiner_add(cubes, &cube, sizeof cube);
    const Points fresh = {dio_vec3_add(self->all.origin, dio_vec3_scale(cube, side))};

    if (number == MAX_MESHES)
        return NULL;
    if (number == groups->len)
        g_array_append_val(groups, fresh);
    return &g_array_index(groups, Points, number);
}

/* Deals the points into @groups that each have an origin near them, unless that takes too many. */
static gboolean regroup(const Filling *self, GArray *groups, GError **error)
{
    const DioPointFile *file = self->file;
    const gsize slice = dio_point_file_get_slice(file), total = self->records->count;
    g_autofree guint8 *records = g_malloc_n(slice, file->size);
    g_autofree DioVec3 *positions = g_new(DioVec3, slice);
    g_auto(DioJoiner) cubes = {0};

    for (gsize i = 0; i < total; i++) {
        if (i % slice == 0) {
            if (!dio_point_file_fetch(file, self->records, i, MIN(slice, total - i), records,
                                      error))
                return FALSE;
            file->get_positions(file, records, MIN(slice, total - i), positions);
        }

        Points *group = find_group(self, groups, &cubes, positions[i % slice]);
        if (!group) {
            g_array_set_size(groups, 0);
            dio_problems_add(file->reading->problems, file->records.source->path, 0, NULL, "%s",
                             _("its points reach so far that they lose precision"));
            break;
        }
        put_position(DIO_PILE_ADD(&group->arrays[POSITIONS], float, 3), positions[i % slice],
                     group->origin);
        for (guint k = COLORS; k < N_ARRAYS; k++)
            if (self->all.arrays[k].size > 0)
                memcpy(DIO_PILE_ADD(&group->arrays[k], float, widths[k]),
                       get_element(&self->all, k, i), widths[k] * sizeof(float));
    }
    return TRUE;
}

static void add_mesh(DioScene *scene, DioNode *shape, DioStateSet *state, Points *points)
{
    DioMesh *mesh = dio_graph_create(dio_scene_get_graph(scene), &dio_mesh_type);

    mesh->mode = DIO_PRIMITIVE_POINTS;
    mesh->positions = dio_pile_take(&points->arrays[POSITIONS]);
    mesh->colors = dio_pile_take(&points->arrays[COLORS]);
    mesh->normals = dio_pile_take(&points->arrays[NORMALS]);
    dio_mesh_drop_idle_normals(mesh);
    dio_mesh_set_origin(mesh, points->origin);
    dio_mesh_close_gaps(mesh);
    dio_object_link(mesh, "state", state);
    dio_object_link(shape, "geometry", mesh);
}

DioNode *dio_point_file_make_shape(DioPointFile *self, const DioRecords *records, DioVec3 middle,
                                   GError **error)
{
    DioScene *scene = self->reading->scene;
    Filling filling = {
        self, records, REACH_STEPS * fmax(self->step, LEAST_STEP), {round_vector(middle)}};
    g_autoptr(GArray) groups = g_array_new(FALSE, FALSE, sizeof(Points));
    DioNode *shape = NULL;

    g_array_set_clear_func(groups, points_clear);
    g_mutex_init(&filling.lock);
    if (fill(&filling, self, error) && (!filling.has_strays || regroup(&filling, groups, error))) {
        DioPhysicalMaterial *material;
        DioStateSet *state = dio_plain_material_create(scene, NULL, &material);

        shape = dio_graph_create(dio_scene_get_graph(scene), &dio_shape_type);
        if (groups->len == 0)
            add_mesh(scene, shape, state, &filling.all);
        for (guint i = 0; i < groups->len; i++)
            add_mesh(scene, shape, state, &g_array_index(groups, Points, i));
    }
    g_mutex_clear(&filling.lock);
    points_clear(&filling.all);
    return shape;
}
