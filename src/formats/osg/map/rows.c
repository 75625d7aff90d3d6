/* Properties to fields and back, with the originals of those that do not come back the same. */
#include "formats/osg/map/mapping.h"

#define MAX_ROWS 24
#define MAX_WORDS 24

typedef struct {
    double number;
    gint32 choice;
} Word;

typedef struct {
    const DioOsgProperty *property;
    const DioField *field;
    int component;
    gboolean defaults_agree;
    Word words[MAX_WORDS]; /* the first for each choice is the one to write */
    guint n_words;
} Row;

struct DioOsgPlan {
    const DioOsgMapping *mapping;
    const DioOsgClass *klass;
    const DioType *type;
    Row rows[MAX_ROWS];
    guint n_rows;
};

static gboolean decode_choice(const Row *self, double number, DioObject *object)
{
    for (guint i = 0; i < self->n_words; i++) {
        if (self->words[i].number == number) {
            const gint32 choice = self->words[i].choice;

            dio_object_set(object, self->field,
                           &(DioValue){.kind = self->field->kind, .integer = choice});
            return i == 0 || self->words[i - 1].choice != choice;
        }
    }
    return FALSE;
}

/* Returns whether the field then gives @value back. */
static gboolean decode_row(const Row *self, const DioOsgValue *value, DioObject *object)
{
    const DioKind kind = self->field->kind;
    DioValue out = {.kind = kind};
    gboolean is_unit = TRUE;

    if (self->n_words > 0)
        return decode_choice(self, dio_osg_value_number(value, 0), object);
    if (self->component) {
        dio_object_peek_authored(object, self->field, &out);
        dio_value_set_component(&out, (guint) self->component - 1, dio_osg_value_number(value, 0));
    } else if (kind == DIO_KIND_ROTATION) {
        dio_osg_value_numbers(value, out.numbers, 4);
        g_auto(DioOsgValue) again = dio_osg_rotation(out.rotation);
        is_unit = dio_osg_value_equal(&again, value);
        if (isnan(out.numbers[3]))
            return FALSE;
    } else if (kind == DIO_KIND_MATRIX) {
        dio_osg_value_numbers(value, out.numbers, 16);
    } else {
        for (guint i = 0; i < dio_kind_components(kind); i++) {
            if (!isfinite(dio_osg_value_number(value, i)))
                return FALSE;
            dio_value_set_component(&out, i, dio_osg_value_number(value, i));
        }
    }
    return dio_osg_set_field(object, self->field, &out) && is_unit;
}

static DioOsgValue encode_row(const Row *self, DioObject *object)
{
    DioValue value;
    double numbers[4];

    dio_object_peek(object, self->field, &value);
    for (guint i = 0; i < self->n_words; i++)
        if (self->words[i].choice == value.integer)
            return dio_osg_number(self->words[i].number);
    if (self->n_words > 0)
        return dio_osg_nothing;
    if (self->component)
        return dio_osg_number(dio_value_get_component(&value, (guint) self->component - 1));
    if (value.kind == DIO_KIND_ROTATION)
        return dio_osg_rotation(value.rotation);
    if (value.kind == DIO_KIND_MATRIX)
        return dio_osg_numbers(value.numbers, 16);

    const guint count = dio_kind_components(value.kind);
    for (guint i = 0; i < count; i++)
        numbers[i] = dio_value_get_component(&value, i);
    return count == 1 ? dio_osg_number(dio_value_get_component(&value, 0))
                      : dio_osg_numbers(numbers, count);
}

static void resolve_words(Row *self, const char *words)
{
    for (gint32 choice = 0; words && *words;) {
        const gsize length = strcspn(words, " ,");
        Word *word = &self->words[self->n_words++];

        word->choice = choice;
        if (!dio_osg_type_find_word(self->property->type, words, length, &word->number))
            g_error("%s has no word %.*s", self->property->name, (int) length, words);
        words += length;
        choice += *words == ' ';
        words += *words != '\0';
    }
}

static void add_row(DioOsgPlan *self, const DioOsgRow *model)
{
    const DioOsgProperty *property = dio_osg_class_find_property(self->klass, model->property);
    if (!property)
        return;

    Row *row = &self->rows[self->n_rows++];
    *row = (Row){property, model->field ? dio_type_find_field(self->type, model->field) : NULL,
                 model->component};
    if (!row->field)
        return;

    g_autoptr(DioObject) fresh = dio_object_new(self->type);
    resolve_words(row, model->words);
    decode_row(row, dio_osg_class_get_default(self->klass, property), fresh);
    row->defaults_agree = dio_object_is_default(fresh, row->field);
}

static guint hash_plan(gconstpointer plan)
{
    return ((const DioOsgPlan *) plan)->klass->number;
}

static gboolean plans_equal(gconstpointer a, gconstpointer b)
{
    const DioOsgPlan *first = a, *second = b;
    return first->mapping == second->mapping && first->klass == second->klass &&
           first->type == second->type;
}

GHashTable *dio_osg_plans_new(void)
{
    return g_hash_table_new_full(hash_plan, plans_equal, g_free, NULL);
}

