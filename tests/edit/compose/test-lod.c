#include "models.h"

#include "edit/compose/lod.h"
#include "edit/compose/simplify.h"
#include "edit/state/value-edit.h"
#include "edit/structure.h"
#include "scene/geometry/mesh.h"
#include "scene/geometry/solids.h"
#include "scene/nodes/proxy.h"
#include "scene/walk/census.h"

#define BALL "Geode { StateSet { Material { } } ShapeDrawable { Sphere { Center 1 1 1 } } }"

#define USUAL ((DioLevelPlan){2, 0.3, 0.08})

static DioChore *generate(DioDocument *document, DioLevelPlan plan)
{
    return dio_generating_new(document, dio_document_get_selected(document), plan, NULL);
}

static DioCensus survey_level(DioLod *lod, guint index)
{
    DioCensus census;
    dio_census_take(&census, dio_links_target(&lod->group.children, index), &dio_mat4_identity);
    return census;
}

static void assert_ranges_follow(DioLod *lod, guint count)
{
    double end = 0;

    g_assert_cmpuint(lod->group.children.length, ==, count);
    for (guint i = 0; i < count; i++) {
        const DioVec2 range = ((DioLodUse *) dio_links_at(&lod->group.children, i)->use)->range;
        g_assert_true(range.x == end && range.y > end);
        end = range.y;
    }
    g_assert_cmpfloat(end, >=, 1e9);
}

static void test_from_selection(void)
{
    g_autoptr(DioDocument) document = dio_document_new();

    add_models(document, (DioImportOptions){.lay_out = TRUE}, put_box("crude.osg", 2, 2, 2),
               put_file("fine.osg", BALL), NULL);
    g_autofree char *before = describe_document(document);
    g_assert_true(dio_edit_make_lod(document, dio_document_get_selected(document), NULL));

    DioLod *lod = find_only(SCENE(document), &dio_lod_type);
    assert_ranges_follow(lod, 2);
    g_assert_true(dio_links_target(&lod->group.children, 0) == find(SCENE(document), "fine"));
    assert_near(survey_level(lod, 1).box.min, survey_level(lod, 0).box.min);
    assert_one_step(document, before);
}

static void test_from_names(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    g_autoptr(GError) error = NULL;

    add_models(document, PROXIES, put_box("a_lod1.osg", 1, 1, 1), put_box("b-LOD0.osg", 1, 1, 1),
               put_box("a_lod0.osg", 1, 1, 1), put_box("b-LOD1.osg", 1, 1, 1),
               put_box("b-LOD2.osg", 1, 1, 1), put_box("tree.osg", 1, 1, 1), NULL);
    select_named(document, NULL);
    g_assert_true(dio_edit_make_lod(document, dio_document_get_selected(document), NULL));

    assert_ranges_follow(find(SCENE(document), "a"), 2);
    assert_ranges_follow(find(SCENE(document), "b"), 3);
    g_assert_true(dio_links_target(dio_node_get_children(find(SCENE(document), "a")), 0) ==
                  find(SCENE(document), "a_lod0"));
    g_assert_cmpuint(dio_node_get_children(dio_scene_get_root(SCENE(document)))->length, ==, 3);

    select_named(document, "tree", NULL);
    g_assert_false(dio_edit_make_lod(document, dio_document_get_selected(document), &error));
    g_assert_error(error, DIO_ERROR, DIO_ERROR_REFUSED);
}

