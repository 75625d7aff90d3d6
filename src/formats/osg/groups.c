/* Switches and sequences. */
#include "formats/osg/reader.h"
#include "formats/osg/stand-ins.h"
#include "scene/nodes/sequence.h"
#include "scene/nodes/switch.h"

#include <glib/gi18n-lib.h>

#define BOOL_WORDS "FALSE,0 TRUE,1"

static gboolean is_on(const DioSwitch *self, guint index)
{
    if (self->only >= 0)
        return (guint) self->only == index;
    return ((DioSwitchUse *) dio_links_at(&self->group.children, index)->use)->on;
}

/* Links the members, with the flags that @values has and @otherwise for the rest. */
static void link_switched(DioOsgReader *reader, DioOsgFrame *frame, GBytes *values,
                          gboolean otherwise)
{
    gsize count;
    const double *flags = dio_bytes_elements(values, sizeof(double), &count);

    dio_osg_wrap_drawables(reader, frame);
    const DioLinks *children = dio_osg_link_members(reader, frame, "children");
    for (guint i = 0; i < children->length; i++)
        ((DioSwitchUse *) dio_links_at(children, i)->use)->on =
            i < count ? flags[i] != 0 : otherwise;
}

static gboolean get_new_child_value(gconstpointer object)
{
    return dio_osg_kept_get_choice(object, "NewChildDefaultValue", "NewChildDefaultValue",
                                   BOOL_WORDS, TRUE);
}

/* The oldest files have `value`, which is one child's index or says all or none. */
static void finish_switch(DioOsgReader *reader, DioOsgFrame *frame)
{
    DioObject *object = frame->item.object;
    const DioLinks *children = &((DioGroup *) object)->children;
    double only;

    link_switched(reader, frame, ((DioOsgList *) frame->item.draft)->numbers,
                  dio_osg_kept_get_choice(object, "value", NULL, "ALL_CHILDREN_OFF ALL_CHILDREN_ON",
                                          get_new_child_value(object)));
    for (guint i = 0;
         i < children->length && dio_osg_kept_get_numbers(object, "value", NULL, &only, 1); i++)
        ((DioSwitchUse *) dio_links_at(children, i)->use)->on = i == only;
}

static void write_flags(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const DioSwitch *self = (DioSwitch *) job->object;
    const gboolean fallback = get_new_child_value(self);

    dio_osg_job_drop(job, "value", NULL);
    dio_osg_job_drop(job, "NewChildDefaultValue", "NewChildDefaultValue");
    if (!fallback)
        dio_osg_put_line(writer, "NewChildDefaultValue FALSE");
    if (self->group.children.length == 0)
        return;

    dio_osg_put_line(writer, "ValueList");
    if (writer->syntax == DIO_OSGT)
        dio_osg_put_count(writer, self->group.children.length);
    dio_osg_put_open(writer);
    for (guint i = 0; i < self->group.children.length; i++) {
        dio_osg_put_line(writer, "");
        dio_osg_put_choice(writer, writer->syntax == DIO_OSG ? "0 1" : "FALSE TRUE",
                           is_on(self, i));
    }
    dio_osg_put_close(writer);
}

static const DioOsgRow switch_rows[] = {
    {{"ValueList", "ValueList"}, .read = dio_osg_read_number_list, .write = write_flags},
    {{NULL}},
};

/* The flags of a MultiSwitch's active set, as doubles. */
static GBytes *get_active_flags(gconstpointer object)
{
    DioOsgReader reader = {0};
    DioOsgKept kept;
    double active = 0;

    dio_osg_kept_get(object, &kept);
    dio_osg_kept_get_numbers(object, "ActiveSwitchSet", "ActiveSwitchSet", &active, 1);
    dio_osg_lexer_init_text(&reader.lexer, kept.properties);
    while (reader.lexer.token != DIO_TOKEN_END) {
        const gboolean at_set =
            dio_osg_lexer_is(&reader.lexer, kept.syntax == DIO_OSG ? "ValueList" : "SwitchSet");

        dio_osg_lexer_next(&reader.lexer);
        if (at_set && active-- <= 0)
            return dio_osg_read_list(&reader, DIO_KIND_DOUBLE);
    }
    return NULL;
}

static void finish_multi_switch(DioOsgReader *reader, DioOsgFrame *frame)
{
    g_autoptr(GBytes) flags = get_active_flags(frame->item.object);
    link_switched(reader, frame, flags, get_new_child_value(frame->item.object));
}

DioObject *dio_osg_replace_switch(DioOsgWriter *writer, DioObject *object)
{
    const DioSwitch *self = (DioSwitch *) object;
    if (!*dio_osg_peek_string(object, "foreign-class"))
        return NULL;

    g_autoptr(GBytes) values = get_active_flags(object);
    gsize count;
    const double *flags = dio_bytes_elements(values, sizeof(double), &count);
    gboolean same = TRUE;
    for (guint i = 0; i < self->group.children.length; i++)
        same &= is_on(self, i) == (i < count ? flags[i] != 0 : get_new_child_value(object));
    if (same)
        return NULL;

    dio_osg_lose(writer, object, _("its flags were changed, so it is written as a plain Switch"));
    return dio_osg_make_plain(object);
}

