/* Accessors of any layout become packed arrays in Diorama's conventions, once for each use. */
#include "formats/gltf/reader.h"
#include "scene/state/srgb.h"

#include <glib/gi18n-lib.h>

#define ALIGN(size) (((size) + 3) / 4 * 4)

static const char *const type_names[] = {"SCALAR", "VEC2", "VEC3", "VEC4",
                                         "MAT4",   "MAT2", "MAT3", NULL};
enum { MAT2 = 5, MAT3 };
static const guint type_widths[] = {1, 2, 3, 4, 16, 4, 9};

/* The type that each use needs; colours may lack their alpha. */
static const guint use_types[DIO_GLTF_N_USES] = {
    [DIO_GLTF_UVS] = 1,    [DIO_GLTF_VECTORS] = 2,    [DIO_GLTF_SCALES] = 2,
    [DIO_GLTF_COLORS] = 3, [DIO_GLTF_QUADRUPLES] = 3, [DIO_GLTF_MATRICES] = 4,
};

/* Where elements are, and how they are stored. */
typedef struct {
    const guint8 *data;
    gsize count, stride;
    guint width;
    guint32 component;
    gboolean normalized;
} Source;

static gsize get_component_size(guint32 component)
{
    if (component >= DIO_GLTF_BYTE && component <= DIO_GLTF_UNSIGNED_SHORT)
        return component < DIO_GLTF_SHORT ? 1 : 2;
    return component == DIO_GLTF_UNSIGNED_INT || component == DIO_GLTF_FLOAT ? 4 : 0;
}

#define CONVERT(From, To, expression)                                                              \
    for (gsize i = 0; i < self->count; i++) {                                                      \
        for (gsize k = 0; k < self->width; k++) {                                                  \
            From x;                                                                                \
            memcpy(&x, self->data + i * self->stride + k * sizeof x, sizeof x);                    \
            out[i * width + k] = (To) (expression);                                                \
        }                                                                                          \
    }

static void copy_indices(const Source *self, guint32 *out)
{
    const gsize width = 1;

    if (self->component == DIO_GLTF_UNSIGNED_BYTE) {
        CONVERT(guint8, guint32, x)
    } else if (self->component == DIO_GLTF_UNSIGNED_SHORT) {
        CONVERT(guint16, guint32, x)
    } else {
        CONVERT(guint32, guint32, x)
    }
}

static void copy_integers(const Source *self, float *out, gsize width)
{
    const gboolean unit = self->normalized;

    if (self->component == DIO_GLTF_BYTE) {
        CONVERT(gint8, float, unit ? MAX(x / 127.0, -1) : x)
    } else if (self->component == DIO_GLTF_UNSIGNED_BYTE) {
        CONVERT(guint8, float, unit ? x / 255.0 : x)
    } else if (self->component == DIO_GLTF_SHORT) {
        CONVERT(gint16, float, unit ? MAX(x / 32767.0, -1) : x)
    } else if (self->component == DIO_GLTF_UNSIGNED_SHORT) {
        CONVERT(guint16, float, unit ? x / 65535.0 : x)
    } else {
        CONVERT(guint32, float, x)
    }
}

/* Into elements of @width four-byte numbers. */
static void copy_elements(const Source *self, DioGltfUse use, gpointer to, gsize width)
{
    float *out = to;

    if (get_component_size(self->component) == 4 && self->stride == width * 4 &&
        self->width == width && (use == DIO_GLTF_INDICES || self->component == DIO_GLTF_FLOAT)) {
        memcpy(to, self->data, self->count * self->stride);
    } else if (use == DIO_GLTF_INDICES) {
        copy_indices(self, to);
    } else if (self->component == DIO_GLTF_FLOAT) {
        CONVERT(float, float, x)
    } else {
        copy_integers(self, out, width);
    }
}

static gsize get_element_size(const Source *self)
{
    return self->width * get_component_size(self->component);
}

static void check_component(DioGltfItem item, guint32 component, gboolean for_indices)
{
    const gboolean is_unsigned = component % 2 == 1;

    if (get_component_size(component) == 0 || (for_indices && !is_unsigned))
        dio_gltf_fail(item, _("“%s” cannot be %u here"), "componentType", component);
}

static void read_accessor(DioGltfItem item)
{
    DioGltfAccessor *self = &item.reader->accessors[item.index];

    self->view = dio_gltf_index(dio_gltf_get(item, "bufferView"), DIO_GLTF_VIEWS);
    self->offset = dio_gltf_size(dio_gltf_get(item, "byteOffset"), 0);
    self->count = dio_gltf_size(dio_gltf_need(item, "count"), 0);
    self->component = dio_gltf_size(dio_gltf_need(item, "componentType"), 0);
    self->component_size = get_component_size(self->component);
    self->type = dio_gltf_choice(dio_gltf_need(item, "type"), type_names, 0);
    self->width = type_widths[self->type];
    self->is_normalized = dio_gltf_bool(dio_gltf_get(item, "normalized"), FALSE);
    self->is_sparse = dio_gltf_get(item, "sparse").json != NULL;
    check_component(item, self->component, FALSE);
}

