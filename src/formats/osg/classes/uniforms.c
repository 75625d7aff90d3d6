/* Uniform. A type that is finer than the field's, such as a sampler's kind, stays kept, and so do
 * elements that the values do not give back. */
#include "formats/osg/classes/uniforms.h"

#include "core/wire.h"
#include "formats/osg/classes/arrays.h"
#include "formats/osg/map/motion.h"
#include "scene/shader/shader.h"

#include <glib/gi18n-lib.h>

#define KNOWN_FLAGS (DIO_STATE_ON | DIO_STATE_OVERRIDE | DIO_STATE_PROTECTED)

/* OpenSceneGraph's word for each DioUniformType. */
static const char *const words[DIO_UNIFORM_SAMPLER + 1] = {
    "FLOAT",
    "FLOAT_VEC2",
    "FLOAT_VEC3",
    "FLOAT_VEC4",
    "FLOAT_VEC4",
    "INT",
    "INT_VEC2",
    "INT_VEC3",
    "INT_VEC4",
    "UNSIGNED_INT",
    "UNSIGNED_INT_VEC2",
    "UNSIGNED_INT_VEC3",
    "UNSIGNED_INT_VEC4",
    "BOOL",
    "BOOL_VEC2",
    "BOOL_VEC3",
    "BOOL_VEC4",
    "FLOAT_MAT2",
    "FLOAT_MAT3",
    "FLOAT_MAT4",
    "FLOAT_MAT2x3",
    "FLOAT_MAT2x4",
    "FLOAT_MAT3x2",
    "FLOAT_MAT3x4",
    "FLOAT_MAT4x2",
    "FLOAT_MAT4x3",
    "SAMPLER_2D",
};

/* The DioUniformType of the record's Type, which is never a colour; -1 if there is none. */
static int find_type(const DioOsgRecord *record)
{
    const char *word = dio_osg_record_get_word(record, "Type");
    g_autofree char *single = g_str_has_prefix(word, "DOUBLE")
                                  ? g_strconcat("FLOAT", word + strlen("DOUBLE"), NULL)
                                  : g_strdup(word);

    if (strstr(word, "SAMPLER") || strstr(word, "IMAGE"))
        return DIO_UNIFORM_SAMPLER;
    for (gsize type = 0; type < G_N_ELEMENTS(words); type++)
        if (g_str_equal(words[type], single))
            return (int) type;
    return -1;
}

/* What OpenSceneGraph holds the numbers of the record's Type in. */
static DioOsgScalar get_scalar(const DioOsgRecord *record)
{
    const char *word = dio_osg_record_get_word(record, "Type");

    if (g_str_has_prefix(word, "FLOAT"))
        return DIO_OSG_FLOAT;
    if (g_str_has_prefix(word, "DOUBLE"))
        return DIO_OSG_DOUBLE;
    return g_str_has_prefix(word, "UNSIGNED") && find_type(record) != DIO_UNIFORM_SAMPLER
               ? DIO_OSG_UINT32
               : DIO_OSG_INT32;
}

static const DioOsgValue *get_numbers(const DioOsgRecord *record)
{
    const DioOsgRecord *array = dio_osg_record_get_record(record, "Elements");
    return dio_osg_array_get_width(array) ? dio_osg_record_get(array, "vector") : &dio_osg_nothing;
}

static const DioType *choose_uniform(const DioOsgRecord *record)
{
    return find_type(record) >= 0 && dio_osg_value_count(get_numbers(record)) > 0
               ? &dio_uniform_type
               : NULL;
}

/* Whether a vec4 of this @name, which may be NULL, is read as a colour. */
static gboolean is_named_colour(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name ? name : "", -1);
    return strstr(lower, "color") || strstr(lower, "colour") || strstr(lower, "tint");
}

