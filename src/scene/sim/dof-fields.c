#include "scene/sim/dof.h"

#include <glib/gi18n-lib.h>

static const DioChoice orders[] = {
    {"prh", N_("Pitch, Roll, Heading")},
    {"phr", N_("Pitch, Heading, Roll")},
    {"hpr", N_("Heading, Pitch, Roll")},
    {"hrp", N_("Heading, Roll, Pitch")},
    {"rph", N_("Roll, Pitch, Heading")},
    {"rhp", N_("Roll, Heading, Pitch")},
    {NULL},
};

/* The number of each has a bit for each of its axes. */
static const DioChoice axis_sets[] = {
    {"none", N_("None")},  {"x", N_("X")},          {"y", N_("Y")},
    {"xy", N_("X and Y")}, {"z", N_("Z")},          {"xz", N_("X and Z")},
    {"yz", N_("Y and Z")}, {"xyz", N_("All Axes")}, {NULL},
};

#define OF(name, KIND, MOTION, member)                                                             \
    DIO_FIELD(name, KIND, DioDof, freedoms[DIO_DOF_##MOTION].member), .effect = DIO_EFFECT_BOUNDS
#define LIMITED(name, MOTION)                                                                      \
    OF("limit-" name, ENUM, MOTION, limited), .choices = axis_sets,                                \
                                              .tooltip = N_("The axes that have limits")
#define LIMIT(end, name, MOTION)                                                                   \
    OF(#end "-" name, VEC3, MOTION, end),                                                          \
        .only = "limit-" name "=x|y|xy|z|xz|yz|xyz",                                               \
        .tooltip = N_("A limited axis whose least and greatest values are equal is locked")
#define RATE(name, MOTION)                                                                         \
    OF(name "-rate", VEC3, MOTION, rate),                                                          \
        .tooltip = N_("The change in a second while it is animated. A rising value bounces "       \
                      "between its limits.")
#define SHOWN(name, MOTION)                                                                        \
    DIO_FIELD("shown-" name, VEC3, DioDof, freedoms[DIO_DOF_##MOTION].shown),                      \
        .flags = DIO_FIELD_OUTPUT, .tooltip = N_("After the limits and the animation")

const DioField dio_dof_fields[] = {
    {OF("translation", VEC3, MOVE, value), .label = N_("Translation"),
     .tooltip = N_("Along the axes of the frame"), .unit = DIO_UNIT_METRES},
    {OF("rotation", VEC3, TURN, value), .label = N_("Rotation"),
     .tooltip = N_("Pitch about the frame’s X, roll about its Y, and heading about its Z"),
     .unit = DIO_UNIT_DEGREES},
    {OF("scale", VEC3, SCALE, value), .label = N_("Scale"),
     .tooltip = N_("Along each of its own axes"), .initial = {1, 1, 1}},

    {DIO_FIELD("animated", BOOL, DioDof, animated), .label = N_("Animated"),
     .group = N_("Animation"), .tooltip = N_("Whether it moves by itself, at the rates below"),
     .effect = DIO_EFFECT_BOUNDS},
    {RATE("rotation", TURN), .label = N_("Rotation Rate"), .unit = DIO_UNIT_SPIN},
    {RATE("translation", MOVE), .label = N_("Translation Rate"), .unit = DIO_UNIT_SPEED},
    {RATE("scale", SCALE), .label = N_("Scale Rate")},
    {DIO_FIELD("time", DOUBLE, DioDof, time), .label = N_("Time"),
     .tooltip = N_("The global time, unless something drives it"), .unit = DIO_UNIT_SECONDS,
     .flags = DIO_FIELD_TIME},

    {LIMITED("rotation", TURN), .label = N_("Limit Rotation"), .group = N_("Limits")},
    {LIMIT(min, "rotation", TURN), .label = N_("Least Rotation"), .unit = DIO_UNIT_DEGREES},
    {LIMIT(max, "rotation", TURN), .label = N_("Greatest Rotation"), .unit = DIO_UNIT_DEGREES},
    {LIMITED("translation", MOVE), .label = N_("Limit Translation")},
    {LIMIT(min, "translation", MOVE), .label = N_("Least Translation"), .unit = DIO_UNIT_METRES},
    {LIMIT(max, "translation", MOVE), .label = N_("Greatest Translation"), .unit = DIO_UNIT_METRES},
    {LIMITED("scale", SCALE), .label = N_("Limit Scale")},
    {LIMIT(min, "scale", SCALE), .label = N_("Least Scale"), .initial = {1, 1, 1}},
    {LIMIT(max, "scale", SCALE), .label = N_("Greatest Scale"), .initial = {1, 1, 1}},

    {DIO_FIELD("origin", VEC3, DioDof, origin), .label = N_("Origin"), .group = N_("Frame"),
     .tooltip = N_("The point, in the parent’s space, that it turns and scales about"),
     .effect = DIO_EFFECT_BOUNDS, .unit = DIO_UNIT_METRES},
    {DIO_FIELD("axes", ROTATION, DioDof, axes), .label = N_("Axes"),
     .tooltip = N_("How the frame is turned in the parent’s space"), .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_DEGREES},
    {DIO_FIELD("order", ENUM, DioDof, order), .label = N_("Order"), .choices = orders,
     .tooltip = N_("The gimbals, from the outermost in"), .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("skew", MATRIX, DioDof, skew), .label = N_("Skew"),
     .tooltip = N_("The scale and shear of an imported frame"), .effect = DIO_EFFECT_BOUNDS,
     .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("absolute", BOOL, DioDof, absolute), .label = N_("Absolute"),
     .tooltip = N_("Ignore all transforms above, and stand in the eye’s space"),
     .effect = DIO_EFFECT_BOUNDS, .flags = DIO_FIELD_ADVANCED},

    {SHOWN("translation", MOVE), .label = N_("Shown Translation"), .group = N_("Result"),
     .unit = DIO_UNIT_METRES},
    {SHOWN("rotation", TURN), .label = N_("Shown Rotation"), .unit = DIO_UNIT_DEGREES},
    {SHOWN("scale", SCALE), .label = N_("Shown Scale")},
    {0},
};
