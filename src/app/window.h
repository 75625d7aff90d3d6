/* One project's window: the header, and under it the start page or the workspace. */
#pragma once

#include "app/editor.h"

#define DIO_TYPE_WINDOW (dio_window_get_type())
G_DECLARE_FINAL_TYPE(DioWindow, dio_window, DIO, WINDOW, AdwApplicationWindow)

/* What a window holds and does. It is handed these, since they in turn open and use windows. */
typedef struct {
    /* Those that need no document; for each new editor. */
    void (*add_commands)(DioEditor *editor);
    GtkWidget *(*make_start_page)(void);
    /* The panels for the editor's document. It adds the other commands too. */
    GtkWidget *(*make_workspace)(DioEditor *editor);
    /* Where toasts go over either of those; NULL for the whole window. Borrowed. */
    AdwToastOverlay *(*get_toasts)(GtkWidget *content);
    /* In place of closing with work unsaved. */
    void (*ask_to_close)(DioWindow *window);
} DioWindowContents;

/* It is blank until it is given a document or shows the start page. @contents is static. */
DioWindow *dio_window_new(GtkApplication *application, const DioWindowContents *contents);
/* Another blank one, with the same contents. */
DioWindow *dio_window_new_like(DioWindow *self);
/* Those that open the header's Add menu and palette, for make_workspace(). */
void dio_window_add_popup_commands(DioWindow *self);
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
