/* Particles against the arithmetic of flight, and any way to a time against any other. */
#include "core/limits.h"
#include "edit/edit.h"
#include "scene/part.h"
#include "scene/particles/particles.h"
#include "scene/pick/pick.h"
#include "scene/walk/census.h"
#include "tests/common.h"

#define ALONE "'world': {'type': 'Group', 'children': ['p']},"
#define STRAIGHT_UP "'type': 'Particles', 'form': 'point', 'tilt': [0, 0], "
/* Carries 'p' along X at ten metres a second. */
#define CARRIED                                                                                    \
    "'world': {'type': 'Group', 'children': ['car']},"                                             \
    "'car': {'type': 'Transform', 'children': ['p']},"                                             \
    "'clock': {'type': 'ElapsedTime', 'speed': 10},"
#define CARRYING "'car.translation.x': 'clock.value'"

typedef struct {
    DioVec3 position;
    DioColor color;
} Vertex;

/* Those of the node at the end of @indices, in the world, seen from far along −Y. */
static GArray *look(DioDocument *document, const char *indices, double time)
{
    GArray *vertices = g_array_new(FALSE, FALSE, sizeof(Vertex));
    DioView view;
    DioMat4 world, placed;
    DioParts i;

    dio_scene_update(dio_document_get_scene(document), time);

    g_autoptr(DioPath) path = common_path(document, indices);
    dio_view_init(&view, dio_vec3(0, -100, 0), dio_vec3(0, 0, 0), dio_vec3(0, 0, 1), 30, 100, 100);
    dio_path_get_world(path, &view, &world);
    for (dio_parts_init(&i, dio_path_get_node(path), &view, &world); dio_parts_next(&i);) {
        const DioSurface *surface = i.part.surface;
        const DioMat4 *matrix = dio_surface_place(surface, i.part.matrix, &placed);
        const float *position = dio_bytes_elements(surface->positions, 1, NULL);
        const float *color = dio_bytes_elements(surface->colors, 1, NULL);

        for (guint at = 0; at < surface->n_vertices; at++, position += 3, color += 4) {
            const DioVec3 own = dio_vec3_from_floats(position);
            const Vertex vertex = {dio_mat4_transform_point(matrix, own),
                                   {color[0], color[1], color[2], color[3]}};
            DioAabb box = surface->box;

            dio_aabb_add_point(&box, own);
            g_assert_cmpfloat(dio_vec3_distance(box.min, surface->box.min), <, 1e-4);
            g_assert_cmpfloat(dio_vec3_distance(box.max, surface->box.max), <, 1e-4);
            g_array_append_val(vertices, vertex);
        }
    }
    return vertices;
}

static guint count(DioDocument *document, double time)
{
    g_autoptr(GArray) vertices = look(document, "0", time);

    g_assert_cmpuint(dio_particles_count(common_find(document, "p"), &dio_mat4_identity), ==,
                     vertices->len);
    return vertices->len;
}

static DioAabb measure(DioDocument *document, const char *indices, double time)
{
    g_autoptr(GArray) vertices = look(document, indices, time);
    DioAabb box = DIO_AABB_EMPTY;

    for (guint i = 0; i < vertices->len; i++)
        dio_aabb_add_point(&box, g_array_index(vertices, Vertex, i).position);
    return box;
}

#define assert_box(box, X0, Y0, Z0, X1, Y1, Z1, within)                                            \
    g_assert_cmpfloat(fmax(dio_vec3_distance((box).min, dio_vec3(X0, Y0, Z0)),                     \
                           dio_vec3_distance((box).max, dio_vec3(X1, Y1, Z1))),                    \
                      <, within)

static void set(DioDocument *document, const char *id, const char *field, double number)
{
    g_assert_true(dio_edit_set_named(document, common_find(document, id), field,
                                     &DIO_VALUE(DOUBLE, .number = number), NULL));
}

