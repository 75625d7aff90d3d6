/* Descriptors that several engines have, over struct members of the same names. */
#pragma once

#include "engines/blend.h"
#include "engines/engines.h"

#include <glib/gi18n-lib.h>

/* Each starts a descriptor, as DIO_FIELD() does. */

#define DIO_FIELD_VALUE_TYPE(Struct, TYPE)                                                         \
    DIO_FIELD("value-type", ENUM, Struct, value_type),                                             \
        .label = N_("Value Type"), .tooltip = N_("The type of value that it works with"),          \
        .flags = DIO_FIELD_RETYPES | DIO_FIELD_FIXED, .choices = dio_value_type_choices,           \
        .initial = {DIO_VALUE_TYPE_##TYPE}

#define DIO_FIELD_CLOCK(Struct)                                                                    \
    DIO_FIELD("time", DOUBLE, Struct, time),                                                       \
        .label = N_("Time"), .tooltip = N_("The timeline’s time, unless something drives it"),     \
        .flags = DIO_FIELD_TIME, .unit = DIO_UNIT_SECONDS

#define DIO_FIELD_START(Struct)                                                                    \
    DIO_FIELD("start", DOUBLE, Struct, start), .label = N_("Start"),                               \
                                               .tooltip = N_("The time that it waits for"),        \
                                               .unit = DIO_UNIT_SECONDS

#define DIO_FIELD_LOOP(Struct)                                                                     \
    DIO_FIELD("loop", ENUM, Struct, loop),                                                         \
        .label = N_("Loop"),                                                                       \
        .tooltip = N_("Whether it stops, starts over or turns back at the end"),                   \
        .choices = dio_loop_choices

#define DIO_FIELD_INTERPOLATION(Struct)                                                            \
    DIO_FIELD("interpolation", ENUM, Struct, interpolation),                                       \
        .label = N_("Interpolation"), .tooltip = N_("The way from one value to the next"),         \
        .choices = DIO_INTERPOLATION_CHOICES, .initial = {DIO_INTERPOLATION_LINEAR}

#define DIO_FIELD_FROM(Struct)                                                                     \
    DIO_FIELD("from", VARIANT, Struct, from), .label = N_("From"),                                 \
                                              .tooltip = N_("The value at one end")

#define DIO_FIELD_TO(Struct)                                                                       \
    DIO_FIELD("to", VARIANT, Struct, to),                                                          \
        .label = N_("To"), .tooltip = N_("The value at the other end"), .initial = {1, 1, 1, 1}

#define DIO_FIELD_RESULT(KIND, Struct)                                                             \
    DIO_FIELD("value", KIND, Struct, value), .label = N_("Value"), .tooltip = N_("The result"),    \
                                             .flags = DIO_FIELD_OUTPUT
