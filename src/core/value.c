#include "core/value.h"
#include "core/tree.h"

#include <string.h>

const DioKindInfo dio_kinds[DIO_N_KINDS] = {
    [DIO_KIND_NONE] = {"none"},
    [DIO_KIND_BOOL] = {"bool", sizeof(gboolean), DIO_SCALAR_INT, 1},
    [DIO_KIND_INT] = {"int", sizeof(gint32), DIO_SCALAR_INT, 1},
    [DIO_KIND_ENUM] = {"enum", sizeof(gint32), DIO_SCALAR_INT, 1},
    [DIO_KIND_MASK] = {"mask", sizeof(guint32), DIO_SCALAR_UINT, 1},
    [DIO_KIND_FLOAT] = {"float", sizeof(float), DIO_SCALAR_FLOAT, 1},
    [DIO_KIND_DOUBLE] = {"double", sizeof(double), DIO_SCALAR_DOUBLE, 1},
    [DIO_KIND_VEC2] = {"vec2", sizeof(DioVec2), DIO_SCALAR_DOUBLE, 2},
    [DIO_KIND_VEC3] = {"vec3", sizeof(DioVec3), DIO_SCALAR_DOUBLE, 3},
    [DIO_KIND_VEC4] = {"vec4", sizeof(DioVec4), DIO_SCALAR_DOUBLE, 4},
    [DIO_KIND_COLOR] = {"color", sizeof(DioColor), DIO_SCALAR_DOUBLE, 4},
    [DIO_KIND_ROTATION] = {"rotation", sizeof(DioRotation), DIO_SCALAR_DOUBLE, 3},
    [DIO_KIND_MATRIX] = {"matrix", sizeof(DioMat4), DIO_SCALAR_DOUBLE, 16},
    [DIO_KIND_STRING] = {"string", sizeof(char *)},
    [DIO_KIND_FILE] = {"file", sizeof(char *)},
    [DIO_KIND_TABLE] = {"table", DIO_TABLE_SIZE},
    [DIO_KIND_TREE] = {"tree", sizeof(GVariant *)},
    [DIO_KIND_BYTE] = {"byte", 1, DIO_SCALAR_BYTE, 1},
    [DIO_KIND_INDEX] = {"index", sizeof(guint32), DIO_SCALAR_UINT, 1},
    [DIO_KIND_VEC2F] = {"vec2f", 2 * sizeof(float), DIO_SCALAR_FLOAT, 2},
    [DIO_KIND_VEC3F] = {"vec3f", 3 * sizeof(float), DIO_SCALAR_FLOAT, 3},
    [DIO_KIND_VEC4F] = {"vec4f", 4 * sizeof(float), DIO_SCALAR_FLOAT, 4},
    [DIO_KIND_REFERENCE] = {"reference"},
    [DIO_KIND_VARIANT] = {"variant"},
};

const char *dio_kind_name(DioKind kind)
{
    return dio_kinds[kind].name;
}

const char *dio_kind_component_name(DioKind kind, int component)
{
    static const char *const names[2][4] = {{"x", "y", "z", "w"}, {"r", "g", "b", "a"}};
    const guint count = dio_kinds[kind].components;
    if (count < 2 || count > 4 || component < 0 || (guint) component >= count)
        return NULL;
    return names[kind == DIO_KIND_COLOR][component];
}

void dio_value_init(DioValue *self, DioKind kind, gboolean is_array)
{
    /* Clearing all of it would cost more than reading a number from a file does. */
    memset(self->numbers, 0, MAX(dio_kind_size(kind), sizeof(DioVec4)));
    self->kind = kind;
    self->is_array = is_array;
    if (is_array)
        return;
    if (kind == DIO_KIND_COLOR)
        self->color.a = 1;
    else if (kind == DIO_KIND_ROTATION)
        self->rotation.w = DIO_ROTATION_ANGLES;
    else if (kind == DIO_KIND_MATRIX)
        self->matrix = dio_mat4_identity;
}

void dio_value_clear(DioValue *self)
{
    if (self->is_array)
        g_bytes_unref(self->array);
    else if (dio_kind_is_text(self->kind))
        g_free(self->string);
    else if (self->kind == DIO_KIND_TREE && self->tree)
        g_variant_unref(self->tree);
    self->kind = DIO_KIND_NONE;
    self->is_array = FALSE;
    self->string = NULL;
}

void dio_value_copy(const DioValue *self, DioValue *out)
{
    *out = *self;
    if (self->is_array)
        out->array = self->array ? g_bytes_ref(self->array) : NULL;
    else if (dio_kind_is_text(self->kind))
        out->string = self->string && *self->string ? g_strdup(self->string) : NULL;
    else if (self->kind == DIO_KIND_TREE)
        out->tree = dio_tree_equal(self->tree, NULL) ? NULL : g_variant_ref(self->tree);
}

static gboolean arrays_equal(const DioValue *a, const DioValue *b)
{
    const gsize length = dio_value_get_length(a);
    if (length != dio_value_get_length(b))
        return FALSE;
    if (length == 0 || a->array == b->array)
        return TRUE;
    if (dio_kind_is_text(a->kind))
        return g_strv_equal(g_bytes_get_data(a->array, NULL), g_bytes_get_data(b->array, NULL));
    return g_bytes_equal(a->array, b->array);
}

