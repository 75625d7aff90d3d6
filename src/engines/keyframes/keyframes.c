#include "engines/keyframes/private.h"

#include "core/problems.h"
#include "engines/clip.h"
#include "engines/engine-fields.h"

static DioValue peek_values(const DioKeyframes *self)
{
    return (DioValue){self->values.kind, TRUE, .array = self->values.array};
}

void dio_keyframes_take_keys(DioKeyframes *self, DioKind kind, GBytes *times, GBytes *values)
{
    self->value_type = dio_value_type_for_kind(kind);
    self->times = times;
    self->values = (DioVariantArray){kind, TRUE, values};
}

DioKind dio_keyframes_get_kind(const DioKeyframes *self)
{
    return self->values.kind;
}

void dio_keyframes_peek_key(const DioKeyframes *self, guint index, DioValue *out)
{
    const DioValue values = peek_values(self);
    dio_value_peek_element(&values, index, out);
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
    const gint32 *easings = dio_keyframes_get_array(self, DIO_KEYFRAMES_EASINGS, &length);
    return index < length ? easings[index] : 0;
}

DioInterpolation dio_keyframes_get_interpolation(DioKeyframes *self, guint index)
{
    const int easing = dio_keyframes_get_easing(self, index);
    return easing > 0 ? easing - 1 : self->interpolation;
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
        dio_keyframes_sample_cubic(self, index, t, out);
    else
        dio_blend(kind, from, from + size, dio_ease(how, t), out->numbers);
}

static void evaluate(DioObject *object)
{
    DioKeyframes *self = (DioKeyframes *) object;
    dio_keyframes_sample(
        self, dio_keyframes_get_key_time(self, self->time),
        dio_object_get_output(self, &dio_keyframes_type.fields[DIO_KEYFRAMES_VALUE]));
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
    const DioValue values = peek_values(self);
    const gsize n_values = dio_value_get_length(&values);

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

#define KEY_DATA (DIO_FIELD_MULTI | DIO_FIELD_FIXED | DIO_FIELD_HIDDEN | DIO_FIELD_RARE)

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
    [DIO_KEYFRAMES_EASINGS] = {.name = "easings",
                               .kind = DIO_KIND_ENUM,
                               .label = N_("Easings"),
                               .tooltip = N_("The interpolation after each key, where it differs"),
                               .flags = KEY_DATA,
                               .choices = dio_easing_choices},
    [DIO_KEYFRAMES_IN_TANGENTS] = {.name = "in-tangents",
                                   .kind = DIO_KIND_DOUBLE,
                                   .label = N_("In Tangents"),
                                   .tooltip =
                                       N_("The slope of each component on reaching each key"),
                                   .flags = KEY_DATA},
    [DIO_KEYFRAMES_OUT_TANGENTS] = {.name = "out-tangents",
                                    .kind = DIO_KIND_DOUBLE,
                                    .label = N_("Out Tangents"),
                                    .tooltip =
                                        N_("The slope of each component on leaving each key"),
                                    .flags = KEY_DATA},
    [DIO_KEYFRAMES_AUTO_TANGENTS] = {.name = "auto-tangents",
                                     .kind = DIO_KIND_BOOL,
                                     .label = N_("Automatic Tangents"),
                                     .tooltip =
                                         N_("The keys whose tangents follow their neighbours"),
                                     .flags = KEY_DATA},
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
    [DIO_KEYFRAMES_VALUE] = {.name = "value",
                             .kind = DIO_KIND_VARIANT,
                             .label = N_("Value"),
                             .tooltip = N_("The result"),
                             .flags = DIO_FIELD_OUTPUT | DIO_FIELD_RARE},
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
    .klass = &(const DioEngineClass){get_end, .flags = DIO_ENGINE_WAITS},
    .changed = changed,
    .check = check,
    .evaluate = evaluate,
    .get_ramp = dio_keyframes_get_ramp,
};
