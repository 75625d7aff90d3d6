/* A project's text as of one moment, written by a worker while the scene goes on being edited.
 * Nothing is copied up front: an object is written early only if it is about to change. */
#pragma once

#include "scene/scene.h"

typedef struct DioSnapshot DioSnapshot;

/* For a file at @path; NULL leaves paths absolute. The scene must outlive the writing. */
DioSnapshot *dio_snapshot_new(DioScene *scene, const char *path);
void dio_snapshot_free(DioSnapshot *self);

/* The scene's thread calls this before it changes an object's authored values, links, link data
 * or incoming wires, and before it adds or removes the object. */
void dio_snapshot_preserve(DioSnapshot *self, gpointer object);
/* Appends the text. Once, from any thread. */
void dio_snapshot_write(DioSnapshot *self, GString *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioSnapshot, dio_snapshot_free)
