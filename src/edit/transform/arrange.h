/* Laying the nodes of @paths out along the world's axes (0 to 2), by their bounding boxes. Each is
 * one undo step, and changes nothing when it fails. */
#pragma once

#include "edit/document.h"
#include "scene/walk/box.h"

#define DIO_MAX_REPEATS 10000

typedef enum { DIO_EDGE_MIN, DIO_EDGE_CENTER, DIO_EDGE_MAX } DioEdge;

/* Lines that edge of each up with that of them all. */
gboolean dio_edit_align(DioDocument *self, const GPtrArray *paths, const DioStage *stage,
                        guint axis, DioEdge edge, GError **error);
/* Makes the gaps equal; the outermost two stay. */
gboolean dio_edit_distribute(DioDocument *self, const GPtrArray *paths, const DioStage *stage,
                             guint axis, GError **error);
/* Rests each on what is below it, or else on z = 0. */
gboolean dio_edit_drop_to_surface(DioDocument *self, const GPtrArray *paths, const DioStage *stage,
                                  GError **error);
/* Puts each pivot in the middle of its box, at that edge in Z. The geometry stays. */
gboolean dio_edit_place_pivot(DioDocument *self, const GPtrArray *paths, const DioStage *stage,
                              DioEdge edge, GError **error);

typedef struct {
    guint counts[3]; /* the original included */
    DioVec3 spacing;
    gboolean instances; /* otherwise independent copies */
} DioRepeat;

/* Makes a row or grid of them, and selects all of it. */
gboolean dio_edit_repeat(DioDocument *self, const GPtrArray *paths, const DioStage *stage,
                         const DioRepeat *repeat, GError **error);
/* The box around the nodes. One with nothing to show counts as a point. */
DioAabb dio_paths_get_box(const GPtrArray *paths, const DioStage *stage);
