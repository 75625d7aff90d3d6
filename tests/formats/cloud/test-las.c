/* LAS files made by the tables of the specification, read whole and paged. */
#include "../mesh/meshes.h"
#include "formats/cloud/las.h"
#include "formats/cloud/point-file.h"
#include "formats/files.h"
#include "scene/models.h"
#include "scene/nodes/lod.h"
#include "scene/paging/tally.h"
#include "scene/paging/tiles.h"

#include <glib/gstdio.h>

static const guint sizes[] = {20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67};
static const guint color_places[] = {0, 0, 20, 28, 0, 28, 0, 30, 30, 0, 30};
static char *cache;

typedef struct {
    guint minor, format, count;
    const guint16 *keys; /* pairs of a key and its value, ending in 0 */
    const char *wkt;     /* in an extended record */
    double scale;        /* 0 for millimetres */
    DioVec3 offset;
} Plan;

typedef struct {
    GByteArray *bytes;
    guint start, size;
} Las;

static void las_clear(Las *self)
{
    g_byte_array_unref(self->bytes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Las, las_clear)

static void put(const Las *self, gsize place, guint64 number, gsize size)
{
    for (gsize i = 0; i < size; i++)
        self->bytes->data[place + i] = (guint8) (number >> 8 * i);
}

static void put_point(const Las *self, gsize index, gint32 x, gint32 y, gint32 z)
{
    const gint32 xyz[] = {x, y, z};

    for (gsize k = 0; k < 3; k++)
        put(self, self->start + index * self->size + 4 * k, (guint32) xyz[k], 4);
}

static guint grow(const Las *self, guint size)
{
    const guint before = self->bytes->len;

    memset(g_byte_array_set_size(self->bytes, before + size)->data + before, 0, size);
    return before;
}

static guint add_record(const Las *self, guint head, guint kind, guint length)
{
    const guint at = grow(self, head + length);

    memcpy(self->bytes->data + at + 2, "LASF_Projection", 16);
    put(self, at + 18, kind, 2);
    put(self, at + 20, length, 2);
    return at + head;
}

/* Its points are all zeros. */
static Las make_las(Plan plan)
{
    const double scale = plan.scale > 0 ? plan.scale : 0.001;
    const double numbers[] = {scale, scale, scale, plan.offset.x, plan.offset.y, plan.offset.z};
    Las self = {g_byte_array_new(), .size = sizes[plan.format]};
    guint n_keys = 0;

    grow(&self, plan.minor == 4 ? 375 : plan.minor == 3 ? 235 : 227);
    memcpy(self.bytes->data, "LASF", 5);
    put(&self, 24, 1 | plan.minor << 8, 2);
    put(&self, 94, self.bytes->len, 2);
    put(&self, 104, plan.format | self.size << 8, 3);
    put(&self, plan.format > 5 ? 247 : 107, plan.count, 4);
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
        guint64 bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        put(&self, 131 + 8 * i, bits, 8);
    }
    while (plan.keys && plan.keys[(gsize) 2 * n_keys])
        n_keys++;
    put(&self, 100, n_keys > 0, 4);
    for (gsize i = 0, at = n_keys ? add_record(&self, 54, 34735, 8 + 8 * n_keys) : 0; i < n_keys;
         i++)
        put(&self, at + 8 + 8 * i,
            plan.keys[2 * i] | (guint64) 1 << 32 | (guint64) plan.keys[2 * i + 1] << 48, 8);
    self.start = grow(&self, plan.count * self.size);
    put(&self, 96, self.start, 4);
    if (plan.wkt) {
        put(&self, 6, 16, 2);
        put(&self, 235, self.bytes->len, 8);
        put(&self, 243, 1, 4);

        const guint length = (guint) strlen(plan.wkt) + 1, at = add_record(&self, 60, 2112, length);
        memcpy(self.bytes->data + at, plan.wkt, length);
    }
    return self;
}

static DioScene *load_las(const Las *self, DioProblems *problems)
{
    return load_bytes("cloud.las", self->bytes->data, self->bytes->len, problems);
}

static DioVec3 get_place(const DioSurface *surface, gsize index)
{
    const float *xyz = g_bytes_get_data(surface->positions, NULL);
    return dio_vec3_add(dio_vec3_from_floats(xyz + 3 * index), surface->origin);
}

static DioVec3 get_color(DioScene *scene, gsize index)
{
    return dio_vec3_from_floats(
        (const float *) g_bytes_get_data(get_only_surface(scene)->colors, NULL) + 4 * index);
}

#define assert_near(v, X, Y, Z, tolerance)                                                         \
    g_assert_cmpfloat(dio_vec3_distance((v), dio_vec3(X, Y, Z)), <, tolerance)

