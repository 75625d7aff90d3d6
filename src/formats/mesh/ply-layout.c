#include "formats/mesh/ply-layout.h"

#include <glib/gi18n-lib.h>

#define MAX_HEADER_SIZE (16 << 20)
#define BATCH 16

static const struct {
    const char *names;
    gsize size;
} types[DIO_PLY_N_TYPES] = {
    [DIO_PLY_INT8] = {"char int8", 1},      [DIO_PLY_UINT8] = {"uchar uint8", 1},
    [DIO_PLY_INT16] = {"short int16", 2},   [DIO_PLY_UINT16] = {"ushort uint16", 2},
    [DIO_PLY_INT32] = {"int int32", 4},     [DIO_PLY_UINT32] = {"uint uint32", 4},
    [DIO_PLY_INT64] = {"int64", 8},         [DIO_PLY_UINT64] = {"uint64", 8},
    [DIO_PLY_FLOAT] = {"float float32", 4}, [DIO_PLY_DOUBLE] = {"double float64", 8},
};

void dio_ply_layout_clear(DioPlyLayout *self)
{
    for (guint i = 0; self->elements && i < self->elements->len; i++) {
        DioPlyElement *element = &g_array_index(self->elements, DioPlyElement, i);

        for (guint k = 0; k < element->properties->len; k++)
            g_free(g_array_index(element->properties, DioPlyProperty, k).name);
        g_array_unref(element->properties);
        g_free(element->name);
    }
    g_clear_pointer(&self->elements, g_array_unref);
    g_clear_pointer(&self->pictures, g_ptr_array_unref);
}

static DioPlyType find_type(DioWord word)
{
    for (DioPlyType type = DIO_PLY_INT8; type < DIO_PLY_N_TYPES; type++)
        if (dio_word_is_among(word, types[type].names))
            return type;
    return DIO_PLY_NONE;
}

static gboolean read_format(DioPlyLayout *self, DioCursor *cursor)
{
    const DioWord word = dio_cursor_take_word(cursor);

    self->is_text = dio_word_is(word, "ascii");
    self->is_swapped = dio_word_is(word, "binary_big_endian") != (G_BYTE_ORDER == G_BIG_ENDIAN);
    return dio_word_is_among(word, "ascii binary_big_endian binary_little_endian");
}

static gboolean read_element(DioPlyLayout *self, DioCursor *cursor)
{
    const DioWord name = dio_cursor_take_word(cursor);
    double count;

    if (!dio_cursor_take_numbers(cursor, &count, 1) || !(count >= 0 && count < 1e18) ||
        count != floor(count))
        return FALSE;

    const DioPlyElement element = {g_strndup(name.text, name.length), cursor->line, (guint64) count,
                                   g_array_new(FALSE, FALSE, sizeof(DioPlyProperty))};
    g_array_append_val(self->elements, element);
    return TRUE;
}

static gboolean read_property(DioPlyLayout *self, DioCursor *cursor)
{
    DioWord word = dio_cursor_take_word(cursor);
    DioPlyProperty property = {.line = cursor->line};

    if (dio_word_is(word, "list")) {
        property.length_type = find_type(dio_cursor_take_word(cursor));
        if (!property.length_type)
            return FALSE;
        word = dio_cursor_take_word(cursor);
    }
    property.type = find_type(word);
    if (!property.type || self->elements->len == 0)
        return FALSE;
    property.name = dio_cursor_take_rest(cursor);
    g_array_append_val(
        g_array_index(self->elements, DioPlyElement, self->elements->len - 1).properties, property);
    return TRUE;
}

/* Old writers put remarks there without “comment”, so other lines are passed over. */
static gboolean read_lines(DioPlyLayout *self, DioMeshFile *file, const char *text, gsize size,
                           GError **error)
{
    gboolean has_format = FALSE;
    DioCursor cursor = {text, 1};

    for (; cursor.at < text + size; dio_cursor_next_line(&cursor)) {
        DioCursor start = cursor;
        const DioWord keyword = dio_cursor_take_word(&cursor);
        gboolean is_understood = TRUE;

        if (dio_word_is(keyword, "format"))
            is_understood = has_format = read_format(self, &cursor);
        else if (dio_word_is(keyword, "element"))
            is_understood = has_format && read_element(self, &cursor);
        else if (dio_word_is(keyword, "property"))
            is_understood = read_property(self, &cursor);
        else if (dio_word_is(keyword, "comment") &&
                 dio_word_is(dio_cursor_take_word(&cursor), "TextureFile"))
            g_ptr_array_add(self->pictures, dio_unquote(dio_cursor_take_rest(&cursor)));
        if (!is_understood) {
            g_autofree char *line = dio_cursor_take_rest(&start);
            g_autofree char *shown = dio_word_show((DioWord){line, strlen(line)});

            return dio_mesh_file_fail(file, cursor.line, error,
                                      _("“%s” is not understood in the header"), shown);
        }
    }
    file->line = self->is_text ? cursor.line : 0;
    return TRUE;
}

