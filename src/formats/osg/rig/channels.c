/* An Animation has one clock, and each of its channels one way between its keys. Keyframes that are
 * like that are written key for key; anything else is sampled. */
#include "core/probe.h"
#include "formats/osg/animation.h"
#include "formats/osg/rig/reading.h"
#include "formats/osg/rig/writing.h"
#include "formats/osg/stand-ins.h"

#include <glib/gi18n-lib.h>

typedef struct {
    double first, last, speed; /* the ends are in the time of the keys */
    DioLoop loop;
} Clock;

typedef struct {
    char *name, *target;
    DioPort port;   /* without an object if it drives nothing here */
    GArray *drives; /* a DioOsgDrive of the whole field comes first */
} Channel;

static void free_channel(gpointer data)
{
    Channel *self = data;

    g_free(self->name);
    g_free(self->target);
    g_array_unref(self->drives);
    g_free(self);
}

static Channel *add_channel(GPtrArray *channels, char *name, char *target, DioPort port)
{
    Channel *self = g_new(Channel, 1);

    *self = (Channel){name, target, port, g_array_new(FALSE, FALSE, sizeof(DioOsgDrive))};
    g_ptr_array_add(channels, self);
    return self;
}

/* Those of the elements in stacked-write.c. Only an angle has a channel of its own. */
static char *name_channel(const DioOsgPart *part, DioPort *port)
{
    static const char fields[] = "translation rotation scale matrix diffuse";
    static const char *const names[] = {"translate", "quaternion", "scale", "bindmatrix",
                                        "diffuse"};
    const int index = dio_osg_words_find(fields, port->field->name, strlen(port->field->name));

    if (index == 1 && dio_osg_part_has_angles(part, port->object))
        return g_strdup_printf("euler_%c", "xyz"[port->component]);
    port->component = DIO_WHOLE;
    return index < 0 ? g_strdup_printf("%u", part->number) : g_strdup(names[index]);
}

static void add_unlinked(GPtrArray *channels, const DioClip *clip)
{
    g_autoptr(GPtrArray) tracks = dio_clip_get_tracks(clip);

    for (guint i = 0; i < tracks->len; i++) {
        DioKeyframes *keys = tracks->pdata[i];
        DioOsgLexer lexer;

        if (!dio_osg_kept_find(keys, "Channel", "Channel", &lexer) ||
            dio_object_get_wires_out(keys) ||
            !dio_object_is_default(keys, dio_object_find_field(keys, "targets")))
            continue;

        char *name = dio_osg_lexer_dup(&lexer);
        dio_osg_lexer_next(&lexer);
        const Channel *channel = add_channel(channels, name, dio_osg_lexer_dup(&lexer),
                                             (DioPort){.component = DIO_WHOLE});
        g_array_append_val(channel->drives, ((DioOsgDrive){clip, keys, channel->port}));
    }
}

static GPtrArray *list_channels(DioOsgWriter *writer, const DioClip *clip)
{
    GPtrArray *channels = g_ptr_array_new_with_free_func(free_channel);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < writer->cast->drives->len; i++) {
        const DioOsgDrive *drive = &g_array_index(writer->cast->drives, DioOsgDrive, i);
        if ((drive->clip && !dio_clip_plays_with(clip, drive->clip)) ||
            (drive->keys && dio_keyframes_count(drive->keys) == 0))
            continue;

        const DioOsgPart *part = dio_osg_find_part(writer, drive->target.object);
        DioPort port = drive->target;
        g_autofree char *name = name_channel(part, &port);
        char *key = dio_osg_channel_key(part->name, name);
        Channel *channel = g_hash_table_lookup(known, key);

        if (!channel)
            channel = add_channel(channels, g_steal_pointer(&name), g_strdup(part->name), port);
        g_hash_table_replace(known, key, channel);
        g_array_insert_vals(channel->drives,
                            drive->target.component == DIO_WHOLE ? 0 : channel->drives->len, drive,
                            1);
    }
    for (guint i = 0; i < writer->cast->clips->len; i++)
        if (dio_clip_plays_with(clip, writer->cast->clips->pdata[i]))
            add_unlinked(channels, writer->cast->clips->pdata[i]);
    return channels;
}

static Clock get_own_clock(DioKeyframes *keys)
{
    const double *times = dio_keyframes_get_times(keys);
    return (Clock){times[0], times[dio_keyframes_count(keys) - 1], keys->speed, keys->loop};
}

