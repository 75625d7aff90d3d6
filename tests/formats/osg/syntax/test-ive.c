#include "support.h"

#include "formats/osg/ive/ive.h"

#include <fcntl.h>
#include <glib/gstdio.h>

#define IVE (&dio_osg_ive_syntax)
#define OSGB (&dio_osg_osgb_syntax)

/* What .ive does not have, and OpenSceneGraph makes again or never uses. */
static const char *const recreated[] = {
    "*.RenderingHint",
    "*.AxisAlignment",
    "*.BackdropImplementation",
    "osg::Texture*.Texture*",
    "*Array.Normalize",
    "*Array.Binding",
    "osg::ImageSequence.Storage",
    "*.Dirty",
    NULL,
};

static DioOsgValue generate(const char *klass, GRand *rand)
{
    return dio_osg_object(support_generate(dio_osg_class_find(klass), rand));
}

/* Like support_hang(), but .ive has no user objects, and each callback has one place. */
static DioOsgRecord *hang(DioOsgRecord *record)
{
    static const struct {
        const char *klass, *holder, *property;
        guint member;
    } places[] = {
        {"osg::AnimationPath", "osg::AnimationPathCallback", "AnimationPath"},
        {"osg::AnimationPathCallback", "osg::Group", "UpdateCallback"},
        {"osg::ConvexPlanarOccluder", "osg::OccluderNode", "Occluder"},
        {"osg::EllipsoidModel", "osg::CoordinateSystemNode", "EllipsoidModel"},
        {"osg::TransferFunction1D", "osgVolume::TransferFunctionProperty", "TransferFunction"},
        {"osgSim::Sector", "osgSim::LightPointNode", "LightPointList", 6},
        {"osgSim::BlinkSequence", "osgSim::LightPointNode", "LightPointList", 7},
        {"osgSim::ShapeAttributeList", "osg::DefaultUserDataContainer", "UDC_UserData"},
        {"osgTerrain::Layer", "osgTerrain::TerrainTile", "ElevationLayer"},
        {"osgTerrain::Locator", "osgTerrain::TerrainTile", "Locator"},
        {"osgTerrain::TerrainTechnique", "osgTerrain::TerrainTile", "TerrainTechnique"},
        {"osgVolume::Layer", "osgVolume::VolumeTile", "Layer"},
        {"osgVolume::Locator", "osgVolume::VolumeTile", "Locator"},
        {"osgVolume::VolumeTechnique", "osgVolume::VolumeTile", "VolumeTechnique"},
        {"osgVolume::Property", "osgVolume::ImageLayer", "Property"},
        {"osgVolume::PropertyAdjustmentCallback", "osg::Group", "EventCallback"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
        if (!dio_osg_class_is_a(record->klass, places[i].klass))
            continue;

        DioOsgRecord *holder = dio_osg_record_new_named(places[i].holder);
        if (places[i].member) {
            const DioOsgValue item = dio_ive_new_item(holder, places[i].property);

            item.items[places[i].member] = dio_osg_object(record);
            dio_osg_record_append(holder, places[i].property, item);
        } else {
            dio_osg_record_set(holder, places[i].property, dio_osg_object(record));
        }
        return hang(holder);
    }
    return support_hang(record);
}

static DioOsgRecord *pass_through(DioOsgRecord *root, const DioOsgHeader *header,
                                  DioProblems *losses)
{
    support_write(IVE, "a.ive", root, header, losses);
    return support_read(IVE, "a.ive", NULL);
}

static gboolean is_listed(const DioProblems *problems, const char *text)
{
    for (guint i = 0; i < dio_problems_count(problems); i++)
        if (strstr(dio_problems_get(problems, i)->message, text))
            return TRUE;
    return FALSE;
}

/* @line is one of support_compare()'s. */
static gboolean is_explained(const char *line, const DioProblems *losses)
{
    g_auto(GStrv) halves = g_strsplit(line, ": ", 2), names = g_strsplit(halves[0], ".", 2);
    g_autofree char *property = g_strdup_printf("“%s” of %s", names[1], names[0]);
    const gboolean is_about_object =
        strstr(line, "the class is") || strstr(line, "is missing") || strstr(line, "there are");

    for (gsize i = 0; recreated[i]; i++)
        if (g_pattern_match_simple(recreated[i], halves[0]))
            return TRUE;
    if (g_str_equal(names[1], "UserDataContainer") && is_listed(losses, "DefaultUserDataContainer"))
        return TRUE;
    /* The line is about the holder of what was lost. */
    return is_listed(losses, property) || (is_about_object && is_listed(losses, "the class"));
}

static void collect_classes(const DioOsgValue *value, GHashTable *names)
{
    const DioOsgRecord *record = dio_osg_value_record(value);

    for (guint i = 0; value->form == DIO_OSG_LIST && i < value->length; i++)
        collect_classes(&value->items[i], names);
    if (record)
        g_hash_table_add(names, (gpointer) record->klass->name);
    for (guint i = 0; record && i < record->n_entries; i++) {
        g_assert_true(
            dio_osg_type_accepts(record->entries[i].property->type, &record->entries[i].value));
        collect_classes(&record->entries[i].value, names);
    }
}

static gboolean is_class_layout(const DioIveLayout *layout)
{
    return !layout->is_unwritable && dio_osg_class_find(layout->name);
}

static void test_every_class(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    guint n_classes, n_unexplained = 0;
    const DioOsgClass *const *classes = dio_osg_class_list(&n_classes);

    for (guint i = 0; i < n_classes; i++) {
        if (classes[i]->is_abstract)
            continue;

        g_autoptr(DioProblems) losses = dio_problems_new();
        g_autoptr(DioOsgRecord) root = hang(support_generate(classes[i], rand));
        g_auto(DioOsgValue) back = dio_osg_object(pass_through(root, NULL, losses));
        g_autoptr(GPtrArray) lines = support_compare(root, back.record, 0);

        collect_classes(&back, seen);
        for (guint j = 0; j < lines->len; j++) {
            if (!is_explained(lines->pdata[j], losses)) {
                g_printerr("%s: %s\n", classes[i]->name, (char *) lines->pdata[j]);
                n_unexplained++;
            }
        }
    }
    g_assert_cmpuint(n_unexplained, ==, 0);
    for (const DioIveLayout *layout = dio_ive_layouts; layout->name; layout++)
        if (is_class_layout(layout) && !g_hash_table_contains(seen, layout->name))
            g_error("%s never came back", layout->name);
}

/* Values that OpenSceneGraph's setters leave as they are. */
static DioOsgRecord *make_valid(DioOsgRecord *record)
{
    static const struct {
        const char *klass, *property;
        double numbers[6];
    } values[] = {
        {"osg::Drawable", "InitialBoundingBox", {1, 2, 3, 4, 5, 6}},
        {"osg::AutoTransform", "MinimumScale", {0.03125}},
        {"osg::AutoTransform", "MaximumScale", {8}},
        {"osg::Billboard", "Axis", {0, 1, 0}},
        {"osg::Billboard", "Normal", {1, 0, 0}},
        {"osg::Sequence", "Mode", {0}},
        {"osg::TexEnvCombine", "Operand0_Alpha", {0x303}},
        {"osg::TexEnvCombine", "Operand1_Alpha", {0x302}},
        {"osg::TexEnvCombine", "Operand2_Alpha", {0x303}},
        {"osgSim::AzimSector", "AzimRange", {0.25, 0.75, 0.125}},
        {"osgSim::AzimElevationSector", "AzimRange", {0.25, 0.75, 0.125}},
        {"osgSim::AzimElevationSector", "ElevationRange", {0.5, 1, 0.25}},
        {"osgSim::ElevationSector", "ElevationRange", {0.5, 1, 0.25}},
        {"osgSim::ConeSector", "Axis", {0, 1, 0}},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(values); i++) {
        if (!dio_osg_class_is_a(record->klass, values[i].klass))
            continue;

        const guint width = dio_osg_record_get(record, values[i].property)->length;
        dio_osg_record_set(record, values[i].property,
                           width ? dio_osg_numbers(values[i].numbers, width)
                                 : dio_osg_number(values[i].numbers[0]));
    }
    if (record->klass->role == DIO_OSG_ROLE_STATE_SET) {
        dio_osg_record_find(record, "AttributeList")->items[0].items[1].number = 2;
        dio_osg_record_find(record, "UniformList")->items[0].items[1].number = 4;
    }
    if (dio_osg_record_get_record(record, "HeightField"))
        dio_osg_record_set(dio_osg_record_get_record(record, "HeightField"), "Area",
                           dio_osg_numbers((double[]){2, 1}, 2));
    /* Many other classes fill theirs by themselves. */
    if (!strstr("osg::Group osg::Geometry", record->klass->name))
        dio_osg_record_reset(record, "StateSet");
    return record;
}

/* One of each class of .ive but those that match a pattern in @except, with only what .ive holds.
 */
static DioOsgRecord *make_scene(const char *except)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    g_autoptr(DioOsgRecord) root = dio_osg_record_new_named("osg::Group");
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_auto(GStrv) patterns = g_strsplit(except, " ", -1);

    for (const DioIveLayout *layout = dio_ive_layouts; layout->name; layout++) {
        gboolean is_wanted = is_class_layout(layout);

        for (gsize i = 0; patterns[i]; i++)
            is_wanted &= !g_pattern_match_simple(patterns[i], layout->name);
        if (is_wanted)
            dio_osg_record_append(
                root, "Children",
                dio_osg_object(hang(make_valid(generate(layout->name, rand).record))));
    }
    return pass_through(root, NULL, losses);
}

