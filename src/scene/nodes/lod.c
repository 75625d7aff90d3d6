#include "scene/nodes/lod.h"

#include "scene/explain/lod-gaps.h"
#include "scene/nodes/proxy.h"
#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>

/* A range that ends here does not end. */
#define FAR_AWAY 1e9
/* Of a 3D tile: the pixels across it for each texel, and how much earlier that may refine it. */
#define MAX_MAGNIFICATION 2
#define MAX_HASTE 8

static const DioField use_fields[] = {
    {DIO_FIELD("range", VEC2, DioLodUse, range), .label = N_("Range"),
     .tooltip = N_("It shows from the first figure up to, but not at, the second"),
     .keys = dio_range_components, .initial = {0, FAR_AWAY}},
    {0},
};

const DioType dio_lod_use_type = {
    DIO_TYPE("LodUse", DioLodUse, &dio_use_type),
    .label = N_("LOD Use"),
    .description = N_("When a level of detail shows"),
    .icon = "dio-lod-symbolic",
    .fields = use_fields,
    .flags = DIO_TYPE_INTERNAL,
};

static const DioChoice measures[] = {
    {"distance", N_("Distance")},
    {"pixel-size", N_("Size on Screen")},
    {NULL},
};

static const DioField fields[] = {
    {DIO_FIELD("measure", ENUM, DioLod, measure), .label = N_("Measure"),
     .tooltip = N_("What the ranges are of: local units from the eye, or pixels across"),
     .effect = DIO_EFFECT_BOUNDS, .choices = measures},
    {DIO_FIELD("use-center", BOOL, DioLod, use_center), .label = N_("Own Centre"),
     .tooltip = N_("Measure to the centre below, not to the middle of the children"),
     .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("center", VEC3, DioLod, center), .label = N_("Centre"),
     .tooltip = N_("The point that distance is measured to"), .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_METRES},
    {DIO_FIELD("radius", DOUBLE, DioLod, radius), .label = N_("Radius"),
     .tooltip = N_("With its own centre and above 0, the size that it is taken to have"),
     .effect = DIO_EFFECT_BOUNDS, .unit = DIO_UNIT_METRES, .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("paged", BOOL, DioLod, paged), .label = N_("Paged"),
     .tooltip = N_("Read the files of its proxies only when they are wanted, and show the level "
                   "before until then"),
     .effect = DIO_EFFECT_BOUNDS, .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("from-nearest", BOOL, DioLod, from_nearest), .label = N_("From Nearest Point"),
     .tooltip = N_("Take its size on screen at the distance of its nearest point, as 3D Tiles do, "
                   "and refine early where its pictures would blur"),
     .effect = DIO_EFFECT_BOUNDS, .flags = DIO_FIELD_ADVANCED},
    {0},
};

static DioVec3 get_center(const DioLod *self)
{
    return self->use_center ? self->center : self->group.node.bound.center;
}

double dio_lod_measure(const DioLod *self, const DioView *view, const DioMat4 *world)
{
    const DioBound *bound = &self->group.node.bound;
    const DioVec3 center = get_center(self);
    if (self->measure == DIO_LOD_PIXEL_SIZE) {
        const DioBound seen = dio_bound_transform(
            (DioBound){center,
                       self->use_center && self->radius > 0 ? self->radius : MAX(bound->radius, 0)},
            world);
        return self->from_nearest
                   ? dio_view_measure_nearest(view, seen, 1e-6) * MAX(self->haste, view->fineness)
                   : 2 * seen.radius / dio_view_get_pixel_size(view, seen.center);
    }
    /* Cramer's rule takes the offset into local units without a whole inverse. */
    const DioVec3 offset =
        dio_vec3_sub(dio_view_get_eye(view), dio_mat4_transform_point(world, center));
    const DioVec3 x = dio_mat4_column(world, 0), y = dio_mat4_column(world, 1),
                  z = dio_mat4_column(world, 2);
    const DioVec3 across = dio_vec3_cross(y, z);
    const DioVec3 local = {dio_vec3_dot(offset, across), dio_vec3_dot(offset, dio_vec3_cross(z, x)),
                           dio_vec3_dot(offset, dio_vec3_cross(x, y))};
    const double volume = fabs(dio_vec3_dot(x, across));
    return volume > 0 ? dio_vec3_length(local) / volume : dio_vec3_length(offset);
}

