/* Where a player sees its scene from: a camera, or without one a turntable about the scene. */
#pragma once

#include "edit/transform/navigator.h"

typedef struct DioVantage DioVantage;

/* @scene outlives it. @camera is the name or id of a camera or of what places it; NULL stands for
 * the first that no Switch leaves out. */
DioVantage *dio_vantage_new(DioScene *scene, const char *camera, GError **error);
void dio_vantage_free(DioVantage *self);

/* A camera keeps all of a 16:9 picture in view. With @eye, the same lens is put there. */
void dio_vantage_get_view(DioVantage *self, int width, int height, const DioMat4 *eye,
                          DioView *out);
/* Borrowed. Changing it has no effect on a camera. */
DioNavigator *dio_vantage_get_navigator(DioVantage *self);