/* What OpenSceneGraph's own setters and serializers make of a file. */
static const char *const altered[] = {
    "osg::Camera.StateSet",
    "osg::Camera.InheritanceMask",
    "osg::ClipNode.StateSet",
    "osg::LightSource.StateSet",
    "osg::TexGenNode.StateSet",
    "osgTerrain::Locator.EllipsoidModel",
    "osg::Texture2D.DataVariance",
    "osg::Texture2D.UpdateCallback",
    "osgText::*.StateSet",
    "osgSim::LightPointNode.StateSet",
    "osgFX::MultiTextureControl.StateSet",
    "*.DatabasePath",
    "osgText::FadeText.UpdateCallback",
    "*.Dirty",
    NULL,
};

static void assert_read_alike(const char *path, const char *options)
{
    g_autoptr(DioOsgRecord) ours = support_read(IVE, path, NULL);

    support_osgconv(path, "theirs.osgb", options);

    g_autoptr(DioOsgRecord) theirs = support_read(OSGB, "theirs.osgb", NULL);
    support_assert_same(theirs, ours, 1e-5, altered);
}

static void test_osg_reads_ours(void)
{
    g_autoptr(DioOsgRecord) scene = make_scene("*ImageSequence");
    g_autoptr(DioProblems) losses = dio_problems_new();

    support_write(IVE, "a.ive", scene, &(DioOsgHeader){.big_endian = TRUE, .compressed = TRUE},
                  losses);
    assert_read_alike("a.ive", NULL);
}

