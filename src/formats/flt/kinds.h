/* What each opcode is to the tree. */
#pragma once

#include "formats/flt/beads.h"

typedef enum {
    DIO_FLT_ROLE_UNKNOWN,
    DIO_FLT_ROLE_NODE,    /* a primary record that starts with a name */
    DIO_FLT_ROLE_UNNAMED, /* any other primary record */
    DIO_FLT_ROLE_NOTE,    /* an ancillary record */
    DIO_FLT_ROLE_ENTRY,   /* of a palette */
    DIO_FLT_ROLE_STEP,    /* one of the moves that a matrix is the product of */
    DIO_FLT_ROLE_SKIPPED,
} DioFltRole;

typedef struct {
    DioFltRole role;
    const char *left_out; /* N_; NULL if nothing of it is lost */
    DioFltPalette palette;
    guint index_at; /* where an entry has its index */
} DioFltKind;

/* Never NULL. */
const DioFltKind *dio_flt_get_kind(guint opcode);
