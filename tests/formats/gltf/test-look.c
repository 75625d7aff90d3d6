/* Imported materials, as they are drawn. */
#include "../../render/stage.h"
#include "model.h"
#include "scene/state/physical-material.h"

/* A square that faces up, from -0.5 to 0.5; its normals lean along X. */
static void add_square(Model *model)
{
    model_init(model);
    model_add_floats(model, "VEC3", "-0.5 0 0.5  0.5 0 0.5  -0.5 0 -0.5  0.5 0 -0.5");
    model_add_floats(model, "VEC3", "0.6 0.8 0  0.6 0.8 0  0.6 0.8 0  0.6 0.8 0");
    model_add_floats(model, "VEC2", "0 1  1 1  0 0  1 0");
}

#define SQUARE                                                                                     \
    "'meshes':[{'primitives':[{'mode':5,'material':0,'attributes':{'POSITION':0,'NORMAL':1,'"      \
    "TEXCOORD_0':2}}]}]"

/* Takes @scene. */
static void show(Stage *stage, DioScene *scene)
{
    dio_object_unref(stage->scene);
    stage->scene = scene;
    stage_set(dio_scene_get_context(scene),
              "{'background':[0,0,0,1], 'headlight':false, 'lighting-strength':0}");
    stage_draw(stage, 0);
}

/* Of one single-sided mesh: as it is, mirrored so that its normals stay, and mirrored so that it
 * faces away. */
static void test_mirrored(Stage *stage)
{
    g_auto(Model) model;

    add_square(&model);
    show(stage,
         model_load(&model, SQUARE ",'materials':[{'pbrMetallicRoughness':{'metallicFactor':0}}],"
                                   "'nodes':[{'mesh':0,'translation':[-1,0,-1]},{'mesh':0,'"
                                   "translation':[-1,0,1],'scale':[1,1,-1]},"
                                   "{'mesh':0,'translation':[1,0,1],'scale':[1,-1,1]},"
                                   "{'rotation':[-0.70710678,0,0,0.70710678],'extensions':{'KHR_"
                                   "lights_punctual':{'light':0}}}],"
                                   "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'"
                                   "directional','intensity':2}]}}"));

    const guint8 *plain = stage_pixel(stage, 16, 48);
    g_autofree char *lit = g_strdup_printf("%d %d %d", plain[0], plain[1], plain[2]);
    g_assert_cmpuint(plain[0], >, 120);
    stage_expect(stage, -1, -1, lit);
    stage_expect(stage, 1, -1, "0 0 0");
}

/* The picture has red above green at its left, and blue at its right. */
static void test_texture(Stage *stage)
{
    static const char picture[] = "P6 2 2 255 \xff\0\0\0\0\xff\0\xff\0\0\0\xff";
    static const char *const cases[][3] = {{"", "255 0 0", "0 255 0"},
                                           {"'offset':[0,0.5]", "0 255 0", "255 0 0"},
                                           {"'rotation':1.5707963", "0 255 0", "0 0 255"}};
    g_auto(Model) model;

    add_square(&model);
    const guint view = model_add_view(&model, picture, sizeof picture - 1, "");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        show(stage,
             model_load(&model,
                        SQUARE ",'images':[{'bufferView':%u}],'samplers':[{'magFilter':9728}],"
                               "'textures':[{'source':0,'sampler':0}],'materials':[{'extensions':{'"
                               "KHR_materials_unlit':{}},"
                               "'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'extensions':"
                               "{'KHR_texture_transform':{%s}}}}}]",
                        view, cases[i][0]));
        stage_expect(stage, -0.25, 0.25, cases[i][1]);
        stage_expect(stage, -0.25, -0.25, cases[i][2]);
    }
}

