#include "support.h"

static void test_lookup(void)
{
    const DioOsgClass *paged = dio_osg_class_find("osg::PagedLOD");
    const DioOsgClass *group = dio_osg_class_find("osg::Group");
    g_autoptr(DioOsgRecord) record = dio_osg_record_new(paged);

    g_assert_null(dio_osg_class_find("acme::Widget"));
    g_assert_true(dio_osg_class_is_a(paged, "osg::Node"));
    g_assert_false(dio_osg_class_is_a(group, "osg::LOD"));
    g_assert_true(dio_osg_class_find_property(paged, "Children") ==
                  dio_osg_class_find_property(group, "Children"));
    g_assert_cmpstr(dio_osg_record_get_word(record, "CenterMode"), ==, "USER_DEFINED_CENTER");
    g_assert_cmpfloat(dio_osg_record_get_number(record, "NodeMask"), ==, G_MAXUINT32);
    g_assert_cmpstr(dio_osg_class_find_array(DIO_OSG_UINT8, 4)->name, ==, "osg::Vec4ubArray");
    g_assert_null(dio_osg_class_find_array(DIO_OSG_FLOAT, 5));
}

static void test_shapes(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    guint n_classes;
    const DioOsgClass *const *classes = dio_osg_class_list(&n_classes);

    for (guint i = 0; i < n_classes; i++) {
        g_autoptr(DioOsgRecord) record = support_generate(classes[i], rand);
        g_autoptr(DioOsgRecord) node = support_hang(dio_osg_record_ref(record));

        g_assert_cmpint(node->klass->role, ==, DIO_OSG_ROLE_NODE);
        for (guint j = 0; j < classes[i]->n_properties; j++) {
            const DioOsgProperty *property = classes[i]->properties[j];

            g_assert_true(dio_osg_class_find_property(classes[i], property->name) == property);
            g_assert_true(dio_osg_type_accepts(property->type,
                                               dio_osg_class_get_default(classes[i], property)));
            g_assert_true(
                dio_osg_type_accepts(property->type, dio_osg_record_get_value(record, property)));
        }
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/schema/lookup", test_lookup);
    g_test_add_func("/schema/shapes", test_shapes);
    return g_test_run();
}
