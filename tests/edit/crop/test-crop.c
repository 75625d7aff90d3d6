/* Cropping as an operation, what the scene then says of itself, and measuring. */
#include "../../common.h"

#include "edit/course/knob-drag.h"
#include "edit/crop/measurement.h"
#include "edit/operations/arguments.h"
#include "edit/operations/registry.h"
#include "edit/transform/navigator.h"
#include "scene/crop/crop.h"
#include "scene/explain/absence.h"
#include "scene/pick/pick.h"

#define ELL "corners=[[-1,-1],[11,-1],[11,-0.5],[0,-0.5],[0,1],[-1,1]]"

/* Cubes of 2 m at x = 0, 10 and 20, in a space where Y is up, as a glTF file's are. */
static DioDocument *open_row(void)
{
    return common_open(
        "'world': {'type': 'Group', 'children': ['model', 'sun']}, 'sun': {'type': "
        "'DirectionalLight'},"
        "'model': {'type': 'Transform', 'rotation': [90, 0, 0], 'children': ['row']},"
        "'row': {'type': 'Group', 'children': ['cube', 'second', 'third']},"
        "'second': {'type': 'Transform', 'translation': [10, 0, 0], 'children': ['cube']},"
        "'third': {'type': 'Transform', 'translation': [20, 0, 0], 'children': ['cube']},"
        "'cube': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box', 'size': [2, 2, 2]}",
        "");
}

