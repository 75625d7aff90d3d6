/* Classes that Diorama does not implement go back out as they came in. */
#include "support.h"

#include "scene/nodes/switch.h"
#include "scene/nodes/transform.h"
#include "scene/opaque.h"
#include "scene/sim/multi-switch.h"

/* The text after it has been a project. The caller frees it. */
static char *round_trip(const char *name, const char *text)
{
    g_autoptr(DioScene) scene = load_clean(name, text);
    g_autoptr(DioScene) project = pass_through(scene, "moved/project.diorama");
    g_autofree char *copy_name = g_strconcat("out/", name, NULL);
    g_autoptr(DioScene) copy = pass_through(project, copy_name);

    char *written = save_text(project, copy_name, NULL);
    g_autofree char *again = save_text(copy, copy_name, NULL);
    g_assert_cmpstr(written, ==, again);
    return written;
}

#define PARTICLES                                                                                  \
    "Group {\n acme::Emitter {\n name \"mail@home\"\n rate @3 \"two\nlines\"\n"                    \
    " acme::System {\n UniqueID system\n Template {\n size 1 2\n }\n"                              \
    " StateSet { Material { name paint } }\n }\n }\n"                                              \
    " Geode {\n Use system\n }\n}\n"

static void test_shared_across_roles(void)
{
    g_autofree char *text = round_trip("particles.osg", PARTICLES);

    assert_contains(text, "rate @3 \"two\nlines\"");
    assert_contains(text, "size 1 2");
    assert_contains(text, "name \"paint\"");
    g_assert_cmpuint(count_occurrences(text, "acme::System {"), ==, 1);
    g_assert_cmpuint(count_occurrences(text, "Use System_"), ==, 1);
}

static void test_notices_and_losses(void)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autoptr(DioScene) scene = load_with("particles.osg", PARTICLES, problems);
    g_autofree char *text = save_text(scene, "other.osgt", losses);
    g_autoptr(DioScene) other = load_clean("other.osgt", text);

    g_assert_true(find_problem(problems, "acme::Emitter")->is_notice);
    g_assert_nonnull(find_problem(losses, "acme::Emitter"));
    g_assert_nonnull(find_problem(losses, "acme::System"));
    g_assert_null(strstr(text, "acme"));
    g_assert_cmpuint(((DioGroup *) dio_scene_get_root(other))->children.length, ==, 2);
}

static void test_arrays_and_parts_in_both(void)
{
    g_autofree char *text = round_trip(
        "both.osg",
        "Group {\n StateSet { Light { UniqueID lamp\n light_num 3 } }\n LightSource { Use lamp }\n"
        "Geode { Geometry {\n VertexAttribArray 1 UniqueID v Vec3Array 1 { 7 8 9 }\n"
        " VertexArray Use v\n VertexAttribArray 2 Use v\n"
        " VertexAttribBinding 1 PER_VERTEX\n VertexAttribBinding 2 PER_VERTEX\n } } }");

    g_assert_cmpuint(count_occurrences(text, "light_num 3"), ==, 2);
    g_assert_cmpuint(count_occurrences(text, "7 8 9"), ==, 1);
    assert_contains(text, "VertexAttribArray 1 Use Array_");
    assert_contains(text, "VertexAttribArray 2 Use Array_");
}

static void test_reference_to_ancestor(void)
{
    g_autofree char *text = round_trip(
        "loop.osg", "Group { UniqueID outer\n Group {\n acme::Watcher {\n Use outer\n } } }");

    g_assert_true(g_str_has_prefix(text, "Group {\n  UniqueID Group_1\n"));
    assert_contains(text, "Use Group_1\n");
}

static void test_paths_are_rebased(void)
{
    put_file("shaders/glow.frag", "void main() {}");
    g_autofree char *text =
        round_trip("shader.osg",
                   "Group { StateSet { Program { Shader {\n file \"shaders/glow.frag\"\n } } } }");

    assert_contains(text, "file \"../shaders/glow.frag\"");
}

