/* Edits to render state. A holder is a node, a geometry or the context. Each function is one undo
 * step over all of @holders, edits a set that several of them share once, and changes nothing when
 * it fails. */
#pragma once

#include "edit/edit.h"
#include "scene/state/state.h"

/* The descriptor of the holder's `state`. */
const DioField *dio_holder_get_state_field(gconstpointer holder);
/* Whether @self, which may be NULL, sets @entry. */
gboolean dio_state_set_has_entry(const DioStateSet *self, DioEntry entry);
/* The holder's state set, made if it has none. Borrowed, or NULL. */
DioStateSet *dio_edit_ensure_state(DioDocument *self, gpointer holder, GError **error);

/* What holds @entry's values for @holders, each once: attributes of the first one's type for a
 * slot, and otherwise state sets. The caller owns the array, which owns them. */
GPtrArray *dio_holders_list_entry(const GPtrArray *holders, DioEntry entry);

/* Puts @attribute, which may be new, in @set, in place of one in the same slot. It also switches
 * the attribute's modes on where the context would not imply them. Returns its link, borrowed. */
DioLink *dio_edit_put_attribute(DioDocument *self, DioStateSet *set, gpointer attribute, guint unit,
                                GError **error);
/* The same for a new one of @type. Where names or numbers tell those apart, it gets a free one. */
DioLink *dio_edit_add_attribute(DioDocument *self, DioStateSet *set, const DioType *type,
                                guint unit, GError **error);

/* Adds @entry where it is unset: a mode as @on says, a new attribute, or the transparent bin. */
gboolean dio_edit_add_entry(DioDocument *self, const GPtrArray *holders, DioEntry entry,
                            gboolean on, GError **error);
/* Fills @slot, where it is unset, with the values of the attribute @model, which is of that slot.
 */
gboolean dio_edit_add_entry_like(DioDocument *self, const GPtrArray *holders, DioEntry slot,
                                 gconstpointer model, GError **error);
/* Sets a new attribute of a @type that shares its slot, such as a PhysicalMaterial or a Texture3D,
 * in place of what is there. */
gboolean dio_edit_add_rival(DioDocument *self, const GPtrArray *holders, const DioType *type,
                            guint unit, GError **error);
/* Sets a PolygonMode that draws both sides as lines. */
gboolean dio_edit_add_wireframe(DioDocument *self, const GPtrArray *holders, GError **error);
/* Raises or lowers one of the flags where @entry is set. Only modes have DIO_STATE_ON. The modes
 * that switch an attribute on take its override and protection with it. */
gboolean dio_edit_flag_entry(DioDocument *self, const GPtrArray *holders, DioEntry entry,
                             DioStateFlags flag, gboolean raised, GError **error);
/* An attribute takes along the modes that switch it on. A set left empty, nameless and unshared
 * goes too. */
gboolean dio_edit_remove_entry(DioDocument *self, const GPtrArray *holders, DioEntry entry,
                               GError **error);
/* Moves the attribute in @slot, and its modes, to texture unit @unit, which must be free. */
gboolean dio_edit_move_to_unit(DioDocument *self, const GPtrArray *holders, DioEntry slot,
                               guint unit, GError **error);
/* Moves what @set says of @count modes in a row. */
gboolean dio_edit_move_modes(DioDocument *self, DioStateSet *set, DioMode from, DioMode to,
                             guint count, GError **error);
/* Gives them all the first holder's set. */
gboolean dio_edit_share_state(DioDocument *self, const GPtrArray *holders, GError **error);
