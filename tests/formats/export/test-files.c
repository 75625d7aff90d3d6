/* An export harms no other file, and a failed one harms none at all. */
#include "support.h"

#include "edit/edit.h"
#include "formats/export/output.h"
#include "formats/image/image-file.h"

#include <glib/gstdio.h>
#include <sys/resource.h>

static DioDocument *open_box(void)
{
    return common_open(
        "'world': {'type': 'Group', 'children': ['shape']}, 'box': {'type': 'Box'},"
        "'shape': {'type': 'Shape', 'geometry': ['box'], 'state': 'set'},"
        "'set': {'type': 'StateSet', 'attributes': ['m']}, 'm': {'type': 'Material'}",
        "");
}

/* Changes what goes in both the .bin and the .mtl, and makes the main file large. */
static void change(DioDocument *document)
{
    g_autofree char *name = g_strnfill(20000, 'x');

    g_assert_true(dio_edit_set_named(document, common_find(document, "box"), "size",
                                     &DIO_VALUE(VEC3, .vec3 = {2, 3, 4}), NULL));
    g_assert_true(dio_edit_set_named(document, common_find(document, "m"), "diffuse",
                                     &DIO_VALUE(COLOR, .color = {1, 0, 0, 1}), NULL));
    g_assert_true(dio_edit_set_named(document, common_find(document, "shape"), "name",
                                     &DIO_VALUE_STRING(name), NULL));
}

static int compare_lines(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *) a, *(char *const *) b);
}

/* The names in @folder, each with a checksum if @sums. The caller frees it. */
static char *list_folder(const char *folder, gboolean sums)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_null_terminated(4, g_free, TRUE);

    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autoptr(GFile) file = g_file_new_build_filename(folder, name, NULL);
        g_autoptr(GBytes) bytes = g_file_load_bytes(file, NULL, NULL, NULL);
        g_autofree char *sum = sums ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, bytes) : NULL;
        g_ptr_array_add(lines, g_strconcat(name, sum, NULL));
    }
    g_ptr_array_sort(lines, compare_lines);
    return g_strjoinv(" ", (char **) lines->pdata);
}

static gboolean export_to(DioDocument *document, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return dio_scene_save(dio_document_get_scene(document), path, NULL, NULL);
}

static void test_unrelated_files_stay(void)
{
    g_autoptr(DioDocument) document = open_box();
    const char *folder = common_new_folder();
    const char *bin = common_write(folder, "a.bin", "firmware");
    const char *mtl = common_write(folder, "a.mtl", "newmtl Shared");

    common_write(folder, "a.obj", "# Another program\nmtllib a.mtl\n");
    for (guint round = 0; round < 2; round++) {
        g_assert_true(export_to(document, folder, "a.gltf") &&
                      export_to(document, folder, "a.obj"));
        g_autofree char *names = list_folder(folder, FALSE);
        g_assert_cmpstr(names, ==, "a-2.bin a-2.mtl a.bin a.gltf a.mtl a.obj");
        change(document);
    }
    g_autofree char *firmware = common_read(bin), *shared = common_read(mtl);
    g_assert_cmpstr(firmware, ==, "firmware");
    g_assert_cmpstr(shared, ==, "newmtl Shared");

    g_autofree char *path = g_build_filename(folder, "a.gltf", NULL);
    g_autoptr(DioScene) copy = exported_read(&(Exported){path});
    assert_vec3(measure_at(copy, 0).max, 1, 1.5, 2);
}

static void test_failure_leaves_all_whole(void)
{
    const char *const names[] = {"a.gltf", "a.obj"};

    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(DioDocument) document = open_box();
        const char *folder = common_new_folder();
        struct rlimit limit;

        g_assert_true(export_to(document, folder, names[i]));
        g_autofree char *before = list_folder(folder, TRUE);
        change(document);

        /* The side file fits, and the main one does not. */
        getrlimit(RLIMIT_FSIZE, &limit);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){10000, limit.rlim_max});
        const gboolean replaced = export_to(document, folder, names[i]);
        const gboolean added = export_to(document, folder, i ? "b.obj" : "b.gltf");
        setrlimit(RLIMIT_FSIZE, &limit);

        g_autofree char *after = list_folder(folder, TRUE);
        g_assert_false(replaced || added);
        g_assert_cmpstr(after, ==, before);
    }
}

