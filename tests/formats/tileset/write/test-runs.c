/* Converting again, in parts, and not to the end. */
#include "support.h"

#include <glib/gstdio.h>

#define N_BLOCKS 4

typedef struct {
    const char *folder, *survey;
    char *out, *path;
} Fixture;

static void set_up(Fixture *self, gconstpointer data)
{
    self->folder = common_new_folder();
    self->survey = write_survey(self->folder, N_BLOCKS, 1);
    self->out = g_build_filename(self->folder, "out", NULL);
    self->path = g_build_filename(self->out, "tileset.json", NULL);
}

static void tear_down(Fixture *self, gconstpointer data)
{
    g_free(self->out);
    g_free(self->path);
}

static void run(const Fixture *self, const DioExportOptions *options)
{
    g_autoptr(GError) error = NULL;

    g_free(convert(self->survey, self->path, &(DioExportRequest){options}, &error));
    g_assert_no_error(error);
}

/* From the path of each finished block's first mesh to its time. */
static GHashTable *list_blocks(const Fixture *self)
{
    g_autofree char *store = g_build_filename(self->out, "tileset-tiles", NULL);
    g_autoptr(GDir) folder = g_dir_open(store, 0, NULL);
    GHashTable *blocks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    GStatBuf about;

    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(store, name, "1.glb", NULL);

        if (*name == 'b' && g_stat(path, &about) == 0)
            g_hash_table_insert(
                blocks, g_steal_pointer(&path),
                g_strdup_printf("%lu %ld", (gulong) about.st_ino, about.st_mtim.tv_nsec));
    }
    return blocks;
}

/* Runs it, and returns how many blocks were made. */
static guint count_made(const Fixture *self, const DioExportOptions *options, guint n_blocks)
{
    g_autoptr(GHashTable) before = list_blocks(self);
    gpointer path, time;
    GHashTableIter iter;
    guint count = 0;

    run(self, options);

    g_autoptr(GHashTable) after = list_blocks(self);
    g_assert_cmpuint(g_hash_table_size(after), ==, n_blocks);
    for (g_hash_table_iter_init(&iter, after); g_hash_table_iter_next(&iter, &path, &time);)
        count += g_strcmp0(g_hash_table_lookup(before, path), time) != 0;
    return count;
}

static void test_resume(Fixture *self, gconstpointer data)
{
    g_autoptr(DioExportOptions) options = dio_export_options_new();

    g_assert_cmpuint(count_made(self, NULL, N_BLOCKS), ==, N_BLOCKS);
    g_assert_cmpuint(count_made(self, NULL, N_BLOCKS), ==, 0);

    write_scene(self->folder, "b23",
                "'world': {'type': 'Group', 'children': ['s']},"
                "'s': {'type': 'Shape', 'geometry': ['b']}, 'b': {'type': 'Box'}");
    g_assert_cmpuint(count_made(self, NULL, N_BLOCKS), ==, 1);

    g_autoptr(GPtrArray) contents = read_tileset(self->path);
    const Content *leaf = contents->pdata[contents->len - 1];
    g_assert_cmpuint(count_leaf_triangles(contents), ==,
                     (4 * N_BLOCKS - 1) * 2 * CELLS * CELLS + 12);
    g_assert_no_errno(g_unlink(leaf->file));
    g_assert_cmpuint(count_made(self, NULL, N_BLOCKS), ==, 1);
    g_assert_true(g_file_test(leaf->file, G_FILE_TEST_EXISTS));

    /* What is not its own stays, even in a folder that is out of date. */
    g_autofree char *folder = g_path_get_dirname(leaf->file);
    const char *own = common_write(folder, "notes.glb", "mine");
    options->level = 0;
    g_assert_cmpuint(count_made(self, options, N_BLOCKS), ==, N_BLOCKS);
    g_assert_false(g_file_test(leaf->file, G_FILE_TEST_EXISTS));
    g_assert_true(g_file_test(own, G_FILE_TEST_EXISTS));

    rewrite(self->folder, "ground.png", "no picture");
    g_assert_cmpuint(count_made(self, options, N_BLOCKS), ==, N_BLOCKS);

    /* A block that is not made again still says what it lacks. */
    g_autofree char *listed = convert(self->survey, self->path, &(DioExportRequest){options}, NULL);
    assert_contains(listed, "ground.png");
}

