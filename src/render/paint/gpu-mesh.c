#include "render/paint/gpu-mesh.h"

#include <string.h>

static const GLenum form_modes[DIO_N_FORMS] = {
    GL_TRIANGLES, GL_LINES,     GL_POINTS, GL_LINES,     GL_POINTS,
    GL_TRIANGLES, GL_TRIANGLES, GL_POINTS, GL_TRIANGLES, GL_POINTS,
};

/* The vertices of a stroke form: which vertex each one repeats, and the rest of its primitive. */
typedef struct {
    guint32 own, next, third, shade;
} StrokeVertex;

#define N_STREAMS (DIO_N_ATTRIBUTES + DIO_FORM_EDGES)

/* Drops all but its streams. */
static void empty(DioGpuMesh *self)
{
    for (guint i = 0; i < DIO_N_FORMS; i++) {
        DioFormBuffers *form = self->forms[i];
        if (!form)
            continue;
        glDeleteVertexArrays(1, &form->array);
        glDeleteBuffers(1, &form->vertices);
        glDeleteBuffers(1, &form->indices);
        g_free(form);
    }
    if (self->vertices)
        glDeleteBuffers(1, &self->vertices);
    g_free(self->hull);
    *self = (DioGpuMesh){.streams = self->streams};
}

static void gpu_mesh_free(gpointer data)
{
    DioGpuMesh *self = data;

    empty(self);
    for (guint i = 0; self->streams && i < N_STREAMS; i++)
        dio_stream_clear(&self->streams[i]);
    g_free(self->streams);
    g_free(self);
}

DioGpuMesh *dio_draw_mesh_get_gpu(DioDrawMesh *self)
{
    if (!self->resident.data)
        self->resident = (DioResident){g_new0(DioGpuMesh, 1), gpu_mesh_free};
    else if (G_UNLIKELY(self->is_fleeting) && !self->is_painted)
        empty(self->resident.data);
    self->is_painted = TRUE;
    return self->resident.data;
}

/* The bytes that array @index adds. A solid has one array for all its texture units. */
static gsize get_own_size(const DioVertexArray *arrays, guint index, gsize n_vertices)
{
    if (!arrays[index].bytes || (index > DIO_ATTRIBUTE_UV0 && index < DIO_N_ATTRIBUTES &&
                                 arrays[index].bytes == arrays[index - 1].bytes))
        return 0;
    return n_vertices * arrays[index].components * sizeof(float);
}

void dio_form_point(const DioFormBuffers *self, guint location, int number)
{
    const DioArrayPlace *place = number >= 0 ? &self->places[number] : NULL;

    if (!place || !place->buffer) {
        glDisableVertexAttribArray(location);
        /* A draw may leave the value of an enabled array undefined. */
        glVertexAttrib4f(location, 0, 0, 0, 1);
        return;
    }
    glBindBuffer(GL_ARRAY_BUFFER, place->buffer);
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, place->components, GL_FLOAT, GL_FALSE, 0,
                          GSIZE_TO_POINTER(place->offset));
}

/* Points the bound vertex array at @arrays, which lie one after another in *@buffer. They are
 * uploaded if there is no such buffer yet. */
static void attach_arrays(DioFormBuffers *form, GLuint *buffer, const DioVertexArray *arrays,
                          guint n_arrays, gsize n_vertices)
{
    const gboolean is_new = *buffer == 0;
    gsize total = 0, start = 0, end = 0;

    if (is_new)
        glGenBuffers(1, buffer);
    glBindBuffer(GL_ARRAY_BUFFER, *buffer);
    for (guint i = 0; i < n_arrays; i++)
        total += get_own_size(arrays, i, n_vertices);
    if (is_new)
        glBufferData(GL_ARRAY_BUFFER, total, NULL, GL_STATIC_DRAW);

    for (guint i = 0; i < n_arrays; i++) {
        const gsize size = get_own_size(arrays, i, n_vertices);
        if (!arrays[i].bytes)
            continue;
        start = size ? end : start;
        end += size;
        if (is_new && size)
            glBufferSubData(GL_ARRAY_BUFFER, start, size, g_bytes_get_data(arrays[i].bytes, NULL));
        form->places[i] = (DioArrayPlace){*buffer, (GLint) arrays[i].components, start};
        if (i < DIO_N_ATTRIBUTES)
            dio_form_point(form, i, (int) i);
    }
}

