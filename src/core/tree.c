#include "core/tree.h"

#include <math.h>
#include <string.h>

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

static const DioTreeScalar scalars[] = {
    {"bool", 1},
    {"int8", 1, TRUE},
    {"uint8", 1},
    {"int16", 2, TRUE},
    {"uint16", 2},
    {"int32", 4, TRUE},
    {"uint32", 4},
    {"float", 4, TRUE, TRUE},
    {"double", 8, TRUE, TRUE},
};

const DioTreeScalar *dio_tree_find_scalar(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(scalars); i++)
        if (g_str_equal(scalars[i].name, name))
            return &scalars[i];
    return NULL;
}

GBytes *dio_tree_get_packed(GVariant *node, const DioTreeScalar **scalar)
{
    g_autoptr(GVariant) name = g_variant_get_child_value(node, 0),
                        elements = g_variant_get_child_value(node, 1);
    *scalar = dio_tree_find_scalar(g_variant_get_string(name, NULL));
    return g_variant_get_data_as_bytes(elements);
}

typedef union {
    guint64 whole;
    float single;
    double real;
} Element;

double dio_tree_scalar_get(const DioTreeScalar *self, gconstpointer elements, gsize index)
{
    Element element = {0};
    memcpy(&element, (const char *) elements + index * self->size, self->size);
    if (self->is_real)
        return self->size == sizeof(float) ? element.single : element.real;
    const double number = (double) element.whole, span = ldexp(1, 8 * (int) self->size);
    return self->is_signed && number >= span / 2 ? number - span : number;
}

gboolean dio_tree_scalar_set(const DioTreeScalar *self, gpointer elements, gsize index,
                             double number)
{
    Element element = {.real = number};
    if (!self->is_real)
        element.whole = fabs(number) <= G_MAXUINT32 ? (guint64) (gint64) number : 0;
    else if (self->size == sizeof(float))
        element.single = (float) number;
    memcpy((char *) elements + index * self->size, &element, self->size);
    const double stored = dio_tree_scalar_get(self, elements, index);
    return self->is_real ? isfinite(stored) : stored == number;
}

GVariant *dio_tree_get_child(GVariant *node, gsize index, char **key)
{
    GVariant *child;
    if (key)
        *key = NULL;
    if (g_variant_is_of_type(node, DIO_TREE_LIST))
        g_variant_get_child(node, index, "v", &child);
    else
        g_variant_get_child(node, index, "{sv}", key, &child);
    return child;
}

static gboolean is_valid(GVariant *node, guint depth)
{
    if (g_variant_is_of_type(node, DIO_TREE_LIST) ||
        g_variant_is_of_type(node, DIO_TREE_PROPERTIES)) {
        gboolean valid = depth < DIO_MAX_TREE_DEPTH;
        for (gsize i = 0, count = g_variant_n_children(node); valid && i < count; i++) {
            g_autoptr(GVariant) child = dio_tree_get_child(node, i, NULL);
            valid = is_valid(child, depth + 1);
        }
        return valid;
    }
    if (g_variant_is_of_type(node, DIO_TREE_PACKED)) {
        const DioTreeScalar *scalar;
        g_autoptr(GBytes) elements = dio_tree_get_packed(node, &scalar);
        return scalar && g_bytes_get_size(elements) % scalar->size == 0;
    }
    if (g_variant_is_of_type(node, DIO_TREE_TEXT)) {
        gsize size;
        const char *text = g_variant_get_fixed_array(node, &size, 1);
        return size > 0 && text[size - 1] == '\0';
    }
    if (g_variant_is_of_type(node, DIO_TREE_NUMBERS))
        return g_variant_n_children(node) >= 2;
    if (g_variant_is_of_type(node, DIO_TREE_OBJECT))
        return g_variant_get_handle(node) >= 0;
    return g_variant_is_of_type(node, DIO_TREE_NOTHING) ||
           g_variant_is_of_type(node, DIO_TREE_BOOL) || g_variant_is_of_type(node, DIO_TREE_NUMBER);
}

gboolean dio_tree_is_valid(GVariant *tree)
{
    return !tree || (g_variant_is_of_type(tree, DIO_TREE_PROPERTIES) && is_valid(tree, 0));
}

gboolean dio_tree_equal(GVariant *a, GVariant *b)
{
    if (a == b)
        return TRUE;
    return a && b ? g_variant_equal(a, b) : g_variant_n_children(a ? a : b) == 0;
}
