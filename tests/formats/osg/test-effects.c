/* Planes, stencils, the kinds of texture, and the groups that add an effect. test-mapping.c passes
 * every field of the attributes through a file. */
#include "support.h"

#include "formats/image/image-file.h"
#include "scene/nodes/clip-node.h"
#include "scene/nodes/effects.h"
#include "scene/nodes/shadowed-scene.h"
#include "scene/nodes/tex-gen-node.h"
#include "scene/state/attributes.h"
#include "scene/state/textures.h"

#define STATED(attributes)                                                                         \
    "'top': {'type': 'Group', 'name': 'Top', 'state': 's'},"                                       \
    "'s': {'type': 'StateSet', 'attributes': [" attributes "]},"

static const guint8 on = DIO_STATE_ON + 1;

static void test_attributes_mean_the_same(void)
{
    g_autoptr(DioScene) scene = load_clean(
        "state.osgt",
        OSGT(161) "osg::Group { UniqueID 1 StateSet TRUE { osg::StateSet { UniqueID 2\n"
                  "AttributeList 5 {\n"
                  "osg::StencilTwoSided { UniqueID 3 Function Front LESS Back GEQUAL\n"
                  "StencilPassAndDepthPassOperation Front INCR_WRAP Back ZERO } Value OFF\n"
                  "osg::LogicOp { UniqueID 4 Opcode XOR } Value OFF\n"
                  "osg::Scissor { UniqueID 5 Area 1 2 3 4 } Value OFF\n"
                  "osg::LineStipple { UniqueID 6 Factor 3 } Value OFF\n"
                  "osg::ClipPlane { UniqueID 7 ClipPlane 1 0 0 2 ClipPlaneNum 5 } Value OFF }\n"
                  "TextureAttributeList 2 { Data 0 Data 2 {\n"
                  "osg::PointSprite { UniqueID 8 } Value OFF\n"
                  "osg::TexGen { UniqueID 9 Mode EYE_LINEAR } Value OFF } } } } }");
    const DioStencil *stencil = find_only(scene, &dio_stencil_type);
    const DioClipPlane *plane = find_only(scene, &dio_clip_plane_type);
    const DioPointSprite *sprite = find_only(scene, &dio_point_sprite_type);
    const DioLineStipple *stipple = find_only(scene, &dio_line_stipple_type);
    g_autoptr(DioProblems) losses = dio_problems_new();

    g_assert_true(stencil->separate_back && stencil->back.function == DIO_COMPARE_GEQUAL);
    g_assert_true(stencil->front.on_pass == DIO_STENCIL_INCREMENT_WRAP &&
                  stencil->back.on_pass == DIO_STENCIL_ZERO);
    g_assert_cmpint(((DioLogicOp *) find_only(scene, &dio_logic_op_type))->operation, ==,
                    DIO_LOGIC_XOR);
    g_assert_cmpfloat(((DioScissor *) find_only(scene, &dio_scissor_type))->area.w, ==, 4);
    g_assert_true(stipple->pattern == 0xffff && stipple->factor == 3);
    g_assert_true(plane->number == 5 && plane->space == DIO_PLANES_AT_FIRST_SHAPE);
    g_assert_cmpint(((DioTexGen *) find_only(scene, &dio_tex_gen_type))->space, ==,
                    DIO_PLANES_AT_FIRST_SHAPE);
    g_assert_false(sprite->from_bottom);
    g_assert_cmpint(((DioAttributeUse *) sprite->object.users->use)->unit, ==, 1);

    g_autoptr(DioScene) older = export_and_read(scene, "copy.osg", losses);
    g_assert_cmpint(((DioStencil *) find_only(older, &dio_stencil_type))->front.function, ==,
                    DIO_COMPARE_LESS);
    g_assert_nonnull(find_problem(losses, "back faces are drawn as the fronts are"));
}

static void test_clip_node_switches_its_planes_on(void)
{
    g_autoptr(DioScene) scene = make_project(
        "'top': {'type': 'Group', 'children': ['cut', 'other']},"
        "'cut': {'type': 'ClipNode', 'name': 'Cut', 'planes': ['a', 'b'], 'state': 's'},"
        "'other': {'type': 'Group', 'name': 'Other', 'state': 's'},"
        "'s': {'type': 'StateSet', 'modes': {'clip-plane1': 'off'}},"
        "'a': {'type': 'ClipPlane', 'number': 1}, 'b': {'type': 'ClipPlane', 'number': 4}",
        "");
    g_autoptr(DioScene) copy = export_and_read(scene, "copy.osgt", NULL);
    const guint8 *modes = dio_object_get_state_set(find(copy, "Cut"))->modes;

    g_assert_cmpuint(dio_clip_node_get_numbers(find(copy, "Cut")), ==, 0x12);
    g_assert_cmpint(modes[DIO_MODE_CLIP_PLANE0 + 1], ==, dio_mode_entry(0));
    g_assert_cmpint(modes[DIO_MODE_CLIP_PLANE0 + 4], ==, on);
    g_assert_cmpint(dio_object_get_state_set(find(copy, "Other"))->modes[DIO_MODE_CLIP_PLANE0 + 4],
                    ==, DIO_MODE_UNSET);
}

