/* Turns what the viewer does into the sensors' events. Each call is given the stage as it is shown,
 * positions in its device pixels, and the time on the timeline. */
#pragma once

#include "engines/events/log.h"
#include "scene/walk/box.h"

typedef struct DioSenses DioSenses;

typedef enum { DIO_REACH_NONE, DIO_REACH_TOUCH, DIO_REACH_DRAG, DIO_REACH_DRAGGING } DioReach;

/* @log outlives it. */
DioSenses *dio_senses_new(DioEventLog *log);
void dio_senses_free(DioSenses *self);

/* The pointer goes to the sensors of the lowest node, above the nearest thing that it points at,
 * that has any enabled. */
void dio_senses_move(DioSenses *self, const DioStage *stage, DioVec2 pixel, double time);
void dio_senses_leave(DioSenses *self, double time);
/* Whether a sensor took the press. It keeps the pointer until the release. */
gboolean dio_senses_press(DioSenses *self, const DioStage *stage, DioVec2 pixel, double time);
void dio_senses_release(DioSenses *self, const DioStage *stage, DioVec2 pixel, double time);
/* What the pointer can do where it is. */
DioReach dio_senses_get_reach(const DioSenses *self);

/* Whether a sensor took the key. @code tells keys apart; see dio_key_sensor_matches() for the rest.
 */
gboolean dio_senses_press_key(DioSenses *self, const DioStage *stage, guint code, const char *name,
                              const char *text, double time);
void dio_senses_release_key(DioSenses *self, guint code, double time);
/* Tells the proximity sensors where the eye is. Returns whether that is news to any. */
gboolean dio_senses_follow_eye(DioSenses *self, const DioStage *stage, double time);
/* Lets go of the pointer and the keys, without a click. */
void dio_senses_let_go(DioSenses *self, double time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioSenses, dio_senses_free)
