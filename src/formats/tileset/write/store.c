#include "formats/tileset/write/store-private.h"

#include "formats/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

#define LOCK "lock"
#define LOCK_WAIT (G_USEC_PER_SEC / 20)
#define MAX_LABEL 40
#define KEY_DIGITS 16

struct DioStore {
    char *path, *base;
    GRegex *own_folder, *own_file;
    GHashTable *found; /* from a key to the names of its folders */
    int held;          /* the descriptor of the lock file, or -1 */
    GPtrArray *kept;   /* the paths of records */
    GPtrArray *stale;  /* the paths of folders */
    GMutex lock;       /* for the rest */
    GPtrArray *made;   /* the paths of folders, the outer first */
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
    self->own_file = g_regex_new("^([0-9][0-9-]*\\.(glb|json|jpg|png)|" DIO_STORE_RECORD ")$",
                                 G_REGEX_RAW, 0, NULL);
    self->found =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
    self->made = g_ptr_array_new_with_free_func(g_free);
    self->held = -1;
    self->kept = g_ptr_array_new_with_free_func(g_free);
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
    g_ptr_array_unref(self->kept);
    dio_store_unlock(self);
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
                     g_variant_new_from_bytes(G_VARIANT_TYPE(DIO_STORE_RECORD_TYPE), body, FALSE))
               : NULL;
}

static DioShelved *read_shelved(const DioStore *self, const char *folder)
{
    g_autofree char *path = g_build_filename(self->path, folder, DIO_STORE_RECORD, NULL);
    g_autoptr(GVariant) record = read_record(path), files = NULL, sources = NULL;
    g_autoptr(DioShelved) shelved = g_new0(DioShelved, 1);
    DioAabb *box = &shelved->box;
    const char *entry, *mesh;

    if (!record)
        return NULL;
    g_variant_get(record, "(&s&s(dddddddd)b@a(st)@a(ays)^aay)", &entry, &mesh, &box->min.x,
                  &box->min.y, &box->min.z, &box->max.x, &box->max.y, &box->max.z, &shelved->error,
                  &shelved->texel, &shelved->lacks, &files, &sources, &shelved->lines);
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

void dio_store_note_made(DioStore *self, const char *path)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    g_ptr_array_add(self->made, g_strdup(path));
}

gboolean dio_store_make_folder(DioStore *self, const char *path, GError **error)
{
    g_autofree char *outer = g_path_get_dirname(path);

    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return TRUE;
    if (!g_file_test(outer, G_FILE_TEST_EXISTS) && !dio_store_make_folder(self, outer, error))
        return FALSE;
    if (g_mkdir(path, 0777) == 0)
        dio_store_note_made(self, path);
    else if (errno != EEXIST)
        return dio_disk_fail(path, error);
    return TRUE;
}

void dio_store_unlock(DioStore *self)
{
    if (self->held >= 0)
        g_close(self->held, NULL);
    self->held = -1;
}

gboolean dio_store_lock(DioStore *self, GCancellable *cancellable, GError **error)
{
    g_autofree char *path = g_build_filename(self->path, LOCK, NULL);

    for (; !g_cancellable_set_error_if_cancelled(cancellable, error); g_usleep(LOCK_WAIT)) {
        self->held = g_open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (self->held < 0 || dio_disk_try_lock(self->held, path))
            return TRUE;
        dio_store_unlock(self);
    }
    return FALSE;
}

void dio_store_remove_folder(const DioStore *self, const char *path)
{
    g_autoptr(GPtrArray) names = list_own(path, self->own_file);

    /* That goes first, as it says that the folder is whole. */
    g_ptr_array_insert(names, 0, g_strdup(DIO_STORE_RECORD));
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

    GHashTableIter iter;
    g_hash_table_iter_init(&iter, kept);
    for (gpointer name; g_hash_table_iter_next(&iter, &name, NULL);)
        g_ptr_array_add(self->kept, g_build_filename(self->path, name, DIO_STORE_RECORD, NULL));
}

gboolean dio_store_is_as_marked(const DioStore *self)
{
    for (guint i = 0; i < self->kept->len; i++)
        if (!g_file_test(self->kept->pdata[i], G_FILE_TEST_IS_REGULAR))
            return FALSE;
    return TRUE;
}

void dio_store_sweep(DioStore *self)
{
    for (guint i = 0; i < self->stale->len; i++)
        dio_store_remove_folder(self, self->stale->pdata[i]);
}

void dio_store_undo(DioStore *self)
{
    for (guint i = 0; i < self->made->len; i++)
        if (strlen(self->made->pdata[i]) > strlen(self->path))
            dio_store_remove_folder(self, self->made->pdata[i]);

    g_autoptr(GPtrArray) left = list_own(self->path, self->own_folder);
    g_autofree char *lock = g_build_filename(self->path, LOCK, NULL);
    if (left->len == 0)
        g_unlink(lock);
    for (guint i = self->made->len; i-- > 0;)
        g_rmdir(self->made->pdata[i]);
    g_ptr_array_set_size(self->made, 0);
}
