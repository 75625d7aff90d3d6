#include "formats/export/output.h"

#include "core/error.h"
#include "core/text.h"
#include "formats/export/holdings.h"
#include "formats/export/kept-losses.h"
#include "formats/export/ownership.h"
#include "formats/files.h"
#include "formats/left-out.h"
#include "scene/paging/tiles.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define MAX_STEM 100

typedef enum { SIDE_NEW, SIDE_UNCHANGED, SIDE_REPLACES, SIDE_TAKEN } SideFate;

typedef struct {
    char *name, *path;
    GBytes *contents;
    SideFate fate;
} SideFile;

typedef struct {
    char *text;
    DioObject *first; /* borrowed; may be NULL */
    GHashTable *objects;
    gboolean is_whole;  /* the format has nothing of their kind */
    gboolean says_what; /* the text needs no name before it */
} Loss;

static void side_file_free(gpointer data)
{
    SideFile *self = data;
    g_free(self->name);
    g_free(self->path);
    g_bytes_unref(self->contents);
    g_free(self);
}

static void loss_free(gpointer data)
{
    Loss *self = data;
    g_free(self->text);
    g_hash_table_unref(self->objects);
    g_free(self);
}

void dio_output_free(DioOutput *self)
{
    g_clear_pointer(&self->ownership, dio_ownership_free);
    g_free(self->path);
    g_string_free(self->bytes, TRUE);
    g_ptr_array_unref(self->side_files);
    g_hash_table_unref(self->side_names);
    g_hash_table_unref(self->losses_by_text);
    g_ptr_array_unref(self->losses);
    g_free(self);
}

/* Takes @text. */
static Loss *add_loss(DioOutput *self, gconstpointer object, char *text)
{
    Loss *loss = g_hash_table_lookup(self->losses_by_text, text);

    if (loss) {
        g_free(text);
    } else {
        loss = g_new(Loss, 1);
        *loss = (Loss){text, DIO_OBJECT(object), g_hash_table_new(NULL, NULL)};
        g_ptr_array_add(self->losses, loss);
        g_hash_table_insert(self->losses_by_text, text, loss);
    }
    g_hash_table_add(loss->objects, (gpointer) object);
    return loss;
}

void dio_output_lose(DioOutput *self, gconstpointer object, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_loss(self, object, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void dio_output_advise(DioOutput *self, const char *text)
{
    self->n_advice += !g_hash_table_contains(self->losses_by_text, text);
    add_loss(self, NULL, g_strdup(text));
}

void dio_output_lose_kind(DioOutput *self, gconstpointer object, const char *kind)
{
    const gboolean says_what = g_str_equal(dio_object_get_label(object), kind);
    Loss *loss = add_loss(self, object,
                          says_what ? g_strdup_printf(_("The format has no “%s”"), kind)
                                    : g_strdup_printf(_("the format has no “%s”"), kind));

    loss->is_whole = TRUE;
    loss->says_what = says_what;
}

/* The nearest object above the unnamed @object that has a name, or NULL. */
static const DioObject *find_named_user(const DioObject *object)
{
    while (object && !(object->name && *object->name))
        object = object->n_users > 0 ? object->users->owner : NULL;
    return object;
}

static char *describe_loss(const Loss *loss)
{
    const DioObject *named = find_named_user(loss->first);
    const char *label = dio_object_get_label(loss->first);

    /* Translators: a kind of object, the name of what it is in, and what it loses. */
    return named && !g_str_equal(named->name, label)
               ? g_strdup_printf(_("%s in “%s”: %s"), label, named->name, loss->text)
               : g_strdup_printf("%s: %s", label, loss->text);
}

static void report_loss(const Loss *loss, DioProblems *losses)
{
    const guint more = g_hash_table_size(loss->objects) - 1;
    g_autofree char *line = loss->first && !loss->says_what ? describe_loss(loss) : NULL;

    if (!line || more == 0)
        dio_problems_add(losses, NULL, 0, loss->first, "%s", line ? line : loss->text);
    else
        /* Translators: what one object loses, and how many others lose the same. */
        dio_problems_add(
            losses, NULL, 0, loss->first,
            g_dngettext(GETTEXT_PACKAGE, "%s (%u more like it)", "%s (%u more like it)", more),
            line, more);
}

gboolean dio_output_goes_on(const DioOutput *self, GError **error)
{
    return !g_cancellable_set_error_if_cancelled(self->cancellable, error);
}

/* Adds what no writer has to remember to the losses that it noted. */
static void complete_losses(DioOutput *self)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) whole = g_hash_table_new(NULL, NULL);
    GHashTableIter iter;
    gpointer object;

    for (guint i = 0; i < self->losses->len; i++) {
        const Loss *loss = self->losses->pdata[i];

        g_hash_table_iter_init(&iter, loss->objects);
        while (g_hash_table_iter_next(&iter, &object, NULL))
            g_hash_table_add(loss->is_whole ? whole : listed, object);
    }
    dio_output_lose_unheld(self, self->format->holdings, listed, whole);
    dio_output_lose_all_kept(self, self->format->kept_key);
}

