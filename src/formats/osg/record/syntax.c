#include "formats/osg/record/syntax.h"

#include "core/limits.h"

#include <glib/gi18n-lib.h>

/* Arrays, primitive sets and callbacks are records, and not objects of a scene. */
#define MAX_RECORDS (8 * (gsize) DIO_MAX_OBJECTS)

static void refuse_depth(DioOsgReading *self, gint64 place)
{
    dio_osg_refuse(self, DIO_ERROR_LIMIT, place, _("objects are nested more than %d deep"),
                   DIO_MAX_DEPTH);
}

DioOsgRecord *dio_osg_begin(DioOsgReading *self, const DioOsgClass *klass, gint64 place)
{
    DioOsgRecord *record = dio_osg_record_new(klass);

    record->place = (guint32) MIN(place, G_MAXUINT32);
    record->is_open = TRUE;
    if (self->depth == self->room)
        self->open = g_renew(DioOsgRecord *, self->open, self->room += 64);
    self->open[self->depth++] = record;
    if (self->depth > DIO_MAX_DEPTH)
        refuse_depth(self, place);
    if (++self->n_records > MAX_RECORDS)
        dio_osg_refuse(self, DIO_ERROR_LIMIT, place, _("there are more than %d objects"),
                       DIO_MAX_OBJECTS);
    return record;
}

/* Uses can nest objects more deeply than the file's own blocks do. */
static void raise_innermost(DioOsgReading *self, const DioOsgRecord *used)
{
    if (self->depth == 0)
        return;

    DioOsgRecord *user = self->open[self->depth - 1];
    user->height = MAX(user->height, used->height + 1);
    if (user->height >= DIO_MAX_DEPTH)
        refuse_depth(self, user->place);
}

void dio_osg_end(DioOsgReading *self)
{
    DioOsgRecord *record = self->open[--self->depth];

    record->is_open = FALSE;
    raise_innermost(self, record);
    if (self->complete && !self->error)
        self->complete(self, record);
}

DioOsgValue dio_osg_refer(DioOsgReading *self, DioOsgRecord *record)
{
    if (!record->is_open) {
        raise_innermost(self, record);
        return dio_osg_object(dio_osg_record_ref(record));
    }

    DioOsgValue value = {DIO_OSG_OUTER,
                         .outer = g_intern_string(dio_osg_record_get_class_name(record))};
    for (guint i = self->depth - 1; self->open[i] != record; i--)
        value.length += g_str_equal(dio_osg_record_get_class_name(self->open[i]), value.outer);
    return value;
}

G_GNUC_PRINTF(3, 0)
static char *describe(const DioOsgReading *self, gint64 place, const char *format,
                      va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autofree char *valid = g_utf8_make_valid(message, -1);

    if (!self->syntax->is_binary)
        return g_steal_pointer(&valid);
    return g_strdup_printf(_("at byte %llu: %s"), (unsigned long long) place, valid);
}

void dio_osg_report(DioOsgReading *self, gint64 place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = describe(self, place, format, arguments);
    va_end(arguments);

    dio_problems_add(self->problems, self->path, self->syntax->is_binary ? 0 : (guint) place, NULL,
                     "%s", message);
}

void dio_osg_refuse(DioOsgReading *self, DioError code, gint64 place, const char *format, ...)
{
    if (self->error)
        return;

    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = describe(self, place, format, arguments);
    va_end(arguments);

    if (self->syntax->is_binary)
        dio_fail(&self->error, code, "%s: %s", self->path, message);
    else
        dio_fail(&self->error, code, "%s:%u: %s", self->path, (guint) place, message);
}

void dio_osg_reading_clear(DioOsgReading *self)
{
    dio_osg_value_clear(&self->header.domains);
    dio_osg_value_clear(&self->roots);
    g_clear_error(&self->error);
    g_clear_pointer(&self->open, g_free);
}

DioOsgRecord *dio_osg_find_outer(DioOsgWriting *self, const DioOsgValue *outer)
{
    guint nearer = outer->length;

    for (guint i = self->open->len; i-- > 0;) {
        DioOsgRecord *record = self->open->pdata[i];
        if (g_str_equal(dio_osg_record_get_class_name(record), outer->outer) && nearer-- == 0)
            return record;
    }
    dio_osg_lose(self, NULL, _("it is no longer inside the object that it refers to"));
    return NULL;
}

void dio_osg_lose(DioOsgWriting *self, const DioOsgRecord *record, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    DioObject *object = record ? record->object : NULL;
    for (guint i = self->open->len; !object && i-- > 0;)
        object = ((DioOsgRecord *) self->open->pdata[i])->object;

    const char *label = object   ? dio_object_get_label(object)
                        : record ? dio_osg_record_get_class_name(record)
                                 : self->syntax->extension;
    if (self->lose)
        self->lose(self->listener, object, label, message);
}

void dio_osg_lose_property(DioOsgWriting *self, const DioOsgRecord *record, const char *property)
{
    const char *name = dio_osg_record_get_class_name(record);

    if (property)
        dio_osg_lose(self, record, _("%s cannot hold “%s” of %s"), self->syntax->extension,
                     property, name);
    else
        dio_osg_lose(self, record, _("%s cannot hold the class %s"), self->syntax->extension, name);
}
