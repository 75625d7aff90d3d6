/* Accessors, and the one buffer that holds them. */
#include "formats/gltf/write/writer.h"

#include "formats/export/hash.h"
#include "scene/state/srgb.h"

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

#define MIN_SPARSE 64

enum { STREAM_4, STREAM_8, STREAM_12, STREAM_16, STREAM_INDICES, STREAM_KEYS, STREAM_BINDS };

static const struct {
    const char *type;
    guint size, stream;
} layouts[] = {
    [DIO_DATA_POSITIONS] = {"VEC3", 12, STREAM_12},
    [DIO_DATA_NORMALS] = {"VEC3", 12, STREAM_12},
    [DIO_DATA_POSITION_OFFSETS] = {"VEC3", 12, STREAM_12},
    [DIO_DATA_NORMAL_OFFSETS] = {"VEC3", 12, STREAM_12},
    [DIO_DATA_UVS] = {"VEC2", 8, STREAM_8},
    [DIO_DATA_COLORS] = {"VEC4", 16, STREAM_16},
    [DIO_DATA_JOINTS] = {"VEC4", 8, STREAM_8},
    [DIO_DATA_WEIGHTS] = {"VEC4", 16, STREAM_16},
    [DIO_DATA_INDICES] = {"SCALAR", 4, STREAM_INDICES},
    [DIO_DATA_TANGENTS] = {"VEC4", 16, STREAM_16},
    [DIO_DATA_TIMES] = {"SCALAR", 4, STREAM_KEYS},
    [DIO_DATA_SCALARS] = {"SCALAR", 4, STREAM_KEYS},
    [DIO_DATA_VECTORS] = {"VEC3", 12, STREAM_KEYS},
    [DIO_DATA_QUATERNIONS] = {"VEC4", 16, STREAM_KEYS},
    [DIO_DATA_MATRICES] = {"MAT4", 64, STREAM_BINDS},
};

typedef struct {
    GBytes *bytes;
    gsize count;
    DioGltfData data;
    guint hash, number;
} Accessor;

static guint hash_accessor(gconstpointer key)
{
    return ((const Accessor *) key)->hash;
}

static gboolean accessors_equal(gconstpointer a, gconstpointer b)
{
    const Accessor *x = a, *y = b;
    return x->data == y->data && x->count == y->count && dio_bytes_equal(x->bytes, y->bytes);
}

static void accessor_free(gpointer data)
{
    g_bytes_unref(((Accessor *) data)->bytes);
    g_free(data);
}

void dio_gltf_init_buffer(DioGltfWriter *self)
{
    for (guint i = 0; i < DIO_N_STREAMS; i++)
        self->streams[i] = g_string_new(NULL);
    self->views = g_ptr_array_new_with_free_func((GDestroyNotify) g_bytes_unref);
    self->accessors = g_hash_table_new_full(hash_accessor, accessors_equal, accessor_free, NULL);
}

void dio_gltf_clear_buffer(DioGltfWriter *self)
{
    for (guint i = 0; i < DIO_N_STREAMS; i++)
        if (self->streams[i])
            g_string_free(self->streams[i], TRUE);
    g_ptr_array_unref(self->views);
    g_hash_table_unref(self->accessors);
}

guint dio_gltf_add_view(DioGltfWriter *self, GBytes *bytes, guint stride, const char *members)
{
    GString *out = g_string_append(dio_gltf_begin(self, DIO_GLTF_VIEWS), members);

    if (stride > 0)
        dio_gltf_put_index(out, "byteStride", stride);
    dio_gltf_put(out, "buffer", "0}");
    g_ptr_array_add(self->views, bytes ? g_bytes_ref(bytes) : NULL);
    return self->views->len - 1;
}

/* Says where something is in a stream, whose view is listed on first use. */
static void put_view(DioGltfWriter *self, GString *out, guint which, gsize start)
{
    g_autoptr(GString) members = g_string_new(NULL);

    if (which < STREAM_KEYS)
        dio_gltf_put_index(members, "target",
                           which == STREAM_INDICES ? DIO_GLTF_ELEMENT_ARRAY_BUFFER
                                                   : DIO_GLTF_ARRAY_BUFFER);
    if (!self->stream_views[which])
        self->stream_views[which] =
            1 +
            dio_gltf_add_view(self, NULL, which < STREAM_INDICES ? 4 + 4 * which : 0, members->str);
    dio_gltf_put_reference(self, out, "bufferView", DIO_GLTF_VIEWS, self->stream_views[which] - 1);
    dio_gltf_put_index(out, "byteOffset", start);
}

static void pad(GString *stream)
{
    while (stream->len % 4)
        g_string_append_c(stream, '\0');
}

/* glTF allows no other length. */
static void normalize(float *normals, gsize count)
{
    for (float *n = normals; count-- > 0; n += 3) {
        const double length = dio_vec3_length(dio_vec3_from_floats(n));
        if (fabs(length - 1) < 1e-6)
            continue;
        for (guint c = 0; c < 3; c++)
            n[c] = length > 0 ? (float) (n[c] / length) : (float) (c == 2);
    }
}

