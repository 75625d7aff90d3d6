/* The draw calls for one form of a draw's mesh, once its program and state are set. */
#pragma once

#include "render/cull/queue.h"
#include "render/paint/gpu-mesh.h"
#include "render/paint/programs.h"
#include "render/paint/user-program.h"

/* Caller-owned. */
typedef struct {
    const DioPolicy *policy;
    gsize unflushed; /* indices since the last flush */
} DioSubmitter;

/* @program is the one in use. */
void dio_submitter_draw(DioSubmitter *self, const DioDraw *draw, DioMeshForm form,
                        const DioProgram *program);
