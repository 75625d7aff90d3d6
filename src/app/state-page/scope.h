/* What the State page's rows share: whose state is edited, and what is muted. */
#pragma once

#include "app/editor.h"
#include "scene/explain/explanation.h"

typedef struct {
    DioEditor *editor;
    GPtrArray *nodes;   /* the selected ones, the primary first; NULL if there is none */
    GPtrArray *holders; /* where new entries go: `nodes`, or one thing within the primary node */
    GPtrArray *muted;   /* the state sets in which something has been muted */
    DioEntry fresh;     /* just added, so that its row opens; otherwise DIO_ENTRY_NONE */
} DioStateScope;

/* What an edit to @holder's entry applies to: the whole selection if it is the primary node.
 * Returns one reference. */
GPtrArray *dio_state_scope_widen(const DioStateScope *self, gconstpointer holder);
/* Adds @entry to the holders; @on is the value for a mode. */
void dio_state_scope_add(DioStateScope *self, DioEntry entry, gboolean on);
/* Fills @slot of the holders with the values of the attribute @model. */
void dio_state_scope_add_like(DioStateScope *self, DioEntry slot, gconstpointer model);

void dio_state_scope_mute(DioStateScope *self, const DioStateSet *set, DioEntry entry,
                          gboolean muted);
guint dio_state_scope_count_muted(const DioStateScope *self);
void dio_state_scope_unmute_all(DioStateScope *self);

/* Offers, at @anchor, the entries that the first holder does not set. @state is what is in effect.
 */
void dio_state_scope_offer_entries(DioStateScope *self, const DioState *state, GtkWidget *anchor);
