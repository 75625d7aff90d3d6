#include "formats/export/output.h"

#include "core/error.h"
#include "core/text.h"
#include "formats/export/holdings.h"
#include "formats/export/losses.h"
#include "formats/export/ownership.h"
#include "formats/files.h"
#include "formats/left-out.h"
#include "formats/stream/branch.h"
#include "formats/stream/disk.h"
#include "formats/stream/usage.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define MAX_STEM 100

typedef enum { SIDE_NEW, SIDE_UNCHANGED, SIDE_REPLACES, SIDE_TAKEN } SideFate;

typedef struct {
    char *name, *path;
    GBytes *contents; /* NULL if only its name is reserved */
    SideFate fate;
} SideFile;

static void side_file_free(gpointer data)
{
    SideFile *self = data;
    g_free(self->name);
    g_free(self->path);
    g_clear_pointer(&self->contents, g_bytes_unref);
    g_free(self);
}

/* Lets go of what it has only while it is being made. */
static void end_making(DioOutput *self)
{
    g_clear_pointer(&self->ownership, dio_ownership_free);
    g_clear_pointer(&self->conversion, dio_conversion_free);
    g_clear_pointer(&self->own_options, dio_object_unref);
    self->options = NULL;
    self->scene = NULL;
    self->cancellable = NULL;
}

void dio_output_free(DioOutput *self)
{
    if (self->ending.free)
        self->ending.free(self->ending.data, self->is_made && !self->is_committed);
    if (self->branch)
        dio_output_hand_up_losses(self, NULL);
    else
        end_making(self);
    g_free(self->path);
    g_string_free(self->bytes, TRUE);
    g_ptr_array_unref(self->side_files);
    g_hash_table_unref(self->side_names);
    g_hash_table_unref(self->losses_by_text);
    g_ptr_array_unref(self->losses);
    g_free(self);
}

gboolean dio_output_goes_on(const DioOutput *self, GError **error)
{
    return !g_cancellable_set_error_if_cancelled(self->cancellable, error);
}

/* OpenSceneGraph's files name one another, and so need not be read. */
static gboolean is_written_out(const DioProxy *proxy, gconstpointer format)
{
    const DioFormat *own = dio_format_for_path(proxy->file, NULL);

    return proxy->clip || !own ||
           !(own->flags & ((const DioFormat *) format)->flags & DIO_FORMAT_OSG_NATIVE);
}

static DioOutput *output_new(const DioFormat *format, DioScene *scene, const char *path,
                             const DioExportRequest *request)
{
    DioOutput *self = g_new(DioOutput, 1);

    *self = (DioOutput){
        .format = format,
        .scene = scene,
        .path = g_canonicalize_filename(path, NULL),
        .cancellable = request->cancellable,
        .bytes = g_string_new(NULL),
        .side_files = g_ptr_array_new_with_free_func(side_file_free),
        .side_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .options = request->options,
    };
    dio_output_init_losses(self);
    return self;
}

DioOutput *dio_output_new_for_branch(const DioBranch *branch)
{
    const DioOutput *whole = dio_conversion_get_output(branch->conversion);
    DioOutput *self =
        output_new(whole->format, branch->keeper->scene ? branch->keeper->scene : whole->scene,
                   whole->path, &(DioExportRequest){whole->options, whole->cancellable});

    self->conversion = branch->conversion;
    self->branch = branch;
    return self;
}

gboolean dio_format_streams(const DioFormat *self)
{
    return self->holdings && self->holdings->streams;
}

static gboolean check_options(const DioOutput *self, GError **error)
{
    guint part, n_parts;

    return dio_export_options_get_part(self->options, &part, &n_parts, error) &&
           (dio_format_streams(self->format) ||
            (n_parts == 1 && self->options->level == DIO_EXPORT_FINEST) ||
            dio_fail(error, DIO_ERROR_UNSUPPORTED,
                     _("%s: a %s file keeps all tiles, so it takes no level or part"), self->path,
                     self->format->extension));
}

