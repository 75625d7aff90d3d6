/* What surveys and simulators have in their files: pictures, tiles, old names and far places. */
#include "support.h"

#include "formats/image/image-file.h"
#include "formats/image/pixels.h"
#include "scene/geometry/mesh.h"
#include "scene/nodes/lod.h"
#include "scene/nodes/proxy.h"
#include "scene/nodes/sequence.h"
#include "scene/nodes/switch.h"
#include "scene/nodes/transform.h"
#include "scene/sim/dof.h"
#include "scene/state/textures.h"
#include "scene/text/text.h"

#define TEXTURED "Group { StateSet { textureUnit 0 { Texture2D { } } } }"

static const char *const extensions[] = {".osgb", ".ive", ".osgt", ".osg"};

/* Through a project first, with nothing lost. */
static DioScene *pass_as(DioScene *scene, const char *extension)
{
    g_autofree char *name = g_strconcat("copy", extension, NULL);
    g_autoptr(DioScene) project = pass_through(scene, "between.diorama");

    return pass_through(project, name);
}

/* The same where something is lost or missing. */
static DioScene *pass_roughly(DioScene *scene, const char *extension, DioProblems *problems)
{
    g_autofree char *name = g_strconcat("copy", extension, NULL);
    g_autofree char *path = g_build_filename(get_folder(), name, NULL);

    g_free(save_text(scene, name, NULL));
    return dio_scene_load(path, problems, NULL, NULL);
}

static void embed(DioScene *scene, GBytes *file)
{
    dio_object_set_named(find_only(scene, &dio_texture_type), "data", &DIO_VALUE_ARRAY(BYTE, file));
}

static void test_own_bytes(gconstpointer extension)
{
    g_autoptr(DioScene) scene = load_clean("a.osg", TEXTURED);
    g_autoptr(DioImage) image = dio_image_new_take(2, 1, 4, g_memdup2("\1\2\3\4\5\6\7\10", 8));
    g_autoptr(GBytes) png = dio_image_encode_png(image, NULL);

    embed(scene, png);
    g_autoptr(DioScene) copy = pass_as(scene, extension), again = pass_as(copy, extension);
    g_assert_true(g_bytes_equal(((DioTexture *) find_only(again, &dio_texture_type))->data, png));
}

static void test_pixels(gconstpointer extension)
{
    static const struct {
        guint32 format, type, size, offsets[2];
    } kinds[] = {
        {0x83f0, 0x1401, 24, {8, 16}},     /* DXT1 */
        {0x1909, 0x1403, 42, {32, 40}},    /* 16-bit grey */
        {0x1908, 0x1406, 336, {256, 320}}, /* floats */
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(4);

    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autoptr(DioScene) scene = load_clean("a.osg", TEXTURED);
        guint8 *data = g_malloc(kinds[i].size);
        g_auto(DioPixels) after = {0};
        g_auto(DioPixels) before = {4, 4, 1, kinds[i].format, kinds[i].format, kinds[i].type, 1};

        for (gsize at = 0; at < kinds[i].size; at++)
            data[at] = (guint8) g_rand_int_range(random, 0, 64);
        before.data = g_bytes_new_take(data, kinds[i].size);
        before.mipmaps = g_bytes_new(kinds[i].offsets, sizeof kinds[i].offsets);
        g_autoptr(GBytes) file = dio_pixels_to_file(&before, NULL);
        embed(scene, file);

        /* From text, OpenSceneGraph would fill every level with the first. */
        if (g_str_equal(extension, ".osgt")) {
            g_autoptr(DioProblems) losses = dio_problems_new();
            g_autoptr(GBytes) levels = before.data;

            g_free(save_text(scene, "levels.osgt", losses));
            g_assert_nonnull(find_problem(losses, "Mipmaps"));
            before.data = g_bytes_new_from_bytes(levels, 0, kinds[i].offsets[0]);
            g_clear_pointer(&before.mipmaps, g_bytes_unref);
            g_autoptr(GBytes) first = dio_pixels_to_file(&before, NULL);
            embed(scene, first);
        }

        g_autoptr(DioScene) copy = pass_as(scene, extension);
        const DioTexture *texture = find_only(copy, &dio_texture_type);
        g_assert_true(dio_pixels_from_file(texture->data, 1, &after, NULL));
        g_assert_true(after.format == before.format && after.type == before.type);
        g_assert_true(g_bytes_equal(after.data, before.data));
        g_assert_true(before.mipmaps ? g_bytes_equal(after.mipmaps, before.mipmaps)
                                     : !after.mipmaps);
    }
}

