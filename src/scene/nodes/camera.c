#include "scene/nodes/camera.h"

#include <glib/gi18n-lib.h>

static const DioChoice projections[] = {
    {"perspective", N_("Perspective")},
    {"orthographic", N_("Orthographic")},
    {"frustum", N_("Frustum")},
    {NULL},
};

static const DioField fields[] = {
    {DIO_FIELD("projection", ENUM, DioCamera, projection), .label = N_("Projection"),
     .tooltip = N_("How the scene is laid on the picture"), .effect = DIO_EFFECT_BOUNDS,
     .choices = projections},
    {DIO_FIELD("fov", DOUBLE, DioCamera, fov), .label = N_("Field of View"),
     .tooltip = N_("From bottom to top, in perspective"), .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_DEGREES, .initial = {40}, .hard = {0.001, 179.9}, .soft = {5, 120}},
    {DIO_FIELD("height", DOUBLE, DioCamera, height), .label = N_("Orthographic Height"),
     .tooltip = N_("From bottom to top, when orthographic"), .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_METRES, .initial = {10}, .hard = {1e-9, G_MAXDOUBLE}},
    {DIO_FIELD("frustum", VEC4, DioCamera, frustum), .label = N_("Frustum"),
     .tooltip = N_("Left, right, bottom and top, at a distance of 1"),
     .keys = dio_frustum_components, .flags = DIO_FIELD_ADVANCED, .effect = DIO_EFFECT_BOUNDS,
     .initial = {-0.64, 0.64, -0.36, 0.36}},
    {DIO_FIELD("near", DOUBLE, DioCamera, near_clip), .label = N_("Near"),
     .tooltip = N_("Nothing nearer is drawn; 0 fits the scene"), .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_METRES, .hard = {0, G_MAXDOUBLE}},
    {DIO_FIELD("far", DOUBLE, DioCamera, far_clip), .label = N_("Far"),
     .tooltip = N_("Nothing farther is drawn; 0 fits the scene"), .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_METRES, .hard = {0, G_MAXDOUBLE}},
    {0},
};

void dio_camera_get_view(const DioCamera *self, const DioMat4 *world, int width, int height,
                         DioView *out)
{
    const DioVec3 eye = dio_mat4_column(world, 3);
    dio_view_init(out, eye, dio_vec3_sub(eye, dio_vec3_normalize(dio_mat4_column(world, 2))),
                  dio_mat4_column(world, 1), self->fov, width, height);
    const DioVec4 window = self->frustum;
    if (self->projection == DIO_PROJECTION_ORTHOGRAPHIC) {
        dio_view_set_orthographic(out, self->height);
    } else if (self->projection == DIO_PROJECTION_FRUSTUM && window.x < window.y &&
               window.z < window.w) {
        out->left = window.x;
        out->right = window.y;
        out->bottom = window.z;
        out->top = window.w;
    }
    out->near_clip = self->near_clip;
    out->far_clip = self->far_clip > self->near_clip ? self->far_clip : 0;
}

static DioTraits traits(const DioNode *node)
{
    return DIO_TRAIT_CAMERA;
}

const DioType dio_camera_type = {
    DIO_TYPE("Camera", DioCamera, &dio_node_type),
    .label = N_("Camera"),
    .description = N_("A viewpoint"),
    .icon = "dio-camera-symbolic",
    .fields = fields,
    .klass = &(const DioNodeClass){.traits = traits},
};
