/* Writing kept text back, with the objects that it refers to. */
#include "formats/osg/picture.h"
#include "formats/osg/stand-ins.h"
#include "formats/osg/writer.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

typedef struct {
    DioOsgLexer lexer; /* at its key */
    gboolean done;
} Property;

static gboolean at_end(const DioOsgLexer *lexer)
{
    return lexer->token == DIO_TOKEN_END || lexer->text[-1] == '\n';
}

static const DioLinks *get_foreign_objects(const DioOsgJob *job)
{
    return dio_object_get_links(job->object, dio_object_find_field(job->object, "foreign-objects"));
}

static gboolean has_reference(DioOsgLexer lexer)
{
    do {
        if (lexer.text[0] == '@' && g_ascii_isdigit(lexer.text[1]))
            return TRUE;
        dio_osg_lexer_next(&lexer);
    } while (!at_end(&lexer));
    return FALSE;
}

void dio_osg_job_load_kept(DioOsgWriter *self, DioOsgJob *job)
{
    if (!dio_osg_kept_get(job->object, &job->kept) || !*job->kept.properties)
        return;

    /* References go by position, so they cannot be trusted once one has been deleted. */
    const gboolean intact = job->kept.n_objects == get_foreign_objects(job)->length;
    DioOsgLexer lexer;

    if (!intact)
        dio_osg_lose(self, job->object,
                     _("an object that it refers to was deleted, so its references are left out"));
    job->properties = g_array_new(FALSE, FALSE, sizeof(Property));
    for (dio_osg_lexer_init_text(&lexer, job->kept.properties); lexer.token != DIO_TOKEN_END;
         dio_osg_kept_next(&lexer)) {
        if (intact || !has_reference(lexer))
            g_array_append_val(job->properties, ((Property){lexer}));
    }
}

/* The first that is left with one of @keys, or with any. */
static Property *take_property(DioOsgJob *job, const char *keys, guint *from)
{
    for (; job->properties && *from < job->properties->len; ++*from) {
        Property *property = &g_array_index(job->properties, Property, *from);
        if (!property->done && (!keys || dio_osg_words_find(keys, property->lexer.text,
                                                            property->lexer.length) >= 0)) {
            property->done = TRUE;
            return property;
        }
    }
    return NULL;
}

gboolean dio_osg_job_take(DioOsgJob *job, const char *key, DioOsgLexer *out)
{
    const Property *property = key ? take_property(job, key, &(guint){0}) : NULL;
    if (!property)
        return FALSE;

    *out = property->lexer;
    dio_osg_lexer_next(out);
    return TRUE;
}

void dio_osg_job_drop(DioOsgJob *job, const char *osg_key, const char *osgt_key)
{
    DioOsgLexer ignored;
    while (dio_osg_job_take(job, job->kept.syntax == DIO_OSG ? osg_key : osgt_key, &ignored))
        continue;
}

static void write_array(DioOsgWriter *self, DioObject *array)
{
    DioOsgJob job = {.object = array};
    DioOsgLexer lexer;
    const gboolean written = dio_osg_get_id(self, array, &job.id);

    if (self->syntax == DIO_OSGT) {
        dio_osg_put_word(self, "ArrayID");
        dio_osg_put_count(self, job.id);
    } else {
        dio_osg_put_word(self, written ? "Use" : "UniqueID");
        g_string_append_printf(self->out, " Array_%u", job.id);
    }
    if (!written && dio_osg_kept_find(array, "Elements", "Elements", &lexer))
        dio_osg_write_kept_value(self, &job, &lexer);
}

/* @text is like "1:LOD". */
static void write_open_object(DioOsgWriter *self, const char *text)
{
    char *colon;
    gulong nearer = strtoul(text, &colon, 10);

    for (const DioOsgJob *job = self->job; job && *colon == ':'; job = job->parent) {
        if (job->id && strcmp(job->name, colon + 1) == 0 && nearer-- == 0) {
            dio_osg_write_object(self, job->object, DIO_ROLE_NONE);
            return;
        }
    }
    dio_osg_lose(self, self->job->object, _("it is no longer inside the object that it refers to"));
    if (self->syntax == DIO_OSGT)
        dio_osg_put_line(self, "NULL");
}

