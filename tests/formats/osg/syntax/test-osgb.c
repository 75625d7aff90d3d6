#include "support.h"

#include "formats/osg/binary/output.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define OSGB (&dio_osg_osgb_syntax)

/* It has only what every version holds. */
static const char scene_text[] =
    "#Ascii Scene #Version 161 #Generator by hand\n"
    "osg::MatrixTransform { UniqueID 1 Name \"root\" NodeMask 0x5 Children 2 {\n"
    " osg::Geode { UniqueID 2 Drawables 1 { osg::Geometry { UniqueID 3\n"
    "  StateSet TRUE { osg::StateSet { UniqueID 4 ModeList 1 { GL_BLEND ON|OVERRIDE }\n"
    "   TextureAttributeList 1 { Data 1 { osg::Texture2D { UniqueID 5 Image TRUE {\n"
    "    ClassName osg::Image UniqueID 6 FileName \"dot.png\" WriteHint 1 0 Origin 0 Size 1 1 1\n"
    "    InternalTextureFormat 6407 PixelFormat 6407 DataType 5121 Packing 1 AllocationMode 1\n"
    "    Data 1 { \"AQID\" }\n"
    "   } } Value OFF } } } }\n"
    "  PrimitiveSetList 3 { osg::DrawArrays { UniqueID 7 Mode POINTS First 1 Count 2 }\n"
    "   osg::DrawArrayLengths { UniqueID 8 Mode LINE_STRIP vector 1 { 3 } }\n"
    "   osg::DrawElementsUShort { UniqueID 9 Mode TRIANGLES vector 3 { 0 1 2 } } }\n"
    "  VertexArray TRUE { osg::Vec3Array { UniqueID 10 Binding BIND_PER_VERTEX\n"
    "   vector 3 { 0 0 0 1 0 0 0 0.1 0 } } }\n"
    "  ColorArray TRUE { osg::Vec4ubArray { UniqueID 11 Binding BIND_OVERALL Normalize TRUE\n"
    "   vector 1 { 255 0 0 255 } } }\n"
    "  TexCoordArrayList 2 { NULL osg::Vec3Array { UniqueID 10 } } } } }\n"
    " osg::ClearNode { UniqueID 12 StateSet TRUE { osg::StateSet { UniqueID 13 } }\n"
    "  Children 1 { osg::Geode { UniqueID 2 } } ClearMask DEPTH } }\n"
    " Matrix { 2 0 0 0 0 1 0 0 0 0 1 0 4 5 6 1 } }\n";

static DioOsgRecord *read_text(const char *text)
{
    support_write_bytes("source.osgt", text, -1);
    return support_read(&dio_osg_osgt_syntax, "source.osgt", NULL);
}

static void assert_holds(const char *path, DioOsgRecord *expected, const DioOsgHeader *header)
{
    g_auto(DioOsgReading) reading = {0};

    support_try_read(&reading, OSGB, path, NULL);
    g_assert_no_error(reading.error);
    g_assert_cmpuint(reading.header.version, ==, header->version);
    g_assert_cmpint(reading.header.compressed, ==, header->compressed);
    g_assert_cmpint(reading.header.big_endian, ==, header->big_endian);
    g_assert_true(dio_osg_value_equal(&reading.header.domains, &header->domains));
    support_assert_same(expected, reading.roots.items[0].record, 0, NULL);
}

static void assert_passes(DioOsgRecord *root, const DioOsgHeader *header)
{
    support_write(OSGB, "ours.osgb", root, header, NULL);
    assert_holds("ours.osgb", root, header);
    support_osgconv("ours.osgb", "theirs.osgb", NULL);
    assert_holds("theirs.osgb", root, &(DioOsgHeader){161});
}

static void test_versions(void)
{
    /* Each side of every change. */
    static const guint changes[] = {79,  95,  97,  99,  112, 123, 142,
                                    145, 147, 149, 151, 154, 156, 161};
    g_autoptr(DioOsgRecord) root = read_text(scene_text);

    for (guint version = 78; version <= 202; version++) {
        support_write(OSGB, "ours.osgb", root, &(DioOsgHeader){version}, NULL);
        assert_holds("ours.osgb", root, &(DioOsgHeader){version});
    }
    for (guint i = 0; i < 2 * G_N_ELEMENTS(changes); i++) {
        const DioOsgHeader header = {changes[i / 2] - i % 2};
        g_autofree char *options = g_strdup_printf("TargetFileVersion=%u", header.version);

        support_write(OSGB, "ours.osgb", root, &header, NULL);
        support_osgconv("ours.osgb", "theirs.osgb", options);
        assert_holds("theirs.osgb", root, &header);
    }
}

