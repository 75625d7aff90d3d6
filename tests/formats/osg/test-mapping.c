/* Each class that has a type here comes back the same, through either syntax. */
#include "support.h"

#include "scene/geometry/mesh.h"
#include "scene/geometry/solids.h"
#include "scene/nodes/lod.h"
#include "scene/nodes/proxy.h"
#include "scene/nodes/sequence.h"
#include "scene/nodes/switch.h"
#include "scene/shader/shader.h"
#include "scene/state/attributes.h"
#include "scene/state/physical-material.h"
#include "scene/state/textures.h"
#include "scene/text/text.h"

static const char *const names[] = {"copy.osg", "copy.osgt"};

static DioScene *load_everything(void)
{
    g_autofree char *path =
        g_test_build_filename(G_TEST_DIST, "formats", "osg", "everything.osg", NULL);
    g_autofree char *text = NULL;

    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return load_clean("everything.osg", text);
}

static void check_everything(DioScene *scene)
{
    const DioStateSet *set = dio_node_get_state(dio_scene_get_root(scene));
    const DioSequence *sequence = find_only(scene, &dio_sequence_type);
    const DioLinks *switched = &((DioGroup *) find_only(scene, &dio_switch_type))->children;
    const DioMesh *mesh = find_only(scene, &dio_mesh_type);
    const DioText *text = find_only(scene, &dio_text_type);
    const DioBlendFunc *blend = find_only(scene, &dio_blend_func_type);

    g_assert_cmphex(dio_scene_get_root(scene)->mask, ==, 0xff);
    g_assert_true(set->bin == DIO_BIN_TRAVERSAL_ORDER && set->bin_number == 3 &&
                  set->bin_override && set->bin_protected);
    g_assert_cmpint(set->modes[DIO_MODE_LIGHTING], ==,
                    dio_mode_entry(DIO_STATE_OVERRIDE | DIO_STATE_PROTECTED));
    g_assert_cmpint(set->modes[DIO_MODE_STIPPLE], ==, dio_mode_entry(DIO_STATE_ON));
    g_assert_cmpint(set->modes[dio_mode_of_unit(DIO_UNIT_MODE_GEN_T, 2)], ==,
                    dio_mode_entry(DIO_STATE_ON));
    g_assert_nonnull(dio_state_set_find(set, dio_entry_of(&dio_tex_gen_type, 2)));
    g_assert_true(blend->separate_alpha && blend->destination_alpha == DIO_BLEND_ONE &&
                  blend->constant.g == 0.25);

    g_assert_cmpuint(DIO_OBJECT(find(scene, "Leaf"))->n_users, ==, 9);
    g_assert_true(sequence->playing && sequence->first == 1 && sequence->stretch == 2 &&
                  sequence->repeats == 3);
    g_assert_cmpfloat(
        ((DioSequenceUse *) dio_links_at(&sequence->group.children, 1)->use)->duration, ==, 2);
    g_assert_true(((DioSwitchUse *) dio_links_at(switched, 0)->use)->on);
    g_assert_false(((DioSwitchUse *) dio_links_at(switched, 1)->use)->on);
    g_assert_cmpfloat(((DioLod *) find_only(scene, &dio_lod_type))->radius, ==, 4);

    g_assert_cmpuint(dio_surface_count_triangles(dio_geometry_get_surface(DIO_GEOMETRY(mesh))), ==,
                     4);
    g_assert_cmpuint(g_bytes_get_size(dio_geometry_get_surface(DIO_GEOMETRY(mesh))->lines), ==,
                     6 * sizeof(guint32));
    g_assert_cmpfloat(((const float *) g_bytes_get_data(mesh->positions, NULL))[6], ==, 0.1234567F);
    g_assert_cmpint(((DioSphere *) find_only(scene, &dio_sphere_type))->segments, ==, 20);
    assert_near(((DioSolid *) find_only(scene, &dio_cone_type))->center, dio_vec3(0, 0, 2));

    g_assert_cmpstr(text->text, ==, "hé中");
    g_assert_true(text->plane == DIO_TEXT_XZ && text->align == DIO_TEXT_CENTER &&
                  text->anchor == DIO_TEXT_TOP);
}

