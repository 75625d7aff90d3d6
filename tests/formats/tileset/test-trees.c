#include "formats/tileset/index.h"
#include "formats/tileset/tileset.h"
#include "scene/geo/place.h"
#include "scene/nodes/proxy.h"
#include "scene/paging/pager.h"
#include "scene/walk/box.h"
#include "tiles.h"

#define CONTENT "'content': {'uri': 'a.glb'}"
#define LEAF "{" ANYWHERE ", " CONTENT "}"
#define CUBE "'boundingVolume': {'box': [4, 4, 4, 4, 0, 0, 0, 4, 0, 0, 0, 4]}"
#define EVERYTHING                                                                                 \
    "{'tileAvailability': {'constant': 1}, 'contentAvailability': [{'constant': 1}],"              \
    "'childSubtreeAvailability': {'constant': 0}}"

static const char *new_folder(void)
{
    const char *folder = common_new_folder();

    tiles_write(folder, "a.glb", tiles_glb(""));
    return folder;
}

static gboolean count_parts(DioWalk *walk, const DioVisit *visit, gpointer count)
{
    DioParts i;

    for (dio_walk_init_parts(walk, &i); dio_parts_next(&i);)
        ++*(guint *) count;
    return TRUE;
}

static guint count_shown(const DioStage *stage)
{
    guint count = 0;

    dio_stage_walk(stage, NULL, count_parts, &count);
    return count;
}

/* Down on the origin, where a metre at 1,000 m is one pixel. */
static DioView look_from(double height)
{
    DioView view;

    dio_view_init(&view, dio_vec3(0, 0, height), dio_vec3(0, 0, 0), dio_vec3(0, 1, 0), 90, 2000,
                  2000);
    return view;
}

static guint count_from(DioScene *scene, double height)
{
    const DioView view = look_from(height);

    dio_scene_page(&(DioStage){scene, &view}, 1, DIO_PAGING_WAIT);
    return count_shown(&(DioStage){scene, &view});
}

static void test_refinement_at_16_pixels(void)
{
    static const char *const words[] = {"REPLACE", "add"};

    for (guint adds = 0; adds < 2; adds++) {
        const char *folder = new_folder();

        /* The inner one inherits the refinement. */
        tiles_write_set(folder, "b.json",
                        ANYWHERE ", 'geometricError': 4, " CONTENT ", 'children': [" LEAF "," LEAF
                                 "," LEAF "]");
        g_autoptr(DioScene) scene =
            tiles_open(tiles_write_set(folder, "t.json",
                                       ANYWHERE ", 'refine': '%s', 'geometricError': 8, " CONTENT
                                                ", 'children': [" LEAF ", {" ANYWHERE
                                                ", 'content': {'uri': 'b.json'}}]",
                                       words[adds]),
                       NULL);

        g_assert_cmpuint(dio_scene_count_graphs(scene), ==, 1);
        g_assert_cmpstr(dio_scene_get_context(scene)->crs, ==, NULL);
        g_assert_cmpuint(count_from(scene, 100 + 501), ==, 1);
        g_assert_cmpuint(count_from(scene, 100 + 499), ==, adds ? 3 : 2);
        g_assert_cmpuint(count_from(scene, 100 + 251), ==, adds ? 3 : 2);
        g_assert_cmpuint(count_from(scene, 100 + 249), ==, adds ? 6 : 4);
    }
}

/* Though neither would be refined by its own error. */
static void test_empty_tiles_leave_no_hole(void)
{
    const char *folder = new_folder();
    const DioView view = look_from(50000);

    tiles_write_set(folder, "b.json",
                    ANYWHERE ", 'geometricError': 0.01, 'children': [" LEAF "," LEAF "]");
    g_autoptr(DioScene) scene = tiles_open(
        tiles_write_set(folder, "t.json",
                        ANYWHERE ", 'geometricError': 1000, " CONTENT ", 'children': [{" ANYWHERE
                                 ", 'geometricError': 0, 'children': [" LEAF ", {" ANYWHERE
                                 ", 'content': {'uri': 'b.json'}}]}]"),
        NULL);
    const DioStage stage = {scene, &view};

    g_assert_cmpuint(count_from(scene, 1e6), ==, 1);
    while (dio_scene_page(&stage, 1, DIO_PAGING_STEP).pending > 0) {
        g_assert_true(count_shown(&stage) == 1 || count_shown(&stage) == 3);
        g_thread_yield();
    }
    g_assert_cmpuint(count_from(scene, 50000), ==, 3);
}

