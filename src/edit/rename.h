/* Naming many objects at once. */
#pragma once

#include "edit/edit.h"

typedef enum {
    DIO_NAME_VERBATIM,
    DIO_NAME_PATTERN, /* two or more “#” in a row stand for the number, with that many digits */
} DioNameStyle;

/* Gives @objects the @name, as one undo step. They are numbered in order from 1: where @name has no
 * place for the number and there are several, it follows after a space. */
gboolean dio_edit_rename(DioDocument *self, const GPtrArray *objects, const char *name,
                         DioNameStyle style, GError **error);
