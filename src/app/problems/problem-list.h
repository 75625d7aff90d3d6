/* A scrolling list of problems, in which a click goes to the object. */
#pragma once

#include "app/editor.h"

#define DIO_TYPE_PROBLEM_LIST (dio_problem_list_get_type())
G_DECLARE_FINAL_TYPE(DioProblemList, dio_problem_list, DIO, PROBLEM_LIST, AdwBin)

GtkWidget *dio_problem_list_new(DioEditor *editor);
/* Shows a copy of @problems, with the notices last. */
void dio_problem_list_set(DioProblemList *self, const DioProblems *problems);