/* A sphere's triangles as a mesh, with or without a vertex of its own for each corner. */
static DioGeometry *make_ball(gboolean faceted)
{
    g_autoptr(DioObject) sphere = dio_object_new(&dio_sphere_type);
    const DioSurface *surface = dio_geometry_get_surface(DIO_GEOMETRY(sphere));
    DioMesh *mesh = dio_object_new(&dio_mesh_type);

    mesh->positions = g_bytes_ref(surface->positions);
    mesh->indices = g_bytes_ref(surface->triangles);
    mesh->normals = g_bytes_ref(surface->normals);
    if (faceted) {
        gsize count;
        const guint32 *indices = dio_bytes_elements(mesh->indices, 3 * sizeof(guint32), &count);
        const float *normals = g_bytes_get_data(surface->normals, NULL);
        float *by_face = g_new(float, 3 * count);

        for (gsize i = 0; i < 3 * count; i++)
            by_face[i] = normals[3 * (gsize) indices[i / 3 * 3] + i % 3] +
                         normals[3 * (gsize) indices[i / 3 * 3 + 1] + i % 3] +
                         normals[3 * (gsize) indices[i / 3 * 3 + 2] + i % 3];
        g_bytes_unref(mesh->normals);
        mesh->normals = g_bytes_new_take(by_face, 3 * count * sizeof(float));
        mesh->normal_binding = DIO_BINDING_PER_PRIMITIVE;
    }
    return DIO_GEOMETRY(mesh);
}

static void test_simplify(void)
{
    for (gboolean faceted = FALSE; faceted <= TRUE; faceted++) {
        g_autoptr(DioObject) ball = DIO_OBJECT(make_ball(faceted));
        g_autoptr(DioObject) simple = DIO_OBJECT(
            dio_simplify_surface(dio_geometry_get_surface(DIO_GEOMETRY(ball)), 0.25, 0.05));
        const DioSurface *before = dio_geometry_get_surface(DIO_GEOMETRY(ball)),
                         *after = dio_geometry_get_surface(DIO_GEOMETRY(simple));
        const float *positions = g_bytes_get_data(after->positions, NULL),
                    *normals = g_bytes_get_data(after->normals, NULL);

        g_assert_cmpuint(dio_surface_count_triangles(after), <,
                         dio_surface_count_triangles(before) * 2 / 5);
        g_assert_cmpfloat(dio_vec3_distance(before->box.max, after->box.max), <, 0.06);
        for (gsize i = 0; i < after->n_vertices; i++)
            g_assert_cmpfloat(dio_vec3_dot(dio_vec3_from_floats(positions + 3 * i),
                                           dio_vec3_from_floats(normals + 3 * i)),
                              >, 0.4);
    }
}

static void test_generate(gconstpointer embed)
{
    g_autoptr(DioDocument) document = dio_document_new();

    add_models(document, (DioImportOptions){embed != NULL}, put_file("ball.osg", BALL),
               put_box("crate.osg", 1, 1, 1), NULL);
    g_autofree char *before = describe_document(document);
    g_assert_true(run_chore(document, generate(document, USUAL), "The levels go from"));

    DioLod *lod = find_only(SCENE(document), &dio_lod_type);
    assert_ranges_follow(lod, 3);
    g_assert_true(dio_links_target(dio_node_get_children(find(SCENE(document), "ball")), 0) == lod);
    g_assert_cmpuint(survey_level(lod, 2).triangles, <, survey_level(lod, 0).triangles / 8);
    g_assert_cmpuint(count_objects(document, dio_type_find("Material")), ==, 1);
    g_assert_cmpuint(count_objects(document, &dio_sphere_type), ==, embed ? 3 : 2);
    assert_one_step(document, before);

    select_named(document, "ball", "crate", NULL);
    g_assert_false(run_chore(document, generate(document, USUAL), NULL));
}

static void test_exported_mesh_keeps_its_name(void)
{
    g_autoptr(DioDocument) document = dio_document_new();

    g_assert_true(
        dio_edit_add(document, dio_document_get_primary(document), &dio_sphere_type, NULL, NULL));
    g_autofree char *before = describe_document(document);
    g_assert_true(run_chore(document, generate(document, USUAL), "The levels go from"));
    assert_one_step(document, before);

    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autofree char *text = save_text(SCENE(document), "a.gltf", losses);
    g_autoptr(DioScene) copy = load_clean("a.gltf", text);
    g_assert_cmpstr(DIO_OBJECT(find_only(copy, dio_type_find("Shape")))->name, ==, "Sphere");
}

