/* Every class goes through .osg and back, here and in OpenSceneGraph. */
#include "support.h"

#include "core/limits.h"
#include "formats/osg/dotosg/dotosg.h"
#include "formats/osg/dotosg/plan.h"

#define TOLERANCE 1e-5

static const DioOsgSyntax *const osg = &dio_osg_osg_syntax, *const osgb = &dio_osg_osgb_syntax;

/* Takes @record, and returns a node with it where .osg can hold one. */
static DioOsgRecord *hang(DioOsgRecord *record)
{
    if (record->klass->role != DIO_OSG_ROLE_OTHER ||
        dio_osg_class_is_a(record->klass, "osg::Array") ||
        dio_osg_class_is_a(record->klass, "osg::PrimitiveSet") ||
        dio_osg_class_is_a(record->klass, "osg::Image"))
        return support_hang(record);

    DioOsgRecord *container = dio_osg_record_new_named("osg::DefaultUserDataContainer");
    dio_osg_record_set(container, "UDC_UserData", dio_osg_object(record));
    return support_hang(container);
}

static DioOsgRecord *pass(DioOsgRecord *root, DioProblems *losses)
{
    support_write(osg, "passed.osg", root, NULL, losses);
    return support_read(osg, "passed.osg", NULL);
}

/* What OpenSceneGraph makes again by itself, or what makes no difference to it. */
static const char *const recreated[] = {
    "osg::Image*.*",
    "osg::*Array.Binding",
    "osg::Camera.InheritanceMask", /* what it is given, it does not inherit */
    "osg::StateSet.BinName",       /* a hint's, where the bin is inherited */
    "osg::*Program.*Program",      /* its last line gets a line break */
    "osgAnimation::*Geometry.*TransformImplementation",
    "osgParticle::*Effect.Children",
    "osgText::*.AxisAlignment",
    NULL,
};

/* The properties go one at a time, so that a loss cannot stand in for another. */
static void check_property(const DioOsgRecord *whole, const DioOsgEntry *entry)
{
    DioOsgRecord *record = dio_osg_record_new(whole->klass);
    g_autoptr(DioProblems) losses = dio_problems_new();

    dio_osg_record_set_value(record, entry->property, dio_osg_value_copy(&entry->value));
    if (g_str_equal(record->klass->name, "osg::Image"))
        dio_osg_record_set(record, "FileName", dio_osg_text("a.png", -1));

    g_autoptr(DioOsgRecord) root = hang(record);
    g_autoptr(DioOsgRecord) back = pass(root, losses);

    /* A list that goes with the children is filled up for them. */
    static const char *const filled[] = {"osg::Switch.ValueList", "*.TimeList", "*.PositionList",
                                         "osgParticle::*Effect.Children", NULL};
    const char *name = entry->property->name;
    if (dio_problems_count(losses) == 0)
        support_assert_same(
            root, back, 1e-7,
            g_str_equal(name, "Children") || g_str_equal(name, "Drawables") ? filled : recreated);
}

static void test_nothing_is_lost_in_silence(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    guint n_classes;
    const DioOsgClass *const *classes = dio_osg_class_list(&n_classes);

    for (guint i = 0; i < n_classes; i++) {
        /* A picture's file decides whether it is a stream. */
        if (classes[i]->is_abstract || g_str_equal(classes[i]->name, "osg::ImageStream"))
            continue;

        g_autoptr(DioOsgRecord) whole = support_generate(classes[i], rand);
        for (guint at = 0; at < whole->n_entries; at++)
            check_property(whole, &whole->entries[at]);
    }
}

