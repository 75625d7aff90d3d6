#include "formats/osg/ive/ive.h"

#include <math.h>

/* Where .ive has a float for a double, rounding by less than this is no loss. */
#define ROUNDING 1e-4

static gboolean write_value(DioIveWriter *self, const DioIveWire *wire, const DioOsgRecord *record,
                            const DioOsgValue *value);

static gboolean write_code(DioIveWriter *self, const DioIveWire *wire, double number)
{
    guint8 code = 0;

    while (code < wire->n_codes - 1 && wire->codes[code] - '0' != number)
        code++;
    dio_osg_output_u8(&self->output, code);
    return wire->codes[code] - '0' == number;
}

static gboolean write_numbers(DioIveWriter *self, const DioIveWire *wire, const DioOsgValue *value,
                              gsize first)
{
    gboolean is_exact = TRUE;

    if (wire->codes)
        return write_code(self, wire, dio_osg_value_number(value, first));
    for (guint i = 0; i < wire->width; i++) {
        const double number = value->form ? dio_osg_value_number(value, first + i) : wire->constant;

        dio_osg_output_number(&self->output, wire->scalars[i], number);
        if (wire->scalars[i] == DIO_OSG_FLOAT && isfinite(number)) {
            float single;

            dio_osg_scalar_set(DIO_OSG_FLOAT, &single, 0, number);
            is_exact &= fabs(single - number) <= ROUNDING || dio_osg_widen(single) == number;
        } else if (wire->scalars[i] < DIO_OSG_FLOAT) {
            is_exact &= floor(number) == number;
        }
    }
    return is_exact;
}

static const DioIvePlan *find_plan(DioIveWriter *self, const DioIveWire *wire,
                                   const DioOsgClass *klass)
{
    if (!klass || !dio_ive_wire_holds(wire, klass))
        return NULL;
    if (wire->variant)
        return klass == wire->holds ? dio_ive_plans_get(&self->plans, wire->variant) : NULL;
    return dio_ive_plans_find_writable(&self->plans, klass);
}

static gboolean is_foreign(const DioOsgRecord *record)
{
    return dio_osg_record_find(record, "Class") != NULL;
}

static gboolean can_write(DioIveWriter *self, const DioIveWire *wire, const DioOsgValue *value)
{
    const DioOsgRecord *record = dio_osg_value_record(value);
    return record && !is_foreign(record) && find_plan(self, wire, record->klass);
}

/* For what cannot be written. Whether it needs no mention as a property too. */
static gboolean leave_out(DioIveWriter *self, const DioOsgValue *value)
{
    const DioOsgRecord *record = dio_osg_value_record(value);

    if (!record)
        return value->form == DIO_OSG_NOTHING;
    if (!is_foreign(record) && dio_ive_plans_find_writable(&self->plans, record->klass))
        return FALSE;
    dio_osg_lose_property(self->writing, record, NULL);
    return TRUE;
}

/* Nodes and drawables keep their places, since ranges, switches and positions go by those. */
static gboolean keeps_place(const DioIveWire *wire)
{
    return wire->holds->role == DIO_OSG_ROLE_NODE || wire->holds->role == DIO_OSG_ROLE_DRAWABLE;
}

static gboolean is_left_out(DioIveWriter *self, const DioIveWire *wire, const DioOsgValue *value)
{
    return wire->kind == DIO_IVE_OBJECT && !keeps_place(wire) && !can_write(self, wire, value);
}

static gboolean has_row(const DioIvePlan *plan, const DioOsgProperty *property)
{
    for (guint i = 0; i < plan->n_rows; i++)
        if (plan->rows[i].property == property || plan->rows[i].twin == property)
            return TRUE;
    return FALSE;
}

static void write_row(DioIveWriter *self, const DioIveRow *row, const DioOsgRecord *record)
{
    const DioOsgValue *value =
        row->property ? dio_osg_record_get_value(record, row->property) : &dio_osg_nothing;
    const gboolean is_initial = value == row->initial;
    gboolean is_exact;

    if (row->wire->kind == DIO_IVE_OPTIONAL && is_initial)
        value = &dio_osg_nothing;
    if (row->wire->kind == DIO_IVE_NUMBERS)
        is_exact = write_numbers(self, row->wire, value, MAX(row->part, 0)) || is_initial;
    else
        is_exact = write_value(self, row->wire, record, value);
    if (!is_exact && row->property)
        dio_osg_lose_property(self->writing, record, row->property->name);
}

