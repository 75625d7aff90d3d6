/* The input that panels handle themselves, as the shortcuts window lists it beside the commands. */
#pragma once

typedef struct {
    const char *what; /* N_ */
    const char *how;  /* N_; NULL where @what is a heading */
} DioGestureHelp;

/* Each starts with a heading, and ends with {0}. */
extern const DioGestureHelp dio_pointer_gestures[], dio_key_gestures[];
