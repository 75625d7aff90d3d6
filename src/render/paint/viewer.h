/* The uniform block from which users' shaders read the view, the time and the numbered lights. */
#pragma once

#include "render/cull/pass.h"

#include <epoxy/gl.h>

/* Caller-owned, and starts zeroed. */
typedef struct {
    GLuint buffer, sampler;
    /* What it holds. Set `pass` to NULL when that may have changed. */
    const DioPass *pass;
    const DioLightScope *scope;
} DioViewer;

/* Fills and binds DIO_BLOCK_VIEWER, unless it holds that already; and readies the units from
 * DIO_TEXTURE_NONE on. */
void dio_viewer_bind(DioViewer *self, const DioFrame *frame, const DioPass *pass,
                     const DioLightScope *scope);
void dio_viewer_clear(DioViewer *self);
