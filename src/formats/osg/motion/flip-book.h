/* No file can hold a callback that changes a uniform, so one that moves is played by a *flip-book*:
 * a Sequence of Groups, each with one frame's values as its state, and all over the same node.
 *
 * The sets that had those uniforms are written without them. The Sequence's name, which every
 * syntax holds, says where each goes back: DIO_OSG_FLIP_BOOK and then one of two words for each. */
#pragma once

#include "formats/osg/map/motion.h"

#define DIO_OSG_OF_NODE " node"
#define DIO_OSG_OF_DRAWABLES " drawables"

#define DIO_OSG_MAX_FRAMES 1800
/* The seconds that the last frame lasts if the motion plays once. A Sequence that catches up with
 * the clock miscounts its repeats, so those cannot end it. */
#define DIO_OSG_FOR_EVER 0x1p30

/* The values of some uniforms through time. Neighbouring frames differ. */
typedef struct {
    GArray *durations;  /* double: seconds for each frame */
    GPtrArray *values;  /* owned: frame by frame, a record for each uniform */
    double length;      /* the seconds that were looked at */
    gboolean is_whole;  /* nothing else happens after those */
    gboolean is_coarse; /* there are fewer frames than the scene's rate asks for */
} DioOsgFrames;

/* Of the records @uniforms, whose objects are in one graph. There are none if no clock drives
 * those. The caller clears the result. */
DioOsgFrames dio_osg_frames_sample(const GPtrArray *uniforms, double rate);
void dio_osg_frames_clear(DioOsgFrames *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioOsgFrames, dio_osg_frames_clear)
