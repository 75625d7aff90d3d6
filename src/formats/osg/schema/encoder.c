#include "formats/osg/schema/encoder.h"

#include "formats/osg/schema/upgrade.h"
#include "formats/osg/text/unknown.h"

/* The last in which a particle system has a state set and callbacks. It has all that later ones
 * have, up to DIO_OSG_VERSION. */
#define FULLEST_VERSION 155
/* Until this, every node callback had a nested one, but 3.6.5 does not expect it of all. */
#define LAST_WITH_NODE_CALLBACKS 111
/* Before this a drawable was no node, but 3.6.5 may take these classes for nodes all the same. */
#define FIRST_WITH_DRAWABLE_NODES 154
#define ALWAYS_NODES "osgAnimation::MorphGeometry osg::DispatchCompute"
/* Arrays that are hidden in a third party's bytes keep their ids, so ours are put beyond them. */
#define FIRST_SAFE_ARRAY_ID (1 << 24)
#define N_CANDIDATES 3

typedef struct {
    DioOsgEncoder exports[N_CANDIDATES];
    gsize misfits[N_CANDIDATES];
    GHashTable *seen;
    gboolean has_unknown;
} Survey;

char *dio_osg_describe_origin(guint version, gboolean big_endian)
{
    return g_strdup_printf(".osgb %u %s-endian ", version, big_endian ? "big" : "little");
}

gboolean dio_osg_field_is_doubtful(const DioOsgClass *klass, const DioOsgField *field,
                                   guint version)
{
    return version <= LAST_WITH_NODE_CALLBACKS && field->since == G_MAXUINT16 &&
           dio_osg_class_is_a(klass, "osg::NodeCallback");
}

const DioOsgValue *dio_osg_encoder_get_unknown(const DioOsgEncoder *self,
                                               const DioOsgRecord *record)
{
    const DioOsgValue *unknown = dio_osg_record_find(record, "Unknown");

    if (!unknown || !dio_osg_is_native(&(DioOsgPrinter){self->writing}, record))
        return NULL;
    if (!self->writing->syntax->is_binary)
        return unknown;

    g_autofree char *origin =
        dio_osg_describe_origin(self->version, self->writing->header.big_endian);
    return self->version >= DIO_OSG_FIRST_WITH_SIZES &&
                   g_str_has_prefix(dio_osg_value_text(&unknown->items[0]), origin)
               ? unknown
               : NULL;
}

const char *dio_osg_encoder_get_class_name(const DioOsgEncoder *self, const DioOsgRecord *record)
{
    return dio_osg_encoder_get_unknown(self, record) ? dio_osg_record_get_class_name(record)
                                                     : record->klass->name;
}

DioOsgStorage dio_osg_encoder_get_storage(const DioOsgEncoder *self, const DioOsgRecord *image)
{
    const double storage = dio_osg_record_get_number(image, "Storage");
    const gboolean has_data = dio_osg_record_find(image, "Data") != NULL;

    if (self->writing->syntax->is_binary && dio_osg_record_find(image, "File") &&
        (storage == DIO_OSG_INLINE_FILE || !has_data))
        return DIO_OSG_INLINE_FILE;
    if (has_data)
        return DIO_OSG_INLINE_DATA;
    if (storage == DIO_OSG_WRITE_OUT ||
        (self->writing->syntax->is_binary &&
         (storage == DIO_OSG_INLINE_DATA || storage == DIO_OSG_INLINE_FILE)))
        return (DioOsgStorage) storage;
    return DIO_OSG_EXTERNAL;
}

static gboolean is_among(const char *names, const DioOsgProperty *property)
{
    return dio_osg_words_find(names, property->name, strlen(property->name)) >= 0;
}

static gboolean has_field(const DioOsgClass *klass, const DioOsgProperty *property, guint version)
{
    for (guint i = 0; i < klass->n_fields; i++) {
        const DioOsgField *field = &klass->fields[i];

        if (!dio_osg_field_is_in(field, version))
            continue;
        if (field->is_old ? dio_osg_field_stands_for(field, property) : field->property == property)
            return field->wire->kind != DIO_OSG_WIRE_VERSIONS || field->wire->since <= version;
    }
    return FALSE;
}

static gboolean holds(const DioOsgEncoder *self, const DioOsgRecord *record, DioOsgLayout layout,
                      const DioOsgProperty *property)
{
    if (layout == DIO_OSG_AS_SHORT)
        return is_among("vector Binding Normalize Mode First Count", property) ||
               (self->version > DIO_OSG_LAST_WITHOUT_INSTANCES &&
                is_among("NumInstances", property));
    if (layout == DIO_OSG_AS_OBJECT && has_field(record->klass, property, self->version))
        return TRUE;
    if (is_among("Class Unknown", property))
        return dio_osg_encoder_get_unknown(self, record) &&
               (layout == DIO_OSG_AS_OBJECT || !self->writing->syntax->is_binary);
    if (layout == DIO_OSG_AS_OBJECT)
        return is_among("Storage", property);

    /* From text, OpenSceneGraph would fill every level with the first. */
    if (is_among("Mipmaps", property))
        return self->writing->syntax->is_binary;
    /* What describes pixels goes with them, and either form of those is the whole picture. */
    if (is_among("Data File", property))
        return dio_osg_encoder_get_storage(self, record) <= DIO_OSG_INLINE_FILE;
    return is_among("Name DataVariance UserDataContainer FileName WriteHint Storage Size Origin "
                    "InternalTextureFormat PixelFormat DataType Packing AllocationMode",
                    property);
}

