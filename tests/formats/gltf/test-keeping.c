/* What a file says and Diorama has no field for comes back in an export, by way of a project. */
#include "model.h"
/* Both sets of helpers have one. */
#undef assert_contains

#include "../export/support.h"

#include "edit/clipboard.h"
#include "edit/edit.h"
#include "formats/formats.h"
#include "formats/gltf/kept.h"
#include "scene/geometry/mesh.h"
#include "scene/nodes/group.h"
#include "scene/state/physical-material.h"

#define PNG                                                                                        \
    "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQ" \
    "GAhKmMIQAAAABJRU5ErkJggg=="
#define WEBP "data:image/webp;base64,UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA=="
#define LONG "{'serial':123456789012345678901234567890,'n':[1.50,-0,1E+2],'s':['7','a\\u0000b']}"
#define NODE "'nodes':[{'name':'A','mesh':0}]," SHOWN

static const char *write_file(const char *name, GBytes *file)
{
    const char *path = common_write(common_new_folder(), name, "");
    g_assert_true(g_file_set_contents(path, g_bytes_get_data(file, NULL),
                                      (gssize) g_bytes_get_size(file), NULL));
    return path;
}

/* Accessors: 0 corners, 1 UVs, 2 tangents, 3 scalars, 4 times, 5 two vectors, 6 two scalars,
 * 7 normals. */
static const char *write_model(const char *name, const char *asset, const char *members)
{
    g_auto(Model) model;

    model_init(&model);
    model_add_floats(&model, "VEC3", CORNERS);
    model_add_floats(&model, "VEC2", "0 0  1 0  0 1");
    model_add_floats(&model, "VEC4", "1 0 0 1  1 0 0 1  0 1 0 -1");
    model_add_floats(&model, "SCALAR", "4 5 6");
    model_add_floats(&model, "SCALAR", "0 1");
    model_add_floats(&model, "VEC3", "0 0 0  0 0 5");
    model_add_floats(&model, "SCALAR", "0.25 0.75");
    model_add_floats(&model, "VEC3", "0 0 1  0 0 1  0 0 1");

    /* Of two members, the last counts. */
    g_autofree char *all = g_strdup_printf("'asset':{'version':'2.0'%s},%s", asset, members);
    g_autoptr(GBytes) file = model_pack(&model, all);
    return write_file(name, file);
}

static DioDocument *open_as_project(const char *asset, const char *members)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DioScene) scene =
        dio_scene_load(write_model("a.glb", asset, members), NULL, NULL, &error);
    const char *path = common_write(common_new_folder(), "a.diorama", "");

    g_assert_no_error(error);
    g_assert_false(scene->incomplete);
    g_assert_true(dio_scene_save(scene, path, NULL, NULL));
    return dio_document_open(path, NULL, NULL);
}

static Exported *pass(const char *asset, const char *members)
{
    g_autoptr(DioDocument) document = open_as_project(asset, members);
    Exported *exported = export_as(document, "b.gltf");

    g_assert_cmpstr(exported->losses, ==, "");
    return exported;
}

#define assert_at(exported, pointer, json)                                                         \
    g_assert_cmpstr(exported_get(exported, pointer), ==, json)

/* The member of the element of @list whose number is at @pointer. */
static const char *follow(const Exported *self, const char *pointer, const char *list,
                          const char *member)
{
    g_autofree char *place =
        g_strdup_printf("/%s/%d/%s", list, (int) exported_get_number(self, pointer), member);
    return exported_get(self, place);
}

static gpointer get(DioDocument *document, const char *name)
{
    g_autoptr(GPtrArray) all =
        dio_graph_list(dio_scene_get_graph(dio_document_get_scene(document)), &dio_object_type);

    for (guint i = 0; i < all->len; i++)
        if (g_strcmp0(DIO_OBJECT(all->pdata[i])->name, name) == 0)
            return all->pdata[i];
    g_assert_not_reached();
}

static void unlink_first(gpointer owner, const char *field)
{
    dio_object_splice(owner, dio_object_find_field(owner, field), 0, 1, NULL, 0);
}

