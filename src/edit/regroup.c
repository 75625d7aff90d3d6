/* The part of edit/structure.h that gives nodes other parents. */
#include "edit/clone.h"
#include "edit/furnish.h"
#include "edit/journal.h"
#include "edit/placement.h"
#include "scene/nodes/billboard.h"
#include "scene/nodes/lod.h"
#include "scene/state/state.h"
#include "scene/walk/census.h"

#include <glib/gi18n-lib.h>

/* The first level of a new LOD shows to this many radii, and each next one three times as far. */
#define FIRST_LEVEL_RADII 10
/* Of a model's height, what may be meant to be under the ground. */
#define FOOT_SHARE 0.2

static GPtrArray *links_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify) dio_link_unref);
}

/* The point on which @node stands when it is at @world: its origin, if that is in the lowest part
 * of its box, and otherwise the nearest thing to that. */
static DioVec3 find_foot(DioNode *node, const DioMat4 *world)
{
    DioMat4 inner = *world;
    DioCensus census;

    if (dio_object_is_a(node, &dio_transform_type))
        dio_node_place(node, 0, NULL, &inner);
    dio_census_take(&census, node, world);

    const DioVec3 origin = dio_mat4_column(&inner, 3), min = census.box.min, max = census.box.max;
    if (dio_aabb_is_empty(&census.box))
        return origin;

    const DioVec3 middle =
        min.x <= origin.x && origin.x <= max.x && min.y <= origin.y && origin.y <= max.y
            ? origin
            : dio_aabb_center(&census.box);
    const gboolean is_low = min.z <= origin.z && origin.z <= min.z + FOOT_SHARE * (max.z - min.z);
    return dio_vec3(middle.x, middle.y, is_low ? origin.z : min.z);
}

/* A new link under @parent that shows @node as it is at @world. */
static DioLink *link_in_place(DioDocument *self, DioPath *parent, DioNode *node, gboolean exclusive,
                              const DioMat4 *world, const DioLink *model, GError **error)
{
    DioNode *owner = dio_path_get_node(parent);
    DioMat4 inner, correction = dio_mat4_identity;
    dio_path_get_inner_world(parent, NULL, &inner);
    if (!dio_mat4_near(&inner, world, 0) && dio_mat4_invert(&inner, &inner))
        dio_mat4_multiply(&inner, world, &correction);

    /* Copies are placed by their origin, so the node comes to stand on that. */
    if (dio_node_get_class(owner)->get_copies) {
        DioMat4 shift;
        dio_mat4_from_translation(dio_vec3_scale(find_foot(node, &correction), -1), &shift);
        dio_mat4_multiply(&shift, &correction, &correction);
    }

    /* A billboard turns a child about the link's position, so that takes over the translation. */
    DioVec3 position = {0, 0, 0};
    const gboolean turns = dio_object_is_a(owner, &dio_billboard_type);
    if (turns) {
        DioMat4 placed = correction;
        if (dio_object_is_a(node, &dio_transform_type))
            dio_node_place(node, 0, NULL, &placed);
        position = dio_mat4_column(&placed, 3);
        dio_mat4_from_translation(dio_vec3_scale(position, -1), &placed);
        dio_mat4_multiply(&placed, &correction, &correction);
    }
    DioNode *placed = dio_edit_premultiply(self, node, exclusive, &correction, error);
    DioLink *link =
        placed ? dio_link_new_like(owner, dio_group_children_field(), placed, model) : NULL;
    if (link && turns)
        ((DioBillboardUse *) link->use)->position = position;
    return link;
}

/* @paths, with siblings together and in their parent's order. The caller owns the array. */
static GPtrArray *order_siblings(const GPtrArray *paths)
{
    g_autoptr(GHashTable) waiting = g_hash_table_new(NULL, NULL);
    GPtrArray *ordered = dio_paths_new();

    for (guint i = 0; i < paths->len; i++)
        g_hash_table_insert(waiting, ((DioPath *) paths->pdata[i])->link, paths->pdata[i]);
    for (guint i = 0; g_hash_table_size(waiting) > 1 && i < paths->len; i++) {
        const DioLink *link = ((DioPath *) paths->pdata[i])->link;
        const DioLinks *siblings = dio_object_get_links(link->owner, dio_link_get_field(link));
        gpointer path;

        for (guint k = g_hash_table_contains(waiting, link) ? 0 : siblings->length;
             k < siblings->length; k++)
            if (g_hash_table_steal_extended(waiting, dio_links_at(siblings, k), NULL, &path))
                g_ptr_array_add(ordered, dio_path_ref(path));
    }
    /* One alone needs no search. */
    for (guint i = 0; ordered->len < paths->len; i++)
        if (g_hash_table_contains(waiting, ((DioPath *) paths->pdata[i])->link))
            g_ptr_array_add(ordered, dio_path_ref(paths->pdata[i]));
    return ordered;
}

