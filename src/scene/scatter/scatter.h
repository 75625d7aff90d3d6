/* A group whose children stand in many places: over a surface, over a rectangle or along a Path.
 * Each place gets one of them. */
#pragma once

#include "scene/nodes/group.h"
#include "scene/scatter/ground.h"
#include "scene/tie.h"
#include "scene/walk/copies.h"

/* Of one Scatter, and of all those in one file. */
#define DIO_MAX_SCATTERED 4000000
#define DIO_MAX_ALL_SCATTERED 16000000
/* Up to so many, a glTF file has a node for each unless it is told otherwise. */
#define DIO_MAX_SCATTERED_NODES 10000

typedef enum {
    DIO_SCATTER_AUTOMATIC,
    DIO_SCATTER_AS_NODES,
    DIO_SCATTER_AS_INSTANCES
} DioScatterExport;

typedef struct {
    DioGroup group;
    DioLinks surface, path;
    DioVec2 size;
    gint32 count;
    double spacing;
    gint32 seed;
    double turn;
    DioVec2 scale_range;
    double align, steepest;
    gboolean facing, both_sides;
    double offset;
    gint32 gltf_form; /* DioScatterExport */

    /* Caches. Where the two nodes that it follows stand is known from its first update on. */
    DioTie surface_tie, path_tie;
    DioGround *ground;
    DioCopies *copies;
    double n_wanted; /* before the limits */
} DioScatter;

extern const DioType dio_scatter_type;

/* The descriptors that it shares with the operation that makes it. */
#define DIO_SCATTER_FIELD(Struct, name, KIND, member)                                              \
    DIO_FIELD(name, KIND, Struct, member), .effect = DIO_EFFECT_BOUNDS
#define DIO_SCATTER_AMOUNT_FIELDS(Struct)                                                          \
    {DIO_SCATTER_FIELD(Struct, "count", INT, count),                                               \
     .label = N_("Count"),                                                                         \
     .tooltip = N_("How many places there are, unless there is a spacing"),                        \
     .initial = {100},                                                                             \
     .hard = {0, DIO_MAX_SCATTERED},                                                               \
     .soft = {0, 1000}},                                                                           \
        {DIO_SCATTER_FIELD(Struct, "spacing", DOUBLE, spacing), .label = N_("Spacing"),            \
         .tooltip = N_("From one to the next, on average over an area; at 0 the count decides"),   \
         .unit = DIO_UNIT_METRES, .hard = {0, 1e9}},                                               \
    {                                                                                              \
        DIO_SCATTER_FIELD(Struct, "seed", INT, seed),                                              \
            .label = N_("Seed"), .tooltip = N_("Another number gives another arrangement")         \
    }
#define DIO_SCATTER_VARIETY_FIELDS(Struct)                                                         \
    {DIO_SCATTER_FIELD(Struct, "turn", DOUBLE, turn),                                              \
     .label = N_("Random Turn"),                                                                   \
     .tooltip = N_("The angle within which each is turned about its upright axis"),                \
     .unit = DIO_UNIT_DEGREES,                                                                     \
     .initial = {360},                                                                             \
     .hard = {0, 360},                                                                             \
     .soft = {0, 360}},                                                                            \
        {DIO_SCATTER_FIELD(Struct, "scale-range", VEC2, scale_range),                              \
         .label = N_("Random Scale"),                                                              \
         .tooltip = N_("The least and the most that each is scaled by"),                           \
         .keys = dio_range_components,                                                             \
         .initial = {0.8, 1.2},                                                                    \
         .hard = {1e-6, 1e6}},                                                                     \
    {                                                                                              \
        DIO_SCATTER_FIELD(Struct, "align", DOUBLE, align),                                         \
            .label = N_("Align to Ground"),                                                        \
            .tooltip = N_("At 0 they stand upright, and at 1 square to the slope"),                \
            .hard = {0, 1}, .soft = {                                                              \
                0,                                                                                 \
                1                                                                                  \
            }                                                                                      \
    }
#define DIO_SCATTER_ROW_FIELDS(Struct)                                                             \
    {DIO_SCATTER_FIELD(Struct, "offset", DOUBLE, offset), .label = N_("Sideways Offset"),          \
     .tooltip = N_("How far to the right of the path they stand"), .unit = DIO_UNIT_METRES,        \
     .hard = {-1e9, 1e9}},                                                                         \
    {                                                                                              \
        DIO_SCATTER_FIELD(Struct, "both-sides", BOOL, both_sides),                                 \
            .label = N_("Both Sides"),                                                             \
            .tooltip = N_("Whether a second row stands as far to the left, facing the other way")  \
    }
#define DIO_SCATTER_SIZE_FIELD(Struct)                                                             \
    {                                                                                              \
        DIO_SCATTER_FIELD(Struct, "size", VEC2, size),                                             \
            .label = N_("Size"),                                                                   \
            .tooltip = N_("Of the rectangle that is filled where there is no surface or path"),    \
            .unit = DIO_UNIT_METRES, .initial = {20, 20}, .hard = {                                \
                0,                                                                                 \
                1e9                                                                                \
            }                                                                                      \
    }

/* The places that its fields ask for, but at most @limit: places.c. It has children, and each
 * node that it refers to is tied. The caller frees the result. */
DioCopy *dio_scatter_lay_out(DioScatter *self, guint limit, guint *count);
