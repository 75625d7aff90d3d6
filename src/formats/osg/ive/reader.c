#include "formats/osg/ive/ive.h"

#include <glib/gi18n-lib.h>

static DioOsgValue read_value(DioIveReader *self, DioIveWire *wire, DioOsgRecord *record);

void dio_ive_refuse_code(DioIveReader *self, guint32 code, guint size)
{
    dio_osg_refuse(self->reading, DIO_ERROR_SYNTAX, dio_osg_input_tell(&self->input) - size,
                   _("the file is damaged: the code 0x%x cannot stand here"), code);
}

static inline void read_tag(DioIveReader *self, const DioIveWire *wire)
{
    const guint32 tag = wire->tag ? dio_osg_input_u32(&self->input) : 0;

    if (tag != wire->tag)
        dio_ive_refuse_code(self, tag, sizeof tag);
}

static void read_numbers(DioIveReader *self, const DioIveWire *wire, double *out)
{
    if (wire->is_uniform && wire->width > 1) {
        dio_osg_input_numbers(&self->input, wire->scalars[0], out, wire->width);
    } else if (wire->codes) {
        const guint8 code = dio_osg_input_u8(&self->input);

        if (code >= wire->n_codes)
            dio_ive_refuse_code(self, code, 1);
        out[0] = code < wire->n_codes ? wire->codes[code] - '0' : 0;
    } else {
        for (guint i = 0; i < wire->width; i++)
            out[i] = dio_osg_input_number(&self->input, wire->scalars[i]);
    }
}

static DioOsgValue make_numbers(const double *numbers, guint count)
{
    return count == 1 ? dio_osg_number(numbers[0]) : dio_osg_numbers(numbers, count);
}

static DioOsgValue read_packed(DioIveReader *self, const DioIveWire *item, guint32 count)
{
    if (item->is_uniform)
        return dio_osg_input_packed(&self->input, item->scalars[0], (guint64) count * item->width);

    double *numbers = NULL;
    gsize held = 0;
    for (gsize room = 0; count > 0 && !self->reading->error; count--, held += item->width) {
        if (held == room) {
            room += MIN(count, room / item->width + 256) * item->width;
            numbers = g_renew(double, numbers, room);
        }
        read_numbers(self, item, numbers + held);
    }
    return dio_osg_packed(DIO_OSG_DOUBLE, g_bytes_new_take(numbers, held * sizeof *numbers));
}

static gboolean is_empty(const DioOsgValue *value)
{
    return value->form != DIO_OSG_RECORD && dio_osg_value_count(value) == 0;
}

static DioOsgValue read_list(DioIveReader *self, const DioIveWire *wire, DioOsgRecord *record)
{
    DioIveWire *item = wire->members[0];
    guint32 count = dio_osg_input_count(&self->input, item->size);
    DioOsgValue list = {DIO_OSG_LIST};

    if (item->kind == DIO_IVE_NUMBERS)
        return read_packed(self, item, count);
    for (; count > 0 && !self->reading->error; count--)
        dio_osg_list_add(&list, read_value(self, item, record));
    while (wire->is_trimmed && list.length > 0 && is_empty(&list.items[list.length - 1]))
        dio_osg_value_clear(&list.items[--list.length]);
    return list;
}

G_GNUC_NO_INLINE static gboolean read_numbers_row(DioIveReader *self, const DioIveRow *row,
                                                  DioOsgRecord *record)
{
    const DioOsgValue *initial = row->initial;
    double numbers[DIO_IVE_MAX_WIDTH];

    read_tag(self, row->wire);
    if (row->part >= 0) {
        dio_osg_value_numbers(dio_osg_record_get_value(record, row->property), numbers,
                              initial->length);
        read_numbers(self, row->wire, numbers + row->part);
        dio_osg_record_set_value(record, row->property, dio_osg_numbers(numbers, initial->length));
        return FALSE;
    }
    read_numbers(self, row->wire, numbers);
    if (row->property->type->scalar == DIO_OSG_BOOL)
        numbers[0] = numbers[0] != 0;
    if (row->twin)
        dio_osg_record_set_value(record, row->twin, dio_osg_number(numbers[0]));

    const double *usual = initial->form == DIO_OSG_NUMBERS ? initial->numbers : &initial->number;
    for (guint i = 0; i < row->wire->width; i++) {
        if (numbers[i] != usual[i]) {
            dio_osg_record_add_entry(record, row->property,
                                     make_numbers(numbers, row->wire->width));
            return FALSE;
        }
    }
    return !row->twin;
}

