#include "edit/compose/scenes.h"
#include "model.h"
#include "scene/nodes/camera.h"
#include "scene/nodes/light.h"
#include "scene/nodes/shape.h"
#include "scene/nodes/transform.h"
#include "scene/path.h"

static void get_world(DioScene *scene, gconstpointer node, DioMat4 *out)
{
    g_autoptr(GPtrArray) paths = dio_path_find_all(scene, node, 1);
    dio_path_get_world(paths->pdata[0], NULL, out);
}

static DioVec3 to_z_up(DioVec3 v)
{
    return Y_UP(v.x, v.y, v.z);
}

/* Appends the members of a random pose, given either way, and multiplies @world by it. */
static void append_pose(GString *text, GRand *random, DioMat4 *world)
{
    double n[10];
    DioMat4 local;

    for (gsize i = 0; i < G_N_ELEMENTS(n); i++)
        n[i] = g_rand_double_range(random, 0.5, 1.2) * (g_rand_boolean(random) ? 1 : -1);
    const DioQuat q = dio_quat_normalize((DioQuat){n[3], n[4], n[5], n[6]});
    dio_mat4_compose(dio_vec3(n[0], n[1], n[2]), q, dio_vec3(n[7], n[8], n[9]), &local);
    dio_mat4_multiply(world, &local, world);

    if (g_rand_boolean(random)) {
        g_string_append_printf(text,
                               "'translation':[%.9f,%.9f,%.9f],'rotation':[%.9f,%.9f,%.9f,%.9f],'"
                               "scale':[%.9f,%.9f,%.9f]",
                               n[0], n[1], n[2], q.x, q.y, q.z, q.w, n[7], n[8], n[9]);
        return;
    }
    for (int i = 0; i < 16; i++)
        g_string_append_printf(text, "%s%.9f%s", i ? "," : "'matrix':[", local.m[i],
                               i == 15 ? "]" : "");
}

/* A mesh and a camera, on one node or on two, end up where glTF has them, stood upright. */
static void test_places(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(21);
    g_auto(Model) model;

    model_init(&model);
    model_add_floats(&model, "VEC3", "1 2 3  1 2 3  1 2 3");
    for (int round = 0; round < 30; round++) {
        g_autoptr(GString) nodes = g_string_new("{'children':[1],");
        DioMat4 of_mesh = dio_mat4_identity, of_camera, world;

        append_pose(nodes, random, &of_mesh);
        g_string_append_printf(nodes, "},{'mesh':0,%s,",
                               round % 2 ? "'camera':0" : "'children':[2]");
        append_pose(nodes, random, &of_mesh);
        of_camera = of_mesh;
        if (round % 2 == 0)
            append_pose(g_string_append(nodes, "},{'camera':0,"), random, &of_camera);

        g_autoptr(DioScene) scene = model_load(
            &model,
            SHOWN "," MESH
                  ",'nodes':[%s}],'cameras':[{'type':'perspective','perspective':{'yfov':1}}]",
            nodes->str);
        assert_near(measure(scene, 0).min,
                    to_z_up(dio_mat4_transform_point(&of_mesh, dio_vec3(1, 2, 3))));
        get_world(scene, find_only(scene, &dio_camera_type), &world);
        for (gsize column = 0; column < 4; column++)
            assert_near(dio_mat4_column(&world, column),
                        to_z_up(dio_mat4_column(&of_camera, column)));
    }
}

static char *join_strings(gpointer node, const char *name)
{
    GString *text = g_string_new(NULL);
    DioValue list, item;

    dio_object_peek(node, dio_object_find_field(node, name), &list);
    for (gsize i = 0; i < dio_value_get_length(&list); i++) {
        dio_value_peek_element(&list, i, &item);
        g_string_append_printf(text, "%s; ", item.string);
    }
    return g_string_free(text, FALSE);
}

#define FURNISHED                                                                                  \
    MESH ",'scene':1,'scenes':[{'name':'Attic','nodes':[3]},{'name':'Hall','nodes':[0,1,2]}],"     \
         "'nodes':[{'name':'Chair "                                                                \
         "♥','mesh':0,'translation':[1,2,3],'extras':{'mass':4.5,'tag':'7','by':'me',"           \
         "'parts':[1,{'a':null}],'descriptions':['Oak']}},{'name':'Twin','mesh':0},"               \
         "{'name':'Lamp','extensions':{'KHR_lights_punctual':{'light':0}}},{'name':'Trunk','mesh'" \
         ":0}],"                                                                                   \
         "'extensions':{'KHR_lights_punctual':{'lights':[{'name':'Lamp','type':'spot','intensity'" \
         ":10,'range':7,"                                                                          \
         "'spot':{'innerConeAngle':0.2}}]}}"

