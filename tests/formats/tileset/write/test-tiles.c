/* What a tileset holds. */
#include "formats/files.h"
#include "formats/image/image-file.h"
#include "formats/tileset/write/cargo.h"
#include "support.h"

#include <glib/gstdio.h>

#define TILE_TRIANGLES (2 * CELLS * CELLS)

/* From PROJ, for EPSG:32632 with the origin at 791000, 5334000, 520: three degrees of convergence.
 */
static const struct {
    DioVec3 world, earth;
} marks[] = {
    {{0, 0, 0}, {4160527.7762, 953528.0278, 4724157.1290}},
    {{-6000, -6000, 30}, {4166073.3279, 948342.3513, 4720378.3116}},
    {{6000, -6000, -20}, {4163806.4016, 960111.2069, 4719934.6909}},
    {{6000, 6000, 900}, {4155579.9852, 958851.5540, 4728619.8652}},
    {{-4321, 5678, 12}, {4157161.5682, 948627.4023, 4728095.1693}},
};

static GPtrArray *convert_and_read(const char *from, const DioExportOptions *options, char **listed)
{
    g_autofree char *to = g_build_filename(common_new_folder(), "my tiles", "a set.json", NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *lines = convert(from, to, &(DioExportRequest){options}, &error);

    g_assert_no_error(error);
    if (listed)
        *listed = g_steal_pointer(&lines);
    return read_tileset(to);
}

static const Content *get(const GPtrArray *contents, guint index)
{
    g_assert_cmpuint(index, <, contents->len);
    return contents->pdata[index];
}

static gboolean holds(const char *path, gconstpointer part, gsize size)
{
    g_autoptr(GBytes) bytes = dio_file_read(path, NULL, NULL);
    const char *data = g_bytes_get_data(bytes, NULL);

    for (gsize i = 0; i + size <= g_bytes_get_size(bytes); i++)
        if (data[i] == *(const char *) part && memcmp(data + i, part, size) == 0)
            return TRUE;
    return FALSE;
}

static void test_survey(void)
{
    const char *folder = common_new_folder();
    g_autoptr(GPtrArray) contents = convert_and_read(write_survey(folder, 9, 1), NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "ground.png", NULL);
    g_autoptr(GBytes) picture = dio_file_read(path, NULL, NULL);
    guint n_merged = 0;

    g_assert_cmpuint(count_leaf_triangles(contents), ==, 9 * 4 * TILE_TRIANGLES);
    for (guint i = 0; i < contents->len; i++) {
        const Content *content = get(contents, i);
        const gboolean is_merged = strstr(content->file, "/top-") != NULL;

        n_merged += is_merged;
        g_assert_true(holds(content->file, "KHR_materials_unlit", strlen("KHR_materials_unlit")));
        g_assert_cmpint(
            holds(content->file, g_bytes_get_data(picture, NULL), g_bytes_get_size(picture)), !=,
            is_merged);
        /* The ground is flat, so only the texels count. */
        if (!is_merged && !content->is_leaf)
            g_assert_cmpfloat_with_epsilon(content->error, 8.0 * BLOCK / TEXELS, 1e-3);
    }
    g_assert_cmpuint(n_merged, ==, 4);
    g_assert_cmpuint(get(contents, 0)->n_triangles, ==, 9 * TILE_TRIANGLES);
    g_assert_cmpfloat(get(contents, 0)->error, >, get(contents, 1)->error);
}

static void test_merged_picture(void)
{
    g_autoptr(GPtrArray) contents =
        convert_and_read(write_survey(common_new_folder(), 6, 0), NULL, NULL);
    g_autoptr(DioScene) scene = dio_scene_load(get(contents, 0)->file, NULL, NULL, NULL);
    DioIdIter iter = {&dio_scene_get_graph(scene)->objects};
    guint n_pictures = 0;

    for (DioObject *object; (object = dio_id_iter_next(&iter));) {
        if (object->type != &dio_texture_type)
            continue;

        g_autoptr(DioImage) image = dio_image_decode(((DioTexture *) object)->data, NULL);
        n_pictures++;
        for (gsize band = 0; band < 4; band++) {
            const guint8 *pixel =
                image->pixels + 4 * ((2 * band + 1) * image->height / 8 * image->width + 5);

            g_assert_cmpuint(pixel[band % 2 ? 2 : 0], >, 190);
            g_assert_cmpuint(pixel[band % 2 ? 0 : 2], <, 25);
        }
    }
    g_assert_cmpuint(n_pictures, ==, 1);
}

static void test_level_and_crop(void)
{
    const char *folder = common_new_folder(), *survey = write_survey(folder, 2, 2);
    g_autoptr(DioExportOptions) options = dio_export_options_new();

    for (options->level = 0; options->level < 2; options->level++) {
        g_autofree char *listed = NULL;
        g_autoptr(GPtrArray) contents = convert_and_read(survey, options, &listed);

        assert_contains(listed, "The levels finer than");
        g_assert_cmpuint(count_leaf_triangles(contents), ==,
                         2 * TILE_TRIANGLES << 2 * options->level);
    }

    g_autoptr(GPtrArray) contents = convert_and_read(
        write_scene(
            folder, "cropped",
            "'world': {'type': 'Crop', 'center': [60, 20, 0], 'size': [22, 10, 9], 'children': "
            "['p']}, 'p': {'type': 'Proxy', 'file': 'survey.diorama'}"),
        NULL, NULL);
    DioAabb box = DIO_AABB_EMPTY;
    for (guint i = 0; i < contents->len; i++)
        for (guint j = 0; j < get(contents, i)->vertices->len; j++)
            dio_aabb_add_point(&box, g_array_index(get(contents, i)->vertices, DioVec3, j));
    g_assert_cmpfloat(dio_vec3_distance(box.min, dio_vec3(49, 15, 0)), <, 1e-3);
    g_assert_cmpfloat(dio_vec3_distance(box.max, dio_vec3(71, 25, 0)), <, 1e-3);
}

static void test_gaps(void)
{
    const char *folder = common_new_folder(), *survey = write_survey(folder, 2, 1);
    g_autofree char *listed = NULL;

    /* The first block loses its finer level, and the second its coarser. */
    for (guint i = 0; i < 4; i++) {
        g_autofree char *path = g_strdup_printf("%s/b0%u.diorama", folder, i);
        g_assert_no_errno(g_unlink(path));
    }
    write_scene(
        folder, "b1",
        "'world': {'type': 'LOD', 'paged': true, 'children': [{'use': 'none', 'range': [9, 1e9]},"
        "{'use': 'a', 'range': [0, 9]}, {'use': 'b', 'range': [0, 9]}]},"
        "'none': {'type': 'Group'}, 'a': {'type': 'Proxy', 'file': 'b10.diorama'},"
        "'b': {'type': 'Proxy', 'file': 'b11.diorama'}");

    g_autoptr(GPtrArray) contents = convert_and_read(survey, NULL, &listed);
    assert_contains(listed, "b03.diorama");
    g_assert_cmpuint(count_leaf_triangles(contents), ==, 3 * TILE_TRIANGLES);
    /* The three leaves, one above the two, and the top. */
    g_assert_cmpuint(contents->len, ==, 5);
}

/* One block is also a root whose level is blocks. */
static void test_a_level_lacks_one_file(void)
{
    for (guint n_blocks = 1; n_blocks <= 2; n_blocks++) {
        const char *folder = common_new_folder(), *survey = write_survey(folder, n_blocks, 1);
        g_autofree char *listed = NULL;

        rewrite(folder, "b02.diorama", "damaged");

        g_autoptr(GPtrArray) contents = convert_and_read(survey, NULL, &listed);
        assert_contains(listed, "b02.diorama");
        g_assert_cmpuint(count_leaf_triangles(contents), ==, (4 * n_blocks - 3) * TILE_TRIANGLES);
    }
}

static void test_errors_are_distances(void)
{
    g_autoptr(GString) text =
        g_string_new("'world': {'type': 'LOD', 'children': [{'use': 's0', 'range': [0, 10]},"
                     "{'use': 's1', 'range': [10, 20]}, {'use': 's2', 'range': [20, 1e9]}]}");
    const double peaks[] = {1.75, 0, 0};

    for (guint i = 0; i < 3; i++) {
        g_string_append_printf(text, ", 's%u': {'type': 'Shape', 'geometry': ['m%u']}, 'm%u': {", i,
                               i, i);
        append_grid(text, 0, 0, 40, 8 >> i, peaks[i]);
        g_string_append(text, "}");
    }

    g_autoptr(GPtrArray) contents =
        convert_and_read(write_scene(common_new_folder(), "hill", text->str), NULL, NULL);
    g_assert_cmpuint(contents->len, ==, 3);
    g_assert_cmpuint(get(contents, 0)->n_triangles, ==, 8);
    g_assert_cmpfloat_with_epsilon(get(contents, 0)->error, 1.75, 1e-4);
    g_assert_cmpfloat_with_epsilon(get(contents, 1)->error, 1.75, 1e-4);
}

/* Against the plain way, for a cloud of points. */
static void test_gauge(void)
{
    const DioFinish finish = {0};
    float positions[300][3];
    guint32 points[G_N_ELEMENTS(positions)];
    g_autoptr(DioCargo) cargo = dio_cargo_new();
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(DioVec3));
    double furthest = 0;

    for (guint i = 0; i < G_N_ELEMENTS(points); i++) {
        const DioVec3 at = common_random_vec3(10);

        memcpy(positions[i], (float[]){(float) at.x, (float) at.y, (float) at.z},
               sizeof *positions);
        points[i] = i;
    }

    const DioPatch patch = {{g_bytes_new(positions, sizeof positions),
                             .points = g_bytes_new(points, sizeof points),
                             .n_vertices = G_N_ELEMENTS(points)},
                            &finish,
                            common_random_matrix()};
    g_array_append_val(cargo->patches, patch);

    g_autoptr(DioGapIndex) gauge = dio_gap_index_new(cargo, dio_mat4_column(&patch.world, 3));
    for (guint i = 0; i < 60; i++) {
        const DioVec3 at = dio_mat4_transform_point(&patch.world, common_random_vec3(12));
        double nearest = HUGE_VAL;

        for (guint j = 0; j < G_N_ELEMENTS(points); j++)
            nearest =
                fmin(nearest,
                     dio_vec3_distance(at, dio_mat4_transform_point(
                                               &patch.world, dio_vec3_from_floats(positions[j]))));
        furthest = fmax(furthest, nearest);
        g_array_append_val(samples, at);
        g_assert_cmpfloat_with_epsilon(dio_gap_index_measure(gauge, samples, 0), furthest, 1e-4);
    }
}

