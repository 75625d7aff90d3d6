/* The wired objects that concern a selection, found with bounded work however large the scene. */
#pragma once

#include "edit/document.h"

typedef struct {
    GPtrArray *objects; /* owned; each driven object is followed by what drives it */
    GHashTable *members;
    guint limit;
    gboolean truncated; /* there was more than the limit, or than a search looks at */
} DioScope;

DioScope *dio_scope_new(guint limit);
void dio_scope_free(DioScope *self);

/* The object, with all that drives it. */
void dio_scope_add(DioScope *self, gpointer object);
/* The same, and all that it drives. */
void dio_scope_add_around(DioScope *self, gpointer object);
/* Around the inspected object and each wired thing in the selected nodes, their state and geometry
 * included, or in the Transform that places one alone. */
void dio_scope_add_selection(DioScope *self, DioDocument *document);
/* Around each wired thing in the scene. */
void dio_scope_add_scene(DioScope *self, DioDocument *document);
/* The engines that drive nothing and wait for no clip, which nothing else would lead to. */
void dio_scope_add_spare_engines(DioScope *self, DioDocument *document);

/* Its Keyframes, but for those of inactive clips. The caller owns the array, which owns them. */
GPtrArray *dio_scope_get_tracks(const DioScope *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioScope, dio_scope_free)
