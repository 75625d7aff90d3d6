/* A glyph is cut into trapezoids between the heights of its corners. That needs no knowledge of
 * which contours are holes, and fills overlapping ones as fonts mean them to be. */
#include "formats/export/bake/lettering.h"

#include "scene/text/glyphs.h"

/* How far, in ems, an edge may stray from its curve. */
#define TOLERANCE 0.002

typedef struct {
    DioVec2 bottom, top;
    int winding;
    double middle; /* its x halfway up the present band */
} Edge;

/* Ink between two edges, from `bottom` up. */
typedef struct {
    const Edge *left, *right;
    double bottom;
} Span;

static void free_array(gpointer array)
{
    g_array_unref(array);
}

void dio_lettering_init(DioLettering *self)
{
    *self = (DioLettering){.glyphs = g_hash_table_new_full(NULL, NULL, NULL, free_array)};
}

void dio_lettering_clear(DioLettering *self)
{
    g_clear_pointer(&self->curves, g_array_unref);
    g_hash_table_unref(self->glyphs);
}

static DioVec2 get_point(const DioGlyphCurve *curve, double t)
{
    const double a = (1 - t) * (1 - t), b = 2 * t * (1 - t), c = t * t;
    /* Narrowed, so that a level curve stays exactly level. */
    return (DioVec2){(float) (a * curve->start[0] + b * curve->control[0] + c * curve->end[0]),
                     (float) (a * curve->start[1] + b * curve->control[1] + c * curve->end[1])};
}

static void flatten(const DioGlyphCurve *curve, GArray *edges, GArray *heights)
{
    const double bend = hypotf(curve->start[0] - 2 * curve->control[0] + curve->end[0],
                               curve->start[1] - 2 * curve->control[1] + curve->end[1]);
    const int count = MAX((int) ceil(sqrt(bend / 4 / TOLERANCE)), 1);

    for (int i = 0; i < count; i++) {
        const DioVec2 from = get_point(curve, (double) i / count);
        const DioVec2 to = get_point(curve, (double) (i + 1) / count);
        const Edge edge = from.y < to.y ? (Edge){from, to, 1} : (Edge){to, from, -1};
        if (from.y == to.y)
            continue;
        g_array_append_val(edges, edge);
        g_array_append_val(heights, from.y);
        g_array_append_val(heights, to.y);
    }
}

static DioVec2 cross_at(const Edge *edge, double y)
{
    const double t = (y - edge->bottom.y) / (edge->top.y - edge->bottom.y);
    return (DioVec2){edge->bottom.x * (1 - t) + edge->top.x * t, y};
}

static int compare_numbers(gconstpointer a, gconstpointer b)
{
    const double x = *(const double *) a, y = *(const double *) b;
    return (x > y) - (x < y);
}

static int compare_edges(gconstpointer a, gconstpointer b)
{
    return compare_numbers(&(*(Edge *const *) a)->middle, &(*(Edge *const *) b)->middle);
}

/* The spans that go up from @bottom to @top, by the non-zero rule. */
static GArray *find_spans(GArray *edges, double bottom, double top)
{
    g_autoptr(GPtrArray) crossing = g_ptr_array_new();
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(Span));
    Span span = {.bottom = bottom};
    int winding = 0;

    for (guint i = 0; i < edges->len; i++) {
        Edge *edge = &g_array_index(edges, Edge, i);
        if (edge->bottom.y <= bottom && edge->top.y >= top) {
            edge->middle = cross_at(edge, (bottom + top) / 2).x;
            g_ptr_array_add(crossing, edge);
        }
    }
    g_ptr_array_sort(crossing, compare_edges);
    for (guint i = 0; i < crossing->len; i++) {
        span.right = crossing->pdata[i];
        if (winding == 0)
            span.left = span.right;
        winding += span.right->winding;
        if (winding == 0)
            g_array_append_val(spans, span);
    }
    return spans;
}

