#include "scene/geo/place.h"
#include "scene/geometry/mesh.h"
#include "scene/state/physical-material.h"
#include "tiles.h"

/* Where the equator meets the prime meridian, east is Y, north is Z and up is X. */
#define EQUATOR 6378137

static DioCensus tally(const char *name, GByteArray *bytes)
{
    return tiles_tally(tiles_write(common_new_folder(), name, bytes), NULL);
}

static gpointer find_one(const DioScene *scene, const DioType *type)
{
    DioIdIter iter = {&dio_scene_get_graph(scene)->objects};

    for (DioObject *object; (object = dio_id_iter_next(&iter));)
        if (object->type == type)
            return object;
    g_assert_not_reached();
}

static void test_centres_add_up(void)
{
    static const float center[] = {10, 20, 30};
    static const char rtc[] = "'extensionsRequired': ['CESIUM_RTC'],"
                              "'extensions': {'CESIUM_RTC': {'center': [100, 200, 300]}},";
    const DioCensus census =
        tally("a.b3dm", tiles_content("b3dm", "{'RTC_CENTER': {'byteOffset': 0}}", center,
                                      sizeof center, tiles_glb(rtc)));

    assert_vec3(census.box.min, 110, 220, 330);
    assert_vec3(census.box.max, 111, 222, 333);
}

static void test_older_headers(void)
{
    static const char batch[] = "{'id':[1]}";
    const guint32 length = sizeof batch - 1;
    GByteArray *const headers[] = {tiles_header("b3dm", 4, (guint32[]){1, 0, 1, length}),
                                   tiles_header("b3dm", 5, (guint32[]){1, 0, length, 0, 1})};

    for (gsize i = 0; i < G_N_ELEMENTS(headers); i++) {
        GByteArray *file = tiles_join(tiles_join(headers[i], tiles_text(batch)), tiles_glb(""));
        g_assert_cmpuint(tally("a.b3dm", file).triangles, ==, 1);
    }
}

static void test_a_content_on_earth_stands_upright(void)
{
    const char *path = tiles_write(
        common_new_folder(), "a.B3DM",
        tiles_content("b3dm", "{'RTC_CENTER': [6378137.125, 0, 0]}", NULL, 0, tiles_glb("")));
    g_autoptr(DioScene) scene = tiles_open(path, NULL);
    g_autoptr(DioPlace) place = dio_place_new_for_context(dio_scene_get_context(scene), NULL);
    const DioCensus census = tiles_tally(path, "batch tables");
    DioVec3 origin;

    assert_near(census.box.max, 2, 3, 1, 1e-7);
    g_assert_true(dio_place_to_earth(place, dio_vec3(0, 0, 0), &origin));
    assert_near(origin, EQUATOR + 0.125, 0, 0, 1e-7);
}

static void test_up_axes(void)
{
    const char *folder = common_new_folder();
    static const char *const axes[] = {"Y", "Z", "X"};
    /* The file's corners are (1, 0, 0) and (0, 3, -2). */
    static const DioVec3 sums[] = {{1, 2, 3}, {1, 3, -2}, {2, 3, 1}};

    tiles_write(folder, "a.glb", tiles_glb(""));
    for (gsize i = 0; i < G_N_ELEMENTS(axes); i++) {
        g_autofree char *text = g_strdup_printf("{'root': {" ANYWHERE ", 'content': {'uri': "
                                                "'a.glb'}}, 'asset': {'gltfUpAxis': '%s'}}",
                                                axes[i]);
        const DioCensus census = tiles_tally(tiles_write(folder, "t.json", tiles_text(text)), NULL);

        assert_vec3(dio_vec3_add(census.box.min, census.box.max), sums[i].x, sums[i].y, sums[i].z);
    }

    /* A tileset that says nothing goes by the one that it is in. */
    tiles_write_set(folder, "inner.json", ANYWHERE ", 'content': {'uri': 'a.glb'}");
    const char *outer = tiles_write(folder, "t.json",
                                    tiles_text("{'asset': {'gltfUpAxis': 'Z'}, 'root': {" ANYWHERE
                                               ", 'content': {'uri': 'inner.json'}}}"));
    const DioCensus census = tiles_tally(outer, NULL);
    assert_vec3(dio_vec3_add(census.box.min, census.box.max), 1, 3, -2);
}

static DioCensus place(const char *members, gconstpointer binary, gsize size)
{
    g_autofree char *table = g_strdup_printf("{'INSTANCES_LENGTH': 1, %s}", members);
    return tally("a.i3dm", tiles_content("i3dm", table, binary, size, tiles_glb("")));
}

