/* A modal question that stands at the side of its window, so that the viewport stays in sight. */
#pragma once

#include <adwaita.h>

/* @verb has a mnemonic. It is the default button. Returns the sheet, which belongs to @window and
 * goes once it is answered; @accepted is called before that, unless it is cancelled. */
GtkWidget *dio_side_sheet_present(GtkWindow *window, const char *title, GtkWidget *form,
                                  const char *verb, void (*accepted)(gpointer data), gpointer data);
/* Cancels it. */
void dio_side_sheet_close(GtkWidget *self);
