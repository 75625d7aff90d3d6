#include "edit/compose/references.h"

#include "scene/nodes/proxy.h"

#include <glib/gi18n-lib.h>

/* So that choosing the home folder does not hang the window. */
#define MAX_ENTRIES 200000

static gboolean would_include(DioDocument *self, const DioPort *use, const char *path)
{
    if (!dio_object_is_a(use->object, &dio_proxy_type) || !dio_document_get_path(self))
        return FALSE;

    const DioScene *scene = dio_proxy_get_scene((DioProxy *) use->object);
    return dio_document_is_in_file(self, path) ||
           (scene && dio_scene_includes(scene, dio_document_get_path(self)));
}

gboolean dio_edit_point_at(DioDocument *self, const DioReference *reference, const char *path,
                           GError **error)
{
    g_autofree char *old_name = g_filename_display_basename(reference->path);
    g_autofree char *new_name = g_filename_display_basename(path);

    for (guint i = 0; i < reference->uses->len; i++) {
        const DioPort *use = reference->uses->pdata[i];

        if (!dio_edit_set(self, use->object, use->field, &DIO_VALUE_FILE(path), error))
            return FALSE;
        if (would_include(self, use, path))
            return dio_fail(error, DIO_ERROR_CYCLE, _("With %s, the project would include itself"),
                            new_name);
        if (g_strcmp0(use->object->name, old_name) == 0)
            dio_edit_set_named(self, use->object, "name", &DIO_VALUE_STRING(new_name), NULL);
    }
    return TRUE;
}

gboolean dio_edit_relink(DioDocument *self, const char *from, const char *to, GError **error)
{
    g_autoptr(GPtrArray) references = dio_list_references(self);
    gboolean succeeded = TRUE;

    dio_document_begin(self, _("Relink"));
    for (guint i = 0; i < references->len; i++) {
        if (strcmp(((DioReference *) references->pdata[i])->path, from) == 0)
            succeeded = dio_edit_point_at(self, references->pdata[i], to, error);
    }
    return dio_document_end(self, succeeded);
}

static char *fold(const char *name)
{
    g_autofree char *shown = g_filename_display_name(name);
    return g_utf8_casefold(shown, -1);
}

/* How many bytes at their ends agree, whatever the case. */
static gsize count_agreement(const char *a, const char *b)
{
    gsize count = 0;

    for (gsize i = strlen(a), j = strlen(b);
         i-- > 0 && j-- > 0 && g_ascii_tolower(a[i]) == g_ascii_tolower(b[j]);)
        count++;
    return count;
}

typedef struct {
    const DioReference *reference;
    char *found;
} Wanted;

static void wanted_free(gpointer data)
{
    g_free(((Wanted *) data)->found);
    g_free(data);
}

static void offer(const GPtrArray *namesakes, const char *path)
{
    for (guint i = 0; namesakes && i < namesakes->len; i++) {
        Wanted *wanted = namesakes->pdata[i];
        const char *old = wanted->reference->path;

        if (!wanted->found || count_agreement(path, old) > count_agreement(wanted->found, old)) {
            g_free(wanted->found);
            wanted->found = g_strdup(path);
        }
    }
}

/* Nearer folders first, and through no links. @by_name has arrays of Wanted. */
static void search(const char *top, GHashTable *by_name)
{
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_object_unref);
    guint n_entries = 0;

    g_ptr_array_add(folders, g_file_new_for_path(top));
    for (guint i = 0; i < folders->len && n_entries < MAX_ENTRIES; i++) {
        g_autoptr(GFileEnumerator) entries =
            g_file_enumerate_children(folders->pdata[i], "standard::name,standard::type",
                                      G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, NULL);
        GFileInfo *info;
        GFile *file;

        for (; entries && g_file_enumerator_iterate(entries, &info, &file, NULL, NULL) && info;
             n_entries++) {
            g_autofree char *name = fold(g_file_info_get_name(info));

            if (g_file_info_get_file_type(info) != G_FILE_TYPE_DIRECTORY)
                offer(g_hash_table_lookup(by_name, name), g_file_peek_path(file));
            else if (name[0] != '.')
                g_ptr_array_add(folders, g_object_ref(file));
        }
    }
}

gboolean dio_edit_relink_folder(DioDocument *self, const char *folder, guint *n_found,
                                guint *n_left, GError **error)
{
    g_autoptr(GPtrArray) references = dio_list_references(self),
                         all = g_ptr_array_new_with_free_func(wanted_free);
    g_autoptr(GHashTable) by_name =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
    gboolean succeeded = TRUE;

    *n_found = *n_left = 0;
    for (guint i = 0; i < references->len; i++) {
        const DioReference *reference = references->pdata[i];

        *n_left += reference->missing;
        if (!reference->missing || reference->uses->len == 0)
            continue;

        g_autofree char *base = g_path_get_basename(reference->path), *name = fold(base);
        if (!g_hash_table_contains(by_name, name))
            g_hash_table_insert(by_name, g_strdup(name), g_ptr_array_new());
        g_ptr_array_add(all, g_memdup2(&(Wanted){reference}, sizeof(Wanted)));
        g_ptr_array_add(g_hash_table_lookup(by_name, name), all->pdata[all->len - 1]);
    }
    if (all->len == 0)
        return dio_fail(
            error, DIO_ERROR_REFUSED, "%s",
            *n_left
                ? _("What is missing is named by the models’ own files. Embed or open those first.")
                : _("No file is missing"));
    search(folder, by_name);

    dio_document_begin(self, _("Relink"));
    for (guint i = 0; i < all->len && succeeded; i++) {
        const Wanted *wanted = all->pdata[i];

        succeeded =
            !wanted->found || dio_edit_point_at(self, wanted->reference, wanted->found, error);
        *n_found += wanted->found != NULL;
    }
    *n_left -= *n_found;
    return dio_document_end(
        self,
        succeeded && (*n_found > 0 || dio_fail(error, DIO_ERROR_NOT_FOUND,
                                               _("None of the missing files is in that folder"))));
}
