#include "core/error.h"
#include "core/probe.h"
#include "engines/engines.h"
#include "scene/geometry/solids.h"
#include "scene/nodes/transform.h"
#include "tests/common.h"

typedef struct {
    DioObject object;
    double time, a, b, rate, sum;
    guint evaluations;
} Adder;

static void add(DioObject *object)
{
    Adder *self = (Adder *) object;
    self->sum = self->a + self->b + self->rate * self->time;
    self->evaluations++;
}

static const DioField adder_fields[] = {
    {DIO_FIELD("time", DOUBLE, Adder, time), .flags = DIO_FIELD_TIME},
    {DIO_FIELD("a", DOUBLE, Adder, a)},
    {DIO_FIELD("b", DOUBLE, Adder, b)},
    {DIO_FIELD("rate", DOUBLE, Adder, rate)},
    {DIO_FIELD("sum", DOUBLE, Adder, sum), .flags = DIO_FIELD_OUTPUT},
    {0},
};
static const DioType adder_type = {DIO_TYPE("Adder", Adder, &dio_engine_type),
                                   .fields = adder_fields, .evaluate = add};

static gpointer create(DioScene *scene, const DioType *type)
{
    return dio_graph_create(dio_scene_get_graph(scene), type);
}

static DioPort part(gpointer object, const char *name, int component)
{
    DioPort port = dio_port(object, name);
    port.component = component;
    return port;
}

static DioWire *join(DioPort source, DioPort target)
{
    g_assert_true(dio_wire_may_connect(source, target, NULL));
    return dio_wire_connect(source, target);
}

static void set(gpointer object, const char *name, double number)
{
    dio_object_set_named(object, name, &DIO_VALUE(DOUBLE, .number = number));
}

static void test_only_what_is_needed_runs_once(void)
{
    g_autoptr(DioScene) scene = dio_scene_new(NULL);
    Adder *top = create(scene, &adder_type), *left = create(scene, &adder_type),
          *right = create(scene, &adder_type);
    Adder *bottom = create(scene, &adder_type), *unused = create(scene, &adder_type);
    DioTransform *sink = create(scene, &dio_transform_type);
    join(dio_port(top, "sum"), dio_port(left, "a"));
    join(dio_port(top, "sum"), dio_port(right, "a"));
    join(dio_port(top, "sum"), dio_port(unused, "a"));
    join(dio_port(left, "sum"), dio_port(bottom, "a"));
    join(dio_port(right, "sum"), dio_port(bottom, "b"));
    join(dio_port(bottom, "sum"), dio_port(sink, "translation"));

    set(top, "a", 2);
    set(top, "b", 1);
    g_assert_cmpuint(top->evaluations, ==, 0);
    dio_scene_update(scene, 0);
    dio_scene_update(scene, 0);
    assert_vec3(sink->translation, 6, 6, 6);
    g_assert_cmpuint(dio_scene_get_graph(scene)->evaluations, ==, 4);

    set(left, "b", 10);
    dio_scene_update(scene, 0);
    assert_vec3(sink->translation, 16, 16, 16);
    g_assert_cmpuint(top->evaluations, ==, 1);
    g_assert_cmpuint(right->evaluations, ==, 1);
    g_assert_cmpuint(left->evaluations, ==, 2);
    g_assert_cmpuint(bottom->evaluations, ==, 2);
    g_assert_cmpuint(unused->evaluations, ==, 0);
}

static void test_a_long_chain(void)
{
    const int length = 100000;
    g_autoptr(DioScene) scene = dio_scene_new(NULL);
    Adder *first = create(scene, &adder_type), *last = first;
    for (int i = 0; i < length; i++) {
        Adder *next = create(scene, &adder_type);
        next->b = 1;
        join(dio_port(last, "sum"), dio_port(next, "a"));
        last = next;
    }
    DioTransform *sink = create(scene, &dio_transform_type);
    join(dio_port(last, "sum"), part(sink, "translation", 2));
    dio_scene_update(scene, 0);
    set(first, "a", 5);
    dio_scene_update(scene, 0);
    assert_vec3(sink->translation, 0, 0, length + 5);
    g_assert_false(dio_wire_may_connect(dio_port(last, "sum"), dio_port(first, "b"), NULL));
}

static void test_authored_values_are_kept(void)
{
    g_autoptr(DioScene) scene = dio_scene_new(NULL);
    Adder *clock = create(scene, &adder_type);
    DioTransform *sink = create(scene, &dio_transform_type);
    clock->rate = 1;
    sink->translation = dio_vec3(4, 5, 6);
    g_assert_false(dio_scene_is_animated(scene));
    DioWire *wire = join(dio_port(clock, "sum"), part(sink, "translation", 2));
    g_assert_true(dio_scene_is_animated(scene));
    dio_scene_update(scene, 9);
    assert_vec3(sink->translation, 4, 5, 9);

    dio_object_set_named(sink, "translation", &DIO_VALUE(VEC3, .vec3 = {1, 2, 3}));
    dio_scene_update(scene, 9);
    assert_vec3(sink->translation, 1, 2, 9);
    dio_wire_disconnect(wire);
    assert_vec3(sink->translation, 1, 2, 3);
}