/* That of the longest Keyframes, widened to take in those that play once beside them. */
static Clock find_clock(const GPtrArray *channels)
{
    Clock self = {0, DIO_OSG_FREE_RUNNING_SECONDS, 1, DIO_LOOP_LOOP};
    double longest = -1, first = HUGE_VAL, last = -HUGE_VAL;

    for (guint i = 0; i < channels->len; i++) {
        const GArray *drives = ((Channel *) channels->pdata[i])->drives;

        for (guint at = 0; at < drives->len; at++) {
            DioKeyframes *keys = g_array_index(drives, DioOsgDrive, at).keys;
            if (!keys || !(keys->speed > 0) || dio_keyframes_count(keys) == 0)
                continue;

            const Clock own = get_own_clock(keys);
            first = MIN(first, keys->start + own.first / own.speed);
            last = MAX(last, keys->start + own.last / own.speed);
            if ((own.last - own.first) / own.speed > longest) {
                longest = (own.last - own.first) / own.speed;
                self = own;
            }
        }
    }
    /* OpenSceneGraph plays from 0 for as long as the keys span. */
    if (longest >= 0 && self.loop == DIO_LOOP_ONCE)
        self = (Clock){MIN(first, 0) * self.speed, last * self.speed, self.speed, self.loop};
    return self;
}

static DioKind get_kind(const Channel *self)
{
    return self->port.object
               ? dio_port_get_kind(self->port)
               : dio_keyframes_get_kind(g_array_index(self->drives, DioOsgDrive, 0).keys);
}

/* The Keyframes that can be written key for key, or NULL. */
static DioKeyframes *find_plain_keys(const DioOsgWriter *writer, const Channel *self,
                                     const Clock *clock)
{
    const DioOsgDrive *drive = &g_array_index(self->drives, DioOsgDrive, 0);
    DioKeyframes *keys = drive->keys;

    if (self->drives->len > 1 || !keys || drive->target.component != self->port.component ||
        dio_keyframes_get_kind(keys) != get_kind(self))
        return NULL;

    const Clock own = get_own_clock(keys);
    const DioInterpolation how = dio_keyframes_get_interpolation(keys, 0);
    const gboolean is_smooth =
        get_kind(self) == DIO_KIND_ROTATION || get_kind(self) == DIO_KIND_MATRIX;
    if (dio_keyframes_count(keys) > 1 &&
        (keys->start != 0 || own.speed != clock->speed || own.loop != clock->loop ||
         (own.loop != DIO_LOOP_ONCE && (own.first != clock->first || own.last != clock->last))))
        return NULL;
    if (how != DIO_INTERPOLATION_LINEAR &&
        (writer->syntax == DIO_OSG || how > DIO_INTERPOLATION_CUBIC ||
         (how == DIO_INTERPOLATION_CUBIC && is_smooth) || get_kind(self) == DIO_KIND_MATRIX))
        return NULL;

    for (guint i = 0; i < dio_keyframes_count(keys); i++) {
        DioValue value;
        dio_keyframes_peek_key(keys, i, &value);
        if (dio_keyframes_get_interpolation(keys, i) != how ||
            (value.kind == DIO_KIND_ROTATION && dio_rotation_is_angles(value.rotation)))
            return NULL;
    }
    return keys;
}

static const char *get_class_prefix(const DioOsgWriter *writer, DioKind kind)
{
    switch (kind) {
    case DIO_KIND_DOUBLE:
        return "Float";
    case DIO_KIND_VEC2:
        return "Vec2";
    case DIO_KIND_VEC3:
        return "Vec3";
    case DIO_KIND_VEC4:
    case DIO_KIND_COLOR:
        return "Vec4";
    case DIO_KIND_ROTATION:
        return "Quat";
    default:
        return kind == DIO_KIND_MATRIX && writer->syntax == DIO_OSGT ? "Matrix" : NULL;
    }
}

static void begin_channel(DioOsgWriter *writer, const Channel *self, DioInterpolation how,
                          guint n_keys)
{
    const DioKind kind = get_kind(self);
    g_autofree char *name = g_strconcat(get_class_prefix(writer, kind),
                                        how == DIO_INTERPOLATION_STEP    ? "Step"
                                        : how == DIO_INTERPOLATION_CUBIC ? "CubicBezier"
                                        : kind == DIO_KIND_ROTATION      ? "SphericalLinear"
                                                                         : "Linear",
                                        "Channel", NULL);

    dio_osg_put_key(writer, "", "Type");
    dio_osg_put_word(writer, name);
    dio_osg_put_open(writer);
    dio_osg_put_key(writer, "name", "Name");
    dio_osg_put_string(writer, self->name);
    dio_osg_put_key(writer, "target", "TargetName");
    dio_osg_put_string(writer, self->target);
    dio_osg_put_key(writer, "Keyframes", "KeyFrameContainer TRUE");
    dio_osg_put_count(writer, n_keys);
    dio_osg_put_open(writer);
}

