#include "building.h"
#include "edit/state/convert.h"
#include "edit/state/paint.h"
#include "edit/state/state-edit.h"
#include "formats/formats.h"
#include "scene/state/physical-material.h"

#define TEXTURE_SLOT dio_entry_of(&dio_texture_type, 0)

static const DioColor orange = {1, 0.5, 0, 1};

static DioPhysicalMaterial *physical_of(gpointer holder)
{
    gpointer material = build_material_of(holder);

    g_assert_true(dio_object_is_a(material, &dio_physical_material_type));
    return material;
}

static void test_shared(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    gpointer boxes[3];

    for (guint i = 0; i < G_N_ELEMENTS(boxes); i++)
        boxes[i] = build_box(document, build_root(document));
    DioMaterial *classic = build_material(document, boxes[0]);
    dio_edit_set_named(document, classic, "diffuse", &DIO_VALUE(COLOR, .color = orange), NULL);
    dio_edit_set_named(document, classic, "name", &DIO_VALUE_STRING("Paint"), NULL);
    for (guint i = 1; i < G_N_ELEMENTS(boxes); i++)
        build_link(document, dio_edit_ensure_state(document, boxes[i], NULL), "attributes",
                   classic);
    gpointer texture =
        build_child(document, dio_object_get_state_set(boxes[2]), "attributes", &dio_texture_type);

    g_autoptr(GPtrArray) nodes = build_list(build_root(document), NULL);
    g_assert_true(dio_edit_make_materials_physical(document, nodes, NULL));
    g_assert_true(physical_of(boxes[0]) == physical_of(boxes[1]));
    g_assert_cmpstr(physical_of(boxes[0])->object.name, ==, "Paint");
    g_assert_cmpfloat(physical_of(boxes[2])->base_color.g, ==, orange.g);
    g_assert_null(dio_map_get_texture(&physical_of(boxes[0])->maps[DIO_MAP_BASE_COLOR]));
    g_assert_true(dio_map_get_texture(&physical_of(boxes[2])->maps[DIO_MAP_BASE_COLOR]) == texture);
    g_assert_false(dio_edit_make_materials_physical(document, nodes, NULL));

    dio_document_undo(document);
    for (guint i = 0; i < G_N_ELEMENTS(boxes); i++)
        g_assert_true(build_material_of(boxes[i]) == classic);
}

static void test_paint_and_back(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    gpointer box = build_box(document, build_root(document));
    g_autoptr(GPtrArray) nodes = build_list(box, NULL);
    DioValue shown;
    DioMixed mixed;

    g_assert_true(dio_edit_convert_material(document, build_material(document, box), NULL));
    g_assert_true(dio_edit_paint(
        document, nodes,
        &(DioValueEdit){DIO_VALUE_EDIT_REPLACE, &DIO_VALUE(COLOR, .color = orange)}, NULL));
    g_assert_cmpfloat(physical_of(box)->base_color.g, ==, orange.g);
    g_assert_true(dio_paint_peek(nodes, &shown, &mixed));
    g_assert_cmpfloat(shown.color.g, ==, orange.g);

    gpointer map = build_child(document, physical_of(box), "base-color-map", &dio_texture_type);
    g_assert_true(dio_edit_convert_material(document, physical_of(box), NULL));
    g_assert_true(build_material_of(box)->object.type == &dio_material_type);
    g_assert_cmpfloat(build_material_of(box)->front.diffuse.g, ==, orange.g);
    g_assert_true(dio_state_set_find(dio_object_get_state_set(box), TEXTURE_SLOT)->target == map);
}

static void test_wired(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    gpointer box = build_box(document, build_root(document));
    DioMaterial *classic = build_material(document, box);
    g_autoptr(GError) error = NULL;

    g_assert_true(
        dio_edit_connect(document, dio_port(box, "scale"), dio_port(classic, "diffuse"), NULL));
    g_assert_false(dio_edit_convert_material(document, classic, &error));
    g_assert_error(error, DIO_ERROR, DIO_ERROR_REFUSED);
    g_assert_true(build_material_of(box) == classic);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    dio_init();
    g_test_add_func("/convert/shared", test_shared);
    g_test_add_func("/convert/paint-and-back", test_paint_and_back);
    g_test_add_func("/convert/wired", test_wired);
    return g_test_run();
}