static void test_we_read_theirs(void)
{
    /* OpenSceneGraph writes a byte too many after that technique, and cannot write the others. */
    g_autoptr(DioOsgRecord) scene =
        make_scene("*RayTracedTechnique *ImageSequence *Text3D *FadeText *ShapeDrawable *Sphere "
                   "*Box *Cone *Cylinder *Capsule *HeightField");

    support_write(OSGB, "a.osgb", scene, NULL, NULL);
    for (int is_compressed = 0; is_compressed < 2; is_compressed++) {
        support_osgconv("a.osgb", "b.ive",
                        is_compressed ? "compressed useOriginalExternalReferences"
                                      : "useOriginalExternalReferences");

        g_autoptr(DioOsgRecord) back = support_read(IVE, "b.ive", NULL);
        support_assert_same(scene, back, 1e-5, altered);
    }
}

/* OpenSceneGraph's .osgb cannot hold one, but its .ive can. */
static void test_image_sequence(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(5);
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autoptr(DioOsgRecord) root = hang(generate("osg::ImageSequence", rand).record);
    g_autoptr(DioOsgRecord) ours = pass_through(root, NULL, losses);

    support_osgconv("a.ive", "b.ive", NULL);

    g_autoptr(DioOsgRecord) theirs = support_read(IVE, "b.ive", NULL);
    support_assert_same(ours, theirs, 0, altered);
}

static void write_version(DioOsgRecord *root, guint version, const char *path)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    DioOsgWriting writing = {IVE, out, .open = open};

    dio_ive_write_file(&writing, root, version);
    support_write_bytes(path, out->str, (gssize) out->len);
}

static void test_versions(void)
{
    /* Later versions have all of these, and test_early_file() has some of the others. */
    g_autoptr(DioOsgRecord) early =
        make_scene("*Uniform *StateSet *CubeMap *ImageSequence osgTerrain::*");
    g_autoptr(DioOsgRecord) late = make_scene("*ImageSequence");

    for (guint version = 1; version < DIO_IVE_LATEST; version++) {
        write_version(version < 34 ? early : late, version, "a.ive");
        assert_read_alike("a.ive", version < 32 ? "WriteImageHint=IncludeData" : NULL);
    }
}