static void assert_stored(const Exported *self, const char *pointer, gconstpointer numbers,
                          gsize size)
{
    const int view = (int) g_ascii_strtod(follow(self, pointer, "accessors", "bufferView"), NULL);
    const double skipped = g_ascii_strtod(follow(self, pointer, "accessors", "byteOffset"), NULL);
    g_autofree char *place = g_strdup_printf("/bufferViews/%d/byteOffset", view);
    g_autofree char *folder = g_path_get_dirname(self->path);
    g_autofree char *path = g_build_filename(folder, "b.bin", NULL), *bytes = NULL;

    g_assert_true(g_file_get_contents(path, &bytes, NULL, NULL));
    g_assert_cmpmem(bytes + (gsize) (exported_get_number(self, place) + skipped), size, numbers,
                    size);
}

static void test_extras_keep_their_digits(void)
{
    g_autoptr(Exported) exported = pass(
        ",'copyright':'CC-BY Ann','extras':" LONG,
        "'extras':" LONG ",'scenes':[{'nodes':[0],'extras':" LONG "}],"
        "'nodes':[{'mesh':0,'extras':" LONG "}],'images':[{'uri':'" PNG "','extras':" LONG "}],"
        "'samplers':[{'extras':" LONG "}],'textures':[{'source':0,'sampler':0,'extras':" LONG "}],"
        "'materials':[{'extras':" LONG ",'normalTexture':{'index':0,'extras':" LONG "}}],"
        "'meshes':[{'extras':" LONG ",'primitives':[{'material':0,'attributes':{'POSITION':0},"
        "'extras':" LONG "}]}],'animations':[{'extras':" LONG
        ",'channels':[{'sampler':0,'extras':" LONG
        ",'target':{'node':0,'path':'translation','extras':" LONG "}}],"
        "'samplers':[{'input':4,'output':5,'extras':" LONG "}]}]");
    g_autofree char *text = NULL;

    g_assert_true(g_file_get_contents(exported->path, &text, NULL, NULL));
    g_auto(GStrv) between = g_strsplit(g_strdelimit(text, "\"", '\''), "'extras':" LONG, -1);
    g_assert_cmpuint(g_strv_length(between), ==, 15 + 1);
    assert_at(exported, "/asset/copyright", "'CC-BY Ann'");
    assert_at(exported, "/animations/0/channels/0/target/extras/s/0", "'7'");
}

static void test_odd_extras(void)
{
    g_autoptr(Exported) exported =
        pass("", "'nodes':[{'extras':{'extras':5}},{'extras':{'a=b':1}},{'extras':[1]},"
                 "{'extras':{'descriptions':['']}}],'scenes':[{'nodes':[0,1,2,3]}]");

    assert_at(exported, "/nodes",
              "[{'extras':{'extras':5}},{'extras':{'a=b':1}},{'extras':[1]},"
              "{'extras':{'descriptions':['']}}]");
}

#define RICH_MESH                                                                                  \
    NODE ",'meshes':[{'primitives':[{'mode':6,'attributes':{'POSITION':0,'TEXCOORD_0':1,"          \
         "'TEXCOORD_1':1,'TANGENT':2,'_HEAT':3},'targets':[{'POSITION':0,'TEXCOORD_0':1}]}]}]"
#define ATTRIBUTES "/meshes/0/primitives/0/attributes"

static void test_attributes(void)
{
    g_autoptr(Exported) exported = pass("", RICH_MESH);

    assert_stored(exported, ATTRIBUTES "/TANGENT", (float[]){1, 0, 0, 1, 1, 0, 0, 1, 0, 1, 0, -1},
                  48);
    assert_stored(exported, ATTRIBUTES "/_HEAT", (float[]){4, 5, 6}, 12);
    assert_stored(exported, ATTRIBUTES "/TEXCOORD_1", (float[]){0, 0, 1, 0, 0, 1}, 24);
    assert_stored(exported, "/meshes/0/primitives/0/targets/0/TEXCOORD_0", (float[]){0, 0, 1}, 12);
    assert_at(exported, "/meshes/0/primitives/0/mode", "6");
    assert_at(exported, "/meshes/0/primitives/0/indices", "");
}

static void test_edited_vertices(void)
{
    static const float moved[] = {0, 0, 0, 3, 0, 0, 0, 0, 3, 1, 1, 1};
    g_autoptr(DioDocument) document = open_as_project("", RICH_MESH);
    gpointer mesh = find_only(dio_document_get_scene(document), &dio_mesh_type);

    for (gsize count = 3; count <= 4; count++) {
        g_autoptr(GBytes) positions = g_bytes_new_static(moved, count * 12);
        dio_object_set_named(mesh, "positions", &DIO_VALUE_ARRAY(VEC3F, positions));
        g_autoptr(Exported) exported = export_as(document, "b.gltf");

        assert_contains(exported->losses, "“TANGENT” is left out");
        assert_at(exported, ATTRIBUTES "/TANGENT", "");
        g_assert_cmpint(!strstr(exported->losses, "_HEAT"), ==, count == 3);
        g_assert_cmpint(*exported_get(exported, ATTRIBUTES "/_HEAT") != 0, ==, count == 3);
    }
}

