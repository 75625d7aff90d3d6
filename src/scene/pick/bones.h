/* The joints of characters as the editor draws and picks them: flat, over the scene. */
#pragma once

#include "scene/walk/box.h"

#define DIO_MAX_BONE_MARKS 2000

/* From a joint to one of the joints below it, in device pixels. A last joint's ends are equal. */
typedef struct {
    DioPath *path; /* owned; of the joint at its head, which is the one that turns it */
    DioVec2 head, tail;
} DioBoneMark;

/* The bones of the characters that @paths are part of or hold, outside proxies, unless they are
 * locked or tiny on the screen. The caller owns the array of DioBoneMark. */
GArray *dio_stage_list_bones(const DioStage *stage, DioPath *const *paths, guint n_paths);
/* The joint whose mark is at @pixel, borrowed, or NULL. */
DioPath *dio_bones_pick(const GArray *bones, const DioStage *stage, DioVec2 pixel);
