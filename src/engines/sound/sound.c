#include "engines/sound/sound.h"

#include "engines/events/events.h"
#include "scene/scene.h"

#include <glib/gi18n-lib.h>

DioSamples *dio_sound_get_samples(const DioSound *self, GError **error)
{
    return dio_object_peek_need(self, 0, error);
}

static DioNeed describe_need(const DioObject *object, guint index)
{
    const DioSound *self = (const DioSound *) object;
    return (DioNeed){&dio_samples_kind, self->file, self->data};
}

static void settled(DioObject *object)
{
    dio_object_invalidate(object);
}

static double get_duration(const DioSound *self)
{
    const DioSamples *samples = dio_sound_get_samples(self, NULL);
    return samples ? dio_samples_get_duration(samples) / self->pitch : 0;
}

double dio_sound_get_end(const DioSound *self)
{
    return self->start + get_duration(self);
}

static double rests_until(DioObject *object, double now)
{
    const DioSound *self = (DioSound *) object;

    if (self->enabled && self->time < self->start)
        return self->start;
    return self->playing && !self->loop ? dio_sound_get_end(self) : HUGE_VAL;
}

static void evaluate(DioObject *object)
{
    DioSound *self = (DioSound *) object;
    self->duration = get_duration(self);
    self->playing = self->enabled && self->time >= self->start &&
                    (self->loop || self->time < self->start + self->duration);
}

static void check(DioObject *object, DioProblems *problems)
{
    g_autoptr(GError) error = NULL;
    if (!dio_sound_get_samples((DioSound *) object, &error) && error)
        dio_problems_add(problems, NULL, 0, object, "%s: %s", dio_object_get_label(object),
                         error->message);
}

static DioTraits traits(const DioNode *node)
{
    return DIO_TRAIT_SOUND;
}

static const DioField fields[] = {
    {DIO_FIELD("file", FILE, DioSound, file), .label = N_("File"),
     .tooltip = N_("A WAV, Ogg or FLAC file"), .flags = DIO_FIELD_FIXED},
    {DIO_FIELD("start", DOUBLE, DioSound, start), .label = N_("Start"),
     .tooltip = N_("When it plays; wire a sensor’s click time here to play it on a click"),
     .unit = DIO_UNIT_SECONDS},
    {DIO_FIELD("enabled", BOOL, DioSound, enabled), .label = N_("Enabled"),
     .tooltip = N_("Whether it can be heard"), .initial = {TRUE}},
    {DIO_FIELD("loop", BOOL, DioSound, loop), .label = N_("Loop"),
     .tooltip = N_("Whether it starts over at its end")},
    {DIO_FIELD("gain", DOUBLE, DioSound, gain), .label = N_("Gain"),
     .tooltip = N_("How loud it is; 1 is as recorded"), .initial = {1}, .hard = {0, 16},
     .soft = {0, 2}},
    {DIO_FIELD("pitch", DOUBLE, DioSound, pitch), .label = N_("Pitch"),
     .tooltip = N_("2 is twice as fast, and an octave higher"), .initial = {1}, .hard = {0.1, 10},
     .soft = {0.5, 2}},
    {DIO_FIELD("spatial", BOOL, DioSound, spatial), .label = N_("Spatial"),
     .tooltip = N_("Whether it comes from its position; switch it off for music or a voice-over"),
     .initial = {TRUE}},
    {DIO_FIELD("position", VEC3, DioSound, position), .label = N_("Position"),
     .tooltip = N_("Where it comes from"), .unit = DIO_UNIT_METRES},
    {DIO_FIELD("range", VEC2, DioSound, range), .label = N_("Range"),
     .tooltip = N_("The distances between which it fades from full to silent"),
     .unit = DIO_UNIT_METRES, .keys = dio_range_components, .initial = {2, 50}, .hard = {0, 1e12}},
    {DIO_FIELD("cone", VEC2, DioSound, cone), .label = N_("Cone"),
     .tooltip = N_("The widths, about its direction, between which it fades to the back gain"),
     .unit = DIO_UNIT_DEGREES, .keys = dio_range_components, .initial = {360, 360},
     .hard = {0, 360}},
    {DIO_FIELD("direction", VEC3, DioSound, direction), .label = N_("Direction"),
     .tooltip = N_("Where its cone points"), .initial = {0, -1, 0}},
    {DIO_FIELD("back-gain", DOUBLE, DioSound, back_gain), .label = N_("Back Gain"),
     .tooltip = N_("The part of it that is heard outside the cone"), .hard = {0, 1},
     .soft = {0, 1}},
    {DIO_FIELD("data", BYTE, DioSound, data), .label = N_("Embedded Sound"),
     .tooltip = N_("The bytes of a sound file, used in place of the path"),
     .flags = DIO_FIELD_MULTI | DIO_FIELD_FIXED | DIO_FIELD_ADVANCED},
    {DIO_FIELD_TIMELINE(DioSound, time)},
    {DIO_FIELD("playing", BOOL, DioSound, playing), .label = N_("Playing"),
     .tooltip = N_("Whether it has started and not yet ended"), .flags = DIO_FIELD_OUTPUT},
    {DIO_FIELD("duration", DOUBLE, DioSound, duration), .label = N_("Duration"),
     .tooltip = N_("How long it takes to play once, at its pitch"), .unit = DIO_UNIT_SECONDS,
     .flags = DIO_FIELD_OUTPUT},
    {0},
};

const DioType dio_sound_type = {
    DIO_TYPE("Sound", DioSound, &dio_node_type),
    .label = N_("Sound"),
    .description = N_("Plays a sound file from a place in the scene"),
    .icon = "dio-sound-symbolic",
    .flags = DIO_TYPE_COMPANION,
    .fields = fields,
    .klass = &(const DioNodeClass){.traits = traits},
    .needs = &(const DioNeeds){1, describe_need, .settled = settled},
    .check = check,
    .evaluate = evaluate,
    .rests_until = rests_until,
};
