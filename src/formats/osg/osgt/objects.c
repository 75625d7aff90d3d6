/* OpenSceneGraph's later text syntax: its header, its objects and their properties. */
#include "formats/osg/osgt/osgt.h"

#include "formats/osg/osgt/reader.h"
#include "formats/osg/text/unknown.h"

#include <glib/gi18n-lib.h>

#define MAX_NAME 128
#define SIGNATURE "#Ascii"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

gboolean dio_osgt_is_at_object(DioOsgtReader *self)
{
    DioOsgLexer *lexer = &self->scanner.lexer;

    return lexer->token == DIO_TOKEN_WORD && lexer->length < MAX_NAME &&
           g_strstr_len(lexer->text, (gssize) lexer->length, "::") && dio_osg_lexer_opens(lexer);
}

guint32 dio_osgt_read_id(DioOsgtReader *self)
{
    g_auto(DioOsgValue) word = dio_osg_scan_string(&self->scanner);
    char *end;
    const guint64 number = g_ascii_strtoull(word.text, &end, 10);

    return *end ? g_str_hash(word.text) | 1u << 31 : (guint32) number;
}

static gboolean is_named(const DioOsgField *field, const DioOsgLexer *lexer)
{
    return field->name[0] == lexer->text[0] && dio_osg_lexer_is(lexer, field->name);
}

/* Whether the value after the key at the token starts as that of @field does. */
static gboolean is_suited(DioOsgtReader *self, const DioOsgField *field)
{
    DioOsgLexer *lexer = &self->scanner.lexer;
    const DioOsgMark mark = dio_osg_lexer_mark(lexer);
    const gboolean starts_line = lexer->starts_line;
    const DioOsgWire *wire = field->wire;
    gboolean suits = TRUE;

    dio_osg_lexer_next(lexer);
    if (wire->kind == DIO_OSG_WIRE_FLAG)
        suits = !dio_osg_lexer_is_numeric(lexer);
    else if (wire->kind == DIO_OSG_WIRE_LIST)
        suits = !dio_osg_lexer_is(lexer, "TRUE") && !dio_osg_lexer_is(lexer, "FALSE");
    else if (wire->kind == DIO_OSG_WIRE_BLOCK && wire->inner->kind == DIO_OSG_WIRE_LABEL)
        suits = dio_osg_lexer_take(lexer, "{") && dio_osg_lexer_is(lexer, wire->inner->text);
    dio_osg_lexer_seek(lexer, mark);
    lexer->starts_line = starts_line;
    return suits;
}

/* A few keys mean two things in one class, and a third party's may mean anything. */
static const DioOsgField *find_field(DioOsgtReader *self, const DioOsgRecord *record,
                                     guint n_fields, guint *n_places)
{
    const DioOsgField *found = NULL, *fields = record->klass->fields;

    *n_places = 0;
    for (guint i = 0; i < n_fields; i++) {
        if (!is_named(&fields[i], &self->scanner.lexer))
            continue;
        if (!found || (fields[i].property != found->property && !is_suited(self, found)))
            found = &fields[i];
        ++*n_places;
    }
    if (found && dio_osg_record_find(record, "Class") && !is_suited(self, found))
        return NULL;
    return found;
}

gboolean dio_osgt_read_property(DioOsgtReader *self, DioOsgRecord *record, guint n_fields,
                                guint64 *stated)
{
    DioOsgLexer *lexer = &self->scanner.lexer;
    guint n_places;
    const DioOsgField *field = find_field(self, record, n_fields, &n_places);

    /* OpenSceneGraph too takes only the first. */
    if (!field || (*stated & dio_osg_property_get_bit(field->property) && n_places == 1))
        return FALSE;

    const DioOsgProperty *property = field->property;
    const DioOsgMark mark = dio_osg_lexer_mark(lexer);
    const gsize n_bad_words = self->n_bad_words, n_objects = self->n_objects;
    DioOsgValue value = dio_osg_value_copy(dio_osg_class_get_default(record->klass, property));

    dio_osg_lexer_next(lexer);
    dio_osgt_read_value(self, field->wire, property->type, &value);
    *stated |= dio_osg_property_get_bit(property);
    if (value.form != DIO_OSG_NOTHING)
        dio_osg_decoder_set(&self->decoder, record, property, value);

    /* A word that is not known is kept, with the rest of its property. */
    if (self->n_bad_words > n_bad_words && self->n_objects == n_objects && record == self->record) {
        dio_osg_lexer_seek(lexer, mark);
        dio_osg_scan_unknown(&self->scanner, record);
    }
    return TRUE;
}

