#include "formats/formats.h"
#include "scene/geometry/mesh.h"
#include "scene/geometry/solids.h"
#include "scene/nodes/billboard.h"
#include "scene/nodes/camera.h"
#include "scene/nodes/light.h"
#include "scene/nodes/lod.h"
#include "scene/nodes/proxy.h"
#include "scene/nodes/shape.h"
#include "scene/nodes/switch.h"
#include "scene/nodes/transform.h"
#include "scene/pick/bvh.h"
#include "scene/pick/markers.h"
#include "scene/pick/model.h"
#include "scene/pick/pick.h"
#include "scene/state/state-set.h"
#include "scene/text/text.h"

#include <glib/gstdio.h>

/* The eye is 10 m in front of the origin, looking along +Y. */
typedef struct {
    DioScene *scene;
    DioNode *root;
    DioView view;
    DioStage stage;
} Fixture;

static void look(Fixture *f, DioVec3 eye, DioVec3 center, int scale)
{
    dio_view_init(&f->view, eye, center, dio_vec3(0, 0, 1), 45, 400 * scale, 300 * scale);
    f->view.scale = scale;
}

static void set_up(Fixture *f, gconstpointer data)
{
    g_autoptr(DioResources) resources = dio_formats_new_resources();

    f->scene = dio_scene_new(resources);
    f->root = dio_scene_get_root(f->scene);
    f->stage = (DioStage){f->scene, &f->view};
    look(f, dio_vec3(0, -10, 0), dio_vec3(0, 0, 0), 1);
}

static void tear_down(Fixture *f, gconstpointer data)
{
    dio_object_unref(f->scene);
}

static gpointer add(gpointer parent, const char *field, const DioType *type, const char *name)
{
    gpointer object = dio_graph_create(DIO_OBJECT(parent)->graph, type);

    dio_object_set_named(object, "name", &DIO_VALUE_STRING(name));
    dio_object_link(parent, field, object);
    return object;
}

static gpointer add_transform(gpointer parent, const char *name, DioVec3 place)
{
    gpointer transform = add(parent, "children", &dio_transform_type, name);

    dio_object_set_named(transform, "translation", &DIO_VALUE(VEC3, .vec3 = place));
    return transform;
}

static gpointer add_box(gpointer parent, const char *name, DioVec3 place, double size)
{
    gpointer shape = add(add_transform(parent, NULL, place), "children", &dio_shape_type, name);

    dio_object_set_named(add(shape, "geometry", &dio_box_type, NULL), "size",
                         &DIO_VALUE(VEC3, .vec3 = {size, size, size}));
    return shape;
}

static gpointer add_mesh(gpointer parent, const char *name, DioPrimitive mode, const float *xyz,
                         gsize n_vertices)
{
    gpointer mesh =
        add(add(parent, "children", &dio_shape_type, name), "geometry", &dio_mesh_type, NULL);
    g_autoptr(GBytes) positions = g_bytes_new(xyz, n_vertices * 3 * sizeof *xyz);

    dio_object_set_named(mesh, "mode", &DIO_VALUE(ENUM, .integer = mode));
    dio_object_set_named(mesh, "positions", &DIO_VALUE_ARRAY(VEC3F, positions));
    return mesh;
}

static DioUse *use_of(gpointer group, guint index)
{
    return dio_links_at(dio_node_get_children(group), index)->use;
}

static DioVec2 pixel_of(Fixture *f, DioVec3 point)
{
    DioVec2 pixel;

    g_assert_true(dio_view_project(&f->view, point, &pixel));
    return pixel;
}

static GArray *pick(Fixture *f, DioVec2 pixel, DioPickFlags flags)
{
    dio_scene_update(f->scene, 0);
    g_autoptr(GArray) markers = dio_stage_list_markers(&f->stage);
    return dio_pick(&f->stage, markers, pixel, flags, NULL);
}

static const char *name_of(const DioPath *path)
{
    return dio_object_get_label(dio_path_get_node(path));
}

static void note(GString *names, const DioPath *path)
{
    g_string_append_printf(names, "%s%s", names->len ? " " : "", name_of(path));
}

