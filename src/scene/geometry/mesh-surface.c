#include "scene/geometry/mesh-surface.h"
#include "core/problems.h"
#include "scene/geometry/vertex-attribute.h"

#include <glib/gi18n-lib.h>

/* A corner is a place in the index list, or a vertex where there is no such list. */
typedef struct {
    const DioMesh *mesh;
    const guint32 *indices, *run_lengths;
    const gint32 *run_modes;
    gsize n_vertices, n_corners, n_runs, n_run_modes;
    /* Something is bound to runs or primitives, so each corner becomes a vertex of its own. */
    gboolean unshared;
    GArray *lists[3]; /* by corners less one: points, lines, triangles */
    GArray *inner_edges;
} Source;

typedef struct {
    gsize number;
    guint32 first, count;
    DioPrimitive mode;
} Run;

static gsize count_elements(GBytes *array, gsize size)
{
    return array ? g_bytes_get_size(array) / size : 0;
}

static gboolean splits_vertices(GBytes *array, DioBinding binding)
{
    return count_elements(array, 1) > 0 &&
           (binding == DIO_BINDING_PER_RUN || binding == DIO_BINDING_PER_PRIMITIVE);
}

static gsize get_value_size(const DioVertexAttribute *attribute)
{
    return CLAMP(attribute->components, 1, 4) * sizeof(float);
}

static void source_init(Source *self, const DioMesh *mesh)
{
    *self =
        (Source){.mesh = mesh, .n_vertices = count_elements(mesh->positions, 3 * sizeof(float))};
    self->indices = dio_bytes_elements(mesh->indices, sizeof(guint32), &self->n_corners);
    self->run_lengths = dio_bytes_elements(mesh->run_lengths, sizeof(guint32), &self->n_runs);
    self->run_modes = dio_bytes_elements(mesh->run_modes, sizeof(gint32), &self->n_run_modes);
    if (self->n_corners == 0) {
        self->indices = NULL;
        self->n_corners = self->n_vertices;
    }
    self->unshared = splits_vertices(mesh->normals, mesh->normal_binding) ||
                     splits_vertices(mesh->colors, mesh->color_binding);
    for (guint i = 0; i < mesh->attributes.length; i++) {
        const DioVertexAttribute *attribute = dio_mesh_get_attribute(mesh, i);
        self->unshared |= attribute && splits_vertices(attribute->values, attribute->binding);
    }
}

/* @run starts zeroed. Its number counts from 1. */
static gboolean next_run(const Source *self, Run *run)
{
    const gsize index = run->number++;
    if (index >= MAX(self->n_runs, 1))
        return FALSE;
    run->first += run->count;
    const guint32 left = (guint32) self->n_corners - run->first;
    run->count = self->n_runs ? MIN(self->run_lengths[index], left) : left;
    run->mode =
        (DioPrimitive) (index < self->n_run_modes ? self->run_modes[index] : self->mesh->mode);
    return TRUE;
}

static guint32 find_largest_index(const Source *self)
{
    guint32 largest = 0;
    for (gsize i = 0; self->indices && i < self->n_corners; i++)
        largest = MAX(largest, self->indices[i]);
    return largest;
}

static void emit(Source *self, const Run *run, guint n, guint32 a, guint32 b, guint32 c,
                 guint8 inner_edges)
{
    guint32 vertices[3] = {run->first + a, run->first + b, run->first + c};
    for (guint i = 0; i < n && self->indices; i++) {
        if (self->indices[vertices[i]] >= self->n_vertices)
            return;
        if (!self->unshared)
            vertices[i] = self->indices[vertices[i]];
    }
    if (!self->lists[n - 1])
        self->lists[n - 1] = g_array_new(FALSE, FALSE, n * sizeof(guint32));
    if (inner_edges && !self->inner_edges)
        self->inner_edges = g_array_set_size(g_array_new(FALSE, TRUE, 1), self->lists[2]->len);
    if (n == 3 && self->inner_edges)
        g_array_append_val(self->inner_edges, inner_edges);
    g_array_append_vals(self->lists[n - 1], vertices, 1);
}

