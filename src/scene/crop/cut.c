#include "scene/crop/cut.h"

#include "scene/crop/splitter.h"

#define UNUSED G_MAXUINT32
/* Indices that are judged together, by their box: neighbours in a list mostly lie together. */
#define RUN 192

/* Where the vertices of the result come from. */
typedef struct {
    guint32 n_given;
    const GArray *blends;
    GArray *sources; /* guint32: for each, a given vertex or a blend */
} Origins;

static double read_number(const Origins *self, const float *given, const double *blended,
                          gsize width, guint32 vertex, gsize component)
{
    return vertex < self->n_given ? given[vertex * width + component]
                                  : blended[(vertex - self->n_given) * width + component];
}

static double *blend_all(const Origins *self, const float *given, gsize width)
{
    double *blended = g_new0(double, self->blends->len *width + 1);

    for (gsize i = 0; i < self->blends->len; i++) {
        const DioBlend *blend = &g_array_index(self->blends, DioBlend, i);

        for (gsize k = 0; k < width; k++) {
            const double start = read_number(self, given, blended, width, blend->from[0], k);
            double sum = start;

            for (guint end = 0; end < 2; end++)
                sum += blend->shares[end] *
                       (read_number(self, given, blended, width, blend->from[end + 1], k) - start);
            blended[i * width + k] = sum;
        }
    }
    return blended;
}

/* Returns one reference to the array of the result, or NULL for a NULL @array. */
static GBytes *gather(const Origins *self, GBytes *array, gsize width, gboolean is_direction)
{
    if (!array)
        return NULL;

    const float *given = g_bytes_get_data(array, NULL);
    g_autofree double *blended = blend_all(self, given, width);
    float *result = g_new(float, self->sources->len *width);

    for (gsize i = 0; is_direction && i < self->blends->len; i++) {
        double *xyz = &blended[3 * i];
        const DioVec3 unit = dio_vec3_normalize(dio_vec3(xyz[0], xyz[1], xyz[2]));
        memcpy(xyz, &unit, sizeof unit);
    }
    for (gsize i = 0; i < self->sources->len; i++)
        for (gsize k = 0; k < width; k++)
            result[i * width + k] = (float) read_number(
                self, given, blended, width, g_array_index(self->sources, guint32, i), k);
    return g_bytes_new_take(result, self->sources->len * width * sizeof *result);
}

static void clear_attribute(gpointer data)
{
    g_bytes_unref(((DioSurfaceAttribute *) data)->values);
}

static void gather_vertices(const Origins *self, const DioSurface *from, DioSurface *to)
{
    to->n_vertices = self->sources->len;
    to->positions = gather(self, from->positions, 3, FALSE);
    to->normals = gather(self, from->normals, 3, TRUE);
    to->colors = gather(self, from->colors, 4, FALSE);
    to->uvw = gather(self, from->uvw, 3, FALSE);
    to->n_uv_sets = from->n_uv_sets;
    to->uv_sets = g_new0(GBytes *, from->n_uv_sets);
    for (guint i = 0; i < from->n_uv_sets; i++)
        to->uv_sets[i] = gather(self, from->uv_sets[i], 2, FALSE);
    if (!from->attributes)
        return;
    to->attributes = g_array_copy(from->attributes);
    g_array_set_clear_func(to->attributes, clear_attribute);
    for (guint i = 0; i < to->attributes->len; i++) {
        DioSurfaceAttribute *attribute = &g_array_index(to->attributes, DioSurfaceAttribute, i);
        attribute->values = gather(self, attribute->values, attribute->components, FALSE);
    }
}

/* Numbers the vertices as they are first used. Returns one reference, or NULL for no @indices. */
static GBytes *renumber(Origins *self, guint32 *numbers, const GArray *indices)
{
    guint32 *result = g_new(guint32, indices->len);

    for (guint i = 0; i < indices->len; i++) {
        const guint32 source = g_array_index(indices, guint32, i);

        if (numbers[source] == UNUSED) {
            numbers[source] = self->sources->len;
            g_array_append_val(self->sources, source);
        }
        result[i] = numbers[source];
    }
    return result ? g_bytes_new_take(result, indices->len * sizeof *result) : NULL;
}

/* @kept has the points, the lines and the triangles. */
static DioSurface *assemble(const DioSurface *surface, const GArray *blends, GArray *const *kept)
{
    const gsize count = (gsize) surface->n_vertices + blends->len;
    g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autofree guint32 *numbers = memset(g_new(guint32, count), 0xff, count * sizeof *numbers);
    Origins origins = {surface->n_vertices, blends, sources};
    DioSurface *result = g_new0(DioSurface, 1);

    result->triangles = renumber(&origins, numbers, kept[2]);
    result->lines = renumber(&origins, numbers, kept[1]);
    result->points = renumber(&origins, numbers, kept[0]);
    gather_vertices(&origins, surface, result);
    result->origin = surface->origin;
    result->n_repeats = surface->n_repeats;
    result->reach = surface->reach;
    result->closes_gaps = surface->closes_gaps;
    dio_surface_measure(result);
    return result;
}

