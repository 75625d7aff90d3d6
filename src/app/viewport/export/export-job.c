#include "app/viewport/export/export-job.h"

#include "app/paging.h"
#include "app/viewport/export/video.h"
#include "edit/task.h"
#include "edit/transform/viewpoint.h"
#include "formats/image/image-file.h"

#include <glib/gi18n-lib.h>

/* Between steps of the pager, while files are on their way. */
#define PAGING_MS 5

typedef struct {
    DioExport export;
    DioViewport *viewport;
    DioExportProgress progress;
    DioView view;
    DioRenderOptions options;
    gint64 epoch; /* the editor moves the wall clock on, which would make a clock run fast */
    DioVideo *video;
    DioOrthophoto *photo;
    guint index;
    DioImage *images[DIO_MAX_ORTHO_BACKGROUNDS]; /* of frame `index`, while a worker writes it */
} Job;

char *dio_export_get_file(const DioExport *self, guint index)
{
    if (self->kind != DIO_EXPORT_FRAMES)
        return g_strdup(self->path);

    const char *extension = strrchr(self->path, '.');
    return g_strdup_printf("%.*s%04" G_GINT64_FORMAT "%s", (int) (extension - self->path),
                           self->path, self->frames.first + index, extension);
}

static GTask *start(const DioExport *export, DioViewport *viewport, gpointer source,
                    GCancellable *cancellable, GAsyncReadyCallback callback)
{
    GTask *task = g_task_new(source, cancellable, callback, NULL);
    Job *self = g_new(Job, 1);

    *self = (Job){*export, g_object_ref(viewport)};
    self->options = (DioRenderOptions){.samples = DIO_PICTURE_SAMPLES,
                                       .lod_level = DIO_FINEST_LEVEL,
                                       .programs_off = dio_viewport_has_programs_off(viewport)};
    self->epoch = dio_scene_get_graph(viewport->scene)->epoch;
    self->export.path = g_strdup(export->path);
    if (export->camera)
        dio_path_ref(export->camera);
    g_task_set_task_data(task, self, g_free);
    /* The viewport's own steps would cancel the loads of another view. */
    dio_feeder_set_held(viewport->feeder, TRUE);
    return task;
}

static void clear_images(Job *self)
{
    for (guint i = 0; i < G_N_ELEMENTS(self->images); i++)
        g_clear_pointer(&self->images[i], dio_image_unref);
}

static void clear_job(Job *self)
{
    if (self->viewport->feeder)
        dio_feeder_set_held(self->viewport->feeder, FALSE);
    clear_images(self);
    g_clear_pointer(&self->video, dio_video_free);
    g_clear_pointer(&self->photo, dio_orthophoto_free);
    g_clear_pointer(&self->export.camera, dio_path_unref);
    g_object_unref(self->viewport);
    g_free(self->export.path);
}

/* Takes @error, and the reference to @task. */
static void finish(GTask *task, GError *error)
{
    clear_job(g_task_get_task_data(task));
    if (error)
        g_task_return_error(task, error);
    else
        g_task_return_boolean(task, TRUE);
    g_object_unref(task);
}

static gboolean may_go_on(GTask *task, GError **error)
{
    const Job *self = g_task_get_task_data(task);

    return !g_cancellable_set_error_if_cancelled(g_task_get_cancellable(task), error) &&
           (self->viewport->renderer ||
            dio_fail(error, DIO_ERROR_UNSUPPORTED, _("Pictures cannot be made without OpenGL")));
}

/* Returns whether nothing more is on its way. */
static gboolean page(const Job *self, DioPagingMode mode)
{
    const DioViewport *viewport = self->viewport;

    return dio_renderer_page(viewport->renderer, viewport->scene, &self->view, &self->options, mode)
               .pending == 0;
}

static gboolean write_frame(gpointer data, GCancellable *cancellable, GError **error)
{
    const Job *self = data;
    g_autofree char *file = dio_export_get_file(&self->export, self->index);

    if (self->photo)
        return dio_orthophoto_add(self->photo, self->images, cancellable, error);
    if (!self->video)
        return dio_image_save_png(self->images[0], file, error);
    return dio_video_add(self->video, self->images[0], cancellable, error) &&
           (self->index + 1 < self->export.n_frames ||
            dio_video_finish(self->video, cancellable, error));
}

static gboolean draw_frame(gpointer data);

static void on_written(GObject *source, GAsyncResult *result, gpointer data)
{
    GTask *task = data;
    Job *self = g_task_get_task_data(task);
    GError *error = NULL;

    clear_images(self);
    if (!g_task_propagate_boolean(G_TASK(result), &error) ||
        ++self->index == self->export.n_frames) {
        finish(task, error);
        return;
    }
    self->progress(self->index, self->export.n_frames, g_task_get_source_object(task));
    /* After the window has been painted, and has seen any click on Cancel. */
    g_idle_add(draw_frame, task);
}

