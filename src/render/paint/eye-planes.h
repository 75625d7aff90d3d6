/* The clip planes and the planes of texture generators that a draw has, in eye space. */
#pragma once

#include "render/cull/pass.h"

/* Caller-owned, and zeroed for each run of draws. */
typedef struct {
    guint n_clip;
    float clip[DIO_N_CLIP_PLANES + 1][4]; /* those that are on, and last the section */
    float numbered[DIO_N_CLIP_PLANES][4]; /* the same by their numbers; zero where off */
    float generated[DIO_N_UNITS][16]; /* S, T, R and Q; an object-linear unit's are as they were */

    /* What a first shape has placed, and so holds until another attribute is met. */
    guint64 clip_attributes[DIO_N_CLIP_PLANES];
    DioVec4 placed[DIO_N_CLIP_PLANES];
    gconstpointer generators[DIO_N_UNITS];
} DioEyePlanes;

/* For each draw whose look is not that of the one before. */
void dio_eye_planes_update(DioEyePlanes *self, const DioPass *pass, const DioDraw *draw);
