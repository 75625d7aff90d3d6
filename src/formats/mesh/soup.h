/* What the readers gather: pools of positions and attributes, and parts whose corners refer to
 * them. Each part then becomes a Mesh. A corner may come before what it refers to. */
#pragma once

#include "formats/mesh/mesh-file.h"
#include "scene/geometry/mesh.h"
#include "scene/state/state-set.h"

/* For an attribute that a vertex lacks. */
#define DIO_SOUP_NONE G_MAXUINT32
/* Plus the number of a smoothing group, for a normal that is made from that group's faces. */
#define DIO_SOUP_SMOOTH 0x80000000u
/* Plus its number in `extras`, for a vertex that is not the first at its position. */
#define DIO_SOUP_EXTRA 0x80000000u

/* In the pool of colours, for 1 whatever the others count to. */
#define DIO_SOUP_FULL (-HUGE_VALF)

/* Places in the pools. */
typedef struct {
    guint32 position, uv, normal, color;
} DioSoupVertex;

typedef struct {
    gpointer shape;     /* borrowed */
    DioStateSet *state; /* borrowed */
    /* It has a vertex for every position, in order; without corners they are points. */
    gboolean takes_all;
    DioPile corners[3]; /* guint32 vertices of points, lines and triangles */
    DioPile polygons;   /* DioSoupPolygon */
} DioSoupPart;

/* One that is a fan among the triangles until its positions are known. */
typedef struct {
    guint32 first_corner, count;
} DioSoupPolygon;

typedef struct {
    DioMeshFile *file;
    DioPile positions; /* with Z up: DioVec3, or finite float[3] if `is_single` */
    gsize n_positions;
    gboolean is_single;
    DioPile uvs, normals, colors; /* float[2], [3] and [4] */
    /* A position's number is also that of its first vertex, which is here. If none is, the
     * attributes have that number too. */
    DioPile firsts;
    DioJoiner extras;
    GPtrArray *parts;
    gsize n_corners;
    gboolean has_smooth, has_bad_numbers;
    /* The furthest that a corner has referred ahead, as the count of positions that it needs. */
    guint64 n_needed;
    guint needing_line;
    guint first_number; /* of a position, in the file */
} DioSoup;

/* Also gives the scene its root. */
void dio_soup_init(DioSoup *self, DioMeshFile *file);
void dio_soup_clear(DioSoup *self);

/* These three return what the scene holds, borrowed. A Transform, or without a @name @parent. */
gpointer dio_soup_add_node(DioSoup *self, gpointer parent, const char *name);
gpointer dio_soup_add_shape(DioSoup *self, gpointer parent);
/* Borrowed. */
DioSoupPart *dio_soup_add_part(DioSoup *self, gpointer shape, DioStateSet *state);

static inline void dio_soup_add_position(DioSoup *self, DioVec3 position)
{
    *DIO_PILE_ADD(&self->positions, DioVec3, 1) = position;
    self->n_positions++;
}

static inline DioVec3 dio_soup_get_position(const DioSoup *self, gsize index)
{
    return self->is_single ? dio_vec3_from_floats((const float *) self->positions.data + 3 * index)
                           : ((const DioVec3 *) self->positions.data)[index];
}

/* Appends @count of @numbers to the pool of an attribute. */
static inline void dio_soup_add_floats(DioSoup *self, DioPile *pool, const double *numbers,
                                       guint count)
{
    float *out = DIO_PILE_ADD(pool, float, count);

    for (guint i = 0; i < count; i++) {
        const gboolean fits = fabs(numbers[i]) <= G_MAXFLOAT;

        out[i] = fits ? (float) numbers[i] : 0;
        self->has_bad_numbers |= !fits;
    }
}

/* Notes that a corner on @line refers to @position, which must be there in the end. */
static inline void dio_soup_need(DioSoup *self, guint64 position, guint line)
{
    if (G_UNLIKELY(position >= self->n_positions) && position >= self->n_needed) {
        self->n_needed = position + 1;
        self->needing_line = line;
    }
}

guint32 dio_soup_add_vertex(DioSoup *self, DioSoupVertex vertex);

/* The number of @vertex, for a corner. */
G_ALWAYS_INLINE static inline guint32 dio_soup_get_vertex(DioSoup *self, DioSoupVertex vertex)
{
    const DioSoupVertex *firsts = self->firsts.data;

    if (vertex.position < DIO_PILE_COUNT(&self->firsts, DioSoupVertex)) {
        const DioSoupVertex *first = &firsts[vertex.position];

        if (first->position == vertex.position && first->uv == vertex.uv &&
            first->normal == vertex.normal && first->color == vertex.color)
            return vertex.position;
    } else if (vertex.position == DIO_PILE_COUNT(&self->firsts, DioSoupVertex) &&
               vertex.position < self->n_positions) {
        *DIO_PILE_ADD(&self->firsts, DioSoupVertex, 1) = vertex;
        return vertex.position;
    }
    return dio_soup_add_vertex(self, vertex);
}

/* The reverse. It is borrowed; NULL where all its places are @number. */
static inline DioSoupVertex *dio_soup_find_vertex(const DioSoup *self, guint32 number)
{
    if (number >= DIO_SOUP_EXTRA)
        return (DioSoupVertex *) self->extras.keys.data + (number - DIO_SOUP_EXTRA);
    return self->firsts.size > 0 ? (DioSoupVertex *) self->firsts.data + number : NULL;
}

/* A face of one or two corners is a point or a line. */
G_ALWAYS_INLINE static inline void dio_soup_add_face(DioSoup *self, DioSoupPart *part,
                                                     const guint32 *vertices, gsize count)
{
    const gsize n_corners = count < 3 ? count : 3 * (count - 2);

    if (count == 0)
        return;
    if (count > 3)
        *DIO_PILE_ADD(&part->polygons, DioSoupPolygon, 1) =
            (DioSoupPolygon){(guint32) DIO_PILE_COUNT(&part->corners[2], guint32), (guint32) count};

    guint32 *out = DIO_PILE_ADD(&part->corners[MIN(count, 3) - 1], guint32, n_corners);
    for (gsize i = 0; count < 3 && i < count; i++)
        out[i] = vertices[i];
    for (gsize i = 2; i < count; i++) {
        *out++ = vertices[0];
        *out++ = vertices[i - 1];
        *out++ = vertices[i];
    }
    self->n_corners += n_corners;
}

/* @corners are guint32. */
void dio_soup_add_triangles(DioSoup *self, DioSoupPart *part, const DioPile *corners);

/* Refuses more than a mesh's arrays may hold. Readers call it after each slice. */
gboolean dio_soup_check_size(const DioSoup *self, GError **error);
/* Refuses the @number that a corner has in the file. */
gboolean dio_soup_fail_corner(const DioSoup *self, guint line, double number, GError **error);
/* Gives each part's shape its mesh. */
gboolean dio_soup_finish(DioSoup *self, GError **error);

/* Files hold zeros where their writer knew no better. */
void dio_mesh_drop_idle_normals(DioMesh *mesh);

/* soup-faces.c, for that: cuts the concave polygons anew, and makes the smooth normals. */
void dio_soup_settle_faces(DioSoup *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioSoup, dio_soup_clear)
