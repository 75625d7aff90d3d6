#include "../../common.h"

#include "core/probe.h"
#include "edit/clipboard.h"
#include "edit/cut.h"
#include "edit/operations/arguments.h"
#include "edit/operations/registry.h"
#include "edit/structure.h"
#include "engines/extent.h"
#include "scene/course/course.h"
#include "scene/tie.h"

/* An anticlockwise ring with a radius of 100 m, and a plane, each under a Transform. */
static DioDocument *open_field(void)
{
    DioDocument *document = common_open(
        "'world': {'type': 'Group', 'children': ['hangar', 'site']},"
        "'hangar': {'type': 'Transform', 'children': ['plane', 'crate']},"
        "'crate': {'type': 'Group'}, 'plane': {'type': 'Transform', 'children': ['body']},"
        "'body': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box'},"
        "'site': {'type': 'Transform', 'children': ['ring']},"
        "'ring': {'type': 'Path', 'closed': true},"
        "'lift': {'type': 'Linear', 'value-type': 'vec3', 'to': [0, 0, 100], 'duration': 100}",
        "");
    DioVec3 points[24];

    for (guint i = 0; i < G_N_ELEMENTS(points); i++)
        points[i] = dio_vec3(100 * cos(i * G_PI / 12), 100 * sin(i * G_PI / 12), 0);

    g_auto(DioValue) value = DIO_VALUE_ARRAY(VEC3, g_bytes_new(points, sizeof points));
    g_assert_true(
        dio_edit_set_named(document, common_find(document, "ring"), "points", &value, NULL));
    return document;
}

/* On the node at @indices, with the words of @line. */
static gboolean operate(DioDocument *document, const char *name, const char *indices,
                        const char *line, GError **error)
{
    const DioOperation *operation = dio_operation_find(name, NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", 0);
    g_autoptr(DioObject) arguments =
        dio_arguments_parse(operation, (const char *const *) words, NULL);
    g_autoptr(GPtrArray) paths = dio_paths_new();
    g_auto(DioOutcome) outcome = {0};

    g_ptr_array_add(paths, common_path(document, indices));
    return dio_operation_run(operation, &(DioTargets){document, paths}, arguments, &outcome, error);
}

static void set(DioDocument *document, gpointer object, const char *field, DioValue value)
{
    g_assert_true(dio_edit_set_named(document, object, field, &value, NULL));
}

static gpointer get_engine(gpointer transform)
{
    return dio_wire_find(dio_port(transform, "translation"))->source.object;
}

/* An axis of the space inside @node, or for 3 its origin, in the world. */
static DioVec3 get_column(const DioNode *node, gsize column)
{
    DioMat4 world;

    dio_node_find_world(node, &world);
    dio_node_place(node, 0, NULL, &world);
    return dio_mat4_column(&world, column);
}

static DioVec3 get_at(DioDocument *document, const DioNode *node, double time, gsize column)
{
    dio_document_set_time(document, time);
    return get_column(node, column);
}

static void test_speed_facing_and_bank(void)
{
    g_autoptr(DioDocument) document = open_field();
    DioNode *plane = common_find(document, "plane");
    const guint position = dio_document_get_position(document);

    g_assert_true(operate(document, "follow-path", "0/0", "speed=25 front=y", NULL));
    g_assert_cmpuint(dio_document_get_position(document), ==, position + 1);
    g_assert_cmpfloat_with_epsilon(dio_animation_get_length(dio_document_get_graph(document)),
                                   8 * G_PI, 1e-3);
    for (int i = 0; i < 30; i++) {
        const double angle = i / 4.0, bank = atan(25 * 25 / 100.0 / 9.81);
        const DioVec3 out = {cos(angle), sin(angle), 0};

        g_assert_cmpfloat(
            dio_vec3_distance(get_at(document, plane, i, 3), dio_vec3_scale(out, 100)), <, 0.01);
        g_assert_cmpfloat(dio_vec3_distance(get_column(plane, 1), dio_vec3(-out.y, out.x, 0)), <,
                          1e-3);
        g_assert_cmpfloat_with_epsilon(dio_vec3_dot(get_column(plane, 2), out), -sin(bank), 0.005);
    }

    set(document, get_engine(plane), "bank-limit", DIO_VALUE(DOUBLE, .number = 10));
    g_assert_cmpfloat_with_epsilon(DIO_DEGREES(acos(get_column(plane, 2).z)), 10, 0.01);
    set(document, get_engine(plane), "bank", DIO_VALUE(DOUBLE, .number = 0));
    assert_vec3(get_column(plane, 2), 0, 0, 1);
}

static void test_a_chased_copy_flies_by_itself(void)
{
    g_autoptr(DioDocument) document = open_field();

    g_assert_true(operate(document, "follow-path", "0/0", "front=y", NULL));
    g_assert_true(operate(document, "chase-camera", "0/0", "", NULL));
    g_assert_true(operate(document, "duplicate", "0/0", "", NULL));

    const DioPath *copy = dio_selection_get_primary(dio_document_get_selection(document));
    g_assert_true(get_engine(dio_path_get_node(copy)) !=
                  get_engine(common_find(document, "plane")));
}

static void test_deleting_names_what_relied_on_it(void)
{
    static const char *const cases[][2] = {
        {"0/1", "Deleted “Group”"}, {"1", "Deleted “Transform”, which “Follow Path” relied on"}};
    g_autoptr(DioDocument) document = open_field();

    g_assert_true(operate(document, "follow-path", "0/0", "", NULL));
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GPtrArray) paths = dio_paths_new();
        g_auto(DioOutcome) outcome = {0};

        g_ptr_array_add(paths, common_path(document, cases[i][0]));
        g_assert_true(dio_operation_run(dio_operation_find("delete", NULL),
                                        &(DioTargets){document, paths}, NULL, &outcome, NULL));
        g_assert_cmpstr(outcome.message, ==, cases[i][1]);
    }
}

