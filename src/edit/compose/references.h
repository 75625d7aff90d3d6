/* The files that a project refers to, and mending and gathering those references. */
#pragma once

#include "edit/compose/chore.h"
#include "edit/edit.h"

typedef struct {
    char *path;
    GPtrArray *uses;     /* of DioPort: the document's own fields that name it */
    guint n_nested;      /* the fields that name it in the files that proxies show */
    char *nested_in;     /* the first of those files, or NULL */
    const DioType *type; /* of the first object that names it; Mesh for a part of a model */
    gboolean missing;
    gboolean outside; /* of the folder of a project that has been saved */
} DioReference;

/* Of DioReference, sorted by path. The caller owns the array, which owns them; their uses are good
 * until the document changes. */
GPtrArray *dio_list_references(DioDocument *document);
/* The same for one scene and its proxies', where all are nested. */
GPtrArray *dio_list_nested_references(DioScene *scene);
gboolean dio_field_names_file(const DioField *field);

/* Each of these returns a chore, which the caller owns. */

/* Makes the document's uses of @from, which are of @type, name @to. */
DioChore *dio_relinking_new(const char *from, const char *to, const DioType *type);
/* Looks for each missing file by name, in any letter case, in and below @folder. Of several, the
 * one whose folders agree best is taken. It fails if none is found. */
DioChore *dio_finding_new(DioDocument *document, const char *folder, GError **error);
/* Copies the files from outside the project's folder into "NAME-files" beside the project, each
 * with what it refers to in turn, and uses the copies. It overwrites nothing, and leaves no copy
 * if it fails. */
DioChore *dio_collecting_new(DioDocument *document, GError **error);
/* Reads those of the @references again whose paths are in the set @stale, and the models that they
 * are parts of. That is no undo step. */
DioChore *dio_reloading_new(DioDocument *document, const GPtrArray *references, GHashTable *stale);

/* Whether @path is the file that the document is saved in. */
gboolean dio_document_is_in_file(DioDocument *self, const char *path);
/* The base name without its extension, as UTF-8. The caller frees it. */
char *dio_file_get_stem(const char *path);
/* In a file manager's order, where "9" is before "10". */
int dio_compare_paths(const char *a, const char *b);
/* Whether @path lies in or below @folder. */
gboolean dio_path_is_within(const char *path, const char *folder);
