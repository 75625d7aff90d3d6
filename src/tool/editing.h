/* What the commands that change a file share: it is edited as a document, and written back. */
#pragma once

#include "edit/document.h"
#include "tool/tool.h"

/* Adds -o. */
void dio_tool_add_output_option(GOptionContext *context);

/* Loads @path as dio_tool_open() does. If that is the file to be written, it is held until the
 * process ends, so that commands that run at once take turns. Returns one reference. */
DioScene *dio_tool_open_to_edit(const char *path, GError **error);
/* The document around that scene, at --time. It lives until the process ends. A root that is no
 * group gets one above it, so find the objects first. */
DioDocument *dio_tool_begin_editing(DioScene *scene);
/* Writes it to -o, or else over @path, as dio_tool_save() does. @losses, which may be NULL, are
 * those of the edit, and also keep it from replacing @path. */
gboolean dio_tool_end_editing(const char *path, const DioProblems *losses, GError **error);