static void cut_and_paste(DioDocument *document, const char *indices, const char *home)
{
    g_autoptr(GPtrArray) paths = dio_paths_new();
    g_autoptr(DioPath) at = common_path(document, home);

    g_ptr_array_add(paths, common_path(document, indices));

    g_autofree char *text = dio_edit_copy(document, paths);
    g_assert_true(dio_edit_cut(document, paths, NULL));
    g_assert_true(dio_edit_paste(document, at, text, NULL));
}

static void test_cut_and_paste_is_a_move(void)
{
    g_autoptr(DioDocument) document = open_field();
    DioScene *scene = dio_document_get_scene(document);

    g_assert_true(operate(document, "follow-path", "0/0", "", NULL));
    g_assert_true(operate(document, "chase-camera", "0/0", "", NULL));

    const DioTransform *rig =
        (DioTransform *) dio_path_get_node(dio_document_get_primary(document));
    dio_scene_update(scene, 3);

    const DioVec3 before = rig->translation;
    cut_and_paste(document, "1/0", "1");
    cut_and_paste(document, "0/0", "0");
    g_assert_null(dio_graph_find(dio_document_get_graph(document), "ring"));
    g_assert_null(dio_graph_find(dio_document_get_graph(document), "plane"));
    dio_scene_update(scene, 3);
    assert_vec3(rig->translation, before.x, before.y, before.z);
}

static void keep_notice(DioDocument *document, const char *text, char **out)
{
    *out = g_strdup(text);
}

static void test_a_paste_elsewhere_says_what_it_lacks(void)
{
    g_autoptr(DioDocument) document = open_field();
    g_autoptr(DioDocument) other = common_open("'world': {'type': 'Group'}", "");
    g_autoptr(GPtrArray) paths = dio_paths_new();
    g_autofree char *notice = NULL;

    g_assert_true(operate(document, "follow-path", "0/0", "", NULL));
    g_ptr_array_add(paths, common_path(document, "0/0"));

    g_autofree char *text = dio_edit_copy(document, paths);
    g_signal_connect(other, "notice", G_CALLBACK(keep_notice), &notice);
    g_assert_true(dio_edit_paste(other, NULL, text, NULL));
    g_assert_nonnull(notice);
    assert_contains(notice, "without the path");
}

