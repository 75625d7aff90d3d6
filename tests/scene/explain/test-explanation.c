#include "stage.h"

#include "formats/formats.h"
#include "scene/explain/describe.h"
#include "scene/explain/lod-gaps.h"
#include "scene/opaque.h"
#include "scene/state/attributes.h"
#include "scene/state/textures.h"

static gboolean lists(const DioExplanation *explanation, DioEntry entry)
{
    g_autoptr(GArray) entries = dio_explanation_list(explanation);
    return g_array_binary_search(entries, &entry, dio_entry_compare, NULL);
}

static void assert_text(char *text, const char *expected)
{
    g_assert_cmpstr(text, ==, expected);
    g_free(text);
}

static void test_override_and_protection(void)
{
    g_auto(Stage) stage;
    guint n;

    stage_init(&stage, &dio_group_type);
    stage_set_mode(stage.outer, DIO_MODE_LIGHTING, DIO_STATE_OVERRIDE);
    stage_set_mode(stage.inner, DIO_MODE_LIGHTING, DIO_STATE_ON);
    stage_set_mode(stage.plane, DIO_MODE_LIGHTING, DIO_STATE_ON | DIO_STATE_PROTECTED);

    g_autoptr(DioExplanation) at_shape = dio_explanation_new(stage.scene, stage.path, NULL);
    const DioClaim *claims = dio_explanation_get_claims(at_shape, DIO_MODE_LIGHTING, &n);
    g_assert_cmpuint(n, ==, 2);
    g_assert_true(dio_path_get_node(claims[0].path) == stage.outer);
    assert_text(dio_explanation_describe_value(at_shape, DIO_MODE_LIGHTING), "Off");
    assert_text(dio_claim_describe_fate(&claims[0]), NULL);
    assert_text(dio_claim_describe_fate(&claims[1]), "Lost to the override of “Outer”");

    g_autoptr(DioExplanation) at_plane = dio_explanation_new(stage.scene, stage.path, stage.plane);
    claims = dio_explanation_get_claims(at_plane, DIO_MODE_LIGHTING, &n);
    g_assert_cmpuint(n, ==, 3);
    assert_text(dio_claim_describe_holder(&claims[2]), "Plane of Shape");
    assert_text(dio_claim_describe_fate(&claims[2]), "Protected from the override of “Outer”");
    assert_text(dio_claim_describe_fate(&claims[0]),
                "Replaced by “Plane of Shape”, which is protected");
}

/* Whatever is set and muted, at most one claim is in effect, and it is the one that is drawn. */
static void test_agrees_with_state(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);

    for (int round = 0; round < 500; round++) {
        g_auto(Stage) stage;
        guint n, n_live = 0, n_winners = 0;

        stage_init(&stage, &dio_group_type);
        gpointer holders[] = {dio_scene_get_context(stage.scene), stage.outer, stage.inner,
                              stage.shape, stage.plane};
        for (gsize i = 0; i < G_N_ELEMENTS(holders); i++) {
            if (g_rand_boolean(random))
                continue;

            const gboolean muted = g_rand_int_range(random, 0, 4) == 0;
            stage_set_mode(holders[i], DIO_MODE_FOG, g_rand_int_range(random, 0, 8));
            dio_state_set_mute(stage_get_state(holders[i]), DIO_MODE_FOG, muted);
            n_live += !muted;
        }

        g_autoptr(DioExplanation) self = dio_explanation_new(stage.scene, stage.path, stage.plane);
        const DioClaim *claims = dio_explanation_get_claims(self, DIO_MODE_FOG, &n);
        for (guint i = 0; i < n; i++) {
            n_winners += claims[i].fate == DIO_FATE_IN_EFFECT;
            if (claims[i].fate == DIO_FATE_OVERRIDDEN || claims[i].fate == DIO_FATE_REPLACED)
                g_assert_nonnull(claims[i].rival);
        }
        g_assert_cmpuint(n_winners, ==, n_live > 0);
        if (n_winners > 0)
            g_assert_cmpuint(
                dio_mode_entry(dio_explanation_get_winner(self, DIO_MODE_FOG)->offer.flags), ==,
                self->state.modes[DIO_MODE_FOG]);
    }
}

static void test_notes(void)
{
    const DioEntry fog = dio_entry_of(&dio_fog_type, 0);
    const DioEntry texture = dio_entry_of(&dio_texture_type, 0);
    g_auto(Stage) stage;

    stage_init(&stage, &dio_group_type);
    stage_add_attribute(stage.outer, &dio_fog_type);
    dio_object_set_named(stage_add_attribute(stage.shape, &dio_texture_type), "file",
                         &DIO_VALUE_FILE("/nowhere/brick.png"));
    dio_scene_update(stage.scene, 0);

    g_autoptr(DioExplanation) implied = dio_explanation_new(stage.scene, stage.path, NULL);
    g_autofree char *missing = dio_explanation_describe_note(implied, texture);
    g_assert_nonnull(strstr(missing, "brick.png"));
    g_assert_true(lists(implied, fog));
    g_assert_false(lists(implied, DIO_MODE_BLEND));
    assert_text(dio_explanation_describe_note(implied, fog), NULL);
    assert_text(dio_explanation_describe_note(implied, DIO_MODE_FOG), "Implied by Fog");
    assert_text(dio_explanation_describe_note(implied, DIO_MODE_LIGHTING), "The scene’s default");

    dio_context_use_osg_defaults(dio_scene_get_context(stage.scene));
    g_autoptr(DioExplanation) strict = dio_explanation_new(stage.scene, stage.path, NULL);
    assert_text(dio_explanation_describe_note(strict, fog), "No effect: the mode “Fog” is off");
}

