/* A document's transactions, and its undo steps. */
#include "edit/document-private.h"

typedef struct {
    DioLink *outer, *inner;
} Detour;

static void step_free(gpointer data)
{
    DioUndoStep *self = data;
    dio_selection_state_clear(&self->before);
    dio_selection_state_clear(&self->after);
    g_array_unref(self->journal);
    g_free(self->label);
    g_free(self->key);
    g_free(self);
}

static void savepoint_clear(gpointer data)
{
    dio_selection_state_clear(&((DioSavepoint *) data)->selection);
}

static void change_clear(gpointer data)
{
    dio_object_unref(((DioChange *) data)->object);
}

GArray *dio_changes_new(void)
{
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(DioChange));
    g_array_set_clear_func(changes, change_clear);
    return changes;
}

void dio_history_init(DioDocument *self)
{
    self->steps = g_ptr_array_new_with_free_func(step_free);
    self->savepoints = g_array_new(FALSE, FALSE, sizeof(DioSavepoint));
    g_array_set_clear_func(self->savepoints, savepoint_clear);
    self->changes = dio_changes_new();
    self->seen = dio_journal_new_seen();
    self->reroutes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
}

void dio_history_clear(DioDocument *self)
{
    g_hash_table_unref(self->reroutes);
    g_hash_table_unref(self->seen);
    g_array_unref(self->changes);
    g_array_unref(self->savepoints);
    g_clear_pointer(&self->open, step_free);
    g_ptr_array_unref(self->steps);
}

void dio_document_record(DioDocument *self, DioJournalEntry entry)
{
    g_assert(self->open);
    dio_document_swap(self, &entry);
    g_array_append_val(self->open->journal, entry);
}

void dio_document_reroute(DioDocument *self, DioLink *old, DioLink *outer, DioLink *inner)
{
    g_hash_table_insert(self->reroutes, old, g_memdup2(&(Detour){outer, inner}, sizeof(Detour)));
}

static DioPath *extend(DioDocument *self, DioPath *parent, DioLink *link)
{
    const Detour *detour = g_hash_table_lookup(self->reroutes, link);
    if (!detour)
        return dio_path_new_child(parent, link);
    g_autoptr(DioPath) outer = extend(self, parent, detour->outer);
    return extend(self, outer, detour->inner);
}

DioPath *dio_document_follow(DioDocument *self, DioPath *path)
{
    if (!path->parent || g_hash_table_size(self->reroutes) == 0)
        return dio_path_ref(path);
    g_autoptr(DioPath) parent = dio_document_follow(self, path->parent);
    return extend(self, parent, path->link);
}

static void follow_reroutes(DioDocument *self)
{
    if (g_hash_table_size(self->reroutes) == 0)
        return;
    const GPtrArray *selected = dio_selection_get_paths(self->selection);
    g_autoptr(GPtrArray) paths =
        g_ptr_array_new_full(selected->len, (GDestroyNotify) dio_path_unref);
    for (guint i = 0; i < selected->len; i++)
        g_ptr_array_add(paths, dio_document_follow(self, selected->pdata[i]));
    dio_selection_set(self->selection, (DioPath **) paths->pdata, paths->len);
    g_hash_table_remove_all(self->reroutes);
}

void dio_document_begin_merging(DioDocument *self, const char *label, const char *key)
{
    if (!self->open) {
        self->open = g_new(DioUndoStep, 1);
        *self->open = (DioUndoStep){g_strdup(label), g_strdup(key), dio_journal_new(),
                                    dio_selection_save(self->selection)};
        self->n_compacted = 0;
        g_hash_table_remove_all(self->seen);
        dio_selection_freeze(self->selection);
    }
    const DioSavepoint savepoint = {self->open->journal->len, dio_selection_save(self->selection)};
    g_array_append_val(self->savepoints, savepoint);
}

void dio_document_begin(DioDocument *self, const char *label)
{
    dio_document_begin_merging(self, label, NULL);
}

gboolean dio_document_in_transaction(DioDocument *self)
{
    return self->open != NULL;
}

void dio_document_preview(DioDocument *self)
{
    g_return_if_fail(self->open);
    /* An inner transaction must still find its own entries to roll back. */
    if (self->savepoints->len == 1) {
        dio_journal_compact(self->open->journal, self->n_compacted, self->seen);
        self->n_compacted = self->open->journal->len;
    }
    follow_reroutes(self);
    dio_document_emit_changes(self);
    dio_selection_thaw(self->selection);
    dio_selection_freeze(self->selection);
}

