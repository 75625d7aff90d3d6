/* The part of core/value.h that turns one kind into another. */
#include "core/value.h"

static gboolean is_scalar(DioKind kind)
{
    return dio_kind_components(kind) == 1;
}

static gboolean is_vector(DioKind kind)
{
    return dio_kind_component_name(kind, 0) && kind != DIO_KIND_ROTATION;
}

gboolean dio_kind_converts(DioKind from, DioKind to)
{
    if (from == to)
        return TRUE;
    if (to == DIO_KIND_STRING)
        return from == DIO_KIND_FILE || dio_kind_components(from) > 0;
    if (from == DIO_KIND_ROTATION || to == DIO_KIND_ROTATION)
        return from == DIO_KIND_VEC3 || to == DIO_KIND_VEC3;
    if (is_scalar(from))
        return is_scalar(to) || is_vector(to);
    return is_vector(from) && is_vector(to);
}

static char *to_string(const DioValue *self)
{
    if (dio_kind_is_text(self->kind))
        return g_strdup(self->string);
    if (self->kind == DIO_KIND_BOOL)
        return g_strdup(self->boolean ? "true" : "false");
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < dio_kind_components(self->kind); i++) {
        /* Ten digits show any integer whole, and hide the noise of arithmetic. */
        char buffer[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(buffer, sizeof buffer, "%.10g", dio_value_get_component(self, i) + 0.0);
        g_string_append_printf(text, "%s%s", i ? ", " : "", buffer);
    }
    return g_string_free(text, FALSE);
}

static void convert_array(const DioValue *self, DioValue *out)
{
    const gsize length = dio_value_get_length(self), size = dio_kind_size(out->kind);
    if (length == 0)
        return;
    guint8 *elements = g_malloc0_n(length + 1, size);
    for (gsize i = 0; i < length; i++) {
        DioValue element, converted;
        dio_value_peek_element(self, i, &element);
        dio_value_convert(&element, out->kind, &converted);
        if (dio_kind_is_text(out->kind) && !converted.string)
            converted.string = g_strdup("");
        memcpy(elements + i * size, converted.numbers, size);
    }
    out->array = dio_kind_is_text(out->kind) ? dio_bytes_take_strings((gpointer) elements)
                                             : g_bytes_new_take(elements, length * size);
}

gboolean dio_value_convert(const DioValue *self, DioKind to, DioValue *out)
{
    if (self->kind == to) {
        dio_value_copy(self, out);
        return TRUE;
    }
    const gboolean converts = dio_kind_converts(self->kind, to);
    dio_value_init(out, to, self->is_array);
    if (self->is_array) {
        convert_array(self, out);
    } else if (converts && to == DIO_KIND_STRING) {
        out->string = to_string(self);
    } else if (converts && is_scalar(self->kind)) {
        /* A number fills a vector, and makes an opaque grey. */
        for (guint i = 0; i < (to == DIO_KIND_COLOR ? 3 : dio_kind_components(to)); i++)
            dio_value_set_component(out, i, dio_value_get_component(self, 0));
    } else if (converts) {
        for (guint i = 0; i < MIN(dio_kind_components(self->kind), dio_kind_components(to)); i++)
            dio_value_set_component(out, i, dio_value_get_component(self, i));
    }
    return converts;
}
