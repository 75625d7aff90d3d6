/* Model files for a test, and documents that use them. */
#pragma once

#include "../../formats/osg/support.h"
#include "edit/compose/chore.h"
#include "edit/compose/import.h"
#include "edit/edit.h"

/* A box from the origin to that corner. Returns its path. */
const char *put_box(const char *name, double x, double y, double z);
/* The path of @name in the test's folder, whose own folder then exists. */
const char *locate(const char *name);
/* Adds the NULL-terminated paths, with the unit and axes of their formats. */
void add_models(DioDocument *document, DioImportOptions options, ...);
/* Replaces the selection by the first instance of each NULL-terminated name. */
void select_named(DioDocument *document, ...);
/* The project's text, to compare. The caller frees it. */
char *describe_document(DioDocument *document);
/* Undoes one step, which must give @before, and redoes it. */
void assert_one_step(DioDocument *document, const char *before);
/* Runs and frees @chore; NULL counts as one that fails. @outcome is how its own must start. */
gboolean run_chore(DioDocument *document, DioChore *chore, const char *outcome);
guint count_objects(DioDocument *document, const DioType *type);

#define SCENE(document) dio_document_get_scene(document)
#define PROXIES ((DioImportOptions){0})
