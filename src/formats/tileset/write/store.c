#include "formats/tileset/write/store.h"

#include "core/error.h"
#include "formats/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define RECORD "record"
#define LOCK "lock"
/* The entry and the mesh, the box and the errors, the files with their sizes, the sources with
 * their stamps, and the lines. */
#define RECORD_TYPE "(ss(dddddddd)a(st)a(ays)aay)"
#define MAX_LABEL 40
#define KEY_DIGITS 16
#define SOURCE_DIGITS 8

struct DioStore {
    char *path, *base;
    GRegex *own_folder, *own_file;
    GHashTable *found; /* from a key to the names of its folders */
    GPtrArray *stale;  /* the paths of folders */
    GMutex lock;       /* for the rest */
    GPtrArray *made;   /* the paths of folders, the outer first */
};

struct DioShelf {
    DioStore *store;
    char *key, *path; /* the path is NULL once it is finished */
    GMutex lock;      /* for the rest */
    GTree *files, *sources, *lines;
};

void dio_shelved_free(DioShelved *self)
{
    if (!self)
        return;
    g_free(self->folder);
    g_free(self->entry);
    g_free(self->mesh);
    g_strfreev(self->lines);
    g_free(self);
}

DioStore *dio_store_new(const char *path, const char *base)
{
    DioStore *self = g_new0(DioStore, 1);

    self->path = g_strdup_printf("%.*s-tiles", (int) (strlen(path) - strlen(".json")), path);
    self->base = base ? g_strconcat(base, "/", NULL) : NULL;
    self->own_folder =
        g_regex_new("^([\\w-]+-[0-9a-f]{16})(-[0-9a-f]{8}|\\.\\w{6})$", G_REGEX_RAW, 0, NULL);
    self->own_file =
        g_regex_new("^([0-9][0-9-]*\\.(glb|json|jpg|png)|" RECORD ")$", G_REGEX_RAW, 0, NULL);
    self->found =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
    self->made = g_ptr_array_new_with_free_func(g_free);
    self->stale = g_ptr_array_new_with_free_func(g_free);
    g_mutex_init(&self->lock);
    return self;
}

void dio_store_free(DioStore *self)
{
    g_free(self->path);
    g_free(self->base);
    g_regex_unref(self->own_folder);
    g_regex_unref(self->own_file);
    g_hash_table_unref(self->found);
    g_ptr_array_unref(self->made);
    g_ptr_array_unref(self->stale);
    g_mutex_clear(&self->lock);
    g_free(self);
}

const char *dio_store_get_path(const DioStore *self)
{
    return self->path;
}

const char *dio_store_name_source(const DioStore *self, const char *path)
{
    return self->base && g_str_has_prefix(path, self->base) ? path + strlen(self->base) : path;
}

char *dio_store_make_key(const char *label, GChecksum *digest)
{
    GString *key = g_string_new(NULL);

    /* Servers disagree on what a plus in an address means. */
    for (const char *at = label; *at && key->len < MAX_LABEL; at++)
        if (g_ascii_isalnum(*at) || *at == '_' || (*at == '-' && key->len > 0))
            g_string_append_c(key, *at);
    g_string_append_printf(key, "%s-%.*s", key->len ? "" : "block", KEY_DIGITS,
                           g_checksum_get_string(digest));
    return g_string_free(key, FALSE);
}

/* Returns the names in @path that match, but for links. */
static GPtrArray *list_own(const char *path, const GRegex *pattern)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *own = g_build_filename(path, name, NULL);

        if (g_regex_match(pattern, name, 0, NULL) && !g_file_test(own, G_FILE_TEST_IS_SYMLINK))
            g_ptr_array_add(names, g_strdup(name));
    }
    return names;
}

void dio_store_look(DioStore *self)
{
    g_autoptr(GPtrArray) names = list_own(self->path, self->own_folder);

    g_hash_table_remove_all(self->found);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *key = g_strndup(name, strrchr(name, '-') - name);

        if (strchr(name, '.'))
            continue;
        if (!g_hash_table_contains(self->found, key))
            g_hash_table_insert(self->found, g_strdup(key), g_ptr_array_new_with_free_func(g_free));
        g_ptr_array_add(g_hash_table_lookup(self->found, key), g_strdup(name));
    }
}