/* @d is the corner that flat shading takes. */
static void emit_quad(Source *self, const Run *run, guint32 a, guint32 b, guint32 c, guint32 d)
{
    emit(self, run, 3, a, b, d, 1 << 1);
    emit(self, run, 3, b, c, d, 1 << 2);
}

/* Emits what corner @i completes. */
static void emit_at(Source *self, const Run *run, guint32 i)
{
    const gboolean is_last = i + 1 == run->count;
    switch (run->mode) {
    case DIO_PRIMITIVE_POINTS:
        emit(self, run, 1, i, 0, 0, 0);
        break;
    case DIO_PRIMITIVE_LINES:
    case DIO_PRIMITIVE_LINE_STRIP:
    case DIO_PRIMITIVE_LINE_LOOP:
        if (run->mode == DIO_PRIMITIVE_LINES ? i % 2 == 1 : i > 0)
            emit(self, run, 2, i - 1, i, 0, 0);
        if (run->mode == DIO_PRIMITIVE_LINE_LOOP && is_last && i > 0)
            emit(self, run, 2, i, 0, 0, 0);
        break;
    case DIO_PRIMITIVE_TRIANGLES:
        if (i % 3 == 2)
            emit(self, run, 3, i - 2, i - 1, i, 0);
        break;
    case DIO_PRIMITIVE_TRIANGLE_STRIP:
        if (i >= 2)
            emit(self, run, 3, i - 2 + i % 2, i - 1 - i % 2, i, 0);
        break;
    case DIO_PRIMITIVE_TRIANGLE_FAN:
        if (i >= 2)
            emit(self, run, 3, 0, i - 1, i, 0);
        break;
    case DIO_PRIMITIVE_QUADS:
        if (i % 4 == 3)
            emit_quad(self, run, i - 3, i - 2, i - 1, i);
        break;
    case DIO_PRIMITIVE_QUAD_STRIP:
        if (i >= 3 && i % 2 == 1)
            emit_quad(self, run, i - 1, i - 3, i - 2, i);
        break;
    case DIO_PRIMITIVE_POLYGON:
        if (i >= 2)
            emit(self, run, 3, i - 1, i, 0, (is_last ? 0 : 1 << 1) | (i == 2 ? 0 : 1 << 2));
        break;
    }
}

static void build_primitives(Source *self, DioSurface *surface)
{
    Run run = {0};
    next_run(self, &run);
    if (self->indices && !self->unshared && run.count == self->n_corners &&
        run.mode == DIO_PRIMITIVE_TRIANGLES && run.count % 3 == 0 &&
        find_largest_index(self) < self->n_vertices) {
        surface->triangles = g_bytes_ref(self->mesh->indices);
        return;
    }
    if (!self->indices && run.count == self->n_corners && run.mode == DIO_PRIMITIVE_POINTS) {
        surface->points = dio_indices_new_in_order(run.count);
        return;
    }
    do {
        for (guint32 i = 0; i < run.count; i++)
            emit_at(self, &run, i);
    } while (next_run(self, &run));
    surface->points = dio_bytes_take_array(self->lists[0]);
    surface->lines = dio_bytes_take_array(self->lists[1]);
    surface->triangles = dio_bytes_take_array(self->lists[2]);
    surface->inner_edges = dio_bytes_take_array(self->inner_edges);
}

static guint32 corners_per_primitive(const Run *run)
{
    static const guint32 fixed[DIO_PRIMITIVE_POLYGON + 1] = {[DIO_PRIMITIVE_POINTS] = 1,
                                                             [DIO_PRIMITIVE_LINES] = 2,
                                                             [DIO_PRIMITIVE_TRIANGLES] = 3,
                                                             [DIO_PRIMITIVE_QUADS] = 4};
    return fixed[run->mode] ? fixed[run->mode] : MAX(run->count, 1);
}

