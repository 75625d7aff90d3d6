/* A cloud's index against looking at every point. */
#include "scene/cloud/cloud.h"
#include "scene/cloud/search.h"
#include "scene/geometry/mesh.h"
#include "scene/nodes/shape.h"
#include "scene/pick/pick.h"
#include "tests/common.h"

typedef struct {
    DioScene *scene;
    DioMesh *mesh;
    const DioSurface *surface;
} Fixture;

static void fixture_clear(Fixture *self)
{
    dio_object_unref(self->scene);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fixture, fixture_clear)

static Fixture make_cloud(guint count, DioVec3 (*place)(guint index))
{
    DioScene *scene = dio_scene_new(NULL);
    DioMesh *mesh = dio_graph_create(dio_scene_get_graph(scene), &dio_mesh_type);
    gpointer shape = dio_graph_create(dio_scene_get_graph(scene), &dio_shape_type);
    float *xyz = g_new(float, (gsize) 3 * count);

    for (gsize i = 0; i < count; i++) {
        const DioVec3 at = place((guint) i);
        memcpy(xyz + 3 * i, (float[]){(float) at.x, (float) at.y, (float) at.z}, sizeof(float[3]));
    }
    mesh->mode = DIO_PRIMITIVE_POINTS;
    mesh->positions = g_bytes_new_take(xyz, count * sizeof(float[3]));
    dio_mesh_close_gaps(mesh);
    dio_object_link(shape, "geometry", mesh);
    dio_object_link(dio_scene_get_root(scene), "children", shape);
    dio_scene_update(scene, 0);
    return (Fixture){scene, mesh, dio_geometry_get_surface(&mesh->geometry)};
}

static DioVec3 get_point(const Fixture *self, gsize index)
{
    return dio_vec3_from_floats((const float *) g_bytes_get_data(self->mesh->positions, NULL) +
                                3 * index);
}

/* A thin haze, a dense knot, and many in one place. */
static DioVec3 place_unevenly(guint index)
{
    return index % 8 == 0 ? dio_vec3(1, 2, 3) : common_random_vec3(index % 8 < 4 ? 100 : 0.5);
}

static guint count_cells(const Fixture *self, const guint32 *points, gsize count, double cell)
{
    g_autoptr(GHashTable) cells = g_hash_table_new(NULL, NULL);
    const guint last = (guint) (dio_cloud_get_cell(self->surface->cloud, 0) / cell) - 1;

    for (gsize i = 0; i < count; i++) {
        const DioVec3 at = dio_vec3_scale(
            dio_vec3_sub(get_point(self, points[i]), self->surface->box.min), 1 / cell);
        g_hash_table_add(cells,
                         GUINT_TO_POINTER(MIN((guint) at.x, last) << 20 |
                                          MIN((guint) at.y, last) << 10 | MIN((guint) at.z, last)));
    }
    return g_hash_table_size(cells);
}

static void test_levels(void)
{
    const guint count = 140000;
    g_auto(Fixture) f = make_cloud(count, place_unevenly);
    DioCloud *cloud = f.surface->cloud;
    const DioCloudNode *root = dio_cloud_get_nodes(cloud);
    g_autofree guint32 *all = dio_cloud_list(cloud, root, DIO_CLOUD_ALL);
    g_autofree guint8 *seen = g_malloc0(count);

    g_assert_cmpuint(dio_cloud_count(cloud, root, DIO_CLOUD_ALL), ==, count);
    for (guint i = 0; i < count; i++)
        g_assert_cmpuint(seen[all[i]]++, ==, 0);
    for (guint level = 0; level <= 9; level += 3) {
        for (const DioCloudNode *node = root; node->count > DIO_PATCH_POINTS;
             node = root + node->children + 1) {
            g_autofree guint32 *chosen = dio_cloud_list(cloud, node, level);
            const guint n_chosen = dio_cloud_count(cloud, node, level);
            const double cell = dio_cloud_get_cell(cloud, level);

            g_assert_cmpuint(count_cells(&f, chosen, n_chosen, cell), ==, n_chosen);
            g_assert_cmpuint(count_cells(&f, all + node->first, node->count, cell), ==, n_chosen);
        }
    }
}

