#include "support.h"

#include "formats/osg/osgt/osgt.h"

#define OSGT (&dio_osg_osgt_syntax)
#define HEADER(version) "#Ascii Scene #Version " #version " #Generator by hand\n"
#define GEODE(drawable) "osg::Geode { UniqueID 1 Drawables 1 { " drawable " } }"

static const char early_geometry[] = HEADER(92)
    GEODE("osg::Geometry { UniqueID 2\n"
          "PrimitiveSetList 9 { DrawArraysLength GL_TRIANGLE_FAN 1 2 { 3 3 }\n"
          " DrawElementsUByte GL_LINES_ADJACENCY_EXT 1 { 0 1 2 } DrawArrays GL_POINTS 1 2 }\n"
          "VertexData { Array TRUE ArrayID 1 Vec3fArray 99 { 0 0 0 1 2 3 }\n"
          " Indices TRUE ArrayID 2 UByteArray 3 { 1 0 1 } Binding BIND_PER_VERTEX Normalize 0 }\n"
          "NormalData { Binding BIND_OVERALL Array TRUE ArrayID 1 }\n"
          "ColorData { Array TRUE ArrayID 3 UByte4Array 1 { 255 0 9 255 } Indices FALSE\n"
          " Binding BIND_PER_PRIMITIVE Normalize 1 } }");

static const char third_party[] = HEADER(
    161) "#CustomDomain acme 4\n"
         "osg::Group { UniqueID 1 Children 2 {\n"
         " acme::Thing { UniqueID 2 Name \"thing\"\n"
         "  Weights ArrayID 7 FloatArray 1 { 0.5 }\n"
         "  Decal TRUE { ClassName osg::Image UniqueID 8 FileName \"a.png\" WriteHint 0 2 }\n"
         "  Parts 2 { osg::Geode { UniqueID 3 } osg::Group { UniqueID 1 } } }\n"
         " osg::Geode { UniqueID 3 } }\n"
         " Colour 1 2 3\n}";

static DioOsgRecord *read_text(const char *text, DioProblems *problems)
{
    support_write_bytes("source.osgt", text, -1);
    return support_read(OSGT, "source.osgt", problems);
}