static void test_siblings_do_not_matter(Fixture *self, gconstpointer data)
{
    g_autofree char *text = common_read(self->survey);
    g_autoptr(GString) fewer = g_string_new(text);

    run(self, NULL);
    g_assert_cmpuint(g_string_replace(fewer, "\"b0\",", "", 0), ==, 1);
    rewrite(self->folder, "survey.diorama", fewer->str);
    g_assert_cmpuint(count_made(self, NULL, N_BLOCKS - 1), ==, 0);
}

static void cancel_late(double fraction, gpointer cancellable)
{
    if (fraction > 0.9)
        g_cancellable_cancel(cancellable);
}

static void test_cancel(Fixture *self, gconstpointer data)
{
    g_autoptr(DioExportOptions) coarse = dio_export_options_new();
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;

    coarse->level = 0;
    run(self, coarse);
    g_assert_null(convert(self->survey, self->path,
                          &(DioExportRequest){NULL, cancellable, cancel_late, cancellable},
                          &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

    g_autoptr(GPtrArray) contents = read_tileset(self->path);
    g_assert_cmpuint(count_leaf_triangles(contents), ==, N_BLOCKS * 2 * CELLS * CELLS);

    /* Blocks that were whole by then stay. */
    g_autoptr(GHashTable) blocks = list_blocks(self);
    g_assert_cmpuint(count_made(self, NULL, N_BLOCKS), ==,
                     2 * N_BLOCKS - g_hash_table_size(blocks));
}

static void test_refused(Fixture *self, gconstpointer data)
{
    g_autoptr(DioScene) scene = dio_scene_load(self->survey, NULL, NULL, NULL);
    g_autoptr(GError) error = NULL;

    dio_output_free(dio_output_new(scene, self->path, NULL, NULL, NULL));
    g_assert_false(g_file_test(self->out, G_FILE_TEST_EXISTS));

    run(self, NULL);
    g_assert_null(convert(self->path, self->path, NULL, &error));
    g_assert_nonnull(error);
    g_ptr_array_unref(read_tileset(self->path));
}

/* One waits for its user's consent while another, with other options, runs to the end. */
static void test_overtaken(Fixture *self, gconstpointer data)
{
    g_autoptr(DioScene) scene = dio_scene_load(self->survey, NULL, NULL, NULL);
    g_autoptr(DioOutput) waiting = dio_output_new(scene, self->path, NULL, NULL, NULL);
    g_autoptr(DioExportOptions) coarse = dio_export_options_new();
    g_autoptr(GError) error = NULL;

    coarse->level = 0;
    run(self, coarse);
    g_assert_false(dio_output_commit(waiting, NULL, &error));
    assert_contains(error->message, "run it again");
    g_clear_pointer(&waiting, dio_output_free);

    g_autoptr(GPtrArray) contents = read_tileset(self->path);
    g_assert_cmpuint(count_leaf_triangles(contents), ==, N_BLOCKS * 2 * CELLS * CELLS);
}

static void test_parts(Fixture *self, gconstpointer data)
{
    g_autoptr(DioExportOptions) options = dio_export_options_new();

    dio_object_set_named(options, "part", &DIO_VALUE_STRING("3/3"));
    g_assert_cmpuint(count_made(self, options, 1), ==, 1);
    dio_object_set_named(options, "part", &DIO_VALUE_STRING("1/3"));
    g_assert_cmpuint(count_made(self, options, 3), ==, 2);
    g_assert_false(g_file_test(self->path, G_FILE_TEST_EXISTS));
    dio_object_set_named(options, "part", &DIO_VALUE_STRING("2/3"));
    g_assert_cmpuint(count_made(self, options, 4), ==, 1);
    g_ptr_array_unref(read_tileset(self->path));
}

static void test_parts_of_one_lod(Fixture *self, gconstpointer data)
{
    g_autoptr(DioExportOptions) options = dio_export_options_new();

    self->survey = write_survey(common_new_folder(), 1, 2);
    dio_object_set_named(options, "part", &DIO_VALUE_STRING("1/2"));
    g_assert_cmpuint(count_made(self, options, 2), ==, 2);
    g_assert_false(g_file_test(self->path, G_FILE_TEST_EXISTS));
    dio_object_set_named(options, "part", &DIO_VALUE_STRING("2/2"));
    g_assert_cmpuint(count_made(self, options, 4), ==, 2);

    /* The LOD's own coarse level is the root. */
    g_autoptr(GPtrArray) contents = read_tileset(self->path);
    g_assert_cmpuint(contents->len, ==, 1 + 4 + 16);
    g_assert_cmpuint(((Content *) contents->pdata[0])->n_triangles, ==, 2 * CELLS * CELLS);

    dio_object_set_named(options, "part", &DIO_VALUE_STRING(""));
    for (options->level = 0; options->level < 2; options->level++) {
        run(self, options);

        g_autoptr(GPtrArray) coarse = read_tileset(self->path);
        g_assert_cmpuint(coarse->len, ==, 1 + 4 * options->level);
    }
}

/* With the manual's own command. */
static void test_parallel(Fixture *self, gconstpointer data)
{
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "..", "docs", "3d-tiles.md", NULL);
    g_autofree char *manual = common_read(path),
                    *tools = g_path_get_dirname(g_getenv("DIORAMA_TOOL"));
    g_autofree char *search = g_strconcat(tools, ":", g_getenv("PATH"), NULL);
    g_autofree char *single = g_build_filename(self->folder, "single", "tileset.json", NULL);
    const char *line = strstr(manual, "\nparallel ");
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
    g_autoptr(GError) error = NULL;

    g_assert_nonnull(line);

    g_autoptr(GString) command = g_string_new_len(line + 1, strchr(line + 1, '\n') - line - 1);
    g_assert_cmpuint(g_string_replace(command, " site ", " survey.diorama ", 0), ==, 1);
    g_string_append(command, " && diff -r single out >&2");
    g_free(convert(self->survey, single, NULL, NULL));
    g_subprocess_launcher_set_cwd(launcher, self->folder);
    g_subprocess_launcher_setenv(launcher, "PATH", search, TRUE);
    g_subprocess_launcher_setenv(launcher, "HOME", self->folder, TRUE);

    g_autoptr(GSubprocess) shell =
        g_subprocess_launcher_spawn(launcher, &error, "sh", "-c", command->str, NULL);
    g_assert_no_error(error);
    g_subprocess_wait_check(shell, NULL, &error);
    g_assert_no_error(error);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add("/runs/resume", Fixture, NULL, set_up, test_resume, tear_down);
    g_test_add("/runs/siblings", Fixture, NULL, set_up, test_siblings_do_not_matter, tear_down);
    g_test_add("/runs/cancel", Fixture, NULL, set_up, test_cancel, tear_down);
    g_test_add("/runs/refused", Fixture, NULL, set_up, test_refused, tear_down);
    g_test_add("/runs/overtaken", Fixture, NULL, set_up, test_overtaken, tear_down);
    g_test_add("/runs/parts", Fixture, NULL, set_up, test_parts, tear_down);
    g_test_add("/runs/one-lod", Fixture, NULL, set_up, test_parts_of_one_lod, tear_down);
    g_test_add("/runs/parallel", Fixture, NULL, set_up, test_parallel, tear_down);
    return common_run();
}