static DioLodUse *get_use(const DioLod *self, guint index)
{
    return (DioLodUse *) dio_links_at(&self->group.children, index)->use;
}

gboolean dio_lod_pages(const DioLod *self, const DioLink *link)
{
    return self->paged && link->use &&
           ((self->use_center && self->radius > 0) ||
            (self->group.children.length > 0 && link != dio_links_at(&self->group.children, 0)));
}

guint dio_lod_count_base(const DioLod *self)
{
    const guint count = self->group.children.length;

    if (count == 0)
        return 0;

    /* A lone level that shows only from near is not missed from afar. */
    const DioLodUse *first = get_use(self, 0);
    const gboolean shows_from_afar =
        self->measure == DIO_LOD_PIXEL_SIZE ? first->range.x <= 0 : first->range.y >= FAR_AWAY;
    return first->level_end < count || shows_from_afar ? first->level_end : 0;
}

double dio_lod_get_level_measure(const DioLod *self, guint level)
{
    const guint count = self->group.children.length;
    guint first = 0;

    if (level == DIO_FINEST_LEVEL || count == 0)
        return self->finest;
    for (; level > 0 && get_use(self, first)->level_end < count; level--)
        first = get_use(self, first)->level_end;

    const DioVec2 range = dio_lod_get_range(self, first);
    return self->measure == DIO_LOD_PIXEL_SIZE ? range.x : nextafter(range.y, range.x);
}

gboolean dio_lod_adds(const DioLod *self)
{
    const guint count = self->group.children.length;

    return self->paged && count > 0 && get_use(self, 0)->level_end < count &&
           dio_lod_wants(self, 0, self->finest);
}

static gboolean is_missing(const DioNode *child)
{
    return child->object.type == &dio_proxy_type && dio_node_has_own(child, DIO_TRAIT_MISSING);
}

/* Fills the caches of the uses. Returns whether any child is absent. */
static gboolean find_gaps(DioLod *self)
{
    const DioLinks *children = &self->group.children;
    guint present = G_MAXUINT;
    gboolean has_gaps = FALSE;

    for (guint first = 0, end = 0; first < children->length; first = end) {
        const DioVec2 range = dio_lod_get_range(self, first);
        gboolean is_pending = FALSE;

        for (; end < children->length && dio_lod_get_range(self, end).x == range.x &&
               dio_lod_get_range(self, end).y == range.y;
             end++)
            is_pending |=
                (DIO_NODE(dio_links_target(children, end))->traits & DIO_TRAIT_PENDING) != 0;
        for (guint i = first; i < end; i++) {
            DioLodUse *use = get_use(self, i);

            use->level_end = end;
            use->is_pending = is_pending;
            use->is_absent = is_pending || is_missing(dio_links_target(children, i));
            present = use->is_absent ? present : i;
            use->stand_in = MIN(present, i);
            has_gaps |= use->is_absent;
        }
    }
    return has_gaps;
}

static gboolean shows_at(const DioLod *self, guint index, double measure)
{
    const gboolean is_wanted = dio_lod_wants(self, index, measure);

    if (!self->has_gaps)
        return is_wanted;

    /* A level that replaces another does so only when it is whole. */
    const DioLodUse *use = get_use(self, index);
    if (is_wanted)
        return !use->is_pending || dio_lod_wants(self, use->stand_in, measure);
    if (use->is_absent)
        return FALSE;
    /* These are the children that it stands in for. */
    for (guint i = use->level_end; i < self->group.children.length && get_use(self, i)->is_absent;
         i++)
        if (dio_lod_wants(self, i, measure))
            return TRUE;
    return FALSE;
}

static gboolean shows(const DioNode *node, guint index, const DioView *view, const DioMat4 *world)
{
    const DioLod *self = (const DioLod *) node;
    return !view || shows_at(self, index, dio_lod_measure(self, view, world));
}

static gboolean shows_level(const DioNode *node, guint index, guint level)
{
    const DioLod *self = (const DioLod *) node;

    if (level == DIO_FINEST_LEVEL || self->paged)
        return shows_at(self, index, dio_lod_get_level_measure(self, level));
    return index == MIN(level, self->group.children.length - 1);
}

static gboolean get_reach(const DioNode *node, DioBound *out)
{
    const DioLod *self = (const DioLod *) node;

    *out = (DioBound){get_center(self), 0};
    for (guint i = 0; i < self->group.children.length; i++)
        out->radius = MAX(out->radius, dio_lod_get_range(self, i).y);
    return self->measure == DIO_LOD_DISTANCE;
}

