/* osgParticle's classes come in as Particles, and go out again. */
#include "../support.h"

#include "scene/nodes/transform.h"
#include "scene/opaque.h"
#include "scene/particles/forces.h"
#include "scene/particles/life.h"
#include "scene/particles/particles.h"
#include "scene/state/state-set.h"
#include "scene/state/textures.h"
#include "scene/tie.h"

#define assert_close(actual, expected) g_assert_cmpfloat_with_epsilon(actual, expected, 1e-4)

static const char *const syntaxes[] = {"out.osg", "out.osgt", "out.osgb"};

static DioScene *load_fixture(const char *name)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(GError) error = NULL;
    DioScene *scene =
        dio_scene_load(g_test_get_filename(G_TEST_DIST, "formats", "osg", "particles", name, NULL),
                       problems, NULL, &error);

    g_assert_no_error(error);
    g_assert_null(find_problem(problems, "kept, but"));
    return scene;
}

static guint count_of(DioScene *scene, const DioType *type)
{
    g_autoptr(GPtrArray) all = dio_graph_list(dio_scene_get_graph(scene), type);
    return all->len;
}

static DioParticles *find_by_rate(DioScene *scene, double rate)
{
    g_autoptr(GPtrArray) all = dio_graph_list(dio_scene_get_graph(scene), &dio_particles_type);

    for (guint i = 0; i < all->len; i++)
        if (fabs(((DioParticles *) all->pdata[i])->emission.rate - rate) < 1e-3)
            return all->pdata[i];
    g_assert_not_reached();
}

static DioVec3 find_source(const DioParticles *particles)
{
    DioMat4 world;

    dio_node_find_world(dio_links_target(&particles->source, 0), &world);
    return dio_mat4_column(&world, 3);
}

static void check_embers(DioScene *scene)
{
    const DioParticles *logs = find_by_rate(scene, 40);
    const DioAcceleration *push = dio_links_target(&logs->forces, 0);
    const DioAirDrag *drag = dio_links_target(&logs->forces, 1);

    g_assert_cmpint(logs->space, ==, DIO_PARTICLES_IN_OWN);
    assert_near(find_source(logs), dio_vec3(5, 0, 0));
    assert_near(logs->emission.center, dio_vec3(1, 0, 1));
    assert_near(logs->emission.extent, dio_vec3(2, 2, 0));
    assert_close(logs->emission.tilt.y, DIO_DEGREES(0.5));
    assert_close(logs->size * dio_life_curve_get(logs->sizes, 0), 0.2);
    assert_close(logs->size * dio_life_curve_get(logs->sizes, 1), 0.8);
    /* An edited parabola is fitted to its keys. */
    g_assert_cmpfloat_with_epsilon(logs->color.a * dio_life_curve_get(logs->opacities, 0.5),
                                   0.5 * 0.75, 0.005);
    assert_close(dio_life_gradient_get(logs->colors, 0.25).g, 0.75);
    g_assert_cmpuint(logs->forces.length, ==, 2);
    assert_near(push->acceleration, dio_vec3(0, 3, 0));
    assert_close(drag->quadratic, 0.2 * G_PI * 0.25 / 2);
}

static void check_campfire(DioScene *scene)
{
    DioParticles *logs = find_by_rate(scene, 40), *vent = find_by_rate(scene, 10);
    const DioParticles *smoke = find_by_rate(scene, 12);

    check_embers(scene);
    g_assert_cmpuint(count_of(scene, &dio_particles_type), ==, 3);
    g_assert_cmpuint(count_of(scene, &dio_opaque_node_type), ==, 0);
    g_assert_cmpuint(count_triangles(scene), ==, 1);
    g_assert_true(dio_links_target(&logs->source, 0) == find(scene, "Logs"));
    g_assert_true(dio_node_choose_use(&logs->node)->owner == find(scene, "Drawn"));
    g_assert_nonnull(dio_node_get_state(&logs->node));
    g_assert_true(dio_links_target(&vent->forces, 0) == dio_links_target(&logs->forces, 0));
    assert_near(find_source(vent), dio_vec3(0, 0, 0));
    assert_close(vent->duration, 3);
    assert_near(smoke->emission.center, dio_vec3(0, 0, 3));
    assert_close(smoke->size, 4);

    dio_scene_update(scene, 3);
    g_assert_cmpfloat_with_epsilon(dio_particles_count(logs, &dio_mat4_identity), 80, 3);
}

static void test_come_in(void)
{
    g_autoptr(DioScene) scene = load_fixture("campfire.osg");
    check_campfire(scene);
}