char *dio_file_stamp(const char *path)
{
    GStatBuf about;

    if (g_stat(path, &about) != 0 || g_access(path, R_OK) != 0)
        return g_strdup("missing");
    return g_strdup_printf("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT ".%ld", (gint64) about.st_size,
                           (gint64) about.st_mtim.tv_sec, about.st_mtim.tv_nsec);
}

static gboolean is_current(const DioStore *self, const char *folder, GVariant *files,
                           GVariant *sources)
{
    const char *name, *stamp;
    GVariantIter iter;
    GStatBuf about;
    guint64 size;

    for (g_variant_iter_init(&iter, sources);
         g_variant_iter_next(&iter, "(^&ay&s)", &name, &stamp);) {
        g_autofree char *path =
            g_strconcat(self->base && !g_path_is_absolute(name) ? self->base : "", name, NULL);
        g_autofree char *now = dio_file_stamp(path);

        if (!g_str_equal(now, stamp))
            return FALSE;
    }
    for (g_variant_iter_init(&iter, files); g_variant_iter_next(&iter, "(&st)", &name, &size);) {
        g_autofree char *path = g_build_filename(self->path, folder, name, NULL);

        if (g_stat(path, &about) != 0 || (guint64) about.st_size != size)
            return FALSE;
    }
    return TRUE;
}

/* A record ends with a digest of itself. */
static GVariant *read_record(const char *path)
{
    const gsize tail = 2 * g_checksum_type_get_length(G_CHECKSUM_MD5);
    g_autoptr(GBytes) bytes = dio_file_read(path, NULL, NULL);
    gsize size = 0;
    const guint8 *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;

    if (size <= tail)
        return NULL;

    g_autofree char *digest = g_compute_checksum_for_data(G_CHECKSUM_MD5, data, size - tail);
    g_autoptr(GBytes) body = g_bytes_new(data, size - tail);
    return memcmp(digest, data + size - tail, tail) == 0
               ? g_variant_ref_sink(
                     g_variant_new_from_bytes(G_VARIANT_TYPE(RECORD_TYPE), body, FALSE))
               : NULL;
}

static DioShelved *read_shelved(const DioStore *self, const char *folder)
{
    g_autofree char *path = g_build_filename(self->path, folder, RECORD, NULL);
    g_autoptr(GVariant) record = read_record(path), files = NULL, sources = NULL;
    g_autoptr(DioShelved) shelved = g_new0(DioShelved, 1);
    DioAabb *box = &shelved->box;
    const char *entry, *mesh;

    if (!record)
        return NULL;
    g_variant_get(record, "(&s&s(dddddddd)@a(st)@a(ays)^aay)", &entry, &mesh, &box->min.x,
                  &box->min.y, &box->min.z, &box->max.x, &box->max.y, &box->max.z, &shelved->error,
                  &shelved->texel, &files, &sources, &shelved->lines);
    shelved->folder = g_strdup(folder);
    shelved->entry = g_regex_match(self->own_file, entry, 0, NULL) ? g_strdup(entry) : NULL;
    shelved->mesh = g_regex_match(self->own_file, mesh, 0, NULL) ? g_strdup(mesh) : NULL;
    return is_current(self, folder, files, sources) ? g_steal_pointer(&shelved) : NULL;
}

DioShelved *dio_store_find(const DioStore *self, const char *key)
{
    const GPtrArray *names = g_hash_table_lookup(self->found, key);
    DioShelved *shelved = NULL;

    for (guint i = 0; names && i < names->len && !shelved; i++)
        shelved = read_shelved(self, names->pdata[i]);
    return shelved;
}

static gboolean refuse(const char *path, GError **error)
{
    return dio_fail(error, DIO_ERROR_REFUSED, _("%s: cannot be written: %s"), path,
                    g_strerror(errno));
}

static void note_made(DioStore *self, const char *path)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    g_ptr_array_add(self->made, g_strdup(path));
}

static gboolean make_folder(DioStore *self, const char *path, GError **error)
{
    g_autofree char *outer = g_path_get_dirname(path);

    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return TRUE;
    if (!g_file_test(outer, G_FILE_TEST_EXISTS) && !make_folder(self, outer, error))
        return FALSE;
    if (g_mkdir(path, 0777) == 0)
        note_made(self, path);
    else if (errno != EEXIST)
        return refuse(path, error);
    return TRUE;
}

