/* Takes values from JSON as it is scanned. Each steps over one value, also one of another type than
 * it wants, and fails only where the text is not JSON. */
#pragma once

#include "formats/json-text.h"

/* As it is written, so without escapes. */
gboolean dio_scan_is_key(const DioJsonMember *member, const char *key);
/* Returns TRUE. */
gboolean dio_scan_skip(DioJsonScanner *scanner, DioJsonMember *member);
gboolean dio_scan_object(DioJsonScanner *scanner, DioJsonVisit visit, gpointer data,
                         GError **error);
gboolean dio_scan_list(DioJsonScanner *scanner, DioJsonVisit visit, gpointer data, GError **error);
/* The caller owns @out. */
gboolean dio_scan_json(DioJsonScanner *scanner, DioJsonMember *member, json_object **out,
                       GError **error);
/* NaN for another type. */
double dio_scan_number(DioJsonScanner *scanner);
/* @n_found is -1 if there are more than @count, or one is no coordinate. */
gboolean dio_scan_numbers(DioJsonScanner *scanner, guint count, double *out, gint *n_found,
                          GError **error);
/* The caller frees it. NULL, without an error, for another type. It need not be UTF-8, since a
 * file's name may be in any encoding. */
char *dio_scan_string(DioJsonScanner *scanner, DioJsonMember *member, GError **error);
