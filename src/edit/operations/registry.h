/* Every operation. */
#pragma once

#include "edit/operations/operation.h"

/* NULL-terminated and static. Menus list them in this order. */
const DioOperation *const *dio_operation_list(void);
const DioOperation *dio_operation_find(const char *name, GError **error);
