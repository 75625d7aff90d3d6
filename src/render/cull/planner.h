/* Turns a scene into the passes of a frame, without OpenGL, and keeps what helps with the next. */
#pragma once

#include "render/cull/pass.h"

typedef struct DioPlanner DioPlanner;

/* @policy is static. */
DioPlanner *dio_planner_new(const DioPolicy *policy);
/* If any of its frames was painted, this and planning need the painter's context. */
void dio_planner_free(DioPlanner *self);

/* The scene has had dio_scene_update(). Unless it @reuses what earlier frames baked, the frame does
 * not depend on them. A frame that reuses must be painted, since the next counts on its shadows. */
const DioFrame *dio_planner_plan(DioPlanner *self, DioScene *scene, const DioView *view,
                                 const DioRenderOptions *options, gboolean reuses);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioPlanner, dio_planner_free)
/* Appends the DioView of each Camera that a texture showed in the last plan. */
void dio_planner_list_monitors(const DioPlanner *self, GArray *views);
