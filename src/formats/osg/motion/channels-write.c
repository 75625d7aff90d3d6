/* An Animation has one clock, and each of its channels one way between its keys. Keyframes that are
 * like that are written key for key; anything else is sampled. */
#include "core/probe.h"
#include "formats/osg/motion/writing.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const GPtrArray *drives;
    const DioOsgDrive *first;
    const DioOsgClock *clock;
    DioKind kind;
    DioProbe *probe; /* where anything but Keyframes drives it */
} Channel;

DioOsgClock dio_osg_get_clock(DioKeyframes *keys)
{
    const double *times = dio_keyframes_get_times(keys);
    return (DioOsgClock){times[0], times[dio_keyframes_count(keys) - 1], keys->speed, keys->loop};
}

gboolean dio_osg_has_channel_type(const DioOsgExport *export, DioKind kind, DioInterpolation how)
{
    g_autofree char *type = dio_osg_channel_make_type(kind, how);

    return type && (export->syntax != &dio_osg_osg_syntax ||
                    (how == DIO_INTERPOLATION_LINEAR && kind != DIO_KIND_MATRIX));
}

static guint count_numbers(DioKind kind)
{
    return (guint) (dio_kind_size(kind) / sizeof(double));
}

static void add_value(GArray *numbers, const DioValue *value, double factor)
{
    for (guint i = 0; i < count_numbers(value->kind); i++) {
        /* A project does not keep the sign of a zero, so a negative factor must not give it one. */
        const double number = factor < 0 && value->numbers[i] == 0 ? 0 : value->numbers[i] / factor;
        g_array_append_val(numbers, number);
    }
}

static void add_key(GArray *numbers, const DioOsgDrive *drive, double time, guint index)
{
    DioValue value;

    dio_keyframes_peek_key(drive->keys, index, &value);
    g_array_append_val(numbers, time);
    add_value(numbers, &value, drive->factor);
}

/* Takes @numbers. */
static DioOsgValue make_channel(const DioOsgDrive *drive, const char *type, GArray *numbers)
{
    return dio_osg_channel_new(type, drive->name, drive->aim,
                               dio_osg_packed(DIO_OSG_DOUBLE, dio_bytes_take_array(numbers)));
}

DioOsgValue dio_osg_restore_channel(const DioOsgDrive *drive)
{
    g_autoptr(GBytes) original =
        dio_osg_value_pack(dio_osg_value_item(&drive->noted, DIO_CHANNEL_KEYS), DIO_OSG_DOUBLE);
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(double));
    const guint count = dio_keyframes_count(drive->keys);
    DioOsgChannelNote note;
    gsize length;
    gconstpointer given = dio_bytes_elements(original, sizeof(double), &length);

    dio_osg_drive_get_note(drive, &note);
    g_array_append_vals(numbers, given, (guint) length);
    for (guint i = note.holds_before > 0; !original && i + (note.holds_after > 0) < count; i++)
        add_key(numbers, drive, dio_keyframes_get_times(drive->keys)[i], i);
    return make_channel(drive, dio_osg_channel_get(&drive->noted, DIO_CHANNEL_TYPE), numbers);
}

/* Whether it can be written key for key. */
static gboolean is_plain(const DioOsgExport *export, const Channel *self)
{
    DioKeyframes *keys = self->first->keys;

    if (self->drives->len > 1 || !keys || !dio_port_equal(self->first->target, self->first->port) ||
        dio_keyframes_get_kind(keys) != self->kind)
        return FALSE;

    const DioOsgClock own = dio_osg_get_clock(keys), *clock = self->clock;
    const DioInterpolation how = dio_keyframes_get_interpolation(keys, 0);
    if (dio_keyframes_count(keys) > 1 &&
        (keys->start != 0 || own.speed != clock->speed || own.loop != clock->loop ||
         (own.loop != DIO_LOOP_ONCE && (own.first != clock->first || own.last != clock->last))))
        return FALSE;

    for (guint i = 0; i < dio_keyframes_count(keys); i++) {
        DioValue value;
        dio_keyframes_peek_key(keys, i, &value);
        if (dio_keyframes_get_interpolation(keys, i) != how ||
            (value.kind == DIO_KIND_ROTATION && dio_rotation_is_angles(value.rotation)))
            return FALSE;
    }
    return dio_osg_has_channel_type(export, self->kind, how);
}

/* The two of the stretch after key @index. */
static void add_control_points(GArray *numbers, const DioOsgDrive *drive, guint index,
                               gboolean is_hold)
{
    DioKeyframes *keys = drive->keys;
    const double *times = dio_keyframes_get_times(keys);
    const guint next = is_hold ? index : MIN(index + 1, dio_keyframes_count(keys) - 1);

    for (gboolean leaving = TRUE; leaving >= FALSE; leaving--) {
        double slopes[DIO_MAX_TANGENT_SIZE];
        DioValue point;

        dio_keyframes_peek_key(keys, leaving ? index : next, &point);
        dio_keyframes_get_tangent(keys, leaving ? index : next, leaving, slopes);
        for (guint i = 0; i < dio_keyframes_tangent_size(keys); i++)
            point.numbers[i] += slopes[i] * (times[next] - times[index]) / (leaving ? 3 : -3);
        add_value(numbers, &point, drive->factor);
    }
}

