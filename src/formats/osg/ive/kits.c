/* What the layouts of osgText and osgSim cannot say. */
#include "formats/osg/ive/ive.h"

/* Latin-1 is a string, and anything else a list of code points. */
static DioOsgValue read_characters(DioIveReader *self, DioOsgRecord *record)
{
    const gboolean is_narrow = dio_osg_input_u8(&self->input) || self->plans.version < 18;
    g_auto(DioOsgValue) characters = dio_ive_read(self, is_narrow ? "[C]" : "[u]");

    return dio_osg_packed(DIO_OSG_UINT32, dio_osg_value_pack(&characters, DIO_OSG_UINT32));
}

static gboolean write_characters(DioIveWriter *self, const DioOsgRecord *record,
                                 const DioOsgValue *value)
{
    gboolean is_narrow = TRUE;

    for (gsize i = 0; is_narrow && i < dio_osg_value_count(value); i++)
        is_narrow = dio_osg_value_number(value, i) > 0 && dio_osg_value_number(value, i) < 256;
    dio_osg_output_u8(&self->output, is_narrow);
    return dio_ive_write(self, is_narrow ? "[C]" : "[u]", value);
}

/* The members of a light point in the order of the file. */
static const struct {
    guint member;
    const char *wire;
} light_point[] = {
    {2, "b"},
    {0, "f3"},
    {1, "f4"},
    {4, "f"},
    {5, "f"},
    {6, "?osgSim::Sector"},
    {7, "?osgSim::BlinkSequence"},
    {3, "i"},
};

static DioOsgValue read_light_point(DioIveReader *self, DioOsgRecord *record)
{
    DioOsgValue point = dio_ive_new_item(record, "LightPointList");

    for (gsize i = 0; i < G_N_ELEMENTS(light_point); i++)
        dio_ive_read_member(self, &point, light_point[i].member, light_point[i].wire);
    return point;
}

static gboolean write_light_point(DioIveWriter *self, const DioOsgRecord *record,
                                  const DioOsgValue *value)
{
    gboolean is_exact = TRUE;

    for (gsize i = 0; i < G_N_ELEMENTS(light_point); i++)
        is_exact &= dio_ive_write_member(self, value, light_point[i].member, light_point[i].wire);
    return is_exact;
}

/* A time of 0 stands for no group. */
static DioOsgValue read_base_time(DioIveReader *self, DioOsgRecord *record)
{
    const DioOsgValue time = dio_ive_read(self, "d");

    if (time.number == 0)
        return dio_osg_nothing;
    return dio_ive_wrap(self, "osgSim::SequenceGroup", "BaseTime", time);
}

static gboolean write_base_time(DioIveWriter *self, const DioOsgRecord *record,
                                const DioOsgValue *value)
{
    const DioOsgRecord *group = dio_osg_value_record(value);
    const double time = group ? dio_osg_record_get_number(group, "BaseTime") : 0;

    dio_ive_write_number(self, "d", time);
    if (group)
        dio_ive_lose_others(self, group, " BaseTime ");
    return time != 0 || value->form == DIO_OSG_NOTHING;
}

enum { NAME, TYPE };
/* By type. The value of type N is member N + 1. */
static const char *const attribute_wires[] = {NULL, "i", "d", "?s"};

static gboolean has_value(double type)
{
    return type >= 1 && type <= 3;
}

static DioOsgValue read_shape_attribute(DioIveReader *self, DioOsgRecord *record)
{
    DioOsgValue item = dio_ive_new_item(record, "Attributes");

    dio_ive_read_member(self, &item, NAME, "s");
    dio_ive_read_member(self, &item, TYPE, "i");
    if (has_value(item.items[TYPE].number)) {
        const guint type = (guint) item.items[TYPE].number;

        dio_ive_read_member(self, &item, TYPE + type, attribute_wires[type]);
        if (item.items[TYPE + type].form == DIO_OSG_NOTHING)
            item.items[TYPE + type] = dio_osg_text("", 0);
    }
    return item;
}

static gboolean write_shape_attribute(DioIveWriter *self, const DioOsgRecord *record,
                                      const DioOsgValue *value)
{
    const double type = dio_osg_value_item(value, TYPE)->number;

    dio_ive_write_member(self, value, NAME, "s");
    dio_ive_write_member(self, value, TYPE, "i");
    if (!has_value(type))
        return dio_osg_value_item(value, value->length - 1)->length == 0;
    return dio_ive_write_member(self, value, TYPE + (guint) type, attribute_wires[(guint) type]);
}

const DioIveHook dio_ive_kit_hooks[] = {
    {"characters", read_characters, write_characters},
    {"light-point", read_light_point, write_light_point},
    {"base-time", read_base_time, write_base_time},
    {"shape-attribute", read_shape_attribute, write_shape_attribute},
    {NULL},
};