/* Two placings of one ball, and a box. */
static DioDocument *open_twins(void)
{
    g_autofree char *text = g_strdup(
        "{'format': 'diorama', 'version': 1, 'root': 'world', 'objects': {"
        "'world': {'type': 'Group', 'children': ['a', 'b', 'c']},"
        "'a': {'type': 'Transform', 'name': 'A', 'translation': [5, 0, 0], 'children': ['ball']},"
        "'b': {'type': 'Transform', 'name': 'B', 'translation': [9, 0, 0], 'children': ['ball']},"
        "'c': {'type': 'Shape', 'name': 'C', 'geometry': ['box']}, 'box': {'type': 'Box'},"
        "'ball': {'type': 'Shape', 'geometry': ['sphere']},"
        "'sphere': {'type': 'Sphere', 'segments': 128}}}");

    return dio_document_open(put_file("twins.diorama", g_strdelimit(text, "'", '"')), NULL, NULL);
}

static DioLod *assert_twins_share_lod(DioDocument *document)
{
    DioLod *lod = find_only(SCENE(document), &dio_lod_type);

    g_assert_true(dio_links_target(dio_node_get_children(find(SCENE(document), "A")), 0) == lod);
    g_assert_true(dio_links_target(dio_node_get_children(find(SCENE(document), "B")), 0) == lod);
    return lod;
}

static void test_make_for_every_use(void)
{
    g_autoptr(DioDocument) document = open_twins();
    g_autofree char *before = describe_document(document);

    select_named(document, "A", "C", NULL);
    g_assert_true(dio_edit_make_lod(document, dio_document_get_selected(document), NULL));

    DioLod *lod = assert_twins_share_lod(document);
    assert_ranges_follow(lod, 2);
    g_assert_cmpfloat_with_epsilon(survey_level(lod, 1).box.max.x, 0.5, 1e-9);
    assert_one_step(document, before);
}

static void type_end(DioDocument *document, DioLod *lod, guint level, guint end, double figure)
{
    g_autoptr(GPtrArray) uses = dio_objects_new_one(dio_links_at(&lod->group.children, level)->use);
    const DioValueEdit edit = {DIO_VALUE_EDIT_COMPONENT, .part = end, .number.operand = figure};

    g_assert_true(dio_edit_values(document, uses, dio_type_find_field(&dio_lod_use_type, "range"),
                                  &edit, NULL));
}

static void test_plan_and_joined_ranges(void)
{
    g_autoptr(DioDocument) document = open_twins();

    select_named(document, "A", NULL);
    g_assert_null(generate(document, (DioLevelPlan){2, 0.1, 0.5}));
    g_assert_true(
        run_chore(document, generate(document, (DioLevelPlan){3, 0.5, 0.02}), "The levels"));

    DioLod *lod = assert_twins_share_lod(document);
    assert_ranges_follow(lod, 4);
    for (guint i = 1; i < 4; i++)
        g_assert_cmpfloat_with_epsilon((double) survey_level(lod, i).triangles /
                                           (double) survey_level(lod, 0).triangles /
                                           pow(0.2, i - 1),
                                       0.5, 0.1);

    type_end(document, lod, 1, 0, 3);
    type_end(document, lod, 1, 1, 44);
    assert_ranges_follow(lod, 4);
    g_assert_cmpfloat(dio_lod_get_range(lod, 0).y, ==, 3);
    g_assert_cmpfloat(dio_lod_get_range(lod, 2).x, ==, 44);
    /* Past the whole of the next level. */
    type_end(document, lod, 0, 1, 50);
    g_assert_cmpfloat(dio_lod_get_range(lod, 1).x, ==, 50);
    g_assert_cmpfloat(dio_lod_get_range(lod, 1).y, ==, 50);
    g_assert_cmpfloat(dio_lod_get_range(lod, 2).x, ==, 50);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/from-selection", test_from_selection);
    g_test_add_func("/from-names", test_from_names);
    g_test_add_func("/every-use", test_make_for_every_use);
    g_test_add_func("/plan-and-joined-ranges", test_plan_and_joined_ranges);
    g_test_add_func("/simplify", test_simplify);
    g_test_add_data_func("/generate/proxy", NULL, test_generate);
    g_test_add_data_func("/generate/embedded", "", test_generate);
    g_test_add_func("/generate/name", test_exported_mesh_keeps_its_name);
    return g_test_run();
}
