/* Trees into JSON. What plain JSON would confuse is an object with one key that starts with $. */
#include "core/number.h"
#include "core/tree.h"
#include "formats/project/private.h"

#define MAX_SPELLED_PACKED 36

void dio_text_append_json(GString *out, const char *text, gsize length)
{
    if (g_utf8_validate_len(text, length, NULL)) {
        dio_append_json_string(out, text);
        return;
    }
    g_autoptr(GString) escaped = g_string_sized_new(length);
    for (gsize i = 0; i < length; i++) {
        const guint8 byte = (guint8) text[i];
        if (byte == '\0' || byte == '%' || byte > 127)
            g_string_append_printf(escaped, "%%%02X", byte);
        else
            g_string_append_c(escaped, text[i]);
    }
    dio_append_json_string(g_string_append(out, "{\"$bytes\": "), escaped->str);
    g_string_append_c(out, '}');
}

static void append_number(GString *out, double number, gboolean is_float)
{
    guint64 bits;
    memcpy(&bits, &number, sizeof bits);
    if (isinf(number))
        g_string_append_printf(out, "{\"$number\": \"%sinf\"}", number < 0 ? "-" : "");
    else if (bits == DIO_PLAIN_NAN_BITS)
        g_string_append(out, "{\"$number\": \"nan\"}");
    else if (isnan(number))
        g_string_append_printf(out, "{\"$number\": \"%" G_GINT64_MODIFIER "x\"}", bits);
    else if (number == 0 && signbit(number))
        g_string_append(out, "-0.0");
    else if (is_float)
        dio_append_float(out, (float) number);
    else
        dio_append_double(out, number);
}

static void append_numbers(GString *out, const DioTreeScalar *scalar, gconstpointer elements,
                           gsize count)
{
    g_string_append_c(out, '[');
    for (gsize i = 0; i < count; i++)
        append_number(g_string_append(out, i ? ", " : ""), dio_tree_scalar_get(scalar, elements, i),
                      scalar->is_real && scalar->size == sizeof(float));
    g_string_append_c(out, ']');
}

static void append_packed(GString *out, GVariant *node)
{
    const DioTreeScalar *scalar;
    g_autoptr(GBytes) bytes = dio_tree_get_packed(node, &scalar);
    gsize count;
    gconstpointer elements = dio_bytes_elements(bytes, scalar->size, &count);
    gboolean is_spelled = count <= MAX_SPELLED_PACKED;
    for (gsize i = 0; is_spelled && i < count; i++)
        is_spelled = isfinite(dio_tree_scalar_get(scalar, elements, i));

    g_string_append_printf(out, "{\"$%s\": ", scalar->name);
    if (is_spelled)
        append_numbers(out, scalar, elements, count);
    else
        dio_append_base64(out, bytes);
    g_string_append_c(out, '}');
}

static void append_list(GString *out, GVariant *node)
{
    const gsize start = out->len, count = g_variant_n_children(node);
    gboolean looks_like_numbers = count >= 2;
    g_string_append_c(out, '[');
    for (gsize i = 0; i < count; i++) {
        g_autoptr(GVariant) item = dio_tree_get_child(node, i, NULL);
        looks_like_numbers = looks_like_numbers && g_variant_is_of_type(item, DIO_TREE_NUMBER);
        dio_tree_append_json(g_string_append(out, i ? ", " : ""), item, NULL);
    }
    g_string_append_c(out, ']');
    if (looks_like_numbers)
        g_string_append_c(g_string_insert(out, (gssize) start, "{\"$list\": "), '}');
}

/* Whether the names can be a JSON object's keys. */
static gboolean has_plain_keys(GVariant *node)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (gsize i = 0, count = g_variant_n_children(node); i < count; i++) {
        char *key;
        g_variant_unref(dio_tree_get_child(node, i, &key));
        const gboolean is_tag = key[0] == '$';
        if (!g_hash_table_add(seen, key) || is_tag)
            return FALSE;
    }
    return TRUE;
}

static void append_properties(GString *out, GVariant *node, const char *indent)
{
    const gboolean plain = has_plain_keys(node);
    const gsize count = g_variant_n_children(node);
    g_string_append(out, plain ? "{" : "{\"$properties\": [");
    for (gsize i = 0; i < count; i++) {
        g_autofree char *key = NULL;
        g_autoptr(GVariant) value = dio_tree_get_child(node, i, &key);
        if (i > 0)
            g_string_append(out, indent ? "," : ", ");
        if (indent)
            g_string_append(g_string_append(out, indent), "  ");
        dio_append_json_string(g_string_append(out, plain ? "" : "["), key);
        dio_tree_append_json(g_string_append(out, plain ? ": " : ", "), value, NULL);
        g_string_append(out, plain ? "" : "]");
    }
    if (indent && count > 0)
        g_string_append(out, indent);
    g_string_append(out, plain ? "}" : "]}");
}

void dio_tree_append_json(GString *out, GVariant *node, const char *indent)
{
    gsize count;
    if (!node) {
        g_string_append(out, "{}");
    } else if (g_variant_is_of_type(node, DIO_TREE_BOOL)) {
        g_string_append(out, g_variant_get_boolean(node) ? "true" : "false");
    } else if (g_variant_is_of_type(node, DIO_TREE_NUMBER)) {
        append_number(out, g_variant_get_double(node), FALSE);
    } else if (g_variant_is_of_type(node, DIO_TREE_NUMBERS)) {
        gconstpointer numbers = g_variant_get_fixed_array(node, &count, sizeof(double));
        append_numbers(out, dio_tree_find_scalar("double"), numbers, count);
    } else if (g_variant_is_of_type(node, DIO_TREE_TEXT)) {
        const char *text = g_variant_get_fixed_array(node, &count, 1);
        dio_text_append_json(out, text, count - 1);
    } else if (g_variant_is_of_type(node, DIO_TREE_PACKED)) {
        append_packed(out, node);
    } else if (g_variant_is_of_type(node, DIO_TREE_OBJECT)) {
        g_string_append_printf(out, "{\"$object\": %d}", g_variant_get_handle(node));
    } else if (g_variant_is_of_type(node, DIO_TREE_LIST)) {
        append_list(out, node);
    } else if (g_variant_is_of_type(node, DIO_TREE_PROPERTIES)) {
        append_properties(out, node, indent);
    } else {
        g_string_append(out, "null");
    }
}
