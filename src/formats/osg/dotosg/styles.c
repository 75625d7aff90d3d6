/* The styles that many classes share, and writing values by their types. */
#include "formats/osg/dotosg/read.h"
#include "formats/osg/dotosg/write.h"

const char *dio_dot_get_word(const DioDotRow *row, const DioOsgType *type, double number)
{
    if (!row->words)
        return dio_osg_type_get_word(type, number);
    for (const DioOsgWord *word = row->words; word->word; word++)
        if (word->number == number)
            return word->word;
    return NULL;
}

static gboolean write_number(DioDotJob *job, const DioDotRow *row, const DioOsgType *type,
                             double number)
{
    const gboolean has_words =
        type->kind == DIO_OSG_TYPE_ENUM || (row->words && type == row->targets[0].type);
    const char *word = type->scalar == DIO_OSG_BOOL && !(row->options & DIO_DOT_NUMBER)
                           ? (number != 0 ? "TRUE" : "FALSE")
                       : has_words ? dio_dot_get_word(row, type, number)
                                   : NULL;

    if (word)
        dio_osg_print_word(job->printer, word);
    else if (row->options & DIO_DOT_HEX)
        g_string_append_printf(job->printer->writing->out, " 0x%x", (guint) (gint64) number);
    else
        dio_osg_print_number(job->printer, type->scalar, number);
    return word || !has_words || row->options & DIO_DOT_NUMBER;
}

/* OpenSceneGraph takes an empty string for a null pointer. */
static gboolean write_text(DioDotJob *job, const DioDotRow *row, const char *text)
{
    if (!(row->options & DIO_DOT_WORD)) {
        dio_osg_print_string(job->printer, text);
        return *text != '\0';
    }
    dio_osg_print_word(job->printer, text);
    return *text && !strpbrk(text, " \t\r\n{}\"'") && text[strspn(text, "0123456789+-.")];
}

static gboolean write_list(DioDotJob *job, const DioDotRow *row, const DioOsgType *type,
                           const DioOsgValue *list)
{
    gboolean is_legible = TRUE;

    for (guint i = 0; type->kind == DIO_OSG_TYPE_TUPLE && i < type->n_members; i++)
        is_legible &= dio_dot_write_value(job, row, type->members[i], dio_osg_value_item(list, i));
    if (type->kind == DIO_OSG_TYPE_TUPLE)
        return is_legible;

    if (row->options & DIO_DOT_COUNTED)
        dio_osg_print_count(job->printer, list->length);
    dio_osg_print_open(job->printer);
    for (guint i = 0; i < list->length; i++) {
        dio_osg_print_line(job->printer, "");
        dio_osg_print_string(job->printer, dio_osg_value_text(&list->items[i]));
    }
    dio_osg_print_close(job->printer);
    return TRUE;
}

gboolean dio_dot_write_value(DioDotJob *job, const DioDotRow *row, const DioOsgType *type,
                             const DioOsgValue *value)
{
    switch (type->form) {
    case DIO_OSG_NUMBER:
        return write_number(job, row, type, dio_osg_value_number(value, 0));
    case DIO_OSG_NUMBERS:
        if (type->width == DIO_DOT_MATRIX_WIDTH)
            dio_osg_print_list(job->printer, type->scalar, value, 4);
        else
            dio_osg_print_numbers(job->printer, type->scalar, value, 0, type->width);
        return TRUE;
    case DIO_OSG_TEXT:
        return write_text(job, row, dio_osg_value_text(value));
    case DIO_OSG_PACKED:
        if (row->options & DIO_DOT_COUNTED)
            dio_osg_print_count(job->printer, dio_osg_value_count(value) / type->width);
        dio_osg_print_list(job->printer, type->scalar, value, type->width);
        return TRUE;
    default:
        return write_list(job, row, type, value);
    }
}

static void write_keyed_object(DioDotJob *job, const DioDotRow *row, const DioOsgValue *object)
{
    DioOsgRecord *record = dio_dot_accept(job, object, row->holds);
    if (!record)
        return;

    dio_osg_print_line(job->printer, row->key);
    if (row->options & DIO_DOT_BRACED)
        dio_osg_print_open(job->printer);
    dio_dot_write_record(job->printer, record, 0);
    if (row->options & DIO_DOT_BRACED)
        dio_osg_print_close(job->printer);
}

