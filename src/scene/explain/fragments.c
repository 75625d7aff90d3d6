#include "scene/explain/fragments.h"

#include "scene/explain/explanation.h"
#include "scene/explain/programs.h"
#include "scene/image/findings.h"
#include "scene/state/physical-material.h"

#include <glib/gi18n-lib.h>

/* The least that rounds to a step of an 8-bit channel. */
#define VISIBLE_ALPHA (0.5 / 255)

enum { BEYOND_LEFT = 1, BEYOND_RIGHT = 2, BELOW = 4, ABOVE = 8, TOO_NEAR = 16, TOO_FAR = 32 };

static guint find_outside(const DioView *view, DioVec3 eye_point)
{
    const double depth = -eye_point.z;
    const double spread = view->orthographic ? 1 : depth;
    const gboolean has_near = view->near_clip > 0 || !view->orthographic;

    return (eye_point.x < view->left * spread ? BEYOND_LEFT : 0) |
           (eye_point.x > view->right * spread ? BEYOND_RIGHT : 0) |
           (eye_point.y < view->bottom * spread ? BELOW : 0) |
           (eye_point.y > view->top * spread ? ABOVE : 0) |
           (has_near && depth < view->near_clip ? TOO_NEAR : 0) |
           (view->far_clip > 0 && depth > view->far_clip ? TOO_FAR : 0);
}

typedef struct {
    gboolean in_view, has_area, faces_eye, survives;
} Findings;

static Findings examine_triangles(const DioSubject *subject, const DioMat4 *to_eye)
{
    const DioSurface *surface = subject->part->surface;
    const DioState *state = subject->state;
    const DioView *view = subject->visit->view;
    const DioCullFace *cull = dio_state_get(state, &dio_cull_face_type);
    const DioFrontFace *front = dio_state_get(state, &dio_front_face_type);
    const gboolean mirrored = dio_state_flips_mirrored(state) && dio_mat4_determinant(to_eye) < 0;
    const gboolean clockwise = (front && front->clockwise) != mirrored;
    const int culled = cull ? cull->face : DIO_FACE_BACK;
    const gboolean culls = dio_state_is_on(state, DIO_MODE_CULL_FACE) &&
                           !(subject->is_sectioned && culled == DIO_FACE_BACK);
    const float *positions = dio_bytes_elements(surface->positions, sizeof(float), NULL);
    const guint32 *indices = dio_bytes_elements(surface->triangles, sizeof(guint32), NULL);
    const gsize n = dio_surface_count_triangles(surface);
    Findings found = {0};

    for (gsize i = 0; i < n && !found.survives; i++) {
        DioVec3 p[3];
        guint outside = G_MAXUINT;

        if (*subject->budget == 0)
            return (Findings){TRUE, TRUE, TRUE, TRUE};
        --*subject->budget;
        for (gsize c = 0; c < 3; c++) {
            p[c] = dio_mat4_transform_point(
                to_eye, dio_vec3_from_floats(&positions[(gsize) indices[i * 3 + c] * 3]));
            outside &= find_outside(view, p[c]);
        }
        if (outside)
            continue;

        const DioVec3 normal = dio_vec3_cross(dio_vec3_sub(p[1], p[0]), dio_vec3_sub(p[2], p[0]));
        const double towards = view->orthographic ? normal.z : -dio_vec3_dot(normal, p[0]);
        const gboolean is_front = (towards > 0) != clockwise;

        found.in_view = TRUE;
        found.has_area |= dio_vec3_dot(normal, normal) > 0;
        found.faces_eye |= towards != 0;
        found.survives =
            towards != 0 && (!culls || culled == (is_front ? DIO_FACE_BACK : DIO_FACE_FRONT));
    }
    return found;
}

