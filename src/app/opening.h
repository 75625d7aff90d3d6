/* Opening projects and models, in the background. */
#pragma once

#include "app/window.h"

typedef enum {
    DIO_OPEN_PLAIN = 0,
    DIO_OPEN_PLAY = 1 << 0,     /* through its camera, if it has one */
    DIO_OPEN_UNTITLED = 1 << 1, /* Save must not overwrite the file */
    DIO_OPEN_IN_PLACE = 1 << 2, /* replaces the window's document */
} DioOpenFlags;

/* Raises the window that has @file open; or else reads it, and shows it in @self if that is empty,
 * or in a new window. A failure is explained, and changes no document. */
void dio_window_open(DioWindow *self, GFile *file, DioOpenFlags flags);
void dio_window_choose_and_open(DioWindow *self);
void dio_window_choose_and_open_survey(DioWindow *self);
/* The window that has the project or model at @path open, or NULL. @path may be NULL. */
DioWindow *dio_window_find_file(const char *path);
void dio_window_explain_unopened(DioWindow *self, const char *name, const char *reason);
/* Reads the project's file again, asking first if that drops edits. */
void dio_window_reload(DioWindow *self);