static void test_ways_of_placing(void)
{
    /* Right is Y and up is Z, so the model's Z is X. */
    static const float floats[] = {5, 6, 7, 0, 1, 0, 0, 0, 1, 2, 1, 10, 100};
    static const guint16 shorts[] = {65535, 0, 13107, 32768, 65535, 32768, 32768};

    DioCensus census = place("'POSITION': {'byteOffset': 0}, 'NORMAL_RIGHT': {'byteOffset': 12},"
                             "'NORMAL_UP': {'byteOffset': 24}, 'SCALE': {'byteOffset': 36},"
                             "'SCALE_NON_UNIFORM': {'byteOffset': 40}, 'RTC_CENTER': [1, 1, 1]",
                             floats, sizeof floats);
    assert_vec3(census.box.min, 6, 7, 8);
    assert_vec3(census.box.max, 606, 9, 48);

    census = place("'POSITION_QUANTIZED': {'byteOffset': 0}, 'QUANTIZED_VOLUME_OFFSET': [1, 2, 3],"
                   "'QUANTIZED_VOLUME_SCALE': [10, 10, 10], 'NORMAL_RIGHT_OCT32P': {'byteOffset': "
                   "6}, 'NORMAL_UP_OCT32P': {'byteOffset': 10}",
                   shorts, sizeof shorts);
    assert_near(census.box.min, 11, 2, 5, 1e-3);
    assert_near(census.box.max, 14, 3, 7, 1e-3);

    census = place("'POSITION': [3000000, 4000000, 3950000], 'EAST_NORTH_UP': true", NULL, 0);
    assert_near(census.box.max, 1, 2, 3, 1e-6);
}

static void test_instances_share_one_model(void)
{
    const char *folder = common_new_folder();
    const guint count = 2000;
    g_autofree float *positions = g_new0(float, 3 * (gsize) count);
    const char *path = tiles_write(
        folder, "a.i3dm",
        tiles_content("i3dm", "{'INSTANCES_LENGTH': 2000, 'POSITION': {'byteOffset': 0}}",
                      positions, count * sizeof(float[3]), tiles_text("a%20tree.glb  ")));

    tiles_write(folder, "a tree.glb", tiles_glb(""));
    g_autoptr(DioScene) scene = tiles_open(path, NULL);
    g_assert_cmpuint(dio_node_count_triangles(dio_scene_get_root(scene)), ==, count);
    g_assert_cmpuint(dio_graph_count(dio_scene_get_graph(scene)), <, count + 10);
    g_assert_cmpuint(dio_scene_count_graphs(scene), ==, 2);
}

static void test_points(void)
{
    static const guint16 shorts[] = {0, 65535, 0, 0xf81f, 0x80ff};
    g_autoptr(DioScene) scene = tiles_open(
        tiles_write(common_new_folder(), "a.pnts",
                    tiles_content("pnts",
                                  "{'POINTS_LENGTH': 1, 'POSITION_QUANTIZED': {'byteOffset': 0},"
                                  "'QUANTIZED_VOLUME_OFFSET': [1, 2, 3], 'RGB565': {'byteOffset': "
                                  "6}, 'QUANTIZED_VOLUME_SCALE': [4, 4, 4], 'NORMAL_OCT16P': "
                                  "{'byteOffset': 8}}",
                                  shorts, sizeof shorts, NULL)),
        NULL);
    const DioMesh *mesh = find_one(scene, &dio_mesh_type);

    g_assert_cmpint(mesh->mode, ==, DIO_PRIMITIVE_POINTS);
    assert_near(dio_scene_get_root(scene)->bound.center, 1, 6, 3, 1e-6);
    assert_vec3(dio_vec3_from_floats(g_bytes_get_data(mesh->colors, NULL)), 1, 0, 1);
    assert_near(dio_vec3_from_floats(g_bytes_get_data(mesh->normals, NULL)), 1, 0, 0, 0.01);
}

static GByteArray *compose(guint32 count, GByteArray *inner)
{
    return tiles_join(tiles_header("cmpt", 3, (guint32[]){1, 16 + inner->len, count}), inner);
}

static GByteArray *make_batched(void)
{
    return tiles_content("b3dm", "{}", NULL, 0, tiles_glb(""));
}

static void test_composites(void)
{
    GByteArray *file = compose(2, tiles_join(make_batched(), compose(1, make_batched())));
    const char *path = tiles_write(common_new_folder(), "a.cmpt", tiles_gzip(file));

    g_assert_cmpuint(tiles_tally(path, "batch tables").triangles, ==, 2);
}

#define PICTURE "'images': [{'uri': 'a.png'}], "

static void test_pictures_in_extensions(void)
{
    static const char *const members[] = {
        PICTURE
        "'extensionsRequired': ['KHR_techniques_webgl'], 'textures': [{'source': 0}],"
        "'materials': [{'extensions': {'KHR_techniques_webgl': {'values': {'u_diffuse': {'index': "
        "0}}}}}],",
        PICTURE "'extensionsRequired': ['KHR_texture_basisu', 'EXT_feature_metadata'],"
                "'textures': [{'extensions': {'KHR_texture_basisu': {'source': 0}}}],"
                "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}},"
                "'extensions': {'KHR_materials_unlit': {}}}],"};

    for (gsize i = 0; i < G_N_ELEMENTS(members); i++) {
        g_autoptr(DioScene) scene =
            tiles_open(tiles_write(common_new_folder(), "a.b3dm",
                                   tiles_content("b3dm", "{}", NULL, 0, tiles_glb(members[i]))),
                       NULL);
        const DioPhysicalMaterial *material = find_one(scene, &dio_physical_material_type);

        g_assert_cmpuint(dio_node_count_triangles(dio_scene_get_root(scene)), ==, 1);
        g_assert_cmpint(dio_map_get_texture(&material->maps[DIO_MAP_BASE_COLOR]) != NULL, ==,
                        i == 0);
        g_assert_cmpint(material->unlit, ==, i == 0);
    }
}

