/* The oddities of objects and nodes: user data, callbacks, switches, levels of detail, cameras. */
#include "formats/osg/dotosg/read.h"
#include "formats/osg/dotosg/write.h"

/* Of callbacks that are joined into one chain. */
#define MAX_CHAIN 64
/* Of the flags that a MultiSwitch's sets are filled up to. */
#define MAX_FLAGS (1 << 16)

enum { INHERITS_CLEAR_COLOR = 0x2000, INHERITS_CLEAR_MASK = 0x4000 };
enum { NOTE_VALUE, NOTE_HAS_CENTER };
enum { ALL_OFF = -2, ALL_ON }; /* or a child's index plus 1 */
enum {
    ATTACHMENT_COMPONENT,
    ATTACHMENT_TYPE,
    ATTACHMENT_FORMAT,
    ATTACHMENT_IMAGE,
    ATTACHMENT_TEXTURE
};
enum { TYPE_FORMAT, TYPE_IMAGE, TYPE_TEXTURE };

static DioOsgRecord *edit_container(DioDotFrame *frame)
{
    if (!dio_osg_record_get_record(frame->record, "UserDataContainer"))
        dio_osg_record_set(frame->record, "UserDataContainer",
                           dio_osg_object(dio_dot_make(frame, "osg::DefaultUserDataContainer")));
    return dio_osg_record_get_record(frame->record, "UserDataContainer");
}

static void read_user_data(DioDotFrame *frame, const DioDotRow *row)
{
    const DioOsgClass *klass = dio_osg_class_find("osg::DefaultUserDataContainer");
    const DioOsgValue object =
        dio_dot_read_value(frame, row, dio_osg_class_find_property(klass, "UDC_UserData")->type);

    if (object.form != DIO_OSG_NOTHING)
        dio_osg_record_set(edit_container(frame), "UDC_UserData", object);
}

/* Some nodes are written without the rows of Node. */
static gboolean has_descriptions(const DioOsgClass *klass)
{
    const DioDotSpelling *spelling = dio_dot_get_plan(klass)->spelling;

    return klass->role == DIO_OSG_ROLE_NODE &&
           !(spelling && g_strcmp0(spelling->base, "osg::Object") == 0);
}

static void write_user_data(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgValue *value = dio_dot_take(job, "UserDataContainer");
    DioOsgRecord *container = value ? dio_osg_value_record(value) : NULL;
    GPtrArray *open = job->printer->writing->open;

    if (!container)
        return;
    dio_dot_lose_others(job->printer, container,
                        has_descriptions(job->record->klass) ? "UDC_UserData UDC_Descriptions"
                                                             : "UDC_UserData");
    g_ptr_array_add(open, container);

    DioOsgRecord *data = dio_dot_accept(job, dio_osg_record_get(container, "UDC_UserData"), NULL);
    if (data) {
        dio_osg_print_line(job->printer, row->key);
        dio_osg_print_open(job->printer);
        dio_dot_write_record(job->printer, data, 0);
        dio_osg_print_close(job->printer);
    }
    g_ptr_array_set_size(open, (int) open->len - 1);
}

static void read_descriptions(DioDotFrame *frame, const DioDotRow *row)
{
    const gboolean is_block = frame->lexer->token == DIO_TOKEN_OPEN;

    if (!is_block)
        dio_osg_record_append(edit_container(frame), "UDC_Descriptions",
                              dio_osg_scan_string(frame->scanner));
    for (const gboolean entered = is_block && dio_osg_scan_enter(frame->scanner);
         entered && dio_osg_scan_more(frame->scanner);) {
        if (frame->lexer->token == DIO_TOKEN_OPEN)
            dio_osg_lexer_skip(frame->lexer);
        else
            read_descriptions(frame, row);
    }
}

static void write_descriptions(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgRecord *container = dio_osg_record_get_record(job->record, "UserDataContainer");
    const DioOsgValue *list = container ? dio_osg_record_find(container, "UDC_Descriptions") : NULL;

    if (!list)
        return;
    dio_osg_print_line(job->printer, row->key);
    if (list->length == 1)
        dio_osg_print_string(job->printer, dio_osg_value_text(&list->items[0]));
    else
        dio_dot_write_value(job, row,
                            dio_osg_class_find_property(container->klass, "UDC_Descriptions")->type,
                            list);
}

static gboolean can_chain(const DioOsgValue *head)
{
    for (guint length = 0; head->form == DIO_OSG_RECORD && length < MAX_CHAIN; length++) {
        if (!dio_osg_class_find_property(head->record->klass, "NestedCallback"))
            return FALSE;
        head = dio_osg_record_get(head->record, "NestedCallback");
    }
    return head->form == DIO_OSG_NOTHING;
}

