/* Keyframes that glTF can hold, written key for key. */
#include "formats/export/motion/track.h"

#include "core/wire.h"
#include "scene/nodes/transform.h"
#include "scene/rig/rigged-shape.h"

/* Keyframes that give some of the numbers of a value. */
typedef struct {
    DioKeyframes *keys;
    guint first;
} Lane;

typedef struct {
    GArray *lanes;
    DioKeyframes *lead; /* the first lane's, whose timing all share */
    DioTrack *track;
    double *key; /* three values: the tangent in, the value, the tangent out */
    guint width;
} Copy;

static gboolean is_plain(DioKeyframes *keys)
{
    const DioInterpolation how = dio_keyframes_get_interpolation(keys, 0);

    for (guint i = 1; i + 1 < dio_keyframes_count(keys); i++)
        if (dio_keyframes_get_interpolation(keys, i) != how)
            return FALSE;
    return dio_keyframes_count(keys) > 0 && how <= DIO_INTERPOLATION_CUBIC && keys->speed > 0 &&
           !dio_object_get_wires_in(keys);
}

static gboolean run_together(DioKeyframes *a, DioKeyframes *b)
{
    return a->start == b->start && a->speed == b->speed && a->loop == b->loop &&
           dio_keyframes_get_interpolation(a, 0) == dio_keyframes_get_interpolation(b, 0) &&
           dio_keyframes_count(a) == dio_keyframes_count(b) &&
           memcmp(dio_keyframes_get_times(a), dio_keyframes_get_times(b),
                  dio_keyframes_count(a) * sizeof(double)) == 0;
}

/* Adds a lane for each wire into the field; FALSE if one is from anything but plain Keyframes. */
static gboolean add_lanes(Copy *self, gpointer object, const char *name, guint first)
{
    const DioField *field = dio_object_find_field(object, name);

    for (const DioWire *wire = dio_object_get_wires_in(object); wire; wire = wire->next_in) {
        const gboolean whole = wire->target.component == DIO_WHOLE;
        const Lane lane = {(DioKeyframes *) wire->source.object,
                           first + (whole ? 0 : wire->target.component)};

        if (wire->target.field != field)
            continue;
        if (wire->source.object->type != &dio_keyframes_type ||
            !dio_port_equal(wire->source, dio_port(lane.keys, "value")) ||
            dio_keyframes_get_kind(lane.keys) != dio_port_get_kind(wire->target) ||
            (!whole && field->kind == DIO_KIND_ROTATION) || !is_plain(lane.keys) ||
            (self->lead && !run_together(self->lead, lane.keys)))
            return FALSE;
        self->lead = lane.keys;
        /* Wires to components apply on top of one to the whole field. */
        g_array_insert_val(self->lanes, whole ? 0 : self->lanes->len, lane);
    }
    return TRUE;
}

static gboolean find_lanes(Copy *self, const DioMover *mover)
{
    static const char *const names[] = {"translation", "rotation", "scale"};

    /* A joint's limits come between its keys and what it does. */
    if (mover->move != DIO_MOVE_WEIGHTS)
        return mover->move <= DIO_MOVE_SCALE &&
               dio_object_is_a(mover->source, &dio_transform_type) &&
               add_lanes(self, mover->source, names[mover->move], 0);

    const DioLinks *weights = &((const DioRiggedShape *) mover->source)->weights;
    for (guint i = 0; i < MIN(weights->length, self->width); i++)
        if (!add_lanes(self, dio_links_target(weights, i), "weight", i))
            return FALSE;
    return TRUE;
}

static DioQuat sample_rotation(DioKeyframes *keys, double key_time)
{
    DioValue value = DIO_VALUE(ROTATION, .rotation = {0, 0, 0, 1});
    dio_keyframes_sample(keys, key_time, &value);
    return dio_rotation_to_quat(value.rotation);
}

/* glTF turns the short way between quaternions, which keys of angles do only now and then. */
static gboolean turns_as_quaternions(DioKeyframes *keys, DioInterpolation how)
{
    const double *times = dio_keyframes_get_times(keys);
    DioValue from, to;

    for (guint i = 0; how != DIO_INTERPOLATION_STEP && i + 1 < dio_keyframes_count(keys); i++) {
        dio_keyframes_peek_key(keys, i, &from);
        dio_keyframes_peek_key(keys, i + 1, &to);
        const gboolean angles =
            dio_rotation_is_angles(from.rotation) || dio_rotation_is_angles(to.rotation);
        if (how == DIO_INTERPOLATION_CUBIC && (angles || dio_keyframes_has_auto_tangents(keys, i) ||
                                               dio_keyframes_has_auto_tangents(keys, i + 1)))
            return FALSE;
        if (!angles || times[i] == times[i + 1])
            continue;

        /* An odd share, so that no whole number of turns comes out the same. */
        const double t = 1 / G_PI;
        const DioQuat start = dio_rotation_to_quat(from.rotation),
                      end = dio_rotation_to_quat(to.rotation);
        const DioQuat a = sample_rotation(keys, times[i] + t * (times[i + 1] - times[i]));
        const DioQuat b = dio_quat_slerp(start, end, t);
        if (fabs(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w) < 1 - 1e-10 ||
            fabs(start.x * end.x + start.y * end.y + start.z * end.z + start.w * end.w) < 1e-3)
            return FALSE;
    }
    return TRUE;
}

