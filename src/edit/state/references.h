/* Edits to reference fields. Each is one undo step, and changes nothing when it fails. */
#pragma once

#include "edit/edit.h"

/* Makes @target, or nothing if it is NULL, the single reference of each of @owners; or appends it
 * to their lists. */
gboolean dio_edit_assign(DioDocument *self, const GPtrArray *owners, const DioField *field,
                         gpointer target, GError **error);
/* The same with one new object of @type, which they share. */
gboolean dio_edit_assign_new(DioDocument *self, const GPtrArray *owners, const DioField *field,
                             const DioType *type, GError **error);
/* Whether the field's target type can be made from a file alone, as a Texture can. */
gboolean dio_reference_takes_file(const DioField *field);
/* Assigns a new object of that type, made from @path. */
gboolean dio_edit_assign_file(DioDocument *self, const GPtrArray *owners, const DioField *field,
                              const char *path, GError **error);
/* Points one use at @target, keeping its place and its data. */
gboolean dio_edit_retarget(DioDocument *self, DioLink *link, gpointer target, GError **error);
/* Moves one use a place earlier in its list, or @later. At that end it stays. */
gboolean dio_edit_shift_link(DioDocument *self, DioLink *link, gboolean later, GError **error);
/* Gives each of @owners its own copy of a single reference's target, where that is shared. */
gboolean dio_edit_unshare_reference(DioDocument *self, const GPtrArray *owners,
                                    const DioField *field, GError **error);

/* As dio_describe_identity(), for a list of choices: a new camera or light goes by the name of its
 * Transform, which says what it is already. The caller frees it. */
char *dio_describe_choice(gconstpointer object);