void dio_gltf_read_accessors(DioGltfReader *self)
{
    dio_gltf_read_all(self, DIO_GLTF_ACCESSORS, read_accessor);
}

/* Points @self into @view, which is NULL after a fault. */
static gboolean locate(Source *self, DioGltfItem accessor, const DioGltfView *view, guint64 offset,
                       gboolean may_interleave)
{
    const guint64 size = get_element_size(self);

    if (!view || self->count == 0)
        return FALSE;
    self->stride = may_interleave && view->stride ? view->stride : size;
    if (self->stride < size)
        return dio_gltf_fail(accessor,
                             _("its elements are longer than the “byteStride” of its view"));
    if (offset + size > view->range.length ||
        self->count - 1 > (view->range.length - offset - size) / self->stride)
        return dio_gltf_fail(accessor, _("it runs past the end of %s[%u]"), "bufferViews",
                             (guint) (view - accessor.reader->views));
    self->data = view->data + offset;
    return TRUE;
}

static gboolean locate_packed(Source *self, DioGltfItem item)
{
    const guint32 offset = dio_gltf_size(dio_gltf_get(item, "byteOffset"), 0);
    return locate(self, item, dio_gltf_need_view(item), offset, FALSE);
}

static void apply_sparse(DioGltfItem place, const Source *whole, DioGltfUse use, guint8 *out,
                         gsize width)
{
    g_auto(DioGltfItem) accessor = dio_gltf_open(place.reader, place.list, place.index);
    const DioGltfItem sparse = dio_gltf_get(accessor, "sparse");
    const DioGltfItem listed = dio_gltf_need(sparse, "indices");
    const gsize count = dio_gltf_size(dio_gltf_need(sparse, "count"), 0);
    Source places = {NULL, count, 0, 1, dio_gltf_size(dio_gltf_need(listed, "componentType"), 0)};
    Source values = *whole;

    values.count = count;
    check_component(listed, places.component, TRUE);
    if (!locate_packed(&places, listed) ||
        !locate_packed(&values, dio_gltf_need(sparse, "values")) ||
        !dio_gltf_afford(sparse, count, sizeof(guint32)))
        return;

    places.count = values.count = 1;
    for (gsize i = 0; i < count; i++, places.data += places.stride, values.data += values.stride) {
        guint32 index = 0;

        copy_indices(&places, &index);
        if (index >= whole->count) {
            dio_gltf_fail(sparse, _("a sparse index is %u, which is not below its “count”"), index);
            return;
        }
        copy_elements(&values, use, out + index * width * 4, width);
    }
}

static void zero_what_is_not_finite(DioGltfItem accessor, float *numbers, gsize count)
{
    gboolean found = FALSE;

    for (gsize i = 0; i < count; i++) {
        if (G_UNLIKELY(!isfinite(numbers[i]))) {
            numbers[i] = 0;
            found = TRUE;
        }
    }
    if (found)
        dio_gltf_problem(accessor, _("some numbers are not finite, and are taken as 0"));
}

/* glTF has colours from 0 to 1; one far outside would overflow. */
static void encode_colors(float *colors, gsize count, gboolean has_alpha)
{
    for (float *color = colors; count-- > 0; color += 4) {
        for (int k = 0; k < 3; k++)
            color[k] = (float) dio_srgb_from_linear(CLAMP(color[k], 0, 1));
        if (!has_alpha)
            color[3] = 1;
    }
}

/* Takes @numbers. */
static GBytes *finish(DioGltfItem accessor, const Source *source, DioGltfUse use, float *numbers)
{
    const gsize count = source->count, width = type_widths[use_types[use]];

    if (source->component == DIO_GLTF_FLOAT)
        zero_what_is_not_finite(accessor, numbers, count * width);
    if (use == DIO_GLTF_VECTORS)
        dio_gltf_turn_floats(numbers, count, DIO_FROM_GLTF);
    else if (use == DIO_GLTF_UVS)
        dio_gltf_flip_uvs(numbers, count);
    else if (use == DIO_GLTF_COLORS)
        encode_colors(numbers, count, source->width == 4);
    if (use != DIO_GLTF_TIMES)
        return g_bytes_new_take(numbers, count * width * 4);

    double *times = g_new(double, count);
    for (gsize i = 0; i < count; i++)
        times[i] = numbers[i];
    g_free(numbers);
    return g_bytes_new_take(times, count * sizeof *times);
}

