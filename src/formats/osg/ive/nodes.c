/* What the layouts of objects and of the core's nodes cannot say. */
#include "formats/osg/ive/ive.h"

#include <float.h>
#include <math.h>

#define CONTAINER "osg::DefaultUserDataContainer"

enum { CENTER_OF_BOUNDS, CENTER_OF_USER, CENTER_OF_BOTH };
enum { FRAME_BUFFER = 3 };

/* User data starts with the tag of its kind. */
static const struct {
    guint32 tag;
    const char *wire;
} user_data[] = {
    {0x2, "@osg::Node"},
    {0x5, "@osg::StateSet"},
    {0x100, "@osg::StateAttribute"},
    {0x1000, "@osg::Drawable"},
    {0x10000b, "osgSim::ShapeAttributeList"},
};

/* Takes @value. */
static void put_in_container(DioIveReader *self, DioOsgRecord *record, const char *property,
                             DioOsgValue value)
{
    DioOsgRecord *container = dio_osg_record_get_record(record, "UserDataContainer");

    if (container)
        dio_osg_record_set(container, property, value);
    else if (value.form != DIO_OSG_NOTHING)
        dio_osg_record_set(record, "UserDataContainer",
                           dio_ive_wrap(self, CONTAINER, property, value));
}

static const DioOsgValue *get_from_container(const DioOsgRecord *record, const char *property)
{
    const DioOsgRecord *container = dio_osg_record_get_record(record, "UserDataContainer");
    return container ? dio_osg_record_get(container, property) : &dio_osg_nothing;
}

static DioOsgValue read_user_data(DioIveReader *self, DioOsgRecord *record)
{
    const guint32 tag =
        dio_osg_input_u8(&self->input) ? dio_osg_input_u32(&self->input) : G_MAXUINT32;

    if (tag > G_MAXINT32)
        return dio_osg_nothing;
    for (gsize i = 0; i < G_N_ELEMENTS(user_data); i++) {
        if (user_data[i].tag == tag) {
            DioOsgRecord *container = dio_ive_begin(self, CONTAINER);

            dio_ive_read_into(self, container, "UDC_UserData", user_data[i].wire);
            dio_osg_end(self->reading);
            dio_osg_record_set(record, "UserDataContainer", dio_osg_object(container));
            return dio_osg_nothing;
        }
    }
    dio_ive_refuse_code(self, tag, sizeof tag);
    return dio_osg_nothing;
}

static gboolean write_user_data(DioIveWriter *self, const DioOsgRecord *record,
                                const DioOsgValue *value)
{
    const DioOsgRecord *container = dio_osg_record_get_record(record, "UserDataContainer");
    const DioOsgValue *data = get_from_container(record, "UDC_UserData");
    gsize kind = container ? 0 : G_N_ELEMENTS(user_data);

    while (kind < G_N_ELEMENTS(user_data) && !dio_ive_can_write(self, user_data[kind].wire, data))
        kind++;
    dio_osg_output_u8(&self->output, kind < G_N_ELEMENTS(user_data));
    if (kind < G_N_ELEMENTS(user_data)) {
        dio_osg_output_u32(&self->output, user_data[kind].tag);
        dio_ive_write(self, user_data[kind].wire, data);
    } else if (data->form != DIO_OSG_NOTHING) {
        dio_osg_lose_property(self->writing, container, "UDC_UserData");
    }

    if (container)
        dio_ive_lose_others(self, container,
                            record->klass->role == DIO_OSG_ROLE_NODE
                                ? " UDC_UserData UDC_Descriptions "
                                : " UDC_UserData ");
    else if (dio_osg_record_find(record, "UserDataContainer"))
        dio_osg_lose_property(self->writing, record, "UserDataContainer");
    return TRUE;
}

static DioOsgValue read_descriptions(DioIveReader *self, DioOsgRecord *record)
{
    if (dio_osg_input_peek_u32(&self->input) == 0)
        dio_osg_input_u32(&self->input);
    else
        put_in_container(self, record, "UDC_Descriptions", dio_ive_read(self, "[s]"));
    return dio_osg_nothing;
}

static gboolean write_descriptions(DioIveWriter *self, const DioOsgRecord *record,
                                   const DioOsgValue *value)
{
    return dio_ive_write(self, "[s]", get_from_container(record, "UDC_Descriptions"));
}

/* An LOD that goes by its bounds has their centre in the file, as it was then. */
static DioOsgValue drop_unused_center(DioIveReader *self, DioOsgRecord *record)
{
    if (dio_osg_record_get_number(record, "CenterMode") == CENTER_OF_BOUNDS)
        dio_osg_record_reset(record, "UserCenter");
    return dio_osg_nothing;
}

