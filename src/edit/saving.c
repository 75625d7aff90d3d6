/* Saving and exporting a document. Its writes run on a worker one after another, each from a
 * snapshot of the moment that it was asked for. */
#include "core/error.h"
#include "edit/document-private.h"
#include "edit/exporting.h"
#include "edit/task.h"
#include "edit/wrapper.h"
#include "engines/events/recording.h"
#include "formats/export/selection.h"
#include "formats/files.h"
#include "formats/project/project.h"
#include "formats/project/snapshot.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioDocument *document; /* owned; never touched by the worker */
    DioSnapshot *snapshot;
    char *path, *etag;
    GString *text;    /* borrowed; for an export, which takes the text in place of a file */
    gboolean is_save; /* otherwise a draft or an export */
    gint64 position;  /* in the history; -1 once that state cannot be reached */
    DioSavedFunc done;
    gpointer data;
} Job;

char *dio_file_read_etag(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInfo) info = g_file_query_info(file, G_FILE_ATTRIBUTE_ETAG_VALUE, 0, NULL, NULL);
    return info ? g_strdup(g_file_info_get_etag(info)) : NULL;
}

static Job *job_new(DioDocument *document, const char *path, gboolean is_save)
{
    Job *self = g_new0(Job, 1);
    self->document = g_object_ref(document);
    self->path = g_canonicalize_filename(path, NULL);
    self->snapshot = dio_snapshot_new(document->scene, is_save ? self->path : NULL);
    self->is_save = is_save;
    /* In the middle of a gesture, the file matches no step. */
    self->position =
        document->open && document->open->journal->len > 0 ? -1 : (gint64) document->position;
    document->may_merge = document->may_merge && !is_save;
    return self;
}

static gboolean job_run(gpointer data, GCancellable *cancellable, GError **error)
{
    Job *self = data;
    g_autoptr(GString) text = g_string_new(NULL);
    dio_snapshot_write(self->snapshot, self->text ? self->text : text);
    if (self->text)
        return TRUE;
    if (!dio_file_replace(self->path, text->str, text->len, error))
        return FALSE;
    self->etag = dio_file_read_etag(self->path);
    return TRUE;
}

static void job_end(Job *self, const GError *error)
{
    DioDocument *document = self->document;
    if (self->is_save && !error) {
        g_autofree char *title = g_filename_display_basename(self->path);
        document->saved_position = self->position;
        document->scene->incomplete = FALSE;
        dio_document_set_origin(document, self->path, title, self->etag);
        dio_document_emit_history(document);
    }
    if (self->done)
        self->done(document, error, self->data);
    dio_snapshot_free(self->snapshot);
    g_free(self->path);
    g_free(self->etag);
    g_free(self);
    g_object_unref(document);
}

static void start_first(DioDocument *self);

static void on_job_done(GObject *source, GAsyncResult *result, gpointer data)
{
    Job *job = data;
    g_autoptr(GError) error = NULL;
    g_task_propagate_boolean(G_TASK(result), &error);
    g_queue_pop_head(&job->document->jobs);
    start_first(job->document);
    job_end(job, error);
}

static void start_first(DioDocument *self)
{
    Job *job = g_queue_peek_head(&self->jobs);
    if (!job)
        return;
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_job_done, job);
    g_task_set_task_data(task, job, NULL);
    dio_task_act(task, job_run);
}

static void enqueue(DioDocument *self, Job *job, DioSavedFunc done, gpointer data)
{
    job->done = done;
    job->data = data;
    g_queue_push_tail(&self->jobs, job);
    if (self->jobs.length == 1)
        start_first(self);
}

void dio_document_write_async(DioDocument *self, const char *path, gboolean is_save,
                              DioSavedFunc done, gpointer data)
{
    enqueue(self, job_new(self, path, is_save), done, data);
}

static gboolean check_path(DioDocument *self, const char *path, GError **error)
{
    if (!dio_path_is_project(path))
        return dio_fail(error, DIO_ERROR_REFUSED, _("%s: a project’s name must end in .diorama"),
                        path);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return dio_scene_may_save_as(self->scene, absolute, error);
}

void dio_document_save_async(DioDocument *self, const char *path, DioSavedFunc done, gpointer data)
{
    g_autoptr(GError) error = NULL;
    if (check_path(self, path, &error))
        dio_document_write_async(self, path, TRUE, done, data);
    else
        done(self, error, data);
}