/* The names of what is under the pixel, nearest first. */
static const char *names_at(Fixture *f, DioVec2 pixel)
{
    g_autoptr(GArray) hits = pick(f, pixel, 0);
    g_autoptr(GArray) nearest = pick(f, pixel, DIO_PICK_NEAREST);
    g_autoptr(GString) names = g_string_new(NULL);

    g_assert_cmpuint(nearest->len, ==, MIN(hits->len, 1));
    if (nearest->len)
        g_assert_true(dio_path_equal(g_array_index(nearest, DioHit, 0).path,
                                     g_array_index(hits, DioHit, 0).path));
    for (guint i = 0; i < hits->len; i++)
        note(names, g_array_index(hits, DioHit, i).path);
    return g_intern_string(names->str);
}

static const char *names_over(Fixture *f, double x, double y, double z)
{
    return names_at(f, pixel_of(f, dio_vec3(x, y, z)));
}

static const char *names_in(Fixture *f, DioVec3 a, DioVec3 b)
{
    dio_scene_update(f->scene, 0);
    g_autoptr(GArray) markers = dio_stage_list_markers(&f->stage);
    g_autoptr(GPtrArray) paths =
        dio_pick_box(&f->stage, markers, pixel_of(f, a), pixel_of(f, b), NULL);
    g_autoptr(GString) names = g_string_new(NULL);

    for (guint i = 0; i < paths->len; i++)
        note(names, paths->pdata[i]);
    return g_intern_string(names->str);
}

static void test_order_and_instances(Fixture *f, gconstpointer data)
{
    add_box(f->root, "far", dio_vec3(0, 5, 0), 1);
    gpointer shape = add_box(f->root, "near", dio_vec3(0, 0, 0), 1);
    dio_object_link(add_transform(f->root, "second", dio_vec3(3, 0, 0)), "children", shape);

    g_assert_cmpstr(names_over(f, 0, 0, 0), ==, "near far");
    g_assert_cmpstr(names_over(f, 1.5, 0, 0), ==, "");

    g_autoptr(GArray) hits = pick(f, pixel_of(f, dio_vec3(3, -0.5, 0.25)), 0);
    const DioHit *hit = &g_array_index(hits, DioHit, 0);
    g_assert_cmpstr(name_of(hit->path->parent), ==, "second");
    g_assert_cmpfloat(dio_vec3_distance(hit->point, dio_vec3(3, -0.5, 0.25)), <, 1e-9);

    /* An orthographic view shows what is behind its eye too. */
    look(f, dio_vec3(0, 2, 0), dio_vec3(0, 3, 0), 1);
    g_assert_cmpstr(names_over(f, 0, 3, 0), ==, "far");
    dio_view_set_orthographic(&f->view, 4);
    g_assert_cmpstr(names_over(f, 0, 3, 0), ==, "near far");
}

static void test_what_does_not_show(Fixture *f, gconstpointer data)
{
    gpointer toggle = add(f->root, "children", &dio_switch_type, NULL);
    DioNode *masked = add_box(f->root, "masked", dio_vec3(0, 1, 0), 0.5);
    DioNode *hidden = add_box(f->root, "hidden", dio_vec3(0, 2, 0), 0.5);
    DioObject *locked = add(f->root, "children", &dio_group_type, NULL);

    add_box(toggle, "off", dio_vec3(0, 0, 0), 0.5);
    add_box(locked, "locked", dio_vec3(0, 3, 0), 0.5);
    g_assert_cmpstr(names_over(f, 0, 0, 0), ==, "off masked hidden locked");

    dio_object_set_named(use_of(toggle, 0), "on", &DIO_VALUE(BOOL, .boolean = FALSE));
    dio_object_set_named(masked, "mask", &DIO_VALUE(MASK, .mask = 0));
    dio_node_set_hidden(hidden, TRUE);
    locked->flags |= DIO_OBJECT_LOCKED;
    g_assert_cmpstr(names_over(f, 0, 0, 0), ==, "");
    g_assert_cmpstr(names_in(f, dio_vec3(-2, 0, -2), dio_vec3(2, 0, 2)), ==, "");

    g_autoptr(GArray) hits = pick(f, pixel_of(f, dio_vec3(0, 0, 0)), DIO_PICK_LOCKED);
    g_assert_cmpuint(hits->len, ==, 1);
}

