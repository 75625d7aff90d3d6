#include "edit/furnish.h"

#include "edit/crop/crop-edit.h"
#include "edit/state/named-slots.h"
#include "edit/state/state-edit.h"
#include "edit/state/value-edit.h"
#include "scene/far-pivot.h"
#include "scene/nodes/clip-node.h"
#include "scene/nodes/light-source.h"
#include "scene/nodes/shadowed-scene.h"
#include "scene/nodes/tex-gen-node.h"
#include "scene/state/attributes.h"
#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>

static gboolean attach(DioDocument *self, DioNode *node, const char *field, gpointer part,
                       GError **error)
{
    dio_edit_adopt(self, part);
    return dio_edit_link(self, node, dio_object_find_field(node, field), DIO_APPEND, part, error) !=
           NULL;
}

/* It takes away the half that faces the first view. */
static gboolean add_plane(DioDocument *self, DioNode *node, GError **error)
{
    g_autoptr(DioObject) plane = dio_clip_plane_new_placed(dio_document_get_graph(self));
    const DioBound bound = dio_node_get_bound(node);
    const double depth = bound.radius >= 0 ? dio_round_to_millimetres(bound.center).y : 0;

    ((DioClipPlane *) plane)->plane = (DioVec4){0, 1, 0, 0 - depth};
    return attach(self, node, "planes", plane, error);
}

static gboolean add_generator(DioDocument *self, DioNode *node, GError **error)
{
    g_autoptr(DioObject) generator = dio_object_new(&dio_tex_gen_type);
    g_autoptr(GPtrArray) holders = dio_objects_new_one(node);

    ((DioTexGen *) generator)->mode = DIO_GEN_EYE_LINEAR;
    for (DioUnitMode mode = DIO_UNIT_MODE_GEN_S; mode <= DIO_UNIT_MODE_GEN_Q; mode++)
        if (!dio_edit_add_entry(self, holders, dio_mode_of_unit(mode, 0), TRUE, error))
            return FALSE;
    return attach(self, node, "generator", generator, error);
}

static gboolean add_sun(DioDocument *self, DioNode *node, GError **error)
{
    g_autoptr(GPtrArray) sources =
        dio_graph_list(dio_document_get_graph(self), &dio_light_source_type);

    if (sources->len > 0)
        return TRUE;

    /* From the side, so that shadows are not hidden under what casts them. */
    g_autoptr(DioObject) sun = dio_object_new(&dio_light_source_type);
    sun->name = dio_document_make_name(self, _(dio_light_source_type.label));
    ((DioLightSource *) sun)->position = (DioVec4){-0.5, -0.4, 0.75, 0};
    return attach(self, node, "children", sun, error);
}

gboolean dio_edit_furnish(DioDocument *self, DioNode *node, GError **error)
{
    const DioType *type = node->object.type;

    if (type == &dio_clip_node_type)
        return add_plane(self, node, error);
    if (type == &dio_crop_type)
        return dio_edit_fit_crop(self, (DioCrop *) node, error);
    if (type == &dio_tex_gen_node_type)
        return add_generator(self, node, error);
    return type != &dio_shadowed_scene_type || add_sun(self, node, error);
}
