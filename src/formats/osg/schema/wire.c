#include "formats/osg/schema/wire.h"

#include <stdlib.h>
#include <string.h>

static gboolean matches(const DioOsgWire *self, const DioOsgValue *tag)
{
    const gboolean is_negated = *self->text == '!';

    for (const char *key = self->text + is_negated; *key; key += *key == '|') {
        const gsize length = strcspn(key, "|");

        if (tag->form == DIO_OSG_TEXT ? tag->length == length && memcmp(key, tag->text, length) == 0
                                      : tag->number == (double) strtol(key, NULL, 10))
            return !is_negated;
        key += length;
    }
    return is_negated;
}

static DioOsgValue borrow_numbers(const DioOsgType *type, double *numbers)
{
    if (type->form == DIO_OSG_NUMBER)
        return dio_osg_number(*numbers);
    return (DioOsgValue){DIO_OSG_NUMBERS, .length = type->width, .numbers = numbers};
}

DioOsgValue dio_osg_wire_get_part(const DioOsgWire *self, const DioOsgType *type,
                                  const DioOsgValue *whole)
{
    if (type->kind != DIO_OSG_TYPE_TUPLE)
        return *whole;
    if (type->form == DIO_OSG_LIST)
        return *dio_osg_value_item(whole, self->slot);
    return borrow_numbers(self->type, whole->numbers + self->slot);
}

gsize dio_osg_wire_count_elements(const DioOsgWire *self, const DioOsgValue *list)
{
    return dio_osg_value_count(list) / (self->type->form == DIO_OSG_PACKED ? self->type->width : 1);
}

DioOsgValue dio_osg_wire_get_element(const DioOsgWire *self, const DioOsgValue *list, gsize index,
                                     double *numbers)
{
    const DioOsgType *type = self->type;

    if (type->form != DIO_OSG_PACKED)
        return *dio_osg_value_item(list, index);
    for (guint i = 0; i < type->width; i++)
        numbers[i] = dio_osg_value_number(list, index * type->width + i);
    return borrow_numbers(type->members[0], numbers);
}

void dio_osg_wire_set_part(const DioOsgWire *self, const DioOsgType *type, DioOsgValue *whole,
                           DioOsgValue part)
{
    if (type->kind == DIO_OSG_TYPE_TUPLE && type->form == DIO_OSG_NUMBERS) {
        dio_osg_value_numbers(&part, whole->numbers + self->slot, self->type->width);
        dio_osg_value_clear(&part);
        return;
    }

    DioOsgValue *slot = type->kind == DIO_OSG_TYPE_TUPLE ? &whole->items[self->slot] : whole;
    dio_osg_value_clear(slot);
    *slot = part;
}

double *dio_osg_wire_get_numbers(const DioOsgWire *self, DioOsgValue *whole)
{
    if (whole->form == DIO_OSG_NUMBERS)
        return whole->numbers + self->slot;

    DioOsgValue *slot = whole->form == DIO_OSG_LIST ? &whole->items[self->slot] : whole;
    return slot->form == DIO_OSG_NUMBER ? &slot->number : slot->numbers;
}

gboolean dio_osg_wire_is_there(const DioOsgWire *self, const DioOsgType *type,
                               const DioOsgValue *whole, guint version)
{
    if (self->kind == DIO_OSG_WIRE_VERSIONS)
        return self->since <= version && version <= self->until;
    if (self->kind != DIO_OSG_WIRE_WHEN)
        return TRUE;

    const DioOsgValue tag = dio_osg_wire_get_part(self, type, whole);
    return matches(self, &tag);
}