static void test_unnamed_nodes(void)
{
    g_auto(Stage) stage;

    stage_init(&stage, &dio_group_type);
    stage_add(stage.outer, "children", &dio_group_type, "");
    dio_object_set_named(stage.shape, "name", &DIO_VALUE_STRING(""));
    assert_text(dio_describe_instance(stage.path), "Shape of Inner");
    dio_object_set_named(stage.inner, "name", &DIO_VALUE_STRING(""));
    assert_text(dio_describe_instance(stage.path), "Shape of Transform 1");

    assert_text(dio_describe_geometry_place(stage.plane), NULL);
    gpointer second = stage_add(stage.shape, "geometry", dio_type_find("Mesh"), "");
    assert_text(dio_describe_geometry_place(stage_add_attribute(second, &dio_fog_type)), "Mesh 2");
}

static void test_kept_state(void)
{
    g_auto(Stage) stage;

    stage_init(&stage, &dio_group_type);
    g_autoptr(DioExplanation) plain = dio_explanation_new(stage.scene, stage.path, NULL);
    assert_text(dio_explanation_describe_kept(plain), NULL);

    dio_object_set_named(stage_add_attribute(stage.outer, &dio_opaque_attribute_type),
                         "foreign-class", &DIO_VALUE_STRING("Program"));
    dio_object_keep(stage_add_attribute(stage.outer, &dio_opaque_attribute_type), "type",
                    "\"Fur\"");
    g_autoptr(DioExplanation) kept = dio_explanation_new(stage.scene, stage.path, NULL);
    assert_text(dio_explanation_describe_kept(kept),
                "Kept from the file but not drawn, on “Outer”: Program, Fur");
}

static void assert_note(const Stage *stage, DioEntry entry, const char *expected)
{
    g_autoptr(DioExplanation) explanation =
        dio_explanation_new(stage->scene, stage->path, stage->plane);

    g_assert_true(lists(explanation, entry));
    assert_text(dio_explanation_describe_note(explanation, entry), expected);
}

static void test_physical_notes(void)
{
    g_auto(Stage) stage;

    stage_init(&stage, &dio_group_type);
    stage_add_attribute(stage.outer, dio_type_find("Texture"));
    gpointer material = stage_add_attribute(stage.inner, dio_type_find("PhysicalMaterial"));
    assert_note(&stage, dio_entry_of(&dio_material_type, 0), NULL);
    assert_note(&stage, dio_entry_of(&dio_texture_type, 0),
                "No effect: a physical material draws only its own maps");

    dio_object_set_named(material, "two-sided", &DIO_VALUE(BOOL, .boolean = FALSE));
    dio_object_set_named(material, "unlit", &DIO_VALUE(BOOL, .boolean = TRUE));
    assert_note(&stage, DIO_MODE_CULL_FACE, "Follows the material’s “Two-Sided”");
    assert_note(&stage, DIO_MODE_LIGHTING, "Follows the material’s “Unlit”");

    dio_object_set_named(material, "base-color", &DIO_VALUE(COLOR, .color = {1, 1, 1, 0.5}));
    stage_add(material, "normal-map", dio_type_find("Texture"), "");
    assert_note(
        &stage, dio_entry_of(&dio_material_type, 0),
        "Its alpha is ignored: Alpha Mode is Opaque. Normal Map has no effect: it has no image");
}

static void test_numbers(void)
{
    assert_text(dio_describe_number(0.1 + 0.2, DIO_UNIT_METRES), "0.3 m");
    assert_text(dio_describe_number(-1e-17, DIO_UNIT_DEGREES), "0°");
    assert_text(dio_describe_number(0.0004, DIO_UNIT_NONE), "0.0004");
    assert_text(dio_describe_number(6378137.25, DIO_UNIT_NONE), "6378137.25");
}

static void test_lod_gaps(void)
{
    static const DioVec2 ranges[] = {{80, 200}, {10, 30}, {20, 50}, {60, 60}};
    g_auto(Stage) stage;

    stage_init(&stage, &dio_group_type);
    DioLod *lod = stage_add(stage.outer, "children", &dio_lod_type, "");
    for (gsize i = 0; i < G_N_ELEMENTS(ranges); i++)
        dio_object_set_named(dio_object_link(lod, "children", stage.shape)->use, "range",
                             &DIO_VALUE(VEC2, .vec2 = ranges[i]));

    g_autoptr(GArray) gaps = dio_lod_find_gaps(lod);
    static const DioVec2 expected[] = {{0, 10}, {50, 80}};
    g_assert_cmpmem(gaps->data, gaps->len * sizeof(DioVec2), expected, sizeof expected);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    dio_init();
    g_test_add_func("/explanation/override-and-protection", test_override_and_protection);
    g_test_add_func("/explanation/agrees-with-state", test_agrees_with_state);
    g_test_add_func("/explanation/notes", test_notes);
    g_test_add_func("/explanation/unnamed-nodes", test_unnamed_nodes);
    g_test_add_func("/explanation/kept-state", test_kept_state);
    g_test_add_func("/explanation/physical-notes", test_physical_notes);
    g_test_add_func("/explanation/numbers", test_numbers);
    g_test_add_func("/explanation/lod-gaps", test_lod_gaps);
    return g_test_run();
}