static DioVerdict judge_shape(const DioSubject *subject, const DioMat4 *world)
{
    const DioSurface *surface = subject->part->surface;
    const DioState *state = subject->state;
    const DioView *view = subject->visit->view;
    const DioBound bound = dio_bound_transform(dio_aabb_to_bound(&surface->box), world);
    const DioPolygonMode *fill = dio_state_get(state, &dio_polygon_mode_type);
    const gboolean outlined =
        fill && (fill->front != DIO_FILL_SOLID || fill->back != DIO_FILL_SOLID);
    const DioVerdict outside = {DIO_REASON_OUTSIDE, _("It is outside the view.")};
    DioMat4 to_eye;

    if (dio_aabb_is_empty(&surface->box))
        return (DioVerdict){DIO_REASON_EMPTY, _("Its geometry has nothing to draw.")};
    if (!dio_view_may_see(view, bound))
        return outside;
    if (surface->points && g_bytes_get_size(surface->points) > 0)
        return (DioVerdict){0};

    dio_mat4_multiply(&view->world_to_eye, world, &to_eye);
    const Findings found = surface->lines && g_bytes_get_size(surface->lines) > 0
                               ? (Findings){TRUE, bound.radius > 0, TRUE, TRUE}
                               : examine_triangles(subject, &to_eye);
    if (!found.in_view)
        return outside;
    if (!found.has_area)
        return (DioVerdict){DIO_REASON_ZERO_SCALE, _("It has no area: its size is zero.")};
    if (!found.faces_eye && !outlined)
        return (DioVerdict){DIO_REASON_BACK_FACING, _("It is flat, and seen exactly edge on.")};
    if (!found.survives && found.faces_eye) {
        const DioCullFace *cull = dio_state_get(state, &dio_cull_face_type);
        return (DioVerdict){DIO_REASON_BACK_FACING,
                            !cull || cull->face == DIO_FACE_BACK
                                ? _("It is back-facing from here, and face culling is on.")
                                : _("Face culling removes every face that is turned this way.")};
    }
    if (!outlined && bound.radius * 4 < dio_view_get_pixel_size(view, bound.center))
        return (DioVerdict){DIO_REASON_TOO_SMALL, _("It is smaller than a pixel from here.")};
    return (DioVerdict){0};
}

/* The least and the greatest alpha that it can have. */
static DioRange find_untextured_alpha(const DioSurface *surface, const DioState *state)
{
    const DioMaterial *material = dio_state_get_classic_material(state);
    gsize n;
    const float *colors = dio_bytes_elements(surface->colors, 4 * sizeof(float), &n);

    if (n > 0 && dio_state_shows_vertex_colors(state)) {
        DioRange range = {colors[3], colors[3]};
        for (gsize i = 1; i < n; i++)
            range =
                (DioRange){MIN(range.min, colors[i * 4 + 3]), MAX(range.max, colors[i * 4 + 3])};
        return range;
    }
    if (!material)
        return (DioRange){1, 1};

    DioMaterialSide back;
    dio_material_get_back(material, &back);
    return (DioRange){MIN(material->front.diffuse.a, back.diffuse.a),
                      MAX(material->front.diffuse.a, back.diffuse.a)};
}

static DioRange find_physical_alpha(const DioPhysicalMaterial *material, DioRange vertices)
{
    const DioTexture *map = dio_map_get_texture(&material->maps[DIO_MAP_BASE_COLOR]);
    const DioImage *image = map ? dio_texture_get_image(map, NULL) : NULL;
    const double own = material->base_color.a;

    if (material->alpha_mode == DIO_ALPHA_OPAQUE)
        return (DioRange){1, 1};
    if (image && dio_image_is_translucent(image))
        return (DioRange){0, dio_image_is_clear(image) ? 0 : vertices.max * own};
    return (DioRange){vertices.min * own, vertices.max * own};
}

DioRange dio_find_alpha(const DioSurface *surface, const DioState *state)
{
    const DioPhysicalMaterial *physical = dio_state_get_physical_material(state);
    DioRange range = find_untextured_alpha(surface, state);

    if (physical)
        return find_physical_alpha(physical, range);
    for (guint unit = 0; unit < DIO_N_UNITS; unit++) {
        const DioTexture *texture = dio_state_get_at(state, &dio_texture_type, unit);
        const DioTexEnv *env = dio_state_get_at(state, &dio_tex_env_type, unit);
        DioMode mode;

        if (!texture || !dio_attribute_get_modes(DIO_OBJECT(texture), unit, &mode) ||
            !dio_state_is_on(state, mode))
            continue;

        const gboolean is_drawn = dio_texture_get_camera(texture) != NULL;
        const DioImage *image = is_drawn ? NULL : dio_texture_get_image(texture, NULL);
        if ((image || is_drawn) && env && env->mode != DIO_ENV_MODULATE)
            range = (DioRange){0, 1};
        else if (is_drawn)
            range.min = 0;
        else if (image && dio_image_is_translucent(image))
            range = (DioRange){0, dio_image_is_clear(image) ? 0 : range.max};
    }
    return range;
}

