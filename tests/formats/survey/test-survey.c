/* Surveys and their orthophotos. */
#include "formats/formats.h"
#include "formats/image/image-file.h"
#include "formats/survey/orthophoto.h"
#include "scene/nodes/proxy.h"
#include "scene/paging/tally.h"
#include "tests/common.h"

#define METADATA(system, origin)                                                                   \
    "<?xml version=\"1.0\"?>\n<ModelMetadata><SRS>" system "</SRS>\n<SRSOrigin>" origin            \
    "</SRSOrigin></ModelMetadata>"
#define UTM METADATA("EPSG:32632", "691000,5334000,520")

/* A box of 10 units. */
static void put_tile(const char *folder, const char *name)
{
    g_autoptr(DioDocument) tile = common_open("'world': {'type': 'Shape', 'geometry': ['box']}, "
                                              "'box': {'type': 'Box', 'size': [10, 10, 10]}",
                                              "");

    g_assert_true(
        dio_scene_save(dio_document_get_scene(tile), common_write(folder, name, ""), NULL, NULL));
}

static DioScene *load(const char *folder, const char *name, DioProblems *problems)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GError) error = NULL;
    DioScene *scene = dio_scene_load(path, problems, NULL, &error);

    g_assert_no_error(error);
    return scene;
}

static DioCensus count(DioScene *scene)
{
    DioCensus census;

    g_assert_true(dio_scene_tally(scene, &census, NULL, NULL, NULL));
    return census;
}

static void test_layouts(void)
{
    static const struct {
        const char *metadata, *text, *tile, *opened;
    } cases[] = {
        {"site/metadata.xml", UTM, "site/Data/Tile_+0/Tile_+0.osgb", "site"},
        {"site/metadata.xml", UTM, "site/Data/Tile_+0/Tile_+0.osgb", "site/Data/"},
        {"site/metadata.xml", UTM, "site/Data/Tile_+0/Tile_+0.osgb", "site/metadata.xml"},
        {"site/metadata.xml", "\xef\xbb\xbf" UTM, "site/BlockAB/BlockAB.osgb", "site"},
        {"site/METADATA.XML", UTM, "site/DATA/tile_1/TILE_1.OSGB", "site"},
        {"site/notes.txt", "", "site/Data/Tile_1/Tile_1.osgb", "site"},
        {"site/notes.txt", "", "site/Data/Tile_1/Tile_1.osgb", "site/Data"},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *folder = common_new_folder();
        g_autoptr(DioProblems) problems = dio_problems_new();

        common_write(folder, cases[i].metadata, cases[i].text);
        put_tile(folder, cases[i].tile);

        g_autoptr(DioScene) scene = load(folder, cases[i].opened, problems);
        const DioContext *context = dio_scene_get_context(scene);
        const DioProxy *block =
            dio_links_target(dio_node_get_children(dio_scene_get_root(scene)), 0);
        g_assert_cmpuint(dio_problems_count(problems), ==, 0);
        g_assert_cmpstr(dio_scene_get_root(scene)->object.name, ==, "site");
        g_assert_cmpstr(context->crs, ==, *cases[i].text ? "EPSG:32632" : NULL);
        g_assert_cmpfloat(context->crs_origin.y, ==, *cases[i].text ? 5334000 : 0);
        g_assert_false(context->per_pixel);
        g_assert_true(block->waits);
        g_assert_cmpfloat_with_epsilon(block->radius, sqrt(75), 1e-5);
        g_assert_cmpuint(count(scene).triangles, ==, 12);
    }
}

static void test_feet_become_metres(void)
{
    const char *folder = common_new_folder();

    common_write(folder, "metadata.xml", METADATA("EPSG:2263", "988000, 211000, 0"));
    put_tile(folder, "Data/A/A.osgb");
    g_autoptr(DioScene) scene = load(folder, "", NULL);
    g_assert_cmpfloat_with_epsilon(count(scene).box.max.x, 1.524003, 1e-6);
}

static void test_faults_leave_the_rest(void)
{
    static const char *const cases[][3] = {
        {"metadata.xml", "<ModelMetadata>\n<SRS>EPSG:32632</Other>", "not well-formed"},
        {"metadata.xml", METADATA("EPSG:32632", "1,x,3"), "SRSOrigin"},
        {"metadata.xml", METADATA("EPSG:0", "1,2,3"), "EPSG:0"},
        {"Data/B/B.osgb", "damaged", "B.osgb"},
        {"Data/B/B_L16_0.osgb", "", "no root tile"},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *folder = common_new_folder();
        g_autoptr(DioProblems) problems = dio_problems_new();

        put_tile(folder, "Data/A/A.osgb");
        common_write(folder, cases[i][0], cases[i][1]);
        g_autoptr(DioScene) scene = load(folder, "", problems);
        g_assert_cmpuint(dio_problems_count(problems), ==, 1);
        assert_contains(dio_problems_get(problems, 0)->message, cases[i][2]);
        g_assert_cmpuint(count(scene).triangles, ==, 12);
    }
}