/* Adds key @index or, where that is -1, the value at @key_time. */
static void add_key(Copy *self, double time, int index, double key_time)
{
    const gboolean cubic = self->track->interpolation == DIO_INTERPOLATION_CUBIC;

    for (guint i = 0; i < self->lanes->len; i++) {
        const Lane *lane = &g_array_index(self->lanes, Lane, i);
        const guint size = dio_keyframes_tangent_size(lane->keys);
        DioValue value = {.kind = dio_keyframes_get_kind(lane->keys)};
        double slopes[DIO_MAX_TANGENT_SIZE];

        if (index < 0)
            dio_keyframes_sample(lane->keys, key_time, &value);
        else
            dio_keyframes_peek_key(lane->keys, index, &value);
        if (value.kind == DIO_KIND_ROTATION)
            value.rotation = dio_rotation_from_quat(dio_rotation_to_quat(value.rotation));
        memcpy(self->key + self->width + lane->first, value.numbers, size * sizeof(double));
        for (guint side = 0; cubic && side < 2; side++) {
            dio_keyframes_get_tangent(lane->keys, index, side == 1, slopes);
            for (guint c = 0; c < size; c++)
                self->key[2 * side * self->width + lane->first + c] = slopes[c] * lane->keys->speed;
        }
    }
    dio_track_add(self->track, time, self->key + (cubic ? 0 : self->width));
}

/* Adds the value where the clip cuts between two keys, which a cubic track cannot have. */
static gboolean add_cut(Copy *self, double time)
{
    if (self->track->interpolation == DIO_INTERPOLATION_CUBIC)
        return FALSE;
    add_key(self, time, -1, dio_keyframes_get_key_time(self->lead, time));
    return TRUE;
}

static gboolean add_passes(Copy *self, double length, guint limit)
{
    DioKeyframes *keys = self->lead;
    const double *times = dio_keyframes_get_times(keys);
    const guint count = dio_keyframes_count(keys);
    const double first = times[0], span = times[count - 1] - first;
    const gboolean repeats = keys->loop != DIO_LOOP_ONCE && span > 0;
    const double begin = MAX(keys->start, 0), slack = 1e-6 * MAX(length, 1);
    const double lowest = repeats ? floor(((begin - keys->start) * keys->speed - first) / span) : 0;
    const double n_passes =
        repeats ? ceil(((length - slack - keys->start) * keys->speed - first) / span) - lowest : 1;
    gboolean cut = FALSE;

    if (!(n_passes >= 1) || (n_passes > 1 && n_passes * count > limit))
        return FALSE;
    for (guint p = 0; p < (guint) n_passes; p++) {
        const gboolean back = keys->loop == DIO_LOOP_SWING && fmod(lowest + p, 2) != 0;
        if (back && self->track->interpolation != DIO_INTERPOLATION_LINEAR)
            return FALSE;
        for (guint k = 0; k < count; k++) {
            const guint index = back ? count - 1 - k : k;
            const double into = back ? first + span - times[index] : times[index] - first;
            const double time = keys->start + (first + (lowest + p) * span + into) / keys->speed;

            if (time < begin) {
                cut = TRUE;
                continue;
            }
            if (cut && time > begin && !add_cut(self, begin))
                return FALSE;
            cut = FALSE;
            if (repeats && time > length + slack)
                return add_cut(self, length);
            add_key(self, time, (int) index, 0);
        }
    }
    return !cut || add_cut(self, begin);
}

DioTrack *dio_mover_copy_keys(const DioMover *mover, double length, guint limit)
{
    g_autoptr(GArray) lanes = g_array_new(FALSE, FALSE, sizeof(Lane));
    Copy self = {lanes, .width = dio_mover_get_width(mover)};

    if (!find_lanes(&self, mover) || !self.lead)
        return NULL;
    /* glTF has no cubic track of one key. */
    const DioInterpolation how = dio_keyframes_count(self.lead) > 1
                                     ? dio_keyframes_get_interpolation(self.lead, 0)
                                     : DIO_INTERPOLATION_STEP;
    if (mover->move == DIO_MOVE_ROTATION && !turns_as_quaternions(self.lead, how))
        return NULL;

    g_autoptr(DioTrack) track = self.track = dio_track_new(how, self.width);
    g_autofree double *key = self.key = g_new0(double, (gsize) 3 * self.width);
    dio_mover_read(mover, key + self.width);
    if (!add_passes(&self, length, limit) ||
        (how == DIO_INTERPOLATION_CUBIC && track->times->len < 2))
        return NULL;
    return g_steal_pointer(&track);
}
