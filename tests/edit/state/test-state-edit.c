#include "building.h"

#include "edit/state/named-slots.h"
#include "edit/state/references.h"
#include "edit/state/state-edit.h"
#include "formats/project/project.h"
#include "scene/nodes/lod.h"
#include "scene/state/textures.h"

#define FOG dio_entry_of(&dio_fog_type, 0)
#define TEXTURE(unit) dio_entry_of(&dio_texture_type, unit)

static DioDocument *new_osg_document(void)
{
    DioDocument *document = dio_document_new();
    dio_context_use_osg_defaults(dio_scene_get_context(dio_document_get_scene(document)));
    return document;
}

static char *write_text(DioDocument *document)
{
    GString *text = g_string_new(NULL);
    dio_project_write(dio_document_get_scene(document), NULL, text);
    return g_string_free(text, FALSE);
}

static void test_attribute_brings_modes(void)
{
    g_autoptr(DioDocument) document = new_osg_document();
    g_autoptr(GPtrArray) holders = build_list(build_root(document), NULL);
    g_autofree char *before = write_text(document);

    g_assert_true(dio_edit_add_entry(document, holders, FOG, TRUE, NULL));
    const DioStateSet *set = dio_node_get_state(build_root(document));
    g_assert_cmpuint(set->modes[DIO_MODE_FOG], ==, dio_mode_entry(DIO_STATE_ON));
    g_assert_true(dio_edit_flag_entry(document, holders, FOG, DIO_STATE_OVERRIDE, TRUE, NULL));
    g_assert_cmpuint(set->modes[DIO_MODE_FOG], ==,
                     dio_mode_entry(DIO_STATE_ON | DIO_STATE_OVERRIDE));
    g_assert_true(((DioAttributeUse *) dio_state_set_find(set, dio_entry_of(&dio_fog_type, 0))->use)
                      ->override);
    g_assert_true(dio_edit_remove_entry(document, holders, FOG, NULL));

    g_autofree char *after = write_text(document);
    g_assert_cmpstr(after, ==, before);
    g_assert_cmpuint(dio_document_get_position(document), ==, 3);
}

static void test_implied_modes_stay_unset(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    g_autoptr(GPtrArray) holders = build_list(build_root(document), NULL);

    dio_edit_add_entry(document, holders, FOG, TRUE, NULL);
    g_assert_false(dio_state_set_has_entry(dio_node_get_state(build_root(document)), DIO_MODE_FOG));
}

static void test_wireframe(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    g_autoptr(GPtrArray) holders = build_list(build_root(document), NULL);

    g_assert_true(dio_edit_add_wireframe(document, holders, NULL));
    const DioPolygonMode *mode =
        dio_links_target(&dio_node_get_state(build_root(document))->attributes, 0);
    g_assert_cmpint(mode->front, ==, DIO_FILL_LINE);
    g_assert_cmpint(mode->back, ==, DIO_FILL_LINE);
    g_assert_cmpuint(dio_document_get_position(document), ==, 1);
}

static void test_texture_units(void)
{
    g_autoptr(DioDocument) document = new_osg_document();
    g_autoptr(GPtrArray) holders = build_list(build_root(document), NULL);
    g_autoptr(GError) error = NULL;

    dio_edit_add_entry(document, holders, TEXTURE(0), TRUE, NULL);
    dio_edit_add_entry(document, holders, TEXTURE(2), TRUE, NULL);
    g_assert_false(
        dio_edit_move_to_unit(document, holders, dio_entry_of(&dio_texture_type, 0), 2, &error));
    g_assert_nonnull(error);
    g_assert_true(
        dio_edit_move_to_unit(document, holders, dio_entry_of(&dio_texture_type, 0), 1, NULL));

    const DioStateSet *set = dio_node_get_state(build_root(document));
    for (guint unit = 0; unit < 4; unit++) {
        const gboolean used = unit == 1 || unit == 2;
        g_assert_cmpint(dio_state_set_has_entry(set, TEXTURE(unit)), ==, used);
        g_assert_cmpint(dio_state_set_has_entry(set, dio_mode_of_unit(DIO_UNIT_MODE_TEXTURE, unit)),
                        ==, used);
    }
}

