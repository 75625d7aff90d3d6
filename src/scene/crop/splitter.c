/* The polygon's corners become vertices first, and then each edge is split where a face of the
 * prism crosses it. How an edge is split hangs on nothing but its ends, so neighbours agree. */
#include "scene/crop/splitter.h"

/* What splits: the numbers run through the corners, the sides, and then the bottom and top. */
typedef enum { KNIFE_CORNER, KNIFE_SIDE, KNIFE_LEVEL } KnifeKind;
typedef struct {
    KnifeKind kind;
    guint32 number;
    DioVec2 from, along; /* `along` has unit length */
    double length, height;
} Knife;

typedef struct {
    DioVec3 place;
    guint32 knife; /* that made it, and so passes through it however it was rounded */
} Vertex;

typedef struct {
    guint32 a, b, knife, middle;
} Split;

typedef struct {
    guint32 corners[3];
} Piece;

struct DioSplitter {
    const DioRegion *region;
    const float *positions;
    guint32 n_given;
    DioMat4 matrix;
    GArray *knives;
    GArray *vertices, *blends; /* the new ones */
    GHashTable *splits;
    GArray *pieces, *next; /* of the primitive in hand */
    guint n_corners;       /* of each of those */
};

#define NONE G_MAXUINT32

static guint hash_split(gconstpointer key)
{
    const Split *split = key;
    return (split->a * 2654435761u + split->b) * 31 + split->knife;
}

static gboolean splits_equal(gconstpointer a, gconstpointer b)
{
    const Split *x = a, *y = b;
    return x->a == y->a && x->b == y->b && x->knife == y->knife;
}

static void add_knife(GArray *knives, Knife knife)
{
    knife.number = knives->len;
    g_array_append_val(knives, knife);
}

static GArray *list_knives(const DioRegion *region)
{
    GArray *knives = g_array_new(FALSE, FALSE, sizeof(Knife));
    const double heights[] = {region->box.min.z, region->box.max.z};

    for (guint i = 0; i < region->n_corners; i++)
        add_knife(knives, (Knife){KNIFE_CORNER, .from = region->corners[i]});
    for (guint i = 0; i < region->n_corners; i++) {
        const DioVec2 a = region->corners[i], b = region->corners[(i + 1) % region->n_corners];
        const double length = hypot(b.x - a.x, b.y - a.y);

        if (length > region->tolerance)
            add_knife(knives, (Knife){KNIFE_SIDE,
                                      .from = a,
                                      {(b.x - a.x) / length, (b.y - a.y) / length},
                                      length});
    }
    for (guint i = 0; i < 2; i++)
        if (isfinite(heights[i]))
            add_knife(knives, (Knife){KNIFE_LEVEL, .height = heights[i]});
    return knives;
}

DioSplitter *dio_splitter_new(const DioRegion *region, const float *positions, guint32 n_vertices,
                              const DioMat4 *matrix)
{
    DioSplitter *self = g_new(DioSplitter, 1);

    *self = (DioSplitter){region,
                          positions,
                          n_vertices,
                          *matrix,
                          list_knives(region),
                          g_array_new(FALSE, FALSE, sizeof(Vertex)),
                          g_array_new(FALSE, FALSE, sizeof(DioBlend)),
                          g_hash_table_new_full(hash_split, splits_equal, g_free, NULL),
                          g_array_new(FALSE, FALSE, sizeof(Piece)),
                          g_array_new(FALSE, FALSE, sizeof(Piece))};
    return self;
}

void dio_splitter_free(DioSplitter *self)
{
    g_array_unref(self->knives);
    g_array_unref(self->vertices);
    g_array_unref(self->blends);
    g_hash_table_unref(self->splits);
    g_array_unref(self->pieces);
    g_array_unref(self->next);
    g_free(self);
}

const GArray *dio_splitter_get_blends(const DioSplitter *self)
{
    return self->blends;
}

static inline Vertex get_vertex(const DioSplitter *self, guint32 index)
{
    if (index >= self->n_given)
        return g_array_index(self->vertices, Vertex, index - self->n_given);
    return (Vertex){dio_mat4_transform_point(
                        &self->matrix, dio_vec3_from_floats(self->positions + 3 * (gsize) index)),
                    NONE};
}