static void test_metadata_is_never_written(void)
{
    const char *folder = common_new_folder(), *path = common_write(folder, "metadata.xml", UTM);
    g_autoptr(GError) error = NULL;

    g_assert_null(dio_scene_load(folder, NULL, NULL, &error));
    assert_contains(error->message, "neither a survey");
    put_tile(folder, "Data/A/A.osgb");

    g_autoptr(DioDocument) document = dio_document_open(path, NULL, NULL);
    g_assert_null(dio_document_get_path(document));
    g_assert_false(dio_scene_save(dio_document_get_scene(document), path, NULL, NULL));
    g_autofree char *text = common_read(path);
    g_assert_cmpstr(text, ==, UTM);
}

/* Two grey slabs with a gap, and on the second a red mark that lies across four pieces. */
static const char site[] =
    "{\"format\": \"diorama\", \"version\": 2, \"root\": \"world\", \"context\": \"context\", "
    "\"objects\": {"
    "\"context\": {\"type\": \"Context\", \"crs\": \"EPSG:32632\", "
    "\"crs-origin\": [691000.03, 5334000, 520]},"
    "\"world\": {\"type\": \"Group\", \"children\": [\"slab\", \"far\"]},"
    "\"far\": {\"type\": \"Transform\", \"translation\": [100, -100, 0], "
    "\"children\": [\"slab\", \"spot\"]},"
    "\"spot\": {\"type\": \"Transform\", \"translation\": [-2.5, 2.4, 1], \"children\": "
    "[\"mark\"]},"
    "\"slab\": {\"type\": \"Shape\", \"geometry\": [\"wide\"]},"
    "\"mark\": {\"type\": \"Shape\", \"geometry\": [\"small\"], \"state\": \"red\"},"
    "\"red\": {\"type\": \"StateSet\", \"attributes\": [\"paint\"]},"
    "\"paint\": {\"type\": \"Material\", \"diffuse\": [1, 0, 0, 1], \"ambient\": [1, 0, 0, 1]},"
    "\"wide\": {\"type\": \"Box\", \"size\": [10, 10, 1]}, \"small\": {\"type\": \"Box\"}}}";

static DioImage *render(const char *folder, const char *project, const char *name,
                        const char *resolution)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    const char *words[] = {g_getenv("DIORAMA_TOOL"),
                           "render",
                           common_write(folder, "site.diorama", project),
                           "--orthophoto",
                           resolution,
                           "-o",
                           path,
                           NULL};
    int status;

    g_assert_true(
        g_spawn_sync(NULL, (char **) words, NULL, 0, NULL, NULL, NULL, NULL, &status, NULL));
    g_assert_cmpint(status, ==, 0);
    g_autoptr(DioImage) file = dio_image_load(path, NULL);
    return dio_image_get_pixels(file, NULL);
}

static const guint8 *get_pixel(const DioImage *image, guint x, guint from_top)
{
    return image->pixels + 4 * ((gsize) (image->height - 1 - from_top) * image->width + x);
}

static void assert_mark(const DioImage *image, const char *folder, const char *world_file)
{
    g_autofree char *path = g_build_filename(folder, world_file, NULL), *text = common_read(path);
    double terms[6], weight = 0, x = 0, y = 0;
    char *at = text;

    for (guint i = 0; i < G_N_ELEMENTS(terms); i++)
        terms[i] = g_ascii_strtod(at, &at);
    for (guint row = 0; row < image->height; row++) {
        for (guint column = 0; column < image->width; column++) {
            const guint8 *pixel = get_pixel(image, column, row);
            /* Rounding and JPEG leave a trace of colour in what is grey. */
            const int redness = MAX(pixel[0] - pixel[1] - 4, 0);

            weight += redness;
            x += redness * (terms[0] * column + terms[2] * row + terms[4]);
            y += redness * (terms[1] * column + terms[3] * row + terms[5]);
        }
    }
    g_assert_cmpfloat_with_epsilon(x / weight, 691097.53, terms[0] / 4);
    g_assert_cmpfloat_with_epsilon(y / weight, 5333902.4, terms[0] / 4);
}

static void test_a_mark_lands_on_its_coordinates(void)
{
    const char *folder = common_new_folder();
    g_autoptr(DioImage) png = render(folder, site, "a.png", "0.1");
    g_autoptr(DioImage) jpeg = render(folder, site, "b.jpg", "0.25");
    g_autofree char *path = g_build_filename(folder, "a.prj", NULL), *prj = common_read(path);

    g_assert_cmpuint(png->width, ==, 1101);
    g_assert_cmpuint(png->height, ==, 1100);
    assert_mark(png, folder, "a.pgw");
    assert_mark(jpeg, folder, "b.jgw");
    assert_contains(prj, "UTM_Zone_32N");
    g_assert_cmpuint(get_pixel(png, 50, 50)[3], ==, 255);
    g_assert_cmpuint(get_pixel(png, 1050, 50)[3], ==, 0);
    g_assert_cmpuint(get_pixel(jpeg, 200, 200)[0], ==, 255);

    /* An edge is partly clear, and has nothing of a background's colour. */
    g_assert_cmpint(abs(get_pixel(png, 0, 50)[3] - 180), <, 40);
    g_assert_cmpint(abs(get_pixel(png, 0, 50)[0] - get_pixel(png, 50, 50)[0]), <=, 3);
}

