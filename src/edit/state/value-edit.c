#include "edit/state/value-edit.h"

#include "edit/animation/keying.h"
#include "edit/compose/lod.h"
#include "edit/state/named-slots.h"
#include "scene/shader/shader.h"

#include <glib/gi18n-lib.h>

static void apply_to_element(const DioValueEdit *self, DioRange range, DioValue *value)
{
    if (self->kind == DIO_VALUE_EDIT_REPLACE) {
        dio_value_clear(value);
        dio_value_copy(self->value, value);
    } else if (self->kind == DIO_VALUE_EDIT_COMPONENT) {
        const double old = dio_value_get_component(value, self->part);
        dio_value_set_component(value, self->part, dio_number_edit_apply(self->number, old, range));
    } else if (self->kind == DIO_VALUE_EDIT_KEY && value->kind == DIO_KIND_MASK) {
        value->mask = (value->mask & ~(1u << self->part)) | self->choice << self->part;
    } else if (self->kind == DIO_VALUE_EDIT_KEY) {
        value->table[self->part] = (guint8) self->choice;
    }
}

static void copy_element(const DioValue *array, gsize index, DioValue *out)
{
    DioValue borrowed;
    dio_value_peek_element(array, index, &borrowed);
    dio_value_copy(&borrowed, out);
}

void dio_value_edit_apply(const DioValueEdit *self, DioRange range, DioValue *value)
{
    if (!self->in_array) {
        apply_to_element(self, range, value);
        return;
    }

    const gsize length = dio_value_get_length(value);
    const gboolean inserts = self->kind == DIO_VALUE_EDIT_INSERT;
    const gsize at = inserts ? MIN(self->element, length) : self->element;
    g_auto(DioValue) element = {0};
    DioValue spliced;

    if (!inserts && at >= length)
        return;
    if (inserts && at == 0) {
        dio_value_init(&element, value->kind, FALSE);
    } else {
        copy_element(value, inserts ? at - 1 : at, &element);
        apply_to_element(self, range, &element);
    }
    dio_value_splice(value, at, !inserts, &element, self->kind != DIO_VALUE_EDIT_REMOVE, &spliced);
    dio_value_clear(value);
    *value = spliced;
}

static gboolean edit_one(DioDocument *self, DioObject *object, const DioField *field,
                         const DioValueEdit *edit, GError **error)
{
    g_auto(DioValue) value = {0};
    DioValue old;

    if (edit->kind == DIO_VALUE_EDIT_RESET) {
        dio_object_peek_default(object, field, &old);
        return dio_edit_set_shown(self, object, field, &old, error);
    }
    dio_object_peek(object, field, &old);
    dio_value_copy(&old, &value);
    dio_value_edit_apply(edit, field->hard, &value);
    return dio_edit_set_shown(self, object, field, &value, error) &&
           (object->type != &dio_lod_use_type || old.kind != DIO_KIND_VEC2 ||
            dio_edit_join_ranges(self, (DioLodUse *) object, old.vec2, error));
}

/* A file that is embedded in `data`, or a shader's source, would hide the one just chosen. */
static gboolean drop_embedded(DioDocument *self, gpointer object, const DioField *field,
                              const DioValueEdit *edit, GError **error)
{
    if (field->kind != DIO_KIND_FILE || edit->kind != DIO_VALUE_EDIT_REPLACE ||
        !edit->value->string)
        return TRUE;
    if (dio_object_is_a(object, &dio_shader_type))
        return dio_edit_set_named(self, object, "source", &DIO_VALUE_STRING(NULL), error);

    const DioField *data = dio_object_find_embedding(object, field);
    return !data || dio_edit_set(self, object, data, &DIO_VALUE_ARRAY(BYTE, NULL), error);
}