static void test_fields(void)
{
    g_auto(Model) model;

    add_square(&model);
    g_autoptr(DioScene) scene = model_load(
        &model, "'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0}},{'material':1,"
                "'attributes':{'POSITION':0}}]}],"
                "'materials':[{'name':'leaf','alphaMode':'MASK','alphaCutoff':0.25,'doubleSided':"
                "true,'emissiveFactor':[0.214041,0,1],"
                "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':8}}},"
                "{'name':'gold','extensions':{'KHR_materials_pbrSpecularGlossiness':{'"
                "diffuseFactor':[0,0,0,1],"
                "'specularFactor':[1,0.214041,0],'glossinessFactor':0.75}}}]");
    const DioPhysicalMaterial *leaf = find(scene, "leaf"), *gold = find(scene, "gold");

    g_assert_true(leaf->alpha_mode == DIO_ALPHA_MASK && leaf->two_sided && !gold->two_sided);
    assert_near(dio_vec3(leaf->metallic, leaf->roughness, leaf->alpha_cutoff),
                dio_vec3(1, 1, 0.25));
    assert_near(dio_vec3(leaf->emission.r, leaf->emission.b, leaf->emission_strength),
                dio_vec3(0.5, 1, 8));
    assert_near(dio_vec3(gold->metallic, gold->roughness, gold->base_color.g),
                dio_vec3(1, 0.25, 0.5));
}

/* Red above green: as a plain source, in the extension, and each again after an export. */
static void test_dds_is_upright(Stage *stage)
{
    static const guint32 picture[34] = {
        0x20534444, 124,  0x100F, 2,        1, 4,      [19] = 32,   0x40,  0,
        32,         0xFF, 0xFF00, 0xFF0000, 0, 0x1000, [32] = 0xFF, 0xFF00};
    static const char *const sources[] = {"'source':0",
                                          "'extensions':{'MSFT_texture_dds':{'source':0}}"};
    g_auto(Model) model;

    add_square(&model);
    const guint view = model_add_view(&model, picture, sizeof picture, "");
    for (gsize i = 0; i < G_N_ELEMENTS(sources); i++) {
        DioScene *scene = model_load(
            &model,
            SQUARE ",'images':[{'bufferView':%u}],'samplers':[{'magFilter':9728}],"
                   "'textures':[{%s,'sampler':0}],'materials':[{'extensions':{"
                   "'KHR_materials_unlit':{}},'pbrMetallicRoughness':{'baseColorTexture':"
                   "{'index':0}}}],'extensionsUsed':['MSFT_texture_dds'],"
                   "'extensionsRequired':['MSFT_texture_dds']",
            view, sources[i]);
        g_autofree char *text = save_text(scene, "a.gltf", NULL);
        DioScene *both[] = {scene, load_clean("a.gltf", text)};

        for (gsize k = 0; k < G_N_ELEMENTS(both); k++) {
            show(stage, both[k]);
            stage_expect(stage, 0, 0.25, "255 0 0");
            stage_expect(stage, 0, -0.25, "0 255 0");
        }
        /* A reader that takes the DDS must not find it turned over. */
        if (i == 1)
            g_assert_true(strstr(text, ".dds\"") && !strstr(text, "KHR_texture_transform"));
    }
}

static void test_ktx2(void)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autofree char *text = g_strdelimit(
        g_strdup(
            "{'asset':{'version':'2.0'},'images':[{'uri':'wood.ktx2'}],'textures':[{'source':0,"
            "'name':'wood.ktx2'}],'materials':[{'normalTexture':{'index':0}}],"
            "'accessors':[{'componentType':5126,'type':'VEC3','count':3}],"
            "'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0}}]}],"
            "'nodes':[{'mesh':0}]}"),
        "'", '"');

    put_file("wood.ktx2", "\xabKTX 20\xbb\r\n\x1a\n");
    dio_object_unref(load_with("a.gltf", text, problems));

    const DioProblem *problem = find_problem(problems, "KTX2 pictures are kept, but not drawn");
    g_assert_nonnull(problem);
    g_assert_cmpuint(count_occurrences(problem->message, "wood.ktx2"), ==, 1);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    stage_add("mirrored", test_mirrored);
    stage_add("texture", test_texture);
    stage_add("dds-is-upright", test_dds_is_upright);
    g_test_add_func("/fields", test_fields);
    g_test_add_func("/ktx2", test_ktx2);
    return g_test_run();
}