/* A proxy uses its centre only with a radius. */
static gboolean ignores_center(const DioOsgRecord *record)
{
    return dio_osg_class_is_a(record->klass, "osg::ProxyNode") &&
           dio_osg_value_number(dio_osg_record_get(record, "UserCenter"), 3) < 0;
}

/* OpenSceneGraph makes the centre of a PagedLOD or a ProxyNode the user's by reading it. */
static DioOsgValue read_center_mode(DioIveReader *self, DioOsgRecord *record)
{
    const double mode = dio_ive_read_number(self, "i");
    return dio_osg_number(mode == CENTER_OF_BOTH || ignores_center(record) ? mode : CENTER_OF_USER);
}

/* So one that goes by its bounds needs their centre as its UserCenter. */
static gboolean write_center_mode(DioIveWriter *self, const DioOsgRecord *record,
                                  const DioOsgValue *value)
{
    dio_ive_write(self, "i", value);
    return value->number != CENTER_OF_BOUNDS || ignores_center(record) ||
           dio_osg_record_find(record, "UserCenter");
}

/* Names, then all offsets of priority, then all scales. */
static DioOsgValue read_tiles(DioIveReader *self, DioOsgRecord *record)
{
    const gboolean has_priorities = self->plans.version >= 15;
    DioOsgValue names = dio_ive_read(self, "[s]");
    g_auto(DioOsgValue) offsets = has_priorities ? dio_ive_read(self, "[f]") : dio_osg_nothing;
    g_auto(DioOsgValue) scales = has_priorities ? dio_ive_read(self, "[f]") : dio_osg_nothing;
    const gsize n_scales = dio_osg_value_count(&scales);
    const gsize count = MAX(MAX(names.length, dio_osg_record_get(record, "Children")->length),
                            MAX(dio_osg_value_count(&offsets), n_scales));
    float *pairs = g_new(float, 2 * count);

    for (gsize i = 0; i < count; i++) {
        pairs[2 * i] = (float) dio_osg_value_number(&offsets, i);
        pairs[2 * i + 1] = i < n_scales ? (float) dio_osg_value_number(&scales, i) : 1;
    }
    while (names.length < count)
        dio_osg_list_add(&names, dio_osg_text("", 0));

    const DioOsgValue members[] = {
        names, dio_osg_packed(DIO_OSG_FLOAT, g_bytes_new_take(pairs, 2 * count * sizeof *pairs))};
    return dio_osg_list(members, G_N_ELEMENTS(members));
}

static gboolean write_tiles(DioIveWriter *self, const DioOsgRecord *record,
                            const DioOsgValue *value)
{
    const DioOsgValue *pairs = dio_osg_value_item(value, 1);
    const gsize count = dio_osg_value_count(pairs) / 2;

    dio_ive_write_member(self, value, 0, "[s]");
    for (gsize member = 0; member < 2 && self->plans.version >= 15; member++) {
        dio_osg_output_u32(&self->output, (guint32) count);
        for (gsize i = 0; i < count; i++)
            dio_ive_write_number(self, "f", dio_osg_value_number(pairs, 2 * i + member));
    }
    return TRUE;
}

/* One bool for each child, with no count. */
static DioOsgValue read_switch(DioIveReader *self, DioOsgRecord *record)
{
    return dio_osg_input_packed(&self->input, DIO_OSG_BOOL,
                                dio_osg_record_get(record, "Children")->length);
}

static gboolean write_switch(DioIveWriter *self, const DioOsgRecord *record,
                             const DioOsgValue *value)
{
    const gsize n_children = dio_osg_record_get(record, "Children")->length;
    const gsize count = dio_osg_value_count(value);
    const gboolean otherwise = dio_osg_record_get_number(record, "NewChildDefaultValue") != 0;

    for (gsize i = 0; i < n_children; i++)
        dio_osg_output_u8(&self->output,
                          i < count ? dio_osg_value_number(value, i) != 0 : otherwise);
    return count <= n_children;
}

static DioOsgValue read_switch_sets(DioIveReader *self, DioOsgRecord *record)
{
    const gsize n_children = dio_osg_record_get(record, "Children")->length;
    const guint32 count = dio_osg_input_count(&self->input, n_children);
    DioOsgValue sets = {DIO_OSG_LIST};

    while (n_children > 0 && sets.length < count && !self->reading->error)
        dio_osg_list_add(&sets, read_switch(self, record));
    return sets;
}