static void test_headers(void)
{
    /* That effect's own map is always a loss. */
    g_autoptr(DioOsgRecord) scene = make_scene("*AnisotropicLighting");

    for (int i = 0; i < 4; i++) {
        const DioOsgHeader header = {.big_endian = i & 1, .compressed = i >> 1};
        g_auto(DioOsgReading) reading = {0};

        support_write(IVE, "a.ive", scene, &header, NULL);
        support_try_read(&reading, IVE, "a.ive", NULL);
        g_assert_no_error(reading.error);
        g_assert_cmpuint(reading.header.version, ==, DIO_IVE_LATEST);
        g_assert_cmpint(reading.header.big_endian, ==, header.big_endian);
        g_assert_cmpint(reading.header.compressed, ==, header.compressed);
        support_assert_same(scene, reading.roots.items[0].record, 0, NULL);
    }
}

/* Words are ints, or chars after ', floats after ~ and strings after ". */
static void write_words(const char *path, const char *words)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    g_auto(GStrv) split = g_strsplit(words, " ", -1);
    DioOsgOutput output = {bytes};

    for (char **word = split; *word; word++) {
        const char *mark = strchr("'~\"", **word);
        const double number = g_ascii_strtod(*word + (mark != NULL), NULL);

        if (**word == '"')
            dio_osg_output_text(&output, *word + 1, -1);
        else
            dio_osg_output_number(&output,
                                  !mark          ? DIO_OSG_UINT32
                                  : *mark == '~' ? DIO_OSG_FLOAT
                                                 : DIO_OSG_UINT8,
                                  number);
    }
    support_write_bytes(path, bytes->str, (gssize) bytes->len);
}

static DioOsgRecord *get_item(const DioOsgRecord *record, const char *property)
{
    const DioOsgValue *value = dio_osg_record_get(record, property);

    while (value->form == DIO_OSG_LIST)
        value = dio_osg_value_item(value, 0);
    g_assert_cmpint(value->form, ==, DIO_OSG_RECORD);
    return value->record;
}

static void assert_vector(const DioOsgRecord *array, const float *numbers, gsize size)
{
    const DioOsgValue *vector = dio_osg_record_get(array, "vector");

    g_assert_cmpuint(dio_osg_value_count(vector), ==, size / sizeof *numbers);
    for (gsize i = 0; i < size / sizeof *numbers; i++)
        g_assert_cmpfloat(dio_osg_value_number(vector, i), ==, numbers[i]);
}

#define ASSERT_VECTOR(array, ...)                                                                  \
    assert_vector(array, (float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}))

/* Version 10, with addresses for ids, and what later versions no longer write. */
static void test_early_file(void)
{
    write_words("a.ive",
                "0x01020304 10 0x8001000 6 2 1 '0 \"old '1 1 \"note"
                " '1 0x8002000 5 1 '0 '0 0 \" 0 0 0" /* a state set */
                " 1 1 77 0x124 0x120 1 '0 0x2901 0x2901 0x2901 0x2601 0x2601 ~1 ~0 ~0 ~0 ~0 0 0"
                " 0 '1 '0 '0 '1 0 0 0 '0 \"a.png \"a.png \" \" \" \"b.png 0" /* its cube map */
                " 1 5 0x1126 1 '0 0x8b50 \"size ~3 ~4 0"                     /* its uniform */
                " '0 '0 '0 -1 2 9 0x1001 0x1000 1 '0 '0 '0 '0 '1 '1 '0"      /* a geometry */
                " 1 0x10001 0x10000 1 '0 0 0 3"
                " '1 '6 2 ~1 ~2 ~3 ~4 '1 '1 3 '1 '0 '1" /* vertices with indices */
                " '1 '2 1 ~0 ~0 ~1 '0"                  /* normals by primitive */
                " '0 '0 '0 '0 '0 '0 0 0 9");

    g_autoptr(DioOsgRecord) geode = support_read(IVE, "a.ive", NULL);
    const DioOsgRecord *state = get_item(geode, "StateSet");
    const DioOsgRecord *cube = get_item(state, "TextureAttributeList");
    const DioOsgRecord *geometry = get_item(geode, "Drawables");
    const DioOsgValue *notes =
        dio_osg_record_get(get_item(geode, "UserDataContainer"), "UDC_Descriptions");

    g_assert_cmpstr(dio_osg_record_get_text(geode, "Name"), ==, "old");
    g_assert_cmpstr(dio_osg_value_text(dio_osg_value_item(notes, 0)), ==, "note");
    g_assert_true(get_item(cube, "PosX") == get_item(cube, "NegX"));
    g_assert_null(dio_osg_record_find(cube, "PosY"));
    g_assert_cmpstr(dio_osg_record_get_text(get_item(cube, "NegZ"), "FileName"), ==, "b.png");
    g_assert_cmpstr(dio_osg_record_get_text(get_item(state, "UniformList"), "Name"), ==, "size");
    ASSERT_VECTOR(get_item(get_item(state, "UniformList"), "Elements"), 3, 4);
    ASSERT_VECTOR(get_item(geometry, "VertexArray"), 3, 4, 1, 2, 3, 4);
    g_assert_cmpfloat(dio_osg_record_get_number(get_item(geometry, "NormalArray"), "Binding"), ==,
                      3);
    g_assert_true(dio_osg_record_get(geode, "Drawables")->items[1].record == geometry);
}