static void test_needed_tangents_are_made(void)
{
    g_autoptr(Exported) exported = pass(
        "", NODE
        ",'materials':[{'extensions':{'KHR_materials_anisotropy':{}}}],'meshes':[{"
        "'primitives':[{'material':0,'attributes':{'POSITION':0,'NORMAL':7,'TEXCOORD_0':1}}]}]");

    /* V runs down the picture as Y runs up, so the picture is mirrored. */
    assert_stored(exported, ATTRIBUTES "/TANGENT", (float[]){1, 0, 0, -1}, 16);
}

static void test_hidden_nodes_and_cameras(void)
{
    g_autoptr(Exported) exported =
        pass("", MESH
             ",'scenes':[{'nodes':[0,1,2]}],'nodes':[{'name':'Spare','mesh':0,'extensions':{"
             "'KHR_node_visibility':{'visible':false}}},{'name':'Eye','camera':0},{'camera':1}],"
             "'cameras':[{'name':'Eye','type':'perspective','perspective':{'yfov':1,'znear':1,"
             "'aspectRatio':2.35}},{'type':'orthographic','orthographic':{'xmag':1,'ymag':4,"
             "'znear':0,'zfar':9}}]");

    assert_at(exported, "/nodes/0",
              "{'name':'Spare','mesh':0,'extensions':{'KHR_node_visibility':{'visible':false}}}");
    assert_at(exported, "/cameras/0/perspective/aspectRatio", "2.35");
    assert_at(exported, "/cameras/0/name", "'Eye'");
    assert_at(exported, "/cameras/1/orthographic", "{'xmag':1,'ymag':4,'znear':0,'zfar':9}");
}

#define INSTANCES "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes"

static void test_instances(void)
{
    g_autoptr(DioDocument) document = open_as_project(
        "", MESH "," SHOWN ",'nodes':[{'name':'Wood','mesh':0,'extensions':{"
                 "'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':5,'_ID':6}}}}]");
    g_autoptr(Exported) whole = export_as(document, "b.gltf");

    g_assert_cmpuint(exported_count(whole, "/nodes"), ==, 1);
    assert_stored(whole, INSTANCES "/TRANSLATION", (float[]){0, 0, 0, 0, 0, 5}, 24);
    assert_stored(whole, INSTANCES "/_ID", (float[]){0.25f, 0.75f}, 8);

    unlink_first(get(document, "Wood"), "children");
    g_autoptr(Exported) thinned = export_as(document, "b.gltf");
    assert_stored(thinned, INSTANCES "/TRANSLATION", (float[]){0, 0, 5}, 12);
    assert_at(thinned, INSTANCES "/_ID", "");
    assert_contains(thinned->losses, "“_ID” is left out");
}

#define VARIANTS(name)                                                                             \
    NODE ",'extensionsUsed':['KHR_materials_variants'],'extensions':{'KHR_materials_variants':{"   \
         "'variants':[{'name':'" name "'}]}},'images':[{'uri':'" WEBP "'},{'uri':'" PNG "'}],"     \
         "'textures':[{'name':'Coat','source':1},{'extensions':{'EXT_texture_webp':{'source':0}}}" \
         "],"                                                                                      \
         "'materials':[{'name':'Unused'},{'name':'" name "','extensions':{'ACME_coat':{"           \
         "'coatTexture':{'index':0}}}},{'name':'Plain','emissiveTexture':{'index':1}}],"           \
         "'meshes':[{'primitives':[{'material':2,'attributes':{'POSITION':0},'extensions':{"       \
         "'KHR_materials_variants':{'mappings':[{'material':1,'variants':[0]}]}}}]}]"
#define MAPPING "/primitives/0/extensions/KHR_materials_variants/mappings/0"