/* Cutting loses no primitive, and a coarser level has fewer of the same kind, in the same place. */
static void test_kinds(void)
{
    const DioFinish finish = {0};
    float positions[7000][3];
    guint32 indices[3 * G_N_ELEMENTS(positions)];

    for (guint i = 0; i < G_N_ELEMENTS(indices); i++) {
        const guint vertex = i / 3, count = G_N_ELEMENTS(positions);

        /* A ribbon from one corner of a cube to the other. */
        positions[vertex][i % 3] =
            10 * (i % 3 == 1 ? (float) (vertex % 2) : (float) vertex / count);
        indices[i] = MIN(vertex + (vertex % 2 ? (3 - i % 3) % 3 : i % 3), count - 1);
    }
    for (DioPatchKind kind = 0; kind < DIO_N_PATCH_KINDS; kind++) {
        g_autoptr(DioCargo) cargo = dio_cargo_new();
        DioPatch patch = {
            {g_bytes_new(positions, sizeof positions), .n_vertices = G_N_ELEMENTS(positions)},
            &finish,
            dio_mat4_identity};
        gsize count = 0;

        guint32 *corners = g_new(guint32, G_N_ELEMENTS(indices));
        for (gsize i = 0; i < G_N_ELEMENTS(positions) * (kind + 1); i++)
            corners[i] = indices[i / (kind + 1) * 3 + i % (kind + 1)];
        *dio_patch_list(&patch, kind) = g_bytes_new_take(corners, sizeof indices / 3 * (kind + 1));
        g_array_append_val(cargo->patches, patch);
        patch.world.m[12] = 20;
        dio_cargo_add(cargo, &patch);

        g_autoptr(GPtrArray) shares = dio_cargo_cut(cargo);
        for (guint i = 0; i < shares->len; i++)
            count += dio_cargo_count_primitives(shares->pdata[i]);
        g_assert_cmpuint(count, ==, 2 * G_N_ELEMENTS(positions));

        g_autoptr(DioCargo) coarse = dio_cargo_coarsen(cargo);
        const DioAabb box = dio_cargo_measure(coarse, NULL);
        g_assert_cmpuint(coarse->patches->len, ==, 1);
        g_assert_nonnull(*dio_patch_list(dio_cargo_at(coarse, 0), kind));
        g_assert_cmpuint(dio_cargo_count_primitives(coarse), <, count * 7 / 8);
        g_assert_cmpfloat(dio_vec3_distance(box.min, dio_vec3(0, 0, 0)), <, 2);
        g_assert_cmpfloat(dio_vec3_distance(box.max, dio_vec3(30, 10, 10)), <, 2);
    }
}