static void test_place_on_earth(void)
{
    const char *folder = new_folder();
    const DioGeodetic at = {11.5, 48.25, 520};
    g_autoptr(GString) matrix = g_string_new(NULL);
    DioMat4 frame;
    DioVec3 origin;

    dio_earth_frame(at, &frame);
    for (guint i = 0; i < 16; i++)
        g_string_append_printf(matrix, "%s%.17g", i ? "," : "", frame.m[i]);
    /* No transform moves a region, not even one in another file. */
    tiles_write_set(folder, "b.json",
                    "'transform': [2,0,0,0, 0,2,0,0, 0,0,2,0, 0.001,0,0,1], " CONTENT
                    ", 'boundingVolume': {'region': [%.17g, %.17g, %.17g, %.17g, 520, 530]}",
                    DIO_RADIANS(at.longitude) - 1e-6, DIO_RADIANS(at.latitude) - 1e-6,
                    DIO_RADIANS(at.longitude) + 1e-6, DIO_RADIANS(at.latitude) + 1e-6);
    const char *path = tiles_write_set(
        folder, "t.json",
        "'boundingVolume': {'region': [-3.14, -1.57, 3.14, 1.57, 0, 1]}, 'children': [{" ANYWHERE
        ", 'transform': [%s], 'content': {'uri': 'b.json'}}]",
        matrix->str);
    g_autoptr(DioScene) scene = tiles_open(path, NULL);
    g_autoptr(DioPlace) place = dio_place_new_for_context(dio_scene_get_context(scene), NULL);

    g_assert_true(g_str_has_prefix(dio_scene_get_context(scene)->crs, "ENU:48.2"));
    g_assert_true(dio_place_to_earth(place, dio_vec3(0, 0, 0), &origin));
    assert_near(origin, frame.m[12], frame.m[13], frame.m[14], 1e-6);
    assert_near(tiles_tally(path, NULL).box.max, 2.001, 4, 6, 1e-6);
    g_assert_cmpuint(count_from(scene, 50), ==, 1);
    g_assert_cmpfloat(dio_scene_get_root(scene)->bound.radius, <, 101);
}

static void test_a_region_is_within_its_sphere(void)
{
    GRand *random = common_random();

    for (int round = 0; round < 300; round++) {
        const double width = 2 * G_PI * pow(g_rand_double(random), 4);
        const double height = G_PI * pow(g_rand_double(random), 4);
        const double west = g_rand_double_range(random, -G_PI, G_PI);
        const double south = g_rand_double_range(random, -G_PI / 2, G_PI / 2 - height);
        const DioBound bound = dio_tile_volume_get_bound(&(DioTileVolume){
            DIO_VOLUME_REGION,
            {west, south, remainder(west + width, 2 * G_PI), south + height, -10, 900}});

        for (int i = 0; i < 30; i++) {
            const DioVec3 point = dio_earth_from_geodetic(
                (DioGeodetic){DIO_DEGREES(west + width * g_rand_double(random)),
                              DIO_DEGREES(south + height * (i % 5) / 4), i % 2 ? -10 : 900});
            g_assert_cmpfloat(dio_vec3_distance(point, bound.center), <=, bound.radius + 1e-6);
        }
    }
}

