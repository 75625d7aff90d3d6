#include "edit/each.h"

#include "edit/journal.h"

static gboolean places_equal(DioVec3 a, DioVec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* For each new place, the old one that it takes after. The caller frees them. */
static gsize *trace(const DioVec3 *old, gsize n_old, const DioVec3 *fresh, gsize n_fresh)
{
    gsize *sources = g_new(gsize, n_fresh + 1), at = 0;

    for (gsize i = 0; i < n_fresh; i++) {
        /* As many may be passed over as have gone, or be new as have come. */
        while (n_old - at > n_fresh - i && !places_equal(old[at], fresh[i]))
            at++;
        if (n_fresh - i > n_old - at && (at == n_old || !places_equal(old[at], fresh[i])))
            sources[i] = MAX(at, 1) - 1;
        else
            sources[i] = at++;
    }
    return sources;
}

void dio_edit_keep_each_in_step(DioDocument *self, DioObject *object, const DioValue *before,
                                const DioValue *after)
{
    const DioTypeInfo *info = object->type->info;
    gsize n_old, n_fresh;
    const DioVec3 *old = dio_bytes_elements(before->array, sizeof *old, &n_old);
    const DioVec3 *fresh = dio_bytes_elements(after->array, sizeof *fresh, &n_fresh);

    if (n_old == n_fresh || n_old == 0)
        return;

    g_autofree gsize *sources = trace(old, n_old, fresh, n_fresh);
    for (guint i = 0; i < info->n_fields; i++) {
        const DioField *field = info->fields[i];
        DioValue value;

        if (!g_str_has_prefix(field->name, "each-"))
            continue;
        dio_object_peek_authored(object, field, &value);

        const gsize size = dio_kind_size(value.kind);
        gsize length;
        const char *elements = dio_bytes_elements(value.array, size, &length);
        GArray *moved = g_array_new(FALSE, FALSE, (guint) size);

        for (gsize at = 0; at < n_fresh && sources[at] < length; at++)
            g_array_append_vals(moved, elements + sources[at] * size, 1);

        g_autoptr(GBytes) bytes = dio_bytes_take_array(moved);
        value.array = g_bytes_get_size(bytes) > 0 ? bytes : NULL;
        if (length > 0)
            dio_journal_set(self, object, field, &value);
    }
}
