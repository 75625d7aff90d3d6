/* What can be done to faces only once all their positions are known. */
#include "formats/mesh/polygon.h"
#include "formats/mesh/soup.h"

#include <glib/gi18n-lib.h>

/* Steps for cutting polygons: a second or two, and more for a large file. */
#define LEAST_BUDGET 500000000
#define BUDGET_PER_CORNER 100

static DioVec3 get_position(const DioSoup *self, guint32 number)
{
    return dio_soup_get_position(
        self, number < DIO_SOUP_EXTRA ? number : dio_soup_find_vertex(self, number)->position);
}

static void cut_polygons(DioSoup *self, DioSoupPart *part, gint64 *budget)
{
    const DioSoupPolygon *polygons = part->polygons.data;
    g_auto(DioPile) point_pile = {0}, number_pile = {0};

    for (gsize i = 0; i < DIO_PILE_COUNT(&part->polygons, DioSoupPolygon); i++) {
        const gsize count = polygons[i].count, n_corners = 3 * (count - 2);
        guint32 *fan = (guint32 *) part->corners[2].data + polygons[i].first_corner;

        point_pile.size = number_pile.size = 0;
        DioVec3 *points = DIO_PILE_ADD(&point_pile, DioVec3, count);
        guint32 *vertices = DIO_PILE_ADD(&number_pile, guint32, count + n_corners);
        guint32 *triangles = vertices + count;
        for (gsize k = 0; k < count; k++) {
            vertices[k] = fan[k < 2 ? k : 3 * k - 4];
            points[k] = get_position(self, vertices[k]);
        }
        if (dio_polygon_is_convex(points, count))
            continue;
        if (!dio_polygon_triangulate(points, count, triangles, budget)) {
            dio_mesh_file_remark(self->file, 0, "%s",
                                 _("some polygons have too many corners, and are filled as if "
                                   "they were convex"));
            break;
        }
        for (gsize k = 0; k < n_corners; k++)
            fan[k] = vertices[triangles[k]];
    }
    dio_pile_clear(&part->polygons);
}

/* Gives the vertices of each smoothing group at each position one new normal, after the first
 * @n_given. A place past those was the file's mistake, and must not come to mean a new one. */
static void share_normals(DioPile *pile, DioJoiner *shared, guint32 n_given)
{
    DioSoupVertex *vertices = pile->data;

    for (gsize i = 0; i < DIO_PILE_COUNT(pile, DioSoupVertex); i++) {
        const guint32 key[] = {vertices[i].position, vertices[i].normal};

        if (key[1] >= DIO_SOUP_SMOOTH && key[1] != DIO_SOUP_NONE)
            vertices[i].normal = n_given + dio_joiner_add(shared, key, sizeof key);
        else if (key[1] >= n_given)
            vertices[i].normal = DIO_SOUP_NONE;
    }
}

/* Each face counts by its angle there, so that it does not matter how a polygon was cut. */
static void add_to_normals(const DioSoup *self, const guint32 *triangle, guint32 n_given,
                           DioVec3 *sums)
{
    DioVec3 edges[3];

    for (guint i = 0; i < 3; i++)
        edges[i] = dio_vec3_sub(get_position(self, triangle[(i + 1) % 3]),
                                get_position(self, triangle[i]));

    const DioVec3 normal = dio_vec3_cross(edges[0], edges[1]);
    const double area = dio_vec3_length(normal);
    for (guint i = 0; i < 3 && isnormal(area); i++) {
        const guint32 place = dio_soup_find_vertex(self, triangle[i])->normal;

        if (place < n_given || place == DIO_SOUP_NONE)
            continue;
        const double angle = atan2(area, -dio_vec3_dot(edges[i], edges[(i + 2) % 3]));
        sums[place - n_given] =
            dio_vec3_add(sums[place - n_given], dio_vec3_scale(normal, angle / area));
    }
}

static void make_normals(DioSoup *self)
{
    const guint32 n_given = (guint32) DIO_PILE_COUNT(&self->normals, float[3]);
    g_auto(DioJoiner) shared = {0};

    share_normals(&self->firsts, &shared, n_given);
    share_normals(&self->extras.keys, &shared, n_given);

    g_autofree DioVec3 *sums = g_new0(DioVec3, shared.count);
    for (guint i = 0; i < self->parts->len; i++) {
        const DioPile *corners = &((DioSoupPart *) self->parts->pdata[i])->corners[2];

        for (gsize k = 0; k < DIO_PILE_COUNT(corners, guint32); k += 3)
            add_to_normals(self, (const guint32 *) corners->data + k, n_given, sums);
    }
    for (guint32 i = 0; i < shared.count; i++) {
        const DioVec3 n = dio_vec3_normalize(sums[i]);
        dio_soup_add_floats(self, &self->normals, (const double[]){n.x, n.y, n.z}, 3);
    }
}

void dio_soup_settle_faces(DioSoup *self)
{
    gint64 budget = LEAST_BUDGET + BUDGET_PER_CORNER * (gint64) self->n_corners;

    for (guint i = 0; i < self->parts->len; i++)
        cut_polygons(self, self->parts->pdata[i], &budget);
    if (self->has_smooth)
        make_normals(self);
}
