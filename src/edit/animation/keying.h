/* Keys on fields, at the document's time. */
#pragma once

#include "edit/edit.h"
#include "engines/keyframes.h"

/* Sets what the user sees of a field, from the inspector or a gizmo: a key at the current time
 * where Keyframes drive the field or auto-key is on, and otherwise the authored value. Refuses to
 * change a component that something else drives. */
gboolean dio_edit_set_shown(DioDocument *self, gpointer object, const DioField *field,
                            const DioValue *value, GError **error);

typedef enum {
    DIO_KEYED_NEVER, /* it takes no keys, or something else drives it */
    DIO_KEYED_NOT_YET,
    DIO_KEYED_ELSEWHERE, /* at other times */
    DIO_KEYED_NOW,
} DioKeyed;

DioKeyed dio_field_get_keyed(gpointer object, const DioField *field);

/* Keys the field of each object with the value that it shows. New Keyframes join the active clip.
 */
gboolean dio_edit_key(DioDocument *self, DioObject *const *objects, guint n_objects,
                      const DioField *field, GError **error);
/* Removes the keys at this time, and Keyframes that have no other. */
gboolean dio_edit_unkey(DioDocument *self, DioObject *const *objects, guint n_objects,
                        const DioField *field, GError **error);
typedef enum { DIO_KEY_ADDED, DIO_KEY_KEPT, DIO_KEY_REMOVED } DioKeyToggle;

/* What a key button does: adds a key, or removes the one that is there. People also press it after
 * changing a value, to key that, so the first press keeps a key that such a change has just set. */
gboolean dio_edit_toggle_key(DioDocument *self, DioObject *const *objects, guint n_objects,
                             const DioField *field, DioKeyToggle *result, GError **error);
/* Keys the nodes' keyed fields; a node with none has the translation, rotation and scale
 * of its Transform keyed, and gets one if need be. */
gboolean dio_edit_key_paths(DioDocument *self, const GPtrArray *paths, GError **error);