static void attach_indices(DioFormBuffers *form, const guint32 *indices, gsize length)
{
    glGenBuffers(1, &form->indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, form->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, length * sizeof *indices, indices, GL_STATIC_DRAW);
    form->n_indices = (GLsizei) length;
}

/* For each outer edge, the first @n_corners of: its start, its end, the third corner of its
 * triangle, and the triangle's last corner. */
static GArray *list_edges(const DioDrawMesh *self, guint n_corners)
{
    const guint32 *triangles = dio_bytes_elements(self->surface.triangles, 1, NULL);
    const guint8 *inner = dio_bytes_elements(self->surface.inner_edges, 1, NULL);
    GArray *edges = g_array_new(FALSE, FALSE, sizeof(guint32));
    guint length = 0;

    g_array_set_size(edges, self->n_triangles * 3 * n_corners);
    for (gsize i = 0; i < self->n_triangles; i++)
        for (guint edge = 0; edge < 3; edge++)
            for (guint k = 0; k < n_corners && !(inner && inner[i] >> edge & 1); k++)
                g_array_index(edges, guint32, length++) =
                    triangles[i * 3 + (k < 3 ? (edge + k) % 3 : 2)];
    return g_array_set_size(edges, length);
}

static GBytes *get_list(const DioSurface *surface, DioMeshForm kind)
{
    GBytes *const lists[] = {surface->triangles, surface->lines, surface->points};
    return lists[kind];
}

static void upload_streamed(DioDrawMesh *self, DioMeshForm kind, DioFormBuffers *form)
{
    DioGpuMesh *gpu = dio_draw_mesh_get_gpu(self);
    GBytes *list = get_list(&self->surface, kind);

    gpu->streams = gpu->streams ? gpu->streams : g_new0(DioStream, N_STREAMS);
    for (guint i = 0; i < DIO_N_ATTRIBUTES; i++) {
        const DioVertexArray array = dio_surface_get_array(&self->surface, i);

        if (!array.bytes)
            continue;
        form->places[i] =
            (DioArrayPlace){dio_stream_set(&gpu->streams[i], GL_ARRAY_BUFFER, array.bytes),
                            (GLint) array.components};
        dio_form_point(form, i, (int) i);
    }
    if (!list)
        return;
    dio_stream_set(&gpu->streams[DIO_N_ATTRIBUTES + kind], GL_ELEMENT_ARRAY_BUFFER, list);
    form->n_indices = (GLsizei) (g_bytes_get_size(list) / sizeof(guint32));
}

static void upload_plain(DioDrawMesh *self, DioMeshForm kind, DioFormBuffers *form)
{
    const guint n_arrays = dio_surface_count_arrays(&self->surface);
    g_autofree DioVertexArray *arrays = g_new(DioVertexArray, n_arrays);

    for (guint i = 0; i < n_arrays; i++)
        arrays[i] = dio_surface_get_array(&self->surface, i);
    attach_arrays(form, &dio_draw_mesh_get_gpu(self)->vertices, arrays, n_arrays,
                  self->surface.n_vertices);

    if (kind == DIO_FORM_EDGES || kind == DIO_FORM_CORNERS) {
        g_autoptr(GArray) edges = list_edges(self, kind == DIO_FORM_EDGES ? 2 : 1);
        attach_indices(form, (const guint32 *) edges->data, edges->len);
    } else {
        gsize length;
        const guint32 *indices =
            dio_bytes_elements(get_list(&self->surface, kind), sizeof(guint32), &length);
        attach_indices(form, indices, length);
    }
}

static void add_stroke(GArray *vertices, GArray *indices, const guint32 corners[4],
                       DioMeshForm kind)
{
    const guint32 a = corners[0], b = corners[1], c = corners[2], first = vertices->len;
    const gboolean flat = kind >= DIO_FORM_FLAT_EDGE_STROKES;
    const guint32 near = flat ? corners[3] : a, far = flat ? corners[3] : b;

    if (form_modes[kind] == GL_TRIANGLES) {
        /* The far end names its triangle in the opposite order, as the shader knows. */
        const StrokeVertex quad[] = {
            {a, b, c, near}, {a, b, c, near}, {b, a, c, far}, {b, a, c, far}};
        const guint32 halves[] = {first, first + 1, first + 2, first + 1, first + 3, first + 2};
        g_array_append_vals(vertices, quad, G_N_ELEMENTS(quad));
        g_array_append_vals(indices, halves, G_N_ELEMENTS(halves));
    } else {
        const StrokeVertex point = {a, b, c, near};
        g_array_append_val(vertices, point);
        g_array_append_val(indices, first);
    }
}

