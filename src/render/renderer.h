/* Draws a scene with the OpenGL 3.3 core or OpenGL ES 3.0 context that is current. Every call,
 * freeing included, needs that same context. */
#pragma once

#include "render/options.h"
#include "scene/paging/pager.h"

typedef struct DioRenderer DioRenderer;

DioRenderer *dio_renderer_new(GError **error);
void dio_renderer_free(DioRenderer *self);

/* dio_scene_page() for what such a frame shows, with the monitors of the last one. It needs no
 * context. */
DioPaging dio_renderer_page(DioRenderer *self, DioScene *scene, const DioView *view,
                            const DioRenderOptions *options, DioPagingMode mode);
/* Draws into the bound framebuffer, which has the view's size and needs no depth buffer, and leaves
 * it bound with alpha 1. The scene has had dio_scene_update(). @stats may be NULL. */
void dio_renderer_draw(DioRenderer *self, DioScene *scene, const DioView *view,
                       const DioRenderOptions *options, DioRenderStats *stats);
/* Draws to a buffer of its own instead, and returns one reference to the picture, bottom row first.
 * It waits for the paged files in view. Its pixels do not depend on what was drawn before. */
DioImage *dio_renderer_capture(DioRenderer *self, DioScene *scene, const DioView *view,
                               const DioRenderOptions *options, GError **error);
/* Of the last capture. */
DioRenderStats dio_renderer_get_capture_stats(const DioRenderer *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioRenderer, dio_renderer_free)
