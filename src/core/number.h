/* Numbers as text for files: the same in every locale. */
#pragma once

#include <glib.h>

/* Appends the shortest form that reads back equal. */
void dio_append_double(GString *text, double number);
void dio_append_float(GString *text, float number);