static void test_cancelling_writes_nothing(void)
{
    g_autoptr(DioDocument) document = open_box();
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    const char *folder = common_new_folder();
    g_autofree char *path = g_build_filename(folder, "a.gltf", NULL);
    DioScene *scene = dio_document_get_scene(document);
    g_autoptr(DioOutput) output = dio_output_new(scene, path, NULL, cancellable, NULL);

    g_cancellable_cancel(cancellable);
    g_assert_false(dio_output_commit(output, cancellable, NULL));
    g_assert_null(dio_output_new(scene, path, NULL, cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_assert_null(g_dir_read_name(listing));
}

static void test_what_is_no_model_says_so(void)
{
    const char *folder = common_new_folder();
    const char *const cases[][3] = {
        {"a.glb", "version https://git-lfs.github.com/spec/v1\nsize 9000\n", "git lfs pull"},
        {"a.blend", "BLENDER", "as glTF"},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(
            dio_scene_load(common_write(folder, cases[i][0], cases[i][1]), NULL, NULL, &error));
        assert_contains(error->message, cases[i][2]);
    }
}

/* Exports a box whose picture, of one @grey, is wood.png in the folder @home. */
static void export_wood(const char *home, guint8 grey, const char *folder, const char *name)
{
    g_autofree char *file = g_build_filename(home, "wood.png", NULL);
    DioImage *image = dio_image_new_take(1, 1, 3, g_memdup2((guint8[]){grey, grey, grey, 255}, 4));

    g_assert_true(dio_image_save_png(image, file, NULL));
    dio_image_unref(image);
    g_autofree char *objects = g_strdup_printf(
        "'world': {'type': 'Shape', 'geometry': ['box'], 'state': 'set'}, 'box': {'type': 'Box'},"
        "'set': {'type': 'StateSet', 'attributes': ['t'], 'modes': {'texture': 'on'}},"
        "'t': {'type': 'Texture', 'file': '%s'}",
        file);
    g_autoptr(DioDocument) document = common_open(objects, "");
    g_assert_true(export_to(document, folder, name));
}

static void assert_listing(const char *folder, const char *expected)
{
    g_autofree char *names = list_folder(folder, FALSE);
    g_assert_cmpstr(names, ==, expected);
}

static void test_pictures_do_not_pile_up(void)
{
    const char *home = common_new_folder(), *alone = common_new_folder(),
               *both = common_new_folder();

    for (guint8 grey = 0; grey < 5; grey++) {
        export_wood(home, grey, alone, "a.gltf");
        export_wood(home, grey, both, "a.gltf");
        export_wood(home, grey, both, "a.obj");
    }
    assert_listing(alone, "a.bin a.gltf wood.png");
    assert_listing(both, "a.bin a.gltf a.mtl a.obj wood-2.png wood.png");

    g_autofree char *latest = list_folder(home, TRUE), *exported = list_folder(alone, TRUE);
    assert_contains(exported, latest);
}

static void test_pictures_of_others_stay(void)
{
    const char *home = common_new_folder(), *other = common_new_folder();
    const char *painted = common_new_folder(), *shared = common_new_folder();

    export_wood(home, 1, home, "a.gltf");
    export_wood(other, 2, home, "a.gltf");
    assert_listing(home, "a.bin a.gltf wood-2.png wood.png");

    export_wood(other, 1, painted, "a.gltf");
    common_write(painted, "wood.png", "retouched");
    export_wood(other, 2, painted, "a.gltf");
    assert_listing(painted, "a.bin a.gltf wood-2.png wood.png");

    export_wood(other, 1, shared, "a.gltf");
    export_wood(other, 1, shared, "b.gltf");
    export_wood(other, 2, shared, "a.gltf");
    assert_listing(shared, "a.bin a.gltf b.bin b.gltf wood-2.png wood.png");
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/export/files/unrelated-files-stay", test_unrelated_files_stay);
    g_test_add_func("/export/files/failure-leaves-all-whole", test_failure_leaves_all_whole);
    g_test_add_func("/export/files/cancelling-writes-nothing", test_cancelling_writes_nothing);
    g_test_add_func("/export/files/what-is-no-model-says-so", test_what_is_no_model_says_so);
    g_test_add_func("/export/files/pictures-do-not-pile-up", test_pictures_do_not_pile_up);
    g_test_add_func("/export/files/pictures-of-others-stay", test_pictures_of_others_stay);
    return common_run();
}
