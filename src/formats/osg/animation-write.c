/* A path has one clock and straight lines between its points. Keyframes that are like that are
 * written key for key; anything else that moves a Transform is sampled. */
#include "core/wire.h"
#include "engines/engines.h"
#include "engines/keyframes.h"
#include "formats/osg/animation.h"
#include "formats/osg/rig/writing.h"
#include "scene/nodes/transform.h"

#include <glib/gi18n-lib.h>

#define SAMPLES_A_SECOND 30
#define MAX_SAMPLES 3600

typedef struct {
    DioTransform *transform;
    GPtrArray *keyframes;  /* all that are upstream */
    GArray *periods;       /* in seconds, of the other engines upstream that repeat */
    gboolean free_running; /* some user of the time is neither */
    gboolean direct;       /* every wire comes straight from Keyframes with nothing wired in */
    DioLoop loop;
    double start, speed;
    gboolean in_key_time; /* the times are those of the keys, and not the scene's */
    GArray *times;
} Motion;

gboolean dio_osg_path_takes(gconstpointer object, const DioField *field)
{
    return DIO_OBJECT(object)->type == &dio_transform_type &&
           !*dio_osg_peek_string(object, "foreign-class") &&
           dio_osg_words_find("translation rotation scale", field->name, strlen(field->name)) >= 0;
}

gboolean dio_osg_has_path(gconstpointer object)
{
    for (const DioWire *wire = dio_object_get_wires_in(object); wire; wire = wire->next_in) {
        if (dio_osg_path_takes(object, wire->target.field))
            return TRUE;
    }
    return FALSE;
}

/* Notes an engine that repeats by itself, and returns whether it is one. */
static gboolean add_period(Motion *self, DioObject *engine)
{
    const DioField *loop = dio_object_find_field(engine, "loop"),
                   *start = dio_object_find_field(engine, "start");
    DioValue how = DIO_VALUE(ENUM, .integer = DIO_LOOP_LOOP), from;

    if (!dio_engine_get_class(engine)->end || !start ||
        (!loop && engine->type != &dio_oscillator_type))
        return FALSE;
    if (loop)
        dio_object_peek(engine, loop, &how);
    dio_object_peek(engine, start, &from);

    const double period = dio_engine_get_class(engine)->end(engine) - from.number;
    if (how.integer == DIO_LOOP_ONCE || !(period > 0))
        return FALSE;
    g_array_append_val(self->periods, period);
    return TRUE;
}

static void find_clocks(Motion *self)
{
    g_autoptr(GPtrArray) upstream = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    g_ptr_array_add(upstream, self->transform);
    for (guint i = 0; i < upstream->len; i++) {
        DioObject *object = upstream->pdata[i];
        const DioField *time = object->type->info->time;

        if (object->type == &dio_keyframes_type &&
            dio_keyframes_count((DioKeyframes *) object) > 0 && !dio_object_is_driven(object, time))
            g_ptr_array_add(self->keyframes, object);
        else if (time && !dio_object_is_driven(object, time))
            self->free_running |= !add_period(self, object);

        for (const DioWire *wire = dio_object_get_wires_in(object); wire; wire = wire->next_in) {
            if (i == 0 && !dio_osg_path_takes(object, wire->target.field))
                continue;
            self->direct &= i == 0 && wire->source.object->type == &dio_keyframes_type &&
                            wire->source.component == DIO_WHOLE &&
                            wire->target.component == DIO_WHOLE &&
                            wire->source.field->flags & DIO_FIELD_OUTPUT &&
                            dio_port_get_kind(wire->source) == wire->target.field->kind;
            if (g_hash_table_add(seen, wire->source.object))
                g_ptr_array_add(upstream, wire->source.object);
        }
    }
}

static double first_time(DioKeyframes *keys)
{
    return dio_keyframes_get_times(keys)[0];
}

static double last_time(DioKeyframes *keys)
{
    return dio_keyframes_get_times(keys)[dio_keyframes_count(keys) - 1];
}

static gboolean share_clock(const GPtrArray *keyframes)
{
    DioKeyframes *a = keyframes->pdata[0];

    for (guint i = 1; i < keyframes->len; i++) {
        DioKeyframes *b = keyframes->pdata[i];
        if (a->loop != b->loop || a->start != b->start || a->speed != b->speed ||
            (a->loop != DIO_LOOP_ONCE &&
             (first_time(a) != first_time(b) || last_time(a) != last_time(b))))
            return FALSE;
    }
    return TRUE;
}

static gboolean is_straight(DioKeyframes *keys)
{
    for (guint i = 0; i < dio_keyframes_count(keys); i++) {
        DioValue value;
        dio_keyframes_peek_key(keys, i, &value);
        if ((value.kind == DIO_KIND_ROTATION && dio_rotation_is_angles(value.rotation)) ||
            dio_keyframes_get_interpolation(keys, i) != DIO_INTERPOLATION_LINEAR)
            return FALSE;
    }
    return TRUE;
}

