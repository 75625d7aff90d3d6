#include "render/cull/clouds.h"

#include "render/cache/patches.h"

/* The grain is the most device pixels that a cell may span. It grows until the points are few
 * enough: a cloud that fills space has many behind each pixel. */
#define FINEST_GRAIN 1
#define COARSEST_GRAIN 16
#define GRAIN_STEP 1.2
/* An outline needs only so much of the points. */
#define MASK_SHARE 0.25
/* What drawing points costs, counted in paths. */
#define POINTS_PER_PATH 64

typedef struct {
    const DioCloudNode *node;
    guint level;
    const DioCropping *cropping; /* NULL where that leaves it whole */
} Piece;

typedef struct {
    const DioCloud *cloud;
    const DioCloudNode *nodes;
    const DioMat4 *world;
    DioFrustum frustum; /* in the cloud's space */
    double pixel;       /* in its units: at a depth of 1, or anywhere if orthographic */
    double grain;
    GArray *pieces;
    gsize n_points;
    double n_seen; /* about so many of those are in view */
} Choice;

/* The least and the greatest distance of @box inside @side. */
static DioVec2 measure(const DioHalfSpace *side, const DioAabb *box)
{
    const DioVec3 size = dio_vec3_sub(box->max, box->min), n = side->normal;
    const double middle = dio_half_space_distance(side, dio_aabb_center(box));
    const double reach = (fabs(n.x) * size.x + fabs(n.y) * size.y + fabs(n.z) * size.z) / 2;

    return (DioVec2){middle - reach, middle + reach};
}

static double get_pixel(const Choice *self, const DioAabb *box)
{
    return self->frustum.orthographic ? self->pixel
                                      : self->pixel * MAX(measure(&self->frustum.depth, box).x, 0);
}

static void choose(Choice *self, const DioCloudNode *node, const DioCropping *cropping)
{
    const DioAabb box = dio_cloud_node_get_box(node);
    const DioRegionSide side = dio_cropping_classify_box(cropping, &box, self->world);
    double share = 1; /* of it that is in view */

    if (side == DIO_REGION_CUT)
        return;
    for (guint i = 0; i < self->frustum.n_sides; i++) {
        const DioVec2 inside = measure(&self->frustum.sides[i], &box);

        if (inside.y < 0)
            return;
        if (inside.x < 0)
            share *= inside.y / (inside.y - inside.x);
    }

    const Piece piece = {
        node, dio_cloud_find_level(self->cloud, node, self->grain * get_pixel(self, &box)),
        side == DIO_REGION_KEPT ? NULL : cropping};
    const guint32 count = dio_cloud_count(self->cloud, node, piece.level);
    if (count > DIO_PATCH_POINTS) {
        choose(self, &self->nodes[node->children], piece.cropping);
        choose(self, &self->nodes[node->children + 1], piece.cropping);
        return;
    }
    self->n_points += count;
    self->n_seen += share * count;
    g_array_append_val(self->pieces, piece);
}

/* The direction from the eye to @box, in the cloud's space. */
static DioVec3 get_sight(const Choice *self, const DioAabb *box)
{
    const DioVec3 center = dio_mat4_transform_point(self->world, dio_aabb_center(box));
    const DioVec3 sight = dio_vec3_sub(center, self->frustum.eye);

    if (self->frustum.orthographic)
        return self->frustum.depth.normal;
    return dio_vec3(dio_vec3_dot(sight, dio_mat4_column(self->world, 0)),
                    dio_vec3_dot(sight, dio_mat4_column(self->world, 1)),
                    dio_vec3_dot(sight, dio_mat4_column(self->world, 2)));
}

static double count_affordable(const Choice *self, const DioCuller *culler)
{
    const DioView *view = &culler->pass->view;
    const DioAabb box = dio_cloud_node_get_box(self->nodes);
    const DioVec3 size = dio_vec3_sub(box.max, box.min);
    const DioVec3 sight = dio_vec3_normalize(get_sight(self, &box));
    const double pixel = get_pixel(self, &box);
    /* The outline of its box; and a line, for one that is seen edge on. */
    const double area = fabs(sight.x) * size.y * size.z + fabs(sight.y) * size.x * size.z +
                        fabs(sight.z) * size.x * size.y;
    const double pixels = fmin(area / (pixel * pixel) + dio_vec3_length(size) / pixel,
                               (double) view->width * view->height);

    return pixels * culler->kit->policy->points_per_pixel *
           (culler->pass->canvas.kind == DIO_ONTO_MASK ? MASK_SHARE : 1);
}

/* Whether a point that another hides adds nothing, and points stay where they are. */
static gboolean may_thin(const DioDrawKey *key)
{
    const DioPipeline *pipeline = dio_state_node_get_pipeline(key->state);

    return !(pipeline->limits & DIO_LOOK_ORDER_MATTERS) && !pipeline->features.user.stages &&
           !key->deformation;
}

void dio_cloud_cull(DioCuller *culler, const DioDrawKey *key, const DioMat4 *world)
{
    const DioView *view = &culler->pass->view;
    DioCloud *cloud = key->mesh->surface.cloud;

    /* Points cast no shadows. */
    if (culler->pass->canvas.kind == DIO_ONTO_SHADOW_MAP)
        return;
    if (!may_thin(key)) {
        dio_queue_add_instance(culler->pass->queue, key, world);
        return;
    }

    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    Choice choice = {cloud,
                     dio_cloud_get_nodes(cloud),
                     world,
                     .grain = FINEST_GRAIN,
                     .pieces = pieces,
                     .pixel =
                         (view->top - view->bottom) / view->height / dio_mat4_max_scale(world)};
    dio_frustum_localize(&culler->frustum, world, &choice.frustum);

    const double affordable = count_affordable(&choice, culler);
    do {
        g_array_set_size(pieces, 0);
        choice.n_points = 0;
        choice.n_seen = 0;
        choose(&choice, choice.nodes, key->cropping);
        choice.grain *= GRAIN_STEP;
    } while (choice.n_seen > MAX(affordable, 1) && choice.grain <= COARSEST_GRAIN);

    for (guint i = 0; i < pieces->len; i++) {
        const Piece *piece = &g_array_index(pieces, Piece, i);
        DioDrawKey own = *key;

        own.cropping = piece->cropping;
        own.mesh = dio_draw_mesh_get_patch(key->mesh, piece->node, piece->level,
                                           dio_mesh_cache_get_frame(culler->kit->meshes));
        dio_queue_add_instance(culler->pass->queue, &own, world);
    }
    culler->budget -= MIN(culler->budget, choice.n_points / POINTS_PER_PATH);
}