/* The size of the header in @text, or 0 if it is not all there. */
static gsize measure_header(const char *text, gsize size)
{
    for (DioCursor cursor = {text}; cursor.at < text + size; dio_cursor_next_line(&cursor)) {
        if (!dio_word_is(dio_cursor_take_word(&cursor), "end_header"))
            continue;
        while (!dio_is_line_break(*cursor.at))
            cursor.at++;
        /* Where lines end with a lone return, a line feed is the first byte of a row. */
        const gboolean is_pair =
            cursor.at[0] == '\r' && cursor.at[1] == '\n' && memchr(text, '\n', cursor.at - text);
        return cursor.at + 1 + is_pair - text;
    }
    return 0;
}

gboolean dio_ply_layout_read(DioPlyLayout *self, DioMeshFile *file, GError **error)
{
    *self = (DioPlyLayout){.elements = g_array_new(FALSE, FALSE, sizeof(DioPlyElement)),
                           .pictures = g_ptr_array_new_with_free_func(g_free)};
    if (!dio_mesh_file_start_text(file, error))
        return FALSE;

    for (gsize wanted = 4096, size = wanted; wanted <= MAX_HEADER_SIZE; size = wanted *= 4) {
        const char *start = dio_mesh_file_peek(file, &size, error);
        if (!start)
            return FALSE;

        g_autofree char *text = memcpy(g_malloc0(size + 1 + DIO_TEXT_PADDING), start, size);
        text[size] = '\n';
        const gsize header_size = measure_header(text, size);
        if (header_size > 0 && (header_size <= size || size < wanted)) {
            dio_mesh_file_skip(file, MIN(header_size, size));
            return read_lines(self, file, text, header_size, error);
        }
        if (size < wanted)
            break;
    }
    return dio_mesh_file_fail(file, 0, error, _("not a whole PLY file: it has no “end_header”"));
}

static inline double read_number(const char *bytes, DioPlyType type, gboolean is_swapped)
{
    union {
        guint16 two;
        guint32 four;
        guint64 eight;
        float single;
        double wide;
    } as;

    switch (type) {
    case DIO_PLY_INT8:
        return (gint8) *bytes;
    case DIO_PLY_UINT8:
        return (guint8) *bytes;
    case DIO_PLY_INT16:
    case DIO_PLY_UINT16:
        memcpy(&as.two, bytes, sizeof as.two);
        as.two = is_swapped ? GUINT16_SWAP_LE_BE(as.two) : as.two;
        return type == DIO_PLY_INT16 ? (gint16) as.two : as.two;
    case DIO_PLY_INT32:
    case DIO_PLY_UINT32:
    case DIO_PLY_FLOAT:
        memcpy(&as.four, bytes, sizeof as.four);
        as.four = is_swapped ? GUINT32_SWAP_LE_BE(as.four) : as.four;
        if (type == DIO_PLY_FLOAT)
            return as.single;
        return type == DIO_PLY_INT32 ? (double) (gint32) as.four : as.four;
    default:
        memcpy(&as.eight, bytes, sizeof as.eight);
        as.eight = is_swapped ? GUINT64_SWAP_LE_BE(as.eight) : as.eight;
        if (type == DIO_PLY_DOUBLE)
            return as.wide;
        return type == DIO_PLY_INT64 ? (double) (gint64) as.eight : (double) as.eight;
    }
}

gsize dio_ply_measure_rows(const DioPlyLayout *self, const DioPlyElement *element,
                           const char *bytes, gsize size, gsize *n_rows)
{
    const DioPlyProperty *properties = (const DioPlyProperty *) element->properties->data;
    const gsize most = *n_rows;
    gsize whole = 0, count = 0;

    for (gsize at = 0; count < most; count++, whole = at) {
        gsize n_length_bytes = 0, length_place = 0;

        for (guint i = 0; i < element->properties->len && at <= size; i++) {
            const DioPlyType length_type = properties[i].length_type;
            gsize length = 1;

            if (length_type) {
                const double stated = at + types[length_type].size <= size
                                          ? read_number(bytes + at, length_type, self->is_swapped)
                                          : -1;
                length = stated >= 0 && stated <= G_MAXINT32 ? (gsize) stated : size + 1;
                length_place = at - whole;
                n_length_bytes += types[length_type].size;
                at += types[length_type].size;
            }
            at += length * types[properties[i].type].size;
        }
        if (at > size)
            break;

        /* The rows that follow are mostly just as long. */
        const gsize step = at - whole;
        if (n_length_bytes == 0) {
            *n_rows = MIN(most, size / MAX(step, 1));
            return *n_rows * step;
        }
        for (; n_length_bytes == 1 && count + 1 < most && at + step <= size &&
               bytes[at + length_place] == bytes[whole + length_place];
             count++)
            at += step;
    }
    *n_rows = count;
    return whole;
}