void dio_osgt_skip_stray(DioOsgtReader *self)
{
    DioOsgScanner *scanner = &self->scanner;

    dio_osg_report_bad_word(scanner);
    if (dio_osgt_is_at_object(self)) {
        /* Its id may be used later. */
        DioOsgValue unwanted = dio_osgt_read_object(self, NULL);
        dio_osg_value_clear(&unwanted);
        return;
    }
    do
        dio_osg_lexer_skip(&scanner->lexer);
    while (dio_osg_lexer_is_numeric(&scanner->lexer) || scanner->lexer.token == DIO_TOKEN_OPEN);
}

/* Reads an object that no key introduces, as hand-written files have them. */
static void read_member(DioOsgtReader *self, DioOsgRecord *record)
{
    static const char *const places[] = {"Children", "Drawables", "StateSet"};
    const DioOsgValue member = dio_osgt_read_object(self, NULL);

    for (guint i = 0; member.form == DIO_OSG_RECORD && i < G_N_ELEMENTS(places); i++) {
        const DioOsgProperty *place = dio_osg_class_find_property(record->klass, places[i]);
        const gboolean is_list = place && place->type->kind == DIO_OSG_TYPE_LIST;

        if (!place ||
            !dio_osg_class_extends(member.record->klass,
                                   is_list ? place->type->members[0]->holds : place->type->holds))
            continue;
        if (is_list)
            dio_osg_record_append(record, places[i], member);
        else
            dio_osg_record_set_value(record, place, member);
        return;
    }
    dio_osg_keep_unknown(&self->scanner, record, "", FALSE, member);
}

static void read_entry(DioOsgtReader *self, DioOsgRecord *record, guint64 *stated)
{
    if (dio_osgt_read_property(self, record, record->klass->n_fields, stated))
        return;
    if (dio_osgt_is_at_object(self) && !dio_osg_record_find(record, "Class"))
        read_member(self, record);
    else
        dio_osg_scan_unknown(&self->scanner, record);
}

static DioOsgValue read_definition(DioOsgtReader *self, const DioOsgClass *holds)
{
    DioOsgScanner *scanner = &self->scanner;
    DioOsgLexer *lexer = &scanner->lexer;
    const guint line = lexer->line;
    DioOsgValue name = dio_osg_scan_string(scanner);
    const DioOsgClass *klass = dio_osg_class_find(name.text);

    dio_osg_lexer_take(lexer, "{");

    const gboolean has_id = dio_osg_lexer_take(lexer, "UniqueID");
    const guint32 id = has_id ? dio_osgt_read_id(self) : 0;
    DioOsgRecord *record = has_id ? dio_osg_ids_find(&self->decoder.objects, id) : NULL;
    if (record) {
        dio_osg_value_clear(&name);
        dio_osg_scan_leave(scanner);
        return dio_osg_refer(scanner->reading, record);
    }

    DioOsgRecord *outer = self->record;
    guint64 stated = 0;

    record = dio_osg_begin(scanner->reading, klass ? klass : dio_osg_decoder_get_base(holds), line);
    if (has_id)
        dio_osg_ids_set(&self->decoder.objects, id, record);
    if (klass) {
        dio_osg_value_clear(&name);
    } else {
        dio_osg_record_set(record, "Class", name);
        dio_osg_record_append(record, "Unknown", dio_osg_text(dio_osg_osgt_syntax.extension, -1));
    }

    for (self->record = record; dio_osg_scan_more(scanner);)
        read_entry(self, record, &stated);
    self->record = outer;
    dio_osg_decoder_finish(&self->decoder, record, stated);
    dio_osg_end(scanner->reading);
    return dio_osg_object(record);
}

DioOsgValue dio_osgt_read_object(DioOsgtReader *self, const DioOsgClass *holds)
{
    DioOsgScanner *scanner = &self->scanner;
    const guint line = scanner->lexer.line;
    DioOsgValue object = dio_osg_nothing;

    self->n_objects++;
    if (dio_osg_at_reference(scanner))
        object = dio_osg_scan_reference(scanner);
    else if (dio_osgt_is_at_object(self) && !scanner->reading->error)
        object = read_definition(self, holds);
    else
        dio_osg_lexer_take(&scanner->lexer, "NULL");

    if (object.form == DIO_OSG_TEXT)
        dio_osg_value_clear(&object);
    return dio_osg_decoder_admit(&self->decoder, holds, object, line);
}