DioOutput *dio_output_begin(DioScene *scene, const char *path, const DioExportRequest *request,
                            GError **error)
{
    const DioFormat *format = dio_format_for_path(path, error);
    if (!format)
        return NULL;
    if (!dio_format_can_write(format)) {
        dio_fail(error, DIO_ERROR_UNSUPPORTED, _("%s: Diorama cannot write %s files"), path,
                 format->extension);
        return NULL;
    }

    g_autoptr(DioOutput) self = output_new(format, scene, path, request);
    if (!self->options)
        self->options = self->own_options = dio_export_options_new();
    if (!check_options(self, error) || !dio_scene_load_files(scene, self->cancellable, error))
        return NULL;
    if (dio_format_streams(format))
        dio_scene_update(scene, dio_scene_get_graph(scene)->time);
    self->ownership = dio_ownership_new(scene, self->path);
    self->conversion = dio_conversion_new(self, request);
    return g_steal_pointer(&self);
}

static gboolean prepare_tiles(DioOutput *self, GError **error)
{
    DioNode *root = dio_scene_get_root(self->scene);

    if (dio_path_is_project(self->path))
        return TRUE;
    dio_node_refresh(root);
    return dio_conversion_guard_tiles(self->conversion, error) &&
           (dio_format_streams(self->format) ||
            dio_node_load_tiles(root, is_written_out, self->format, self->cancellable, error));
}

static gboolean spares_tiles(const DioOutput *self, GError **error)
{
    for (guint i = 0; i < self->side_files->len; i++) {
        const SideFile *side = self->side_files->pdata[i];

        if (side->fate == SIDE_REPLACES &&
            !dio_conversion_may_replace(self->conversion, side->path, error))
            return FALSE;
    }
    return !dio_format_streams(self->format) ||
           dio_conversion_may_replace(self->conversion, self->path, error);
}

DioOutput *dio_output_make(DioScene *scene, const char *path, const DioExportRequest *request,
                           DioProblems *losses, GError **error)
{
    g_autoptr(DioOutput) self = dio_output_begin(scene, path, request, error);

    if (!self || !dio_scene_may_save_as(scene, self->path, error) || !prepare_tiles(self, error) ||
        !self->format->write(self, error) || !dio_conversion_goes_on(self->conversion, error))
        return NULL;
    self->is_made = TRUE;
    if (!spares_tiles(self, error))
        return NULL;
    if (self->format->holdings)
        dio_output_complete_losses(self);
    dio_conversion_report(self->conversion);
    dio_output_report_losses(self, losses);
    if (!dio_path_is_project(path))
        dio_scene_list_left_out(scene, NULL, losses);
    if (!(self->format->flags & DIO_FORMAT_NO_GENERATOR))
        dio_ownership_sign(self->ownership, self->bytes);
    end_making(self);
    return g_steal_pointer(&self);
}

DioOutput *dio_output_new(DioScene *scene, const char *path, DioProblems *losses,
                          GCancellable *cancellable, GError **error)
{
    return dio_output_make(scene, path, &(DioExportRequest){.cancellable = cancellable}, losses,
                           error);
}

static gboolean file_holds(const char *path, GBytes *contents)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GBytes) old = g_file_load_bytes(file, NULL, NULL, NULL);
    return old && g_bytes_equal(old, contents);
}

static SideFate find_fate(const DioOutput *self, const SideFile *side, gboolean is_picture)
{
    GStatBuf old;

    if (g_lstat(side->path, &old) != 0)
        return SIDE_NEW;
    if (!S_ISREG(old.st_mode))
        return SIDE_TAKEN;
    if (side->contents && (gsize) old.st_size == g_bytes_get_size(side->contents) &&
        file_holds(side->path, side->contents))
        return SIDE_UNCHANGED;
    return g_access(side->path, W_OK) == 0 &&
                   (is_picture ? dio_ownership_has_picture(self->ownership, side->path)
                               : dio_ownership_has_part(self->ownership, side->name))
               ? SIDE_REPLACES
               : SIDE_TAKEN;
}