static guint32 add_vertex(DioSplitter *self, const Knife *knife, DioBlend blend)
{
    const DioVec3 start = get_vertex(self, blend.from[0]).place;
    Vertex vertex = {start, knife->number};

    for (guint i = 0; i < 2; i++) {
        const DioVec3 way = dio_vec3_sub(get_vertex(self, blend.from[i + 1]).place, start);
        vertex.place = dio_vec3_add(vertex.place, dio_vec3_scale(way, blend.shares[i]));
    }
    g_array_append_val(self->vertices, vertex);
    g_array_append_val(self->blends, blend);
    return self->n_given + self->blends->len - 1;
}

/* How far along the edge from @a to @b the polygon's corner lies; 0 if it is not on it. */
static double find_corner(const Knife *knife, DioVec3 a, DioVec3 b, double tolerance)
{
    const DioVec2 way = {b.x - a.x, b.y - a.y}, to = {knife->from.x - a.x, knife->from.y - a.y};
    const double length = sqrt(way.x * way.x + way.y * way.y), slack = tolerance * length;
    const double along = way.x * to.x + way.y * to.y;

    return fabs(way.x * to.y - way.y * to.x) <= slack && along > slack &&
                   along < length * length - slack
               ? along / (length * length)
               : 0;
}

/* How far @point is to one side of a side or a level. */
static double measure(const Knife *knife, DioVec3 point)
{
    if (knife->kind == KNIFE_LEVEL)
        return point.z - knife->height;
    return knife->along.x * (point.y - knife->from.y) - knife->along.y * (point.x - knife->from.x);
}

/* The same for where a side or a level crosses the edge. */
static double find_crossing(const Knife *knife, DioVec3 a, DioVec3 b, double tolerance)
{
    /* The vertex of a corner may be off by the tolerance along each axis. */
    const double slack = 2 * tolerance, from = measure(knife, a), to = measure(knife, b);

    if (!(MIN(from, to) < -slack && MAX(from, to) > slack))
        return 0;

    const double share = from / (from - to);
    const double along = knife->along.x * (a.x + (b.x - a.x) * share - knife->from.x) +
                         knife->along.y * (a.y + (b.y - a.y) * share - knife->from.y);
    return knife->kind == KNIFE_LEVEL || (along >= -slack && along <= knife->length + slack) ? share
                                                                                             : 0;
}

static gboolean comes_before(DioVec3 a, DioVec3 b)
{
    return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z;
}

/* The vertex at which @knife splits the edge, or NONE. */
static guint32 split_edge(DioSplitter *self, const Knife *knife, guint32 first, guint32 second)
{
    const Vertex ends[] = {get_vertex(self, first), get_vertex(self, second)};

    if (ends[0].knife == knife->number || ends[1].knife == knife->number)
        return NONE;

    /* By place, so that it is the same on both sides of a seam. */
    const gboolean turns = comes_before(ends[1].place, ends[0].place);
    const double share = (knife->kind == KNIFE_CORNER ? find_corner : find_crossing)(
        knife, ends[turns].place, ends[!turns].place, self->region->tolerance);
    if (!(share > 0 && share < 1))
        return NONE;

    Split split = {turns ? second : first, turns ? first : second, knife->number};
    const Split *known = g_hash_table_lookup(self->splits, &split);
    if (known)
        return known->middle;
    split.middle = add_vertex(self, knife, (DioBlend){{split.a, split.b, split.a}, {share, 0}});
    g_hash_table_add(self->splits, g_memdup2(&split, sizeof split));
    return split.middle;
}

/* The vertex for a corner of the polygon that lies within the triangle, or NONE. */
static guint32 pierce(DioSplitter *self, const Knife *knife, const Piece *piece)
{
    DioVec2 arms[3];
    double areas[3], whole = 0;

    for (guint i = 0; i < 3; i++) {
        const Vertex vertex = get_vertex(self, piece->corners[i]);

        arms[i] = (DioVec2){vertex.place.x - knife->from.x, vertex.place.y - knife->from.y};
        if (vertex.knife == knife->number ||
            MAX(fabs(arms[i].x), fabs(arms[i].y)) <= self->region->tolerance)
            return NONE;
    }
    for (guint i = 0; i < 3; i++) {
        const DioVec2 a = arms[(i + 1) % 3], b = arms[(i + 2) % 3];
        whole += areas[i] = a.x * b.y - a.y * b.x;
    }
    if (!(areas[0] * whole > 0 && areas[1] * whole > 0 && areas[2] * whole > 0))
        return NONE;
    return add_vertex(self, knife,
                      (DioBlend){{piece->corners[0], piece->corners[1], piece->corners[2]},
                                 {areas[1] / whole, areas[2] / whole}});
}