static void write_record(DioIveWriter *self, const DioIvePlan *plan, DioOsgRecord *record)
{
    g_ptr_array_add(self->writing->open, record);
    for (guint i = 0; i < plan->n_rows; i++)
        write_row(self, &plan->rows[i], record);
    for (guint i = 0; i < record->n_entries; i++)
        if (!has_row(plan, record->entries[i].property))
            dio_osg_lose_property(self->writing, record, record->entries[i].property->name);
    g_ptr_array_set_size(self->writing->open, (gint) self->writing->open->len - 1);
}

/* What is written for a @value that @wire cannot hold. Returns one reference. */
static DioOsgRecord *make_stand_in(DioIveWriter *self, const DioIveWire *wire,
                                   const DioOsgValue *value)
{
    const DioOsgRecord *record = keeps_place(wire) ? dio_osg_value_record(value) : NULL;
    const DioOsgClass *klass = record ? record->klass : NULL;

    while (klass && !find_plan(self, wire, klass))
        klass = klass->parent;
    if (!klass)
        klass = wire->holds->role == DIO_OSG_ROLE_DRAWABLE ? dio_osg_class_find("osg::Geometry")
                                                           : wire->holds;
    if (!record)
        return dio_osg_record_new(klass);

    DioOsgRecord *copy = dio_osg_record_recast(record, klass);
    dio_osg_record_reset(copy, "Class");
    dio_osg_record_reset(copy, "Unknown");
    copy->object = record->object ? dio_object_ref(record->object) : NULL;
    return copy;
}

/* Whether the object follows it. */
static gboolean write_id(DioIveWriter *self, int family, const DioOsgRecord *record)
{
    const guint32 known = GPOINTER_TO_UINT(g_hash_table_lookup(self->ids[family], record));

    dio_osg_output_u32(&self->output, known ? known - 1 : self->n_ids[family]++);
    /* The reference keeps another record from getting the same address. */
    if (!known && record)
        g_hash_table_insert(self->ids[family], dio_osg_record_ref((DioOsgRecord *) record),
                            GUINT_TO_POINTER(self->n_ids[family]));
    return !known;
}

static gboolean write_object(DioIveWriter *self, const DioIveWire *wire, const DioOsgValue *value)
{
    DioOsgRecord *record = dio_osg_value_record(value);
    const gboolean is_writable = can_write(self, wire, value);
    g_autoptr(DioOsgRecord) stand_in = NULL;
    gboolean is_exact = TRUE;

    if (wire->is_nullable && !is_writable) {
        dio_osg_output_u32(&self->output, G_MAXUINT32);
        return leave_out(self, value);
    }
    if (wire->family >= 0 && !write_id(self, wire->family, record))
        return TRUE;

    if (record && record->klass->role == DIO_OSG_ROLE_DRAWABLE &&
        wire->holds->role == DIO_OSG_ROLE_NODE) {
        record = stand_in = dio_osg_record_new_named("osg::Geode");
        dio_osg_record_append(stand_in, "Drawables", dio_osg_value_copy(value));
    } else if (!is_writable) {
        is_exact = record && leave_out(self, value);
        record = stand_in = make_stand_in(self, wire, value);
    }
    write_record(self, find_plan(self, wire, record->klass), record);
    return is_exact;
}

static gboolean write_packed(DioIveWriter *self, const DioIveWire *item, const DioOsgValue *value)
{
    const gsize count = dio_osg_value_count(value) / item->width;
    gboolean is_exact = TRUE;

    dio_osg_output_u32(&self->output, (guint32) count);
    if (item->is_uniform && count * item->width == dio_osg_value_count(value))
        dio_osg_output_packed(&self->output, item->scalars[0], value);
    else
        for (gsize i = 0; i < count; i++)
            is_exact &= write_numbers(self, item, value, i * item->width);
    return is_exact;
}

/* The object of a list's item, if the item has to be left out with it. */
static const DioOsgValue *find_obstacle(DioIveWriter *self, const DioIveWire *wire,
                                        const DioOsgValue *item)
{
    if (wire->kind == DIO_IVE_TUPLE)
        return find_obstacle(self, wire->members[0], dio_osg_value_item(item, 0));
    return is_left_out(self, wire, item) ? item : NULL;
}

static gboolean write_list(DioIveWriter *self, const DioIveWire *item, const DioOsgRecord *record,
                           const DioOsgValue *list)
{
    const gsize length = dio_osg_value_count(list);
    gboolean is_exact = TRUE;
    guint32 count = 0;

    for (gsize i = 0; i < length; i++)
        count += !find_obstacle(self, item, dio_osg_value_item(list, i));
    dio_osg_output_u32(&self->output, count);
    for (gsize i = 0; i < length; i++) {
        const DioOsgValue *value = dio_osg_value_item(list, i);
        const DioOsgValue *obstacle = find_obstacle(self, item, value);

        is_exact &= obstacle ? leave_out(self, obstacle) : write_value(self, item, record, value);
    }
    return is_exact;
}

