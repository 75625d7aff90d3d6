/* Picking what is cut away. The eye is 10 m above the origin, looking down on a lid over a floor.
 */
#include "../../common.h"

#include "scene/pick/markers.h"
#include "scene/pick/pick.h"
#include "scene/walk/offscreen.h"

/* The lid is in the node "holder", and has the attributes @on_lid. */
#define SCENE(holder, on_lid, more)                                                                \
    "'world': {'type': 'Group', 'children': ['moved', 'floor']},"                                  \
    "'moved': {'type': 'Transform', 'translation': [1, 0, 0], 'children': ['holder']},"            \
    "'holder': {'children': ['lid', 'lamp'], " holder "}, 'lamp': {'type': 'PointLight'},"         \
    "'lid': {'type': 'Shape', 'name': 'lid', 'geometry': ['top'], 'state': 'state'},"              \
    "'top': {'type': 'Box', 'center': [-1, 0, 1], 'size': [4, 4, 0.2]},"                           \
    "'state': {'type': 'StateSet', 'attributes': [" on_lid "]},"                                   \
    "'floor': {'type': 'Shape', 'name': 'floor', 'geometry': ['bottom']},"                         \
    "'bottom': {'type': 'Box', 'size': [6, 6, 0.2]}" more
#define GROUP "'type': 'Group'"
#define PLANE(fields) ", 'cut': {'type': 'ClipPlane', " fields "}"

typedef struct {
    const char *name, *objects;
    DioVec4 section;
    const char *lid; /* where it is left, of x = −1, 0.5 and 1.5: a letter, or a dash */
} Case;

static const Case cases[] = {
    {"/cuts/none", SCENE(GROUP, "", ""), .lid = "xxx"},
    {"/cuts/section", SCENE(GROUP, "", ""), {1, 0, -2, 2}, "-xx"},
    {"/cuts/clip-node",
     SCENE("'type': 'ClipNode', 'planes': ['cut']", "", PLANE("'plane': [1, 0, 0, 0]")),
     .lid = "--x"},
    {"/cuts/attribute", SCENE(GROUP, "'cut'", PLANE("'plane': [1, 0, 0, 0]")), .lid = "-xx"},
    {"/cuts/first-shape",
     SCENE(GROUP, "'cut'", PLANE("'plane': [1, 0, 0, 0], 'space': 'first-shape'")), .lid = "--x"},
    {"/cuts/attribute-before-node",
     SCENE("'type': 'ClipNode', 'planes': ['cut']", "'own'",
           PLANE("'plane': [1, 0, 0, 0]") ", 'own': {'type': 'ClipPlane', 'plane': [-1, 0, 0, 0]}"),
     .lid = "x--"},
    {"/cuts/scissor",
     SCENE(GROUP, "'cut'", ", 'cut': {'type': 'Scissor', 'area': [0, 200, 320, 100]}"),
     .lid = "x--"},
    {"/cuts/display",
     SCENE("'type': 'NestedCamera', 'position': [-1, 0, 5], 'frustum': [-4, 4, -3, 3]", "", ""),
     {0, 0, -1, 0.5},
     "xxx"},
};

static DioStage make_stage(DioDocument *document, DioView *view)
{
    dio_view_init(view, dio_vec3(0, 0, 10), dio_vec3(0, 0, 0), dio_vec3(0, 1, 0), 45, 640, 480);
    dio_scene_update(dio_document_get_scene(document), 0);
    return (DioStage){dio_document_get_scene(document), view};
}

static void assert_lid_at(const DioStage *stage, double x, gboolean is_left)
{
    DioVec2 pixel;

    g_assert_true(dio_view_project(stage->view, dio_vec3(x, 0, 1), &pixel));

    g_autoptr(GArray) hits = dio_pick(stage, NULL, pixel, DIO_PICK_NEAREST, NULL);
    g_assert_cmpuint(hits->len, ==, 1);
    g_assert_cmpstr(g_array_index(hits, DioHit, 0).path->link->target->name, ==,
                    is_left ? "lid" : "floor");

    g_autoptr(GPtrArray) boxed =
        dio_pick_box(stage, NULL, pixel, (DioVec2){pixel.x + 3, pixel.y + 3}, NULL);
    g_assert_cmpuint(boxed->len, ==, is_left ? 2 : 1);
}

static void test_case(gconstpointer data)
{
    static const double places[] = {-1, 0.5, 1.5};
    const Case *self = data;
    g_autoptr(DioDocument) document = common_open(self->objects, "");
    DioView view;
    DioStage stage = make_stage(document, &view);

    stage.section = self->section;
    for (guint i = 0; i < G_N_ELEMENTS(places); i++)
        assert_lid_at(&stage, places[i], self->lid[i] == 'x');
}

/* Through the cut, a click meets the far side from within. Placing things takes no notice of it. */
static void test_cut_open(void)
{
    g_autoptr(DioDocument) document = common_open(SCENE(GROUP, "", ""), "");
    DioView view;
    DioStage stage = make_stage(document, &view);

    stage.section = (DioVec4){0, 0, -1, 1};
    g_autoptr(GArray) hits = dio_pick(&stage, NULL, (DioVec2){320, 240}, DIO_PICK_NEAREST, NULL);
    g_assert_cmpfloat_with_epsilon(g_array_index(hits, DioHit, 0).point.z, 0.9, 1e-6);
    g_assert_cmpfloat_with_epsilon(
        dio_pick_surface(&stage, (DioRay){{0, 0, 10}, {0, 0, -1}}, NULL, NULL), 8.9, 1e-6);
}

static void test_offscreen(void)
{
    g_autoptr(DioDocument) document =
        common_open(SCENE("'type': 'NestedCamera', 'absolute': false, 'projection': 'outer'",
                          "'picture'", ", 'picture': {'type': 'Texture', 'camera': 'holder'}"),
                    "");
    DioView view;
    const DioStage stage = make_stage(document, &view);
    g_autoptr(GArray) markers = dio_stage_list_markers(&stage);
    g_autoptr(DioPath) lid = common_path(document, "0/0/0");

    assert_lid_at(&stage, 0, FALSE);
    g_assert_cmpuint(markers->len, ==, 0);
    g_assert_cmpfloat(dio_stage_get_extent(&stage).max.z, <, 0.5);
    g_assert_cmpfloat(dio_pick_surface(&stage, (DioRay){{0, 0, 10}, {0, 0, -1}}, NULL, NULL), >,
                      9.5);
    g_assert_true(dio_path_find_offscreen(lid) == lid->parent);
    g_assert_null(dio_path_find_offscreen(lid->parent));
}

static void test_failed_program(void)
{
    g_autoptr(DioDocument) document =
        common_open(SCENE(GROUP, "'program'",
                          ", 'program': {'type': 'Program', 'shaders': ['shader']},"
                          "'shader': {'type': 'Shader'}"),
                    "");
    DioView view;

    dio_object_set_named(common_find(document, "shader"), "source", &DIO_VALUE_STRING("oops"));

    const DioStage stage = make_stage(document, &view);
    assert_lid_at(&stage, 0, TRUE);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add_data_func(cases[i].name, &cases[i], test_case);
    g_test_add_func("/cuts/cut-open", test_cut_open);
    g_test_add_func("/cuts/offscreen", test_offscreen);
    g_test_add_func("/cuts/failed-program", test_failed_program);
    return common_run();
}
