/* How a field's value lies in an object's memory. */
#include "core/private.h"

#include <string.h>

G_STATIC_ASSERT(offsetof(DioValue, array) == offsetof(DioVariantArray, array));

gsize dio_storage_size(const DioField *field)
{
    if (field->kind == DIO_KIND_REFERENCE)
        return sizeof(DioLinks);
    if (field->kind == DIO_KIND_VARIANT)
        return field->flags & DIO_FIELD_MULTI ? sizeof(DioVariantArray) : sizeof(DioValue);
    return field->flags & DIO_FIELD_MULTI ? sizeof(GBytes *) : dio_kind_size(field->kind);
}

void dio_storage_peek(const DioField *field, gconstpointer storage, DioValue *out)
{
    if (field->kind == DIO_KIND_VARIANT) {
        memcpy(out, storage, dio_storage_size(field));
        return;
    }
    out->kind = field->kind;
    out->is_array = (field->flags & DIO_FIELD_MULTI) != 0;
    memcpy(out->numbers, storage, dio_storage_size(field));
}

gboolean dio_storage_set(const DioField *field, gpointer storage, const DioValue *value)
{
    DioValue old, copy;
    dio_storage_peek(field, storage, &old);
    if (dio_value_equal(&old, value))
        return FALSE;
    dio_value_copy(value, &copy);
    if (copy.kind == DIO_KIND_BOOL && !copy.is_array)
        copy.boolean = copy.boolean != FALSE;
    memcpy(storage, field->kind == DIO_KIND_VARIANT ? (gpointer) &copy : copy.numbers,
           dio_storage_size(field));
    dio_value_clear(&old);
    return TRUE;
}

void dio_storage_clear(const DioField *field, gpointer storage)
{
    if (field->kind == DIO_KIND_REFERENCE)
        dio_links_clear(storage);
    else if (field->kind == DIO_KIND_VARIANT && (field->flags & DIO_FIELD_MULTI))
        g_clear_pointer(&((DioVariantArray *) storage)->array, g_bytes_unref);
    else if (field->kind == DIO_KIND_VARIANT)
        dio_value_clear(storage);
    else if (field->flags & DIO_FIELD_MULTI)
        g_clear_pointer((GBytes **) storage, g_bytes_unref);
    else if (dio_kind_is_text(field->kind))
        g_clear_pointer((char **) storage, g_free);
    else if (field->kind == DIO_KIND_TREE)
        g_clear_pointer((GVariant **) storage, g_variant_unref);
}

void dio_field_peek_default(const DioField *field, DioKind kind, DioValue *out)
{
    dio_value_init(out, kind, (field->flags & DIO_FIELD_MULTI) != 0);
    if (out->is_array || kind == DIO_KIND_MATRIX)
        return;
    if (dio_kind_is_text(kind))
        out->string = (char *) field->initial_text;
    for (guint i = 0; i < dio_kind_components(kind); i++)
        dio_value_set_component(out, i, field->initial[i]);
    /* One descriptor serves every kind of a variant, and an invisible colour helps nobody. */
    if (field->kind == DIO_KIND_VARIANT && kind == DIO_KIND_COLOR && out->color.a == 0)
        out->color.a = 1;
}

DioExtra *dio_object_ensure_extra(DioObject *self)
{
    if (!self->extra)
        self->extra = g_new0(DioExtra, 1);
    return self->extra;
}

gpointer dio_object_ensure_storage(DioObject *self, const DioField *field)
{
    gpointer storage = dio_object_find_storage(self, field);
    if (storage)
        return storage;

    DioRare *rare = g_malloc0(sizeof *rare + dio_storage_size(field));
    if (!dio_field_is_reference(field)) {
        DioValue initial;
        dio_object_peek_default(self, field, &initial);
        dio_storage_set(field, rare->storage, &initial);
    }
    rare->field = field;
    rare->next = dio_object_ensure_extra(self)->rare;
    /* Last, since a background save may be reading the list. */
    self->extra->rare = rare;
    self->has_rare = TRUE;
    return rare->storage;
}

gpointer dio_object_get_output(gpointer self, const DioField *field)
{
    return dio_object_ensure_storage(self, field);
}

void dio_object_peek_stored(const DioObject *self, const DioField *field, DioValue *out)
{
    gconstpointer storage = dio_object_find_storage(self, field);
    if (G_UNLIKELY(field->flags & DIO_FIELD_TIME) && self->graph &&
        !dio_object_find_input(self, field))
        *out = DIO_VALUE(DOUBLE, .number = self->graph->time);
    else if (storage)
        dio_storage_peek(field, storage, out);
    else
        dio_object_peek_default(self, field, out);
}

gconstpointer dio_object_search_rare(gconstpointer self, const DioField *field)
{
    return dio_object_find_storage(self, field);
}