static gboolean write_value(DioIveWriter *self, const DioIveWire *wire, const DioOsgRecord *record,
                            const DioOsgValue *value)
{
    const DioIveWire *member = wire->members[0];
    gboolean is_exact = TRUE;

    if (wire->tag)
        dio_osg_output_u32(&self->output, wire->tag);
    switch (wire->kind) {
    case DIO_IVE_NUMBERS:
        return write_numbers(self, wire, value, 0);
    case DIO_IVE_TEXT:
        dio_osg_output_text(&self->output, dio_osg_value_text(value),
                            value->form == DIO_OSG_TEXT ? value->length : 0);
        return TRUE;
    case DIO_IVE_LIST:
        return member->kind == DIO_IVE_NUMBERS ? write_packed(self, member, value)
                                               : write_list(self, member, record, value);
    case DIO_IVE_TUPLE:
        for (guint i = 0; i < wire->width; i++)
            is_exact &= write_value(self, wire->members[i], record, dio_osg_value_item(value, i));
        return is_exact;
    case DIO_IVE_OPTIONAL:
        if (value->form == DIO_OSG_NOTHING || is_left_out(self, member, value)) {
            dio_osg_output_number(&self->output, wire->scalars[0], FALSE);
            return leave_out(self, value);
        }
        dio_osg_output_number(&self->output, wire->scalars[0], TRUE);
        return write_value(self, member, record, value);
    case DIO_IVE_OBJECT:
        return write_object(self, wire, value);
    case DIO_IVE_HOOK:
        return !wire->hook->write || wire->hook->write(self, record, value);
    default:
        return TRUE;
    }
}

gboolean dio_ive_write(DioIveWriter *self, const char *wire, const DioOsgValue *value)
{
    return write_value(self, dio_ive_plans_get_wire(&self->plans, wire), NULL, value);
}

gboolean dio_ive_write_number(DioIveWriter *self, const char *wire, double number)
{
    const DioOsgValue value = dio_osg_number(number);
    return dio_ive_write(self, wire, &value);
}

gboolean dio_ive_write_member(DioIveWriter *self, const DioOsgValue *item, guint index,
                              const char *wire)
{
    return dio_ive_write(self, wire, dio_osg_value_item(item, index));
}

void dio_ive_write_from(DioIveWriter *self, const DioOsgRecord *record, const char *property,
                        const char *wire)
{
    if (!dio_ive_write(self, wire, dio_osg_record_get(record, property)))
        dio_osg_lose_property(self->writing, record, property);
}

gboolean dio_ive_can_write(DioIveWriter *self, const char *wire, const DioOsgValue *value)
{
    return can_write(self, dio_ive_plans_get_wire(&self->plans, wire), value);
}

void dio_ive_lose_others(DioIveWriter *self, const DioOsgRecord *record, const char *written)
{
    for (guint i = 0; i < record->n_entries; i++) {
        const char *name = record->entries[i].property->name, *found = written;

        do
            found = strstr(found + 1, name);
        while (found && (found[-1] != ' ' || found[strlen(name)] != ' '));
        if (!found)
            dio_osg_lose_property(self->writing, record, name);
    }
}

void dio_ive_write_file(DioOsgWriting *writing, DioOsgRecord *root, guint version)
{
    const gboolean is_compressed = writing->header.compressed && version >= 33;
    const DioOsgValue value = {DIO_OSG_RECORD, .record = root};
    DioIveWriter self = {
        {writing->out, !writing->header.big_endian == (G_BYTE_ORDER == G_BIG_ENDIAN)},
        writing,
    };

    dio_ive_plans_init(&self.plans, version);
    for (int i = 0; i < DIO_IVE_N_FAMILIES; i++)
        self.ids[i] =
            g_hash_table_new_full(NULL, NULL, (GDestroyNotify) dio_osg_record_unref, NULL);
    dio_osg_output_u32(&self.output, DIO_IVE_MAGIC);
    dio_osg_output_u32(&self.output, version);
    if (version >= 33)
        dio_osg_output_u32(&self.output, is_compressed);

    const gsize start = writing->out->len;
    if (!dio_ive_write(&self, "@osg::Node", &value))
        dio_osg_lose_property(writing, root, NULL);
    if (is_compressed) {
        guint32 size = (guint32) (writing->out->len - start);

        if (self.output.swap)
            size = GUINT32_SWAP_LE_BE(size);
        dio_osg_output_deflate(&self.output, start);
        g_string_insert_len(writing->out, (gssize) start, (const char *) &size, sizeof size);
    }

    for (int i = 0; i < DIO_IVE_N_FAMILIES; i++)
        g_hash_table_unref(self.ids[i]);
    dio_ive_plans_clear(&self.plans);
}
