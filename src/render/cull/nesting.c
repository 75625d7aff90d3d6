/* The culler's way into and out of a node that has a pass of its own. */
#include "render/cull/culler.h"

void dio_culler_inherit_planes(DioCuller *self, const DioPass *outer, const DioMat4 *by)
{
    self->pass->planes = outer->planes;
    dio_planes_move(&self->pass->planes, by);
    self->pass->section = dio_plane_transform(outer->section, by);
}

static DioPassTarget describe_target(const DioCuller *self, const DioNode *node,
                                     const DioNodePass *wanted)
{
    DioPassTarget canvas = self->pass->canvas;

    canvas.clears_color = canvas.kind == DIO_ONTO_PICTURE && wanted->clears_color;
    canvas.clears_depth = canvas.kind == DIO_ONTO_PICTURE && wanted->clears_depth;
    canvas.color = wanted->color ? *wanted->color : self->kit->background;
    if (wanted->texture_width) {
        canvas.camera = &node->object;
        canvas.width = wanted->texture_width;
        canvas.height = wanted->texture_height;
        canvas.keeps_alpha = TRUE;
        dio_camera_find_format(canvas.camera, &canvas.more_colors, &canvas.high_range);
    }
    return canvas;
}

/* What stands outside @node keeps its place around it, and what is inside is added. */
static void carry_over(const DioCuller *self, DioNode *node, const DioMat4 *outer_world,
                       DioCuller *inner, DioCullPlace *place)
{
    const DioLinks *children = dio_node_get_children(node);
    DioPass *pass = inner->pass;
    DioStage stage = self->kit->stage;
    DioMat4 by = dio_mat4_identity, there;

    dio_mat4_multiply(&self->pass->view.world_to_eye, outer_world, &there);
    if (dio_mat4_invert(&there, &there)) {
        dio_mat4_multiply(place->world, &there, &by);
        dio_mat4_multiply(&pass->view.world_to_eye, &by, &by);
    }
    dio_culler_inherit_planes(inner, self->pass, &by);
    if (dio_node_follows_eye(node) || pass->canvas.camera != self->pass->canvas.camera)
        pass->section = (DioVec4){0};
    stage.view = &pass->view;
    for (guint i = 0; i < children->length; i++)
        dio_planes_search(&pass->planes, &stage, dio_links_target(children, i), place->world);
    if (pass->lights)
        dio_cull_place_set_scope(place, dio_lights_begin_within(pass->lights, self->pass->lights,
                                                                place->scope, node, &by,
                                                                &pass->view, place->world));
}

gboolean dio_culler_open(DioCuller *self, DioNode *node, DioCuller *inner, DioCullPlace *place,
                         DioMat4 *storage)
{
    const DioCullKit *kit = self->kit;
    const DioMat4 *outer_world = place->world;
    DioPass *outer = self->pass;
    DioNodePass wanted;

    if (outer->canvas.kind == DIO_ONTO_SHADOW_MAP)
        return FALSE;
    dio_node_get_class(node)->get_pass(node, self->view, &wanted);
    if (wanted.texture_width ? outer->canvas.kind != DIO_ONTO_PICTURE
                             : outer->is_monitor && dio_node_follows_eye(node))
        return FALSE;

    DioPass *pass =
        dio_pass_pool_take(kit->pool, &wanted.view, describe_target(self, node, &wanted));
    if (!pass) {
        self->budget = 0;
        return FALSE;
    }
    pass->shading = wanted.texture_width ? DIO_SHADING_NORMAL : outer->shading;
    pass->is_counted = outer->is_counted;
    pass->is_monitor = outer->is_monitor && !wanted.texture_width;
    pass->rank = wanted.rank;
    pass->lens = wanted.shares_depths ? outer->lens : pass;
    dio_pass_add(outer, wanted.order, pass);
    dio_culler_init(inner, kit, pass);
    inner->budget = self->budget;

    dio_culler_place_child(self, node, 0, place, storage);
    place->settled = place->small = FALSE;
    place->cropping = NULL;
    carry_over(self, node, outer_world, inner, place);
    return TRUE;
}

void dio_culler_close(DioCuller *self, DioCuller *inner)
{
    if (inner->pass->lens != inner->pass) {
        self->frustum.nearest = MIN(self->frustum.nearest, inner->frustum.nearest);
        self->frustum.nearest_slight =
            MIN(self->frustum.nearest_slight, inner->frustum.nearest_slight);
        self->frustum.farthest = MAX(self->frustum.farthest, inner->frustum.farthest);
    }
    self->budget = inner->budget;
    dio_culler_finish(inner);
}
