/* A project saved by a released version opens, whole, in every later one. The fixtures are what
 * that version wrote and knew: they never change. */
#include "formats/formats.h"
#include "formats/json-text.h"
#include "formats/project/json-value.h"
#include "formats/project/project.h"
#include "tests/common.h"

static const char *get_fixture(const char *name)
{
    return g_test_get_filename(G_TEST_DIST, "formats", "fixtures", "version-1", name, NULL);
}

static const char *get_text(json_object *json, const char *key)
{
    return json_object_get_string(json_object_object_get(json, key));
}

static void assert_still_offered(const DioChoice *choices, json_object *names)
{
    for (gsize i = 0; names && i < json_object_array_length(names); i++) {
        const char *name = json_object_get_string(json_object_array_get_idx(names, i));
        g_assert_cmpstr(dio_choices_find(choices, name) < 0 ? NULL : name, ==, name);
    }
}

static void assert_range_not_narrowed(const DioField *field, json_object *then)
{
    if (field->hard.min == field->hard.max)
        return;
    json_object *min = json_object_object_get(then, "min"),
                *max = json_object_object_get(then, "max");
    g_assert_cmpfloat(field->hard.min, <=, min ? json_object_get_double(min) : -G_MAXFLOAT);
    g_assert_cmpfloat(field->hard.max, >=, max ? json_object_get_double(max) : G_MAXFLOAT);
}

/* Files leave out what is at its default, so another default would change what they mean. */
static void assert_same_default(const DioType *type, const DioField *field, json_object *then)
{
    json_object *initial = json_object_object_get(then, "default");
    if (!initial || (type->flags & DIO_TYPE_ABSTRACT))
        return;

    g_autoptr(DioObject) object =
        type == &dio_scene_type ? DIO_OBJECT(dio_scene_new_bare(NULL)) : dio_object_new(type);
    g_auto(DioValue) value = {0};
    g_autoptr(GError) error = NULL;
    dio_value_parse_json(object, field, json_object_to_json_string(initial), NULL, &value, &error);
    g_assert_no_error(error);
    dio_object_set(object, field, &value);
    g_assert_true(dio_object_is_default(object, field));
}

static void check_field(const DioType *type, json_object *then)
{
    const DioField *field = dio_type_find_field(type, get_text(then, "name"));
    g_test_message("%s.%s", type->name, get_text(then, "name"));
    /* Its text moves into this field, as formats/osg/test-migration.c shows. */
    if (g_str_equal(get_text(then, "name"), "foreign")) {
        g_assert_nonnull(dio_type_find_field(type, "foreign-properties"));
        return;
    }
    g_assert_nonnull(field);
    g_assert_cmpstr(dio_kind_name(field->kind), ==, get_text(then, "kind"));
    g_assert_cmpint(!(field->flags & DIO_FIELD_MULTI), ==, !get_text(then, "multiple"));
    if (get_text(then, "target"))
        g_assert_true(dio_type_is_a(dio_type_find(get_text(then, "target")), field->target));
    assert_still_offered(field->choices, json_object_object_get(then, "choices"));
    assert_still_offered(field->keys, json_object_object_get(then, "keys"));
    assert_range_not_narrowed(field, then);

    guint n_types;
    const DioType *const *types = dio_type_list(&n_types);
    for (guint i = 0; i < n_types; i++)
        if (dio_type_is_a(types[i], type))
            assert_same_default(types[i], field, then);
}

static void test_types(void)
{
    g_autoptr(json_object) types = json_object_from_file(get_fixture("types.json"));
    g_assert_cmpuint(json_object_array_length(types), >, 100);
    for (gsize i = 0; i < json_object_array_length(types); i++) {
        json_object *then = json_object_array_get_idx(types, i);
        json_object *fields = json_object_object_get(then, "fields");
        const DioType *type = dio_type_find(get_text(then, "name"));
        g_assert_cmpstr(type ? type->name : NULL, ==, get_text(then, "name"));
        if (get_text(then, "parent"))
            g_assert_true(dio_type_is_a(type, dio_type_find(get_text(then, "parent"))));
        for (gsize j = 0; j < json_object_array_length(fields); j++)
            check_field(type, json_object_array_get_idx(fields, j));
    }
}

static void test_project(gconstpointer name)
{
    const char *path = get_fixture(name);
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(DioScene) scene = dio_scene_load(path, problems, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(dio_problems_count(problems), ==, 0);

    g_autofree char *before = common_read(path);
    g_autoptr(GString) after = g_string_new(NULL);
    dio_project_write(scene, scene->file, after);
    g_string_replace(after, "\"version\": " G_STRINGIFY(DIO_PROJECT_VERSION), "\"version\": 1", 1);
    g_assert_cmpstr(after->str, ==, before);
}

int main(int argc, char **argv)
{
    static const char *const projects[] = {"dashboard.diorama",    "door.diorama",
                                           "orrery.diorama",       "pufferfish.diorama",
                                           "robot-waving.diorama", "sundial.diorama"};
    common_init(&argc, &argv);
    g_test_add_func("/released/1/types", test_types);
    for (gsize i = 0; i < G_N_ELEMENTS(projects); i++) {
        g_autofree char *test = g_strconcat("/released/1/", projects[i], NULL);
        g_test_add_data_func(test, projects[i], test_project);
    }
    return common_run();
}