/* One element of @array for each vertex of the surface. */
static GBytes *spread(const Source *self, GBytes *array, gsize size, DioBinding binding)
{
    gsize length;
    const guint8 *elements = dio_bytes_elements(array, size, &length);
    if (length == 0)
        return NULL;
    if (!self->unshared && binding == DIO_BINDING_PER_VERTEX && length >= self->n_vertices)
        return g_bytes_ref(array);

    const gsize count = self->unshared ? self->n_corners : self->n_vertices;
    guint8 *out = g_malloc0_n(count, size);
    if (!self->unshared) {
        for (gsize i = 0; i < count; i++)
            memcpy(out + i * size,
                   elements + (binding == DIO_BINDING_OVERALL ? 0 : MIN(i, length - 1)) * size,
                   size);
        return g_bytes_new_take(out, count * size);
    }
    gsize n_primitives = 0;
    for (Run run = {0}; next_run(self, &run);
         n_primitives += run.count / corners_per_primitive(&run)) {
        for (guint32 i = 0; i < run.count; i++) {
            const gsize corner = run.first + i;
            const gsize choices[] = {
                [DIO_BINDING_PER_VERTEX] = self->indices ? self->indices[corner] : corner,
                [DIO_BINDING_OVERALL] = 0,
                [DIO_BINDING_PER_RUN] = run.number - 1,
                [DIO_BINDING_PER_PRIMITIVE] = n_primitives + i / corners_per_primitive(&run),
            };
            memcpy(out + corner * size, elements + MIN(choices[binding], length - 1) * size, size);
        }
    }
    return g_bytes_new_take(out, count * size);
}

static GBytes *peek_array(const DioMesh *mesh, const DioField *field)
{
    GBytes *const *array = dio_object_peek_rare(mesh, field);
    return array ? *array : NULL;
}

static void clear_attribute(gpointer attribute)
{
    g_bytes_unref(((DioSurfaceAttribute *) attribute)->values);
}

static void spread_attributes(const Source *self, DioSurface *surface)
{
    for (guint i = 0; i < self->mesh->attributes.length; i++) {
        const DioVertexAttribute *from = dio_mesh_get_attribute(self->mesh, i);
        GBytes *values =
            from ? spread(self, from->values, get_value_size(from), from->binding) : NULL;

        if (!values)
            continue;
        if (!surface->attributes) {
            surface->attributes = g_array_new(FALSE, FALSE, sizeof(DioSurfaceAttribute));
            g_array_set_clear_func(surface->attributes, clear_attribute);
        }
        const DioSurfaceAttribute attribute = {g_intern_string(from->object.name), values,
                                               from->location,
                                               get_value_size(from) / sizeof(float)};
        g_array_append_val(surface->attributes, attribute);
    }
}

void dio_mesh_tessellate(const DioGeometry *geometry, DioSurface *surface)
{
    const DioMesh *mesh = (const DioMesh *) geometry;
    Source source;
    source_init(&source, mesh);
    if (source.n_vertices == 0)
        return;

    build_primitives(&source, surface);
    surface->n_vertices = (guint32) (source.unshared ? source.n_corners : source.n_vertices);
    surface->positions =
        spread(&source, mesh->positions, 3 * sizeof(float), DIO_BINDING_PER_VERTEX);
    surface->origin = dio_mesh_get_origin(mesh);
    surface->n_repeats = dio_mesh_get_copies(mesh) - 1;
    surface->reach = (float) dio_mesh_get_reach(mesh);
    surface->closes_gaps = dio_mesh_closes_gaps(mesh);
    surface->normals = spread(&source, mesh->normals, 3 * sizeof(float), mesh->normal_binding);
    surface->colors = spread(&source, mesh->colors, 4 * sizeof(float), mesh->color_binding);
    if (geometry->object.extra)
        surface->uvw = spread(&source, peek_array(mesh, dio_object_find_field(mesh, "uvw")),
                              3 * sizeof(float), DIO_BINDING_PER_VERTEX);

    spread_attributes(&source, surface);

    GBytes *uv_sets[DIO_N_UNITS];
    for (guint unit = 0; unit < DIO_N_UNITS; unit++) {
        uv_sets[unit] = spread(&source, peek_array(mesh, dio_mesh_uv_field(unit)),
                               2 * sizeof(float), DIO_BINDING_PER_VERTEX);
        if (uv_sets[unit])
            surface->n_uv_sets = unit + 1;
    }
    surface->uv_sets = g_memdup2(uv_sets, surface->n_uv_sets * sizeof *uv_sets);
}

