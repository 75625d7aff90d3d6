#include "scene/needs.h"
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
    return dio_object_peek_need(self, 0, error);
}

static DioNeed describe_need(const DioObject *object, guint index)
{
    const DioTexture *self = (const DioTexture *) object;
    return (DioNeed){&dio_image_kind, self->file, self->data};
}

static void check(DioObject *object, DioProblems *problems)
{
    DioTexture *self = (DioTexture *) object;
    dio_sampler_check(&self->sampler, 0, self->file, problems);
}

const DioType dio_texture_type = {
    DIO_TYPE("Texture", DioTexture, &dio_sampler_type),
    .label = N_("Texture"),
    .description = N_("An image on a surface"),
    .icon = "dio-texture-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS((DioMode) (DIO_MODE_UNIT0 + DIO_UNIT_MODE_TEXTURE), 1,
                                 DIO_ATTRIBUTE_PER_UNIT),
    .needs = &(const DioNeeds){1, describe_need, .effect = DIO_EFFECT_LOOK},
    .check = check,
};