static void test_names(void)
{
    const char *folder = new_folder();
    g_autoptr(GByteArray) glb = tiles_glb("");
    g_autofree char *base64 = g_base64_encode(glb->data, glb->len);

    tiles_write(folder, "in/a b.glb", tiles_gzip(tiles_glb("")));
    tiles_write(folder, "100%.glb", tiles_glb(""));
    tiles_write(
        folder, "in/bare",
        tiles_gzip(tiles_text("{'root': {" ANYWHERE ", 'content': {'url': '..\\\\a.glb'}}}")));
    const char *path = tiles_write_set(
        folder, "any.JSON",
        ANYWHERE ", 'contents': [{'uri': 'in/a%%20b.glb?v=1#x'}, {'uri': '100%%.glb'},"
                 "{'uri': 'in\\/bare'}, {'uri': 'data:;base64,%s'}], 'children': [{" ANYWHERE
                 ", 'extensions': {'3DTILES_multiple_contents': {'content': [{'uri': 'a.glb'},"
                 "{'uri': './a.glb'}]}}}]",
        base64);

    g_assert_cmpuint(tiles_tally(path, NULL).triangles, ==, 6);
}

static void append_tree(GString *text, guint below)
{
    g_string_append(text, ANYWHERE ", 'geometricError': 1, " CONTENT ", 'children': [");
    for (guint i = 0; below > 0 && i < 4; i++) {
        g_string_append(text, i ? ",{" : "{'transform': [1,0,0,0, 0,1,0,0, 0,0,1,0, 1,0,0,1],");
        append_tree(text, below - 1);
        g_string_append_c(text, '}');
    }
    g_string_append_c(text, ']');
}

static DioTileIndex *get_index(const char *path)
{
    g_autoptr(DioSource) source = dio_source_open(path, NULL, NULL);
    return dio_tile_index_get(source, NULL, NULL, NULL);
}

static void test_a_large_tree_comes_in_pieces(void)
{
    const char *folder = new_folder();
    g_autoptr(GString) text = g_string_new(NULL);

    append_tree(text, 5);
    const char *path = tiles_write_set(folder, "t.json", "%s", text->str);
    g_autoptr(DioScene) scene = tiles_open(path, NULL);
    const DioCensus census = tiles_tally(path, NULL);

    g_assert_cmpuint(dio_graph_count(dio_scene_get_graph(scene)), <, 2 * DIO_TILES_IN_PIECE);
    g_assert_cmpuint(census.triangles, ==, 1365);
    assert_vec3(census.box.max, 6, 2, 3);

    g_autoptr(DioTileIndex) first = get_index(path), again = get_index(path);
    g_assert_true(first == again);
    tiles_write_set(folder, "t.json", "'extras': 1, %s", text->str);
    g_autoptr(DioTileIndex) changed = get_index(path);
    g_assert_true(changed != first);
}

static DioProxy *find_proxy(DioNode *node, const char *name)
{
    const DioLinks *children = dio_node_get_children(node);
    DioProxy *found = g_strcmp0(node->object.name, name) == 0 ? (DioProxy *) node : NULL;

    for (guint i = 0; !found && i < children->length; i++)
        found = find_proxy(dio_links_target(children, i), name);
    return found;
}