static void test_everything(gconstpointer name)
{
    g_autoptr(DioScene) scene = load_everything();
    g_autoptr(DioScene) project = pass_through(scene, "everything.diorama");
    g_autoptr(DioScene) copy = pass_through(project, name);
    g_autofree char *first = save_text(project, name, NULL);
    g_autofree char *second = save_text(copy, name, NULL);

    const DioMesh *mesh = find_only(scene, &dio_mesh_type);

    g_assert_true(mesh->positions == mesh->normals);
    check_everything(scene);
    check_everything(copy);
    g_assert_cmpstr(first, ==, second);
    assert_contains(first, "0.25 0 1 0\n");
    assert_contains(first, "6712345.678 0.1 0 1\n");
    assert_contains(first, "DataVariance DYNAMIC");
    assert_contains(first, "GL_LINE_STIPPLE ON");
    assert_contains(first, "PositionAttitudeTransform {");
    assert_contains(first, "fonts/arial.ttf");
    assert_contains(first, "\"a \\\"quoted\\\" word\"");
}

static void randomize(DioObject *object, const DioField *field, GRand *random)
{
    const DioKind kind = dio_object_get_kind(object, field);
    DioValue value;

    dio_value_init(&value, kind, FALSE);
    if (kind == DIO_KIND_ENUM)
        value.integer = g_rand_int_range(random, 0, (int) dio_choices_count(field->choices));
    else if (kind == DIO_KIND_BOOL)
        value.boolean = g_rand_boolean(random);
    else if (kind == DIO_KIND_MATRIX)
        value.matrix.m[1] = g_rand_int_range(random, 1, 100);
    else
        for (guint i = 0; i < dio_kind_components(kind); i++)
            dio_value_set_component(&value, i,
                                    field->hard.min == field->hard.max
                                        ? g_rand_double(random)
                                        : field->hard.min +
                                              g_rand_double(random) *
                                                  MIN(field->hard.max - field->hard.min, 1));
    /* These have only whole numbers there, or else floats. */
    for (guint i = 0;
         (object->type == &dio_scissor_type || object->type == &dio_uniform_type) &&
         kind != DIO_KIND_ENUM && kind != DIO_KIND_MATRIX && i < dio_kind_components(kind);
         i++)
        dio_value_set_component(&value, i, g_rand_boolean(random));
    dio_object_set(object, field, &value);
}

/* Of the attribute's fields, those that what it is set to gives no meaning. */
static gboolean is_idle(const DioObject *object, const DioField *field)
{
    if (object->type == &dio_material_type)
        return g_str_has_prefix(field->name, "back-") && !((DioMaterial *) object)->separate_back;
    if (object->type == &dio_blend_func_type)
        return g_str_has_suffix(field->name, "-alpha");
    if (object->type == &dio_tex_env_type)
        return strchr(field->name, '-') && ((DioTexEnv *) object)->mode != DIO_ENV_COMBINE;
    if (object->type == &dio_stencil_type)
        return g_str_has_prefix(field->name, "back-") && !((DioStencil *) object)->separate_back;
    if (object->type == &dio_tex_gen_type)
        return g_str_equal(field->name, "space") &&
               ((DioTexGen *) object)->mode != DIO_GEN_EYE_LINEAR;
    /* It has neither a camera nor a picture. */
    if (dio_object_is_a(object, &dio_texture_type))
        return g_strv_contains(
            (const char *const[]){"buffer", "resolution", "high-range", "slices", NULL},
            field->name);
    /* Their fields come back as one matrix, and as one mask. */
    return object->type == &dio_tex_matrix_type || object->type == &dio_polygon_stipple_type;
}

