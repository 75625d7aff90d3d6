/* Switches and sequences. */
#include "formats/osg/map/motion.h"
#include "scene/nodes/sequence.h"
#include "scene/nodes/switch.h"

#include <glib/gi18n-lib.h>

static guint link_switched(DioOsgImport *import, DioOsgFrame *frame, const DioOsgValue *values)
{
    const gboolean otherwise =
        dio_osg_record_get_number(frame->record, "NewChildDefaultValue") != 0;
    const DioLinks *children = dio_osg_link_children(import, frame);

    for (guint i = 0; i < children->length; i++)
        ((DioSwitchUse *) dio_links_at(children, i)->use)->on =
            i < dio_osg_value_count(values) ? dio_osg_value_number(values, i) != 0 : otherwise;
    return children->length;
}

static double *list_flags(const DioSwitch *self)
{
    const DioLinks *children = &self->group.children;
    double *flags = g_new(double, children->length);

    for (guint i = 0; i < children->length; i++)
        flags[i] = self->only >= 0 ? (guint) self->only == i
                                   : ((DioSwitchUse *) dio_links_at(children, i)->use)->on != 0;
    return flags;
}

static void read_switch(DioOsgImport *import, DioOsgFrame *frame)
{
    g_auto(DioOsgValue) values = dio_osg_value_copy(dio_osg_record_get(frame->record, "ValueList"));
    dio_osg_keep_surplus(frame, "ValueList", link_switched(import, frame, &values));
}

static void write_switch(DioOsgExport *export, DioOsgJob *job)
{
    g_autofree double *flags = list_flags((DioSwitch *) job->object);
    dio_osg_write_list(job, "ValueList", flags, ((DioGroup *) job->object)->children.length);
}

static void set_number(DioObject *object, const char *name, double number)
{
    DioValue value = {.kind = dio_object_find_field(object, name)->kind};

    if (isfinite(number)) {
        dio_value_set_component(&value, 0, number);
        dio_osg_set(object, name, &value);
    }
}

/* A negative speed runs backwards. The default of 0 would show nothing for any time. */
static gboolean decode_sequence(const DioOsgRecord *record, DioObject *object)
{
    const double speed = dio_osg_record_get_number(record, "Speed");

    set_number(object, "stretch", speed == 0 ? 1 : fabs(speed));
    set_number(object, speed < 0 ? "last" : "first", dio_osg_record_get_number(record, "Begin"));
    set_number(object, speed < 0 ? "first" : "last", dio_osg_record_get_number(record, "End"));
    set_number(object, "repeats", dio_osg_record_get_number(record, "NumRepeats"));
    return FALSE;
}

static void encode_sequence(DioObject *object, DioOsgRecord *record)
{
    const DioSequence *self = (DioSequence *) object;
    const gboolean backwards = dio_osg_record_get_number(record, "Speed") < 0 && self->stretch > 0;

    dio_osg_record_set(record, "Speed", dio_osg_number(backwards ? -self->stretch : self->stretch));
    dio_osg_record_set(record, backwards ? "End" : "Begin", dio_osg_number(self->first));
    dio_osg_record_set(record, backwards ? "Begin" : "End", dio_osg_number(self->last));
    dio_osg_record_set(record, "NumRepeats",
                       dio_osg_number(self->repeats > 0 ? self->repeats : -1));
}

static void read_sequence(DioOsgImport *import, DioOsgFrame *frame)
{
    const DioLinks *children = dio_osg_link_children(import, frame);
    const DioOsgValue *times = dio_osg_record_get(frame->record, "TimeList");
    const double fallback = dio_osg_record_get_number(frame->record, "DefaultTime");

    for (guint i = 0; i < children->length; i++)
        set_number(DIO_OBJECT(dio_links_at(children, i)->use), "duration",
                   i < dio_osg_value_count(times) ? dio_osg_value_number(times, i) : fallback);
    dio_osg_keep_surplus(frame, "TimeList", children->length);
    if (frame->object->name && g_str_has_prefix(frame->object->name, DIO_OSG_FLIP_BOOK))
        import->has_flip_books = TRUE;
}

static void write_sequence(DioOsgExport *export, DioOsgJob *job)
{
    const DioSequence *self = (DioSequence *) job->object;
    const DioLinks *children = &self->group.children;
    g_autofree double *durations = g_new(double, children->length);

    if (self->start != 0)
        dio_osg_export_lose(export, self, _("it starts at once, not at its start time"));
    for (guint i = 0; i < children->length; i++)
        durations[i] = ((DioSequenceUse *) dio_links_at(children, i)->use)->duration;
    dio_osg_write_list(job, "TimeList", durations, children->length);
}

static const DioOsgRow sequence_rows[] = {
    {"LoopMode", "loop", .words = "LOOP SWING"},
    {"Mode", "playing", .words = "STOP,PAUSE START,RESUME"},
    {"Begin"},
    {"End"},
    {"Speed"},
    {"NumRepeats"},
    {NULL},
};

const DioOsgMapping dio_osg_group_mappings[] = {
    {"osg::Switch", &dio_switch_type, .heirs = "osg::Switch", .read = read_switch,
     .write = write_switch},
    {"osg::Sequence",
     &dio_sequence_type,
     {sequence_rows},
     .decode = decode_sequence,
     .encode = encode_sequence,
     .read = read_sequence,
     .write = write_sequence},
    {NULL},
};
