/* Why an instance is not on screen. Whether something else covers it is not examined. */
#pragma once

#include "scene/path.h"
#include "scene/state/state.h"

typedef enum {
    DIO_REASON_MASK,
    DIO_REASON_HIDDEN, /* in the editor */
    DIO_REASON_SWITCH, /* or any other group that shows only some children */
    DIO_REASON_LOD,
    DIO_REASON_MISSING_FILE,
    DIO_REASON_EMPTY,
    DIO_REASON_ZERO_SCALE,
    DIO_REASON_OUTSIDE,
    DIO_REASON_TOO_SMALL,
    DIO_REASON_BACK_FACING,
    DIO_REASON_TRANSPARENT,
    DIO_REASON_DISCARDED, /* by the colour mask or the depth test */
    DIO_REASON_FOG,
} DioReasonKind;

typedef struct {
    DioReasonKind kind;
    DioPath *path; /* owned: the node that is the cause */
    char *message;
} DioReason;

/* Of DioReason, at most one of each kind; the caller owns the array. It is empty if any part of
 * the instance is drawn in @view, or if it is too large to tell quickly. The scene has had
 * dio_scene_update(). */
GArray *dio_explain_absence(const DioScene *scene, DioPath *path, const DioView *view);