static void check_original(DioScene *scene)
{
    g_autofree char *text = save_text(scene, "same.osg", NULL);

    assert_contains(text, "rateRange 30 50");
    assert_contains(text, "force 6 0 0");
    assert_contains(text, "osgParticle::SmokeEffect");
    g_assert_cmpuint(count_occurrences(text, "osgParticle::ParticleSystem {"), ==, 1);
    g_assert_cmpuint(count_occurrences(text, "Geode {"), ==, 1);
    g_assert_null(strstr(text, "\"ParticleSystemUpdater\""));
}

static void test_unedited_goes_out_as_it_came(void)
{
    g_autoptr(DioScene) first = load_fixture("campfire.osg");
    g_autoptr(DioScene) saved = export_and_read(first, "saved.diorama", NULL);

    check_original(saved);
    for (gsize i = 0; i < G_N_ELEMENTS(syntaxes); i++) {
        g_autoptr(DioProblems) losses = dio_problems_new();
        g_autoptr(DioScene) copy = export_and_read(saved, syntaxes[i], losses);

        g_assert_cmpuint(dio_problems_count(losses), ==, 0);
        check_campfire(copy);
        check_original(copy);
    }
}

static void test_version_1_is_revived(void)
{
    g_autoptr(DioScene) scene = load_fixture("campfire.diorama");

    check_campfire(scene);
    check_original(scene);
}

static void test_edits_go_out(void)
{
    g_autoptr(DioScene) scene = load_fixture("campfire.osg");

    dio_object_set_named(find_by_rate(scene, 10), "lifetime", &DIO_VALUE(DOUBLE, .number = 7));
    dio_object_set_named(find_by_rate(scene, 12), "size", &DIO_VALUE(DOUBLE, .number = 9));
    for (gsize i = 0; i < G_N_ELEMENTS(syntaxes); i++) {
        g_autoptr(DioScene) copy = export_and_read(scene, syntaxes[i], NULL);

        check_embers(copy);
        assert_close(find_by_rate(copy, 10)->lifetime, 7);
        assert_near(find_source(find_by_rate(copy, 10)), dio_vec3(0, 0, 0));
        assert_close(find_by_rate(copy, 12)->size, 9);
        g_assert_cmpuint(count_of(copy, &dio_particles_type), ==, 3);
        g_assert_cmpuint(count_of(copy, &dio_opaque_node_type), ==, 0);
        g_assert_cmpuint(count_triangles(copy), ==, 1);
    }
}

/* Its forces stay as they were here, and would turn with it in OpenSceneGraph. */
static void test_turned_program(void)
{
    g_autoptr(DioScene) scene = load_fixture("campfire.osg");

    dio_transform_set_matrix(find(scene, "Tilt"), &dio_mat4_identity);

    g_autoptr(DioScene) copy = export_and_read(scene, "out.osgt", NULL);
    check_embers(copy);
}

static void take_out(DioScene *scene, gpointer node)
{
    DioLink *use = dio_node_choose_use(node);

    dio_object_splice(use->owner, dio_link_get_field(use), dio_link_get_index(use), 1, NULL, 0);
    dio_graph_remove(dio_scene_get_graph(scene), node);
}

static void test_deleted_and_duplicated(void)
{
    g_autoptr(DioScene) scene = load_fixture("campfire.osg");
    DioParticles *logs = find_by_rate(scene, 40);
    g_autoptr(DioObject) twin = dio_object_copy_values(logs);

    take_out(scene, find_by_rate(scene, 10));
    take_out(scene, find(scene, "Draught"));

    g_autoptr(DioScene) fewer = export_and_read(scene, "fewer.osgb", NULL);
    check_embers(fewer);
    g_assert_cmpuint(count_of(fewer, &dio_particles_type), ==, 2);

    dio_graph_add(dio_scene_get_graph(scene), twin, DIO_ID_RANDOM);
    for (DioLinkIter i = {DIO_OBJECT(logs)}; dio_link_iter_next(&i);)
        dio_object_link(twin, dio_link_get_field(i.link)->name, i.link->target);
    dio_object_link(find(scene, "Drawn"), "children", twin);

    g_autoptr(DioScene) more = export_and_read(scene, "more.osgb", NULL);
    check_embers(more);
    g_assert_cmpuint(count_of(more, &dio_particles_type), ==, 3);
    g_assert_cmpuint(count_of(more, &dio_opaque_node_type), ==, 0);
}

