/* Every registered operation, by its descriptor alone. A new one needs a line in `uses`. */
#include "edit/operations/arguments.h"
#include "edit/operations/registry.h"
#include "edit/query.h"
#include "tests/common.h"

#include <glib/gstdio.h>

/* Each changes the sample. Files are named from its folder. */
static const struct {
    const char *operation, *query, *arguments;
} uses[] = {
    {"add", "room", "type=Sphere"},
    {"add", "a", "type=TouchSensor"},
    {"rename", "type:Material", "pattern=M##"},
    {"delete", "Lamp ?"},
    {"delete", "type:Engine"},
    {"duplicate", "Lamp ?"},
    {"instance", "a"},
    {"make-unique", "a"},
    {"group", "Lamp ?"},
    {"ungroup", "room"},
    {"reorder", "a", "later=true"},
    {"move-into", "b", "group=room"},
    {"wrap", "Lamp ?", "type=LOD"},
    {"crop", "Lamp ?", "corners=[[0,0],[5,0],[2,3]]"},
    {"place-at", "b", "coordinates=30,40,5 as=system"},
    {"hinge", "b", "axis=z side=min-x"},
    {"add-set", "gear", "name=Half"},
    {"rename-set", "gear", "set=1 name=Out"},
    {"remove-set", "gear", "set=0"},
    {"show-in-set", "beacon", "set=1 on=false"},
    {"place-lights", "lane", "spacing=2 width=3"},
    {"blink", "beacon", "runs=true"},
    {"drop-to-surface", "b"},
    {"repeat", "b", "count-y=2 spacing-y=2.5 instances=false"},
    {"scatter", "b", "surface=ball count=7"},
    {"expand-scatter", "wood"},
    {"follow-path", "b", "speed=2"},
    {"chase-camera", "a", "lag=1"},
    {"place-pivot", "b", "edge=min"},
    {"align", "Lamp ?", "axis=z edge=max"},
    {"distribute", "Lamp ?"},
    {"add-state", "b", "type=LineWidth"},
    {"share-state", "Lamp ?"},
    {"unshare-state", "shape"},
    {"make-materials-physical", "world"},
    {"convert-material", "red"},
    {"paint", "b", "color=[0,1,0,1]"},
    {"show-camera", "b", "mirror=true"},
    {"add-program", "Lamp ?", "template=wave"},
    {"add-uniform", "b", "name=lamps[1].color type=vec3 length=2"},
    {"add-define", "b", "name=FAST value=1"},
    {"add-needed-uniforms", "room"},
    {"add-shader", "program", "stage=vertex"},
    {"extract-shader", "shader", "file=out.frag"},
    {"embed-shader", "shader"},
    {"make-lod", "Lamp ?"},
    {"generate-levels", "ball"},
    {"embed", "part"},
    {"extract", "b", "file=out.diorama"},
    {"add-other-scenes", "world"},
    {"relink-files", "world", "folder=../outside"},
    {"collect-files", "world"},
    {"add-particles", "b", "preset=trail"},
    {"add-key", "b"},
    {"drive", "Lamp ?", "field=scale.x engine=Oscillator"},
    {"connect", "b", "field=translation source=c.translation"},
    {"disconnect", "a", "field=translation"},
    {"new-clip", "a"},
    {"duplicate-clip", "walk"},
    {"activate-clip", "rest"},
    {"delete-clip", "walk"},
};

