/* What the editor shows of a node beyond what that draws: lines, and knobs, which are the handles
 * that set its fields. Any node with a DIO_FIELD_PLACES field has a knob for each point. */
#pragma once

#include "edit/course/pencil.h"
#include "scene/walk/stage.h"

#define DIO_NO_POINT (-1)

typedef enum {
    DIO_KNOB_POINT,   /* one of the places */
    DIO_KNOB_INSERT,  /* one that taking hold of it adds, at `index` */
    DIO_KNOB_TANGENT, /* a vector in an array, which goes `rate` times as far as the knob */
    DIO_KNOB_PLACE,   /* a vector field */
    DIO_KNOB_SLIDER,  /* component `index`, which grows by `rate` for each unit along `axis` */
    DIO_KNOB_DIAL,    /* likewise in degrees, from `axis` towards `side` about `center` */
} DioKnobKind;

/* A value. It borrows the object, and is true until that changes. */
typedef struct {
    DioKnobKind kind;
    DioObject *object;
    const DioField *field;
    int index;
    DioVec3 place; /* it, and the vectors below, are in the space of `world` */
    DioVec3 value; /* what the field has there; a number is in x */
    DioVec3 axis, side, center;
    double rate;
    /* Of a slider that moves one face: the vector field, now `center`, that goes half as far. */
    const char *middle;
    gboolean is_signed; /* a dial that also turns away from `side` */
    DioMat4 world;
} DioKnob;

static inline DioVec3 dio_knob_get_place(const DioKnob *self)
{
    return dio_mat4_transform_point(&self->world, self->place);
}

typedef struct {
    DioPencil pen; /* it owns its lines */
    GArray *knobs; /* of DioKnob, the more important first; NULL for a node that is not edited */
    int current;   /* the point that shows its tangents, or DIO_NO_POINT */
} DioSketch;

/* The node to sketch while @selected is: it, or the one that its Transform places. Returns one
 * reference, or NULL if there is nothing to sketch. */
DioPath *dio_path_find_sketched(DioPath *selected);
/* The field whose points the node has handles for now, or NULL. */
const DioField *dio_node_find_places(DioNode *self);
/* The space that those points are in. FALSE if the stage leaves the node out. */
gboolean dio_stage_get_places_world(const DioStage *stage, const DioPath *path, DioMat4 *out);

/* With @edited it has all its lines and knobs; otherwise only what always shows. The stage has a
 * view. The caller owns the result. */
DioSketch *dio_sketch_new(const DioStage *stage, const DioPath *path, gboolean edited, int current);
void dio_sketch_free(DioSketch *self);
/* The one within reach of @pixel. Borrowed, or NULL. */
const DioKnob *dio_sketch_find_knob(const DioSketch *self, DioVec2 pixel);
/* That of the point @index. Borrowed, or NULL. */
const DioKnob *dio_sketch_get_point(const DioSketch *self, int index);
/* Whether one of its lines is within reach of @pixel, and where in the world. */
gboolean dio_sketch_find_line(const DioSketch *self, DioVec2 pixel, DioVec3 *place);

/* The unlocked one of the DioMarker in @markers that has such a line. Borrowed, or NULL. */
DioPath *dio_markers_find_line(const GArray *markers, const DioStage *stage, DioVec2 pixel);
/* Widens @box to hold the lines that always show at and below @within, and their marks;
 * or for NULL all such lines. */
void dio_stage_add_sketches(const DioStage *stage, DioPath *within, DioAabb *box);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioSketch, dio_sketch_free)