/* Takes out what OpenSceneGraph would alter or refuse, in any syntax. */
static DioOsgRecord *tame(DioOsgRecord *record)
{
    static const char *const untamed[][2] = {
        /* It makes its own. */
        {"osg::Camera", "StateSet"},
        {"osg::ClipNode", "StateSet"},
        {"osg::LightSource", "StateSet"},
        {"osgFX::MultiTextureControl", "StateSet"},
        {"osgText::TextBase", "StateSet"},
        {"osgParticle::ParticleEffect", "ParticleSystem"},
        {"osgTerrain::HeightFieldLayer", "HeightField"},
        /* The generated ones are a node's. */
        {"osg::StateAttribute", "UpdateCallback"},
        {"osg::StateAttribute", "EventCallback"},
        {"osg::StateSet", "UpdateCallback"},
        {"osg::StateSet", "EventCallback"},
        {"osg::Uniform", "UpdateCallback"},
        {"osg::Uniform", "EventCallback"},
        /* It writes these without quotes. */
        {"osg::StateSet", "BinName"},
        {"osgTerrain::HeightFieldLayer", "FileName"},
        /* It normalizes or limits these. */
        {"osg::AutoTransform", "MinimumScale"},
        {"osg::AutoTransform", "MaximumScale"},
        {"osg::Billboard", "Axis"},
        {"osg::Billboard", "Normal"},
        {"osgSim::ConeSector", "Axis"},
    };
    static const double box[] = {-1, -2, -3, 4, 5, 6}, angles[] = {-0.5, 0.75, 0.125};

    for (gsize i = 0; i < G_N_ELEMENTS(untamed); i++)
        if (dio_osg_class_is_a(record->klass, untamed[i][0]))
            dio_osg_record_reset(record, untamed[i][1]);
    for (guint i = 0; i < record->n_entries; i++) {
        const char *name = record->entries[i].property->name;

        if (g_str_has_suffix(name, "BoundingBox"))
            memcpy(record->entries[i].value.numbers, box, sizeof box);
        if (g_str_equal(name, "AzimRange") || g_str_equal(name, "ElevationRange"))
            memcpy(record->entries[i].value.numbers, angles, sizeof angles);
    }
    if (record->klass->role == DIO_OSG_ROLE_STATE_SET)
        dio_osg_record_set(record, "BinName", dio_osg_text("TraversalOrderBin", -1));
    return record;
}

/* A group with one of each class that .osg has, with all that it holds of their properties.
 * OpenSceneGraph confuses osgVolume's layers with osgTerrain's, so it gets one library or the rest.
 */
static DioOsgRecord *make_everything(gboolean volumes)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    g_autoptr(DioOsgRecord) root = dio_osg_record_new_named("osg::Group");
    g_autoptr(DioProblems) losses = dio_problems_new();
    guint n_classes;
    const DioOsgClass *const *classes = dio_osg_class_list(&n_classes);

    for (guint i = 0; i < n_classes; i++)
        if (!classes[i]->is_abstract && dio_dot_get_plan(classes[i])->spelling &&
            g_str_has_prefix(classes[i]->name, "osgVolume") == volumes)
            dio_osg_record_append(root, "Children",
                                  dio_osg_object(hang(tame(support_generate(classes[i], rand)))));
    g_assert_cmpuint(dio_osg_record_get(root, "Children")->length, >, volumes ? 15 : 150);
    return pass(root, losses);
}

static void test_what_is_held_stays(gconstpointer volumes)
{
    g_autoptr(DioOsgRecord) first = make_everything(volumes != NULL);
    g_autoptr(DioOsgRecord) second = pass(first, NULL);

    support_assert_same(first, second, 0, NULL);
}

/* The pictures' files are not there. It counts one tile more in a particle each time that it reads
 * one, and makes state sets by itself. */
#define ALTERED_EITHER_WAY                                                                         \
    "*.Image*", "osg::TextureCubeMap.*", "*.DatabasePath", "*Particle*.*ParticleTemplate",         \
        "osg::Camera.StateSet", "osg::ClipNode.StateSet", "osg::LightSource.StateSet"

