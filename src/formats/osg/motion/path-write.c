/* A path has one clock and straight lines between its points. Keyframes that are like that are
 * written key for key; anything else that moves a Transform is sampled. */
#include "core/probe.h"
#include "formats/osg/classes/transforms.h"
#include "formats/osg/motion/timing.h"
#include "formats/osg/motion/writing.h"

#include <glib/gi18n-lib.h>

#define FEWEST_SAMPLES 64

typedef struct {
    DioTransform *transform;
    DioOsgTiming *timing;
    DioLoop loop;
    double start, speed;
    gboolean in_key_time; /* the times are those of the keys, and not the scene's */
    double first, last;
    DioProbe *probe; /* unless it is direct */
} Motion;

gboolean dio_osg_path_takes(gconstpointer object, const DioField *field)
{
    return DIO_OBJECT(object)->type == &dio_transform_type &&
           !dio_object_get_foreign_class(object) &&
           g_strv_contains((const char *const[]){"translation", "rotation", "scale", NULL},
                           field->name);
}

gboolean dio_osg_has_path(gconstpointer object)
{
    for (const DioWire *wire = dio_object_get_wires_in(object); wire; wire = wire->next_in) {
        if (dio_osg_path_takes(object, wire->target.field))
            return TRUE;
    }
    return FALSE;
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

static gboolean has_jump(DioKeyframes *keys)
{
    const double *times = dio_keyframes_get_times(keys);

    for (guint i = 1; i < dio_keyframes_count(keys); i++)
        if (times[i] <= times[i - 1])
            return TRUE;
    return FALSE;
}

/* Lists the times of all the keys, and returns whether straight lines between those are true. */
static gboolean plan_by_keys(Motion *self, GArray *times)
{
    const DioKeyframes *clock = self->timing->keyframes->pdata[0];
    gboolean straight = TRUE;

    self->in_key_time = TRUE;
    self->loop = clock->loop;
    self->start = clock->start;
    self->speed = clock->speed;
    for (guint i = 0; i < self->timing->keyframes->len; i++) {
        DioKeyframes *keys = self->timing->keyframes->pdata[i];

        g_array_append_vals(times, dio_keyframes_get_times(keys), dio_keyframes_count(keys));
        straight &= is_straight(keys) && !has_jump(keys);
    }
    g_array_set_size(times, (guint) dio_osg_sort_by_time(times->data, times->len, sizeof(double)));
    self->first = g_array_index(times, double, 0);
    self->last = g_array_index(times, double, times->len - 1);
    return straight;
}

/* At a key, its very numbers. */
static void sample_keys(DioKeyframes *keys, double key_time, DioValue *out)
{
    const int index = dio_keyframes_find(keys, key_time);

    if (index >= 0 && dio_keyframes_get_times(keys)[index] == key_time)
        dio_keyframes_peek_key(keys, (guint) index, out);
    else
        dio_keyframes_sample(keys, key_time, out);
}

static DioOsgPoint get_point(const Motion *self, double time)
{
    const DioTransform *transform = self->transform;

    if (self->probe)
        dio_probe_seek(self->probe, time);

    DioOsgPoint point = {time, transform->translation, transform->rotation, transform->scale};
    for (const DioWire *wire = dio_object_get_wires_in(transform); wire && self->timing->direct;
         wire = wire->next_in) {
        DioKeyframes *keys = (DioKeyframes *) wire->source.object;
        const DioField *field = wire->target.field;
        DioValue value = {.kind = field->kind};

        if (!dio_osg_path_takes(transform, field) || dio_keyframes_count(keys) == 0)
            continue;
        sample_keys(keys, self->in_key_time ? time : dio_keyframes_get_key_time(keys, time),
                    &value);
        memcpy((char *) &point + dio_osg_point_offsets[field - dio_transform_type.fields],
               value.numbers, dio_kind_size(field->kind));
    }
    if (dio_rotation_is_angles(point.rotation))
        point.rotation = dio_rotation_from_quat(dio_rotation_to_quat(point.rotation));
    return point;
}

/* The numbers of a sample. */
typedef struct {
    DioQuat rotation;
    DioVec3 translation, scale;
} Sample;

static void read_sample(gpointer data, double time, double *out)
{
    const DioOsgPoint point = get_point(data, time);

    memcpy(out, &(Sample){dio_rotation_to_quat(point.rotation), point.translation, point.scale},
           sizeof(Sample));
}

GArray *dio_osg_sample(DioOsgExport *export, gconstpointer object, DioSampledMotion *sampling)
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(double));
    /* It is not known how many are still to come, so each may have a share of what is left. */
    const gsize share =
        (DIO_MAX_TOTAL_SAMPLES - MIN(export->n_samples, DIO_MAX_TOTAL_SAMPLES)) / 32;

    sampling->limit = (guint) CLAMP(share, FEWEST_SAMPLES, DIO_MAX_SAMPLES);
    if (!dio_sample(sampling, times, values))
        dio_osg_export_lose(export, object, DIO_TOO_MUCH_MOTION);
    export->n_samples += times->len;
    for (gsize i = 0; i < times->len; i++) {
        g_array_append_val(keys, g_array_index(times, double, i));
        g_array_append_vals(keys, &g_array_index(values, double, i * sampling->width),
                            sampling->width);
    }
    return keys;
}

