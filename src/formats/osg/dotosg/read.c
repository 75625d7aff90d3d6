/* Reading objects by their classes' rows, and sharing them by id. */
#include "formats/osg/dotosg/read.h"

#include "formats/osg/dotosg/dotosg.h"

#include <glib/gi18n-lib.h>

#define MAX_NAME 128
/* OpenSceneGraph's own once, so they have no library in their names. */
#define RETIRED_DRAWABLES "GeoSet DrawPixels"

static const DioOsgClass *look_up_class(const DioOsgLexer *lexer)
{
    char name[MAX_NAME];

    memcpy(name, lexer->text, lexer->length);
    name[lexer->length] = '\0';
    return dio_dot_find_class(name);
}

/* The class that the token names, if it is not a third party's. */
static const DioOsgClass *find_class(DioOsgScanner *scanner)
{
    DioDotReader *self = (DioDotReader *) scanner;
    const DioOsgLexer *lexer = &scanner->lexer;
    const gsize slot = (lexer->length * 5 + 3 * (gsize) (guchar) *lexer->text +
                        (guchar) lexer->text[lexer->length / 2]) %
                       G_N_ELEMENTS(self->recent);

    if (lexer->length > sizeof self->recent[slot].name)
        return lexer->length < MAX_NAME ? look_up_class(lexer) : NULL;
    if (self->recent[slot].length != lexer->length ||
        memcmp(self->recent[slot].name, lexer->text, lexer->length) != 0) {
        self->recent[slot].klass = look_up_class(lexer);
        self->recent[slot].length = lexer->length;
        memcpy(self->recent[slot].name, lexer->text, lexer->length);
    }
    return self->recent[slot].klass;
}

static gboolean at_retired(const DioOsgLexer *lexer)
{
    return dio_osg_words_find(RETIRED_DRAWABLES, lexer->text, lexer->length) >= 0;
}

gboolean dio_dot_at_object(DioOsgScanner *scanner)
{
    DioOsgLexer *lexer = &scanner->lexer;

    if (lexer->token != DIO_TOKEN_WORD)
        return FALSE;
    if (dio_osg_lexer_is(lexer, "Use") || dio_osg_at_reference(scanner))
        return TRUE;
    return dio_osg_lexer_opens(lexer) && lexer->length < MAX_NAME &&
           (find_class(scanner) || g_strstr_len(lexer->text, (gssize) lexer->length, "::") ||
            at_retired(lexer));
}

static const DioDotRow *find_row(const DioDotPlan *plan, const DioOsgLexer *lexer)
{
    const DioDotKey *keys = (DioDotKey *) (gpointer) plan->keys->data;

    for (guint i = 0; i < plan->keys->len; i++)
        if (keys[i].length == lexer->length && keys[i].text[0] == lexer->text[0] &&
            memcmp(keys[i].text, lexer->text, lexer->length) == 0)
            return keys[i].row;
    return NULL;
}

char *dio_dot_take_id(DioOsgScanner *scanner)
{
    char *id = dio_osg_lexer_dup(&scanner->lexer);

    if (scanner->lexer.token != DIO_TOKEN_CLOSE)
        dio_osg_lexer_skip(&scanner->lexer);
    return id;
}

void dio_dot_define(DioOsgScanner *scanner, char *id, DioOsgRecord *record)
{
    g_hash_table_replace(((DioDotReader *) scanner)->ids, id, dio_osg_record_ref(record));
}

DioOsgValue dio_dot_read_use(DioOsgScanner *scanner)
{
    g_autofree char *id = dio_osg_lexer_dup(&scanner->lexer);
    DioOsgRecord *record = g_hash_table_lookup(((DioDotReader *) scanner)->ids, id);

    if (!record)
        dio_osg_report_dangling(scanner, id);
    if (scanner->lexer.token != DIO_TOKEN_CLOSE)
        dio_osg_lexer_skip(&scanner->lexer);
    return record ? dio_osg_refer(scanner->reading, record) : dio_osg_nothing;
}

const DioOsgClass *dio_dot_get_class(const DioOsgValue *object)
{
    if (object->form != DIO_OSG_OUTER)
        return object->form == DIO_OSG_RECORD ? object->record->klass : NULL;

    const DioOsgClass *klass = dio_osg_class_find(object->outer);
    return klass ? klass : dio_osg_class_find("osg::Object");
}

/* Nothing but a third party's class is a plain osg::Object. */
gboolean dio_dot_fits(const DioOsgValue *object, const DioOsgClass *holds)
{
    const DioOsgClass *klass = dio_dot_get_class(object);
    return klass && (!klass->parent || dio_osg_class_extends(klass, holds));
}

static void report_loop(DioDotFrame *frame, const DioOsgValue *outer, guint line)
{
    const DioOsgReading *reading = frame->scanner->reading;
    const DioOsgRecord *open = frame->record;
    guint nearer = outer->length;

    for (guint i = reading->depth; i-- > 0;) {
        if (g_str_equal(dio_osg_record_get_class_name(reading->open[i]), outer->outer) &&
            nearer-- == 0) {
            open = reading->open[i];
            break;
        }
    }
    dio_osg_report(frame->scanner->reading, line,
                   _("the %s of line %u would contain itself; this use was left out"),
                   dio_osg_get_short_name(open), open->place);
}

