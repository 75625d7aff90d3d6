#include "scene/needs.h"
#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>

#define EMBEDDED_FACE(name, face, text)                                                            \
    {                                                                                              \
        DIO_FIELD(name, BYTE, DioCubeMap, data[face]),                                             \
            .label = (text),                                                                       \
            .tooltip = N_("The bytes of an image file, used in place of the path"),                \
            .effect = DIO_EFFECT_LOOK,                                                             \
            .flags = DIO_FIELD_MULTI | DIO_FIELD_FIXED | DIO_FIELD_ADVANCED                        \
    }

static const DioField fields[] = {
    {DIO_FIELD("positive-x", FILE, DioCubeMap, files[0]), .label = N_("+X"),
     .tooltip = N_("The image towards +X"), .effect = DIO_EFFECT_LOOK},
    {DIO_FIELD("negative-x", FILE, DioCubeMap, files[1]), .label = N_("−X"),
     .tooltip = N_("The image towards −X"), .effect = DIO_EFFECT_LOOK},
    {DIO_FIELD("positive-y", FILE, DioCubeMap, files[2]), .label = N_("+Y"),
     .tooltip = N_("The image towards +Y"), .effect = DIO_EFFECT_LOOK},
    {DIO_FIELD("negative-y", FILE, DioCubeMap, files[3]), .label = N_("−Y"),
     .tooltip = N_("The image towards −Y"), .effect = DIO_EFFECT_LOOK},
    {DIO_FIELD("positive-z", FILE, DioCubeMap, files[4]), .label = N_("+Z"),
     .tooltip = N_("The image towards +Z"), .effect = DIO_EFFECT_LOOK},
    {DIO_FIELD("negative-z", FILE, DioCubeMap, files[5]), .label = N_("−Z"),
     .tooltip = N_("The image towards −Z"), .effect = DIO_EFFECT_LOOK},
    EMBEDDED_FACE("positive-x-data", 0, N_("Embedded +X")),
    EMBEDDED_FACE("negative-x-data", 1, N_("Embedded −X")),
    EMBEDDED_FACE("positive-y-data", 2, N_("Embedded +Y")),
    EMBEDDED_FACE("negative-y-data", 3, N_("Embedded −Y")),
    EMBEDDED_FACE("positive-z-data", 4, N_("Embedded +Z")),
    EMBEDDED_FACE("negative-z-data", 5, N_("Embedded −Z")),
    {0},
};

DioImage *dio_cube_map_get_image(const DioCubeMap *self, guint face, GError **error)
{
    return dio_object_peek_need(self, face, error);
}

static DioNeed describe_need(const DioObject *object, guint face)
{
    const DioCubeMap *self = (const DioCubeMap *) object;
    return (DioNeed){&dio_image_kind, self->files[face], self->data[face]};
}

static void check(DioObject *object, DioProblems *problems)
{
    DioCubeMap *self = (DioCubeMap *) object;
    for (guint face = 0; face < DIO_N_FACES; face++)
        dio_sampler_check(&self->sampler, face, self->files[face], problems);
}

const DioType dio_cube_map_type = {
    DIO_TYPE("CubeMap", DioCubeMap, &dio_sampler_type),
    .label = N_("Cube Map"),
    .description = N_("Six images around a point, for reflections and skies"),
    .icon = "dio-cube-map-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS((DioMode) (DIO_MODE_UNIT0 + DIO_UNIT_MODE_CUBE_MAP), 1,
                                 DIO_ATTRIBUTE_PER_UNIT),
    .needs = &(const DioNeeds){DIO_N_FACES, describe_need, .effect = DIO_EFFECT_LOOK},
    .check = check,
};
