/* Turns a pass's draws into OpenGL calls. */
#pragma once

#include "render/cull/pass.h"
#include "render/paint/camera-targets.h"
#include "render/paint/gl-state.h"

typedef struct DioPainter DioPainter;

/* @state and @cameras outlive it, and @policy is static. */
DioPainter *dio_painter_new(DioGlState *state, DioCameraTargets *cameras, const DioPolicy *policy);
void dio_painter_free(DioPainter *self);
/* Borrowed. */
struct DioTextureCache *dio_painter_get_textures(const DioPainter *self);

/* Starts on @frame, which is borrowed until the next. */
void dio_painter_advance(DioPainter *self, const DioFrame *frame);
/* Paints @pass's draws from @first to before @end on what is bound, and adds to @stats. Others may
 * use OpenGL between calls. */
void dio_painter_paint(DioPainter *self, const DioPass *pass, guint first, guint end,
                       DioRenderStats *stats);