static void test_materials_and_pictures(void)
{
    g_autoptr(Exported) exported = pass("", VARIANTS("Red"));

    assert_at(exported, "/materials/1/name", "'Unused'");
    g_assert_cmpstr(follow(exported, "/meshes/0" MAPPING "/material", "materials", "name"), ==,
                    "'Red'");
    g_assert_cmpstr(
        follow(exported, "/materials/2/extensions/ACME_coat/coatTexture/index", "textures", "name"),
        ==, "'Coat'");
    assert_at(exported, "/materials/0/emissiveTexture", "{'index':0}");
    assert_contains(
        follow(exported, "/textures/0/extensions/EXT_texture_webp/source", "images", "uri"),
        ".webp");
    assert_at(exported, "/extensionsUsed",
              "['ACME_coat','EXT_texture_webp','KHR_materials_variants']");
}

static void test_models_are_joined(void)
{
    g_autoptr(DioDocument) document = open_as_project(",'copyright':'Ann'", VARIANTS("Red"));
    DioScene *scene = dio_document_get_scene(document);
    g_autoptr(DioScene) second = dio_scene_load(
        write_model("c.glb", ",'copyright':'Bo','extras':1", VARIANTS("Blue")), NULL, NULL, NULL);
    gpointer proxy = dio_graph_create(dio_scene_get_graph(scene), dio_type_find("Proxy"));

    dio_document_begin(document, "Embed");
    dio_object_link(dio_scene_get_root(scene), "children", dio_edit_absorb(document, second));
    dio_document_end(document, TRUE);
    dio_object_set_named(
        proxy, "file",
        &DIO_VALUE_FILE(write_model("d.glb", ",'copyright':'Cy','extras':2", NODE "," MESH)));
    dio_object_link(dio_scene_get_root(scene), "children", proxy);
    g_autoptr(Exported) exported = export_as(document, "b.gltf");
    g_autofree char *shown = dio_gltf_get_copyright(proxy);

    g_assert_cmpstr(shown, ==, "Cy");
    assert_at(exported, "/asset/copyright", "'Ann\\nBo\\nCy'");
    assert_at(exported, "/asset/extras", "{'models':[1,2]}");
    assert_at(exported, "/extensions/KHR_materials_variants/variants",
              "[{'name':'Red'},{'name':'Blue'}]");
    assert_at(exported, "/meshes/1" MAPPING "/variants", "[1]");
    g_assert_cmpstr(follow(exported, "/meshes/1" MAPPING "/material", "materials", "name"), ==,
                    "'Blue'");
}

static void test_a_part_takes_the_notice_along(void)
{
    g_autoptr(DioDocument) document = open_as_project(",'copyright':'Ann'", VARIANTS("Red"));
    g_autoptr(DioScene) part = dio_edit_extract(document, (DioNode *[]){get(document, "A")}, 1);
    g_autoptr(DioDocument) other = common_open("'world': {'type': 'Group'}", "");

    g_assert_true(dio_edit_paste_scene(other, dio_document_get_primary(other), part, NULL));
    g_autoptr(Exported) exported = export_as(other, "b.gltf");
    assert_at(exported, "/asset/copyright", "'Ann'");
    assert_contains(exported->losses, "“KHR_materials_variants” is left out");
    assert_at(exported, "/meshes/0/primitives/0/extensions", "");
}

static void test_nodes_that_extensions_name(void)
{
    g_autoptr(DioDocument) document = open_as_project(
        "", "'extensionsUsed':['MSFT_lod','ACME_rope'],'scenes':[{'name':'Top','nodes':[2,1]}],"
            "'nodes':[{'name':'Coarse'},{'name':'End','extensions':{'MSFT_lod':{'ids':[0]}}},"
            "{'name':'Start','extensions':{'ACME_rope':{'to':1}}},"
            "{'name':'Knot','extensions':{'ACME_rope':{'anchorNode':2}}}]");
    g_autoptr(Exported) same = export_as(document, "b.gltf");

    g_assert_cmpstr(same->losses, ==, "");
    assert_at(same, "/scenes", "[{'name':'Top','nodes':[2,1]}]");
    assert_at(same, "/nodes/1", "{'name':'End','extensions':{'MSFT_lod':{'ids':[0]}}}");
    assert_at(same, "/nodes/3/extensions/ACME_rope", "{'anchorNode':2}");

    dio_object_splice(get(document, "Top"), dio_group_children_field(), 1, 1, NULL, 0);
    g_autoptr(Exported) edited = export_as(document, "b.gltf");
    assert_contains(edited->losses, "Start: “ACME_rope” is written as it was");
    g_assert_cmpstr(follow(edited, "/nodes/1/extensions/ACME_rope/anchorNode", "nodes", "name"), ==,
                    "'Start'");

    unlink_first(get(document, "Top"), "children");
    g_autoptr(Exported) cut = export_as(document, "b.gltf");
    assert_contains(cut->losses, "Knot: “ACME_rope” is left out");
    assert_at(cut, "/nodes/1", "{'name':'Knot'}");
}