static void test_share_and_unshare(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    DioNode *a = build_box(document, build_root(document));
    DioNode *b = build_box(document, build_root(document));
    g_autoptr(GPtrArray) both = build_list(a, b, NULL);
    const DioMaterial *material = build_material(document, a);

    build_material(document, b);
    g_assert_true(dio_edit_share_state(document, both, NULL));
    g_assert_true(build_material_of(b) == material);
    dio_edit_add_entry(document, both, FOG, TRUE, NULL);
    g_assert_cmpuint(dio_node_get_state(a)->attributes.length, ==, 2);
    g_autoptr(GPtrArray) one_fog = dio_holders_list_entry(both, FOG);
    g_assert_cmpuint(one_fog->len, ==, 1);

    g_assert_true(dio_edit_unshare_reference(document, both, dio_holder_get_state_field(a), NULL));
    g_assert_true(build_material_of(a) != build_material_of(b));
    g_assert_cmpuint(dio_node_get_state(b)->object.n_users, ==, 1);
    g_autoptr(GPtrArray) two_fogs = dio_holders_list_entry(both, FOG);
    g_assert_cmpuint(two_fogs->len, ==, 2);
}

static void test_retarget_keeps_link_data(void)
{
    g_autoptr(DioDocument) document = dio_document_new();
    DioGroup *lod = build_child(document, build_root(document), "children", &dio_lod_type);
    gpointer other = build_box(document, build_root(document));

    build_box(document, lod);
    build_box(document, lod);
    dio_edit_set_named(document, dio_links_at(&lod->children, 0)->use, "range",
                       &DIO_VALUE(VEC2, .vec2 = {5, 50}), NULL);
    g_assert_false(
        dio_edit_retarget(document, dio_links_at(&lod->children, 0), build_root(document), NULL));
    g_assert_true(dio_edit_retarget(document, dio_links_at(&lod->children, 0), other, NULL));
    g_assert_cmpuint(lod->children.length, ==, 2);
    g_assert_true(dio_links_target(&lod->children, 0) == other);
    g_assert_cmpfloat(((DioLodUse *) dio_links_at(&lod->children, 0)->use)->range.y, ==, 50);
}

/* Every entry can be added, flagged and removed, on several holders, and all of it undone. */
static void test_every_entry(void)
{
    g_autoptr(DioDocument) document = new_osg_document();
    DioNode *a = build_box(document, build_root(document));
    g_autoptr(GPtrArray) holders = build_list(a, build_box(document, build_root(document)), NULL);
    g_autofree char *before = write_text(document);
    const guint position = dio_document_get_position(document);

    g_autoptr(GArray) entries = dio_entry_list();
    for (guint i = 0; i < entries->len; i++) {
        DioEntry entry = g_array_index(entries, DioEntry, i);
        g_auto(DioState) state = {0};

        if (dio_entry_is_slot(entry) && dio_attribute_type_is_named(dio_entry_get_type(entry)))
            entry = dio_holder_find_free_slot(a, dio_entry_get_type(entry));
        g_assert_true(dio_edit_add_entry(document, holders, entry, TRUE, NULL));
        g_assert_true(
            dio_edit_flag_entry(document, holders, entry, DIO_STATE_PROTECTED, TRUE, NULL));
        dio_state_init(&state, dio_scene_get_context(dio_document_get_scene(document)), NULL);
        dio_state_enter(&state, holders->pdata[1], NULL);
        g_assert_true(!dio_entry_is_slot(entry) || state.settings->slot == entry);
        g_assert_cmpuint(dio_entry_is_mode(entry) ? state.modes[entry]
                         : entry == DIO_ENTRY_BIN ? state.bin_flags
                                                  : dio_mode_entry(state.settings->flags),
                         ==, dio_mode_entry(DIO_STATE_ON | DIO_STATE_PROTECTED));
        g_assert_true(dio_edit_remove_entry(document, holders, entry, NULL));
        g_assert_null(dio_node_get_state(a));
    }
    g_assert_cmpuint(dio_document_get_position(document), ==, position + 3 * entries->len);
    dio_document_go_to(document, position);

    g_autofree char *after = write_text(document);
    g_assert_cmpstr(after, ==, before);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    dio_init();
    g_test_add_func("/state-edit/attribute-brings-modes", test_attribute_brings_modes);
    g_test_add_func("/state-edit/implied-modes-stay-unset", test_implied_modes_stay_unset);
    g_test_add_func("/state-edit/wireframe", test_wireframe);
    g_test_add_func("/state-edit/texture-units", test_texture_units);
    g_test_add_func("/state-edit/share-and-unshare", test_share_and_unshare);
    g_test_add_func("/state-edit/retarget-keeps-link-data", test_retarget_keeps_link_data);
    g_test_add_func("/state-edit/every-entry", test_every_entry);
    return g_test_run();
}
