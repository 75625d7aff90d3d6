#include "core/problems.h"

#include "core/text.h"

#include <glib/gi18n-lib.h>

#define MAX_PROBLEMS 10000

struct DioProblems {
    GPtrArray *items;
};

static void problem_free(gpointer data)
{
    DioProblem *self = data;
    g_clear_pointer(&self->object, dio_object_unref);
    g_free(self->file);
    g_free(self->message);
    g_free(self);
}

DioProblems *dio_problems_new(void)
{
    DioProblems *self = g_new(DioProblems, 1);
    self->items = g_ptr_array_new_with_free_func(problem_free);
    return self;
}

void dio_problems_free(DioProblems *self)
{
    g_ptr_array_unref(self->items);
    g_free(self);
}

DioProblem *dio_problems_add(DioProblems *self, const char *file, guint line, gpointer object,
                             const char *format, ...)
{
    if (!self || self->items->len > MAX_PROBLEMS)
        return NULL;
    DioProblem *problem = g_new0(DioProblem, 1);
    g_ptr_array_add(self->items, problem);
    if (self->items->len > MAX_PROBLEMS) {
        problem->message = g_strdup(_("there are more problems than these"));
        return NULL;
    }
    va_list arguments;
    va_start(arguments, format);
    char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    /* It may quote bytes from a file. */
    *problem = (DioProblem){g_strdup(file), line, object ? dio_object_ref(object) : NULL,
                            dio_text_take_shown(message)};
    return problem;
}

void dio_problems_add_copy(DioProblems *self, const DioProblem *problem, const char *file)
{
    DioProblem *copy = dio_problems_add(self, problem->file ? problem->file : file, problem->line,
                                        problem->object, "%s", problem->message);
    if (copy)
        copy->is_notice = problem->is_notice;
}

void dio_problems_take(DioProblems *self, DioProblems *other)
{
    for (guint i = 0; i < other->items->len; i++)
        dio_problems_add_copy(self, other->items->pdata[i], NULL);
    g_ptr_array_set_size(other->items, 0);
}

guint dio_problems_count(const DioProblems *self)
{
    return self->items->len;
}

const DioProblem *dio_problems_get(const DioProblems *self, guint index)
{
    return self->items->pdata[index];
}

char *dio_problem_to_string(const DioProblem *self, const char *file)
{
    file = dio_text_show(self->file ? self->file : file);
    if (!file)
        return g_strdup(self->message);
    if (self->line == 0)
        return g_strdup_printf("%s: %s", file, self->message);
    return g_strdup_printf("%s:%u: %s", file, self->line, self->message);
}

void dio_object_check(gpointer self, DioProblems *problems)
{
    for (const DioType *type = DIO_OBJECT(self)->type; type; type = type->parent)
        if (type->check)
            type->check(self, problems);
}