/* Takes @last. The links are copied, since others may use them too. */
static DioOsgValue chain(DioOsgReading *reading, const DioOsgValue *head, DioOsgValue last)
{
    if (head->form == DIO_OSG_NOTHING)
        return last;

    g_autoptr(DioOsgRecord) copy = dio_osg_record_recast(head->record, head->record->klass);
    const DioOsgValue rest = chain(reading, dio_osg_record_get(copy, "NestedCallback"), last);

    if (rest.form == DIO_OSG_RECORD)
        copy->height = MAX(copy->height, rest.record->height + 1);
    dio_osg_record_set(copy, "NestedCallback", rest);
    return dio_osg_refer(reading, copy);
}

static void read_callbacks(DioDotFrame *frame, const DioDotRow *row)
{
    const DioDotTarget *target = &row->targets[0];

    for (const gboolean entered = dio_osg_scan_enter(frame->scanner);
         entered && dio_osg_scan_more(frame->scanner);) {
        if (!dio_dot_at_object(frame->scanner)) {
            dio_dot_keep_rest(frame, row->key, dio_osg_nothing);
            return;
        }

        const DioOsgValue callback =
            dio_dot_read_object(frame->scanner, dio_osg_class_find("osg::Object"));
        const DioOsgValue *head = dio_dot_get(frame, target);
        if (dio_dot_fits(&callback, row->holds) && can_chain(head))
            dio_dot_set(frame, target, chain(frame->scanner->reading, head, callback));
        else
            dio_osg_keep_unknown(frame->scanner, frame->record, row->key, TRUE, callback);
    }
}

/* One after another, since not every class reads a callback inside its own block. */
static void write_callbacks(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgValue *link = dio_dot_take_value(job, &row->targets[0]);
    GPtrArray *open = job->printer->writing->open;
    const guint depth = open->len;
    gboolean is_started = FALSE;

    while (link->form != DIO_OSG_NOTHING) {
        DioOsgRecord *own = dio_osg_value_record(link);
        DioOsgRecord *callback = dio_dot_accept(job, link, row->holds);

        link = own ? dio_osg_record_get(own, "NestedCallback") : &dio_osg_nothing;
        if (callback && !is_started) {
            dio_osg_print_line(job->printer, row->key);
            dio_osg_print_open(job->printer);
            is_started = TRUE;
        }
        if (callback)
            dio_dot_write_record(job->printer, callback,
                                 link->form ? DIO_DOT_UNSHARED | DIO_DOT_UNCHAINED : 0);
        if (own)
            g_ptr_array_add(open, own);
    }
    g_ptr_array_set_size(open, (int) depth);
    if (is_started)
        dio_osg_print_close(job->printer);
}

/* The oldest files have a matrix in a plain Transform. */
static void read_old_matrix(DioDotFrame *frame, const DioDotRow *row)
{
    double matrix[16];

    frame->record->klass = dio_osg_class_find("osg::MatrixTransform");
    frame->plan = dio_dot_get_plan(frame->record->klass);
    dio_osg_scan_matrix(frame->scanner, matrix);
    dio_osg_record_set(frame->record, "Matrix", dio_osg_numbers(matrix, 16));
}

static guint count_children(const DioOsgRecord *record)
{
    const DioOsgValue *children = dio_osg_record_find(record, "Children");

    if (!children)
        children = dio_osg_record_find(record, "Drawables");
    return children ? children->length : 0;
}

static void pad(DioOsgValue *list, gsize count, double number)
{
    for (gsize i = dio_osg_value_count(list); i < count; i++)
        dio_dot_extend(list, &number, 1);
}

/* Gives the list @name its @width numbers for every child. */
static void pad_for_children(DioOsgRecord *record, const char *name, gsize width, double number)
{
    const gsize count = width * count_children(record);

    if (count > 0)
        pad(dio_dot_edit(record, name), count, number);
}

static void finish_positions(DioDotFrame *frame)
{
    pad_for_children(frame->record, "PositionList", 3, 0);
}

static void finish_times(DioDotFrame *frame)
{
    pad_for_children(frame->record, "TimeList", 1,
                     dio_osg_record_get_number(frame->record, "DefaultTime"));
}

/* The oldest files have one child's index, or say all or none. */
static void read_switch_value(DioDotFrame *frame, const DioDotRow *row)
{
    double value;

    if (dio_dot_read_word(frame, row, NULL, &value))
        frame->notes[NOTE_VALUE] = (int) CLAMP(value + (value >= 0), ALL_OFF, G_MAXINT);
}