static void test_schedule(void)
{
    g_autoptr(DioDocument) document =
        common_open(ALONE "'p': {" STRAIGHT_UP "'rate': 100, 'lifetime': 2, 'start': 1}", "");

    g_assert_cmpuint(count(document, 0.9), ==, 0);
    g_assert_cmpuint(count(document, 1.505), ==, 51);
    g_assert_cmpuint(count(document, 1e6 + 0.005), ==, 200);
    set(document, "p", "duration", 0.5);
    g_assert_cmpuint(count(document, 2), ==, 50);
    g_assert_cmpuint(count(document, 3.255), ==, 24);
    g_assert_cmpuint(count(document, 4), ==, 0);
    set(document, "p", "period", 10);
    g_assert_cmpuint(count(document, 92), ==, 50);
    set(document, "p", "head-start", 2);
    g_assert_cmpuint(count(document, 0), ==, 50);
    set(document, "p", "burst", 5.004);
    g_assert_cmpuint(count(document, 5.003), ==, 0);
    g_assert_cmpuint(count(document, 5.005), ==, 100);
    g_assert_cmpuint(count(document, 7.003), ==, 100);
    g_assert_cmpuint(count(document, 7.005), ==, 0);
}

static void test_any_rate(void)
{
    g_autoptr(DioDocument) document = common_open(ALONE "'p': {" STRAIGHT_UP "'rate': 1}", "");

    for (guint i = 0; i < 40; i++) {
        const double lifetime = exp(g_rand_double_range(common_random(), -3, 8));
        const double wanted = g_rand_double_range(common_random(), 0, 2000);

        set(document, "p", "lifetime", lifetime);
        set(document, "p", "rate", wanted / lifetime);
        g_assert_cmpfloat_with_epsilon(
            count(document, lifetime * g_rand_double_range(common_random(), 1, 100)), wanted, 1.01);
    }
}

static void test_limit(void)
{
    g_autoptr(DioDocument) document = common_open(ALONE "'p': {" STRAIGHT_UP "'lifetime': 1}", "");
    g_autoptr(DioProblems) problems = dio_problems_new();

    set(document, "p", "rate", 1e7);
    dio_scene_update(dio_document_get_scene(document), 5);
    g_assert_cmpfloat_with_epsilon(
        dio_particles_count(common_find(document, "p"), &dio_mat4_identity),
        0.95 * DIO_MAX_PARTICLES, 0.05 * DIO_MAX_PARTICLES + 1);
    dio_scene_check(dio_document_get_scene(document), problems);
    g_assert_cmpuint(dio_problems_count(problems), ==, 1);
}

static void test_emitters(void)
{
    static const struct {
        const char *fields;
        DioAabb box;
    } cases[] = {
        {"'shape': 'box', 'extent': [2, 4, 6], 'center': [10, 0, 0]", {{9, -2, -3}, {11, 2, 3}}},
        {"'shape': 'disc', 'radius': [1, 2], 'sector': [0, 90]", {{0, 0, 0}, {2, 2, 0}}},
        {"'shape': 'line', 'points': [[0,0,0], [1,0,0], [1,0,3]]", {{0, 0, 0}, {1, 0, 3}}},
        {"'shape': 'line'", {{0, 0, 0}, {0, 0, 0}}},
        {"'speed': [2, 2], 'tilt': [90, 90], 'heading': [90, 180]", {{-2, 0, 0}, {0, 2, 0}}},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *objects = g_strdup_printf(
            ALONE "'p': {'type': 'Particles', 'form': 'point', 'rate': 0, 'burst': 0,"
                  "'burst-count': 5000, %s %s}",
            strstr(cases[i].fields, "speed") ? "" : "'speed': [0, 0],", cases[i].fields);
        g_autoptr(DioDocument) document = common_open(objects, "");
        const DioAabb box = measure(document, "0", 1), wanted = cases[i].box;

        assert_box(box, wanted.min.x, wanted.min.y, wanted.min.z, wanted.max.x, wanted.max.y,
                   wanted.max.z, 0.05);
    }
}

