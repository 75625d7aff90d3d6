/* Models of paged scenes: levels, parts, crops, damage, cancelling and resuming. */
#include "../../common.h"

#include "formats/files.h"
#include "formats/stream/gathering.h"
#include "scene/walk/walk.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define N_BLOCKS 4
#define SIDE 8
#define RED                                                                                        \
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC"
#define DARK                                                                                       \
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGPgZGAAAAAfAAqTqaP5AAAAAElFTkSuQmCC"
#define WORLD "'world': {'type': 'Group', 'children': ['site']},"

static const char *const extensions[] = {".glb", ".gltf", ".obj", ".stl"};

/* A strip of N_BLOCKS squares. Each level halves the tiles of the one before, in x. */
typedef struct {
    const char *folder;
    DioExportOptions *options;
    GCancellable *cancellable;
    double cancel_at, fraction;
    char *losses;
    GError *error;
} Site;

typedef struct {
    guint triangles;
    double area;
    DioAabb box;
} Measures;

static void write_project(const Site *self, const char *name, const char *objects)
{
    g_autofree char *text = common_project(objects, "");
    g_autofree char *path = g_build_filename(self->folder, name, NULL);

    g_remove(path);
    common_write(self->folder, name, text);
}

/* Its height is its level. */
static void append_tile(GString *out, const char *id, int x, int width, int level)
{
    g_string_append_printf(
        out,
        "'%s': {'type': 'Shape', 'geometry': ['%s-m'], 'state': '%s-s'}, '%s-s': {'type': "
        "'StateSet', 'attributes': ['%s-t']}, '%s-t': {'type': 'Texture', 'data': {'base64': "
        "'%s'}}, '%s-m': {'type': 'Mesh', 'indices': [0, 1, 2, 0, 2, 3], 'uv': [[0, 0], [1, 0], "
        "[1, 1], [0, 1]], 'positions': [[%d, 0, %d], [%d, 0, %d], [%d, 8, %d], [%d, 8, %d]]}",
        id, id, id, id, id, id, level == 2 ? RED : DARK, id, x, level, x + width, level, x + width,
        level, x, level);
}

static void append_lod(GString *out, const char *id, int x, int width, int level)
{
    g_autofree char *shape = g_strconcat(id, "-c", NULL);

    g_string_append_printf(
        out,
        "'%s': {'type': 'LOD', 'paged': true, 'children': [{'use': '%s', 'range': [50, 1e9]}, "
        "{'use': '%s-p', 'range': [0, 50]}]}, '%s-p': {'type': 'Proxy', 'file': "
        "'tiles/%d-%d.diorama'},",
        id, shape, id, id, level + 1, x);
    if (level > 0)
        g_string_replace(out, "tiles/", "", 0);
    append_tile(out, shape, x, width, level);
}

static void write_tile(const Site *self, int x, int width, int level)
{
    g_autoptr(GString) text = g_string_new("'world': {'type': 'Group', 'children': ['a', 'b']},");
    g_autofree char *name = g_strdup_printf("tiles/%d-%d.diorama", level, x);

    for (int i = 0; i < 2; i++) {
        (level == 2 ? append_tile : append_lod)(text, i ? "b" : "a", x + i * width / 2, width / 2,
                                                level);
        g_string_append(text, i ? "" : ",");
        if (level < 2)
            write_tile(self, x + i * width / 2, width / 2, level + 1);
    }
    write_project(self, name, text->str);
}

/* @above has the root, and shows the group "site". */
static void write_site(const Site *self, const char *above)
{
    g_autoptr(GString) text = g_string_new(above);

    g_string_append(text, "'site': {'type': 'Group', 'children': ['b0', 'b1', 'b2', 'b3']}");
    for (int i = 0; i < N_BLOCKS; i++)
        append_lod(g_string_append_c(text, ','), (char[]){'b', (char) ('0' + i), '\0'}, i * SIDE,
                   SIDE, 0);
    write_project(self, "site.diorama", text->str);
}

