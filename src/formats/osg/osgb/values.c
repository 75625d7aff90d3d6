/* Reads values as the schema lays them out. */
#include "formats/osg/osgb/reader.h"

#include <glib/gi18n-lib.h>

static void read_steps(DioOsgbReader *self, const DioOsgWire *steps, const DioOsgType *type,
                       DioOsgValue *whole);
static DioOsgValue read_part(DioOsgbReader *self, const DioOsgWire *wire);

gboolean dio_osgb_read_presence(DioOsgbReader *self)
{
    const guint8 flag = dio_osg_input_u8(&self->input);

    if (G_UNLIKELY(flag > 1))
        dio_osgb_refuse_damage(self, dio_osgb_tell(self) - 1, _("a flag is neither 0 nor 1"));
    return flag == 1;
}

static DioOsgValue read_value(DioOsgbReader *self, const DioOsgWire *steps, const DioOsgType *type)
{
    if (steps->kind > DIO_OSG_WIRE_NUMBERS && steps->kind < DIO_OSG_WIRE_LABEL && !steps->next)
        return read_part(self, steps);

    DioOsgValue value = type->kind == DIO_OSG_TYPE_TUPLE || type->form == DIO_OSG_NUMBERS ||
                                type->form == DIO_OSG_NUMBER
                            ? dio_osg_type_new_value(type)
                            : dio_osg_nothing;

    read_steps(self, steps, type, &value);
    return value.form == DIO_OSG_NOTHING ? dio_osg_type_new_value(type) : value;
}

G_NO_INLINE static DioOsgValue read_packed(DioOsgbReader *self, const DioOsgWire *wire,
                                           guint32 count)
{
    const DioOsgType *type = wire->type;
    GByteArray *elements = g_byte_array_new();
    double numbers[DIO_OSG_MAX_WIDTH] = {0};
    DioOsgValue element = {DIO_OSG_NUMBERS, .length = type->width, .numbers = numbers};

    for (guint32 i = 0; i < count && !self->reading->error; i++) {
        read_steps(self, wire->inner, type->members[0], &element);
        dio_osg_decoder_pack(&self->decoder, type, elements, &element, dio_osgb_tell(self));
    }
    return dio_osg_packed(type->scalar, g_byte_array_free_to_bytes(elements));
}

static DioOsgValue read_list(DioOsgbReader *self, const DioOsgWire *wire)
{
    const DioOsgType *type = wire->type;
    const guint32 count = dio_osg_input_count(&self->input, 1);
    DioOsgValue list = {DIO_OSG_LIST};

    if (wire->braces == DIO_OSG_BRACES_ALWAYS ||
        (wire->braces == DIO_OSG_BRACES_UNLESS_EMPTY && count > 0))
        dio_osgb_enter(self);
    if (wire->is_plain)
        return dio_osg_input_packed(&self->input, type->scalar, (guint64) count * type->width);
    if (type->form == DIO_OSG_PACKED)
        return read_packed(self, wire, count);

    for (guint32 i = 0; i < count && !self->reading->error; i++) {
        const gint64 place = dio_osgb_tell(self);
        dio_osg_decoder_append(&self->decoder, wire, &list,
                               read_value(self, wire->inner, type->members[0]), place);
    }
    return list;
}

static DioOsgValue read_part(DioOsgbReader *self, const DioOsgWire *wire)
{
    DioOsgInput *input = &self->input;

    switch (wire->kind) {
    case DIO_OSG_WIRE_OBJECT:
        return dio_osgb_read_object(self, wire->type->holds);
    case DIO_OSG_WIRE_LIST:
        return read_list(self, wire);
    case DIO_OSG_WIRE_IMAGE:
        return dio_osgb_read_image(self);
    case DIO_OSG_WIRE_ARRAY:
        return dio_osgb_read_array(self);
    case DIO_OSG_WIRE_PRIMITIVES:
        return self->version < DIO_OSG_VERSION_ARRAY_OBJECTS
                   ? dio_osgb_read_primitives(self)
                   : dio_osgb_read_object(self, wire->type->holds);
    case DIO_OSG_WIRE_CHARACTERS:
        return dio_osg_decoder_characters(dio_osgb_read_presence(self) ? dio_osg_input_text(input)
                                                                       : dio_osgb_read_array(self));
    case DIO_OSG_WIRE_BYTES:
    case DIO_OSG_WIRE_MASK:
        return dio_osg_input_packed(input, DIO_OSG_UINT8, dio_osg_input_count(input, 1));
    default:
        return dio_osg_input_text(input);
    }
}

static void read_steps(DioOsgbReader *self, const DioOsgWire *steps, const DioOsgType *type,
                       DioOsgValue *whole)
{
    for (const DioOsgWire *wire = steps; wire; wire = wire->next) {
        if (wire->kind == DIO_OSG_WIRE_NUMBERS) {
            dio_osg_input_numbers(&self->input, wire->type->scalar,
                                  dio_osg_wire_get_numbers(wire, whole), wire->type->width);
        } else if (wire->kind < DIO_OSG_WIRE_LABEL) {
            dio_osg_wire_set_part(wire, type, whole, read_part(self, wire));
        } else if (wire->kind == DIO_OSG_WIRE_SKIP) {
            DioOsgValue unwanted = read_value(self, wire->inner, wire->type);
            dio_osg_value_clear(&unwanted);
        } else if (wire->kind == DIO_OSG_WIRE_BLOCK) {
            dio_osgb_enter(self);
            read_steps(self, wire->inner, type, whole);
        } else if (wire->kind == DIO_OSG_WIRE_FLAG
                       ? dio_osgb_read_presence(self)
                       : wire->inner && wire->kind != DIO_OSG_WIRE_TEXT_ONLY &&
                             dio_osg_wire_is_there(wire, type, whole, self->version)) {
            read_steps(self, wire->inner, type, whole);
        }
    }
}

/* Nothing is allocated for a default. */
G_NO_INLINE static void read_numbers(DioOsgbReader *self, DioOsgRecord *record,
                                     const DioOsgField *field)
{
    const DioOsgType *type = field->property->type;
    const DioOsgValue *usual = dio_osg_class_get_default(record->klass, field->property);
    double numbers[DIO_OSG_MAX_WIDTH];
    DioOsgValue value = *usual;

    if (usual->form == DIO_OSG_NUMBERS)
        value.numbers = memcpy(numbers, usual->numbers, type->width * sizeof *numbers);
    read_steps(self, field->wire, type, &value);
    if (value.form == DIO_OSG_NUMBER || !dio_osg_type_equal(type, &value, usual))
        dio_osg_decoder_set(&self->decoder, record, field->property, dio_osg_value_copy(&value));
}

void dio_osgb_read_field(DioOsgbReader *self, DioOsgRecord *record, const DioOsgField *field)
{
    const DioOsgType *type = field->property->type;

    if (type->form == DIO_OSG_NUMBER || type->form == DIO_OSG_NUMBERS)
        read_numbers(self, record, field);
    else
        dio_osg_decoder_set(&self->decoder, record, field->property,
                            read_value(self, field->wire, type));
}