static gboolean check_drop(DioDocument *self, const GPtrArray *paths, DioPath *parent, DioDrop how,
                           GError **error)
{
    DioNode *owner = dio_path_get_node(parent);
    if (!dio_edit_check_owned(self, owner, error))
        return FALSE;
    if (!dio_object_is_a(owner, &dio_group_type))
        return dio_fail(error, DIO_ERROR_REFUSED, _("“%s” cannot hold other nodes"),
                        dio_object_get_label(owner));
    for (guint i = 0; how != DIO_DROP_COPY && i < paths->len; i++) {
        const DioLink *link = ((const DioPath *) paths->pdata[i])->link;
        if (link->owner != &owner->object &&
            !dio_object_may_link(owner, dio_group_children_field(), link->target, error))
            return FALSE;
    }
    return TRUE;
}

/* Cuts the links of @paths, and says where the child now at @index of @owner has gone. */
static guint cut_paths(DioDocument *self, const GPtrArray *paths, DioNode *owner, guint index)
{
    g_autoptr(GHashTable) leaving = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) links = g_ptr_array_new();
    for (guint i = 0; i < paths->len; i++) {
        DioLink *link = ((const DioPath *) paths->pdata[i])->link;
        g_ptr_array_add(links, link);
        if (link->owner == &owner->object)
            g_hash_table_add(leaving, link);
    }
    guint n_before = 0;
    for (guint i = 0; g_hash_table_size(leaving) > 0 && i < index; i++)
        n_before += g_hash_table_contains(leaving, dio_links_at(dio_node_get_children(owner), i));
    dio_journal_cut(self, (DioLink **) links->pdata, links->len);
    return index - n_before;
}

static gboolean drop(DioDocument *self, const GPtrArray *paths, DioPath *parent, guint index,
                     DioDrop how, GError **error)
{
    if (!check_drop(self, paths, parent, how, error))
        return FALSE;
    g_auto(DioClone) clone;
    dio_clone_init(&clone);
    g_autofree DioMat4 *worlds = g_new(DioMat4, paths->len);
    for (guint i = 0; i < paths->len; i++) {
        dio_path_get_world(paths->pdata[i], NULL, &worlds[i]);
        if (how == DIO_DROP_COPY)
            dio_clone_add(&clone, dio_path_get_node(paths->pdata[i]));
    }
    const gboolean copies_are_exclusive = clone.originals->len == paths->len;
    dio_clone_add_exclusive(&clone);
    dio_clone_into_document(&clone, self);

    DioNode *owner = dio_path_get_node(parent);
    g_autoptr(GPtrArray) links = links_new();
    for (guint i = 0; i < paths->len; i++) {
        const DioPath *path = paths->pdata[i];
        DioNode *node = how == DIO_DROP_COPY ? dio_clone_get(&clone, dio_path_get_node(path))
                                             : dio_path_get_node(path);
        const gboolean exclusive = how == DIO_DROP_COPY
                                       ? copies_are_exclusive && node->object.n_users == 0
                                       : how == DIO_DROP_MOVE && node->object.n_users == 1;
        if (how == DIO_DROP_COPY)
            dio_edit_rename_apart(self, node);
        const gboolean reorders = how == DIO_DROP_MOVE && path->link->owner == &owner->object;
        DioLink *link =
            reorders ? dio_link_ref(path->link)
                     : link_in_place(self, parent, node, exclusive, &worlds[i], path->link, error);
        if (!link)
            return FALSE;
        g_ptr_array_add(links, link);
    }

    index = MIN(index, dio_node_get_children(owner)->length);
    if (how == DIO_DROP_MOVE)
        index = cut_paths(self, paths, owner, index);
    if (!dio_edit_splice(self, owner, dio_group_children_field(), index, 0,
                         (DioLink **) links->pdata, links->len, error))
        return FALSE;
    dio_edit_select_links(self, parent, links);
    return TRUE;
}

gboolean dio_edit_drop(DioDocument *self, DioPath *const *paths, guint n_paths, DioPath *parent,
                       guint index, DioDrop how, GError **error)
{
    const char *const labels[] = {_("Move in Tree"), _("Copy in Tree"), _("Instance")};
    g_autoptr(GPtrArray) operands =
        dio_edit_get_operands(self, &(GPtrArray){(gpointer *) paths, n_paths}, error);
    if (!operands)
        return FALSE;
    g_autoptr(GPtrArray) ordered = order_siblings(operands);
    g_autoptr(DioPath) held = dio_path_ref(parent);
    dio_document_begin(self, labels[how]);
    return dio_document_end(self, drop(self, ordered, held, index, how, error));
}