static void site_init(Site *self, const char *above)
{
    *self = (Site){common_new_folder(), dio_export_options_new(), g_cancellable_new(), 2};
    for (int i = 0; i < N_BLOCKS; i++)
        write_tile(self, i * SIDE, SIDE, 1);
    write_site(self, above);
}

static void site_clear(Site *self)
{
    dio_object_unref(self->options);
    g_object_unref(self->cancellable);
    g_free(self->losses);
    g_clear_error(&self->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Site, site_clear)

/* Valid until the next call. */
static const char *locate(const Site *self, const char *name)
{
    static char path[4096];

    g_snprintf(path, sizeof path, "%s/%s", self->folder, name);
    return path;
}

static gboolean exists(const Site *self, const char *name)
{
    return g_file_test(locate(self, name), G_FILE_TEST_EXISTS);
}

static void on_progress(double fraction, gpointer data)
{
    Site *self = data;

    g_assert_cmpfloat(fraction, >=, self->fraction);
    self->fraction = fraction;
    if (fraction >= self->cancel_at)
        g_cancellable_cancel(self->cancellable);
}

static DioOutput *make(Site *self, const char *name)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DioScene) scene = dio_scene_load(locate(self, "site.diorama"), NULL, NULL, &error);
    g_autoptr(DioProblems) losses = dio_problems_new();
    GString *lines = g_string_new(NULL);

    g_assert_no_error(error);
    g_clear_error(&self->error);
    g_cancellable_reset(self->cancellable);
    self->fraction = 0;

    DioOutput *output =
        dio_output_make(scene, locate(self, name),
                        &(DioExportRequest){self->options, self->cancellable, on_progress, self},
                        losses, &self->error);
    for (guint i = 0; i < dio_problems_count(losses); i++)
        g_string_append_printf(lines, "%s\n", dio_problems_get(losses, i)->message);
    g_free(self->losses);
    self->losses = g_string_free(lines, FALSE);
    return output;
}

static gboolean measure_node(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    Measures *self = data;
    DioParts i;

    for (dio_walk_init_parts(walk, &i); dio_parts_next(&i);) {
        const DioSurface *surface = i.part.surface;
        const float *positions = g_bytes_get_data(surface->positions, NULL);
        gsize count;
        const guint32 *corners = dio_bytes_elements(surface->triangles, 12, &count);

        for (gsize k = 0; k < count; k++) {
            DioVec3 at[3];

            for (gsize c = 0; c < 3; c++) {
                at[c] = dio_mat4_transform_point(
                    i.part.matrix,
                    dio_vec3_add(surface->origin,
                                 dio_vec3_from_floats(positions + (gsize) 3 * corners[3 * k + c])));
                dio_aabb_add(&self->box, &(DioAabb){at[c], at[c]});
            }
            self->area += dio_vec3_length(dio_vec3_cross(dio_vec3_sub(at[1], at[0]),
                                                         dio_vec3_sub(at[2], at[0]))) /
                          2;
        }
        self->triangles += count;
    }
    return TRUE;
}

/* Exports, and reads the file back. */
static Measures convert(Site *self, const char *stem, const char *extension)
{
    g_autofree char *name = g_strconcat(stem, extension, NULL);
    g_autoptr(DioOutput) output = make(self, name);
    g_autoptr(DioProblems) problems = dio_problems_new();
    Measures measures = {.box = DIO_AABB_EMPTY};

    g_assert_no_error(self->error);
    g_assert_true(dio_output_commit(output, NULL, NULL));

    g_autoptr(DioScene) copy = dio_scene_load(locate(self, name), problems, NULL, &self->error);
    g_assert_no_error(self->error);
    g_assert_cmpstr(dio_problems_count(problems) ? dio_problems_get(problems, 0)->message : "", ==,
                    "");
    dio_stage_walk(&(DioStage){copy}, NULL, measure_node, &measures);
    return measures;
}

static guint count_files(const Site *self, const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(locate(self, folder), 0, NULL);
    guint count = 0;

    while (listing && g_dir_read_name(listing))
        count++;
    return count;
}