gboolean dio_alpha_may_pass(DioCompareFunction function, double reference, DioRange alpha)
{
    const gboolean less = alpha.min < reference;
    const gboolean greater = alpha.max > reference;
    const gboolean equal = alpha.min <= reference && reference <= alpha.max;

    /* OpenGL numbers its comparisons so that each of the three outcomes is one bit. */
    return (function & ((less ? DIO_COMPARE_LESS : 0) | (equal ? DIO_COMPARE_EQUAL : 0) |
                        (greater ? DIO_COMPARE_GREATER : 0))) != 0;
}

static gboolean is_all_lines(const DioSurface *surface, const DioState *state)
{
    const DioPolygonMode *fill = dio_state_get(state, &dio_polygon_mode_type);

    return !(surface->points && g_bytes_get_size(surface->points) > 0) &&
           (dio_surface_count_triangles(surface) > 0
                ? fill && fill->front == DIO_FILL_LINE && fill->back == DIO_FILL_LINE
                : surface->lines && g_bytes_get_size(surface->lines) > 0);
}

static DioVerdict judge_tests(const DioSurface *surface, const DioState *state)
{
    const DioColorMask *mask = dio_state_get(state, &dio_color_mask_type);
    const DioDepth *depth = dio_state_get(state, &dio_depth_type);
    const DioLogicOp *logic = dio_state_get(state, &dio_logic_op_type);
    const DioLineStipple *stipple = dio_state_get(state, &dio_line_stipple_type);

    if (mask && !mask->red && !mask->green && !mask->blue)
        return (DioVerdict){DIO_REASON_DISCARDED, _("The colour mask lets no colour through.")};
    if (depth && depth->function == DIO_COMPARE_NEVER &&
        dio_state_is_on(state, DIO_MODE_DEPTH_TEST))
        return (DioVerdict){DIO_REASON_DISCARDED, _("The depth test never passes.")};
    if (logic && logic->operation == DIO_LOGIC_NOOP && dio_state_is_on(state, DIO_MODE_LOGIC_OP))
        return (DioVerdict){DIO_REASON_DISCARDED,
                            _("Its logical operation keeps the picture as it is.")};
    if (stipple && stipple->pattern == 0 && dio_state_is_on(state, DIO_MODE_LINE_STIPPLE) &&
        is_all_lines(surface, state))
        return (DioVerdict){DIO_REASON_DISCARDED,
                            _("It is all lines, and the pattern of its line stipple is 0.")};
    return (DioVerdict){0};
}

static DioVerdict judge_alpha(const DioSurface *surface, const DioState *state)
{
    const DioAlphaFunc *test = dio_state_get(state, &dio_alpha_func_type);
    const DioBlendFunc *blend = dio_state_get(state, &dio_blend_func_type);
    const gboolean fades =
        dio_state_get_bin(state, NULL) == DIO_BIN_DEPTH_SORTED ||
        (dio_state_is_on(state, DIO_MODE_BLEND) && !dio_state_is_on(state, DIO_MODE_LOGIC_OP) &&
         (!blend || (blend->source == DIO_BLEND_SRC_ALPHA &&
                     (blend->destination == DIO_BLEND_ONE_MINUS_SRC_ALPHA ||
                      blend->destination == DIO_BLEND_ONE))));

    if (!dio_state_is_on(state, DIO_MODE_ALPHA_TEST))
        test = NULL;

    const DioPhysicalMaterial *physical = dio_state_get_physical_material(state);
    const DioAlphaFunc cutoff = {.function = DIO_COMPARE_GEQUAL,
                                 .reference = physical ? physical->alpha_cutoff : 0};
    if (physical && physical->alpha_mode == DIO_ALPHA_MASK)
        test = &cutoff;
    if (!fades && !test)
        return (DioVerdict){0};

    const DioRange alpha = dio_find_alpha(surface, state);
    if (fades && alpha.max < VISIBLE_ALPHA)
        return (DioVerdict){DIO_REASON_TRANSPARENT, _("It is wholly transparent: its alpha is 0.")};
    if (test && !dio_alpha_may_pass(test->function, test->reference, alpha))
        return (DioVerdict){DIO_REASON_TRANSPARENT,
                            _("It is transparent: it fails the alpha test.")};
    return (DioVerdict){0};
}

