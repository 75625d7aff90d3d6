#include "audio/device.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>

struct DioAudioDevice {
    ALCdevice *device;
    ALCcontext *context;
    gboolean is_loopback, paused;
};

/* Takes @device, which may be NULL. */
static DioAudioDevice *device_new(ALCdevice *device, const ALCint *attributes)
{
    ALCcontext *context = device ? alcCreateContext(device, attributes) : NULL;
    if (!context) {
        g_clear_pointer(&device, alcCloseDevice);
        return NULL;
    }

    DioAudioDevice *self = g_new(DioAudioDevice, 1);
    *self = (DioAudioDevice){device, context, attributes != NULL};
    return self;
}

DioAudioDevice *dio_audio_device_open(void)
{
    return device_new(alcOpenDevice(NULL), NULL);
}

DioAudioDevice *dio_audio_device_open_loopback(void)
{
    static const ALCint attributes[] = {ALC_FORMAT_CHANNELS_SOFT,
                                        ALC_STEREO_SOFT,
                                        ALC_FORMAT_TYPE_SOFT,
                                        ALC_FLOAT_SOFT,
                                        ALC_FREQUENCY,
                                        DIO_LOOPBACK_RATE,
                                        0};
    return device_new(alcLoopbackOpenDeviceSOFT(NULL), attributes);
}

void dio_audio_device_free(DioAudioDevice *self)
{
    if (alcGetCurrentContext() == self->context)
        alcMakeContextCurrent(NULL);
    alcDestroyContext(self->context);
    alcCloseDevice(self->device);
    g_free(self);
}

gboolean dio_audio_device_is_connected(const DioAudioDevice *self)
{
    ALCint connected = ALC_TRUE;
    alcGetIntegerv(self->device, ALC_CONNECTED, 1, &connected);
    return connected != ALC_FALSE;
}

void dio_audio_device_make_current(DioAudioDevice *self)
{
    if (alcGetCurrentContext() != self->context)
        alcMakeContextCurrent(self->context);
}

void dio_audio_device_set_paused(DioAudioDevice *self, gboolean paused)
{
    if (self->is_loopback || self->paused == paused)
        return;
    self->paused = paused;
    (paused ? alcDevicePauseSOFT : alcDeviceResumeSOFT)(self->device);
}

void dio_audio_device_render(DioAudioDevice *self, float *samples, guint n_frames)
{
    alcRenderSamplesSOFT(self->device, samples, (ALCsizei) n_frames);
}