static void list_losses(DioOsgEncoder *self, const DioOsgRecord *record, DioOsgLayout layout)
{
    DioOsgPrinter printer = {self->writing};
    const gboolean is_third_party = dio_osg_record_find(record, "Class") != NULL;

    for (guint i = 0; i < record->n_entries; i++) {
        const DioOsgProperty *property = record->entries[i].property;

        if (holds(self, record, layout, property))
            continue;
        if (g_str_equal(property->name, "Class"))
            dio_osg_lose_property(self->writing, record, NULL);
        else if (!g_str_equal(property->name, "Unknown"))
            dio_osg_lose_property(self->writing, record, property->name);
        else if (!is_third_party && dio_osg_is_native(&printer, record))
            dio_osg_lose_property(self->writing, record, "Unknown");
        else if (!is_third_party)
            dio_osg_print_unknown(&printer, record);
    }
}

static gsize count_misfits(const DioOsgEncoder *self, const DioOsgRecord *record)
{
    const DioOsgClass *klass = record->klass;
    DioOsgLayout layout = DIO_OSG_AS_OBJECT;
    gsize count = self->version < FIRST_WITH_DRAWABLE_NODES &&
                  dio_osg_words_find(ALWAYS_NODES, klass->name, strlen(klass->name)) >= 0;

    if (klass->role == DIO_OSG_ROLE_OTHER && dio_osg_class_is_a(klass, "osg::Image")) {
        layout = DIO_OSG_AS_IMAGE;
        count += self->version <= DIO_OSG_LAST_WITHOUT_IMAGE_CLASS &&
                 !g_str_equal(klass->name, "osg::Image");
    } else if (self->version < DIO_OSG_VERSION_ARRAY_OBJECTS) {
        if (dio_osg_class_is_a(klass, "osg::BufferData")) {
            layout = DIO_OSG_AS_SHORT;
            count += dio_osg_short_find_class(klass) < 0;
        }
        for (guint i = 0; i < klass->n_fields; i++)
            count += dio_osg_field_is_doubtful(klass, &klass->fields[i], self->version);
    }
    for (guint i = 0; i < record->n_entries; i++)
        count += !holds(self, record, layout, record->entries[i].property);
    return count;
}

static void survey_value(Survey *self, const DioOsgValue *value)
{
    DioOsgRecord *record = dio_osg_value_record(value);

    for (guint i = 0; value->form == DIO_OSG_LIST && i < value->length; i++)
        survey_value(self, &value->items[i]);
    if (!record || (record->refs > 1 && !g_hash_table_add(self->seen, record)))
        return;

    self->has_unknown |= dio_osg_encoder_get_unknown(&self->exports[0], record) != NULL;
    for (guint i = 0; i < N_CANDIDATES; i++)
        self->misfits[i] += count_misfits(&self->exports[i], record);
    for (guint i = 0; i < record->n_entries; i++)
        survey_value(self, &record->entries[i].value);
}

void dio_osg_encoder_init(DioOsgEncoder *self, DioOsgWriting *writing, DioOsgRecord *root,
                          guint wanted)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Survey survey = {{{writing, wanted}, {writing, DIO_OSG_VERSION}, {writing, FULLEST_VERSION}},
                     .seen = seen};
    guint best = 0;

    survey_value(&survey, &(DioOsgValue){DIO_OSG_RECORD, .record = root});
    for (guint i = 1; i < N_CANDIDATES; i++)
        if (survey.misfits[i] < survey.misfits[best])
            best = i;

    *self = survey.exports[best];
    for (guint i = 0; i < G_N_ELEMENTS(self->ids); i++)
        self->ids[i] =
            g_hash_table_new_full(NULL, NULL, (GDestroyNotify) dio_osg_record_unref, NULL);
    if (survey.has_unknown && writing->syntax->is_binary)
        self->last_ids[1] = FIRST_SAFE_ARRAY_ID;
}

void dio_osg_encoder_clear(DioOsgEncoder *self)
{
    for (guint i = 0; i < G_N_ELEMENTS(self->ids); i++)
        g_hash_table_unref(self->ids[i]);
}

DioOsgRecord *dio_osg_encoder_admit(DioOsgEncoder *self, const DioOsgValue *object)
{
    if (object->form == DIO_OSG_OUTER)
        return dio_osg_find_outer(self->writing, object);

    DioOsgRecord *record = dio_osg_value_record(object);
    if (!record || !record->klass->is_abstract || dio_osg_encoder_get_unknown(self, record))
        return record;
    dio_osg_lose_property(self->writing, record, NULL);
    return NULL;
}