gboolean dio_document_save(DioDocument *self, const char *path, GError **error)
{
    if (dio_document_is_saving(self))
        return dio_fail(error, DIO_ERROR_REFUSED, _("%s: the project is still being saved"), path);
    if (!check_path(self, path, error))
        return FALSE;
    GError *failure = NULL;
    Job *job = job_new(self, path, TRUE);
    job_run(job, NULL, &failure);
    job_end(job, failure);
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}

gboolean dio_document_is_saving(DioDocument *self)
{
    for (const GList *item = self->jobs.head; item; item = item->next)
        if (((const Job *) item->data)->is_save)
            return TRUE;
    return FALSE;
}

gboolean dio_document_changed_on_disk(DioDocument *self)
{
    g_autofree char *etag =
        self->path && !dio_document_is_saving(self) ? dio_file_read_etag(self->path) : NULL;
    return etag && g_strcmp0(etag, self->etag) != 0;
}

gboolean dio_document_has_lost_file(DioDocument *self)
{
    return self->path && !g_file_test(self->path, G_FILE_TEST_IS_REGULAR);
}

void dio_saving_preserve(DioDocument *self, DioObject *object)
{
    const DioLink *link = self->jobs.head && dio_object_is_a(object, &dio_use_type)
                              ? ((DioUse *) object)->link
                              : NULL;
    for (const GList *item = self->jobs.head; item; item = item->next)
        dio_snapshot_preserve(((const Job *) item->data)->snapshot,
                              link && link->owner ? link->owner : object);
}

void dio_saving_forget_redo(DioDocument *self)
{
    if (self->saved_position > self->position)
        self->saved_position = -1;
    for (const GList *item = self->jobs.head; item; item = item->next) {
        Job *job = item->data;
        if (job->position > self->position)
            job->position = -1;
    }
}

/* A writer changes the time and the active clip, and a selection cuts the scene down. So an export
 * works on a scene of its own, read from the snapshot's text, while the document is edited. */
typedef struct {
    GString *text;
    char *path, *origin;
    GArray *places; /* of the selection; NULL for the whole scene */
    double time;
    gint64 epoch;
    GPtrArray *losses; /* for each, the id of its object or NULL, and then its message */
    DioRecording *recording;
    DioExportOptions *options; /* its own copy; or NULL */
    DioExportGauge *gauge;
    DioTaskMake run;
    GDestroyNotify free_result;
} Export;

static void export_free(gpointer data)
{
    Export *self = data;
    g_string_free(self->text, TRUE);
    g_free(self->path);
    g_free(self->origin);
    g_clear_pointer(&self->places, g_array_unref);
    g_ptr_array_unref(self->losses);
    dio_recording_free(self->recording);
    g_clear_pointer(&self->options, dio_object_unref);
    g_clear_pointer(&self->gauge, g_atomic_rc_box_release);
    g_free(self);
}

static DioScene *read_scene(const Export *self, GCancellable *cancellable, GError **error)
{
    g_autoptr(DioResources) resources = dio_formats_new_resources();
    g_autoptr(DioScene) scene = dio_scene_new_bare(resources);

    if (!dio_project_parse(scene, self->text->str, self->text->len, self->path, NULL, cancellable,
                           error))
        return NULL;
    scene->file = g_strdup(self->origin);
    dio_scene_complete(scene);
    if (!dio_scene_load_files(scene, cancellable, error))
        return NULL;
    dio_graph_set_epoch(dio_scene_get_graph(scene), self->epoch);
    if (self->places)
        dio_scene_keep_only(scene, self->places);
    dio_scene_drop_wrapper(scene);
    dio_scene_update(scene, self->time);
    dio_recording_play(self->recording, scene);
    dio_scene_update(scene, self->time);
    return g_steal_pointer(&scene);
}

static void set_gauge(double fraction, gpointer gauge)
{
    g_atomic_int_set(&((DioExportGauge *) gauge)->millionths, (int) (fraction * 1e6));
}

static gpointer estimate_run(gpointer data, GCancellable *cancellable, GError **error)
{
    const Export *self = data;
    g_autoptr(DioScene) scene = read_scene(self, cancellable, error);
    g_autoptr(DioOutput) output =
        scene ? dio_output_begin(scene, self->path, &(DioExportRequest){NULL, cancellable}, error)
              : NULL;

    return output ? dio_estimate_levels(output, error) : NULL;
}