static char *explain_choice(const DioNode *node, guint index, const DioView *view,
                            const DioMat4 *world, const char *name, const char *child)
{
    const DioLod *self = (const DioLod *) node;
    const DioVec2 range = dio_lod_get_range(self, index);

    if (self->has_gaps && dio_lod_wants(self, index, dio_lod_measure(self, view, world)))
        return g_strdup_printf(
            _("“%s” in “%s” is not loaded whole yet, so the level before stands in."), child, name);

    g_autofree char *from = dio_lod_describe(self, range.x, world);
    g_autofree char *to = dio_lod_describe(self, range.y, world);
    g_autofree char *now =
        dio_lod_describe(self, round(dio_lod_measure(self, view, world) * 100) / 100, world);

    return g_strdup_printf(
        self->measure == DIO_LOD_PIXEL_SIZE
            ? _("The LOD range of “%s” in “%s” is %s to %s, and its size on screen is %s.")
            : _("The LOD range of “%s” in “%s” is %s to %s, and the distance is %s."),
        child, name, from, to, now);
}

static double find_finest(const DioLod *self)
{
    const gboolean by_size = self->measure == DIO_LOD_PIXEL_SIZE;
    double finest = by_size ? -HUGE_VAL : HUGE_VAL;

    for (guint i = 0; i < self->group.children.length; i++) {
        const DioVec2 range = dio_lod_get_range(self, i);
        if (range.x < range.y && range.y > 0)
            finest = by_size ? MAX(finest, range.x) : MIN(finest, MAX(range.x, 0));
    }
    return finest;
}

static double count_texels(const DioNode *child)
{
    const DioScene *scene = child->object.type == &dio_proxy_type
                                ? dio_proxy_get_scene((const DioProxy *) child)
                                : NULL;
    double count = 0;
    GHashTableIter iter;
    gpointer object;

    if (!scene)
        return 0;
    for (g_hash_table_iter_init(&iter, dio_scene_get_graph(scene)->rolls[DIO_ROLL_FILED]);
         g_hash_table_iter_next(&iter, &object, NULL);) {
        const DioImage *image =
            dio_object_is_a(object, &dio_texture_type) ? dio_texture_get_image(object, NULL) : NULL;
        count += image ? (double) image->width * image->height : 0;
    }
    return count;
}

/* Some programs give a tile the size of one texel for its error, which leaves it a blur. */
static double find_haste(const DioLod *self)
{
    double texels = 0;

    for (guint i = 0; i < dio_lod_count_base(self); i++)
        texels += count_texels(dio_links_target(&self->group.children, i));
    return texels > 0 ? CLAMP(self->finest / (MAX_MAGNIFICATION * sqrt(texels)), 1, MAX_HASTE) : 1;
}

static DioBound bound(DioNode *node, DioBound children)
{
    DioLod *self = (DioLod *) node;

    self->finest = find_finest(self);
    self->has_gaps = self->paged && find_gaps(self);
    self->haste = self->paged && self->from_nearest ? find_haste(self) : 1;
    if (!self->use_center || self->radius <= 0)
        return children;
    /* Culling must never lose a child to a radius that is too small. */
    return dio_bound_union((DioBound){self->center, self->radius}, children);
}

static DioTraits traits(const DioNode *node)
{
    const DioLod *self = (const DioLod *) node;
    const guint count = self->paged ? dio_lod_count_base(self) : self->group.children.length;
    DioTraits found = 0;

    for (guint i = 0; i < count; i++)
        found |= DIO_NODE(dio_links_target(&self->group.children, i))->traits;
    return DIO_TRAIT_VIEW_DEPENDENT | (found & DIO_TRAIT_PENDING);
}

const DioType dio_lod_type = {
    DIO_TYPE("LOD", DioLod, &dio_group_type),
    .label = N_("Level of Detail"),
    .description = N_("Shows each child within a range of distances"),
    .icon = "dio-lod-symbolic",
    .fields = fields,
    .use_type = &dio_lod_use_type,
    .use_field = "children",
    .klass = &(const DioNodeClass){.children = dio_group_get_children,
                                   .shows = shows,
                                   .bound = bound,
                                   .traits = traits,
                                   .withholds = DIO_TRAIT_PENDING,
                                   .explain_choice = explain_choice,
                                   .shows_level = shows_level,
                                   .get_reach = get_reach},
};