static const char sample[] =
    "'world': {'type': 'Group', 'children': ['a', 'b', 'c', 'room', 'part', 'lost', 'wood', "
    "'gear']},"
    "'wood': {'type': 'Scatter', 'count': 3, 'children': ['tree']}, 'tree': {'type': 'Group'},"
    "'a': {'type': 'Transform', 'name': 'Lamp A', 'children': ['shape']},"
    "'b': {'type': 'Transform', 'name': 'Lamp B', 'translation': [2, 0, 4], 'children': ['shape']},"
    "'c': {'type': 'Transform', 'name': 'Lamp C', 'translation': [9, 0, 1], 'children': ['shape']},"
    "'room': {'type': 'Transform', 'translation': [0, 7, 0], 'children': ['ball'],"
    "         'state': 'lit'}, 'lit': {'type': 'StateSet', 'attributes': ['program']},"
    "'gear': {'type': 'MultiSwitch', 'sets': ['Up', 'Down'], 'children': ['beacon']},"
    "'beacon': {'type': 'LightPoints', 'positions': [[0, 0, 0], [1, 0, 0]]},"
    "'program': {'type': 'Program', 'shaders': ['shader']},"
    "'shader': {'type': 'Shader', 'stage': 'fragment', 'file': 'tint.frag'},"
    "'shape': {'type': 'Shape', 'geometry': ['box'], 'state': 'look'}, 'box': {'type': 'Box'},"
    "'ball': {'type': 'Shape', 'geometry': ['sphere'], 'state': 'look'}, 'sphere': {'type': "
    "'Sphere'},"
    "'look': {'type': 'StateSet', 'attributes': ['red']}, 'red': {'type': 'Material'},"
    "'part': {'type': 'Proxy', 'file': '../outside/part.diorama'},"
    "'lost': {'type': 'Proxy', 'file': 'gone/part.diorama'}, 'spare': {'type': 'Group'},"
    "'lane': {'type': 'Path', 'points': [[0, 0, 0], [4, 1, 0]]},"
    "'walk': {'type': 'Clip', 'active': true}, 'rest': {'type': 'Clip', 'order': 1},"
    "'keys': {'type': 'Keyframes', 'value-type': 'vec3', 'times': [0, 1],"
    "         'values': [[0, 0, 0], [0, 1, 0]], 'clip': 'walk'}";

/* Its folder becomes the working directory. */
static DioDocument *open_sample(void)
{
    const char *folder = common_new_folder();
    g_autofree char *part = common_project("'world': {'type': 'Group', 'name': 'Part'}", "");
    g_autofree char *text = common_project(sample, "'a.translation': 'keys.value'");
    const char *path = common_write(folder, "home/sample.diorama", text);
    g_autofree char *home = g_path_get_dirname(path);

    common_write(folder, "outside/part.diorama", part);
    common_write(folder, "home/tint.frag",
                 "uniform vec4 tint; void main() { gl_FragColor = tint; }");
    g_assert_cmpint(g_chdir(home), ==, 0);
    DioDocument *document = dio_document_open(path, NULL, NULL);
    g_assert_cmpstr(dio_document_get_path(document), ==, path);
    dio_object_set_named(dio_scene_get_context(dio_document_get_scene(document)), "crs",
                         &DIO_VALUE_STRING("LOCAL"));
    return document;
}

static DioObject *parse(const DioOperation *operation, const char *arguments, GError **error)
{
    g_auto(GStrv) words = g_strsplit(arguments ? arguments : "", " ", 0);
    return dio_arguments_parse(operation, (const char *const *) words, error);
}

static gboolean run(DioDocument *document, const char *name, const char *query, const char *words,
                    GError **error)
{
    DioScene *scene = dio_document_get_scene(document);
    const DioOperation *operation = dio_operation_find(name, NULL);
    g_autoptr(DioObject) arguments = parse(operation, words, error);
    g_autoptr(GPtrArray) objects = query ? dio_query_find(scene, query, NULL) : g_ptr_array_new();
    g_autoptr(GPtrArray) paths = dio_paths_new(), others = g_ptr_array_new();
    g_auto(DioOutcome) outcome = {0};

    g_assert_nonnull(objects);
    dio_query_locate(scene, objects, paths, others);
    return arguments && dio_operation_run(operation, &(DioTargets){document, paths, others},
                                          arguments, &outcome, error);
}

static char *to_text(DioDocument *document)
{
    return common_to_text(dio_document_get_scene(document));
}

