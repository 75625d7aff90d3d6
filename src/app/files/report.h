/* Telling the user how an operation on files went. */
#pragma once

#include "app/editor.h"

/* A toast of @done, with Undo; or, if there are @problems, a message that lists them after @intro.
 */
void dio_report_outcome(DioEditor *editor, const char *done, const char *intro,
                        const DioProblems *problems);