static gboolean write_target(DioDotJob *job, const DioDotRow *row, const DioDotTarget *target)
{
    const DioOsgValue *value = dio_dot_take_value(job, target);

    if (target->count == 0)
        return dio_dot_write_value(job, row, target->type, value);
    if (target->count == 1)
        return write_number(job, row, target->type, dio_osg_value_number(value, target->first));
    dio_osg_print_numbers(job->printer, target->type->scalar, value, target->first, target->count);
    return TRUE;
}

/* Takes back the line that starts at @start. */
static void withdraw(DioDotJob *job, const DioDotRow *row, gsize start)
{
    const DioOsgProperty *property = row->targets[0].property;

    g_string_truncate(job->printer->writing->out, start);
    dio_dot_lose(job, property ? property->name : row->key);
}

void dio_dot_write_plain(DioDotJob *job, const DioDotRow *row)
{
    const gsize start = job->printer->writing->out->len;
    gboolean is_wanted = (row->options & DIO_DOT_ALWAYS) != 0, is_legible = TRUE;

    for (guint i = 0; i < row->n_targets; i++)
        is_wanted |= dio_dot_take_entry(job, &row->targets[i]) != NULL;
    if (!is_wanted)
        return;
    if (row->holds) {
        write_keyed_object(job, row, dio_dot_take_value(job, &row->targets[0]));
        return;
    }

    dio_osg_print_line(job->printer, row->key);
    for (guint i = 0; i < row->n_targets; i++)
        is_legible &= write_target(job, row, &row->targets[i]);
    if (!is_legible)
        withdraw(job, row, start);
}

static void write_bare(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgValue *value = dio_dot_take_entry(job, &row->targets[0]);
    if (!value || (job->is_unchained && row->targets[0].property &&
                   g_str_equal(row->targets[0].property->name, "NestedCallback")))
        return;

    const gboolean is_list = value->form == DIO_OSG_LIST;
    for (guint i = 0; i < (is_list ? value->length : 1); i++) {
        DioOsgRecord *record = dio_dot_accept(job, is_list ? &value->items[i] : value, row->holds);
        if (record)
            dio_dot_write_record(job->printer, record, 0);
    }
}

/* An object that only its place after another of its class tells from that. */
static void write_second(DioDotJob *job, const DioDotRow *row)
{
    if (dio_dot_take_entry(job, &row->targets[1]))
        write_bare(job, row);
}

/* A value that means nothing any more. */
static void skip_value(DioDotFrame *frame, const DioDotRow *row)
{
    if (frame->lexer->token == DIO_TOKEN_WORD && !frame->lexer->starts_line)
        dio_osg_lexer_next(frame->lexer);
}

void dio_dot_skip_count(DioDotFrame *frame, const DioDotRow *row)
{
    while (dio_osg_lexer_is_numeric(frame->lexer))
        dio_osg_lexer_next(frame->lexer);
}

static void write_members(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgValue *list = dio_dot_take_entry(job, &row->targets[0]);
    if (!list)
        return;

    g_autofree DioOsgRecord **members = g_new(DioOsgRecord *, list->length);
    const gboolean keeps_places = (job->plan->traits & DIO_DOT_POSITIONAL) != 0;
    guint count = 0;

    for (guint i = 0; i < list->length; i++) {
        members[count] = dio_dot_accept(job, &list->items[i], row->holds);
        count += members[count] || keeps_places;
    }
    dio_osg_print_line(job->printer, row->key);
    dio_osg_print_count(job->printer, count);
    for (guint i = 0; i < count; i++) {
        if (members[i])
            dio_dot_write_record(job->printer, members[i], 0);
        else
            dio_osg_print_line(job->printer, row->holds->role == DIO_OSG_ROLE_DRAWABLE
                                                 ? "Geometry { }"
                                                 : "Group { }");
    }
}

/* A list with its key before each element. */
static void read_each(DioDotFrame *frame, const DioDotRow *row)
{
    const DioDotTarget *target = &row->targets[0];
    double numbers[DIO_OSG_MAX_WIDTH];

    if (target->type->form != DIO_OSG_PACKED) {
        const DioOsgValue item = dio_dot_read_value(frame, row, target->type->members[0]);
        if (item.form != DIO_OSG_NOTHING)
            dio_dot_append(frame, target, item);
    } else if (dio_osg_scan_numbers(frame->scanner, numbers, target->type->width)) {
        dio_dot_extend(dio_dot_edit(frame->record, target->property->name), numbers,
                       target->type->width);
    }
}

