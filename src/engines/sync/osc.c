#include "engines/sync/osc.h"

#include "engines/blend.h"

#include <lo/lo.h>

#define MAX_BUNDLE_DEPTH 8
/* "#bundle" and a time tag. */
#define BUNDLE_HEAD 16

struct DioOscMessage {
    guint count;
    const char *types;
    const guint8 **arguments;
};

static guint32 read_word(const guint8 *at)
{
    guint32 word;
    memcpy(&word, at, sizeof word);
    return GUINT32_FROM_BE(word);
}

/* The bytes that an argument takes, with its padding; more than are @left where it is malformed. */
static guint64 measure(char type, const guint8 *at, gsize left)
{
    if (type == LO_STRING || type == LO_SYMBOL)
        return strnlen((const char *) at, left) / 4 * 4 + 4;
    if (type == LO_BLOB)
        return left < 4 ? 4 : 4 + ((guint64) read_word(at) + 3) / 4 * 4;
    if (strchr("ifcmr", type))
        return 4;
    if (strchr("hdt", type))
        return 8;
    return strchr("TFNI[]", type) ? 0 : G_MAXUINT64;
}

/* Not by liblo, whose parser reads past the end of a message that is cut off before a blob. */
static gboolean unpack_message(const guint8 *packet, gsize size, DioOscFunc func, gpointer data)
{
    const char *address = (const char *) packet;
    const guint64 start = measure(LO_STRING, packet, size);
    if (address[0] != '/' || start > size)
        return FALSE;
    for (const char *c = address; *c; c++)
        if (!g_ascii_isprint(*c))
            return FALSE;

    /* Old senders leave out the types where there are no arguments. */
    const char *types = start < size ? address + start : ",";
    guint64 at = start < size ? start + measure(LO_STRING, packet + start, size - start) : size;
    if (types[0] != ',' || at > size)
        return FALSE;

    g_autofree const guint8 **arguments = g_new(const guint8 *, strlen(types));
    const DioOscMessage message = {(guint) strlen(types) - 1, types + 1, arguments};
    for (guint i = 0; i < message.count; i++) {
        const guint64 length = measure(message.types[i], packet + at, size - at);
        if (length > size - at)
            return FALSE;
        arguments[i] = packet + at;
        at += length;
    }
    if (at == size)
        func(address, &message, data);
    return at == size;
}

static gboolean unpack(const guint8 *packet, gsize size, guint depth, DioOscFunc func,
                       gpointer data)
{
    if (size == 0 || size % 4 != 0 || depth > MAX_BUNDLE_DEPTH)
        return FALSE;
    if (size < BUNDLE_HEAD || memcmp(packet, "#bundle", 8) != 0)
        return unpack_message(packet, size, func, data);

    for (gsize at = BUNDLE_HEAD; at < size;) {
        const guint32 length = read_word(packet + at);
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

/* NaN for what is no number. */
static double read_number(const DioOscMessage *self, guint index)
{
    const char type = self->types[index];
    const guint8 *at = self->arguments[index];

    if (type == LO_INT32 || type == LO_FLOAT) {
        const lo_arg word = {.i = (gint32) read_word(at)};
        return type == LO_INT32 ? word.i : widen(word.f);
    }
    if (type == LO_INT64 || type == LO_DOUBLE) {
        const lo_arg words = {.h = (gint64) ((guint64) read_word(at) << 32 | read_word(at + 4))};
        return type == LO_INT64 ? (double) words.h : words.d;
    }
    return type == LO_TRUE ? 1 : type == LO_FALSE ? 0 : NAN;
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