static guint count_idle_losses(const DioObject *object, const DioProblems *losses)
{
    guint count = 0;

    for (guint i = 0; i < object->type->info->n_fields; i++) {
        const DioField *field = object->type->info->fields[i];
        g_autofree char *line = g_strdup_printf("the field “%s” is not kept", field->label);

        for (guint k = 0; is_idle(object, field) && k < dio_problems_count(losses); k++)
            count += g_str_has_suffix(dio_problems_get(losses, k)->message, line);
    }
    return count;
}

static gboolean has_value(const DioField *field)
{
    return dio_field_is_authored(field) && !dio_field_is_reference(field);
}

static void check_attribute(const DioType *type, const char *name, GRand *random)
{
    g_autoptr(DioScene) scene = load_clean("empty.osg", "Group { StateSet { } }");
    DioObject *original = dio_graph_create(dio_scene_get_graph(scene), type);
    g_autoptr(DioProblems) losses = dio_problems_new();
    const DioTypeInfo *info = type->info;

    dio_object_link(find_only(scene, &dio_state_set_type), "attributes", original);
    for (guint i = dio_attribute_type.info->n_fields; i < info->n_fields; i++) {
        if (has_value(info->fields[i]) && !(info->fields[i]->flags & DIO_FIELD_MULTI) &&
            !dio_kind_is_text(info->fields[i]->kind))
            randomize(original, info->fields[i], random);
    }
    if (type == &dio_uniform_type && ((DioUniform *) original)->type == DIO_UNIFORM_COLOR)
        dio_object_set_named(original, "name", &DIO_VALUE_STRING("color"));

    g_autofree char *text = save_text(scene, name, losses);
    if (dio_problems_count(losses) > count_idle_losses(original, losses)) {
        g_assert_cmpstr(name, ==, "copy.osg");
        g_assert_true(type == &dio_point_type || type == &dio_polygon_stipple_type ||
                      type == &dio_define_type || type == &dio_logic_op_type ||
                      (type == &dio_stencil_type && ((DioStencil *) original)->separate_back));
        return;
    }

    g_autoptr(DioScene) again = load_clean(name, text);
    g_autofree char *second = save_text(again, name, NULL);
    g_assert_cmpstr(text, ==, second);
    for (guint i = dio_attribute_type.info->n_fields; i < info->n_fields; i++) {
        DioValue before, after;

        if (!has_value(info->fields[i]))
            continue;
        dio_object_peek(original, info->fields[i], &before);
        dio_object_peek(find_only(again, type), info->fields[i], &after);
        if (!is_idle(original, info->fields[i]) && !dio_value_equal(&before, &after))
            g_test_fail_printf("%s.%s differs after %s", type->name, info->fields[i]->name, text);
    }
}

static void test_every_attribute(gconstpointer name)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    guint n_types;
    const DioType *const *types = dio_type_list(&n_types);

    for (guint i = 0; i < n_types; i++) {
        const gboolean offered = !(types[i]->flags & (DIO_TYPE_ABSTRACT | DIO_TYPE_INTERNAL)) &&
                                 types[i] != &dio_physical_material_type; /* see test-export.c */
        for (int round = 0; offered && dio_type_is_a(types[i], &dio_attribute_type) && round < 12;
             round++)
            check_attribute(types[i], name, random);
    }
}

static void test_animation_path(void)
{
    g_autoptr(DioScene) scene = load_clean(
        "path.osg",
        "MatrixTransform { Matrix { 1 0 0 0 0 1 0 0 0 0 1 0 9 9 9 1 } UpdateCallback {\n"
        "AnimationPathCallback { timeOffset 1 timeMultiplier 2 AnimationPath { ControlPoints {\n"
        "4  8 0 0  0 0 0 1  2 2 2\n0  0 0 0  0 0 0 1  2 2 2 } } } }" GEODE "}");

    assert_near(measure(scene, 1.5).max, dio_vec3(4, 0, 2));
    assert_near(measure(scene, 0.5).min, dio_vec3(6, 0, 0));
}