static GBytes *read_array(DioGltfItem reference, guint32 index, DioGltfUse use)
{
    DioGltfReader *self = reference.reader;
    const DioGltfItem place = dio_gltf_place(self, DIO_GLTF_ACCESSORS, index);
    DioGltfAccessor *accessor = &self->accessors[index];
    const gsize width = type_widths[use_types[use]];
    /* Colours in integers can only be normalised. */
    Source source = {NULL,
                     accessor->count,
                     0,
                     accessor->width,
                     accessor->component,
                     accessor->is_normalized || use == DIO_GLTF_COLORS};

    accessor->is_read = TRUE;
    check_component(place, accessor->component, use == DIO_GLTF_INDICES);
    if (accessor->type != use_types[use] && !(use == DIO_GLTF_COLORS && accessor->width == 3))
        dio_gltf_fail(place, _("it is used as “%s”, so its “type” must be %s"), reference.key,
                      type_names[use_types[use]]);
    if (dio_gltf_failed(self))
        return NULL;
    if (accessor->decoded) {
        source.stride = get_element_size(&source);
        source.data = dio_bytes_elements(accessor->decoded, source.stride, &source.count);
    } else if (accessor->view != DIO_GLTF_NONE) {
        locate(&source, place, dio_gltf_get_view(self, accessor->view), accessor->offset, TRUE);
    }
    if (!dio_gltf_afford(place, source.count, width * 4))
        return NULL;

    gpointer numbers = g_malloc0_n(source.count, width * 4);
    if (source.data)
        copy_elements(&source, use, numbers, width);
    if (accessor->is_sparse)
        apply_sparse(place, &source, use, numbers, width);
    return finish(place, &source, use, numbers);
}

GBytes *dio_gltf_copy_elements(DioGltfItem item, guint32 *stride)
{
    const DioGltfAccessor *accessor = &item.reader->accessors[item.index];
    const gsize side = accessor->type == MAT2 ? 2 : accessor->type == MAT3 ? 3 : 0;
    /* A column of a matrix starts at a multiple of four bytes. */
    const gsize size = side ? side * ALIGN(side * accessor->component_size)
                            : (gsize) accessor->width * accessor->component_size;
    Source source = {NULL, accessor->count, size, (guint) size, DIO_GLTF_BYTE};

    if (accessor->decoded)
        source.data = dio_bytes_elements(accessor->decoded, size, &source.count);
    else if (accessor->view != DIO_GLTF_NONE)
        locate(&source, item, dio_gltf_get_view(item.reader, accessor->view), accessor->offset,
               TRUE);

    /* So does each element of a vertex attribute. */
    const gsize step = accessor->decoded || source.stride != size ? ALIGN(size) : size;
    if (!source.data || !dio_gltf_afford(item, source.count, step))
        return NULL;
    *stride = step == size ? 0 : (guint32) step;
    if (source.stride == size && step == size)
        return g_bytes_new(source.data, source.count * size);

    guint8 *bytes = g_malloc0_n(source.count, step);
    for (gsize i = 0; i < source.count; i++)
        memcpy(bytes + i * step, source.data + i * source.stride, size);
    return g_bytes_new_take(bytes, source.count * step);
}

static gpointer make_key(guint32 accessor, DioGltfUse use)
{
    return GSIZE_TO_POINTER((gsize) accessor * DIO_GLTF_N_USES + use);
}

GBytes *dio_gltf_get_array(DioGltfItem reference, DioGltfUse use, gsize *count)
{
    DioGltfReader *self = reference.reader;
    const guint32 index = dio_gltf_index(reference, DIO_GLTF_ACCESSORS);
    GBytes *array = NULL;

    if (index != DIO_GLTF_NONE) {
        array = g_hash_table_lookup(self->arrays, make_key(index, use));
        if (!array && (array = read_array(reference, index, use)))
            g_hash_table_insert(self->arrays, make_key(index, use), array);
    }
    if (self->error || (array && g_bytes_get_size(array) == 0))
        array = NULL;
    dio_bytes_elements(
        array, use == DIO_GLTF_TIMES ? sizeof(double) : type_widths[use_types[use]] * sizeof(float),
        count);
    return array;
}

void dio_gltf_fill_accessor(DioGltfReader *self, guint32 accessor, GBytes *elements)
{
    g_bytes_unref(self->accessors[accessor].decoded);
    self->accessors[accessor].decoded = elements;
    for (DioGltfUse use = 0; use < DIO_GLTF_N_USES; use++)
        g_hash_table_remove(self->arrays, make_key(accessor, use));
}