/* Returns whether the row said nothing, so that the same bytes can be skipped another time. */
static gboolean read_row(DioIveReader *self, const DioIveRow *row, DioOsgRecord *record)
{
    const DioIveWireKind kind = row->wire->kind;

    if (kind == DIO_IVE_NOTHING) {
        read_tag(self, row->wire);
        return TRUE;
    }
    if (kind == DIO_IVE_NUMBERS && row->property)
        return read_numbers_row(self, row, record);
    if ((kind == DIO_IVE_LIST || kind == DIO_IVE_TEXT) && row->property && !row->wire->tag &&
        dio_osg_input_peek_u32(&self->input) == 0 && dio_osg_value_count(row->initial) == 0) {
        dio_osg_input_u32(&self->input);
        return TRUE;
    }

    const gboolean is_absent = kind == DIO_IVE_OPTIONAL && !row->wire->tag &&
                               row->wire->scalars[0] == DIO_OSG_BOOL &&
                               *dio_osg_input_peek(&self->input, 1) == 0;
    DioOsgValue value = read_value(self, row->wire, record);

    if (row->property && value.form != DIO_OSG_NOTHING)
        dio_osg_record_set_value(record, row->property, value);
    else
        dio_osg_value_clear(&value);
    return is_absent;
}

/* Most of a file is runs of rows at their defaults, which are known again by their bytes. Reads up
 * to the end of one, or to the first row that says something. Returns the number of rows. */
static guint read_run(DioIveReader *self, DioIveRow *first, guint n_left, DioOsgRecord *record)
{
    DioOsgInput *input = &self->input;
    const guint8 *start = input->at;
    const gint64 window = input->end_place;
    guint count = 0;

    if (first->n_usual > 0 && (gsize) (input->end - start) >= first->usual_size &&
        memcmp(start, first->usual, first->usual_size) == 0) {
        input->at += first->usual_size;
        return first->n_usual;
    }
    while (count < n_left && read_row(self, first + count++, record) && !self->reading->error &&
           window == input->end_place && (gsize) (input->at - start) <= sizeof first->usual) {
        first->n_usual = count;
        first->usual_size = (guint) (input->at - start);
        memcpy(first->usual, start, first->usual_size);
    }
    return count;
}

static const DioIvePlan *choose_plan(DioIveReader *self, DioIveWire *wire)
{
    if (wire->variant)
        return dio_ive_plans_get(&self->plans, wire->variant);

    const guint32 tag = dio_osg_input_peek_u32(&self->input);
    if (wire->last && wire->last->layout->tag == tag)
        return wire->last;

    const DioIvePlan *plan = dio_ive_plans_find_tag(&self->plans, tag);
    if (plan && dio_ive_wire_holds(wire, plan->klass))
        return wire->last = plan;
    dio_ive_refuse_code(self, tag, 0);
    return NULL;
}

static DioOsgValue read_object(DioIveReader *self, DioIveWire *wire)
{
    const gint64 place = dio_osg_input_tell(&self->input);
    const guint32 id = wire->family < 0 ? 0 : dio_osg_input_u32(&self->input);
    DioOsgRecord *record = wire->family < 0 ? NULL : dio_osg_ids_find(&self->ids[wire->family], id);

    if (record && dio_ive_wire_holds(wire, record->klass))
        return dio_osg_refer(self->reading, record);
    if (record)
        dio_ive_refuse_code(self, id, sizeof id);

    const DioIvePlan *plan = wire->is_nullable && id > G_MAXINT32 ? NULL : choose_plan(self, wire);
    if (!plan || self->reading->error)
        return dio_osg_nothing;

    record = dio_osg_begin(self->reading, plan->klass, place);
    for (guint i = 0; i < plan->n_rows && !self->reading->error;)
        i += read_run(self, &plan->rows[i], plan->n_rows - i, record);
    /* An id means its object only once that is complete, so nothing can be inside itself. */
    if (wire->family >= 0)
        dio_osg_ids_set(&self->ids[wire->family], id, record);
    dio_osg_end(self->reading);
    return dio_osg_object(record);
}

G_GNUC_NO_INLINE static DioOsgValue read_numbers_value(DioIveReader *self, const DioIveWire *wire)
{
    double numbers[DIO_IVE_MAX_WIDTH] = {0};

    read_numbers(self, wire, numbers);
    return make_numbers(numbers, wire->width);
}

