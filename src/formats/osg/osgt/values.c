/* Reads values as the schema lays them out. */
#include "formats/osg/osgt/reader.h"

#include "core/limits.h"

#include <stdlib.h>

#define MATRIX_WIDTH 16

static gint64 tell(const DioOsgtReader *self)
{
    return dio_osg_lexer_mark(&self->scanner.lexer).offset;
}

static gboolean parse_flags(const DioOsgType *type, const DioOsgLexer *lexer, double *out)
{
    g_autofree char *text = g_strndup(lexer->text, lexer->length);
    guint32 bits = 0;

    for (char *part = text, *end; *part; part = end + (*end == '|')) {
        const gsize length = strcspn(part, "|");
        double number = (double) g_ascii_strtoll(part, &end, 0);

        if (end != part + length && !dio_osg_type_find_word(type, part, length, &number) &&
            dio_osg_words_find("NONE", part, length) < 0)
            return FALSE;
        bits |= (guint32) dio_osg_narrow(DIO_OSG_UINT32, number);
        end = part + length;
    }
    *out = bits;
    return TRUE;
}

static gboolean parse_word(const DioOsgType *type, const DioOsgLexer *lexer, double *out)
{
    const gsize prefix = strlen("GL_"), suffix = strlen("_EXT");
    gsize length = lexer->length;

    if (type->scalar == DIO_OSG_BOOL) {
        const int truth = dio_osg_words_find("FALSE TRUE", lexer->text, length);
        *out = truth < 0 ? *out : truth;
        return truth >= 0;
    }
    if (type->kind == DIO_OSG_TYPE_FLAGS)
        return parse_flags(type, lexer, out);
    if (dio_osg_type_find_word(type, lexer->text, length, out))
        return TRUE;

    /* The short notation of primitive sets has OpenGL's own names. */
    if (length > prefix + suffix && memcmp(lexer->text + length - suffix, "_EXT", suffix) == 0)
        length -= suffix;
    return length > prefix && memcmp(lexer->text, "GL_", prefix) == 0 &&
           dio_osg_type_find_word(type, lexer->text + prefix, length - prefix, out);
}

void dio_osgt_read_numbers(DioOsgtReader *self, const DioOsgType *type, double *out)
{
    DioOsgLexer *lexer = &self->scanner.lexer;
    double numbers[DIO_OSG_MAX_WIDTH];

    if ((type->n_words > 0 || type->scalar == DIO_OSG_BOOL) && lexer->token == DIO_TOKEN_WORD &&
        (type->kind == DIO_OSG_TYPE_FLAGS || !dio_osg_lexer_is_numeric(lexer))) {
        if (!parse_word(type, lexer, out)) {
            dio_osg_report_bad_word(&self->scanner);
            self->n_bad_words++;
        }
        dio_osg_lexer_next(lexer);
    } else if (dio_osg_scan_numbers(&self->scanner, numbers, type->width)) {
        for (guint i = 0; i < type->width; i++)
            out[i] = dio_osg_narrow(type->scalar, numbers[i]);
    }
}

/* OpenSceneGraph writes them in hexadecimal without 0x, but reads them as C does. A mask is read
 * in its way, so that it looks as it does in its viewer. */
static DioOsgValue read_bytes(DioOsgtReader *self, gboolean is_mask)
{
    DioOsgScanner *scanner = &self->scanner;
    GByteArray *bytes = g_byte_array_new();

    for (gboolean entered = dio_osg_scan_enter(scanner); entered && dio_osg_scan_more(scanner);) {
        g_autofree char *word = g_strndup(scanner->lexer.text, scanner->lexer.length);
        char *end;
        const guint8 byte = (guint8) strtoul(word, &end, is_mask ? 0 : 16);

        if (*end && !is_mask)
            dio_osg_report_not_a_number(scanner);
        if (bytes->len < DIO_MAX_ARRAY_BYTES)
            g_byte_array_append(bytes, &byte, 1);
        dio_osg_lexer_skip(&scanner->lexer);
    }
    return dio_osg_packed(DIO_OSG_UINT8, g_byte_array_free_to_bytes(bytes));
}

static gboolean is_only_numbers(const DioOsgWire *steps)
{
    while (steps && steps->kind == DIO_OSG_WIRE_NUMBERS && steps->type->n_words == 0)
        steps = steps->next;
    return !steps;
}

static DioOsgValue read_list(DioOsgtReader *self, const DioOsgWire *wire)
{
    DioOsgScanner *scanner = &self->scanner;
    const DioOsgType *type = wire->type, *member = type->members[0];

    if (is_only_numbers(wire->inner))
        return dio_osg_scan_list(scanner, type->scalar, type->width, 0);

    GByteArray *packed = type->form == DIO_OSG_PACKED ? g_byte_array_new() : NULL;
    DioOsgValue list = {DIO_OSG_LIST};

    for (gboolean entered = dio_osg_scan_enter(scanner); entered && dio_osg_scan_more(scanner);) {
        const gint64 start = tell(self);
        const gsize n_bad_words = self->n_bad_words;
        const guint line = scanner->lexer.line;
        DioOsgValue element = dio_osg_type_new_value(member);

        dio_osgt_read_value(self, wire->inner, member, &element);
        if (tell(self) == start) {
            dio_osgt_skip_stray(self);
        } else if (!packed) {
            dio_osg_decoder_append(&self->decoder, wire, &list, element, line);
            continue;
        } else if (self->n_bad_words == n_bad_words) {
            dio_osg_decoder_pack(&self->decoder, type, packed, &element, line);
        }
        dio_osg_value_clear(&element);
    }
    return packed ? dio_osg_packed(type->scalar, g_byte_array_free_to_bytes(packed)) : list;
}