guint32 *dio_mesh_list_sources(const DioMesh *mesh)
{
    Source source;
    source_init(&source, mesh);
    if (!source.unshared || !source.indices)
        return NULL;
    guint32 *sources = g_new(guint32, source.n_corners);
    for (gsize i = 0; i < source.n_corners; i++)
        sources[i] = MIN(source.indices[i], (guint32) source.n_vertices - 1);
    return sources;
}

static void check_length(DioMesh *mesh, const char *name, gsize length, gsize needed,
                         DioProblems *problems)
{
    if (length > 0 && length < needed)
        dio_problems_add(problems, NULL, 0, mesh,
                         g_dngettext(GETTEXT_PACKAGE, "%s.%s has %zu element, but %zu are needed",
                                     "%s.%s has %zu elements, but %zu are needed", length),
                         dio_object_get_handle(mesh), name, length, needed);
}

void dio_mesh_check(DioObject *object, DioProblems *problems)
{
    DioMesh *mesh = (DioMesh *) object;
    Source source;
    source_init(&source, mesh);
    const guint32 largest = find_largest_index(&source);
    if (source.indices && largest >= source.n_vertices)
        dio_problems_add(
            problems, NULL, 0, mesh,
            g_dngettext(GETTEXT_PACKAGE, "%s.indices holds %u, but there is only %zu vertex",
                        "%s.indices holds %u, but there are only %zu vertices", source.n_vertices),
            dio_object_get_handle(mesh), largest, source.n_vertices);

    gsize n_listed = 0, n_used = 0, n_primitives = 0;
    for (Run run = {0}; next_run(&source, &run);) {
        n_listed += source.n_runs ? source.run_lengths[run.number - 1] : 0;
        n_used += run.count;
        n_primitives += run.count / corners_per_primitive(&run);
    }
    check_length(mesh, source.indices ? "indices" : "positions", source.n_corners, n_listed,
                 problems);
    const gsize needed[] = {
        [DIO_BINDING_PER_VERTEX] =
            source.indices ? MIN((gsize) largest + 1, source.n_vertices) : n_used,
        [DIO_BINDING_OVERALL] = 1,
        [DIO_BINDING_PER_RUN] = source.n_runs,
        [DIO_BINDING_PER_PRIMITIVE] = n_primitives,
    };
    check_length(mesh, "normals", count_elements(mesh->normals, 3 * sizeof(float)),
                 needed[mesh->normal_binding], problems);
    check_length(mesh, "colors", count_elements(mesh->colors, 4 * sizeof(float)),
                 needed[mesh->color_binding], problems);
    check_length(mesh, "uv", count_elements(mesh->uv, 2 * sizeof(float)),
                 needed[DIO_BINDING_PER_VERTEX], problems);
    for (guint i = 0; i < mesh->attributes.length; i++) {
        const DioVertexAttribute *attribute = dio_mesh_get_attribute(mesh, i);
        if (attribute)
            check_length(mesh, "attributes",
                         count_elements(attribute->values, get_value_size(attribute)),
                         needed[attribute->binding], problems);
    }
}
