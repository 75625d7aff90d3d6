#include "fixture.h"

#include "core/error.h"
#include "edit/transform/arrange.h"

static const DioVec3 origin = {0, 0, 0}, unit = {1, 1, 1};

static void test_align_and_distribute(Fixture *f, gconstpointer data)
{
    DioTransform *boxes[] = {
        add_box(f, f->root, dio_vec3(10, 0, 3), dio_vec3(2, 1, 2)),
        add_box(f, f->root, dio_vec3(0, 1, 1), unit),
        add_box(f, f->root, dio_vec3(2, 2, 7), dio_vec3(3, 1, 4)),
    };
    const guint steps = dio_document_get_n_steps(f->document);

    for (guint i = 0; i < G_N_ELEMENTS(boxes); i++)
        select_node(f, boxes[i]);
    g_assert_true(dio_edit_align(f->document, dio_document_get_selected(f->document), &f->stage, 2,
                                 DIO_EDGE_MIN, NULL));
    g_assert_true(dio_edit_distribute(f->document, dio_document_get_selected(f->document),
                                      &f->stage, 0, NULL));
    assert_near(boxes[0]->translation, dio_vec3(10, 0, 1.5));
    assert_near(boxes[1]->translation, dio_vec3(0, 1, 1));
    assert_near(boxes[2]->translation, dio_vec3(4.75, 2, 2.5));
    g_assert_cmpuint(dio_document_get_n_steps(f->document), ==, steps + 2);
}

static void test_drop(Fixture *f, gconstpointer data)
{
    DioTransform *above = add_box(f, f->root, dio_vec3(0, 0, 9), unit);
    DioTransform *overhanging = add_box(f, f->root, dio_vec3(2.3, 0, 9), unit);
    DioTransform *sunk = add_box(f, f->root, dio_vec3(-1.5, 0, 2.7), unit);
    DioTransform *beside = add_box(f, f->root, dio_vec3(9, 0, 9), unit);
    DioTransform *under = add_box(f, f->root, dio_vec3(0, 0, 1), unit);

    add_box(f, f->root, dio_vec3(0, 0, 2.25), dio_vec3(4, 4, 0.5));
    select_node(f, above);
    select_node(f, overhanging);
    select_node(f, beside);
    select_node(f, under);
    select_node(f, sunk);
    g_assert_true(dio_edit_drop_to_surface(f->document, dio_document_get_selected(f->document),
                                           &f->stage, NULL));
    assert_near(above->translation, dio_vec3(0, 0, 3));
    assert_near(overhanging->translation, dio_vec3(2.3, 0, 3));
    assert_near(sunk->translation, dio_vec3(-1.5, 0, 3));
    assert_near(beside->translation, dio_vec3(9, 0, 0.5));
    assert_near(under->translation, dio_vec3(0, 0, 0.5));
}

static void test_drop_what_is_buried(Fixture *f, gconstpointer data)
{
    DioTransform *in_rock = add_box(f, f->root, dio_vec3(0, 0, 2), unit);
    DioTransform *mostly = add_box(f, f->root, dio_vec3(1.2, 0, 4.8), unit);
    DioTransform *under_field = add_box(f, f->root, dio_vec3(9, 0, 3), unit);
    DioTransform *field = add(f, f->root, "children", &dio_transform_type);

    add_box(f, f->root, dio_vec3(0, 0, 3), dio_vec3(4, 4, 4));
    add(f, add(f, field, "children", dio_type_find("Shape")), "geometry", dio_type_find("Plane"));
    set(f, field, "translation", &DIO_VALUE(VEC3, .vec3 = {9, 0, 7}));
    select_node(f, in_rock);
    select_node(f, mostly);
    select_node(f, under_field);
    g_assert_true(dio_edit_drop_to_surface(f->document, dio_document_get_selected(f->document),
                                           &f->stage, NULL));
    assert_near(in_rock->translation, dio_vec3(0, 0, 5.5));
    assert_near(mostly->translation, dio_vec3(1.2, 0, 5.5));
    assert_near(under_field->translation, dio_vec3(9, 0, 7.5));
}

static void test_pivot(Fixture *f, gconstpointer data)
{
    DioTransform *box = add_box(f, f->root, dio_vec3(1, 0, 5), dio_vec3(1, 1, 2));

    set(f, box, "scale", &DIO_VALUE(VEC3, .vec3 = {2, 2, 2}));
    select_node(f, box);
    g_assert_true(dio_edit_place_pivot(f->document, dio_document_get_selected(f->document),
                                       &f->stage, DIO_EDGE_MIN, NULL));
    assert_near(box->translation, dio_vec3(1, 0, 3));
    assert_near(to_world(f, box, unit), dio_vec3(3, 2, 7));
}

static void test_repeat(Fixture *f, gconstpointer data)
{
    const DioLinks *children = dio_node_get_children(f->root);
    DioTransform *box = add_box(f, f->root, origin, unit);
    gpointer shape = dio_links_target(&box->group.children, 0);
    g_autoptr(GError) error = NULL;

    for (guint instances = 0; instances < 2; instances++) {
        select_node(f, box);
        g_assert_true(dio_edit_repeat(f->document, dio_document_get_selected(f->document),
                                      &f->stage, &(DioRepeat){{3, 2, 1}, {2, 5, 9}, instances},
                                      NULL));
        g_assert_cmpuint(children->length, ==, 6);
        g_assert_cmpuint(dio_selection_get_paths(f->selection)->len, ==, 6);
        for (guint i = 1; i < 6; i++) {
            DioTransform *copy = dio_links_target(children, i);
            assert_near(copy->translation, dio_vec3(i % 3 * 2, i < 3 ? 0 : 5, 0));
            g_assert_cmpint(dio_links_target(&copy->group.children, 0) == shape, ==, instances);
        }
        dio_document_undo(f->document);
        g_assert_cmpuint(children->length, ==, 1);
    }

    g_assert_false(dio_edit_repeat(f->document, dio_document_get_selected(f->document), &f->stage,
                                   &(DioRepeat){{10000, 10000, 10000}}, &error));
    g_assert_error(error, DIO_ERROR, DIO_ERROR_LIMIT);
}

int main(int argc, char **argv)
{
    static const Test tests[] = {
        {"/arrange/align-and-distribute", test_align_and_distribute},
        {"/arrange/drop", test_drop},
        {"/arrange/drop-what-is-buried", test_drop_what_is_buried},
        {"/arrange/pivot", test_pivot},
        {"/arrange/repeat", test_repeat},
        {0},
    };

    return run_tests(argc, argv, tests);
}