static void convert(DioGltfData data, float *floats, gsize count)
{
    if (data == DIO_DATA_NORMALS)
        normalize(floats, count);
    if (data <= DIO_DATA_NORMAL_OFFSETS)
        dio_gltf_turn_floats(floats, count, DIO_TO_GLTF);
    if (data == DIO_DATA_UVS)
        dio_gltf_flip_uvs(floats, count);
    for (gsize i = 0; data == DIO_DATA_COLORS && i < 4 * count; i++) {
        const double value = CLAMP(floats[i], 0, 1);
        floats[i] = (float) (i % 4 == 3 ? value : dio_srgb_to_linear(value));
    }
}

/* Halves the indices at the end of @stream if they allow it. The highest number is reserved. */
static gboolean narrow(GString *stream, const guint32 *indices, gsize count)
{
    const gsize start = stream->len - count * sizeof(guint32);
    guint16 *narrowed = (guint16 *) (stream->str + start);

    for (gsize i = 0; i < count; i++)
        if (indices[i] >= G_MAXUINT16)
            return FALSE;
    for (gsize i = 0; i < count; i++)
        narrowed[i] = (guint16) indices[i];
    pad(g_string_truncate(stream, start + count * sizeof(guint16)));
    return TRUE;
}

/* Whether all are steps of 1 / @most, as far as the trip through sRGB lets one tell. */
static gboolean are_steps(const float *numbers, gsize count, float most)
{
    for (gsize i = 0; i < count; i++)
        if (!(fabsf(numbers[i] * most - roundf(numbers[i] * most)) <= most * 4e-7f))
            return FALSE;
    return TRUE;
}

/* Stores the quadruples at @start of a stream as small integers if that loses nothing, in which
 * case they move to the stream for their new size. */
static DioGltfComponent pack(DioGltfWriter *self, DioGltfData data, guint *which, gsize *start)
{
    GString *from = self->streams[*which];
    const gboolean is_joints = data == DIO_DATA_JOINTS;
    const gsize count = (from->len - *start) / (is_joints ? sizeof(guint16) : sizeof(float));
    const float *floats = (const float *) (from->str + *start);
    const guint16 *joints = (const guint16 *) (from->str + *start);
    gboolean are_bytes = is_joints || are_steps(floats, count, G_MAXUINT8);

    for (gsize i = 0; is_joints && i < count; i++)
        are_bytes &= joints[i] <= G_MAXUINT8;
    if (!are_bytes && (is_joints || !are_steps(floats, count, G_MAXUINT16)))
        return is_joints ? DIO_GLTF_UNSIGNED_SHORT : DIO_GLTF_FLOAT;

    const gsize size = are_bytes ? 1 : 2, kept = *start;
    *which = are_bytes ? STREAM_4 : STREAM_8;
    *start = self->streams[*which]->len;
    char *to = g_string_set_size(self->streams[*which], *start + count * size)->str + *start;
    for (gsize i = 0; i < count; i++) {
        const guint16 number =
            is_joints ? joints[i]
                      : (guint16) lroundf(floats[i] * (are_bytes ? G_MAXUINT8 : G_MAXUINT16));
        memcpy(to + i * size, &number, size);
    }
    g_string_truncate(from, kept);
    return are_bytes ? DIO_GLTF_UNSIGNED_BYTE : DIO_GLTF_UNSIGNED_SHORT;
}

/* Takes the vectors at @start out of their stream, and keeps only those that are not zero, if that
 * saves much. A morph target often moves only a few vertices. */
static gboolean put_sparse(DioGltfWriter *self, GString *out, gsize start, gsize count)
{
    const float(*vectors)[3] = (gconstpointer) (self->streams[STREAM_12]->str + start);
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(guint32));
    GString *stream = self->streams[STREAM_KEYS];

    /* It must list at least one. */
    for (guint32 i = 0; i < count; i++)
        if (i == 0 || vectors[i][0] != 0 || vectors[i][1] != 0 || vectors[i][2] != 0)
            g_array_append_val(places, i);
    if (count < MIN_SPARSE || places->len > count / 2)
        return FALSE;

    dio_gltf_put_index(dio_gltf_put(out, "sparse", "{"), "count", places->len);
    dio_gltf_put_index(dio_gltf_put(out, "indices", "{"), "componentType", DIO_GLTF_UNSIGNED_INT);
    put_view(self, out, STREAM_KEYS, stream->len);
    g_string_append_len(stream, places->data, (gssize) (places->len * sizeof(guint32)));
    put_view(self, g_string_append(out, "},\"values\":{"), STREAM_KEYS, stream->len);
    for (guint i = 0; i < places->len; i++)
        g_string_append_len(stream, (const char *) vectors[g_array_index(places, guint32, i)],
                            sizeof *vectors);
    g_string_append(out, "}}");
    g_string_truncate(self->streams[STREAM_12], start);
    return TRUE;
}

