/* What the shader makes of a pose is held against the scene's own posed surface. */
#include "scene/rig/rigged-shape.h"
#include "stage.h"

#define N_VERTICES 30
#define N_JOINTS 700
#define N_TARGETS 40
#define INFLUENCES 6

static void set_random(gpointer object, const char *name, DioKind kind, guint count, double low,
                       double high)
{
    const gsize length = count * dio_kind_size(kind) / sizeof(float);
    guint32 *words = g_new(guint32, length);

    for (gsize i = 0; i < length; i++) {
        const float number = (float) g_random_double_range(low, high);
        if (kind == DIO_KIND_INDEX)
            words[i] = (guint32) number;
        else
            memcpy(&words[i], &number, sizeof number);
    }
    g_autoptr(GBytes) bytes = g_bytes_new_take(words, length * sizeof *words);
    dio_object_set_named(object, name, &(DioValue){kind, TRUE, .array = bytes});
}

static DioVec3 random_vector(double reach)
{
    const double x = g_random_double_range(-reach, reach), y = g_random_double_range(-reach, reach);
    return dio_vec3(x, y, g_random_double_range(-reach, reach));
}

static void pose_at_random(DioRiggedShape *shape)
{
    const DioLinks *joints = &dio_rigged_shape_get_skin(shape)->joints;

    for (guint i = 0; i < joints->length; i++) {
        dio_object_set_named(dio_links_target(joints, i), "translation",
                             &DIO_VALUE(VEC3, .vec3 = random_vector(1)));
        dio_object_set_named(dio_links_target(joints, i), "rotation",
                             &DIO_VALUE(VEC3, .vec3 = random_vector(60)));
    }
    for (guint i = 0; i < N_TARGETS; i++)
        dio_object_set_named(dio_links_target(&shape->weights, i), "weight",
                             &DIO_VALUE(DOUBLE, .number = g_random_int_range(-1, 2) * 0.5));
}

static DioRiggedShape *build_character(Stage *stage)
{
    DioRiggedShape *shape = stage_build(
        stage, NULL, "['RiggedShape', ['Skin'], ['RiggedMesh', {'influences':%d}]]", INFLUENCES);
    gpointer mesh = dio_links_target(&shape->shape.geometry, 0);

    g_random_set_seed(7);
    set_random(mesh, "positions", DIO_KIND_VEC3F, N_VERTICES, -1.5, 1.5);
    set_random(mesh, "normals", DIO_KIND_VEC3F, N_VERTICES, 0.1, 1);
    set_random(mesh, "joint-numbers", DIO_KIND_INDEX, N_VERTICES * INFLUENCES, 0, N_JOINTS - 1);
    set_random(mesh, "joint-weights", DIO_KIND_FLOAT, N_VERTICES * INFLUENCES, 0, 1);
    set_random(mesh, "morph-positions", DIO_KIND_VEC3F, N_VERTICES * N_TARGETS, -0.2, 0.2);
    set_random(mesh, "morph-normals", DIO_KIND_VEC3F, N_VERTICES * N_TARGETS, -0.1, 0.1);
    for (guint i = 0; i < N_JOINTS; i++)
        dio_skin_add_joint(dio_rigged_shape_get_skin(shape),
                           stage_build(stage, NULL, "['Transform']"), NULL);
    for (guint i = 0; i < N_TARGETS; i++)
        stage_build(stage, shape, "['MorphWeight']");
    return shape;
}

static void draw_only(Stage *stage, gpointer shown, gpointer other, gboolean outlined)
{
    g_autoptr(DioPath) path = stage_path(stage, shown);

    stage_set(shown, "{'mask':1}");
    stage_set(other, "{'mask':0}");
    stage->options.outlined = &path;
    stage->options.n_outlined = outlined != FALSE;
    stage_draw(stage, 0);
    stage->options.n_outlined = 0;
}

static void compare_poses(Stage *stage, gboolean outlined)
{
    DioRiggedShape *shape = build_character(stage);
    DioShape *plain = stage_build(stage, NULL, "['Shape', {'context-normalize':true}, ['Mesh']]");
    gpointer mesh = dio_links_target(&plain->geometry, 0);

    for (guint round = 0; round < 3; round++) {
        pose_at_random(shape);
        draw_only(stage, shape, plain, outlined);
        g_assert_cmpuint(stage_count(stage, "0 0 0"), <, STAGE_SIZE * STAGE_SIZE - 200);

        g_autoptr(DioImage) deformed = dio_image_ref(stage->picture);
        const DioSurface *posed = dio_shape_get_surface(&shape->shape, 0);
        dio_object_set_named(mesh, "positions", &DIO_VALUE_ARRAY(VEC3F, posed->positions));
        dio_object_set_named(mesh, "normals", &DIO_VALUE_ARRAY(VEC3F, posed->normals));
        draw_only(stage, plain, shape, outlined);
        g_assert_cmpuint(stage_compare(stage, deformed), <, 8);
    }
}

static void test_outlined(Stage *stage)
{
    compare_poses(stage, TRUE);
}

static void test_wide_culled_edges(Stage *stage)
{
    stage_build(stage, NULL, "['PolygonMode', {'front':'line', 'back':'line'}]");
    stage_build(stage, NULL, "['LineWidth', {'width':2}]");
    stage_set(dio_scene_get_root(stage->scene), "{'modes':{'cull-face':'on'}}");
    compare_poses(stage, FALSE);
}

/* A spot light, whose map does not depend on how tightly the shape is bounded. */
static void test_shadow(Stage *stage)
{
    stage_build(stage, NULL,
                "['Transform', {'translation':[2,0,9]}, ['SpotLight', {'shadows':true}]]");
    stage_build(stage, NULL, "['Transform', {'translation':[0,0,-3], 'scale':[9,9,1]}," QUAD "]");
    compare_poses(stage, FALSE);
}

int main(int argc, char **argv)
{
    stage_init(&argc, &argv);
    stage_add("deformation/outlined", test_outlined);
    stage_add("deformation/wide-culled-edges", test_wide_culled_edges);
    stage_add("deformation/shadow", test_shadow);
    return g_test_run();
}