/* One particle sets off upwards at 10 m/s, and is looked at after two seconds. */
static void test_forces(void)
{
    static const struct {
        const char *force;
        DioVec3 place; /* far away if it is removed */
    } cases[] = {
        {"'Acceleration', 'acceleration': [1, 0, -10]", {2, 0, 0}},
        {"'Acceleration', 'enabled': false", {0, 0, 20}},
        {"'Acceleration', 'acts-on': 'spin'", {0, 0, 20}},
        {"'Drag', 'linear': 1, 'wind': [0, 3, 0]", {0, 3.406, 8.647}},
        {"'Drag', 'linear': 0, 'quadratic': 0.1", {0, 0, 10.986}},
        {"'Damping', 'loss': [0, 0, 1], 'speeds': [5, 0]", {0, 0, 11.534}},
        {"'Attractor', 'center': [0, 0, -5], 'strength': 500, 'reach': 4", {0, 0, 20}},
        {"'Attractor', 'center': [0, 0, -1000], 'strength': 1e6", {0, 0, 18.03}},
        {"'Blast', 'center': [0, 0, -1000], 'radius': 1005, 'strength': 1.01e7", {0, 0, 21.43}},
        {"'Obstacle', 'center': [0, 0, 10]", {0, 0, 5}},
        {"'Obstacle', 'shape': 'disc', 'center': [0, 0, 10], 'radius': [1, 2]", {0, 0, 20}},
        {"'Obstacle', 'shape': 'rectangle', 'center': [-0.9, -0.9, 10]", {0, 0, 5}},
        {"'Obstacle', 'shape': 'triangle', 'center': [-0.9, -0.9, 10]", {0, 0, 20}},
        {"'Obstacle', 'shape': 'sphere', 'radius': [0, 10]", {0, 0, 5}},
        {"'Obstacle', 'shape': 'box', 'center': [0, 0, 10.5]", {0, 0, 5}},
        {"'Obstacle', 'effect': 'remove-inside', 'center': [0, 0, -1]", {0, 0, 20}},
        {"'Obstacle', 'effect': 'remove-outside', 'center': [0, 0, 10]", {HUGE_VAL}},
        {"'Obstacle', 'effect': 'remove-inside', 'shape': 'sphere', 'center': [0, 0, 10],"
         "'tests': 'velocity'",
         {HUGE_VAL}},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *objects = g_strdup_printf(
            ALONE "'p': {" STRAIGHT_UP "'speed': [10, 10], 'rate': 0.1, 'lifetime': 3,"
                  "'forces': ['f']}, 'f': {'type': %s}",
            cases[i].force);
        g_autoptr(DioDocument) document = common_open(objects, "");

        g_assert_cmpuint(count(document, 2), ==, cases[i].place.x < HUGE_VAL);
        if (cases[i].place.x < HUGE_VAL)
            g_assert_cmpfloat(dio_vec3_distance(measure(document, "0", 2).min, cases[i].place), <,
                              0.3);
    }
}

static void test_looks(void)
{
    g_autoptr(DioDocument) document = common_open(
        ALONE "'p': {'type': 'Particles', 'speed': [0, 0], 'rate': 0.1, 'lifetime': 4, 'size': 2,"
              "'sizes': [[1, 1], [0.5, 3], [0, 1]], 'opacities': [[0, 1], [1, 0]],"
              "'color': [1, 0.5, 1, 0.5], 'colors': [[0, 0, 1, 1], [0.5, 1, 1, 0]],"
              "'spin-from': [0, 0, 22.5], 'spin-to': [0, 0, 22.5]}",
        "");
    g_autoptr(GArray) vertices = look(document, "0", 1);
    const DioColor color = g_array_index(vertices, Vertex, 0).color;
    const DioAabb box = measure(document, "0", 2);
    DioCensus census;

    g_assert_cmpuint(vertices->len, ==, 4);
    assert_vec3(dio_vec3(color.r, color.g, color.b), 0.5, 0.5, 0.5);
    g_assert_cmpfloat_with_epsilon(color.a, 0.375, 1e-6);
    assert_box(box, -3 * G_SQRT2, 0, -3 * G_SQRT2, 3 * G_SQRT2, 0, 3 * G_SQRT2, 1e-3);
    dio_census_take(&census, common_find(document, "world"), &dio_mat4_identity);
    g_assert_cmpuint(census.triangles, ==, 0);
}

static void test_trail(void)
{
    g_autoptr(DioDocument) document =
        common_open(CARRIED "'p': {" STRAIGHT_UP "'speed': [0, 0], 'rate': 1000}", CARRYING);

    /* So far off, floats are a metre apart. */
    assert_box(measure(document, "0/0", 1e6), 1e7 - 20, 0, 0, 1e7, 0, 0, 0.02);
    set(document, "p", "head-start", 5);
    assert_box(measure(document, "0/0", 0), -20, 0, 0, 0, 0, 0, 0.02);
    set(document, "p", "rate", 0);
    set(document, "p", "spacing", 0.05);

    g_autoptr(GArray) vertices = look(document, "0/0", 30);
    g_assert_cmpfloat_with_epsilon(vertices->len, 400, 20);
    g_assert_true(dio_edit_set_named(document, common_find(document, "p"), "space",
                                     &DIO_VALUE(ENUM, .integer = DIO_PARTICLES_IN_OWN), NULL));
    set(document, "p", "rate", 10);
    assert_box(measure(document, "0/0", 30), 300, 0, 0, 300, 0, 0, 1e-6);
}

