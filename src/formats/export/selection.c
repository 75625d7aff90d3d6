#include "formats/export/selection.h"

#include "core/wire.h"
#include "formats/stream/branch.h"

/* A node on the way to what is kept, at one of its places. */
typedef struct Branch Branch;
struct Branch {
    DioLink *link;       /* owned */
    gboolean whole;      /* all below it is kept */
    GHashTable *by_link; /* of its branches, which it owns */
};

typedef struct {
    DioScene *scene;
    GHashTable *whole;   /* the set of the objects in the subtrees that are kept whole */
    GHashTable *trimmed; /* the set of the nodes whose children have been cut down */
    GPtrArray *followed; /* the nodes that decide where copies stand */
} Cut;

static void add_place(const DioPath *path, GHashTable *indices, GArray *places)
{
    if (!path->parent)
        return;
    if (!g_hash_table_contains(indices, path->link)) {
        const DioLinks *siblings = dio_node_get_children(dio_path_get_node(path->parent));
        for (guint i = 0; i < siblings->length; i++)
            g_hash_table_insert(indices, dio_links_at(siblings, i), GUINT_TO_POINTER(i));
    }
    const guint index = GPOINTER_TO_UINT(g_hash_table_lookup(indices, path->link));
    add_place(path->parent, indices, places);
    g_array_append_val(places, index);
}

GArray *dio_paths_to_places(const GPtrArray *paths)
{
    g_autoptr(GHashTable) indices = g_hash_table_new(NULL, NULL);
    GArray *places = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint i = 0; i < paths->len; i++) {
        const DioPath *path = paths->pdata[i];
        g_array_append_val(places, path->depth);
        add_place(path, indices, places);
    }
    return places;
}

static void branch_free(gpointer data)
{
    Branch *self = data;
    dio_link_unref(self->link);
    g_clear_pointer(&self->by_link, g_hash_table_unref);
    g_free(self);
}

static Branch *branch_new(DioLink *link)
{
    Branch *self = g_new0(Branch, 1);
    self->link = dio_link_ref(link);
    return self;
}

static Branch *descend(Branch *self, DioLink *link)
{
    if (!self->by_link)
        self->by_link = g_hash_table_new_full(NULL, NULL, NULL, branch_free);
    if (!g_hash_table_contains(self->by_link, link))
        g_hash_table_insert(self->by_link, link, branch_new(link));
    return g_hash_table_lookup(self->by_link, link);
}

static Branch *add_path(Branch *root, const DioPath *path)
{
    return path->parent ? descend(add_path(root, path->parent), path->link) : root;
}

static gboolean has_copies(const DioObject *object)
{
    return dio_object_is_a(object, &dio_node_type) &&
           dio_node_get_class(DIO_NODE(object))->get_copies;
}

/* Adds @object and all that it owns or shows; @wanted gets the nodes that those only point at. */
static void collect(Cut *self, DioObject *object, GPtrArray *wanted)
{
    if (!g_hash_table_add(self->whole, object))
        return;
    for (DioLinkIter i = {object}; dio_link_iter_next(&i);) {
        if (dio_link_is_owning(i.link))
            collect(self, i.link->target, wanted);
        else if (dio_object_is_a(i.link->target, &dio_node_type))
            g_ptr_array_add(has_copies(object) ? self->followed : wanted, i.link->target);
    }
    const DioLinks *shown =
        dio_object_is_a(object, &dio_node_type) ? dio_node_get_children(DIO_NODE(object)) : NULL;
    if (shown && shown->length == 1)
        collect(self, dio_links_target(shown, 0), wanted);
}

/* What a node follows, such as the ground under a Scatter, stays whole but does not show. */
static void keep_unseen(Cut *self, Branch *root, DioNode *node)
{
    g_autoptr(GPtrArray) paths =
        dio_path_find_all(self->scene, node, g_hash_table_contains(self->whole, node) ? 0 : 1);
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();

    if (paths->len == 0)
        return;

    Branch *branch = add_path(root, paths->pdata[0]);
    branch->whole = TRUE;
    collect(self, &node->object, wanted);
    if (!branch->by_link)
        dio_object_set_named(node, "mask", &DIO_VALUE(MASK, .mask = 0));
}

/* The way to a selected node may lead through tiles. */
static const DioLinks *get_loaded_children(DioNode *node)
{
    if (dio_node_is_waiting(node))
        dio_tiles_load(&(DioProxy *){(DioProxy *) node}, 1, NULL);
    return dio_node_get_children(node);
}

static void mark_places(Cut *self, Branch *root, const GArray *places)
{
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    const guint *place = (const guint *) places->data, *end = place + places->len;

    for (; place < end; place += *place + 1) {
        Branch *branch = root;
        for (guint i = 1; branch && i <= *place; i++) {
            const DioLinks *children = get_loaded_children(DIO_NODE(branch->link->target));
            branch = place[i] < children->length ? descend(branch, dio_links_at(children, place[i]))
                                                 : NULL;
        }
        if (branch) {
            branch->whole = TRUE;
            collect(self, branch->link->target, wanted);
        }
    }
    /* A skinned shape needs its joints, but not what hangs on them. */
    for (guint i = 0; i < wanted->len; i++) {
        g_autoptr(GPtrArray) paths =
            dio_path_find_all(self->scene, wanted->pdata[i],
                              g_hash_table_contains(self->whole, wanted->pdata[i]) ? 0 : 1);
        if (paths->len > 0)
            add_path(root, paths->pdata[0]);
    }
    for (guint i = 0; i < self->followed->len; i++)
        keep_unseen(self, root, self->followed->pdata[i]);
}

