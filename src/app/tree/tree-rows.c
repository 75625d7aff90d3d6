#include "app/tree/tree-rows.h"

#include "scene/nodes/proxy.h"

/* A row that is expanded, or once was. */
typedef struct {
    DioPath *path;
    GHashTable *known; /* the Branch of a child's link; NULL while there is none */
    GPtrArray *open;   /* those that are expanded and still children, in order */
    gboolean expanded;
    guint index;  /* among its parent's children */
    guint offset; /* rows from its parent's first child to it */
    guint n_rows; /* below it */
    /* Its node's, which moves with every edit below it; while `current`, the rows were counted
     * then. */
    guint32 revision;
    gboolean current;
} Branch;

struct DioTreeRows {
    const DioScene *scene;
    Branch *root;
};

static Branch *branch_new(DioPath *path)
{
    Branch *self = g_new0(Branch, 1);
    self->path = dio_path_ref(path);
    return self;
}

static void branch_forget_children(Branch *self)
{
    g_clear_pointer(&self->known, g_hash_table_unref);
    g_clear_pointer(&self->open, g_ptr_array_unref);
}

static void branch_free(gpointer data)
{
    Branch *self = data;
    branch_forget_children(self);
    dio_path_unref(self->path);
    g_free(self);
}

static const DioLinks *get_children(const Branch *self)
{
    return dio_node_get_children(dio_path_get_node(self->path));
}

/* Searches outward from @guess, as an edit seldom moves a link far. */
static guint find_link(const DioLinks *links, const DioLink *link, guint guess)
{
    DioLink *const *items = dio_links_items(links);

    guess = MIN(guess, links->length);
    for (guint step = 0; step < guess || guess + step < links->length; step++) {
        if (guess + step < links->length && items[guess + step] == link)
            return guess + step;
        if (step < guess && items[guess - step - 1] == link)
            return guess - step - 1;
    }
    return DIO_NO_ROW;
}

static int compare_indices(gconstpointer a, gconstpointer b)
{
    guint first = (*(Branch *const *) a)->index, second = (*(Branch *const *) b)->index;
    return (first > second) - (first < second);
}

static void list_open_children(Branch *self, const DioLinks *children)
{
    GHashTableIter iter;
    gpointer link, value;
    guint shift = 0; /* wraps when negative */

    g_ptr_array_set_size(self->open, 0);
    /* Where most may be open, going through the children is cheaper than sorting. */
    if (g_hash_table_size(self->known) > children->length / 4) {
        for (guint i = 0; i < children->length; i++) {
            Branch *child = g_hash_table_lookup(self->known, dio_links_at(children, i));
            if (child && child->expanded) {
                child->index = i;
                g_ptr_array_add(self->open, child);
            }
        }
        return;
    }
    g_hash_table_iter_init(&iter, self->known);
    while (g_hash_table_iter_next(&iter, &link, &value))
        if (((Branch *) value)->expanded && ((DioLink *) link)->owner)
            g_ptr_array_add(self->open, value);

    /* In their old order, each has moved about as far as the one before. */
    g_ptr_array_sort(self->open, compare_indices);
    for (guint i = 0; i < self->open->len; i++) {
        Branch *child = self->open->pdata[i];
        guint index = find_link(children, child->path->link, child->index + shift);
        shift = index - child->index;
        child->index = index;
    }
    g_ptr_array_sort(self->open, compare_indices);
}

static void branch_refresh(Branch *self)
{
    const DioObject *node = self->path->link->target;

    if (self->current && self->revision == node->revision)
        return;

    const DioLinks *children = get_children(self);
    guint nested = 0;

    self->revision = node->revision;
    self->current = !(node->flags & DIO_OBJECT_STALE);

    if (self->known && self->expanded)
        list_open_children(self, children);
    for (guint i = 0; self->known && self->expanded && i < self->open->len; i++) {
        Branch *child = self->open->pdata[i];
        branch_refresh(child);
        child->offset = child->index + nested;
        nested += child->n_rows;
    }
    self->n_rows = self->expanded ? children->length + nested : 0;
}

void dio_tree_rows_refresh(DioTreeRows *self)
{
    if (!self->root || self->root->path->link != dio_links_at(&self->scene->root, 0)) {
        g_autoptr(DioPath) path = dio_path_new_root(self->scene);
        g_clear_pointer(&self->root, branch_free);
        self->root = branch_new(path);
        self->root->expanded = TRUE;
    }
    branch_refresh(self->root);
}

DioTreeRows *dio_tree_rows_new(const DioScene *scene)
{
    DioTreeRows *self = g_new0(DioTreeRows, 1);
    self->scene = scene;
    dio_tree_rows_refresh(self);
    return self;
}

void dio_tree_rows_free(DioTreeRows *self)
{
    branch_free(self->root);
    g_free(self);
}

guint dio_tree_rows_count(const DioTreeRows *self)
{
    return self->root->n_rows + 1;
}

/* The last open child whose @member, `index` or `offset`, is at most @limit; or NULL. */
static const Branch *find_open(const Branch *self, glong member, guint limit)
{
    guint low = 0, high = self->open ? self->open->len : 0;

    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (G_STRUCT_MEMBER(guint, self->open->pdata[middle], member) <= limit)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? self->open->pdata[low - 1] : NULL;
}

DioPath *dio_tree_rows_get(const DioTreeRows *self, guint row)
{
    const Branch *branch = self->root;

    if (row > branch->n_rows)
        return NULL;
    while (row > 0) {
        guint offset = row - 1;
        const Branch *before = find_open(branch, offsetof(Branch, offset), offset);
        if (!before || offset > before->offset + before->n_rows) {
            const DioLinks *children = get_children(branch);
            guint index =
                before ? offset - before->offset - before->n_rows + before->index : offset;
            return index < children->length
                       ? dio_path_new_child(branch->path, dio_links_at(children, index))
                       : NULL;
        }
        row = offset - before->offset;
        branch = before;
    }
    return dio_path_ref(branch->path);
}