static char *write_text(DioOsgRecord *root)
{
    support_write(OSGT, "written.osgt", root, NULL, NULL);

    g_autoptr(GBytes) bytes = support_read_bytes("written.osgt");
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static DioOsgRecord *get_item(const DioOsgRecord *record, const char *name, guint index)
{
    return dio_osg_value_record(dio_osg_value_item(dio_osg_record_get(record, name), index));
}

static void assert_numbers(const DioOsgRecord *record, const char *name, const char *expected)
{
    const DioOsgValue *value = dio_osg_record_get(record, name);
    g_autoptr(GString) text = g_string_new(NULL);

    for (gsize i = 0; i < dio_osg_value_count(value); i++)
        g_string_append_printf(text, i ? " %g" : "%g", dio_osg_value_number(value, i));
    g_assert_cmpstr(text->str, ==, expected);
}

static void test_early_geometry(void)
{
    g_autoptr(DioOsgRecord) root = read_text(early_geometry, NULL);
    const DioOsgRecord *geometry = get_item(root, "Drawables", 0);
    const DioOsgRecord *colors = dio_osg_record_get_record(geometry, "ColorArray");

    assert_numbers(dio_osg_record_get_record(geometry, "VertexArray"), "vector",
                   "1 2 3 0 0 0 1 2 3");
    assert_numbers(dio_osg_record_get_record(geometry, "NormalArray"), "vector", "0 0 0 1 2 3");
    assert_numbers(dio_osg_record_get_record(geometry, "NormalArray"), "Binding", "1");
    g_assert_cmpstr(colors->klass->name, ==, "osg::Vec4ubArray");
    g_assert_cmpstr(dio_osg_record_get_word(colors, "Binding"), ==, "BIND_PER_PRIMITIVE");
    assert_numbers(get_item(geometry, "PrimitiveSetList", 0), "First", "1");
    assert_numbers(get_item(geometry, "PrimitiveSetList", 1), "Mode", "10");
    assert_numbers(get_item(geometry, "PrimitiveSetList", 1), "vector", "0 1 2");
    assert_numbers(get_item(geometry, "PrimitiveSetList", 2), "Count", "2");
}

static void test_side_effects(void)
{
    g_autoptr(DioOsgRecord) root = read_text(
        HEADER(76) "osg::LOD { UserCenter 1 2 3 4 RangeList 1 { 0 9 } Descriptions 1 { \"note\" }\n"
                   "StateSet TRUE { osg::StateSet { BinNumber 0 RenderingHint 2 } }\n"
                   "Children 1 { osgText::Text { AxisAlignment YZ_PLANE InitialBound {\n"
                   " Minimum 0 0 0 Maximum 1 1 1 } Text FALSE ArrayID 1 UIntArray 1 { 937 } } } }",
        NULL);
    const DioOsgRecord *state = dio_osg_record_get_record(root, "StateSet");

    g_assert_cmpstr(dio_osg_record_get_word(root, "CenterMode"), ==, "USER_DEFINED_CENTER");
    g_assert_nonnull(dio_osg_record_find(dio_osg_record_get_record(root, "UserDataContainer"),
                                         "UDC_Descriptions"));
    g_assert_cmpstr(dio_osg_record_get_text(state, "BinName"), ==, "DepthSortedBin");
    assert_numbers(state, "BinNumber", "0");
    assert_numbers(get_item(root, "Children", 0), "Rotation", "0.5 0.5 0.5 0.5");
    assert_numbers(get_item(root, "Children", 0), "Text", "937");

    support_write(OSGT, "ours.osgt", root, NULL, NULL);
    support_osgconv("ours.osgt", "theirs.osgb", NULL);

    g_autoptr(DioOsgRecord) theirs = support_read(&dio_osg_osgb_syntax, "theirs.osgb", NULL);
    support_assert_same(root, theirs, 1e-6, (const char *[]){"osgText::Text.StateSet", NULL});
}

static void test_early_particles(void)
{
    g_autoptr(DioOsgRecord) root = read_text(
        HEADER(78) GEODE("osgParticle::ParticleSystem { UniqueID 2\n"
                         "StateSet TRUE { osg::StateSet { UniqueID 3 Name \"glow\" } }\n"
                         "DefaultParticleTemplate { Mass 2 SizeRange 3 4 Drawable FALSE } }"),
        NULL);

    support_write(OSGT, "ours.osgt", root, NULL, NULL);
    support_osgconv("ours.osgt", "theirs.osgb", "TargetFileVersion=155");

    g_autoptr(DioOsgRecord) theirs = support_read(&dio_osg_osgb_syntax, "theirs.osgb", NULL);
    const DioOsgRecord *system = get_item(theirs, "Drawables", 0);
    const DioOsgValue *particle = dio_osg_record_get(system, "DefaultParticleTemplate");

    g_assert_cmpstr(dio_osg_record_get_text(dio_osg_record_get_record(system, "StateSet"), "Name"),
                    ==, "glow");
    g_assert_cmpfloat(dio_osg_value_number(dio_osg_value_item(particle, 2), 1), ==, 4);
}

static void test_mipmaps_in_one_string(void)
{
    g_autoptr(DioOsgRecord) root = read_text(
        HEADER(161) "osg::DrawPixels { Image TRUE { UniqueID 1 FileName \"\" WriteHint 1 0\n"
                    "Size 2 1 1 PixelFormat 6407 DataType 5121 Packing 1 Data 2 { \"AQIDBAUGBwgJ\" "
                    "} } }",
        NULL);

    assert_numbers(dio_osg_record_get_record(root, "Image"), "Data", "1 2 3 4 5 6 7 8 9");
    assert_numbers(dio_osg_record_get_record(root, "Image"), "Mipmaps", "6");
}

static void test_unknown(void)
{
    g_autoptr(DioOsgRecord) root = read_text(third_party, NULL);
    g_autofree char *text = write_text(root);
    g_autoptr(DioOsgRecord) again = read_text(text, NULL);
    g_autofree char *second = write_text(again);
    g_autoptr(DioProblems) losses = dio_problems_new();

    g_assert_cmpstr(text, ==, second);
    g_assert_cmpstr(dio_osg_record_get_text(get_item(again, "Children", 0), "Name"), ==, "thing");
    g_assert_nonnull(strstr(text, "Weights ArrayID 1 FloatArray 1 {"));
    g_assert_nonnull(strstr(text, "ClassName osg::Image"));
    g_assert_nonnull(strstr(text, "Colour 1 2 3"));

    support_write(&dio_osg_osgb_syntax, "other.osgb", root, NULL, losses);
    g_assert_cmpuint(dio_problems_count(losses), ==, 2);
    g_assert_nonnull(strstr(dio_problems_get(losses, 0)->message, "Colour"));
    g_assert_nonnull(strstr(dio_problems_get(losses, 1)->message, "acme::Thing"));
}

static void test_unknown_words(void)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(DioOsgRecord) root =
        read_text(HEADER(161) "osg::LOD {\nRangeMode BY_MOOD\nStateSet TRUE { osg::StateSet {\n"
                              "ModeList 2 { GL_SPARKLE ON GL_BLEND ON } } } }",
                  problems);
    g_autofree char *text = write_text(root);

    g_assert_cmpuint(dio_problems_count(problems), ==, 2);
    assert_numbers(dio_osg_record_get_record(root, "StateSet"), "ModeList", "3042 1");
    g_assert_nonnull(strstr(text, "RangeMode BY_MOOD"));
    g_assert_nonnull(strstr(text, "GL_SPARKLE ON"));
}