static void decode_element(const DioOsgValue *numbers, gsize index, DioUniformType type,
                           DioValue *out)
{
    guint columns, rows;

    dio_uniform_type_get_shape(type, &columns, &rows);
    for (guint i = 0; i < columns * rows; i++) {
        double number = dio_osg_value_number(numbers, index * columns * rows + i);

        if (!isfinite(number))
            number = 0;
        else if (numbers->scalar == DIO_OSG_FLOAT)
            number = dio_osg_widen((float) number);
        if (out->kind == DIO_KIND_MATRIX)
            out->matrix.m[i / rows * 4 + i % rows] = number;
        else
            dio_value_set_component(out, i, number);
    }
}

/* @record is one that choose_uniform() takes. */
static void decode(const DioOsgRecord *record, DioObject *object)
{
    const DioOsgValue *numbers = get_numbers(record);
    const DioField *field = dio_object_find_field(object, "value");
    DioUniformType type = find_type(record);
    guint columns, rows;
    DioValue element;

    if (type == DIO_UNIFORM_VEC4 && is_named_colour(object->name))
        type = DIO_UNIFORM_COLOR;
    dio_object_set_named(object, "value-type", &DIO_VALUE(ENUM, .integer = type));
    dio_uniform_type_get_shape(type, &columns, &rows);

    const DioKind kind = dio_object_get_kind(object, field);
    const gsize count = dio_osg_value_count(numbers) / ((gsize) columns * rows);
    if (count <= 1) {
        dio_value_init(&element, kind, FALSE);
        decode_element(numbers, 0, type, &element);
        dio_object_set(object, field, &element);
        return;
    }

    const gsize size = dio_kind_size(kind);
    guint8 *elements = g_malloc_n(count, size);
    for (gsize i = 0; i < count; i++) {
        dio_value_init(&element, kind, FALSE);
        decode_element(numbers, i, type, &element);
        memcpy(elements + i * size, element.numbers, size);
    }

    g_auto(DioValue) array = {kind, TRUE, .array = g_bytes_new_take(elements, count * size)};
    dio_object_set(object, dio_object_find_field(object, "elements"), &array);
}

/* The record's own Type stays if it is a kind of the object's. */
static void encode(DioObject *object, DioOsgRecord *record)
{
    DioValue value, elements;
    guint columns, rows;

    dio_object_peek(object, dio_object_find_field(object, "value"), &value);
    dio_object_peek(object, dio_object_find_field(object, "elements"), &elements);

    const DioUniformType type = ((DioUniform *) object)->type;
    if (find_type(record) < 0 || !g_str_equal(words[find_type(record)], words[type]))
        dio_osg_record_set_word(record, "Type", words[type]);
    dio_uniform_type_get_shape(type, &columns, &rows);

    const DioOsgScalar scalar = get_scalar(record);
    const gboolean is_truth = type >= DIO_UNIFORM_BOOL && type <= DIO_UNIFORM_BVEC4;
    const gsize length = dio_value_get_length(&elements), count = MAX(length, 1),
                width = (gsize) columns * rows, size = count * width * dio_osg_scalar_size(scalar);
    gpointer numbers = g_malloc(size);

    for (gsize at = 0; at < count; at++) {
        if (length > 0)
            dio_value_peek_element(&elements, at, &value);
        for (guint i = 0; i < width; i++) {
            const double number = value.kind == DIO_KIND_MATRIX
                                      ? value.matrix.m[i / rows * 4 + i % rows]
                                      : dio_value_get_component(&value, i);

            dio_osg_scalar_set(scalar, numbers, at * width + i,
                               is_truth                 ? number != 0
                               : scalar < DIO_OSG_FLOAT ? rint(number)
                                                        : number);
        }
    }

    DioOsgRecord *array = dio_osg_record_new(dio_osg_class_find_array(scalar, 1));
    dio_osg_record_set(array, "vector", dio_osg_packed(scalar, g_bytes_new_take(numbers, size)));
    dio_osg_record_set(record, "NumElements", dio_osg_number((double) count));
    dio_osg_record_set(record, "Elements", dio_osg_object(array));
}