/* The first that has room, or else the last that suits. */
static const DioDotRow *find_bare_row(const DioDotFrame *frame, const DioOsgClass *klass)
{
    const DioDotRow *found = NULL;

    for (guint i = 0; i < frame->plan->bare_rows->len; i++) {
        const DioDotRow *row = frame->plan->bare_rows->pdata[i];
        /* A tuple has no `Unknown` for a third party's. */
        if (!dio_osg_class_extends(klass, row->holds) && !(frame->tuple && !klass->parent))
            continue;

        found = row;
        if (row->targets[0].type->kind == DIO_OSG_TYPE_LIST ||
            dio_dot_get(frame, &row->targets[0])->form == DIO_OSG_NOTHING)
            break;
    }
    return found;
}

/* An unknown class takes its base from where it is first met, and another role wherever it is used
 * again. */
static const DioOsgClass *get_role(const DioDotFrame *frame, const DioOsgValue *object)
{
    const DioOsgClass *klass = dio_dot_get_class(object);
    return klass->parent ? klass : frame->plan->guest;
}

void dio_dot_read_member(DioDotFrame *frame)
{
    const guint line = frame->lexer->line;
    const DioDotPlan *plan = frame->plan;
    DioOsgValue object = dio_dot_read_object(frame->scanner, plan->guest);

    if (object.form == DIO_OSG_NOTHING)
        return;

    const DioOsgClass *klass = get_role(frame, &object);
    const DioDotRow *row = find_bare_row(frame, klass);
    if (object.form == DIO_OSG_OUTER && plan->guest->parent)
        report_loop(frame, &object, line);
    else if (row)
        dio_dot_put(frame, &row->targets[0], object);
    else if (!plan->adopter || !plan->adopter->style->adopt(frame, klass, object))
        dio_osg_keep_unknown(frame->scanner, frame->record, "", FALSE, object);
}

static void read_row(DioDotFrame *frame, const DioDotRow *row)
{
    dio_osg_lexer_next(frame->lexer);
    if (row->style->read)
        row->style->read(frame, row);
    else
        dio_dot_read_plain(frame, row);
}

static void read_property(DioDotFrame *frame)
{
    const DioDotRow *row = find_row(frame->plan, frame->lexer), *other = frame->plan->other;

    if (row)
        read_row(frame, row);
    else if (dio_osg_lexer_take(frame->lexer, "UniqueID"))
        dio_dot_define(frame->scanner, dio_dot_take_id(frame->scanner), frame->record);
    else if (dio_dot_at_object(frame->scanner))
        dio_dot_read_member(frame);
    else if (!other || !other->style->read_other(frame, other))
        dio_osg_scan_unknown(frame->scanner, frame->record);
}

/* A file's properties end at a brace, and those of @is_text at its end. */
static void read_properties(DioOsgScanner *scanner, DioOsgRecord *record, gboolean is_text)
{
    DioDotReader *self = (DioDotReader *) scanner;
    DioDotFrame frame = {scanner, &scanner->lexer, record, dio_dot_get_plan(record->klass)};
    DioDotFrame *outer = self->frame;

    self->frame = &frame;
    while (!(is_text && scanner->lexer.token == DIO_TOKEN_END) && dio_osg_scan_more(scanner))
        read_property(&frame);
    for (gsize i = 0; frame.plan->finishes[i]; i++)
        frame.plan->finishes[i](&frame);
    dio_osg_value_clear(&frame.later);
    self->frame = outer;
}

DioOsgValue dio_dot_read_object(DioOsgScanner *scanner, const DioOsgClass *guest)
{
    DioOsgLexer *lexer = &scanner->lexer;

    if (dio_osg_at_reference(scanner)) {
        DioOsgValue object = dio_osg_scan_reference(scanner);
        if (!dio_dot_get_class(&object))
            dio_osg_value_clear(&object);
        return object;
    }
    if (dio_osg_lexer_take(lexer, "Use"))
        return dio_dot_read_use(scanner);

    const DioOsgClass *klass = find_class(scanner);
    if (!klass && at_retired(lexer))
        guest = dio_osg_class_find("osg::Drawable");

    DioOsgRecord *record = dio_osg_begin(scanner->reading, klass ? klass : guest, lexer->line);
    /* So it goes back to .osg under its own name. */
    if (!klass || !dio_dot_get_plan(klass)->spelling)
        dio_osg_keep_class(scanner, record);
    if (klass && record->n_entries > 0)
        dio_osg_record_reset(record, "Class");
    dio_osg_lexer_next(lexer);
    dio_osg_lexer_next(lexer);
    read_properties(scanner, record, FALSE);
    dio_osg_end(scanner->reading);
    return dio_osg_object(record);
}