static void test_problems(void)
{
    static const char *const cases[][2] = {
        {"osg::Sequence {\nSpeed 1,5 }", "1,5"},
        {"osg::MatrixTransform {\nMatrix { 1 0 0 } }", "16 numbers"},
        {"osg::Group { UniqueID 1\nChildren 1 { osg::Group { UniqueID 1 } } }", "contain itself"},
        {"osg::Group {\nChildren 1 { osg::Material { } } }", "osg::Material"},
        {"osg::Geometry {\nVertexData { Array TRUE ArrayID 4 Indices FALSE } }", "“4”"},
        {"osg::Geometry {\nVertexData { Array TRUE ArrayID 4 OddArray 1 { 2 } } }", "OddArray"},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(DioProblems) problems = dio_problems_new();
        g_autofree char *text = g_strconcat(HEADER(100), cases[i][0], NULL);

        dio_osg_record_unref(read_text(text, problems));
        g_assert_cmpuint(dio_problems_count(problems), ==, 1);
        g_assert_cmpuint(dio_problems_get(problems, 0)->line, ==, 3);
        g_assert_nonnull(strstr(dio_problems_get(problems, 0)->message, cases[i][1]));
    }
}

static void test_every_cut_is_noticed(void)
{
    const char *const texts[] = {early_geometry, third_party};

    for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
        for (gsize length = 0; length < strlen(texts[i]); length++) {
            g_autoptr(DioProblems) problems = dio_problems_new();
            g_auto(DioOsgReading) reading = {0};

            support_write_bytes("cut.osgt", texts[i], (gssize) length);
            support_try_read(&reading, OSGT, "cut.osgt", problems);

            const guint count = dio_problems_count(problems);
            g_assert_true(
                reading.roots.length == 0 ||
                (count > 0 && strstr(dio_problems_get(problems, count - 1)->message, "cut short")));
        }
    }
}

static DioOsgValue resolve(const char *word, gsize length, gpointer data)
{
    if (word[1] == '0')
        return dio_osg_text("tile.osgb", -1);
    return dio_osg_object(dio_osg_record_ref(data));
}

static void test_read_properties(void)
{
    g_autoptr(DioOsgRecord) child = dio_osg_record_new_named("osg::Group");
    g_autoptr(DioOsgRecord) proxy = dio_osg_record_new_named("osg::ProxyNode");
    g_auto(DioOsgReading) reading = {OSGT};

    dio_osg_osgt_read_properties(&reading, "FileNames 1 { @0 }\nChildren 1 { @1 }\nOwner @1\n",
                                 proxy, resolve, child);
    g_assert_no_error(reading.error);
    g_assert_cmpstr(dio_osg_record_get(proxy, "FileNames")->items[0].text, ==, "tile.osgb");
    g_assert_true(get_item(proxy, "Children", 0) == child);
    g_assert_true(get_item(proxy, "Unknown", 2) == child);
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/osgt/early-geometry", test_early_geometry);
    g_test_add_func("/osgt/side-effects", test_side_effects);
    g_test_add_func("/osgt/early-particles", test_early_particles);
    g_test_add_func("/osgt/mipmaps-in-one-string", test_mipmaps_in_one_string);
    g_test_add_func("/osgt/unknown", test_unknown);
    g_test_add_func("/osgt/unknown-words", test_unknown_words);
    g_test_add_func("/osgt/problems", test_problems);
    g_test_add_func("/osgt/every-cut-is-noticed", test_every_cut_is_noticed);
    g_test_add_func("/osgt/read-properties", test_read_properties);
    return g_test_run();
}