const DioOsgPlan *dio_osg_plan_get(GHashTable *plans, const DioOsgMapping *mapping,
                                   const DioOsgClass *klass, const DioType *type)
{
    DioOsgPlan key;

    key.mapping = mapping;
    key.klass = klass;
    key.type = type;
    DioOsgPlan *self = g_hash_table_lookup(plans, &key);
    if (self)
        return self;

    self = g_new0(DioOsgPlan, 1);
    self->mapping = mapping;
    self->klass = klass;
    self->type = type;
    for (gsize i = 0; i < DIO_OSG_MAX_TABLES && mapping->rows[i]; i++)
        for (const DioOsgRow *row = mapping->rows[i]; row->property; row++)
            add_row(self, row);
    g_hash_table_add(plans, self);
    return self;
}

static const DioOsgValue *find_value(const DioOsgRecord *record, const Row *row)
{
    for (guint i = 0; i < record->n_entries; i++)
        if (record->entries[i].property == row->property)
            return &record->entries[i].value;
    return NULL;
}

/* Returns a bit for each row that is known to come back. */
static guint32 decode(const DioOsgPlan *self, const DioOsgRecord *record, DioObject *object)
{
    guint32 exact = 0, hooked = 0;

    for (guint i = 0; i < self->n_rows; i++) {
        const Row *row = &self->rows[i];
        const DioOsgValue *value = row->field ? find_value(record, row) : NULL;

        if (!row->field)
            hooked |= 1U << i;
        else if ((!value && row->defaults_agree) ||
                 decode_row(row, dio_osg_record_get_value(record, row->property), object))
            exact |= 1U << i;
    }
    return self->mapping->decode && self->mapping->decode(record, object) ? exact | hooked : exact;
}

static void encode(const DioOsgPlan *self, DioObject *object, DioOsgRecord *record)
{
    for (const Row *row = self->rows; row < self->rows + self->n_rows; row++)
        if (row->field)
            dio_osg_record_set_value(record, row->property, encode_row(row, object));
    if (self->mapping->encode)
        self->mapping->encode(object, record);
}

/* But for the noise of arithmetic. */
static gboolean rows_match(const Row *row, const DioOsgRecord *first, const DioOsgRecord *second)
{
    const DioOsgValue *a = dio_osg_record_get_value(first, row->property),
                      *b = dio_osg_record_get_value(second, row->property);
    const gsize count = dio_osg_value_count(a);
    double size = 0, distance = 0;

    if (dio_osg_value_equal(a, b))
        return TRUE;
    if ((a->form != DIO_OSG_NUMBER && a->form != DIO_OSG_NUMBERS) ||
        count != dio_osg_value_count(b))
        return FALSE;
    for (gsize i = 0; i < count; i++) {
        size += fabs(dio_osg_value_number(a, i));
        distance += fabs(dio_osg_value_number(a, i) - dio_osg_value_number(b, i));
    }
    return isfinite(size) && distance <= 1e-13 * size;
}

void dio_osg_plan_read(const DioOsgPlan *self, DioOsgRecord *record, DioObject *object)
{
    const guint32 exact = decode(self, record, object);
    g_autoptr(DioOsgRecord) again = NULL;

    if (exact != (1U << self->n_rows) - 1) {
        again = dio_osg_record_new(self->klass);
        encode(self, object, again);
    }
    for (guint i = 0; i < self->n_rows; i++) {
        const Row *row = &self->rows[i];
        const gboolean is_set = find_value(record, row) != NULL;

        if (!again || exact & 1U << i || rows_match(row, record, again)) {
            if (is_set)
                dio_osg_record_set_value(record, row->property, dio_osg_nothing);
        } else if (!is_set && dio_osg_record_get_value(record, row->property)->form) {
            dio_osg_record_add_entry(
                record, row->property,
                dio_osg_value_copy(dio_osg_record_get_value(record, row->property)));
        }
    }
}

static void copy_row(const Row *row, const DioOsgRecord *from, DioOsgRecord *to)
{
    dio_osg_record_set_value(to, row->property,
                             dio_osg_value_copy(dio_osg_record_get_value(from, row->property)));
}

/* Returns a bit for each row where an object read from @candidate would not give @computed. */
static guint32 find_differences(const DioOsgPlan *self, const DioOsgRecord *candidate,
                                const DioOsgRecord *computed)
{
    g_autoptr(DioObject) scratch = dio_object_new(self->type);
    g_autoptr(DioOsgRecord) again = dio_osg_record_recast(candidate, self->klass);
    guint32 differences = 0;

    decode(self, candidate, scratch);
    encode(self, scratch, again);
    for (guint i = 0; i < self->n_rows; i++)
        differences |= (guint32) !rows_match(&self->rows[i], again, computed) << i;
    return differences;
}

void dio_osg_plan_write(const DioOsgPlan *self, DioObject *object, DioOsgRecord *record)
{
    guint32 originals = 0;

    for (guint i = 0; i < self->n_rows; i++)
        originals |= (guint32) (find_value(record, &self->rows[i]) != NULL) << i;
    if (!originals) {
        encode(self, object, record);
        return;
    }

    g_autoptr(DioOsgRecord) computed = dio_osg_record_recast(record, self->klass);
    encode(self, object, computed);
    for (guint i = 0; i < self->n_rows; i++)
        copy_row(&self->rows[i], originals & 1U << i ? record : computed, record);

    /* The originals that an edit has outdated go first, and then any that counted on those. */
    const guint32 outdated = find_differences(self, record, computed);
    for (guint i = 0; i < self->n_rows; i++)
        if (outdated & 1U << i)
            copy_row(&self->rows[i], computed, record);
    if (!outdated || !find_differences(self, record, computed))
        return;
    for (guint i = 0; i < self->n_rows; i++)
        copy_row(&self->rows[i], computed, record);
}
