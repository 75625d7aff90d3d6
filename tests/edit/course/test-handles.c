#include "../../common.h"

#include "edit/course/knob-drag.h"
#include "scene/course/course.h"
#include "scene/particles/forces.h"
#include "scene/particles/particles.h"
#include "scene/pick/markers.h"

typedef struct {
    DioDocument *document;
    DioView view;
    DioStage stage;
    DioPath *path;
} Fixture;

/* A table whose top is at z = 2 around the origin; and @node, 1 m along X and twice the size. */
static void open_with(Fixture *f, const char *node)
{
    g_autofree char *objects =
        g_strconcat("'world': {'type': 'Group', 'children': ['placer', 'table', 'mast']},"
                    "'table': {'type': 'Shape', 'geometry': ['box']}, 'box': {'type': 'Box', "
                    "'size': [4, 4, 4]},"
                    "'mast': {'type': 'Transform', 'translation': [-5, 0, 3]},"
                    "'placer': {'type': 'Transform', 'translation': [1, 0, 0], 'scale': [2, 2, 2],"
                    " 'children': ['it']}, 'it': ",
                    node, NULL);

    f->document = common_open(objects, "");
    dio_view_init(&f->view, dio_vec3(0, -24, 18), dio_vec3(0, 0, 0), dio_vec3(0, 0, 1), 45, 800,
                  600);
    f->stage = (DioStage){dio_document_get_scene(f->document), &f->view};

    g_autoptr(DioPath) placer = common_path(f->document, "0");
    f->path = dio_path_find_sketched(placer);
    g_assert_true(dio_path_get_node(f->path) == common_find(f->document, "it"));
}

static void tear_down(Fixture *f, gconstpointer data)
{
    dio_path_unref(f->path);
    g_object_unref(f->document);
}

static DioVec2 to_pixel(const Fixture *f, DioVec3 place)
{
    DioVec2 pixel;

    g_assert_true(dio_view_project(&f->view, place, &pixel));
    return pixel;
}

/* The element as it is in the node's own space. */
static DioVec3 get(GBytes *array, gsize index)
{
    gsize length;
    const DioVec3 *elements = dio_bytes_elements(array, sizeof *elements, &length);

    g_assert_cmpuint(index, <, length);
    return elements[index];
}

static void click(Fixture *f, DioDrawing drawing, DioVec3 place)
{
    drawing.path = f->path;

    const DioDrawingAim aim = dio_drawing_aim(&drawing, &f->stage, to_pixel(f, place), TRUE);
    g_assert_true(dio_drawing_click(&drawing, f->document, &f->stage, &aim, NULL));
}

/* Takes what is at @from in the world to the pixel of @to, with snapping, as one step. */
static void drag(Fixture *f, int current, DioHandle handle, DioVec3 from, DioVec3 to)
{
    g_autoptr(DioSketch) sketch = dio_sketch_new(&f->stage, f->path, TRUE, current);
    const DioKnob *knob = dio_sketch_find_knob(sketch, to_pixel(f, from));
    const DioVec3 halfway = dio_vec3_scale(dio_vec3_add(from, to), 0.5);
    const guint position = dio_document_get_position(f->document);
    DioKnobDrag held;

    g_assert_nonnull(knob);
    dio_knob_drag_begin(&held, &f->stage, f->path, knob, handle, to_pixel(f, from));
    dio_document_begin(f->document, "Drag");
    for (int i = 0; i < 2; i++) {
        g_assert_true(dio_knob_drag_update(&held, f->document, &f->stage,
                                           to_pixel(f, i ? to : halfway), DIO_DRAG_SNAP, NULL));
        dio_document_preview(f->document);
    }
    dio_document_commit(f->document);
    g_assert_cmpuint(dio_document_get_position(f->document), ==, position + 1);
}

