/* Reading WAV, Ogg and FLAC files. More than two channels are mixed down to one. */
#pragma once

#include "scene/samples.h"

/* Of all channels together: about 50 minutes of stereo at 44.1 kHz. */
#define DIO_MAX_SOUND_SAMPLES (1 << 28)

/* Each returns one reference. The message starts with @path. */
DioSamples *dio_samples_load(const char *path, GError **error);
/* The same for the bytes of such a file. */
DioSamples *dio_samples_decode(GBytes *data, GError **error);
