/* A folder of the store that is being filled. */
#include "formats/tileset/write/store-private.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define SOURCE_DIGITS 8

struct DioShelf {
    DioStore *store;
    char *key, *path; /* the path is NULL once it is finished */
    GMutex lock;      /* for the rest */
    GTree *files, *sources, *lines;
};

static int compare_names(gconstpointer a, gconstpointer b, gpointer data)
{
    return strcmp(a, b);
}

DioShelf *dio_shelf_new(DioStore *store, const char *key, GError **error)
{
    g_autofree char *path = g_strdup_printf("%s/%s.XXXXXX", dio_store_get_path(store), key);

    if (!dio_store_make_folder(store, dio_store_get_path(store), error) ||
        !(g_mkdtemp_full(path, 0777) || dio_disk_fail(dio_store_get_path(store), error)))
        return NULL;

    DioShelf *self = g_new(DioShelf, 1);
    *self = (DioShelf){store,
                       g_strdup(key),
                       g_steal_pointer(&path),
                       .files = g_tree_new_full(compare_names, NULL, g_free, NULL),
                       .sources = g_tree_new_full(compare_names, NULL, g_free, g_free),
                       .lines = g_tree_new_full(compare_names, NULL, g_free, NULL)};
    g_mutex_init(&self->lock);
    return self;
}

void dio_shelf_free(DioShelf *self)
{
    if (self->path)
        dio_store_remove_folder(self->store, self->path);
    g_free(self->key);
    g_free(self->path);
    g_tree_unref(self->files);
    g_tree_unref(self->sources);
    g_tree_unref(self->lines);
    g_mutex_clear(&self->lock);
    g_free(self);
}

const char *dio_shelf_get_path(const DioShelf *self)
{
    return self->path;
}

/* Nobody reads it yet, so it need not be atomic. */
static gboolean write_file(const DioShelf *self, const char *name, const char *data, gsize size,
                           GError **error)
{
    g_autofree char *path = g_build_filename(self->path, name, NULL);
    const int fd = g_open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);

    if (fd >= 0 && !dio_disk_write(fd, data, size, &(guint64){0})) {
        dio_disk_fail(path, error);
        close(fd);
        return FALSE;
    }
    return (fd >= 0 && close(fd) == 0) || dio_disk_fail(path, error);
}

gboolean dio_shelf_put(DioShelf *self, const char *name, GBytes *contents, GError **error)
{
    const gsize size = g_bytes_get_size(contents);

    g_mutex_lock(&self->lock);
    const gboolean is_there = g_tree_lookup_node(self->files, name) != NULL;
    if (!is_there)
        g_tree_insert(self->files, g_strdup(name), GSIZE_TO_POINTER(size));
    g_mutex_unlock(&self->lock);
    return is_there || write_file(self, name, g_bytes_get_data(contents, NULL), size, error);
}

void dio_shelf_note_source(DioShelf *self, const char *path)
{
    const char *name = dio_store_name_source(self->store, path);
    g_autofree char *stamp = dio_file_stamp(path);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);

    /* If it changes while it is in use, the earlier stamp has the block made again. */
    if (!g_tree_lookup(self->sources, name))
        g_tree_insert(self->sources, g_strdup(name), g_steal_pointer(&stamp));
}

void dio_shelf_note_lines(DioShelf *self, const GPtrArray *lines)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);

    for (guint i = 0; i < lines->len; i++)
        g_tree_insert(self->lines, g_strdup(lines->pdata[i]), NULL);
}

/* Sets the `folder` and `lines` of @shelved too. */
static GString *make_record(const DioShelf *self, DioShelved *shelved)
{
    g_autoptr(GVariantBuilder) files = g_variant_builder_new(G_VARIANT_TYPE("a(st)"));
    g_autoptr(GVariantBuilder) sources = g_variant_builder_new(G_VARIANT_TYPE("a(ays)"));
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    const DioAabb *box = &shelved->box;

    for (GTreeNode *i = g_tree_node_first(self->files); i; i = g_tree_node_next(i))
        g_variant_builder_add(files, "(st)", g_tree_node_key(i),
                              (guint64) GPOINTER_TO_SIZE(g_tree_node_value(i)));
    for (GTreeNode *i = g_tree_node_first(self->sources); i; i = g_tree_node_next(i))
        g_variant_builder_add(sources, "(^ays)", g_tree_node_key(i), g_tree_node_value(i));
    for (GTreeNode *i = g_tree_node_first(self->lines); i; i = g_tree_node_next(i))
        g_strv_builder_add(lines, g_tree_node_key(i));
    shelved->lines = g_strv_builder_end(lines);

    g_autoptr(GVariant) record = g_variant_ref_sink(
        g_variant_new("(ss(dddddddd)ba(st)a(ays)^aay)", shelved->entry ? shelved->entry : "",
                      shelved->mesh ? shelved->mesh : "", box->min.x, box->min.y, box->min.z,
                      box->max.x, box->max.y, box->max.z, shelved->error, shelved->texel,
                      shelved->lacks, files, sources, shelved->lines));
    GString *bytes =
        g_string_new_len(g_variant_get_data(record), (gssize) g_variant_get_size(record));
    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *) bytes->str, bytes->len);

    shelved->folder = g_strdup_printf("%s-%.*s", self->key, SOURCE_DIGITS, digest);
    return g_string_append(bytes, digest);
}

static gboolean move_file(const DioShelf *self, const char *name, const char *folder,
                          GError **error)
{
    g_autofree char *from = g_build_filename(self->path, name, NULL);
    g_autofree char *to = g_build_filename(folder, name, NULL);

    return g_rename(from, to) == 0 || dio_disk_fail(to, error);
}

gboolean dio_shelf_finish(DioShelf *self, DioShelved *shelved, GError **error)
{
    g_autoptr(GString) record = make_record(self, shelved);
    g_autofree char *path =
        g_build_filename(dio_store_get_path(self->store), shelved->folder, NULL);

    if (!write_file(self, DIO_STORE_RECORD, record->str, record->len, error))
        return FALSE;
    if (g_rename(self->path, path) == 0) {
        dio_store_note_made(self->store, path);
        g_clear_pointer(&self->path, g_free);
        return TRUE;
    }

    /* The same work is there already: damaged, or from another process. */
    for (GTreeNode *i = g_tree_node_first(self->files); i; i = g_tree_node_next(i))
        if (!move_file(self, g_tree_node_key(i), path, error))
            return FALSE;
    return move_file(self, DIO_STORE_RECORD, path, error);
}
