#include "app/viewport/export/export-job.h"

#include "app/viewport/export/video.h"
#include "edit/task.h"
#include "edit/transform/viewpoint.h"
#include "formats/image/image-file.h"

typedef struct {
    DioExport export;
    DioViewport *viewport;
    DioExportProgress progress;
    DioView view;
    gint64 epoch; /* the editor moves the wall clock on, which would make a clock run fast */
    DioVideo *video;
    guint index;
    DioImage *image; /* of frame `index`, while a worker writes it */
} Job;

char *dio_export_get_file(const DioExport *self, guint index)
{
    if (self->kind != DIO_EXPORT_FRAMES)
        return g_strdup(self->path);

    const char *extension = strrchr(self->path, '.');
    return g_strdup_printf("%.*s%04" G_GINT64_FORMAT "%s", (int) (extension - self->path),
                           self->path, self->frames.first + index, extension);
}

/* Takes @error, and the reference to @task. */
static void finish(GTask *task, GError *error)
{
    Job *self = g_task_get_task_data(task);

    g_clear_pointer(&self->video, dio_video_free);
    g_clear_pointer(&self->export.camera, dio_path_unref);
    g_object_unref(self->viewport);
    g_free(self->export.path);
    if (error)
        g_task_return_error(task, error);
    else
        g_task_return_boolean(task, TRUE);
    g_object_unref(task);
}

static gboolean write_frame(gpointer data, GCancellable *cancellable, GError **error)
{
    const Job *self = data;
    g_autofree char *file = dio_export_get_file(&self->export, self->index);

    if (!self->video)
        return dio_image_save_png(self->image, file, error);
    return dio_video_add(self->video, self->image, cancellable, error) &&
           (self->index + 1 < self->export.n_frames ||
            dio_video_finish(self->video, cancellable, error));
}

static gboolean draw_frame(gpointer data);

static void on_written(GObject *source, GAsyncResult *result, gpointer data)
{
    GTask *task = data;
    Job *self = g_task_get_task_data(task);
    GError *error = NULL;

    g_clear_pointer(&self->image, dio_image_unref);
    if (!g_task_propagate_boolean(G_TASK(result), &error) ||
        ++self->index == self->export.n_frames) {
        finish(task, error);
        return;
    }
    self->progress(self->index, g_task_get_source_object(task));
    /* After the window has been painted, and has seen any click on Cancel. */
    g_idle_add(draw_frame, task);
}

static gboolean draw_frame(gpointer data)
{
    GTask *task = data;
    Job *self = g_task_get_task_data(task);
    const DioExport *export = &self->export;
    DioViewport *viewport = self->viewport;
    GError *error = NULL;

    if (!g_cancellable_set_error_if_cancelled(g_task_get_cancellable(task), &error)) {
        DioGraph *graph = dio_scene_get_graph(viewport->scene);
        if (graph->epoch != self->epoch)
            dio_graph_set_epoch(graph, self->epoch);
        dio_scene_update(
            viewport->scene,
            export->kind == DIO_EXPORT_PICTURE
                ? export->time
                : dio_frames_get_time(&export->frames, export->frames.first + self->index));
        if (export->camera)
            dio_camera_path_get_view(export->camera, export->width, export->height, &self->view);
        self->image = dio_viewport_capture(viewport, &self->view, &error);
        dio_scene_update(viewport->scene, dio_document_get_time(viewport->document));
    }
    if (error) {
        finish(task, error);
        return G_SOURCE_REMOVE;
    }

    g_autoptr(GTask) step = g_task_new(NULL, g_task_get_cancellable(task), on_written, task);
    g_task_set_task_data(step, self, NULL);
    dio_task_act(step, write_frame);
    return G_SOURCE_REMOVE;
}

void dio_export_run(const DioExport *export, DioViewport *viewport, gpointer source,
                    GCancellable *cancellable, DioExportProgress progress,
                    GAsyncReadyCallback callback)
{
    GTask *task = g_task_new(source, cancellable, callback, NULL);
    Job *self = g_new(Job, 1);
    GError *error = NULL;

    *self = (Job){*export, g_object_ref(viewport), progress};
    self->epoch = dio_scene_get_graph(viewport->scene)->epoch;
    self->export.path = g_strdup(export->path);
    if (export->camera)
        dio_path_ref(export->camera);
    dio_navigator_get_view(&viewport->navigator, export->width, export->height, &self->view);
    g_task_set_task_data(task, self, g_free);

    if (export->kind == DIO_EXPORT_VIDEO)
        self->video =
            dio_video_new(export->path, export->width, export->height, export->frames.fps, &error);
    if (error)
        finish(task, error);
    else
        g_idle_add(draw_frame, task);
}