static void test_paged_lod(gconstpointer name)
{
    const char *tile = put_file("tiles/near.osg", GEODE);
    g_autoptr(DioScene) scene = load_clean(
        "paged.osg",
        "PagedLOD { Center 0 0 0 Radius 3 RangeList 2 { 10 1000 0 10 }\nDatabasePath tiles/\n"
        "FileNameList 2 { \"\" near.osg } num_children 1 " GEODE "}");
    g_autoptr(DioScene) copy = pass_through(scene, name);
    g_autofree char *text = save_text(copy, name, NULL);

    g_assert_cmpstr(((DioProxy *) find_only(copy, &dio_proxy_type))->file, ==, tile);
    g_assert_cmpuint(count_triangles(copy), ==, 2);
    assert_contains(text, "PagedLOD {");
    g_assert_null(strstr(text, "ProxyNode"));
}

static void test_user_data(void)
{
    g_autoptr(DioScene) scene =
        load_clean("data.osgt",
                   OSGT(161) "osg::Group {\nUniqueID 1\nUserDataContainer TRUE { "
                             "osg::DefaultUserDataContainer {\n"
                             "UniqueID 2\nUDC_Descriptions 1 { \"said\" }\nUDC_UserObjects 3 {\n"
                             "osg::StringValueObject { UniqueID 3 Name \"owner\" Value \"a=b\" }\n"
                             "osg::IntValueObject { UniqueID 4 Name \"floors\" Value 3 }\n"
                             "acme::Tag { UniqueID 5 Colour 7 } } } } }");
    DioNode *root = dio_scene_get_root(scene);
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autofree char *text = save_text(scene, "copy.osgt", NULL);
    DioValue data, entry;

    dio_object_peek(root, dio_object_find_field(root, "user-data"), &data);
    dio_value_peek_element(&data, 1, &entry);
    g_assert_cmpstr(entry.string, ==, "floors=3");
    assert_contains(text, "\"said\"");
    assert_contains(text, "Value \"a=b\"");
    assert_contains(text, "osg::IntValueObject");
    assert_contains(text, "UDC_UserObjects 3 {");
    assert_contains(text, "Colour 7");

    g_free(save_text(scene, "copy.osg", losses));
    g_assert_nonnull(find_problem(losses, "user-data"));
}

static void test_inline_image(void)
{
    g_autoptr(DioScene) scene = load_clean(
        "inline.osgt", OSGT(161) "osg::Group { UniqueID 1 StateSet TRUE { osg::StateSet { UniqueID "
                                 "2 TextureAttributeList 1 {\n"
                                 "Data 1 { osg::Texture2D { UniqueID 3 Image TRUE { ClassName "
                                 "osg::Image UniqueID 4 FileName \"\"\n"
                                 "WriteHint 1 0 Origin 0 Size 1 2 1 InternalTextureFormat 6407 "
                                 "PixelFormat 6407 DataType 5121\n"
                                 "Packing 4 AllocationMode 1 Data 1 { \"AQIDAAQF\nBgA=\" } } } "
                                 "Value OFF } } } } }");
    g_autoptr(DioScene) copy = pass_through(scene, "copy.osgt");
    g_autoptr(DioImage) image =
        dio_image_get_pixels(dio_texture_get_image(find_only(copy, &dio_texture_type), NULL), NULL);

    g_assert_cmpuint(image->channels, ==, 3);
    g_assert_cmpmem(image->pixels, (gsize) image->width * image->height * 4, "\1\2\3\xff\4\5\6\xff",
                    8);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *everything = g_strconcat("/everything/", names[i], NULL);
        g_autofree char *attribute = g_strconcat("/every-attribute/", names[i], NULL);
        g_autofree char *paged = g_strconcat("/paged-lod/", names[i], NULL);

        g_test_add_data_func(everything, names[i], test_everything);
        g_test_add_data_func(attribute, names[i], test_every_attribute);
        g_test_add_data_func(paged, names[i], test_paged_lod);
    }
    g_test_add_func("/animation-path", test_animation_path);
    g_test_add_func("/user-data", test_user_data);
    g_test_add_func("/inline-image", test_inline_image);
    return g_test_run();
}
