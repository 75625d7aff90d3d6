/* What the files of Keyframes share. The keys have been counted before any of these is called. */
#pragma once

#include "engines/keyframes.h"

/* Places in its table of fields. */
typedef enum {
    DIO_KEYFRAMES_EASINGS = 7,
    DIO_KEYFRAMES_IN_TANGENTS,
    DIO_KEYFRAMES_OUT_TANGENTS,
    DIO_KEYFRAMES_AUTO_TANGENTS,
    DIO_KEYFRAMES_VALUE = 14
} DioKeyframesField;

static inline gconstpointer dio_keyframes_get_array(const DioKeyframes *self,
                                                    DioKeyframesField index, gsize *length)
{
    const DioField *field = &dio_keyframes_type.fields[index];
    GBytes *const *array = dio_object_peek_rare(self, field);
    return dio_bytes_elements(array ? *array : NULL, dio_kind_size(field->kind), length);
}

static inline gconstpointer dio_keyframes_get_element(const DioKeyframes *self, guint index)
{
    return self->key_values + index * dio_kind_size(self->values.kind);
}

/* Replaces @out by the point @t of the way along the curve after key @index. */
void dio_keyframes_sample_cubic(DioKeyframes *self, guint index, double t, DioValue *out);
gboolean dio_keyframes_get_ramp(DioObject *object, double time, DioRamp *out);