static void sample_points(DioOsgExport *export, Motion *self, GArray *marks, GArray *points)
{
    DioSampledMotion sampling = {read_sample,
                                 self,
                                 sizeof(Sample) / sizeof(double),
                                 TRUE,
                                 self->first,
                                 self->last,
                                 !self->in_key_time && self->loop == DIO_LOOP_LOOP,
                                 marks};
    DioPort ports[G_N_ELEMENTS(dio_osg_point_offsets)];

    for (gsize i = 0; i < G_N_ELEMENTS(ports); i++)
        ports[i] = (DioPort){DIO_OBJECT(self->transform), &dio_transform_type.fields[i], DIO_WHOLE};
    if (!self->in_key_time)
        dio_marks_add_upstream(marks, DIO_OBJECT(self->transform), self->last, 1);

    self->probe = self->timing->direct ? NULL : dio_probe_new(ports, G_N_ELEMENTS(ports));
    g_autoptr(GArray) keys = dio_osg_sample(export, self->transform, &sampling);

    for (guint i = 0; i < keys->len; i += 1 + sampling.width) {
        const Sample *sample = (const Sample *) &g_array_index(keys, double, i + 1);
        const DioOsgPoint point = {g_array_index(keys, double, i), sample->translation,
                                   dio_rotation_from_quat(sample->rotation), sample->scale};

        g_array_append_val(points, point);
    }
    g_clear_pointer(&self->probe, dio_probe_free);
}

void dio_osg_lose_later_motion(DioOsgExport *export, gconstpointer object, double seconds)
{
    dio_osg_export_lose(export, object,
                        _("the first %.3g seconds of its motion are written, as a loop"), seconds);
}

/* Fills @points, unless nothing upstream changes with the time. */
static void list_points(DioOsgExport *export, Motion *self, GArray *points)
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    gboolean straight = FALSE;

    dio_osg_timing_add(self->timing, DIO_OBJECT(self->transform), dio_osg_path_takes);
    if (!dio_osg_timing_runs(self->timing))
        return;
    if (self->timing->direct && dio_osg_timing_has_one_clock(self->timing))
        straight = plan_by_keys(self, times);
    else if (!dio_osg_timing_measure(self->timing, &self->last, &self->loop))
        dio_osg_lose_later_motion(export, self->transform, self->last);
    if (!straight)
        sample_points(export, self, times, points);
    for (guint i = 0; straight && i < times->len; i++) {
        const DioOsgPoint point = get_point(self, g_array_index(times, double, i));
        g_array_append_val(points, point);
    }
}