static Branch *get_known(const Branch *self, const DioLink *link)
{
    return self && self->known ? g_hash_table_lookup(self->known, link) : NULL;
}

static Branch *look_up(const DioTreeRows *self, const DioPath *path)
{
    if (path->parent)
        return get_known(look_up(self, path->parent), path->link);
    return path->link == self->root->path->link ? self->root : NULL;
}

/* Also gives the path's branch, or NULL. */
static guint locate(const DioTreeRows *self, const DioPath *path, const Branch **branch)
{
    const Branch *parent = NULL;

    if (!path->parent) {
        *branch = look_up(self, path);
        return *branch ? 0 : DIO_NO_ROW;
    }
    guint row = locate(self, path->parent, &parent);
    if (row == DIO_NO_ROW || !parent || !parent->expanded || !path->link->owner)
        return DIO_NO_ROW;

    *branch = get_known(parent, path->link);
    guint index = find_link(get_children(parent), path->link, *branch ? (*branch)->index : 0);
    const Branch *before = index > 0 ? find_open(parent, offsetof(Branch, index), index - 1) : NULL;
    return row + 1 + index + (before ? before->offset - before->index + before->n_rows : 0);
}

guint dio_tree_rows_find(const DioTreeRows *self, const DioPath *path)
{
    const Branch *branch = NULL;
    return locate(self, path, &branch);
}

static void list_below(const Branch *self, gboolean deep, GPtrArray *paths)
{
    const DioLinks *children = get_children(self);

    for (guint i = 0, n_open = 0; i < children->length; i++) {
        const Branch *open =
            self->open && n_open < self->open->len ? self->open->pdata[n_open] : NULL;

        if (deep && open && open->index == i) {
            g_ptr_array_add(paths, dio_path_ref(open->path));
            list_below(open, TRUE, paths);
            n_open++;
        } else {
            g_ptr_array_add(paths, dio_path_new_child(self->path, dio_links_at(children, i)));
        }
    }
}

void dio_tree_rows_list(const DioTreeRows *self, gboolean deep, GPtrArray *paths)
{
    list_below(self->root, deep && self->root->expanded, paths);
}

gboolean dio_tree_rows_is_expanded(const DioTreeRows *self, const DioPath *path)
{
    const Branch *branch = look_up(self, path);
    return branch && branch->expanded;
}

/* Looks @path up, and has the rows counted again in it and above it. */
static Branch *outdate(DioTreeRows *self, const DioPath *path)
{
    Branch *branch =
        path->parent ? get_known(outdate(self, path->parent), path->link) : look_up(self, path);

    if (branch)
        branch->current = FALSE;
    return branch;
}

static Branch *expand_child(Branch *self, DioLink *link)
{
    Branch *child = get_known(self, link);

    if (!self->known) {
        self->known = g_hash_table_new_full(NULL, NULL, NULL, branch_free);
        self->open = g_ptr_array_new();
    }
    if (!child) {
        g_autoptr(DioPath) path = dio_path_new_child(self->path, link);
        child = branch_new(path);
        g_hash_table_insert(self->known, link, child);
    }
    child->expanded = TRUE;
    child->current = FALSE;
    return child;
}

/* NULL for a path from another root. */
static Branch *expand(DioTreeRows *self, const DioPath *path)
{
    Branch *branch = path->parent ? expand(self, path->parent) : outdate(self, path);

    if (branch)
        branch->expanded = TRUE;
    return branch && path->parent ? expand_child(branch, path->link) : branch;
}

void dio_tree_rows_set_expanded(DioTreeRows *self, DioPath *path, gboolean expanded)
{
    Branch *branch = expanded ? expand(self, path) : outdate(self, path);

    if (branch)
        branch->expanded = expanded;
    dio_tree_rows_refresh(self);
}

static guint count_unfolded(const DioLink *link)
{
    return dio_object_is_a(link->target, &dio_proxy_type)
               ? 0
               : dio_node_get_children(DIO_NODE(link->target))->length;
}

/* The rows that expanding every child of the branches in @level would add. */
static guint64 count_next_level(const GPtrArray *level)
{
    guint64 count = 0;

    for (guint i = 0; i < level->len; i++) {
        const DioLinks *children = get_children(level->pdata[i]);
        for (guint k = 0; k < children->length; k++)
            count += count_unfolded(dio_links_at(children, k));
    }
    return count;
}

void dio_tree_rows_expand_below(DioTreeRows *self, DioPath *path, guint max_rows)
{
    g_autoptr(GPtrArray) level = g_ptr_array_new();
    Branch *top = expand(self, path);
    guint64 n_rows = top ? get_children(top)->length : 0;

    if (top)
        g_ptr_array_add(level, top);
    while (level->len > 0 && n_rows <= max_rows &&
           (n_rows += count_next_level(level)) <= max_rows) {
        g_autoptr(GPtrArray) parents = level;
        level = g_ptr_array_new();
        for (guint i = 0; i < parents->len; i++) {
            const DioLinks *children = get_children(parents->pdata[i]);
            for (guint k = 0; k < children->length; k++)
                if (count_unfolded(dio_links_at(children, k)) > 0)
                    g_ptr_array_add(level,
                                    expand_child(parents->pdata[i], dio_links_at(children, k)));
        }
    }
    dio_tree_rows_refresh(self);
}

void dio_tree_rows_collapse_below(DioTreeRows *self, DioPath *path)
{
    Branch *branch = outdate(self, path);

    if (branch)
        branch_forget_children(branch);
    dio_tree_rows_refresh(self);
}
