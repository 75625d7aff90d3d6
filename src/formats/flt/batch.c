#include "formats/flt/batch.h"

#include "formats/mesh/polygon.h"

#include <meshoptimizer.h>

#define FULL_AT (1 << 20)
/* Beyond this many metres, floats are more than a millimetre apart. */
#define FLOAT_REACH 16384

guint dio_flt_figure_count_corners(DioFltFigure figure)
{
    return figure == DIO_FLT_POINTS ? 1 : figure < DIO_FLT_POLYGON ? 2 : 3;
}

DioFltBatch *dio_flt_batch_new(const DioFltLayout *layout)
{
    DioFltBatch *self = g_new(DioFltBatch, 1);
    const gsize n_layers = layout->layers ? g_bit_storage(layout->layers) : 0;

    *self = (DioFltBatch){*layout, offsetof(DioFltVertex, uv) + n_layers * 2 * sizeof(float),
                          g_byte_array_new(), g_array_new(FALSE, FALSE, sizeof(guint32))};
    return self;
}

void dio_flt_batch_free(DioFltBatch *self)
{
    g_byte_array_unref(self->vertices);
    g_array_unref(self->indices);
    g_free(self);
}

gboolean dio_flt_batch_is_full(const DioFltBatch *self)
{
    return self->vertices->len >= FULL_AT * self->stride;
}

static void add_triangle(GArray *indices, guint32 first, guint32 a, guint32 b, guint32 c)
{
    const guint32 corners[] = {first + a, first + b, first + c};
    g_array_append_vals(indices, corners, 3);
}

static void add_polygon(GArray *indices, const DioFltScope *scope, guint32 first,
                        const GArray *vertices)
{
    const guint count = vertices->len;
    g_autofree DioVec3 *points = g_new(DioVec3, count);
    g_autofree guint32 *corners = g_new(guint32, 3 * (gsize) count);

    for (guint i = 0; i < count; i++)
        points[i] = g_array_index(vertices, DioFltVertex, i).position;
    if (dio_polygon_is_convex(points, count)) {
        for (guint i = 2; i < count; i++)
            add_triangle(indices, first, 0, i - 1, i);
        return;
    }
    if (!dio_polygon_triangulate(points, count, corners, &scope->reader->budget)) {
        dio_flt_spend(scope, 1);
        return;
    }
    for (const guint32 *at = corners; at < corners + 3 * (gsize) (count - 2); at += 3) {
        const DioVec3 area = dio_vec3_cross(dio_vec3_sub(points[at[1]], points[at[0]]),
                                            dio_vec3_sub(points[at[2]], points[at[0]]));
        if (dio_vec3_dot(area, area) > 0)
            add_triangle(indices, first, at[0], at[1], at[2]);
    }
}

/* Along the diagonal that OpenGL takes, since colours and bends depend on it. */
static void add_quad(GArray *indices, guint32 first, guint32 a, guint32 b, guint32 c, guint32 d)
{
    add_triangle(indices, first, a, b, d);
    add_triangle(indices, first, b, c, d);
}

static void add_triangles(GArray *indices, DioFltFigure figure, guint32 first, guint32 count)
{
    if (figure == DIO_FLT_POLYGON && count == 4) {
        add_quad(indices, first, 0, 1, 2, 3);
        return;
    }
    for (guint32 i = 2; i < count; i++) {
        if (figure == DIO_FLT_STRIP)
            add_triangle(indices, first, i - 2 + i % 2, i - 1 - i % 2, i);
        else if (figure != DIO_FLT_QUAD_STRIP)
            add_triangle(indices, first, 0, i - 1, i);
        else if (i % 2 == 1)
            add_quad(indices, first, i - 1, i - 3, i - 2, i);
    }
}

void dio_flt_batch_add(DioFltBatch *self, const DioFltScope *scope, DioFltFigure figure,
                       const GArray *vertices)
{
    const guint32 first = self->vertices->len / self->stride, count = vertices->len;

    g_byte_array_set_size(self->vertices, (first + count) * self->stride);
    for (guint32 i = 0; i < count; i++)
        memcpy(self->vertices->data + (first + i) * self->stride,
               &g_array_index(vertices, DioFltVertex, i), self->stride);

    if (figure == DIO_FLT_POLYGON && count > 4) {
        add_polygon(self->indices, scope, first, vertices);
    } else if (figure >= DIO_FLT_POLYGON) {
        add_triangles(self->indices, figure, first, count);
    } else {
        const guint32 n_steps = figure == DIO_FLT_OPEN_LINE ? count - 1 : count;

        for (guint32 i = 0; i < n_steps; i++)
            g_array_append_vals(self->indices,
                                ((const guint32[]){first + i, first + (i + 1) % count}),
                                self->layout.n_corners);
    }
}

