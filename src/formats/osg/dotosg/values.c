/* Reading values by their types, and putting them where rows say. */
#include "formats/osg/dotosg/read.h"

#include <glib/gi18n-lib.h>

const DioOsgValue *dio_dot_get(const DioDotFrame *frame, const DioDotTarget *target)
{
    if (!target->property)
        return &frame->tuple->items[target->member];
    for (guint i = 0; i < frame->record->n_entries; i++)
        if (frame->record->entries[i].property == target->property)
            return &frame->record->entries[i].value;
    return target->fallback;
}

void dio_dot_set(DioDotFrame *frame, const DioDotTarget *target, DioOsgValue value)
{
    if (target->property)
        dio_osg_record_set_value(frame->record, target->property, value);
    else
        dio_osg_value_set_item(frame->tuple, target->member, value);
}

void dio_dot_append(DioDotFrame *frame, const DioDotTarget *target, DioOsgValue value)
{
    const DioOsgValue *list = dio_dot_get(frame, target);

    if (list == target->fallback)
        dio_osg_record_add_entry(frame->record, target->property, dio_osg_list(&value, 1));
    else
        dio_osg_list_add((DioOsgValue *) list, value);
}

void dio_dot_put(DioDotFrame *frame, const DioDotTarget *target, DioOsgValue value)
{
    if (target->type->kind == DIO_OSG_TYPE_LIST)
        dio_dot_append(frame, target, value);
    else
        dio_dot_set(frame, target, value);
}

void dio_dot_set_numbers(DioDotFrame *frame, const DioDotTarget *target, const double *numbers)
{
    const DioOsgValue *old = dio_dot_get(frame, target);
    const guint width = target->type->width, count = target->count ? target->count : width;
    double all[DIO_OSG_MAX_WIDTH];
    gboolean differs = FALSE;

    if (old->form == DIO_OSG_NUMBER)
        all[0] = old->number;
    else
        dio_osg_value_numbers(old, all, width);
    for (guint i = 0; i < count; i++) {
        const double number = dio_osg_narrow(target->type->scalar, numbers[i]);
        differs |= all[target->first + i] != number;
        all[target->first + i] = number;
    }
    if (!differs)
        return;

    const DioOsgValue value = width == 1 ? dio_osg_number(all[0]) : dio_osg_numbers(all, width);
    if (old == target->fallback)
        dio_osg_record_add_entry(frame->record, target->property, value);
    else
        dio_dot_set(frame, target, value);
}

void dio_dot_extend(DioOsgValue *list, const double *numbers, gsize count)
{
    const gsize element = dio_osg_scalar_size(list->scalar);
    gsize size;
    gpointer elements = g_bytes_unref_to_data(list->packed, &size);

    /* Asking again for the same power of two moves nothing. */
    elements = g_realloc(elements, (gsize) 1 << g_bit_storage(size + count * element));
    for (gsize i = 0; i < count; i++)
        dio_osg_scalar_set(list->scalar, elements, size / element + i, numbers[i]);
    list->packed = g_bytes_new_take(elements, size + count * element);
}

DioOsgValue *dio_dot_edit(DioOsgRecord *record, const char *name)
{
    DioOsgValue *value = dio_osg_record_find(record, name);
    if (value)
        return value;

    const DioOsgProperty *property = dio_osg_class_find_property(record->klass, name);
    dio_osg_record_add_entry(record, property, dio_osg_type_new_value(property->type));
    return &record->entries[record->n_entries - 1].value;
}

DioOsgValue *dio_dot_edit_item(DioOsgRecord *record, const char *name, guint index)
{
    DioOsgValue *list = dio_dot_edit(record, name);

    while (list->length <= index)
        dio_osg_list_add(list,
                         dio_osg_type_new_value(
                             dio_osg_class_find_property(record->klass, name)->type->members[0]));
    return &list->items[index];
}

static gboolean find_word(const DioDotRow *row, const DioOsgType *type, const char *text,
                          gsize length, double *out)
{
    for (const DioOsgWord *word = row->words; word && word->word; word++) {
        if (strncmp(word->word, text, length) == 0 && word->word[length] == '\0') {
            *out = word->number;
            return TRUE;
        }
    }
    return type && type->kind == DIO_OSG_TYPE_ENUM &&
           dio_osg_type_find_word(type, text, length, out);
}

gboolean dio_dot_read_word(DioDotFrame *frame, const DioDotRow *row, const DioOsgType *type,
                           double *out)
{
    DioOsgLexer *lexer = frame->lexer;

    if (lexer->token != DIO_TOKEN_WORD)
        return FALSE;
    if (row->options & DIO_DOT_NUMBER && dio_osg_lexer_take_numbers(lexer, out, 1))
        return TRUE;

    const gboolean found =
        lexer->text[0] != '\0' && (find_word(row, type, lexer->text, lexer->length, out) ||
                                   (strncmp(lexer->text, "GL_", 3) == 0 &&
                                    find_word(row, type, lexer->text + 3, lexer->length - 3, out)));
    if (!found)
        dio_osg_report_bad_word(frame->scanner);
    dio_osg_lexer_next(lexer);
    return found;
}

gboolean dio_dot_read_bool(DioDotFrame *frame, double *out)
{
    static const DioOsgWord words[] = {{"TRUE", 1},  {"FALSE", 0}, {"ON", 1},
                                       {"OFF", 0},   {"true", 1},  {"True", 1},
                                       {"false", 0}, {"False", 0}, {NULL}};
    static const DioDotRow row = {.options = DIO_DOT_NUMBER, .words = words};

    if (!dio_dot_read_word(frame, &row, NULL, out))
        return FALSE;
    *out = *out != 0;
    return TRUE;
}

