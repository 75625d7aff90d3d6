#include "edit/geo/placed.h"
#include "edit/edit.h"
#include "scene/geo/place.h"

#include <glib/gi18n-lib.h>

gboolean dio_scene_is_placed(const DioScene *scene)
{
    g_autoptr(DioPlace) place = dio_place_new_for_context(dio_scene_get_context(scene), NULL);
    return place != NULL;
}

gboolean dio_edit_take_place(DioDocument *self, const DioScene *model, GError **error)
{
    DioContext *own = dio_scene_get_context(dio_document_get_scene(self));
    const DioContext *other = dio_scene_get_context(model);

    return (own->crs && *own->crs) ||
           (dio_edit_set_named(self, own, "crs", &DIO_VALUE_STRING(other->crs), error) &&
            dio_edit_set_named(self, own, "crs-origin", &DIO_VALUE(VEC3, .vec3 = other->crs_origin),
                               error));
}

gboolean dio_document_find_move(DioDocument *self, const DioScene *model, DioMat4 *out,
                                GError **error)
{
    g_autoptr(DioPlace) from = dio_place_new_for_context(dio_scene_get_context(model), NULL);
    g_autoptr(DioPlace) to =
        dio_place_new_for_context(dio_scene_get_context(dio_document_get_scene(self)), NULL);

    if (!to)
        return dio_fail(error, DIO_ERROR_REFUSED,
                        _("it is not in its place, since the scene’s system is not understood"));
    return dio_place_get_move(from, to, dio_node_get_bound(dio_scene_get_root(model)).center,
                              out) ||
           dio_fail(error, DIO_ERROR_REFUSED,
                    _("it is not in its place, since nothing leads from “%s” to “%s”"),
                    dio_place_get_name(from), dio_place_get_name(to));
}
