#include "audio/mixer.h"

#include "engines/sound/sound.h"

#include <AL/al.h>

/* Seconds. A clock that is further than this from where it was heading has jumped, and a sound
 * that began less than this ago plays from its beginning, so that a late frame cuts off nothing. */
#define SLACK 0.15
/* Between tries to open a device: a kiosk may start before its loudspeakers. */
#define RETRY_SECONDS 30

typedef struct {
    DioSamples *samples; /* owned */
    ALuint name;
    gboolean mono;
} Buffer;

/* One place of a sound, for one start. */
typedef struct {
    DioPath *path; /* owned */
    DioSamples *samples;
    double start;
    gboolean spatial;
    gboolean wanted; /* in this update */
    ALuint source;
} Voice;

struct DioMixer {
    DioAudioDevice *(*open)(void);
    gint64 next_try;
    DioAudioDevice *device;
    GArray *buffers, *voices;
    DioClockReading clock;
};

static void clear_buffer(gpointer data)
{
    Buffer *buffer = data;
    alDeleteBuffers(1, &buffer->name);
    dio_samples_unref(buffer->samples);
}

static void clear_voice(gpointer data)
{
    Voice *voice = data;
    alDeleteSources(1, &voice->source);
    dio_path_unref(voice->path);
}

DioMixer *dio_mixer_new(DioAudioDevice *(*open)(void) )
{
    DioMixer *self = g_new(DioMixer, 1);

    *self = (DioMixer){open, 0, NULL, g_array_new(FALSE, FALSE, sizeof(Buffer)),
                       g_array_new(FALSE, FALSE, sizeof(Voice))};
    g_array_set_clear_func(self->buffers, clear_buffer);
    g_array_set_clear_func(self->voices, clear_voice);
    return self;
}

static void close_device(DioMixer *self)
{
    if (self->device)
        dio_audio_device_make_current(self->device);
    g_array_set_size(self->voices, 0);
    g_array_set_size(self->buffers, 0);
    g_clear_pointer(&self->device, dio_audio_device_free);
}

void dio_mixer_free(DioMixer *self)
{
    close_device(self);
    g_array_unref(self->voices);
    g_array_unref(self->buffers);
    g_free(self);
}

DioAudioDevice *dio_mixer_get_device(const DioMixer *self)
{
    return self->device;
}

static gboolean open_device(DioMixer *self)
{
    if (self->device || self->clock.at < self->next_try)
        return self->device != NULL;

    self->next_try = self->clock.at + RETRY_SECONDS * (gint64) G_USEC_PER_SEC;
    self->device = self->open();
    if (self->device) {
        dio_audio_device_make_current(self->device);
        alDistanceModel(AL_LINEAR_DISTANCE_CLAMPED);
    }
    return self->device != NULL;
}

/* OpenAL places only sounds with one channel. */
static ALuint get_buffer(DioMixer *self, DioSamples *samples, gboolean spatial)
{
    Buffer buffer = {samples, 0, spatial || samples->channels == 1};
    g_autofree gint16 *mixed = NULL;

    for (guint i = 0; i < self->buffers->len; i++) {
        const Buffer *known = &g_array_index(self->buffers, Buffer, i);
        if (known->samples == samples && known->mono == buffer.mono)
            return known->name;
    }
    if (buffer.mono && samples->channels == 2) {
        mixed = g_new(gint16, samples->n_frames);
        for (gsize i = 0; i < samples->n_frames; i++)
            mixed[i] = (gint16) ((samples->values[2 * i] + samples->values[2 * i + 1]) / 2);
    }
    alGenBuffers(1, &buffer.name);
    alBufferData(buffer.name, buffer.mono ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16,
                 mixed ? mixed : samples->values,
                 (ALsizei) (samples->n_frames * (buffer.mono ? 1 : 2) * sizeof(gint16)),
                 (ALsizei) samples->rate);
    dio_samples_ref(samples);
    g_array_append_val(self->buffers, buffer);
    return buffer.name;
}

static void drop_unused_buffers(DioMixer *self, const GPtrArray *places)
{
    for (guint i = self->buffers->len; i-- > 0;) {
        const DioSamples *samples = g_array_index(self->buffers, Buffer, i).samples;
        gboolean used = FALSE;
        for (guint j = 0; j < places->len && !used; j++)
            used = dio_sound_get_samples((DioSound *) dio_path_get_node(places->pdata[j]), NULL) ==
                   samples;
        if (!used)
            g_array_remove_index_fast(self->buffers, i);
    }
}

