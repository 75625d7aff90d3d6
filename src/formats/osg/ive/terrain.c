/* What the layouts of osgTerrain and osgVolume cannot say. */
#include "formats/osg/ive/ive.h"

#include "core/limits.h"

#include <glib/gi18n-lib.h>

#define FIRST_WITH_IDS 23
#define FIRST_WITH_PACKING 35

/* Flat ground takes no bytes. A file may have this many such heights, and more as it goes on. */
#define FLAT_ALLOWANCE (1u << 24)
#define FLAT_PER_BYTE 256

enum { GL_NEAREST_FILTER = 0x2600, GL_LINEAR_FILTER };
enum { NO_DATA_VALUE = 1, VALID_RANGE };
enum { VALID_RANGE_TAG = 0x20000b };
enum { KIND, LAYER, FILE_NAME };

static const char *get_layer_wire(const DioIvePlans *plans)
{
    return plans->version >= FIRST_WITH_IDS ? "^osgTerrain::Layer" : "?osgTerrain::Layer";
}

static DioOsgValue read_color_layers(DioIveReader *self, DioOsgRecord *record)
{
    const guint32 count = dio_osg_input_count(&self->input, 1);
    DioOsgValue layers = {DIO_OSG_LIST};

    for (guint32 i = 0; i < count && !self->reading->error; i++) {
        const DioOsgValue pair[] = {dio_osg_number(i),
                                    dio_ive_read(self, get_layer_wire(&self->plans))};
        if (pair[1].form != DIO_OSG_NOTHING)
            dio_osg_list_add(&layers, dio_osg_list(pair, G_N_ELEMENTS(pair)));
    }
    return layers;
}

/* The record has numbered layers, and the file one place for every number. */
static gboolean write_color_layers(DioIveWriter *self, const DioOsgRecord *record,
                                   const DioOsgValue *value)
{
    const DioOsgValue *layers[G_MAXUINT8] = {NULL};
    gboolean is_exact = TRUE;
    guint count = 0;

    for (guint i = 0; i < value->length; i++) {
        const double number = dio_osg_value_item(&value->items[i], 0)->number;

        if (number >= 0 && number < G_MAXUINT8) {
            layers[(guint) number] = dio_osg_value_item(&value->items[i], 1);
            count = MAX(count, (guint) number + 1);
        } else {
            is_exact = FALSE;
        }
    }
    dio_osg_output_u32(&self->output, count);
    for (guint i = 0; i < count; i++)
        is_exact &= dio_ive_write(self, get_layer_wire(&self->plans),
                                  layers[i] ? layers[i] : &dio_osg_nothing);
    return is_exact;
}

static DioOsgValue read_old_filter(DioIveReader *self, DioOsgRecord *record)
{
    return dio_osg_number(dio_osg_input_u32(&self->input) ? GL_LINEAR_FILTER : GL_NEAREST_FILTER);
}

/* The record has a type, the value that means no data, and the range that is valid. */
static DioOsgValue read_valid_data(DioIveReader *self, DioOsgRecord *record)
{
    double numbers[4] = {0};

    if (!dio_osg_input_u8(&self->input))
        return dio_osg_nothing;
    if (dio_osg_input_peek_u32(&self->input) == VALID_RANGE_TAG) {
        numbers[0] = VALID_RANGE;
        numbers[2] = dio_ive_read_number(self, "#20000b f");
        numbers[3] = dio_ive_read_number(self, "f");
    } else {
        numbers[0] = NO_DATA_VALUE;
        numbers[1] = dio_ive_read_number(self, "#20000c f");
    }
    return dio_osg_numbers(numbers, G_N_ELEMENTS(numbers));
}

