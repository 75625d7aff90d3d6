/* The project file; docs/project-format.md describes it. */
#pragma once

#include "formats/formats.h"

#define DIO_PROJECT_VERSION 2

extern const DioFormat dio_project_format;

/* Reads project text that is in no file, such as the clipboard's, into the bare @scene. @name
 * stands for it in messages. */
gboolean dio_project_parse(DioScene *scene, const char *text, gsize length, const char *name,
                           DioProblems *problems, GCancellable *cancellable, GError **error);
/* Appends the scene's text. A NULL @path leaves the paths in it absolute. */
void dio_project_write(DioScene *scene, const char *path, GString *out);
