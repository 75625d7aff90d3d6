#include "render/cull/poses.h"

#include "render/hash.h"

static guint hash_deformation(gconstpointer key)
{
    const DioDeformation *deformation = key;
    return (guint) dio_hash_pointers(deformation->pose, deformation->geometry);
}

static gboolean deformations_equal(gconstpointer a, gconstpointer b)
{
    const DioDeformation *x = a, *y = b;
    return x->pose == y->pose && x->geometry == y->geometry;
}

void dio_poses_init(DioPoses *self)
{
    *self = (DioPoses){g_array_new(FALSE, TRUE, sizeof(DioTexel)),
                       g_hash_table_new_full(hash_deformation, deformations_equal, g_free, NULL)};
}

void dio_poses_clear(DioPoses *self)
{
    g_array_unref(self->texels);
    g_hash_table_unref(self->deformations);
}

void dio_poses_begin(DioPoses *self)
{
    g_hash_table_remove_all(self->deformations);
    g_array_set_size(self->texels, 0);
    self->last_pose = NULL;
}

const DioDeformation *dio_poses_add(DioPoses *self, const DioRigPose *pose, DioGeometry *geometry)
{
    const DioRigSurface *surface = dio_geometry_get_rig(geometry);
    DioDeformation wanted = {pose, geometry, .center = dio_aabb_center(&pose->box)};
    DioDeformation *known = g_hash_table_lookup(self->deformations, &wanted);

    if (known || !surface)
        return known;
    wanted.skinned = pose->n_joints && surface->n_influences;
    if (wanted.skinned && self->last_pose != pose) {
        self->last_pose = pose;
        self->last_palette = self->texels->len;
        g_array_append_vals(self->texels, pose->palette, pose->n_joints * 3);
    }
    wanted.first_joint = self->last_palette;
    wanted.first_weight = self->texels->len;

    const float n_vertices = (float) dio_geometry_get_surface(geometry)->n_vertices;
    for (guint i = 0; i < surface->n_targets; i++) {
        const DioTexel target = {{(float) i, n_vertices, pose->weights[i]}};
        if (pose->weights[i] != 0)
            g_array_append_val(self->texels, target);
    }
    wanted.n_weights = self->texels->len - wanted.first_weight;
    if (!wanted.skinned && !wanted.n_weights)
        return NULL;
    known = g_memdup2(&wanted, sizeof wanted);
    g_hash_table_add(self->deformations, known);
    return known;
}