static DioOsgValue read_value(DioIveReader *self, DioIveWire *wire, DioOsgRecord *record)
{
    DioOsgValue value = dio_osg_nothing;

    read_tag(self, wire);
    switch (wire->kind) {
    case DIO_IVE_NUMBERS:
        return read_numbers_value(self, wire);
    case DIO_IVE_TEXT:
        return dio_osg_input_text(&self->input);
    case DIO_IVE_LIST:
        return read_list(self, wire, record);
    case DIO_IVE_TUPLE:
        for (guint i = 0; i < wire->width; i++)
            dio_osg_list_add(&value, read_value(self, wire->members[i], record));
        return value;
    case DIO_IVE_OPTIONAL:
        if (dio_osg_input_number(&self->input, wire->scalars[0]) == 0)
            return value;
        return read_value(self, wire->members[0], record);
    case DIO_IVE_OBJECT:
        return read_object(self, wire);
    default:
        return wire->hook->read ? wire->hook->read(self, record) : value;
    }
}

DioOsgValue dio_ive_read(DioIveReader *self, const char *wire)
{
    return read_value(self, dio_ive_plans_get_wire(&self->plans, wire), NULL);
}

double dio_ive_read_number(DioIveReader *self, const char *wire)
{
    return dio_ive_read(self, wire).number;
}

void dio_ive_read_into(DioIveReader *self, DioOsgRecord *record, const char *property,
                       const char *wire)
{
    dio_osg_record_set(record, property, dio_ive_read(self, wire));
}

DioOsgValue dio_ive_new_item(const DioOsgRecord *record, const char *property)
{
    return dio_osg_type_new_value(
        dio_osg_class_find_property(record->klass, property)->type->members[0]);
}

void dio_ive_read_member(DioIveReader *self, DioOsgValue *item, guint index, const char *wire)
{
    dio_osg_value_clear(&item->items[index]);
    item->items[index] = dio_ive_read(self, wire);
}

DioOsgRecord *dio_ive_begin(DioIveReader *self, const char *klass)
{
    return dio_osg_begin(self->reading, dio_osg_class_find(klass),
                         dio_osg_input_tell(&self->input));
}

DioOsgValue dio_ive_wrap(DioIveReader *self, const char *klass, const char *property,
                         DioOsgValue value)
{
    DioOsgRecord *record = dio_ive_begin(self, klass);

    dio_osg_record_set(record, property, value);
    dio_osg_end(self->reading);
    return dio_osg_object(record);
}

static gboolean recognizes(const guint8 *start, gsize length)
{
    return length >= 4 && (memcmp(start, "\1\2\3\4", 4) == 0 || memcmp(start, "\4\3\2\1", 4) == 0);
}

static void read_header(DioOsgInput *input, DioOsgHeader *header)
{
    const guint8 *magic = dio_osg_input_peek(input, 4);

    if (!recognizes(magic, 4))
        dio_osg_refuse(input->reading, DIO_ERROR_SYNTAX, 0, _("not an OpenSceneGraph binary file"));
    header->big_endian = magic[0] == 1;
    input->swap = dio_osg_input_u32(input) != DIO_IVE_MAGIC;
    header->version = dio_osg_input_u32(input);
    if (header->version > DIO_IVE_LATEST)
        dio_osg_refuse(input->reading, DIO_ERROR_UNSUPPORTED, 4,
                       _("version %u is not supported, only %u to %u"), header->version, 1,
                       DIO_IVE_LATEST);
    header->compressed = header->version >= 33 && (gint32) dio_osg_input_u32(input) > 0;
    if (header->compressed) {
        dio_osg_input_u32(input); /* the size that it claims to inflate to */
        dio_osg_input_inflate(input);
    }
}

static void read_file(DioOsgReading *reading)
{
    DioIveReader self = {
        .reading = reading,
        .images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                        (GDestroyNotify) dio_osg_record_unref),
    };

    dio_osg_input_init(&self.input, reading);
    read_header(&self.input, &reading->header);
    dio_ive_plans_init(&self.plans, reading->header.version);

    dio_osg_list_add(&reading->roots, dio_ive_read(&self, "@osg::Node"));
    if (!dio_osg_input_is_at_end(&self.input) && !reading->error)
        dio_osg_report(reading, dio_osg_input_tell(&self.input),
                       _("what follows the scene was left out"));

    for (int i = 0; i < DIO_IVE_N_FAMILIES; i++)
        dio_osg_ids_clear(&self.ids[i]);
    g_hash_table_unref(self.images);
    dio_ive_plans_clear(&self.plans);
    dio_osg_input_clear(&self.input);
}

static void write_latest(DioOsgWriting *writing, DioOsgRecord *root)
{
    dio_ive_write_file(writing, root, DIO_IVE_LATEST);
}

const DioOsgSyntax dio_osg_ive_syntax = {".ive", TRUE, recognizes, read_file, write_latest};
