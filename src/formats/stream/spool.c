#include "formats/stream/spool.h"

#include "core/error.h"
#include "formats/files.h"
#include "formats/stream/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define LOG_NAME "log"
/* Ends each record, and so says that it was written whole. It changes with their layout. */
#define SEAL G_GUINT64_CONSTANT(0x316c6f6f70536944)
#define FIRST_PLACE sizeof(DioDigest)
/* An export that was just cancelled may still be letting go. */
#define LOCK_TRIES 100
#define LOCK_PAUSE (30 * G_TIME_SPAN_MILLISECOND)
#define MAX_NAME 200

typedef struct {
    DioDigest key;
    guint64 place;
} Entry;

struct DioSpool {
    char *path, *folder;
    int fd;
    GMutex lock; /* for the rest */
    guint64 end;
    GHashTable *entries;
    gboolean has_tiles;
};

DioDigest dio_digest(gconstpointer data, gsize size)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    DioDigest digest;

    g_checksum_update(sum, data, (gssize) size);
    g_checksum_get_digest(sum, digest.bytes, &(gsize){sizeof digest});
    return digest;
}

static guint hash_entry(gconstpointer key)
{
    guint hash;

    memcpy(&hash, key, sizeof hash);
    return hash;
}

static gboolean entries_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(DioDigest)) == 0;
}

static void remember(DioSpool *self, const DioSpoolRecord *head, guint64 place)
{
    if (head->kind != DIO_RECORD_FRAGMENT)
        g_hash_table_add(self->entries, g_memdup2(&(Entry){head->key, place}, sizeof(Entry)));
    self->has_tiles |= head->kind == DIO_RECORD_TILE;
}

/* Goes on from the last record that is whole. */
static void scan(DioSpool *self)
{
    const guint64 size = (guint64) lseek(self->fd, 0, SEEK_END);
    DioSpoolRecord head;

    while (dio_disk_read(self->fd, &head, sizeof head, self->end)) {
        guint64 end = self->end + sizeof head, seal = 0;

        for (guint i = 0; i < DIO_N_STORED; i++)
            end += MIN(head.sizes[i], size);
        if (!dio_disk_read(self->fd, &seal, sizeof seal, end) || seal != SEAL)
            return;
        remember(self, &head, self->end);
        self->end = end + sizeof seal;
    }
}

/* Removes what is in @folder, but for @spared. It follows no link. */
static void empty_folder(const char *folder, const char *spared)
{
    g_autoptr(GDir) listing =
        g_file_test(folder, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(folder, 0, NULL);

    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);

        if (g_strcmp0(name, spared) != 0 && g_remove(path) != 0) {
            empty_folder(path, NULL);
            g_remove(path);
        }
    }
}

char *dio_spool_get_folder(const char *path)
{
    g_autofree char *target = dio_file_follow(path);
    g_autofree char *above = g_path_get_dirname(target), *name = g_path_get_basename(target);
    g_autofree char *shorter =
        strlen(name) > MAX_NAME ? g_compute_checksum_for_string(G_CHECKSUM_MD5, name, -1) : NULL;

    return g_strdup_printf("%s/.%s.unfinished", above, shorter ? shorter : name);
}

char *dio_spool_get_path(const DioSpool *self, const char *name)
{
    return g_build_filename(self->folder, name, NULL);
}

static gboolean take_log(DioSpool *self, GCancellable *cancellable, GError **error)
{
    g_autofree char *log = dio_spool_get_path(self, LOG_NAME);

    /* The log would take the place of a file in another folder. */
    if (g_file_test(self->folder, G_FILE_TEST_IS_SYMLINK)) {
        errno = ENOTDIR;
        return dio_disk_fail(self->folder, error);
    }
    for (guint i = 0; i < LOCK_TRIES; i++, g_usleep(LOCK_PAUSE)) {
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return FALSE;
        if ((g_mkdir(self->folder, 0777) != 0 && errno != EEXIST) ||
            (self->fd = g_open(log, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666)) < 0)
            return dio_disk_fail(self->path, error);
        if (dio_disk_try_lock(self->fd, log))
            return TRUE;
        g_close(self->fd, NULL);
        self->fd = -1;
    }
    return dio_fail(error, DIO_ERROR_REFUSED, _("%s: another export is writing this file"),
                    self->path);
}

DioSpool *dio_spool_open(const char *path, const char *fingerprint, GCancellable *cancellable,
                         GError **error)
{
    DioSpool *self = g_new(DioSpool, 1);
    const DioDigest wanted = dio_digest(fingerprint, strlen(fingerprint));
    DioDigest found;

    *self = (DioSpool){g_strdup(path), dio_spool_get_folder(path), -1, .end = FIRST_PLACE,
                       .entries = g_hash_table_new_full(hash_entry, entries_equal, g_free, NULL)};
    g_mutex_init(&self->lock);
    if (take_log(self, cancellable, error)) {
        empty_folder(self->folder, LOG_NAME);
        if (dio_disk_read(self->fd, &found, sizeof found, 0) && entries_equal(&found, &wanted))
            scan(self);
        if (ftruncate(self->fd, (off_t) self->end) == 0 &&
            dio_disk_write(self->fd, &wanted, sizeof wanted, &(guint64){0}))
            return self;
        dio_disk_fail(path, error);
    }
    dio_spool_close(self, FALSE);
    return NULL;
}

