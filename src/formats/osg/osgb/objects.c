/* An object is its class's name, the size of its block if the file has those, its id, and the
 * first time, its fields. */
#include "formats/osg/osgb/reader.h"

#include <glib/gi18n-lib.h>

#define PATH_CLASS "osg::AnimationPath"

void dio_osgb_refuse_damage(DioOsgbReader *self, gint64 place, const char *cause)
{
    dio_osg_refuse(self->reading, DIO_ERROR_SYNTAX, place, _("the file is damaged: %s"), cause);
}

guint64 dio_osgb_decode(const DioOsgbReader *self, const guint8 *bytes, gsize size)
{
    guint32 narrow;
    guint64 wide;

    if (size == sizeof wide) {
        memcpy(&wide, bytes, sizeof wide);
        return self->input.swap ? GUINT64_SWAP_LE_BE(wide) : wide;
    }
    memcpy(&narrow, bytes, sizeof narrow);
    return self->input.swap ? GUINT32_SWAP_LE_BE(narrow) : narrow;
}

/* Whether a nested callback's flag is next, rather than that of a path or of animations. */
static gboolean is_at_nested_callback(DioOsgbReader *self)
{
    const gsize size = 1 + sizeof(guint32) + strlen("osg");

    if (*dio_osg_input_peek(&self->input, 1) == 0)
        return dio_osg_input_peek(&self->input, 2)[1] == 1;

    const guint8 *bytes = dio_osg_input_peek(&self->input, size);
    return memcmp(bytes + 1 + sizeof(guint32), "osg", strlen("osg")) == 0 &&
           dio_osgb_decode(self, bytes + 1, sizeof(guint32)) != strlen(PATH_CLASS);
}

static void set_number(DioOsgbReader *self, DioOsgRecord *record, const DioOsgbStep *step,
                       guint32 bits)
{
    const DioOsgProperty *property = step->field->property;
    const DioOsgValue value =
        dio_osg_number(property->type->scalar == DIO_OSG_INT32 ? (double) (gint32) bits : bits);

    if (step->is_repeat)
        dio_osg_decoder_set(&self->decoder, record, property, value);
    else
        dio_osg_record_add_entry(record, property, value);
}

static inline guint64 read_step(DioOsgbReader *self, DioOsgRecord *record, const DioOsgbStep *step)
{
    DioOsgInput *input = &self->input;
    const DioOsgField *field = step->field;
    guint32 bits;

    switch (step->action) {
    case DIO_OSGB_BOOL:
    case DIO_OSGB_WORD:
        bits =
            step->action == DIO_OSGB_BOOL ? dio_osg_input_u8(input) != 0 : dio_osg_input_u32(input);
        if (bits != step->usual || step->is_repeat)
            set_number(self, record, step, bits);
        return 0;
    case DIO_OSGB_STRING:
        if (dio_osg_input_peek_u32(input) == 0)
            dio_osg_input_u32(input);
        else
            dio_osg_record_add_entry(record, field->property, dio_osg_input_text(input));
        return 0;
    case DIO_OSGB_FLAGGED_OBJECT:
    case DIO_OSGB_OPTIONAL:
        if (*dio_osg_input_peek(input, 1) == 0) {
            input->at++;
            return 0;
        }
        if (!dio_osgb_read_presence(self))
            return 0;
        if (step->action == DIO_OSGB_OPTIONAL)
            break;
        dio_osg_decoder_set(&self->decoder, record, field->property,
                            dio_osgb_read_object(self, field->property->type->holds));
        return 0;
    case DIO_OSGB_DOUBTFUL:
        if (!is_at_nested_callback(self))
            return 0;
        break;
    default:
        break;
    }
    dio_osgb_read_field(self, record, field);
    return dio_osg_property_get_bit(field->property);
}

guint64 dio_osgb_read_step(DioOsgbReader *self, DioOsgRecord *record, const DioOsgbStep *step)
{
    return read_step(self, record, step);
}

static void read_fields(DioOsgbReader *self, DioOsgRecord *record, const DioOsgbPlan *plan)
{
    /* Some classes gained last fields without a new version. */
    const gboolean may_end_early = self->size_size > 0 && self->version < DIO_OSG_VERSION;
    guint64 stated = plan->always_stated;

    for (guint i = 0; i < plan->n_steps; i++) {
        if (may_end_early && dio_osgb_tell(self) == self->end)
            break;
        stated |= read_step(self, record, &plan->steps[i]);
    }
    if (self->size_size > 0 && dio_osgb_tell(self) < self->end && !self->reading->error)
        dio_osgb_keep_rest(self, record, G_MAXUINT16);
    dio_osg_decoder_finish(&self->decoder, record, stated);
}

