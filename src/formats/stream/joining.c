#include "formats/stream/joining-private.h"

#include "core/error.h"
#include "formats/export/picture.h"
#include "formats/files.h"
#include "formats/stream/conversion.h"
#include "formats/stream/gathering.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

/* Of the progress. The rest is for writing the files. */
#define GATHERING 0.8
/* The name of a picture's file, which says that an export made it. */
#define PICTURE_NAME "^[0-9a-f]{32}\\.[a-z0-9]+$"

gboolean dio_output_has_tiles(const DioOutput *self)
{
    return (dio_scene_get_root(self->scene)->traits & DIO_TRAIT_PAGED) != 0;
}

static void picture_free(gpointer data)
{
    g_free(((DioJoinedPicture *) data)->name);
    g_free(data);
}

static void joining_free(gpointer data, gboolean is_refused)
{
    DioJoining *self = data;

    if (self->file)
        fclose(self->file);
    /* An output has its cancellable only while it is being made. */
    dio_spool_close(self->spool, g_cancellable_is_cancelled(self->output->cancellable));
    g_clear_pointer(&self->fragments, g_array_unref);
    g_ptr_array_unref(self->joint.tags);
    g_hash_table_unref(self->by_place);
    g_hash_table_unref(self->stale);
    g_ptr_array_unref(self->pictures);
    g_free(self->target);
    g_free(self->part);
    g_free(self->folder);
    g_free(self->prefix);
    g_clear_error(&self->error);
    g_string_free(self->text, TRUE);
    g_string_free(self->list, TRUE);
    g_free(self);
}

static gboolean may_write(const char *path, GError **error)
{
    GStatBuf old;

    if (g_stat(path, &old) != 0)
        return TRUE;
    if (!S_ISREG(old.st_mode))
        return dio_fail(error, DIO_ERROR_REFUSED, _("%s: it is not a regular file"), path);
    return g_access(path, W_OK) == 0 || dio_disk_fail(path, error);
}

static gboolean move_in(const DioJoining *self, const char *name, const char *path, GError **error)
{
    g_autofree char *staged = dio_spool_get_path(self->spool, name);
    GStatBuf old;

    if (g_stat(path, &old) == 0)
        g_chmod(staged, (int) (old.st_mode & 0777));
    return g_rename(staged, path) == 0 || dio_disk_fail(path, error);
}

