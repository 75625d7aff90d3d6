#include "edit/play/vantage.h"

#include "core/error.h"
#include "edit/transform/viewpoint.h"
#include "engines/events/roster.h"
#include "scene/pick/markers.h"

#include <glib/gi18n-lib.h>

#define MAX_CAMERAS 1000

struct DioVantage {
    DioScene *scene;
    GPtrArray *cameras; /* of DioPath */
    gboolean is_named, is_framed;
    DioNavigator navigator;
};

DioVantage *dio_vantage_new(DioScene *scene, const char *camera, GError **error)
{
    g_autoptr(GPtrArray) cameras = dio_scene_list_cameras(scene, MAX_CAMERAS);
    const DioObject *named =
        camera ? dio_graph_lookup(dio_scene_get_graph(scene), camera, error) : NULL;

    if (camera && !named)
        return NULL;
    for (guint i = cameras->len; named && i-- > 0;) {
        const DioPath *path = cameras->pdata[i];
        while (path && path->link->target != named)
            path = path->parent;
        if (!path)
            g_ptr_array_remove_index(cameras, i);
    }
    if (camera && cameras->len == 0) {
        dio_fail(error, DIO_ERROR_NOT_FOUND, _("there is no camera “%s”"), camera);
        return NULL;
    }

    DioVantage *self = g_new(DioVantage, 1);
    *self = (DioVantage){scene, g_steal_pointer(&cameras), camera != NULL};
    dio_navigator_init(&self->navigator);
    return self;
}

void dio_vantage_free(DioVantage *self)
{
    g_ptr_array_unref(self->cameras);
    g_free(self);
}

static void frame(DioVantage *self, int width, int height)
{
    DioView view;
    const DioStage stage = {self->scene, &view};

    dio_navigator_get_view(&self->navigator, width, height, &view);
    const DioAabb box = dio_stage_get_extent(&stage);
    dio_navigator_frame(&self->navigator, &box, width, height);
    dio_navigator_approach(&self->navigator, &stage);
    self->is_framed = TRUE;
}

void dio_vantage_get_view(DioVantage *self, int width, int height, const DioMat4 *eye, DioView *out)
{
    const DioPath *camera = NULL;

    for (guint i = 0; i < self->cameras->len && !camera; i++)
        if (self->is_named || dio_path_is_in_play(self->cameras->pdata[i], NULL))
            camera = self->cameras->pdata[i];
    if (!camera && !self->is_framed)
        frame(self, width, height);

    if (camera) {
        dio_camera_path_get_view(camera, 1920, 1080, out);
        dio_view_widen(out, width, height);
    } else {
        dio_navigator_get_view(&self->navigator, width, height, out);
    }
    if (eye && dio_mat4_invert(eye, &out->world_to_eye))
        out->eye_to_world = *eye;
}

DioNavigator *dio_vantage_get_navigator(DioVantage *self)
{
    return &self->navigator;
}