static gboolean is_class_name(const char *name, gsize length)
{
    for (gsize i = 0; i < length; i++)
        if (!g_ascii_isgraph(name[i]))
            return FALSE;
    return length > 0;
}

/* Gives the plan, or else a third party's @name. Returns FALSE if there is no object. */
static gboolean read_class(DioOsgbReader *self, DioOsgbPlan **plan, DioOsgValue *name)
{
    const gint64 place = dio_osgb_tell(self);
    const guint32 declared = dio_osg_input_u32(&self->input);
    const guint32 length = declared < DIO_OSGB_MAX_NAME ? declared : 0;
    const char *bytes = (const char *) dio_osg_input_take(&self->input, length);

    if (length == strlen("NULL") && memcmp(bytes, "NULL", length) == 0)
        return FALSE;
    if (length > 0 && (*plan = dio_osgb_find_plan(self, bytes, length)))
        return !self->reading->error;

    if (!is_class_name(bytes, length))
        dio_osgb_refuse_damage(self, place, _("no class is named where an object should start"));
    else if (self->size_size == 0)
        dio_osg_refuse(self->reading, DIO_ERROR_UNSUPPORTED, place,
                       _("the class %.*s is not known, and this file does not say where it ends"),
                       (int) length, bytes);
    else if (!self->reading->error)
        *name = dio_osg_text(bytes, length);
    return !self->reading->error;
}

/* Returns where the block ends. */
static gint64 read_size(DioOsgbReader *self)
{
    const gint64 start = dio_osgb_tell(self);

    if (self->size_size == 0)
        return self->end;

    const guint64 size =
        dio_osgb_decode(self, dio_osg_input_take(&self->input, self->size_size), self->size_size);
    if (size >= self->size_size + sizeof(guint32) && start <= self->end &&
        size <= (guint64) (self->end - start))
        return start + (gint64) size;

    if (self->reading->depth == 0)
        dio_osg_refuse(self->reading, DIO_ERROR_SYNTAX, self->reading->size,
                       _("the file is cut short"));
    dio_osgb_refuse_damage(self, start, _("an object is not as long as it says"));
    return self->end;
}

/* Most files have a buffer object for each array, with nothing to say. */
static DioOsgRecord *share_blank(DioOsgbReader *self, DioOsgbPlan *plan, DioOsgRecord *record,
                                 guint32 id)
{
    if (!plan->blank) {
        plan->blank = dio_osg_record_ref(record);
        return record;
    }
    dio_osg_ids_set(&self->decoder.objects, id, plan->blank);
    dio_osg_record_unref(record);
    return dio_osg_record_ref(plan->blank);
}

DioOsgValue dio_osgb_read_object(DioOsgbReader *self, const DioOsgClass *holds)
{
    DioOsgReading *reading = self->reading;
    const gint64 place = dio_osgb_tell(self), outer_end = self->end;
    DioOsgValue name = dio_osg_nothing;
    DioOsgbPlan *plan = NULL;

    if (reading->error || !read_class(self, &plan, &name))
        return dio_osg_nothing;

    const gint64 end = read_size(self);
    const guint32 id = dio_osg_input_u32(&self->input);
    DioOsgRecord *record = dio_osg_ids_find(&self->decoder.objects, id);

    if (record || reading->error) {
        dio_osg_value_clear(&name);
        if (self->size_size > 0 && dio_osgb_tell(self) != end)
            dio_osgb_refuse_damage(self, place, _("two objects have the same id"));
        return reading->error ? dio_osg_nothing
                              : dio_osg_decoder_admit(&self->decoder, holds,
                                                      dio_osg_refer(reading, record), place);
    }

    record = dio_osg_begin(reading, plan ? plan->klass : dio_osg_decoder_get_base(holds), place);
    dio_osg_ids_set(&self->decoder.objects, id, record);
    self->end = end;
    if (!plan) {
        dio_osg_record_set(record, "Class", name);
        dio_osgb_read_third_party(self, record);
    } else if (!plan->klass->is_abstract || dio_osgb_count_left(self) > 0) {
        read_fields(self, record, plan);
    }
    if (self->size_size > 0 && dio_osgb_tell(self) != end)
        dio_osgb_refuse_damage(self, place, _("an object is not as long as it says"));
    self->end = outer_end;
    dio_osg_end(reading);

    if (plan && plan->is_buffer && record->n_entries == 0 && holds == self->decoder.buffer_class)
        record = share_blank(self, plan, record, id);
    return plan ? dio_osg_decoder_admit(&self->decoder, holds, dio_osg_object(record), place)
                : dio_osg_object(record);
}
