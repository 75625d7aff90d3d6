/* Asks for an operation's arguments, with the inspector's editor for each parameter. */
#pragma once

#include "app/editor.h"

typedef void (*DioOperateFunc)(DioEditor *editor, const DioOperation *operation,
                               const DioObject *arguments);

/* Takes a reference to @arguments, starts from their values and changes them. @accepted is called
 * if the user goes ahead. A lone parameter that names an object is picked from a list instead.
 * An operation that `previews` is tried out meanwhile. */
void dio_operation_dialog_present(DioEditor *editor, const DioOperation *operation,
                                  DioObject *arguments, DioOperateFunc accepted);
