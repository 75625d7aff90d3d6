/* State sets. Faces that look alike share one. */
#pragma once

#include "formats/flt/reader.h"

#define DIO_FLT_N_LAYERS 8

typedef enum { DIO_FLT_SIDES_UNSET, DIO_FLT_SIDES_FRONT, DIO_FLT_SIDES_BOTH } DioFltSides;

/* All that decides a face's state. It is compared as bytes, and so has no padding. */
typedef struct {
    float color[4]; /* what multiplies the material; zeros where there is none */
    gint16 textures[DIO_FLT_N_LAYERS];
    gint16 material, shader; /* these and the textures are indices, or -1 */
    guint16 subface;
    guint8 is_lit, blends;
    guint8 sides;       /* DioFltSides */
    guint8 bump_layers; /* a bit for each */
    guint8 unused[2];
} DioFltStyle;

/* Borrowed. */
DioOsgRecord *dio_flt_get_state(DioFltScope *self, const DioFltStyle *style);

/* These return one reference, or NULL where there is nothing to set. */
DioOsgRecord *dio_flt_make_sprite_state(const DioFltScope *self, gint32 texture);
DioOsgRecord *dio_flt_make_light_state(gboolean is_on);
/* For the root of the file, once all else has been read. */
DioOsgRecord *dio_flt_make_root_state(const DioFltScope *self);

/* OpenSceneGraph gives every light source this number. */
#define DIO_FLT_LIGHT_NUMBER 1