#define POINTER                                                                                    \
    "{'sampler':0,'target':{'path':'pointer','extensions':{'KHR_animation_pointer':{"              \
    "'pointer':'/materials/1/alphaCutoff'}}}}"

static void test_animation_pointers(void)
{
    g_autoptr(Exported) exported =
        pass("", NODE ",'materials':[{},{'name':'Shown'}],"
                      "'meshes':[{'primitives':[{'material':1,'attributes':{'POSITION':0}}]}],"
                      "'animations':[{'name':'Both','samplers':[{'input':4,'output':6},{'input':4,"
                      "'output':5}],'channels':[" POINTER ",{'sampler':1,'target':{'node':0,'path':"
                      "'translation'}}]},{'name':'Fade','samplers':[{'input':4,'output':6}],"
                      "'channels':[" POINTER "]}]");

    assert_at(exported, "/materials/0/name", "'Shown'");
    assert_at(exported, "/animations/0/channels/1",
              "{'sampler':1,'target':{'path':'pointer','extensions':{'KHR_animation_pointer':{"
              "'pointer':'\\/materials\\/0\\/alphaCutoff'}}}}");
    assert_stored(exported, "/animations/0/samplers/1/output", (float[]){0.25f, 0.75f}, 8);
    assert_at(exported, "/animations/1/name", "'Fade'");
    assert_stored(exported, "/animations/1/samplers/0/output", (float[]){0.25f, 0.75f}, 8);
}

static void test_gloss_goes_with_the_colour(void)
{
    g_autoptr(DioDocument) document = open_as_project(
        "", NODE ",'materials':[{'name':'Gold','extensions':{'KHR_materials_pbrSpecularGlossiness':"
                 "{'glossinessFactor':0.3,'diffuseFactor':[0.1,0.2,0.3,1]}}}],"
                 "'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0}}]}]");
    g_autoptr(Exported) same = export_as(document, "b.gltf");

    assert_at(same, "/materials/0/extensions/" DIO_GLTF_GLOSS "/glossinessFactor", "0.3");
    dio_object_set_named(get(document, "Gold"), "roughness", &DIO_VALUE(DOUBLE, .number = 0.1));
    g_autoptr(Exported) edited = export_as(document, "b.gltf");
    assert_at(edited, "/materials/0/extensions", "");
    assert_contains(edited->losses, "Gold: “" DIO_GLTF_GLOSS "” is left out");
}

static void test_skins_and_storage(void)
{
    g_auto(Model) model;
    static const guint8 bytes[] = {255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0};

    model_init(&model);
    model_add_accessor(
        &model,
        "'bufferView':%u,'componentType':5126,'count':3,'type':'VEC3','name':'Corners','extras':1",
        model_add_view(&model, (float[9]){[3] = 1, [7] = 1}, 36, ",'extras':2"));
    model_add_accessor(
        &model, "'bufferView':%u,'componentType':5121,'count':3,'type':'VEC4','normalized':true",
        model_add_view(&model, bytes, sizeof bytes, ""));
    model_add_accessor(&model, "'componentType':5121,'count':3,'type':'VEC4'");
    g_autoptr(GBytes) file = model_pack(
        &model,
        "'scenes':[{'nodes':[2]}],'nodes':[{'name':'Hip'},{'mesh':0,'skin':0},{'name':'Rig',"
        "'children':[1,0]}],'skins':[{'name':'Bones','joints':[0],'skeleton':0,'extras':3}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'COLOR_0':1,'COLOR_1':1,"
        "'JOINTS_0':2,'WEIGHTS_0':1}}]}]");
    g_autoptr(DioDocument) document = dio_document_open(write_file("a.glb", file), NULL, NULL);
    g_autoptr(Exported) exported = export_as(document, "b.gltf");

    g_assert_cmpstr(exported->losses, ==, "");
    assert_at(exported, "/accessors/0/name", "'Corners'");
    assert_at(exported, "/accessors/0/extras", "1");
    assert_at(exported, "/bufferViews/0/extras", "2");
    assert_at(exported, "/skins/0/extras", "3");
    assert_at(exported, "/skins/0/name", "'Bones'");
    g_assert_cmpstr(follow(exported, "/skins/0/skeleton", "nodes", "name"), ==, "'Hip'");
    assert_stored(exported, ATTRIBUTES "/COLOR_0", bytes, sizeof bytes);
    assert_stored(exported, ATTRIBUTES "/COLOR_1", bytes, sizeof bytes);
}

