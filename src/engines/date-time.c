#include "core/graph.h"
#include "core/problems.h"
#include "core/text.h"
#include "core/wire.h"
#include "engines/engine-fields.h"

#include <string.h>

typedef struct {
    DioObject object;
    char *format, *zone, *value;
    double time, hours, minutes, seconds;
    GTimeZone *time_zone; /* cache */
} DioDateTime;

/* Seconds from 1970 to beyond the last year that GDateTime has. */
#define FAR_OFF 1e12

static GTimeZone *find_zone(const DioDateTime *self)
{
    if (!self->zone || !*self->zone)
        return g_time_zone_new_local();
    /* GLib would read a path as a file of zone data. */
    if (g_path_is_absolute(self->zone) || strchr(self->zone, '.') || *self->zone == ':')
        return NULL;
    return g_time_zone_new_identifier(self->zone);
}

/* NULL outside the years 1 to 9999. */
static GDateTime *get_now(DioDateTime *self)
{
    const gint64 epoch = self->object.graph ? self->object.graph->epoch : 0;
    if (!(fabs(self->time) < FAR_OFF))
        return NULL;
    if (!self->time_zone)
        self->time_zone = find_zone(self);
    if (!self->time_zone)
        self->time_zone = g_time_zone_new_utc();

    g_autoptr(GDateTime) origin = g_date_time_new_from_unix_utc(0);
    g_autoptr(GDateTime) now =
        g_date_time_add(origin, epoch + llround(self->time * G_USEC_PER_SEC));
    return now ? g_date_time_to_timezone(now, self->time_zone) : NULL;
}

static char *format_time(const DioDateTime *self, GDateTime *now)
{
    return g_date_time_format(now, self->format ? dio_text_show(self->format) : "");
}

static void evaluate(DioObject *object)
{
    DioDateTime *self = (DioDateTime *) object;
    g_autoptr(GDateTime) now = get_now(self);

    g_free(self->value);
    self->value = now ? format_time(self, now) : NULL;
    self->seconds = now ? g_date_time_get_seconds(now) : 0;
    self->minutes = now ? g_date_time_get_minute(now) + self->seconds / 60 : 0;
    self->hours = now ? g_date_time_get_hour(now) + self->minutes / 60 : 0;
}

/* The text changes on the second at most, unless it shows fractions; the second hand sweeps. */
static double get_next_change(DioObject *object)
{
    DioDateTime *self = (DioDateTime *) object;
    g_autoptr(GDateTime) now = get_now(self);
    g_autoptr(GDateTime) next = now ? g_date_time_add(now, 1) : NULL;
    g_autofree char *next_text = next ? format_time(self, next) : NULL;
    double wait = now ? 1 - g_date_time_get_microsecond(now) / (double) G_USEC_PER_SEC : HUGE_VAL;

    for (const DioWire *wire = dio_object_get_wires_out(object); wire; wire = wire->next_out)
        if (wire->source.field->offset == offsetof(DioDateTime, seconds))
            wait = 0;
    return g_strcmp0(next_text, self->value) != 0 ? self->time : self->time + wait;
}

static void drop_zone(DioObject *object)
{
    g_clear_pointer(&((DioDateTime *) object)->time_zone, g_time_zone_unref);
}

static void changed(DioObject *object, const DioField *field)
{
    if (field->offset == offsetof(DioDateTime, zone))
        drop_zone(object);
}

static void check(DioObject *object, DioProblems *problems)
{
    const DioDateTime *self = (DioDateTime *) object;
    g_autoptr(GDateTime) any = g_date_time_new_from_unix_utc(0);
    g_autoptr(GTimeZone) zone = find_zone(self);
    g_autofree char *text = format_time(self, any);

    if (!text)
        dio_problems_add(problems, NULL, 0, object, _("%s: “%s” is not a date format"),
                         dio_object_get_handle(self), self->format);
    if (!zone)
        dio_problems_add(problems, NULL, 0, object, _("%s: there is no time zone “%s”"),
                         dio_object_get_handle(self), self->zone);
}

static const DioField fields[] = {
    /* xgettext:no-c-format */
    {DIO_FIELD("format", STRING, DioDateTime, format), .label = N_("Format"),
     .tooltip = N_("As for strftime: %Y year, %m month, %d day, %H hour, %M minute, %S second"),
     .initial_text = "%Y-%m-%d %H:%M:%S"},
    {DIO_FIELD("zone", STRING, DioDateTime, zone), .label = N_("Time Zone"),
     .tooltip = N_("Such as “Asia/Tokyo” or “UTC”; empty for this computer’s")},
    {DIO_FIELD_CLOCK(DioDateTime)},
    {DIO_FIELD_RESULT(STRING, DioDateTime)},
    {DIO_FIELD("hours", DOUBLE, DioDateTime, hours), .label = N_("Hours"),
     .tooltip = N_("Hours since midnight, for the hand of a clock"), .flags = DIO_FIELD_OUTPUT},
    {DIO_FIELD("minutes", DOUBLE, DioDateTime, minutes), .label = N_("Minutes"),
     .tooltip = N_("Minutes since the hour"), .flags = DIO_FIELD_OUTPUT},
    {DIO_FIELD("seconds", DOUBLE, DioDateTime, seconds), .label = N_("Seconds"),
     .tooltip = N_("Seconds since the minute"), .flags = DIO_FIELD_OUTPUT},
    {0},
};

const DioType dio_date_time_type = {
    DIO_TYPE("DateTime", DioDateTime, &dio_engine_type),
    .label = N_("Date/Time"),
    .description = N_("The date and time on the wall clock"),
    .icon = "dio-date-time-symbolic",
    .fields = fields,
    .klass =
        &(const DioEngineClass){.next_change = get_next_change, .flags = DIO_ENGINE_WALL_CLOCK},
    .finalize = drop_zone,
    .changed = changed,
    .check = check,
    .evaluate = evaluate,
};
