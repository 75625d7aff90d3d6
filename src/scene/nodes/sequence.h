/* A group that shows one child after another. */
#pragma once

#include "scene/nodes/group.h"

typedef enum { DIO_SEQUENCE_LOOP, DIO_SEQUENCE_SWING } DioSequenceLoop;

typedef struct {
    DioGroup group;
    double time, start;
    gint32 loop;        /* DioSequenceLoop */
    gint32 first, last; /* -1 is the last child; first > last runs backwards */
    double stretch;     /* multiplies the durations: OpenSceneGraph's "speed" */
    gint32 repeats;     /* 0 is for ever; afterwards the final child stays */
    gboolean playing;   /* otherwise `first` shows */
    gint32 current;     /* output */
} DioSequence;

typedef struct {
    DioUse use;
    double duration;
} DioSequenceUse;

extern const DioType dio_sequence_type, dio_sequence_use_type;

/* The time by which it has played through once, or all its repeats; 0 if it does not play. */
double dio_sequence_get_end(const DioSequence *self);
/* The same for one cycle. */
double dio_sequence_get_first_end(const DioSequence *self);