int dio_store_lock(DioStore *self)
{
    g_autofree char *path = g_build_filename(self->path, LOCK, NULL);
    const int fd =
        make_folder(self, self->path, NULL) ? g_open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666) : -1;

    if (fd >= 0)
        g_close(fd, NULL);
    return dio_file_lock(path);
}

/* Whatever else is in it stays, and the folder with that. */
static void remove_folder(const DioStore *self, const char *path)
{
    g_autoptr(GPtrArray) names = list_own(path, self->own_file);

    for (guint i = 0; i < names->len; i++) {
        g_autofree char *file = g_build_filename(path, names->pdata[i], NULL);
        g_unlink(file);
    }
    g_rmdir(path);
}

static gboolean holds_any(const DioStore *self, const char *path, DioStoreFilter filter,
                          gpointer data)
{
    g_autoptr(GPtrArray) names = list_own(path, self->own_file);

    for (guint i = 0; i < names->len; i++) {
        g_autofree char *file = g_build_filename(path, names->pdata[i], NULL);

        if (filter(file, data))
            return TRUE;
    }
    return FALSE;
}

void dio_store_mark(DioStore *self, GHashTable *kept, DioStoreFilter is_used, gpointer data)
{
    g_autoptr(GPtrArray) names = list_own(self->path, self->own_folder);

    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(self->path, names->pdata[i], NULL);

        if (!g_hash_table_contains(kept, names->pdata[i]) && !holds_any(self, path, is_used, data))
            g_ptr_array_add(self->stale, g_steal_pointer(&path));
    }
}

void dio_store_sweep(DioStore *self)
{
    for (guint i = 0; i < self->stale->len; i++)
        remove_folder(self, self->stale->pdata[i]);
}

void dio_store_undo(DioStore *self)
{
    for (guint i = 0; i < self->made->len; i++)
        if (strlen(self->made->pdata[i]) > strlen(self->path))
            remove_folder(self, self->made->pdata[i]);

    g_autoptr(GPtrArray) left = list_own(self->path, self->own_folder);
    g_autofree char *lock = g_build_filename(self->path, LOCK, NULL);
    if (left->len == 0)
        g_unlink(lock);
    for (guint i = self->made->len; i-- > 0;)
        g_rmdir(self->made->pdata[i]);
    g_ptr_array_set_size(self->made, 0);
}

static int compare_names(gconstpointer a, gconstpointer b, gpointer data)
{
    return strcmp(a, b);
}

DioShelf *dio_shelf_new(DioStore *store, const char *key, GError **error)
{
    g_autofree char *path = g_strdup_printf("%s/%s.XXXXXX", store->path, key);

    if (!make_folder(store, store->path, error) ||
        !(g_mkdtemp_full(path, 0777) || refuse(store->path, error)))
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
        remove_folder(self->store, self->path);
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

    for (gsize done = 0; fd >= 0 && done < size;) {
        const gssize count = write(fd, data + done, size - done);

        if (count < 0 && errno != EINTR) {
            refuse(path, error);
            close(fd);
            return FALSE;
        }
        done += MAX(count, 0);
    }
    return (fd >= 0 && close(fd) == 0) || refuse(path, error);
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

    g_autoptr(GVariant) record = g_variant_ref_sink(g_variant_new(
        "(ss(dddddddd)a(st)a(ays)^aay)", shelved->entry ? shelved->entry : "",
        shelved->mesh ? shelved->mesh : "", box->min.x, box->min.y, box->min.z, box->max.x,
        box->max.y, box->max.z, shelved->error, shelved->texel, files, sources, shelved->lines));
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

    return g_rename(from, to) == 0 || refuse(to, error);
}

gboolean dio_shelf_finish(DioShelf *self, DioShelved *shelved, GError **error)
{
    g_autoptr(GString) record = make_record(self, shelved);
    g_autofree char *path = g_build_filename(self->store->path, shelved->folder, NULL);

    if (!write_file(self, RECORD, record->str, record->len, error))
        return FALSE;
    if (g_rename(self->path, path) == 0) {
        note_made(self->store, path);
        g_clear_pointer(&self->path, g_free);
        return TRUE;
    }

    /* The same work is there already: damaged, or from another process. */
    for (GTreeNode *i = g_tree_node_first(self->files); i; i = g_tree_node_next(i))
        if (!move_file(self, g_tree_node_key(i), path, error))
            return FALSE;
    return move_file(self, RECORD, path, error);
}