static DioOsgValue read_part(DioOsgtReader *self, const DioOsgWire *wire)
{
    DioOsgScanner *scanner = &self->scanner;

    switch (wire->kind) {
    case DIO_OSG_WIRE_OBJECT:
        return dio_osgt_read_object(self, wire->type->holds);
    case DIO_OSG_WIRE_LIST:
        return read_list(self, wire);
    case DIO_OSG_WIRE_IMAGE:
        return dio_osgt_read_image(self);
    case DIO_OSG_WIRE_ARRAY:
        return dio_osgt_read_array(self);
    case DIO_OSG_WIRE_PRIMITIVES:
        return dio_osgt_read_primitives(self, wire->type->holds);
    case DIO_OSG_WIRE_CHARACTERS:
        if (dio_osg_lexer_take(&scanner->lexer, "FALSE"))
            return dio_osg_decoder_characters(dio_osgt_read_array(self));
        dio_osg_lexer_take(&scanner->lexer, "TRUE");
        return dio_osg_decoder_characters(dio_osg_scan_string(scanner));
    case DIO_OSG_WIRE_BYTES:
    case DIO_OSG_WIRE_MASK:
        return read_bytes(self, wire->kind == DIO_OSG_WIRE_MASK);
    default:
        return dio_osg_scan_string(scanner);
    }
}

static void read_steps(DioOsgtReader *self, const DioOsgWire *steps, const DioOsgType *type,
                       DioOsgValue *whole, gboolean only_labelled);

/* What has a label may come in any order. */
static void read_block(DioOsgtReader *self, const DioOsgWire *wire, const DioOsgType *type,
                       DioOsgValue *whole)
{
    DioOsgScanner *scanner = &self->scanner;
    const DioOsgWire *inner = wire->inner;

    if (inner->kind == DIO_OSG_WIRE_NUMBERS && inner->type->width == MATRIX_WIDTH) {
        if (!dio_osg_lexer_take(&scanner->lexer, "Matrixd"))
            dio_osg_lexer_take(&scanner->lexer, "Matrixf");
        dio_osg_scan_matrix(scanner, dio_osg_wire_get_numbers(inner, whole));
        return;
    }

    const gboolean entered = dio_osg_lexer_take(&scanner->lexer, "{");
    read_steps(self, inner, type, whole, FALSE);
    while (entered && dio_osg_scan_more(scanner)) {
        const gint64 start = tell(self);

        read_steps(self, inner, type, whole, TRUE);
        if (tell(self) == start)
            dio_osgt_skip_stray(self);
    }
}

static void read_step(DioOsgtReader *self, const DioOsgWire *wire, const DioOsgType *type,
                      DioOsgValue *whole)
{
    DioOsgLexer *lexer = &self->scanner.lexer;

    if (wire->kind == DIO_OSG_WIRE_NUMBERS) {
        dio_osgt_read_numbers(self, wire->type, dio_osg_wire_get_numbers(wire, whole));
    } else if (wire->kind < DIO_OSG_WIRE_LABEL) {
        dio_osg_wire_set_part(wire, type, whole, read_part(self, wire));
    } else if (wire->kind == DIO_OSG_WIRE_SKIP) {
        g_auto(DioOsgValue) unwanted = dio_osg_type_new_value(wire->type);
        read_steps(self, wire->inner, wire->type, &unwanted, FALSE);
    } else if (wire->kind == DIO_OSG_WIRE_BLOCK || wire->kind == DIO_OSG_WIRE_TEXT_BLOCK) {
        read_block(self, wire, type, whole);
    } else if (wire->kind != DIO_OSG_WIRE_FLAG) {
        read_steps(self, wire->inner, type, whole, FALSE);
    } else if (!dio_osg_lexer_take(lexer, "FALSE")) {
        dio_osg_lexer_take(lexer, "TRUE");
        read_steps(self, wire->inner, type, whole, FALSE);
    }
}

static void read_steps(DioOsgtReader *self, const DioOsgWire *steps, const DioOsgType *type,
                       DioOsgValue *whole, gboolean only_labelled)
{
    DioOsgLexer *lexer = &self->scanner.lexer;
    gboolean is_absent = only_labelled;

    for (const DioOsgWire *wire = steps; wire; wire = wire->next) {
        if (wire->kind == DIO_OSG_WIRE_LABEL) {
            /* Some exporters leave out the label of a first array. */
            is_absent = !dio_osg_lexer_take(lexer, wire->text) &&
                        (only_labelled || wire != steps || !dio_osgt_is_at_object(self));
        } else if (wire->kind == DIO_OSG_WIRE_WHEN) {
            if (dio_osg_wire_is_there(wire, type, whole, self->version))
                read_steps(self, wire->inner, type, whole, only_labelled);
        } else if (wire->kind == DIO_OSG_WIRE_VERSIONS) {
            /* Whether it is there shows, whatever the file says of its version. */
            if (wire->inner->kind != DIO_OSG_WIRE_NUMBERS || dio_osg_lexer_is_numeric(lexer))
                read_steps(self, wire->inner, type, whole, FALSE);
        } else if (!is_absent) {
            read_step(self, wire, type, whole);
        }
    }
}

void dio_osgt_read_value(DioOsgtReader *self, const DioOsgWire *steps, const DioOsgType *type,
                         DioOsgValue *whole)
{
    read_steps(self, steps, type, whole, FALSE);
}