static void test_tiles_are_found(gconstpointer extension)
{
    const char *tile = put_file("L1/tile.osg", GEODE);

    put_file("tile.osg", "Group { }");
    g_autoptr(DioScene) scene =
        load_clean("a.osg", "PagedLOD { Center 0 0 0 Radius 1 RangeList 2 { 100 1e6 0 100 }\n"
                            "DatabasePath \"D:/old/site/\"\n"
                            "FileNameList 2 { \"\" L1/tile.osg } num_children 1 " GEODE "}");
    g_autoptr(DioScene) copy = pass_as(scene, extension);

    g_assert_cmpstr(((DioProxy *) find_only(scene, &dio_proxy_type))->file, ==, tile);
    g_assert_cmpstr(((DioProxy *) find_only(copy, &dio_proxy_type))->file, ==, tile);
    g_assert_true(((DioLod *) find_only(copy, &dio_lod_type))->paged);
}

static void test_names_keep_their_bytes(gconstpointer extension)
{
    const char *part = put_file("\xce\xdd\xb6\xa5.osg", GEODE);
    g_autoptr(DioScene) scene = load_clean(
        "a.osg", "ProxyNode { name \"T\xfcr\" FileNameList 1 { \"\xce\xdd\xb6\xa5.osg\" } }");
    g_autoptr(DioScene) copy = pass_as(scene, extension);
    const DioProxy *proxy = find_only(copy, &dio_proxy_type);

    g_assert_cmpstr(proxy->node.object.name, ==, "T\xfcr");
    g_assert_cmpstr(proxy->file, ==, part);
    g_assert_cmpuint(count_triangles(copy), ==, 1);
}

static void test_far_vertices(gconstpointer extension)
{
    g_autoptr(DioScene) scene = load_clean(
        "a.osg",
        "Geode { Geometry { PrimitiveSets 1 { DrawArrays TRIANGLES 0 3 } VertexArray "
        "Vec3dArray 3 { 500000.1 5400000.1 0 500000.2 5400000.1 0 500000.1 5400000.3 0 } } }");
    g_autoptr(DioScene) copy = pass_as(scene, extension);

    assert_near(measure(copy, 0).min, dio_vec3(500000.1, 5400000.1, 0));
    assert_near(measure(copy, 0).max, dio_vec3(500000.2, 5400000.3, 0));
}

static void test_old_array_name(void)
{
    g_autoptr(DioScene) scene =
        load_clean("a.osg", "Geometry { VertexArray 1 { 0 0 0 } ColorBinding OVERALL\n"
                            "ColorArray UByte4Array 1 { 0 51 0 255 } }");
    const DioMesh *mesh = find_only(scene, &dio_mesh_type);
    g_autofree char *text = save_text(scene, "b.osgt", NULL);

    g_assert_cmpfloat(((const float *) g_bytes_get_data(mesh->colors, NULL))[1], ==, 0.2F);
    assert_contains(text, "Vec4ubArray");
}

/* An original lasts as long as the field that it gave, and no longer. */
static void test_originals_and_edits(void)
{
    g_autoptr(DioScene) scene = load_clean(
        "a.osg", "Sequence { frameTime { 1 1 } interval LOOP 0 -1 duration -2 -1 mode START\n"
                 "Geode { osgText::Text { characterSize 3 0.5 text \"a\" characterSizeMode\n"
                 "OBJECT_COORDS_WITH_MAXIMUM_SCREEN_SIZE_CAPPED_BY_FONT_HEIGHT } } " GEODE "}");
    DioSequence *sequence = find_only(scene, &dio_sequence_type);
    g_autofree char *unedited = save_text(scene, "b.osg", NULL);

    assert_contains(unedited, "duration -2 -1");
    assert_contains(unedited, "characterSize 3 0.5");

    dio_object_set_named(sequence, "stretch", &DIO_VALUE(DOUBLE, .number = 5));
    dio_object_set_named(sequence, "playing", &DIO_VALUE(BOOL, .boolean = FALSE));
    dio_object_set_named(find_only(scene, &dio_text_type), "size", &DIO_VALUE(DOUBLE, .number = 7));
    g_autofree char *edited = save_text(scene, "b.osg", NULL);
    assert_contains(edited, "duration -5 -1");
    g_assert_null(strstr(edited, "mode START"));
    assert_contains(edited, "characterSize 7 0.5");
    assert_contains(edited, "CAPPED_BY_FONT_HEIGHT");
}