static void test_an_early_start_keeps_the_whole_lap(void)
{
    g_autoptr(DioDocument) document = open_field();

    g_assert_true(operate(document, "follow-path", "0/0", "duration=10", NULL));

    const DioWire *wire = dio_object_get_wires_in(common_find(document, "plane"));
    g_assert_true(dio_edit_set_named(document, wire->source.object, "start",
                                     &DIO_VALUE(DOUBLE, .number = -8), NULL));
    g_assert_cmpfloat(dio_animation_get_length(dio_document_get_graph(document)), ==, 10);
}

static void test_it_rolls_smoothly_through_a_corner(void)
{
    g_autoptr(DioDocument) document = open_field();
    const DioVec3 points[] = {{0, 0, 0}, {200, 0, 0}, {200, -200, 0}};
    g_auto(DioValue) value = DIO_VALUE_ARRAY(VEC3, g_bytes_new(points, sizeof points));
    DioNode *plane = common_find(document, "plane");
    double last = 0, most = 0;

    set(document, common_find(document, "ring"), "points", value);
    set(document, common_find(document, "ring"), "closed", DIO_VALUE(BOOL, .boolean = FALSE));
    set(document, common_find(document, "ring"), "smooth", DIO_VALUE(BOOL, .boolean = FALSE));
    g_assert_true(operate(document, "follow-path", "0/0", "duration=40", NULL));
    for (int frame = 0; frame < 2400; frame++) {
        const double roll = DIO_DEGREES(asin(get_at(document, plane, frame / 60.0, 1).z));

        g_assert_cmpfloat(fabs(roll - last), <, 2);
        most = MAX(most, roll);
        last = roll;
    }
    g_assert_cmpfloat(most, >, 30);
    g_assert_cmpfloat(last, ==, 0);
}

static void test_under_other_transforms(void)
{
    g_autoptr(DioDocument) document = open_field();
    DioNode *plane = common_find(document, "plane");
    DioCourse *ring = common_find(document, "ring");

    g_assert_true(operate(document, "follow-path", "0/0", "path=ring speed=7", NULL));
    dio_document_set_time(document, 3);
    /* The time stands still, so only the edits can move it. */
    for (guint round = 0; round < 20; round++) {
        const DioMat4 matrix = common_random_matrix();
        DioMat4 world;
        DioVec3 direction;

        g_assert_true(dio_edit_set_matrix(
            document, common_find(document, round % 2 ? "hangar" : "site"), &matrix, NULL));
        dio_node_find_world(&ring->node, &world);

        g_autoptr(DioSpline) placed =
            dio_spline_new_transformed(dio_course_get_spline(ring), &world);
        g_assert_cmpfloat(
            dio_vec3_distance(get_column(plane, 3), dio_spline_locate(placed, 21, &direction)), <,
            1e-6);
        g_assert_cmpfloat(
            dio_vec3_dot(dio_vec3_normalize(get_column(plane, 0)), dio_vec3_normalize(direction)),
            >, 1 - 1e-9);
    }
}

static void test_it_stays_live(void)
{
    g_autoptr(DioDocument) document = open_field();
    const DioVec3 points[] = {{1, 2, 3}, {9, 2, 3}};
    g_auto(DioValue) value = DIO_VALUE_ARRAY(VEC3, g_bytes_new(points, sizeof points));
    DioNode *plane = common_find(document, "plane");
    g_autoptr(GPtrArray) paths = dio_paths_new();

    g_assert_true(operate(document, "follow-path", "0/0", "", NULL));
    set(document, common_find(document, "ring"), "points", value);
    assert_vec3(get_column(plane, 3), 1, 2, 3);

    g_ptr_array_add(paths, common_path(document, "1/0"));
    g_assert_true(dio_edit_group(document, paths, &dio_transform_type, NULL));
    set(document, dio_path_get_node(dio_document_get_primary(document)), "translation",
        DIO_VALUE(VEC3, .vec3 = {0, 10, 0}));
    assert_vec3(get_column(plane, 3), 1, 12, 3);

    g_assert_true(dio_edit_delete(document, common_find(document, "site"), NULL));
    g_assert_true(dio_document_undo(document));
    assert_vec3(get_column(plane, 3), 1, 12, 3);
}

