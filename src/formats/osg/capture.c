/* Turning what the reader does not understand into kept text. */
#include "formats/osg/array.h"
#include "formats/osg/kept.h"
#include "formats/osg/picture.h"
#include "formats/osg/reader.h"
#include "scene/opaque.h"

/* Version 145 of .osgt took the drawable out of a particle, and cannot read past one. */
#define LAST_WITH_PARTICLE_DRAWABLE 144

void dio_osg_keep_reference(DioOsgReader *reader, DioOsgFrame *frame, gpointer object)
{
    if (!DIO_OBJECT(object)->graph)
        dio_graph_add(dio_scene_get_graph(reader->scene), object, DIO_ID_SERIAL);
    g_string_append_printf(reader->kept, "@%u", reader->references->len - frame->first_reference);
    g_ptr_array_add(reader->references, dio_object_ref(object));
}

void dio_osg_keep_item(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgItem *item,
                       const DioOsgFrame *open)
{
    if (item->object) {
        dio_osg_keep_reference(reader, frame, item->object);
        frame->item.height = MAX(frame->item.height, item->height + 1);
    } else if (open) {
        guint nearer = 0;
        for (; frame != open; frame = frame->parent)
            nearer += strcmp(frame->name, open->name) == 0;
        g_string_append_printf(reader->kept, "@^%u:%s", nearer, open->name);
    }
}

void dio_osg_keep_object(DioOsgReader *reader, DioOsgFrame *frame)
{
    g_auto(DioOsgItem) item = {0};
    const DioOsgFrame *open = NULL;

    dio_osg_read_item(reader, DIO_ROLE_OTHER, FALSE, &item, &open);
    dio_osg_keep_item(reader, frame, &item, open);
}

static void keep_token(DioOsgReader *reader)
{
    DioOsgLexer *lexer = &reader->lexer;

    if (lexer->text[0] == '@')
        g_string_append_c(reader->kept, '@');
    if (g_utf8_validate_len(lexer->text, lexer->length, NULL)) {
        g_string_append_len(reader->kept, lexer->text, (gssize) lexer->length);
    } else {
        g_autofree char *valid = dio_osg_make_valid(reader, g_strndup(lexer->text, lexer->length));
        g_string_append(reader->kept, valid);
    }
    dio_osg_lexer_next(lexer);
}

/* A path is kept in a field of its own, so that it follows the project when that moves. */
static gboolean keep_file(DioOsgReader *reader, DioOsgFrame *frame)
{
    if (reader->lexer.token != DIO_TOKEN_STRING)
        return FALSE;

    g_autofree char *name = dio_osg_lexer_dup(&reader->lexer);
    const char *path = g_utf8_validate(name, -1, NULL) ? dio_osg_find_file(reader, name) : "";
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return FALSE;

    DioObject *holder = dio_osg_create(reader, &dio_opaque_type);
    dio_object_set_named(holder, "foreign-class", &DIO_VALUE_STRING(DIO_OSG_FILE));
    dio_object_set_named(holder, "file", &DIO_VALUE_FILE(path));
    dio_osg_keep_reference(reader, frame, holder);
    dio_osg_lexer_next(&reader->lexer);
    return TRUE;
}

typedef enum { EXPECT_ANYTHING, EXPECT_FILE, EXPECT_ARRAY } Expectation;

static gboolean token_ends_with(const DioOsgLexer *lexer, const char *suffix)
{
    const gsize length = strlen(suffix);
    return lexer->length >= length &&
           g_ascii_strncasecmp(lexer->text + lexer->length - length, suffix, length) == 0;
}

/* What may follow the token, which follows one that led to @before. */
static Expectation expect_after(const DioOsgReader *reader, Expectation before)
{
    const DioOsgLexer *lexer = &reader->lexer;

    if (dio_osg_lexer_is_numeric(lexer))
        return before;
    if (token_ends_with(lexer, "file") || token_ends_with(lexer, "fileName"))
        return EXPECT_FILE;
    if (reader->syntax == DIO_OSG &&
        (token_ends_with(lexer, "Array") || token_ends_with(lexer, "Indices")))
        return EXPECT_ARRAY;
    return EXPECT_ANYTHING;
}

static gboolean at_array(const DioOsgReader *reader, Expectation expected)
{
    const DioOsgLexer *lexer = &reader->lexer;

    if (reader->syntax == DIO_OSGT)
        return dio_osg_lexer_is(lexer, "ArrayID");
    return expected == EXPECT_ARRAY &&
           (dio_osg_lexer_is(lexer, "Use") || dio_osg_lexer_is(lexer, "UniqueID"));
}