static void move_pivot(DioScene *scene, const char *name, DioVec3 pivot)
{
    DioTransform *transform = find(scene, name);
    DioMat4 matrix;

    dio_transform_get_matrix(transform, &matrix);
    dio_object_set_named(transform, "pivot", &DIO_VALUE(VEC3, .vec3 = pivot));
    dio_transform_set_matrix(transform, &matrix);
}

static void test_pivot_is_origin(gconstpointer extension)
{
    g_autoptr(DioScene) scene = load_clean(
        "a.osg", "MatrixTransform { name door Matrix { 0 1 0 0 -1 0 0 0 0 0 1 0 5 0 0 1 }\n"
                 "osgSim::DOFTransform { name joint\n currentScale 1 1 1\n" GEODE "} }");

    move_pivot(scene, "door", dio_vec3(1, 0, 0));
    dio_object_set_named(find(scene, "joint"), "origin", &DIO_VALUE(VEC3, .vec3 = {0, 0, 2}));
    g_autoptr(DioScene) copy = pass_as(scene, extension);

    assert_near(((DioTransform *) find(copy, "door"))->translation, dio_vec3(5, 1, 0));
    assert_near(((DioDof *) find(copy, "joint"))->origin, dio_vec3(0, 0, 2));
    assert_near(measure(copy, 0).max, measure(scene, 0).max);
    assert_near(measure(copy, 0).min, measure(scene, 0).min);
}

static void test_fast_turn(gconstpointer extension)
{
    g_autofree char *project = g_strdelimit(
        g_strdup("{'format': 'diorama', 'version': 2, 'root': 'hub', 'objects': {"
                 "'hub': {'type': 'Transform', 'children': ['tip']}, 'tip': {'type': 'Shape', "
                 "'geometry': ['box']}, 'box': {'type': 'Box', 'center': [2, 0, 0]},"
                 "'spin': {'type': 'ElapsedTime', 'speed': 10800}},"
                 "'connections': {'hub.rotation.z': 'spin.value'}}"),
        "'", '"');
    g_autoptr(DioScene) scene = load_clean("a.diorama", project);
    g_autoptr(DioScene) copy = pass_roughly(scene, extension, NULL);

    g_assert_cmpfloat_with_epsilon(measure(copy, 0.5 + 1.0 / 120).max.y, 2.5, 0.01);
}

/* Whatever a proxy names is only ever read, and only if it is a scene. */
static void test_script_is_not_run(gconstpointer extension)
{
    g_autofree char *mark = g_build_filename(get_folder(), "ran", NULL);
    g_autofree char *script = g_strdup_printf("io.open('%s', 'w'):close()", mark);
    g_autoptr(DioProblems) problems = dio_problems_new();

    put_file("part.lua", script);
    g_autoptr(DioScene) scene =
        load_with("a.osg", "ProxyNode { FileNameList 1 { part.lua } }", NULL);
    g_autoptr(DioScene) copy = pass_roughly(scene, extension, problems);

    g_assert_nonnull(copy);
    g_assert_nonnull(find_problem(problems, "part.lua"));
    g_assert_false(g_file_test(mark, G_FILE_TEST_EXISTS));
}

