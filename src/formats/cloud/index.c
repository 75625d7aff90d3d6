/* An index is named PATH-STAMP-FRAME.points, by hashes of where its file is, of which version of
 * that it is, and of how positions are placed. It gets that name only once it is whole. */
#include "formats/cloud/index.h"

#include "core/error.h"
#include "formats/cloud/buckets.h"
#include "formats/cloud/tiling.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* It changes with the layout. */
#define VERSION 1
#define EXTENSION ".points"
#define HASH_LENGTH 16
#define DAY ((gint64) 24 * 60 * 60)
#define KEPT_DAYS 30

/* Tiles that find their index gone all come to build it. */
static GMutex building;
static GCond has_built;
static gboolean is_building;

static void append_hash(GString *name, gconstpointer data, gsize size, const char *suffix)
{
    g_autofree char *hash = g_compute_checksum_for_data(G_CHECKSUM_SHA256, data, size);

    g_string_append_printf(name, "%.*s%s", HASH_LENGTH, hash, suffix);
}

static char *make_name(const DioPointFile *file)
{
    const DioSource *source = file->records.source;
    GString *name = g_string_new(NULL);
    struct stat status = {0};
    struct {
        gint64 numbers[7];
        guint8 start[1024];
    } stamp;

    fstat(source->fd, &status);
    stamp =
        (__typeof__(stamp)){{VERSION, source->size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                             (gint64) status.st_ino, file->records.start, (gint64) file->size}};
    dio_source_read(source, stamp.start, sizeof stamp.start, 0);
    append_hash(name, source->path, strlen(source->path), "-");
    append_hash(name, &stamp, sizeof stamp, "-");
    append_hash(name, &file->origin, sizeof file->origin, EXTENSION);
    return g_string_free(name, FALSE);
}

/* Removes the indexes of earlier versions of the file, those long unused, and what a build that was
 * killed has left. */
static void sweep(const char *folder, const char *name)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    const gint64 now = g_get_real_time() / G_USEC_PER_SEC;

    for (const char *other; dir && (other = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, other, NULL);
        const gboolean is_stale = strncmp(other, name, HASH_LENGTH) == 0 &&
                                  strncmp(other, name, (gsize) 2 * HASH_LENGTH + 1) != 0;
        const gint64 days = g_str_has_suffix(other, EXTENSION) ? KEPT_DAYS : 1;
        GStatBuf status;

        if (strstr(other, EXTENSION) && g_lstat(path, &status) == 0 &&
            (is_stale || now - status.st_mtime > days * DAY))
            g_unlink(path);
    }
}

static gboolean take(DioPointIndex *self, const DioPointFile *file, const char *path)
{
    g_autoptr(DioSource) source = dio_source_open(path, file->records.source->resolver, NULL);
    DioIndexHeader *header = &self->header;

    if (!source || dio_source_read(source, header, sizeof *header, 0) != sizeof *header ||
        header->n_tiles == 0 || header->n_tiles > (guint64) source->size / sizeof(DioIndexTile) ||
        header->size != source->size)
        return FALSE;
    self->source = g_steal_pointer(&source);
    return TRUE;
}

static gboolean build(DioPointFile *file, const char *path, GError **error)
{
    g_auto(DioScratch) spill = {0};
    g_auto(DioScratch) out = {0};
    g_auto(DioBuckets) buckets = {0};

    if (!dio_scratch_open(&spill, file, path, error) || !dio_scratch_open(&out, file, path, error))
        return FALSE;
    g_unlink(spill.source->path);
    if (!dio_buckets_fill(&buckets, file, &spill, error) ||
        !dio_buckets_tile(&buckets, &out, error))
        return FALSE;
    return (fsync(out.source->fd) == 0 && g_rename(out.source->path, path) == 0) ||
           dio_scratch_fail(&out, errno, error);
}

static gboolean wait_for_turn(GCancellable *cancellable, GError **error)
{
    g_mutex_lock(&building);
    while (is_building && !g_cancellable_is_cancelled(cancellable))
        g_cond_wait_until(&has_built, &building, g_get_monotonic_time() + G_TIME_SPAN_SECOND / 20);

    const gboolean has_turn = !g_cancellable_set_error_if_cancelled(cancellable, error);
    is_building |= has_turn;
    g_mutex_unlock(&building);
    return has_turn;
}

static void end_turn(void)
{
    g_mutex_lock(&building);
    is_building = FALSE;
    g_cond_broadcast(&has_built);
    g_mutex_unlock(&building);
}

static gboolean fail_damaged(const DioPointFile *file, const char *path, GError **error)
{
    g_unlink(path);
    return dio_fail(error, DIO_ERROR_SYNTAX, _("%s: its index was damaged; open it again"),
                    file->records.source->path);
}

gboolean dio_point_index_open(DioPointIndex *self, DioPointFile *file, GError **error)
{
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "diorama", "clouds", NULL);
    g_autofree char *name = make_name(file);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    gboolean is_open = take(self, file, path);

    if (file->records.count > DIO_MAX_INDEXED_POINTS)
        return dio_fail(error, DIO_ERROR_LIMIT, _("%s: it has more than 4 billion points"),
                        file->records.source->path);
    if (!is_open && wait_for_turn(file->reading->cancellable, error)) {
        g_mkdir_with_parents(folder, 0700);
        sweep(folder, name);
        is_open =
            take(self, file, path) || (build(file, path, error) &&
                                       (take(self, file, path) || fail_damaged(file, path, error)));
        end_turn();
    }
    if (is_open)
        futimens(self->source->fd, NULL);
    file->summary = self->header.summary;
    return is_open;
}

void dio_point_index_clear(DioPointIndex *self)
{
    g_clear_pointer(&self->source, dio_source_free);
}

gboolean dio_point_index_get_tile(const DioPointIndex *self, const DioPointFile *file,
                                  guint64 number, DioIndexTile *out, GError **error)
{
    const guint64 n_tiles = self->header.n_tiles;
    const gint64 end = self->source->size, table = end - (gint64) (n_tiles * sizeof *out);

    if (number >= n_tiles)
        return dio_points_fail_part(file->reading, error);
    if (dio_source_read(self->source, out, sizeof *out, table + (gint64) (number * sizeof *out)) !=
            sizeof *out ||
        out->count == 0 || out->count > DIO_MAX_TILE_POINTS || out->start < 0 ||
        out->start > table - (gint64) (out->count * file->size) ||
        out->n_children > DIO_MAX_TILE_CHILDREN ||
        !isfinite(dio_vec3_distance(out->box.min, out->box.max)) ||
        (out->n_children > 0 && (out->first_child <= number || !(out->cell > 0) ||
                                 (guint64) out->first_child + out->n_children > n_tiles)))
        return fail_damaged(file, self->source->path, error);
    return TRUE;
}