#define NODE "2 1 \" '2 '0 '1 0 '0 '0 '0 '0 '0 -1"
#define ROOT "0x01020304 45 0 0 "
/* A tile, as far as the count of its heights. */
#define TILE                                                                                       \
    ROOT "0x200001 3 " NODE " 0 0 0 0 0 -1 0 0x200005 0x200003 1 \" '2 '0 -1 0x2601 0x2601 0 30"   \
         " '0 '1 2 1 ~0 ~0 ~0 ~1 ~1 ~0 ~0 ~0 ~1 ~0 0 "

static void test_packed_heights(void)
{
    static const char *const files[] = {
        TILE "2 '1 ~7 0 '0",
        TILE "2 '0 1 ~7 ~517 '0 '1 0 '0",
        TILE "2 '0 2 ~7 ~65542 '0 '0 '1 '1 0 '0",
    };
    static const float second[] = {7, 9, 264};

    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        write_words("a.ive", files[i]);

        g_autoptr(DioOsgRecord) tile = support_read(IVE, "a.ive", NULL);
        ASSERT_VECTOR(
            get_item(get_item(get_item(tile, "ElevationLayer"), "HeightField"), "Heights"), 7,
            second[i]);
    }
}

static void assert_refused(const char *path, DioError code, const char *pattern)
{
    g_auto(DioOsgReading) reading = {0};

    support_try_read(&reading, IVE, path, NULL);
    g_assert_error(reading.error, DIO_ERROR, (int) code);
    if (!g_pattern_match_simple(pattern, reading.error->message))
        g_error("“%s” is not like “%s”", reading.error->message, pattern);
}

static void test_damage(void)
{
    static const struct {
        const char *words;
        DioError code;
        const char *pattern;
    } files[] = {
        {"0x01020305 45", DIO_ERROR_SYNTAX, "*byte 0: *not*"},
        {"0x01020304 46 0", DIO_ERROR_UNSUPPORTED, "*byte 4: *46*"},
        {ROOT "0x999", DIO_ERROR_SYNTAX, "*byte 16: *0x999*"},
        {ROOT "0x110 1", DIO_ERROR_SYNTAX, "*byte 16: *0x110*"},
        {ROOT "2 1 \" '3", DIO_ERROR_SYNTAX, "*byte 28: *0x3*"},
        {ROOT "2 1 0x7fffffff", DIO_ERROR_SYNTAX, "*byte 28: *2147483647*"},
        {ROOT "3 " NODE " -1", DIO_ERROR_SYNTAX, "*4294967295*"},
        /* A group whose child has the group's own id. */
        {ROOT "3 " NODE " 1 0", DIO_ERROR_SYNTAX, "*cut short*"},
        {"0x01020304 45 1 100 1 2 3", DIO_ERROR_SYNTAX, "*compressed data is damaged*"},
        {TILE "0x8000000 '1 ~7 0 '0", DIO_ERROR_LIMIT, "*too large*"},
    };
    g_autoptr(GString) deep = g_string_new("0x01020304 45 0");

    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        write_words("a.ive", files[i].words);
        assert_refused("a.ive", files[i].code, files[i].pattern);
    }
    for (int i = 0; i < 2100; i++)
        g_string_append_printf(deep, " %d 3 " NODE " 1", i);
    write_words("a.ive", deep->str);
    assert_refused("a.ive", DIO_ERROR_LIMIT, "*nested*");
}

