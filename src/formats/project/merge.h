/* Three-way merge of projects, by object and field. */
#pragma once

#include "core/problems.h"

typedef enum { DIO_MERGE_BASE, DIO_MERGE_OURS, DIO_MERGE_THEIRS, DIO_N_MERGE_SIDES } DioMergeSide;

/* Appends the merged project to @out. The files are projects whatever their names, as git's
 * temporary ones are, and the base may be empty. Each true conflict goes to @conflicts: our value
 * then stands, and what either side still needs is not deleted. */
gboolean dio_project_merge(const char *const paths[DIO_N_MERGE_SIDES], GString *out,
                           DioProblems *conflicts, GError **error);