static void test_formats(void)
{
    for (guint format = 0; format < G_N_ELEMENTS(sizes); format++) {
        const guint minors[] = {0, 1, 2, 2, 3, 3}, color = color_places[format];
        g_auto(Las) las = make_las(
            (Plan){format > 5 ? 4 : minors[format], format, 2, .offset = {500000, 5400000, 0}});

        put_point(&las, 1, 123456, -7, 301002);
        if (color)
            put(&las, las.start + las.size + color, 0x0000ffff3333, 6);

        g_autoptr(DioScene) scene = load_las(&las, NULL);
        g_assert_cmpuint(get_only_surface(scene)->n_vertices, ==, 2);
        assert_near(get_place(get_only_surface(scene), 1), 500123.456, 5399999.993, 301.002, 1e-4);
        if (color)
            assert_near(get_color(scene, 1), 0.2, 1, 0, 1e-6);
        else
            g_assert_cmpfloat(get_color(scene, 1).y, >, get_color(scene, 0).y);
    }
}

static void test_colors(void)
{
    const guint count = 20001;
    g_auto(Las) las = make_las((Plan){2, 2, count});

    for (gsize i = 0; i < count; i++)
        put(&las, las.start + i * las.size + 12, i, 2);

    g_autoptr(DioScene) grey = load_las(&las, NULL);
    assert_near(get_color(grey, 0), 0.3, 0.3, 0.3, 1e-6);
    assert_near(get_color(grey, count - 1), 1, 1, 1, 1e-6);

    /* Of two neighbours, a sample has at most one. */
    for (gsize i = 10; i < 12; i++) {
        g_autoptr(DioProblems) problems = dio_problems_new();

        put(&las, las.start + i * las.size + 20, 51, 2);

        g_autoptr(DioScene) scene = load_las(&las, problems);
        assert_near(get_color(scene, i), 0.2, 0, 0, 1e-6);
        assert_contains(dio_problems_get(problems, 0)->message, "left out: intensity");
        put(&las, las.start + i * las.size + 20, 0, 2);
    }
}

static void test_left_out(void)
{
    g_auto(Las) las = make_las((Plan){4, 8, 3});
    g_autoptr(DioProblems) problems = dio_problems_new();

    put(&las, las.start + 16, 2, 1);
    put(&las, las.start + 2 * las.size + 36, 900, 2);

    g_autoptr(DioScene) scene = load_las(&las, problems);
    g_assert_cmpuint(dio_problems_count(problems), ==, 1);
    g_assert_cmpstr(dio_problems_get(problems, 0)->message, ==,
                    "these attributes of its points are left out: classification, near infrared");
    g_assert_true(scene->incomplete);
}

static void test_systems(void)
{
    static const char wkt[] =
        "GEOGCS[\"WGS 84\",DATUM[\"WGS_1984\",SPHEROID[\"WGS 84\",6378137,298.257223563]],"
        "PRIMEM[\"Greenwich\",0],UNIT[\"degree\",0.0174532925199433]]";
    const struct {
        Plan plan;
        const char *crs;
        DioVec3 step; /* in metres, of 1000 in each coordinate */
    } cases[] = {
        {{.keys = (const guint16[]){3072, 32632, 0}, .offset = {500000, 5400000, 300}},
         "EPSG:32632",
         {1, 1, 1}},
        {{.keys = (const guint16[]){3072, 2994, 0}, .offset = {637000, 851000, 400}},
         "EPSG:2994",
         {0.3048, 0.3048, 0.3048}},
        {{.keys = (const guint16[]){3072, 26910, 4096, 5703, 4099, 9002, 0},
          .offset = {500000, 5000000, 0}},
         "EPSG:26910+5703",
         {1, 1, 0.3048}},
        {{.wkt = wkt, .scale = 1e-7, .offset = {9, 0, 0}}, wkt, {11.132, 11.057, 0}},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        Plan plan = cases[i].plan;

        plan.minor = 4;
        plan.count = 2;

        g_auto(Las) las = make_las(plan);
        put_point(&las, 1, 1000, 1000, 1000);

        g_autoptr(DioScene) scene = load_las(&las, NULL);
        const DioContext *context = dio_scene_get_context(scene);
        const DioVec3 first = get_place(get_only_surface(scene), 0), step = cases[i].step;
        g_assert_cmpstr(context->crs, ==, cases[i].crs);
        assert_near(context->crs_origin, plan.offset.x, plan.offset.y, 0, 1e-9);
        assert_near(first, 0, 0, plan.offset.z * step.z, 1e-3);
        assert_near(dio_vec3_sub(get_place(get_only_surface(scene), 1), first), step.x, step.y,
                    step.z, 1e-3);
    }

    g_auto(Las) own = make_las((Plan){2, 0, 1, (const guint16[]){3072, 32767, 0}});
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(DioScene) scene = load_las(&own, problems);
    g_assert_null(dio_scene_get_context(scene)->crs);
    assert_contains(dio_problems_get(problems, 0)->message, "coordinate system is left out");
}