static void assert_same_file(const Site *self, const char *a, const char *b)
{
    g_autoptr(GBytes) first = dio_file_read(locate(self, a), NULL, NULL);
    g_autoptr(GBytes) second = dio_file_read(locate(self, b), NULL, NULL);

    g_assert_true(g_bytes_equal(first, second));
}

static void test_each_level_covers_the_site(void)
{
    g_auto(Site) site;

    site_init(&site, WORLD);
    for (int level = DIO_EXPORT_FINEST; level <= 3; level++) {
        const int taken = level == DIO_EXPORT_FINEST ? 2 : MIN(level, 2);

        site.options->level = level;
        const Measures got = convert(&site, "a", extensions[(level + 1) % 4]);
        g_assert_cmpuint(got.triangles, ==, 2 * N_BLOCKS << taken);
        g_assert_cmpfloat(got.area, ==, N_BLOCKS * SIDE * SIDE);
        assert_vec3(got.box.min, 0, 0, taken);
        assert_vec3(got.box.max, N_BLOCKS * SIDE, SIDE, taken);
        g_assert_cmpfloat(site.fraction, >, 0.95);
    }
    g_assert_cmpstr(site.losses, ==, "Only level 2 of the tiles is kept\n");
    g_assert_false(exists(&site, ".a.glb.unfinished"));
}

static void test_tiles_join_what_is_not_paged(void)
{
    g_auto(Site) site;

    site_init(&site, "'world': {'type': 'Group', 'children': ['lift', 'crate', 'sun']},"
                     "'lift': {'type': 'Transform', 'translation': [0, 0, 10], 'state': 'set',"
                     "'children': ['site']}, 'sun': {'type': 'DirectionalLight'},"
                     "'set': {'type': 'StateSet', 'modes': {'lighting': 'off'}},"
                     "'crate': {'type': 'Shape', 'geometry': ['box']},"
                     "'box': {'type': 'Box', 'size': [2, 2, 2]},");
    for (gsize i = 0; i < G_N_ELEMENTS(extensions); i++) {
        const Measures got = convert(&site, "a", extensions[i]);

        g_assert_cmpuint(got.triangles, ==, 8 * N_BLOCKS + 12);
        g_assert_cmpfloat(got.area, ==, N_BLOCKS * SIDE * SIDE + 24);
        assert_vec3(got.box.max, N_BLOCKS * SIDE, SIDE, 12);
    }

    g_autofree char *json = common_read(locate(&site, "a.gltf"));
    assert_contains(json, "KHR_lights_punctual");
    assert_contains(json, "\"KHR_materials_unlit\":{}");
}

static void test_pictures_keep_their_bytes_and_are_stored_once(void)
{
    g_auto(Site) site;
    gsize size;
    g_autofree guchar *red = g_base64_decode(RED, &size);
    g_autofree char *sum = g_compute_checksum_for_data(G_CHECKSUM_MD5, red, size);
    g_autofree char *name = g_strdup_printf("a-obj-pictures/%s.png", sum);

    site_init(&site, WORLD);
    convert(&site, "a", ".obj");
    g_assert_cmpuint(count_files(&site, "a-obj-pictures"), ==, 1);

    g_autoptr(GBytes) picture = dio_file_read(locate(&site, name), NULL, NULL);
    g_assert_cmpmem(g_bytes_get_data(picture, NULL), g_bytes_get_size(picture), red, size);

    /* The next export takes away its own old pictures, and no others. */
    common_write(site.folder, "a-obj-pictures/mine.png", "mine");
    site.options->level = 0;
    convert(&site, "a", ".obj");
    g_assert_false(exists(&site, name));
    g_assert_cmpuint(count_files(&site, "a-obj-pictures"), ==, 2);
}