static void test_driven_values_stay_in_range(void)
{
    g_autoptr(DioScene) scene = dio_scene_new(NULL);
    Adder *source = create(scene, &adder_type);
    DioSphere *sphere = create(scene, &dio_sphere_type);
    join(dio_port(source, "sum"), dio_port(sphere, "segments"));
    join(dio_port(source, "sum"), dio_port(sphere, "center"));
    set(source, "a", -7);
    dio_scene_update(scene, 0);
    g_assert_cmpint(sphere->segments, ==, 3);
    set(source, "a", G_MAXDOUBLE);
    set(source, "b", G_MAXDOUBLE);
    dio_scene_update(scene, 0);
    assert_vec3(sphere->solid.center, 0, 0, 0);
}

static void test_cycles_and_mismatches_are_named(void)
{
    g_autoptr(DioScene) scene = dio_scene_new(NULL);
    DioObject *arm = create(scene, &dio_transform_type), *sum = create(scene, &adder_type);
    arm->name = g_strdup("Arm");
    sum->name = g_strdup("Sum");
    join(part(arm, "translation", 0), dio_port(sum, "a"));
    join(dio_port(sum, "sum"), dio_port(arm, "scale"));

    g_autoptr(GError) cycle = NULL, mismatch = NULL;
    g_assert_false(
        dio_wire_may_connect(dio_port(arm, "scale"), dio_port(arm, "translation"), &cycle));
    g_assert_error(cycle, DIO_ERROR, DIO_ERROR_CYCLE);
    assert_contains(cycle->message, "Arm.translation → Sum.a → Arm.scale → Arm.translation");
    g_assert_false(dio_wire_may_connect(dio_port(sum, "sum"), dio_port(arm, "matrix"), &mismatch));
    assert_contains(mismatch->message, "Sum.sum (double) does not fit Arm.matrix (matrix)");
}

static void test_playing_agrees_with_jumping(void)
{
    g_autoptr(DioScene) scene = dio_scene_new(NULL);
    Adder *clock = create(scene, &adder_type), *unused = create(scene, &adder_type);
    DioTransform *sink = create(scene, &dio_transform_type);
    clock->rate = 1;
    join(dio_port(clock, "sum"), dio_port(unused, "a"));
    DioWire *wire = join(dio_port(clock, "sum"), part(sink, "translation", 0));
    for (int frame = 0; frame < 2000; frame++) {
        const int event = g_rand_int_range(common_random(), 0, 12);
        if (event == 0)
            set(clock, "a", frame);
        if (event == 1 && wire)
            dio_wire_disconnect(g_steal_pointer(&wire));
        if (event == 2 && !wire)
            wire = join(dio_port(clock, "sum"), part(sink, "translation", 0));
        const guint before = unused->evaluations;
        dio_scene_update(scene, frame);
        g_assert_cmpfloat(sink->translation.x, ==, wire ? clock->a + frame : 0);
        g_assert_cmpuint(unused->evaluations, ==, before);
        DioValue sum;
        if (event == 3) {
            dio_object_peek(unused, dio_object_find_field(unused, "sum"), &sum);
            g_assert_cmpfloat(sum.number, ==, clock->a + frame);
        }
    }
}

static void test_a_probe_leaves_the_present(void)
{
    g_autoptr(DioScene) scene = dio_scene_new(NULL);
    Adder *clock = create(scene, &adder_type);
    DioTransform *sink = create(scene, &dio_transform_type);
    clock->rate = 2;
    join(dio_port(clock, "sum"), part(sink, "translation", 0));
    dio_scene_update(scene, 1);
    const DioPort port = dio_port(sink, "translation");
    DioProbe *probe = dio_probe_new(&port, 1);
    dio_probe_seek(probe, 10);
    assert_vec3(sink->translation, 20, 0, 0);
    dio_probe_free(probe);
    assert_vec3(sink->translation, 2, 0, 0);
}

static void test_ports_by_dotted_name(void)
{
    g_autoptr(DioScene) scene = dio_scene_new(NULL);
    DioObject *cube = create(scene, &dio_transform_type), *sum = create(scene, &adder_type);
    cube->name = g_strdup("Cube.001");
    sum->name = g_strdup("Sum.2");
    DioPort port;
    g_assert_true(dio_port_parse(dio_scene_get_graph(scene), "Cube.001.scale.y", &port, NULL));
    g_assert_true(dio_port_equal(port, part(cube, "scale", 1)));
    g_assert_true(dio_port_parse(dio_scene_get_graph(scene), "Sum.2.a", &port, NULL));
    g_assert_true(dio_port_equal(port, dio_port(sum, "a")));
    g_assert_false(dio_port_parse(dio_scene_get_graph(scene), "Cube.001.scale.w", &port, NULL));
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    dio_type_register(&adder_type);
    g_test_add_func("/wire/only-what-is-needed-runs-once", test_only_what_is_needed_runs_once);
    g_test_add_func("/wire/a-long-chain", test_a_long_chain);
    g_test_add_func("/wire/authored-values-are-kept", test_authored_values_are_kept);
    g_test_add_func("/wire/driven-values-stay-in-range", test_driven_values_stay_in_range);
    g_test_add_func("/wire/cycles-and-mismatches-are-named", test_cycles_and_mismatches_are_named);
    g_test_add_func("/wire/a-probe-leaves-the-present", test_a_probe_leaves_the_present);
    g_test_add_func("/wire/ports-by-dotted-name", test_ports_by_dotted_name);
    g_test_add_func("/wire/playing-agrees-with-jumping", test_playing_agrees_with_jumping);
    return common_run();
}
