/* The first few errors of a program, under its source. A click leads to the line. */
#pragma once

#include "app/editor.h"
#include "scene/shader/job.h"

GtkWidget *dio_error_list_new(DioEditor *editor);
/* It hides while there are none. */
void dio_error_list_show(GtkWidget *self, const DioProblems *problems);

/* The errors of @translation, in words for this list; their objects are @program and its shaders.
 * The caller frees them. */
DioProblems *dio_program_list_errors(gconstpointer program, const DioTranslation *translation);
