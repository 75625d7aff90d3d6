#include "core/number.h"
#include "formats/files.h"
#include "formats/osg/writer.h"

#include <glib/gi18n-lib.h>

static void put_space(DioOsgWriter *self)
{
    const char last = self->out->str[self->out->len - 1];
    if (last != ' ' && last != '\n')
        g_string_append_c(self->out, ' ');
}

void dio_osg_put_line(DioOsgWriter *self, const char *key)
{
    static const char spaces[] = "                                                                ";

    if (self->out->len > 0)
        g_string_append_c(self->out, '\n');
    g_string_append_len(self->out, spaces, (gssize) MIN(2 * (gsize) self->indent, strlen(spaces)));
    g_string_append(self->out, key);
}

void dio_osg_put_key(DioOsgWriter *self, const char *osg_key, const char *osgt_key)
{
    dio_osg_put_line(self, self->syntax == DIO_OSG ? osg_key : osgt_key);
}

void dio_osg_put_word(DioOsgWriter *self, const char *word)
{
    put_space(self);
    g_string_append(self->out, word);
}

void dio_osg_put_choice(DioOsgWriter *self, const char *words, int index)
{
    put_space(self);
    dio_osg_words_append(self->out, words, index);
}

void dio_osg_put_count(DioOsgWriter *self, gsize count)
{
    char digits[24], *first = digits + sizeof digits - 1;

    *first = '\0';
    do
        *--first = (char) ('0' + count % 10);
    while ((count /= 10) > 0);
    dio_osg_put_word(self, first);
}

void dio_osg_put_number(DioOsgWriter *self, double number)
{
    put_space(self);
    dio_append_double(self->out, number + 0.0);
}

void dio_osg_put_float(DioOsgWriter *self, float number)
{
    put_space(self);
    dio_append_float(self->out, number);
}

void dio_osg_put_numbers(DioOsgWriter *self, const double *numbers, gsize count)
{
    for (gsize i = 0; i < count; i++)
        dio_osg_put_number(self, numbers[i]);
}

void dio_osg_put_vec3(DioOsgWriter *self, DioVec3 vector)
{
    dio_osg_put_numbers(self, (double[]){vector.x, vector.y, vector.z}, 3);
}

/* One that is as near to unit length as six digits allow is left as it was read. */
void dio_osg_put_rotation(DioOsgWriter *self, DioRotation rotation)
{
    DioQuat q = {rotation.x, rotation.y, rotation.z, rotation.w};

    if (!(fabs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 1e-4))
        q = dio_rotation_to_quat(rotation);
    dio_osg_put_numbers(self, (double[]){q.x, q.y, q.z, q.w}, 4);
}

void dio_osg_put_string(DioOsgWriter *self, const char *text)
{
    dio_osg_put_word(self, "\"");
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            g_string_append_c(self->out, '\\');
        g_string_append_c(self->out, *text);
    }
    g_string_append_c(self->out, '"');
}

void dio_osg_put_path(DioOsgWriter *self, const char *path)
{
    g_autofree char *relative = path && *path ? dio_file_relative(path, self->path) : NULL;
    dio_osg_put_string(self, relative ? relative : "");
}

void dio_osg_put_open(DioOsgWriter *self)
{
    dio_osg_put_word(self, "{");
    self->indent++;
}

void dio_osg_put_close(DioOsgWriter *self)
{
    /* Kept text has nothing but its keys in the first column. */
    self->indent--;
    dio_osg_put_line(self, self->indent == 0 && !self->scene ? " }" : "}");
}

void dio_osg_put_list(DioOsgWriter *self, DioKind kind, gconstpointer numbers, gsize count,
                      gsize per_line)
{
    dio_osg_put_open(self);
    for (gsize i = 0; i < count; i++) {
        if (i % per_line == 0)
            dio_osg_put_line(self, "");
        if (kind == DIO_KIND_FLOAT) {
            dio_osg_put_float(self, ((const float *) numbers)[i]);
        } else if (kind == DIO_KIND_INDEX) {
            dio_osg_put_count(self, ((const guint32 *) numbers)[i]);
        } else {
            dio_osg_put_number(self, ((const double *) numbers)[i]);
        }
    }
    dio_osg_put_close(self);
}

void dio_osg_put_matrix(DioOsgWriter *self, const DioMat4 *matrix)
{
    dio_osg_put_list(self, DIO_KIND_DOUBLE, matrix->m, 16, 4);
}

static void put_value(DioOsgWriter *self, const DioValue *value, const char *words, int component)
{
    if (words) {
        dio_osg_put_choice(self, words,
                           value->kind == DIO_KIND_BOOL ? value->boolean != 0 : value->integer);
    } else if (value->kind == DIO_KIND_STRING) {
        dio_osg_put_string(self, dio_value_get_string(value));
    } else if (value->kind == DIO_KIND_MASK) {
        g_string_append_printf(self->out, " 0x%x", value->mask);
    } else if (value->kind == DIO_KIND_MATRIX) {
        dio_osg_put_matrix(self, &value->matrix);
    } else if (value->kind == DIO_KIND_ROTATION) {
        dio_osg_put_rotation(self, value->rotation);
    } else if (component) {
        dio_osg_put_number(self, dio_value_get_component(value, component - 1));
    } else {
        for (guint i = 0; i < dio_kind_components(value->kind); i++)
            dio_osg_put_number(self, dio_value_get_component(value, i));
    }
}

void dio_osg_write_field(DioOsgWriter *self, gpointer object, const DioField *field,
                         const DioOsgRow *row)
{
    const char *key = row->keys[self->syntax];
    const gsize start = self->out->len;
    DioValue value;

    if (!key && !row->usual)
        return;
    dio_object_peek(object, field, &value);
    dio_osg_put_line(self, key ? key : "?");

    const gsize value_start = self->out->len + 1;
    put_value(self, &value, dio_osg_row_get_words(row, field, self->syntax), row->component);

    const gboolean is_usual = row->usual && strcmp(self->out->str + value_start, row->usual) == 0;
    if (is_usual || !key)
        g_string_truncate(self->out, start);
    if (!is_usual && !key)
        dio_osg_lose(self, object, _(".osg cannot hold the field “%s”; .osgt can"), field->name);
}