/* The readers let go of most records long before a large file ends. */
static void test_late_use(gconstpointer extension)
{
    g_autoptr(GString) text = g_string_new("Group { Group { Geode { UniqueID first\n name First\n"
                                           "StateSet { UniqueID paint }\n" TRIANGLE "} }\n");

    for (int i = 0; i < 300; i++)
        g_string_append(text, "Group { Geode { StateSet { }\n" TRIANGLE "} }\n");
    g_string_append(text, "Group { Use first }\nGeode { name Last\n Use paint\n" TRIANGLE "} }");

    g_autoptr(DioScene) scene = load_clean("a.osg", text->str), copy = pass_as(scene, extension);
    DioNode *first = find(copy, "First"), *last = find(copy, "Last");

    g_assert_cmpuint(dio_graph_count(dio_scene_get_graph(copy)), ==,
                     dio_graph_count(dio_scene_get_graph(scene)));
    g_assert_cmpuint(first->object.n_users, ==, 2);
    g_assert_nonnull(dio_links_target(&first->state, 0));
    g_assert_true(dio_links_target(&first->state, 0) == dio_links_target(&last->state, 0));
}

static void test_index_widths(void)
{
#define INDEXED(width)                                                                             \
    "Geometry { PrimitiveSets 1 { DrawElements" width " TRIANGLES 3 { 0 1 2 } }\n"                 \
    "VertexArray Vec3Array 3 { 0 0 0 1 0 0 0 1 0 } }\n"
    g_autoptr(DioScene) scene = load_clean("a.osg", "Geode { " INDEXED("UInt") INDEXED("UShort")
                                                        INDEXED("UInt") INDEXED("UByte") "}");
    g_autoptr(DioScene) copy = pass_as(scene, ".osgb");
    g_autofree char *text = save_text(copy, "b.osg", NULL);

    g_assert_cmpuint(count_occurrences(text, "DrawElementsUInt"), ==, 2);
    g_assert_cmpuint(count_occurrences(text, "DrawElementsUShort"), ==, 1);
    g_assert_cmpuint(count_occurrences(text, "DrawElementsUByte"), ==, 1);
}

#define STATES                                                                                     \
    "osgSim::MultiSwitch { ActiveSwitchSet 0\n ValueList 0 { 1 0 0 }\n ValueList 1 { 0 1 0 }\n"    \
    "ValueList 2 { 0 0 1 }\n Group { name Whole }\n Group { }\n Group { name Wreck } }"

/* The sets as digits, with a space after each, and then the active one. */
static char *describe_sets(DioScene *scene)
{
    g_autofree char *text = save_text(scene, "sets.osg", NULL);
    const char *active = strstr(text, "ActiveSwitchSet ");
    GString *sets = g_string_new(NULL);

    for (const char *at = text; (at = strstr(at, "ValueList ")); g_string_append_c(sets, ' '))
        for (at = strchr(at, '{'); *at != '}'; at++)
            if (g_ascii_isdigit(*at))
                g_string_append_c(sets, *at);
    g_string_append_c(sets, active ? active[strlen("ActiveSwitchSet ")] : '0');
    return g_string_free(sets, FALSE);
}

static void assert_sets(DioScene *scene, const char *expected)
{
    g_autofree char *sets = describe_sets(scene);
    g_assert_cmpstr(sets, ==, expected);
}

static void move_child(gpointer group, guint from, guint to)
{
    DioLink *link = dio_link_ref(dio_links_at(&((DioGroup *) group)->children, from));

    dio_object_splice(group, dio_group_children_field(), from, 1, NULL, 0);
    dio_object_splice(group, dio_group_children_field(), to, 0, &link, 1);
    dio_link_unref(link);
}

static void test_switch_sets_follow_children(void)
{
    g_autoptr(DioScene) first = load_clean("a.osg", STATES);
    g_autoptr(DioScene) scene = pass_through(first, "a.diorama");
    DioGroup *states = (DioGroup *) dio_scene_get_root(scene);

    assert_sets(scene, "100 010 001 0");
    move_child(states, 2, 1);
    assert_sets(scene, "100 001 010 0");

    dio_object_set_named(states, "only", &DIO_VALUE(INT, .integer = 1));
    assert_sets(scene, "100 001 010 2");
    dio_object_set_named(dio_links_at(&states->children, 1)->use, "on-in",
                         &DIO_VALUE_ARRAY(BOOL, NULL));
    assert_sets(scene, "110 011 010 2");
    dio_object_set_named(states, "only", &DIO_VALUE(INT, .integer = 0));
    assert_sets(scene, "110 011 010 100 3");
    dio_object_set_named(states, "only", &DIO_VALUE(INT, .integer = -1));

    dio_object_splice(states, dio_group_children_field(), 1, 1, NULL, 0);
    assert_sets(scene, "10 01 00 0");
}