void dio_spool_close(DioSpool *self, gboolean keeps)
{
    if (self->fd >= 0) {
        g_autofree char *log = dio_spool_get_path(self, LOG_NAME);

        empty_folder(self->folder, LOG_NAME);
        if (!keeps || !self->has_tiles)
            g_remove(log);
        /* NFS keeps a file in the folder while it is open. */
        g_close(self->fd, NULL);
        g_rmdir(self->folder);
    }
    g_mutex_clear(&self->lock);
    g_hash_table_unref(self->entries);
    g_free(self->folder);
    g_free(self->path);
    g_free(self);
}

void dio_spool_discard(const char *path)
{
    DioSpool *self = dio_spool_open(path, "", NULL, NULL);

    if (self)
        dio_spool_close(self, FALSE);
}

static guint64 find(const DioSpool *self, const DioDigest *key)
{
    const Entry *entry = g_hash_table_lookup(self->entries, key);
    return entry ? entry->place : 0;
}

guint64 dio_spool_find(DioSpool *self, const DioDigest *key)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    return find(self, key);
}

static guint64 append(DioSpool *self, const DioSpoolRecord *head, const void *const *sections,
                      GError **error)
{
    const guint64 place = self->end;
    guint64 end = place;
    gboolean is_written = dio_disk_write(self->fd, head, sizeof *head, &end);

    for (guint i = 0; is_written && i < DIO_N_STORED; i++)
        is_written = dio_disk_write(self->fd, sections[i], head->sizes[i], &end);
    if (!is_written || !dio_disk_write(self->fd, &(guint64){SEAL}, sizeof(guint64), &end))
        return dio_disk_fail(self->path, error);
    self->end = end;
    remember(self, head, place);
    return place;
}

guint64 dio_spool_append(DioSpool *self, const DioSpoolRecord *head, const void *const *sections,
                         GError **error)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    return append(self, head, sections, error);
}

static guint64 add_picture(DioSpool *self, GBytes *contents, guint64 *added, GError **error)
{
    gsize size;
    const void *sections[DIO_N_STORED] = {g_bytes_get_data(contents, &size)};
    const DioSpoolRecord head = {DIO_RECORD_PICTURE, dio_digest(sections[0], size), {size}};
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    const guint64 known = find(self, &head.key);

    *added += known ? 0 : size;
    return known ? known : append(self, &head, sections, error);
}

guint64 dio_spool_add_fragment(DioSpool *self, const DioFragment *fragment, guint64 *added,
                               GError **error)
{
    g_autofree guint64 *pictures = g_new(guint64, fragment->pictures->len);
    DioSpoolRecord head = {DIO_RECORD_FRAGMENT};
    const void *sections[DIO_N_STORED] = {
        [DIO_SECTION_TAGS] = fragment->tags->str, [DIO_SECTION_PICTURES] = pictures};

    *added = 0;
    for (guint i = 0; i < fragment->pictures->len; i++)
        if (!(pictures[i] = add_picture(self, fragment->pictures->pdata[i], added, error)))
            return 0;
    for (guint i = 0; i < DIO_N_SECTIONS; i++) {
        sections[i] = fragment->sections[i]->str;
        head.sizes[i] = fragment->sections[i]->len;
        head.counts[i] = fragment->counts[i];
        *added += head.sizes[i];
    }
    head.sizes[DIO_SECTION_TAGS] = fragment->tags->len;
    head.sizes[DIO_SECTION_PICTURES] = fragment->pictures->len * sizeof *pictures;
    return dio_spool_append(self, &head, sections, error);
}

static gboolean fail_to_read(const DioSpool *self, GError **error)
{
    return dio_fail(error, DIO_ERROR_REFUSED,
                    _("%s: the unfinished work was damaged; export it again"), self->path);
}

gboolean dio_spool_read_head(const DioSpool *self, guint64 place, DioSpoolRecord *out,
                             GError **error)
{
    guint64 end = place + sizeof *out, seal = 0;

    if (!dio_disk_read(self->fd, out, sizeof *out, place))
        return fail_to_read(self, error);
    for (guint i = 0; i < DIO_N_STORED; i++)
        end += MIN(out->sizes[i], G_MAXINT64 / 2 / DIO_N_STORED);
    return (dio_disk_read(self->fd, &seal, sizeof seal, end) && seal == SEAL) ||
           fail_to_read(self, error);
}

gboolean dio_spool_read(const DioSpool *self, guint64 place, const DioSpoolRecord *head,
                        guint section, GString *out, GError **error)
{
    place += sizeof *head;
    for (guint i = 0; i < section; i++)
        place += head->sizes[i];
    g_string_set_size(out, head->sizes[section]);
    return dio_disk_read(self->fd, out->str, out->len, place) || fail_to_read(self, error);
}