static void test_levels_of_detail(Fixture *f, gconstpointer data)
{
    gpointer lod = add(f->root, "children", &dio_lod_type, NULL);

    add_box(lod, "fine", dio_vec3(0, 0, 0), 1);
    add_box(lod, "coarse", dio_vec3(0, 0, 0), 1);
    dio_object_set_named(use_of(lod, 0), "range", &DIO_VALUE(VEC2, .vec2 = {0, 20}));
    dio_object_set_named(use_of(lod, 1), "range", &DIO_VALUE(VEC2, .vec2 = {20, 100}));
    g_assert_cmpstr(names_over(f, 0, 0, 0), ==, "fine");
    look(f, dio_vec3(0, -30, 0), dio_vec3(0, 0, 0), 1);
    g_assert_cmpstr(names_over(f, 0, 0, 0), ==, "coarse");
    f->stage.force_lod = TRUE;
    g_assert_cmpstr(names_over(f, 0, 0, 0), ==, "fine");
    f->stage.lod_level = 7;
    g_assert_cmpstr(names_over(f, 0, 0, 0), ==, "coarse");
}

/* In XZ, with its front towards -Y. */
static const float card[] = {-1, 0, -1, 1, 0, -1, 0, 0, 1};

static void test_billboard(Fixture *f, gconstpointer data)
{
    add_mesh(add(f->root, "children", &dio_billboard_type, NULL), "card", DIO_PRIMITIVE_TRIANGLES,
             card, 3);
    look(f, dio_vec3(10, 0, 0), dio_vec3(0, 0, 0), 1);
    g_assert_cmpstr(names_over(f, 0, 0.6, -0.8), ==, "card");
}

static void test_culled_faces(Fixture *f, gconstpointer data)
{
    DioValue modes = DIO_VALUE(TABLE, .table = {[DIO_MODE_CULL_FACE] = DIO_STATE_ON + 1});

    add_mesh(f->root, "wall", DIO_PRIMITIVE_TRIANGLES, card, 3);
    dio_object_set_named(add(f->root, "state", &dio_state_set_type, NULL), "modes", &modes);
    g_assert_cmpstr(names_over(f, 0, 0, 0), ==, "wall");
    look(f, dio_vec3(0, 10, 0), dio_vec3(0, 0, 0), 1);
    g_assert_cmpstr(names_over(f, 0, 0, 0), ==, "");
}

static void test_flattened(Fixture *f, gconstpointer data)
{
    gpointer flat = add_transform(f->root, NULL, dio_vec3(1, 0, 0));

    add_box(flat, "decal", dio_vec3(0, 0, 0), 1);
    dio_object_set_named(flat, "scale", &DIO_VALUE(VEC3, .vec3 = {1, 0, 1}));
    g_assert_cmpstr(names_over(f, 1.2, 0, 0.2), ==, "decal");
}

/* The same click picks the same thing at display scales 1 and 2, thin things included. */
static void test_thin_things_at_each_scale(Fixture *f, gconstpointer data)
{
    add_mesh(f->root, "line", DIO_PRIMITIVE_LINES, (float[]){-1, 0, 2, 1, 0, 2}, 2);
    add_mesh(f->root, "point", DIO_PRIMITIVE_POINTS, (float[]){3, 0, 0}, 1);
    add_box(f->root, "box", dio_vec3(0, 0, 0), 1);
    add(add_transform(f->root, NULL, dio_vec3(-3, 0, 0)), "children", &dio_point_light_type,
        "lamp");

    const struct {
        DioVec3 near;
        double pixels;
        const char *names;
    } clicks[] = {
        {{0, 0, 2}, 3, "line"},     {{0, 0, 2}, 6, ""},       {{3, 0, 0}, -3, "point"},
        {{3, 0, 0}, -6, ""},        {{-3, 0, 0}, 12, "lamp"}, {{-3, 0, 0}, 15, ""},
        {{0, -0.5, 0.5}, 1, "box"}, {{0, -0.5, 0.5}, -1, ""},
    };

    for (int scale = 1; scale <= 2; scale++) {
        look(f, dio_vec3(0, -10, 0), dio_vec3(0, 0, 0), scale);
        for (guint i = 0; i < G_N_ELEMENTS(clicks); i++) {
            DioVec2 pixel = pixel_of(f, clicks[i].near);
            pixel.y += clicks[i].pixels * scale;
            g_assert_cmpstr(names_at(f, pixel), ==, clicks[i].names);
        }
    }
}

