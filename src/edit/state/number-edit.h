/* What a user may type where a number is asked for. */
#pragma once

#include "core/type.h"

typedef enum {
    DIO_NUMBER_SET,
    DIO_NUMBER_ADD,
    DIO_NUMBER_SUBTRACT,
    DIO_NUMBER_MULTIPLY,
    DIO_NUMBER_DIVIDE,
} DioNumberOperation;

typedef struct {
    DioNumberOperation operation;
    double operand;
} DioNumberEdit;

/* Takes "1.5" and "1,5" in any locale, a formula ("90/4"), a change to the old value ("+=5", "-=",
 * "*=", "/="), and a trailing unit that converts to @unit ("12 cm"). */
gboolean dio_number_edit_parse(const char *text, DioUnit unit, DioNumberEdit *out, GError **error);
/* The new value, held within @range. */
double dio_number_edit_apply(DioNumberEdit self, double old, DioRange range);
