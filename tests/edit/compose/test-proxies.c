#include "models.h"

#include "core/wire.h"
#include "edit/compose/proxies.h"
#include "edit/compose/references.h"
#include "scene/nodes/group.h"
#include "scene/nodes/shape.h"

static void test_embed(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    const char *path = put_box("hut.osg", 1, 2, 3);
    guint count;

    add_models(document, (DioImportOptions){.lay_out = TRUE}, path, path, NULL);
    const DioAabb box = measure(SCENE(document), 0);
    g_autofree char *before = describe_document(document);

    g_assert_true(dio_edit_embed(document, dio_document_get_selected(document), &count, NULL));
    g_assert_cmpuint(count, ==, 2);
    g_assert_cmpuint(count_objects(document, &dio_proxy_type), ==, 0);
    g_assert_cmpuint(count_objects(document, &dio_shape_type), ==, 1);
    assert_near(measure(SCENE(document), 0).max, box.max);
    assert_one_step(document, before);
    g_assert_false(dio_edit_embed(document, dio_document_get_selected(document), &count, NULL));
}

static void test_extract(gconstpointer name)
{
    g_autoptr(DioDocument) document = dio_document_new();
    g_autoptr(DioProblems) losses = dio_problems_new();

    add_models(document, (DioImportOptions){TRUE, .lay_out = TRUE}, put_box("a.osg", 1, 2, 3),
               put_box("b.osg", 4, 5, 6), put_box("c.osg", 7, 8, 9), NULL);
    const DioAabb box = measure(SCENE(document), 0);
    g_autofree char *before = describe_document(document);

    select_named(document, "a", "b", NULL);
    g_assert_true(dio_edit_extract_to_file(document, dio_document_get_selected(document),
                                           locate(name), losses, NULL));
    assert_one_step(document, before);

    /* A lone Transform stays, so that the file has the model at its own origin. */
    select_named(document, "c", NULL);
    g_assert_true(dio_edit_extract_to_file(document, dio_document_get_selected(document),
                                           locate("c.diorama"), losses, NULL));
    assert_near(
        measure(dio_proxy_get_scene(dio_path_find_proxy(dio_document_get_primary(document))), 0)
            .max,
        dio_vec3(7, 8, 9));

    g_assert_cmpuint(dio_problems_count(losses), ==, 0);
    g_assert_cmpuint(count_objects(document, &dio_shape_type), ==, 0);
    g_assert_cmpuint(count_triangles(SCENE(document)), ==, 36);
    assert_near(measure(SCENE(document), 0).min, box.min);
    assert_near(measure(SCENE(document), 0).max, box.max);
}

static void test_extract_fails_whole(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    g_autoptr(GError) error = NULL;

    add_models(document, (DioImportOptions){TRUE}, put_box("a.osg", 1, 1, 1),
               put_box("b.osg", 1, 1, 1), put_box("c.osg", 1, 1, 1), NULL);
    dio_edit_connect(document, dio_port(find(SCENE(document), "a"), "scale"),
                     dio_port(find(SCENE(document), "c"), "scale"), NULL);
    g_autofree char *before = describe_document(document);

    select_named(document, "a", "b", NULL);
    g_assert_false(dio_edit_extract_to_file(document, dio_document_get_selected(document),
                                            locate("wired.diorama"), NULL, &error));
    assert_contains(error->message, "a.scale");

    select_named(document, "b", NULL);
    g_autofree char *nowhere = g_build_filename(locate("absent"), "b.diorama", NULL);
    g_assert_false(dio_edit_extract_to_file(document, dio_document_get_selected(document), nowhere,
                                            NULL, NULL));

    g_autofree char *after = describe_document(document);
    g_assert_cmpstr(after, ==, before);
}

