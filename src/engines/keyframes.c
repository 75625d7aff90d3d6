#include "engines/keyframes.h"

#include "core/problems.h"
#include "engines/clip.h"
#include "engines/engine-fields.h"

#include <string.h>

#define FOR_EVER 1e100
#define ROUNDING 1e-12

void dio_keyframes_take_keys(DioKeyframes *self, DioKind kind, GBytes *times, GBytes *values)
{
    self->value_type = dio_value_type_for_kind(kind);
    dio_value_init(&self->value, kind, FALSE);
    dio_value_init(&self->values, kind, TRUE);
    self->times = times;
    self->values.array = values;
}

DioKind dio_keyframes_get_kind(const DioKeyframes *self)
{
    return self->values.kind;
}

void dio_keyframes_peek_key(const DioKeyframes *self, guint index, DioValue *out)
{
    dio_value_peek_element(&self->values, index, out);
}

guint dio_keyframes_count(DioKeyframes *self)
{
    if (G_UNLIKELY(!self->key_times)) {
        gsize n_times, n_values;
        self->key_times = dio_bytes_elements(self->times, sizeof(double), &n_times);
        self->key_values =
            dio_bytes_elements(self->values.array, dio_kind_size(self->values.kind), &n_values);
        self->n_keys = MIN(n_times, n_values);
    }
    return self->n_keys;
}

const double *dio_keyframes_get_times(DioKeyframes *self)
{
    dio_keyframes_count(self);
    return self->key_times;
}

