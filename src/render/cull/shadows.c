#include "render/cull/shadows.h"

#include "render/cull/shadow-views.h"
#include "render/hash.h"

/* A spot light's near plane, as a share of its far one. Less would cost depth precision. */
#define LEAST_NEAR 1e-3

static void visit_casters(DioCuller *culler, DioCullKit *kit, const DioShadowLamp *lamp)
{
    const DioLinks *children = &lamp->casters->group.children;

    culler->mask = lamp->casters->cast_mask;
    /* What is baked has forgotten its masks. */
    if (culler->mask != G_MAXUINT32)
        kit->cells = NULL;
    for (guint i = 0; i < children->length; i++)
        dio_culler_visit(culler, dio_links_target(children, i),
                         &(DioCullPlace){&lamp->world, lamp->state, .cropping = lamp->cropping});
}

static void cull_map(DioShadows *self, guint layer, const DioView *view, const DioShadowLamp *lamp,
                     const DioCuller *outer, DioNode *top, const DioCullPlace *place)
{
    DioPass *pass = dio_pass_pool_take(
        outer->kit->pool, view, (DioPassTarget){DIO_ONTO_SHADOW_MAP, layer, .clears_depth = TRUE});
    DioCullKit kit = *outer->kit;
    DioCuller culler;
    DioMat4 by;

    dio_culler_init(&culler, &kit, pass);
    dio_mat4_multiply(&view->world_to_eye, &outer->view->eye_to_world, &by);
    dio_culler_inherit_planes(&culler, outer->pass, &by);
    /* So that shapes cast as they are seen. */
    culler.view = outer->view;
    if (lamp->casters)
        visit_casters(&culler, &kit, lamp);
    else
        dio_culler_visit(&culler, top, place);

    pass->view.far_clip = 0;
    if (!view->orthographic)
        culler.frustum.nearest = MAX(culler.frustum.nearest, culler.frustum.farthest * LEAST_NEAR);
    dio_culler_finish(&culler);
    self->projections[layer] = pass->projection;
    pass->rank = G_MININT;
    dio_pass_add(outer->pass, DIO_PASS_BEFORE, pass);
}

static guint64 stamp_view(guint64 stamp, const DioView *view)
{
    const double window[] = {view->left, view->right,    view->bottom,
                             view->top,  view->far_clip, view->height};

    stamp = dio_hash_words(stamp, &view->eye_to_world, sizeof view->eye_to_world, 1);
    return dio_hash_words(stamp, window, sizeof window, 1);
}

/* Gives each lamp its maps while they last, and returns how many there are. */
static guint share_out(const DioCuller *culler, DioBound scene, DioView *views,
                       const DioShadowLamp **owners)
{
    g_autoptr(GPtrArray) lamps = dio_lights_list_lamps(culler->pass->lights);
    guint n_maps = 0;

    for (guint i = 0; i < lamps->len && n_maps < DIO_MAX_SHADOW_MAPS; i++) {
        DioShadowLamp *lamp = lamps->pdata[i];
        const guint count = dio_shadow_views_fit(
            lamp, culler->view,
            lamp->casters ? dio_bound_transform(DIO_NODE(lamp->casters)->bound, &lamp->world)
                          : scene,
            culler->frustum.nearest, culler->frustum.farthest, &views[n_maps]);
        lamp->first_map = n_maps;
        lamp->n_maps = MIN(count, DIO_MAX_SHADOW_MAPS - n_maps);
        for (guint k = 0; k < lamp->n_maps; k++)
            owners[n_maps++] = lamp;
    }
    return n_maps;
}

void dio_shadows_cull(DioShadows *self, const DioCuller *culler, DioNode *top,
                      const DioCullPlace *place, guint64 stamp, DioFrame *frame)
{
    DioView views[DIO_MAX_SHADOW_MAPS + DIO_MAX_CASCADES];
    const DioShadowLamp *owners[DIO_MAX_SHADOW_MAPS];

    if (culler->kit->pool->n_used + DIO_MAX_SHADOW_MAPS > DIO_MAX_PASSES)
        return;
    frame->n_shadow_maps = share_out(
        culler, place->unplaced ? (DioBound){.radius = HUGE_VAL} : top->bound, views, owners);
    if (frame->n_shadow_maps > self->n_layers)
        *self = (DioShadows){frame->n_shadow_maps};
    frame->n_shadow_layers = self->n_layers;
    if (stamp && top->traits & (DIO_TRAIT_VIEW_DEPENDENT | DIO_TRAIT_PLANES))
        stamp = stamp_view(stamp, culler->view);

    for (guint i = 0; i < frame->n_shadow_maps; i++) {
        const guint64 wanted =
            stamp ? stamp_view(dio_hash_mix(stamp, (guintptr) owners[i]->casters), &views[i]) : 0;
        DioMat4 from_eye;

        if (!wanted || self->stamps[i] != wanted)
            cull_map(self, i, &views[i], owners[i], culler, top, place);
        self->stamps[i] = wanted;
        dio_mat4_multiply(&views[i].world_to_eye, &culler->view->eye_to_world, &from_eye);
        dio_mat4_multiply(&self->projections[i], &from_eye, &from_eye);
        dio_mat4_to_floats(&from_eye, frame->shadow_maps[i].from_eye);
        frame->shadow_maps[i].texel = (float) ((views[i].top - views[i].bottom) / DIO_SHADOW_SIZE);
    }
}
