/* Inherited state as materials. */
#include "support.h"

#include "formats/image/image-file.h"

#define PBR "/materials/0/pbrMetallicRoughness"
#define TEXTURE PBR "/baseColorTexture"

/* A triangle under a state set with the attributes 'x' and 'y', and with these @modes. In @objects,
 * PICTURE stands for a file with one clear pixel. */
static Exported *export_under(const char *modes, const char *objects, const char *mesh,
                              const char *name)
{
    g_autoptr(DioImage) image =
        dio_image_new_take(2, 1, 4, g_memdup2((guint8[]){255, 0, 0, 255, 0, 255, 0, 0}, 8));
    g_autofree char *picture = g_build_filename(common_new_folder(), "leaf one.png", NULL);
    g_autoptr(GString) text = g_string_new(NULL);

    g_assert_true(dio_image_save_png(image, picture, NULL));
    g_string_printf(text,
                    "'world': {'type': 'Group', 'state': 'set', 'children': ['shape']},"
                    "'set': {'type': 'StateSet', 'modes': {%s}, 'attributes': ['x'%s]},"
                    "'shape': {'type': 'Shape', 'geometry': ['mesh']}, 'mesh': {'type': 'Mesh',"
                    "  'positions': [[0, 0, 0], [1, 0, 0], [0, 1, 0]] %s}, %s",
                    modes, strstr(objects, "'y':") ? ", 'y'" : "", mesh, objects);
    g_string_replace(text, "PICTURE", picture, 0);
    g_autoptr(DioDocument) document = common_open(text->str, "");
    return export_as(document, name);
}

#define TEXTURED "'x': {'type': 'Texture', 'file': 'PICTURE'}"
#define RED "'x': {'type': 'Material', 'diffuse': [1, 0, 0, 1]}"
#define COLORS ", 'colors': [[1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 1, 1]]"

static const struct {
    const char *modes, *objects, *mesh, *pointer, *expected, *loss;
} cases[] = {
    {"", "'x': {'type': 'Material', 'diffuse': [0.5, 0, 1, 0.25]}", "", PBR "/baseColorFactor",
     "[0.21404114,0,1,0.25]"},
    {"", "'x': {'type': 'Material', 'diffuse': [1, 1, 1, 0.25]}", "", "/materials/0/alphaMode",
     "'BLEND'"},
    {"'blend': 'on'", RED, "", "/materials/0/alphaMode", ""},
    {"", RED, "", "/materials/0/doubleSided", "true"},
    {"'cull-face': 'on'", RED, "", "/materials/0/doubleSided", ""},
    {"'lighting': 'off'", RED, "", "/materials/0/extensions", "{'KHR_materials_unlit':{}}"},
    {"", RED, COLORS, "/meshes/0/primitives/0/attributes/COLOR_0", ""},
    {"", "'x': {'type': 'LineWidth'}", COLORS, "/meshes/0/primitives/0/attributes/COLOR_0", "1"},
    {"'lighting': 'off'", "'x': {'type': 'LineWidth'}",
     ", 'colors': [[0, 1, 0, 1]], 'color-binding': 'overall'", PBR "/baseColorFactor", "[0,1,0,1]"},
    {"'blend': 'off'",
     TEXTURED ", 'y': {'type': 'AlphaFunc', 'function': 'greater-or-equal', 'reference': 0.4}", "",
     "/materials/0/alphaCutoff", "0.4"},
    {"", TEXTURED, "", "/images/0/uri", "'leaf_one.png'"},
    {"", TEXTURED, "", "/meshes/0/primitives/0/attributes/TEXCOORD_0", "1"},
    {"", TEXTURED ", 'y': {'type': 'TexMatrix', 'offset': [0.5, 0.25], 'scale': [2, 3]}", "",
     TEXTURE "/extensions/KHR_texture_transform",
     "{'offset':[0.5,-2.25],'rotation':0,'scale':[2,3]}"},
    {"", TEXTURED ", 'y': {'type': 'TexGen', 'mode': 'sphere-map'}", "", TEXTURE, "",
     "depend on the eye"},
    {"", "'x': {'type': 'PolygonMode', 'front': 'line', 'back': 'line'}", "",
     "/meshes/0/primitives/0/mode", "1"},
    {"", "'x': {'type': 'Fog'}", "", "/materials/0/doubleSided", "true", "The format has no “Fog”"},
    {"",
     "'x': {'type': 'PhysicalMaterial', 'metallic': 0.75, 'normal-map': 't', 'normal-strength': 2,"
     "      'normal-map-uv-set': 1}, 't': {'type': 'Texture', 'file': 'PICTURE'}",
     "", "/materials/0/normalTexture", "{'index':0,'texCoord':1,'scale':2}"},
};

