#include "formats/stream/conversion.h"

#include "config.h"
#include "core/error.h"
#include "core/limits.h"
#include "formats/project/project.h"
#include "formats/stream/branch.h"
#include "formats/stream/disk.h"
#include "formats/stream/usage.h"

#include <glib/gi18n-lib.h>

/* What a thread is taken to hold until a heavier chain of tiles is seen. */
#define FIRST_WEIGHT (16 << 20)

struct DioConversion {
    DioOutput *output;
    DioExportRequest request;
    gboolean forks_levels;
    GMutex lock; /* for the rest */
    GError *error;
    GHashTable *lines, *files;
    double done;
    gsize heaviest;
    guint n_helpers, n_tiles;
};

DioConversion *dio_conversion_new(DioOutput *output, const DioExportRequest *request)
{
    DioConversion *self = g_new(DioConversion, 1);

    *self = (DioConversion){output, *request,
                            .lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                            .files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                            .heaviest = FIRST_WEIGHT};
    g_mutex_init(&self->lock);
    return self;
}

void dio_conversion_free(DioConversion *self)
{
    g_mutex_clear(&self->lock);
    g_clear_error(&self->error);
    g_hash_table_unref(self->lines);
    g_hash_table_unref(self->files);
    g_free(self);
}

DioOutput *dio_conversion_get_output(const DioConversion *self)
{
    return self->output;
}

DioBranch *dio_conversion_get_root(DioConversion *self)
{
    return dio_branch_new_root(self);
}

void dio_conversion_fork_levels(DioConversion *self, gboolean all)
{
    self->forks_levels = all;
}

gboolean dio_conversion_is_fork(const DioConversion *self, const DioNode *node)
{
    return dio_node_is_fork(node) || (self->forks_levels && dio_object_is_a(node, &dio_lod_type));
}

DioTraits dio_conversion_get_fork_traits(const DioConversion *self)
{
    return DIO_TRAIT_PAGED | (self->forks_levels ? DIO_TRAIT_VIEW_DEPENDENT : 0);
}

void dio_conversion_lose(DioConversion *self, const char *line)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    const char *end = strrchr(line, DIO_LINE_PLACE_END);
    const char *known = g_hash_table_lookup(self->lines, end ? end + 1 : line);

    /* Of the files that have one problem, it names the same in every run. */
    if (!known || strcmp(line, known) < 0)
        g_hash_table_insert(self->lines, g_strdup(end ? end + 1 : line), g_strdup(line));
}

void dio_conversion_report(DioConversion *self)
{
    GList *lines = g_list_sort(g_hash_table_get_values(self->lines), (GCompareFunc) strcmp);

    for (const GList *item = lines; item; item = item->next)
        dio_output_lose(self->output, NULL, "%s",
                        g_strdelimit(item->data, (const char[]){DIO_LINE_PLACE_END, '\0'}, ' '));
    g_list_free(lines);
    g_hash_table_remove_all(self->lines);
}

void dio_conversion_fail(DioConversion *self, const GError *error)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);

    if (!self->error)
        self->error = g_error_copy(error);
}

gboolean dio_conversion_goes_on(DioConversion *self, GError **error)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);

    if (!dio_output_goes_on(self->output, error))
        return FALSE;
    if (self->error)
        g_propagate_error(error, g_error_copy(self->error));
    return !self->error;
}

void dio_conversion_advance(DioConversion *self, double share)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);

    self->done += share;
    if (share > 0 && self->request.progress && !self->error &&
        !g_cancellable_is_cancelled(self->output->cancellable))
        self->request.progress(MIN(self->done, 1), self->request.data);
}

void dio_conversion_note_file(DioConversion *self, const char *path)
{
    char *identity = dio_file_identify(path);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);

    if (identity)
        g_hash_table_add(self->files, identity);
}

gboolean dio_conversion_uses_file(DioConversion *self, const char *path)
{
    g_autofree char *identity = dio_file_identify(path);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);

    return identity && g_hash_table_contains(self->files, identity);
}

static void add_stamp(const char *path, gboolean is_tile, gpointer text)
{
    if (!is_tile)
        dio_file_append_stamp(path, text);
}

char *dio_conversion_make_fingerprint(const DioConversion *self)
{
    const DioOutput *output = self->output;
    g_autoptr(GString) text = g_string_new(NULL);

    g_string_printf(text, DIO_VERSION " %s %d %a\n", output->format->extension,
                    output->options->level, dio_scene_get_graph(output->scene)->time);
    dio_project_write(output->scene, NULL, text);
    dio_scene_for_each_file(output->scene, add_stamp, text);
    return g_compute_checksum_for_data(G_CHECKSUM_SHA1, (const guchar *) text->str, text->len);
}

void dio_conversion_weigh(DioConversion *self, gsize weight)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    self->heaviest = MAX(self->heaviest, weight);
}

gboolean dio_conversion_admit(DioConversion *self)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    /* The first thread needs no leave. */
    const gboolean has_room =
        (self->n_helpers + 2) * self->heaviest <= (gsize) self->output->options->memory << 20;

    self->n_helpers += has_room;
    return has_room;
}

void dio_conversion_dismiss(DioConversion *self)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    self->n_helpers--;
}

void dio_conversion_count_tile(DioConversion *self)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);

    if (++self->n_tiles > DIO_MAX_PATHS && !self->error)
        dio_fail(&self->error, DIO_ERROR_LIMIT, _("%s: the scene shows more than %u tiles"),
                 self->output->path, DIO_MAX_PATHS);
}