static void test_extract_keeps_a_character_whole(void)
{
    g_autofree char *text = g_strdelimit(
        g_strdup("{'format': 'diorama', 'version': 1, 'root': 'world', 'objects': {"
                 "'world': {'type': 'Group', 'children': ['actor']},"
                 "'actor': {'type': 'Group', 'name': 'actor', 'children': ['body', 'bones']},"
                 "'body': {'type': 'RiggedShape', 'name': 'body', 'skin': 'skin'},"
                 "'bones': {'type': 'Group', 'name': 'bones', 'children': ['hip']},"
                 "'hip': {'type': 'Transform', 'name': 'Hip'},"
                 "'skin': {'type': 'Skin', 'joints': ['hip']}}}"),
        "'", '"');
    g_autoptr(DioDocument) document =
        dio_document_open(put_file("stage.diorama", text), NULL, NULL);
    static const char *const halves[] = {"body", "bones"};

    for (gsize i = 0; i < G_N_ELEMENTS(halves); i++) {
        g_autoptr(GError) error = NULL;
        select_named(document, halves[i], NULL);
        g_assert_false(dio_edit_extract_to_file(document, dio_document_get_selected(document),
                                                locate("half.diorama"), NULL, &error));
        assert_contains(error->message, "“Hip”");
    }
    select_named(document, "actor", NULL);
    g_assert_true(dio_edit_extract_to_file(document, dio_document_get_selected(document),
                                           locate("actor.diorama"), NULL, NULL));
}

static void assert_not_added(DioDocument *document, const char *path)
{
    g_autoptr(DioImport) import = dio_import_new(document, PROXIES);

    dio_import_add(import, path, 1, DIO_UP_Z);
    g_assert_true(dio_import_load(import, NULL, NULL));
    g_assert_false(dio_import_apply(import, document, dio_document_get_primary(document), NULL));
    g_assert_nonnull(find_problem(dio_import_get_problems(import), "include itself"));
}

static void test_never_includes_itself(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(GError) error = NULL;
    const char *own = locate("own.diorama"), *part = locate("part.diorama");
    const char *outer = put_file("outer.osg", "ProxyNode { FileNameList 1 { own.diorama } }");

    add_models(document, (DioImportOptions){TRUE}, put_box("a.osg", 1, 1, 1), NULL);
    g_assert_true(
        dio_edit_extract_to_file(document, dio_document_get_selected(document), part, NULL, NULL));
    g_assert_true(dio_document_save(document, own, NULL));

    /* By insert. */
    assert_not_added(document, own);
    assert_not_added(document, outer);
    g_assert_false(run_chore(document, dio_relinking_new(part, own, &dio_proxy_type), NULL));
    g_assert_false(run_chore(document, dio_relinking_new(part, outer, &dio_proxy_type), NULL));
    select_named(document, "a", NULL);
    g_assert_false(
        dio_edit_extract_to_file(document, dio_document_get_selected(document), own, NULL, NULL));
    g_assert_false(
        dio_edit_extract_to_file(document, dio_document_get_selected(document), part, NULL, NULL));

    /* By Save As. */
    g_assert_false(dio_document_save(document, part, &error));
    g_assert_error(error, DIO_ERROR, DIO_ERROR_CYCLE);
    g_assert_cmpuint(count_triangles(SCENE(document)), ==, 12);

    /* By load. */
    put_file("second.osg", "ProxyNode { FileNameList 1 { first.osg } }");
    g_autoptr(DioScene) loop =
        load_with("first.osg", GEODE "ProxyNode { FileNameList 1 { second.osg } }", problems);
    g_assert_nonnull(find_problem(problems, "include itself"));
    g_assert_cmpuint(count_triangles(loop), ==, 1);
}

/* A unit box about the origin, which the clip Stay keeps there and Go takes to @x in a second. */
static const char *put_walker(int x)
{
    g_autofree char *text = g_strdup_printf(
        "{'format': 'diorama', 'version': 1, 'root': 'body', 'objects': {"
        "'body': {'type': 'Transform', 'children': ['shape']},"
        "'shape': {'type': 'Shape', 'geometry': ['box']},"
        "'box': {'type': 'Box', 'size': [1, 1, 1]},"
        "'stay': {'type': 'Clip', 'name': 'Stay', 'active': true},"
        "'go': {'type': 'Clip', 'name': 'Go', 'order': 1},"
        "'keys': {'type': 'Keyframes', 'value-type': 'vec3', 'times': [0, 1], 'clip': 'go',"
        " 'values': [[0, 0, 0], [%d, 0, 0]], 'targets': [{'use': 'body', 'field': 'translation'}]}"
        "}}",
        x);
    return put_file("walker.diorama", g_strdelimit(text, "'", '"'));
}

