#include "edit/compose/lod.h"

#include "edit/compose/references.h"
#include "edit/compose/uses.h"
#include "edit/placement.h"
#include "scene/nodes/proxy.h"
#include "scene/walk/census.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

/* In radii: where the finest level ends. */
#define FIRST_SWITCH 20
#define STEP 3
/* Where the coarsest ends: far beyond any camera, however small the model is. */
#define ENDLESS 1e9

typedef struct {
    DioPath *path;
    char *stem; /* NULL without a level in its name */
    double rank;
    guint order;
} Level;

char *dio_lod_split_name(const char *name, int *level)
{
    g_autoptr(GRegex) pattern =
        g_regex_new("^(.+)[-_. ]lod[-_ ]?([0-9]{1,3})$", G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    if (!name || !g_regex_match(pattern, name, 0, &match))
        return NULL;

    g_autofree char *digits = g_match_info_fetch(match, 2);
    *level = (int) strtol(digits, NULL, 10);
    return g_match_info_fetch(match, 1);
}

/* To two digits, as someone would type it. */
static double round_off(double number)
{
    const double power = floor(log10(number)) - 1, unit = pow(10, fabs(power));
    return power < 0 ? round(number * unit) / unit : round(number / unit) * unit;
}

gboolean dio_edit_spread_ranges(DioDocument *self, DioLod *lod, GError **error)
{
    const DioLinks *children = &lod->group.children;
    const DioBound bound = dio_node_get_bound(DIO_NODE(lod));
    const double radius = bound.radius > 0 ? bound.radius : 1;
    DioVec2 range = {0, 0};

    for (guint i = 0; i < children->length; i++) {
        const double end = round_off(radius * FIRST_SWITCH * pow(STEP, MIN(i, 50)));

        range = (DioVec2){range.y, i + 1 < children->length ? end : MAX(1000 * end, ENDLESS)};
        if (!dio_edit_set_named(self, dio_links_at(children, i)->use, "range",
                                &DIO_VALUE(VEC2, .vec2 = range), error))
            return FALSE;
    }
    return TRUE;
}

static double *get_end(DioVec2 *range, guint end)
{
    return end ? &range->y : &range->x;
}

/* The @end of a level has moved @from one figure @to another. Those that began there follow, and
 * where one is overtaken, so do those beyond it. */
static gboolean push_neighbours(DioDocument *self, const DioLodUse *moved, guint end, double from,
                                double to, GError **error)
{
    const DioLinks *levels = dio_node_get_children(DIO_NODE(moved->use.link->owner));

    for (guint round = 0; round < levels->length && from != to; round++) {
        double next = to;

        for (guint i = 0; i < levels->length; i++) {
            DioLodUse *use = (DioLodUse *) dio_links_at(levels, i)->use;
            DioVec2 range = use->range;

            if (use == moved || *get_end(&range, !end) != from)
                continue;
            *get_end(&range, !end) = to;
            if (range.x > range.y) {
                next = *get_end(&range, end);
                *get_end(&range, end) = to;
            }
            if (!dio_edit_set_named(self, use, "range", &DIO_VALUE(VEC2, .vec2 = range), error))
                return FALSE;
        }
        from = next;
    }
    return TRUE;
}

gboolean dio_edit_join_ranges(DioDocument *self, DioLodUse *use, DioVec2 before, GError **error)
{
    const DioVec2 now = use->range;

    /* An end that is typed past the other one takes its neighbour only that far. */
    return push_neighbours(self, use, 0, before.x, MIN(now.x, MAX(now.y, before.x)), error) &&
           push_neighbours(self, use, 1, before.y, MAX(now.y, MIN(now.x, before.y)), error);
}

/* By its own name, its file's, or that of its only child. */
static char *find_stem(DioNode *node, int *level)
{
    char *stem = dio_lod_split_name(node->object.name, level);

    if (!stem && dio_object_is_a(node, &dio_proxy_type) && ((DioProxy *) node)->file) {
        g_autofree char *name = dio_file_get_stem(((DioProxy *) node)->file);
        return dio_lod_split_name(name, level);
    }
    if (!stem && dio_object_is_a(node, &dio_transform_type) &&
        dio_node_get_children(node)->length == 1)
        return find_stem(dio_links_target(dio_node_get_children(node), 0), level);
    return stem;
}

static void level_clear(gpointer data)
{
    Level *self = data;

    dio_path_unref(self->path);
    g_free(self->stem);
}

static int compare_levels(gconstpointer a, gconstpointer b)
{
    const Level *first = a, *second = b;
    const int by_stem = g_strcmp0(first->stem, second->stem);

    if (by_stem != 0)
        return by_stem;
    return first->rank != second->rank ? (first->rank < second->rank ? -1 : 1)
                                       : (int) first->order - (int) second->order;
}

/* Sorted, so that the levels of one LOD are neighbours. */
static GArray *rank_levels(const GPtrArray *paths, gboolean needs_names)
{
    GArray *levels = g_array_new(FALSE, FALSE, sizeof(Level));

    g_array_set_clear_func(levels, level_clear);
    for (guint i = 0; i < paths->len; i++) {
        int number;
        char *stem = find_stem(dio_path_get_node(paths->pdata[i]), &number);
        if (stem)
            g_array_append_val(levels, ((Level){dio_path_ref(paths->pdata[i]), stem, number, i}));
    }

    const gboolean by_triangles = levels->len < 2 && !needs_names;
    if (by_triangles)
        g_array_set_size(levels, 0);
    for (guint i = 0; by_triangles && i < paths->len; i++) {
        DioCensus census;
        dio_census_take(&census, dio_path_get_node(paths->pdata[i]), &dio_mat4_identity);
        g_array_append_val(
            levels, ((Level){dio_path_ref(paths->pdata[i]), NULL, -(double) census.triangles, i}));
    }
    g_array_sort(levels, compare_levels);
    return levels;
}

/* Models that were laid out side by side share the origin of their files, so two Transforms are
 * brought to one place; anything else is centred. */
static gboolean superimpose(DioDocument *self, DioNode *finest, DioLink *link, GError **error)
{
    DioNode *node = DIO_NODE(link->target);
    const DioBound target = dio_node_get_bound(finest), own = dio_node_get_bound(node);
    DioVec3 shift = dio_vec3_sub(target.center, own.center);
    DioMat4 matrix;

    if (target.radius < 0 || own.radius < 0 ||
        dio_vec3_length(shift) < MAX(target.radius, own.radius) / 2)
        return TRUE;
    if (dio_object_is_a(finest, &dio_transform_type) &&
        dio_object_is_a(node, &dio_transform_type)) {
        const DioVec3 by_origins = dio_vec3_sub(((DioTransform *) finest)->translation,
                                                ((DioTransform *) node)->translation);
        if (dio_vec3_distance(by_origins, shift) < target.radius / 2)
            shift = by_origins;
    }

    dio_mat4_from_translation(shift, &matrix);
    DioNode *moved = dio_edit_premultiply(self, node, node->object.n_users == 1, &matrix, error);
    return moved && (moved == node || dio_edit_replace(self, link, moved, error));
}

/* Where the LOD goes: below a Transform that only places a shared node, so that it can stand for
 * that node everywhere. Returns one reference. */
static DioPath *find_site(const Level *levels, guint count)
{
    DioPath *finest = levels[0].path;
    const DioLinks *below = dio_node_get_children(dio_path_get_node(finest));
    DioLink *link = below->length == 1 ? dio_links_at(below, 0) : NULL;
    gboolean descends = link && link->target->n_users > 1 && finest->link->target->n_users == 1 &&
                        dio_object_is_a(finest->link->target, &dio_transform_type);

    /* Levels that are placings of one node would come to hold themselves. */
    for (guint i = 1; descends && i < count; i++)
        descends = dio_object_may_link(link->target, dio_group_children_field(),
                                       levels[i].path->link->target, NULL);
    return descends ? dio_path_new_child(finest, link) : dio_path_ref(finest);
}

/* Returns one reference to the path of the LOD. */
static DioPath *make_one(DioDocument *self, const Level *levels, guint count, GError **error)
{
    g_autoptr(DioPath) first = find_site(levels, count);
    DioLod *lod = dio_edit_create(self, &dio_lod_type);
    DioLink *link = dio_edit_link(self, first->link->owner, dio_link_get_field(first->link),
                                  dio_link_get_index(first->link), lod, error);
    if (!link)
        return NULL;

    g_autoptr(DioPath) path = dio_path_new_child(first->parent, link);
    g_autofree char *name =
        dio_document_make_name(self, levels[0].stem ? levels[0].stem : _(dio_lod_type.label));
    const DioLinks *children = &lod->group.children;

    for (guint i = 0; i < count; i++) {
        if (!dio_edit_drop(self, i == 0 ? &first : &levels[i].path, 1, path, DIO_APPEND,
                           DIO_DROP_MOVE, error) ||
            !superimpose(self, dio_links_target(children, 0), dio_links_at(children, i), error))
            return NULL;
    }
    if (!dio_edit_set_named(self, lod, "name", &DIO_VALUE_STRING(name), error) ||
        !dio_edit_spread_ranges(self, lod, error) ||
        !dio_edit_spread_lod(self, dio_links_target(children, 0), DIO_NODE(lod), error))
        return NULL;
    return g_steal_pointer(&path);
}

static gboolean make_all(DioDocument *self, const GArray *levels, GError **error)
{
    g_autoptr(GPtrArray) made = dio_paths_new();

    for (guint first = 0, count; first < levels->len; first += count) {
        const Level *set = &g_array_index(levels, Level, first);

        for (count = 1; first + count < levels->len && g_strcmp0(set->stem, set[count].stem) == 0;)
            count++;
        DioPath *path = count > 1 ? make_one(self, set, count, error) : NULL;
        if (path)
            g_ptr_array_add(made, path);
        else if (count > 1)
            return FALSE;
    }
    if (made->len == 0)
        return dio_fail(error, DIO_ERROR_REFUSED,
                        _("Select two or more levels, or a group of nodes with names like "
                          "“house_lod0” and “house_lod1”"));
    dio_selection_set(dio_document_get_selection(self), (DioPath **) made->pdata, made->len);
    return TRUE;
}

gboolean dio_edit_make_lod(DioDocument *self, const GPtrArray *paths, GError **error)
{
    g_autoptr(GPtrArray) children = dio_paths_new();

    if (paths->len < 2) {
        g_autoptr(DioPath) parent = paths->len ? dio_path_ref(paths->pdata[0])
                                               : dio_path_new_root(dio_document_get_scene(self));
        const DioLinks *links = dio_node_get_children(dio_path_get_node(parent));

        for (guint i = 0;
             i < links->length && !dio_object_is_a(dio_path_get_node(parent), &dio_lod_type); i++)
            g_ptr_array_add(children, dio_path_new_child(parent, dio_links_at(links, i)));
    }

    g_autoptr(GPtrArray) operands =
        paths->len < 2 && children->len == 0
            ? dio_paths_new()
            : dio_edit_get_operands(self, paths->len < 2 ? children : paths, error);
    if (!operands)
        return FALSE;

    g_autoptr(GArray) levels = rank_levels(operands, paths->len < 2);
    dio_document_begin(self, _("Make LOD"));
    return dio_document_end(self, make_all(self, levels, error));
}