/* Reading .osg switches a node's planes on, and reading .osgt does not. */
static void test_clip_node_modes_of_a_file(void)
{
    g_autoptr(DioScene) older = load_clean("a.osg", "ClipNode { ClipPlane { clipPlaneNum 2 } }");
    g_autoptr(DioScene) later =
        load_clean("a.osgt", OSGT(161) "osg::ClipNode { UniqueID 1 ClipPlaneList 1 {\n"
                                       "osg::ClipPlane { UniqueID 2 ClipPlaneNum 2 } } }");
    g_autofree char *switched = save_text(older, "b.osgt", NULL);
    g_autofree char *left = save_text(later, "c.osgt", NULL);

    assert_contains(switched, "GL_CLIP_PLANE2 ON");
    g_assert_null(strstr(left, "GL_CLIP_PLANE2"));
}

static void test_planes_in_the_world(void)
{
    g_autoptr(DioScene) scene = make_project(
        STATED("'p', {'use': 'g', 'unit': 2}") "'p': {'type': 'ClipPlane', 'number': 3},"
                                               "'g': {'type': 'TexGen', 'mode': 'eye-linear'}",
        "");
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autoptr(DioScene) copy = export_and_read(scene, "copy.osgt", losses);
    const DioStateSet *set = dio_object_get_state_set(find(copy, "Top"));
    const DioTexGenNode *node = find_only(copy, &dio_tex_gen_node_type);

    g_assert_null(find_problem(losses, "planes"));
    g_assert_cmpuint(set->attributes.length, ==, 0);
    g_assert_cmpint(set->modes[DIO_MODE_CLIP_PLANE0 + 3], ==, on);
    g_assert_cmpint(set->modes[dio_mode_of_unit(DIO_UNIT_MODE_GEN_S, 2)], ==, on);
    g_assert_cmpuint(dio_clip_node_get_numbers(find_only(copy, &dio_clip_node_type)), ==, 1 << 3);
    g_assert_true(node->unit == 2 && node->generator.length == 1);
}

static void test_rival_planes_are_listed(void)
{
    g_autoptr(DioScene) scene = make_project(
        "'top': {'type': 'Group', 'name': 'Top', 'state': 's', 'children': ['cut']},"
        "'s': {'type': 'StateSet', 'attributes': ['p']}, 'p': {'type': 'ClipPlane', 'name': 'P'},"
        "'cut': {'type': 'ClipNode', 'planes': ['q']}, 'q': {'type': 'ClipPlane'}",
        "");
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autoptr(DioScene) copy = export_and_read(scene, "copy.osgt", losses);

    g_assert_nonnull(find_problem(losses, "P: its planes will stand with the first shape"));
    g_assert_cmpuint(dio_object_get_state_set(find(copy, "Top"))->attributes.length, ==, 1);
}

static void test_tex_gen_nodes(void)
{
    g_autoptr(DioScene) scene = load_clean(
        "a.osg", "TexGenNode { name Near TextureUnit 1 TexGen { mode SPHERE_MAP }\n"
                 "TexGenNode { name Past TextureUnit 9 TexGen { mode NORMAL_MAP } " GEODE " } }");
    g_autofree char *text = save_text(scene, "copy.osg", NULL);
    const DioTexGenNode *near = find(scene, "Near");

    g_assert_cmpint(near->unit, ==, 1);
    g_assert_cmpint(((DioTexGen *) dio_links_target(&near->generator, 0))->mode, ==,
                    DIO_GEN_SPHERE_MAP);
    g_assert_cmpuint(((DioTexGenNode *) find(scene, "Past"))->generator.length, ==, 0);
    g_assert_cmpuint(count_triangles(scene), ==, 1);
    assert_contains(text, "TextureUnit 9");
    assert_contains(text, "NORMAL_MAP");
}

/* Of grey pixels that count up from 1. */
static void put_stack(void)
{
    put_file("stack.pgm", "P5 1 4 255\n\4\3\2\1");
}

static DioImage *decode(const DioTexture *texture)
{
    return texture->data ? dio_image_decode(texture->data, NULL)
                         : dio_image_load(texture->file, NULL);
}