gboolean dio_osg_uniforms_equal(const DioOsgRecord *a, const DioOsgRecord *b)
{
    const DioOsgRecord *first = dio_osg_record_get_record(a, "Elements"),
                       *second = dio_osg_record_get_record(b, "Elements");

    return first->klass == second->klass && first->n_entries == second->n_entries &&
           dio_osg_record_get_number(a, "NumElements") ==
               dio_osg_record_get_number(b, "NumElements") &&
           dio_osg_value_equal(get_numbers(a), get_numbers(b));
}

/* Returns one reference to what is written for @object, with the Type of @model if that fits. */
static DioOsgRecord *encode_like(DioObject *object, const DioOsgRecord *model)
{
    DioOsgRecord *record = dio_osg_record_new(model->klass);

    dio_osg_record_set(record, "Type", dio_osg_value_copy(dio_osg_record_get(model, "Type")));
    encode(object, record);
    return record;
}

DioOsgRecord *dio_osg_uniform_encode_again(const DioOsgRecord *model)
{
    DioOsgRecord *record = dio_osg_record_recast(model, model->klass);

    encode(model->object, record);
    return record;
}

static void read_uniform(DioOsgImport *import, DioOsgFrame *frame)
{
    DioOsgRecord *record = frame->record;

    decode(record, frame->object);

    g_autoptr(DioOsgRecord) again = encode_like(frame->object, record);
    if (!dio_osg_uniforms_equal(record, again))
        return;
    dio_osg_record_reset(record, "NumElements");
    dio_osg_record_reset(record, "Elements");
    if (g_str_equal(dio_osg_record_get_word(record, "Type"), words[find_type(record)]))
        dio_osg_record_reset(record, "Type");
}

static void write_uniform(DioOsgExport *export, DioOsgJob *job)
{
    DioOsgRecord *record = job->record;
    const DioField *value = dio_object_find_field(job->original, "value");

    if (dio_object_is_driven(job->original, value) && dio_osg_flip_book_takes(job->original, value))
        g_ptr_array_add(export->wired_uniforms, dio_osg_record_ref(record));
    if (((DioUniform *) job->object)->type == DIO_UNIFORM_COLOR &&
        !is_named_colour(job->object->name))
        dio_osg_export_lose(export, job->object, _("it is written as a vec4, not as a colour"));
    if (choose_uniform(record)) {
        g_autoptr(DioObject) scratch = dio_object_new(&dio_uniform_type);

        decode(record, scratch);

        g_autoptr(DioOsgRecord) then = encode_like(scratch, record);
        g_autoptr(DioOsgRecord) now = encode_like(job->object, record);
        if (find_type(now) == find_type(then) && dio_osg_uniforms_equal(now, then))
            return;
    }
    encode(job->object, record);
}

const DioOsgMapping dio_osg_uniform_mappings[] = {
    {"osg::Uniform", &dio_uniform_type, .choose = choose_uniform, .read = read_uniform,
     .write = write_uniform},
    {NULL},
};

gboolean dio_osg_is_variable(const DioObject *attribute)
{
    return attribute->type == &dio_uniform_type || attribute->type == &dio_define_type;
}

DioAttributeUse *dio_osg_link_attribute(DioObject *set, DioObject *attribute, int flags)
{
    DioAttributeUse *use = (DioAttributeUse *) dio_object_link(set, "attributes", attribute)->use;

    use->override = (flags & DIO_STATE_OVERRIDE) != 0;
    use->is_protected = (flags & DIO_STATE_PROTECTED) != 0;
    return use;
}

int dio_osg_get_use_flags(const DioAttributeUse *use)
{
    return (use->override ? DIO_STATE_OVERRIDE : 0) | (use->is_protected ? DIO_STATE_PROTECTED : 0);
}