static void finish_sequence(DioOsgReader *reader, DioOsgFrame *frame)
{
    DioSequence *self = (DioSequence *) frame->item.object;
    gsize count;
    const double *times =
        dio_bytes_elements(((DioOsgList *) frame->item.draft)->numbers, sizeof(double), &count);
    double fallback = 1;

    dio_osg_kept_get_numbers(self, "defaultTime", "DefaultTime", &fallback, 1);
    dio_osg_wrap_drawables(reader, frame);
    const DioLinks *children = dio_osg_link_members(reader, frame, "children");
    for (guint i = 0; i < children->length; i++)
        dio_osg_set(reader, dio_links_at(children, i)->use, "duration",
                    &DIO_VALUE(DOUBLE, .number = i < count ? times[i] : fallback));
}

static void write_durations(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const DioSequence *self = (DioSequence *) job->object;
    const DioLinks *children = &self->group.children;
    g_autofree double *durations = g_new(double, children->length);

    if (self->start != 0)
        dio_osg_lose(writer, job->object, _("it starts at once, not at its start time"));
    if (children->length == 0)
        return;

    for (guint i = 0; i < children->length; i++)
        durations[i] = ((DioSequenceUse *) dio_links_at(children, i)->use)->duration;
    dio_osg_put_line(writer, row->keys[writer->syntax]);
    if (writer->syntax == DIO_OSGT)
        dio_osg_put_count(writer, children->length);
    dio_osg_put_list(writer, DIO_KIND_DOUBLE, durations, children->length, 1);
}

#define LOOP_WORDS "LOOP SWING"

/* OpenSceneGraph's default of 0 would show nothing for any time. */
static void read_speed(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    double speed;
    if (dio_osg_read_numbers(reader, &speed, 1) && speed > 0)
        dio_osg_set(reader, frame->item.object, "stretch", &DIO_VALUE(DOUBLE, .number = speed));
}

static void read_integer(DioOsgReader *reader, DioOsgFrame *frame, const char *name)
{
    DioObject *object = frame->item.object;
    dio_osg_read_field(reader, object, dio_object_find_field(object, name), &(DioOsgRow){0});
}

/* .osg has on two lines what .osgt has five keys for. */
static void read_interval(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    ((DioSequence *) frame->item.object)->loop =
        dio_osg_read_choice(reader, LOOP_WORDS) == DIO_SEQUENCE_SWING;
    read_integer(reader, frame, "first");
    read_integer(reader, frame, "last");
}

static void read_duration(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    read_speed(reader, frame, row);
    read_integer(reader, frame, "repeats");
}

static void write_interval(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const DioSequence *self = (DioSequence *) job->object;
    if (writer->syntax == DIO_OSGT)
        return;

    dio_osg_put_line(writer, "interval");
    dio_osg_put_choice(writer, LOOP_WORDS, self->loop);
    dio_osg_put_numbers(writer, (double[]){self->first, self->last}, 2);
    dio_osg_put_line(writer, "duration");
    dio_osg_put_numbers(writer, (double[]){self->stretch, self->repeats > 0 ? self->repeats : -1},
                        2);
}

static void write_repeats(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    if (writer->syntax == DIO_OSGT)
        dio_osg_write_field(writer, job->object, dio_object_find_field(job->object, row->field),
                            row);
}

static const DioOsgRow sequence_rows[] = {
    {{"frameTime", "TimeList"}, .read = dio_osg_read_number_list, .write = write_durations},
    {{"interval"}, .read = read_interval, .write = write_interval},
    {{"duration"}, .read = read_duration},
    {{NULL, "LoopMode"}, "loop", .words = {LOOP_WORDS}},
    {{NULL, "Begin"}, "first"},
    {{NULL, "End"}, "last"},
    {{NULL, "Speed"}, "stretch", .read = read_speed},
    {{NULL, "NumRepeats"}, "repeats", .usual = "0", .write = write_repeats},
    {{"defaultTime", "DefaultTime"}, .usual = "1"},
    {{"lastFrameTime", "LastFrameTime"}, .usual = "0"},
    {{"mode", "Mode"}, "playing", .words = {"STOP,PAUSE START,RESUME"}},
    {{"sync"}, .usual = "0"},
    {{"clearOnStop"}, .usual = "0"},
    {.kept = "Sync ClearOnStop"},
    {{NULL}},
};

const DioOsgClass dio_osg_group_classes[] = {
    {"Switch",
     DIO_ROLE_NODE,
     &dio_switch_type,
     {DIO_OSG_GROUP_ROWS, switch_rows},
     DIO_ROLE_NODE,
     DIO_OSG_LIST_DRAFT,
     .finish = finish_switch},
    {"osgSim::MultiSwitch MultiSwitch",
     DIO_ROLE_NODE,
     &dio_switch_type,
     {DIO_OSG_GROUP_ROWS},
     DIO_ROLE_NODE,
     DIO_CLASS_KEPT,
     .finish = finish_multi_switch},
    {"Sequence",
     DIO_ROLE_NODE,
     &dio_sequence_type,
     {DIO_OSG_GROUP_ROWS, sequence_rows},
     DIO_ROLE_NODE,
     .defaults = "interval LOOP 0 -1 duration 1 0 mode STOP",
     DIO_OSG_LIST_DRAFT,
     .finish = finish_sequence},
    {NULL},
};
