/* A draft is NAME.diorama, with absolute paths, and NAME.ini, which says whose it is. Its process
 * holds a lock on NAME.lock, which the system drops however the process ends. */
#include "edit/draft.h"
#include "edit/document-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#define DELAY_MS 2000
/* A large project waits this many times as long as its draft took. */
#define REST_FACTOR 3
#define GROUP "Draft"

struct DioDraft {
    char *stem; /* the path without an extension */
    int lock;   /* or -1 */
    char *title, *path, *etag;
    gint64 time;
};

struct DioDrafter {
    DioDraft draft;
    guint timeout, delay_ms;
    gint64 started;
    gboolean writing, behind, stopped, failed;
};

static char *get_folder(void)
{
    return g_build_filename(g_get_user_state_dir(), "diorama", "drafts", NULL);
}

static char *get_file(const DioDraft *self, const char *extension)
{
    return g_strconcat(self->stem, extension, NULL);
}

static gboolean take_lock(DioDraft *self)
{
    g_autofree char *file = get_file(self, ".lock");
    self->lock = g_open(file, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (self->lock >= 0 && flock(self->lock, LOCK_EX | LOCK_NB) != 0) {
        close(self->lock);
        self->lock = -1;
    }
    return self->lock >= 0;
}

static void draft_clear(DioDraft *self)
{
    if (self->lock >= 0)
        close(self->lock);
    g_free(self->stem);
    g_free(self->title);
    g_free(self->path);
    g_free(self->etag);
    *self = (DioDraft){.lock = -1};
}

static void draft_free(gpointer self)
{
    draft_clear(self);
    g_free(self);
}

void dio_draft_delete(DioDraft *self)
{
    if (!self->stem)
        return;
    /* With whatever a write that was cut short has left. */
    g_autofree char *folder = g_path_get_dirname(self->stem),
                    *name = g_path_get_basename(self->stem);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *entry; listing && (entry = g_dir_read_name(listing));) {
        g_autofree char *file = g_build_filename(folder, entry, NULL);
        if (g_str_has_prefix(entry, name))
            g_unlink(file);
    }
    draft_clear(self);
}

static gboolean read_description(DioDraft *self)
{
    g_autofree char *project = get_file(self, ".diorama"), *description = get_file(self, ".ini");
    g_autoptr(GKeyFile) keys = g_key_file_new();
    GStatBuf status;
    if (g_stat(project, &status) != 0)
        return FALSE;
    g_key_file_load_from_file(keys, description, G_KEY_FILE_NONE, NULL);
    g_autofree char *uri = g_key_file_get_string(keys, GROUP, "uri", NULL);
    self->title = g_key_file_get_string(keys, GROUP, "title", NULL);
    self->etag = g_key_file_get_string(keys, GROUP, "etag", NULL);
    self->path = uri ? g_filename_from_uri(uri, NULL, NULL) : NULL;
    self->time = status.st_mtime;
    return TRUE;
}

static int compare_times(gconstpointer left, gconstpointer right)
{
    const gint64 a = (*(DioDraft *const *) left)->time, b = (*(DioDraft *const *) right)->time;
    return (a < b) - (a > b);
}

GPtrArray *dio_draft_claim_all(void)
{
    GPtrArray *drafts = g_ptr_array_new_with_free_func(draft_free);
    g_autofree char *folder = get_folder();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *entry; listing && (entry = g_dir_read_name(listing));) {
        if (!g_str_has_suffix(entry, ".lock") || strlen(entry) == strlen(".lock"))
            continue;
        DioDraft draft = {g_build_filename(folder, entry, NULL)};
        *strrchr(draft.stem, '.') = '\0';
        if (!take_lock(&draft))
            draft_clear(&draft);
        else if (!read_description(&draft))
            dio_draft_delete(&draft);
        else
            g_ptr_array_add(drafts, g_memdup2(&draft, sizeof draft));
    }
    g_ptr_array_sort(drafts, compare_times);
    return drafts;
}

const char *dio_draft_get_title(const DioDraft *self)
{
    return self->title ? self->title : _("Untitled");
}

gint64 dio_draft_get_time(const DioDraft *self)
{
    return self->time;
}