static void test_tile_stays_paged(void)
{
    put_file("fine.osg", GEODE);
    g_autoptr(DioScene) scene =
        load_clean("a.osg", "PagedLOD { Center 0 0 0 Radius 1 RangeList 2 { 100 1e6 0 100 }\n"
                            "FileNameList 2 { \"\" fine.osg } num_children 1 " GEODE "}");
    g_autofree char *before = save_text(scene, "b.osgt", NULL);
    g_autoptr(DioProblems) losses = dio_problems_new();

    move_child(dio_scene_get_root(scene), 1, 0);
    g_autofree char *after = save_text(scene, "b.osgt", NULL);
    g_assert_cmpstr(after, ==, before);

    dio_object_set_named(find_only(scene, &dio_proxy_type), "mask", &DIO_VALUE(MASK, .mask = 4));
    g_free(save_text(scene, "b.osgt", losses));
    g_assert_nonnull(find_problem(losses, "loads at once"));
}

static void test_pictures_go_beside_old_text(void)
{
    g_autoptr(DioImage) image = dio_image_new_take(2, 1, 4, g_memdup2("\1\2\3\4\5\6\7\10", 8));
    g_auto(DioPixels) pixels = {1, 1, 1, 0x1908, 0x1908, 0x1401, 1, g_bytes_new("\1\2\3\4", 4)};
    g_autoptr(GBytes) png = dio_image_encode_png(image, NULL),
                      ktx = dio_pixels_to_file(&pixels, NULL);
    GBytes *const files[] = {png, ktx};

    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(DioScene) scene = load_clean("a.osg", TEXTURED);
        embed(scene, files[i]);
        g_autoptr(DioScene) copy = pass_as(scene, ".osg");
        const char *path = ((DioTexture *) find_only(copy, &dio_texture_type))->file;
        g_autoptr(GFile) file = g_file_new_for_path(path);
        g_autoptr(GBytes) beside = g_file_load_bytes(file, NULL, NULL, NULL);

        g_assert_true(g_str_has_suffix(path, i == 0 ? ".png" : ".ktx"));
        g_assert_true(g_bytes_equal(beside, files[i]));
    }
}

static void test_like_losses_share_a_line(void)
{
#define GLOWING "Geode { StateSet { acme::Glow { } } }\n"
    g_autoptr(DioScene) scene = load_clean("a.osg", "Group { " GLOWING GLOWING GLOWING "}");
    g_autoptr(DioProblems) losses = dio_problems_new();

    g_free(save_text(scene, "b.osgt", losses));
    g_assert_cmpuint(dio_problems_count(losses), ==, 1);
    g_assert_nonnull(find_problem(losses, "2 more like it"));
}

static void add_test(const char *name, GTestDataFunc test, gsize n_extensions)
{
    for (gsize i = 0; i < n_extensions; i++) {
        g_autofree char *path = g_strconcat(name, "/", extensions[i] + 1, NULL);
        g_test_add_data_func(path, extensions[i], test);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test("/own-bytes", test_own_bytes, 2);
    add_test("/pixels", test_pixels, 3);
    add_test("/tiles-are-found", test_tiles_are_found, 4);
    add_test("/names-keep-their-bytes", test_names_keep_their_bytes, 4);
    add_test("/far-vertices", test_far_vertices, 4);
    add_test("/pivot-is-origin", test_pivot_is_origin, 4);
    add_test("/fast-turn", test_fast_turn, 4);
    add_test("/script-is-not-run", test_script_is_not_run, 4);
    add_test("/late-use", test_late_use, 4);
    g_test_add_func("/switch-sets-follow-children", test_switch_sets_follow_children);
    g_test_add_func("/tile-stays-paged", test_tile_stays_paged);
    g_test_add_func("/pictures-go-beside-old-text", test_pictures_go_beside_old_text);
    g_test_add_func("/like-losses-share-a-line", test_like_losses_share_a_line);
    g_test_add_func("/index-widths", test_index_widths);
    g_test_add_func("/old-array-name", test_old_array_name);
    g_test_add_func("/originals-and-edits", test_originals_and_edits);
    return g_test_run();
}