static void test_parts_add_up(void)
{
    g_auto(Site) site;
    double area = 0;

    site_init(&site, "'world': {'type': 'Group', 'children': ['site', 'crate']},"
                     "'crate': {'type': 'Shape', 'geometry': ['box']},"
                     "'box': {'type': 'Box', 'size': [2, 2, 2]},");
    for (guint i = 0; i < 5; i++) {
        g_autofree char *part = g_strdup_printf("%u/5", i + 1);

        dio_object_set_named(site.options, "part", &DIO_VALUE_STRING(part));
        area += convert(&site, "a", ".glb").area;
    }
    g_assert_cmpfloat(area, ==, N_BLOCKS * SIDE * SIDE + 24);
    g_assert_null(make(&site, "a.osgt"));
    assert_contains(site.error->message, "no level or part");
}

static void test_crops_cut_exactly(void)
{
    g_auto(Site) site;

    site_init(&site, "'world': {'type': 'Crop', 'center': [3.5, 4, 0], 'size': [5, 3, 20],"
                     "'children': ['site']},");
    /* It would be listed if it were read. */
    common_write(site.folder, "tiles/1-24.diorama", "damaged");
    for (gsize i = 0; i < G_N_ELEMENTS(extensions); i++) {
        const Measures got = convert(&site, "a", extensions[i]);

        g_assert_cmpfloat_with_epsilon(got.area, 15, 1e-5);
        assert_vec3(got.box.min, 1, 2.5, 2);
        assert_vec3(got.box.max, 6, 5.5, 2);
        g_assert_null(strstr(site.losses, "1-24"));
    }
}

static void test_each_use_is_cropped_without_paging(void)
{
    g_auto(Site) site;

    site_init(&site, WORLD);
    write_project(
        &site, "site.diorama",
        "'world': {'type': 'Crop', 'size': [4, 4, 4], 'children': ['s', 'a', 'b', 'c']},"
        "'a': {'type': 'Transform', 'translation': [2, 0, 0], 'children': ['s']},"
        "'b': {'type': 'Transform', 'translation': [2, 2, 1], 'children': ['s']},"
        "'c': {'type': 'Transform', 'translation': [9, 0, 0], 'children': ['s']},"
        "'s': {'type': 'Shape', 'geometry': ['p']}, 'p': {'type': 'Plane', 'size': [2, 2]}");
    for (gsize i = 0; i < G_N_ELEMENTS(extensions); i++)
        g_assert_cmpfloat_with_epsilon(convert(&site, "a", extensions[i]).area, 4 + 2 + 1, 1e-5);
}

static void test_the_coarser_tile_stands_in(void)
{
    g_auto(Site) site;

    site_init(&site, WORLD);
    common_write(site.folder, "tiles/2-4.diorama", "damaged");
    g_remove(locate(&site, "tiles/1-16.diorama"));

    const Measures got = convert(&site, "a", ".glb");
    g_auto(GStrv) lines = g_strsplit(site.losses, "\n", -1);
    g_assert_cmpfloat(got.area, ==, N_BLOCKS * SIDE * SIDE);
    g_assert_cmpuint(got.triangles, ==, 6 + 8 + 2 + 8);
    g_assert_cmpuint(g_strv_length(lines), ==, 4);
    assert_contains(lines[1], "1-16.diorama");
    assert_contains(lines[2], "2-4.diorama");
}

/* The first block gets a second level of two files. Its coarse tile shows up to a size of @end. */
static void split_first_block(const Site *self, int end)
{
    g_autoptr(GString) text = g_string_new(NULL);

    g_string_printf(text,
                    "'world': {'type': 'LOD', 'paged': true, 'measure': 'pixel-size', 'children': ["
                    "{'use': 'c', 'range': [0, %d]}, {'use': 'a', 'range': [9, 999]},"
                    "{'use': 'b', 'range': [9, 999]}]},"
                    "'a': {'type': 'Proxy', 'file': '2-0.diorama'},"
                    "'b': {'type': 'Proxy', 'file': '2-4.diorama'},",
                    end);
    append_tile(text, "c", 0, SIDE, 1);
    write_project(self, "tiles/1-0.diorama", text->str);
}