static void finish_switch(DioDotFrame *frame)
{
    const int value = frame->notes[NOTE_VALUE];

    if (value < 0)
        dio_osg_record_set(frame->record, "NewChildDefaultValue", dio_osg_number(value == ALL_ON));
    if (value > 0 && count_children(frame->record) > 0) {
        dio_osg_record_reset(frame->record, "ValueList");
        for (guint i = 0; i < count_children(frame->record); i++)
            pad(dio_dot_edit(frame->record, "ValueList"), i + 1, i + 1 == (guint) value);
    }
    pad_for_children(frame->record, "ValueList", 1,
                     dio_osg_record_get_number(frame->record, "NewChildDefaultValue"));
}

static void read_switch_set(DioDotFrame *frame, const DioDotRow *row)
{
    const guint known = dio_dot_get(frame, &row->targets[0])->length;
    const guint32 index = dio_osg_scan_count(frame->scanner);
    DioOsgValue *set =
        dio_dot_edit_item(frame->record, "Values", MIN(index, known + DIO_DOT_MAX_UNITS));

    dio_osg_value_clear(set);
    *set = dio_osg_scan_list(frame->scanner, DIO_OSG_BOOL, 1, 0);
}

static void finish_switch_sets(DioDotFrame *frame)
{
    const DioOsgValue *sets = dio_osg_record_get(frame->record, "Values");
    const gsize count = count_children(frame->record);

    for (guint i = 0; i < sets->length && count * sets->length <= MAX_FLAGS; i++)
        pad(&sets->items[i], count,
            dio_osg_record_get_number(frame->record, "NewChildDefaultValue"));
}

static void write_switch_sets(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgValue *sets = dio_dot_take_value(job, &row->targets[0]);

    for (guint i = 0; i < sets->length; i++) {
        dio_osg_print_line(job->printer, row->key);
        dio_osg_print_count(job->printer, i);
        dio_osg_print_list(job->printer, DIO_OSG_BOOL, &sets->items[i], 32);
    }
}

static void read_center(DioDotFrame *frame, const DioDotRow *row)
{
    dio_dot_read_plain(frame, row);
    dio_osg_record_set_word(frame->record, "CenterMode", "USER_DEFINED_CENTER");
    frame->notes[NOTE_HAS_CENTER] = TRUE;
}

static void finish_proxy_center(DioDotFrame *frame)
{
    if (!frame->notes[NOTE_HAS_CENTER] && !frame->scanner->resolve)
        dio_osg_record_set_word(frame->record, "CenterMode", "USE_BOUNDING_SPHERE_CENTER");
}

/* Giving a centre is the only way to choose it, and a PagedLOD always has one. */
static void write_center(DioDotJob *job, const DioDotRow *row)
{
    const char *mode = dio_osg_record_get_word(job->record, "CenterMode");
    const DioOsgValue *center = dio_dot_take_value(job, &row->targets[0]);
    const gboolean is_used = !g_str_equal(mode, "USE_BOUNDING_SPHERE_CENTER");

    dio_dot_take(job, "CenterMode");
    if (is_used) {
        dio_osg_print_line(job->printer, row->key);
        dio_osg_print_numbers(job->printer, DIO_OSG_DOUBLE, center, 0, 3);
    } else if (center->numbers[0] != 0 || center->numbers[1] != 0 || center->numbers[2] != 0) {
        dio_dot_lose(job, "UserCenter");
    }
    if (is_used ? !g_str_equal(mode, "USER_DEFINED_CENTER")
                : dio_osg_class_is_a(job->record->klass, "osg::PagedLOD"))
        dio_dot_lose(job, "CenterMode");
}

/* The oldest files give only the distances between the levels. */
static void read_boundaries(DioDotFrame *frame, const DioDotRow *row)
{
    g_auto(DioOsgValue) boundaries = dio_osg_scan_list(frame->scanner, DIO_OSG_FLOAT, 1, 0);
    DioOsgValue ranges = dio_osg_packed(DIO_OSG_FLOAT, NULL);

    for (gsize i = 1; i < dio_osg_value_count(&boundaries); i++)
        dio_dot_extend(&ranges,
                       (double[]){dio_osg_value_number(&boundaries, i - 1),
                                  dio_osg_value_number(&boundaries, i)},
                       2);
    dio_dot_set(frame, &row->targets[0], ranges);
}

static void read_paged_files(DioDotFrame *frame, const DioDotRow *row)
{
    DioOsgValue data[] = {dio_dot_read_value(frame, row, row->targets[0].type->members[0]),
                          dio_osg_packed(DIO_OSG_FLOAT, NULL)};

    for (guint i = 0; i < data[0].length; i++)
        dio_dot_extend(&data[1], (double[]){0, 1}, 2);
    dio_dot_set(frame, &row->targets[0], dio_osg_list(data, G_N_ELEMENTS(data)));
}

