/* JSON that is known to be sound, taken apart as text. json-c would round its long numbers. */
#pragma once

#include "formats/json-text.h"

/* The members of an object or the elements of an array, of DioJsonMember, which borrow from @text;
 * none for any other value. The caller owns the array. */
GArray *dio_gltf_split(const char *text, gsize length);
static inline GArray *dio_gltf_split_member(const DioJsonMember *member)
{
    return dio_gltf_split(member->value, member->value_length);
}
static inline const DioJsonMember *dio_gltf_nth(const GArray *members, guint index)
{
    return &g_array_index(members, DioJsonMember, index);
}
/* The caller frees it. */
char *dio_gltf_get_key(const DioJsonMember *member);
/* The member of @object with that @key. Its value is NULL if there is none, as @object's may be. */
DioJsonMember dio_gltf_pick(const DioJsonMember *object, const char *key);
/* The text of a string, or NULL if it is none, or holds a zero. The caller frees it. */
char *dio_gltf_to_text(const DioJsonMember *string);
/* A whole number, or else G_MAXUINT32. */
guint32 dio_gltf_parse_size(const DioJsonMember *member);

/* Extras are `user-data`, a "key=value" for each member. A string is its own text, and any other
 * value its JSON; a string that would be taken for JSON, such as "7", is written as JSON too.
 * Extras that are no such object go under this key. */
#define DIO_GLTF_BARE_EXTRAS "extras"
/* The text after "=" for a value. The caller frees it. */
char *dio_gltf_to_extra(const DioJsonMember *member);
/* Whether such a text is to be written as it is, and not as a string. */
gboolean dio_gltf_extra_is_json(const char *text);
