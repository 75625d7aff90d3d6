#include "scene/explain/hiding.h"

#include "scene/explain/fragments.h"
#include "scene/explain/programs.h"
#include "scene/state/physical-material.h"
#include "scene/walk/cuts.h"

/* Of the distance, by which one surface must be nearer for the depth buffer to tell; and the same
 * where a polygon offset may shift either. */
#define DEPTH_MARGIN 1e-4
#define OFFSET_MARGIN 0.02

static gboolean has_holes(const DioState *state, DioRange alpha)
{
    const DioPolygonMode *fill = dio_state_get(state, &dio_polygon_mode_type);
    const DioStencil *stencil = dio_state_get(state, &dio_stencil_type);
    const DioAlphaFunc *test = dio_state_get(state, &dio_alpha_func_type);
    const DioPhysicalMaterial *physical = dio_state_get_physical_material(state);

    if ((fill && (fill->front != DIO_FILL_SOLID || fill->back != DIO_FILL_SOLID)) ||
        dio_state_is_on(state, DIO_MODE_STIPPLE))
        return TRUE;
    if (stencil && dio_state_is_on(state, DIO_MODE_STENCIL_TEST) &&
        (stencil->front.function != DIO_COMPARE_ALWAYS ||
         (stencil->separate_back && stencil->back.function != DIO_COMPARE_ALWAYS)))
        return TRUE;
    if (physical && physical->alpha_mode == DIO_ALPHA_MASK && alpha.min < physical->alpha_cutoff)
        return TRUE;
    if (!dio_state_is_on(state, DIO_MODE_ALPHA_TEST))
        return FALSE;
    if (!test)
        return alpha.min <= 0;
    return dio_alpha_may_pass((DioCompareFunction) (DIO_COMPARE_ALWAYS - test->function),
                              test->reference, alpha);
}

static gboolean is_opaque(const DioState *state, DioRange alpha)
{
    const DioColorMask *mask = dio_state_get(state, &dio_color_mask_type);
    const DioBlendFunc *blend = dio_state_get(state, &dio_blend_func_type);

    if ((mask && !(mask->red && mask->green && mask->blue)) ||
        dio_state_is_on(state, DIO_MODE_LOGIC_OP))
        return FALSE;
    if (!dio_state_is_on(state, DIO_MODE_BLEND) &&
        dio_state_get_bin(state, NULL) != DIO_BIN_DEPTH_SORTED)
        return TRUE;
    return alpha.min >= 1 && !dio_state_get(state, &dio_blend_equation_type) &&
           (!blend || (blend->source == DIO_BLEND_SRC_ALPHA &&
                       blend->destination == DIO_BLEND_ONE_MINUS_SRC_ALPHA));
}

DioLayer dio_layer_describe(DioWalk *walk, const DioVisit *visit, const DioPart *part)
{
    g_auto(DioState) state = {0};

    dio_state_init_for_part(&state, walk, part);

    DioLayer layer = {.turn = dio_turn_find(walk, visit, &state)};
    /* Text has state of its own making, so nothing is claimed for it or against it. */
    if (part->role != DIO_ROLE_SURFACE)
        return layer;

    const DioProgramPowers powers = dio_state_get_program_powers(&state);
    const DioRange alpha =
        powers & DIO_PROGRAM_PAINTS ? (DioRange){0, 1} : dio_find_alpha(part->surface, &state);
    const DioDepth *depth = dio_state_get(&state, &dio_depth_type);
    const gboolean tests = dio_state_is_on(&state, DIO_MODE_DEPTH_TEST);
    const int function = !tests ? DIO_COMPARE_ALWAYS : depth ? depth->function : DIO_COMPARE_LESS;
    const gboolean is_plain = !(powers & DIO_PROGRAM_CUTS_OUT) &&
                              (!depth || (depth->range.x == 0 && depth->range.y == 1));

    layer.is_moved = (powers & DIO_PROGRAM_MOVES) != 0;
    layer.is_whole =
        !(powers & (DIO_PROGRAM_MOVES | DIO_PROGRAM_CUTS_OUT)) && !has_holes(&state, alpha);
    layer.is_opaque = is_opaque(&state, alpha);
    layer.is_offset = dio_state_is_on(&state, DIO_MODE_POLYGON_OFFSET) || layer.turn.is_coated;
    layer.writes_depth = tests && is_plain && dio_state_writes_depth(&state);
    layer.yields = is_plain && (function == DIO_COMPARE_LESS || function == DIO_COMPARE_LEQUAL);
    layer.spoils_depth = tests && dio_state_writes_depth(&state) && function & DIO_COMPARE_GREATER;
    layer.insists = function == DIO_COMPARE_ALWAYS;
    return layer;
}

static gboolean is_nearer(const DioLayer *self, const DioLayer *other)
{
    const double margin = self->is_offset || other->is_offset ? OFFSET_MARGIN : DEPTH_MARGIN;
    const gboolean compare =
        (!self->turn.has_own_eye && !other->turn.has_own_eye && !self->turn.is_vague &&
         !other->turn.is_vague) ||
        (self->turn.camera && dio_turn_shares_camera(&self->turn, &other->turn));

    return compare && self->distance < other->distance - margin * fabs(other->distance);
}

DioHiding dio_layer_hides(const DioLayer *self, const DioLayer *other)
{
    const int order = dio_turn_compare(&self->turn, &other->turn);
    const gboolean together = dio_turn_shares_camera(&self->turn, &other->turn);
    const gboolean nearer = is_nearer(self, other);

    /* What each order would come to. Where it is not known, both must. */
    const gboolean if_first = together && nearer && self->writes_depth && other->yields &&
                              (self->yields || self->insists);
    const gboolean if_last =
        self->is_opaque &&
        (self->insists || (self->yields && (nearer || (!together && self->turn.clears_depth))));

    if (!self->is_whole || (order <= 0 && !if_first) || (order >= 0 && !if_last))
        return DIO_HIDING_NONE;
    return self->is_opaque ? DIO_HIDING_OPAQUE : DIO_HIDING_DEPTH;
}
