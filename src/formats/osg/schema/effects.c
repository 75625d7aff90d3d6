#include "formats/osg/schema/effects.h"

#include "formats/osg/schema/decoder.h"

#define HALF_ROOT (G_SQRT2 / 2)
#define OPAQUE_HINT 1
#define TRANSPARENT_HINT 2
#define TRANSPARENT_BIN 10
#define TEXT_THICKNESS 0.1

static guint64 get_bit(const DioOsgRecord *record, const char *name)
{
    return dio_osg_property_get_bit(dio_osg_class_find_property(record->klass, name));
}

/* Takes @value. */
static void suggest(DioOsgRecord *record, guint64 stated, const char *name, DioOsgValue value)
{
    if (stated & get_bit(record, name))
        dio_osg_value_clear(&value);
    else
        dio_osg_record_set(record, name, value);
}

static void choose_bin(DioOsgRecord *record, guint64 stated)
{
    const double hint = dio_osg_record_get_number(record, "RenderingHint");

    if (hint != OPAQUE_HINT && hint != TRANSPARENT_HINT)
        return;
    suggest(record, stated, "RenderBinMode", dio_osg_number(1));
    suggest(record, stated, "BinNumber", dio_osg_number(hint == OPAQUE_HINT ? 0 : TRANSPARENT_BIN));
    suggest(record, stated, "BinName",
            dio_osg_text(hint == OPAQUE_HINT ? "RenderBin" : "DepthSortedBin", -1));
}

static void turn_text(DioOsgRecord *record, guint64 stated)
{
    /* By the number of the plane. */
    static const double rotations[][4] = {
        {0, 0, 0, 1},
        {0, 1, 0, 0},
        {HALF_ROOT, 0, 0, HALF_ROOT},
        {0, HALF_ROOT, HALF_ROOT, 0},
        {0.5, 0.5, 0.5, 0.5},
        {-0.5, 0.5, 0.5, -0.5},
    };
    const double plane = dio_osg_record_get_number(record, "AxisAlignment");

    if (plane >= 0 && (gsize) MIN(plane, G_MAXINT) < G_N_ELEMENTS(rotations))
        suggest(record, stated, "Rotation", dio_osg_numbers(rotations[(int) plane], 4));
    if (g_str_equal(dio_osg_record_get_word(record, "AxisAlignment"), "SCREEN"))
        suggest(record, stated, "AutoRotateToScreen", dio_osg_number(TRUE));
}

static void deepen_text(DioOsgRecord *record, guint64 stated)
{
    const double depth = dio_osg_record_get_number(record, "CharacterSize") * TEXT_THICKNESS;
    suggest(record, stated, "CharacterDepth", dio_osg_number(dio_osg_widen((float) depth)));
}

static void end_display_list(DioOsgRecord *record, guint64 stated)
{
    if (dio_osg_record_find(record, "SupportsDisplayList") &&
        dio_osg_record_get_number(record, "SupportsDisplayList") == 0)
        suggest(record, stated, "UseDisplayList", dio_osg_number(FALSE));
}

static void use_center(DioOsgRecord *record, guint64 stated)
{
    if (stated & get_bit(record, "UserCenter") &&
        dio_osg_record_get_number(record, "CenterMode") == 0)
        dio_osg_record_set_word(record, "CenterMode", "USER_DEFINED_CENTER");
}

static void use_template(DioOsgRecord *record, guint64 stated)
{
    if (stated & get_bit(record, "ParticleTemplate"))
        dio_osg_record_set(record, "UseDefaultTemplate", dio_osg_number(FALSE));
}

static void ignore_format(DioOsgRecord *record, guint64 stated)
{
    if (!g_str_equal(dio_osg_record_get_word(record, "InternalFormatMode"),
                     "USE_USER_DEFINED_FORMAT"))
        dio_osg_record_reset(record, "InternalFormat");
}

/* Each list of numbers is whether the sides are the same, then the front, then the back. */
static void copy_front(DioOsgRecord *record, guint64 stated)
{
    for (guint i = record->n_entries; i-- > 0;) {
        const DioOsgEntry *entry = &record->entries[i];
        const guint side = entry->value.length / 2;
        if (entry->value.form != DIO_OSG_NUMBERS || entry->value.numbers[0] == 0)
            continue;

        memcpy(entry->value.numbers + 1 + side, entry->value.numbers + 1, side * sizeof(double));
        if (dio_osg_value_equal(&entry->value, &entry->property->initial))
            dio_osg_record_reset(record, entry->property->name);
    }
}

static const struct {
    const char *klass;
    void (*apply)(DioOsgRecord *record, guint64 stated);
    const char *cause, *disturbed[3]; /* with no cause, always */
} all_effects[] = {
    {"osg::StateSet", choose_bin, "RenderingHint", {"RenderBinMode", "BinNumber", "BinName"}},
    {"osgText::TextBase", turn_text, "AxisAlignment", {"Rotation", "AutoRotateToScreen"}},
    {"osgText::Text3D", deepen_text, "CharacterSize", {"CharacterDepth"}},
    {"osg::Drawable", end_display_list, "SupportsDisplayList", {"UseDisplayList"}},
    /* With nothing before it, the box would be taken for a node's sphere. */
    {"osg::Drawable", NULL, "InitialBoundingBox", {"NodeMask"}},
    /* A new one takes the time from the clock. */
    {"osgSim::SequenceGroup", NULL, NULL, {"BaseTime"}},
    {"osg::LOD", use_center},
    {"osg::ProxyNode", use_center},
    {"osgParticle::Emitter", use_template},
    {"osg::Texture", ignore_format},
    {"osg::Material", copy_front},
    {"osg::PolygonMode", copy_front},
};
G_STATIC_ASSERT(1 << G_N_ELEMENTS(all_effects) <= DIO_OSG_NO_EFFECTS);

guint16 dio_osg_find_effects(const DioOsgClass *klass)
{
    guint16 found = DIO_OSG_NO_EFFECTS;

    for (guint i = 0; i < G_N_ELEMENTS(all_effects); i++)
        if (dio_osg_class_is_a(klass, all_effects[i].klass))
            found |= 1 << i;
    return found;
}

void dio_osg_apply_effects(DioOsgRecord *record, guint16 effects, guint64 stated)
{
    for (guint i = 0; i < G_N_ELEMENTS(all_effects); i++)
        if (effects & 1 << i && all_effects[i].apply)
            all_effects[i].apply(record, stated);
}

guint64 dio_osg_find_disturbed(const DioOsgRecord *record, guint16 effects)
{
    guint64 bits = 0;

    for (guint i = 0; i < G_N_ELEMENTS(all_effects); i++) {
        if (!(effects & 1 << i) ||
            (all_effects[i].cause && !dio_osg_record_find(record, all_effects[i].cause)))
            continue;
        for (guint j = 0; j < G_N_ELEMENTS(all_effects[i].disturbed) && all_effects[i].disturbed[j];
             j++)
            bits |= get_bit(record, all_effects[i].disturbed[j]);
    }
    return bits;
}
