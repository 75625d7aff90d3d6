#include "edit/compose/file-watch.h"

/* An exporter writes in several steps; this much quiet means that it has finished. */
#define QUIET_MS 250

struct _DioFileWatch {
    GObject parent_instance;
    DioDocument *document;
    GPtrArray *references;
    char *project;        /* the document's path when they were listed */
    GHashTable *paths;    /* those of the references, borrowed */
    GHashTable *monitors; /* by folder, since files are mostly replaced, not rewritten */
    GHashTable *stale;    /* the paths that have changed */
    guint listing, reloading;
    GPtrArray *reading; /* the paths that are being read again, or NULL */
};

G_DEFINE_FINAL_TYPE(DioFileWatch, dio_file_watch, G_TYPE_OBJECT)

enum { CHANGED, RELOADING, RELOADED, N_SIGNALS };
static guint signals[N_SIGNALS];

static void list_files(DioFileWatch *self);

static void reload_stale(DioFileWatch *self);

static void on_reloaded(const DioChore *chore, const GError *error, gpointer data)
{
    g_autoptr(DioFileWatch) self = data;
    g_autoptr(GPtrArray) paths = g_steal_pointer(&self->reading);

    list_files(self);
    g_signal_emit(self, signals[RELOADED], 0, error ? NULL : paths);
    if (!self->reloading)
        reload_stale(self);
}

static void reload_stale(DioFileWatch *self)
{
    if (self->reading || g_hash_table_size(self->stale) == 0)
        return;

    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    DioChore *chore = dio_reloading_new(self->document, self->references, self->stale);

    self->reading = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter iter;
    gpointer path;
    for (g_hash_table_iter_init(&iter, self->stale); g_hash_table_iter_next(&iter, &path, NULL);
         g_hash_table_iter_steal(&iter))
        g_ptr_array_add(self->reading, path);
    g_signal_emit(self, signals[RELOADING], 0, cancellable);
    dio_chore_start(chore, self->document, cancellable, on_reloaded, g_object_ref(self));
}

static void on_quiet(gpointer self)
{
    DIO_FILE_WATCH(self)->reloading = 0;
    reload_stale(self);
}

static void on_folder_changed(DioFileWatch *self, GFile *file, GFile *other,
                              GFileMonitorEvent event)
{
    const char *path = g_file_peek_path(file);

    if (event == G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED || !path ||
        !g_hash_table_contains(self->paths, path))
        return;
    g_hash_table_add(self->stale, g_strdup(path));
    g_clear_handle_id(&self->reloading, g_source_remove);
    self->reloading = g_timeout_add_once(QUIET_MS, on_quiet, self);
}

static void monitor_free(gpointer monitor)
{
    if (monitor) {
        g_file_monitor_cancel(monitor);
        g_object_unref(monitor);
    }
}

static void watch_folder(DioFileWatch *self, GHashTable *old, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree gpointer old_key = NULL;
    gpointer monitor;

    if (g_hash_table_contains(self->monitors, folder) || !g_path_is_absolute(folder))
        return;
    if (!old || !g_hash_table_steal_extended(old, folder, &old_key, &monitor)) {
        g_autoptr(GFile) file = g_file_new_for_path(folder);

        monitor = g_file_monitor_directory(file, G_FILE_MONITOR_NONE, NULL, NULL);
        if (monitor)
            g_signal_connect_object(monitor, "changed", G_CALLBACK(on_folder_changed), self,
                                    G_CONNECT_SWAPPED);
    }
    g_hash_table_insert(self->monitors, g_steal_pointer(&folder), monitor);
}

static void list_files(DioFileWatch *self)
{
    g_autoptr(GHashTable) old_monitors = self->monitors;

    g_clear_handle_id(&self->listing, g_source_remove);
    g_hash_table_remove_all(self->paths);
    g_clear_pointer(&self->references, g_ptr_array_unref);
    g_free(self->project);
    self->project = g_strdup(dio_document_get_path(self->document));
    self->references = dio_list_references(self->document);
    self->monitors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, monitor_free);
    for (guint i = 0; i < self->references->len; i++) {
        DioReference *reference = self->references->pdata[i];

        g_hash_table_add(self->paths, reference->path);
        watch_folder(self, old_monitors, reference->path);
    }
    g_signal_emit(self, signals[CHANGED], 0);
}

static void on_idle(gpointer data)
{
    DioFileWatch *self = data;

    self->listing = 0;
    list_files(self);
}

static void queue_listing(DioFileWatch *self)
{
    if (!self->listing)
        self->listing = g_idle_add_once(on_idle, self);
}

static void on_saved(DioFileWatch *self)
{
    if (g_strcmp0(self->project, dio_document_get_path(self->document)) != 0)
        queue_listing(self);
}

static void on_document_changed(DioFileWatch *self, const DioChangeSet *set)
{
    for (guint i = 0; i < set->length && !self->listing; i++) {
        const DioChange *change = &set->changes[i];

        if ((change->kind == DIO_CHANGE_SET &&
             (change->field->kind == DIO_KIND_FILE || change->field->kind == DIO_KIND_BYTE)) ||
            ((change->kind == DIO_CHANGE_CREATE || change->kind == DIO_CHANGE_REMOVE) &&
             change->object->type->info->has_files))
            queue_listing(self);
    }
}

static void dio_file_watch_finalize(GObject *object)
{
    DioFileWatch *self = DIO_FILE_WATCH(object);

    g_clear_handle_id(&self->listing, g_source_remove);
    g_clear_handle_id(&self->reloading, g_source_remove);
    g_hash_table_unref(self->monitors);
    g_hash_table_unref(self->paths);
    g_hash_table_unref(self->stale);
    g_ptr_array_unref(self->references);
    g_free(self->project);
    g_object_unref(self->document);
    G_OBJECT_CLASS(dio_file_watch_parent_class)->finalize(object);
}

static void dio_file_watch_class_init(DioFileWatchClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dio_file_watch_finalize;
    signals[CHANGED] = g_signal_new("changed", DIO_TYPE_FILE_WATCH, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 0);
    signals[RELOADING] = g_signal_new("reloading", DIO_TYPE_FILE_WATCH, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 1, G_TYPE_CANCELLABLE);
    signals[RELOADED] = g_signal_new("reloaded", DIO_TYPE_FILE_WATCH, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void dio_file_watch_init(DioFileWatch *self)
{
    self->paths = g_hash_table_new(g_str_hash, g_str_equal);
    self->stale = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

DioFileWatch *dio_file_watch_new(DioDocument *document)
{
    DioFileWatch *self = g_object_new(DIO_TYPE_FILE_WATCH, NULL);

    self->document = g_object_ref(document);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_document_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "notify::path", G_CALLBACK(on_saved), self,
                            G_CONNECT_SWAPPED);
    list_files(self);
    return self;
}

const GPtrArray *dio_file_watch_get_references(DioFileWatch *self)
{
    return self->references;
}

void dio_file_watch_reload(DioFileWatch *self, const char *path)
{
    if (path)
        g_hash_table_add(self->stale, g_strdup(path));
    for (guint i = 0; !path && i < self->references->len; i++)
        g_hash_table_add(self->stale,
                         g_strdup(((DioReference *) self->references->pdata[i])->path));

    g_clear_handle_id(&self->reloading, g_source_remove);
    reload_stale(self);
}