static void test_box(void)
{
    const guint count = 20000;
    g_auto(Fixture) f = make_cloud(count, place_unevenly);

    for (guint round = 0; round < 5; round++) {
        const DioMat4 world = common_random_matrix();
        DioAabb found = DIO_AABB_EMPTY, expected = DIO_AABB_EMPTY;

        dio_surface_enclose_points(f.surface, &world, &found);
        for (guint i = 0; i < count; i++)
            dio_aabb_add_point(&expected, dio_mat4_transform_point(&world, get_point(&f, i)));
        g_assert_cmpmem(&found, sizeof found, &expected, sizeof expected);
    }
}

/* Two floors, a metre apart, with points every 2 cm. The upper has a square hole. */
static DioVec3 place_on_floors(guint index)
{
    const guint column = index / 2 % 100, row = index / 200;
    const DioVec3 at = {column * 0.02 - 1, row * 0.02 - 1, index % 2};

    return at.z == 1 && fabs(at.x) < 0.25 && fabs(at.y) < 0.25 ? dio_vec3(at.x, at.y, 0) : at;
}

static void test_picking(void)
{
    g_auto(Fixture) f = make_cloud(20000, place_on_floors);
    DioView view;
    const DioStage stage = {f.scene, &view};

    dio_view_init(&view, dio_vec3(0, 0, 5), dio_vec3(0, 0, 0), dio_vec3(0, 1, 0), 40, 400, 400);
    for (guint i = 0; i < 200; i++) {
        const gboolean is_in_hole = i % 2;
        const DioVec3 offset = common_random_vec3(0.15);
        const DioVec3 aim = {offset.x + (is_in_hole ? 0 : 0.6), offset.y, !is_in_hole};
        DioVec2 pixel;

        dio_view_project(&view, aim, &pixel);

        g_autoptr(GArray) hits = dio_pick(&stage, NULL, pixel, DIO_PICK_NEAREST, NULL);
        g_assert_cmpuint(hits->len, ==, 1);

        const DioVec3 point = g_array_index(hits, DioHit, 0).point;
        g_assert_cmpfloat(point.z, ==, aim.z);
        g_assert_cmpfloat(dio_vec3_distance(point, aim), <, 0.03);
        g_assert_cmpfloat_with_epsilon(point.x * 50, round(point.x * 50), 1e-4);
    }

    g_autoptr(GArray) none = dio_pick(&stage, NULL, (DioVec2){20, 20}, 0, NULL);
    g_autoptr(GPtrArray) beside =
        dio_pick_box(&stage, NULL, (DioVec2){0, 0}, (DioVec2){40, 400}, NULL);
    g_autoptr(GPtrArray) over =
        dio_pick_box(&stage, NULL, (DioVec2){0, 0}, (DioVec2){80, 80}, NULL);
    g_assert_cmpuint(none->len, ==, 0);
    g_assert_cmpuint(beside->len, ==, 0);
    g_assert_cmpuint(over->len, ==, 1);
}

static void test_sharing(void)
{
    g_auto(Fixture) f = make_cloud(1000, place_unevenly);
    g_autoptr(DioCloud) before = dio_cloud_ref(f.surface->cloud);
    const guint32 few[] = {5, 7};
    g_autoptr(GBytes) indices = g_bytes_new(few, sizeof few);

    dio_mesh_set_origin(f.mesh, dio_vec3(1, 0, 0));
    g_assert_true(dio_geometry_get_surface(&f.mesh->geometry)->cloud == before);
    dio_object_set_named(f.mesh, "indices", &DIO_VALUE_ARRAY(INDEX, indices));
    g_assert_cmpuint(dio_cloud_get_nodes(dio_geometry_get_surface(&f.mesh->geometry)->cloud)->count,
                     ==, 2);
}

static DioVec3 place_badly(guint index)
{
    const double odd[] = {NAN, HUGE_VAL, -G_MAXFLOAT, 0};
    return dio_vec3(odd[index % 4], odd[index / 4 % 4], index);
}

static void test_bad_numbers(void)
{
    g_auto(Fixture) f = make_cloud(20000, place_badly);
    const DioCloudNode *root = dio_cloud_get_nodes(f.surface->cloud);

    g_assert_cmpuint(dio_cloud_count(f.surface->cloud, root, DIO_CLOUD_ALL), ==, 20000);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/cloud/levels", test_levels);
    g_test_add_func("/cloud/box", test_box);
    g_test_add_func("/cloud/picking", test_picking);
    g_test_add_func("/cloud/sharing", test_sharing);
    g_test_add_func("/cloud/bad-numbers", test_bad_numbers);
    return common_run();
}