static void put_range(GString *out, const float *floats, gsize count, guint width)
{
    double min[3] = {HUGE_VAL, HUGE_VAL, HUGE_VAL}, max[3] = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};

    for (gsize i = 0; i < count; i++) {
        for (guint c = 0; c < width; c++) {
            min[c] = MIN(min[c], floats[i * width + c]);
            max[c] = MAX(max[c], floats[i * width + c]);
        }
    }
    dio_gltf_put_numbers(out, "min", min, width);
    dio_gltf_put_numbers(out, "max", max, width);
}

guint dio_gltf_add_accessor(DioGltfWriter *self, DioGltfData data, GBytes *bytes, gsize count)
{
    const Accessor wanted = {bytes, count, data, dio_hash_bytes(bytes) + data,
                             self->counts[DIO_GLTF_ACCESSORS]};
    const Accessor *known = g_hash_table_lookup(self->accessors, &wanted);
    if (known)
        return known->number;
    g_bytes_ref(bytes);
    g_hash_table_add(self->accessors, g_memdup2(&wanted, sizeof wanted));

    guint which = layouts[data].stream;
    GString *stream = self->streams[which], *out = dio_gltf_begin(self, DIO_GLTF_ACCESSORS);
    gsize start = stream->len;
    gconstpointer given = g_bytes_get_data(bytes, NULL);
    DioGltfComponent component = DIO_GLTF_FLOAT;

    g_string_append_len(stream, given, (gssize) (count * layouts[data].size));
    convert(data, (float *) (stream->str + start), count);
    if (data == DIO_DATA_INDICES)
        component = narrow(stream, given, count) ? DIO_GLTF_UNSIGNED_SHORT : DIO_GLTF_UNSIGNED_INT;
    if (data == DIO_DATA_COLORS || data == DIO_DATA_JOINTS || data == DIO_DATA_WEIGHTS)
        component = pack(self, data, &which, &start);
    if (data != DIO_DATA_JOINTS && data != DIO_DATA_INDICES && component != DIO_GLTF_FLOAT)
        dio_gltf_put(out, "normalized", "true");

    dio_gltf_put_index(out, "componentType", component);
    dio_gltf_put_index(out, "count", count);
    dio_gltf_put_text(out, "type", layouts[data].type);
    if (data == DIO_DATA_POSITIONS || data == DIO_DATA_POSITION_OFFSETS || data == DIO_DATA_TIMES)
        put_range(out, (const float *) (stream->str + start), count, layouts[data].size / 4);
    if ((data != DIO_DATA_POSITION_OFFSETS && data != DIO_DATA_NORMAL_OFFSETS) ||
        !put_sparse(self, out, start, count))
        put_view(self, out, which, start);
    g_string_append_c(out, '}');
    return wanted.number;
}

/* Whether a view is a fragment's picture, which is not in its buffer. */
static gboolean is_apart(const DioGltfWriter *self, guint view)
{
    return self->fragment && g_hash_table_contains(self->images, self->views->pdata[view]);
}

gsize dio_gltf_end_buffer(DioGltfWriter *self)
{
    gsize offset = 0;

    for (guint which = 0; which < DIO_N_STREAMS; which++)
        if (self->stream_views[which])
            self->views->pdata[self->stream_views[which] - 1] =
                g_string_free_to_bytes(g_steal_pointer(&self->streams[which]));
    for (guint i = 0; i < self->views->len; i++) {
        const gsize size = g_bytes_get_size(self->views->pdata[i]);
        /* A comma and a line break lie between two elements. */
        const gsize end = i + 1 < self->views->len
                              ? dio_gltf_get_start(self, DIO_GLTF_VIEWS, i + 1) - 2
                              : self->lists[DIO_GLTF_VIEWS]->len;
        g_autoptr(GString) members = g_string_new(NULL);

        if (is_apart(self, i))
            dio_put_mark(dio_gltf_put(members, "byteOffset", ""), DIO_MARK_PICTURE,
                         dio_fragment_add_picture(self->fragment, self->views->pdata[i]));
        else
            dio_gltf_put_reference(self, members, "byteOffset", DIO_GLTF_BULK, offset);
        dio_gltf_put_index(members, "byteLength", size);
        dio_gltf_insert(self, DIO_GLTF_VIEWS, end - 1, members->str);
        offset += is_apart(self, i) ? 0 : (size + 3) / 4 * 4;
    }
    return offset;
}

void dio_gltf_append_buffer(DioGltfWriter *self, GString *out)
{
    for (guint i = 0; i < self->views->len; i++) {
        gsize size;
        const char *data = g_bytes_get_data(self->views->pdata[i], &size);
        if (!is_apart(self, i))
            pad(g_string_append_len(out, data, (gssize) size));
    }
}