static void test_text(Fixture *f, gconstpointer data)
{
    gpointer text = add(f->root, "children", &dio_text_type, "sign");

    dio_object_set_named(text, "text", &DIO_VALUE_STRING("MMMM"));
    dio_object_set_named(text, "size", &DIO_VALUE(DOUBLE, .number = 1));
    dio_object_set_named(text, "align", &DIO_VALUE(ENUM, .integer = DIO_TEXT_CENTER));
    g_assert_cmpstr(names_over(f, 0.5, 0, 0.3), ==, "sign");
    g_assert_cmpstr(names_over(f, 0.5, 0, 3), ==, "");
    g_assert_cmpstr(names_in(f, dio_vec3(0, 0, 0.2), dio_vec3(1, 0, 3)), ==, "sign");

    add_box(f->root, "lens", dio_vec3(0, -9.7, 0), 0.2);
    dio_object_set_named(text, "placement", &DIO_VALUE(ENUM, .integer = DIO_TEXT_SCREEN));
    dio_object_set_named(text, "pixel-size", &DIO_VALUE(DOUBLE, .number = 30));
    dio_object_set_named(text, "position", &DIO_VALUE(VEC3, .vec3 = {0.5, 0.5, 0}));
    g_assert_cmpstr(names_at(f, (DioVec2){205, 142}), ==, "sign lens");
}

static void test_proxies(Fixture *f, gconstpointer data)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *file = g_build_filename(folder, "part.diorama", NULL);
    g_autofree char *lost = g_build_filename(folder, "lost.diorama", NULL);
    g_autoptr(DioScene) part = dio_scene_new(NULL);

    add_box(dio_scene_get_root(part), "first", dio_vec3(0, 0, 0), 1);
    add_box(dio_scene_get_root(part), "second", dio_vec3(0, 2, 0), 1);
    g_assert_true(dio_scene_save(part, file, NULL, NULL));
    dio_object_set_named(add(f->root, "children", &dio_proxy_type, "proxy"), "file",
                         &DIO_VALUE_FILE(file));
    dio_object_set_named(add(add_transform(f->root, NULL, dio_vec3(3, 0, 0)), "children",
                             &dio_proxy_type, "missing"),
                         "file", &DIO_VALUE_FILE(lost));

    g_assert_cmpstr(names_over(f, 0, 0, 0), ==, "proxy");
    g_assert_cmpstr(names_over(f, 3, 0, 0), ==, "missing");
    g_assert_cmpstr(names_in(f, dio_vec3(-4, 0, -2), dio_vec3(4, 0, 2)), ==, "proxy missing");
    g_unlink(file);
    g_rmdir(folder);
}

static void test_box(Fixture *f, gconstpointer data)
{
    add_box(f->root, "left", dio_vec3(-2, 0, 0), 1);
    add_box(f->root, "behind", dio_vec3(0, -20, 0), 1);
    add_mesh(f->root, "card", DIO_PRIMITIVE_TRIANGLES, card, 3);
    add(add_transform(f->root, NULL, dio_vec3(3, 0, 0)), "children", &dio_camera_type, "camera");

    g_assert_cmpstr(names_in(f, dio_vec3(4, 0, 3), dio_vec3(-4, 0, -3)), ==, "left card camera");
    /* Wholly inside one triangle; and inside its bounds, but beside it. */
    g_assert_cmpstr(names_in(f, dio_vec3(-0.1, 0, -0.1), dio_vec3(0.1, 0, 0.1)), ==, "card");
    g_assert_cmpstr(names_in(f, dio_vec3(0.6, 0, 0.6), dio_vec3(0.9, 0, 0.9)), ==, "");
}

