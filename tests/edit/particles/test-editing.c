/* What the inspector needs of particles and their forces. */
#include "edit/animation/keying.h"
#include "edit/animation/wiring.h"
#include "edit/play/companions.h"
#include "edit/state/parts.h"
#include "edit/state/references.h"
#include "edit/state/relevance.h"
#include "edit/state/value-edit.h"
#include "engines/engines.h"
#include "scene/particles/forces.h"
#include "scene/particles/particles.h"
#include "tests/common.h"

static const char sample[] =
    "'world': {'type': 'Group', 'children': ['dust', 'key']}, 'key': {'type': 'KeySensor'},"
    "'dust': {'type': 'Particles', 'forces': ['fall', 'wind', 'wall']},"
    "'fall': {'type': 'Acceleration'}, 'wind': {'type': 'Drag'}, 'wall': {'type': 'Obstacle'}";

static gboolean heeds(gpointer object, const char *name)
{
    return dio_object_heeds(object, dio_object_find_field(object, name));
}

static void test_relevance(void)
{
    g_autoptr(DioDocument) document = common_open(sample, "");
    gpointer dust = common_find(document, "dust");

    g_assert_true(heeds(dust, "rate"));
    g_assert_false(heeds(dust, "radius"));
    dio_edit_set_named(document, dust, "shape", &DIO_VALUE(ENUM, .integer = DIO_EMITTER_DISC),
                       NULL);
    g_assert_true(heeds(dust, "radius"));
    g_assert_false(heeds(dust, "extent"));
    g_assert_nonnull(dio_edit_drive(document, dio_port(dust, "shape"), &dio_keyframes_type, NULL));
    g_assert_true(heeds(dust, "extent"));
}

/* Of every type, so that no condition is misspelt. */
static void test_conditions_name_choices(void)
{
    guint n_types, n_checked = 0;
    const DioType *const *types = dio_type_list(&n_types);

    for (guint t = 0; t < n_types; t++) {
        for (const DioField *field = types[t]->fields; field && field->name; field++) {
            g_auto(GStrv) conditions = g_strsplit(field->only ? field->only : "", " ", 0);

            for (char **condition = conditions; *condition; condition++, n_checked++) {
                g_auto(GStrv) words = g_strsplit_set(*condition, "=|", 0);
                const DioField *chooser = dio_type_find_field(types[t], words[0]);

                g_assert_cmpint(chooser->kind, ==, DIO_KIND_ENUM);
                g_assert_nonnull(words[1]);
                for (char **name = words + 1; *name; name++)
                    g_assert_cmpint(dio_choices_find(chooser->choices, *name), >=, 0);
            }
        }
    }
    g_assert_cmpuint(n_checked, >, 10);
}

static void test_fields_take_keys_and_wires(void)
{
    static const char *const ids[] = {"dust", "fall", "wind", "wall"};
    g_autoptr(DioDocument) document = common_open(sample, "");

    for (guint i = 0; i < G_N_ELEMENTS(ids); i++) {
        DioObject *object = common_find(document, ids[i]);

        for (const DioField *field = object->type->fields; field->name; field++) {
            if (dio_field_is_reference(field) || field->flags & DIO_FIELD_FIXED)
                continue;
            g_assert_true(dio_port_can_be_driven(dio_port(object, field->name)));
            if (field->flags & (DIO_FIELD_MULTI | DIO_FIELD_TIME))
                continue;
            g_assert_true(dio_edit_key(document, &object, 1, field, NULL));
            g_assert_true(dio_object_is_driven(object, field));
        }
    }
}

/* No Toggle or Counter comes between. */
static void test_an_event_reaches_burst(void)
{
    g_autoptr(DioDocument) document = common_open(sample, "");
    const DioPort event = dio_port(common_find(document, "key"), "press-time");
    const DioPort burst = dio_port(common_find(document, "dust"), "burst");

    g_assert_true(dio_edit_wire(document, event, burst, NULL));
    g_assert_true(dio_port_equal(dio_wire_find(burst)->source, event));
}

static void test_a_new_sensor_reaches_burst(void)
{
    g_autoptr(DioDocument) document = common_open(sample, "");
    g_autofree char *before = common_to_text(dio_document_get_scene(document));
    const DioPort burst = dio_port(common_find(document, "dust"), "burst");

    g_assert_true(dio_edit_wire_new_sensor(document, dio_type_find("KeySensor"), burst, NULL));
    g_assert_cmpstr(dio_wire_find(burst)->source.field->name, ==, "press-time");
    g_assert_true(dio_wire_find(burst)->source.object != common_find(document, "key"));
    dio_document_undo(document);

    g_autofree char *after = common_to_text(dio_document_get_scene(document));
    g_assert_cmpstr(after, ==, before);
}

static void test_forces_in_place(void)
{
    g_autoptr(DioDocument) document = common_open(sample, "");
    DioParticles *dust = common_find(document, "dust");
    gpointer wind = common_find(document, "wind");
    g_autoptr(GPtrArray) subjects = dio_objects_new_one(dust);
    DioObject *gusts =
        dio_edit_drive(document, dio_port(wind, "linear"), dio_type_find("Oscillator"), NULL);
    g_autoptr(GArray) parts = dio_subjects_list_parts(subjects, NULL);

    g_assert_cmpuint(parts->len, ==, 2);
    g_assert_true(g_array_index(parts, DioSubjectPart, 1).objects->pdata[0] == gusts);

    for (guint i = 0; i < 2; i++)
        g_assert_true(
            dio_edit_shift_link(document, dio_links_at(&dust->forces, 1 + i), TRUE, NULL));
    g_assert_true(dio_links_target(&dust->forces, 2) == wind);
    g_assert_true(dio_edit_shift_link(document, dio_links_at(&dust->forces, 1), FALSE, NULL));
    g_assert_true(dio_links_target(&dust->forces, 0) == common_find(document, "wall"));
    dio_document_undo(document);
    dio_document_undo(document);
    g_assert_true(dio_links_target(&dust->forces, 1) == wind);
    g_assert_true(dio_object_is_driven(wind, dio_object_find_field(wind, "linear")));
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/particles/relevance", test_relevance);
    g_test_add_func("/particles/conditions-name-choices", test_conditions_name_choices);
    g_test_add_func("/particles/fields-take-keys-and-wires", test_fields_take_keys_and_wires);
    g_test_add_func("/particles/an-event-reaches-burst", test_an_event_reaches_burst);
    g_test_add_func("/particles/forces-in-place", test_forces_in_place);
    g_test_add_func("/particles/a-new-sensor-reaches-burst", test_a_new_sensor_reaches_burst);
    return common_run();
}