/* Readers of OBJ take a space for the end of a name, and a leading dash for an option. */
static char *make_safe_stem(const char *stem)
{
    char *safe = g_strconcat(!*stem || *stem == '-' || *stem == '.' ? "_" : "", stem, NULL);

    if (strlen(safe) > MAX_STEM)
        *(g_utf8_validate(safe, -1, NULL) ? g_utf8_find_prev_char(safe, safe + MAX_STEM)
                                          : safe + MAX_STEM) = '\0';
    for (char *at = safe; *at; at++)
        if ((guchar) *at <= ' ' || strchr("/\\:*?\"<>|#", *at))
            *at = '_';
    return safe;
}

char *dio_output_get_stem(const DioOutput *self)
{
    char *stem = g_path_get_basename(self->path);
    *strrchr(stem, '.') = '\0';
    return stem;
}

const char *dio_output_add_file(DioOutput *self, const char *stem, const char *extension,
                                GBytes *contents)
{
    g_autofree char *target = dio_file_follow(self->path), *folder = g_path_get_dirname(target);
    g_autofree char *own = dio_output_get_stem(self);
    g_autofree char *safe = make_safe_stem(stem ? stem : own);
    SideFile *side = g_new0(SideFile, 1);

    side->contents = contents ? g_bytes_ref(contents) : NULL;
    side->fate = SIDE_TAKEN;
    for (guint number = 1; side->fate == SIDE_TAKEN; number++) {
        g_free(side->name);
        g_free(side->path);
        side->name = number == 1 ? g_strconcat(safe, extension, NULL)
                                 : g_strdup_printf("%s-%u%s", safe, number, extension);
        side->path = g_build_filename(folder, side->name, NULL);
        /* The files may end up where letter case makes no difference. */
        if (g_hash_table_add(self->side_names, dio_text_fold(side->name)))
            side->fate = find_fate(self, side, stem != NULL);
    }
    if (stem)
        dio_ownership_note_picture(self->ownership, side->name, contents,
                                   side->fate == SIDE_UNCHANGED);
    g_ptr_array_add(self->side_files, side);
    return side->name;
}

/* Writes a new side file in its place, and one that replaces another beside that. Returns where. */
static char *stage(const SideFile *side, GError **error)
{
    g_autofree char *path = side->fate == SIDE_NEW
                                ? g_strdup(side->path)
                                : g_strdup_printf("%s.%08x", side->path, g_random_int());
    GStatBuf old;
    gsize size;
    const char *data = g_bytes_get_data(side->contents, &size);

    if (g_lstat(path, &old) == 0) {
        dio_fail(error, DIO_ERROR_REFUSED, _("%s: another program has just made this file"), path);
        return NULL;
    }
    if (!dio_file_replace(path, data ? data : "", size, error))
        return NULL;
    if (side->fate == SIDE_REPLACES && g_stat(side->path, &old) == 0)
        g_chmod(path, (int) (old.st_mode & 0777));
    return g_steal_pointer(&path);
}

gboolean dio_output_commit(DioOutput *self, GCancellable *cancellable, GError **error)
{
    /* Two exports to one name must not mix their files. */
    static GMutex lock;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    g_autoptr(GPtrArray) staged = g_ptr_array_new_with_free_func(g_free);
    gboolean written = TRUE;

    for (guint i = 0; written && i < self->side_files->len; i++) {
        const SideFile *side = self->side_files->pdata[i];
        const gboolean is_due = side->contents && side->fate != SIDE_UNCHANGED;

        g_ptr_array_add(staged, is_due ? stage(side, error) : NULL);
        written = !is_due || staged->pdata[i];
    }
    written =
        written && !g_cancellable_set_error_if_cancelled(cancellable, error) &&
        (!self->ending.commit || self->ending.commit(self->ending.data, cancellable, error)) &&
        (self->ending.has_main_file ||
         dio_file_replace(self->path, self->bytes->str, self->bytes->len, error));
    self->is_committed = written;

    /* All the bytes are on the disk before any old file goes, so only renaming is left to fail. */
    gboolean renamed = TRUE;
    for (guint i = 0; i < staged->len; i++) {
        const SideFile *side = self->side_files->pdata[i];
        const char *path = staged->pdata[i];
        if (path && !written)
            g_remove(path);
        else if (side->fate == SIDE_REPLACES && path && g_rename(path, side->path) != 0 && renamed)
            renamed = dio_disk_fail(side->path, error);
    }
    return written && renamed;
}