static void test_cases(void)
{
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Exported) exported =
            export_under(cases[i].modes, cases[i].objects, cases[i].mesh, "a.gltf");
        g_test_message("case %u", i);
        g_assert_cmpstr(exported_get(exported, cases[i].pointer), ==, cases[i].expected);
        if (cases[i].loss)
            assert_contains(exported->losses, cases[i].loss);
        else
            g_assert_cmpstr(exported->losses, ==, "");
    }
}

static void test_override(void)
{
    g_autoptr(DioDocument) document = common_open(
        "'world': {'type': 'Group', 'state': 'top', 'children': ['a', 'b']}, 'box': {'type': "
        "'Box'},"
        "'a': {'type': 'Shape', 'geometry': ['box'], 'state': 'weak'},"
        "'b': {'type': 'Shape', 'geometry': ['box'], 'state': 'strong'},"
        "'top': {'type': 'StateSet', 'attributes': [{'use': 'red', 'override': true}]},"
        "'weak': {'type': 'StateSet', 'attributes': ['blue']},"
        "'strong': {'type': 'StateSet', 'attributes': [{'use': 'blue', 'protected': true}]},"
        "'red': {'type': 'Material', 'name': 'Red'}, 'blue': {'type': 'Material', 'name': 'Blue'}",
        "");
    g_autoptr(Exported) exported = export_as(document, "a.gltf");

    g_assert_cmpstr(exported_get(exported, "/materials/0/name"), ==, "'Red'");
    g_assert_cmpstr(exported_get(exported, "/materials/1/name"), ==, "'Blue'");
}

static char *read_beside(const Exported *exported, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(exported->path);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return common_read(path);
}

static void test_obj(void)
{
    g_autoptr(Exported) exported = export_under(
        "", TEXTURED ", 'y': {'type': 'TexMatrix', 'offset': [0.5, 0], 'scale': [2, 3]}",
        ", 'uv': [[0, 0], [1, 0], [0, 1]], 'normals': [[0, 0, 2]], 'normal-binding': 'overall'",
        "my model.obj");
    g_autofree char *obj = common_read(exported->path),
                    *mtl = read_beside(exported, "my_model.mtl");

    g_assert_cmpstr(
        strchr(obj, '\n'), ==,
        "\nmtllib my_model.mtl\no Shape\nv 0 0 0\nv 1 0 0\nv 0 0 -1\nvn 0 1 0\nvn 0 1 0\n"
        "vn 0 1 0\nvt 0.5 0\nvt 2.5 0\nvt 0.5 3\nusemtl Material\nf 1/1/1 2/2/2 3/3/3\n");
    assert_contains(mtl, "\nKd 0.8 0.8 0.8\n");
    assert_contains(mtl, " leaf_one.png\n");
}

static void test_obj_colors_are_on_every_vertex(void)
{
    g_autoptr(DioDocument) document = common_open(
        "'world': {'type': 'Group', 'children': ['shape']}, 'box': {'type': 'Box', 'size': [2, 2, "
        "2]},"
        "'shape': {'type': 'Shape', 'geometry': ['box', 'mesh']},"
        "'mesh': {'type': 'Mesh', 'positions': [[0, 0, 0], [1, 0, 0], [0, 1, 0]]" COLORS "}",
        "");
    g_autoptr(Exported) exported = export_as(document, "a.obj");
    g_autofree char *obj = common_read(exported->path);

    assert_contains(obj, "\nv -1 -1 -1 1 1 1\n");
    assert_contains(obj, "\nv 1 0 0 0 1 0\n");
}

