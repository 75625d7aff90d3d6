#include "formats/osg/schema/decoder.h"

#include "core/limits.h"
#include "formats/osg/schema/effects.h"
#include "formats/osg/schema/upgrade.h"
#include "formats/osg/text/scanner.h"

#include <glib/gi18n-lib.h>

void dio_osg_decoder_init(DioOsgDecoder *self, DioOsgReading *reading)
{
    guint n_classes;

    dio_osg_class_list(&n_classes);
    *self = (DioOsgDecoder){reading, .buffer_class = dio_osg_class_find("osg::BufferObject"),
                            .effects = g_new0(guint16, n_classes)};
}

void dio_osg_decoder_clear(DioOsgDecoder *self)
{
    dio_osg_ids_clear(&self->objects);
    dio_osg_ids_clear(&self->arrays);
    g_free(self->effects);
}

const DioOsgClass *dio_osg_decoder_get_base(const DioOsgClass *holds)
{
    static const char *const bases[] = {
        [DIO_OSG_ROLE_OTHER] = "osg::Object",      [DIO_OSG_ROLE_NODE] = "osg::Node",
        [DIO_OSG_ROLE_DRAWABLE] = "osg::Drawable", [DIO_OSG_ROLE_ATTRIBUTE] = "osg::StateAttribute",
        [DIO_OSG_ROLE_STATE_SET] = "osg::Object",
    };

    return dio_osg_class_find(bases[holds ? holds->role : DIO_OSG_ROLE_OTHER]);
}

DioOsgValue dio_osg_decoder_admit(DioOsgDecoder *self, const DioOsgClass *holds, DioOsgValue object,
                                  gint64 place)
{
    const DioOsgRecord *record = dio_osg_value_record(&object);

    if (!record || !holds || dio_osg_class_extends(record->klass, holds) ||
        record->klass->is_abstract || dio_osg_record_find(record, "Class"))
        return object;
    if (!self->reading->error)
        dio_osg_report(self->reading, place,
                       _("a %s stands where a %s should be, and was left out"), record->klass->name,
                       holds->name);
    dio_osg_value_clear(&object);
    return object;
}

static void report_loop(DioOsgDecoder *self, const DioOsgValue *outer, gint64 place)
{
    DioOsgReading *reading = self->reading;
    guint nearer = outer->length;

    for (guint i = reading->depth; i-- > 0;) {
        const DioOsgRecord *open = reading->open[i];
        if (!g_str_equal(dio_osg_record_get_class_name(open), outer->outer) || nearer-- > 0)
            continue;

        if (reading->syntax->is_binary)
            dio_osg_report(reading, place, _("a %s would contain itself; this use was left out"),
                           dio_osg_get_short_name(open));
        else
            dio_osg_report(reading, place,
                           _("the %s of line %u would contain itself; this use was left out"),
                           dio_osg_get_short_name(open), open->place);
        return;
    }
}

void dio_osg_decoder_append(DioOsgDecoder *self, const DioOsgWire *wire, DioOsgValue *list,
                            DioOsgValue element, gint64 place)
{
    const DioOsgClass *holds = wire->type->members[0]->holds;

    if (element.form == DIO_OSG_OUTER && holds == dio_osg_decoder_get_base(holds) &&
        holds->role != DIO_OSG_ROLE_OTHER)
        report_loop(self, &element, place);
    /* Arrays are known by their places in a list. */
    else if (element.form != DIO_OSG_NOTHING || g_str_equal(holds->name, "osg::Array"))
        dio_osg_list_add(list, element);
}

void dio_osg_decoder_pack(DioOsgDecoder *self, const DioOsgType *type, GByteArray *elements,
                          const DioOsgValue *element, gint64 place)
{
    const double *numbers = element->form == DIO_OSG_NUMBER ? &element->number : element->numbers;
    const guint start = elements->len;

    if (start > DIO_MAX_ARRAY_BYTES) {
        dio_osg_refuse(self->reading, DIO_ERROR_LIMIT, place,
                       _("an array is too large: the limit is 1 GiB"));
        return;
    }
    g_byte_array_set_size(elements,
                          start + type->width * (guint) dio_osg_scalar_size(type->scalar));
    for (guint i = 0; i < type->width; i++)
        dio_osg_scalar_set(type->scalar, elements->data + start, i, numbers[i]);
}

void dio_osg_decoder_set(DioOsgDecoder *self, DioOsgRecord *record, const DioOsgProperty *property,
                         DioOsgValue value)
{
    const DioOsgValue *usual = dio_osg_class_get_default(record->klass, property);

    if (value.form == DIO_OSG_RECORD
            ? property->type->holds == self->buffer_class && value.record->n_entries == 0
            : dio_osg_type_equal(property->type, &value, usual))
        dio_osg_value_clear(&value);

    for (guint i = 0; i < record->n_entries; i++) {
        if (record->entries[i].property == property) {
            dio_osg_record_set_value(record, property, value);
            return;
        }
    }
    if (value.form != DIO_OSG_NOTHING)
        dio_osg_record_add_entry(record, property, value);
}

DioOsgValue dio_osg_decoder_wrap(DioOsgDecoder *self, DioOsgValue object)
{
    if (object.form != DIO_OSG_RECORD)
        return object;

    DioOsgRecord *holder =
        dio_osg_begin(self->reading, dio_osg_class_find("osg::Object"), object.record->place);

    dio_osg_record_set(holder, "Class", dio_osg_text(DIO_OSG_NOTATION_CLASS, -1));
    dio_osg_record_append(holder, "Unknown", dio_osg_text(self->reading->syntax->extension, -1));
    dio_osg_record_append(holder, "Unknown", dio_osg_refer(self->reading, object.record));
    dio_osg_value_clear(&object);
    dio_osg_end(self->reading);
    return dio_osg_object(holder);
}

void dio_osg_decoder_finish(DioOsgDecoder *self, DioOsgRecord *record, guint64 stated)
{
    guint16 *effects = &self->effects[record->klass->number];

    for (guint i = 0; i < record->n_entries; i++) {
        if (!dio_osg_property_get_bit(record->entries[i].property)) {
            dio_osg_upgrade(self, record);
            break;
        }
    }
    if (!*effects)
        *effects = dio_osg_find_effects(record->klass);
    if (*effects != DIO_OSG_NO_EFFECTS)
        dio_osg_apply_effects(record, *effects, stated);
}

DioOsgValue dio_osg_decoder_characters(DioOsgValue source)
{
    g_auto(DioOsgValue) taken = source;
    g_auto(DioOsgValue) codes =
        source.form == DIO_OSG_RECORD
            ? dio_osg_value_copy(dio_osg_record_get(source.record, "vector"))
            : dio_osg_packed(DIO_OSG_UINT8, source.form == DIO_OSG_TEXT
                                                ? g_bytes_new(taken.text, taken.length)
                                                : NULL);

    return dio_osg_packed(DIO_OSG_UINT32, dio_osg_value_pack(&codes, DIO_OSG_UINT32));
}
