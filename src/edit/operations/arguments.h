/* The values of an operation's parameters: an object with those fields, outside any document. */
#pragma once

#include "edit/operations/operation.h"

/* Returns one reference to arguments at their defaults, also for an operation without parameters.
 */
DioObject *dio_arguments_new(const DioOperation *operation);
/* The same with the NULL-terminated @words, each "NAME=VALUE", where a value is JSON or else text.
 * A file's path counts from the working directory. NULL if one is bad, or a required one is
 * missing. */
DioObject *dio_arguments_parse(const DioOperation *operation, const char *const *words,
                               GError **error);
/* The same with those of @item, which has some. */
DioObject *dio_arguments_for_item(const DioOperation *operation, const DioMenuItem *item,
                                  GError **error);