void dio_ply_parse_rows(const DioPlyLayout *self, const DioPlyElement *element, DioSlice *slice)
{
    const DioPlyProperty *properties = (const DioPlyProperty *) element->properties->data;
    const guint n_properties = element->properties->len;
    const gboolean is_swapped = self->is_swapped;
    const char *at = slice->bytes.data;
    /* Each has a byte at least. */
    double *const first = DIO_PILE_ADD(&slice->numbers, double, slice->bytes.size), *out = first;

    for (gsize row = 0; row < slice->n_rows; row++) {
        for (guint i = 0; i < n_properties; i++) {
            const DioPlyType type = properties[i].type, length_type = properties[i].length_type;
            gssize length = 1;

            if (length_type) {
                length = (gssize) read_number(at, length_type, is_swapped);
                *out++ = (double) length;
                at += types[length_type].size;
            }
            for (; length > 0; length--, at += types[type].size)
                *out++ = read_number(at, type, is_swapped);
        }
    }
    slice->numbers.size = (out - first) * sizeof *out;
}

gsize dio_ply_type_get_size(DioPlyType type)
{
    return types[type].size;
}

gboolean dio_ply_parse_column(const DioPlyLayout *self, const DioSlice *slice, DioPlyType type,
                              gsize place, const DioPlyColumn *column)
{
    const gsize count = slice->n_rows, step = slice->bytes.size / count, width = column->width;
    const char *at = (const char *) slice->bytes.data + place;
    float *floats = column->floats;
    gboolean is_finite = TRUE;

    if (type == DIO_PLY_FLOAT && !self->is_swapped && floats) {
        for (gsize i = 0; i < count; i++, at += step) {
            float number;

            memcpy(&number, at, sizeof number);
            if (G_UNLIKELY(!isfinite(number))) {
                number = 0;
                is_finite = FALSE;
            }
            floats[i * width] = number;
        }
        return is_finite;
    }
    for (gsize i = 0; i < count; i++, at += step) {
        const double number = read_number(at, type, self->is_swapped) / column->full;
        const gboolean fits = fabs(number) <= G_MAXFLOAT;

        is_finite &= fits;
        if (floats)
            floats[i * width] = fits ? (float) number : 0;
        else
            column->doubles[i * width] = number;
    }
    return is_finite;
}

gboolean dio_ply_parse_triangles(const DioPlyLayout *self, const DioPlyElement *element,
                                 DioSlice *slice, guint32 n_vertices)
{
    const DioPlyProperty *list = (const DioPlyProperty *) element->properties->data;
    const gsize count = slice->n_rows, step = 1 + sizeof(guint32[3]);
    const char *at = slice->bytes.data;

    if (element->properties->len != 1 || types[list->length_type].size != 1 || self->is_swapped ||
        (list->type != DIO_PLY_INT32 && list->type != DIO_PLY_UINT32) ||
        slice->bytes.size != count * step)
        return FALSE;

    guint32 *out = DIO_PILE_ADD(&slice->integers, guint32, 3 * count);
    for (gsize i = 0; i < count; i++, at += step, out += 3) {
        memcpy(out, at + 1, sizeof(guint32[3]));
        if (*at != 3 || MAX(MAX(out[0], out[1]), out[2]) >= n_vertices) {
            slice->integers.size = 0;
            return FALSE;
        }
    }
    return TRUE;
}

void dio_ply_parse_text(gconstpointer reader, DioSlice *slice)
{
    DioCursor cursor = {slice->bytes.data};

    for (; dio_slice_holds(slice, &cursor); dio_cursor_next_line(&cursor)) {
        gsize count = 0;

        for (guint taken = BATCH; taken == BATCH; count += taken) {
            taken = dio_cursor_take_numbers(&cursor, DIO_PILE_ADD(&slice->numbers, double, BATCH),
                                            BATCH);
            slice->numbers.size -= (BATCH - taken) * sizeof(double);
        }

        /* The format's own description has comments in braces. */
        DioCursor after = cursor;
        if (dio_cursor_has_more(&cursor) && *cursor.at != '{' &&
            !dio_word_is(dio_cursor_take_word(&after), "comment")) {
            dio_slice_add_statement(slice, 1, 0, &cursor);
            break;
        }
        if (count > 0)
            dio_slice_add_statement(slice, 0, count, &cursor);
    }
    slice->n_lines = cursor.line;
}