static void test_a_path_that_moves(void)
{
    g_autoptr(DioDocument) document = open_field();
    DioTransform *plane = common_find(document, "plane"), *site = common_find(document, "site");
    const DioPort port = dio_port(plane, "translation");

    g_assert_true(operate(document, "follow-path", "0/0", "", NULL));
    g_assert_true(dio_edit_connect(document, dio_port(common_find(document, "lift"), "value"),
                                   dio_port(site, "translation"), NULL));
    for (int time = 1; time < 6; time++)
        g_assert_cmpfloat_with_epsilon(get_at(document, DIO_NODE(plane), time, 3).z, time, 1e-9);

    /* As exports and trails read it. */
    DioProbe *probe = dio_probe_new(&port, 1);
    dio_probe_seek(probe, 40);
    assert_vec3(plane->translation, 100, 0, 40);
    dio_probe_free(probe);
    assert_vec3(site->translation, 0, 0, 5);
}

static void test_a_tilted_model_keeps_its_tilt(void)
{
    g_autoptr(DioDocument) document = open_field();
    DioNode *plane = common_find(document, "plane");

    set(document, plane, "rotation", DIO_VALUE(VEC3, .vec3 = {90, 0, 0}));
    set(document, plane, "translation", DIO_VALUE(VEC3, .vec3 = {4, 5, 6}));
    g_assert_true(operate(document, "follow-path", "0/0", "bank=0", NULL));
    assert_vec3(get_column(plane, 3), 100, 0, 0);
    assert_vec3(get_column(plane, 1), 0, 0, 1);
}

static void test_refusals(void)
{
    g_autoptr(DioDocument) document = open_field();
    static const char *const cases[][3] = {
        {"1/0", "", "Select what"}, {"0/0", "path=box", "no path"}, {"0/0", "path=gone", "gone"}};
    const guint position = dio_document_get_position(document);

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(operate(document, "follow-path", cases[i][0], cases[i][1], &error));
        assert_contains(error->message, cases[i][2]);
    }
    g_assert_cmpuint(dio_document_get_position(document), ==, position);

    /* Following again leaves one engine. */
    g_assert_true(operate(document, "follow-path", "0/0", "", NULL));
    const guint count = dio_graph_count(dio_document_get_graph(document));
    g_assert_true(operate(document, "follow-path", "0/0", "", NULL));
    g_assert_cmpuint(dio_graph_count(dio_document_get_graph(document)), ==, count);

    /* A path inside its follower neither runs away nor recurses. */
    g_autoptr(DioPath) ring = common_path(document, "1/0"), plane = common_path(document, "0/0");
    g_assert_true(dio_edit_drop(document, &ring, 1, plane, DIO_APPEND, DIO_DROP_MOVE, NULL));
    assert_vec3(get_at(document, dio_path_get_node(plane), 10, 3), 100, 0, 0);

    g_autoptr(GError) error = NULL;
    g_assert_false(operate(document, "follow-path", "0/0", "", &error));
    assert_contains(error->message, "is inside");
}