/* Carries @span on in @above if it has the same edges there, and otherwise ends it at @top. */
static void end_span(const Span *span, GArray *above, double top, GArray *corners)
{
    for (guint i = 0; i < above->len; i++) {
        Span *next = &g_array_index(above, Span, i);
        if (next->left == span->left && next->right == span->right) {
            next->bottom = span->bottom;
            return;
        }
    }
    const DioVec2 a = cross_at(span->left, span->bottom), b = cross_at(span->right, span->bottom);
    const DioVec2 c = cross_at(span->right, top), d = cross_at(span->left, top);
    const DioVec2 triangles[] = {a, b, c, a, c, d};
    if (b.x > a.x)
        g_array_append_vals(corners, triangles, 3);
    if (c.x > d.x)
        g_array_append_vals(corners, triangles + 3, 3);
}

/* Returns three DioVec2 for each triangle. */
static GArray *triangulate(const DioGlyphCurve *curves, guint n_curves)
{
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(Edge));
    g_autoptr(GArray) heights = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(Span));
    GArray *corners = g_array_new(FALSE, FALSE, sizeof(DioVec2));

    for (guint i = 0; i < n_curves; i++)
        flatten(&curves[i], edges, heights);
    g_array_sort(heights, compare_numbers);
    for (guint i = 0; i < heights->len; i++) {
        const double bottom = g_array_index(heights, double, i);
        const double top = i + 1 < heights->len ? g_array_index(heights, double, i + 1) : HUGE_VAL;
        if (top == bottom)
            continue;
        GArray *above = find_spans(edges, bottom, top);
        for (guint j = 0; j < open->len; j++)
            end_span(&g_array_index(open, Span, j), above, bottom, corners);
        g_array_unref(open);
        open = above;
    }
    return corners;
}

static const GArray *get_glyph(DioLettering *self, guint first, guint n_curves)
{
    GArray *corners = g_hash_table_lookup(self->glyphs, GUINT_TO_POINTER(first));

    if (corners)
        return corners;
    if (!self->curves || self->curves->len < first + n_curves) {
        g_clear_pointer(&self->curves, g_array_unref);
        self->curves = dio_glyphs_copy_curves();
    }
    corners = triangulate(&g_array_index(self->curves, DioGlyphCurve, first), n_curves);
    g_hash_table_insert(self->glyphs, GUINT_TO_POINTER(first), corners);
    return corners;
}

/* Adds the vertex, unless one of the last few from @first on is the same. */
static guint32 add_vertex(GArray *positions, guint first, const float vertex[3])
{
    for (guint i = positions->len; i > first && i + 16 > positions->len; i--) {
        const float *old = &g_array_index(positions, float, (gsize) (i - 1) * 3);
        if (old[0] == vertex[0] && old[1] == vertex[1])
            return i - 1;
    }
    g_array_append_vals(positions, vertex, 1);
    return positions->len - 1;
}

void dio_lettering_make_piece(DioLettering *self, const DioSurface *quads, DioBakedPiece *out)
{
    const float *places = dio_bytes_elements(quads->positions, 1, NULL);
    const float *ranges = dio_bytes_elements(quads->uv_sets[0], 1, NULL);
    const float *points = dio_bytes_elements(quads->uv_sets[1], 1, NULL);
    GArray *positions = g_array_new(FALSE, FALSE, 3 * sizeof(float));
    GArray *indices = g_array_new(FALSE, FALSE, sizeof(guint32));

    for (gsize v = 0; v < quads->n_vertices; v += 4) {
        if (ranges[2 * v + 1] == 0)
            continue;
        const GArray *corners = get_glyph(self, (guint) ranges[2 * v], (guint) ranges[2 * v + 1]);
        const guint first = positions->len;
        for (guint i = 0; i < corners->len; i++) {
            const DioVec2 at = g_array_index(corners, DioVec2, i);
            const float vertex[] = {(float) (places[3 * v] - points[2 * v] + at.x),
                                    (float) (places[3 * v + 1] - points[2 * v + 1] + at.y), 0};
            const guint32 index = add_vertex(positions, first, vertex);
            g_array_append_val(indices, index);
        }
    }

    const guint n_vertices = positions->len;
    g_autoptr(GBytes) vertices = dio_bytes_take_array(positions);
    g_autoptr(GBytes) triangles = dio_bytes_take_array(indices);
    dio_baked_piece_init(
        out,
        &(DioSurface){.n_vertices = n_vertices, .positions = vertices, .triangles = triangles});
}