/* They are named by their content, so they disturb no old file. */
static gboolean move_pictures_in(const DioJoining *self, GError **error)
{
    if (!self->folder || self->pictures->len == 0)
        return TRUE;
    if (g_mkdir(self->folder, 0777) != 0 && errno != EEXIST)
        return dio_disk_fail(self->folder, error);
    for (guint i = 0; i < self->pictures->len; i++) {
        const char *name = ((const DioJoinedPicture *) self->pictures->pdata[i])->name;
        g_autofree char *staged = g_build_filename(DIO_STAGED_PICTURES, name, NULL);
        g_autofree char *path = g_build_filename(self->folder, name, NULL);

        if (!move_in(self, staged, path, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean commit(gpointer data, GCancellable *cancellable, GError **error)
{
    const DioJoining *self = data;
    GHashTableIter iter;

    if (self->part && !self->has_old_part && g_file_test(self->part, G_FILE_TEST_EXISTS))
        return dio_fail(error, DIO_ERROR_REFUSED, _("%s: another program has just made this file"),
                        self->part);
    if (!may_write(self->target, error) || !move_pictures_in(self, error) ||
        (self->part && !move_in(self, DIO_STAGED_PART, self->part, error)) ||
        !move_in(self, DIO_STAGED_MAIN, self->target, error))
        return FALSE;
    g_hash_table_iter_init(&iter, self->stale);
    for (gpointer path; g_hash_table_iter_next(&iter, &path, NULL);)
        g_remove(path);
    if (self->folder)
        g_rmdir(self->folder);
    return TRUE;
}

static gboolean add_pictures(DioJoining *self, GError **error)
{
    for (gsize at = 0; at + sizeof(guint64) <= self->list->len; at += sizeof(guint64)) {
        DioJoinedPicture picture = {.offset = self->joint.pictures_size};
        DioSpoolRecord head;

        memcpy(&picture.place, self->list->str + at, sizeof picture.place);
        if (g_hash_table_contains(self->by_place, &picture.place))
            continue;
        if (!dio_spool_read_head(self->spool, picture.place, &head, error))
            return FALSE;
        self->joint.pictures_size += (head.sizes[0] + 3) / 4 * 4;
        g_ptr_array_add(self->pictures, g_memdup2(&picture, sizeof picture));
        g_hash_table_add(self->by_place, self->pictures->pdata[self->pictures->len - 1]);
    }
    return TRUE;
}

static void add_tags(DioJoining *self)
{
    g_auto(GStrv) tags = g_strsplit(self->text->str, "\n", -1);

    for (char **tag = tags; *tag; tag++)
        if (**tag && !g_ptr_array_find_with_equal_func(self->joint.tags, *tag, g_str_equal, NULL))
            g_ptr_array_add(self->joint.tags, g_strdup(*tag));
}

static gboolean add_up(DioJoining *self, GError **error)
{
    guint64 size = 1;

    for (guint i = 0; i < self->fragments->len; i++) {
        const guint64 place = g_array_index(self->fragments, guint64, i);
        DioSpoolRecord head;

        if (!dio_spool_read_head(self->spool, place, &head, error) ||
            !dio_spool_read(self->spool, place, &head, DIO_SECTION_TAGS, self->text, error) ||
            !dio_spool_read(self->spool, place, &head, DIO_SECTION_PICTURES, self->list, error) ||
            !add_pictures(self, error))
            return FALSE;
        add_tags(self);
        for (guint k = 0; k < DIO_N_SECTIONS; k++) {
            self->joint.sizes[k] += head.sizes[k];
            self->joint.counts[k] += head.counts[k];
            size += head.sizes[k];
        }
    }
    self->share = (1 - GATHERING) / (double) (size + self->joint.pictures_size);
    return TRUE;
}

DioJoining *dio_joining_start(DioOutput *output, guint64 limit, const GError *refusal,
                              GError **error)
{
    g_autofree char *scene = dio_conversion_make_fingerprint(output->conversion);
    g_autofree char *fingerprint = g_strconcat(scene, output->options->part, NULL);
    DioSpool *spool = may_write(output->path, error)
                          ? dio_spool_open(output->path, fingerprint, output->cancellable, error)
                          : NULL;
    if (!spool)
        return NULL;

    DioJoining *self = g_new(DioJoining, 1);
    *self = (DioJoining){output,
                         spool,
                         {.tags = g_ptr_array_new_with_free_func(g_free), .filler = ""},
                         .pictures = g_ptr_array_new_with_free_func(picture_free),
                         .by_place = g_hash_table_new(g_int64_hash, g_int64_equal),
                         .target = dio_file_follow(output->path),
                         .stale = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         .text = g_string_new(NULL),
                         .list = g_string_new(NULL)};
    output->ending = (DioOutputEnding){commit, joining_free, self, .has_main_file = TRUE};
    self->fragments = dio_gather(output, spool, limit, refusal, GATHERING, error);
    return self->fragments && add_up(self, error) ? self : NULL;
}

DioSeam *dio_joining_get_joint(DioJoining *self)
{
    return &self->joint;
}

static void list_stale(DioJoining *self)
{
    g_autoptr(GDir) listing = g_dir_open(self->folder, 0, NULL);
    g_autoptr(GRegex) ours = g_regex_new(PICTURE_NAME, G_REGEX_RAW, 0, NULL);

    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(self->folder, name, NULL);

        if (g_regex_match(ours, name, 0, NULL) &&
            !dio_conversion_uses_file(self->output->conversion, path))
            g_hash_table_add(self->stale, g_steal_pointer(&path));
    }
}

static gboolean stage_picture(DioJoining *self, DioJoinedPicture *picture, const char *staging,
                              GError **error)
{
    DioSpoolRecord head;

    if (!dio_output_goes_on(self->output, error) ||
        !dio_spool_read_head(self->spool, picture->place, &head, error) ||
        !dio_spool_read(self->spool, picture->place, &head, 0, self->text, error))
        return FALSE;

    g_autoptr(GBytes) contents = g_bytes_new_static(self->text->str, self->text->len);
    GString *name = g_string_new(NULL);
    for (gsize i = 0; i < sizeof head.key; i++)
        g_string_append_printf(name, "%02x", head.key.bytes[i]);
    g_string_append(name, dio_picture_find_kind(contents)->extension);
    picture->name = g_string_free(name, FALSE);

    g_autofree char *staged = g_build_filename(staging, picture->name, NULL);
    g_autofree char *path = g_build_filename(self->folder, picture->name, NULL);
    g_hash_table_remove(self->stale, path);
    dio_conversion_advance(self->output->conversion, self->share * (double) self->text->len);
    return g_file_set_contents_full(staged, self->text->str, (gssize) self->text->len,
                                    G_FILE_SET_CONTENTS_NONE, 0666, error);
}

const char *dio_joining_name_part(DioJoining *self, const char *extension, gboolean as_uris)
{
    const char *name = dio_output_add_file(self->output, NULL, extension, NULL);
    g_autofree char *above = g_path_get_dirname(self->target), *stem = dio_picture_get_stem(name);
    g_autofree char *staging = dio_spool_get_path(self->spool, DIO_STAGED_PICTURES);
    g_autofree char *folder =
        g_strdup_printf("%s-%s-pictures", stem, self->output->format->extension + 1);
    g_autofree char *uri = g_uri_escape_string(folder, NULL, FALSE);

    self->part = g_build_filename(above, name, NULL);
    self->folder = g_build_filename(above, folder, NULL);
    self->prefix = g_strconcat(as_uris ? uri : folder, "/", NULL);
    /* It has the name only if that is free, or the old export's. */
    self->has_old_part = g_file_test(self->part, G_FILE_TEST_EXISTS);
    if (self->has_old_part)
        list_stale(self);
    if (g_mkdir(staging, 0777) != 0)
        dio_disk_fail(self->target, &self->error);
    for (guint i = 0; !self->error && i < self->pictures->len; i++)
        stage_picture(self, self->pictures->pdata[i], staging, &self->error);
    return name;
}
