#include "formats/export/bake/state-losses.h"

#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>

static void list_material_losses(const DioState *state, const DioBakedPiece *piece,
                                 DioOutput *output)
{
    const DioMaterial *material = dio_state_get_classic_material(state);
    const DioLightModel *model = dio_state_get(state, DIO_SLOT_LIGHT_MODEL);
    const DioBlendFunc *blend = dio_state_get(state, DIO_SLOT_BLEND_FUNC);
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
    const DioDepth *depth = dio_state_get(state, DIO_SLOT_DEPTH);
    const DioColorMask *mask = dio_state_get(state, DIO_SLOT_COLOR_MASK);
    const DioLineWidth *line = dio_state_get(state, DIO_SLOT_LINE_WIDTH);
    const DioPoint *point = dio_state_get(state, DIO_SLOT_POINT);
    const DioPolygonMode *mode = dio_state_get(state, DIO_SLOT_POLYGON_MODE);
    const struct {
        DioSlot slot;
        gboolean shows;
    } attributes[] = {
        {DIO_SLOT_FOG, dio_state_is_on(state, DIO_MODE_FOG)},
        {DIO_SLOT_POLYGON_STIPPLE, piece->triangles && dio_state_is_on(state, DIO_MODE_STIPPLE)},
        {DIO_SLOT_POLYGON_OFFSET, dio_state_is_on(state, DIO_MODE_POLYGON_OFFSET)},
        {DIO_SLOT_DEPTH,
         depth && ((depth->function != DIO_COMPARE_LESS && depth->function != DIO_COMPARE_LEQUAL) ||
                   depth->range.x != 0 || depth->range.y != 1 ||
                   (!depth->write && !dio_state_is_on(state, DIO_MODE_BLEND)))},
        {DIO_SLOT_COLOR_MASK, mask && !(mask->red && mask->green && mask->blue)},
        {DIO_SLOT_LINE_WIDTH, piece->lines && line && line->width != 1},
        {DIO_SLOT_POINT, piece->points && point && point->size != 1},
    };

    for (guint i = 0; i < G_N_ELEMENTS(attributes); i++) {
        const DioObject *attribute = dio_state_get(state, attributes[i].slot);
        if (attribute && attributes[i].shows)
            dio_output_lose_kind(output, attribute, _(attribute->type->label));
    }
    if (mode && mode->front != mode->back && !dio_state_is_on(state, DIO_MODE_CULL_FACE))
        dio_output_lose(output, mode, _("back faces are drawn as the fronts are"));
    if (!dio_state_is_on(state, DIO_MODE_DEPTH_TEST))
        dio_output_lose(output, piece->geometry, _("nearer things will hide it"));
    list_material_losses(state, piece, output);
}