static gpointer export_run(gpointer data, GCancellable *cancellable, GError **error)
{
    Export *self = data;
    g_autoptr(DioScene) scene = read_scene(self, cancellable, error);
    g_autoptr(DioProblems) losses = dio_problems_new();
    const DioExportRequest request = {self->options, cancellable, self->gauge ? set_gauge : NULL,
                                      self->gauge};
    DioOutput *output = scene ? dio_output_make(scene, self->path, &request, losses, error) : NULL;

    for (guint i = 0; i < dio_problems_count(losses); i++) {
        const DioProblem *loss = dio_problems_get(losses, i);
        const gboolean is_own = loss->object && dio_object_get_scene(loss->object) == scene;
        g_ptr_array_add(self->losses, is_own ? g_strdup(loss->object->id) : NULL);
        g_ptr_array_add(self->losses, g_strdup(loss->message));
    }
    return output;
}

static void on_snapshot_written(DioDocument *document, const GError *error, gpointer data)
{
    g_autoptr(GTask) task = data;
    const Export *export = g_task_get_task_data(task);

    dio_task_make(task, export->run, export->free_result);
}

/* Takes @task. */
static void start_export(DioDocument *self, const DioExportOrder *order, GTask *task,
                         DioTaskMake run, GDestroyNotify free_result)
{
    g_autoptr(GPtrArray) tops =
        order->only_selection ? dio_selection_get_tops(self->selection) : NULL;
    Export *export = g_new(Export, 1);
    Job *job = job_new(self, order->path, FALSE);

    *export = (Export){job->text = g_string_new(NULL),
                       g_strdup(job->path),
                       g_strdup(self->scene->file),
                       tops ? dio_paths_to_places(tops) : NULL,
                       self->time,
                       dio_document_get_graph(self)->epoch,
                       g_ptr_array_new_with_free_func(g_free),
                       dio_recording_new(self->scene),
                       order->options ? dio_object_copy_values(order->options) : NULL,
                       order->gauge ? g_atomic_rc_box_acquire(order->gauge) : NULL,
                       run,
                       free_result};
    g_task_set_task_data(task, export, export_free);
    g_task_set_return_on_cancel(task, TRUE);
    enqueue(self, job, on_snapshot_written, task);
}

void dio_document_export_async(DioDocument *self, const DioExportOrder *order,
                               GCancellable *cancellable, GAsyncReadyCallback callback,
                               gpointer data)
{
    start_export(self, order, g_task_new(NULL, cancellable, callback, data), export_run,
                 (GDestroyNotify) dio_output_free);
}

void dio_document_estimate_async(DioDocument *self, const DioExportOrder *order,
                                 GCancellable *cancellable, GAsyncReadyCallback callback,
                                 gpointer data)
{
    start_export(self, order, g_task_new(NULL, cancellable, callback, data), estimate_run,
                 (GDestroyNotify) g_array_unref);
}

GArray *dio_document_estimate_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}

char *dio_export_get_title(const char *path)
{
    const DioFormat *format = dio_format_for_path(path, NULL);
    g_autofree char *folder = g_path_get_dirname(path);

    return g_filename_display_basename(format && format->index_name ? folder : path);
}

gboolean dio_document_has_source(DioDocument *self, const char *path)
{
    return dio_file_is_same(self->source, path);
}

DioOutput *dio_document_export_finish(DioDocument *self, GAsyncResult *result, DioProblems *losses,
                                      GError **error)
{
    DioOutput *output = g_task_propagate_pointer(G_TASK(result), error);
    const Export *export = g_task_get_task_data(G_TASK(result));

    const gboolean replaces_source = output && dio_document_has_source(self, export->path);
    if (replaces_source && export->places)
        dio_problems_add(losses, NULL, 0, NULL,
                         _("What is not selected is lost when this file is replaced."));
    if (replaces_source && self->source_is_unread)
        dio_problems_add(losses, NULL, 0, NULL,
                         _("What could not be read from this file is lost when it is replaced. The "
                           "Problems panel lists that."));
    for (guint i = 0; output && i < export->losses->len; i += 2) {
        const char *id = export->losses->pdata[i];
        dio_problems_add(losses, NULL, 0,
                         id ? dio_graph_find(dio_document_get_graph(self), id) : NULL, "%s",
                         (const char *) export->losses->pdata[i + 1]);
    }
    return output;
}
