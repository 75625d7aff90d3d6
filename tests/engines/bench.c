#include "bench.h"

static DioScene *scene;

void bench_init(int *argc, char ***argv)
{
    g_setenv("TZ", "UTC", TRUE);
    g_test_init(argc, argv, NULL);
    dio_scene_register_types();
    dio_engines_register_types();
}

static void run(gconstpointer test)
{
    const gsize live = dio_object_count_live();

    scene = dio_scene_new(NULL);
    ((void (*)(void)) test)();
    g_clear_pointer(&scene, dio_object_unref);
    g_assert_cmpuint(dio_object_count_live(), ==, live);
}

void bench_add(const char *path, void (*test)(void))
{
    g_test_add_data_func(path, (gconstpointer) test, run);
}

DioGraph *bench_graph(void)
{
    return dio_scene_get_graph(scene);
}

gpointer bench_make(const DioType *type, DioValueType value_type)
{
    DioObject *object = dio_graph_create(bench_graph(), type);
    if (type->info->retypes)
        bench_set(object, "value-type", value_type);
    return object;
}

DioKeyframes *bench_track(DioValueType type, const double *times, gconstpointer values,
                          gsize n_keys)
{
    DioKeyframes *track = bench_make(&dio_keyframes_type, type);
    const DioKind kind = dio_value_type_to_kind(type);
    g_auto(DioValue) when = DIO_VALUE_ARRAY(DOUBLE, g_bytes_new(times, n_keys * sizeof(double)));
    g_auto(DioValue) what = {kind, TRUE,
                             .array = g_bytes_new(values, n_keys * dio_kind_size(kind))};

    dio_object_set_named(track, "times", &when);
    dio_object_set_named(track, "values", &what);
    return track;
}

void bench_set(gpointer object, const char *field, double number)
{
    dio_object_set_named(object, field, &DIO_VALUE(DOUBLE, .number = number));
}

void bench_set_text(gpointer object, const char *field, const char *text)
{
    dio_object_set_named(object, field, &DIO_VALUE_STRING(text));
}

void bench_wire(gpointer source, const char *output, gpointer target, const char *input)
{
    g_assert_true(dio_wire_may_connect(dio_port(source, output), dio_port(target, input), NULL));
    dio_wire_connect(dio_port(source, output), dio_port(target, input));
}

guint bench_count_problems(gpointer object)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    dio_object_check(object, problems);
    return dio_problems_count(problems);
}

DioValue bench_get(gpointer object, const char *field, double time)
{
    DioValue value;
    dio_graph_set_time(bench_graph(), time);
    dio_object_peek(object, dio_object_find_field(object, field), &value);
    return value;
}

double bench_number(gpointer object, double time)
{
    const DioValue value = bench_get(object, "value", time);
    return dio_value_get_component(&value, 0);
}

const char *bench_text(gpointer object, double time)
{
    const DioValue value = bench_get(object, "value", time);
    return dio_value_get_string(&value);
}