static void test_far_apart(void)
{
    g_auto(Las) las = make_las((Plan){2, 0, 2});

    put_point(&las, 1, 2000000001, 3, 0);

    g_autoptr(DioScene) scene = load_las(&las, NULL);
    const DioLinks *meshes = dio_node_get_geometry(
        dio_links_target(dio_node_get_children(dio_scene_get_root(scene)), 0));
    assert_near(get_place(dio_geometry_get_surface(dio_links_target(meshes, 0)), 0), 0, 0, 0, 3e-4);
    assert_near(get_place(dio_geometry_get_surface(dio_links_target(meshes, 1)), 0), 2000000.001,
                0.003, 0, 3e-4);
}

static void test_refusals(void)
{
    const struct {
        gsize place, size;
        guint64 number;
        const char *message;
    } cases[] = {
        {0, 1, 'X', ": not a LAS file: it does not start with “LASF”"},
        {24, 1, 2, ": it is LAS 2.2, and Diorama reads 1.0 to 1.4"},
        {96, 4, 10, ": its points start inside its header"},
        {104, 1, 11, ": its points have format 11, and Diorama reads 0 to 10"},
        {104, 1, 0x83,
         ": its points are compressed (LAZ), and Diorama reads only plain LAS; unpack it with "
         "“laszip -i IN.laz -o OUT.las” or “pdal translate IN.laz OUT.las”"},
        {105, 2, 12, ": its points are too short for their format, at 12 of 34 bytes"},
        {107, 4, 0, ": it holds no points"},
        {107, 4, G_MAXUINT32, ": the file is cut short, at point 3 of 4294967295"},
        {139, 8, 0, ": its header has no usable scale and offset"},
        {155, 8, G_MAXUINT64, ": its header has no usable scale and offset"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Las) las = make_las((Plan){2, 3, 3});

        put(&las, cases[i].place, cases[i].number, cases[i].size);
        assert_refused("bad.las", las.bytes->data, las.bytes->len, cases[i].message);
    }

    g_auto(Las) las = make_las((Plan){2, 3, 3});
    assert_refused("short.las", las.bytes->data, 100, ": the file is cut short, at byte 100");
}

/* Reads @path as if it were large. */
static DioScene *read_paged(const char *path, GCancellable *cancellable, GError **error)
{
    static const DioPointLimits limits = {1000, 80000};
    DioFormat format = *dio_format_for_path(path, NULL);
    g_autoptr(DioResources) resources = dio_formats_new_resources();
    g_autoptr(DioSource) source = dio_source_open(path, &dio_disk_resolver, NULL);

    format.options = &limits;
    return dio_format_read(&format, source, resources, NULL, cancellable, error);
}

/* Counts the points of the finest level by their x, which is their number in millimetres. */
static void count_finest(DioNode *node, guint8 *seen, guint *n_leaves)
{
    const DioLinks *children = dio_node_get_children(node), *meshes = dio_node_get_geometry(node);

    if (node->object.type == &dio_proxy_type) {
        g_autoptr(GError) error = NULL;
        g_autoptr(DioScene) tile = dio_tile_read(&(DioTile){NULL, (DioProxy *) node}, NULL, &error);

        g_assert_no_error(error);
        count_finest(dio_scene_get_root(tile), seen, n_leaves);
        return;
    }
    for (guint i = node->object.type == &dio_lod_type; i < children->length; i++)
        count_finest(dio_links_target(children, i), seen, n_leaves);
    for (guint i = 0; i < meshes->length; i++, ++*n_leaves) {
        const DioSurface *surface = dio_geometry_get_surface(dio_links_target(meshes, i));
        const float *colors = g_bytes_get_data(surface->colors, NULL);

        for (gsize k = 0; k < surface->n_vertices; k++) {
            const glong number = lround(get_place(surface, k).x * 1000);

            seen[number]++;
            g_assert_cmpint(lroundf(colors[4 * k] * 255), ==, number % 256);
        }
    }
}

static void assert_has_each_once(DioScene *scene, guint count, guint least_leaves)
{
    g_autofree guint8 *seen = g_malloc0(count);
    guint n_leaves = 0;

    count_finest(dio_scene_get_root(scene), seen, &n_leaves);
    for (guint i = 0; i < count; i++)
        g_assert_cmpuint(seen[i], ==, 1);
    g_assert_cmpuint(n_leaves, >=, least_leaves);
}

static GPtrArray *list_files(const char *folder)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);

    for (const char *name; dir && (name = g_dir_read_name(dir));)
        g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    return paths;
}