static gboolean write_valid_data(DioIveWriter *self, const DioOsgRecord *record,
                                 const DioOsgValue *value)
{
    double numbers[4];

    dio_osg_value_numbers(value, numbers, G_N_ELEMENTS(numbers));
    dio_osg_output_u8(&self->output, numbers[0] == NO_DATA_VALUE || numbers[0] == VALID_RANGE);
    if (numbers[0] == NO_DATA_VALUE)
        return dio_ive_write_number(self, "#20000c f", numbers[1]);
    if (numbers[0] != VALID_RANGE)
        return numbers[0] == 0;
    dio_ive_write_number(self, "#20000b f", numbers[2]);
    return dio_ive_write_number(self, "f", numbers[3]);
}

static const char *get_height_field_wire(const DioIvePlans *plans)
{
    return plans->version >= FIRST_WITH_PACKING ? "osg::HeightField/packed" : "@osg::HeightField";
}

/* The heights, or else the name of their file. */
static DioOsgValue read_height_field(DioIveReader *self, DioOsgRecord *record)
{
    if (dio_osg_input_u8(&self->input))
        return dio_ive_read(self, get_height_field_wire(&self->plans));
    dio_ive_read_into(self, record, "FileName", "s");
    return dio_osg_nothing;
}

static gboolean write_height_field(DioIveWriter *self, const DioOsgRecord *record,
                                   const DioOsgValue *value)
{
    const char *wire = get_height_field_wire(&self->plans);
    const gboolean is_inside = dio_ive_can_write(self, wire, value);

    dio_osg_output_u8(&self->output, is_inside);
    if (!is_inside) {
        dio_ive_write_from(self, record, "FileName", "s");
        return value->form == DIO_OSG_NOTHING;
    }
    if (dio_osg_record_find(record, "FileName"))
        dio_osg_lose_property(self->writing, record, "FileName");
    return dio_ive_write(self, wire, value);
}

static DioOsgValue read_flat_heights(DioIveReader *self, guint32 count)
{
    const gint64 place = dio_osg_input_tell(&self->input);
    const float height = (float) dio_ive_read_number(self, "f");

    self->n_flat_heights += count;
    if (self->n_flat_heights > FLAT_ALLOWANCE + (guint64) self->reading->size * FLAT_PER_BYTE ||
        count > DIO_MAX_ARRAY_BYTES / sizeof height) {
        dio_osg_refuse(self->reading, DIO_ERROR_LIMIT, place,
                       _("the compressed data grows too large"));
        return dio_osg_nothing;
    }

    float *heights = g_new(float, count);
    for (guint32 i = 0; i < count; i++)
        heights[i] = height;
    return dio_osg_packed(DIO_OSG_FLOAT, g_bytes_new_take(heights, count * sizeof *heights));
}

/* Bytes or shorts that span the range of the heights. */
static DioOsgValue read_rounded_heights(DioIveReader *self, guint32 count, DioOsgScalar scalar)
{
    const float lowest = (float) dio_ive_read_number(self, "f");
    const float range = (float) dio_ive_read_number(self, "f") - lowest;
    const float step = 1 / ((scalar == DIO_OSG_UINT8 ? 255.0f : 65535.0f) / range);
    g_auto(DioOsgValue) steps = dio_osg_input_packed(&self->input, scalar, count);
    const gsize held = dio_osg_value_count(&steps);
    float *heights = g_new(float, held);

    for (gsize i = 0; i < held; i++)
        heights[i] = lowest + (float) dio_osg_value_number(&steps, i) * step;
    return dio_osg_packed(DIO_OSG_FLOAT, g_bytes_new_take(heights, held * sizeof *heights));
}

static DioOsgValue read_heights(DioIveReader *self, guint32 count)
{
    if (dio_osg_input_u8(&self->input))
        return read_flat_heights(self, count);

    const guint32 size = dio_osg_input_u32(&self->input);
    if (size == 1 || size == 2)
        return read_rounded_heights(self, count, size == 1 ? DIO_OSG_UINT8 : DIO_OSG_UINT16);
    return dio_osg_input_packed(&self->input, DIO_OSG_FLOAT, count);
}

static DioOsgValue read_packed_heights(DioIveReader *self, DioOsgRecord *record)
{
    const guint32 count = dio_osg_input_u32(&self->input);

    if (count == 0)
        return dio_osg_nothing;
    return dio_ive_wrap(self, "osg::FloatArray", "vector", read_heights(self, count));
}