static void test_openscenegraph_reads_ours(gconstpointer volumes)
{
    static const char *const excused[] = {
        ALTERED_EITHER_WAY,
        /* It makes these by itself. */
        "osgFX::MultiTextureControl.StateSet", "osgText::*.StateSet",
        "osgAnimation::*Geometry.*Callback", "osgAnimation::*Geometry.*Implementation",
        "osg::Texture2D.UpdateCallback", "osgParticle::*Effect.Children",
        "osgTerrain::Locator.EllipsoidModel",
        /* Its reader of .osg misses the first, and its .osgb the rest. */
        "osg::LightModel.LocalViewer", "osg::ImageSequence.*", "osg::Texture2D.DataVariance",
        "osgVolume::PropertyAdjustmentCallback.*", NULL};
    g_autoptr(DioOsgRecord) ours = make_everything(volumes != NULL);

    support_write(osg, "ours.osg", ours, NULL, NULL);
    support_osgconv("ours.osg", "theirs.osgb", NULL);

    g_autoptr(DioOsgRecord) theirs = support_read(osgb, "theirs.osgb", NULL);
    support_assert_same(ours, theirs, TOLERANCE, excused);
}

static void test_we_read_openscenegraph(gconstpointer volumes)
{
    static const char *const excused[] = {
        ALTERED_EITHER_WAY,
        /* It makes these by itself. */
        "osgText::*.StateSet", "osgParticle::*Effect.Unknown",
        /* It writes these only where they count, or never, or without quotes. */
        "osg::TexEnv.Color", "osg::TexGen.Plane?", "osgText::*.AxisAlignment",
        "osgAnimation::RigGeometry.DataVariance", "osgVolume::PropertyAdjustmentCallback.*",
        "osgTerrain::*Layer.Layers", "osgTerrain::*Layer.Unknown", NULL};
    g_autoptr(DioOsgRecord) ours = make_everything(volumes != NULL);
    g_autoptr(DioProblems) losses = dio_problems_new();

    support_write(osgb, "ours.osgb", ours, NULL, losses);
    support_osgconv("ours.osgb", "theirs.osg", NULL);

    g_autoptr(DioOsgRecord) theirs = support_read(osg, "theirs.osg", NULL);
    support_assert_same(ours, theirs, TOLERANCE, excused);
}

static DioOsgRecord *parse(const char *text, DioProblems *problems)
{
    support_write_bytes("hand.osg", text, -1);
    return support_read(osg, "hand.osg", problems);
}

/* What is written for @text, with single spaces. The caller frees it. */
static char *rewrite(const char *text, DioProblems *problems)
{
    g_autoptr(DioOsgRecord) root = parse(text, problems);
    g_autoptr(GRegex) spaces = g_regex_new("\\s+", G_REGEX_RAW, 0, NULL);

    support_write(osg, "rewritten.osg", root, NULL, NULL);

    g_autoptr(GBytes) bytes = support_read_bytes("rewritten.osg");
    return g_strchomp(g_regex_replace_literal(spaces, g_bytes_get_data(bytes, NULL),
                                              (gssize) g_bytes_get_size(bytes), 0, " ", 0, NULL));
}