/* OpenSceneGraph's files name one another, and so need not be read. */
static gboolean is_written_out(const DioProxy *proxy, gconstpointer format)
{
    const DioFormat *own = dio_format_for_path(proxy->file, NULL);

    return proxy->clip || !own ||
           !(own->flags & ((const DioFormat *) format)->flags & DIO_FORMAT_OSG_NATIVE);
}

DioOutput *dio_output_new(DioScene *scene, const char *path, DioProblems *losses,
                          GCancellable *cancellable, GError **error)
{
    const DioFormat *format = dio_format_for_path(path, error);
    if (!format)
        return NULL;
    if (!dio_format_can_write(format)) {
        dio_fail(error, DIO_ERROR_UNSUPPORTED, _("%s: Diorama cannot write %s files"), path,
                 format->extension);
        return NULL;
    }

    if (!dio_scene_load_files(scene, cancellable, error) ||
        (!dio_path_is_project(path) &&
         !dio_node_load_tiles(dio_scene_get_root(scene), is_written_out, format, cancellable,
                              error)))
        return NULL;

    g_autoptr(DioOutput) self = g_new(DioOutput, 1);
    *self = (DioOutput){
        .format = format,
        .scene = scene,
        .path = g_canonicalize_filename(path, NULL),
        .cancellable = cancellable,
        .bytes = g_string_new(NULL),
        .side_files = g_ptr_array_new_with_free_func(side_file_free),
        .side_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .losses = g_ptr_array_new_with_free_func(loss_free),
        .losses_by_text = g_hash_table_new(g_str_hash, g_str_equal),
    };
    self->ownership = dio_ownership_new(scene, self->path);
    if (!dio_scene_may_save_as(scene, self->path, error) || !format->write(self, error) ||
        !dio_output_goes_on(self, error))
        return NULL;
    if (format->holdings)
        complete_losses(self);
    for (guint i = 0; i < self->losses->len; i++)
        report_loss(self->losses->pdata[i], losses);
    if (!dio_path_is_project(path))
        dio_scene_list_left_out(scene, NULL, losses);
    if (!(format->flags & DIO_FORMAT_NO_GENERATOR))
        dio_ownership_sign(self->ownership, self->bytes);
    g_clear_pointer(&self->ownership, dio_ownership_free);
    self->scene = NULL;
    self->cancellable = NULL;
    return g_steal_pointer(&self);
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
    if ((gsize) old.st_size == g_bytes_get_size(side->contents) &&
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

    side->contents = g_bytes_ref(contents);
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
        g_ptr_array_add(staged, side->fate == SIDE_UNCHANGED ? NULL : stage(side, error));
        written = side->fate == SIDE_UNCHANGED || staged->pdata[i];
    }
    written = written && !g_cancellable_set_error_if_cancelled(cancellable, error) &&
              dio_file_replace(self->path, self->bytes->str, self->bytes->len, error);

    /* All the bytes are on the disk before any old file goes, so only renaming is left to fail. */
    gboolean renamed = TRUE;
    for (guint i = 0; i < staged->len; i++) {
        const SideFile *side = self->side_files->pdata[i];
        const char *path = staged->pdata[i];
        if (path && !written)
            g_remove(path);
        else if (side->fate == SIDE_REPLACES && path && g_rename(path, side->path) != 0 && renamed)
            renamed = dio_fail(error, DIO_ERROR_REFUSED, _("%s: cannot be written: %s"), side->path,
                               g_strerror(errno));
    }
    return written && renamed;
}