static void test_chase_camera(void)
{
    g_autoptr(DioDocument) document = open_field();
    DioNode *plane = common_find(document, "plane");
    const DioGraph *graph = dio_document_get_graph(document);

    set(document, common_find(document, "hangar"), "rotation", DIO_VALUE(VEC3, .vec3 = {90, 0, 0}));
    g_assert_true(operate(document, "follow-path", "0/0", "speed=25 front=-y", NULL));
    g_assert_true(operate(document, "chase-camera", "0/0/0", "distance=10 lag=1", NULL));

    DioNode *rig = dio_path_get_node(dio_document_get_primary(document));
    const guint64 before = graph->evaluations;
    const DioVec3 jumped = get_at(document, rig, 15, 3);
    g_assert_cmpuint(graph->evaluations - before, <, 30);

    const DioVec3 back = dio_vec3_sub(jumped, get_column(plane, 3));
    g_assert_cmpfloat_with_epsilon(back.z, 3, 1e-9);
    g_assert_cmpfloat(dio_vec3_dot(back, get_column(plane, 1)), >, 10);
    g_assert_cmpfloat(dio_vec3_length(back), <, 16);
    g_assert_cmpfloat(dio_vec3_dot(dio_vec3_normalize(back), get_column(rig, 2)), >, 1 - 1e-9);
    g_assert_cmpfloat_with_epsilon(get_column(rig, 0).z, 0, 1e-9);
    /* It lags: it is still behind the way that the plane faced, on the inside of the turn. */
    g_assert_cmpfloat(dio_vec3_dot(back, dio_vec3_normalize(get_column(plane, 3))), <, -2);

    for (int frame = 0; frame <= 900; frame++)
        dio_document_set_time(document, frame / 60.0);
    assert_vec3(get_column(rig, 3), jumped.x, jumped.y, jumped.z);

    set(document, get_engine(rig), "lag", DIO_VALUE(DOUBLE, .number = 0));
    const DioVec3 rigid =
        dio_vec3_add(get_column(plane, 3), dio_vec3_scale(get_column(plane, 1), 10));
    assert_vec3(get_column(rig, 3), rigid.x, rigid.y, 3);
}

static void test_the_camera_cuts_where_a_loop_starts_over(void)
{
    g_autoptr(DioDocument) document = open_field();
    const DioVec3 points[] = {{0, 0, 0}, {300, 0, 0}, {400, 200, 0}, {100, 300, 0}};
    g_auto(DioValue) value = DIO_VALUE_ARRAY(VEC3, g_bytes_new(points, sizeof points));
    DioNode *plane = common_find(document, "plane");
    DioVec3 last = {0};

    set(document, common_find(document, "ring"), "points", value);
    set(document, common_find(document, "ring"), "closed", DIO_VALUE(BOOL, .boolean = FALSE));
    g_assert_true(operate(document, "follow-path", "0/0", "", NULL));
    g_assert_true(operate(document, "chase-camera", "0/0", "distance=10", NULL));

    DioNode *rig = dio_path_get_node(dio_document_get_primary(document));
    for (int frame = 0; frame < 720; frame++) {
        const DioVec3 eye = get_at(document, rig, frame / 60.0, 3);
        const DioVec3 back = dio_vec3_sub(eye, get_column(plane, 3));

        g_assert_cmpfloat(dio_vec3_dot(back, get_column(plane, 0)), <, -12);
        if (frame % 600 != 0)
            g_assert_cmpfloat(dio_vec3_distance(back, last), <, 0.3);
        last = back;
    }
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/following/speed-facing-and-bank", test_speed_facing_and_bank);
    g_test_add_func("/following/a-chased-copy", test_a_chased_copy_flies_by_itself);
    g_test_add_func("/following/deleting", test_deleting_names_what_relied_on_it);
    g_test_add_func("/following/cut-and-paste", test_cut_and_paste_is_a_move);
    g_test_add_func("/following/a-paste-elsewhere", test_a_paste_elsewhere_says_what_it_lacks);
    g_test_add_func("/following/an-early-start", test_an_early_start_keeps_the_whole_lap);
    g_test_add_func("/following/rolls-smoothly", test_it_rolls_smoothly_through_a_corner);
    g_test_add_func("/following/under-other-transforms", test_under_other_transforms);
    g_test_add_func("/following/stays-live", test_it_stays_live);
    g_test_add_func("/following/a-path-that-moves", test_a_path_that_moves);
    g_test_add_func("/following/a-tilted-model", test_a_tilted_model_keeps_its_tilt);
    g_test_add_func("/following/refusals", test_refusals);
    g_test_add_func("/following/chase-camera", test_chase_camera);
    g_test_add_func("/following/the-camera-cuts", test_the_camera_cuts_where_a_loop_starts_over);
    return common_run();
}
