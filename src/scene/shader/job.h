/* Translates a Program. A helper process does the work, and results are cached by content, so
 * asking again is cheap.
 *
 * A job is a copy of a program's sources and of the defines that they import. An editor that must
 * not stall makes jobs with the text as typed, runs them on a worker, and only then sets the
 * Shader's field: the renderer and the checks then find the results in the cache. */
#pragma once

#include "core/problems.h"
#include "scene/shader/translation.h"
#include "scene/state/state.h"

#include <gio/gio.h>

typedef struct DioShaderJob DioShaderJob;

/* A text to take in place of what one Shader holds. */
typedef struct {
    gconstpointer shader;
    const char *text;
} DioShaderDraft;

/* For @program under the defines of @state. @state and @draft may be NULL. It keeps nothing of the
 * scene, so another thread may run and free it. */
DioShaderJob *dio_shader_job_new(gconstpointer program, const DioState *state,
                                 const DioShaderDraft *draft);
void dio_shader_job_free(DioShaderJob *self);
/* Whether both would come to the same. */
gboolean dio_shader_job_equal(const DioShaderJob *a, const DioShaderJob *b);
/* Blocks for up to DIO_TRANSLATION_SECONDS. Returns one reference; NULL only if it is cancelled. */
DioTranslation *dio_shader_job_run(const DioShaderJob *self, GCancellable *cancellable);

/* Whether defines may change what a shader with @text is. */
gboolean dio_shader_text_imports(const char *text);
/* A job for each set of defines under which its scene uses @program; at least one. The caller owns
 * the array, which frees them. */
GPtrArray *dio_program_list_jobs(gconstpointer program, const DioShaderDraft *draft);

/* Makes a job and runs it. Returns one reference. With a NULL @state, that is the first of
 * dio_program_list_jobs() to fail, or else the first. */
DioTranslation *dio_program_translate(gconstpointer program, const DioState *state);
/* The same for the Program in effect in @state; NULL if there is none. */
DioTranslation *dio_state_translate_program(const DioState *state);

/* The Shader of @program that @error is in, borrowed; or NULL. */
DioObject *dio_program_find_culprit(gconstpointer program, const DioGlslError *error);
/* Adds each error of @translation, and its refusal, with the shader's file or name and the line.
 * A problem's object is the Shader where there is one, or else @program. */
void dio_program_report(gconstpointer program, const DioTranslation *translation,
                        DioProblems *problems);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioShaderJob, dio_shader_job_free)