static void join_vertices(DioFltBatch *self)
{
    const gsize count = self->vertices->len / self->stride;
    g_autofree guint32 *places = g_new(guint32, count);
    const gsize n_unique =
        meshopt_generateVertexRemap(places, NULL, count, self->vertices->data, count, self->stride);

    /* They are numbered in the order in which they first come, so none moves up. */
    for (gsize i = 0, n_moved = 0; i < count; i++)
        if (places[i] == n_moved)
            memmove(self->vertices->data + n_moved++ * self->stride,
                    self->vertices->data + i * self->stride, self->stride);
    g_byte_array_set_size(self->vertices, n_unique * self->stride);
    for (guint i = 0; i < self->indices->len; i++)
        g_array_index(self->indices, guint32, i) = places[g_array_index(self->indices, guint32, i)];
}

/* Of the @size bytes at @offset in each of the first @count vertices. The caller frees it. */
static gpointer extract(const DioFltBatch *self, gsize offset, gsize size, gsize count)
{
    guint8 *out = g_malloc_n(count, size);

    for (gsize i = 0; i < count; i++)
        memcpy(out + i * size, self->vertices->data + i * self->stride + offset, size);
    return out;
}

static DioOsgValue bound(DioOsgRecord *array, const char *binding)
{
    dio_osg_record_set_word(array, "Binding", binding);
    return dio_osg_object(array);
}

static DioOsgRecord *make_floats(const DioFltBatch *self, gsize offset, guint width, gsize count)
{
    return dio_flt_make_array(DIO_OSG_FLOAT, width,
                              extract(self, offset, width * sizeof(float), count), count);
}

static DioOsgRecord *make_positions(const DioFltBatch *self, gsize count)
{
    g_autofree double *precise = extract(self, 0, sizeof(DioVec3), count);
    g_autofree float *narrow = g_new(float, 3 * count);

    for (gsize i = 0; i < 3 * count; i++) {
        narrow[i] = (float) precise[i];
        if (fabs(precise[i]) > FLOAT_REACH && narrow[i] != precise[i])
            return dio_flt_make_array(DIO_OSG_DOUBLE, 3, g_steal_pointer(&precise), count);
    }
    return dio_flt_make_array(DIO_OSG_FLOAT, 3, g_steal_pointer(&narrow), count);
}

static gboolean has_one_color(const DioFltBatch *self, gsize count)
{
    const guint8 *first = self->vertices->data + offsetof(DioFltVertex, color);

    for (gsize i = 1; i < count; i++)
        if (memcmp(first, first + i * self->stride, 4 * sizeof(float)) != 0)
            return FALSE;
    return TRUE;
}

static DioOsgRecord *make_primitives(const DioFltBatch *self, gsize count)
{
    static const char *const modes[] = {"POINTS", "LINES", "TRIANGLES"};
    DioOsgRecord *set = dio_osg_record_new_named(
        count > G_MAXUINT16 + 1 ? "osg::DrawElementsUInt" : "osg::DrawElementsUShort");
    GBytes *indices = g_bytes_new(self->indices->data, self->indices->len * sizeof(guint32));

    dio_osg_record_set_word(set, "Mode", modes[self->layout.n_corners - 1]);
    dio_osg_record_set(set, "vector", dio_osg_packed(DIO_OSG_UINT32, indices));
    return set;
}

void dio_flt_batch_fill(DioFltBatch *self, DioOsgRecord *record)
{
    static const char each[] = "BIND_PER_VERTEX";

    join_vertices(self);

    const gsize count = self->vertices->len / self->stride;
    const gboolean is_plain = has_one_color(self, count);

    dio_osg_record_append(record, "PrimitiveSetList", dio_osg_object(make_primitives(self, count)));
    dio_osg_record_set(record, "VertexArray", bound(make_positions(self, count), each));
    dio_osg_record_set(
        record, "ColorArray",
        bound(make_floats(self, offsetof(DioFltVertex, color), 4, is_plain ? 1 : count),
              is_plain ? "BIND_OVERALL" : each));
    if (self->layout.has_normals)
        dio_osg_record_set(
            record, "NormalArray",
            bound(make_floats(self, offsetof(DioFltVertex, normal), 3, count), each));
    for (gsize layer = 0; self->layout.layers >> layer; layer++) {
        const gsize offset = offsetof(DioFltVertex, uv) + layer * 2 * sizeof(float);

        dio_osg_record_append(record, "TexCoordArrayList",
                              self->layout.layers >> layer & 1
                                  ? bound(make_floats(self, offset, 2, count), each)
                                  : dio_osg_nothing);
    }
}
