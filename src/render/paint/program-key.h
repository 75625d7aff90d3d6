/* Which shader program draws a pipeline in a pass. */
#pragma once

#include "render/cull/pass.h"
#include "render/paint/programs.h"

/* Whether @pass runs the geometry stage of @pipeline's program. */
gboolean dio_pass_runs_geometry(const DioPass *pass, const DioPipeline *pipeline);

void dio_program_key_init(DioProgramKey *self, const DioFrame *frame, const DioPass *pass,
                          const DioPipeline *pipeline, const DioProgramVariant *variant);