static void test_drawing(Fixture *f, gconstpointer data)
{
    open_with(f, "{'type': 'Path'}");
    DioCourse *course = common_find(f->document, "it");

    g_assert_true(dio_node_awaits_places(&course->node));
    click(f, (DioDrawing){0}, dio_vec3(-1, 1, 2));
    click(f, (DioDrawing){0}, dio_vec3(7.1, -4.2, 0));
    click(f, (DioDrawing){.height = 3}, dio_vec3(7, 4, 0));
    click(f, (DioDrawing){.at_start = TRUE}, dio_vec3(-7, -4, 0));
    assert_vec3(get(course->points, 0), -4, -2, 0);
    assert_vec3(get(course->points, 1), -1, 0.5, 1);
    assert_vec3(get(course->points, 2), 3, -2, 0);
    assert_vec3(get(course->points, 3), 3, 2, 1.5);

    /* From the side there is no ground to hit. */
    DioView above = f->view;
    dio_view_init(&f->view, dio_vec3(0, -40, 0), dio_vec3(0, 0, 0), dio_vec3(0, 0, 1), 45, 800,
                  600);
    click(f, (DioDrawing){0}, dio_vec3(9, 4, 8));
    assert_vec3(get(course->points, 4), 4, 2, 4);

    f->view = above;
    click(f, (DioDrawing){.height = 1, .is_level = TRUE}, dio_vec3(-7, 4, 0));
    assert_vec3(get(course->points, 5), -4, 2, 4);
    dio_document_undo(f->document);
    g_assert_false(course->closed);
    click(f, (DioDrawing){0}, dio_vec3(-7.1, -4, 0));
    g_assert_true(course->closed);
    g_assert_cmpint(dio_node_count_places(&course->node), ==, 5);
    g_assert_cmpuint(dio_document_get_position(f->document), ==, 6);
}

static void test_points(Fixture *f, gconstpointer data)
{
    open_with(f,
              "{'type': 'Path', 'smooth': false, 'points': [[-4, -3, 0], [2, -3, 0], [2, 3, 2]]}");
    DioCourse *course = common_find(f->document, "it");

    /* One on the ground climbs onto the table; one in the air stays level. */
    drag(f, DIO_NO_POINT, DIO_HANDLE_NONE, dio_vec3(-7, -6, 0), dio_vec3(-1, 0, 2));
    assert_vec3(get(course->points, 0), -1, 0, 1);
    drag(f, DIO_NO_POINT, DIO_HANDLE_NONE, dio_vec3(5, 6, 4), dio_vec3(1, -1, 4));
    assert_vec3(get(course->points, 2), 0, -0.5, 2);
    drag(f, 1, DIO_HANDLE_Z, dio_vec3(5, -6, 0), dio_vec3(5, -6, 2));
    assert_vec3(get(course->points, 1), 2, -3, 1);

    drag(f, DIO_NO_POINT, DIO_HANDLE_NONE, dio_vec3(2, -3, 2), dio_vec3(-5, -7, 2));
    g_assert_cmpint(dio_node_count_places(&course->node), ==, 4);
    assert_vec3(get(course->points, 1), -3, -3.5, 1);
    g_assert_true(dio_document_undo(f->document));
    assert_vec3(get(course->points, 1), 2, -3, 1);
}

static void test_tangents(Fixture *f, gconstpointer data)
{
    open_with(f, "{'type': 'Path', 'points': [[-3, -3, 0], [0, -3, 0], [3, -3, 0]]}");
    DioCourse *course = common_find(f->document, "it");

    drag(f, 1, DIO_HANDLE_NONE, dio_vec3(-1, -6, 0), dio_vec3(-1, -8, 0));
    assert_vec3(get(course->tangents, 0), 0, 0, 0);
    assert_vec3(get(course->tangents, 1), 1, 1, 0);

    /* It stays with its point. */
    g_assert_true(dio_edit_insert_place(f->document, &course->node, 0, dio_vec3(-5, 0, 0), NULL));
    assert_vec3(dio_spline_get_stretch(dio_course_get_spline(course), 2)[1], 1, -2, 0);
    g_assert_true(dio_edit_delete_place(f->document, &course->node, 1, NULL));
    assert_vec3(dio_spline_get_stretch(dio_course_get_spline(course), 1)[1], 1, -2, 0);
}