#define CUBE "'cube': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box'}"

static void test_what_follows_the_eye_is_left_out(void)
{
    g_autofree char *project = common_project(
        "'world': {'type': 'Group', 'children': ['cube', 'far', 'visor']},"
        "'far': {'type': 'Transform', 'translation': [8, 0, 0], 'children': ['cube']},"
        "'visor': {'type': 'Transform', 'absolute': true, 'translation': [0, 0, -2],"
        "'children': ['cube']}," CUBE,
        "");
    g_autoptr(DioImage) image = render(common_new_folder(), project, "a.png", "0.5");

    g_assert_cmpuint(image->width, ==, 18);
    g_assert_cmpuint(get_pixel(image, 0, 0)[3], ==, 255);
    g_assert_cmpuint(get_pixel(image, 9, 0)[3], ==, 0);
}

static void test_every_tile_of_a_level_is_covered(void)
{
    const char *folder = common_new_folder();
    g_autofree char *tile =
        common_project("'world': {'type': 'Group', 'children': ['cube']}," CUBE, "");
    g_autofree char *project = common_project(
        "'world': {'type': 'LOD', 'paged': true, 'children': ['cube', 'far']},"
        "'far': {'type': 'Transform', 'translation': [8, 0, 0], 'children': ['tile']},"
        "'tile': {'type': 'Proxy', 'file': 'tile.diorama', 'radius': 1}," CUBE,
        "");

    common_write(folder, "tile.diorama", tile);

    g_autoptr(DioImage) image = render(folder, project, "a.png", "0.5");
    g_assert_cmpuint(image->width, ==, 18);
    g_assert_cmpuint(get_pixel(image, 17, 0)[3], ==, 255);
}

static void test_an_unfinished_orthophoto_leaves_nothing(void)
{
    const char *folder = common_new_folder(), *path = common_write(folder, "a.png", "old");
    g_autoptr(DioScene) scene = dio_scene_new(NULL);
    const DioContext *context = dio_scene_get_context(scene);
    const DioAabb extent = {{0, 0, 0}, {2000, 1, 1}};
    DioOrthoGrid grid;

    g_assert_false(dio_ortho_grid_init(&grid, context, &DIO_AABB_EMPTY, 1, NULL));
    g_assert_false(dio_ortho_grid_init(&grid, context, &extent, 0.001, NULL));
    g_assert_true(dio_ortho_grid_init(&grid, context, &extent, 1, NULL));

    DioOrthophoto *photo = dio_orthophoto_new(&grid, context, path, NULL);
    g_autoptr(DioImage) piece = dio_image_new_take(1024, 1, 3, g_malloc0(4096));
    g_assert_true(dio_orthophoto_add(photo, (DioImage *[]){piece, piece}, NULL, NULL));
    dio_orthophoto_free(photo);

    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    g_autofree char *text = common_read(path);
    g_assert_cmpstr(text, ==, "old");
    g_assert_cmpstr(g_dir_read_name(entries), ==, "a.png");
    g_assert_null(g_dir_read_name(entries));
}

static void test_a_shapefile_keeps_its_prj(void)
{
    const char *folder = common_new_folder();
    g_autoptr(DioScene) scene =
        dio_scene_load(common_write(folder, "site.diorama", site), NULL, NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "a.png", NULL);
    g_autoptr(GError) error = NULL;

    common_write(folder, "a.shp", "shapes");
    g_assert_null(dio_orthophoto_new(&(DioOrthoGrid){1, .width = 1, .height = 1},
                                     dio_scene_get_context(scene), path, &error));
    assert_contains(error->message, "a.prj");
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/survey/layouts", test_layouts);
    g_test_add_func("/survey/feet-become-metres", test_feet_become_metres);
    g_test_add_func("/survey/faults-leave-the-rest", test_faults_leave_the_rest);
    g_test_add_func("/survey/metadata-is-never-written", test_metadata_is_never_written);
    g_test_add_func("/orthophoto/a-mark-lands-on-its-coordinates",
                    test_a_mark_lands_on_its_coordinates);
    g_test_add_func("/orthophoto/what-follows-the-eye-is-left-out",
                    test_what_follows_the_eye_is_left_out);
    g_test_add_func("/orthophoto/every-tile-of-a-level-is-covered",
                    test_every_tile_of_a_level_is_covered);
    g_test_add_func("/orthophoto/a-shapefile-keeps-its-prj", test_a_shapefile_keeps_its_prj);
    g_test_add_func("/orthophoto/an-unfinished-one-leaves-nothing",
                    test_an_unfinished_orthophoto_leaves_nothing);
    return common_run();
}
