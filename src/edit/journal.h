/* The primitives of undo. An entry holds the other state of one thing, and swapping the two both
 * does and undoes it, so no operation has an inverse written by hand. Only edit's top folder
 * includes this: nothing here is checked. */
#pragma once

#include "edit/document.h"

typedef struct {
    DioChangeKind kind; /* CREATE also stands for REMOVE */
    DioObject *object;  /* owned */
    const DioField *field;
    union {
        DioValue *value;
        struct {
            GPtrArray *links;
            guint index, n_present;
        } splice;
        struct {
            DioPort source; /* its object is owned, and NULL for no wire */
            int component;
        } wire;
    };
} DioJournalEntry;

/* An array of DioJournalEntry that frees what they hold. */
GArray *dio_journal_new(void);
DioChange dio_journal_swap(DioJournalEntry *entry, DioGraph *graph);
/* Drops each entry from @first on that sets a field which an earlier entry in @seen has set. The
 * caller keeps @seen, from dio_journal_new_seen(), for as long as the entries before @first. */
void dio_journal_compact(GArray *journal, guint first, GHashTable *seen);
GHashTable *dio_journal_new_seen(void);

/* Each changes the scene and records it in the open transaction. */
void dio_journal_set(DioDocument *document, gpointer object, const DioField *field,
                     const DioValue *value);
void dio_journal_splice(DioDocument *document, gpointer owner, const DioField *field, guint index,
                        guint n_removed, DioLink *const *added, guint n_added);
/* Takes links out of their lists, with one splice for each list. */
void dio_journal_cut(DioDocument *document, DioLink *const *links, guint n_links);
/* A @source without an object disconnects. */
void dio_journal_wire(DioDocument *document, DioPort source, DioPort target);
/* Adds an object that is not in the graph, and removes one that is. */
void dio_journal_toggle(DioDocument *document, gpointer object);

/* Takes @entry, swaps it and records it. */
void dio_document_record(DioDocument *self, DioJournalEntry entry);
/* When the transaction is next shown, selected paths through @old go through @outer and @inner. */
void dio_document_reroute(DioDocument *self, DioLink *old, DioLink *outer, DioLink *inner);
/* Returns one reference to @path as those detours leave it. */
DioPath *dio_document_follow(DioDocument *self, DioPath *path);
