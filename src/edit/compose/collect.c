#include "edit/compose/file-moves.h"

#include "formats/formats.h"
#include "scene/nodes/proxy.h"
#include "scene/paging/tally.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

typedef struct {
    DioFileMoves moves;
    char *home;
    GPtrArray *made; /* the paths of the copies, until the project uses them */
} Collecting;

static void add_nested(DioScene *scene, gpointer paths)
{
    g_autoptr(GPtrArray) nested = dio_list_nested_references(scene);

    for (guint i = 0; i < nested->len; i++) {
        if (!((DioReference *) nested->pdata[i])->missing)
            g_ptr_array_add(paths, g_strdup(((DioReference *) nested->pdata[i])->path));
    }
}

/* The file, and after it those that it leads to. */
static void list_needed(DioFileMove *move, const DioReference *reference)
{
    DioObject *user = ((DioPort *) reference->uses->pdata[0])->object;
    const DioProxy *proxy = dio_object_is_a(user, &dio_proxy_type) ? (DioProxy *) user : NULL;

    move->needed = g_ptr_array_new_with_free_func(g_free);
    move->has_tiles = proxy && proxy->node.traits & DIO_TRAIT_PAGED;
    g_ptr_array_add(move->needed, g_strdup(reference->path));
    if (proxy && dio_proxy_get_scene(proxy) && !move->has_tiles)
        add_nested(dio_proxy_get_scene(proxy), move->needed);
}

static gboolean list_tiles(DioFileMove *move, GCancellable *cancellable, GError **error)
{
    g_autoptr(DioScene) scene = dio_scene_load(move->from, NULL, cancellable, NULL);

    if (scene) {
        add_nested(scene, move->needed);
        dio_scene_tally(scene, NULL, NULL, &(DioTileListener){add_nested, move->needed},
                        cancellable);
    }
    return !g_cancellable_set_error_if_cancelled(cancellable, error);
}

/* The copies lie as the originals do below this, so that their relative paths still hold. */
static char *find_common_folder(const GPtrArray *paths)
{
    char *folder = g_path_get_dirname(paths->pdata[0]);

    for (guint i = 1; i < paths->len; i++) {
        while (!dio_path_is_within(paths->pdata[i], folder)) {
            g_autofree char *inner = folder;
            folder = g_path_get_dirname(inner);
        }
    }
    return folder;
}

static gboolean have_same_bytes(const char *a, const char *b)
{
    g_autofree char *first = NULL, *second = NULL;
    gsize first_size, second_size;

    return g_file_test(b, G_FILE_TEST_IS_REGULAR) &&
           g_file_get_contents(a, &first, &first_size, NULL) &&
           g_file_get_contents(b, &second, &second_size, NULL) && first_size == second_size &&
           memcmp(first, second, first_size) == 0;
}

static char *locate_copy(const char *path, const char *common, const char *target)
{
    return g_build_filename(target, path + strlen(common), NULL);
}

static gboolean has_room(const GPtrArray *paths, const char *common, const char *target)
{
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *copy = locate_copy(paths->pdata[i], common, target);
        if (g_file_test(copy, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK) &&
            !have_same_bytes(paths->pdata[i], copy))
            return FALSE;
    }
    return TRUE;
}

static gboolean copy_file(const char *path, const char *copy, GPtrArray *made,
                          GCancellable *cancellable, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(copy);
    g_autoptr(GFile) from = g_file_new_for_path(path), to = g_file_new_for_path(copy);

    /* A survey's folder is made for the files in it. */
    if (g_file_test(copy, G_FILE_TEST_EXISTS) || g_file_test(path, G_FILE_TEST_IS_DIR))
        return TRUE;
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return dio_fail(error, DIO_ERROR_REFUSED, "%s: %s", folder, g_strerror(errno));
    g_ptr_array_add(made, g_strdup(copy));
    return g_file_copy(from, to, G_FILE_COPY_NONE, cancellable, NULL, NULL, error);
}

static gboolean copy_needed(Collecting *self, DioFileMove *move, GCancellable *cancellable,
                            GError **error)
{
    if (move->has_tiles && !list_tiles(move, cancellable, error))
        return FALSE;

    const GPtrArray *paths = move->needed;
    g_autofree char *common = find_common_folder(paths), *target = g_strdup(self->home);

    /* Another file of the same name gets a numbered folder. */
    for (guint number = 2; !has_room(paths, common, target); number++) {
        g_free(target);
        target = g_strdup_printf("%s/%u", self->home, number);
    }
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *copy = locate_copy(paths->pdata[i], common, target);
        if (!copy_file(paths->pdata[i], copy, self->made, cancellable, error))
            return FALSE;
    }
    move->to = locate_copy(move->from, common, target);
    return TRUE;
}

static gboolean copy_all(DioChore *chore, GCancellable *cancellable, GError **error)
{
    Collecting *self = (Collecting *) chore;

    for (guint i = 0; i < self->moves.moves->len; i++)
        if (!copy_needed(self, &g_array_index(self->moves.moves, DioFileMove, i), cancellable,
                         error))
            return FALSE;
    return dio_file_moves_read(chore, cancellable, error);
}

static gboolean use_copies(DioChore *chore, DioDocument *document, GError **error)
{
    Collecting *self = (Collecting *) chore;
    const guint count = self->moves.moves->len;

    if (!dio_file_moves_apply(&self->moves, document, _("Collect Files"), error))
        return FALSE;
    g_ptr_array_set_size(self->made, 0);
    chore->outcome =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Copied %u file beside the project",
                                    "Copied %u files beside the project", count),
                        count);
    return TRUE;
}

static void collecting_clear(DioChore *chore)
{
    Collecting *self = (Collecting *) chore;

    for (guint i = 0; i < self->made->len; i++)
        g_remove(self->made->pdata[i]);
    g_ptr_array_unref(self->made);
    g_free(self->home);
    dio_file_moves_clear(chore);
}

DioChore *dio_collecting_new(DioDocument *document, GError **error)
{
    const char *project = dio_document_get_path(document);
    if (!project) {
        dio_fail(error, DIO_ERROR_REFUSED, _("Save the project first, so that it has a folder"));
        return NULL;
    }

    g_autofree char *folder = g_path_get_dirname(project), *stem = dio_file_get_stem(project);
    g_autofree char *name = g_strconcat(stem, "-files", NULL);
    g_autoptr(GPtrArray) references = dio_list_references(document);
    Collecting *self = dio_file_moves_new(sizeof *self);
    g_autoptr(DioChore) chore = &self->moves.chore;

    *chore = (DioChore){copy_all, use_copies, collecting_clear};
    self->home = g_build_filename(folder, name, NULL);
    self->made = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < references->len; i++) {
        const DioReference *reference = references->pdata[i];

        if (reference->outside && !reference->missing && reference->uses->len > 0)
            list_needed(dio_file_moves_add(&self->moves, reference->path, NULL, reference->type),
                        reference);
    }
    if (self->moves.moves->len > 0)
        return g_steal_pointer(&chore);
    dio_fail(error, DIO_ERROR_REFUSED, _("The project names no file outside its folder"));
    return NULL;
}