static void assert_text(DioDocument *document, const char *expected)
{
    g_autofree char *text = to_text(document);
    g_assert_cmpstr(text, ==, expected);
}

/* Returns the document afterwards, as text. @selected may be NULL. */
static char *run_and_undo(guint use, const char *selected)
{
    g_autoptr(DioDocument) document = open_sample();
    g_autoptr(DioPath) path = selected ? common_path(document, selected) : NULL;
    g_autofree char *before = to_text(document);
    g_autoptr(GError) error = NULL;

    dio_selection_set_one(dio_document_get_selection(document), path);
    g_random_set_seed(1);
    run(document, uses[use].operation, uses[use].query, uses[use].arguments, &error);
    g_assert_no_error(error);

    char *after = to_text(document);
    g_assert_cmpstr(after, !=, before);
    g_assert_cmpuint(dio_document_get_n_steps(document), ==, 1);
    g_assert_nonnull(dio_document_get_step_label(document, 0));
    g_assert_true(dio_document_undo(document));
    assert_text(document, before);
    g_assert_true(dio_document_redo(document));
    assert_text(document, after);
    return after;
}

static void test_runs_and_undoes(gconstpointer data)
{
    const DioOperation *operation = data;
    guint n_uses = 0;

    for (guint i = 0; i < G_N_ELEMENTS(uses); i++) {
        if (!g_str_equal(uses[i].operation, operation->name))
            continue;

        /* The targets decide, whatever is selected. */
        g_autofree char *plain = run_and_undo(i, NULL), *distracted = run_and_undo(i, "3/0");
        g_assert_cmpstr(plain, ==, distracted);
        n_uses++;
    }
    g_assert_cmpuint(n_uses, >, 0);
}

static const char *find_arguments(const DioOperation *operation)
{
    for (guint i = 0; i < G_N_ELEMENTS(uses); i++)
        if (g_str_equal(uses[i].operation, operation->name))
            return uses[i].arguments;
    return NULL;
}

/* It may work or refuse; a refusal has a reason and changes nothing. */
static void try_and_undo(DioDocument *document, const char *name, const char *query,
                         const char *arguments)
{
    g_autofree char *before = to_text(document);
    g_autoptr(GError) error = NULL;

    if (run(document, name, query, arguments, &error))
        dio_document_undo(document);
    else
        g_assert_nonnull(error);
    g_assert_cmpuint(dio_document_get_position(document), ==, 0);
    g_assert_false(dio_document_in_transaction(document));
    assert_text(document, before);
}

static void test_any_target(gconstpointer data)
{
    static const char *const queries[] = {NULL,   "world", "shape", "box",       "keys",
                                          "walk", "spare", "lost",  "type:Node", "type:Object"};
    const DioOperation *operation = data;

    for (guint i = 0; i < G_N_ELEMENTS(queries); i++) {
        g_autoptr(DioDocument) document = open_sample();
        try_and_undo(document, operation->name, queries[i], find_arguments(operation));
    }
}

static void assert_refused(const DioOperation *operation, const char *arguments, const char *reason)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(parse(operation, arguments, &error));
    assert_contains(error->message, reason);
}

static void test_bad_arguments(gconstpointer data)
{
    const DioOperation *operation = data;
    g_autoptr(DioObject) defaults = dio_arguments_new(operation);
    g_autoptr(DioDocument) document = open_sample();

    assert_refused(operation, "nonsense=1", "no parameter “nonsense”");
    assert_refused(operation, "nonsense", "NAME=VALUE");
    for (const DioField *field = defaults->type->fields; field && field->name; field++) {
        g_autofree char *word = g_strdup_printf("%s=nonsense", field->name),
                        *empty = g_strdup_printf("%s=", field->name),
                        *twice = g_strdup_printf("%s %s", word, word),
                        *too_much = g_strdup_printf(field->kind == DIO_KIND_VEC2 ? "%s=[%.0f,1]"
                                                                                 : "%s=%.0f",
                                                    field->name, field->hard.max + 1);

        if (dio_kind_is_text(field->kind)) {
            assert_refused(operation, twice, "twice");
            try_and_undo(document, operation->name, "b", word);
            try_and_undo(document, operation->name, "b", empty);
        } else {
            assert_refused(operation, word, field->name);
            assert_refused(operation, empty, field->name);
        }
        if (field->hard.min < field->hard.max)
            assert_refused(operation, too_much, "above the most allowed");
        if (field->flags & DIO_FIELD_REQUIRED)
            assert_refused(operation, NULL, "must be given");
    }
}