static void test_first_gltf(void)
{
    /* Each vertex has a position, and then a colour of four bytes. */
    static const float vertices[] = {0, 0, 0, 0, 1, 0, 0, 0, 0, 3, -2, 0};
    static const char json[] =
        "{'scene': 's', 'scenes': {'s': {'nodes': ['top']}},"
        "'extensions': {'CESIUM_RTC': {'center': [10, 0, 0]}},"
        "'nodes': {'top': {'children': ['low'], 'meshes': ['m']},"
        "'low': {'translation': [5, 0, 0], 'meshes': ['m', 'm']}},"
        "'meshes': {'m': {'primitives': [{'attributes': {'POSITION': 'p', 'COLOR': 'c'},"
        "'material': 'a'}]}}, 'materials': {'a': {'values': {'n': 1, 'tex': 't'}}},"
        "'textures': {'t': {'source': 'i'}}, 'images': {'i': {'uri': 'a.png'}},"
        "'accessors': {'c': {'bufferView': 'v', 'byteOffset': 12, 'byteStride': 16, 'count': 3,"
        "'componentType': 5121, 'type': 'VEC4'}, 'p': {'bufferView': 'v', 'byteStride': 16,"
        "'count': 3, 'componentType': 5126, 'type': 'VEC3'}},"
        "'bufferViews': {'v': {'buffer': 'binary_glTF', 'byteLength': 48}},"
        "'buffers': {'binary_glTF': {'uri': 'data:,'}}}";
    GByteArray *glb = tiles_header("glTF", 4, (guint32[]){1, 0, sizeof json - 1, 0});

    g_byte_array_append(tiles_join(glb, tiles_text(json)), (guint8 *) vertices, sizeof vertices);
    const char *path =
        tiles_write(common_new_folder(), "a.b3dm", tiles_content("b3dm", "{}", NULL, 0, glb));
    g_autoptr(DioScene) scene = tiles_open(path, NULL);
    const DioPhysicalMaterial *material = find_one(scene, &dio_physical_material_type);
    const DioCensus census = tiles_tally(path, "a.png");

    g_assert_cmpuint(census.triangles, ==, 3);
    assert_vec3(census.box.max, 16, 2, 3);
    g_assert_true(material->unlit && dio_map_get_texture(&material->maps[DIO_MAP_BASE_COLOR]));
    g_assert_nonnull(((DioMesh *) find_one(scene, &dio_mesh_type))->colors);
}

static void check_refused(GByteArray *file, const char *message)
{
    tiles_check_refused(tiles_write(common_new_folder(), "a.cmpt", file), message);
}

static void test_damage(void)
{
    GByteArray *deep = make_batched();

    for (int i = 0; i < 17; i++)
        deep = compose(1, deep);
    check_refused(deep, "nested more than 16 deep");
    check_refused(compose(G_MAXUINT32, make_batched()), "cut short");
    check_refused(g_byte_array_set_size(make_batched(), 40), "cut short");
    check_refused(tiles_join(tiles_gzip(make_batched()), tiles_text("more")), "unpacks to more");
    check_refused(tiles_text("<html></html>"), "it is not glTF, b3dm");
    check_refused(tiles_content("i3dm", "{'INSTANCES_LENGTH': 4e9, 'POSITION': {'byteOffset': 0}}",
                                NULL, 0, tiles_glb("")),
                  "“POSITION” is missing or damaged");
    check_refused(tiles_content("pnts", "{'POINTS_LENGTH': 4e9}", NULL, 0, NULL), "more than");
    check_refused(tiles_content("pnts",
                                "{'POINTS_LENGTH': 1, 'extensions': {'3DTILES_draco_point_"
                                "compression': {'properties': {'POSITION': 0}, 'byteLength': 5}}}",
                                "DRACO", 5, NULL),
                  "compressed data is damaged");
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/content/centres-add-up", test_centres_add_up);
    g_test_add_func("/content/older-headers", test_older_headers);
    g_test_add_func("/content/on-earth", test_a_content_on_earth_stands_upright);
    g_test_add_func("/content/up-axes", test_up_axes);
    g_test_add_func("/content/ways-of-placing", test_ways_of_placing);
    g_test_add_func("/content/instances-share", test_instances_share_one_model);
    g_test_add_func("/content/points", test_points);
    g_test_add_func("/content/composites", test_composites);
    g_test_add_func("/content/pictures-in-extensions", test_pictures_in_extensions);
    g_test_add_func("/content/first-gltf", test_first_gltf);
    g_test_add_func("/content/damage", test_damage);
    return common_run();
}
