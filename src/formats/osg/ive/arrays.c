/* Arrays, most of them a Geometry's. */
#include "formats/osg/ive/ive.h"

#include "formats/osg/record/indices.h"

#define BINDING "c:01324"
#define BIND_PER_VERTEX 4
#define VEC3_CODE 7

/* By their codes. */
static const struct {
    DioOsgScalar scalar;
    guint width;
} types[DIO_IVE_N_ARRAY_TYPES] = {
    {DIO_OSG_INT32, 1},  {DIO_OSG_UINT8, 1},  {DIO_OSG_UINT16, 1}, {DIO_OSG_UINT32, 1},
    {DIO_OSG_UINT8, 4},  {DIO_OSG_FLOAT, 1},  {DIO_OSG_FLOAT, 2},  {DIO_OSG_FLOAT, 3},
    {DIO_OSG_FLOAT, 4},  {DIO_OSG_INT16, 2},  {DIO_OSG_INT16, 3},  {DIO_OSG_INT16, 4},
    {DIO_OSG_INT8, 2},   {DIO_OSG_INT8, 3},   {DIO_OSG_INT8, 4},   {DIO_OSG_DOUBLE, 2},
    {DIO_OSG_DOUBLE, 3}, {DIO_OSG_DOUBLE, 4},
};

typedef struct {
    guint code;
    DioOsgValue elements; /* NOTHING where there are none */
    gint64 place;
} Array;

static Array read_elements(DioIveReader *self, guint code)
{
    Array array = {.place = dio_osg_input_tell(&self->input)};

    if (code >= DIO_IVE_N_ARRAY_TYPES) {
        dio_ive_refuse_code(self, code, 1);
        return array;
    }

    const guint64 count = dio_osg_input_u32(&self->input);
    array.code = code;
    if (count > 0)
        array.elements =
            dio_osg_input_packed(&self->input, types[code].scalar, count * types[code].width);
    return array;
}

static Array read_optional(DioIveReader *self)
{
    if (!dio_osg_input_u8(&self->input))
        return (Array){0};
    return read_elements(self, dio_osg_input_u8(&self->input));
}

/* Takes the elements. A negative @binding is none. */
static DioOsgValue make_record(DioIveReader *self, Array array, double binding, gboolean normalize)
{
    DioIveArrayType *type = &self->array_types[array.code];

    if (array.elements.form == DIO_OSG_NOTHING)
        return dio_osg_nothing;
    if (!type->klass) {
        type->klass = dio_osg_class_find_array(types[array.code].scalar, types[array.code].width);
        type->vector = dio_osg_class_find_property(type->klass, "vector");
        type->binding = dio_osg_class_find_property(type->klass, "Binding");
    }

    DioOsgRecord *record = dio_osg_begin(self->reading, type->klass, array.place);
    dio_osg_record_add_entry(record, type->vector, array.elements);
    if (binding >= 0)
        dio_osg_record_add_entry(record, type->binding, dio_osg_number(binding));
    if (normalize)
        dio_osg_record_set(record, "Normalize", dio_osg_number(TRUE));
    dio_osg_end(self->reading);
    return dio_osg_object(record);
}

DioOsgValue dio_ive_read_array(DioIveReader *self)
{
    return make_record(self, read_elements(self, dio_osg_input_u8(&self->input)), -1, FALSE);
}

/* Every array may be followed by indices of its own. */
static DioOsgValue finish_array(DioIveReader *self, Array array, double binding, gboolean normalize)
{
    Array indices = read_optional(self);

    if (indices.elements.form && array.elements.form && !self->reading->error) {
        g_auto(DioOsgValue) all = array.elements;

        array.elements = dio_osg_apply_indices(self->reading, &all, types[array.code].width,
                                               &indices.elements, indices.place);
    }
    dio_osg_value_clear(&indices.elements);
    return make_record(self, array, binding, normalize);
}

static DioOsgValue read_per_vertex(DioIveReader *self, DioOsgRecord *record)
{
    return finish_array(self, read_optional(self), BIND_PER_VERTEX, FALSE);
}

static DioOsgValue read_bound_array(DioIveReader *self, gboolean has_code)
{
    if (!dio_osg_input_u8(&self->input))
        return finish_array(self, (Array){0}, 0, FALSE);

    const double binding = dio_ive_read_number(self, BINDING);
    const Array array = read_elements(self, has_code ? dio_osg_input_u8(&self->input) : VEC3_CODE);
    return finish_array(self, array, binding, FALSE);
}

static DioOsgValue read_bound(DioIveReader *self, DioOsgRecord *record)
{
    return read_bound_array(self, TRUE);
}

static DioOsgValue read_normals(DioIveReader *self, DioOsgRecord *record)
{
    return read_bound_array(self, self->plans.version >= 13);
}

static DioOsgValue read_attribute(DioIveReader *self, DioOsgRecord *record)
{
    const double binding = dio_ive_read_number(self, BINDING);
    const gboolean normalize = dio_osg_input_u8(&self->input);

    return finish_array(self, read_optional(self), binding, normalize);
}

static guint find_code(DioOsgScalar scalar, guint width)
{
    guint code = 0;

    while (code < DIO_IVE_N_ARRAY_TYPES &&
           (types[code].scalar != scalar || types[code].width != width))
        code++;
    return code;
}

/* What a normalized integer of this type means 1 by. */
static double get_unit(DioOsgScalar scalar)
{
    const gboolean is_signed =
        scalar == DIO_OSG_INT8 || scalar == DIO_OSG_INT16 || scalar == DIO_OSG_INT32;

    if (scalar >= DIO_OSG_FLOAT)
        return 1;
    return (double) (((guint64) 1 << (8 * dio_osg_scalar_size(scalar) - is_signed)) - 1);
}

