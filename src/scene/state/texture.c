#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("file", FILE, DioTexture, file), .label = N_("Image"),
     .tooltip = N_("A PNG, JPEG, TGA, BMP, SGI, DDS or KTX file"), .effect = DIO_EFFECT_LOOK},
    {DIO_FIELD("data", BYTE, DioTexture, data), .label = N_("Embedded Image"),
     .tooltip = N_("The bytes of an image file, used in place of the path"),
     .effect = DIO_EFFECT_LOOK, .flags = DIO_FIELD_MULTI | DIO_FIELD_FIXED | DIO_FIELD_ADVANCED},
    {0},
};

DioImage *dio_texture_get_image(const DioTexture *self, GError **error)
{
    return dio_sampler_load(&self->sampler, self->file, self->data, error);
}

static void check(DioObject *object, DioProblems *problems)
{
    DioTexture *self = (DioTexture *) object;
    dio_sampler_check(&self->sampler, self->file, self->data, problems);
}

const DioType dio_texture_type = {
    DIO_TYPE("Texture", DioTexture, &dio_sampler_type),
    .label = N_("Texture"),
    .description = N_("An image on a surface"),
    .icon = "dio-texture-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS((DioMode) (DIO_MODE_UNIT0 + DIO_UNIT_MODE_TEXTURE), 1,
                                 DIO_ATTRIBUTE_PER_UNIT),
    .check = check,
};