static void test_marks_at_one_place(Fixture *f, gconstpointer data)
{
    add(f->root, "children", &dio_point_light_type, "first");
    add(add_transform(f->root, NULL, dio_vec3(-3, 0, 0)), "children", &dio_camera_type, "apart");
    add(f->root, "children", &dio_point_light_type, "second");
    add(f->root, "children", &dio_camera_type, "third");

    DioVec2 pixel = pixel_of(f, dio_vec3(0, 0, 0));
    const char *const names[] = {"first", "second", "third"};
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        g_assert_cmpstr(names_at(f, pixel), ==, names[i]);
        pixel.x += 2 * DIO_MARKER_RADIUS + 1;
    }
}

static void test_isolation(Fixture *f, gconstpointer data)
{
    gpointer model = add_transform(f->root, "model", dio_vec3(100, 0, 0));

    add_box(model, "part", dio_vec3(2, 0, 0), 1);
    add_box(f->root, "other", dio_vec3(0, 0, 0), 1);

    g_autoptr(GPtrArray) paths = dio_path_find_all(f->scene, model, 1);
    f->stage.isolate = paths->pdata[0];
    g_assert_cmpstr(names_over(f, 0, 0, 0), ==, "");
    g_assert_cmpstr(names_over(f, 2, 0, 0), ==, "part");
    g_assert_cmpfloat(dio_stage_get_box(&f->stage, NULL, TRUE).max.x, ==, 2.5);
}

static void test_models(Fixture *f, gconstpointer data)
{
    gpointer robot = add_transform(add(f->root, "children", &dio_group_type, "folder"), "robot",
                                   dio_vec3(0, 0, 0));
    gpointer arm = add_transform(robot, "arm", dio_vec3(0, 0, 0));
    g_autoptr(GPtrArray) hands =
        dio_path_find_all(f->scene, add(arm, "children", &dio_shape_type, "hand"), 1);
    g_autoptr(GPtrArray) heads =
        dio_path_find_all(f->scene, add(robot, "children", &dio_shape_type, "head"), 1);
    DioPath *hand = hands->pdata[0], *head = heads->pdata[0];
    DioPath *model = dio_pick_model(hand, NULL, NULL), *part = dio_pick_part(hand, model);

    g_assert_cmpstr(name_of(model), ==, "robot");
    g_assert_cmpstr(name_of(part), ==, "arm");
    g_assert_cmpstr(name_of(dio_pick_part(hand, part)), ==, "hand");
    g_assert_cmpstr(name_of(dio_pick_part(hand, hand)), ==, "hand");
    g_assert_cmpstr(name_of(dio_pick_model(head, NULL, model)), ==, "robot");
    g_assert_cmpstr(name_of(dio_pick_model(head, NULL, part)), ==, "head");
    g_assert_cmpstr(name_of(dio_pick_model(hand, NULL, head)), ==, "arm");
    g_assert_cmpstr(name_of(dio_pick_model(hand, model, NULL)), ==, "arm");
}

static void test_budget(Fixture *f, gconstpointer data)
{
    gpointer group = f->root;
    gboolean whole;

    for (guint i = 0; i < 40; i++) {
        gpointer next = add(group, "children", &dio_group_type, NULL);
        dio_object_link(group, "children", next);
        group = next;
    }
    add_box(group, "box", dio_vec3(0, 0, 0), 1);
    dio_scene_update(f->scene, 0);
    f->stage.limit = 1000;

    g_autoptr(GArray) hits =
        dio_pick(&f->stage, NULL, (DioVec2){200, 150}, DIO_PICK_NEAREST, &whole);
    g_assert_false(whole);
    g_assert_cmpfloat_with_epsilon(dio_stage_get_box(&f->stage, NULL, FALSE).max.x, sqrt(0.75),
                                   1e-6);
    g_assert_cmpuint(hits->len, ==, 1);
}

typedef struct {
    DioVec3 point;
    guint offered, matched;
} Probe;

static gboolean box_holds_point(const DioAabb *box, gpointer data)
{
    DioAabb grown = *box;

    dio_aabb_add_point(&grown, ((Probe *) data)->point);
    return dio_vec3_distance(grown.min, box->min) + dio_vec3_distance(grown.max, box->max) == 0;
}

