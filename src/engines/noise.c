#include "core/chance.h"
#include "engines/engine-fields.h"

typedef struct {
    DioObject object;
    gint32 value_type, seed, detail;
    double frequency, time;
    DioValue from, to, value;
} DioNoise;

#define MAX_DETAIL 8

static double get_height(guint64 stream, double cell)
{
    const gint64 place = (gint64) fmod(cell, 0x1p52);
    return (double) (dio_chance_mix(stream + (guint64) place * DIO_CHANCE_STEP) >> 11) * 0x1p-53;
}

/* From 0 to 1. */
static double wander(const DioNoise *self, guint component)
{
    double sum = 0, total = 0;

    for (int octave = 0; octave < CLAMP(self->detail, 1, MAX_DETAIL); octave++) {
        const guint64 stream =
            dio_chance_mix((guint64) (guint32) self->seed << 16 | component << 8 | (octave + 1));
        const double place = ldexp(self->time * self->frequency, octave),
                     weight = ldexp(1, -octave);
        const double at = isfinite(place) ? place : 0, cell = floor(at);
        const double low = get_height(stream, cell), high = get_height(stream, cell + 1);
        sum += weight * (low + (high - low) * dio_ease(DIO_INTERPOLATION_EASED, at - cell));
        total += weight;
    }
    return sum / total;
}

static void evaluate(DioObject *object)
{
    DioNoise *self = (DioNoise *) object;
    const guint n_components = dio_kind_components(self->value.kind);

    if (n_components < 2 || self->value.kind == DIO_KIND_MATRIX) {
        dio_value_swing(&self->from, &self->to, wander(self, 0), &self->value);
        return;
    }
    for (guint i = 0; i < n_components; i++) {
        const double from = dio_value_get_component(&self->from, i),
                     to = dio_value_get_component(&self->to, i);
        dio_value_set_component(&self->value, i, from + (to - from) * wander(self, i));
    }
}

static const DioField fields[] = {
    {DIO_FIELD_VALUE_TYPE(DioNoise, DOUBLE)},
    {DIO_FIELD_FROM(DioNoise)},
    {DIO_FIELD_TO(DioNoise)},
    {DIO_FIELD("frequency", DOUBLE, DioNoise, frequency), .label = N_("Frequency"),
     .tooltip = N_("Changes of direction in a second"), .initial = {1}, .soft = {0, 10}},
    {DIO_FIELD("detail", INT, DioNoise, detail), .label = N_("Detail"),
     .tooltip = N_("Layers of ever finer wandering"), .initial = {1}, .hard = {1, MAX_DETAIL}},
    {DIO_FIELD("seed", INT, DioNoise, seed), .label = N_("Seed"),
     .tooltip = N_("Each number wanders its own way")},
    {DIO_FIELD_CLOCK(DioNoise)},
    {DIO_FIELD_RESULT(VARIANT, DioNoise)},
    {0},
};

const DioType dio_noise_type = {
    DIO_TYPE("Noise", DioNoise, &dio_engine_type),
    .label = N_("Noise"),
    .description = N_("Wanders smoothly between two values, the same way each time"),
    .icon = "dio-noise-symbolic",
    .fields = fields,
    .evaluate = evaluate,
};