/* The last of an item of either list. */
static int get_flags(const DioOsgValue *item)
{
    gint32 flags;

    dio_osg_scalar_set(
        DIO_OSG_INT32, &flags, 0,
        dio_osg_value_number(dio_osg_value_item(item, dio_osg_value_count(item) - 1), 0));
    return flags;
}

static DioObject *take_uniform(DioOsgImport *import, const DioOsgValue *item)
{
    DioOsgRecord *record = dio_osg_record_at(item, 0);
    DioObject *object = record ? dio_osg_import_object(import, record) : NULL;

    return dio_object_is_a(object, &dio_uniform_type) ? object : NULL;
}

static DioObject *take_define(DioOsgImport *import, const DioOsgValue *item)
{
    if (get_flags(item) & ~KNOWN_FLAGS)
        return NULL;

    DioDefine *self = dio_osg_create(import, &dio_define_type);
    dio_object_set_named(self, "name",
                         &DIO_VALUE_STRING(dio_osg_value_text(dio_osg_value_item(item, 0))));
    dio_object_set_named(self, "value",
                         &DIO_VALUE_STRING(dio_osg_value_text(dio_osg_value_item(item, 1))));
    self->on = (get_flags(item) & DIO_STATE_ON) != 0;
    return DIO_OBJECT(self);
}

static void read_list(DioOsgImport *import, DioOsgFrame *frame, const char *property,
                      DioObject *(*take)(DioOsgImport *import, const DioOsgValue *item))
{
    g_auto(DioOsgValue) list = dio_osg_record_steal(frame->record, property);

    for (gsize i = 0; i < dio_osg_value_count(&list); i++) {
        const DioOsgValue *item = dio_osg_value_item(&list, i);
        DioObject *variable = take(import, item);

        if (variable)
            dio_osg_link_attribute(frame->object, variable, get_flags(item));
        else
            dio_osg_record_append(frame->record, property, dio_osg_value_copy(item));
    }
}

void dio_osg_read_variables(DioOsgImport *import, DioOsgFrame *frame)
{
    read_list(import, frame, "UniformList", take_uniform);
    read_list(import, frame, "DefineList", take_define);
}

static void write_define(DioOsgExport *export, DioOsgJob *job, DioDefine *self, int flags)
{
    if (!dio_osg_export_is_complete(export)) {
        dio_osg_export_lose(export, self, _("%s cannot hold defines; .osgt can"),
                            export->syntax->extension);
        return;
    }

    const DioOsgValue item[] = {dio_osg_text(self->object.name, -1), dio_osg_text(self->value, -1),
                                dio_osg_number(flags | (self->on ? DIO_STATE_ON : 0))};

    dio_osg_record_append(job->record, "DefineList", dio_osg_list(item, G_N_ELEMENTS(item)));
    dio_osg_report_wires(export, DIO_OBJECT(self));
    /* It is no object there. */
    if (dio_object_get_foreign_class(self))
        dio_osg_export_lose(export, self, _("“%s” is left out"), "foreign-class");
    if (dio_osg_keeps_properties(self))
        dio_osg_export_lose(export, self, _("“%s” is left out"), "foreign-properties");
}

void dio_osg_write_variables(DioOsgExport *export, DioOsgJob *job)
{
    const DioLinks *attributes = &((DioStateSet *) job->object)->attributes;

    for (guint i = 0; i < attributes->length; i++) {
        const DioLink *link = dio_links_at(attributes, i);
        const int flags = dio_osg_get_use_flags((DioAttributeUse *) link->use);

        if (link->target->type == &dio_define_type)
            write_define(export, job, (DioDefine *) link->target, flags);
        if (link->target->type != &dio_uniform_type)
            continue;

        const DioOsgValue item[] = {dio_osg_export_object(export, link->target, DIO_OSG_ROLE_OTHER),
                                    dio_osg_number(flags)};
        if (item[0].form == DIO_OSG_RECORD)
            dio_osg_record_append(job->record, "UniformList", dio_osg_list(item, 2));
    }
}
