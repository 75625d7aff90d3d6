/* What the files that make up a document share. */
#pragma once

#include "edit/exporting.h"
#include "edit/journal.h"
#include "edit/names.h"

/* The selection at one moment. Both are owned; the array never changes. */
typedef struct {
    GPtrArray *paths;
    DioObject *inspected;
} DioSelectionState;

typedef struct {
    char *label, *key;
    GArray *journal;
    DioSelectionState before, after;
} DioUndoStep;

/* Where an open transaction began. */
typedef struct {
    guint n_entries;
    DioSelectionState selection;
} DioSavepoint;

typedef struct DioDrafter DioDrafter;

struct _DioDocument {
    GObject parent_instance;
    DioScene *scene;
    DioSelection *selection;
    DioNames *names;
    char *path, *title, *etag;
    /* The file that it was opened from, which stays its source when it is saved elsewhere; or NULL.
     */
    char *source;
    gboolean source_is_unread; /* in part */
    double time;
    guint64 paging_revision; /* as last told */
    guint n_paging_problems; /* that are listed */
    GQueue jobs;             /* the write under way, and those that wait */
    DioDrafter *drafter;

    GPtrArray *steps;
    guint position;
    gint64 saved_position; /* -1 once that state cannot be reached */
    gboolean may_merge;

    DioUndoStep *open;
    GArray *savepoints;
    GArray *changes; /* of DioChange, not yet emitted; their objects are owned */
    GHashTable *seen;
    guint n_compacted;
    GHashTable *reroutes;

    DioProblems *found;    /* by reading the file */
    char *model;           /* that file, if it is a model of which something was left out */
    GHashTable *left_out;  /* the set of the lines that the scene had at first */
    GHashTable *checked;   /* object to its DioProblems, where it has any */
    DioProblems *problems; /* all of those */
    GHashTable *troubled;  /* the set of their objects */
};

/* All three may be NULL. */
void dio_document_set_origin(DioDocument *self, const char *path, const char *title,
                             const char *etag);

/* Unless @is_save, the paths in the file are absolute and the document takes no note of it. */
void dio_document_write_async(DioDocument *self, const char *path, gboolean is_save,
                              DioSavedFunc done, gpointer data);
/* Before @object changes. */
void dio_saving_preserve(DioDocument *self, DioObject *object);
/* Before the steps that could be redone are dropped. */
void dio_saving_forget_redo(DioDocument *self);
void dio_drafter_free(DioDrafter *self);

void dio_history_init(DioDocument *self);
void dio_history_clear(DioDocument *self);

/* An array of DioChange that owns their objects. */
GArray *dio_changes_new(void);
/* Swaps @entry, and notes the change for the next emission. */
void dio_document_swap(DioDocument *self, DioJournalEntry *entry);
/* Tells everyone of the changes so far. */
void dio_document_emit_changes(DioDocument *self);
void dio_document_emit_history(DioDocument *self);

/* Takes @found, and checks every object. */
void dio_document_problems_init(DioDocument *self, DioProblems *found);
void dio_document_problems_clear(DioDocument *self);
/* Checks what has changed again. TRUE if the list is now different. */
gboolean dio_document_problems_update(DioDocument *self, const DioChangeSet *changes);
/* The same for those that paging has found. */
gboolean dio_document_problems_follow_paging(DioDocument *self);
void dio_document_problems_recheck(DioDocument *self);

/* While frozen, "changed" waits: panels must hear of new nodes before they hear them selected. */
void dio_selection_freeze(DioSelection *self);
void dio_selection_thaw(DioSelection *self);
DioSelectionState dio_selection_save(DioSelection *self);
void dio_selection_restore(DioSelection *self, const DioSelectionState *state);
void dio_selection_state_clear(DioSelectionState *self);