/* @count is the type's width, or less. */
static gboolean read_numbers(DioDotFrame *frame, const DioDotRow *row, const DioOsgType *type,
                             double *out, guint count)
{
    if (count == DIO_DOT_MATRIX_WIDTH) {
        dio_osg_scan_matrix(frame->scanner, out);
        return TRUE;
    }
    if (type->scalar == DIO_OSG_BOOL)
        return dio_dot_read_bool(frame, out);
    if (type->kind == DIO_OSG_TYPE_ENUM || (row->words && type == row->targets[0].type))
        return dio_dot_read_word(frame, row, type, out);
    return dio_osg_scan_numbers(frame->scanner, out, count);
}

static DioOsgValue read_strings(DioDotFrame *frame)
{
    DioOsgValue list = dio_osg_list(NULL, 0);

    for (const gboolean entered = dio_osg_scan_enter(frame->scanner);
         entered && dio_osg_scan_more(frame->scanner);) {
        if (frame->lexer->token == DIO_TOKEN_OPEN)
            dio_osg_lexer_skip(frame->lexer);
        else
            dio_osg_list_add(&list, dio_osg_scan_string(frame->scanner));
    }
    return list;
}

static DioOsgValue read_members(DioDotFrame *frame, const DioDotRow *row, const DioOsgType *type)
{
    DioOsgValue tuple = dio_osg_list(NULL, 0);

    for (guint i = 0; i < type->n_members; i++) {
        const DioOsgValue member = dio_dot_read_value(frame, row, type->members[i]);

        if (member.form == DIO_OSG_NOTHING) {
            dio_osg_value_clear(&tuple);
            break;
        }
        dio_osg_list_add(&tuple, member);
    }
    return tuple;
}

/* What does not fit, and whatever else is in its block, is kept. */
static DioOsgValue read_object(DioDotFrame *frame, const DioDotRow *row, const DioOsgType *type)
{
    DioOsgScanner *scanner = frame->scanner;
    const gboolean is_braced = (row->options & DIO_DOT_BRACED) != 0;
    DioOsgValue object = dio_osg_nothing;

    if (is_braced && !dio_osg_scan_enter(scanner))
        return object;
    if (dio_dot_at_object(scanner))
        object = dio_dot_read_object(
            scanner, type->holds->role ? type->holds : dio_osg_class_find("osg::Object"));

    const gboolean fits = object.form == DIO_OSG_NOTHING || dio_dot_fits(&object, type->holds);
    if (is_braced && (!fits || (frame->lexer->token != DIO_TOKEN_CLOSE &&
                                frame->lexer->token != DIO_TOKEN_END))) {
        dio_dot_keep_rest(frame, row->key, object);
        return dio_osg_nothing;
    }
    if (is_braced)
        dio_osg_scan_leave(scanner);
    if (fits)
        return object;
    dio_osg_keep_unknown(scanner, frame->record, row->key, FALSE, object);
    return dio_osg_nothing;
}

DioOsgValue dio_dot_read_value(DioDotFrame *frame, const DioDotRow *row, const DioOsgType *type)
{
    double numbers[DIO_OSG_MAX_WIDTH];

    switch (type->form) {
    case DIO_OSG_NUMBER:
    case DIO_OSG_NUMBERS:
        if (!read_numbers(frame, row, type, numbers, type->width))
            return dio_osg_nothing;
        for (guint i = 0; i < type->width; i++)
            numbers[i] = dio_osg_narrow(type->scalar, numbers[i]);
        return type->width == 1 ? dio_osg_number(numbers[0])
                                : dio_osg_numbers(numbers, type->width);
    case DIO_OSG_TEXT:
        return dio_osg_scan_string(frame->scanner);
    case DIO_OSG_PACKED:
        return dio_osg_scan_list(frame->scanner, type->scalar, type->width, 0);
    case DIO_OSG_LIST:
        return type->kind == DIO_OSG_TYPE_LIST ? read_strings(frame)
                                               : read_members(frame, row, type);
    default:
        return read_object(frame, row, type);
    }
}

void dio_dot_read_plain(DioDotFrame *frame, const DioDotRow *row)
{
    for (const DioDotTarget *target = row->targets; target < row->targets + row->n_targets;
         target++) {
        const DioOsgType *type = target->type;
        double numbers[DIO_OSG_MAX_WIDTH];

        if (type->form == DIO_OSG_NUMBER || type->form == DIO_OSG_NUMBERS) {
            if (!read_numbers(frame, row, type, numbers,
                              target->count ? target->count : type->width))
                return;
            dio_dot_set_numbers(frame, target, numbers);
            continue;
        }

        const DioOsgValue value = dio_dot_read_value(frame, row, type);
        if (value.form != DIO_OSG_NOTHING)
            dio_dot_set(frame, target, value);
    }
}

int dio_dot_read_unit(DioDotFrame *frame)
{
    const guint line = frame->lexer->line;
    const guint32 unit = dio_osg_scan_count(frame->scanner);

    if (unit < DIO_DOT_MAX_UNITS)
        return (int) unit;
    dio_osg_report(frame->scanner->reading, line,
                   _("there are only %d texture units; the rest are left out"), DIO_DOT_MAX_UNITS);
    return -1;
}
