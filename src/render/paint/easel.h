/* Paints a frame: it makes the targets that the passes describe, and takes the passes in turn. */
#pragma once

#include "render/cull/pass.h"
#include "render/paint/target.h"
#include "render/paint/texture-store.h"

typedef struct DioEasel DioEasel;

/* @policy is static. */
DioEasel *dio_easel_new(const DioPolicy *policy, GError **error);
void dio_easel_free(DioEasel *self);

/* Makes room for a picture of that size, with at most so many @samples. */
gboolean dio_easel_prepare(DioEasel *self, int width, int height, int samples, GError **error);
/* How the next pictures get their textures; they borrow @scene. Where it waits, a picture that is
 * still `pending` has to be planned again. */
void dio_easel_set_loading(DioEasel *self, DioScene *scene, DioLoadingMode mode);
/* Returns the target that holds the picture, with one sample a pixel. Borrowed. */
const DioTarget *dio_easel_paint(DioEasel *self, const DioFrame *frame, DioRenderStats *stats);