static void test_each_use_has_its_trail(void)
{
    const char *folder = common_new_folder();
    g_autofree char *model =
        common_project(ALONE "'p': {" STRAIGHT_UP "'speed': [0, 0], 'rate': 1000}", "");
    g_autofree char *objects = g_strdup_printf(
        "'world': {'type': 'Group', 'children': ['car', 'lift', 'post']},"
        "'car': {'type': 'Transform', 'children': ['p']},"
        "'lift': {'type': 'Transform', 'children': ['p']},"
        "'post': {'type': 'Transform', 'translation': [0, 7, 0], 'children': ['p']},"
        "'clock': {'type': 'ElapsedTime', 'speed': 10}, 'p': {'type': 'Proxy', 'file': '%s'}",
        common_write(folder, "smoke.diorama", model));
    g_autoptr(DioDocument) document =
        common_open(objects, CARRYING ", 'lift.translation.z': 'clock.value'");

    assert_box(measure(document, "0/0/0/0", 5), 30, 0, 0, 50, 0, 0, 0.02);
    assert_box(measure(document, "1/0/0/0", 5), 0, 0, 30, 0, 0, 50, 0.02);
    assert_box(measure(document, "2/0/0/0", 5), 0, 7, 0, 0, 7, 0, 0.02);
}

static void test_source(void)
{
    g_autoptr(DioDocument) document = common_open(
        "'world': {'type': 'Group', 'children': ['p', 'blink']},"
        "'blink': {'type': 'Sequence', 'children': [{'use': 'car', 'duration': 1},"
        "  {'use': 'rest', 'duration': 1}]}, 'rest': {'type': 'Group'},"
        "'car': {'type': 'Transform'}, 'clock': {'type': 'ElapsedTime', 'speed': 10},"
        "'p': {" STRAIGHT_UP "'speed': [0, 0], 'rate': 1000, 'space': 'own', 'source': 'car'}",
        CARRYING);

    assert_box(measure(document, "0", 3.9), 20, 0, 0, 30, 0, 0, 0.2);
}

static void test_wired_bursts(void)
{
    g_autoptr(DioDocument) document = common_open(
        ALONE "'p': {" STRAIGHT_UP "'rate': 0, 'lifetime': 2.5},"
              "'wave': {'type': 'Oscillator', 'period': 1}, 'high': {'type': 'Compare', 'b': 0.5}",
        "'high.a': 'wave.value', 'p.burst': 'high.value'");

    g_assert_cmpuint(count(document, 0.9), ==, 100);
    g_assert_cmpuint(count(document, 100), ==, 200);
}

/* With all that has a past: a moving emitter, a wired rate and a wired force. */
static DioDocument *open_busy(const char *fields)
{
    g_autofree char *objects = g_strdup_printf(
        CARRIED
        "'p': {'type': 'Particles', 'speed': [3, 8], 'spin-to': [9, 50, 200], 'spacing': 0.2,"
        "'forces': ['g', 'air', 'floor'], 'sizes': [[0, 1], [1, 4]], %s},"
        "'g': {'type': 'Acceleration'}, 'air': {'type': 'Drag'},"
        "'floor': {'type': 'Obstacle', 'center': [0, 0, -1]},"
        "'wave': {'type': 'Oscillator', 'from': 5, 'to': 90}",
        fields);

    return common_open(objects, CARRYING ", 'p.rate': 'wave.value', 'air.wind.y': 'wave.value'");
}

