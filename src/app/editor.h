/* What the panels of one window share: the document, the commands, and the viewport's view. Its
 * document never changes; the window makes a new editor and new panels for another.
 *
 * Signals:
 *   view-changed ()
 *   motion-path-changed ()
 *   show-panel (const char *name)  "scene", "files", "fields", "state", "history", "connections",
 *                                  "timeline", "shaders" or "problems" should come to the front
 *   show-source (DioObject *object, guint line)
 *   finish-typing ()
 *   toast (const char *message, gboolean undoable) */
#pragma once

#include "edit/operations/operation.h"

#include <adwaita.h>

#define DIO_TYPE_EDITOR (dio_editor_get_type())
G_DECLARE_FINAL_TYPE(DioEditor, dio_editor, DIO, EDITOR, GObject)

typedef enum {
    DIO_SECTION_FILE,
    DIO_SECTION_EXPORT,
    DIO_SECTION_ADD,
    DIO_SECTION_EDIT,
    DIO_SECTION_STRUCTURE,
    DIO_SECTION_WRAP,
    DIO_SECTION_SELECT,
    DIO_SECTION_TOOLS,
    DIO_SECTION_ARRANGE,
    DIO_SECTION_COMPOSE,
    DIO_SECTION_SHADERS,
    DIO_SECTION_VIEW,
    DIO_SECTION_DISPLAY,
    DIO_SECTION_ANIMATION,
    DIO_SECTION_PANELS,
    DIO_SECTION_HELP,
    DIO_N_SECTIONS
} DioSection;

/* A command becomes the action "editor.NAME", and so appears in the menus, the palette and, with a
 * shortcut, the shortcuts window. A shortcut gets the keys that the focused widget leaves, and
 * never those that an entry would take as typing. No command runs during a transaction. */
typedef struct DioCommand DioCommand;
struct DioCommand {
    const char *name;
    const char *label; /* N_ */
    DioSection section;
    const char *shortcut; /* for gtk_shortcut_trigger_parse_string(), or NULL */
    /* An error is shown as a toast. */
    gboolean (*run)(DioEditor *editor, const DioCommand *command, gpointer data, GError **error);
    /* Optional; asked again when the selection or history changes and after any command. */
    gboolean (*enabled)(DioEditor *editor, const DioCommand *command, gpointer data);
    /* Optional, and asked as often; makes it a toggle. */
    gboolean (*active)(DioEditor *editor, const DioCommand *command, gpointer data);
    int argument;            /* lets one handler serve several commands */
    const char *icon;        /* optional, for the palette */
    const char *description; /* N_; optional */
    /* See app/commands/operations.h. */
    const DioOperation *operation;
    const DioMenuItem *item;
    DioMenu menu;
};

/* Copies @commands, whose strings are static. @data lives as long as the editor's panels. In a
 * menu, the commands of one call stand together between separators. */
void dio_editor_add_commands(DioEditor *self, const DioCommand *commands, gsize n_commands,
                             gpointer data);
/* Asks `enabled` and `active` again. */
void dio_editor_refresh_commands(DioEditor *self);
/* Does nothing if there is no such command, or it is disabled. */
void dio_editor_run(DioEditor *self, const char *name);
/* Runs the command whose shortcut is @event, if there is one: for a widget that would otherwise
 * swallow the key. */
gboolean dio_editor_handle_key(DioEditor *self, GdkEvent *event);

/* All borrowed. */
DioDocument *dio_editor_get_document(DioEditor *self);
DioSelection *dio_editor_get_selection(DioEditor *self);
GtkWindow *dio_editor_get_window(DioEditor *self);

/* @message is plain text. With @undoable the toast has an Undo button. */
void dio_editor_toast(DioEditor *self, const char *message, gboolean undoable);
/* Shows @error as a toast, if there is one. */
void dio_editor_report(DioEditor *self, const GError *error);
void dio_editor_show_panel(DioEditor *self, const char *name);
/* Opens the shader editor on a Program, or on a Shader at @line, which may be 0; for NULL, as it
 * is. */
void dio_editor_show_source(DioEditor *self, gpointer object, guint line);
/* Has the shader editor put what was typed into the document. Every command starts with it. */
void dio_editor_finish_typing(DioEditor *self);
/* Selects a node, or the node that uses other objects; inspects what is in no node. */
void dio_editor_go_to(DioEditor *self, gpointer object);

/* The viewport sets it. */
const DioView *dio_editor_get_view(DioEditor *self);
void dio_editor_set_view(DioEditor *self, const DioView *view);
/* What the viewport shows, which it provides through @get until the editor is closed. */
DioStage dio_editor_get_stage(DioEditor *self);
void dio_editor_provide_stage(DioEditor *self, DioStage (*get)(gpointer data), gpointer data);
/* World-space DioVec3 points for the viewport to draw, or NULL. Setting takes a reference. */
GArray *dio_editor_get_motion_path(DioEditor *self);
void dio_editor_set_motion_path(DioEditor *self, GArray *points);

/* Objects dragged between panels travel as a GValue of DIO_TYPE_DRAG. */
typedef struct {
    GPtrArray *paths;      /* of DioPath, from the tree; or NULL */
    DioObject *object;     /* owned: the primary node, or the field's object */
    const DioField *field; /* from the inspector; or NULL */
} DioDrag;

#define DIO_TYPE_DRAG (dio_drag_get_type())
GType dio_drag_get_type(void);
