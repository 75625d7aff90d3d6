#include "engines/sync/osc.h"

#include "engines/blend.h"

#include <lo/lo.h>

#define MAX_BUNDLE_DEPTH 8
/* "#bundle" and a time tag. */
#define BUNDLE_HEAD 16

struct DioOscMessage {
    guint count;
    const char *types;
    lo_arg **arguments;
};

static gboolean unpack_message(const guint8 *packet, gsize size, DioOscFunc func, gpointer data)
{
    const char *address = (const char *) packet;
    if (packet[0] != '/' || !memchr(packet, 0, size))
        return FALSE;
    for (const char *c = address; *c; c++)
        if (!g_ascii_isprint(*c))
            return FALSE;

    /* liblo reads a blob's length before it looks at what is left, so the copy has room to spare.
     */
    g_autofree guint8 *copy = g_malloc0(size + 8);
    lo_message parsed = lo_message_deserialise(memcpy(copy, packet, size), size, NULL);
    if (!parsed)
        return FALSE;

    const DioOscMessage message = {lo_message_get_argc(parsed), lo_message_get_types(parsed),
                                   lo_message_get_argv(parsed)};
    func(address, &message, data);
    lo_message_free(parsed);
    return TRUE;
}

static gboolean unpack(const guint8 *packet, gsize size, guint depth, DioOscFunc func,
                       gpointer data)
{
    if (size == 0 || size % 4 != 0 || depth > MAX_BUNDLE_DEPTH)
        return FALSE;
    if (size < BUNDLE_HEAD || memcmp(packet, "#bundle", 8) != 0)
        return unpack_message(packet, size, func, data);

    for (gsize at = BUNDLE_HEAD; at < size;) {
        guint32 length;
        memcpy(&length, packet + at, 4);
        length = GUINT32_FROM_BE(length);
        at += 4;
        if (length > size - at || !unpack(packet + at, length, depth + 1, func, data))
            return FALSE;
        at += length;
    }
    return TRUE;
}

gboolean dio_osc_unpack(const guint8 *packet, gsize size, DioOscFunc func, gpointer data)
{
    return unpack(packet, size, 0, func, data);
}

guint dio_osc_count_arguments(const DioOscMessage *self)
{
    return self->count;
}

/* The shortest decimal that is this float, so that 0.1 does not show as 0.1000000015. */
static double widen(float number)
{
    static const char *const formats[] = {"%.6g", "%.7g", "%.8g"};
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    for (gsize i = 0; i < G_N_ELEMENTS(formats) && number != truncf(number); i++) {
        const double wide =
            g_ascii_strtod(g_ascii_formatd(text, sizeof text, formats[i], number), NULL);
        if ((float) wide == number)
            return wide;
    }
    return number;
}

/* NaN for what is no number. Arguments are aligned to only four bytes. */
static double read_number(const DioOscMessage *self, guint index)
{
    const char type = self->types[index];
    lo_arg argument;

    if (type == LO_TRUE || type == LO_FALSE)
        return type == LO_TRUE;
    if (type != LO_INT32 && type != LO_FLOAT && type != LO_INT64 && type != LO_DOUBLE)
        return NAN;
    memcpy(&argument, (gconstpointer) self->arguments[index],
           type == LO_INT32 || type == LO_FLOAT ? 4 : 8);
    if (type == LO_INT32 || type == LO_INT64)
        return type == LO_INT32 ? argument.i : (double) argument.h;
    return type == LO_FLOAT ? widen(argument.f) : argument.d;
}

static gboolean read_text(const char *text, DioKind kind, DioValue *out)
{
    if (kind != DIO_KIND_STRING || strlen(text) > DIO_OSC_MAX_TEXT ||
        !g_utf8_validate(text, -1, NULL))
        return FALSE;
    *out = DIO_VALUE_STRING(g_strdup(text));
    return TRUE;
}

gboolean dio_osc_read(const DioOscMessage *self, guint first, DioKind kind, DioValue *out)
{
    if (first >= self->count)
        return FALSE;
    if (self->types[first] == LO_STRING || self->types[first] == LO_SYMBOL)
        return read_text((const char *) self->arguments[first], kind, out);

    /* A colour may leave out its alpha, and a rotation is three angles or a quaternion. */
    const gboolean three_or_four = kind == DIO_KIND_COLOR || kind == DIO_KIND_ROTATION;
    const guint least = three_or_four ? 3 : MAX(dio_kind_components(kind), 1);
    const guint count = MIN(self->count - first, three_or_four ? 4 : least);
    double numbers[16];

    for (guint i = 0; i < count; i++)
        if (!isfinite(numbers[i] = read_number(self, first + i)))
            return FALSE;
    if (count < least)
        return FALSE;
    if (kind == DIO_KIND_ROTATION && count == 4) {
        const DioQuat turn = {numbers[0], numbers[1], numbers[2], numbers[3]};
        *out = DIO_VALUE(ROTATION, .rotation = dio_rotation_from_quat(dio_quat_normalize(turn)));
    } else {
        dio_value_init(out, kind, FALSE);
        dio_value_set_numbers(out, numbers, count);
    }
    return dio_value_is_finite(out);
}

GBytes *dio_osc_pack(const char *address, const DioValue *value, gboolean doubles)
{
    const gboolean is_quaternion =
        value->kind == DIO_KIND_ROTATION && !dio_rotation_is_angles(value->rotation);
    lo_message message = lo_message_new();
    size_t size = 0;

    if (dio_kind_is_text(value->kind))
        lo_message_add_string(message, dio_value_get_string(value));
    for (guint i = 0; i < (is_quaternion ? 4 : dio_kind_components(value->kind)); i++) {
        const double number = is_quaternion ? value->numbers[i] : dio_value_get_component(value, i);
        if (value->kind == DIO_KIND_BOOL || value->kind == DIO_KIND_INT)
            lo_message_add_int32(message, (gint32) number);
        else if (doubles)
            lo_message_add_double(message, number);
        else
            lo_message_add_float(message, (float) CLAMP(number, -G_MAXFLOAT, G_MAXFLOAT));
    }

    void *packet = lo_message_serialise(message, address, NULL, &size);
    lo_message_free(message);
    return g_bytes_new_with_free_func(packet, size, free, packet);
}
