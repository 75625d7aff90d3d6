/* File choosers and messages, modal to a window. */
#pragma once

#include <adwaita.h>

/* @files, of GFile, and @filter, the one in use, are borrowed. */
typedef void (*DioFilesChosen)(GListModel *files, GtkFileFilter *filter, gpointer data);

/* Set it up as any GtkFileChooser, then pass it to dio_chooser_run(). It starts in the folder of
 * @near, a file's path, if that is given. */
GtkFileChooser *dio_chooser_new(GtkWindow *parent, const char *title, GtkFileChooserAction action,
                                const char *accept_label, const char *near);
/* Adds a filter for @extension, with its dot, in any letter case. Returns it, borrowed. */
GtkFileFilter *dio_chooser_add_extension(GtkFileChooser *self, const char *label,
                                         const char *extension);
/* Adds a filter for all that Diorama reads, one for each format, and one for all files. */
void dio_chooser_add_scene_filters(GtkFileChooser *self);
/* Takes @self. @chosen is called only if the user accepts while the GObject @owner lives, and gets
 * that as its data. */
void dio_chooser_run(GtkFileChooser *self, DioFilesChosen chosen, gpointer owner);

/* A message with the one response "cancel", labelled @cancel_label, which Escape gives
 * too. The texts are plain. Add any other responses, then present it. */
AdwMessageDialog *dio_message_new(GtkWindow *parent, const char *heading, const char *body,
                                  const char *cancel_label);
/* Adds a response that calls @callback with the GObject @owner, the response and the dialog.
 * A suggested response is the default. */
void dio_message_offer(AdwMessageDialog *self, const char *id, const char *label,
                       AdwResponseAppearance appearance, GCallback callback, gpointer owner);
/* For a dialog whose list would otherwise take the focus, and with it Enter. */
void dio_message_focus_default(AdwMessageDialog *self);