gboolean dio_edit_reorder(DioDocument *self, const GPtrArray *paths, gboolean later, GError **error)
{
    g_autoptr(GPtrArray) operands = dio_edit_get_operands(self, paths, error);
    if (!operands)
        return FALSE;

    DioPath *parent = ((DioPath *) operands->pdata[operands->len - 1])->parent;
    const DioLinks *children = dio_node_get_children(dio_path_get_node(parent));

    for (guint i = operands->len; i-- > 0;)
        if (((DioPath *) operands->pdata[i])->link->owner != parent->link->target)
            g_ptr_array_remove_index_fast(operands, i);

    g_autoptr(GPtrArray) moving = order_siblings(operands);
    const DioPath *leader = moving->pdata[later ? moving->len - 1 : 0];
    const guint index = dio_link_get_index(leader->link) + (later ? 2 : -1);

    /* At either end there is nowhere to go. */
    return index > children->length || dio_edit_drop(self, (DioPath **) moving->pdata, moving->len,
                                                     parent, index, DIO_DROP_MOVE, error);
}

static gboolean spread_levels(DioDocument *self, DioNode *lod, GError **error)
{
    const DioLinks *children = dio_node_get_children(lod);
    const double radius = dio_node_get_bound(lod).radius;
    double from = 0, to = FIRST_LEVEL_RADII * (radius > 0 ? radius : 1);
    const double step = pow(10, floor(log10(to)));
    to = round(to / step) * step;
    for (guint i = 0; i < children->length && to < 1e9; i++) {
        const DioVec2 range = {from, i + 1 < children->length ? to : 1e9};
        if (!dio_edit_set_named(self, dio_links_at(children, i)->use, "range",
                                &DIO_VALUE(VEC2, .vec2 = range), error))
            return FALSE;
        from = to;
        to *= 3;
    }
    return TRUE;
}

/* Returns one reference to the path of the new group, or NULL. */
static DioPath *group(DioDocument *self, const GPtrArray *paths, const DioType *type,
                      GError **error)
{
    /* It takes the place of the one nearest the root, which none of the others can be above. */
    const DioPath *first = paths->pdata[0];
    for (guint i = 1; i < paths->len; i++)
        if (((const DioPath *) paths->pdata[i])->depth < first->depth)
            first = paths->pdata[i];

    g_autoptr(DioObject) node = dio_object_new(type);
    node->name = dio_document_make_name(self, _(type->label));
    dio_edit_adopt(self, node);
    g_autoptr(DioLink) link =
        dio_link_new_like(first->link->owner, dio_link_get_field(first->link), node, first->link);
    g_autoptr(DioPath) path = dio_path_new_child(first->parent, link);
    if (!dio_edit_splice(self, first->link->owner, dio_link_get_field(link),
                         dio_link_get_index(first->link), 0, &link, 1, error) ||
        !drop(self, paths, path, 0, DIO_DROP_MOVE, error) ||
        (type == &dio_lod_type && !spread_levels(self, DIO_NODE(node), error)) ||
        !dio_edit_furnish(self, DIO_NODE(node), error))
        return NULL;
    dio_selection_set_one(dio_document_get_selection(self), path);
    return g_steal_pointer(&path);
}

DioPath *dio_edit_wrap(DioDocument *self, const GPtrArray *paths, const DioType *type,
                       GError **error)
{
    g_autoptr(GPtrArray) operands = dio_edit_get_operands(self, paths, error);
    if (!operands)
        return NULL;
    g_autoptr(GPtrArray) ordered = order_siblings(operands);
    g_autofree char *label = g_strdup_printf(_("Wrap in %s"), _(type->label));
    dio_document_begin(self, type == &dio_group_type ? _("Group Nodes") : label);
    DioPath *made = group(self, ordered, type, error);
    dio_document_end(self, made != NULL);
    return made;
}

gboolean dio_edit_group(DioDocument *self, const GPtrArray *paths, const DioType *type,
                        GError **error)
{
    g_autoptr(DioPath) made = dio_edit_wrap(self, paths, type, error);
    return made != NULL;
}

static void add_attribute_like(DioStateSet *set, const DioLink *model)
{
    g_autoptr(DioLink) link =
        dio_link_new_like(set, dio_link_get_field(model), model->target, model);
    dio_object_splice(set, dio_link_get_field(link), set->attributes.length, 0, &link, 1);
}

/* The set whose @entry is in effect after @offers, or else the first that has it; or NULL. */
static const DioStateSet *find_winner(const GArray *offers, DioEntry entry)
{
    const DioStateSet *winner = NULL;
    for (guint i = 0; i < offers->len; i++) {
        const DioOffer *offer = &g_array_index(offers, DioOffer, i);
        if (offer->entry == entry && (offer->result == DIO_OFFER_TAKEN || !winner))
            winner = offer->set;
    }
    return winner;
}