static void test_old_forms(void)
{
    static const char *const cases[][2] = {
        {"DCS { Type STATIC Matrix { 2 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 } }",
         "MatrixTransform { DataVariance STATIC Matrix { 2 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 } }"},
        {"Transform { Matrix { 2 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 } }",
         "MatrixTransform { Matrix { 2 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 } }"},
        {"Switch { value 1 num_children 9 Node { } Node { } }",
         "Switch { ValueList { 0 1 } num_children 2 Node { } Node { } }"},
        {"Text { axisAlignment REVERSED_XY_PLANE text \"\xe9\" }",
         "osgText::Text { axisAlignment REVERSED_XY_PLANE rotation 0 1 0 0 text 1 { 233 } }"},
        {"LOD { Ranges { 0 10 50 } }", "LOD { RangeList 2 { 0 10 10 50 } }"},
        {"Node { name \"Fa\xe7"
         "ade\" description \"a\" description { \"C:\\b\" } }",
         "Node { name \"Fa\xe7"
         "ade\" description { \"a\" \"C:\\\\b\" } }"},
        {"Geometry { ColorArray UByte4Array 7 { 255 0 0 255 0 51 0 255 } ColorBinding "
         "PER_PRIMITIVE "
         "ColorIndices UByteArray 2 { 1 0 } VertexArray 9 { 1 2 3 } "
         "Primitives 5 { DrawElementsUByte POINTS 9 { 0 } } }",
         "Geometry { PrimitiveSets 1 { DrawElementsUByte POINTS 1 { 0 } } "
         "VertexArray Vec3Array 1 { 1 2 3 } ColorBinding PER_PRIMITIVE "
         "ColorArray Vec4ubArray 2 { 0 51 0 255 255 0 0 255 } }"},
        {"Node { StateSet { 0xba1 ON GL_FOG ON GL_FOG INHERIT 0xb42 OVERRIDE_OFF GL_TEXTURE_2D ON "
         "Texture { file a.rgb } rendering_hint TRANSPARENT_BIN } }",
         "Node { StateSet { rendering_hint TRANSPARENT_BIN renderBinMode USE binNumber 10 "
         "binName DepthSortedBin 0xb42 OVERRIDE|OFF GL_NORMALIZE ON "
         "textureUnit 0 { GL_TEXTURE_2D ON Texture2D { file \"a.rgb\" } } } }"},
        {"Node { GeoState { lighting OFF Material { diffuseColor BACK 0 1 0 specularColor 1 1 1 1 "
         "shininess 9 } } }",
         "Node { StateSet { GL_LIGHTING OFF Material { shininess 9 "
         "diffuseColor FRONT 0.8 0.8 0.8 1 diffuseColor BACK 0 1 0 1 "
         "specularColor FRONT 0 0 0 1 specularColor BACK 1 1 1 1 } } }"},
        {"Node { StateSet { Uniform { vec2 1 2 } Uniform { type unsigned int 1 UIntArray 1 { 3 } } "
         "Uniform { type isampler2DMSArray 1 IntArray 1 { 4 } } } }",
         "Node { StateSet { Uniform { type vec2 1 FloatArray 2 { 1 2 } } "
         "Uniform { type uint 1 UIntArray 1 { 3 } } "
         "Uniform { type isampler2DMSArray 1 IntArray 1 { 4 } } } }"},
        {"Node { UpdateCallback { AnimationPathCallback { } } "
         "UpdateCallbacks { NodeCallback { name a NodeCallback { name b } } } }",
         "Node { UpdateCallbacks { AnimationPathCallback { } NodeCallback { name \"a\" } "
         "NodeCallback { name \"b\" } } }"},
        {"Group { Node { UniqueID \"a\" name one } Use a Node { UniqueID a } }",
         "Group { num_children 3 Node { UniqueID Node_1 name \"one\" } Use Node_1 Node { } }"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = rewrite(cases[i][0], NULL);
        g_assert_cmpstr(text, ==, cases[i][1]);
    }
}

static void test_third_parties(void)
{
    static const char *const texts[] = {
        "Group { num_children 2 acme::Emitter { rate @3 acme::System { UniqueID System_1 "
        "Template { size 1 2 } } } Geode { num_drawables 1 Use System_1 } }",
        "Group { UniqueID Group_1 num_children 1 Group { num_children 1 acme::Eye { Use Group_1 } "
        "} }",
        "Geometry { VertexArray UniqueID Array_1 Vec3Array 1 { 7 8 9 } TangentArray Use Array_1 }",
        "Node { UpdateCallbacks { acme::Tick { } } UpdateCallbacks { acme::Tock { } } }",
        "Node { StateSet { textureUnit 1 { acme::Glow { } } } }",
        "Geode { num_drawables 1 osgText::FadeText { speed 2 } }",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *text = rewrite(texts[i], NULL);
        g_assert_cmpstr(text, ==, texts[i]);
    }
}

static void test_foreign_text_is_listed(void)
{
    g_autoptr(DioOsgRecord) root =
        parse("Group { odd 1 acme::Emitter { name kept rate 3 } }", NULL);
    g_autoptr(DioProblems) losses = dio_problems_new();
    DioOsgRecord *emitter = dio_osg_record_get(root, "Children")->items[0].record;

    for (guint i = 0; i < 2; i++) {
        DioOsgValue *syntax = dio_osg_record_find(i ? emitter : root, "Unknown")->items;
        dio_osg_value_clear(syntax);
        *syntax = dio_osg_text(".osgt", -1);
    }

    g_autoptr(DioOsgRecord) back = pass(root, losses);
    g_autoptr(DioOsgRecord) expected = parse("Group { Node { name kept } }", NULL);
    support_assert_same(expected, back, 0, NULL);
    g_assert_cmpuint(dio_problems_count(losses), ==, 2);
    g_assert_nonnull(strstr(dio_problems_get(losses, 0)->message, "“odd”"));
    g_assert_nonnull(strstr(dio_problems_get(losses, 1)->message, "class acme::Emitter"));
}

static void test_early_bones(void)
{
    g_autoptr(DioOsgRecord) skeleton =
        parse("osgAnimation::Skeleton { osgAnimation::Bone { bindPosition 1 0 0 "
              "osgAnimation::Bone { UpdateCallbacks { osgAnimation::UpdateBone { } } "
              "bindQuaternion 0 0 0 1 bindPosition 0 2 0 } } }",
              NULL);
    const DioOsgRecord *outer = dio_osg_record_get(skeleton, "Children")->items[0].record;
    const DioOsgRecord *bone = dio_osg_record_get(outer, "Children")->items[0].record;
    const double *inverse = dio_osg_record_get(bone, "InvBindMatrixInSkeletonSpace")->numbers;
    const DioOsgValue *stack =
        dio_osg_record_get(dio_osg_record_get_record(bone, "UpdateCallback"), "StackedTransforms");

    g_assert_true(inverse[12] == -1 && inverse[13] == -2);
    g_assert_cmpuint(stack->length, ==, 4);
    g_assert_cmpfloat(dio_osg_record_get(stack->items[0].record, "Matrix")->numbers[13], ==, 2);
    g_assert_cmpstr(dio_osg_record_get_text(stack->items[1].record, "Name"), ==, "position");
}

static void test_problems(void)
{
    static const char *const cases[][2] = {
        {"Geometry {\n\nColorArray Float9Array 1 { 1 2 3 4 } }", "Float9Array"},
        {"Geometry {\nVertexArray 1 {\n0 -1.#IND 0 } }", "-1.#IND"},
        {"Geometry { VertexArray 1 { 0 0 0 }\n\nVertexIndices IntArray 1 { 7 }}", "index 7"},
        {"Geometry {\n\nTexCoordArray 2000000000 Vec2Array 1 { 0 0 } }", "texture units"},
        {"Group { StateSet { CullFace {\n\nmode SIDEWAYS } } }", "SIDEWAYS"},
        {"Group { UniqueID top\n\nUse top }", "contain itself"},
        {"Group {\n\nUse nobody }", "nobody"},
        {"Group {\n}\n}", "brace"},
        {"Group {\nGeode {\n", "Geode of line 2"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(DioProblems) problems = dio_problems_new();
        g_autoptr(DioOsgRecord) root = parse(cases[i][0], problems);

        g_assert_true(root->klass->role != DIO_OSG_ROLE_OTHER);
        g_assert_cmpuint(dio_problems_count(problems), ==, 1);
        g_assert_nonnull(strstr(dio_problems_get(problems, 0)->message, cases[i][1]));
        g_assert_cmpuint(dio_problems_get(problems, 0)->line, ==, 3);
    }
}

static void test_depth(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_auto(DioOsgReading) reading = {0};

    for (int i = 0; i < 50 * DIO_MAX_DEPTH; i++)
        g_string_append(text, "acme::A { b { ");
    support_write_bytes("deep.osg", text->str, -1);
    support_try_read(&reading, osg, "deep.osg", NULL);
    g_assert_error(reading.error, DIO_ERROR, DIO_ERROR_LIMIT);
}

/* Whatever is read from a damaged file has the schema's shapes, and can be written. */
static void test_damage(void)
{
    g_autoptr(DioOsgRecord) everything = make_everything(FALSE);
    g_autoptr(GRand) rand = g_rand_new_with_seed(3);
    const DioOsgValue *children = dio_osg_record_get(everything, "Children");

    for (guint i = 0; i < 8 * children->length; i++) {
        g_autoptr(DioProblems) problems = dio_problems_new();
        g_auto(DioOsgReading) reading = {0};

        support_write(osg, "whole.osg", children->items[i % children->length].record, NULL,
                      problems);
        g_autoptr(GBytes) whole = support_read_bytes("whole.osg");
        g_autofree char *text = g_strndup(g_bytes_get_data(whole, NULL), g_bytes_get_size(whole));
        g_auto(GStrv) words = g_strsplit_set(text, " ", 0);
        const gint32 count = (gint32) g_strv_length(words);

        for (int swaps = 0; swaps < 6; swaps++) {
            char **a = &words[g_rand_int_range(rand, 1, count)],
                 **b = &words[g_rand_int_range(rand, 1, count)];
            char *word = *a;

            *a = *b;
            *b = word;
        }

        g_autofree char *damaged = g_strjoinv(" ", words);
        support_write_bytes("damaged.osg", damaged, -1);
        support_try_read(&reading, osg, "damaged.osg", problems);
        for (guint at = 0; at < reading.roots.length; at++) {
            DioOsgRecord *root = reading.roots.items[at].record;

            for (guint entry = 0; entry < root->n_entries; entry++)
                g_assert_true(dio_osg_type_accepts(root->entries[entry].property->type,
                                                   &root->entries[entry].value));
            support_write(osg, "again.osg", root, NULL, problems);
        }
    }
}

static DioOsgValue resolve(const char *word, gsize length, gpointer reading)
{
    if (word[1] == '0')
        return dio_osg_osg_read_array(reading, "Vec3Array 1 { 7 8 9 }");
    if (word[1] == '1')
        return dio_osg_text("glow.frag", -1);
    return dio_osg_object(dio_osg_record_new_named("osg::StateSet"));
}

static void test_kept_properties(void)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_auto(DioOsgReading) reading = {osg, "project.diorama", .problems = problems};
    g_autoptr(DioOsgRecord) record =
        dio_osg_begin(&reading, dio_osg_class_find("osg::Geometry"), 1);

    dio_osg_osg_read_properties(&reading,
                                "name @@home\nVertexAttribBinding 1 PER_VERTEX\n"
                                "VertexAttribArray 1 @0\nshaderFile @1\n@2\nrate @@3\n",
                                record, resolve, &reading);
    dio_osg_end(&reading);

    g_autoptr(DioOsgRecord) back = pass(record, NULL);
    g_autoptr(DioOsgRecord) expected =
        parse("Geometry { name @home StateSet { } VertexAttribBinding 1 PER_VERTEX "
              "VertexAttribArray 1 Vec3Array 1 { 7 8 9 }\nshaderFile \"glow.frag\"\nrate @3 }",
              NULL);
    support_assert_same(expected, back, 0, NULL);
    g_assert_cmpuint(dio_problems_count(problems), ==, 0);
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/nothing-is-lost-in-silence", test_nothing_is_lost_in_silence);
    g_test_add_data_func("/what-is-held-stays/most", NULL, test_what_is_held_stays);
    g_test_add_data_func("/what-is-held-stays/volumes", "", test_what_is_held_stays);
    g_test_add_data_func("/openscenegraph-reads-ours/most", NULL, test_openscenegraph_reads_ours);
    g_test_add_data_func("/openscenegraph-reads-ours/volumes", "", test_openscenegraph_reads_ours);
    g_test_add_data_func("/we-read-openscenegraph/most", NULL, test_we_read_openscenegraph);
    g_test_add_data_func("/we-read-openscenegraph/volumes", "", test_we_read_openscenegraph);
    g_test_add_func("/old-forms", test_old_forms);
    g_test_add_func("/third-parties", test_third_parties);
    g_test_add_func("/foreign-text-is-listed", test_foreign_text_is_listed);
    g_test_add_func("/early-bones", test_early_bones);
    g_test_add_func("/problems", test_problems);
    g_test_add_func("/depth", test_depth);
    g_test_add_func("/damage", test_damage);
    g_test_add_func("/kept-properties", test_kept_properties);
    return g_test_run();
}