static GArray *copy_keys(const Channel *self, DioInterpolation how)
{
    const double *times = dio_keyframes_get_times(self->first->keys);
    const guint count = dio_keyframes_count(self->first->keys);
    const DioOsgClock *clock = self->clock;
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(double));

    for (int i = count > 1 && times[0] > clock->first ? -1 : 0; i < (int) count; i++) {
        const double time = i < 0       ? clock->first
                            : count > 1 ? times[i]
                                        : CLAMP(times[0], clock->first, clock->last);

        add_key(numbers, self->first, time, (guint) MAX(i, 0));
        if (how == DIO_INTERPOLATION_CUBIC)
            add_control_points(numbers, self->first, (guint) MAX(i, 0), i < 0);
    }
    return numbers;
}

/* The whole field at the scene's @time, also while the clip is not active. */
static void evaluate(const Channel *self, double time, DioValue *out)
{
    const DioPort port = self->first->port;

    if (self->probe) {
        dio_probe_seek(self->probe, time);
        dio_object_peek(port.object, port.field, out);
    } else if (port.object) {
        dio_object_peek_authored(port.object, port.field, out);
    } else {
        dio_value_init(out, self->kind, FALSE);
    }
    for (guint i = 0; i < self->drives->len; i++) {
        const DioOsgDrive *drive = self->drives->pdata[i];
        g_auto(DioValue) value = {0};

        if (!drive->keys)
            continue;
        dio_value_init(&value, dio_keyframes_get_kind(drive->keys), FALSE);
        dio_keyframes_sample(drive->keys, dio_keyframes_get_key_time(drive->keys, time), &value);
        if (drive->target.component == DIO_WHOLE)
            dio_value_convert(&value, out->kind, out);
        else
            dio_value_set_component(out, (guint) drive->target.component,
                                    dio_value_get_component(&value, 0));
    }
}

static void read_sample(gpointer data, double time, double *out)
{
    const Channel *self = data;
    const int component = self->first->port.component;
    DioValue value;

    evaluate(self, time / self->clock->speed, &value);
    if (component != DIO_WHOLE)
        value.number = dio_value_get_component(&value, (guint) component);
    else if (value.kind == DIO_KIND_ROTATION)
        value.rotation = dio_rotation_from_quat(dio_rotation_to_quat(value.rotation));
    memcpy(out, value.numbers, dio_kind_size(self->kind));
}

static GArray *sample_keys(DioOsgExport *export, Channel *self)
{
    const DioOsgClock *clock = self->clock;
    const DioPort port = self->first->port;
    const double length = clock->last / clock->speed;
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(DioProbe) probe = NULL;
    DioSampledMotion sampling = {
        read_sample,  self,        count_numbers(self->kind),    self->kind == DIO_KIND_ROTATION,
        clock->first, clock->last, clock->loop == DIO_LOOP_LOOP, marks};

    for (guint i = 0; i < self->drives->len; i++) {
        const DioOsgDrive *drive = self->drives->pdata[i];

        dio_marks_add_upstream(marks, drive->source, length, clock->speed);
        if (!drive->keys && !probe)
            probe = self->probe = dio_probe_new(&port, 1);
    }
    if (probe)
        dio_osg_export_lose(export, port.object,
                            _("the first %.3g seconds of its motion are written, as a loop"),
                            length);

    GArray *numbers =
        dio_osg_sample(export, port.object ? port.object : self->first->source, &sampling);
    for (guint i = 1; port.component != DIO_WHOLE && i < numbers->len; i += 2)
        g_array_index(numbers, double, i) /= self->first->factor;
    self->probe = NULL;
    return numbers;
}

DioOsgValue dio_osg_write_channel(DioOsgExport *export, const GPtrArray *drives,
                                  const DioOsgClock *clock)
{
    const DioOsgDrive *first = drives->pdata[0];
    Channel self = {drives, first, clock,
                    first->port.object ? dio_port_get_kind(first->port)
                                       : dio_keyframes_get_kind(first->keys)};
    const gboolean plain = is_plain(export, &self);
    const DioInterpolation how =
        plain ? dio_keyframes_get_interpolation(first->keys, 0) : DIO_INTERPOLATION_LINEAR;
    g_autofree char *type = dio_osg_channel_make_type(self.kind, how);

    if (!dio_osg_has_channel_type(export, self.kind, how)) {
        dio_osg_export_lose(export, first->port.object ? first->port.object : first->source,
                            _("“%s” is left out"), type ? type : first->name);
        return dio_osg_nothing;
    }

    /* A channel links only to a target of its own precision. */
    const char *noted = dio_osg_channel_get(&first->noted, DIO_CHANNEL_TYPE);
    if (!first->port.object && g_str_has_prefix(noted, "Double") &&
        g_str_has_prefix(type, "Float")) {
        g_autofree char *single = type;
        type = g_strconcat("Double", single + strlen("Float"), NULL);
    }
    return make_channel(first, type, plain ? copy_keys(&self, how) : sample_keys(export, &self));
}
