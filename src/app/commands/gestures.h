/* What the pointer does in each panel, as the shortcuts window lists it. */
#pragma once

typedef struct {
    const char *what; /* N_ */
    const char *how;  /* N_; NULL where @what is a heading */
} DioGesture;

/* Starts with a heading, and ends with {0}. */
extern const DioGesture dio_gestures[];
