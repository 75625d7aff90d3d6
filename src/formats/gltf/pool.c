#include "formats/gltf/pool.h"

#include "formats/gltf/kept.h"

typedef enum { NUMBER, HANDLE, ITEM, MEMBER, LIST, PROPERTIES } Form;

/* What a node is made of: a number, or other nodes. */
typedef struct {
    Form form;
    guint length;
    gconstpointer const *parts;
} Recipe;

struct DioGltfPool {
    GHashTable *texts, *keys, *nodes;
    GPtrArray *unique; /* the nodes that are in no table */
    GPtrArray *stack;
};

static guint hash_recipe(gconstpointer key)
{
    const Recipe *recipe = key;
    guint64 hash = recipe->form;

    for (guint i = 0; i < recipe->length; i++)
        hash = (hash ^ (hash >> 32) ^ GPOINTER_TO_SIZE(recipe->parts[i])) * 0x9E3779B97F4A7C15u;
    return (guint) (hash >> 32);
}

static gboolean recipes_equal(gconstpointer a, gconstpointer b)
{
    const Recipe *x = a, *y = b;
    return x->form == y->form && x->length == y->length &&
           (x->length == 0 || memcmp(x->parts, y->parts, x->length * sizeof *x->parts) == 0);
}

DioGltfPool *dio_gltf_pool_new(void)
{
    const GDestroyNotify unref = (GDestroyNotify) g_variant_unref;
    DioGltfPool *self = g_new(DioGltfPool, 1);

    *self = (DioGltfPool){g_hash_table_new_full(g_str_hash, g_str_equal, NULL, unref),
                          g_hash_table_new_full(g_str_hash, g_str_equal, NULL, unref),
                          g_hash_table_new_full(hash_recipe, recipes_equal, g_free, unref),
                          g_ptr_array_new_with_free_func(unref), g_ptr_array_new()};
    return self;
}

void dio_gltf_pool_free(DioGltfPool *self)
{
    g_hash_table_unref(self->texts);
    g_hash_table_unref(self->keys);
    g_hash_table_unref(self->nodes);
    g_ptr_array_unref(self->unique);
    g_ptr_array_unref(self->stack);
    g_free(self);
}

static GVariant *get_string(GHashTable *table, const char *text, GVariant *(*make)(const char *) )
{
    GVariant *node = g_hash_table_lookup(table, text);

    if (!node) {
        node = g_variant_ref_sink(make(text));
        g_hash_table_insert(table, (gpointer) g_variant_get_data(node), node);
    }
    return node;
}

GVariant *dio_gltf_pool_text(DioGltfPool *self, const char *text)
{
    return get_string(self->texts, text, g_variant_new_bytestring);
}

static GVariant *make(const Recipe *recipe)
{
    GVariant *const *nodes = (GVariant *const *) recipe->parts;

    switch (recipe->form) {
    case NUMBER:
        return g_variant_new_double(GPOINTER_TO_UINT(recipe->parts[0]));
    case HANDLE:
        return g_variant_new_handle(GPOINTER_TO_INT(recipe->parts[0]));
    case ITEM:
        return g_variant_new_variant(nodes[0]);
    case MEMBER:
        return g_variant_new_dict_entry(nodes[0], g_variant_new_variant(nodes[1]));
    default:
        return g_variant_new_array(recipe->form == LIST ? G_VARIANT_TYPE_VARIANT
                                                        : (const GVariantType *) "{sv}",
                                   nodes, recipe->length);
    }
}

static GVariant *get(DioGltfPool *self, Form form, gconstpointer const *parts, guint length)
{
    const Recipe recipe = {form, length, parts};
    GVariant *node = g_hash_table_lookup(self->nodes, &recipe);

    if (!node) {
        Recipe *copy = g_malloc(sizeof *copy + length * sizeof *parts);

        *copy = (Recipe){form, length, (gconstpointer *) (copy + 1)};
        if (length > 0)
            memcpy(copy + 1, parts, length * sizeof *parts);
        node = g_variant_ref_sink(make(&recipe));
        g_hash_table_insert(self->nodes, copy, node);
    }
    return node;
}

GVariant *dio_gltf_pool_number(DioGltfPool *self, guint32 number)
{
    return get(self, NUMBER, &(gconstpointer){GUINT_TO_POINTER(number)}, 1);
}

GVariant *dio_gltf_pool_link(DioGltfPool *self, gpointer object, gpointer target)
{
    const DioField *field = dio_link_get_field(dio_object_link(object, "foreign-objects", target));
    const guint index = dio_object_get_links(object, field)->length - 1;

    return get(self, HANDLE, &(gconstpointer){GUINT_TO_POINTER(index)}, 1);
}

static GVariant *hold(DioGltfPool *self, GVariant *node)
{
    g_ptr_array_add(self->unique, g_variant_ref_sink(node));
    return node;
}

GVariant *dio_gltf_pool_nothing(DioGltfPool *self)
{
    return hold(self, g_variant_new_tuple(NULL, 0));
}

GVariant *dio_gltf_pool_bytes(DioGltfPool *self, GBytes *bytes)
{
    GVariant *parts[] = {get_string(self->keys, "uint8", g_variant_new_string),
                         g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytes, TRUE)};
    return hold(self, g_variant_new_tuple(parts, G_N_ELEMENTS(parts)));
}

guint dio_gltf_pool_mark(const DioGltfPool *self)
{
    return self->stack->len;
}

void dio_gltf_pool_add(DioGltfPool *self, const char *key, GVariant *node)
{
    gconstpointer parts[] = {key ? get_string(self->keys, key, g_variant_new_string) : node, node};
    g_ptr_array_add(self->stack, get(self, key ? MEMBER : ITEM, parts, key ? 2 : 1));
}

GVariant *dio_gltf_pool_end(DioGltfPool *self, guint mark, gboolean is_list)
{
    const guint length = self->stack->len - mark;
    GVariant *node = get(self, is_list ? LIST : PROPERTIES,
                         length ? (gconstpointer *) self->stack->pdata + mark : NULL, length);

    g_ptr_array_set_size(self->stack, (int) mark);
    return node;
}

GVariant *dio_gltf_pool_wrap(DioGltfPool *self, const char *key, GVariant *node)
{
    const guint mark = dio_gltf_pool_mark(self);

    dio_gltf_pool_add(self, key, node);
    return dio_gltf_pool_end(self, mark, FALSE);
}

void dio_gltf_pool_keep(DioGltfPool *self, guint mark, gpointer object)
{
    const DioField *field = dio_object_find_field(object, "foreign-properties");
    g_autoptr(GVariant) old =
        dio_gltf_look_up(dio_object_get_foreign_properties(object), DIO_GLTF_KEY, NULL);

    if (mark == self->stack->len)
        return;
    for (gsize i = 0; old && i < g_variant_n_children(old); i++) {
        g_autoptr(GVariant) member = g_variant_get_child_value(old, i);
        g_ptr_array_insert(self->stack, (int) (mark + i), hold(self, member));
    }
    /* Comparing it with the old one would copy both. */
    if (old)
        dio_object_set(object, field, &DIO_VALUE(TREE));
    dio_object_set(object, field,
                   &DIO_VALUE(TREE, .tree = dio_gltf_pool_wrap(
                                        self, DIO_GLTF_KEY, dio_gltf_pool_end(self, mark, FALSE))));
}
