/* The sensors, sounds and Syncs of a scene and of the files that its proxies show. */
#pragma once

#include "scene/walk/stage.h"

/* A shared sensor or sound counts in this many of its places. */
#define DIO_MAX_PLACES 64

/* Read-only. The arrays own what is in them, in a steady order. */
typedef struct {
    DioScene *scene;
    GPtrArray *sensors, *sounds; /* of DioPath, through proxies */
    GPtrArray *syncs;
    guint64 key;
    guint generation; /* grows each time the lists are made again */
} DioRoster;

/* @scene outlives it. */
DioRoster *dio_roster_new(DioScene *scene);
void dio_roster_free(DioRoster *self);
/* Costs nothing unless the scene has been edited. Returns @self. */
DioRoster *dio_roster_refresh(DioRoster *self);

/* The objects with a time input, here and in proxies, borrowed. The caller owns the array. */
GPtrArray *dio_scene_list_timed(const DioScene *scene);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioRoster, dio_roster_free)
