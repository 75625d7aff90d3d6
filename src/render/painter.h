/* Turns a list of draws into OpenGL calls. */
#pragma once

#include "render/gl-state.h"
#include "render/queue.h"
#include "render/renderer.h"

typedef struct DioPainter DioPainter;

typedef enum {
    DIO_PASS_COLOR,
    DIO_PASS_MASK,  /* every shape is plain white */
    DIO_PASS_DEPTH, /* the faces that cast shadows */
} DioPurpose;

/* What holds for one list of draws. All is borrowed until it is painted. */
typedef struct {
    const DioView *view;
    DioMat4 projection;
    double scale;
    DioShading shading;
    DioPurpose purpose;
    DioToneMapping tone;
    DioLights *lights;
    DioDeformer *deformer;
    DioRenderStats *stats;
} DioPass;

/* @state outlives it. */
DioPainter *dio_painter_new(DioGlState *state, gboolean software);
void dio_painter_free(DioPainter *self);

/* Starts a frame. */
void dio_painter_advance(DioPainter *self);
/* Paints @list's draws from @first to before @end. Others may use OpenGL between calls. */
void dio_painter_paint(DioPainter *self, const DioPass *pass, const DioDrawList *list, guint first,
                       guint end);
