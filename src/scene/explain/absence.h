/* Why an instance is not on screen, or not all of it, or not as it was meant to be. */
#pragma once

#include "scene/state/state.h"
#include "scene/walk/stage.h"

typedef enum {
    DIO_REASON_MASK,
    DIO_REASON_HIDDEN, /* in the editor */
    DIO_REASON_SWITCH, /* or any other group that shows only some children */
    DIO_REASON_LOD,
    DIO_REASON_MISSING_FILE, /* or one that has still to come */
    DIO_REASON_EMPTY,
    DIO_REASON_ZERO_SCALE,
    DIO_REASON_OUTSIDE,
    DIO_REASON_TOO_SMALL,
    DIO_REASON_BACK_FACING,
    DIO_REASON_TRANSPARENT,
    DIO_REASON_DISCARDED, /* by the colour mask, the depth test, a LogicOp or a line stipple */
    DIO_REASON_FOG,
    DIO_REASON_CLIPPED, /* by a clip plane, the section or a Crop */
    DIO_REASON_SCISSORED,
    DIO_REASON_STENCIL,
    DIO_REASON_PROGRAM, /* it has failed */
    DIO_REASON_UNIFORM, /* one that the program reads is not set, or is of another type */
    DIO_REASON_SAMPLER, /* one that the program reads has no texture */
    DIO_REASON_MOVED,   /* the program may draw it elsewhere */
    DIO_REASON_CUT_OUT, /* or leave pixels out */
    DIO_REASON_OTHER_CAMERA,
    DIO_REASON_COVERED,
} DioReasonKind;

typedef struct {
    DioReasonKind kind;
    DioPath *path; /* owned: the node that is the cause */
    char *message;
    gboolean is_remark; /* on something that is drawn all the same, at least in part */
} DioReason;

/* Of DioReason, at most one of each kind; the caller owns the array. Remarks come last. There are
 * only those, or nothing, if any part of the instance is seen in the stage's view, or if it is too
 * large to tell quickly. */
GArray *dio_explain_presence(const DioStage *stage, DioPath *path);
/* Whether any of @reasons is more than a remark. */
gboolean dio_reasons_mean_absence(const GArray *reasons);
/* Whether they leave open that none of it shows, as a stencil or a program may have it. */
gboolean dio_reasons_leave_doubt(const GArray *reasons);