/* Everything is in the eye's space, where floats are precise enough however far out the eye is. */
static void tune(ALuint source, const DioSound *sound, const DioMat4 *to_eye, double rate)
{
    const DioVec3 zero = {0, 0, 0};
    const DioVec3 place = sound->spatial ? dio_mat4_transform_point(to_eye, sound->position) : zero;
    const DioVec3 way =
        sound->spatial ? dio_vec3_normalize(dio_mat4_transform_vector(to_eye, sound->direction))
                       : zero;
    const double full = fmax(fmin(sound->range.x, sound->range.y), 1e-3);

    alSource3f(source, AL_POSITION, (float) place.x, (float) place.y, (float) place.z);
    alSource3f(source, AL_DIRECTION, (float) way.x, (float) way.y, (float) way.z);
    alSourcef(source, AL_GAIN, (float) sound->gain);
    alSourcef(source, AL_MAX_GAIN, (float) fmax(sound->gain, 1));
    alSourcef(source, AL_PITCH, (float) (sound->pitch * rate));
    alSourcei(source, AL_LOOPING, sound->loop);
    alSourcef(source, AL_REFERENCE_DISTANCE, (float) full);
    alSourcef(source, AL_MAX_DISTANCE, (float) fmax(sound->range.y, full * 1.001));
    alSourcef(source, AL_CONE_INNER_ANGLE, (float) fmin(sound->cone.x, sound->cone.y));
    alSourcef(source, AL_CONE_OUTER_ANGLE, (float) sound->cone.y);
    alSourcef(source, AL_CONE_OUTER_GAIN, (float) sound->back_gain);
}

static gboolean is_sounding(const Voice *voice)
{
    ALint state = AL_STOPPED;
    alGetSourcei(voice->source, AL_SOURCE_STATE, &state);
    return state == AL_PLAYING;
}

static Voice *find_voice(const DioMixer *self, const DioPath *path, const DioSamples *samples)
{
    const DioSound *sound = (DioSound *) dio_path_get_node(path);

    for (guint i = 0; i < self->voices->len; i++) {
        Voice *voice = &g_array_index(self->voices, Voice, i);
        if (voice->start == sound->start && voice->samples == samples &&
            voice->spatial == sound->spatial && dio_path_equal(voice->path, path))
            return voice;
    }
    return NULL;
}

/* @since is the time up to which sounds that began have been dealt with. */
static void play(DioMixer *self, DioPath *path, const DioView *view, double since)
{
    const DioSound *sound = (DioSound *) dio_path_get_node(path);
    const double passed = self->clock.time - sound->start;
    DioSamples *samples = sound->enabled && passed >= 0 ? dio_sound_get_samples(sound, NULL) : NULL;
    Voice *voice = samples ? find_voice(self, path, samples) : NULL;
    const gboolean is_fresh = sound->start >= since && passed < SLACK * self->clock.rate;
    DioMat4 to_eye;

    if (!samples || !(sound->playing || (voice ? is_sounding(voice) : is_fresh)) ||
        !dio_path_is_in_play(path, view))
        return;
    dio_path_get_world(path, view, &to_eye);
    dio_mat4_multiply(&view->world_to_eye, &to_eye, &to_eye);
    if (sound->spatial &&
        !(dio_vec3_length(dio_mat4_transform_point(&to_eye, sound->position)) < sound->range.y))
        return;

    if (voice && (!sound->loop || is_sounding(voice))) {
        voice->wanted = TRUE;
        tune(voice->source, sound, &to_eye, self->clock.rate);
    } else if (self->voices->len < DIO_MAX_VOICES && open_device(self)) {
        Voice added = {dio_path_ref(path), samples, sound->start, sound->spatial, TRUE};
        const double offset =
            is_fresh ? 0 : fmod(passed * sound->pitch, dio_samples_get_duration(samples));

        alGenSources(1, &added.source);
        alSourcei(added.source, AL_BUFFER, (ALint) get_buffer(self, samples, sound->spatial));
        alSourcei(added.source, AL_SOURCE_RELATIVE, AL_TRUE);
        alSourcei(added.source, AL_SAMPLE_OFFSET, (ALint) (offset * samples->rate));
        tune(added.source, sound, &to_eye, self->clock.rate);
        alSourcePlay(added.source);
        g_array_append_val(self->voices, added);
    }
}

gboolean dio_mixer_update(DioMixer *self, const DioRoster *roster, const DioView *view,
                          const DioClockReading *clock)
{
    const double drift = clock->time - dio_clock_reading_extend(&self->clock, clock->at);
    const gboolean jumped = fabs(drift) > SLACK * fmax(clock->rate, 1);
    const double since = jumped ? clock->time : self->clock.time;
    gboolean dying = FALSE;

    if (self->device && !dio_audio_device_is_connected(self->device))
        close_device(self);
    if (self->device)
        dio_audio_device_make_current(self->device);
    if (jumped)
        g_array_set_size(self->voices, 0);
    self->clock = *clock;
    for (guint i = 0; i < roster->sounds->len && clock->rate > 0; i++)
        play(self, roster->sounds->pdata[i], view, since);

    for (guint i = self->voices->len; i-- > 0;) {
        Voice *voice = &g_array_index(self->voices, Voice, i);
        dying |= voice->wanted && !((DioSound *) dio_path_get_node(voice->path))->playing;
        if (voice->wanted)
            voice->wanted = FALSE;
        else
            g_array_remove_index_fast(self->voices, i);
    }
    drop_unused_buffers(self, roster->sounds);
    if (self->device)
        dio_audio_device_set_paused(self->device, self->voices->len == 0);
    return dying;
}
