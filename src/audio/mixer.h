/* Plays a scene's Sound nodes, as they are heard from a view. */
#pragma once

#include "audio/device.h"
#include "engines/events/clock-reading.h"
#include "engines/events/roster.h"

/* Sounds that play at once; any more wait for a voice. */
#define DIO_MAX_VOICES 64

typedef struct DioMixer DioMixer;

/* @open is called when there is first something to hear. If it gives NULL the mixer is silent,
 * and tries again for a later sound. */
DioMixer *dio_mixer_new(DioAudioDevice *(*open)(void) );
void dio_mixer_free(DioMixer *self);
/* Borrowed; NULL until it has been opened. */
DioAudioDevice *dio_mixer_get_device(const DioMixer *self);

/* Makes what is heard agree with the scene, which has been updated to @clock's time. A clock that
 * does not run forwards is silent, and one that has jumped takes the sounds along. Returns whether
 * a sound is dying away, so that it needs another call soon though the scene is still. */
gboolean dio_mixer_update(DioMixer *self, const DioRoster *roster, const DioView *view,
                          const DioClockReading *clock);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioMixer, dio_mixer_free)
