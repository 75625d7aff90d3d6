/* What each kind of node adds to a sketch. The pen is in the space of the node's points. */
#pragma once

#include "edit/course/sketch.h"
#include "scene/course/spline.h"

/* Fills in the object, the field named @name, the value of a field that is no array, and the pen's
 * space. It does nothing for a node that is not edited, or a knob that is out of view. */
void dio_sketch_add_knob(DioSketch *self, gpointer object, const char *name, DioKnob knob);
/* The line through the places of @node, with a knob between each two. */
void dio_sketch_spline(DioSketch *self, DioNode *node, const DioSpline *spline);

/* @own is the space that the node stands in. */
void dio_sketch_course(DioSketch *self, DioNode *node, const DioMat4 *own);
void dio_sketch_crop(DioSketch *self, DioNode *node, const DioMat4 *own);
void dio_sketch_emitter(DioSketch *self, DioNode *node, const DioMat4 *own);