static void test_played_equals_jumped(void)
{
    static const char *const kinds[] = {"'order': 'far', 'columns': 2", "'form': 'ribbon'",
                                        "'form': 'streak', 'lifetime': 9", "'space': 'eye'"};

    for (guint kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
        g_autoptr(DioDocument) played = open_busy(kinds[kind]);
        double time = 1;

        for (guint i = 0; i < 60; i++) {
            time = i % 20 == 19 ? g_rand_double_range(common_random(), 1, 30)
                   : i % 3      ? time + g_rand_double_range(common_random(), 0, 0.1)
                                : ceil(time * 60) / 60;

            g_autoptr(GArray) ours = look(played, "0/0", time);
            if (i % 5 != 3)
                continue;

            g_autoptr(DioDocument) jumped = open_busy(kinds[kind]);
            g_autoptr(GArray) fresh = look(jumped, "0/0", time);
            g_assert_cmpuint(ours->len, >, 0);
            g_assert_cmpmem(ours->data, ours->len * sizeof(Vertex), fresh->data,
                            fresh->len * sizeof(Vertex));
        }
    }
}

static void test_late_frames_cost_one_life(void)
{
    g_autoptr(DioDocument) document = open_busy("'lifetime': 2");
    const DioGraph *graph = dio_document_get_graph(document);
    const guint64 before = graph->evaluations;

    measure(document, "0/0", 1e5);
    g_assert_cmpuint(graph->evaluations - before, <, 500);

    const guint64 revision = graph->revision;
    measure(document, "0/0", 1e5);
    g_assert_cmpuint(graph->revision, ==, revision);
}

static void test_edits_apply_at_once(void)
{
    g_autoptr(DioDocument) document =
        common_open(ALONE "'p': {" STRAIGHT_UP "'speed': [10, 10], 'rate': 0.1, 'lifetime': 3,"
                          "'forces': ['f']}, 'f': {'type': 'Drag', 'linear': 0}",
                    "");

    assert_box(measure(document, "0", 2), 0, 0, 20, 0, 0, 20, 1e-3);
    set(document, "f", "linear", 1e6);
    assert_box(measure(document, "0", 2), 0, 0, 0, 0, 0, 0, 1e-3);
    dio_document_undo(document);
    assert_box(measure(document, "0", 2), 0, 0, 20, 0, 0, 20, 1e-3);
}

static void test_picking(void)
{
    g_autoptr(DioDocument) document =
        common_open("'world': {'type': 'Group', 'children': ['p', 'wall']}, 'box': {'type': 'Box'},"
                    "'wall': {'type': 'Shape', 'geometry': ['box']},"
                    "'p': {'type': 'Particles', 'center': [0, -5, 0], 'speed': [0, 0], 'size': 9}",
                    "");
    DioView view;
    const DioStage stage = {dio_document_get_scene(document), &view};

    dio_scene_update(stage.scene, 1);
    dio_view_init(&view, dio_vec3(0, -50, 0), dio_vec3(0, 0, 0), dio_vec3(0, 0, 1), 30, 100, 100);
    for (guint solid = 0; solid < 2; solid++) {
        g_autoptr(GArray) hits = dio_pick(&stage, NULL, (DioVec2){50.2, 50.1},
                                          DIO_PICK_NEAREST | (solid ? DIO_PICK_SOLID : 0), NULL);

        g_assert_cmpuint(hits->len, ==, 1);
        g_assert_cmpstr(dio_path_get_node(g_array_index(hits, DioHit, 0).path)->object.id, ==,
                        solid ? "wall" : "p");
    }
    g_assert_cmpfloat_with_epsilon(
        dio_pick_surface(&stage, (DioRay){{0, -50, 0}, {0, 1, 0}}, NULL, NULL), 49.5, 1e-9);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/particles/schedule", test_schedule);
    g_test_add_func("/particles/any-rate", test_any_rate);
    g_test_add_func("/particles/limit", test_limit);
    g_test_add_func("/particles/emitters", test_emitters);
    g_test_add_func("/particles/forces", test_forces);
    g_test_add_func("/particles/looks", test_looks);
    g_test_add_func("/particles/trail", test_trail);
    g_test_add_func("/particles/each-use-has-its-trail", test_each_use_has_its_trail);
    g_test_add_func("/particles/source", test_source);
    g_test_add_func("/particles/wired-bursts", test_wired_bursts);
    g_test_add_func("/particles/played-equals-jumped", test_played_equals_jumped);
    g_test_add_func("/particles/late-frames-cost-one-life", test_late_frames_cost_one_life);
    g_test_add_func("/particles/edits-apply-at-once", test_edits_apply_at_once);
    g_test_add_func("/particles/picking", test_picking);
    return common_run();
}