static const char *write_numbered(guint count)
{
    const char *path = put_file("large.las", "");
    g_auto(Las) las = make_las((Plan){2, 2, count});

    for (guint i = 0; i < count; i++) {
        put_point(&las, i, (gint32) i, (gint32) (i * 2654435761u % 200000), 0);
        put(&las, las.start + (gsize) i * las.size + 20, i % 256, 2);
    }
    g_assert_true(g_file_set_contents(path, (char *) las.bytes->data, las.bytes->len, NULL));
    return path;
}

static void test_paged(void)
{
    const char *path = write_numbered(150000);
    g_autoptr(DioScene) scene = read_paged(path, NULL, NULL);
    g_autoptr(GPtrArray) beside = list_files(get_folder());
    g_autoptr(GPtrArray) indexes = list_files(cache);

    assert_has_each_once(scene, 150000, 4);
    g_assert_cmpuint(beside->len, ==, 1);
    g_assert_cmpuint(indexes->len, ==, 1);

    /* What was opened follows the file, and the old index goes. */
    write_numbered(2000);
    assert_has_each_once(scene, 2000, 1);
    g_assert_false(g_file_test(indexes->pdata[0], G_FILE_TEST_EXISTS));

    g_autoptr(GPtrArray) newer = list_files(cache);
    g_assert_true(g_file_set_contents(newer->pdata[0], "damaged", -1, NULL));
    assert_has_each_once(scene, 2000, 1);
    g_unlink(newer->pdata[0]);
}

static void test_points_count_once(void)
{
    g_autoptr(DioScene) scene = read_paged(write_numbered(40000), NULL, NULL);
    DioCensus census;

    g_assert_true(dio_scene_load_files(scene, NULL, NULL));
    g_assert_true(dio_scene_tally(scene, &census, NULL, NULL, NULL));
    g_assert_cmpuint(census.points, ==, 40000);
}

static void test_drawn_size(void)
{
    g_auto(Las) las = make_las((Plan){2, 2, 10000});
    g_autoptr(DioScene) scene = load_las(&las, NULL);

    /* 28 bytes a point; then twice 32 for the patches and the driver, and 10 for the index. */
    g_assert_cmpuint(dio_model_kind.measure(scene) / 10000, ==, 28);
    g_assert_cmpuint(dio_model_kind.measure_drawn(scene) / 10000, ==, 74);
}

static void test_paged_ply(void)
{
    const char *path = put_file("large.ply", "");
    g_autoptr(GString) text = g_string_new(
        "ply\nformat binary_big_endian 1.0\nelement vertex 3000\nproperty uchar red\n"
        "property uchar green\nproperty uchar blue\nproperty float x\nproperty uchar y\n"
        "property uchar z\nend_header\n");

    for (guint i = 0; i < 3000; i++) {
        const float x = (float) i / 1000;
        guint32 bits;

        memcpy(&bits, &x, sizeof bits);
        bits = GUINT32_TO_BE(bits);
        g_string_append_len(text, (char[]){(char) i, 0, 0}, 3);
        g_string_append_len(text, (char *) &bits, 4);
        g_string_append_len(text, "\1\2", 2);
    }
    g_assert_true(g_file_set_contents(path, text->str, (gssize) text->len, NULL));

    g_autoptr(DioScene) scene = read_paged(path, NULL, NULL);
    const DioObject *first = dio_links_target(dio_node_get_children(dio_scene_get_root(scene)), 0);
    g_assert_true(first->type == &dio_proxy_type);
    assert_has_each_once(scene, 3000, 1);
}

static void test_cancelled(void)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GPtrArray) before = list_files(cache);
    g_autoptr(GError) error = NULL;

    g_cancellable_cancel(cancellable);
    g_assert_null(read_paged(write_numbered(2000), cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

    g_autoptr(GPtrArray) after = list_files(cache);
    g_assert_cmpuint(after->len, ==, before->len);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_setenv("XDG_CACHE_HOME", get_folder(), TRUE);
    cache = g_build_filename(g_getenv("XDG_CACHE_HOME"), "diorama", "clouds", NULL);
    g_test_add_func("/las/formats", test_formats);
    g_test_add_func("/las/colors", test_colors);
    g_test_add_func("/las/left-out", test_left_out);
    g_test_add_func("/las/systems", test_systems);
    g_test_add_func("/las/far-apart", test_far_apart);
    g_test_add_func("/las/refusals", test_refusals);
    g_test_add_func("/las/paged", test_paged);
    g_test_add_func("/las/points-count-once", test_points_count_once);
    g_test_add_func("/las/drawn-size", test_drawn_size);
    g_test_add_func("/las/paged-ply", test_paged_ply);
    g_test_add_func("/las/cancelled", test_cancelled);
    return g_test_run();
}