static void put_value(DioOsgWriter *writer, const Channel *self, const DioValue *value)
{
    if (value->kind == DIO_KIND_ROTATION)
        dio_osg_put_rotation(writer, value->rotation);
    else if (value->kind == DIO_KIND_MATRIX)
        dio_osg_put_matrix(writer, &value->matrix);
    else if (self->port.component != DIO_WHOLE)
        dio_osg_put_number(writer, DIO_RADIANS(value->number));
    else
        dio_osg_put_numbers(writer, value->numbers, dio_kind_components(value->kind));
}

static void put_key(DioOsgWriter *writer, const Channel *self, double time, const DioValue *value)
{
    dio_osg_put_key(writer, "key", "");
    dio_osg_put_number(writer, time);
    put_value(writer, self, value);
}

/* The two of the stretch after key @index. */
static void put_control_points(DioOsgWriter *writer, const Channel *self, DioKeyframes *keys,
                               guint index, gboolean is_hold)
{
    const double *times = dio_keyframes_get_times(keys);
    const guint next = is_hold ? index : MIN(index + 1, dio_keyframes_count(keys) - 1);

    for (gboolean leaving = TRUE; leaving >= FALSE; leaving--) {
        double slopes[DIO_MAX_TANGENT_SIZE];
        DioValue point;

        dio_keyframes_peek_key(keys, leaving ? index : next, &point);
        dio_keyframes_get_tangent(keys, leaving ? index : next, leaving, slopes);
        for (guint i = 0; i < dio_keyframes_tangent_size(keys); i++)
            point.numbers[i] += slopes[i] * (times[next] - times[index]) / (leaving ? 3 : -3);
        put_value(writer, self, &point);
    }
}

static void write_keys(DioOsgWriter *writer, const Channel *self, DioKeyframes *keys,
                       const Clock *clock)
{
    const DioInterpolation how = dio_keyframes_get_interpolation(keys, 0);
    const double *times = dio_keyframes_get_times(keys);
    const guint count = dio_keyframes_count(keys);
    const int n_holds = count > 1 && times[0] > clock->first;

    begin_channel(writer, self, how, count + (guint) n_holds);
    for (int i = -n_holds; i < (int) count; i++) {
        DioValue value;

        dio_keyframes_peek_key(keys, (guint) MAX(i, 0), &value);
        put_key(writer, self,
                i < 0       ? clock->first
                : count > 1 ? times[i]
                            : CLAMP(times[0], clock->first, clock->last),
                &value);
        if (how == DIO_INTERPOLATION_CUBIC)
            put_control_points(writer, self, keys, (guint) MAX(i, 0), i < 0);
    }
}

/* In the Animation's time: at a steady rate, at each key, and just before each jump. */
static GArray *list_sample_times(const Channel *self, const Clock *clock)
{
    GArray *times = g_array_new(FALSE, FALSE, sizeof(double));
    const double span = clock->last - clock->first;

    dio_osg_add_samples(times, clock->first, clock->last, span / clock->speed);
    for (guint i = 0; i < self->drives->len; i++) {
        DioKeyframes *keys = g_array_index(self->drives, DioOsgDrive, i).keys;

        for (guint key = 0; keys && keys->speed > 0 && key < dio_keyframes_count(keys); key++) {
            const double *own = dio_keyframes_get_times(keys);
            const double time = (keys->start + own[key] / keys->speed) * clock->speed;
            const double pair[] = {time, time - 1e-5 * span};

            if (pair[1] > clock->first && time < clock->last)
                g_array_append_vals(times, pair, dio_osg_jumps_to(keys, key) ? 2 : 1);
        }
    }
    return g_array_set_size(times,
                            (guint) dio_osg_sort_by_time(times->data, times->len, sizeof(double)));
}