static gboolean write_description(DioDocument *document, GError **error)
{
    DioDraft *self = &document->drafter->draft;
    if (!self->stem) {
        g_autofree char *folder = get_folder(), *name = g_uuid_string_random();
        self->stem = g_build_filename(folder, name, NULL);
        if (g_mkdir_with_parents(folder, 0700) != 0 || !take_lock(self)) {
            g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(errno), "%s: %s", folder,
                        g_strerror(errno));
            draft_clear(self);
            return FALSE;
        }
    }
    g_autoptr(GKeyFile) keys = g_key_file_new();
    g_autofree char *uri = document->path ? g_filename_to_uri(document->path, NULL, NULL) : NULL;
    const char *const entries[][2] = {
        {"title", document->title}, {"uri", uri}, {"etag", document->etag}};
    for (guint i = 0; i < G_N_ELEMENTS(entries); i++)
        if (entries[i][1])
            g_key_file_set_string(keys, GROUP, entries[i][0], entries[i][1]);
    /* Not synced, which would stall the window: a draft without it still opens, untitled. */
    g_autofree char *file = get_file(self, ".ini"), *text = g_key_file_to_data(keys, NULL, NULL);
    /* GLib 2.74 would leave the tail of a longer one. */
    g_remove(file);
    return g_file_set_contents_full(file, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

static void follow(DioDocument *document);

static void on_written(DioDocument *document, const GError *error, gpointer data)
{
    DioDrafter *self = document->drafter;
    const gboolean is_news = error && !self->failed && !self->stopped;
    self->writing = FALSE;
    self->failed = error != NULL;
    self->behind = self->behind || self->failed;
    self->delay_ms =
        (guint) MAX(DELAY_MS, REST_FACTOR * (g_get_monotonic_time() - self->started) / 1000);
    follow(document);
    if (is_news)
        g_signal_emit_by_name(document, "draft-failed", error);
}

static void write_draft(gpointer data)
{
    DioDocument *document = data;
    DioDrafter *self = document->drafter;
    g_autoptr(GError) error = NULL;
    self->timeout = 0;
    /* A preview or a drag may yet be cancelled, which changes no history. */
    self->behind = dio_document_in_transaction(document);
    self->writing = TRUE;
    self->started = g_get_monotonic_time();
    if (!write_description(document, &error)) {
        on_written(document, error, NULL);
        return;
    }
    g_autofree char *file = get_file(&self->draft, ".diorama");
    dio_document_write_async(document, file, FALSE, on_written, NULL);
}

/* Brings the draft into line with the document, now or soon. */
static void follow(DioDocument *document)
{
    DioDrafter *self = document->drafter;
    if (self->stopped || !dio_document_get_modified(document)) {
        g_clear_handle_id(&self->timeout, g_source_remove);
        /* A write under way would bring the files back; without its lock nobody is offered them. */
        g_autofree char *lock =
            self->writing && self->stopped ? get_file(&self->draft, ".lock") : NULL;
        if (lock)
            g_unlink(lock);
        if (!self->writing)
            dio_draft_delete(&self->draft);
    } else if (self->behind && !self->writing && !self->timeout) {
        self->timeout = g_timeout_add_once(self->delay_ms, write_draft, document);
    }
}

static void on_history_changed(DioDocument *document)
{
    document->drafter->behind = TRUE;
    follow(document);
}

static void ensure_drafter(DioDocument *self)
{
    if (self->drafter)
        return;
    self->drafter =
        g_memdup2(&(DioDrafter){{.lock = -1}, .delay_ms = DELAY_MS}, sizeof(DioDrafter));
    g_signal_connect(self, "history-changed", G_CALLBACK(on_history_changed), NULL);
}

void dio_document_keep_draft(DioDocument *self)
{
    ensure_drafter(self);
    self->drafter->stopped = FALSE;
    on_history_changed(self);
}

void dio_document_discard_draft(DioDocument *self)
{
    ensure_drafter(self);
    self->drafter->stopped = TRUE;
    follow(self);
}

void dio_drafter_free(DioDrafter *self)
{
    g_clear_handle_id(&self->timeout, g_source_remove);
    draft_clear(&self->draft);
    g_free(self);
}

/* Returns @document, which has been read from the draft and may be NULL. */
static DioDocument *hand_over(DioDraft *self, DioDocument *document)
{
    if (!document)
        return NULL;
    dio_document_set_origin(document, self->path, self->title, self->etag);
    document->saved_position = -1;
    ensure_drafter(document);
    document->drafter->draft = *self;
    *self = (DioDraft){.lock = -1};
    return document;
}

DioDocument *dio_draft_recover(DioDraft *self, GError **error)
{
    g_return_val_if_fail(self->stem, NULL);
    g_autofree char *file = get_file(self, ".diorama");
    return hand_over(self, dio_document_open(file, NULL, error));
}

void dio_draft_recover_async(DioDraft *self, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer data)
{
    g_return_if_fail(self->stem);
    g_autofree char *file = get_file(self, ".diorama");
    dio_document_open_async(file, cancellable, callback, data);
}

DioDocument *dio_draft_recover_finish(DioDraft *self, GAsyncResult *result, GError **error)
{
    return hand_over(self, dio_document_open_finish(result, error));
}
