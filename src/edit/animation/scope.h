/* The wired objects that concern a selection, found with bounded work however large the scene. */
#pragma once

#include "edit/document.h"

/* The objects that a panel shows at once. */
#define DIO_SCOPE_LIMIT 5000
/* How much of a scene it shows unasked. */
#define DIO_SCOPE_GLANCE 200

typedef struct {
    GPtrArray *objects; /* owned; each driven object is followed by what drives it */
    GHashTable *members;
    guint limit;
    gboolean truncated; /* there was more than the limit, or than a search looks at */
} DioScope;

/* Whether the time of an event is what the field is meant to be wired to. */
gboolean dio_field_takes_event(const DioField *self);

DioScope *dio_scope_new(guint limit);
void dio_scope_free(DioScope *self);

/* The object, with all that drives it. */
void dio_scope_add(DioScope *self, gpointer object);
/* The same, and all that it drives. */
void dio_scope_add_around(DioScope *self, gpointer object);
/* The node, and around the sensors and sounds among its children, wired or not. */
void dio_scope_add_node(DioScope *self, DioNode *node);
/* Around the inspected object and each wired thing in the selected nodes, their state and geometry
 * included, or in the Transform that places one alone. */
void dio_scope_add_selection(DioScope *self, DioDocument *document);
/* Around each wired thing in the scene, until the scope has @limit objects. */
void dio_scope_add_scene(DioScope *self, DioDocument *document, guint limit);
/* The engines that drive nothing and wait for no clip, which nothing else would lead to. */
void dio_scope_add_spare_engines(DioScope *self, DioDocument *document);

/* The Keyframes for a timeline: the selection's, or with @all or no selection the scene's, leaving
 * out inactive clips. The caller owns the array, which owns them. @truncated may be NULL. */
GPtrArray *dio_document_list_tracks(DioDocument *document, gboolean all, gboolean *truncated);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioScope, dio_scope_free)
