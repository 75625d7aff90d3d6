/* The textures of pictures, each held at the size that frames need, within a budget. */
#pragma once

#include "render/cull/pass.h"

#include <epoxy/gl.h>

typedef struct DioTextureStore DioTextureStore;

typedef enum {
    /* Decodes in the background, and sends what has come for a few milliseconds. */
    DIO_LOADING_STEP,
    /* Returns when each texture is as large as the frame needs, whatever that costs. */
    DIO_LOADING_WAIT,
    /* The same, and no larger, so that earlier frames make no difference. */
    DIO_LOADING_EXACT,
} DioLoadingMode;

DioTextureStore *dio_texture_store_new(void);
void dio_texture_store_free(DioTextureStore *self);

/* Brings what @frame shows of @scene, and returns how many textures are still on their way. The
 * scene gives the budget, and hears of damaged pictures. It changes what is bound. */
guint dio_texture_store_load(DioTextureStore *self, const DioFrame *frame, DioScene *scene,
                             DioLoadingMode mode);
/* The texture for a unit of that frame; 0 if the frame does not read it. */
GLuint dio_texture_store_get(const DioTextureStore *self, const DioLookUnit *unit);
/* About the bytes that the driver holds, as of that frame. */
gsize dio_texture_store_get_size(const DioTextureStore *self);
