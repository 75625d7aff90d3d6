/* What has happened to a scene from outside, kept apart from it, so that a copy of the scene on
 * another thread can come to the same values. */
#pragma once

#include "scene/scene.h"

typedef struct DioRecording DioRecording;

/* Of @scene as last updated, and of the files that its proxies show. */
DioRecording *dio_recording_new(DioScene *scene);
void dio_recording_free(DioRecording *self);
/* Gives the events to the objects of @copy that have the same ids. What Sync messages have led to
 * cannot be played again, so it replaces wires: for a private copy. Update it before and after. */
void dio_recording_play(const DioRecording *self, DioScene *copy);