void dio_osg_add_samples(GArray *times, double first, double last, double seconds)
{
    const guint count = (guint) CLAMP(ceil(seconds * SAMPLES_A_SECOND), 1, MAX_SAMPLES);
    for (guint i = 0; i <= count; i++) {
        const double time = first + (last - first) * i / count;
        g_array_append_val(times, time);
    }
}

gboolean dio_osg_jumps_to(DioKeyframes *keys, guint index)
{
    const double *times = dio_keyframes_get_times(keys);

    return index > 0 &&
           (times[index] == times[index - 1] ||
            dio_keyframes_get_interpolation(keys, index - 1) == DIO_INTERPOLATION_STEP);
}

static void plan_by_keys(Motion *self)
{
    const DioKeyframes *clock = self->keyframes->pdata[0];

    self->in_key_time = TRUE;
    self->loop = clock->loop;
    self->start = clock->start;
    self->speed = clock->speed;
    for (guint i = 0; i < self->keyframes->len; i++) {
        DioKeyframes *keys = self->keyframes->pdata[i];
        const double *times = dio_keyframes_get_times(keys);
        const double span = last_time(keys) - first_time(keys);

        g_array_append_vals(self->times, times, dio_keyframes_count(keys));
        if (!is_straight(keys))
            dio_osg_add_samples(self->times, first_time(keys), last_time(keys),
                                clock->speed != 0 ? span / fabs(clock->speed) : 0);

        /* A path cannot jump, but it can be very quick. */
        for (guint key = 1; key < dio_keyframes_count(keys); key++) {
            const double before = times[key] - 1e-6 * span;
            if (before > times[0] && dio_osg_jumps_to(keys, key))
                g_array_append_val(self->times, before);
        }
    }
}

/* The shortest time that holds a whole number of each period, or 0 if that is too long. */
static double find_common_period(const GArray *periods)
{
    const double *all = (const double *) (gconstpointer) periods->data;
    double longest = 0;

    for (guint i = 0; i < periods->len; i++)
        longest = MAX(longest, all[i]);
    for (int count = 1;
         count == 1 || (count < 100 && count * longest * SAMPLES_A_SECOND <= MAX_SAMPLES);
         count++) {
        guint i = 0;
        while (i < periods->len && fabs(remainder(count * longest, all[i])) < 1e-6 * all[i])
            i++;
        if (i == periods->len)
            return count * longest;
    }
    return 0;
}

/* Returns whether the samples cover all that ever happens. */
static gboolean plan_by_samples(Motion *self)
{
    double seconds = self->free_running ? DIO_OSG_FREE_RUNNING_SECONDS : 0;

    for (guint i = 0; i < self->keyframes->len; i++) {
        DioKeyframes *keys = self->keyframes->pdata[i];
        const double span =
            (last_time(keys) - first_time(keys)) * (keys->loop == DIO_LOOP_SWING ? 2 : 1);

        if (keys->speed != 0 && keys->loop == DIO_LOOP_ONCE)
            seconds = MAX(seconds, keys->start + last_time(keys) / keys->speed);
        else if (keys->speed != 0 && span > 0)
            g_array_append_val(self->periods, (double){span / fabs(keys->speed)});
    }

    const gboolean loops = self->free_running || self->periods->len > 0;
    const double period = find_common_period(self->periods);
    const gboolean is_whole = !loops || (seconds == 0 && period > 0);

    for (guint i = 0; i < self->periods->len; i++)
        seconds = MAX(seconds, g_array_index(self->periods, double, i));
    if (period > 0)
        seconds = period * ceil(seconds / period - 1e-9);
    self->loop = loops ? DIO_LOOP_LOOP : DIO_LOOP_ONCE;
    self->speed = 1;
    dio_osg_add_samples(self->times, 0, seconds, seconds);
    return is_whole;
}

static void sample_keys(const Motion *self, double time, DioPose *pose)
{
    for (const DioWire *wire = dio_object_get_wires_in(self->transform); wire;
         wire = wire->next_in) {
        DioKeyframes *keys = (DioKeyframes *) wire->source.object;
        const DioField *field = wire->target.field;
        DioValue value = {.kind = field->kind};

        if (!dio_osg_path_takes(self->transform, field) || dio_keyframes_count(keys) == 0)
            continue;
        dio_keyframes_sample(
            keys, self->in_key_time ? time : dio_keyframes_get_key_time(keys, time), &value);
        if (field->kind == DIO_KIND_ROTATION)
            pose->rotation = value.rotation;
        else
            *(strcmp(field->name, "scale") == 0 ? &pose->scale : &pose->translation) = value.vec3;
    }
}

static void sample(const Motion *self, double time, DioPose *pose)
{
    DioObject *object = DIO_OBJECT(self->transform);

    if (!self->direct) {
        dio_graph_set_time(object->graph, time);
        for (const DioWire *wire = dio_object_get_wires_in(object); wire; wire = wire->next_in)
            dio_object_peek(object, wire->target.field, &(DioValue){0});
    }
    dio_transform_get_pose(self->transform, pose);
    if (self->direct)
        sample_keys(self, time, pose);
}