/* Returns the bytes of noise.png. */
static GBytes *write_noise(const char *folder)
{
    const gsize side = 96;
    g_autofree char *path = g_build_filename(folder, "noise.png", NULL);
    guint32 *pixels = g_new(guint32, side * side);

    for (gsize i = 0; i < side * side; i++)
        pixels[i] = g_rand_int(common_random()) | GUINT32_TO_LE(0xFF000000);

    g_autoptr(DioImage) image = dio_image_new_take(side, side, 3, (guint8 *) pixels);
    g_assert_true(dio_image_save_png(image, path, NULL));
    return dio_file_read(path, NULL, NULL);
}

static void test_a_picture_goes_after_opening(void)
{
    const char *folder = common_new_folder();
    g_autofree char *picture = g_build_filename(folder, "noise.png", NULL);
    g_autofree char *to = g_build_filename(folder, "a.json", NULL);
    g_autoptr(GBytes) noise = write_noise(folder);
    g_autoptr(GError) error = NULL;
    g_autoptr(DioScene) scene = dio_scene_load(
        write_scene(folder, "a",
                    "'world': {'type': 'Shape', 'geometry': ['b'], 'state': 'look'},"
                    "'b': {'type': 'Box'}, 'look': {'type': 'StateSet', 'attributes': ['t']},"
                    "'t': {'type': 'Texture', 'file': 'noise.png'}"),
        NULL, NULL, NULL);

    g_assert_cmpuint(g_bytes_get_size(noise), >, 16384);
    dio_output_free(dio_output_new(scene, to, NULL, NULL, NULL));
    g_assert_no_errno(g_unlink(picture));
    g_assert_null(dio_output_new(scene, to, NULL, NULL, &error));
    assert_contains(error->message, "noise.png");
}