/* The stroke vertices' array for @attribute, to be unreferenced. */
static DioVertexArray gather(const DioSurface *surface, const GArray *vertices, guint attribute)
{
    const gboolean is_next = attribute == DIO_ATTRIBUTE_NEXT;
    const gboolean is_third = attribute == DIO_ATTRIBUTE_THIRD;
    const gboolean is_shade = attribute == DIO_ATTRIBUTE_NORMAL || attribute == DIO_ATTRIBUTE_COLOR;
    const gboolean is_corner = is_next || is_third || attribute == DIO_ATTRIBUTE_POSITION;
    const DioVertexArray source =
        dio_surface_get_array(surface, is_corner ? DIO_ATTRIBUTE_POSITION : attribute);
    const gsize n = source.components, width = n + is_corner;

    if (!source.bytes)
        return source;
    const float *from = g_bytes_get_data(source.bytes, NULL);
    float *to = g_new(float, vertices->len *width);
    for (gsize i = 0; i < vertices->len; i++) {
        const StrokeVertex *vertex = &g_array_index(vertices, StrokeVertex, i);
        const gsize index = is_next    ? vertex->next
                            : is_third ? vertex->third
                            : is_shade ? vertex->shade
                                       : vertex->own;
        memcpy(&to[i * width], &from[index * n], n * sizeof(float));
        if (is_corner)
            to[i * width + n] = (float) index;
    }
    return (DioVertexArray){g_bytes_new_take(to, vertices->len * width * sizeof(float)), width};
}

static void upload_strokes(const DioDrawMesh *self, DioMeshForm kind, DioFormBuffers *form)
{
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(StrokeVertex));
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(guint32));
    const guint n_arrays = dio_surface_count_arrays(&self->surface);
    g_autofree DioVertexArray *arrays = g_new(DioVertexArray, n_arrays);

    if (kind == DIO_FORM_LINE_STROKES) {
        gsize length;
        const guint32 *ends = dio_bytes_elements(self->surface.lines, sizeof(guint32), &length);
        for (gsize i = 0; i + 1 < length; i += 2)
            add_stroke(vertices, indices, (guint32[4]){ends[i], ends[i + 1], ends[i]}, kind);
    } else {
        g_autoptr(GArray) edges = list_edges(self, 4);
        for (guint i = 0; i < edges->len; i += 4)
            add_stroke(vertices, indices, &g_array_index(edges, guint32, i), kind);
    }

    for (guint i = 0; i < n_arrays; i++)
        arrays[i] =
            i < DIO_N_ATTRIBUTES && dio_surface_repeats_array(&self->surface, i)
                ? (DioVertexArray){g_bytes_ref(arrays[i - 1].bytes), arrays[i - 1].components}
                : gather(&self->surface, vertices, i);
    attach_arrays(form, &form->vertices, arrays, n_arrays, vertices->len);
    attach_indices(form, (const guint32 *) indices->data, indices->len);
    for (guint i = 0; i < n_arrays; i++)
        g_bytes_unref(arrays[i].bytes);
}

const DioFormBuffers *dio_draw_mesh_get_form(DioDrawMesh *self, DioMeshForm form)
{
    DioGpuMesh *gpu = dio_draw_mesh_get_gpu(self);

    if (gpu->forms[form])
        return gpu->forms[form];

    DioFormBuffers *buffers = gpu->forms[form] = g_malloc0(
        sizeof *buffers + dio_surface_count_arrays(&self->surface) * sizeof(DioArrayPlace));
    buffers->mode = form_modes[form];
    glGenVertexArrays(1, &buffers->array);
    glBindVertexArray(buffers->array);
    for (guint i = DIO_ATTRIBUTE_ROW0; i < DIO_ATTRIBUTE_ROW0 + 3; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, 1);
    }
    if (self->is_fleeting && form < DIO_FORM_EDGES && !self->surface.attributes)
        upload_streamed(self, form, buffers);
    else if (form < DIO_FORM_LINE_STROKES)
        upload_plain(self, form, buffers);
    else
        upload_strokes(self, form, buffers);
    return buffers;
}
