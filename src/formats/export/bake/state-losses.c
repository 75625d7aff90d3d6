#include "formats/export/bake/state-losses.h"

#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>

static void list_material_losses(const DioState *state, const DioBakedPiece *piece,
                                 DioOutput *output)
{
    const DioMaterial *material = dio_state_get_classic_material(state);
    const DioLightModel *model = dio_state_get(state, &dio_light_model_type);
    const DioBlendFunc *blend = dio_state_get(state, &dio_blend_func_type);
    const gboolean lit = dio_state_is_on(state, DIO_MODE_LIGHTING);

    if (lit && material && material->separate_back && model && model->two_sided)
        dio_output_lose(output, material, _("back faces get the colours of the front"));
    if (lit && material && dio_geometry_get_surface(piece->geometry)->colors &&
        (material->color_tracking == DIO_TRACK_SPECULAR ||
         material->color_tracking == DIO_TRACK_EMISSION))
        dio_output_lose(output, material,
                        _("vertex colours can only stand for the diffuse colour"));
    if (blend && dio_state_is_on(state, DIO_MODE_BLEND) &&
        (blend->source != DIO_BLEND_SRC_ALPHA ||
         blend->destination != DIO_BLEND_ONE_MINUS_SRC_ALPHA))
        dio_output_lose(output, blend, _("it becomes ordinary blending"));
}

void dio_state_list_losses(const DioState *state, const DioBakedPiece *piece, DioOutput *output)
{
    const DioDepth *depth = dio_state_get(state, &dio_depth_type);
    const DioColorMask *mask = dio_state_get(state, &dio_color_mask_type);
    const DioLineWidth *line = dio_state_get(state, &dio_line_width_type);
    const DioPoint *point = dio_state_get(state, &dio_point_type);
    const DioPolygonMode *mode = dio_state_get(state, &dio_polygon_mode_type);
    const struct {
        const DioType *type;
        gboolean shows;
    } attributes[] = {
        {&dio_fog_type, dio_state_is_on(state, DIO_MODE_FOG)},
        {&dio_polygon_stipple_type, piece->triangles && dio_state_is_on(state, DIO_MODE_STIPPLE)},
        {&dio_polygon_offset_type, dio_state_is_on(state, DIO_MODE_POLYGON_OFFSET)},
        {&dio_depth_type,
         depth && ((depth->function != DIO_COMPARE_LESS && depth->function != DIO_COMPARE_LEQUAL) ||
                   depth->range.x != 0 || depth->range.y != 1 ||
                   (!depth->write && !dio_state_is_on(state, DIO_MODE_BLEND)))},
        {&dio_color_mask_type, mask && !(mask->red && mask->green && mask->blue)},
        {&dio_line_width_type, piece->lines && line && line->width != 1},
        {&dio_point_type, piece->points && point && point->size != 1},
    };

    for (guint i = 0; i < G_N_ELEMENTS(attributes); i++) {
        const DioObject *attribute = dio_state_get(state, attributes[i].type);
        if (attribute && attributes[i].shows)
            dio_output_lose_kind(output, attribute, _(attribute->type->label));
    }
    if (mode && mode->front != mode->back && !dio_state_is_on(state, DIO_MODE_CULL_FACE))
        dio_output_lose(output, mode, _("back faces are drawn as the fronts are"));
    if (!dio_state_is_on(state, DIO_MODE_DEPTH_TEST))
        dio_output_lose(output, piece->geometry, _("nearer things will hide it"));
    list_material_losses(state, piece, output);
}