/* Keeps what starts at the token as a reference, if it is something that has an identity. */
static gboolean keep_special(DioOsgReader *reader, DioOsgFrame *frame, Expectation expected)
{
    const DioOsgLexer *lexer = &reader->lexer;

    if (lexer->token != DIO_TOKEN_WORD)
        return expected == EXPECT_FILE && keep_file(reader, frame);
    if (dio_osg_lexer_is_numeric(lexer))
        return FALSE;

    if (at_array(reader, expected)) {
        dio_osg_keep_array(reader, frame);
    } else if (dio_osg_at_object(reader)) {
        dio_osg_keep_object(reader, frame);
    } else if (reader->syntax == DIO_OSGT &&
               (dio_osg_lexer_is(lexer, "ClassName") || dio_osg_lexer_is(lexer, "UniqueID"))) {
        dio_osg_keep_reference(reader, frame, dio_osg_read_image(reader));
    } else {
        return FALSE;
    }
    return TRUE;
}

/* Without a class's definition, only the layout and the keys that are known tell. */
static gboolean starts_property(DioOsgReader *reader, const DioOsgFrame *frame)
{
    const DioOsgLexer *lexer = &reader->lexer;

    if (lexer->token != DIO_TOKEN_WORD)
        return lexer->token == DIO_TOKEN_CLOSE;
    if (dio_osg_lexer_is_numeric(lexer))
        return lexer->starts_line && frame->item.klass->role == DIO_ROLE_STATE_SET;
    if (dio_osg_at_object(reader))
        return reader->syntax == DIO_OSG;
    return lexer->starts_line ||
           (reader->syntax == DIO_OSG && dio_osg_lexer_is(lexer, "UniqueID")) ||
           (!(frame->item.klass->flags & DIO_CLASS_KEPT) && dio_osg_at_key(reader));
}

static void separate(DioOsgReader *reader)
{
    g_string_append(reader->kept, reader->lexer.starts_line ? "\n " : " ");
}

static gboolean skip_obsolete(DioOsgReader *reader, const DioOsgFrame *frame)
{
    if (reader->syntax != DIO_OSGT || reader->version > LAST_WITH_PARTICLE_DRAWABLE ||
        !dio_osg_lexer_is(&reader->lexer, "Drawable") ||
        !g_str_has_prefix(frame->name, "osgParticle::"))
        return FALSE;

    dio_osg_lexer_next(&reader->lexer);
    dio_osg_read_obsolete(reader, NULL, NULL);
    return TRUE;
}

void dio_osg_keep_property(DioOsgReader *reader, DioOsgFrame *frame, const char *usual)
{
    DioOsgLexer *lexer = &reader->lexer;
    const gsize start = reader->kept->len, value_start = start + lexer->length + 1;
    Expectation expected = EXPECT_ANYTHING;
    guint depth = 0;

    for (gboolean first = TRUE; lexer->token != DIO_TOKEN_END; first = FALSE) {
        if (!first && depth == 0 && !at_array(reader, expected) && starts_property(reader, frame))
            break;
        if (depth > 0 && skip_obsolete(reader, frame))
            continue;

        depth += (lexer->token == DIO_TOKEN_OPEN) - (lexer->token == DIO_TOKEN_CLOSE);
        if (!first)
            separate(reader);
        if (!first && keep_special(reader, frame, expected)) {
            expected = EXPECT_ANYTHING;
        } else {
            expected = expect_after(reader, expected);
            keep_token(reader);
        }
    }

    /* Half a property would spoil the file that it was written to. */
    if (lexer->token == DIO_TOKEN_END || (usual && reader->kept->len > value_start &&
                                          strcmp(reader->kept->str + value_start, usual) == 0))
        g_string_truncate(reader->kept, start);
    else
        g_string_append_c(reader->kept, '\n');
}

void dio_osg_keep_instead(DioOsgReader *reader, DioOsgFrame *frame)
{
    dio_osg_lexer_seek(&reader->lexer, frame->key_mark);
    dio_osg_keep_property(reader, frame, NULL);
}

void dio_osg_flush_kept(DioOsgReader *reader, DioOsgFrame *frame)
{
    const guint n_references = reader->references->len - frame->first_reference;
    const gboolean has_text = reader->kept->len > frame->first_kept;

    if (frame->item.object &&
        (has_text || frame->variant || frame->item.klass->flags & DIO_CLASS_KEPT))
        dio_osg_kept_store(frame->item.object, reader->syntax, frame->variant,
                           reader->kept->str + frame->first_kept,
                           n_references ? reader->references->pdata + frame->first_reference : NULL,
                           n_references);
    if (n_references > 0) {
        reader->has_strays |= frame->item.klass->role == DIO_ROLE_PART || !has_text;
        g_ptr_array_set_size(reader->references, (int) frame->first_reference);
    }
    if (has_text)
        g_string_truncate(reader->kept, frame->first_kept);
}

void dio_osg_set_variant(DioOsgReader *reader, gpointer object, const char *variant)
{
    DioOsgKept kept;
    dio_osg_kept_get(object, &kept);
    dio_osg_kept_store(object, reader->syntax, variant, kept.properties, NULL, 0);
}
