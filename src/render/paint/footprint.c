#include "render/paint/footprint.h"

/* Looking at more in every frame would cost more than the memory that it saves. */
#define MAX_INSTANCES 1024

/* Of a mesh's `spans`: the longest that one unit of its coordinates is, along the direction in
 * which they change fastest, and along that in which they change slowest. */
enum { FASTEST, SLOWEST };

static DioVec3 get_position(const float *positions, gsize index)
{
    return dio_vec3(positions[index * 3], positions[index * 3 + 1], positions[index * 3 + 2]);
}

static void measure_spans(const DioDrawMesh *mesh, guint set, float spans[2])
{
    const float *positions = g_bytes_get_data(mesh->surface.positions, NULL);
    const float *uv = g_bytes_get_data(mesh->surface.uv_sets[set], NULL);
    const guint32 *corners = g_bytes_get_data(mesh->surface.triangles, NULL);
    double fastest = HUGE_VAL, slowest = HUGE_VAL; /* the least squared gradients */

    for (guint n = 0; n < mesh->n_triangles && fastest > 0; n++, corners += 3) {
        const gsize i = corners[0], j = corners[1], k = corners[2];
        const DioVec3 start = get_position(positions, i),
                      one = dio_vec3_sub(get_position(positions, j), start),
                      two = dio_vec3_sub(get_position(positions, k), start);
        const double a = dio_vec3_dot(one, one), b = dio_vec3_dot(one, two),
                     c = dio_vec3_dot(two, two), area = a * c - b * b;
        const double u1 = uv[2 * j] - uv[2 * i], u2 = uv[2 * k] - uv[2 * i],
                     v1 = uv[2 * j + 1] - uv[2 * i + 1], v2 = uv[2 * k + 1] - uv[2 * i + 1];

        if (!(area > 1e-12 * a * c))
            continue;

        const double u = c * u1 * u1 - 2 * b * u1 * u2 + a * u2 * u2,
                     v = c * v1 * v1 - 2 * b * v1 * v2 + a * v2 * v2, cross = u1 * v2 - u2 * v1;
        fastest = MIN(fastest, u + v > 0 ? MAX(u, v) / area : 0);
        slowest = MIN(slowest, u + v > 0 ? cross * cross / (u + v) : 0);
    }
    spans[FASTEST] = fastest > 0 ? MAX((float) (1 / sqrt(fastest)), FLT_MIN) : INFINITY;
    spans[SLOWEST] = slowest > 0 ? (float) (1 / sqrt(slowest)) : INFINITY;
}

/* The least by which a texture matrix stretches coordinates; 0 where it projects them. */
static double find_least_stretch(const float m[16])
{
    const double sum = m[0] * m[0] + m[1] * m[1] + m[4] * m[4] + m[5] * m[5],
                 determinant = m[0] * m[5] - m[1] * m[4];

    if (m[3] != 0 || m[7] != 0 || m[15] != 1)
        return 0;
    return sqrt(fmax(sum - sqrt(fmax(sum * sum - 4 * determinant * determinant, 0)), 0) / 2);
}

/* Whether the mesh's own coordinates on its own triangles choose the level. */
static gboolean is_plain(const DioDraw *draw, guint unit)
{
    const DioSharedLook *look = draw->key.state->shared;
    const DioFeatures *features = &look->pipeline->features;
    const DioUnitFeatures *own = &features->units[unit];
    const DioSurface *surface = &draw->key.mesh->surface;
    const guint8 *fills = look->pipeline->raster.fills;

    return own->target == DIO_TARGET_2D && !own->gen_mask && !features->user.stages &&
           look->units[unit].sampling.min_filter > DIO_FILTER_LINEAR &&
           fills[0] == DIO_FILL_SOLID && fills[1] == DIO_FILL_SOLID && !draw->key.deformation &&
           !draw->key.mesh->is_fleeting && draw->key.mesh->n_triangles && !surface->lines &&
           !surface->points && !surface->uvw && own->uv_set < surface->n_uv_sets &&
           surface->uv_sets[own->uv_set];
}

