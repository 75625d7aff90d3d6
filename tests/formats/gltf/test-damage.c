/* What is wrong with a file is named, and nothing in one can ask for much memory. */
#include "model.h"

#define USING(accessor) "'meshes':[{'primitives':[{'attributes':{" accessor "}}]}]"
#define MOVING(sampler)                                                                            \
    "'nodes':[{}],'animations':[{'samplers':[{" sampler                                            \
    "}],'channels':[{'sampler':0,'target':{'node':0,'path':'scale'}}]}]"
#define ONE_ACCESSOR "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':3}]"
#define BUFFER(members) MESH ",'buffers':[{" members "}]"

/* A later member of the same name replaces the model's own. */
static const char *const cases[][2] = {
    {"'asset':{'version':'1.0'}", "it is glTF version 1.0"},
    {"'asset':{'version':'2.1','minVersion':'2.1'}", "it is glTF version 2.1"},
    {"'asset':{}", "not a glTF file"},
    {"'extensionsRequired':['KHR_materials_unlit','ACME_fur']", "it requires ACME_fur,"},
    {"'nodes':{}", "“nodes” must be a list"},
    {"'nodes':[7]", "nodes[0]: it must be an object"},
    {"'nodes':[{},]", "expected a value"},
    {"'nodes':[{'mesh':3}]", "nodes[0]: “mesh” refers to meshes[3], which is not in the file"},
    {"'nodes':[{'children':[-1]}]", "“children” must be a whole number"},
    {"'nodes':[{'children':[null]}]", "“children” holds a null"},
    {"'nodes':[{'children':[1]},{'children':[0]}]", "nodes[0]: it is among its own descendants"},
    {"'nodes':[{'scale':[1,1]}]", "“scale” must be a list of numbers, of length 3"},
    {"'nodes':[{'scale':[1,1,1e999]}]", "“scale” is not a finite number"},
    {"'nodes':[{'camera':0}],'cameras':[{'type':'fisheye'}]", "one of perspective, orthographic"},
    {USING("'POSITION':1"), "accessors[1]: it is used as “POSITION”, so its “type” must be VEC3"},
    {USING("'POSITION':0,'NORMAL':2"),
     "“NORMAL” has fewer elements (1) than there are vertices (3)"},
    {USING("'POSITION':3"), "accessors[3]: it runs past the end of bufferViews[0]"},
    {USING("'POSITION':4"), "accessors[4]: it would unpack to more than"},
    {USING("'POSITION':5"), "accessors[5]: a sparse index is 63"},
    {MESH "," ONE_ACCESSOR ",'bufferViews':[{'buffer':0,'byteLength':4000}]",
     "past the end of buffers[0]"},
    {MESH "," ONE_ACCESSOR ",'bufferViews':[{'buffer':0,'byteLength':36,'byteStride':4}]",
     "“byteStride” of its view"},
    {MESH "," ONE_ACCESSOR
          ",'bufferViews':[{'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteLength':36,"
          "'mode':'ATTRIBUTES','count':3,'byteStride':12}}}]",
     "its compressed data is damaged"},
    {BUFFER("'byteLength':4000"), "is cut short"},
    {BUFFER("'uri':'lost.bin'"), "it needs the file “lost.bin”, which is missing"},
    {BUFFER("'uri':'.'"), "it is not a regular file"},
    {BUFFER("'uri':'https://example.invalid/a.bin'"), "nothing is fetched"},
    {MOVING("'input':1,'output':0"), "the “output” of sampler 0 has a length of 3, not 2"},
    {MOVING("'output':0"), "animations[0]: “input” is missing"},
};

static void fill(Model *model)
{
    model_init(model);
    model_add_floats(model, "VEC3", CORNERS);
    model_add_floats(model, "SCALAR", "0 1");
    model_add_floats(model, "VEC3", "0 0 1");
    model_add_accessor(model,
                       "'bufferView':0,'componentType':5126,'type':'VEC3','count':4000000000");
    model_add_accessor(model, "'componentType':5126,'type':'VEC3','count':80000000");
    model_add_accessor(
        model, "'componentType':5126,'type':'VEC3','count':3,'sparse':{'count':1,'indices':"
               "{'bufferView':1,'byteOffset':7,'componentType':5121},'values':{'bufferView':0}}");
}

static void assert_refused(GBytes *file, const char *cause)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(model_open(file, NULL, &error));
    g_assert_true(g_str_has_prefix(error->message, get_folder()));
    g_assert_cmpstr(strstr(error->message, cause) ? cause : error->message, ==, cause);
}

static void test_messages(void)
{
    const gsize n_objects = dio_object_count_live();
    g_auto(Model) model;

    fill(&model);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GBytes) file = model_pack(&model, cases[i][0]);
        assert_refused(file, cases[i][1]);
    }
    g_assert_cmpuint(dio_object_count_live(), ==, n_objects);
}

static void test_cut_short(void)
{
    g_auto(Model) model;

    fill(&model);
    g_autoptr(GBytes) file = model_pack(&model, MESH);
    for (gsize length = 4; length < g_bytes_get_size(file); length += 7) {
        g_autoptr(GBytes) start = g_bytes_new_from_bytes(file, 0, length);
        assert_refused(start, "cut short");
    }
}

static void test_depth(void)
{
    g_auto(Model) model;

    model_init(&model);
    for (int downwards = 0; downwards < 2; downwards++) {
        g_autoptr(GString) nodes = g_string_new(downwards ? "'nodes':[" : "'nodes':[{},");

        for (int i = 0; i < 5000; i++)
            g_string_append_printf(nodes, "{'children':[%d]},", i + downwards);
        g_autoptr(GBytes) file = model_pack(&model, g_string_append(nodes, "{}]")->str);
        assert_refused(file, "nested more than");
    }
}

static void test_line(void)
{
    g_autoptr(GError) error = NULL;
    const char *path = put_file(
        "a.gltf", "{\"asset\": {\"version\": \"2.0\"},\n\"nodes\": [\n{},\n{\"mesh\": 0}]}");

    g_assert_null(dio_scene_load(path, NULL, NULL, &error));
    assert_contains(error->message, "a.gltf:4: nodes[1]: ");
}

static void test_opens_despite(void)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_auto(Model) model;

    model_init(&model);
    model_add_floats(&model, "VEC3", "0 0 nan  1 0 0  0 2 0");
    g_autoptr(GBytes) file = model_pack(
        &model,
        "'extensionsUsed':['ACME_fur'],'images':[{'uri':'lost.png'}],'textures':[{'source':0}],"
        "'materials':[{'normalTexture':{'index':0}}],"
        "'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0}}]}]");
    g_autoptr(DioScene) scene = model_open(file, problems, NULL);

    g_assert_cmpuint(count_triangles(scene), ==, 1);
    g_assert_true(find_problem(problems, "ACME_fur")->is_notice);
    g_assert_false(find_problem(problems, "lost.png")->is_notice);
    g_assert_false(find_problem(problems, "not finite")->is_notice);
}

static void test_cancelled(void)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;

    g_cancellable_cancel(cancellable);
    g_assert_null(dio_scene_load(put_file("a.gltf", "{\"asset\": {\"version\": \"2.0\"}}"), NULL,
                                 cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/messages", test_messages);
    g_test_add_func("/cut-short", test_cut_short);
    g_test_add_func("/depth", test_depth);
    g_test_add_func("/line", test_line);
    g_test_add_func("/opens-despite", test_opens_despite);
    g_test_add_func("/cancelled", test_cancelled);
    return g_test_run();
}
