#include "render/cull/pass.h"

static void pass_free(DioPass *self)
{
    for (guint i = 0; i < G_N_ELEMENTS(self->inner); i++)
        g_ptr_array_unref(self->inner[i]);
    dio_queue_free(self->queue);
    dio_lights_free(self->spare_lights);
    g_ptr_array_unref(self->croppings);
    g_free(self);
}

static DioPass *pass_new(void)
{
    DioPass *self = g_new0(DioPass, 1);

    for (guint i = 0; i < G_N_ELEMENTS(self->inner); i++)
        self->inner[i] = g_ptr_array_new();
    self->queue = dio_queue_new();
    self->spare_lights = dio_lights_new();
    self->croppings = g_ptr_array_new_with_free_func((GDestroyNotify) dio_cropping_unref);
    return self;
}

void dio_pass_pool_begin(DioPassPool *self)
{
    self->n_used = 0;
}

void dio_pass_pool_clear(DioPassPool *self)
{
    for (guint i = 0; i < DIO_MAX_PASSES && self->passes[i]; i++)
        g_clear_pointer(&self->passes[i], pass_free);
}

DioPass *dio_pass_pool_take(DioPassPool *self, const DioView *view, DioPassTarget canvas)
{
    if (self->n_used == DIO_MAX_PASSES)
        return NULL;
    if (!self->passes[self->n_used])
        self->passes[self->n_used] = pass_new();

    DioPass *pass = self->passes[self->n_used++];
    const DioPass before = *pass;

    *pass = (DioPass){*view,
                      .lens = pass,
                      .canvas = canvas,
                      .lights = canvas.kind == DIO_ONTO_PICTURE ? before.spare_lights : NULL,
                      .queue = before.queue,
                      .spare_lights = before.spare_lights,
                      .croppings = before.croppings};
    g_ptr_array_set_size(pass->croppings, 0);
    for (guint i = 0; i < G_N_ELEMENTS(pass->inner); i++) {
        pass->inner[i] = before.inner[i];
        g_ptr_array_set_size(pass->inner[i], 0);
    }
    dio_queue_begin(pass->queue, &pass->view);
    return pass;
}

const DioLightRig *dio_pass_get_rig(const DioPass *self, const DioDraw *draw)
{
    const DioPipeline *pipeline = dio_state_node_get_pipeline(draw->key.state);

    if (!pipeline->features.lit || !self->lights)
        return NULL;
    return dio_lights_get_rig(self->lights, draw->key.scope, pipeline->light_mask,
                              pipeline->features.physical);
}

DioCropping *dio_pass_enter_crop(DioPass *self, DioCropping *outer, DioNode *node,
                                 const DioMat4 *world)
{
    DioCropping *inner = dio_cropping_enter(outer, node, world);

    g_ptr_array_add(self->croppings, inner);
    return inner;
}

void dio_pass_add(DioPass *self, DioPassOrder order, DioPass *inner)
{
    GPtrArray *list = self->inner[order];
    guint at = list->len;

    while (at > 0 && ((const DioPass *) list->pdata[at - 1])->rank > inner->rank)
        at--;
    g_ptr_array_insert(list, (int) at, inner);
}