static gboolean are_equal(const DioOsgRecord *a, const DioOsgRecord *b)
{
    gboolean equal = a->klass == b->klass && a->n_entries == b->n_entries;

    for (const DioOsgEntry *entry = a->entries; equal && entry && entry < a->entries + a->n_entries;
         entry++)
        equal = dio_osg_value_equal(&entry->value, dio_osg_record_get_value(b, entry->property));
    return equal;
}

/* Where the file had a path that was met before, the last equal one takes its place. */
static void share_path(DioOsgExport *export, gconstpointer transform, DioOsgRecord *callback,
                       double digest)
{
    DioOsgRecord *path = dio_osg_record_get_record(callback, "AnimationPath");
    /* No data has an odd address. */
    gpointer key = GSIZE_TO_POINTER((gsize) (guint64) digest | 1);
    DioOsgRecord *known = g_hash_table_lookup(export->parts, key);

    if (known && dio_osg_has_kept(transform, "shared") && are_equal(known, path))
        dio_osg_record_set(callback, "AnimationPath", dio_osg_object(dio_osg_record_ref(known)));
    else
        g_hash_table_insert(export->parts, key, dio_osg_record_ref(path));
}

gboolean dio_osg_write_path(DioOsgExport *export, DioOsgJob *job, DioObject *transform,
                            DioOsgRecord *callback)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(DioOsgPoint));
    g_auto(DioOsgTiming) timing = dio_osg_timing_new();
    Motion self = {(DioTransform *) transform, &timing, .speed = 1};
    DioPose pose;

    list_points(export, &self, points);
    if (points->len == 0) {
        dio_osg_export_lose(export, transform, _("its connections are written as fixed values"));
        return FALSE;
    }
    if (dio_osg_get_start(dio_osg_record_get_number(callback, "TimeOffset"), self.loop,
                          self.last - self.first, self.speed) != self.start) {
        dio_osg_record_set(callback, "TimeOffset", dio_osg_number(self.start));
        if (self.loop != DIO_LOOP_ONCE && self.start > 0)
            dio_osg_export_lose(export, transform, _("its loop does not wait for its start time"));
    }
    dio_transform_get_pose(self.transform, &pose);
    dio_osg_record_set(callback, "PivotPoint", dio_osg_vec3(pose.pivot));
    dio_osg_record_set(callback, "TimeMultiplier", dio_osg_number(self.speed));

    if (export->notes_sharing && job->object == transform && !dio_osg_has_kept(transform, "rest") &&
        dio_osg_record_is(job->record, "osg::MatrixTransform")) {
        const DioPose rest = dio_osg_get_rest_pose(dio_osg_get_authored_pose(transform));
        dio_osg_record_set(job->record, "Matrix", dio_osg_make_matrix(&rest));
    }
    dio_osg_restore_rest(job->record, transform,
                         dio_osg_digest_path((const DioOsgPoint *) points->data, pose.pivot));
    if (dio_osg_has_kept(transform, "variance"))
        dio_osg_record_set(job->record, "DataVariance",
                           dio_osg_number(dio_osg_get_noted_number(transform, "variance", 0)));
    else
        dio_osg_record_set_word(job->record, "DataVariance", "DYNAMIC");

    if (!dio_osg_record_get_record(callback, "AnimationPath"))
        dio_osg_record_set(callback, "AnimationPath",
                           dio_osg_object(dio_osg_record_new_named("osg::AnimationPath")));

    DioOsgRecord *path = dio_osg_record_get_record(callback, "AnimationPath");
    const double digest = dio_osg_digest_numbers(
        0, (const double *) points->data, points->len * sizeof(DioOsgPoint) / sizeof(double));

    dio_osg_record_set_word(path, "LoopMode", dio_osg_loop_words[self.loop]);
    dio_osg_record_set(
        path, "TimeControlPointMap",
        dio_osg_packed(DIO_OSG_DOUBLE, dio_bytes_take_array(g_steal_pointer(&points))));
    share_path(export, transform, callback, digest);
    return TRUE;
}