static Piece replace(Piece piece, guint corner, guint32 vertex)
{
    piece.corners[corner] = vertex;
    return piece;
}

/* Appends to `next` what @knife makes of @piece. */
static void split_piece(DioSplitter *self, const Knife *knife, Piece piece)
{
    const gboolean is_triangle = self->n_corners == 3;

    for (guint i = 0; i < (is_triangle ? 3 : 1); i++) {
        const guint end = (i + 1) % 3;
        const guint32 middle = split_edge(self, knife, piece.corners[i], piece.corners[end]);

        if (middle != NONE) {
            split_piece(self, knife, replace(piece, end, middle));
            split_piece(self, knife, replace(piece, i, middle));
            return;
        }
    }

    const guint32 inner =
        is_triangle && knife->kind == KNIFE_CORNER ? pierce(self, knife, &piece) : NONE;
    for (guint i = 0; i < (inner == NONE ? 1 : 3); i++) {
        const Piece part = inner == NONE ? piece : replace(piece, i, inner);
        g_array_append_val(self->next, part);
    }
}

/* It errs towards TRUE, so that no neighbour splits an edge that this primitive leaves whole. */
static inline gboolean may_meet(const Knife *knife, const DioAabb *box, double tolerance)
{
    const DioVec2 from = knife->from, to = {from.x + knife->along.x * knife->length,
                                            from.y + knife->along.y * knife->length};
    const double slack = 8 * tolerance;

    if (knife->kind == KNIFE_LEVEL)
        return box->min.z <= knife->height && box->max.z >= knife->height;
    return MAX(from.x, to.x) >= box->min.x - slack && MIN(from.x, to.x) <= box->max.x + slack &&
           MAX(from.y, to.y) >= box->min.y - slack && MIN(from.y, to.y) <= box->max.y + slack;
}

static gboolean is_kept(const DioSplitter *self, const Piece *piece)
{
    const DioVec3 first = get_vertex(self, piece->corners[0]).place;
    DioVec3 way = {0, 0, 0};

    for (guint i = 1; i < self->n_corners; i++)
        way = dio_vec3_add(way, dio_vec3_sub(get_vertex(self, piece->corners[i]).place, first));
    return dio_region_keeps(self->region,
                            dio_vec3_add(first, dio_vec3_scale(way, 1.0 / self->n_corners)));
}

gboolean dio_splitter_add(DioSplitter *self, const guint32 *corners, guint n_corners, GArray *kept)
{
    const guint before = kept->len;
    DioAabb box = DIO_AABB_EMPTY;
    Piece whole = {{0}};

    self->n_corners = n_corners;
    for (guint i = 0; i < n_corners; i++) {
        whole.corners[i] = corners[i];
        dio_aabb_add_point(&box, get_vertex(self, corners[i]).place);
    }
    g_array_append_val(g_array_set_size(self->pieces, 0), whole);
    for (guint k = 0; n_corners > 1 && k < self->knives->len; k++) {
        const Knife *knife = &g_array_index(self->knives, Knife, k);
        GArray *pieces = self->pieces;

        if (!may_meet(knife, &box, self->region->tolerance))
            continue;
        g_array_set_size(self->next, 0);
        for (guint i = 0; i < pieces->len; i++)
            split_piece(self, knife, g_array_index(pieces, Piece, i));
        self->pieces = self->next;
        self->next = pieces;
    }
    for (guint i = 0; i < self->pieces->len; i++)
        if (is_kept(self, &g_array_index(self->pieces, Piece, i)))
            g_array_append_vals(kept, g_array_index(self->pieces, Piece, i).corners, n_corners);
    return kept->len - before == self->pieces->len * n_corners;
}
