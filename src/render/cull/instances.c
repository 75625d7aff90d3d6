#include "render/cull/instances.h"

void dio_instance_store_init(DioInstanceStore *self, gboolean is_refilled)
{
    *self = (DioInstanceStore){g_array_new(FALSE, FALSE, sizeof(DioInstanceRun)), 0, is_refilled};
}

void dio_instance_store_clear(DioInstanceStore *self)
{
    dio_resident_clear(&self->resident);
    g_array_unref(self->runs);
}

void dio_instance_store_empty(DioInstanceStore *self)
{
    g_array_set_size(self->runs, 0);
    self->length = 0;
    self->is_uploaded = FALSE;
}

const DioInstance *dio_instance_store_get(const DioInstanceStore *self, guint index)
{
    const DioInstanceRun *run = &g_array_index(self->runs, DioInstanceRun, 0);

    for (; index >= run->length; run++)
        index -= run->length;
    return &run->instances[index];
}

guint dio_instance_store_add(DioInstanceStore *self, const DioInstance *instances, guint length)
{
    if (length > 0)
        g_array_append_vals(self->runs, &(DioInstanceRun){instances, length}, 1);
    self->length += length;
    return self->length - length;
}

void dio_mat4_get_normal_axes(const DioMat4 *self, DioVec3 out[3])
{
    const double determinant = dio_mat4_determinant(self);

    for (guint i = 0; i < 3; i++)
        out[i] = dio_vec3_scale(
            dio_vec3_cross(dio_mat4_column(self, (i + 1) % 3), dio_mat4_column(self, (i + 2) % 3)),
            determinant != 0 ? 1 / determinant : 1);
}