static gboolean read_loose_object(DioOsgScanner *scanner, DioOsgSpot spot, DioOsgValue *out)
{
    DioOsgtReader *self = (DioOsgtReader *) scanner;
    const DioOsgLexer *lexer = &scanner->lexer;

    if (spot == DIO_OSG_AT_TOP) {
        const gboolean is_object = dio_osgt_is_at_object(self);

        *out = is_object ? read_definition(self, dio_osg_class_find("osg::Node")) : dio_osg_nothing;
        return is_object;
    }

    if (dio_osgt_is_at_object(self)) {
        *out = dio_osgt_read_object(self, NULL);
        if (out->form == DIO_OSG_RECORD && dio_osg_class_is_a(out->record->klass, "osg::Image"))
            *out = dio_osg_decoder_wrap(&self->decoder, *out);
    } else if (dio_osg_lexer_is(lexer, "ArrayID")) {
        *out = dio_osg_decoder_wrap(&self->decoder, dio_osgt_read_array(self));
    } else if (dio_osg_lexer_is(lexer, "ClassName") || dio_osg_lexer_is(lexer, "UniqueID")) {
        *out = dio_osgt_read_image(self);
    } else {
        return FALSE;
    }
    return TRUE;
}

static gboolean starts_property(DioOsgScanner *scanner, DioOsgSpot spot)
{
    DioOsgtReader *self = (DioOsgtReader *) scanner;
    const DioOsgLexer *lexer = &scanner->lexer;
    const DioOsgClass *klass = self->record->klass;

    if (dio_osg_lexer_is_numeric(lexer) || dio_osg_at_reference(scanner) ||
        dio_osg_words_find("ArrayID ClassName UniqueID", lexer->text, lexer->length) >= 0 ||
        dio_osgt_is_at_object(self))
        return FALSE;
    if (lexer->starts_line || dio_osg_record_find(self->record, "Class"))
        return lexer->starts_line;
    for (guint i = 0; i < klass->n_fields; i++)
        if (is_named(&klass->fields[i], lexer))
            return TRUE;
    return FALSE;
}

static const DioOsgGrammar grammar = {read_loose_object, starts_property};

static void read_header(DioOsgtReader *self)
{
    DioOsgScanner *scanner = &self->scanner;
    DioOsgLexer *lexer = &scanner->lexer;
    DioOsgHeader *header = &scanner->reading->header;

    while (lexer->token == DIO_TOKEN_WORD && !dio_osg_lexer_opens(lexer)) {
        if (dio_osg_lexer_take(lexer, "#Version")) {
            self->version = header->version = dio_osg_scan_count(scanner);
        } else if (dio_osg_lexer_take(lexer, "#CustomDomain")) {
            DioOsgValue domain[2] = {dio_osg_scan_string(scanner)};

            domain[1] = dio_osg_number(dio_osg_scan_count(scanner));
            dio_osg_list_add(&header->domains, dio_osg_list(domain, 2));
        } else {
            dio_osg_lexer_next(lexer);
        }
    }
}

static void read_file(DioOsgReading *reading)
{
    DioOsgtReader self = {0};

    dio_osg_scanner_init(&self.scanner, reading, &grammar);
    dio_osg_decoder_init(&self.decoder, reading);
    read_header(&self);
    dio_osg_scan_roots(&self.scanner);
    dio_osg_decoder_clear(&self.decoder);
    dio_osg_scanner_finish(&self.scanner);
}

void dio_osg_osgt_read_properties(DioOsgReading *reading, const char *text, DioOsgRecord *record,
                                  DioOsgResolve resolve, gpointer data)
{
    DioOsgtReader self = {.record = record};
    DioOsgLexer *lexer = &self.scanner.lexer;
    guint64 stated = 0;

    /* What the record has already is not to be changed as a side effect. */
    guint64 given = 0;
    for (guint i = 0; i < record->n_entries; i++)
        given |= dio_osg_property_get_bit(record->entries[i].property);

    dio_osg_scanner_init_text(&self.scanner, reading, &grammar, text, resolve, data);
    dio_osg_decoder_init(&self.decoder, reading);
    while (lexer->token != DIO_TOKEN_END && !reading->error)
        if (!dio_osg_lexer_take(lexer, "}"))
            read_entry(&self, record, &stated);
    dio_osg_decoder_finish(&self.decoder, record, stated | given);
    dio_osg_decoder_clear(&self.decoder);
    dio_osg_scanner_finish(&self.scanner);
}

static gboolean recognizes(const guint8 *start, gsize length)
{
    g_autofree char *text = g_strndup((const char *) start, length);
    const gsize mark = g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;

    return g_str_has_prefix(g_strchug(text + mark), SIGNATURE);
}

const DioOsgSyntax dio_osg_osgt_syntax = {".osgt", FALSE, recognizes, read_file, dio_osgt_write};