static void write_paged_files(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgValue *data = dio_dot_take_entry(job, &row->targets[0]);
    gboolean has_priorities = FALSE;

    if (!data)
        return;
    dio_osg_print_line(job->printer, row->key);
    dio_dot_write_value(job, row, row->targets[0].type->members[0], dio_osg_value_item(data, 0));
    for (gsize i = 0; i < dio_osg_value_count(dio_osg_value_item(data, 1)); i++)
        has_priorities |= dio_osg_value_number(dio_osg_value_item(data, 1), i) != (double) (i % 2);
    if (has_priorities)
        dio_dot_lose(job, "PriorityList");
}

/* A camera stops inheriting what it is given. The second target is its mask for that. */
static guint get_inherited_bit(const DioDotRow *row)
{
    return g_str_equal(row->key, "clearColor") ? INHERITS_CLEAR_COLOR : INHERITS_CLEAR_MASK;
}

static void read_uninherited(DioDotFrame *frame, const DioDotRow *row)
{
    const guint mask = (guint) (gint64) dio_dot_get(frame, &row->targets[1])->number;
    DioDotRow first = *row;

    first.n_targets = 1;
    dio_dot_read_plain(frame, &first);
    dio_dot_set_numbers(frame, &row->targets[1], &(double){mask & ~get_inherited_bit(row)});
}

static void write_uninherited(DioDotJob *job, const DioDotRow *row)
{
    const DioDotTarget *target = &row->targets[1];
    const guint mask =
        (guint) (gint64) dio_osg_record_get_value(job->record, target->property)->number;
    DioDotRow first = *row;

    first.n_targets = 1;
    first.options |= mask & get_inherited_bit(row) ? 0 : DIO_DOT_ALWAYS;
    dio_dot_write_plain(job, &first);
    if ((mask | INHERITS_CLEAR_COLOR | INHERITS_CLEAR_MASK) == target->fallback->number)
        dio_dot_take_entry(job, target);
}

static void read_attachment(DioDotFrame *frame, const DioDotRow *row)
{
    const DioOsgType *type = row->targets[0].type->members[0];
    DioOsgValue attachment = dio_osg_type_new_value(type);
    DioOsgValue *items = attachment.items;

    dio_dot_read_word(frame, row, type->members[ATTACHMENT_COMPONENT],
                      &items[ATTACHMENT_COMPONENT].number);
    dio_dot_read_tuple(frame, row, &attachment);
    items[ATTACHMENT_TYPE].number = items[ATTACHMENT_FORMAT].number != 0 ? TYPE_FORMAT
                                    : items[ATTACHMENT_IMAGE].form       ? TYPE_IMAGE
                                    : items[ATTACHMENT_TEXTURE].form     ? TYPE_TEXTURE
                                                                         : TYPE_FORMAT;
    dio_dot_append(frame, &row->targets[0], attachment);
}

static void write_attachments(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgType *type = row->targets[0].type->members[0];
    const DioOsgValue *list = dio_dot_take_value(job, &row->targets[0]);

    for (gsize i = 0; i < dio_osg_value_count(list); i++) {
        const DioOsgValue *item = dio_osg_value_item(list, i);

        dio_osg_print_line(job->printer, row->key);
        if (!dio_dot_write_value(job, row, type->members[ATTACHMENT_COMPONENT],
                                 &item->items[ATTACHMENT_COMPONENT]) ||
            item->items[ATTACHMENT_IMAGE].form || item->items[item->length - 2].number != 0 ||
            item->items[item->length - 1].number != 0)
            dio_dot_lose(job, row->targets[0].property->name);
        dio_dot_write_tuple(job, row, item);
    }
}

const DioDotStyle dio_dot_node_styles[] = {
    {"user-data", read_user_data, write_user_data},
    {"descriptions", read_descriptions, write_descriptions},
    {"callbacks", read_callbacks, write_callbacks},
    {"old-matrix", read_old_matrix},
    {"positions", .finish = finish_positions},
    {"times", .finish = finish_times},
    {"switch-value", read_switch_value, .finish = finish_switch},
    {"switch-sets", read_switch_set, write_switch_sets, finish_switch_sets},
    {"center", read_center, write_center},
    {"proxy-center", read_center, write_center, finish_proxy_center},
    {"boundaries", read_boundaries},
    {"paged-files", read_paged_files, write_paged_files},
    {"uninherited", read_uninherited, write_uninherited},
    {"attachments", read_attachment, write_attachments},
    {NULL},
};
