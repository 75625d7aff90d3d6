/* Copies of objects that refer, and are wired, to each other as the originals are. */
#pragma once

#include "edit/document.h"

typedef struct {
    GPtrArray *originals;
    GHashTable *copies; /* original to its copy, owned; to NULL until they are made */
} DioClone;

void dio_clone_init(DioClone *self);
void dio_clone_clear(DioClone *self);

/* Choose what to copy. */
void dio_clone_add(DioClone *self, gpointer object);
/* All that the chosen objects own, and with @engines all that drives them, in any clip. */
void dio_clone_add_used(DioClone *self, gboolean engines);
/* What nothing but the chosen objects uses, and the engines that drive nothing else. */
void dio_clone_add_exclusive(DioClone *self);
/* The Syncs that only send what the chosen objects give; with @deep, the engines on the way too. */
void dio_clone_add_senders(DioClone *self, gboolean deep);
/* What the chosen objects follow without owning it: joints, and the sources of their wires. */
void dio_clone_add_followed(DioClone *self);
/* The copies will refer to @existing wherever the originals refer to @original. */
void dio_clone_substitute(DioClone *self, gpointer original, gpointer existing);

/* Make the copies. References and wires to what was not chosen stay if that is in @document. */
void dio_clone_into_document(DioClone *self, DioDocument *document);
/* The copies keep their ids. */
void dio_clone_into_scene(DioClone *self, DioScene *scene);
/* Borrowed. */
gpointer dio_clone_get(const DioClone *self, gconstpointer original);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioClone, dio_clone_clear)
