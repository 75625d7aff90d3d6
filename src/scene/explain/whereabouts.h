/* Nodes that put their children where they are hardly looked for: on a texture, or in a pixel. */
#pragma once

#include "scene/explain/subject.h"

/* For the off-screen @camera: who shows its picture, if anything does. */
DioFinding dio_explain_offscreen(const DioScene *scene, DioPath *camera);
/* Whether an AutoTransform that scales to the screen leaves the part too small to see. */
DioFinding dio_examine_screen_scale(const DioSubject *subject);