static void sample(const Channel *self, DioProbe *probe, double time, DioValue *out)
{
    const DioPort port = self->port;

    if (probe) {
        dio_probe_seek(probe, time);
        dio_object_peek(port.object, port.field, out);
    } else if (port.object) {
        dio_object_peek_authored(port.object, port.field, out);
    } else {
        dio_value_init(out, get_kind(self), FALSE);
    }
    for (guint i = 0; i < self->drives->len; i++) {
        const DioOsgDrive *drive = &g_array_index(self->drives, DioOsgDrive, i);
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
    if (port.component != DIO_WHOLE)
        *out = DIO_VALUE(DOUBLE, .number = dio_value_get_component(out, (guint) port.component));
}

static void write_samples(DioOsgWriter *writer, const Channel *self, const Clock *clock)
{
    g_autoptr(GArray) times = list_sample_times(self, clock);
    g_autoptr(DioProbe) probe = NULL;

    for (guint i = 0; i < self->drives->len && !probe; i++)
        if (!g_array_index(self->drives, DioOsgDrive, i).keys)
            probe = dio_probe_new(&self->port, 1);
    if (probe)
        dio_osg_lose(writer, self->port.object,
                     _("the first %.3g seconds of its motion are written, as a loop"),
                     clock->last / clock->speed);

    begin_channel(writer, self, DIO_INTERPOLATION_LINEAR, times->len);
    for (guint i = 0; i < times->len; i++) {
        const double time = g_array_index(times, double, i);
        /* The end of a loop is its start again; the channel needs what comes just before. */
        const gboolean wraps = clock->loop == DIO_LOOP_LOOP && i > 0 && i + 1 == times->len;
        DioValue value;

        sample(self, probe, time / clock->speed * (wraps ? 1 - 1e-9 : 1), &value);
        put_key(writer, self, time, &value);
    }
}

static void put_duration(DioOsgWriter *writer, const Clock *clock)
{
    if (clock->speed == 1)
        return;
    dio_osg_put_key(writer, "duration", "Duration");
    dio_osg_put_number(writer, (clock->last - clock->first) / clock->speed);
}

static void write_settings(DioOsgWriter *writer, const DioClip *clip, const char *name,
                           const Clock *clock)
{
    static const DioOsgPlayMode modes[] = {DIO_OSG_STAY, DIO_OSG_LOOP, DIO_OSG_PPONG};
    const gboolean stops = clip && clock->loop == DIO_LOOP_ONCE &&
                           dio_osg_kept_get_choice(clip, "PlayMode", "PlayMode", "ONCE", -1) == 0;

    dio_osg_put_key(writer, "name", "Name");
    dio_osg_put_string(writer, name ? name : "Animation");
    if (writer->syntax == DIO_OSGT)
        put_duration(writer, clock);
    dio_osg_put_key(writer, "playmode", "PlayMode");
    dio_osg_put_choice(writer, DIO_OSG_PLAY_WORDS, stops ? DIO_OSG_ONCE : modes[clock->loop]);
    if (writer->syntax == DIO_OSG)
        put_duration(writer, clock);
}

static void write_animation(DioOsgWriter *writer, const DioClip *clip, const char *name)
{
    g_autoptr(GPtrArray) channels = list_channels(writer, clip);

    for (guint i = channels->len; i-- > 0;) {
        const Channel *channel = channels->pdata[i];
        DioKeyframes *keys = g_array_index(channel->drives, DioOsgDrive, 0).keys;
        const gboolean is_empty = keys && dio_keyframes_count(keys) == 0;

        if (get_class_prefix(writer, get_kind(channel)) && !is_empty)
            continue;
        if (!is_empty)
            dio_osg_lose_syntax(writer,
                                channel->port.object ? channel->port.object : DIO_OBJECT(keys),
                                "MatrixLinearChannel", DIO_OSGT);
        g_ptr_array_remove_index(channels, i);
    }

    const Clock clock = find_clock(channels);
    dio_osg_begin_part(writer, NULL, "osgAnimation::Animation");
    write_settings(writer, clip, name, &clock);
    dio_osg_begin_members(writer, &(DioOsgRow){{"num_channels", "Channels"}}, channels->len);
    for (guint i = 0; i < channels->len; i++) {
        DioKeyframes *keys = find_plain_keys(writer, channels->pdata[i], &clock);

        if (keys)
            write_keys(writer, channels->pdata[i], keys, &clock);
        else
            write_samples(writer, channels->pdata[i], &clock);
        dio_osg_put_close(writer);
        dio_osg_put_close(writer);
    }
    dio_osg_end_members(writer);
    dio_osg_end_part(writer, NULL);
}

void dio_osg_write_animations(DioOsgWriter *writer)
{
    GPtrArray *all = writer->cast->clips;
    g_autoptr(GPtrArray) others = g_ptr_array_copy(all, NULL, NULL);
    g_autoptr(GPtrArray) active = dio_clips_steal_active(others);
    g_autofree char *names = dio_clips_join_names(active);
    /* Clips that play together become the first Animation; otherwise the order is kept. */
    const gboolean has_lead = active->len > 1 || all->len == 0;
    const GPtrArray *clips = has_lead ? others : all;

    dio_osg_begin_members(writer, &(DioOsgRow){{"num_animations", "Animations"}},
                          clips->len + has_lead);
    if (has_lead)
        write_animation(writer, active->len ? active->pdata[0] : NULL, names);
    for (guint i = 0; i < clips->len; i++)
        write_animation(writer, clips->pdata[i], DIO_OBJECT(clips->pdata[i])->name);
    dio_osg_end_members(writer);
}
