/* A sound at a place in the scene. It only says what should be heard when; src/audio plays it. */
#pragma once

#include "scene/node.h"
#include "scene/samples.h"

typedef struct {
    DioNode node;
    char *file;
    GBytes *data;
    gboolean enabled, loop, spatial, playing;
    double start, gain, pitch, time, duration;
    DioVec3 position, direction;
    DioVec2 range; /* full within x, silent beyond y */
    DioVec2 cone;  /* whole angles: full within x, `back-gain` beyond y */
    double back_gain;
} DioSound;

extern const DioType dio_sound_type;

/* Borrowed until its file is read again. NULL with no error where it names no file. */
DioSamples *dio_sound_get_samples(const DioSound *self, GError **error);
/* The time by which it has played through once. */
double dio_sound_get_end(const DioSound *self);
