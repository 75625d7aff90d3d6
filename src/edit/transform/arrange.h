/* Laying the selection out along the world's axes (0 to 2), by its bounding boxes. Each is one undo
 * step, and changes nothing when it fails. */
#pragma once

#include "edit/document.h"
#include "scene/pick/stage.h"

#define DIO_MAX_REPEATS 10000

typedef enum { DIO_EDGE_MIN, DIO_EDGE_CENTER, DIO_EDGE_MAX } DioEdge;

/* Lines that edge of each up with that of the whole selection. */
gboolean dio_edit_align(DioDocument *self, const DioStage *stage, guint axis, DioEdge edge,
                        GError **error);
/* Makes the gaps equal; the outermost two stay. */
gboolean dio_edit_distribute(DioDocument *self, const DioStage *stage, guint axis, GError **error);
/* Rests each on what is below it, or else on z = 0. */
gboolean dio_edit_drop_to_surface(DioDocument *self, const DioStage *stage, GError **error);
/* Puts each pivot in the middle of its box, at that edge in Z. The geometry stays. */
gboolean dio_edit_place_pivot(DioDocument *self, const DioStage *stage, DioEdge edge,
                              GError **error);

typedef struct {
    guint counts[3]; /* the original included */
    DioVec3 spacing;
    gboolean instances; /* otherwise independent copies */
} DioRepeat;

/* Makes a row or grid of the selection, and selects all of it. */
gboolean dio_edit_repeat(DioDocument *self, const DioStage *stage, const DioRepeat *repeat,
                         GError **error);
/* The box around the selected nodes. One with nothing to show counts as a point. */
DioAabb dio_selection_get_box(DioSelection *selection, const DioStage *stage);
