#include "edit/compose/import.h"
#include "engines/clip.h"
#include "formats/files.h"
#include "model.h"
#include "scene/nodes/transform.h"
#include "scene/rig/rigged-shape.h"

#define CHANNEL(sampler, node, path)                                                               \
    "{'sampler':" #sampler ",'target':{'node':" #node ",'path':'" path "'}}"

/* The specification's formula, for one component. */
static double hermite(double from, double leaving, double to, double reaching, double span,
                      double t)
{
    return (2 * t * t * t - 3 * t * t + 1) * from + span * (t * t * t - 2 * t * t + t) * leaving +
           (-2 * t * t * t + 3 * t * t) * to + span * (t * t * t - t * t) * reaching;
}

/* The keys are at 1 and 3 s, in a clip of 4 s. */
static void test_interpolation(void)
{
    g_auto(Model) model;

    model_init(&model);
    model_add_floats(&model, "SCALAR", "1 3");
    model_add_floats(&model, "VEC3", "1 2 3  5 4 1");
    model_add_floats(&model, "VEC3", "9 9 9  1 2 3  2 0 -1   0 3 1  5 4 1  9 9 9");
    model_add_floats(&model, "VEC4",
                     "9 9 9 9  0 0 0 1  0 1 0 0   0 0.5 0.5 0  0.6 0 0 0.8  9 9 9 9");
    model_add_floats(&model, "SCALAR", "0 4");
    g_autoptr(DioScene) scene = model_load(
        &model,
        "'nodes':[{'name':'plain'},{'name':'curved'},{}],'animations':[{'samplers':["
        "{'input':0,'output':1},{'input':0,'output':1,'interpolation':'STEP'},"
        "{'input':0,'output':2,'interpolation':'CUBICSPLINE'},"
        "{'input':0,'output':3,'interpolation':'CUBICSPLINE'},{'input':4,'output':1}],'channels':"
        "[" CHANNEL(0, 0, "translation") "," CHANNEL(1, 0, "scale") "," CHANNEL(
            2, 1, "translation") "," CHANNEL(3, 1, "rotation") "," CHANNEL(4, 2, "scale") "]}]");
    const DioTransform *plain = find(scene, "plain"), *curved = find(scene, "curved");

    for (int step = 0; step < 40; step++) {
        const double time = step * 0.23, t = CLAMP((fmod(time, 4) - 1) / 2, 0, 1);
        const DioQuat q =
            dio_quat_normalize((DioQuat){hermite(0, 0, 0.6, 0, 2, t), hermite(0, 1, 0, 0.5, 2, t),
                                         hermite(0, 0, 0, 0.5, 2, t), hermite(1, 0, 0.8, 0, 2, t)});
        const DioVec3 turned = dio_quat_rotate(q, dio_vec3(1, 2, 3));

        dio_scene_update(scene, time);
        assert_near(plain->translation, Y_UP(1 + 4 * t, 2 + 2 * t, 3 - 2 * t));
        assert_near(plain->scale, t < 1 ? dio_vec3(1, 3, 2) : dio_vec3(5, 1, 4));
        assert_near(curved->translation, Y_UP(hermite(1, 2, 5, 0, 2, t), hermite(2, 0, 4, 3, 2, t),
                                              hermite(3, -1, 1, 1, 2, t)));
        assert_near(dio_quat_rotate(dio_rotation_to_quat(curved->rotation), Y_UP(1, 2, 3)),
                    Y_UP(turned.x, turned.y, turned.z));
    }
}

static void test_clips(void)
{
    g_auto(Model) model;

    model_init(&model);
    model_add_floats(&model, "SCALAR", "0 2");
    model_add_floats(&model, "VEC3", "1 1 1  3 1 1");
    g_autoptr(DioScene) scene = model_load(
        &model,
        "'nodes':[{'name':'box'}],'animations':["
        "{'name':'Walk','samplers':[{'input':0,'output':1}],'channels':[" CHANNEL(
            0, 0, "translation") "]},"
                                 "{'name':'Grow','samplers':[{'input':0,'output':1}],'channels':"
                                 "[" CHANNEL(
                                     0, 0, "scale") ","
                                                    "{'sampler':0,'target':{'path':'pointer'}}]}]");
    const DioTransform *box = find(scene, "box");

    dio_scene_update(scene, 1);
    assert_near(dio_vec3(box->translation.x, box->scale.x, 0), dio_vec3(2, 1, 0));
    g_assert_true(dio_clip_select(dio_scene_get_graph(scene), "Grow", NULL));
    dio_scene_update(scene, 1);
    assert_near(dio_vec3(box->translation.x, box->scale.x, 0), dio_vec3(0, 2, 0));
}

