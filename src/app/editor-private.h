/* The window's side of an editor: making one, and listing its commands. */
#pragma once

#include "app/editor.h"

/* A command as registered. */
typedef struct {
    const DioCommand *command; /* owned */
    DioEditor *editor;
    gpointer data;
    GSimpleAction *action;
    GtkShortcutTrigger *trigger; /* or NULL */
    guint batch;                 /* which call of dio_editor_add_commands() added it */
} DioBoundCommand;

/* Takes a reference to @document, and puts the "editor" actions on @window. */
DioEditor *dio_editor_new(GtkWindow *window, DioDocument *document);
/* Drops the commands; call it before the panels that they point at go. */
void dio_editor_close(DioEditor *self);

/* Of DioBoundCommand, in order of registration. Borrowed. */
const GPtrArray *dio_editor_get_commands(DioEditor *self);
/* Borrowed, or NULL. */
const DioBoundCommand *dio_editor_find_command(DioEditor *self, const char *name);