static void write_point(DioOsgWriter *writer, double time, const DioPose *pose)
{
    const gboolean labelled = writer->syntax == DIO_OSGT;

    dio_osg_put_key(writer, "", "Time");
    dio_osg_put_number(writer, time);
    if (labelled) {
        dio_osg_put_open(writer);
        dio_osg_put_line(writer, "Position");
    }
    dio_osg_put_vec3(writer, pose->translation);
    if (labelled)
        dio_osg_put_line(writer, "Rotation");
    dio_osg_put_rotation(writer, pose->rotation);
    if (labelled)
        dio_osg_put_line(writer, "Scale");
    dio_osg_put_vec3(writer, pose->scale);
    if (labelled)
        dio_osg_put_close(writer);
}

static void write_path(DioOsgWriter *writer, const Motion *self)
{
    DioGraph *graph = DIO_OBJECT(self->transform)->graph;
    const double now = graph->time;
    double *times = (double *) (gpointer) self->times->data;
    const gsize count = dio_osg_sort_by_time(times, self->times->len, sizeof(double));
    DioPose pose;

    dio_osg_begin_part(writer, "AnimationPath", "AnimationPath");
    dio_osg_put_key(writer, "ControlPoints", "TimeControlPointMap");
    if (writer->syntax == DIO_OSGT)
        dio_osg_put_count(writer, count);
    dio_osg_put_open(writer);
    for (gsize i = 0; i < count; i++) {
        /* The end of a loop is its start again; the path needs what comes just before. */
        const gboolean wraps =
            !self->in_key_time && self->loop == DIO_LOOP_LOOP && i > 0 && i + 1 == count;
        sample(self, wraps ? times[i] * (1 - 1e-9) : times[i], &pose);
        write_point(writer, times[i], &pose);
    }
    dio_osg_put_close(writer);

    /* OpenSceneGraph divides by the period. */
    dio_osg_put_line(writer, "LoopMode");
    dio_osg_put_choice(writer, DIO_OSG_LOOP_WORDS, count > 1 ? (int) self->loop : DIO_LOOP_ONCE);
    dio_osg_end_part(writer, "AnimationPath");
    if (!self->direct)
        sample(self, now, &pose);
}

static void write_motion(DioOsgWriter *writer, const Motion *self)
{
    DioPose pose;

    if (writer->syntax == DIO_OSG) {
        dio_osg_put_line(writer, "UpdateCallbacks");
        dio_osg_put_open(writer);
    }
    dio_osg_begin_part(writer, "UpdateCallback", "AnimationPathCallback");
    write_path(writer, self);

    dio_transform_get_pose(self->transform, &pose);
    dio_osg_put_key(writer, "pivotPoint", "PivotPoint");
    dio_osg_put_vec3(writer, pose.pivot);
    dio_osg_put_key(writer, "timeOffset", "TimeOffset");
    dio_osg_put_number(writer, self->start);
    dio_osg_put_key(writer, "timeMultiplier", "TimeMultiplier");
    dio_osg_put_number(writer, self->speed);

    dio_osg_end_part(writer, "UpdateCallback");
    if (writer->syntax == DIO_OSG)
        dio_osg_put_close(writer);
}

void dio_osg_write_callback(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    if (dio_osg_write_rig_callback(writer, job))
        return;

    DioObject *source = g_hash_table_lookup(writer->animated, job->object);
    const gboolean was_kept =
        job->kept.syntax == writer->syntax && dio_osg_write_kept_row(writer, job, row);

    source = source ? source : job->object;
    if (!dio_osg_has_path(source))
        return;
    if (was_kept && writer->syntax == DIO_OSGT) {
        dio_osg_lose(writer, source,
                     _("it has an update callback already, so its animation is left out"));
        return;
    }

    g_autoptr(GPtrArray) keyframes = g_ptr_array_new();
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) periods = g_array_new(FALSE, FALSE, sizeof(double));
    Motion motion = {(DioTransform *) source, keyframes, periods, .direct = TRUE, .times = times};

    find_clocks(&motion);
    if (keyframes->len == 0 && periods->len == 0 && !motion.free_running) {
        dio_osg_lose(writer, source, _("its connections are written as fixed values"));
        return;
    }
    if (motion.direct && keyframes->len > 0 && share_clock(keyframes))
        plan_by_keys(&motion);
    else if (!plan_by_samples(&motion))
        dio_osg_lose(writer, source,
                     _("the first %.3g seconds of its motion are written, as a loop"),
                     g_array_index(times, double, times->len - 1));
    if (motion.loop != DIO_LOOP_ONCE && motion.start > 0)
        dio_osg_lose(writer, source, _("its loop does not wait for its start time"));
    write_motion(writer, &motion);
}
