/* One project's window: the header, and under it the start page or the workspace. */
#pragma once

#include "app/editor.h"

#define DIO_TYPE_WINDOW (dio_window_get_type())
G_DECLARE_FINAL_TYPE(DioWindow, dio_window, DIO, WINDOW, AdwApplicationWindow)

/* It is blank until it is given a document or shows the start page. */
DioWindow *dio_window_new(GtkApplication *application);
/* Every such window, the most recently used first. The caller frees the list. */
GList *dio_window_list(void);
/* Does nothing once it has a document. */
void dio_window_show_start(DioWindow *self);
/* Replaces the editor and its panels, without a question. Takes a reference. */
void dio_window_set_document(DioWindow *self, DioDocument *document);
/* Shows @document here if that loses nothing, else in a new window, which is returned. */
DioWindow *dio_window_present_document(DioWindow *self, DioDocument *document);

/* Closes it without a question, and gives up its draft. */
void dio_window_abandon(DioWindow *self);

typedef enum { DIO_SAVE_GOING_WELL, DIO_SAVE_DONE_TO_CLOSE, DIO_SAVE_FAILED } DioSaveNews;
/* Call it when a save starts or ends. A closing that waited for the save then goes on, or after a
 * failure is called off. */
void dio_window_follow_save(DioWindow *self, DioSaveNews news);

/* Borrowed. On the start page its document is empty; NULL once the window is destroyed. */
DioEditor *dio_window_get_editor(DioWindow *self);
/* Takes @toast. */
void dio_window_add_toast(DioWindow *self, AdwToast *toast);
/* Moves the focus out of an entry, which then applies what was typed in it. */
void dio_window_finish_typing(DioWindow *self);