static void test_clicking_and_framing(Fixture *f, gconstpointer data)
{
    open_with(f, "{'type': 'Path', 'points': [[-3, -3, 0], [3, -3, 1]]}");
    g_autoptr(GArray) markers = dio_stage_list_markers(&f->stage);
    DioAabb box = DIO_AABB_EMPTY;

    g_assert_cmpuint(markers->len, ==, 1);
    assert_vec3(dio_mat4_column(&g_array_index(markers, DioMarker, 0).world, 3), -5, -6, 0);
    g_assert_true(dio_path_equal(
        dio_markers_find_line(markers, &f->stage, to_pixel(f, dio_vec3(1, -6, 1))), f->path));
    g_assert_null(dio_markers_find_line(markers, &f->stage, to_pixel(f, dio_vec3(1, -7, 1))));
    dio_stage_add_sketches(&f->stage, NULL, &box);
    assert_vec3(box.min, -5, -6, 0);
    assert_vec3(box.max, 7, -6, 2);
    /* It changes no picture. */
    g_assert_cmpfloat(dio_node_get_bound(dio_path_get_node(f->path)).radius, <, 0);
}

static void test_emitter(Fixture *f, gconstpointer data)
{
    open_with(f, "{'type': 'Particles', 'shape': 'disc', 'radius': [0, 1], 'speed': [1.5, 2],"
                 " 'tilt': [0, 30], 'forces': ['pull']},"
                 "'pull': {'type': 'Attractor', 'center': [7, 3, 1]}");
    DioParticles *particles = common_find(f->document, "it");
    const DioEmission *emission = &particles->emission;

    drag(f, DIO_NO_POINT, DIO_HANDLE_NONE, dio_vec3(-1, 0, 0), dio_vec3(-4, 0, 0));
    g_assert_cmpfloat(emission->radius.y, ==, 2.5);
    drag(f, DIO_NO_POINT, DIO_HANDLE_NONE, dio_vec3(3, 0, 2 * sqrt(3)), dio_vec3(5, 0, 2.2));
    g_assert_cmpfloat(emission->tilt.y, ==, 60);
    drag(f, DIO_NO_POINT, DIO_HANDLE_NONE, dio_vec3(1, 0, 4), dio_vec3(1, 0, 2));
    g_assert_cmpfloat(emission->speed.y, ==, 1);
    g_assert_cmpfloat(emission->speed.x, ==, 1);
    drag(f, DIO_NO_POINT, DIO_HANDLE_NONE, dio_vec3(7, 3, 1), dio_vec3(5, -4, 1));
    assert_vec3(((DioAttractor *) common_find(f->document, "pull"))->center, 5, -4, 1);

    dio_edit_set_named(f->document, particles, "shape",
                       &DIO_VALUE(ENUM, .integer = DIO_EMITTER_BOX), NULL);
    dio_edit_link(f->document, particles, dio_object_find_field(particles, "source"), 0,
                  common_find(f->document, "mast"), NULL);
    drag(f, DIO_NO_POINT, DIO_HANDLE_NONE, dio_vec3(-5.5, 0, 3), dio_vec3(-7.5, 0, 3));
    assert_vec3(emission->extent, 5, 1, 1);

    g_autoptr(GArray) markers = dio_stage_list_markers(&f->stage);
    g_assert_cmpuint(markers->len, ==, 1);
    assert_vec3(dio_mat4_column(&g_array_index(markers, DioMarker, 0).world, 3), -5, 0, 3);
}

static void test_line_emitter(Fixture *f, gconstpointer data)
{
    open_with(f, "{'type': 'Particles', 'shape': 'line', 'center': [0, 0, 1]}");
    DioParticles *particles = common_find(f->document, "it");

    g_assert_false(dio_node_awaits_places(&particles->node));
    click(f, (DioDrawing){0}, dio_vec3(7, -4, 0));
    assert_vec3(get(particles->points, 0), 3, -2, -1);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add("/handles/drawing", Fixture, NULL, NULL, test_drawing, tear_down);
    g_test_add("/handles/points", Fixture, NULL, NULL, test_points, tear_down);
    g_test_add("/handles/tangents", Fixture, NULL, NULL, test_tangents, tear_down);
    g_test_add("/handles/clicking-and-framing", Fixture, NULL, NULL, test_clicking_and_framing,
               tear_down);
    g_test_add("/handles/emitter", Fixture, NULL, NULL, test_emitter, tear_down);
    g_test_add("/handles/line-emitter", Fixture, NULL, NULL, test_line_emitter, tear_down);
    return common_run();
}
