#include "scene/walk/planes.h"

#include "scene/nodes/clip-node.h"
#include "scene/nodes/tex-gen-node.h"
#include "scene/state/attributes.h"

/* Nodes that one search may visit. */
#define SEARCH_LIMIT 200000

DioVec4 dio_plane_transform(DioVec4 plane, const DioMat4 *matrix)
{
    DioMat4 inverse;
    double out[4];

    if ((plane.x == 0 && plane.y == 0 && plane.z == 0 && plane.w == 0) ||
        !dio_mat4_invert(matrix, &inverse))
        return (DioVec4){0};
    for (gsize i = 0; i < 4; i++) {
        const double *column = &inverse.m[4 * i];
        out[i] =
            plane.x * column[0] + plane.y * column[1] + plane.z * column[2] + plane.w * column[3];
    }
    return (DioVec4){out[0], out[1], out[2], out[3]};
}

static void place_clip_planes(DioPlanes *self, const DioClipNode *node, const DioMat4 *to_eye)
{
    for (guint i = 0; i < node->planes.length; i++) {
        const DioClipPlane *plane = dio_links_target(&node->planes, i);
        if (plane->object.type != &dio_clip_plane_type)
            continue;

        const guint number = (guint) plane->number % DIO_N_CLIP_PLANES;
        self->clip[number] =
            node->absolute ? plane->plane : dio_plane_transform(plane->plane, to_eye);
        self->clip_nodes[number] = DIO_OBJECT(node);
    }
}

static void place_generator(DioPlanes *self, const DioTexGenNode *node, const DioMat4 *to_eye)
{
    const DioTexGen *generator = dio_links_target(&node->generator, 0);
    const guint unit = (guint) node->unit % DIO_N_UNITS;

    if (!dio_object_is_a(generator, &dio_tex_gen_type))
        return;
    self->generators[unit] = generator;
    for (guint i = 0; i < 4; i++)
        self->generated[unit][i] = node->absolute
                                       ? generator->planes[i]
                                       : dio_plane_transform(generator->planes[i], to_eye);
}

static gboolean take_planes(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    const DioType *type = visit->node->object.type;
    DioMat4 to_eye;

    dio_mat4_multiply(&visit->view->world_to_eye, &visit->world, &to_eye);
    if (type == &dio_clip_node_type)
        place_clip_planes(data, (const DioClipNode *) visit->node, &to_eye);
    else if (type == &dio_tex_gen_node_type)
        place_generator(data, (const DioTexGenNode *) visit->node, &to_eye);
    return !dio_node_get_class(visit->node)->get_pass;
}

void dio_planes_search(DioPlanes *self, const DioStage *stage, DioNode *node, const DioMat4 *world)
{
    DioStage whole = *stage;

    if (!(node->traits & DIO_TRAIT_PLANES))
        return;
    whole.isolate = NULL;
    whole.limit = SEARCH_LIMIT;
    dio_stage_visit_node(&whole, node, world,
                         &(DioVisitor){take_planes, .wanted = DIO_TRAIT_PLANES}, self);
}

void dio_planes_move(DioPlanes *self, const DioMat4 *matrix)
{
    for (guint i = 0; i < DIO_N_CLIP_PLANES; i++)
        if (self->clip_nodes[i])
            self->clip[i] = dio_plane_transform(self->clip[i], matrix);
    for (guint unit = 0; unit < DIO_N_UNITS; unit++)
        for (guint i = 0; i < 4 && self->generators[unit]; i++)
            self->generated[unit][i] = dio_plane_transform(self->generated[unit][i], matrix);
}