static gboolean write_switch_sets(DioIveWriter *self, const DioOsgRecord *record,
                                  const DioOsgValue *value)
{
    gboolean is_exact = value->length == 0 || dio_osg_record_find(record, "Children");

    dio_osg_output_u32(&self->output, value->length);
    for (guint i = 0; i < value->length; i++)
        is_exact &= write_switch(self, record, &value->items[i]);
    return is_exact;
}

/* The default is too large for a float. */
static DioOsgValue read_largest_scale(DioIveReader *self, DioOsgRecord *record)
{
    const DioOsgValue scale = dio_ive_read(self, "f");
    return scale.number >= FLT_MAX ? dio_osg_nothing : scale;
}

static gboolean write_largest_scale(DioIveWriter *self, const DioOsgRecord *record,
                                    const DioOsgValue *value)
{
    return dio_ive_write_number(self, "f", value->number >= FLT_MAX ? INFINITY : value->number);
}

static DioOsgValue read_render_order(DioIveReader *self, DioOsgRecord *record)
{
    return dio_osg_numbers((double[]){dio_ive_read_number(self, "i"), 0}, 2);
}

static gboolean write_render_order(DioIveWriter *self, const DioOsgRecord *record,
                                   const DioOsgValue *value)
{
    dio_ive_write(self, "i", value);
    return dio_osg_value_number(value, 1) == 0;
}

/* What to fall back on follows it: the next in the list, as far as the frame buffer. */
static DioOsgValue read_render_target(DioIveReader *self, DioOsgRecord *record)
{
    g_auto(DioOsgValue) both = dio_ive_read(self, "i2");
    return dio_osg_number(both.numbers[0]);
}

static gboolean write_render_target(DioIveWriter *self, const DioOsgRecord *record,
                                    const DioOsgValue *value)
{
    dio_ive_write(self, "i", value);
    return dio_ive_write_number(self, "i", value->number + (value->number < FRAME_BUFFER));
}

enum { COMPONENT, TYPE, FORMAT, IMAGE, TEXTURE, LEVEL, FACE, MIPMAPS, SAMPLES, COLOR_SAMPLES };
enum { TYPE_FORMAT, TYPE_IMAGE, TYPE_TEXTURE };
enum { PACKED_DEPTH_STENCIL_BUFFER = 2 };

/* By member; the type is not in the file. */
static const char *const attachment_wires[] = {
    "i", NULL, "u", "?osg::Image", "?@osg::Texture", "u", "u", "b",
};

static DioOsgValue read_attachment(DioIveReader *self, DioOsgRecord *record)
{
    DioOsgValue item = dio_ive_new_item(record, "BufferAttachmentMap");
    DioOsgValue *members = item.items;

    for (guint i = 0; i < G_N_ELEMENTS(attachment_wires); i++)
        if (attachment_wires[i])
            dio_ive_read_member(self, &item, i, attachment_wires[i]);
    if (self->plans.version < 36 && members[COMPONENT].number >= PACKED_DEPTH_STENCIL_BUFFER)
        members[COMPONENT].number++;
    members[TYPE].number = members[TEXTURE].form ? TYPE_TEXTURE
                           : members[IMAGE].form ? TYPE_IMAGE
                                                 : TYPE_FORMAT;
    return item;
}

static gboolean write_attachment(DioIveWriter *self, const DioOsgRecord *record,
                                 const DioOsgValue *value)
{
    gboolean is_exact = dio_osg_value_item(value, SAMPLES)->number == 0 &&
                        dio_osg_value_item(value, COLOR_SAMPLES)->number == 0;

    for (guint i = 0; i < G_N_ELEMENTS(attachment_wires); i++)
        if (attachment_wires[i])
            is_exact &= dio_ive_write_member(self, value, i, attachment_wires[i]);
    return is_exact;
}

const DioIveHook dio_ive_node_hooks[] = {
    {"user-data", read_user_data, write_user_data},
    {"descriptions", read_descriptions, write_descriptions},
    {"unused-center", drop_unused_center},
    {"center-mode", read_center_mode, write_center_mode},
    {"tiles", read_tiles, write_tiles},
    {"switch", read_switch, write_switch},
    {"switch-sets", read_switch_sets, write_switch_sets},
    {"largest-scale", read_largest_scale, write_largest_scale},
    {"render-order", read_render_order, write_render_order},
    {"render-target", read_render_target, write_render_target},
    {"attachment", read_attachment, write_attachment},
    {NULL},
};