static void test_a_sparse_octree(void)
{
    static const char binary[] =
        "{'buffers': [{}], 'bufferViews': [{'buffer': 0, 'byteLength': 2}, {'buffer': 0,"
        "'byteOffset': 2, 'byteLength': 8}], 'tileAvailability': {'bitstream': 0},"
        "'contentAvailability': [{'constant': 0}], 'childSubtreeAvailability': {'bitstream': 1}}";
    /* The root and its child 5, which is (1, 0, 1); and that one's child 3, which is (1, 1, 0). */
    static const guint8 bits[] = {1 | 1 << 6, 0, 0, 0, 0, 0, 0, 1 << 3, 0, 0};
    const char *folder = common_new_folder();
    GByteArray *top = tiles_header("subt", 5, (guint32[]){1, sizeof binary - 1, 0, sizeof bits, 0});

    tiles_write(folder, "s/0-0-0-0",
                g_byte_array_append(tiles_join(top, tiles_text(binary)), bits, sizeof bits));
    tiles_write(folder, "s/2-3-1-2",
                tiles_text("{'buffers': [{'uri': 'bits'}], 'bufferViews': [{'buffer': 0, "
                           "'byteLength': 2}], 'tileAvailability': {'constant': 1},"
                           "'contentAvailability': {'bufferView': 0},"
                           "'childSubtreeAvailability': {'constant': 0}}"));
    tiles_write(folder, "s/bits", g_byte_array_append(g_byte_array_new(), (guint8[]){1, 1}, 2));
    tiles_write(folder, "2-3-1-2.glb", tiles_glb(""));
    tiles_write(folder, "3-7-3-5.glb", tiles_glb(""));

    const char *path = tiles_write_set(
        folder, "t.json",
        CUBE ", 'geometricError': 8, 'content': {'uri': '{level}-{x}-{y}-{z}.glb'}, 'extensions':"
             "{'3DTILES_implicit_tiling': {'subdivisionScheme': 'OCTREE', 'subtreeLevels': 2,"
             "'maximumLevel': 3, 'subtrees': {'uri': 's/{level}-{x}-{y}-{z}'}}}");
    g_autoptr(DioScene) scene = tiles_open(path, NULL);

    g_assert_cmpuint(tiles_tally(path, NULL).triangles, ==, 2);
    /* Level 2 has an error of 2 m, which is 16 pixels at 125 m from its sphere. */
    g_assert_cmpuint(count_from(scene, 133), ==, 1);
    g_assert_null(find_proxy(dio_scene_get_root(scene), "3-7-3-5.glb")->scene);
    g_assert_cmpuint(count_from(scene, 130), ==, 1);

    const DioProxy *leaf = find_proxy(dio_scene_get_root(scene), "3-7-3-5.glb");
    g_assert_nonnull(leaf->scene);
    assert_vec3(leaf->center, 7.5, 3.5, 5.5);
    g_assert_cmpfloat_with_epsilon(leaf->radius, sqrt(0.75), 1e-12);
}

static const char *write_quadtree(const char *folder, guint subtree_levels, guint levels,
                                  const char *subtrees)
{
    tiles_write(folder, "0.0.0", tiles_text(EVERYTHING));
    return tiles_write_set(folder, "t.json",
                           CUBE ", 'geometricError': 8, " CONTENT
                                ", 'implicitTiling': {'subdivisionScheme': 'QUADTREE', "
                                "'subtreeLevels': %u, 'availableLevels': %u, 'subtrees': {'uri': "
                                "'%s'}}",
                           subtree_levels, levels, subtrees);
}

static void test_full_quadtrees(void)
{
    static const char name[] = "{level}.{x}.{y}";
    const char *folder = new_folder();

    g_assert_cmpuint(tiles_tally(write_quadtree(folder, 7, 6, name), NULL).triangles, ==, 1365);
    tiles_tally(write_quadtree(folder, 20, 20, name), "more than 400000 tiles");
    tiles_tally(write_quadtree(folder, 3, 999, name), "more than 32 levels");
    tiles_tally(write_quadtree(folder, 3, 30, "0.0.0?{level}{x}{y}"), "a name of its own");
}

static void check_rest_shows(const char *folder, const char *children, const char *message)
{
    const char *path =
        tiles_write_set(folder, "t.json", ANYWHERE ", 'children': [" LEAF ", %s]", children);
    g_assert_cmpuint(tiles_tally(path, message).triangles, >=, 1);
}

#define NAMING(uri) "{" ANYWHERE ", 'content': {'uri': '" uri "'}}"