gboolean dio_value_equal(const DioValue *a, const DioValue *b)
{
    if (a->kind != b->kind || a->is_array != b->is_array)
        return FALSE;
    if (a->is_array)
        return arrays_equal(a, b);
    if (dio_kind_is_text(a->kind))
        return g_str_equal(dio_value_get_string(a), dio_value_get_string(b));
    if (a->kind == DIO_KIND_TREE)
        return dio_tree_equal(a->tree, b->tree);
    if (dio_kinds[a->kind].scalar != DIO_SCALAR_DOUBLE)
        return memcmp(a->table, b->table, dio_kinds[a->kind].size) == 0;
    /* By number, not by bits: -0 is saved as 0. */
    for (gsize i = 0; i < dio_kinds[a->kind].size / sizeof(double); i++)
        if (a->numbers[i] != b->numbers[i])
            return FALSE;
    return TRUE;
}

gboolean dio_value_is_finite(const DioValue *self)
{
    gsize size = dio_kinds[self->kind].size;
    gconstpointer data = self->is_array ? dio_bytes_elements(self->array, 1, &size) : self->table;
    gboolean finite = TRUE;
    if (dio_kinds[self->kind].scalar == DIO_SCALAR_FLOAT) {
        for (gsize i = 0; i < size / sizeof(float); i++)
            finite &= fabsf(((const float *) data)[i]) <= G_MAXFLOAT;
    } else if (dio_kinds[self->kind].scalar == DIO_SCALAR_DOUBLE) {
        for (gsize i = 0; i < size / sizeof(double); i++) {
            const double number = ((const double *) data)[i];
            finite &= isfinite(number) || (self->kind == DIO_KIND_ROTATION && i % 4 == 3 &&
                                           number == DIO_ROTATION_ANGLES);
        }
    }
    return finite;
}

double dio_value_get_component(const DioValue *self, guint component)
{
    switch (dio_kinds[self->kind].scalar) {
    case DIO_SCALAR_BYTE:
        return self->table[0];
    case DIO_SCALAR_INT:
        return self->integer;
    case DIO_SCALAR_UINT:
        return self->mask;
    case DIO_SCALAR_FLOAT:
        return self->floats[component];
    case DIO_SCALAR_DOUBLE:
        if (self->kind == DIO_KIND_ROTATION)
            return DIO_VALUE(VEC3, .vec3 = dio_rotation_to_angles(self->rotation))
                .numbers[component];
        return self->numbers[component];
    default:
        return 0;
    }
}

static double saturate(double number, double min, double max)
{
    return isnan(number) ? 0 : round(CLAMP(number, min, max));
}

void dio_value_set_component(DioValue *self, guint component, double number)
{
    switch (dio_kinds[self->kind].scalar) {
    case DIO_SCALAR_BYTE:
        self->table[0] = (guint8) saturate(number, 0, G_MAXUINT8);
        break;
    case DIO_SCALAR_INT:
        self->integer = self->kind == DIO_KIND_BOOL
                            ? number != 0
                            : (gint32) saturate(number, G_MININT32, G_MAXINT32);
        break;
    case DIO_SCALAR_UINT:
        self->mask = (guint32) saturate(number, 0, G_MAXUINT32);
        break;
    case DIO_SCALAR_FLOAT:
        self->floats[component] = (float) number;
        break;
    case DIO_SCALAR_DOUBLE:
        if (self->kind == DIO_KIND_ROTATION)
            self->rotation = dio_rotation_from_angles(dio_rotation_to_angles(self->rotation));
        self->numbers[component] = number;
        break;
    default:
        break;
    }
}

gsize dio_value_get_length(const DioValue *self)
{
    return self->array ? g_bytes_get_size(self->array) / dio_kinds[self->kind].size : 0;
}

void dio_value_peek_element(const DioValue *self, gsize index, DioValue *out)
{
    const gsize size = dio_kinds[self->kind].size;
    const guint8 *elements = g_bytes_get_data(self->array, NULL);
    out->kind = self->kind;
    out->is_array = FALSE;
    memcpy(out->numbers, elements + index * size, size);
}

void dio_value_splice(const DioValue *self, gsize index, gsize n_removed, const DioValue *added,
                      gsize n_added, DioValue *out)
{
    const gsize size = dio_kinds[self->kind].size;
    const gsize n_after = dio_value_get_length(self) - index - n_removed,
                length = index + n_added + n_after;
    dio_value_init(out, self->kind, TRUE);
    if (length == 0)
        return;

    const guint8 *old = dio_bytes_elements(self->array, 1, NULL);
    guint8 *elements = g_malloc0_n(length + 1, size);
    if (index > 0)
        memcpy(elements, old, index * size);
    for (gsize i = 0; i < n_added; i++)
        memcpy(elements + (index + i) * size, added[i].numbers, size);
    if (n_after > 0)
        memcpy(elements + (index + n_added) * size, old + (index + n_removed) * size,
               n_after * size);

    if (!dio_kind_is_text(self->kind)) {
        out->array = g_bytes_new_take(elements, length * size);
        return;
    }
    char **strings = (gpointer) elements;
    for (gsize i = 0; i < length; i++)
        strings[i] = g_strdup(strings[i] ? strings[i] : "");
    out->array = dio_bytes_take_strings(strings);
}

GBytes *dio_bytes_take_strings(char **strings)
{
    return g_bytes_new_with_free_func(strings, g_strv_length(strings) * sizeof(char *),
                                      (GDestroyNotify) g_strfreev, strings);
}

GBytes *dio_bytes_take_array(GArray *array)
{
    if (!array)
        return NULL;
    const gsize size = (gsize) array->len * g_array_get_element_size(array);
    return g_bytes_new_take(g_realloc(g_array_free(array, FALSE), size), size);
}
