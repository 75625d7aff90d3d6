/* The motion of a baked scene, clip by clip. */
#pragma once

#include "formats/export/motion/track.h"

/* @tracks has one for each of the bake's movers, or NULL where it rests; movers that follow one
 * part of the scene share theirs. @name may be NULL. All are borrowed for the call. */
typedef void (*DioClipFunc)(gpointer data, const char *name, const DioTrack *const *tracks);

/* Calls @func for each clip that moves anything, the active ones first and as one; what plays
 * beside a clip is in each, unless that would outgrow the clips. The scene has its active clip and
 * its time again afterwards. */
gboolean dio_bake_for_each_clip(const DioBake *bake, DioClipFunc func, gpointer data,
                                GError **error);