static void write_reference(DioOsgWriter *self, const DioOsgJob *job, const DioOsgLexer *lexer)
{
    g_autofree char *text = g_strndup(lexer->text + 1, lexer->length - 1);
    DioObject *object = dio_links_target(get_foreign_objects(job), (guint) strtoul(text, NULL, 10));
    const char *name = object ? dio_osg_peek_string(object, "foreign-class") : "";

    if (text[0] == '^')
        write_open_object(self, text + 1);
    else if (strcmp(name, DIO_OSG_ARRAY) == 0)
        write_array(self, object);
    else if (strcmp(name, DIO_OSG_FILE) == 0 && dio_object_find_field(object, "file"))
        dio_osg_put_path(self, dio_osg_peek_string(object, "file"));
    else if (strcmp(name, DIO_OSG_IMAGE) == 0 && dio_object_is_a(object, &dio_texture_type))
        dio_osg_write_image(self, (DioTexture *) object);
    else if (object && dio_osg_resolve(self, object, DIO_ROLE_OTHER))
        dio_osg_write_object(self, object, DIO_ROLE_OTHER);
    else if (self->syntax == DIO_OSGT)
        dio_osg_put_line(self, "NULL");
}

static void write_token(DioOsgWriter *self, DioOsgJob *job, const DioOsgLexer *lexer,
                        gboolean on_new_line)
{
    const gboolean marked = lexer->text[0] == '@';

    if (marked && lexer->text[1] != '@') {
        write_reference(self, job, lexer);
        return;
    }
    if (lexer->token == DIO_TOKEN_CLOSE && self->indent > 0)
        self->indent--;
    if (on_new_line)
        dio_osg_put_line(self, "");
    else
        dio_osg_put_word(self, "");
    g_string_append_len(self->out, lexer->text + marked, (gssize) lexer->length - marked);
    self->indent += lexer->token == DIO_TOKEN_OPEN;
}

void dio_osg_write_kept_value(DioOsgWriter *self, DioOsgJob *job, DioOsgLexer *lexer)
{
    for (; !at_end(lexer); dio_osg_lexer_next(lexer))
        write_token(self, job, lexer, lexer->starts_line);
}

gboolean dio_osg_write_kept(DioOsgWriter *self, DioOsgJob *job, const char *keys)
{
    gboolean any = FALSE;
    guint from = 0;

    for (const Property *property; (property = take_property(job, keys, &from));) {
        DioOsgLexer lexer = property->lexer;

        if (job->kept.syntax == self->syntax) {
            write_token(self, job, &lexer, TRUE);
            dio_osg_lexer_next(&lexer);
            dio_osg_write_kept_value(self, job, &lexer);
            any = TRUE;
            continue;
        }

        const DioObject *object = lexer.text[0] == '@'
                                      ? dio_links_target(get_foreign_objects(job),
                                                         (guint) strtoul(lexer.text + 1, NULL, 10))
                                      : NULL;
        g_autofree char *what = object ? g_strdup(dio_osg_peek_string(object, "foreign-class"))
                                       : g_strndup(lexer.text, lexer.length);
        dio_osg_lose_syntax(self, job->object, what, job->kept.syntax);
    }
    return any;
}

gboolean dio_osg_write_kept_row(DioOsgWriter *self, DioOsgJob *job, const DioOsgRow *row)
{
    DioOsgLexer lexer;

    if (!row->keys[self->syntax] || !dio_osg_job_take(job, row->keys[job->kept.syntax], &lexer))
        return FALSE;
    dio_osg_put_line(self, row->keys[self->syntax]);
    dio_osg_write_kept_value(self, job, &lexer);
    return TRUE;
}
