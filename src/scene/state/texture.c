#include "core/problems.h"
#include "scene/needs.h"
#include "scene/nodes/camera.h"
#include "scene/nodes/nested-camera.h"
#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>

#define MAX_RESOLUTION 8192

static const DioChoice buffers[] = {
    {"color", N_("Colour")},    {"depth", N_("Depth")},     {"color1", N_("Output 1")},
    {"color2", N_("Output 2")}, {"color3", N_("Output 3")}, {NULL},
};

static const DioField fields[] = {
    {DIO_FIELD("file", FILE, DioTexture, file), .label = N_("Image"),
     .tooltip = N_("A PNG, JPEG, TGA, BMP, SGI, DDS or KTX file"), .effect = DIO_EFFECT_LOOK},
    {DIO_FIELD("data", BYTE, DioTexture, data), .label = N_("Embedded Image"),
     .tooltip = N_("The bytes of an image file, used in place of the path"),
     .effect = DIO_EFFECT_LOOK, .flags = DIO_FIELD_MULTI | DIO_FIELD_FIXED | DIO_FIELD_ADVANCED},
    {DIO_FIELD("camera", REFERENCE, DioTexture, camera), .label = N_("Camera"),
     .tooltip = N_("A Camera or a Nested Camera whose picture it shows, in place of an image"),
     .effect = DIO_EFFECT_LOOK, .flags = DIO_FIELD_WEAK, .target = &dio_node_type},
    {DIO_FIELD("buffer", ENUM, DioTexture, buffer), .label = N_("Camera Buffer"),
     .tooltip = N_("What it shows of the camera’s picture"), .effect = DIO_EFFECT_LOOK,
     .choices = buffers, .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("resolution", VEC2, DioTexture, resolution), .label = N_("Camera Resolution"),
     .tooltip = N_("The size of the camera’s picture"), .effect = DIO_EFFECT_LOOK,
     .unit = DIO_UNIT_PIXELS, .initial = {512, 512}, .hard = {1, MAX_RESOLUTION},
     .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("high-range", BOOL, DioTexture, high_range), .label = N_("High Range"),
     .tooltip = N_("The camera’s picture is of floats, which may lie beyond 0 and 1"),
     .effect = DIO_EFFECT_LOOK, .flags = DIO_FIELD_ADVANCED},
    {0},
};

DioImage *dio_texture_get_image(const DioTexture *self, GError **error)
{
    return dio_object_peek_need(self, 0, error);
}

DioObject *dio_texture_get_camera(const DioTexture *self)
{
    DioObject *camera = dio_links_target(&self->camera, 0);
    const gboolean is_camera = dio_object_is_a(camera, &dio_camera_type) ||
                               dio_object_is_a(camera, &dio_nested_camera_type);

    return is_camera && !(camera->flags & DIO_OBJECT_PARKED) ? camera : NULL;
}

const DioTexture *dio_camera_find_texture(const DioObject *camera)
{
    for (const DioLink *link = camera->users; link; link = link->next_user)
        if (dio_object_is_a(link->owner, &dio_texture_type))
            return (const DioTexture *) link->owner;
    return NULL;
}

void dio_camera_find_format(const DioObject *camera, guint *more_colors, gboolean *high_range)
{
    *more_colors = 0;
    *high_range = FALSE;
    for (const DioLink *link = camera->users; link; link = link->next_user) {
        const DioTexture *texture = (const DioTexture *) link->owner;
        if (!dio_object_is_a(texture, &dio_texture_type))
            continue;
        *more_colors = MAX(*more_colors, dio_camera_buffer_get_output(texture->buffer));
        *high_range |= texture->high_range;
    }
}

void dio_texture_get_resolution(const DioTexture *self, int *width, int *height)
{
    *width = (int) CLAMP(self->resolution.x, 1, MAX_RESOLUTION);
    *height = (int) CLAMP(self->resolution.y, 1, MAX_RESOLUTION);
}

static DioNeed describe_need(const DioObject *object, guint index)
{
    const DioTexture *self = (const DioTexture *) object;
    return (DioNeed){&dio_image_kind, self->file, self->data};
}

const DioNeeds dio_texture_needs = {1, describe_need, .effect = DIO_EFFECT_LOOK};

static void check(DioObject *object, DioProblems *problems)
{
    DioTexture *self = (DioTexture *) object;
    const DioObject *shown = dio_links_target(&self->camera, 0);

    dio_sampler_check(&self->sampler, 0, self->file, problems);
    if (shown && !(shown->flags & DIO_OBJECT_PARKED) && !dio_texture_get_camera(self))
        dio_problems_add(problems, NULL, 0, self, _("%s cannot show %s, which is no camera"),
                         dio_object_get_label(self), dio_object_get_label(shown));
}

const DioType dio_texture_type = {
    DIO_TYPE("Texture", DioTexture, &dio_sampler_type),
    .label = N_("Texture"),
    .description = N_("An image on a surface"),
    .icon = "dio-texture-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS((DioMode) (DIO_MODE_UNIT0 + DIO_UNIT_MODE_TEXTURE), 1,
                                 DIO_ATTRIBUTE_PER_UNIT),
    .needs = &dio_texture_needs,
    .check = check,
};
