#include "edit/compose/file-moves.h"

#include "core/text.h"

#include <glib/gi18n-lib.h>

/* So that choosing the root folder does not take for ever. */
#define MAX_ENTRIES 200000

static gboolean apply_one(DioChore *chore, DioDocument *document, GError **error)
{
    return dio_file_moves_apply((DioFileMoves *) chore, document, _("Relink"), error);
}

DioChore *dio_relinking_new(const char *from, const char *to, const DioType *type)
{
    DioFileMoves *self = dio_file_moves_new(sizeof *self);

    self->chore.work = dio_file_moves_read;
    self->chore.apply = apply_one;
    dio_file_moves_add(self, from, to, type);
    return &self->chore;
}

typedef struct {
    DioFileMoves moves;
    char *folder;
    guint n_missing; /* with those that only models name */
} Finding;

/* How many bytes at their ends agree, whatever the case. */
static gsize count_agreement(const char *a, const char *b)
{
    gsize count = 0;

    for (gsize i = strlen(a), j = strlen(b);
         i-- > 0 && j-- > 0 && g_ascii_tolower(a[i]) == g_ascii_tolower(b[j]);)
        count++;
    return count;
}

static void offer(const GPtrArray *namesakes, const char *path)
{
    for (guint i = 0; namesakes && i < namesakes->len; i++) {
        DioFileMove *wanted = namesakes->pdata[i];
        const char *old = wanted->from;

        if (!wanted->to || count_agreement(path, old) > count_agreement(wanted->to, old)) {
            g_free(wanted->to);
            wanted->to = g_strdup(path);
        }
    }
}

/* Nearer folders first, and through no links. @by_name has arrays of DioFileMove. */
static void search(const char *top, GHashTable *by_name, GCancellable *cancellable)
{
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_object_unref);
    guint n_entries = 0;

    g_ptr_array_add(folders, g_file_new_for_path(top));
    for (guint i = 0; i < folders->len && n_entries < MAX_ENTRIES; i++) {
        g_autoptr(GFileEnumerator) entries =
            g_file_enumerate_children(folders->pdata[i], "standard::name,standard::type",
                                      G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, cancellable, NULL);
        GFileInfo *info;
        GFile *file;

        for (;
             entries && g_file_enumerator_iterate(entries, &info, &file, cancellable, NULL) && info;
             n_entries++) {
            g_autofree char *name = dio_text_fold(g_file_info_get_name(info));

            if (g_file_info_get_file_type(info) != G_FILE_TYPE_DIRECTORY)
                offer(g_hash_table_lookup(by_name, name), g_file_peek_path(file));
            else if (name[0] != '.')
                g_ptr_array_add(folders, g_object_ref(file));
        }
    }
}

static gboolean find(DioChore *chore, GCancellable *cancellable, GError **error)
{
    Finding *self = (Finding *) chore;
    g_autoptr(GHashTable) by_name =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);

    for (guint i = 0; i < self->moves.moves->len; i++) {
        DioFileMove *wanted = &g_array_index(self->moves.moves, DioFileMove, i);
        g_autofree char *base = g_path_get_basename(wanted->from), *name = dio_text_fold(base);

        if (!g_hash_table_contains(by_name, name))
            g_hash_table_insert(by_name, g_strdup(name), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(by_name, name), wanted);
    }
    search(self->folder, by_name, cancellable);
    return dio_file_moves_read(chore, cancellable, error);
}

/* Says why, if a file is still missing because it is not the project that names it. */
static void append_unreachable(GString *text, DioDocument *document)
{
    g_autoptr(GPtrArray) references = dio_list_references(document);

    for (guint i = 0; i < references->len; i++) {
        const DioReference *reference = references->pdata[i];

        if (reference->missing && reference->nested_in) {
            g_autofree char *name = g_filename_display_basename(reference->path),
                            *holder = g_filename_display_basename(reference->nested_in);
            g_string_append_printf(g_string_append(text, ". "),
                                   _("To find “%s”, embed or open “%s”, which names it."), name,
                                   holder);
            return;
        }
    }
}

static gboolean apply_found(DioChore *chore, DioDocument *document, GError **error)
{
    Finding *self = (Finding *) chore;
    guint n_found = 0;

    for (guint i = 0; i < self->moves.moves->len; i++)
        n_found += g_array_index(self->moves.moves, DioFileMove, i).to != NULL;
    if (n_found == 0)
        return dio_fail(error, DIO_ERROR_NOT_FOUND,
                        _("None of the missing files is in that folder"));
    if (!apply_one(chore, document, error))
        return FALSE;

    GString *done = g_string_new(NULL);
    g_string_printf(done,
                    g_dngettext(GETTEXT_PACKAGE, "Found %u of %u missing file",
                                "Found %u of %u missing files", self->n_missing),
                    n_found, self->n_missing);
    append_unreachable(done, document);
    chore->outcome = g_string_free(done, FALSE);
    return TRUE;
}

static void finding_clear(DioChore *chore)
{
    g_free(((Finding *) chore)->folder);
    dio_file_moves_clear(chore);
}

DioChore *dio_finding_new(DioDocument *document, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) references = dio_list_references(document);
    Finding *self = dio_file_moves_new(sizeof *self);
    g_autoptr(DioChore) chore = &self->moves.chore;

    *chore = (DioChore){find, apply_found, finding_clear};
    self->folder = g_strdup(folder);
    for (guint i = 0; i < references->len; i++) {
        const DioReference *reference = references->pdata[i];

        self->n_missing += reference->missing;
        if (reference->missing && reference->uses->len > 0)
            dio_file_moves_add(&self->moves, reference->path, NULL, reference->type);
    }
    if (self->moves.moves->len > 0)
        return g_steal_pointer(&chore);
    dio_fail(
        error, DIO_ERROR_REFUSED, "%s",
        self->n_missing
            ? _("What is missing is named by the models’ own files. Embed or open those first.")
            : _("No file is missing"));
    return NULL;
}