/* OpenSceneGraph has room only for the heights of the area. */
static gboolean write_heights_as(DioIveWriter *self, const DioOsgRecord *record,
                                 const DioOsgValue *value, gboolean is_packed)
{
    const DioOsgValue *area = dio_osg_record_get(record, "Area");
    const DioOsgRecord *array = dio_osg_value_record(value);
    const gboolean fits =
        !array || (double) dio_osg_value_count(dio_osg_record_get(array, "vector")) <=
                      area->numbers[0] * area->numbers[1];

    return dio_ive_write_floats(self, fits ? value : &dio_osg_nothing, is_packed) && fits;
}

static gboolean write_packed_heights(DioIveWriter *self, const DioOsgRecord *record,
                                     const DioOsgValue *value)
{
    return write_heights_as(self, record, value, TRUE);
}

static DioOsgValue read_plain_heights(DioIveReader *self, DioOsgRecord *record)
{
    return dio_ive_read(self, "!floats");
}

static gboolean write_plain_heights(DioIveWriter *self, const DioOsgRecord *record,
                                    const DioOsgValue *value)
{
    return write_heights_as(self, record, value, FALSE);
}

static DioOsgValue read_sublayer(DioIveReader *self, DioOsgRecord *record)
{
    DioOsgValue item = dio_ive_new_item(record, "Layers");
    const gboolean is_inside = dio_osg_input_u8(&self->input);

    dio_osg_value_clear(&item.items[KIND]);
    item.items[KIND] = dio_osg_text(is_inside ? "Object" : "File", -1);
    dio_ive_read_member(self, &item, is_inside ? LAYER : FILE_NAME,
                        is_inside ? "?osgTerrain::Layer" : "s");
    return item;
}

static gboolean write_sublayer(DioIveWriter *self, const DioOsgRecord *record,
                               const DioOsgValue *value)
{
    const DioOsgValue *layer = dio_osg_value_item(value, LAYER);
    /* These have no ids, so composites that are shared within each other would multiply. */
    const gboolean is_inside =
        dio_ive_can_write(self, "osgTerrain::Layer", layer) &&
        (layer->record->refs == 1 || !dio_osg_record_find(layer->record, "Layers"));

    dio_osg_output_u8(&self->output, is_inside);
    if (is_inside)
        return dio_ive_write(self, "?osgTerrain::Layer", layer);
    dio_ive_write_member(self, value, FILE_NAME, "s");
    return layer->form == DIO_OSG_NOTHING;
}

/* One that is only a name has no place in a record, so it becomes a layer with that name. */
static DioOsgValue read_volume_sublayer(DioIveReader *self, DioOsgRecord *record)
{
    if (dio_osg_input_u8(&self->input))
        return dio_ive_read(self, "^osgVolume::Layer");
    return dio_ive_wrap(self, "osgVolume::ImageLayer", "FileName", dio_ive_read(self, "s"));
}

static gboolean write_volume_sublayer(DioIveWriter *self, const DioOsgRecord *record,
                                      const DioOsgValue *value)
{
    const gboolean is_inside = dio_ive_can_write(self, "osgVolume::Layer", value);

    dio_osg_output_u8(&self->output, is_inside);
    dio_ive_write(self, is_inside ? "^osgVolume::Layer" : "s", value);
    return is_inside;
}

const DioIveHook dio_ive_terrain_hooks[] = {
    {"color-layers", read_color_layers, write_color_layers},
    {"old-filter", read_old_filter},
    {"valid-data", read_valid_data, write_valid_data},
    {"height-field", read_height_field, write_height_field},
    {"heights", read_plain_heights, write_plain_heights},
    {"packed-heights", read_packed_heights, write_packed_heights},
    {"sublayer", read_sublayer, write_sublayer},
    {"volume-sublayer", read_volume_sublayer, write_volume_sublayer},
    {NULL},
};