gboolean dio_edit_values(DioDocument *self, const GPtrArray *objects, const DioField *field,
                         const DioValueEdit *edit, GError **error)
{
    const DioKind kind = dio_object_get_kind(objects->pdata[0], field);
    g_autofree char *label = g_strdup_printf(
        edit->kind == DIO_VALUE_EDIT_RESET ? _("Reset %s") : _("Set %s"), _(field->label));
    gboolean succeeded = TRUE;

    dio_document_begin(self, label);
    for (guint i = 0; succeeded && i < objects->len; i++) {
        const DioMode mode = dio_object_get_chosen_mode(objects->pdata[i]);

        if (dio_object_get_kind(objects->pdata[i], field) == kind)
            succeeded = edit_one(self, objects->pdata[i], field, edit, error) &&
                        drop_embedded(self, objects->pdata[i], field, edit, error) &&
                        dio_edit_follow_chosen_mode(self, objects->pdata[i], mode, error);
    }
    return dio_document_end(self, succeeded);
}

/* Once, rather than for each of its angles. */
static void unfold_rotation(DioValue *value)
{
    if (value->kind == DIO_KIND_ROTATION && !value->is_array)
        value->rotation = dio_rotation_from_angles(dio_rotation_to_angles(value->rotation));
}

DioMixed dio_objects_peek(const GPtrArray *objects, const DioField *field, DioValue *out)
{
    dio_object_peek(objects->pdata[0], field, out);

    const guint n = out->is_array ? 0 : dio_kind_components(out->kind);
    DioValue first = *out;
    DioMixed mixed = 0;

    unfold_rotation(&first);

    for (guint i = 1; i < objects->len && (n == 0 || mixed != (1u << n) - 1); i++) {
        DioValue other;
        dio_object_peek(objects->pdata[i], field, &other);
        if (dio_value_equal(out, &other))
            continue;
        if (n == 0 || other.kind != out->kind)
            return DIO_MIXED_ALL;
        unfold_rotation(&other);
        for (guint c = 0; c < n; c++)
            if (!(mixed & 1u << c) &&
                dio_value_get_component(&first, c) != dio_value_get_component(&other, c))
                mixed |= 1u << c;
    }
    return mixed;
}

gboolean dio_objects_are_default(const GPtrArray *objects, const DioField *field)
{
    for (guint i = 0; i < objects->len; i++)
        if (!dio_object_is_default(objects->pdata[i], field))
            return FALSE;
    return TRUE;
}

GPtrArray *dio_objects_new(void)
{
    return g_ptr_array_new_with_free_func(dio_object_unref);
}

GPtrArray *dio_objects_new_one(gpointer object)
{
    GPtrArray *objects = dio_objects_new();
    g_ptr_array_add(objects, dio_object_ref(object));
    return objects;
}

GPtrArray *dio_objects_new_from(const GPtrArray *borrowed)
{
    GPtrArray *objects = g_ptr_array_new_full(borrowed->len, dio_object_unref);

    for (guint i = 0; i < borrowed->len; i++)
        g_ptr_array_add(objects, dio_object_ref(borrowed->pdata[i]));
    return objects;
}

gboolean dio_objects_equal(const GPtrArray *a, const GPtrArray *b)
{
    if (!a || !b || a->len != b->len)
        return a == b;
    return a->len == 0 || memcmp(a->pdata, b->pdata, a->len * sizeof(gpointer)) == 0;
}

void dio_gesture_begin(DioGesture *self, DioDocument *document, DioEditPhase input,
                       const char *label)
{
    static guint last_serial;

    if (input == DIO_PHASE_DRAG) {
        if (!self->dragging)
            dio_document_begin(document, label);
        self->dragging = TRUE;
        /* So that a refused step takes back only itself. */
        dio_document_begin(document, label);
    } else if (input == DIO_PHASE_ONCE || input == DIO_PHASE_MORE) {
        if (input == DIO_PHASE_ONCE || self->serial == 0)
            self->serial = ++last_serial;
        g_autofree char *key = g_strdup_printf("gesture-%u", self->serial);
        dio_document_begin_merging(document, label, key);
    }
}

void dio_gesture_end(DioGesture *self, DioDocument *document, DioEditPhase input,
                     gboolean succeeded)
{
    if (input != DIO_PHASE_FINISH && input != DIO_PHASE_CANCEL) {
        dio_document_end(document, succeeded);
        if (input == DIO_PHASE_DRAG)
            dio_document_preview(document);
    } else if (self->dragging) {
        self->dragging = FALSE;
        dio_document_end(document, input == DIO_PHASE_FINISH);
    }
}