static void merge_into(DioUndoStep *last, DioUndoStep *step)
{
    gsize count;
    g_autofree DioJournalEntry *entries = g_array_steal(step->journal, &count);
    g_autoptr(GHashTable) seen = dio_journal_new_seen();
    g_array_append_vals(last->journal, entries, (guint) count);
    dio_journal_compact(last->journal, 0, seen);
    step_free(step);
}

/* Takes @step. */
static void add_step(DioDocument *self, DioUndoStep *step)
{
    DioUndoStep *last = self->may_merge ? self->steps->pdata[self->position - 1] : NULL;
    if (last && step->key && g_strcmp0(last->key, step->key) == 0) {
        merge_into(last, step);
        return;
    }
    dio_saving_forget_redo(self);
    step->after = dio_selection_save(self->selection);
    g_ptr_array_set_size(self->steps, (int) self->position++);
    g_ptr_array_add(self->steps, step);
    self->may_merge = TRUE;
}

static void close_transaction(DioDocument *self)
{
    g_array_set_size(self->savepoints, self->savepoints->len - 1);
    if (self->savepoints->len > 0)
        return;
    DioUndoStep *step = g_steal_pointer(&self->open);
    const gboolean is_empty = step->journal->len == 0;
    follow_reroutes(self);
    dio_names_rewind(self->names);
    if (is_empty)
        step_free(step);
    else
        add_step(self, step);
    dio_document_emit_changes(self);
    dio_selection_thaw(self->selection);
    if (!is_empty)
        dio_document_emit_history(self);
}

void dio_document_commit(DioDocument *self)
{
    g_return_if_fail(self->open);
    close_transaction(self);
}

static gboolean is_undone(gpointer old, gpointer detour, gpointer data)
{
    return ((DioLink *) old)->owner != NULL;
}

void dio_document_rollback(DioDocument *self)
{
    g_return_if_fail(self->open);
    const DioSavepoint *savepoint =
        &g_array_index(self->savepoints, DioSavepoint, self->savepoints->len - 1);
    GArray *journal = self->open->journal;
    for (guint i = journal->len; i-- > savepoint->n_entries;) {
        DioJournalEntry *entry = &g_array_index(journal, DioJournalEntry, i);
        dio_document_swap(self, entry);
        if (entry->kind == DIO_CHANGE_SPLICE)
            g_hash_table_foreach_remove(self->reroutes, is_undone, NULL);
    }
    dio_selection_restore(self->selection, &savepoint->selection);
    g_array_set_size(journal, savepoint->n_entries);
    dio_names_rewind(self->names);
    close_transaction(self);
}

gboolean dio_document_end(DioDocument *self, gboolean succeeded)
{
    if (succeeded)
        dio_document_commit(self);
    else
        dio_document_rollback(self);
    return succeeded;
}

void dio_document_go_to(DioDocument *self, guint position)
{
    if (self->open || position > self->steps->len || position == self->position)
        return;
    dio_selection_freeze(self->selection);
    while (self->position != position) {
        const gboolean back = position < self->position;
        const DioUndoStep *step = self->steps->pdata[back ? --self->position : self->position++];
        const guint count = step->journal->len;
        for (guint i = 0; i < count; i++)
            dio_document_swap(
                self, &g_array_index(step->journal, DioJournalEntry, back ? count - 1 - i : i));
        dio_selection_restore(self->selection, back ? &step->before : &step->after);
    }
    self->may_merge = FALSE;
    /* A proxy may have been reloaded since, which cuts paths through it. */
    dio_selection_prune(self->selection);
    dio_document_emit_changes(self);
    dio_selection_thaw(self->selection);
    dio_document_emit_history(self);
}

gboolean dio_document_undo(DioDocument *self)
{
    if (self->open || self->position == 0)
        return FALSE;
    dio_document_go_to(self, self->position - 1);
    return TRUE;
}

gboolean dio_document_redo(DioDocument *self)
{
    if (self->open || self->position == self->steps->len)
        return FALSE;
    dio_document_go_to(self, self->position + 1);
    return TRUE;
}

guint dio_document_get_n_steps(DioDocument *self)
{
    return self->steps->len;
}

guint dio_document_get_position(DioDocument *self)
{
    return self->position;
}

const char *dio_document_get_step_label(DioDocument *self, guint step)
{
    return ((const DioUndoStep *) self->steps->pdata[step])->label;
}