static gboolean is_lost_in_fog(const DioSurface *surface, const DioState *state,
                               const DioMat4 *world, const DioView *view)
{
    const DioFog *fog = dio_state_get(state, &dio_fog_type);

    if (!fog || !dio_state_is_on(state, DIO_MODE_FOG))
        return FALSE;

    const DioColor behind = state->context->background;
    const DioBound bound = dio_bound_transform(dio_aabb_to_bound(&surface->box), world);
    const double depth =
        MAX(-dio_mat4_transform_point(&view->world_to_eye, bound.center).z - bound.radius, 0);
    const gboolean thick =
        fog->mode == DIO_FOG_LINEAR
            ? fog->start < fog->end && depth >= fog->end
            : exp(-pow(fog->density * depth, fog->mode == DIO_FOG_EXP2 ? 2 : 1)) < VISIBLE_ALPHA;

    return thick && dio_vec3_distance(dio_vec3(behind.r, behind.g, behind.b),
                                      dio_vec3(fog->color.r, fog->color.g, fog->color.b)) < 0.01;
}

/* Of what lies in the XY plane of @world. */
static gboolean is_edge_on(const DioMat4 *world, const DioView *view)
{
    DioMat4 to_eye;

    dio_mat4_multiply(&view->world_to_eye, world, &to_eye);
    const DioVec3 normal = dio_vec3_cross(dio_mat4_column(&to_eye, 0), dio_mat4_column(&to_eye, 1));
    const DioVec3 sight = view->orthographic ? dio_vec3(0, 0, 1) : dio_mat4_column(&to_eye, 3);
    return fabs(dio_vec3_dot(normal, sight)) <
           1e-9 * dio_vec3_length(normal) * dio_vec3_length(sight);
}

static DioVerdict judge_text(const DioPart *part, const DioView *view)
{
    if (part->surface->n_vertices == 0)
        return (DioVerdict){DIO_REASON_EMPTY, _("Its text is empty.")};
    if (part->color->a <= 0)
        return (DioVerdict){DIO_REASON_TRANSPARENT, _("Its colour is wholly transparent.")};
    if (dio_mat4_max_scale(part->matrix) == 0)
        return (DioVerdict){DIO_REASON_ZERO_SCALE, _("Its size is zero.")};
    if (part->shows && is_edge_on(part->matrix, view))
        return (DioVerdict){DIO_REASON_BACK_FACING, _("It is flat, and seen exactly edge on.")};
    return part->shows ? (DioVerdict){0}
                       : (DioVerdict){DIO_REASON_OUTSIDE, _("It is outside the view.")};
}

/* An effect draws it again as opaque lines, under a culling of its own. */
static gboolean spares_coats(DioReasonKind kind)
{
    return kind == DIO_REASON_BACK_FACING || kind == DIO_REASON_TRANSPARENT ||
           kind == DIO_REASON_TOO_SMALL;
}

DioVerdict dio_judge_part(const DioSubject *subject)
{
    const DioPart *part = subject->part;
    const DioState *state = subject->state;
    const DioView *view = subject->visit->view;

    if (part->role != DIO_ROLE_SURFACE)
        return judge_text(part, view);
    if (part->is_fleeting && (!part->shows || part->surface->n_vertices == 0))
        return (DioVerdict){DIO_REASON_EMPTY, _("None of it shows from here at this time.")};
    if (!part->shows)
        return (DioVerdict){DIO_REASON_MASK, _("The mask of its geometry is 0.")};

    DioMat4 placed;
    const DioMat4 *world = dio_surface_place(part->surface, part->matrix, &placed);
    const DioProgramPowers powers = dio_state_get_program_powers(state);
    DioVerdict verdict = judge_tests(part->surface, state);

    if (!verdict.message && !(powers & DIO_PROGRAM_PAINTS))
        verdict = judge_alpha(part->surface, state);
    if (!verdict.message && !(powers & DIO_PROGRAM_MOVES))
        verdict = judge_shape(subject, world);
    if (!verdict.message && !powers && is_lost_in_fog(part->surface, state, world, view))
        return (DioVerdict){DIO_REASON_FOG, _("It is deep in a fog of the background’s colour.")};
    return spares_coats(verdict.kind) && dio_path_find_coating(subject->path) ? (DioVerdict){0}
                                                                              : verdict;
}