void dio_dot_write_each(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgType *type = row->targets[0].type;
    const DioOsgValue *list = dio_dot_take_value(job, &row->targets[0]);
    const gsize step = type->form == DIO_OSG_PACKED ? type->width : 1;

    for (gsize i = 0; i + step <= dio_osg_value_count(list); i += step) {
        const gsize start = job->printer->writing->out->len;

        dio_osg_print_line(job->printer, row->key);
        if (type->form == DIO_OSG_PACKED)
            dio_osg_print_numbers(job->printer, type->scalar, list, i, step);
        else if (!dio_dot_write_value(job, row, type->members[0], &list->items[i]))
            withdraw(job, row, start);
    }
}

/* One word for two properties. */
static void read_both(DioDotFrame *frame, const DioDotRow *row)
{
    double number;

    if (!dio_dot_read_word(frame, row, row->targets[0].type, &number))
        return;
    dio_dot_set_numbers(frame, &row->targets[0], &number);
    dio_dot_set_numbers(frame, &row->targets[1], &number);
}

static DioDotRow keep_first_target(const DioDotRow *row, DioDotOptions options)
{
    DioDotRow single = *row;

    single.n_targets = 1;
    single.options |= options;
    return single;
}

static void write_both(DioDotJob *job, const DioDotRow *row)
{
    const DioDotRow single = keep_first_target(row, 0);
    dio_dot_write_plain(job, &single);
}

/* The second of those two, where it differs from the first. */
static void read_apart(DioDotFrame *frame, const DioDotRow *row)
{
    const DioDotRow single = keep_first_target(row, 0);
    dio_dot_read_plain(frame, &single);
}

static void write_apart(DioDotJob *job, const DioDotRow *row)
{
    const DioDotRow single = keep_first_target(row, DIO_DOT_ALWAYS);

    if (!dio_osg_value_equal(dio_dot_take_value(job, &row->targets[0]),
                             dio_dot_take_value(job, &row->targets[1])))
        dio_dot_write_plain(job, &single);
}

/* The first number of a pair whose second .osg lacks. */
static void write_leading(DioDotJob *job, const DioDotRow *row)
{
    const DioDotTarget *target = &row->targets[0];

    dio_dot_write_plain(job, row);
    if (dio_osg_value_number(dio_dot_take_value(job, target), 1) !=
        dio_osg_value_number(target->fallback, 1))
        dio_dot_lose(job, target->property->name);
}

/* A block of numbers that stands for an osg::FloatArray. */
static void read_floats(DioDotFrame *frame, const DioDotRow *row)
{
    DioOsgRecord *array = dio_dot_make(frame, "osg::FloatArray");

    dio_osg_record_set(array, "vector", dio_osg_scan_list(frame->scanner, DIO_OSG_FLOAT, 1, 0));
    dio_dot_set(frame, &row->targets[0], dio_osg_object(array));
}

static void write_floats(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgRecord *array = dio_osg_value_record(dio_dot_take_value(job, &row->targets[0]));
    const DioOsgValue *area = dio_osg_record_get(job->record, "Area");
    const double columns = dio_osg_value_number(area, 0);
    if (!array)
        return;

    /* OpenSceneGraph would write past the end of a height field. */
    if (area->form != DIO_OSG_NOTHING &&
        (double) dio_osg_value_count(dio_osg_record_get(array, "vector")) >
            columns * dio_osg_value_number(area, 1)) {
        dio_dot_lose(job, row->targets[0].property->name);
        return;
    }

    dio_osg_print_line(job->printer, row->key);
    dio_osg_print_list(job->printer, DIO_OSG_FLOAT, dio_osg_record_get(array, "vector"),
                       (gsize) MAX(columns, 1));
    if (!g_str_equal(array->klass->name, "osg::FloatArray"))
        dio_osg_lose_property(job->printer->writing, array, NULL);
    dio_dot_lose_others(job->printer, array, "vector Binding");
}

/* A property that OpenSceneGraph works out again. */
static void write_nothing(DioDotJob *job, const DioDotRow *row)
{
    dio_dot_take_entry(job, &row->targets[0]);
}

const DioDotStyle dio_dot_general_styles[] = {
    {"plain"},
    {"bare", .write = write_bare},
    {"second", .write = write_second},
    {"members", dio_dot_skip_count, write_members},
    {"skip", skip_value},
    {"each", read_each, dio_dot_write_each},
    {"both", read_both, write_both},
    {"apart", read_apart, write_apart},
    {"leading", .write = write_leading},
    {"floats", read_floats, write_floats},
    {"derived", .write = write_nothing},
    {NULL},
};