/* A new state set with the effect of @inner below @outer. */
static DioStateSet *merge_states(DioDocument *self, const DioStateSet *outer,
                                 const DioStateSet *inner)
{
    g_auto(DioState) state = {0};
    g_autoptr(GArray) offers = g_array_new(FALSE, FALSE, sizeof(DioOffer));
    dio_state_init(&state, &(const DioContext){{&dio_context_type}}, NULL);
    dio_state_enter(&state, outer, offers);
    dio_state_enter(&state, inner, offers);

    const DioStateSet *binned = find_winner(offers, DIO_ENTRY_BIN);
    g_autoptr(DioObject) object = dio_object_copy_values(binned ? binned : inner);
    DioStateSet *merged = (DioStateSet *) object;
    for (guint mode = 0; mode < DIO_N_MODES; mode++) {
        const DioStateSet *winner = find_winner(offers, DIO_ENTRY_OF_MODE(mode));
        merged->modes[mode] = winner ? winner->modes[mode] : DIO_MODE_UNSET;
    }
    for (const DioStateSet *const *set = (const DioStateSet *[]){outer, inner, NULL}; *set; set++) {
        for (guint i = 0; i < (*set)->attributes.length; i++) {
            const DioLink *link = dio_links_at(&(*set)->attributes, i);
            const DioEntry slot = dio_attribute_link_get_slot(link);
            if (slot == DIO_ENTRY_NONE || find_winner(offers, slot) == *set)
                add_attribute_like(merged, link);
        }
    }
    dio_edit_adopt(self, merged);
    return merged;
}

/* A node that shows @child with the state @given above its own. */
static DioNode *hand_down_state(DioDocument *self, DioNode *child, gboolean *exclusive,
                                DioStateSet *given, GError **error)
{
    if (!given || given == dio_node_get_state(child))
        return child;
    DioNode *node = child;
    if (!*exclusive) {
        node = dio_edit_create(self, &dio_transform_type);
        if (!dio_edit_link(self, node, dio_group_children_field(), 0, child, error))
            return NULL;
        *exclusive = TRUE;
    }
    DioStateSet *set =
        dio_node_get_state(node) ? merge_states(self, given, dio_node_get_state(node)) : given;
    return dio_edit_link(self, node, dio_object_find_field(node, "state"), 0, set, error) ? node
                                                                                          : NULL;
}

static gboolean ungroup(DioDocument *self, DioPath *path, GPtrArray *freed, GError **error)
{
    DioNode *node = dio_path_get_node(path);
    const DioLinks *children = dio_node_get_children(node);
    g_autoptr(GPtrArray) links = links_new();
    for (guint i = 0; i < children->length; i++) {
        DioMat4 world;
        dio_path_get_world(path, NULL, &world);
        dio_node_place(node, i, NULL, &world);
        DioNode *child = dio_links_target(children, i);
        gboolean exclusive = node->object.n_users == 1 && child->object.n_users == 1;
        child = hand_down_state(self, child, &exclusive, dio_node_get_state(node), error);
        DioLink *link =
            child ? link_in_place(self, path->parent, child, exclusive, &world, path->link, error)
                  : NULL;
        if (!link)
            return FALSE;
        g_ptr_array_add(links, link);
        g_ptr_array_add(freed, dio_path_new_child(path->parent, link));
    }
    if (!dio_edit_splice(self, path->link->owner, dio_link_get_field(path->link),
                         dio_link_get_index(path->link), 1, (DioLink **) links->pdata, links->len,
                         error))
        return FALSE;
    dio_edit_sweep(self, node);
    return TRUE;
}

gboolean dio_edit_ungroup(DioDocument *self, const GPtrArray *paths, GError **error)
{
    g_autoptr(GPtrArray) operands = dio_edit_get_operands(self, paths, error);
    if (!operands)
        return FALSE;
    g_autoptr(GPtrArray) freed = dio_paths_new();
    guint n_groups = 0;
    dio_document_begin(self, _("Ungroup"));
    for (guint i = 0; i < operands->len; i++) {
        DioPath *path = operands->pdata[i];
        if (!dio_object_is_a(dio_path_get_node(path), &dio_group_type) || !dio_path_is_valid(path))
            continue;
        n_groups++;
        if (!ungroup(self, path, freed, error))
            return dio_document_end(self, FALSE);
    }
    dio_selection_set(dio_document_get_selection(self), (DioPath **) freed->pdata, freed->len);
    return dio_document_end(
        self, n_groups > 0 || dio_fail(error, DIO_ERROR_REFUSED, _("No group is selected")));
}