static void test_volume(gconstpointer name)
{
    put_stack();
    g_autoptr(DioScene) scene = make_project(
        STATED("'t'") "'t': {'type': 'Texture3D', 'file': 'stack.pgm', 'slices': 2}", "");
    g_autoptr(DioScene) copy = export_and_read(scene, name, NULL);
    g_autoptr(DioImage) image = decode(find_only(copy, &dio_texture_3d_type));

    g_assert_true(image->height == 4 && image->slices == 2);
    for (gsize i = 0; i < 4; i++)
        g_assert_cmpuint(image->pixels[4 * i], ==, i + 1);
    g_assert_cmpint(dio_object_get_state_set(find(copy, "Top"))
                        ->modes[dio_mode_of_unit(DIO_UNIT_MODE_TEXTURE_3D, 0)],
                    ==, on);
}

static void test_layers(gconstpointer name)
{
    put_stack();
    g_autoptr(DioScene) scene = make_project(
        STATED("'t'") "'t': {'type': 'TextureArray', 'file': 'stack.pgm', 'slices': 2}", "");
    g_autoptr(DioScene) first = export_and_read(scene, name, NULL);
    g_autoptr(DioScene) copy = pass_through(first, name);
    const DioLinks *layers =
        &((DioTextureArray *) find_only(copy, &dio_texture_array_type))->layers;

    g_assert_cmpuint(layers->length, ==, 2);
    for (guint i = 0; i < layers->length; i++) {
        g_autoptr(DioImage) image = decode(dio_links_target(layers, i));
        g_assert_true(image->height == 2 && image->pixels[0] == 2 * i + 1);
    }
}

static void test_line_effects(void)
{
    g_autoptr(DioScene) scene =
        load_clean("fx.osg", "osgFX::Outline { outlineWidth 5 outlineColor 1 0 0 1\n"
                             "osgFX::Scribe { enabled FALSE wireframeLineWidth 3\n"
                             "osgFX::Cartoon { lightNumber 2 outlineLineWidth 4 " GEODE "} } }");
    g_autoptr(DioScene) copy = pass_through(scene, "copy.osgb");
    const DioLineEffect *outline = find_only(copy, &dio_outline_type),
                        *scribe = find_only(copy, &dio_scribe_type),
                        *cartoon = find_only(copy, &dio_cartoon_type);

    g_assert_true(outline->enabled && outline->width == 5 && outline->color.g == 0);
    g_assert_true(!scribe->enabled && scribe->width == 3);
    g_assert_true(cartoon->light == 2 && cartoon->width == 4);
}

static void test_shadowed_scene(void)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(DioScene) scene =
        load_with("shadows.osgt",
                  OSGT(161) "osgShadow::ShadowedScene { UniqueID 1 Name \"Soft\" Children 1 {\n"
                            "osgShadow::ShadowedScene { UniqueID 2 Name \"Bare\" } }\n"
                            "CastsShadowTraversalMask 0x2 ShadowTechnique TRUE {\n"
                            "osgShadow::SoftShadowMap { UniqueID 3 JitteringScale 17 } } }",
                  problems);
    DioShadowedScene *soft = find(scene, "Soft"), *bare = find(scene, "Bare");

    g_assert_cmpuint(dio_problems_count(problems), ==, 0);
    g_assert_true(soft->enabled && soft->cast_mask == 2 && !bare->enabled);

    g_autofree char *same = save_text(scene, "copy.osgt", NULL);
    assert_contains(same, "JitteringScale 17");
    g_assert_cmpuint(count_occurrences(same, "ShadowTechnique TRUE"), ==, 1);

    dio_object_set_named(soft, "enabled", &DIO_VALUE(BOOL, .boolean = FALSE));
    dio_object_set_named(bare, "enabled", &DIO_VALUE(BOOL, .boolean = TRUE));
    g_autofree char *swapped = save_text(scene, "copy.osgt", problems);
    assert_contains(swapped, "osgShadow::ShadowMap {");
    g_assert_null(strstr(swapped, "SoftShadowMap"));
    g_assert_nonnull(find_problem(problems, "“ShadowTechnique” is left out"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/attributes-mean-the-same", test_attributes_mean_the_same);
    g_test_add_func("/clip-node/switches-its-planes-on", test_clip_node_switches_its_planes_on);
    g_test_add_func("/clip-node/modes-of-a-file", test_clip_node_modes_of_a_file);
    g_test_add_func("/planes-in-the-world", test_planes_in_the_world);
    g_test_add_func("/rival-planes-are-listed", test_rival_planes_are_listed);
    g_test_add_func("/tex-gen-nodes", test_tex_gen_nodes);
    g_test_add_data_func("/volume/osgb", "copy.osgb", test_volume);
    g_test_add_data_func("/volume/osg", "copy.osg", test_volume);
    g_test_add_data_func("/volume/ive", "copy.ive", test_volume);
    g_test_add_data_func("/layers/osgt", "copy.osgt", test_layers);
    g_test_add_data_func("/layers/osg", "copy.osg", test_layers);
    g_test_add_func("/line-effects", test_line_effects);
    g_test_add_func("/shadowed-scene", test_shadowed_scene);
    return g_test_run();
}
