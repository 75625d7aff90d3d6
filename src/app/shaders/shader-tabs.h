/* A source view for each shader of a program, as the pages of a stack. */
#pragma once

#include "app/shaders/source-view.h"

/* Makes the pages of @stack those of @program, which may be NULL, and refreshes them. Those that
 * stay keep their cursors. */
void dio_shader_tabs_show(GtkStack *stack, DioEditor *editor, gconstpointer program);
/* Marks the lines and the tabs that have @problems. */
void dio_shader_tabs_mark(GtkStack *stack, const DioProblems *problems);
/* Both borrowed, or NULL. */
DioSourceView *dio_shader_tabs_find(GtkStack *stack, gconstpointer shader);
DioSourceView *dio_shader_tabs_get_front(GtkStack *stack);
