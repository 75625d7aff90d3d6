#include "building.h"

#include "edit/state/paint.h"
#include "edit/state/parts.h"
#include "formats/formats.h"
#include "scene/explain/explanation.h"
#include "scene/explain/leaf.h"
#include "scene/nodes/light.h"
#include "scene/nodes/lod.h"

static void assert_parts(DioDocument *document, const GPtrArray *subjects, const char *expected)
{
    g_autoptr(GPtrArray) paths =
        dio_path_find_all(dio_document_get_scene(document), subjects->pdata[0], 1);
    g_autoptr(GArray) parts = dio_subjects_list_parts(subjects, paths);
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < parts->len; i++) {
        const DioSubjectPart *part = &g_array_index(parts, DioSubjectPart, i);
        g_string_append_printf(text, part->folded ? "%s(%s:%u)" : "%s%s:%u", i ? " " : "",
                               part->type->name, part->objects->len);
    }
    g_assert_cmpstr(text->str, ==, expected);
}

static void test_list(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    gpointer root = build_root(document);
    gpointer a = build_box(document, build_child(document, root, "children", &dio_lod_type));
    gpointer b = build_box(document, root);
    g_autoptr(GPtrArray) one = build_list(a, NULL);
    g_autoptr(GPtrArray) two = build_list(b, a, NULL);
    g_autoptr(GPtrArray) lights =
        build_list(build_child(document, root, "children", &dio_point_light_type),
                   build_child(document, root, "children", &dio_directional_light_type), NULL);

    build_material(document, build_shape_of(a));
    assert_parts(document, one, "Transform:1 LodUse:1 Box:1 Material:1 (StateSet:1) (Shape:1)");
    build_box(document, b);
    assert_parts(document, two, "Transform:2 Box:2 Material:1 (Shape:2) (StateSet:1)");
    gpointer keys = dio_edit_create(document, dio_type_find("Keyframes"));
    g_assert_true(dio_edit_connect(document, dio_port(keys, "value"), dio_port(a, "scale"), NULL));
    assert_parts(document, one,
                 "Transform:1 (Keyframes:1) LodUse:1 Box:1 Material:1 (StateSet:1) (Shape:1)");
    assert_parts(document, lights, "Light:2 PointLight:1 DirectionalLight:1");
}

/* A material is shared directly, through its state set, or through an instanced shape. */
static void test_shared_material(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    gpointer root = build_root(document);
    gpointer users[] = {build_box(document, root), build_box(document, root),
                        build_box(document, root),
                        build_child(document, root, "children", &dio_transform_type)};
    gpointer shape = build_shape_of(users[0]);
    DioMaterial *material = build_material(document, shape);

    build_link(document,
               build_child(document, build_shape_of(users[1]), "state", &dio_state_set_type),
               "attributes", material);
    build_link(document, build_shape_of(users[2]), "state", dio_node_get_state(shape));
    build_link(document, users[3], "children", shape);
    for (guint i = 3; i > 0; i--) {
        g_autoptr(GPtrArray) subjects = build_list(users[i], NULL);
        g_assert_cmpuint(dio_object_count_uses(material), ==, i + 1);
        g_assert_true(dio_edit_unshare(document, subjects, dio_document_get_selected(document),
                                       material, NULL));
        g_assert_cmpuint(dio_object_count_uses(build_material_of(build_shape_of(users[i]))), ==, 1);
    }
    g_assert_cmpuint(dio_object_count_uses(material), ==, 1);
    g_assert_true(build_material_of(shape) == material);
}

static void paint_red(DioDocument *document, gpointer node)
{
    g_autoptr(GPtrArray) nodes = build_list(node, NULL);
    const DioValue red = DIO_VALUE(COLOR, .color = {1, 0, 0, 1});
    DioValue shown;
    DioMixed mixed;

    g_assert_true(
        dio_edit_paint(document, nodes, &(DioValueEdit){DIO_VALUE_EDIT_REPLACE, &red}, NULL));
    g_assert_true(dio_paint_peek(nodes, &shown, &mixed));
    g_assert_true(dio_value_equal(&shown, &red));
    g_assert_cmpuint(mixed, ==, 0);
}

static gboolean looks_red(DioDocument *document, gpointer transform)
{
    const DioScene *scene = dio_document_get_scene(document);
    g_autoptr(GPtrArray) paths = dio_path_find_all(scene, transform, 1);
    g_autoptr(DioPath) leaf = dio_path_extend_to_leaf(paths->pdata[0]);
    g_autoptr(DioExplanation) explanation = dio_explanation_new(
        scene, leaf, dio_links_target(dio_node_get_geometry(dio_path_get_node(leaf)), 0));
    const DioMaterial *material = dio_state_get(&explanation->state, &dio_material_type);

    return material && material->front.diffuse.g == 0 && material->color_tracking == DIO_TRACK_OFF;
}

static void test_paint_own_material(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    gpointer box = build_box(document, build_root(document));
    DioMaterial *material = build_material(document, build_shape_of(box));

    dio_edit_set_named(document, material, "color-tracking",
                       &DIO_VALUE(ENUM, .integer = DIO_TRACK_AMBIENT_AND_DIFFUSE), NULL);
    paint_red(document, box);
    g_assert_true(looks_red(document, box));
    g_assert_cmpfloat(material->front.ambient.r, ==, 1);
    g_assert_null(dio_node_get_state(box));
}

/* However materials, state sets and shapes are shared, the group turns red and nothing else does.
 */
static void test_paint_stays_inside(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);

    for (int round = 0; round < 300; round++) {
        g_autoptr(DioDocument) document = dio_document_new();
        gpointer group = build_child(document, build_root(document), "children", &dio_group_type);
        gpointer boxes[5];

        for (int i = 0; i < 5; i++) {
            gpointer parent = i % 2 ? build_root(document) : group;
            gpointer earlier = i ? build_shape_of(boxes[g_rand_int_range(random, 0, i)]) : NULL;
            const int choice = g_rand_int_range(random, 0, i ? 6 : 2);

            if (choice == 5) {
                boxes[i] = build_child(document, parent, "children", &dio_transform_type);
                build_link(document, boxes[i], "children", earlier);
                continue;
            }
            boxes[i] = build_box(document, parent);
            gpointer shape = build_shape_of(boxes[i]);
            if (choice == 1)
                build_material(document, shape);
            if ((choice == 2 || choice == 3) && dio_node_get_state(earlier))
                build_link(document, choice == 2 ? shape : group, "state",
                           dio_node_get_state(earlier));
            if (choice == 4 && build_material_of(earlier))
                build_link(document, build_child(document, shape, "state", &dio_state_set_type),
                           "attributes", build_material_of(earlier));
        }
        paint_red(document, group);
        for (int i = 0; i < 5; i++)
            g_assert_cmpint(looks_red(document, boxes[i]), ==, i % 2 == 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    dio_init();
    g_test_add_func("/parts/list", test_list);
    g_test_add_func("/parts/shared-material", test_shared_material);
    g_test_add_func("/parts/paint-own-material", test_paint_own_material);
    g_test_add_func("/parts/paint-stays-inside", test_paint_stays_inside);
    return g_test_run();
}
