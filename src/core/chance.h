/* Chance that can be asked for at any place. GRand gives a sequence, and scrubbing cannot wait for
 * one. Saved scenes depend on these numbers. */
#pragma once

#include <glib.h>

/* SplitMix64's step between neighbouring places, and its mixing. */
#define DIO_CHANCE_STEP G_GUINT64_CONSTANT(0x9e3779b97f4a7c15)

static inline guint64 dio_chance_mix(guint64 bits)
{
    bits = (bits ^ (bits >> 30)) * G_GUINT64_CONSTANT(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * G_GUINT64_CONSTANT(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}