static void test_morphs(void)
{
    g_auto(Model) model;

    model_init(&model);
    model_add_floats(&model, "VEC3", CORNERS);
    model_add_floats(&model, "VEC3", "0 0 0  0 0 0  0 4 0");
    model_add_floats(&model, "VEC3", "0 0 0  2 0 0  0 0 0");
    model_add_floats(&model, "SCALAR", "0 2");
    model_add_floats(&model, "SCALAR", "0 0  0 3");
    g_autoptr(DioScene) scene = model_load(
        &model,
        "'nodes':[{'mesh':0},{'mesh':0,'weights':[0,0]}],'meshes':[{'weights':[0.5,0],"
        "'extras':{'targetNames':['Tall','Wide']},'primitives':[{'attributes':{'POSITION':0},"
        "'targets':[{'POSITION':1},{'POSITION':2}]}]}],"
        "'animations':[{'samplers':[{'input':3,'output':4}],'channels':[" CHANNEL(0, 1,
                                                                                  "weights") "]}]");
    g_autoptr(GPtrArray) weights =
        dio_graph_list(dio_scene_get_graph(scene), &dio_morph_weight_type);

    assert_near(measure(scene, 0).max, dio_vec3(1, 0, 4));
    assert_near(measure(scene, 1).max, dio_vec3(4, 0, 4));
    g_assert_cmpuint(DIO_OBJECT(find_only(scene, &dio_rigged_mesh_type))->n_users, ==, 2);
    g_assert_cmpstr(DIO_OBJECT(weights->pdata[3])->name, ==, "Wide");
}

/* The top corner follows the second joint, by the second set of weights; the mesh's own place does
 * not count. */
static void test_skin(void)
{
    g_auto(Model) model;

    model_init(&model);
    model_add_floats(&model, "VEC3", CORNERS);
    model_add_accessor(
        &model, "'bufferView':%u,'componentType':5121,'type':'VEC4','count':3",
        model_add_view(&model, (guint8[]){0, 9, 9, 9, 0, 0, 0, 0, 1, 0, 0, 0}, 12, ""));
    model_add_floats(&model, "VEC4", "1 0 0 0  1 0 0 0  0 0 0 0");
    model_add_floats(&model, "VEC4", "0 0 0 0  0 0 0 0  1 0 0 0");
    model_add_floats(&model, "MAT4",
                     "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1  1 0 0 0 0 1 0 0 0 0 1 0 0 -1 0 1");
    g_autoptr(DioScene) scene = model_load(
        &model, "'scenes':[{'nodes':[0,3,1]}],'nodes':[{'mesh':0,'skin':0,'translation':[50,0,0]},{"
                "'children':[2]},"
                "{'translation':[0,1,0],'rotation':[0.70710678,0,0,0.70710678]},{}],"
                "'skins':[{'joints':[1,2],'inverseBindMatrices':4}],'meshes':[{'primitives':[{'"
                "attributes':{"
                "'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,'JOINTS_1':1,'WEIGHTS_1':3}}]}]");

    g_assert_cmpuint(dio_node_get_children(dio_scene_get_root(scene))->length, ==, 2);
    g_assert_cmpuint(dio_node_get_children(find(scene, "Character"))->length, ==, 2);
    assert_near(measure(scene, 0).min, dio_vec3(0, -1, 0));
    assert_near(measure(scene, 0).max, dio_vec3(1, 0, 1));
}

/* A model with a skin, morph targets and clips moves alike, however it comes in. */
static void test_added(gconstpointer embed)
{
    g_autoptr(GBytes) file = dio_file_read(
        g_test_get_filename(G_TEST_DIST, "fuzz", "inputs", "gltf", "seed-binary", NULL), NULL,
        NULL);
    g_autoptr(DioScene) opened = model_open(file, NULL, NULL);
    g_autoptr(DioDocument) document = dio_document_new();
    g_autoptr(DioImport) import = dio_import_new(document, (DioImportOptions){embed != NULL});

    dio_import_add(import, opened->file, 1, DIO_UP_OWN);
    g_assert_true(dio_import_load(import, NULL, NULL));
    g_assert_true(dio_import_apply(import, document, dio_document_get_primary(document), NULL));
    g_assert_cmpfloat(dio_vec3_distance(measure(opened, 0.7).max, measure(opened, 1.6).max), >,
                      0.1);
    for (int step = 0; step < 5; step++)
        assert_near(measure(dio_document_get_scene(document), 0.45 * step).max,
                    measure(opened, 0.45 * step).max);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/interpolation", test_interpolation);
    g_test_add_func("/clips", test_clips);
    g_test_add_func("/morphs", test_morphs);
    g_test_add_func("/skin", test_skin);
    g_test_add_data_func("/added/as-proxy", NULL, test_added);
    g_test_add_data_func("/added/embedded", "", test_added);
    return g_test_run();
}