/* A node like @node with no children: a Group for one that would choose among them. */
static DioObject *make_stand_in(DioNode *node)
{
    const DioNodeClass *klass = dio_node_get_class(node);
    const gboolean alike = dio_object_is_a(node, &dio_group_type) && !klass->shows;
    g_autoptr(DioObject) copy =
        alike ? dio_object_copy_values(node) : dio_object_new(&dio_group_type);

    dio_graph_add(node->object.graph, copy, DIO_ID_SERIAL);
    dio_object_set_named(copy, "name", &DIO_VALUE_STRING(node->object.name));
    for (DioLinkIter i = {&node->object}; dio_link_iter_next(&i);)
        if (dio_link_get_field(i.link) != dio_group_children_field() &&
            dio_object_find_field(copy, dio_link_get_field(i.link)->name) ==
                dio_link_get_field(i.link))
            dio_object_link(copy, dio_link_get_field(i.link)->name, i.link->target);
    for (const DioWire *wire = dio_object_get_wires_in(node); wire && alike; wire = wire->next_in)
        dio_wire_connect(wire->source, (DioPort){copy, wire->target.field, wire->target.component});
    return copy;
}

/* The branch's children, in the order that they had before any node was cut down. */
static void sort_branches(Branch *self, GHashTable *order)
{
    const DioLinks *children = dio_node_get_children(DIO_NODE(self->link->target));
    GPtrArray *branches = g_ptr_array_new();

    g_hash_table_insert(order, self, branches);
    for (guint i = 0; self->by_link && !self->whole && i < children->length; i++) {
        Branch *branch = g_hash_table_lookup(self->by_link, dio_links_at(children, i));
        if (branch) {
            g_ptr_array_add(branches, branch);
            sort_branches(branch, order);
        }
    }
}

/* Returns the node that takes the branch's place: its own, unless another place needs that as it
 * is.
 */
static DioObject *trim(Cut *self, const Branch *branch, GHashTable *order)
{
    DioObject *node = branch->link->target;
    const DioField *field = dio_group_children_field();
    const GPtrArray *branches = g_hash_table_lookup(order, branch);

    if (branch->whole)
        return node;
    if (!dio_object_is_a(node, &dio_group_type) || dio_node_get_class(DIO_NODE(node))->shows ||
        g_hash_table_contains(self->whole, node) || !g_hash_table_add(self->trimmed, node))
        node = make_stand_in(DIO_NODE(node));

    g_autoptr(GPtrArray) links = g_ptr_array_new_with_free_func((GDestroyNotify) dio_link_unref);
    for (guint i = 0; i < branches->len; i++) {
        const Branch *child = branches->pdata[i];
        g_ptr_array_add(links,
                        dio_link_new_like(node, field, trim(self, child, order), child->link));
    }
    dio_object_splice(node, field, 0, dio_object_get_links(node, field)->length,
                      (DioLink *const *) links->pdata, links->len);
    return node;
}

/* Adds @start, what it refers to, and what drives any of that now or in another clip. */
static void find_needed(DioObject *start, GHashTable *needed)
{
    g_autoptr(GPtrArray) stack = g_ptr_array_new();

    for (g_ptr_array_add(stack, start); stack->len > 0;) {
        DioObject *object = g_ptr_array_remove_index(stack, stack->len - 1);
        if (!g_hash_table_add(needed, object))
            continue;
        for (DioLinkIter i = {object}; dio_link_iter_next(&i);)
            if (!dio_link_is_dormant_wire(i.link))
                g_ptr_array_add(stack, i.link->target);
        for (const DioWire *wire = dio_object_get_wires_in(object); wire; wire = wire->next_in)
            g_ptr_array_add(stack, wire->source.object);
        for (const DioLink *link = object->users; link; link = link->next_user)
            if (dio_link_is_dormant_wire(link))
                g_ptr_array_add(stack, link->owner);
    }
}

static void remove_unneeded(DioScene *scene)
{
    DioGraph *graph = dio_scene_get_graph(scene);
    g_autoptr(GHashTable) needed = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) all = dio_id_table_list_by_address(&graph->objects);

    find_needed(&scene->object, needed);
    for (guint i = 0; i < all->len; i++)
        while (!g_hash_table_contains(needed, all->pdata[i]) &&
               dio_object_get_wires_in(all->pdata[i]))
            dio_wire_disconnect(dio_object_get_wires_in(all->pdata[i]));
    for (guint i = 0; i < all->len; i++)
        if (!g_hash_table_contains(needed, all->pdata[i]))
            dio_graph_remove(graph, all->pdata[i]);
}

void dio_scene_keep_only(DioScene *scene, const GArray *places)
{
    g_autoptr(GHashTable) whole = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) trimmed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) order =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
    g_autoptr(GPtrArray) followed = g_ptr_array_new();
    Cut self = {scene, whole, trimmed, followed};
    Branch *root = branch_new(dio_links_at(&scene->root, 0));

    mark_places(&self, root, places);
    sort_branches(root, order);
    dio_object_link(scene, "root", trim(&self, root, order));
    branch_free(root);
    remove_unneeded(scene);
}
