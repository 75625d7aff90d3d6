#include "render/paint/eye-planes.h"

/* From the space of the draw's first shape to the eye's. */
static void get_first_shape(const DioPass *pass, const DioDraw *draw, DioMat4 *out)
{
    const DioInstance *instance = dio_instance_store_get(draw->store, draw->first_instance);
    DioMat4 own = dio_mat4_identity, from_origin;

    for (guint i = 0; i < 16; i++) {
        out->m[i] = pass->list.spaces[draw->space].model_view[i];
        if (i % 4 < 3)
            own.m[i] = instance->rows[i % 4][i / 4];
    }
    dio_mat4_from_translation(dio_vec3_scale(draw->key.mesh->surface.origin, -1), &from_origin);
    dio_mat4_multiply(out, &own, out);
    dio_mat4_multiply(out, &from_origin, out);
}

static DioVec4 place_own(DioEyePlanes *self, guint number, const DioOwnPlane *own,
                         const DioPass *pass, const DioDraw *draw)
{
    DioMat4 to_eye;

    if (!own->attribute[0])
        return dio_plane_transform(own->plane, &pass->view.world_to_eye);
    if (self->clip_attributes[number] != own->attribute[0]) {
        get_first_shape(pass, draw, &to_eye);
        self->placed[number] = dio_plane_transform(own->plane, &to_eye);
    }
    return self->placed[number];
}

static void update_clipping(DioEyePlanes *self, const DioPass *pass, const DioDraw *draw)
{
    const DioSharedLook *look = draw->key.state->shared;
    const DioFeatures *features = &look->pipeline->features;
    const DioSnippetValue *next = &dio_shared_look_get_values(look)[features->clipping.first_value];
    const DioVec4 section = pass->section;

    self->n_clip = 0;
    for (guint i = 0; i < DIO_N_CLIP_PLANES; i++) {
        const guint place = self->n_clip;
        DioOwnPlane own = {0};

        if (features->clipping.own >> i & 1) {
            memcpy(&own, next, sizeof own);
            next += sizeof own / sizeof *next;
            dio_vec4_to_floats(place_own(self, i, &own, pass, draw), self->clip[self->n_clip++]);
        } else if (features->clipping.on >> i & 1 && pass->planes.clip_nodes[i]) {
            dio_vec4_to_floats(pass->planes.clip[i], self->clip[self->n_clip++]);
        }
        for (guint k = 0; k < 4; k++)
            self->numbered[i][k] = self->n_clip > place ? self->clip[place][k] : 0;
        self->clip_attributes[i] = own.attribute[0];
    }
    if (dio_plane_has_normal(section) && features->role != DIO_ROLE_SCREEN_TEXT)
        dio_vec4_to_floats(section, self->clip[self->n_clip++]);
}

static void update_unit(DioEyePlanes *self, gsize index, const DioPass *pass, const DioDraw *draw)
{
    const DioSharedLook *look = draw->key.state->shared;
    const DioUnitFeatures *features = &look->pipeline->features.units[index];
    const DioTexGen *node =
        features->gen_planes == DIO_GEN_OF_NODE ? pass->planes.generators[index] : NULL;
    const DioLookUnit *unit = &look->units[index];
    DioMat4 to_eye =
        features->gen_mode == DIO_GEN_EYE_LINEAR ? pass->view.world_to_eye : dio_mat4_identity;

    if (unit->generator && unit->generator == self->generators[index])
        return;
    if (unit->generator)
        get_first_shape(pass, draw, &to_eye);
    for (gsize i = 0; i < 4; i++) {
        const float *own = &unit->uniforms.planes[4 * i];
        dio_vec4_to_floats(
            !node ? dio_plane_transform((DioVec4){own[0], own[1], own[2], own[3]}, &to_eye)
            : node->mode == DIO_GEN_EYE_LINEAR ? pass->planes.generated[index][i]
                                               : node->planes[i],
            &self->generated[index][4 * i]);
    }
}

void dio_eye_planes_update(DioEyePlanes *self, const DioPass *pass, const DioDraw *draw)
{
    const DioSharedLook *look = draw->key.state->shared;
    const DioFeatures *features = &look->pipeline->features;

    update_clipping(self, pass, draw);
    for (guint i = 0; i < DIO_N_UNITS; i++) {
        const gboolean generates = i < features->n_units && features->units[i].gen_mask;
        if (generates)
            update_unit(self, i, pass, draw);
        self->generators[i] = generates ? look->units[i].generator : NULL;
    }
}