/* Brings the scene and the view to the next frame. */
static void aim(Job *self)
{
    const DioExport *export = &self->export;
    DioScene *scene = self->viewport->scene;
    const gboolean is_film = export->kind == DIO_EXPORT_FRAMES || export->kind == DIO_EXPORT_VIDEO;

    if (dio_scene_get_graph(scene)->epoch != self->epoch)
        dio_graph_set_epoch(dio_scene_get_graph(scene), self->epoch);
    dio_scene_update(
        scene, is_film ? dio_frames_get_time(&export->frames, export->frames.first + self->index)
                       : export->time);
    if (self->photo)
        dio_orthophoto_get_view(self->photo, &self->view);
    else if (export->camera)
        dio_camera_path_get_view(export->camera, export->width, export->height, &self->view);
}

static void capture(Job *self, GError **error)
{
    DioViewport *viewport = self->viewport;
    guint count = 1;
    const DioColor *backgrounds =
        self->photo ? dio_orthophoto_get_backgrounds(self->photo, &count) : NULL;

    gtk_gl_area_make_current(GTK_GL_AREA(viewport->area));
    for (guint i = 0; i < count && !*error; i++) {
        self->options.background = backgrounds ? &backgrounds[i] : NULL;
        self->images[i] = dio_renderer_capture(viewport->renderer, viewport->scene, &self->view,
                                               &self->options, error);
    }
}

static gboolean draw_frame(gpointer data)
{
    GTask *task = data;
    Job *self = g_task_get_task_data(task);
    DioViewport *viewport = self->viewport;
    GError *error = NULL;

    if (may_go_on(task, &error)) {
        aim(self);
        if (page(self, DIO_PAGING_STEP))
            capture(self, &error);
        dio_scene_update(viewport->scene, dio_document_get_time(viewport->document));
        dio_document_tell_of_paging(viewport->document);
    }
    if (error) {
        finish(task, error);
    } else if (!self->images[0]) {
        g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, PAGING_MS, draw_frame, task, NULL);
    } else {
        g_autoptr(GTask) step = g_task_new(NULL, g_task_get_cancellable(task), on_written, task);
        g_task_set_task_data(step, self, NULL);
        dio_task_act(step, write_frame);
    }
    return G_SOURCE_REMOVE;
}

void dio_export_run(const DioExport *export, DioViewport *viewport, gpointer source,
                    GCancellable *cancellable, DioExportProgress progress,
                    GAsyncReadyCallback callback)
{
    GTask *task = start(export, viewport, source, cancellable, callback);
    Job *self = g_task_get_task_data(task);
    GError *error = NULL;

    self->progress = progress;
    dio_navigator_get_view(&viewport->navigator, export->width, export->height, &self->view);
    if (export->kind == DIO_EXPORT_VIDEO)
        self->video =
            dio_video_new(export->path, export->width, export->height, export->frames.fps, &error);
    if (export->kind == DIO_EXPORT_ORTHOPHOTO)
        self->photo = dio_orthophoto_new(&export->grid, dio_scene_get_context(viewport->scene),
                                         export->path, &error);
    if (error) {
        finish(task, error);
        return;
    }
    if (self->photo) {
        self->export.n_frames = dio_orthophoto_count_pieces(self->photo);
        self->options.force_lod = dio_ortho_get_stage(viewport->scene, NULL).force_lod;
        self->options.only_world = TRUE;
    }
    progress(0, self->export.n_frames, source);
    g_idle_add(draw_frame, task);
}

static gboolean measure(gpointer data)
{
    GTask *task = data;
    Job *self = g_task_get_task_data(task);
    GError *error = NULL;

    if (!may_go_on(task, &error)) {
        finish(task, error);
        return G_SOURCE_REMOVE;
    }

    const gboolean has_settled = page(self, DIO_PAGING_STEP);
    /* Only what the budget has left out is still to come. */
    if (has_settled)
        page(self, DIO_PAGING_WAIT);
    dio_document_tell_of_paging(self->viewport->document);
    if (!has_settled)
        return G_SOURCE_CONTINUE;

    const DioAabb extent = dio_ortho_get_extent(self->viewport->scene, &self->view);
    clear_job(self);
    g_task_return_pointer(task, g_memdup2(&extent, sizeof extent), g_free);
    g_object_unref(task);
    return G_SOURCE_REMOVE;
}

void dio_export_measure(DioViewport *viewport, gpointer source, GCancellable *cancellable,
                        GAsyncReadyCallback callback)
{
    GTask *task =
        start(&(DioExport){DIO_EXPORT_ORTHOPHOTO}, viewport, source, cancellable, callback);
    Job *self = g_task_get_task_data(task);

    dio_ortho_get_overview(viewport->scene, &self->view);
    g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, PAGING_MS, measure, task, NULL);
}
