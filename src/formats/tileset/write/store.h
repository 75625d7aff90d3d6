/* The folder beside a tileset.json. Each block, and the levels above them, have a folder in it,
 * which is made under another name and renamed when it is whole. Its name ends in digests of all
 * that went into it, so new work never takes the place of files that a tileset names. */
#pragma once

#include "core/maths.h"
#include "formats/stream/disk.h"

#include <gio/gio.h>

/* What is known of a finished folder. It owns all. */
typedef struct {
    char *folder; /* its name */
    char *entry;  /* the file that stands for it; NULL if the block is empty */
    char *mesh;   /* the .glb of its top tile, or NULL */
    DioAabb box;
    double error, texel; /* as in DioOutTile */
    gboolean lacks;      /* a file cannot be read, and nothing stands in */
    GStrv lines;         /* that were listed while it was made */
} DioShelved;

void dio_shelved_free(DioShelved *self);

typedef struct DioStore DioStore;

/* For the tileset at the absolute @path. Sources are remembered relative to the folder @base, which
 * may be NULL. Nothing is made until it is needed. */
DioStore *dio_store_new(const char *path, const char *base);
void dio_store_free(DioStore *self);
/* Borrowed. */
const char *dio_store_get_path(const DioStore *self);
/* How the source at @path is remembered. Borrowed from @path. */
const char *dio_store_name_source(const DioStore *self, const char *path);
/* The start of the name of a folder for work under @digest. The caller frees it. */
char *dio_store_make_key(const char *label, GChecksum *digest);
/* Takes note of the folders that are there now, for dio_store_find(). */
void dio_store_look(DioStore *self);
/* The folder for @key whose files are all there and whose sources are unchanged, or NULL. Any
 * thread may call it. */
DioShelved *dio_store_find(const DioStore *self, const char *key);
/* Waits until no other conversion holds it, and fails only if it is cancelled. Where the file
 * system has no locks, it holds nothing. */
gboolean dio_store_lock(DioStore *self, GCancellable *cancellable, GError **error);
void dio_store_unlock(DioStore *self);
typedef gboolean (*DioStoreFilter)(const char *path, gpointer data);
/* Lists for dio_store_sweep() the folders that are not in the set @kept, and have no file that
 * @is_used. */
void dio_store_mark(DioStore *self, GHashTable *kept, DioStoreFilter is_used, gpointer data);
/* Whether no other conversion has since removed one that is kept. */
gboolean dio_store_is_as_marked(const DioStore *self);
/* Removes from the listed ones the files that Diorama made. */
void dio_store_sweep(DioStore *self);
/* Removes what was made through @self. */
void dio_store_undo(DioStore *self);

/* A folder that is being filled. Any thread may add to it. */
typedef struct DioShelf DioShelf;

DioShelf *dio_shelf_new(DioStore *store, const char *key, GError **error);
/* Removes its files, unless it is finished. */
void dio_shelf_free(DioShelf *self);
/* Where it is until it is finished. Borrowed. */
const char *dio_shelf_get_path(const DioShelf *self);
/* @name is of digits and dashes, and ends in .glb, .json, .jpg or .png. A name that was put
 * before keeps its contents. */
gboolean dio_shelf_put(DioShelf *self, const char *name, GBytes *contents, GError **error);
/* Notes how the file at @path stands now, or that it is missing. */
void dio_shelf_note_source(DioShelf *self, const char *path);
void dio_shelf_note_lines(DioShelf *self, const GPtrArray *lines);
/* Puts it in its place, and fills in the `folder` and `lines` of @shelved. */
gboolean dio_shelf_finish(DioShelf *self, DioShelved *shelved, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioShelved, dio_shelved_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioShelf, dio_shelf_free)
