/* What can be done to a document by name. The window's commands and dialogs and the tool's `do` are
 * written once against this. An operation is a static DioOperation and a line in registry.c. */
#pragma once

#include "edit/compose/chore.h"
#include "edit/edit.h"
#include "scene/walk/box.h"

/* What an operation works on. A caller-owned value that borrows everything. */
typedef struct {
    DioDocument *document;
    const GPtrArray *paths;  /* of DioPath; the last is the primary one */
    const GPtrArray *others; /* objects that have no place in the tree; or NULL */
    const DioStage *stage;   /* what the user sees; NULL without a window */
} DioTargets;

/* The nodes in order and then the others, each once and borrowed. The caller owns the array. */
GPtrArray *dio_targets_list_objects(const DioTargets *self);

/* What an operation has to say when it has succeeded. It starts zeroed, and owns its members. */
typedef struct {
    char *message;       /* for the user; or NULL */
    DioProblems *losses; /* what is gone from the document, and was not kept elsewhere; or NULL */
} DioOutcome;

void dio_outcome_clear(DioOutcome *self);

/* The runs of menu items that operations can join. The window decides where each run stands. */
typedef enum {
    DIO_MENU_NONE,
    DIO_MENU_ADD_SHAPES,
    DIO_MENU_ADD_GROUPS,
    DIO_MENU_ADD_LEAVES,
    DIO_MENU_ADD_PARTICLES,
    DIO_MENU_ADD_COMPANIONS,
    DIO_MENU_ADD_NUMBERED_LIGHTS,
    DIO_MENU_ADD_PROGRAMS,
    DIO_MENU_ADD_VARIABLES,
    DIO_MENU_ADD_MONITORS,
    DIO_MENU_DELETING,
    DIO_MENU_NAMING,
    DIO_MENU_SHARING,
    DIO_MENU_MOVING,
    DIO_MENU_WRAPPING,
    DIO_MENU_STATE,
    DIO_MENU_PLACING,
    DIO_MENU_PIVOT,
    DIO_MENU_ALIGN_X,
    DIO_MENU_ALIGN_Y,
    DIO_MENU_ALIGN_Z,
    DIO_MENU_DISTRIBUTE,
    DIO_MENU_LEVELS,
    DIO_MENU_PROXIES,
    DIO_MENU_FILES,
    DIO_MENU_KEYS,
} DioMenu;

/* One way in which the window offers an operation: an action, a menu item and a row of the palette.
 */
typedef struct {
    DioMenu menu;
    const char *name;      /* of the action; NULL for the operation's own */
    const char *label;     /* N_; NULL for the operation's own */
    const char *shortcut;  /* as GTK spells it: "<Control>d"; optional */
    const char *arguments; /* "axis=x edge=min"; without them, the window asks for any parameters */
    const char *icon;      /* optional, for the palette */
    const char *hint;      /* N_; the same */
} DioMenuItem;

#define DIO_MENU_ITEMS(...) ((const DioMenuItem[]){__VA_ARGS__, {DIO_MENU_NONE}})

/* Its hooks get @arguments as the struct of its parameters, all within their ranges. */
typedef struct {
    const char *name;        /* kebab-case */
    const char *label;       /* N_; also that of its undo step */
    const char *description; /* N_ */

    /* Optional; see DIO_PARAMETERS(). A string with a `target` is the id or name of such an object.
     */
    const DioType *parameters;
    const char *title, *verb; /* N_; optional: the heading and the button of its dialog */

    /* What each target must be. Without it they are paths, and an operation need not look at
     * others. */
    const DioType *takes;
    guint least; /* of targets */
    /* Optional: what else the targets need. It is asked at each change of selection, so be quick.
     */
    gboolean (*applies)(const DioTargets *targets, GError **error);
    /* Optional: changes the defaults in @arguments to what suits the targets, for a dialog. */
    void (*suggest)(const DioTargets *targets, gpointer arguments);

    /* It runs in a transaction, which a failure rolls back, and selects what it has made. */
    gboolean (*run)(const DioTargets *targets, gconstpointer arguments, DioOutcome *outcome,
                    GError **error);
    gboolean labels_step; /* run() opens that transaction itself, to give it another label */
    gboolean previews; /* run() is quick and changes only the document: its dialog tries it out */
    /* In place of run(), for slow work: returns a chore, which the caller owns. */
    DioChore *(*prepare)(const DioTargets *targets, gconstpointer arguments, GError **error);
    const char *doing; /* N_: "Simplifying…" */

    /* Optional; see DIO_MENU_ITEMS(). The function is for a static list that the types decide. */
    const DioMenuItem *items;
    const DioMenuItem *(*list_items)(void);
} DioOperation;

/* The type whose fields are an operation's parameters. @Struct starts with a DioObject. */
#define DIO_PARAMETERS(Struct, ...)                                                                \
    (&(const DioType){DIO_TYPE(#Struct, Struct, NULL),                                             \
                      .fields = (const DioField[]){__VA_ARGS__, {0}}})

/* Ends with DIO_MENU_NONE. Static. */
const DioMenuItem *dio_operation_get_items(const DioOperation *self);

/* Whether it can be tried on @targets, and if not why. Running may still refuse what it finds. */
gboolean dio_operation_applies(const DioOperation *self, const DioTargets *targets, GError **error);
/* Checks that, and runs it on this thread as at most one undo step. A failure changes nothing.
 * @arguments come from edit/operations/arguments.h. @outcome is the caller's to clear. */
gboolean dio_operation_run(const DioOperation *self, const DioTargets *targets,
                           const DioObject *arguments, DioOutcome *outcome, GError **error);
/* For one that has prepare(): checks as that does, and returns the chore, which the caller owns. */
DioChore *dio_operation_prepare(const DioOperation *self, const DioTargets *targets,
                                const DioObject *arguments, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioOutcome, dio_outcome_clear)
