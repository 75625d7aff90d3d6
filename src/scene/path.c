#include "scene/path.h"
#include "scene/nodes/transform.h"
#include "scene/placing.h"

static DioPath *path_new(DioPath *parent, DioLink *link)
{
    DioPath *self = g_new(DioPath, 1);
    const guint32 hash =
        ((parent ? parent->hash : 0) ^ (guint32) ((guintptr) link >> 4)) * 2654435761u;
    *self = (DioPath){parent ? dio_path_ref(parent) : NULL, dio_link_ref(link), 1,
                      parent ? parent->depth + 1 : 0, hash ^ (hash >> 15)};
    return self;
}

DioPath *dio_path_new_root(const DioScene *scene)
{
    return path_new(NULL, dio_links_at(&scene->root, 0));
}

DioPath *dio_path_new_child(DioPath *parent, DioLink *link)
{
    return path_new(parent, link);
}

DioPath *dio_path_ref(DioPath *self)
{
    self->refs++;
    return self;
}

void dio_path_unref(DioPath *self)
{
    while (self && --self->refs == 0) {
        DioPath *parent = self->parent;
        dio_link_unref(self->link);
        g_free(self);
        self = parent;
    }
}

guint dio_path_hash(gconstpointer self)
{
    return ((const DioPath *) self)->hash;
}

gboolean dio_path_equal(gconstpointer a, gconstpointer b)
{
    const DioPath *left = a, *right = b;
    for (; left != right; left = left->parent, right = right->parent)
        if (!left || !right || left->link != right->link)
            return FALSE;
    return TRUE;
}

gboolean dio_path_starts_with(const DioPath *self, const DioPath *ancestor)
{
    while (self->depth > ancestor->depth)
        self = self->parent;
    return dio_path_equal(self, ancestor);
}

gboolean dio_path_is_valid(const DioPath *self)
{
    for (; self->parent; self = self->parent)
        if (self->link->owner != self->parent->link->target)
            return FALSE;
    return self->link->owner != NULL;
}

DioNode *dio_node_get_main_child(DioNode *self)
{
    const DioLinks *children = dio_node_get_children(self);
    DioNode *only = NULL;
    for (guint i = 0; i < children->length; i++) {
        DioNode *child = dio_links_target(children, i);
        if (child->object.type->flags & DIO_TYPE_COMPANION)
            continue;
        if (only)
            return NULL;
        only = child;
    }
    return only;
}

DioPath *dio_path_find_transform(DioPath *self)
{
    if (dio_object_is_a(dio_path_get_node(self), &dio_transform_type))
        return self;
    DioNode *parent = self->parent ? dio_path_get_node(self->parent) : NULL;
    if (!dio_object_is_a(parent, &dio_transform_type))
        return NULL;
    /* A sensor watches its parent, so a Transform of its own would leave it nothing to watch. */
    DioNode *node = dio_path_get_node(self);
    dio_node_refresh(node);
    const gboolean is_sensor =
        (node->object.type->flags & DIO_TYPE_COMPANION) && (node->traits & DIO_TRAIT_SENSOR);
    return is_sensor || dio_node_get_main_child(parent) == node ? self->parent : NULL;
}

const DioPath *dio_path_find_display(const DioPath *self)
{
    const DioPath *above = self->parent;

    while (above && !dio_node_is_display(dio_path_get_node(above)))
        above = above->parent;
    return above;
}

void dio_path_get_world(const DioPath *self, const DioView *view, DioMat4 *out)
{
    if (!self->parent) {
        *out = dio_mat4_identity;
        return;
    }
    dio_path_get_world(self->parent, view, out);
    const DioNode *parent = dio_path_get_node(self->parent);
    if (dio_node_is_placing(parent))
        dio_node_place(parent, 0, view, out);
    else if (dio_node_get_class(parent)->place && self->link->owner == &parent->object)
        dio_node_place(parent, dio_link_get_index(self->link), view, out);
}

void dio_path_get_inner_world(const DioPath *self, const DioView *view, DioMat4 *out)
{
    dio_path_get_world(self, view, out);
    if (dio_node_is_placing(dio_path_get_node(self)))
        dio_node_place(dio_path_get_node(self), 0, view, out);
}

DioBound dio_path_get_bound(const DioPath *self, const DioView *view)
{
    DioMat4 world;
    dio_path_get_world(self, view, &world);
    return dio_bound_transform(dio_node_get_bound(dio_path_get_node(self)), &world);
}

typedef struct {
    const DioScene *scene;
    guint limit;
    GPtrArray *paths;
    GPtrArray *trail;      /* the links between nodes climbed so far, lowest first */
    GHashTable *dead_ends; /* objects from which the root cannot be reached */
} Climb;

static void add_trail(Climb *self)
{
    DioPath *path = dio_path_new_root(self->scene);
    for (guint i = self->trail->len; i-- > 0;) {
        g_autoptr(DioPath) parent = path;
        path = dio_path_new_child(parent, self->trail->pdata[i]);
    }
    g_ptr_array_add(self->paths, path);
}

static void climb(Climb *self, const DioObject *object)
{
    const guint before = self->paths->len;
    if (object == (gconstpointer) dio_scene_get_root(self->scene)) {
        add_trail(self);
        return;
    }
    if (g_hash_table_contains(self->dead_ends, object))
        return;

    /* The oldest user is last, and as a rule the first in the tree. */
    DioLink *link = object->users ? object->users->previous_user : NULL;
    const gboolean is_node = dio_object_is_a(object, &dio_node_type);
    for (; link && self->paths->len < self->limit;
         link = link == object->users ? NULL : link->previous_user) {
        if (dio_link_get_field(link)->flags & DIO_FIELD_WEAK)
            continue;
        if (!is_node) {
            climb(self, link->owner);
        } else if (dio_link_get_field(link)->target == &dio_node_type &&
                   dio_object_is_a(link->owner, &dio_node_type)) {
            g_ptr_array_add(self->trail, link);
            climb(self, link->owner);
            g_ptr_array_set_size(self->trail, (int) self->trail->len - 1);
        }
    }
    if (self->paths->len == before)
        g_hash_table_add(self->dead_ends, (gpointer) object);
}

GPtrArray *dio_path_find_all(const DioScene *scene, gconstpointer object, guint limit)
{
    g_autoptr(GPtrArray) trail = g_ptr_array_new();
    g_autoptr(GHashTable) dead_ends = g_hash_table_new(NULL, NULL);
    Climb self = {scene, limit, g_ptr_array_new_with_free_func((GDestroyNotify) dio_path_unref),
                  trail, dead_ends};
    if (limit > 0)
        climb(&self, object);
    return self.paths;
}
