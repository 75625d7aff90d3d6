/* What is drawn of a large cloud. */
#include "render/cull/planner.h"
#include "scene/geometry/mesh.h"
#include "scene/pick/pick.h"
#include "stage.h"

#define SIDE 460

/* A white square of points from -2 to 2, which fills the view. */
static DioMesh *add_cloud(Stage *stage, gpointer parent, guint side, const char *attributes)
{
    float *xyz = g_new0(float, (gsize) 3 * side * side), *at = xyz;

    stage_build(stage, parent,
                "['Shape', {'modes':{'lighting':'off'}}, ['Mesh', {'name':'cloud', "
                "'mode':'points'}], " PAINT("1,1,1,1") "%s]",
                attributes);
    for (guint row = 0; row < side; row++) {
        for (guint column = 0; column < side; column++, at += 3) {
            at[0] = 4.0f * (float) column / (float) (side - 1) - 2;
            at[1] = 4.0f * (float) row / (float) (side - 1) - 2;
        }
    }

    DioMesh *mesh = stage_find(stage, "cloud");
    g_autoptr(GBytes) positions = g_bytes_new_take(xyz, (at - xyz) * sizeof *xyz);
    dio_object_set_named(mesh, "positions", &DIO_VALUE_ARRAY(VEC3F, positions));
    return mesh;
}

/* Those whose y is in the range, with a software driver's policy. */
static guint count_points(const Stage *stage, double low, double high)
{
    DioPlanner *planner = dio_planner_new(dio_policy_for_driver("llvmpipe"));
    const DioDrawList *list =
        &dio_planner_plan(planner, stage->scene, &stage->view, &stage->options, TRUE)
             ->picture->list;
    guint count = 0;

    for (guint i = 0; i < list->n_draws; i++) {
        const DioSurface *surface = &list->draws[i].key.mesh->surface;
        const float *xyz = g_bytes_get_data(surface->positions, NULL);

        for (gsize k = 0; k < surface->n_vertices; k++)
            count += low <= xyz[3 * k + 1] && xyz[3 * k + 1] <= high;
    }
    dio_planner_free(planner);
    return count;
}

static void test_thinned(Stage *stage)
{
    const guint n_pixels = STAGE_SIZE * STAGE_SIZE;

    add_cloud(stage, NULL, SIDE, "");
    stage_draw(stage, 0);
    g_assert_cmpuint(count_points(stage, -2, 2), <=, n_pixels);
    g_assert_cmpuint(stage_count(stage, "255 255 255"), >=, n_pixels - 2 * STAGE_SIZE);

    stage_look(stage, dio_vec3(1.5, 1.5, 0.5), dio_vec3(1.5, 1.501, 0));
    stage_draw(stage, 0);
    g_assert_cmpuint(count_points(stage, -2, 0), ==, 0);
    g_assert_cmpuint(count_points(stage, 1.4, 1.6), >, 0);
}

static void test_near_is_denser(Stage *stage)
{
    add_cloud(stage, NULL, SIDE, "");
    dio_scene_update(stage->scene, 0);
    dio_view_init(&stage->view, dio_vec3(0, -2.5, 1), dio_vec3(0, -1, 0), dio_vec3(0, 0, 1), 90,
                  400, 400);
    g_assert_cmpuint(count_points(stage, -1.5, -1), >, 3 * count_points(stage, 1.5, 2));
}

static void test_blended(Stage *stage)
{
    add_cloud(stage, NULL, SIDE, ", ['Depth', {'write':false}]");
    dio_scene_update(stage->scene, 0);
    g_assert_cmpuint(count_points(stage, -2, 2), ==, (guint64) SIDE * SIDE);
}

static void test_cropped(Stage *stage)
{
    const DioStage seen = {stage->scene, &stage->view};
    const DioVec2 kept = {48, 16}, cut = {16, 48};

    add_cloud(stage, stage_build(stage, NULL, "['Crop', {'center':[1,1,0], 'size':[1,1,1]}]"), SIDE,
              "");
    stage_draw(stage, 0);
    stage_expect(stage, 1, 1, "255 255 255");
    stage_expect(stage, -1, -1, "0 0 0");

    g_autoptr(GArray) hits = dio_pick(&seen, NULL, kept, 0, NULL);
    g_autoptr(GArray) misses = dio_pick(&seen, NULL, cut, 0, NULL);
    g_autoptr(GPtrArray) over = dio_pick_box(&seen, NULL, cut, kept, NULL);
    g_autoptr(GPtrArray) beside = dio_pick_box(&seen, NULL, cut, (DioVec2){30, 2}, NULL);
    g_assert_cmpuint(hits->len, ==, 1);
    g_assert_cmpuint(misses->len, ==, 0);
    g_assert_cmpuint(over->len, ==, 1);
    g_assert_cmpuint(beside->len, ==, 0);
}

static void test_close_gaps(Stage *stage)
{
    DioMesh *mesh = add_cloud(stage, NULL, 16, "");

    stage_draw(stage, 0);
    g_assert_cmpuint(stage_count(stage, "255 255 255"), <=, (guint64) 16 * 16);
    dio_mesh_close_gaps(mesh);
    stage_draw(stage, 0);
    g_assert_cmpuint(stage_count(stage, "255 255 255"), >=,
                     (guint64) (STAGE_SIZE - 2) * STAGE_SIZE);
}

int main(int argc, char **argv)
{
    stage_init(&argc, &argv);
    stage_add("/clouds/thinned", test_thinned);
    stage_add("/clouds/near-is-denser", test_near_is_denser);
    stage_add("/clouds/blended", test_blended);
    stage_add("/clouds/cropped", test_cropped);
    stage_add("/clouds/close-gaps", test_close_gaps);
    return g_test_run();
}
