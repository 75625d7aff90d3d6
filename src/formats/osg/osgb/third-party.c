/* Keeps what the schema does not describe, in a file that gives the sizes of its blocks. Whatever
 * is made of the bytes here is written back as the same bytes. */
#include "formats/osg/osgb/reader.h"

#include "core/limits.h"
#include "formats/osg/schema/encoder.h"

#include <glib/gi18n-lib.h>

#define IMAGE_CLASS "osg::Image"
#define SHORTEST_NAME 4
/* Enough for a flag, a class's name, a size and an id. */
#define LOOK_AHEAD (DIO_OSGB_MAX_NAME + 32)

typedef enum { FOUND_NOTHING, FOUND_OBJECT, FOUND_IMAGE } Finding;

static gboolean is_qualified_name(const guint8 *name, gsize length)
{
    gboolean is_qualified = FALSE;

    for (gsize i = 0; i < length; i++) {
        if (!g_ascii_isalnum(name[i]) && name[i] != '_' && name[i] != ':')
            return FALSE;
        is_qualified |= i > 1 && name[i] == ':' && name[i - 1] == ':';
    }
    return is_qualified;
}

/* What starts @skipped bytes from here. */
static Finding look(DioOsgbReader *self, gsize skipped)
{
    const gsize left = dio_osgb_count_left(self), word = sizeof(guint32);

    if (left < skipped + word + SHORTEST_NAME + word)
        return FOUND_NOTHING;

    const guint8 *bytes = dio_osg_input_peek(&self->input, MIN(left, LOOK_AHEAD)) + skipped;
    const gsize length = dio_osgb_decode(self, bytes, word);
    if (length < SHORTEST_NAME || length >= DIO_OSGB_MAX_NAME ||
        skipped + word + length + word > left || !is_qualified_name(bytes + word, length))
        return FOUND_NOTHING;

    const guint8 *after = bytes + word + length;
    const gsize rest = left - skipped - word - length, least = self->size_size + word;
    const guint64 size = rest >= least ? dio_osgb_decode(self, after, self->size_size) : 0;

    /* A picture's id can pass for a size, and pictures are seldom written as objects. */
    if (length == strlen(IMAGE_CLASS) && memcmp(bytes + word, IMAGE_CLASS, length) == 0)
        return FOUND_IMAGE;
    return size >= least && size <= rest ? FOUND_OBJECT : FOUND_NOTHING;
}

static void flush(DioOsgRecord *record, GByteArray **bytes)
{
    if (*bytes)
        dio_osg_record_append(
            record, "Unknown",
            dio_osg_packed(DIO_OSG_UINT8, g_byte_array_free_to_bytes(g_steal_pointer(bytes))));
}

void dio_osgb_keep_rest(DioOsgbReader *self, DioOsgRecord *record, guint n_fields)
{
    g_autofree char *origin =
        dio_osg_describe_origin(self->version, self->reading->header.big_endian);
    g_autofree char *label = g_strdup_printf("%s%u", origin, n_fields);
    GByteArray *bytes = NULL;

    dio_osg_record_append(record, "Unknown", dio_osg_text(label, -1));
    while (dio_osgb_count_left(self) > 0 && !self->reading->error) {
        const Finding finding = look(self, 0);

        if (finding == FOUND_NOTHING) {
            bytes = g_byte_array_append(bytes ? bytes : g_byte_array_new(),
                                        dio_osg_input_take(&self->input, 1), 1);
            if (bytes->len > DIO_MAX_ARRAY_BYTES)
                dio_osg_refuse(self->reading, DIO_ERROR_LIMIT, dio_osgb_tell(self),
                               _("an array is too large: the limit is 1 GiB"));
            continue;
        }

        flush(record, &bytes);

        DioOsgValue object =
            finding == FOUND_IMAGE ? dio_osgb_read_image(self) : dio_osgb_read_object(self, NULL);
        if (finding == FOUND_OBJECT && object.form == DIO_OSG_RECORD &&
            dio_osg_class_is_a(object.record->klass, IMAGE_CLASS))
            object = dio_osg_decoder_wrap(&self->decoder, object);
        dio_osg_record_append(record, "Unknown", object);
    }
    flush(record, &bytes);
}

/* Whether the bytes that follow can be the field of a base class. */
static gboolean is_plausible(DioOsgbReader *self, const DioOsgbStep *step)
{
    const DioOsgType *type = step->field->property->type;
    const gsize left = dio_osgb_count_left(self);
    const guint8 *bytes = dio_osg_input_peek(&self->input, MIN(left, LOOK_AHEAD));
    const gsize block = self->size_size + type->width * sizeof(double);

    if (left == 0)
        return FALSE;
    switch (step->action) {
    case DIO_OSGB_BOOL:
        return bytes[0] <= 1;
    case DIO_OSGB_WORD:
        return left >= sizeof(guint32);
    case DIO_OSGB_STRING:
        return left >= sizeof(guint32) &&
               dio_osgb_decode(self, bytes, sizeof(guint32)) <= left - sizeof(guint32);
    case DIO_OSGB_FLAGGED_OBJECT:
        return bytes[0] == 0 || (bytes[0] == 1 && look(self, 1) == FOUND_OBJECT);
    case DIO_OSGB_OPTIONAL:
        /* The bases' only ones are bounds. */
        return bytes[0] == 0 || (bytes[0] == 1 && left > block &&
                                 dio_osgb_decode(self, bytes + 1, self->size_size) == block);
    default:
        return FALSE;
    }
}

void dio_osgb_read_third_party(DioOsgbReader *self, DioOsgRecord *record)
{
    const DioOsgbPlan *plan = dio_osgb_get_plan(self, record->klass);
    guint count = 0;

    while (count < plan->n_steps && !self->reading->error &&
           is_plausible(self, &plan->steps[count]))
        dio_osgb_read_step(self, record, &plan->steps[count++]);
    dio_osgb_keep_rest(self, record, count);
}