static void test_a_level_is_taken_whole_or_not_at_all(void)
{
    g_auto(Site) site;

    site_init(&site, WORLD);
    g_remove(locate(&site, "tiles/2-4.diorama"));
    split_first_block(&site, 999);
    g_assert_cmpfloat(convert(&site, "a", ".stl").area, ==, (N_BLOCKS + 0.5) * SIDE * SIDE);

    split_first_block(&site, 9);
    const Measures got = convert(&site, "a", ".stl");
    g_assert_cmpfloat(got.area, ==, N_BLOCKS * SIDE * SIDE);
    g_assert_cmpuint(got.triangles, ==, 2 + 3 * 8);
    assert_contains(site.losses, "2-4.diorama");

    /* What stood in is not resumed once the file is back. */
    site.options->memory = 16;
    site.cancel_at = 0.45;
    g_assert_null(make(&site, "a.stl"));
    site.cancel_at = 2;
    write_tile(&site, 4, 4, 2);
    g_assert_cmpuint(convert(&site, "a", ".stl").triangles, ==, 4 * 8);
}

static void test_no_part_overlaps_another(void)
{
    g_auto(Site) site;
    double area = 0;

    site_init(&site, WORLD);
    split_first_block(&site, 9);
    g_remove(locate(&site, "tiles/2-4.diorama"));
    write_project(&site, "site.diorama", "'world': {'type': 'Proxy', 'file': 'tiles/1-0.diorama'}");
    for (guint i = 0; i < 2; i++) {
        dio_object_set_named(site.options, "part", &DIO_VALUE_STRING(i ? "2/2" : "1/2"));
        area += convert(&site, "a", ".glb").area;
    }
    g_assert_cmpfloat(area, ==, SIDE * SIDE / 2.0);
    assert_contains(site.losses, "2-4.diorama");
}

static void test_a_linked_work_folder_is_refused(void)
{
    g_auto(Site) site;

    site_init(&site, WORLD);
    const char *log = common_write(site.folder, "mine/log", "mine");
    g_assert_no_errno(symlink("mine", locate(&site, ".a.glb.unfinished")));
    g_assert_null(make(&site, "a.glb"));

    g_autofree char *text = common_read(log);
    g_assert_cmpstr(text, ==, "mine");
}

/* Spoils a file so that only reading it would show that. */
static void spoil_unseen(const Site *self, const char *name)
{
    GStatBuf old;

    g_assert_cmpint(g_stat(locate(self, name), &old), ==, 0);
    g_autofree char *text = g_strnfill(old.st_size, 'x');
    g_assert_true(g_file_set_contents(locate(self, name), text, -1, NULL));
    g_assert_cmpint(
        utimensat(AT_FDCWD, locate(self, name), (struct timespec[]){old.st_atim, old.st_mtim}, 0),
        ==, 0);
}