static DioRegionSide classify_run(const DioRegion *region, const DioSurface *surface,
                                  const guint32 *indices, gsize count, const DioMat4 *matrix)
{
    const float *positions = g_bytes_get_data(surface->positions, NULL);
    DioAabb box = DIO_AABB_EMPTY;

    for (gsize i = 0; i < count; i++)
        dio_aabb_add_point(&box, dio_vec3_from_floats(positions + 3 * (gsize) indices[i]));

    /* Outside a prism with ends, the planes of its faces split edges too, and neighbours must
     * agree. */
    const DioRegionSide side = dio_region_classify_box(region, &box, matrix);
    const gboolean has_ends = isfinite(region->box.min.z) || isfinite(region->box.max.z);
    return side == DIO_REGION_KEPT && region->keeps_outside && has_ends ? DIO_REGION_ACROSS : side;
}

static DioRegionSide cut_by(const DioRegion *region, const DioSurface *surface,
                            const DioMat4 *matrix, DioSurface **out)
{
    const DioRegionSide side = dio_region_classify_box(region, &surface->box, matrix);

    if (side != DIO_REGION_ACROSS)
        return side;

    g_autoptr(DioSplitter) splitter = dio_splitter_new(
        region, dio_bytes_elements(surface->positions, 1, NULL), surface->n_vertices, matrix);
    GBytes *const lists[] = {surface->points, surface->lines, surface->triangles};
    GArray *kept[G_N_ELEMENTS(lists)];
    gboolean is_whole = TRUE, is_empty = TRUE;

    for (guint kind = 0; kind < G_N_ELEMENTS(lists); kind++) {
        gsize length;
        const guint32 *indices = dio_bytes_elements(lists[kind], sizeof *indices, &length);

        kept[kind] = g_array_new(FALSE, FALSE, sizeof(guint32));
        for (gsize first = 0; first < length; first += RUN) {
            const guint count = (guint) MIN(RUN, length - first);
            const DioRegionSide own = classify_run(region, surface, indices + first, count, matrix);

            if (own == DIO_REGION_KEPT)
                g_array_append_vals(kept[kind], indices + first, count);
            is_whole &= own != DIO_REGION_CUT;
            for (guint i = 0; own == DIO_REGION_ACROSS && i + kind < count; i += kind + 1)
                is_whole &= dio_splitter_add(splitter, indices + first + i, kind + 1, kept[kind]);
        }
        is_empty &= kept[kind]->len == 0;
    }
    if (!is_whole && !is_empty)
        *out = assemble(surface, dio_splitter_get_blends(splitter), kept);
    for (guint kind = 0; kind < G_N_ELEMENTS(lists); kind++)
        g_array_unref(kept[kind]);
    return is_empty ? DIO_REGION_CUT : is_whole ? DIO_REGION_KEPT : DIO_REGION_ACROSS;
}

DioRegionSide dio_cropping_cut(const DioCropping *self, const DioSurface *surface,
                               const DioMat4 *world, DioSurface **out)
{
    g_autoptr(DioCutSurface) result = NULL;
    DioMat4 storage, matrix;
    const DioMat4 *placed = dio_surface_place(surface, world, &storage);

    *out = NULL;
    for (; self; self = self->outer) {
        DioSurface *smaller = NULL;

        dio_mat4_multiply(&self->from_world, placed, &matrix);
        if (cut_by(self->region, result ? result : surface, &matrix, &smaller) == DIO_REGION_CUT)
            return DIO_REGION_CUT;
        if (smaller) {
            g_clear_pointer(&result, dio_cut_surface_free);
            result = smaller;
        }
    }
    *out = g_steal_pointer(&result);
    return *out ? DIO_REGION_ACROSS : DIO_REGION_KEPT;
}

void dio_cut_surface_free(DioCutSurface *self)
{
    GBytes *const arrays[] = {self->positions, self->normals, self->colors, self->uvw,
                              self->triangles, self->lines,   self->points};

    for (guint i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_bytes_unref(arrays[i]);
    for (guint i = 0; i < self->n_uv_sets; i++)
        g_bytes_unref(self->uv_sets[i]);
    g_free(self->uv_sets);
    g_clear_pointer(&self->attributes, g_array_unref);
    g_free(self->accelerator);
    g_free(self);
}
