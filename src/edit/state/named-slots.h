/* The attributes that a name or a number tells apart: uniforms, defines and clip planes. */
#pragma once

#include "edit/edit.h"
#include "scene/state/state.h"

static inline gboolean dio_attribute_type_is_named(const DioType *type)
{
    return dio_type_is_a(type, &dio_attribute_type) &&
           dio_attribute_type_get_class(type)->get_name != NULL;
}

/* A slot of @type that neither @holder, which may be a state set, nor anything on its first way up
 * to the root fills. For a type without names it is the one on unit 0. */
DioEntry dio_holder_find_free_slot(gconstpointer holder, const DioType *type);
/* Returns one reference to a new attribute of @type, with the name or number that @slot has. */
DioObject *dio_attribute_new_for_slot(const DioType *type, DioEntry slot);
/* Returns one reference to a ClipPlane whose number no ClipNode of @graph places. */
DioObject *dio_clip_plane_new_placed(const DioGraph *graph);

/* The first of the modes that a field of @object chooses, as a ClipPlane's number and a
 * TexGenNode's unit do; DIO_N_MODES for any other object. */
DioMode dio_object_get_chosen_mode(gconstpointer object);
/* Has those modes follow, after an edit that may have changed the first from @before. */
gboolean dio_edit_follow_chosen_mode(DioDocument *self, gpointer object, DioMode before,
                                     GError **error);