static void test_order_in_osgt(void)
{
    g_autofree char *text = round_trip(
        "order.osgt",
        OSGT(78) "osg::Geode {\nUniqueID 1\nDrawables 1 {\nosgParticle::ParticleSystem "
                 "{\nUniqueID 2\n"
                 "StateSet TRUE { osg::StateSet { UniqueID 3 } }\nSupportsDisplayList TRUE\n"
                 "UpdateCallback TRUE { acme::Tick { UniqueID 4 } }\n"
                 "DefaultParticleTemplate {\nMass 2\nDrawable FALSE\n}\n} } }");

    /* Later versions have no place for a particle system's state set. */
    assert_contains(text, "#Version 155\n");
    assert_contains(text, "StateSet TRUE");
    assert_contains(text, "SupportsDisplayList TRUE");
    g_assert_true(strstr(text, "StateSet TRUE") < strstr(text, "UpdateCallback"));
    g_assert_true(strstr(text, "SupportsDisplayList") < strstr(text, "Mass 2"));
    g_assert_null(strstr(text, "Drawable FALSE"));
}

static void test_declined(void)
{
    g_autofree char *text = round_trip(
        "patches.osg",
        "Geode { Geometry {\n StateSet { }\n PrimitiveSets 1 { DrawArrays PATCHES 0 3 }\n"
        "VertexArray 3 { 0 0 0 1 0 0 0 1 0 } }\n"
        "ShapeDrawable { CompositeShape { Sphere { Radius 7 } } } }");

    assert_contains(text, "DrawArrays PATCHES 0 3");
    assert_contains(text, "Radius 7");
    g_assert_cmpuint(count_occurrences(text, "StateSet"), ==, 1);
}

static void test_groups_show_children(void)
{
    g_autoptr(DioScene) scene =
        load_clean("groups.osg",
                   "osgFX::SpecularHighlights { osgSim::DOFTransform {\n name joint\n"
                   "PutMatrix { 1 0 0 0 0 1 0 0 0 0 1 0 -1 0 0 1 }\n currentHPR 3.14159265359 0 0\n"
                   "currentScale 1 1 1\n"
                   "osgSim::MultiSwitch {\n ActiveSwitchSet 1\n ValueList 0 { 1 0 }\n ValueList 1 "
                   "{ 0 1 }\n" GEODE GEODE "} } }");
    const DioNode *switched = find_only(scene, &dio_multi_switch_type);

    g_assert_true(((DioOpaqueNode *) dio_scene_get_root(scene))->show_children);
    g_assert_false(dio_node_shows(switched, 0, NULL, &dio_mat4_identity));
    assert_near(measure(scene, 0).max, dio_vec3(2, 0, 1));

    /* A move is not lost, and neither is the class. */
    dio_object_set_named(find(scene, "joint"), "scale", &DIO_VALUE(VEC3, .vec3 = {1, 1, 5}));
    g_autoptr(DioScene) copy = pass_through(scene, "copy.osg");
    g_autofree char *text = save_text(copy, "copy.osg", NULL);
    assert_near(measure(copy, 0).max, dio_vec3(2, 0, 5));
    assert_contains(text, "currentHPR 3.14159265359 0 0");
    assert_contains(text, "ValueList 1 {");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/shared-across-roles", test_shared_across_roles);
    g_test_add_func("/notices-and-losses", test_notices_and_losses);
    g_test_add_func("/arrays-and-parts-in-both", test_arrays_and_parts_in_both);
    g_test_add_func("/reference-to-ancestor", test_reference_to_ancestor);
    g_test_add_func("/paths-are-rebased", test_paths_are_rebased);
    g_test_add_func("/order-in-osgt", test_order_in_osgt);
    g_test_add_func("/declined", test_declined);
    g_test_add_func("/groups-show-children", test_groups_show_children);
    return g_test_run();
}