static gboolean crop(DioDocument *document, const char *indices, const char *line, GError **error)
{
    const DioOperation *operation = dio_operation_find("crop", NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", 0);
    g_autoptr(DioObject) arguments =
        dio_arguments_parse(operation, (const char *const *) words, NULL);
    g_autoptr(GPtrArray) paths = dio_paths_new();
    g_auto(DioOutcome) outcome = {0};

    if (indices)
        g_ptr_array_add(paths, common_path(document, indices));
    return dio_operation_run(operation, &(DioTargets){document, paths}, arguments, &outcome, error);
}

static DioStage get_stage(DioDocument *document, DioView *view)
{
    const DioStage stage = {dio_document_get_scene(document), view};

    dio_scene_update(stage.scene, 0);
    if (view) {
        DioNavigator navigator;

        dio_navigator_init(&navigator);
        dio_navigator_look_from(&navigator, DIO_SIDE_TOP);
        dio_navigator_frame(&navigator, &(DioAabb){{-5, -5, -1}, {25, 5, 1}}, 900, 600);
        dio_navigator_get_view(&navigator, 900, 600, view);
    }
    return stage;
}

static DioAabb get_box(DioDocument *document)
{
    const DioStage stage = get_stage(document, NULL);
    return dio_stage_get_box(&stage, NULL, TRUE);
}

static DioVec2 project(const DioView *view, double x, double y)
{
    DioVec2 pixel;

    g_assert_true(dio_view_project(view, dio_vec3(x, y, 0), &pixel));
    return pixel;
}

static void test_whole_scene(void)
{
    g_autoptr(DioDocument) document = open_row();
    g_autofree char *before = common_to_text(dio_document_get_scene(document));

    g_assert_true(crop(document, NULL, "corners=[[10.5,5],[-0.5,-0.25]]", NULL));
    assert_vec3(get_box(document).min, -0.5, -0.25, -1);
    assert_vec3(get_box(document).max, 10.5, 1, 1);
    g_assert_true(dio_links_target(dio_node_get_children(common_find(document, "world")), 1) ==
                  common_find(document, "sun"));

    dio_document_undo(document);
    g_autofree char *after = common_to_text(dio_document_get_scene(document));
    g_assert_cmpstr(after, ==, before);
}

static void test_stands_upright_in_any_space(void)
{
    g_autoptr(DioDocument) document = open_row();

    g_assert_true(crop(document, "0/0", ELL " heights=[-2,0.5]", NULL));
    assert_vec3(get_box(document).min, -1, -1, -1);
    assert_vec3(get_box(document).max, 11, 1, 0.5);
}

/* Pictures are framed by the bound. */
static void test_bound_is_tight(void)
{
    g_autoptr(DioDocument) document = open_row();

    g_assert_true(crop(document, NULL, "corners=[[8,-3],[13,-3],[10,3]]", NULL));

    const DioBound bound = dio_node_get_bound(
        dio_links_target(dio_node_get_children(common_find(document, "world")), 0));
    assert_vec3(bound.center, 10, 0, 0);
    g_assert_cmpfloat_with_epsilon(bound.radius, 3, 1e-6);
}

static void test_in_the_scenes_system(void)
{
    g_autoptr(DioDocument) document = open_row();
    DioContext *context = dio_scene_get_context(dio_document_get_scene(document));
    const char *line =
        "corners=[[500009.5,3999990],[500030,4000010]] heights=[99,100.25] coordinates=system";
    g_autoptr(GError) error = NULL;

    g_assert_false(crop(document, NULL, line, &error));
    assert_contains(error->message, "no coordinate system");
    g_assert_true(dio_edit_set_named(document, context, "crs", &DIO_VALUE_STRING("LOCAL"), NULL));
    g_assert_true(dio_edit_set_named(document, context, "crs-origin",
                                     &DIO_VALUE(VEC3, .vec3 = {500000, 4000000, 100}), NULL));
    g_assert_true(crop(document, NULL, line, NULL));
    assert_vec3(get_box(document).min, 9.5, -1, -1);
    assert_vec3(get_box(document).max, 21, 1, 0.25);
}

static void test_turned_box(void)
{
    g_autoptr(DioDocument) document = open_row();

    g_assert_true(crop(document, NULL, "corners=[[9.5,0],[10.5,0]] angle=45", NULL));
    assert_vec3(get_box(document).min, 9.5, -0.5, -1);
    assert_vec3(get_box(document).max, 10.5, 0.5, 1);
}

static void test_refusals(void)
{
    static const char *const lines[] = {"corners=[[0,0]]", "corners=[[0,0],[0,5]]",
                                        "corners=[[0,0],[1,1],[3,3]]"};
    g_autoptr(DioDocument) document = open_row();

    for (guint i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autoptr(GError) error = NULL;

        g_assert_false(crop(document, NULL, lines[i], &error));
        g_assert_error(error, DIO_ERROR, DIO_ERROR_VALUE);
    }
    g_assert_cmpuint(dio_document_get_n_steps(document), ==, 0);
}

static void expect_reason(const DioStage *stage, DioDocument *document, const char *indices,
                          const char *message)
{
    g_autoptr(DioPath) path = common_path(document, indices);
    g_autoptr(GArray) reasons = dio_explain_presence(stage, path);

    g_assert_cmpuint(reasons->len, ==, 1);
    assert_contains(g_array_index(reasons, DioReason, 0).message, message);
}

static guint count_boxed(const DioStage *stage, double left, double bottom, double right,
                         double top)
{
    g_autoptr(GPtrArray) paths = dio_pick_box(stage, NULL, project(stage->view, left, bottom),
                                              project(stage->view, right, top), NULL);
    return paths->len;
}

static void test_picks_and_explains(void)
{
    g_autoptr(DioDocument) document = open_row();
    DioView view;

    g_assert_true(crop(document, "0/0", ELL, NULL));

    const DioStage stage = get_stage(document, &view);
    expect_reason(&stage, document, "0/0/0/1", "It is partly cropped away by “Crop”");
    expect_reason(&stage, document, "0/0/0/2", "It is cropped away by “Crop”");
    g_assert_cmpuint(count_boxed(&stage, 5, -3, 25, 3), ==, 1);
    g_assert_cmpuint(count_boxed(&stage, 5, 0, 25, 3), ==, 0);
    g_assert_cmpfloat(dio_pick_surface(&stage, (DioRay){{10, 5, 0}, {0, -1, 0}}, NULL, NULL), ==,
                      6);
}

static void drag(DioDocument *document, const char *field, DioVec2 from, DioVec2 to)
{
    DioView view;
    const DioStage stage = get_stage(document, &view);
    g_autoptr(DioPath) path = common_path(document, "0");
    g_autoptr(DioSketch) sketch = dio_sketch_new(&stage, path, TRUE, DIO_NO_POINT);
    const DioKnob *knob = dio_sketch_find_knob(sketch, project(&view, from.x, from.y));
    DioKnobDrag held;

    g_assert_nonnull(knob);
    g_assert_cmpstr(knob->field->name, ==, field);
    dio_knob_drag_begin(&held, &stage, path, knob, DIO_HANDLE_NONE, project(&view, from.x, from.y));
    dio_document_begin(document, "Drag");
    for (guint i = 0; i < 2; i++)
        g_assert_true(dio_knob_drag_update(&held, document, &stage, project(&view, to.x, to.y),
                                           DIO_DRAG_SNAP, NULL));
    dio_document_end(document, TRUE);
}

static void test_handles(void)
{
    g_autoptr(DioDocument) document = open_row();

    g_assert_true(crop(document, NULL, "corners=[[0,-4],[12,4]]", NULL));

    const DioCrop *box = dio_links_target(dio_node_get_children(common_find(document, "world")), 0);
    drag(document, "size", (DioVec2){0, 0}, (DioVec2){4, 0});
    assert_vec3(box->center, 8, 0, 0);
    g_assert_cmpfloat(box->size.x, ==, 8);
    drag(document, "angle", (DioVec2){12.65, 4.65}, (DioVec2){14.5, 0});
    g_assert_cmpfloat(box->angle, ==, -45);
}

static void expect_figure(const DioMeasurement *measurement, DioFigure figure, const char *expected)
{
    g_autofree char *text = dio_measurement_describe(measurement, figure);
    g_assert_cmpstr(text, ==, expected);
}

static void test_measures_lines(void)
{
    const DioVec3 points[] = {{1, 1, 13}, {4, 5, 1}, {4, 5, 13}};
    const DioMeasurement one = dio_measure(points, 1), two = dio_measure(points, 2),
                         three = dio_measure(points, 3);
    g_autoptr(DioPlace) place = dio_place_new("LOCAL", dio_vec3(1000, 2000, 0), NULL);
    g_autofree char *text = dio_measure_to_text(points, 2, place);

    expect_figure(&one, DIO_FIGURE_LENGTH, NULL);
    expect_figure(&two, DIO_FIGURE_LENGTH, "13.00 m");
    expect_figure(&two, DIO_FIGURE_HORIZONTAL, "5.00 m");
    expect_figure(&two, DIO_FIGURE_RISE, "-12.00 m");
    expect_figure(&two, DIO_FIGURE_SLOPE, "-67.4° (-240.0%)");
    expect_figure(&two, DIO_FIGURE_AREA, NULL);
    expect_figure(&three, DIO_FIGURE_LENGTH, "25.00 m");
    expect_figure(&three, DIO_FIGURE_PERIMETER, "30.00 m");
    expect_figure(&three, DIO_FIGURE_AREA, "30.00 m²");
    expect_figure(&three, DIO_FIGURE_PLAN_AREA, "0.00 m²");
    assert_contains(text, "Distance\t13.00 m\n");
    assert_contains(text, "\n2\t1004.000\t2005.000\t1.000\t13.000\t5.000\t-12.000\n");
}

/* However it is turned and wherever it is, an L keeps its area, and a bow tie has none. */
static void test_measures_areas(void)
{
    static const DioVec3 ell[] = {{0, 3, 0}, {1, 3, 0}, {1, 1, 0}, {4, 1, 0}, {4, 0, 0}, {0, 0, 0}};
    static const DioVec3 tie[] = {{0, 0, 0}, {2, 2, 0}, {2, 0, 0}, {0, 2, 0}};

    for (guint round = 0; round < 100; round++) {
        DioVec3 points[6], crossed[4];
        DioMat4 matrix;

        dio_mat4_compose(common_random_vec3(6e6), dio_quat_from_angles(common_random_vec3(180)),
                         dio_vec3(1, 1, 1), &matrix);
        for (guint i = 0; i < 6; i++) {
            points[i] = dio_mat4_transform_point(&matrix, ell[(i + round) % 6]);
            crossed[i % 4] = dio_mat4_transform_point(&matrix, tie[i % 4]);
        }

        const DioMeasurement measurement = dio_measure(points, 6), bow = dio_measure(crossed, 4);
        g_assert_false(measurement.is_crossed);
        g_assert_cmpfloat_with_epsilon(measurement.area, 6, 1e-6);
        g_assert_cmpfloat_with_epsilon(measurement.plan_area, 6 * fabs(matrix.m[10]), 1e-6);
        g_assert_cmpfloat_with_epsilon(measurement.perimeter, 14, 1e-6);
        expect_figure(&bow, DIO_FIGURE_AREA, "Sides cross");
    }
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/crop/whole-scene", test_whole_scene);
    g_test_add_func("/crop/stands-upright-in-any-space", test_stands_upright_in_any_space);
    g_test_add_func("/crop/in-the-scenes-system", test_in_the_scenes_system);
    g_test_add_func("/crop/turned-box", test_turned_box);
    g_test_add_func("/crop/bound-is-tight", test_bound_is_tight);
    g_test_add_func("/crop/refusals", test_refusals);
    g_test_add_func("/crop/picks-and-explains", test_picks_and_explains);
    g_test_add_func("/crop/handles", test_handles);
    g_test_add_func("/measure/lines", test_measures_lines);
    g_test_add_func("/measure/areas", test_measures_areas);
    return common_run();
}