/* The fewest texels of level 0 to a unit of the mesh's length; 0 where there is no telling. */
static double find_density(const DioDraw *draw, guint unit)
{
    const DioSharedLook *look = draw->key.state->shared;
    const DioUnitFeatures *features = &look->pipeline->features.units[unit];
    const DioLookUnit *own = &look->units[unit];
    float *spans = draw->key.mesh->spans[features->uv_set];

    if (!is_plain(draw, unit))
        return 0;
    if (spans[FASTEST] == 0)
        measure_spans(draw->key.mesh, features->uv_set, spans);

    /* A driver goes by the axes of the screen, which may lie at 45° to the gradient. */
    const double gradient =
        fmax(1.0 / spans[FASTEST] / fmax(own->sampling.anisotropy, 1), 1.0 / spans[SLOWEST]) /
        G_SQRT2;
    return gradient * MIN(own->images[0]->width, own->images[0]->height) *
           (features->has_matrix ? find_least_stretch(own->uniforms.matrix) : 1);
}

/* The least of a surface that a pixel spans: at distance 1 in perspective. */
static double find_pixel_size(const DioView *view)
{
    const double size = fmin(fabs(view->right - view->left) / view->width,
                             fabs(view->top - view->bottom) / view->height);
    const double x = fmax(fabs(view->left), fabs(view->right)),
                 y = fmax(fabs(view->bottom), fabs(view->top));

    return view->orthographic ? size : size / sqrt(1 + x * x + y * y);
}

/* The same in the units of a mesh within @box, for a @view's pixels of size 1. */
static double find_least_span(const DioView *view, const float model_view[16],
                              const DioInstance *instance, const DioAabb *box)
{
    DioVec3 columns[4];

    for (guint i = 0; i < 4; i++) {
        double column[3];
        for (guint row = 0; row < 3; row++)
            column[row] = (double) model_view[row] * instance->rows[0][i] +
                          (double) model_view[4 + row] * instance->rows[1][i] +
                          (double) model_view[8 + row] * instance->rows[2][i];
        columns[i] = dio_vec3(column[0], column[1], column[2]);
    }

    const double depth = -(model_view[14] + columns[3].z +
                           MAX(columns[0].z * box->min.x, columns[0].z * box->max.x) +
                           MAX(columns[1].z * box->min.y, columns[1].z * box->max.y) +
                           MAX(columns[2].z * box->min.z, columns[2].z * box->max.z));
    double most = 0; /* a bound on the squared scale, which is exact without shear */
    for (guint i = 0; i < 3; i++) {
        const double sum = fabs(dio_vec3_dot(columns[i], columns[0])) +
                           fabs(dio_vec3_dot(columns[i], columns[1])) +
                           fabs(dio_vec3_dot(columns[i], columns[2]));
        most = MAX(most, sum);
    }

    const double span = (view->orthographic ? 1 : depth) / sqrt(most);
    return span > 0 ? span : 0;
}

DioFootprint dio_footprint_find(const DioPass *pass, const DioDraw *draw, guint unit)
{
    const DioAabb *box = &draw->key.mesh->surface.box;
    const double screen = MAX(pass->view.width, pass->view.height);
    double span = draw->n_instances <= MAX_INSTANCES ? HUGE_VAL : 0;

    for (guint i = 0; i < draw->n_instances && span > 0; i++) {
        const DioInstance *instance =
            draw->instances ? &draw->instances[i]
                            : dio_instance_store_get(draw->store, draw->first_instance + i);
        const double own =
            find_least_span(&pass->view, pass->list.spaces[draw->space].model_view, instance, box);
        span = MIN(span, own);
    }
    span *= find_pixel_size(&pass->view);

    const double texels = span > 0 ? span * find_density(draw, unit) : 0;
    const double pixels = dio_vec3_length(dio_vec3_sub(box->max, box->min)) / span;
    return (DioFootprint){texels >= 2 ? (guint) ilogb(fmin(texels, G_MAXUINT16)) : 0,
                          pixels < screen ? pixels : screen};
}
