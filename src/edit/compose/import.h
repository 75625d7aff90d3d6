/* Adding many model files at once. They are read on any thread, and added on the document's. */
#pragma once

#include "edit/document.h"
#include "formats/formats.h"

/* The axis that reading @path takes to be up; DIO_UP_OWN where each file says so itself, and no
 * other can be chosen. */
DioUpAxis dio_import_get_assumed_axis(const char *path);

typedef struct {
    gboolean embed;   /* copies their content, where otherwise proxies show it */
    gboolean lay_out; /* in rows on the ground, where otherwise each stays at its own origin */
    gboolean levels;  /* files named NAME_lod0, NAME_lod1 and so on become one LOD */
} DioImportOptions;

typedef struct DioImport DioImport;

/* It keeps nothing of @document but its path. */
DioImport *dio_import_new(DioDocument *document, DioImportOptions options);
DioImport *dio_import_ref(DioImport *self);
void dio_import_unref(DioImport *self);
/* @unit is the metres in one of the file's units. */
void dio_import_add(DioImport *self, const char *path, double unit, DioUpAxis up);

/* Reads the files. It fails only if it is cancelled; a bad file is left out, with a problem. */
gboolean dio_import_load(DioImport *self, GCancellable *cancellable, GError **error);
/* How many files have been read. Any thread may ask. */
guint dio_import_get_progress(DioImport *self);
/* Returns one reference to the plain group nearest @at, which may be NULL. */
DioPath *dio_import_find_parent(DioDocument *document, DioPath *at);
/* Adds them to that group as one undo step, and selects them. One that knows its place on Earth
 * goes there, and gives the document that place if it has none. Fails if none was read. */
gboolean dio_import_apply(DioImport *self, DioDocument *document, DioPath *at, GError **error);
/* Whether any has gone to its place on Earth. */
gboolean dio_import_has_placed(const DioImport *self);
/* Why files were left out, and what was wrong in those that were embedded. Borrowed. */
const DioProblems *dio_import_get_problems(DioImport *self);

/* Adds @path to @paths, which owns its strings; for a folder, the survey or tileset that it
 * is, or else the models directly in it. */
void dio_import_list_models(const char *path, GPtrArray *paths);
/* Puts @paths in the order of a file manager, without repeats. */
void dio_import_sort_models(GPtrArray *paths);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioImport, dio_import_unref)