static void test_descriptors_are_whole(void)
{
    g_autoptr(GHashTable) actions = g_hash_table_new(g_str_hash, g_str_equal);

    for (const DioOperation *const *each = dio_operation_list(); *each; each++) {
        const DioOperation *operation = *each;

        g_assert_true(g_regex_match_simple("^[a-z]+(-[a-z]+)*$", operation->name, 0, 0));
        g_assert_true(dio_operation_find(operation->name, NULL) == operation);
        g_assert_true(operation->label && operation->description);
        g_assert_true(operation->prepare ? operation->doing && !operation->run
                                         : operation->run != NULL);
        for (const DioField *field = operation->parameters ? operation->parameters->fields : NULL;
             field && field->name; field++)
            g_assert_true(field->label && field->tooltip && !dio_field_is_reference(field));
        for (const DioMenuItem *item = dio_operation_get_items(operation); item->menu; item++) {
            g_autoptr(DioObject) arguments =
                item->arguments ? dio_arguments_for_item(operation, item, NULL) : NULL;

            g_assert_true(!item->arguments || arguments);
            g_assert_true(
                g_hash_table_add(actions, (gpointer) (item->name ? item->name : operation->name)));
        }
    }
}

static void test_says_why_it_does_not_apply(void)
{
    static const char *const refusals[][3] = {
        {"distribute", "a", "at least 3"},
        {"duplicate", "box", "not a node in the tree"},
        {"duplicate", "spare", "not a node in the tree"},
        {"delete-clip", "a", "is of type Transform, and not Clip"},
        {"unshare-state", "a", "shares no state"},
    };
    g_autoptr(DioDocument) document = open_sample();

    for (guint i = 0; i < G_N_ELEMENTS(refusals); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(run(document, refusals[i][0], refusals[i][1], NULL, &error));
        assert_contains(error->message, refusals[i][2]);
    }
}

static void test_rename_counts(void)
{
    static const char *const names[][2] = {
        {"pattern=TWY_###_L", "TWY_003_L"}, {"pattern=##-####", "03-0003"},
        {"pattern=Door#%s", "Door#%s 3"},   {"pattern=12", "12 3"},
        {"pattern=\"a\\u0020##\"", "a 03"}, {"pattern=", NULL},
    };
    g_autoptr(DioDocument) document = open_sample();

    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        g_assert_true(run(document, "rename", "Lamp*", names[i][0], NULL));
        g_assert_cmpstr(DIO_OBJECT(common_find(document, "c"))->name, ==, names[i][1]);
        dio_document_undo(document);
    }
}

static void add_test(const char *what, const DioOperation *operation, GTestDataFunc test)
{
    g_autofree char *path = g_strdup_printf("/operations/%s/%s", what, operation->name);
    g_test_add_data_func(path, operation, test);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    for (const DioOperation *const *each = dio_operation_list(); *each; each++) {
        add_test("runs-and-undoes", *each, test_runs_and_undoes);
        add_test("any-target", *each, test_any_target);
        add_test("bad-arguments", *each, test_bad_arguments);
    }
    g_test_add_func("/operations/descriptors-are-whole", test_descriptors_are_whole);
    g_test_add_func("/operations/says-why-it-does-not-apply", test_says_why_it_does_not_apply);
    g_test_add_func("/operations/rename-counts", test_rename_counts);
    return common_run();
}
