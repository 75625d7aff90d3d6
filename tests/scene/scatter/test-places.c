#include "edit/edit.h"
#include "scene/pick/model.h"
#include "scene/pick/pick.h"
#include "scene/scatter/scatter.h"
#include "scene/walk/census.h"
#include "tests/common.h"

/* A slope that rises by 1 in 2 along X, and a road above it. */
#define LAND                                                                                       \
    "'hill': {'type': 'Transform', 'children': ['slope']},"                                        \
    "'slope': {'type': 'Shape', 'geometry': ['mesh']},"                                            \
    "'mesh': {'type': 'Mesh', 'mode': 'quads',"                                                    \
    "         'positions': [[0,0,0], [20,0,10], [20,20,10], [0,20,0]]},"                           \
    "'road': {'type': 'Path', 'smooth': false, 'points': [[2,10,30], [12,10,30]]},"                \
    "'tree': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box'},"                      \
    "'bush': {'type': 'Shape', 'geometry': ['box', 'box']}"

static DioDocument *open_land(const char *fields)
{
    g_autofree char *objects =
        g_strdup_printf("'world': {'type': 'Group', 'children': ['wood', 'hill', 'road']},"
                        "'wood': {'type': 'Scatter', 'children': ['tree', 'bush'], %s}," LAND,
                        fields);
    return common_open(objects, "");
}

static const DioCopies *get_copies(DioDocument *document)
{
    return dio_node_get_copies(common_find(document, "wood"));
}

static void set(DioDocument *document, const char *id, const char *field, const DioValue *value)
{
    g_assert_true(dio_edit_set_named(document, common_find(document, id), field, value, NULL));
}

static DioVec3 get_axis(const DioCopy *copy, DioVec3 axis)
{
    return dio_quat_rotate(dio_quat_normalize(dio_copy_get_rotation(copy)), axis);
}

static void test_follows_the_surface(void)
{
    g_autoptr(DioDocument) document = open_land("'surface': 'hill', 'count': 400, 'align': 1");
    guint quarters[4] = {0};

    set(document, "hill", "translation", &DIO_VALUE(VEC3, .vec3 = {0, 0, 7}));
    const DioCopies *copies = get_copies(document);
    g_assert_cmpuint(copies->count, ==, 400);
    g_assert_cmpuint(dio_copies_count(copies, 0), >, 150);
    g_assert_cmpuint(dio_copies_count(copies, 1), >, 150);
    for (const DioCopy *copy = copies->items; copy < copies->items + copies->count; copy++) {
        g_assert_cmpfloat_with_epsilon(copy->position.z, 7 + copy->position.x / 2, 1e-9);
        g_assert_cmpfloat_with_epsilon(get_axis(copy, dio_vec3(0, 0, 1)).x, -1 / sqrt(5), 1e-6);
        g_assert_cmpfloat_with_epsilon(copy->scale, 1, 0.2001);
        quarters[(copy->position.x > 10) + 2 * (copy->position.y > 10)]++;
    }
    for (guint i = 0; i < 4; i++)
        g_assert_cmpfloat_with_epsilon(quarters[i], 100, 10);

    set(document, "wood", "spacing", &DIO_VALUE(DOUBLE, .number = 2));
    g_assert_cmpuint(get_copies(document)->count, ==, round(20 * hypot(20, 10) / 4));
    set(document, "wood", "steepest", &DIO_VALUE(DOUBLE, .number = 20));
    g_assert_cmpuint(get_copies(document)->count, ==, 0);
}

static void test_more_keeps_the_places(gconstpointer fields)
{
    g_autoptr(DioDocument) document = open_land(fields);
    g_autoptr(DioCopies) few = dio_copies_ref(get_copies(document));

    set(document, "wood", "count", &DIO_VALUE(INT, .integer = 333));
    const DioCopies *more = get_copies(document);
    guint n_kept = 0;
    for (guint i = 0; i < few->count; i++)
        for (guint k = 0; k < more->count; k++)
            n_kept += dio_vec3_distance(few->items[i].position, more->items[k].position) == 0 &&
                      few->items[i].scale == more->items[k].scale &&
                      few->items[i].rotation[2] == more->items[k].rotation[2] &&
                      few->items[i].child == more->items[k].child;
    g_assert_cmpuint(n_kept, ==, 100);
    g_assert_cmpfloat(dio_vec3_distance(dio_copies_get_principal(few, 1)->position,
                                        dio_copies_get_principal(more, 1)->position),
                      ==, 0);
}

