#include "formats/mesh/obj-lines.h"

/* A position, a weight or a colour, and alpha. */
#define MAX_NUMBERS 8

static DioObjKind take_keyword(DioCursor *cursor)
{
    const DioWord word = dio_cursor_take_word(cursor);
    const char first = (char) (word.text[0] | ' '), second = (char) (word.text[1] | ' ');

    if (word.length == 1 && first == 'v')
        return DIO_OBJ_POSITION;
    if (word.length == 2 && first == 'v' && (second == 't' || second == 'n'))
        return second == 't' ? DIO_OBJ_UV : DIO_OBJ_NORMAL;
    if (first == 'f' && (word.length == 1 || (word.length == 2 && second == 'o')))
        return DIO_OBJ_FACE;
    if (word.length == 1 && (first == 'l' || first == 'p'))
        return first == 'l' ? DIO_OBJ_LINE : DIO_OBJ_POINTS;
    return DIO_OBJ_OTHER;
}

/* Returns what follows it. One of too many digits is left where it stands. */
G_ALWAYS_INLINE static inline const char *take_index(const char *start, gint32 *out)
{
    const char *first = start, *at;
    guint64 number = 0;

    if (G_UNLIKELY(*start == '-' || *start == '+'))
        first++;
    for (at = first; (guchar) (*at - '0') < 10; at++)
        number = number * 10 + (guchar) (*at - '0');
    if (G_UNLIKELY((gsize) (at - first - 1) >= 18 || number > G_MAXINT32))
        return start;
    *out = *start == '-' ? -(gint32) number : (gint32) number;
    return at;
}

/* The same for an index that mostly repeats the @position, which is @length characters at @text. */
G_ALWAYS_INLINE static inline const char *
take_later_index(const char *start, gint32 *out, const char *text, gsize length, gint32 position)
{
    guint64 first, later;

    memcpy(&first, text, sizeof first);
    memcpy(&later, start, sizeof later);
    if (length > sizeof first || GUINT64_FROM_LE(first ^ later) << 8 * (sizeof first - length) ||
        (guchar) (start[length] - '0') < 10)
        return take_index(start, out);
    *out = position;
    return start + length;
}

static gboolean take_corners(DioCursor *cursor, DioObjCorner *out, gsize *count)
{
    for (; dio_cursor_has_more(cursor); ++*count) {
        DioObjCorner corner = {0};
        const char *at = take_index(cursor->at, &corner.position);
        const gsize length = at - cursor->at;

        if (length == 0)
            return FALSE;
        if (*at == '/')
            at = at[1] == '/'
                     ? at + 1
                     : take_later_index(at + 1, &corner.uv, cursor->at, length, corner.position);
        if (*at == '/')
            at = take_later_index(at + 1, &corner.normal, cursor->at, length, corner.position);
        if ((guchar) *at > ' ' && *at != '\\' && *at != '#')
            return FALSE;
        cursor->at = at;
        out[*count] = corner;
    }
    return TRUE;
}

static gboolean take_numbers(DioCursor *cursor, DioSlice *slice, DioObjKind kind, gsize *count)
{
    double *numbers = DIO_PILE_ADD(&slice->numbers, double, MAX_NUMBERS);
    /* A copy, so that the caller's can stay in registers. */
    DioCursor after = *cursor;

    *count = dio_cursor_take_numbers(&after, numbers, MAX_NUMBERS);
    *cursor = after;
    slice->numbers.size -= (MAX_NUMBERS - *count) * sizeof *numbers;
    return *count >= (kind == DIO_OBJ_UV ? 1 : 3) &&
           (*count == MAX_NUMBERS || !dio_cursor_has_more(cursor));
}

void dio_obj_parse(gconstpointer reader, DioSlice *slice)
{
    DioCursor cursor = {slice->bytes.data, 0, TRUE};
    /* Each has two bytes at least. */
    DioObjCorner *corners = DIO_PILE_ADD(&slice->integers, DioObjCorner, slice->bytes.size / 2);

    for (; dio_slice_holds(slice, &cursor); dio_cursor_next_line(&cursor)) {
        /* Files that were joined end to end have a byte order mark in the middle. */
        if (*cursor.at == '\xef' && strncmp(cursor.at, "\xef\xbb\xbf", 3) == 0)
            cursor.at += 3;
        /* ZBrush keeps its colours in comments. */
        if (!dio_cursor_has_more(&cursor) && strncmp(cursor.at, "#MRGB ", 6) != 0)
            continue;

        const DioCursor start = cursor;
        const DioObjKind kind = take_keyword(&cursor);
        gsize count = 0;
        if (kind == DIO_OBJ_OTHER) {
            while (!dio_is_line_break(*cursor.at))
                if (*cursor.at != '\\' || !dio_cursor_continue(&cursor))
                    cursor.at++;
        } else if (!(kind <= DIO_OBJ_NORMAL ? take_numbers(&cursor, slice, kind, &count)
                                            : take_corners(&cursor, corners, &count))) {
            dio_slice_add_statement(slice, DIO_OBJ_BAD_NUMBER, 0, &cursor);
            break;
        }
        corners += kind > DIO_OBJ_NORMAL ? count : 0;
        dio_slice_add_statement(slice, kind, count, &start);
    }
    slice->n_lines = cursor.line;
}