static void test_one_problem_each(void)
{
    const char *folder = new_folder();

    tiles_write(folder, "bad.b3dm", tiles_text("b3dm"));
    tiles_write(folder, "1.b3dm", tiles_content("b3dm", "{}", NULL, 0, tiles_glb("")));
    tiles_write(folder, "2.b3dm", tiles_content("b3dm", "{}", NULL, 0, tiles_glb("")));
    tiles_write_set(folder, "b.json", ANYWHERE ", 'children': [" NAMING("t.json") "]");
    check_rest_shows(folder, NAMING("elsewhere/a.glb"), "elsewhere/a.glb: No such file");
    check_rest_shows(folder, NAMING("bad.b3dm"), "bad.b3dm: the file is cut short");
    check_rest_shows(folder, NAMING("1.b3dm") "," NAMING("2.b3dm"), "batch tables");
    check_rest_shows(
        folder, NAMING("https://tiles.invalid/1.glb") "," NAMING("https://tiles.invalid/2.glb"),
        "https://tiles.invalid are not on this computer");
    check_rest_shows(folder, "{" CONTENT "}, {" ANYWHERE ", 'transform': [1], " CONTENT "}",
                     "without a valid");
    check_rest_shows(folder, NAMING("./t.json"), "names the tileset that it is in");
    check_rest_shows(folder, NAMING("b.json"), "would include itself");
}

static void test_tilesets_that_multiply(void)
{
    const char *folder = new_folder(), *path = NULL;

    for (int i = 0; i < 30; i++) {
        g_autofree char *name = g_strdup_printf("%d.json", i + 1);
        g_autoptr(GString) text = g_string_new(ANYWHERE ", 'children': [" LEAF);

        for (int k = 0; k < 10; k++)
            g_string_append_printf(text, ", " NAMING("%d.json"), i);
        path = tiles_write_set(folder, name, "%s]", text->str);
    }
    g_assert_cmpuint(tiles_tally(path, "more than 100000 times").triangles, ==, 111111);
}

static void test_refusals(void)
{
    static const char *const others[] = {"{'name': 'package'}", "[1]", "{'root': 'world'}"};
    const char *folder = common_new_folder();
    g_autoptr(GString) deep = g_string_new(NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(others); i++)
        tiles_check_refused(tiles_write(folder, "a.json", tiles_text(others[i])),
                            "no 3D Tiles tileset");
    tiles_check_refused(tiles_write(folder, "a.json", tiles_text("{'root':\n{'children': [")),
                        "a.json:2: the file ends too soon");
    tiles_check_refused(
        tiles_write(folder, "a.json", tiles_text("{'extensionsRequired': ['3DTILES_new']}")),
        "it requires 3DTILES_new");
    for (int i = 0; i < 10000; i++)
        g_string_append(deep, "'children': [{");
    tiles_check_refused(tiles_write_set(folder, "a.json", "%s", deep->str), "more than 200 deep");
}

static void test_parts_read_back(void)
{
    const DioTilePart part = {
        DIO_UP_X, TRUE, TRUE, 7, {3, {1, 2, 4}}, 9, 20, common_random_matrix(), 5};
    g_autofree char *text = dio_tile_part_to_string(&part);
    DioTilePart read;

    g_assert_true(dio_tile_part_parse(&read, text));
    g_autofree char *again = dio_tile_part_to_string(&read);
    g_assert_cmpstr(again, ==, text);
    g_assert_true(dio_mat4_near(&read.frame, &part.frame, 0));
    g_assert_true(
        g_str_has_prefix(text, "tile up=x adds replaces at=7 cell=3/1/2/4 data=9 times=20"));
    g_assert_false(dio_tile_part_parse(&read, "tile frame=1,2"));
    g_assert_false(dio_part_is_tile("tiles"));
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/trees/refinement", test_refinement_at_16_pixels);
    g_test_add_func("/trees/empty-tiles", test_empty_tiles_leave_no_hole);
    g_test_add_func("/trees/place", test_place_on_earth);
    g_test_add_func("/trees/regions", test_a_region_is_within_its_sphere);
    g_test_add_func("/trees/names", test_names);
    g_test_add_func("/trees/pieces", test_a_large_tree_comes_in_pieces);
    g_test_add_func("/trees/octree", test_a_sparse_octree);
    g_test_add_func("/trees/quadtrees", test_full_quadtrees);
    g_test_add_func("/trees/one-problem-each", test_one_problem_each);
    g_test_add_func("/trees/multiplying", test_tilesets_that_multiply);
    g_test_add_func("/trees/refusals", test_refusals);
    g_test_add_func("/trees/parts", test_parts_read_back);
    return common_run();
}