static void check_furnished(DioScene *scene)
{
    const DioTransform *chair = find(scene, "Chair ♥");
    const DioSpotLight *lamp = find_only(scene, &dio_spot_light_type);
    g_autofree char *data = join_strings((gpointer) chair, "user-data");
    g_autofree char *notes = join_strings((gpointer) chair, "descriptions");
    DioMat4 world;

    g_assert_cmpstr(dio_scene_get_root(scene)->object.name, ==, "Hall");
    g_assert_cmpuint(count_triangles(scene), ==, 2);
    g_assert_cmpuint(DIO_OBJECT(find(scene, "Attic"))->n_users, ==, 0);
    g_assert_cmpuint(DIO_OBJECT(find_only(scene, &dio_shape_type))->n_users, ==, 3);
    assert_near(chair->translation, Y_UP(1, 2, 3));
    g_assert_cmpstr(data, ==, "mass=4.5; tag=\"7\"; by=me; parts=[1,{\"a\":null}]; ");
    g_assert_cmpstr(notes, ==, "Oak; ");

    g_assert_true(dio_object_is_a(find(scene, "Lamp"), &dio_transform_type));
    assert_near(dio_vec3(lamp->cutoff, lamp->inner_cutoff, lamp->point.range),
                dio_vec3(45, DIO_DEGREES(0.2), 7));
    g_assert_cmpfloat_with_epsilon(lamp->point.light.intensity * lamp->point.light.lux_per_unit, 10,
                                   1e-5);
    get_world(scene, lamp, &world);
    assert_near(dio_mat4_column(&world, 2), Y_UP(0, 0, 1));
}

/* Through glTF again and again, it gains no nodes. */
static void test_content(void)
{
    g_auto(Model) model;

    model_init(&model);
    model_add_floats(&model, "VEC3", CORNERS);
    g_autoptr(DioScene) scene = model_load(&model, FURNISHED);
    const guint n_objects = dio_graph_count(dio_scene_get_graph(scene));

    check_furnished(scene);
    for (int round = 0; round < 2; round++) {
        g_autoptr(DioScene) before = scene;
        const char *path = put_file(round ? "again.glb" : "again.gltf", "");

        g_assert_true(dio_scene_save(before, path, NULL, NULL));
        scene = dio_scene_load(path, NULL, NULL, NULL);
        check_furnished(scene);
        g_assert_cmpuint(dio_graph_count(dio_scene_get_graph(scene)), ==, n_objects);
    }
}

static void test_other_scenes(void)
{
    g_auto(Model) model;

    model_init(&model);
    model_add_floats(&model, "VEC3", CORNERS);
    g_autoptr(DioScene) scene = model_load(&model, FURNISHED);
    g_autoptr(DioDocument) document = dio_document_open(scene->file, NULL, NULL);

    g_assert_true(dio_edit_add_other_scenes(document, NULL));
    g_assert_cmpuint(count_triangles(dio_document_get_scene(document)), ==, 3);
    g_assert_false(dio_edit_add_other_scenes(document, NULL));
}

static void test_instances(void)
{
    g_auto(Model) model;

    model_init(&model);
    model_add_floats(&model, "VEC3", CORNERS);
    model_add_floats(&model, "VEC3", "0 0 0  0 0 5");
    model_add_floats(&model, "VEC4", "0 0 0 1  0 0 0.70710678 0.70710678");
    model_add_floats(&model, "VEC3", "1 1 1  1 3 1");
    g_autoptr(DioScene) scene = model_load(
        &model, SHOWN "," MESH ",'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{"
                      "'attributes':{'TRANSLATION':1,'ROTATION':2,'SCALE':3}}}}]");

    g_assert_cmpuint(DIO_OBJECT(find_only(scene, &dio_shape_type))->n_users, ==, 2);
    assert_near(measure(scene, 0).min, dio_vec3(-6, -5, 0));
    assert_near(measure(scene, 0).max, dio_vec3(1, 0, 2));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/places", test_places);
    g_test_add_func("/content", test_content);
    g_test_add_func("/other-scenes", test_other_scenes);
    g_test_add_func("/instances", test_instances);
    return g_test_run();
}
