#include "edit/particles/presets.h"
#include "edit/state/paint.h"
#include "scene/explain/absence.h"
#include "scene/explain/explanation.h"
#include "scene/explain/leaf.h"
#include "scene/particles/particles.h"
#include "scene/state/textures.h"
#include "tests/common.h"

static const char sample[] =
    "'world': {'type': 'Group', 'children': ['plane']},"
    "'plane': {'type': 'Transform', 'scale': [10, 10, 10], 'children': ['shape'], 'state': 'set'},"
    "'set': {'type': 'StateSet', 'attributes': ['paint']}, 'paint': {'type': 'Material'},"
    "'shape': {'type': 'Shape', 'geometry': ['ball']}, 'ball': {'type': 'Sphere', 'radius': 1}";

/* Returns one reference to the path of the Particles. */
static DioPath *add(DioDocument *document, DioPath *at, DioParticlePreset preset)
{
    g_assert_true(dio_edit_add_particles(document, at, preset, NULL, NULL));

    DioPath *path = dio_path_extend_to_leaf(dio_document_get_primary(document));
    g_assert_true(dio_object_is_a(dio_path_get_node(path), &dio_particles_type));
    return path;
}

static void test_each_shows_at_once(void)
{
    for (DioParticlePreset preset = 0; preset < DIO_N_PRESETS; preset++) {
        g_autoptr(DioDocument) document = common_open("'world': {'type': 'Group'}", "");
        DioScene *scene = dio_document_get_scene(document);
        g_autofree char *before = common_to_text(scene);
        g_autoptr(DioPath) path = add(document, NULL, preset);
        DioView view;

        dio_view_init(&view, dio_vec3(0, -6, 1), dio_vec3(0, 0, 1), dio_vec3(0, 0, 1), 45, 400,
                      400);
        dio_scene_update(scene, 0);
        g_assert_cmpuint(
            dio_particles_count((DioParticles *) dio_path_get_node(path), &dio_mat4_identity), >,
            40);

        g_autoptr(GArray) reasons = dio_explain_presence(&(DioStage){scene, &view}, path);
        g_autoptr(DioExplanation) explanation = dio_explanation_new(scene, path, NULL);
        g_assert_cmpuint(reasons->len, ==, 0);
        g_assert_true(dio_state_is_on(&explanation->state, DIO_MODE_BLEND));
        g_assert_false(dio_state_is_on(&explanation->state, DIO_MODE_LIGHTING));
        g_assert_cmpint(dio_state_get_bin(&explanation->state, NULL), ==, DIO_BIN_DEPTH_SORTED);

        dio_document_undo(document);
        g_autofree char *after = common_to_text(scene);
        g_assert_cmpstr(after, ==, before);
    }
}

static void test_pictures_are_shared(void)
{
    g_autoptr(DioDocument) document = common_open(sample, "");

    for (guint i = 0; i < 2 * DIO_N_PRESETS; i++)
        dio_path_unref(add(document, NULL, (DioParticlePreset) (i % DIO_N_PRESETS)));
    dio_scene_update(dio_document_get_scene(document), 0);

    g_autoptr(GPtrArray) textures =
        dio_graph_list(dio_document_get_graph(document), &dio_texture_type);
    g_assert_cmpuint(textures->len, ==, 2);
    for (guint i = 0; i < textures->len; i++) {
        g_autoptr(DioImage) image =
            dio_image_get_pixels(dio_texture_get_image(textures->pdata[i], NULL), NULL);

        /* No edge of a square shows. */
        for (gsize x = 0; x < image->width; x++)
            g_assert_cmpuint(image->pixels[4 * x + 3], ==, 0);
        g_assert_cmpuint(image->pixels[4 * (gsize) (image->width + 1) * (image->width / 2) + 3], >,
                         200);
    }
}

static void test_travels_with_the_selection(void)
{
    g_autoptr(DioDocument) document = common_open(sample, "");
    g_autoptr(DioPath) shape = common_path(document, "0/0"), plane = common_path(document, "0");
    g_autoptr(DioPath) trail = add(document, shape, DIO_PRESET_TRAIL);
    g_autoptr(DioPath) smoke = add(document, trail->parent, DIO_PRESET_SMOKE);
    g_autoptr(DioPath) second = add(document, plane, DIO_PRESET_TRAIL);
    g_autoptr(DioPath) rain = add(document, plane, DIO_PRESET_RAIN);
    g_autoptr(DioPath) alone = add(document, NULL, DIO_PRESET_TRAIL);

    g_assert_true(dio_path_equal(trail->parent->parent, plane));
    g_assert_true(dio_path_equal(smoke->parent->parent, plane));
    g_assert_cmpuint(rain->depth, ==, 2);

    const double size = ((DioParticles *) dio_path_get_node(trail))->size;
    g_assert_cmpfloat(size, >=, 10 * ((DioParticles *) dio_path_get_node(alone))->size);
    g_assert_cmpfloat(size, ==, ((DioParticles *) dio_path_get_node(second))->size);

    g_autoptr(DioExplanation) here =
        dio_explanation_new(dio_document_get_scene(document), smoke, NULL);
    g_assert_true(dio_state_shows_vertex_colors(&here->state));
}

static void test_painting_the_carrier(void)
{
    static const char bare[] =
        "'world': {'type': 'Group', 'children': ['plane', 'shape']},"
        "'plane': {'type': 'Transform', 'children': ['shape']}, 'ball': {'type': 'Sphere'},"
        "'shape': {'type': 'Shape', 'geometry': ['ball'], 'state': 'set'},"
        "'set': {'type': 'StateSet', 'attributes': ['paint']}, 'paint': {'type': 'Material'}";
    g_autoptr(DioDocument) document = common_open(bare, "");
    g_autoptr(DioPath) plane = common_path(document, "0");
    g_autoptr(DioPath) trail = add(document, plane, DIO_PRESET_TRAIL);
    g_autoptr(GPtrArray) nodes = dio_objects_new_one(dio_path_get_node(plane));
    const DioValueEdit red = {DIO_VALUE_EDIT_REPLACE, &DIO_VALUE(COLOR, .color = {1, 0, 0, 1})};

    g_assert_true(dio_edit_paint(document, nodes, &red, NULL));
    g_assert_nonnull(dio_node_get_state(nodes->pdata[0]));

    g_autoptr(DioExplanation) here =
        dio_explanation_new(dio_document_get_scene(document), trail, NULL);
    g_assert_true(dio_state_shows_vertex_colors(&here->state));
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/presets/each-shows-at-once", test_each_shows_at_once);
    g_test_add_func("/presets/pictures-are-shared", test_pictures_are_shared);
    g_test_add_func("/presets/travels-with-the-selection", test_travels_with_the_selection);
    g_test_add_func("/presets/painting-the-carrier", test_painting_the_carrier);
    return common_run();
}
