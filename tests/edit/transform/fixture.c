#include "fixture.h"

#include "formats/formats.h"
#include "scene/geometry/solids.h"
#include "scene/nodes/shape.h"

static void set_up(Fixture *f, gconstpointer data)
{
    f->document = dio_document_new();
    f->selection = dio_document_get_selection(f->document);
    f->stage = (DioStage){dio_document_get_scene(f->document), &f->view};
    f->root = dio_scene_get_root(f->stage.scene);
    dio_view_init(&f->view, dio_vec3(0, -10, 0), dio_vec3(0, 0, 0), dio_vec3(0, 0, 1), 45, 800,
                  600);
}

static void tear_down(Fixture *f, gconstpointer data)
{
    g_assert_false(dio_document_in_transaction(f->document));
    g_object_unref(f->document);
}

int run_tests(int argc, char **argv, const Test *tests)
{
    g_test_init(&argc, &argv, NULL);
    dio_init();
    for (; tests->path; tests++)
        g_test_add(tests->path, Fixture, NULL, set_up, tests->run, tear_down);
    return g_test_run();
}

gpointer add(Fixture *f, gpointer parent, const char *field, const DioType *type)
{
    dio_document_begin(f->document, "Add");
    gpointer object = dio_edit_create(f->document, type);
    g_assert_nonnull(dio_edit_link(f->document, parent, dio_object_find_field(parent, field),
                                   DIO_APPEND, object, NULL));
    dio_document_commit(f->document);
    return object;
}

void set(Fixture *f, gpointer object, const char *field, const DioValue *value)
{
    g_assert_true(dio_edit_set_named(f->document, object, field, value, NULL));
}

DioTransform *add_box(Fixture *f, gpointer parent, DioVec3 place, DioVec3 size)
{
    DioTransform *transform = add(f, parent, "children", &dio_transform_type);
    gpointer shape = add(f, transform, "children", &dio_shape_type);

    set(f, add(f, shape, "geometry", &dio_box_type), "size", &DIO_VALUE(VEC3, .vec3 = size));
    set(f, transform, "translation", &DIO_VALUE(VEC3, .vec3 = place));
    return transform;
}

void select_node(Fixture *f, gpointer node)
{
    g_autoptr(GPtrArray) paths = dio_path_find_all(f->stage.scene, node, 100);

    dio_selection_add(f->selection, (DioPath **) paths->pdata, paths->len);
}

DioVec3 to_world(Fixture *f, gpointer node, DioVec3 point)
{
    g_autoptr(GPtrArray) paths = dio_path_find_all(f->stage.scene, node, 1);
    DioMat4 world;

    dio_path_get_inner_world(paths->pdata[0], NULL, &world);
    return dio_mat4_transform_point(&world, point);
}