static DioProxy *add_walker(DioDocument *document, const char *path, const char *clip)
{
    DioNode *proxy = dio_edit_create_proxy(document, path);

    g_assert_true(dio_edit_set_named(document, proxy, "clip", &DIO_VALUE_STRING(clip), NULL));
    dio_edit_link(document, dio_scene_get_root(SCENE(document)), dio_group_children_field(),
                  DIO_APPEND, proxy, NULL);
    return (DioProxy *) proxy;
}

/* Half way, one stands at the origin and another is at @x. */
static void assert_walkers(DioScene *scene, double x)
{
    assert_near(measure(scene, 0.5).min, dio_vec3(-0.5, -0.5, -0.5));
    assert_near(measure(scene, 0.5).max, dio_vec3(x + 0.5, 0.5, 0.5));
}

static void test_clip(void)
{
    static const char *const copies[] = {"copy.diorama", "copy.glb", "copy.osg", "copy.osgt"};
    g_autoptr(DioDocument) document = dio_document_new();
    const char *path = put_walker(8);
    DioProxy *plain = add_walker(document, path, ""), *going = add_walker(document, path, "Go");
    DioProxy *other = add_walker(document, path, "Go");

    assert_walkers(SCENE(document), 4);
    g_assert_true(dio_proxy_get_scene(going) == dio_proxy_get_scene(other));
    g_assert_true(dio_edit_set_named(document, other, "clip", &DIO_VALUE_STRING(""), NULL));
    g_assert_null(other->clip);
    g_assert_true(dio_proxy_get_scene(plain) == dio_proxy_get_scene(other));
    dio_document_undo(document);
    g_assert_true(dio_proxy_get_scene(going) == dio_proxy_get_scene(other));

    g_autoptr(GPtrArray) references = dio_list_references(document);
    g_autoptr(GHashTable) stale = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(stale, (char *) put_walker(12));
    g_assert_true(run_chore(document, dio_reloading_new(document, references, stale), NULL));
    assert_walkers(SCENE(document), 6);
    g_assert_cmpuint(dio_scene_count_graphs(SCENE(document)), ==, 3);

    for (guint i = 0; i < G_N_ELEMENTS(copies); i++) {
        g_autoptr(DioProblems) problems = dio_problems_new();
        g_autoptr(GError) error = NULL;
        const char *place = locate(copies[i]);
        g_assert_true(dio_scene_save(SCENE(document), place, problems, NULL));
        g_autoptr(DioScene) copy = dio_scene_load(place, problems, NULL, &error);
        g_assert_no_error(error);
        assert_walkers(copy, 6);
    }

    g_assert_true(dio_edit_embed_file(document, path, NULL));
    g_assert_cmpuint(count_objects(document, &dio_proxy_type), ==, 0);
    assert_walkers(SCENE(document), 6);
}

static void test_wrong_clip(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    g_autoptr(DioProblems) problems = dio_problems_new();

    add_walker(document, put_walker(8), "Run");
    add_walker(document, put_box("still.osg", 0.1, 0.1, 0.1), "Run");
    dio_scene_check(SCENE(document), problems);
    g_assert_nonnull(find_problem(problems, "no clip “Run”: the file has Stay, Go"));
    g_assert_nonnull(find_problem(problems, "the file has none"));
    assert_walkers(SCENE(document), 0);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/embed", test_embed);
    g_test_add_data_func("/extract/project", "pair.diorama", test_extract);
    g_test_add_data_func("/extract/osg", "pair.osg", test_extract);
    g_test_add_func("/extract/fails-whole", test_extract_fails_whole);
    g_test_add_func("/extract/extract-character", test_extract_keeps_a_character_whole);
    g_test_add_func("/clip/chosen", test_clip);
    g_test_add_func("/clip/wrong", test_wrong_clip);
    g_test_add_func("/never-includes-itself", test_never_includes_itself);
    return g_test_run();
}