static void test_fronts_and_generated_coordinates(void)
{
    g_autoptr(Exported) culled =
        export_under("", "'x': {'type': 'CullFace', 'face': 'front'}", "", "a.obj");
    g_autoptr(Exported) generated =
        export_under("", TEXTURED ", 'y': {'type': 'TexGen'}", "", "a.obj");
    g_autofree char *backs = common_read(culled->path), *planar = common_read(generated->path);

    assert_contains(backs, "\nf 1 3 2\n");
    assert_contains(planar, "\nvt 0 0\nvt 1 0\nvt 0 1\n");
}

static void test_unseen_alpha_is_dropped(void)
{
    g_autoptr(Exported) exported = export_under("'blend': 'off'", TEXTURED, "", "a.gltf");
    g_autofree char *folder = g_path_get_dirname(exported->path);
    g_autofree char *path = g_build_filename(folder, "leaf_one.png", NULL);
    g_autoptr(DioImage) image = dio_image_load(path, NULL);

    g_assert_cmpmem(image->pixels, 8, ((guint8[]){255, 0, 0, 255, 0, 255, 0, 255}), 8);
}

static void test_only_plain_pictures(void)
{
    static const struct {
        const char *objects, *loss;
    } others[] = {
        {"'x': {'type': 'TextureRectangle', 'file': 'PICTURE'}", "“Rectangle Texture”"},
        {"'x': {'type': 'Texture3D', 'file': 'PICTURE'}", "“3D Texture”"},
        {"'x': {'type': 'Texture', 'file': 'PICTURE', 'camera': 'c'}, 'c': {'type': 'Camera'}",
         "the field “Camera” is not kept"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(others); i++) {
        g_autoptr(Exported) exported = export_under("'texture': 'on'", others[i].objects,
                                                    ", 'uv': [[0, 0], [1, 0], [0, 1]]", "a.gltf");

        g_assert_cmpstr(exported_get(exported, "/images"), ==, "");
        assert_contains(exported->losses, others[i].loss);
    }
}

static void test_what_is_off_screen_stays_out(void)
{
    g_autoptr(DioDocument) document =
        common_open("'world': {'type': 'Outline', 'children': ['camera', 'shape']},"
                    "'camera': {'type': 'NestedCamera', 'offscreen': true, 'absolute': false,"
                    "  'projection': 'outer', 'children': ['far']},"
                    "'far': {'type': 'Transform', 'translation': [9, 0, 0], 'children': ['shape']},"
                    "'shape': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box'}",
                    "");
    g_autoptr(Exported) exported = export_as(document, "a.gltf");
    g_autoptr(DioScene) copy = exported_read(exported);

    g_assert_cmpfloat(measure_at(copy, 0).max.x, <, 2);
    g_assert_cmpuint(exported_count(exported, "/meshes"), ==, 1);
    assert_contains(exported->losses, "it draws off the screen");
    assert_contains(exported->losses, "“Outline”");
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/export/looks/cases", test_cases);
    g_test_add_func("/export/looks/override", test_override);
    g_test_add_func("/export/looks/obj", test_obj);
    g_test_add_func("/export/looks/obj-colors-are-on-every-vertex",
                    test_obj_colors_are_on_every_vertex);
    g_test_add_func("/export/looks/fronts-and-generated-coordinates",
                    test_fronts_and_generated_coordinates);
    g_test_add_func("/export/looks/unseen-alpha-is-dropped", test_unseen_alpha_is_dropped);
    g_test_add_func("/export/looks/only-plain-pictures", test_only_plain_pictures);
    g_test_add_func("/export/looks/what-is-off-screen-stays-out",
                    test_what_is_off_screen_stays_out);
    return common_run();
}
