/* What is wrong with a scene that still opens, or what an export could not hold. */
#pragma once

#include "core/object.h"

typedef struct {
    char *file;         /* NULL where the problem is not in a file */
    guint line;         /* 0 where unknown */
    DioObject *object;  /* owned; may be NULL */
    char *message;      /* translated; names the object, field or file */
    gboolean is_notice; /* nothing is broken: something is kept but not shown, say */
} DioProblem;

DioProblems *dio_problems_new(void);
void dio_problems_free(DioProblems *self);

/* @self may be NULL, to ignore problems. The result is borrowed, and NULL if it was not kept:
 * past 10,000 problems, one last entry says that there are more. */
DioProblem *dio_problems_add(DioProblems *self, const char *file, guint line, gpointer object,
                             const char *format, ...) G_GNUC_PRINTF(5, 6);
/* @file stands in where @problem has none. */
void dio_problems_add_copy(DioProblems *self, const DioProblem *problem, const char *file);
/* Moves every problem of @other to the end of @self. */
void dio_problems_take(DioProblems *self, DioProblems *other);
guint dio_problems_count(const DioProblems *self);
const DioProblem *dio_problems_get(const DioProblems *self, guint index);

/* "FILE:LINE: message", with @file standing in where the problem has none. The caller frees it. */
char *dio_problem_to_string(const DioProblem *self, const char *file);

/* Runs the check() of the object's type and of its ancestors. */
void dio_object_check(gpointer self, DioProblems *problems);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioProblems, dio_problems_free)
