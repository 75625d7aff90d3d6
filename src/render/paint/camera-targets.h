/* The textures that cameras draw on. None shows what an earlier frame drew, so that every frame
 * stands alone. */
#pragma once

#include "render/cull/pass.h"
#include "render/paint/target.h"

typedef struct DioCameraTargets DioCameraTargets;

DioCameraTargets *dio_camera_targets_new(void);
void dio_camera_targets_free(DioCameraTargets *self);

/* Starts a frame. */
void dio_camera_targets_advance(DioCameraTargets *self);
/* Binds the framebuffer of @canvas, which has a camera. *@is_fresh says that this frame has not yet
 * drawn on it. FALSE if the driver has no room. */
gboolean dio_camera_targets_bind(DioCameraTargets *self, const DioPassTarget *canvas,
                                 gboolean *is_fresh);
/* What @unit shows; 0 if its camera has not drawn in this frame, or is the one that draws on
 * @canvas. *@lacks_mipmaps says that the caller is to make them. */
GLuint dio_camera_targets_get_texture(DioCameraTargets *self, const DioLookUnit *unit,
                                      const DioPassTarget *canvas, gboolean *lacks_mipmaps);