/* The short notations cannot say that there is nothing, nor give a third party's class. */
static gboolean can_write(DioOsgEncoder *self, const DioOsgWire *wire, const DioOsgValue *object)
{
    const DioOsgRecord *record = dio_osg_encoder_admit(self, object);

    while (wire->inner || wire->kind == DIO_OSG_WIRE_LABEL)
        wire = wire->inner ? wire->inner : wire->next;
    if (!record || wire->kind == DIO_OSG_WIRE_OBJECT ||
        (wire->kind == DIO_OSG_WIRE_PRIMITIVES && self->version >= DIO_OSG_VERSION_ARRAY_OBJECTS))
        return record != NULL;
    if (dio_osg_class_extends(record->klass, wire->type->holds) &&
        (wire->kind == DIO_OSG_WIRE_IMAGE || dio_osg_short_find_class(record->klass) >= 0))
        return TRUE;
    dio_osg_lose_property(self->writing, record, NULL);
    return FALSE;
}

gboolean dio_osg_encoder_has_part(DioOsgEncoder *self, const DioOsgWire *wire,
                                  const DioOsgType *type, const DioOsgValue *whole)
{
    const DioOsgValue part = dio_osg_wire_get_part(wire, type, whole);

    if (wire->type->kind == DIO_OSG_TYPE_OBJECT)
        return can_write(self, wire, &part);
    return part.length > 0 || dio_osg_value_count(&part) > 0;
}

DioOsgValue dio_osg_encoder_filter(DioOsgEncoder *self, const DioOsgWire *wire,
                                   const DioOsgValue *list)
{
    const DioOsgType *element = wire->type->members[0];
    DioOsgValue kept = {DIO_OSG_LIST};

    /* Arrays are known by their places in a list. */
    if (!element->holds || g_str_equal(element->holds->name, "osg::Array"))
        return dio_osg_value_copy(list);
    for (guint i = 0; i < list->length; i++) {
        if (can_write(self, wire->inner, &list->items[i]))
            dio_osg_list_add(&kept, dio_osg_value_copy(&list->items[i]));
        else if (wire->inner->kind == DIO_OSG_WIRE_IMAGE)
            dio_osg_list_add(&kept, dio_osg_object(dio_osg_record_new(element->holds)));
    }
    return kept;
}

DioOsgValue dio_osg_encoder_get(DioOsgEncoder *self, const DioOsgRecord *record,
                                const DioOsgField *field)
{
    if (field->is_old)
        return dio_osg_downgrade(record, field);

    const DioOsgValue *value = dio_osg_record_find(record, field->property->name);
    if (!value || (field->property->type->kind == DIO_OSG_TYPE_OBJECT &&
                   !can_write(self, field->wire, value)))
        return dio_osg_nothing;
    return dio_osg_value_copy(value);
}

gboolean dio_osg_encoder_introduce(DioOsgEncoder *self, DioOsgRecord *record, DioOsgLayout layout,
                                   guint32 *id)
{
    const guint table = layout == DIO_OSG_AS_SHORT;

    *id = GPOINTER_TO_UINT(g_hash_table_lookup(self->ids[table], record));
    if (*id)
        return FALSE;
    *id = ++self->last_ids[table];
    g_hash_table_insert(self->ids[table], dio_osg_record_ref(record), GUINT_TO_POINTER(*id));
    list_losses(self, record, layout);
    return TRUE;
}

DioOsgRecord *dio_osg_encoder_unwrap(DioOsgEncoder *self, const DioOsgValue *object,
                                     DioOsgLayout *layout)
{
    const gboolean is_wrapped =
        object->form == DIO_OSG_RECORD &&
        g_str_equal(dio_osg_record_get_class_name(object->record), DIO_OSG_NOTATION_CLASS);
    DioOsgRecord *record = dio_osg_encoder_admit(
        self,
        is_wrapped ? dio_osg_value_item(dio_osg_record_get(object->record, "Unknown"), 1) : object);

    *layout = DIO_OSG_AS_OBJECT;
    if (record && !is_wrapped && dio_osg_class_is_a(record->klass, "osg::Image"))
        *layout = DIO_OSG_AS_IMAGE;
    if (record && is_wrapped && dio_osg_class_is_a(record->klass, "osg::Array") &&
        !record->klass->is_abstract)
        *layout = DIO_OSG_AS_SHORT;
    return record;
}

DioOsgValue dio_osg_encoder_narrow(const DioOsgValue *characters)
{
    const gsize count = dio_osg_value_count(characters);
    g_autofree guint8 *text = g_malloc(count + 1);

    for (gsize i = 0; i < count; i++) {
        const double character = dio_osg_value_number(characters, i);
        if (!(character >= 1 && character <= G_MAXUINT8))
            return dio_osg_nothing;
        text[i] = (guint8) character;
    }
    return dio_osg_text((const char *) text, (gssize) count);
}

DioOsgRecord *dio_osg_encoder_hold_characters(const DioOsgValue *characters)
{
    DioOsgRecord *array = dio_osg_record_new_named("osg::UIntArray");

    dio_osg_record_set(array, "vector", dio_osg_value_copy(characters));
    return array;
}
