/* Asks for the options of an export: a row for each field, and the levels with their sizes. */
#pragma once

#include "app/editor.h"
#include "formats/export/output.h"

/* Whether an export of the editor's scene to @path has anything to ask. */
gboolean dio_export_dialog_applies(DioEditor *editor, const char *path);
/* Takes a reference to @options, starts from their values and changes them. Add a response that
 * goes ahead, and present it. */
AdwMessageDialog *dio_export_dialog_new(DioEditor *editor, const char *path,
                                        gboolean only_selection, DioExportOptions *options);