/* An array of a type that has no code becomes floats, as fractions if that is what it means. */
static void write_elements(DioIveWriter *self, const DioOsgRecord *array, gboolean has_code,
                           gboolean is_fraction)
{
    const DioOsgType *type = dio_osg_class_find_property(array->klass, "vector")->type;
    const DioOsgValue *elements = dio_osg_record_get(array, "vector");
    const gsize count = dio_osg_value_count(elements);
    const guint code = find_code(type->scalar, type->width);
    const gboolean is_held = code < DIO_IVE_N_ARRAY_TYPES;

    if (has_code)
        dio_osg_output_u8(&self->output, is_held ? code : find_code(DIO_OSG_FLOAT, type->width));
    dio_osg_output_u32(&self->output, (guint32) (count / type->width));
    if (is_held) {
        dio_osg_output_packed(&self->output, type->scalar, elements);
        return;
    }

    const double unit = is_fraction ? get_unit(type->scalar) : 1;
    for (gsize i = 0; i < count; i++)
        dio_osg_output_number(&self->output, DIO_OSG_FLOAT,
                              dio_osg_value_number(elements, i) / unit);
    dio_osg_lose_property(self->writing, array, NULL);
}

static const DioOsgRecord *get_array(const DioOsgValue *value)
{
    const DioOsgRecord *array = dio_osg_value_record(value);
    const gboolean is_array = array && dio_osg_class_is_a(array->klass, "osg::Array") &&
                              dio_osg_class_find_property(array->klass, "vector");
    return is_array ? array : NULL;
}

/* Ends an array, or the place of one. Whether @value was that. */
static gboolean finish_writing(DioIveWriter *self, const DioOsgValue *value)
{
    const DioOsgRecord *array = get_array(value);

    if (array)
        dio_ive_lose_others(self, array, " vector Binding Normalize BufferObject ");
    return array || value->form == DIO_OSG_NOTHING;
}

gboolean dio_ive_write_array(DioIveWriter *self, const DioOsgValue *value)
{
    if (get_array(value)) {
        write_elements(self, value->record, TRUE, FALSE);
    } else {
        dio_osg_output_u8(&self->output, 0);
        dio_osg_output_u32(&self->output, 0);
    }
    return finish_writing(self, value);
}

static void write_binding(DioIveWriter *self, const DioOsgRecord *array)
{
    const double binding = array ? dio_osg_record_get_number(array, "Binding") : 0;

    /* An array with no binding is not used, like one that is off. */
    dio_ive_write_number(self, BINDING, MAX(binding, 0));
}

static gboolean write_per_vertex(DioIveWriter *self, const DioOsgRecord *record,
                                 const DioOsgValue *value)
{
    const DioOsgRecord *array = get_array(value);

    dio_osg_output_u8(&self->output, array != NULL);
    if (array)
        write_elements(self, array, TRUE, dio_osg_record_find(array, "Normalize") != NULL);
    dio_osg_output_u8(&self->output, FALSE);
    return finish_writing(self, value);
}

static gboolean write_bound_array(DioIveWriter *self, const DioOsgValue *value, gboolean has_code)
{
    const DioOsgRecord *array = get_array(value);

    dio_osg_output_u8(&self->output, array != NULL);
    if (array) {
        write_binding(self, array);
        write_elements(self, array, has_code, TRUE);
    }
    dio_osg_output_u8(&self->output, FALSE);
    return finish_writing(self, value);
}

static gboolean write_bound(DioIveWriter *self, const DioOsgRecord *record,
                            const DioOsgValue *value)
{
    return write_bound_array(self, value, TRUE);
}

static gboolean write_normals(DioIveWriter *self, const DioOsgRecord *record,
                              const DioOsgValue *value)
{
    return write_bound_array(self, value, self->plans.version >= 13);
}

static gboolean write_attribute(DioIveWriter *self, const DioOsgRecord *record,
                                const DioOsgValue *value)
{
    const DioOsgRecord *array = get_array(value);

    write_binding(self, array);
    dio_osg_output_u8(&self->output, array && dio_osg_record_find(array, "Normalize"));
    return write_per_vertex(self, record, value);
}

static DioOsgValue read_floats(DioIveReader *self, DioOsgRecord *record)
{
    return make_record(self, read_elements(self, find_code(DIO_OSG_FLOAT, 1)), -1, FALSE);
}

gboolean dio_ive_write_floats(DioIveWriter *self, const DioOsgValue *array, gboolean is_packed)
{
    const DioOsgValue *floats =
        get_array(array) ? dio_osg_record_get(array->record, "vector") : &dio_osg_nothing;

    dio_osg_output_u32(&self->output, (guint32) dio_osg_value_count(floats));
    if (is_packed && dio_osg_value_count(floats) > 0) {
        dio_osg_output_u8(&self->output, FALSE); /* they are not all the same */
        dio_osg_output_u32(&self->output, sizeof(float));
    }
    dio_osg_output_packed(&self->output, DIO_OSG_FLOAT, floats);
    return finish_writing(self, array);
}

static gboolean write_floats(DioIveWriter *self, const DioOsgRecord *record,
                             const DioOsgValue *value)
{
    return dio_ive_write_floats(self, value, FALSE);
}

const DioIveHook dio_ive_array_hooks[] = {
    {"per-vertex", read_per_vertex, write_per_vertex},
    {"bound", read_bound, write_bound},
    {"normals", read_normals, write_normals},
    {"attribute", read_attribute, write_attribute},
    {"floats", read_floats, write_floats},
    {NULL},
};