static void test_layouts(void)
{
    g_autoptr(DioOsgRecord) root = read_text(scene_text);
    const DioOsgValue domain =
        dio_osg_list((DioOsgValue[]){dio_osg_text("acme", -1), dio_osg_number(3)}, 2);
    g_auto(DioOsgValue) domains = dio_osg_list(&domain, 1);
    const struct {
        const char *options;
        DioOsgHeader header;
    } theirs[] = {
        {"Compressor=zlib", {161, .compressed = TRUE}},
        {"Compressor=null", {161}},
        {"SchemaData=true", {161}},
        {"SchemaData=true Compressor=zlib TargetFileVersion=100", {100, .compressed = TRUE}},
        {"RobustBinaryFormat=false", {161}},
        {"CustomDomains=acme:3", {161, .domains = domains}},
    };

    for (guint i = 0; i < G_N_ELEMENTS(theirs); i++) {
        support_osgconv("source.osgt", "theirs.osgb", theirs[i].options);
        assert_holds("theirs.osgb", root, &theirs[i].header);
    }
    assert_passes(root, &(DioOsgHeader){161, TRUE, FALSE, domains});
    assert_passes(root, &(DioOsgHeader){130, TRUE, TRUE});
    assert_passes(root, &(DioOsgHeader){91, TRUE});
}

static void test_version_moves(void)
{
    g_autoptr(DioOsgRecord) named = read_text(
        "#Ascii Scene osg::Geode { Drawables 1 { osg::Geometry { VertexArray TRUE { osg::Vec3Array "
        "{ Name \"points\" } } } } }");
    g_autoptr(DioOsgRecord) particles =
        read_text("#Ascii Scene osg::Geode { Drawables 1 { osgParticle::ParticleSystem { StateSet "
                  "TRUE { osg::StateSet { Name \"glow\" } } } } }");

    support_write(OSGB, "named.osgb", named, &(DioOsgHeader){91}, NULL);
    assert_holds("named.osgb", named, &(DioOsgHeader){161});
    support_write(OSGB, "particles.osgb", particles, NULL, NULL);
    assert_holds("particles.osgb", particles, &(DioOsgHeader){155});
}

static void test_pictures(void)
{
    static const char *const hints[] = {"IncludeData", "IncludeFile", "UseExternal", "WriteOut"};
    static const char picture[] = "P6\n1 1\n255\n\1\2\3";

    support_write_bytes("dot.ppm", picture, -1);
    support_write_bytes("source.osgt",
                        "#Ascii Scene #Version 161 #Generator by hand osg::DrawPixels { UniqueID 1 "
                        "Image TRUE { ClassName osg::Image UniqueID 2 FileName \"dot.ppm\" "
                        "WriteHint 0 2 } }",
                        -1);
    for (guint i = 0; i < G_N_ELEMENTS(hints); i++) {
        g_autofree char *options = g_strconcat("WriteImageHint=", hints[i], NULL);

        support_osgconv("source.osgt", "theirs.osgb", options);

        g_autoptr(DioOsgRecord) root = support_read(OSGB, "theirs.osgb", NULL);
        const DioOsgRecord *image = dio_osg_record_get_record(root, "Image");
        g_assert_cmpfloat(dio_osg_record_get_number(image, "Storage"), ==, i);
        g_assert_cmpuint(dio_osg_value_count(dio_osg_record_get(image, "Data")), ==,
                         i == 0 ? 3 : 0);
        g_assert_cmpuint(dio_osg_value_count(dio_osg_record_get(image, "File")), ==,
                         i == 1 ? strlen(picture) : 0);

        support_write(OSGB, "ours.osgb", root, NULL, NULL);

        g_autoptr(GBytes) ours = support_read_bytes("ours.osgb");
        g_autoptr(GBytes) theirs = support_read_bytes("theirs.osgb");
        g_assert_true(g_bytes_equal(ours, theirs));
    }
}

/* Gives every class of @from in a file the name @to, which is as long. */
static void rename_class(const char *path, const char *from, const char *to)
{
    gsize size;
    g_autofree char *bytes = g_bytes_unref_to_data(support_read_bytes(path), &size);

    for (gsize i = 0; i + strlen(from) <= size; i++)
        if (memcmp(bytes + i, from, strlen(from)) == 0)
            memcpy(bytes + i, to, strlen(from));
    support_write_bytes(path, bytes, (gssize) size);
}