static void test_a_cancelled_export_resumes(void)
{
    g_auto(Site) site;

    site_init(&site, WORLD);
    convert(&site, "whole", ".glb");
    common_write(site.folder, "a.glb", "old");
    /* With room for one thread, the first block is done by then, and the last is not. */
    site.options->memory = 16;
    site.cancel_at = 0.45;
    g_assert_null(make(&site, "a.glb"));
    g_assert_error(site.error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

    g_autofree char *old = common_read(locate(&site, "a.glb"));
    g_assert_cmpstr(old, ==, "old");

    /* As if it had been killed in the middle of a record. */
    FILE *log = g_fopen(locate(&site, ".a.glb.unfinished/log"), "ab");
    g_assert_nonnull(log);
    fprintf(log, "%2000s", "");
    fclose(log);

    spoil_unseen(&site, "tiles/2-0.diorama");
    site.cancel_at = 2;
    convert(&site, "a", ".glb");
    assert_same_file(&site, "a.glb", "whole.glb");
    g_assert_false(exists(&site, ".a.glb.unfinished"));
}

static void test_changes_are_not_resumed(void)
{
    g_auto(Site) site;

    site_init(&site, WORLD);
    for (guint round = 0; round < 2; round++) {
        site.cancel_at = 0.79;
        g_assert_null(make(&site, "a.stl"));
        site.cancel_at = 2;
        if (round == 0)
            g_remove(locate(&site, "tiles/2-0.diorama"));
        else
            write_site(&site, "'world': {'type': 'Group', 'children': ['site', 'site']},");
        g_assert_cmpuint(convert(&site, "a", ".stl").triangles, ==, 30 * (round + 1));
    }
}

static void test_a_refused_export_leaves_nothing(void)
{
    g_auto(Site) site;

    site_init(&site, WORLD);
    for (gsize i = 0; i < G_N_ELEMENTS(extensions); i++) {
        g_autofree char *name = g_strconcat("a", extensions[i], NULL);

        dio_output_free(make(&site, name));
        g_assert_cmpuint(count_files(&site, "."), ==, 2);
    }
}

static void test_tiles_are_never_replaced(void)
{
    static const char leaf[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    g_auto(Site) site;

    site_init(&site, WORLD);
    common_write(site.folder, "models/leaf.obj", leaf);
    write_project(&site, "tiles/2-0.diorama",
                  "'world': {'type': 'Proxy', 'file': '../models/leaf.obj'}");
    for (int level = DIO_EXPORT_FINEST; level <= 0; level++) {
        site.options->level = level;
        g_assert_null(make(&site, "models/leaf.obj"));
        assert_contains(site.error->message, "tiles use it");
    }
}

static void test_sizes_are_estimated_and_limited(void)
{
    g_auto(Site) site;

    site_init(&site, WORLD);
    g_autoptr(DioScene) scene = dio_scene_load(locate(&site, "site.diorama"), NULL, NULL, NULL);
    const DioExportRequest request = {site.options, .progress = on_progress, .data = &site};
    g_autoptr(DioOutput) output = dio_output_begin(scene, locate(&site, "a.stl"), &request, NULL);
    g_autoptr(GArray) levels = dio_estimate_levels(output, NULL);

    g_assert_cmpuint(levels->len, ==, 3);
    for (guint i = 0; i < levels->len; i++)
        g_assert_cmpfloat_with_epsilon(g_array_index(levels, DioEstimate, i).bytes,
                                       50 * (2 * N_BLOCKS << i), 1e-6);

    /* It is seen from the first tile that 1,600 bytes will not fit. */
    g_autoptr(GError) refusal = g_error_new_literal(G_IO_ERROR, G_IO_ERROR_NO_SPACE, "too large");
    DioSpool *spool = dio_spool_open(output->path, "", NULL, NULL);
    site.options->memory = 16;
    g_assert_null(dio_gather(output, spool, 1400, refusal, 1, &site.error));
    g_assert_error(site.error, G_IO_ERROR, G_IO_ERROR_NO_SPACE);
    g_assert_cmpfloat(site.fraction, <, 0.2);
    dio_spool_close(spool, FALSE);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/streaming/levels", test_each_level_covers_the_site);
    g_test_add_func("/streaming/not-paged", test_tiles_join_what_is_not_paged);
    g_test_add_func("/streaming/pictures", test_pictures_keep_their_bytes_and_are_stored_once);
    g_test_add_func("/streaming/parts", test_parts_add_up);
    g_test_add_func("/streaming/crop", test_crops_cut_exactly);
    g_test_add_func("/streaming/crop-unpaged", test_each_use_is_cropped_without_paging);
    g_test_add_func("/streaming/stand-in", test_the_coarser_tile_stands_in);
    g_test_add_func("/streaming/whole-levels", test_a_level_is_taken_whole_or_not_at_all);
    g_test_add_func("/streaming/parts-with-a-hole", test_no_part_overlaps_another);
    g_test_add_func("/streaming/linked-work", test_a_linked_work_folder_is_refused);
    g_test_add_func("/streaming/resume", test_a_cancelled_export_resumes);
    g_test_add_func("/streaming/changes", test_changes_are_not_resumed);
    g_test_add_func("/streaming/refused", test_a_refused_export_leaves_nothing);
    g_test_add_func("/streaming/tiles-stay", test_tiles_are_never_replaced);
    g_test_add_func("/streaming/sizes", test_sizes_are_estimated_and_limited);
    return common_run();
}