int dio_keyframes_find(DioKeyframes *self, double time)
{
    guint low = 0, high = dio_keyframes_count(self);
    while (low < high) {
        const guint middle = low + (high - low) / 2;
        if (self->key_times[middle] <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return (int) low - 1;
}

double dio_keyframes_get_key_time(DioKeyframes *self, double time)
{
    const guint n_keys = dio_keyframes_count(self);
    time = dio_time_since(time, self->start) * self->speed;
    return n_keys ? dio_loop_fold(self->loop, time, self->key_times[0], self->key_times[n_keys - 1])
                  : time;
}

int dio_keyframes_get_easing(const DioKeyframes *self, guint index)
{
    gsize length;
    const gint32 *easings = dio_bytes_elements(self->easings, sizeof(gint32), &length);
    return index < length ? easings[index] : 0;
}

DioInterpolation dio_keyframes_get_interpolation(DioKeyframes *self, guint index)
{
    const int easing = dio_keyframes_get_easing(self, index);
    return easing > 0 ? easing - 1 : self->interpolation;
}

guint dio_keyframes_tangent_size(const DioKeyframes *self)
{
    const DioKind kind = self->values.kind;
    if (!dio_kind_blends(kind) || kind == DIO_KIND_MATRIX)
        return 0;
    return kind == DIO_KIND_ROTATION ? 4 : dio_kind_components(kind);
}

static const double *find_tangent(DioKeyframes *self, guint index, gboolean leaving)
{
    const gsize size = dio_keyframes_tangent_size(self);
    gsize n_slopes, n_marks;
    const double *slopes = dio_bytes_elements(leaving ? self->out_tangents : self->in_tangents,
                                              sizeof(double), &n_slopes);
    const gboolean *marks = dio_bytes_elements(self->auto_tangents, sizeof(gboolean), &n_marks);

    if (size == 0 || (index + 1) * size > n_slopes || (index < n_marks && marks[index]))
        return NULL;
    return slopes + index * size;
}

gboolean dio_keyframes_has_auto_tangents(DioKeyframes *self, guint index)
{
    return !find_tangent(self, index, TRUE) && !find_tangent(self, index, FALSE);
}

static gconstpointer get_element(const DioKeyframes *self, guint index)
{
    return self->key_values + index * dio_kind_size(self->values.kind);
}

/* The numbers that a curve runs through. A rotation takes the form of the one at key @like. */
static void get_point(const DioKeyframes *self, guint index, guint like, gboolean short_way,
                      double *point)
{
    gconstpointer element = get_element(self, index);

    if (self->values.kind == DIO_KIND_INT) {
        point[0] = *(const gint32 *) element;
    } else if (self->values.kind != DIO_KIND_ROTATION) {
        memcpy(point, element, dio_kind_size(self->values.kind));
    } else if (dio_rotation_is_angles(*(const DioRotation *) get_element(self, like))) {
        const DioVec3 angles = dio_rotation_to_angles(*(const DioRotation *) element);
        memcpy(point, &(DioVec4){angles.x, angles.y, angles.z, 0}, sizeof(DioVec4));
    } else {
        const DioQuat q = dio_rotation_to_quat(*(const DioRotation *) element);
        const DioQuat r = dio_rotation_to_quat(*(const DioRotation *) get_element(self, like));
        const double s = short_way && q.x * r.x + q.y * r.y + q.z * r.z + q.w * r.w < 0 ? -1 : 1;
        memcpy(point, &(DioQuat){s * q.x, s * q.y, s * q.z, s * q.w}, sizeof(DioQuat));
    }
}

/* Level at the ends, at jumps and at turning points; elsewhere limited so as not to overshoot. */
static void get_auto_tangent(DioKeyframes *self, guint index, guint like, double *slopes)
{
    const double *times = self->key_times;
    guint previous = index - 1, next = index + 1;
    const guint last = self->n_keys - 1;
    double before[DIO_MAX_TANGENT_SIZE], here[DIO_MAX_TANGENT_SIZE], after[DIO_MAX_TANGENT_SIZE];

    /* A loop that closes runs smoothly through its seam. */
    const gboolean seam =
        (index == 0 || index == last) && self->loop == DIO_LOOP_LOOP && last > 1 &&
        !memcmp(get_element(self, 0), get_element(self, last), dio_kind_size(self->values.kind));
    if (seam) {
        previous = last - 1;
        next = 1;
    } else if (index == 0 || index == last) {
        return;
    }

    const double back = times[previous + 1] - times[previous], on = times[next] - times[next - 1];
    if (!(back > 0 && on > 0))
        return;

    get_point(self, previous, like, TRUE, before);
    get_point(self, index, like, TRUE, here);
    get_point(self, next, like, TRUE, after);
    for (guint i = 0; i < dio_keyframes_tangent_size(self); i++) {
        const double in = (here[i] - before[i]) / back, out = (after[i] - here[i]) / on;
        const double through = (after[i] - before[i]) / (back + on);
        if (in * out > 0)
            slopes[i] = copysign(fmin(fabs(through), 3 * fmin(fabs(in), fabs(out))), through);
    }
}

static void get_tangent(DioKeyframes *self, guint index, guint like, gboolean leaving,
                        double *slopes)
{
    const double *given = find_tangent(self, index, leaving);
    const gsize size = dio_keyframes_tangent_size(self);

    memset(slopes, 0, DIO_MAX_TANGENT_SIZE * sizeof(double));
    if (given)
        memcpy(slopes, given, size * sizeof(double));
    else if (size > 0 && index < dio_keyframes_count(self))
        get_auto_tangent(self, index, like, slopes);
}

void dio_keyframes_get_tangent(DioKeyframes *self, guint index, gboolean leaving,
                               double slopes[DIO_MAX_TANGENT_SIZE])
{
    get_tangent(self, index, index, leaving, slopes);
}

static void sample_cubic(DioKeyframes *self, guint index, double t, DioValue *out)
{
    const double span = self->key_times[index + 1] - self->key_times[index];
    const double arrived = t * t * (3 - 2 * t), left = 1 - t;
    double from[DIO_MAX_TANGENT_SIZE], to[DIO_MAX_TANGENT_SIZE], point[DIO_MAX_TANGENT_SIZE] = {0};
    double leaving[DIO_MAX_TANGENT_SIZE], reaching[DIO_MAX_TANGENT_SIZE];

    /* Given tangents belong to the quaternions as they stand, whichever way that is. */
    get_point(self, index, index, FALSE, from);
    get_point(self, index + 1, index, !find_tangent(self, index + 1, FALSE), to);
    get_tangent(self, index, index, TRUE, leaving);
    get_tangent(self, index + 1, index, FALSE, reaching);
    for (guint i = 0; i < dio_keyframes_tangent_size(self); i++)
        point[i] = from[i] + (to[i] - from[i]) * arrived +
                   span * t * left * (leaving[i] * left - reaching[i] * t);

    if (out->kind == DIO_KIND_INT)
        dio_value_set_component(out, 0, point[0]);
    else if (out->kind != DIO_KIND_ROTATION)
        memcpy(out->numbers, point, dio_kind_size(out->kind));
    else if (dio_rotation_is_angles(*(const DioRotation *) get_element(self, index)))
        out->rotation = dio_rotation_from_angles(dio_vec3(point[0], point[1], point[2]));
    else
        out->rotation = dio_rotation_from_quat(
            dio_quat_normalize((DioQuat){point[0], point[1], point[2], point[3]}));
}

void dio_keyframes_sample(DioKeyframes *self, double key_time, DioValue *out)
{
    const DioKind kind = out->kind;
    const int index = dio_keyframes_find(self, key_time);

    if (self->n_keys == 0) {
        dio_value_clear(out);
        dio_value_init(out, kind, FALSE);
        return;
    }

    const gsize size = dio_kind_size(kind);
    const guint8 *from = self->key_values + MAX(index, 0) * size;
    if (index < 0 || (guint) index + 1 == self->n_keys || !dio_kind_blends(kind)) {
        dio_blend(kind, from, from, 0, out->numbers);
        return;
    }

    const double *times = self->key_times + index;
    const double t = (key_time - times[0]) / (times[1] - times[0]);
    const DioInterpolation how = dio_keyframes_get_interpolation(self, index);
    if (how == DIO_INTERPOLATION_CUBIC && t > 0 && dio_keyframes_tangent_size(self) > 0)
        sample_cubic(self, index, t, out);
    else
        dio_blend(kind, from, from + size, dio_ease(how, t), out->numbers);
}

static void evaluate(DioObject *object)
{
    DioKeyframes *self = (DioKeyframes *) object;
    dio_keyframes_sample(self, dio_keyframes_get_key_time(self, self->time), &self->value);
}

static gboolean repeats(const DioKeyframes *self)
{
    return self->loop != DIO_LOOP_ONCE && self->key_times[self->n_keys - 1] > self->key_times[0];
}

/* When the pass that is under way at @time reaches @key_time. */
static double get_time_of(const DioKeyframes *self, double time, double key_time)
{
    const double first = self->key_times[0], span = self->key_times[self->n_keys - 1] - first;
    if (repeats(self)) {
        const double period = self->loop == DIO_LOOP_SWING ? 2 * span : span;
        const double into = (time - self->start) * self->speed - first;
        const double passed = period * floor(into / period);
        key_time = passed + (into - passed > span ? 2 * first + period - key_time : key_time);
    }
    return self->start + key_time / self->speed;
}

G_GNUC_UNUSED static gboolean get_ramp(DioObject *object, double time, DioRamp *out)
{
    DioKeyframes *self = (DioKeyframes *) object;
    const DioKind kind = self->values.kind;
    if (!dio_kind_ramps(kind) || self->speed == 0 || (self->start > 0 && time < self->start))
        return FALSE;

    const double key_time = dio_keyframes_get_key_time(self, time);
    const int index = dio_keyframes_find(self, key_time), n_keys = (int) self->n_keys;
    const gboolean between = index >= 0 && index + 1 < n_keys;
    const DioInterpolation how =
        between ? dio_keyframes_get_interpolation(self, index) : DIO_INTERPOLATION_STEP;
    if (n_keys == 0 || (how != DIO_INTERPOLATION_STEP && how != DIO_INTERPOLATION_LINEAR) ||
        (!between && repeats(self)))
        return FALSE;

    const double left = index >= 0 ? self->key_times[index] : -FOR_EVER;
    const double next = index + 1 < n_keys ? self->key_times[index + 1] : FOR_EVER;
    const double leaves = get_time_of(self, time, left), reaches = get_time_of(self, time, next);
    /* Where rounding may decide which stretch a time is in, none is reused. */
    const double doubt = ROUNDING * (fabs(time) + fabs(self->start) + fabs(key_time / self->speed));
    const double since = MAX(MIN(leaves, reaches), self->start > 0 ? self->start : -FOR_EVER);
    const double until = MAX(leaves, reaches);
    const gboolean on_key = key_time == left, moves = how == DIO_INTERPOLATION_LINEAR && !on_key;

    out->since = since + ROUNDING * fabs(since) + doubt;
    out->until = on_key ? out->since : until - ROUNDING * fabs(until) - doubt;
    out->origin = moves ? leaves : time;
    out->span = moves ? reaches - leaves : 1;
    return time >= since && time <= until && isnormal(out->span) &&
           dio_ramp_set_ends(out, kind, get_element(self, MAX(index, 0)),
                             get_element(self, MAX(index, 0) + moves));
}

static double get_end(DioObject *object)
{
    DioKeyframes *self = (DioKeyframes *) object;
    const guint n_keys = dio_keyframes_count(self);
    if (n_keys == 0)
        return 0;

    const double first = self->key_times[0], last = self->key_times[n_keys - 1];
    return self->start + (last + (self->loop == DIO_LOOP_SWING ? last - first : 0)) / self->speed;
}

static void changed(DioObject *object, const DioField *field)
{
    if (field->flags & (DIO_FIELD_MULTI | DIO_FIELD_RETYPES))
        ((DioKeyframes *) object)->key_times = NULL;
}

static void check(DioObject *object, DioProblems *problems)
{
    DioKeyframes *self = (DioKeyframes *) object;
    gsize n_times;
    const double *times = dio_bytes_elements(self->times, sizeof(double), &n_times);
    const gsize n_values = dio_value_get_length(&self->values);

    if (n_times != n_values)
        dio_problems_add(problems, NULL, 0, self,
                         _("%s: the number of times (%zu) is not the number of values (%zu)"),
                         dio_object_get_handle(self), n_times, n_values);
    for (gsize i = 1; i < n_times; i++) {
        if (times[i] < times[i - 1]) {
            dio_problems_add(problems, NULL, 0, self, _("%s: the times go backwards at key %zu"),
                             dio_object_get_handle(self), i + 1);
            break;
        }
    }
}

#define KEY_DATA (DIO_FIELD_MULTI | DIO_FIELD_FIXED | DIO_FIELD_HIDDEN)

static const DioField fields[] = {
    {DIO_FIELD_VALUE_TYPE(DioKeyframes, DOUBLE)},
    {DIO_FIELD("times", DOUBLE, DioKeyframes, times), .label = N_("Times"),
     .tooltip = N_("The time of each key, in order"), .flags = DIO_FIELD_MULTI | DIO_FIELD_FIXED,
     .unit = DIO_UNIT_SECONDS},
    {DIO_FIELD("values", VARIANT, DioKeyframes, values), .label = N_("Values"),
     .tooltip = N_("The value of each key"), .flags = DIO_FIELD_MULTI | DIO_FIELD_FIXED},
    {DIO_FIELD_INTERPOLATION(DioKeyframes)},
    {DIO_FIELD_LOOP(DioKeyframes)},
    {DIO_FIELD_START(DioKeyframes)},
    {DIO_FIELD("speed", DOUBLE, DioKeyframes, speed), .label = N_("Speed"),
     .tooltip = N_("How fast the keys pass"), .initial = {1}, .soft = {0, 4}},
    {DIO_FIELD("easings", ENUM, DioKeyframes, easings), .label = N_("Easings"),
     .tooltip = N_("The interpolation after each key, where it differs"), .flags = KEY_DATA,
     .choices = dio_easing_choices},
    {DIO_FIELD("in-tangents", DOUBLE, DioKeyframes, in_tangents), .label = N_("In Tangents"),
     .tooltip = N_("The slope of each component on reaching each key"), .flags = KEY_DATA},
    {DIO_FIELD("out-tangents", DOUBLE, DioKeyframes, out_tangents), .label = N_("Out Tangents"),
     .tooltip = N_("The slope of each component on leaving each key"), .flags = KEY_DATA},
    {DIO_FIELD("auto-tangents", BOOL, DioKeyframes, auto_tangents),
     .label = N_("Automatic Tangents"),
     .tooltip = N_("The keys whose tangents follow their neighbours"), .flags = KEY_DATA},
    {.name = "clip",
     .kind = DIO_KIND_REFERENCE,
     .label = N_("Clip"),
     .tooltip = N_("The clip that it plays in; without one it always plays"),
     .flags = DIO_FIELD_RARE | DIO_FIELD_WEAK | DIO_FIELD_HIDDEN,
     .target = &dio_clip_type},
    {.name = "targets",
     .kind = DIO_KIND_REFERENCE,
     .label = N_("Targets"),
     .tooltip = N_("What it will drive when its clip becomes active"),
     .flags = DIO_FIELD_RARE | DIO_FIELD_WEAK | DIO_FIELD_HIDDEN | DIO_FIELD_MULTI,
     .target = &dio_object_type},
    {DIO_FIELD_CLOCK(DioKeyframes)},
    {DIO_FIELD_RESULT(VARIANT, DioKeyframes)},
    {0},
};

const DioType dio_keyframes_type = {
    DIO_TYPE("Keyframes", DioKeyframes, &dio_engine_type),
    .label = N_("Keyframes"),
    .description = N_("Passes through values set at given times"),
    .icon = "dio-keyframes-symbolic",
    .fields = fields,
    .use_type = &dio_clip_target_type,
    .use_field = "targets",
    .klass = &(const DioEngineClass){get_end},
    .changed = changed,
    .check = check,
    .evaluate = evaluate,
};