static void test_along_a_path(void)
{
    g_autoptr(DioDocument) document = open_land("'path': 'road', 'surface': 'hill', 'spacing': 2, "
                                                "'turn': 0, 'offset': 3, 'both-sides': true");
    const DioCopies *copies = get_copies(document);

    g_assert_cmpuint(copies->count, ==, 12);
    for (const DioCopy *copy = copies->items; copy < copies->items + copies->count; copy++) {
        g_assert_cmpfloat_with_epsilon(remainder(copy->position.x, 2), 0, 1e-6);
        g_assert_cmpfloat_with_epsilon(fabs(copy->position.y - 10), 3, 1e-9);
        g_assert_cmpfloat_with_epsilon(copy->position.z, copy->position.x / 2, 1e-9);
        g_assert_cmpfloat_with_epsilon(get_axis(copy, dio_vec3(0, 1, 0)).x,
                                       copy->position.y < 10 ? 1 : -1, 1e-6);
    }

    g_autoptr(GBytes) points =
        g_bytes_new((DioVec3[]){{2, 10, 0}, {18, 10, 0}}, 2 * sizeof(DioVec3));
    set(document, "road", "points", &DIO_VALUE_ARRAY(VEC3, points));
    g_assert_cmpuint(get_copies(document)->count, ==, 18);
    g_assert_true(dio_edit_delete(document, common_find(document, "road"), NULL));
    g_assert_cmpuint(get_copies(document)->count, ==, 112);
    dio_document_undo(document);
    g_assert_cmpuint(get_copies(document)->count, ==, 18);
}

static void test_loops(void)
{
    g_autoptr(DioDocument) document = open_land("'surface': 'world'");
    DioScene *scene = dio_document_get_scene(document);
    DioObject *wood = common_find(document, "wood");
    const guint64 revision = dio_scene_get_revision(scene);

    dio_scene_update(scene, 0);
    g_assert_cmpuint(dio_scene_get_revision(scene), ==, revision);
    g_assert_cmpuint(get_copies(document)->count, ==, 100);

    g_assert_nonnull(dio_edit_link(document, wood, dio_object_find_field(wood, "surface"), 0,
                                   common_find(document, "tree"), NULL));
    g_assert_cmpuint(get_copies(document)->count, ==, 0);
    g_assert_true(dio_document_has_problem(document, wood));
}

static gboolean add_shape(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    DioParts i;

    for (dio_walk_init_parts(walk, &i); dio_parts_next(&i);)
        dio_aabb_add_part(data, &i.part, DIO_FIT_TRIANGLES);
    return TRUE;
}

static void test_census(void)
{
    g_autoptr(DioDocument) document = open_land("'count': 500");
    g_autoptr(DioPath) path = common_path(document, "0");
    const DioStage stage = {dio_document_get_scene(document)};
    DioAabb box = DIO_AABB_EMPTY;
    DioCensus census;

    dio_census_take(&census, dio_path_get_node(path), &dio_mat4_identity);
    dio_stage_walk(&stage, path, add_shape, &box);
    g_assert_cmpuint(census.triangles, ==, 12 * (500 + dio_copies_count(get_copies(document), 1)));
    g_assert_cmpuint(census.instances, ==, 501);
    assert_vec3(census.box.min, box.min.x, box.min.y, box.min.z);
    assert_vec3(dio_stage_get_box(&stage, path, TRUE).max, box.max.x, box.max.y, box.max.z);

    set(document, "wood", "count", &DIO_VALUE(INT, .integer = 0));
    dio_census_take(&census, dio_scene_get_root(stage.scene), &dio_mat4_identity);
    g_assert_cmpuint(census.triangles, ==, 2);
}

/* The limit is far below the number of copies. */
static void test_picking_is_brief(void)
{
    g_autoptr(DioDocument) document = open_land("'count': 200000, 'size': [4000, 4000]");
    DioView view;
    const DioStage stage = {dio_document_get_scene(document), &view, .limit = 400};
    gboolean whole;

    for (guint i = 0; i < 20; i++) {
        const DioCopy *copy = &get_copies(document)->items[i * 9973];

        dio_view_init(&view, dio_vec3_add(copy->position, dio_vec3(0, 0, 50)), copy->position,
                      dio_vec3(0, 1, 0), 45, 100, 100);
        g_autoptr(GArray) hits = dio_pick(&stage, NULL, (DioVec2){50, 50}, 0, &whole);
        g_assert_true(whole);
        g_assert_cmpuint(hits->len, >, 0);
        g_assert_true(dio_path_get_node(dio_pick_model(g_array_index(hits, DioHit, 0).path, NULL,
                                                       NULL)) == common_find(document, "wood"));
        g_assert_cmpfloat_with_epsilon(g_array_index(hits, DioHit, 0).point.z, 0.5, 0.1001);
    }

    dio_view_init(&view, dio_vec3(900, 900, 5000), dio_vec3(900, 900, 0), dio_vec3(0, 1, 0), 45,
                  100, 100);
    g_autoptr(GPtrArray) paths =
        dio_pick_box(&stage, NULL, (DioVec2){45, 45}, (DioVec2){55, 55}, &whole);
    g_assert_true(whole);
    g_assert_cmpuint(paths->len, ==, 2);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/scatter/follows-the-surface", test_follows_the_surface);
    g_test_add_data_func("/scatter/more/rectangle", "'seed': 5", test_more_keeps_the_places);
    g_test_add_data_func("/scatter/more/surface", "'surface': 'hill'", test_more_keeps_the_places);
    g_test_add_func("/scatter/along-a-path", test_along_a_path);
    g_test_add_func("/scatter/loops", test_loops);
    g_test_add_func("/scatter/census", test_census);
    g_test_add_func("/scatter/picking-is-brief", test_picking_is_brief);
    return common_run();
}
