#include "stage.h"

#include "formats/formats.h"
#include "scene/explain/absence.h"
#include "scene/explain/lod-gaps.h"
#include "scene/nodes/lod.h"
#include "scene/nodes/proxy.h"
#include "scene/nodes/shape.h"
#include "scene/nodes/switch.h"
#include "scene/state/physical-material.h"

static GArray *explain(Stage *stage, DioPath *path)
{
    dio_scene_update(stage->scene, 0);
    return dio_explain_presence(&(DioStage){stage->scene, &stage->view}, path);
}

static void assert_drawn(Stage *stage)
{
    for (DioPath *path = stage->path; path; path = path->parent) {
        g_autoptr(GArray) reasons = explain(stage, path);
        g_assert_cmpuint(reasons->len, ==, 0);
    }
}

/* The shape is all there is, so every node above it is absent for the same reason. */
static void assert_absent(Stage *stage, DioReasonKind kind, gconstpointer cause)
{
    for (DioPath *path = stage->path; path; path = path->parent) {
        g_autoptr(GArray) reasons = explain(stage, path);
        g_assert_cmpuint(reasons->len, ==, 1);
        g_assert_cmpint(g_array_index(reasons, DioReason, 0).kind, ==, kind);
        if (cause)
            g_assert_true(dio_path_get_node(g_array_index(reasons, DioReason, 0).path) == cause);
    }
}

static void set_vec3(gpointer object, const char *name, double x, double y, double z)
{
    dio_object_set_named(object, name, &DIO_VALUE(VEC3, .vec3 = {x, y, z}));
}

static void set_number(gpointer object, const char *name, double number)
{
    dio_object_set_named(object, name, &DIO_VALUE(DOUBLE, .number = number));
}

static void test_pruned(void)
{
    g_auto(Stage) stage;

    stage_init(&stage, &dio_switch_type);
    assert_drawn(&stage);
    dio_node_set_hidden(stage.inner, TRUE);
    assert_absent(&stage, DIO_REASON_HIDDEN, stage.inner);
    dio_node_set_hidden(stage.inner, FALSE);
    set_number(stage.path->parent->link->use, "on", 0);
    assert_absent(&stage, DIO_REASON_SWITCH, stage.outer);

    dio_object_set_named(stage.outer, "mask", &DIO_VALUE(MASK, .mask = 0));
    g_autoptr(GArray) both = explain(&stage, stage.path);
    g_assert_cmpuint(both->len, ==, 2);
    g_assert_cmpstr(g_array_index(both, DioReason, 0).message, ==,
                    "The node mask of “Outer” is 0.");
}

static void test_lod(void)
{
    g_auto(Stage) stage;

    stage_init(&stage, &dio_lod_type);
    dio_object_set_named(stage.path->parent->link->use, "range", &DIO_VALUE(VEC2, .vec2 = {0, 5}));
    assert_absent(&stage, DIO_REASON_LOD, stage.outer);

    g_autoptr(GArray) reasons = explain(&stage, stage.path);
    g_assert_cmpstr(g_array_index(reasons, DioReason, 0).message, ==,
                    "The LOD range of “Inner” in “Outer” is 0 m to 5 m, and the distance is 10 m.");

    g_autoptr(DioObject) lod = dio_object_new(&dio_lod_type);
    DioMat4 world;
    for (int even = FALSE; even <= TRUE; even++) {
        dio_mat4_compose(dio_vec3(1, 2, 3), DIO_QUAT_IDENTITY,
                         dio_vec3(0.01, 0.01, even ? 0.01 : 1), &world);
        g_autofree char *text = dio_lod_describe((const DioLod *) lod, 500, &world);
        g_assert_cmpstr(text, ==, even ? "500 local units (5 m)" : "500 local units");
    }
    set_vec3(stage.inner, "translation", 0, 0, 6);
    assert_drawn(&stage);
}

static void test_placement(void)
{
    g_auto(Stage) stage;

    stage_init(&stage, &dio_group_type);
    set_vec3(stage.inner, "translation", 100, 0, 0);
    assert_absent(&stage, DIO_REASON_OUTSIDE, NULL);
    /* Just behind the eye, where its bounding sphere still reaches into the view. */
    set_vec3(stage.inner, "translation", 0, 0, 10.1);
    assert_absent(&stage, DIO_REASON_OUTSIDE, NULL);
    set_vec3(stage.inner, "translation", 0, 0, -1e6);
    assert_absent(&stage, DIO_REASON_TOO_SMALL, stage.shape);
    set_vec3(stage.inner, "translation", 0, 0, 0);
    set_vec3(stage.inner, "scale", 1, 1, 0);
    assert_drawn(&stage);
    set_vec3(stage.inner, "scale", 0, 1, 1);
    assert_absent(&stage, DIO_REASON_ZERO_SCALE, stage.inner);
}

static void test_back_facing(void)
{
    g_auto(Stage) stage;

    stage_init(&stage, &dio_group_type);
    set_vec3(stage.inner, "rotation", 180, 0, 0);
    assert_drawn(&stage);
    stage_set_mode(stage.outer, DIO_MODE_CULL_FACE, DIO_STATE_ON);
    assert_absent(&stage, DIO_REASON_BACK_FACING, stage.shape);
    set_number(stage_add_attribute(stage.plane, &dio_front_face_type), "clockwise", 1);
    assert_drawn(&stage);
}

