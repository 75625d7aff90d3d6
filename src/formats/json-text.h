/* Cuts JSON text into values without parsing them, so that json-c need hold only one at a time. */
#pragma once

#include <glib.h>
#include <json.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_tokener, json_tokener_free)

/* A member of an object, or an element of an array, as text that is not yet parsed. */
typedef struct {
    const char *key, *value; /* the key starts at its quote */
    guint32 key_length;
    guint32 line; /* of the value */
    gsize value_length;
} DioJsonMember;

typedef struct {
    const char *start, *at, *end;
    const char *name; /* for messages */
    guint line;
} DioJsonScanner;

/* Borrows @text. Whether it is UTF-8 is checked as each key and value is parsed. */
gboolean dio_json_scan_start(DioJsonScanner *self, const char *text, gsize length, const char *name,
                             GError **error);
/* Fails unless only white space is left. */
gboolean dio_json_scan_end(DioJsonScanner *self, GError **error);
/* Steps over white space. The next character, or 0 at the end. */
char dio_json_peek(DioJsonScanner *self);
/* Steps over a value, and notes in @member where it is. */
void dio_json_skip_value(DioJsonScanner *self, DioJsonMember *member);

/* Steps over the value of @member, which has only its key so far. */
typedef gboolean (*DioJsonVisit)(DioJsonScanner *self, DioJsonMember *member, gpointer data,
                                 GError **error);
/* The DioJsonVisit that appends to the GArray @members. */
gboolean dio_json_scan_into(DioJsonScanner *self, DioJsonMember *member, gpointer members,
                            GError **error);
gboolean dio_json_scan_object(DioJsonScanner *self, DioJsonVisit visit, gpointer data,
                              GError **error);
/* The members have no keys. */
gboolean dio_json_scan_elements(DioJsonScanner *self, DioJsonVisit visit, gpointer data,
                                GError **error);
/* Appends a DioJsonMember without a key for each element. */
gboolean dio_json_scan_array(DioJsonScanner *self, GArray *elements, GError **error);
/* A missing quote or brace throws the scanner off far from the fault; json-c knows where it is.
 * Replaces the scanner's @error by that of the first of @members that has one, if any does. */
gboolean dio_json_blame(const GArray *members, const char *name, GError **error);

json_tokener *dio_tokener_new(void);
/* Parses exactly one value, which starts on @line. JSON's null is a NULL @out. With a NULL @name
 * the message has no location. */
gboolean dio_json_parse(json_tokener *tokener, const char *text, gsize length, const char *name,
                        guint line, json_object **out, GError **error);
/* The caller frees it. NULL on error. */
char *dio_json_member_get_key(const DioJsonMember *self, const char *name, GError **error);