static void test_plain(void)
{
    const char *folder = common_new_folder();
    g_autoptr(GPtrArray) small = convert_and_read(
        write_scene(folder, "small",
                    "'world': {'type': 'Group', 'children': ['s']},"
                    "'s': {'type': 'Shape', 'geometry': ['b']}, 'b': {'type': 'Box'}"),
        NULL, NULL);
    g_autoptr(GString) text = g_string_new(
        "'world': {'type': 'Group', 'children': ['s', 'a', 'b', 'c']}, 's': {'type': 'Shape', "
        "'geometry': ['m']}, 'a': {'type': 'Transform', 'translation': [92, 0, 0], 'children': "
        "['s']},"
        "'b': {'type': 'Transform', 'translation': [184, 0, 0], 'children': ['s']},"
        "'c': {'type': 'Transform', 'translation': [300, 0, 0], 'children': ['s']}, 'm': {");

    g_assert_cmpuint(small->len, ==, 1);
    append_grid(text, 0, 0, 92, 92, 3);
    g_string_replace(text, "'geometry': ['m']}",
                     "'geometry': ['m'], 'state': 'look'}, 't': {'type': 'Texture', 'file': "
                     "'noise.png'}, 'look': {'type': 'StateSet', 'attributes': ['t']}",
                     1);

    g_autoptr(GBytes) picture = write_noise(folder);
    g_autoptr(GPtrArray) large =
        convert_and_read(write_scene(folder, "large", g_string_append(text, "}")->str), NULL, NULL);
    g_assert_cmpuint(large->len, ==, 3);
    g_assert_cmpuint(count_leaf_triangles(large), ==, 4 * 2 * 92 * 92);
    g_assert_cmpuint(get(large, 0)->n_triangles, <=, 2 * 92 * 92);

    /* The leaves share one copy of the picture. */
    g_autofree char *block = g_path_get_dirname(get(large, 1)->file);
    g_autoptr(GDir) files = g_dir_open(block, 0, NULL);
    guint n_copies = 0;
    for (const char *name; (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(block, name, NULL);

        if (holds(path, g_bytes_get_data(picture, NULL), g_bytes_get_size(picture))) {
            g_assert_true(holds(get(large, 1)->file, name, strlen(name)));
            g_assert_true(holds(get(large, 2)->file, name, strlen(name)));
            n_copies++;
        }
    }
    g_assert_cmpuint(n_copies, ==, 1);
}

/* Once as a small mesh at each mark, and once as one mesh through them all. */
static void test_place(gconstpointer is_wide)
{
    g_autoptr(GString) text =
        g_string_new("{\"format\": \"diorama\", \"version\": 2, \"root\": \"world\", "
                     "\"context\": \"c\", \"objects\": {");
    g_autoptr(GString) objects = g_string_new(
        "'c': {'type': 'Context', 'crs': 'EPSG:32632', 'crs-origin': [791000, 5334000, 520]},"
        "'world': {'type': 'Group', 'children': ['s']},"
        "'s': {'type': 'Shape', 'geometry': [");

    g_string_append(objects, is_wide ? "'m0']}" : "'m0', 'm1', 'm2', 'm3', 'm4']}");
    for (guint i = 0; i < G_N_ELEMENTS(marks); i++) {
        const DioVec3 at = marks[i].world;

        if (i == 0 || !is_wide)
            g_string_append_printf(
                objects, ", 'm%u': {'type': 'Mesh', 'mode': 'triangles', 'positions': [", i);
        g_string_append_printf(objects, "[%g, %g, %g], [%g, %g, 0], [%g, %g, 0]%s", at.x, at.y,
                               at.z, at.x + 90, at.y, at.x, at.y + 90,
                               is_wide && i + 1 < G_N_ELEMENTS(marks) ? "," : "]}");
    }
    g_string_append_printf(text, "%s}}", g_strdelimit(objects->str, "'", '"'));

    g_autoptr(GPtrArray) contents =
        convert_and_read(common_write(common_new_folder(), "marks.diorama", text->str), NULL, NULL);
    const GArray *vertices = get(contents, 0)->vertices;
    for (guint i = 0; i < G_N_ELEMENTS(marks); i++) {
        double nearest = HUGE_VAL;

        for (guint j = 0; j < vertices->len; j++)
            nearest = fmin(nearest,
                           dio_vec3_distance(g_array_index(vertices, DioVec3, j), marks[i].earth));
        g_assert_cmpfloat(nearest, <, 0.01);
    }
}

static void test_nothing(void)
{
    const char *folder = common_new_folder();
    g_autofree char *out = g_build_filename(folder, "out", NULL);
    g_autofree char *to = g_build_filename(out, "tileset.json", NULL);
    g_autoptr(GError) error = NULL;

    g_assert_null(
        convert(write_scene(folder, "empty", "'world': {'type': 'Group'}"), to, NULL, &error));
    assert_contains(error->message, "shows nothing");
    g_assert_false(g_file_test(out, G_FILE_TEST_EXISTS));
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/tiles/survey", test_survey);
    g_test_add_func("/tiles/merged-picture", test_merged_picture);
    g_test_add_func("/tiles/level-and-crop", test_level_and_crop);
    g_test_add_func("/tiles/gaps", test_gaps);
    g_test_add_func("/tiles/one-file-lacks", test_a_level_lacks_one_file);
    g_test_add_func("/tiles/errors-are-distances", test_errors_are_distances);
    g_test_add_func("/tiles/gauge", test_gauge);
    g_test_add_func("/tiles/kinds", test_kinds);
    g_test_add_func("/tiles/picture-goes", test_a_picture_goes_after_opening);
    g_test_add_func("/tiles/plain", test_plain);
    g_test_add_data_func("/tiles/place/apart", NULL, test_place);
    g_test_add_data_func("/tiles/place/wide", "", test_place);
    g_test_add_func("/tiles/nothing", test_nothing);
    return common_run();
}
