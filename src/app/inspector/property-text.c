#include "app/inspector/property-text.h"

#include "core/text.h"
#include "core/tree.h"
#include "core/value.h"

#include <glib/gi18n-lib.h>

#define MAX_BRIEF_BYTES 120
#define MAX_BRIEF_NUMBERS 16
#define MAX_BRIEF_ITEMS 4
/* An en space: a comma may be the decimal sign. */
#define GAP "\u2002"

static void append_number(GString *text, double number)
{
    const gboolean is_whole = fabs(number) < 1e15 && number == floor(number);
    const gboolean is_float = fabs(number) <= G_MAXFLOAT && number == (float) number;

    g_string_append_printf(text, "%.*g", is_float && !is_whole ? 7 : 15, number);
}

static char *describe_numbers(const DioTreeScalar *scalar, GBytes *bytes)
{
    gsize count;
    gconstpointer elements = dio_bytes_elements(bytes, scalar->size, &count);

    if (count == 0 || count > MAX_BRIEF_NUMBERS)
        return g_strdup_printf("%'zu × %s", count, scalar->name);

    GString *text = g_string_new(NULL);
    for (gsize i = 0; i < count; i++) {
        if (i > 0)
            g_string_append(text, count == 16 && i % 4 == 0 ? "\n" : GAP);
        append_number(text, dio_tree_scalar_get(scalar, elements, i));
    }
    return g_string_free(text, FALSE);
}

static char *describe_leaf(GVariant *node)
{
    const DioTreeScalar *scalar = dio_tree_find_scalar("double");

    if (g_variant_is_of_type(node, DIO_TREE_NOTHING))
        return g_strdup(_("None"));
    if (g_variant_is_of_type(node, DIO_TREE_BOOL))
        return g_strdup(g_variant_get_boolean(node) ? _("On") : _("Off"));
    if (g_variant_is_of_type(node, DIO_TREE_TEXT)) {
        const char *text = g_variant_get_bytestring(node);
        return strlen(text) > MAX_BRIEF_BYTES || strchr(text, '\n')
                   ? NULL
                   : dio_text_take_shown(g_strdup(text));
    }

    g_autoptr(GBytes) bytes = NULL;
    if (g_variant_is_of_type(node, DIO_TREE_PACKED))
        bytes = dio_tree_get_packed(node, &scalar);
    else if (g_variant_is_of_type(node, DIO_TREE_NUMBER) ||
             g_variant_is_of_type(node, DIO_TREE_NUMBERS))
        bytes = g_variant_get_data_as_bytes(node);
    return bytes ? describe_numbers(scalar, bytes) : NULL;
}

char *dio_property_get_brief(GVariant *node)
{
    if (!g_variant_is_of_type(node, DIO_TREE_LIST))
        return describe_leaf(node);

    const gsize count = g_variant_n_children(node);
    if (count == 0 || count > MAX_BRIEF_ITEMS)
        return NULL;

    g_autoptr(GString) text = g_string_new(NULL);
    for (gsize i = 0; i < count; i++) {
        g_autoptr(GVariant) item = dio_tree_get_child(node, i, NULL);
        g_autofree char *brief = describe_leaf(item);
        if (!brief || text->len + strlen(brief) > MAX_BRIEF_BYTES / 2)
            return NULL;
        g_string_append(g_string_append(text, i ? " · " : ""), brief);
    }
    return g_strdup(text->str);
}

char *dio_property_get_lines(GVariant *node)
{
    if (g_variant_is_of_type(node, DIO_TREE_TEXT))
        return dio_text_take_shown(g_variant_dup_bytestring(node, NULL));
    if (!g_variant_is_of_type(node, DIO_TREE_LIST) || g_variant_n_children(node) == 0)
        return NULL;

    g_autoptr(GString) text = g_string_new(NULL);
    for (gsize i = 0; i < g_variant_n_children(node); i++) {
        g_autoptr(GVariant) item = dio_tree_get_child(node, i, NULL);
        if (!g_variant_is_of_type(item, DIO_TREE_TEXT))
            return NULL;
        g_string_append(g_string_append(text, i ? "\n" : ""), g_variant_get_bytestring(item));
    }
    return dio_text_take_shown(g_strdup(text->str));
}