static void test_small_morphs_stay_small(void)
{
    static const float corners[300][3] = {[1] = {1}, [2] = {0, 1}},
                       offsets[300][3] = {[200] = {0, 7}};
    g_auto(Model) model;

    model_init(&model);
    for (guint i = 0; i < 2; i++)
        model_add_accessor(&model, "'bufferView':%u,'componentType':5126,'count':300,'type':'VEC3'",
                           model_add_view(&model, i ? offsets : corners, sizeof corners, ""));
    g_autoptr(GBytes) file =
        model_pack(&model, NODE ",'meshes':[{'weights':[1],'primitives':[{'attributes':{'POSITION':"
                                "0},'targets':[{'POSITION':1}]}]}]");
    g_autoptr(DioDocument) document = dio_document_open(write_file("a.glb", file), NULL, NULL);
    g_autoptr(Exported) exported = export_as(document, "b.gltf");
    g_autoptr(DioScene) copy = exported_read(exported);

    g_assert_cmpfloat(exported_get_number(exported, "/buffers/0/byteLength"), <,
                      sizeof corners + 100);
    g_assert_cmpfloat(measure_at(copy, 0).max.z, ==, 7);
}

static void test_required_look_opens(void)
{
    static const char members[] =
        NODE ",'extensionsUsed':['ACME_fur'],'extensionsRequired':['ACME_fur'],"
             "'materials':[{'extensions':{'ACME_fur':{}}}],"
             "'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0}}]}]";
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(DioScene) scene =
        dio_scene_load(write_model("a.glb", "", members), problems, NULL, NULL);
    g_autoptr(Exported) exported = pass("", members);

    g_assert_cmpuint(count_triangles(scene), ==, 1);
    g_assert_false(find_problem(problems, "requires ACME_fur")->is_notice);
    assert_at(exported, "/extensionsRequired", "['ACME_fur']");
}

static void test_other_formats_list_it(void)
{
    g_autoptr(DioDocument) document = open_as_project(",'copyright':'Ann'", VARIANTS("Red"));

    for (const char *const *name = (const char *[]){"b.obj", "b.stl", "b.osgt", NULL}; *name;
         name++) {
        g_autoptr(Exported) exported = export_as(document, *name);

        assert_contains(exported->losses, "The copyright notice is left out: Ann");
        assert_contains(exported->losses, "glTF’s “KHR_materials_variants” is left out");
        assert_contains(exported->losses, "holds and does not show is left out");
    }
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/extras-keep-their-digits", test_extras_keep_their_digits);
    g_test_add_func("/odd-extras", test_odd_extras);
    g_test_add_func("/attributes", test_attributes);
    g_test_add_func("/edited-vertices", test_edited_vertices);
    g_test_add_func("/needed-tangents-are-made", test_needed_tangents_are_made);
    g_test_add_func("/hidden-nodes-and-cameras", test_hidden_nodes_and_cameras);
    g_test_add_func("/instances", test_instances);
    g_test_add_func("/materials-and-pictures", test_materials_and_pictures);
    g_test_add_func("/models-are-joined", test_models_are_joined);
    g_test_add_func("/a-part-takes-the-notice-along", test_a_part_takes_the_notice_along);
    g_test_add_func("/nodes-that-extensions-name", test_nodes_that_extensions_name);
    g_test_add_func("/animation-pointers", test_animation_pointers);
    g_test_add_func("/gloss-goes-with-the-colour", test_gloss_goes_with_the_colour);
    g_test_add_func("/skins-and-storage", test_skins_and_storage);
    g_test_add_func("/small-morphs-stay-small", test_small_morphs_stay_small);
    g_test_add_func("/required-look-opens", test_required_look_opens);
    g_test_add_func("/other-formats-list-it", test_other_formats_list_it);
    return common_run();
}
