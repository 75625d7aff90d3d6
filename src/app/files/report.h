/* Telling the user how an operation on files went. */
#pragma once

#include "app/editor.h"
#include "edit/compose/chore.h"

/* A toast of @done, with Undo; or, if there are @problems, a message that lists them after @intro.
 */
void dio_report_outcome(DioEditor *editor, const char *done, const char *intro,
                        const DioProblems *problems);
/* Takes @chore, and runs it in the background; if that takes a while, a toast says what it is
 * @doing and offers Cancel. FALSE if @chore is NULL. */
gboolean dio_start_chore(DioEditor *editor, DioChore *chore, const char *doing);
