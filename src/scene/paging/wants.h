/* Which paged files a view needs, and how much. */
#pragma once

#include "scene/nodes/proxy.h"
#include "scene/walk/stage.h"

typedef struct {
    DioProxy *proxy; /* borrowed */
    /* About the pixels across it: coarse and near come first. It is below that of the file that it
     * is in. */
    double priority;
} DioWant;

/* Appends to @wants those that @stage shows or is about to, loaded or not, and the coarser levels
 * that stand in for them. A proxy may come several times. */
void dio_stage_list_wants(const DioStage *stage, GArray *wants);