static void test_unknown_placer_stays_kept(void)
{
    g_autoptr(DioScene) scene = load_clean(
        "in.osg", "Group { Geode { osgParticle::ParticleSystem { UniqueID S } }\n"
                  "osgParticle::ModularEmitter { Use S acme::SpiralPlacer { turns 3 } }\n"
                  "osgParticle::ParticleSystemUpdater { Use S } }");
    g_autofree char *text = save_text(scene, "out.osg", NULL);

    g_assert_cmpuint(count_of(scene, &dio_particles_type), ==, 0);
    assert_contains(text, "acme::SpiralPlacer");
}

/* Only .osg holds an effect's own ranges. */
static void test_effect_with_ranges(void)
{
    const char *picture = put_file("puff.ppm", "P6 1 1 255 abc");
    g_autoptr(DioScene) scene = load_with(
        "in.osg", "osgParticle::FireEffect { textFileName \"puff.ppm\" particleDuration 3 }", NULL);
    g_autofree char *text = save_text(scene, "out.osg", NULL);
    g_autoptr(DioScene) copy = export_and_read(scene, "out.osgt", NULL);

    assert_contains(text, "particleDuration 3");
    assert_close(find_by_rate(copy, 12.5)->lifetime, 3);
    g_assert_cmpstr(((DioTexture *) find_only(copy, &dio_texture_type))->file, ==, picture);
}

static void test_trail_stays_in_the_world(void)
{
    g_autoptr(DioScene) scene = make_project(
        "'top': {'type': 'Group', 'children': ['plane']},"
        "'plane': {'type': 'Transform', 'name': 'Plane', 'children': ['trail'], 'state': 'set'},"
        "'set': {'type': 'StateSet', 'name': 'Paint'},"
        "'trail': {'type': 'Particles', 'rate': 1, 'spacing': 0.1},"
        "'time': {'type': 'ElapsedTime', 'speed': 4}",
        "'plane.translation.x': 'time.value'");
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autoptr(DioScene) copy = export_and_read(scene, "out.osgb", losses);
    const DioParticles *trail = find_only(copy, &dio_particles_type);
    gboolean inherits = FALSE;
    DioMat4 world;

    dio_scene_update(copy, 2);
    dio_node_find_world(&trail->node, &world);
    g_assert_true(dio_mat4_near(&world, &dio_mat4_identity, 1e-9));
    assert_near(find_source(trail), dio_vec3(8, 0, 0));
    assert_close(trail->emission.rate, 40);
    g_assert_nonnull(find_problem(losses, "steady rate"));
    for (const DioLink *use = dio_node_choose_use(&trail->node); use;
         use = dio_node_choose_use(DIO_NODE(use->owner)))
        inherits |= dio_object_get_state_set(use->owner) == find(copy, "Paint");
    g_assert_true(inherits);
}

static DioScene *make_particles(const char *fields, const char *others)
{
    g_autofree char *objects = g_strdup_printf(
        "'top': {'type': 'Group', 'children': ['p']}, 'p': {'type': 'Particles', %s}%s", fields,
        others);
    return make_project(objects, "");
}

static void test_burst(void)
{
    g_autoptr(DioScene) scene = make_particles("'rate': 0, 'burst': 1, 'burst-count': 300", "");
    g_autoptr(DioScene) copy = export_and_read(scene, "out.osgb", NULL);
    DioParticles *particles = find_only(copy, &dio_particles_type);

    dio_scene_update(copy, 0.9);
    g_assert_cmpuint(dio_particles_count(particles, &dio_mat4_identity), ==, 0);
    dio_scene_update(copy, 1.1);
    g_assert_cmpfloat_with_epsilon(dio_particles_count(particles, &dio_mat4_identity), 300, 2);
}

static void test_curves_are_fitted(void)
{
    g_autoptr(DioScene) scene =
        make_particles("'opacities': [[0, 0], [0.25, 0.75], [0.5, 1], [0.75, 0.75], [1, 0]],"
                       "'sizes': [[0, 0], [0.5, 1], [1, 0]]",
                       "");
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autoptr(DioScene) copy = export_and_read(scene, "out.osgt", losses);
    const DioParticles *particles = find_only(copy, &dio_particles_type);

    g_assert_cmpfloat(dio_life_curve_get(particles->opacities, 0), <, 0.05);
    g_assert_cmpfloat(dio_life_curve_get(particles->opacities, 0.5), >, 0.9);
    g_assert_cmpfloat(dio_life_curve_get(particles->opacities, 1), <, 0.05);
    g_assert_null(find_problem(losses, "Opacity over Life"));
    g_assert_nonnull(find_problem(losses, "Size over Life"));
}