static gboolean count_triangle(const DioVec3 corners[3], gpointer data)
{
    Probe *probe = data;
    DioAabb box = DIO_AABB_EMPTY;

    for (guint i = 0; i < 3; i++)
        dio_aabb_add_point(&box, corners[i]);
    probe->offered++;
    probe->matched += box_holds_point(&box, probe);
    return TRUE;
}

static gboolean enter_all(const DioAabb *box, gpointer data)
{
    return TRUE;
}

/* The hierarchy finds what a full search finds, in a soup with no order, and looks at little. */
static void test_hierarchy(Fixture *f, gconstpointer data)
{
    enum { N = 20011, PROBES = 100 };
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_autofree float *xyz = g_new(float, N * 9);
    guint offered = 0;

    for (guint i = 0; i < N * 9; i++)
        xyz[i] = i % 9 < 3 ? g_rand_double_range(random, -50, 50)
                           : xyz[i - 3] + g_rand_double_range(random, -1, 1);

    DioSurface *surface =
        dio_geometry_get_surface(add_mesh(f->root, NULL, DIO_PRIMITIVE_TRIANGLES, xyz, N * 3));
    for (guint i = 0; i < PROBES; i++) {
        Probe fast = {dio_vec3_from_floats(xyz + 3 * g_rand_int_range(random, 0, N * 3))},
              full = fast;
        dio_surface_search(surface, &(DioTriangleQuery){box_holds_point, count_triangle}, &fast);
        dio_surface_search(surface, &(DioTriangleQuery){enter_all, count_triangle}, &full);
        g_assert_cmpuint(full.offered, ==, N);
        g_assert_cmpuint(fast.matched, >, 0);
        g_assert_cmpuint(fast.matched, ==, full.matched);
        offered += fast.offered;
    }
    g_assert_cmpuint(offered / PROBES, <, N / 100);
}

static void test_far_origin(Fixture *f, gconstpointer data)
{
    static const double xyz[] = {500000.1, 5400000.1, 7,         500000.2, 5400000.1,
                                 7,        500000.1,  5400000.1, 7.1};
    DioMesh *mesh = add_mesh(f->root, "far", DIO_PRIMITIVE_TRIANGLES, NULL, 0);

    dio_mesh_set_precise_positions(mesh, xyz, 3);
    look(f, dio_vec3(500000.15, 5399999, 7), dio_vec3(500000.15, 5400000, 7), 1);
    g_assert_cmpstr(names_over(f, 500000.12, 5400000.1, 7.02), ==, "far");
    g_assert_cmpstr(names_over(f, 500000.19, 5400000.1, 7.09), ==, "");

    const DioAabb box = dio_stage_get_box(&f->stage, NULL, TRUE);
    g_assert_cmpfloat(dio_vec3_distance(box.max, dio_vec3(500000.2, 5400000.1, 7.1)), <, 1e-6);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *path;
        void (*run)(Fixture *, gconstpointer);
    } tests[] = {
        {"/pick/order-and-instances", test_order_and_instances},
        {"/pick/what-does-not-show", test_what_does_not_show},
        {"/pick/levels-of-detail", test_levels_of_detail},
        {"/pick/billboard", test_billboard},
        {"/pick/culled-faces", test_culled_faces},
        {"/pick/flattened", test_flattened},
        {"/pick/same-at-display-scales-1-and-2", test_thin_things_at_each_scale},
        {"/pick/text", test_text},
        {"/pick/proxies", test_proxies},
        {"/pick/box", test_box},
        {"/pick/marks-at-one-place", test_marks_at_one_place},
        {"/pick/isolation", test_isolation},
        {"/pick/models", test_models},
        {"/pick/far-origin", test_far_origin},
        {"/pick/budget", test_budget},
        {"/pick/hierarchy", test_hierarchy},
    };

    g_test_init(&argc, &argv, NULL);
    dio_init();
    for (guint i = 0; i < G_N_ELEMENTS(tests); i++)
        g_test_add(tests[i].path, Fixture, NULL, set_up, tests[i].run, tear_down);
    return g_test_run();
}
