/* What a transaction did, in order, so that panels can do work in proportion to it. */
#pragma once

#include "core/wire.h"

typedef enum {
    DIO_CHANGE_SET,    /* a value of @object, which is a DioUse for a link's data */
    DIO_CHANGE_SPLICE, /* links in @field of @object */
    DIO_CHANGE_WIRE,   /* a wire into @field of @object was made or broken */
    DIO_CHANGE_CREATE, /* @object joined the document */
    DIO_CHANGE_REMOVE,
} DioChangeKind;

typedef struct {
    DioChangeKind kind;
    DioObject *object;
    const DioField *field;
    guint index, n_removed, n_added; /* of a splice, as the list was then */
} DioChange;

/* Borrowed for the emission. The scene is already in its final state. */
typedef struct {
    const DioChange *changes;
    guint length;
    guint kinds; /* 1 << kind, for each kind among them */
} DioChangeSet;
