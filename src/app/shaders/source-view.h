/* The text of one shader, kept in step with the document both ways. */
#pragma once

#include "app/editor.h"

#define DIO_TYPE_SOURCE_VIEW (dio_source_view_get_type())
G_DECLARE_FINAL_TYPE(DioSourceView, dio_source_view, DIO, SOURCE_VIEW, GtkBox)

/* Takes a reference to @shader. */
GtkWidget *dio_source_view_new(DioEditor *editor, gpointer shader);
/* Borrowed. */
DioObject *dio_source_view_get_shader(DioSourceView *self);
/* Shows the shader's text, unless newer text is on its way there. */
void dio_source_view_refresh(DioSourceView *self);
/* Marks the lines of those @problems that are its shader's, and returns how many those are. */
guint dio_source_view_mark(DioSourceView *self, const DioProblems *problems);
/* Takes the focus, and moves the cursor to @line unless that is 0. */
void dio_source_view_go_to(DioSourceView *self, guint line);
/* Puts what has been typed into the document. Call it before removing the view. */
void dio_source_view_finish(DioSourceView *self);