static void test_every_length(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(3);
    g_autoptr(DioOsgRecord) root = dio_osg_record_new_named("osg::Switch");

    dio_osg_record_append(root, "Children", generate("osg::Geometry", rand));
    dio_osg_record_append(root, "Children", generate("osgText::Text", rand));
    dio_osg_record_append(root, "Children",
                          dio_osg_object(hang(generate("osg::Image", rand).record)));
    for (int is_compressed = 0; is_compressed < 2; is_compressed++) {
        g_autoptr(DioProblems) losses = dio_problems_new();

        support_write(IVE, "a.ive", root, &(DioOsgHeader){.compressed = is_compressed}, losses);

        g_autoptr(GBytes) whole = support_read_bytes("a.ive");
        for (gsize length = 0; length < g_bytes_get_size(whole); length++) {
            support_write_bytes("cut.ive", g_bytes_get_data(whole, NULL), (gssize) length);
            assert_refused("cut.ive", DIO_ERROR_SYNTAX, "*at byte *cut short*");
        }
    }
}

/* Larger than the window that files are read through, and than one piece of an array. */
static void test_large(void)
{
    const gsize count = 3 * 400000;
    float *numbers = g_new(float, count);

    for (gsize i = 0; i < count; i++)
        numbers[i] = (float) (i % 1001);

    DioOsgRecord *array = dio_osg_record_new_named("osg::Vec3Array");
    dio_osg_record_set(array, "vector",
                       dio_osg_packed(DIO_OSG_FLOAT, g_bytes_new_take(numbers, count * 4)));
    dio_osg_record_set_word(array, "Binding", "BIND_PER_VERTEX");

    g_autoptr(DioOsgRecord) root = hang(array);
    for (int i = 0; i < 2; i++) {
        g_autoptr(DioOsgRecord) back =
            pass_through(root, &(DioOsgHeader){.big_endian = i, .compressed = i}, NULL);
        support_assert_same(root, back, 0, NULL);
    }

    g_autofree char *path = support_get_path("a.ive");
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(DioSource) source = dio_source_open(path, NULL, NULL);
    g_auto(DioOsgReading) reading = {IVE, path, source, 1000, cancellable};
    g_cancellable_cancel(cancellable);
    IVE->read(&reading);
    g_assert_error(reading.error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* The reader skips runs of defaults that it has met, here across several windows of input. */
static void test_defaults_come_and_go(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    g_autoptr(DioOsgRecord) root = dio_osg_record_new_named("osg::Group");

    for (guint i = 0; i < 5000; i++) {
        DioOsgRecord *child = dio_osg_record_new_named("osg::Group");

        if (g_rand_int_range(rand, 0, 5) == 0)
            dio_osg_record_set(child, "Name", dio_osg_text("name", 1 + i % 4));
        if (g_rand_int_range(rand, 0, 50) == 0)
            dio_osg_record_set(child, "CullingActive", dio_osg_number(FALSE));
        if (g_rand_int_range(rand, 0, 500) == 0)
            dio_osg_record_set(child, "NodeMask", dio_osg_number(i));
        if (g_rand_int_range(rand, 0, 500) == 0)
            dio_osg_record_set(child, "StateSet",
                               dio_osg_object(dio_osg_record_new_named("osg::StateSet")));
        if (g_rand_int_range(rand, 0, 100) == 0)
            dio_osg_record_append(child, "Children",
                                  dio_osg_object(dio_osg_record_new_named("osg::Group")));
        dio_osg_record_append(root, "Children", dio_osg_object(child));
    }
    for (int i = 0; i < 2; i++) {
        g_autoptr(DioOsgRecord) back =
            pass_through(root, &(DioOsgHeader){.big_endian = i, .compressed = i}, NULL);
        support_assert_same(root, back, 0, NULL);
    }
}

static void test_pictures(void)
{
    static const char *const modes[][2] = {
        {"noTexturesInIVEFile", "EXTERNAL"},
        {"includeImageFileInIVEFile", "INLINE_FILE"},
        {"compressImageData", "INLINE_FILE"},
        {NULL, "INLINE_DATA"},
    };

    support_write_bytes("a.tga", "\0\0\2\0\0\0\0\0\0\0\0\0\4\0\1\0\30\0opqrstuvwxyz", 30);
    support_write_bytes(
        "a.osg", "Group { StateSet { textureUnit 0 { Texture2D { file \"a.tga\" } } } }", -1);
    for (gsize i = 0; i < G_N_ELEMENTS(modes); i++) {
        support_osgconv("a.osg", "b.ive", modes[i][0]);

        g_autoptr(DioOsgRecord) root = support_read(IVE, "b.ive", NULL);
        g_autoptr(DioOsgRecord) back = pass_through(root, NULL, NULL);
        const DioOsgRecord *image =
            get_item(get_item(get_item(root, "StateSet"), "TextureAttributeList"), "Image");

        g_assert_cmpstr(dio_osg_record_get_word(image, "Storage"), ==, modes[i][1]);
        g_assert_cmpuint(dio_osg_value_count(dio_osg_record_get(image, "Data")), ==,
                         i == 3 ? 12 : 0);
        if (i == 1)
            g_assert_cmpuint(dio_osg_value_count(dio_osg_record_get(image, "File")), ==, 30);
        support_assert_same(root, back, 0, NULL);
        support_osgconv("a.ive", "c.osgb", NULL);
    }
}

static void test_stand_ins(void)
{
    static const char *const classes[][2] = {
        {"osgAnimation::Bone", "osg::MatrixTransform"},
        {"osg::Projection", "osg::Group"},
        {"osgParticle::ParticleSystem", "osg::Geode"},
        {"osg::Node", "osg::Node"},
    };
    g_autoptr(GRand) rand = g_rand_new_with_seed(4);
    g_autoptr(DioOsgRecord) root = dio_osg_record_new_named("osg::Group");
    g_autoptr(DioProblems) losses = dio_problems_new();

    for (gsize i = 0; i < G_N_ELEMENTS(classes); i++)
        dio_osg_record_append(root, "Children", generate(classes[i][0], rand));

    const DioOsgValue *given = dio_osg_record_get(root, "Children")->items;
    dio_osg_record_set(given[3].record, "Class", dio_osg_text("acme::Sensor", -1));

    g_autoptr(DioOsgRecord) back = pass_through(root, NULL, losses);
    for (gsize i = 0; i < G_N_ELEMENTS(classes); i++) {
        const DioOsgRecord *child = dio_osg_record_get(back, "Children")->items[i].record;

        g_assert_cmpstr(child->klass->name, ==, classes[i][1]);
        g_assert_true(is_listed(losses, dio_osg_record_get_class_name(given[i].record)));
        g_assert_cmpuint(dio_osg_record_get(child, "Children")->length, ==,
                         dio_osg_record_get(given[i].record, "Children")->length);
    }
}

static void test_rounding(void)
{
    for (int is_far = 0; is_far < 2; is_far++) {
        const DioOsgValue position = dio_osg_numbers((double[]){is_far * 4e6 + 1 / 3.0, 0, 0}, 3);
        g_autoptr(DioOsgRecord) root = dio_osg_record_new_named("osg::PositionAttitudeTransform");
        g_autoptr(DioProblems) losses = dio_problems_new();

        dio_osg_record_set(root, "Position", position);
        support_write(IVE, "a.ive", root, NULL, losses);
        g_assert_cmpint(is_listed(losses, "Position"), ==, is_far);
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/ive/every-class", test_every_class);
    g_test_add_func("/ive/headers", test_headers);
    g_test_add_func("/ive/early-file", test_early_file);
    g_test_add_func("/ive/packed-heights", test_packed_heights);
    g_test_add_func("/ive/damage", test_damage);
    g_test_add_func("/ive/every-length", test_every_length);
    g_test_add_func("/ive/large", test_large);
    g_test_add_func("/ive/defaults-come-and-go", test_defaults_come_and_go);
    g_test_add_func("/ive/pictures", test_pictures);
    g_test_add_func("/ive/stand-ins", test_stand_ins);
    g_test_add_func("/ive/rounding", test_rounding);
    g_test_add_func("/ive/osg-reads-ours", test_osg_reads_ours);
    g_test_add_func("/ive/we-read-theirs", test_we_read_theirs);
    g_test_add_func("/ive/image-sequence", test_image_sequence);
    g_test_add_func("/ive/versions", test_versions);
    return g_test_run();
}