static void test_third_party(void)
{
    g_autoptr(DioOsgRecord) source = read_text(scene_text);
    g_autoptr(DioProblems) losses = dio_problems_new();

    for (guint version = 100; version <= 161; version += 61) {
        const DioOsgHeader header = {version};

        support_write(OSGB, "acme.osgb", source, &header, NULL);
        rename_class("acme.osgb", "osg::MatrixTransform", "acme::MatrixTransfor");
        rename_class("acme.osgb", "osg::Texture2D", "acme::Texture2");

        g_autoptr(DioOsgRecord) root = support_read(OSGB, "acme.osgb", NULL);
        g_assert_cmpstr(root->klass->name, ==, "osg::Node");
        g_assert_cmpstr(dio_osg_record_get_text(root, "Name"), ==, "root");
        g_assert_cmpfloat(dio_osg_record_get_number(root, "NodeMask"), ==, 5);

        support_write(OSGB, "again.osgb", root, &header, NULL);
        rename_class("again.osgb", "acme::MatrixTransfor", "osg::MatrixTransform");
        rename_class("again.osgb", "acme::Texture2", "osg::Texture2D");
        assert_holds("again.osgb", source, &header);
        support_write(&dio_osg_osgt_syntax, "other.osgt", root, NULL, losses);
    }
    g_assert_cmpuint(dio_problems_count(losses), ==, 2);
    g_assert_nonnull(strstr(dio_problems_get(losses, 0)->message, "acme::MatrixTransfor"));

    g_auto(DioOsgReading) reading = {0};
    support_write(OSGB, "early.osgb", source, &(DioOsgHeader){91}, NULL);
    rename_class("early.osgb", "osg::Texture2D", "acme::Texture2");
    support_try_read(&reading, OSGB, "early.osgb", NULL);
    g_assert_error(reading.error, DIO_ERROR, DIO_ERROR_UNSUPPORTED);
    g_assert_nonnull(strstr(reading.error->message, "acme::Texture2"));
}

/* Releases before 3.4 gave every node callback a nested one. */
static void test_early_callback(void)
{
    static const char *const classes[] = {"osg::AnimationPathCallback", "osg::AnimationPath"};
    g_autoptr(DioOsgRecord) node = dio_osg_record_new_named("osg::Node");
    g_autoptr(GString) file = g_string_new(NULL);
    DioOsgOutput output = {file};
    static const guint8 zeros[42];

    support_write(OSGB, "empty.osgb", node, &(DioOsgHeader){91}, NULL);

    g_autoptr(GBytes) empty = support_read_bytes("empty.osgb");
    /* After the flag of UpdateCallback come two more, a bool, the mask and a state set's flag. */
    const gsize after = 8, before = g_bytes_get_size(empty) - after - 1;
    const char *bytes = g_bytes_get_data(empty, NULL);

    g_string_append_len(file, bytes, (gssize) before);
    for (guint32 i = 0; i < G_N_ELEMENTS(classes); i++) {
        dio_osg_output_u8(&output, 1);
        dio_osg_output_text(&output, classes[i], -1);
        dio_osg_output_u32(&output, 2 + i);
        dio_osg_output_text(&output, "", 0);
        /* The variance, no user data, and no nested callback or no points. */
        dio_osg_output_elements(&output, zeros, 1, 6);
    }
    dio_osg_output_u32(&output, 2);
    dio_osg_output_elements(&output, zeros, 1, sizeof zeros);
    g_string_append_len(file, bytes + before + 1, (gssize) after);
    support_write_bytes("early.osgb", file->str, (gssize) file->len);

    g_autoptr(DioOsgRecord) root = support_read(OSGB, "early.osgb", NULL);
    const DioOsgRecord *path = dio_osg_record_get_record(
        dio_osg_record_get_record(root, "UpdateCallback"), "AnimationPath");
    g_assert_cmpstr(dio_osg_record_get_word(path, "LoopMode"), ==, "NO_LOOPING");
}

static void test_cut_and_damaged(void)
{
    static const DioOsgHeader headers[] = {{161}, {91}, {120, TRUE}, {161, FALSE, TRUE}};
    g_autoptr(DioOsgRecord) root = read_text(scene_text);
    g_autofree char *path = support_get_path("bad.osgb");

    for (guint i = 0; i < G_N_ELEMENTS(headers); i++) {
        support_write(OSGB, path, root, &headers[i], NULL);

        const int fd = g_open(path, O_RDWR, 0);
        g_autoptr(DioSource) source = dio_source_open(path, NULL, NULL);
        const off_t size = source->size;

        for (off_t place = 0; place < size; place++) {
            g_auto(DioOsgReading) cut = {OSGB, path, source, place};
            g_auto(DioOsgReading) damaged = {OSGB, path, source, size};
            guint8 byte;

            OSGB->read(&cut);
            g_assert_error(cut.error, DIO_ERROR, DIO_ERROR_SYNTAX);
            g_assert_nonnull(strstr(cut.error->message, "at byte"));

            g_assert_cmpint(pread(fd, &byte, 1, place), ==, 1);
            g_assert_cmpint(pwrite(fd, &(guint8){byte ^ 0x7f}, 1, place), ==, 1);
            OSGB->read(&damaged);
            g_assert_true(!damaged.error || strstr(damaged.error->message, "at byte"));
            g_assert_cmpint(pwrite(fd, &byte, 1, place), ==, 1);
        }
        g_close(fd, NULL);
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/osgb/versions", test_versions);
    g_test_add_func("/osgb/layouts", test_layouts);
    g_test_add_func("/osgb/version-moves", test_version_moves);
    g_test_add_func("/osgb/pictures", test_pictures);
    g_test_add_func("/osgb/third-party", test_third_party);
    g_test_add_func("/osgb/early-callback", test_early_callback);
    g_test_add_func("/osgb/cut-and-damaged", test_cut_and_damaged);
    return g_test_run();
}
