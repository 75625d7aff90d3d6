/* Describing the fields of a type, or the parameters of an operation. */
#pragma once

#include "core/type.h"

/* Adds a member to the JSON object that @text ends in. With a NULL @value, the caller adds that. */
void dio_tool_append_member(GString *text, const char *key, const char *value);
/* The same for a list of all the fields of @type. */
void dio_tool_append_fields_json(GString *text, const char *key, const DioType *type);
/* For people: a line for each of its own fields, with a line break before each. */
void dio_tool_append_fields_table(GString *text, const DioType *type);
