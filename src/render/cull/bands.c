#include "render/cull/bands.h"

#include "scene/nodes/lod.h"

/* A node with more below it is better served by a cell. */
#define MAX_NODES 256
#define SLACK 1e-6
#define UNSHARED (DIO_TRAIT_UNBOUNDED | DIO_TRAIT_LIGHT | DIO_TRAIT_PLANES | DIO_TRAIT_COPIES)

typedef struct {
    GArray *margins; /* of DioRange */
    guint budget;
} Survey;

static gboolean add_margins(Survey *self, const DioLod *lod, const DioMat4 *world)
{
    const DioVec3 center = lod->use_center ? lod->center : lod->group.node.bound.center;
    const double offset = dio_vec3_length(dio_mat4_transform_point(world, center));
    DioMat4 inverse;

    if (lod->measure != DIO_LOD_DISTANCE || !dio_mat4_invert(world, &inverse))
        return FALSE;

    const double least = (1 - SLACK) / dio_mat4_max_scale(&inverse);
    const double most = (1 + SLACK) * dio_mat4_max_scale(world);
    for (guint i = 0; i < 2 * lod->group.children.length; i++) {
        const DioVec2 range = dio_lod_get_range(lod, i / 2);
        const double end = i % 2 ? range.y : range.x;

        if (end > 0)
            g_array_append_vals(self->margins,
                                &(DioRange){end * least - offset, end * most + offset}, 1);
    }
    return TRUE;
}

/* FALSE if more than the distance decides which levels show. */
static gboolean survey(Survey *self, DioNode *node, const DioMat4 *world)
{
    const DioLinks *children = dio_node_get_children(node);
    const gboolean is_lod = node->object.type == &dio_lod_type;

    /* Recording gives up at whatever else depends on the view. */
    if (!(node->traits & DIO_TRAIT_VIEW_DEPENDENT) ||
        (!is_lod && dio_node_has_own(node, DIO_TRAIT_VIEW_DEPENDENT)))
        return TRUE;
    if (children->length > self->budget ||
        (is_lod && !add_margins(self, (const DioLod *) node, world)))
        return FALSE;
    self->budget -= children->length;
    for (guint i = 0; i < children->length; i++) {
        DioMat4 inner = *world;

        dio_node_place(node, i, NULL, &inner);
        if (!survey(self, dio_links_target(children, i), &inner))
            return FALSE;
    }
    return TRUE;
}

static int compare_margins(gconstpointer a, gconstpointer b)
{
    const double x = ((const DioRange *) a)->min, y = ((const DioRange *) b)->min;
    return (x > y) - (x < y);
}

static void clear_band(gpointer data)
{
    g_clear_pointer(&((DioBand *) data)->items, g_array_unref);
}

GArray *dio_bands_new(DioNode *node, gboolean forces_lod)
{
    g_autoptr(GArray) margins = g_array_new(FALSE, FALSE, sizeof(DioRange));
    GArray *self = g_array_new(FALSE, FALSE, sizeof(DioBand));
    double from = 0;

    g_array_set_clear_func(self, clear_band);
    if (node->traits & UNSHARED ||
        (!forces_lod && !survey(&(Survey){margins, MAX_NODES}, node, &dio_mat4_identity)))
        return self;

    g_array_sort(margins, compare_margins);
    for (guint i = 0; i < margins->len; i++) {
        const DioRange margin = g_array_index(margins, DioRange, i);

        if (margin.min > from)
            g_array_append_vals(self, &(DioBand){{from, margin.min}}, 1);
        from = MAX(from, margin.max);
    }
    g_array_append_vals(self, &(DioBand){{from, HUGE_VAL}}, 1);
    return self;
}

static void record(DioBand *self, const DioCuller *culler, DioNode *node, DioStateNode *state)
{
    const double distance = MIN((self->span.min + self->span.max) / 2, 2 * self->span.min + 1);
    DioCuller seer = *culler;
    DioView view;

    dio_view_init(&view, dio_vec3(distance, 0, 0), dio_vec3(0, 0, 0), dio_vec3(0, 0, 1), 45, 1, 1);
    seer.view = &view;
    self->is_recorded = TRUE;
    self->items = g_array_new(FALSE, FALSE, sizeof(DioChunkItem));
    if (!dio_culler_record(&seer, node, state, MAX_NODES, self->items))
        clear_band(self);
}

const DioBand *dio_bands_find(GArray *self, DioRange distances, const DioCuller *culler,
                              DioNode *node, DioStateNode *state)
{
    for (guint i = 0; i < self->len; i++) {
        DioBand *band = &g_array_index(self, DioBand, i);

        if (band->span.min <= distances.min && distances.max <= band->span.max) {
            if (!band->is_recorded)
                record(band, culler, node, state);
            return band;
        }
    }
    return NULL;
}
