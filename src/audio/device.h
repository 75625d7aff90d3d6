/* An OpenAL device with its context: the computer's sound output, or one that renders to memory. */
#pragma once

#include <glib.h>

typedef struct DioAudioDevice DioAudioDevice;

#define DIO_LOOPBACK_RATE 44100

/* NULL where there is no sound output. */
DioAudioDevice *dio_audio_device_open(void);
/* One that makes stereo sound only when dio_audio_device_render() asks for it, or NULL. */
DioAudioDevice *dio_audio_device_open_loopback(void);
void dio_audio_device_free(DioAudioDevice *self);

/* FALSE for good once it has been unplugged. */
gboolean dio_audio_device_is_connected(const DioAudioDevice *self);
/* OpenAL's calls go to this device from now on. */
void dio_audio_device_make_current(DioAudioDevice *self);
/* A paused device mixes nothing, and so takes no processor time. */
void dio_audio_device_set_paused(DioAudioDevice *self, gboolean paused);
/* Fills @samples with @n_frames pairs, left then right. For a loopback device. */
void dio_audio_device_render(DioAudioDevice *self, float *samples, guint n_frames);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioAudioDevice, dio_audio_device_free)
