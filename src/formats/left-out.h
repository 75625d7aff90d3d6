/* What importing could not keep. A scene lists it in its field `left-out`, a line each, so that it
 * is saved with the project and no later export seems whole. */
#pragma once

#include "scene/scene.h"

const DioField *dio_left_out_field(void);
/* Borrowed until the field changes. */
const char *const *dio_scene_get_left_out(const DioScene *self, gsize *length);
/* The caller owns the set of its lines. */
GHashTable *dio_scene_collect_left_out(const DioScene *self);
/* The line for a @problem that reading the model at the absolute @path found. The caller frees it.
 */
char *dio_left_out_describe(const DioProblem *problem, const char *path);

/* Notes what its reader has @found in a model, as DioFormat says, and sets `incomplete`. */
void dio_scene_note_left_out(DioScene *self, const DioProblems *found);
/* The lines of both scenes, each once, but for those that only one has kept of @base, which may be
 * NULL. @out is uninitialised before, and the caller's to clear. */
void dio_left_out_join(const DioScene *first, const DioScene *second, const DioScene *base,
                       DioValue *out);
/* Adds a notice for each line that is not in the set @except, which may be NULL. */
void dio_scene_list_left_out(const DioScene *self, GHashTable *except, DioProblems *problems);