void dio_dot_read_tuple(DioDotFrame *frame, const DioDotRow *row, DioOsgValue *tuple)
{
    DioDotFrame inner = {frame->scanner, frame->lexer, frame->record, row->inner, tuple};

    for (const gboolean entered = dio_osg_scan_enter(frame->scanner);
         entered && dio_osg_scan_more(frame->scanner);) {
        const DioDotRow *member = find_row(inner.plan, inner.lexer);

        if (member) {
            read_row(&inner, member);
        } else if (dio_dot_at_object(frame->scanner)) {
            dio_dot_read_member(&inner);
        } else {
            dio_osg_report_bad_word(frame->scanner);
            do
                dio_osg_lexer_skip(inner.lexer);
            while (dio_osg_lexer_is_numeric(inner.lexer));
        }
    }
}

DioOsgRecord *dio_dot_make(DioDotFrame *frame, const char *klass)
{
    DioOsgReading *reading = frame->scanner->reading;
    DioOsgRecord *record = dio_osg_begin(reading, dio_osg_class_find(klass), frame->lexer->line);

    dio_osg_end(reading);
    return record;
}

void dio_dot_keep_rest(DioDotFrame *frame, const char *key, DioOsgValue object)
{
    g_autofree char *opening = g_strconcat("\n", key, " {", NULL);

    dio_osg_keep_text(frame->scanner, frame->record, opening);
    dio_osg_keep_unknown(frame->scanner, frame->record, "", FALSE, object);
    while (dio_osg_scan_more(frame->scanner)) {
        if (dio_dot_at_object(frame->scanner))
            dio_osg_keep_unknown(
                frame->scanner, frame->record, "", FALSE,
                dio_dot_read_object(frame->scanner, dio_osg_class_find("osg::Object")));
        else
            dio_osg_scan_unknown(frame->scanner, frame->record);
    }
    dio_osg_keep_text(frame->scanner, frame->record, "\n }");
}

static gboolean at_shared_array(const DioOsgLexer *lexer, DioOsgSpot spot)
{
    return spot == DIO_OSG_AFTER_ARRAY_KEY && !lexer->starts_line &&
           (dio_osg_lexer_is(lexer, "Use") || dio_osg_lexer_is(lexer, "UniqueID"));
}

static gboolean read_loose_object(DioOsgScanner *scanner, DioOsgSpot spot, DioOsgValue *out)
{
    if (at_shared_array(&scanner->lexer, spot))
        *out = dio_dot_read_array(scanner, 1);
    else if (dio_dot_at_object(scanner))
        *out = dio_dot_read_object(
            scanner, dio_osg_class_find(spot == DIO_OSG_AT_TOP ? "osg::Node" : "osg::Object"));
    else
        return FALSE;
    return TRUE;
}

/* Without a class's definition, only the layout and the keys that are known tell. */
static gboolean starts_property(DioOsgScanner *scanner, DioOsgSpot spot)
{
    const DioDotFrame *frame = ((DioDotReader *) scanner)->frame;
    const DioOsgLexer *lexer = &scanner->lexer;

    if (dio_osg_lexer_is_numeric(lexer))
        return lexer->starts_line && frame->record->klass->role == DIO_OSG_ROLE_STATE_SET;
    if (at_shared_array(lexer, spot))
        return FALSE;
    if (lexer->starts_line || dio_osg_at_reference(scanner))
        return lexer->starts_line;
    return dio_dot_at_object(scanner) || dio_osg_lexer_is(lexer, "UniqueID") ||
           (find_row(frame->plan, lexer) && !dio_osg_record_find(frame->record, "Class"));
}

static const DioOsgGrammar grammar = {read_loose_object, starts_property};

static DioDotReader *reader_new(void)
{
    DioDotReader *self = g_new0(DioDotReader, 1);

    self->ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                      (GDestroyNotify) dio_osg_record_unref);
    return self;
}

static void reader_free(DioDotReader *self)
{
    dio_osg_scanner_finish(&self->scanner);
    g_hash_table_unref(self->ids);
    g_free(self);
}

void dio_dot_read_file(DioOsgReading *reading)
{
    DioDotReader *self = reader_new();

    dio_osg_scanner_init(&self->scanner, reading, &grammar);
    dio_osg_scan_roots(&self->scanner);
    reader_free(self);
}

void dio_osg_osg_read_properties(DioOsgReading *reading, const char *text, DioOsgRecord *record,
                                 DioOsgResolve resolve, gpointer data)
{
    DioDotReader *self = reader_new();

    dio_osg_scanner_init_text(&self->scanner, reading, &grammar, text, resolve, data);
    read_properties(&self->scanner, record, TRUE);
    reader_free(self);
}

DioOsgValue dio_osg_osg_read_array(DioOsgReading *reading, const char *text)
{
    DioDotReader *self = reader_new();

    dio_osg_scanner_init_text(&self->scanner, reading, &grammar, text, NULL, NULL);
    const DioOsgValue array = dio_dot_read_array(&self->scanner, 1);
    reader_free(self);
    return array;
}
