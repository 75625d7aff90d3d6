/* `render --orthophoto`. */
#include "formats/survey/orthophoto.h"
#include "tool/meter.h"
#include "tool/picture/shot.h"

/* A piece needs little of what the last one did, so keeping more would only cost memory. */
#define BUDGET (128U << 20)

static gboolean add_piece(const DioShot *self, DioOrthophoto *photo, GCancellable *cancellable,
                          GError **error)
{
    guint count;
    const DioColor *backgrounds = dio_orthophoto_get_backgrounds(photo, &count);
    g_autoptr(GPtrArray) pictures =
        g_ptr_array_new_with_free_func((GDestroyNotify) dio_image_unref);
    DioRenderOptions options = self->options;
    DioView view;

    dio_orthophoto_get_view(photo, &view);
    options.force_lod = dio_ortho_get_stage(self->scene, &view).force_lod;
    options.lod_level = DIO_FINEST_LEVEL;
    options.only_world = TRUE;
    for (guint i = 0; i < count; i++) {
        options.background = &backgrounds[i];
        DioImage *picture =
            dio_renderer_capture(self->renderer, self->scene, &view, &options, error);
        if (!picture)
            return FALSE;
        g_ptr_array_add(pictures, picture);
    }

    const DioRenderStats stats = dio_renderer_get_capture_stats(self->renderer);
    dio_shot_warn_of_budget(self, &stats);
    return dio_orthophoto_add(photo, (DioImage **) pictures->pdata, cancellable, error);
}

static gboolean write_pieces(const DioShot *self, const DioOrthoGrid *grid, const char *path,
                             GError **error)
{
    GCancellable *cancellable = dio_tool_catch_interrupts();
    g_autoptr(DioOrthophoto) photo =
        dio_orthophoto_new(grid, dio_scene_get_context(self->scene), path, error);

    for (guint i = 0; photo && i < dio_orthophoto_count_pieces(photo); i++) {
        dio_tool_show_progress((double) i / dio_orthophoto_count_pieces(photo), NULL);
        if (!add_piece(self, photo, cancellable, error))
            return FALSE;
    }
    return photo != NULL;
}

gboolean dio_shot_write_orthophoto(const DioShot *self, double resolution, const char *path,
                                   GError **error)
{
    const DioContext *context = dio_scene_get_context(self->scene);
    DioView overview;
    DioOrthoGrid grid;

    dio_resources_set_budget(self->scene->resources, BUDGET);
    dio_ortho_get_overview(self->scene, &overview);
    const DioStage stage = dio_ortho_get_stage(self->scene, &overview);
    dio_scene_page(&stage, 1, DIO_PAGING_WAIT);

    const DioAabb extent = dio_ortho_get_extent(self->scene, &overview);
    if (!dio_ortho_grid_init(&grid, context, &extent, resolution, error)) {
        g_prefix_error(error, "%s: ", self->path);
        return FALSE;
    }

    const gboolean done = write_pieces(self, &grid, path, error);
    dio_tool_end_progress();
    dio_tool_end_if_interrupted();
    return done;
}
