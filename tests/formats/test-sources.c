/* Every format reads from bytes and a resolver, with nothing on the disk. */
#include "core/error.h"
#include "formats/export/holdings.h"
#include "formats/files.h"
#include "formats/formats.h"
#include "scene/walk/census.h"
#include "tests/common.h"
#include "tests/memory-files.h"

#define NOWHERE "/nowhere/at/all"

static DioScene *read_from(MemoryFiles *files, const DioFormat *format, GError **error)
{
    g_autofree char *path = g_strconcat(NOWHERE "/model", format->extension, NULL);
    g_autoptr(DioSource) source = files->resolver.open(&files->resolver, path, NULL);
    g_autoptr(DioProblems) problems = dio_problems_new();
    DioScene *scene = dio_format_read(format, source, NULL, problems, NULL, error);

    if (scene && dio_problems_count(problems) > 0) {
        dio_fail(error, DIO_ERROR_VALUE, "%s", dio_problems_get(problems, 0)->message);
        g_clear_pointer(&scene, dio_object_unref);
    }
    return scene;
}

static void assert_height(DioScene *scene, double height)
{
    DioCensus census;

    dio_scene_update(scene, 0);
    dio_census_take(&census, dio_scene_get_root(scene), &dio_mat4_identity);
    g_assert_cmpfloat_with_epsilon(census.box.max.z - census.box.min.z, height, 1e-6);
}

static void test_what_is_written(gconstpointer data)
{
    const DioFormat *format = data;
    const char *folder = common_new_folder();
    g_autoptr(DioDocument) document =
        common_open("'world': {'type': 'Shape', 'geometry': ['box']}, "
                    "'box': {'type': 'Box', 'size': [1, 2, 3]}",
                    "");
    g_autofree char *path = g_strconcat(folder, "/model", format->extension, NULL);
    g_autofree char *main_file = g_strconcat(NOWHERE "/model", format->extension, NULL);
    g_autoptr(MemoryFiles) files = memory_files_new(), alone = memory_files_new();
    g_autoptr(GError) error = NULL;

    g_assert_true(dio_scene_save(dio_document_get_scene(document), path, NULL, NULL));
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *from = g_build_filename(folder, name, NULL),
                        *to = g_build_filename(NOWHERE, name, NULL);
        g_autoptr(GBytes) bytes = dio_file_read(from, NULL, NULL);

        memory_files_add(files, to, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
        if (g_str_equal(to, main_file))
            memory_files_add(alone, to, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    }

    g_autoptr(DioScene) scene = read_from(files, format, &error);
    g_assert_no_error(error);
    assert_height(scene, 3);

    /* Its buffer or its materials came through the resolver. */
    g_assert_cmpuint(scene->parts ? scene->parts->len : 0, ==, g_hash_table_size(files->files) - 1);
    if (scene->parts) {
        g_assert_null(read_from(alone, format, &error));
        assert_contains(error->message, "missing");
    }
}

static void test_what_is_only_read(void)
{
    static const char *const models[][2] = {
        {NOWHERE "/model.ply",
         "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
         "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"
         "0 0 0\n1 0 0\n0 3 3\n3 0 1 2\n"},
        {NOWHERE "/model.ac",
         "AC3Db\nMATERIAL \"\" rgb 1 1 1 amb 1 1 1 emis 0 0 0 spec 0 0 0 shi 1 trans 0\n"
         "OBJECT world\nkids 1\nOBJECT poly\nnumvert 3\n0 0 0\n1 0 0\n0 3 3\nnumsurf 1\n"
         "SURF 0x0\nmat 0\nrefs 3\n0 0 0\n1 0 0\n2 0 0\nkids 0\n"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(models); i++) {
        g_autoptr(MemoryFiles) files = memory_files_new();
        g_autoptr(GError) error = NULL;

        memory_files_add(files, models[i][0], models[i][1], strlen(models[i][1]));
        g_autoptr(DioScene) scene =
            read_from(files, dio_format_for_path(models[i][0], NULL), &error);
        g_assert_no_error(error);
        assert_height(scene, 3);
    }
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    for (const DioFormat *const *format = dio_format_list(); *format; format++) {
        g_autofree char *name = g_strconcat("/sources/", (*format)->extension + 1, NULL);

        /* A folder of tiles goes straight to the disk. */
        if (dio_format_can_write(*format) &&
            !((*format)->holdings && (*format)->holdings->is_tiled))
            g_test_add_data_func(name, *format, test_what_is_written);
    }
    g_test_add_func("/sources/what-is-only-read", test_what_is_only_read);
    return common_run();
}