static void test_forces_come_back(void)
{
    static const char *const forces[] = {
        "'Acceleration', 'acts-on': 'spin', 'acceleration': [0, 0, 90]",
        "'Drag', 'linear': 0.5, 'quadratic': 2, 'wind': [1, 2, 3], 'enabled': false",
        "'Damping', 'acts-on': 'spin', 'speeds': [10, 20], 'loss': [0.25, 0, 1]",
        "'Attractor', 'center': [1, 2, 3], 'reach': 4, 'strength': -2",
        "'Blast', 'radius': 3, 'thickness': 0.5",
        "'Obstacle', 'center': [0, 0, 2], 'slip': 3",
        "'Obstacle', 'center': [0, 0, 2], 'effect': 'remove-inside'",
        "'Obstacle', 'shape': 'triangle', 'center': [1, 1, 1], 'along': [0, 2, 1]",
        "'Obstacle', 'shape': 'disc', 'radius': [1, 2], 'normal': [1, 0, 0]",
        "'Obstacle', 'shape': 'box', 'effect': 'remove-outside', 'tests': 'spin'",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(forces) * G_N_ELEMENTS(syntaxes); i++) {
        g_autofree char *force =
            g_strdup_printf(", 'f': {'type': %s}", forces[i % G_N_ELEMENTS(forces)]);
        g_autoptr(DioScene) scene = make_particles("'forces': ['f']", force);
        g_autoptr(DioScene) copy = export_and_read(scene, syntaxes[i / G_N_ELEMENTS(forces)], NULL);
        DioObject *given = find(scene, "f"), *back = find_only(copy, given->type);

        for (guint at = 0; at < given->type->info->n_fields; at++) {
            const DioField *field = given->type->info->fields[at];
            DioValue a, b;

            for (guint k = 0; k < dio_kind_components(field->kind); k++) {
                dio_object_peek(given, field, &a);
                dio_object_peek(back, field, &b);
                assert_close(dio_value_get_component(&b, k), dio_value_get_component(&a, k));
            }
        }
    }
}

static void test_rain(void)
{
    g_autoptr(DioScene) scene = make_particles("'space': 'eye', 'shape': 'box', 'rate': 4000,"
                                               "'extent': [20, 20, 10], 'speed': [8, 10],"
                                               "'tilt': [180, 180]",
                                               "");
    g_autofree char *text = save_text(scene, "out.osgt", NULL);
    g_autoptr(DioScene) copy = load_clean("in.osgt", text);
    g_autofree char *again = save_text(copy, "again.osgt", NULL);
    const DioParticles *rain = find_only(copy, &dio_particles_type);

    assert_contains(text, "ParticleSpeed -9");
    assert_contains(text, "MaximumParticleDensity 2");
    g_assert_cmpstr(strstr(text, "osgParticle::PrecipitationEffect"), ==,
                    strstr(again, "osgParticle::PrecipitationEffect"));
    g_assert_cmpint(rain->space, ==, DIO_PARTICLES_AROUND_EYE);
    assert_near(rain->emission.extent, dio_vec3(20, 20, 10));
    g_assert_cmpfloat_with_epsilon(rain->emission.rate * rain->lifetime, 8000, 1);
}

static void test_ive_lists_them(void)
{
    g_autoptr(DioScene) scene = load_fixture("campfire.osg");
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autoptr(DioScene) copy = export_and_read(scene, "out.ive", losses);

    g_assert_nonnull(find_problem(losses, "has no “Particles”"));
    g_assert_cmpuint(count_triangles(copy), ==, 1);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/come-in", test_come_in);
    g_test_add_func("/unedited-goes-out-as-it-came", test_unedited_goes_out_as_it_came);
    g_test_add_func("/version-1-is-revived", test_version_1_is_revived);
    g_test_add_func("/edits-go-out", test_edits_go_out);
    g_test_add_func("/turned-program", test_turned_program);
    g_test_add_func("/deleted-and-duplicated", test_deleted_and_duplicated);
    g_test_add_func("/unknown-placer-stays-kept", test_unknown_placer_stays_kept);
    g_test_add_func("/effect-with-ranges", test_effect_with_ranges);
    g_test_add_func("/trail-stays-in-the-world", test_trail_stays_in_the_world);
    g_test_add_func("/burst", test_burst);
    g_test_add_func("/curves-are-fitted", test_curves_are_fitted);
    g_test_add_func("/forces-come-back", test_forces_come_back);
    g_test_add_func("/rain", test_rain);
    g_test_add_func("/ive-lists-them", test_ive_lists_them);
    return g_test_run();
}
