/* What the layouts of attributes, shaders and uniforms cannot say. */
#include "formats/osg/ive/ive.h"

#include "formats/osg/schema/effects.h"

#define STIPPLE_SIZE 128

/* A file may have a back that the front overrides, or the format that a texture last worked out. */
static DioOsgValue drop_unused(DioIveReader *self, DioOsgRecord *record)
{
    if (self->affected != record->klass)
        self->effects = dio_osg_find_effects(self->affected = record->klass);
    dio_osg_apply_effects(record, self->effects, G_MAXUINT64);
    return dio_osg_nothing;
}

/* The record starts with whether both sides are the same. */
static DioOsgValue read_fillings(DioIveReader *self, DioOsgRecord *record)
{
    g_auto(DioOsgValue) sides = dio_ive_read(self, "i2");
    const double *mode = sides.numbers;

    return dio_osg_numbers((double[]){mode[0] == mode[1], mode[0], mode[1]}, 3);
}

static gboolean write_fillings(DioIveWriter *self, const DioOsgRecord *record,
                               const DioOsgValue *value)
{
    dio_ive_write_number(self, "i", dio_osg_value_number(value, 1));
    return dio_ive_write_number(
        self, "i", dio_osg_value_number(value, dio_osg_value_number(value, 0) != 0 ? 1 : 2));
}

static DioOsgValue read_mask(DioIveReader *self, DioOsgRecord *record)
{
    return dio_osg_input_packed(&self->input, DIO_OSG_UINT8, STIPPLE_SIZE);
}

static gboolean write_mask(DioIveWriter *self, const DioOsgRecord *record, const DioOsgValue *value)
{
    for (gsize i = 0; i < STIPPLE_SIZE; i++)
        dio_ive_write_number(self, "C", dio_osg_value_number(value, i));
    return dio_osg_value_count(value) == STIPPLE_SIZE;
}

static DioOsgValue read_lines(DioIveReader *self, DioOsgRecord *record)
{
    g_auto(DioOsgValue) source = dio_osg_input_text(&self->input);
    DioOsgValue lines = {DIO_OSG_LIST};

    for (gsize start = 0, length; start < source.length; start += length + 1) {
        const char *line = source.text + start, *end = memchr(line, '\n', source.length - start);

        length = end ? (gsize) (end - line) : source.length - start;
        dio_osg_list_add(&lines, dio_osg_text(line, (gssize) length));
    }
    return lines;
}

static gboolean write_lines(DioIveWriter *self, const DioOsgRecord *record,
                            const DioOsgValue *value)
{
    g_autoptr(GString) source = g_string_new(NULL);

    for (guint i = 0; i < value->length; i++)
        g_string_append_c(g_string_append_len(source, value->items[i].text, value->items[i].length),
                          '\n');
    dio_osg_output_text(&self->output, source->str, (gssize) source->len);
    return TRUE;
}

static DioOsgValue read_elements(DioIveReader *self, DioOsgRecord *record)
{
    return dio_ive_read_array(self);
}

static gboolean write_elements(DioIveWriter *self, const DioOsgRecord *record,
                               const DioOsgValue *value)
{
    return dio_ive_write_array(self, value);
}

/* Before uniforms could be arrays, the type said what followed. */
static DioOsgValue read_one_element(DioIveReader *self, DioOsgRecord *record)
{
    /* A 2 by 2 matrix was written with the nine numbers of the next size. */
    static const struct {
        const char *pattern;
        guint count, spare;
    } types[] = {
        {"FLOAT_MAT2", 4, 5}, {"FLOAT_MAT3", 9}, {"FLOAT_MAT4", 16}, {"*_VEC2", 2},
        {"*_VEC3", 3},        {"*_VEC4", 4},     {"UNDEFINED", 0},   {"*", 1},
    };
    const char *type = dio_osg_record_get_word(record, "Type");
    const gboolean is_float = g_str_has_prefix(type, "FLOAT");
    guint i = 0;

    while (!g_pattern_match_simple(types[i].pattern, type))
        i++;
    if (types[i].count == 0)
        return dio_osg_nothing;

    const DioOsgValue numbers = dio_osg_input_packed(
        &self->input, is_float ? DIO_OSG_FLOAT : DIO_OSG_INT32, types[i].count);
    dio_osg_input_skip(&self->input, types[i].spare * sizeof(float));
    dio_osg_record_set(record, "NumElements", dio_osg_number(1));
    return dio_ive_wrap(self, is_float ? "osg::FloatArray" : "osg::IntArray", "vector", numbers);
}

const DioIveHook dio_ive_state_hooks[] = {
    {"unused-state", drop_unused},
    {"fillings", read_fillings, write_fillings},
    {"mask", read_mask, write_mask},
    {"lines", read_lines, write_lines},
    {"elements", read_elements, write_elements},
    {"one-element", read_one_element},
    {NULL},
};