static void test_mirrored(void)
{
    g_auto(Stage) stage;

    stage_init(&stage, &dio_group_type);
    stage_set_mode(stage.outer, DIO_MODE_CULL_FACE, DIO_STATE_ON);
    set_vec3(stage.inner, "scale", -1, 1, 1);
    assert_drawn(&stage);
    dio_context_use_osg_defaults(dio_scene_get_context(stage.scene));
    assert_absent(&stage, DIO_REASON_BACK_FACING, stage.shape);
}

static void test_transparent(void)
{
    g_auto(Stage) stage;

    stage_init(&stage, &dio_group_type);
    gpointer material = stage_add_attribute(stage.outer, &dio_material_type);
    dio_object_set_named(material, "diffuse", &DIO_VALUE(COLOR, .color = {1, 1, 1, 0}));
    assert_absent(&stage, DIO_REASON_TRANSPARENT, stage.shape);
    /* OpenSceneGraph does not blend unless it is told to. */
    dio_context_use_osg_defaults(dio_scene_get_context(stage.scene));
    assert_drawn(&stage);

    gpointer test = stage_add_attribute(stage.inner, &dio_alpha_func_type);
    dio_object_set_named(test, "function", &DIO_VALUE(ENUM, .integer = DIO_COMPARE_GREATER));
    set_number(test, "reference", 0.5);
    stage_set_mode(stage.inner, DIO_MODE_ALPHA_TEST, DIO_STATE_ON);
    assert_absent(&stage, DIO_REASON_TRANSPARENT, stage.shape);
    dio_object_set_named(material, "diffuse", &DIO_VALUE(COLOR, .color = {1, 1, 1, 0.6}));
    assert_drawn(&stage);
}

static void test_fog(void)
{
    g_auto(Stage) stage;

    stage_init(&stage, &dio_group_type);
    gpointer fog = stage_add_attribute(stage.outer, &dio_fog_type);
    dio_object_set_named(fog, "mode", &DIO_VALUE(ENUM, .integer = DIO_FOG_LINEAR));
    set_number(fog, "end", 2);
    dio_object_set_named(fog, "color", &DIO_VALUE(COLOR, .color = {1, 0, 0, 1}));
    assert_drawn(&stage);
    dio_object_set_named(dio_scene_get_context(stage.scene), "background",
                         &DIO_VALUE(COLOR, .color = {1, 0, 0, 1}));
    assert_absent(&stage, DIO_REASON_FOG, stage.shape);
}

static void test_missing_file(void)
{
    g_auto(Stage) stage;

    stage_init(&stage, &dio_group_type);
    gpointer proxy = stage_add(stage.outer, "children", &dio_proxy_type, "Tree");
    dio_object_set_named(proxy, "file", &DIO_VALUE_FILE("/nowhere/tree.osg"));

    g_autoptr(GPtrArray) paths = dio_path_find_all(stage.scene, proxy, 1);
    g_autoptr(GArray) reasons = explain(&stage, paths->pdata[0]);
    g_assert_cmpuint(reasons->len, ==, 1);
    g_assert_cmpint(g_array_index(reasons, DioReason, 0).kind, ==, DIO_REASON_MISSING_FILE);
    g_assert_nonnull(strstr(g_array_index(reasons, DioReason, 0).message, "tree.osg"));
    assert_drawn(&stage);
}

static void test_cut_out(void)
{
    g_auto(Stage) stage;

    stage_init(&stage, &dio_group_type);
    gpointer material = stage_add_attribute(stage.outer, dio_type_find("PhysicalMaterial"));
    dio_object_set_named(material, "base-color", &DIO_VALUE(COLOR, .color = {1, 1, 1, 0.4}));
    assert_drawn(&stage);
    dio_object_set_named(material, "alpha-mode", &DIO_VALUE(ENUM, .integer = DIO_ALPHA_MASK));

    g_autoptr(GArray) reasons = explain(&stage, stage.path);
    g_assert_cmpuint(reasons->len, ==, 1);
    g_assert_cmpint(g_array_index(reasons, DioReason, 0).kind, ==, DIO_REASON_TRANSPARENT);
    dio_object_set_named(material, "alpha-cutoff", &DIO_VALUE(DOUBLE, .number = 0.3));
    assert_drawn(&stage);
}

/* Forty doubling groups over an empty shape: it must end, though it cannot tell. */
static void test_too_many_paths(void)
{
    g_auto(Stage) stage;

    stage_init(&stage, &dio_group_type);
    gpointer top = stage_add(stage.outer, "children", &dio_group_type, "");
    gpointer group = top;
    for (int i = 0; i < 40; i++) {
        gpointer child =
            stage_add(group, "children", i < 39 ? &dio_group_type : &dio_shape_type, "");
        dio_object_link(group, "children", child);
        group = child;
    }

    g_autoptr(GPtrArray) paths = dio_path_find_all(stage.scene, top, 1);
    g_autoptr(GArray) reasons = explain(&stage, paths->pdata[0]);
    g_assert_cmpuint(reasons->len, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    dio_init();
    g_test_add_func("/absence/pruned", test_pruned);
    g_test_add_func("/absence/lod", test_lod);
    g_test_add_func("/absence/placement", test_placement);
    g_test_add_func("/absence/back-facing", test_back_facing);
    g_test_add_func("/absence/mirrored", test_mirrored);
    g_test_add_func("/absence/transparent", test_transparent);
    g_test_add_func("/absence/cut-out", test_cut_out);
    g_test_add_func("/absence/fog", test_fog);
    g_test_add_func("/absence/missing-file", test_missing_file);
    g_test_add_func("/absence/too-many-paths", test_too_many_paths);
    return g_test_run();
}
