/* Cameras, and the lights of KHR_lights_punctual. */
#include "formats/gltf/reader.h"
#include "scene/nodes/camera.h"
#include "scene/nodes/light.h"
#include "scene/state/srgb.h"

/* Brighter lights than these are in physical units, as Blender writes them. */
#define MAX_VIEWER_LUX 50
#define MAX_VIEWER_CANDELA 300

/* Within what the field allows. */
static void set_number(gpointer object, const char *name, double number)
{
    const DioField *field = dio_object_find_field(object, name);

    dio_object_set(object, field,
                   &DIO_VALUE(DOUBLE, .number = CLAMP(number, field->hard.min, field->hard.max)));
}

static DioNode *read_camera(DioGltfReader *self, guint32 index)
{
    static const char *const types[] = {"perspective", "orthographic", NULL};
    g_auto(DioGltfItem) item = dio_gltf_open(self, DIO_GLTF_CAMERAS, index);
    DioCamera *camera = dio_gltf_create(item, &dio_camera_type);

    camera->projection = dio_gltf_choice(dio_gltf_need(item, "type"), types, 0);
    const DioGltfItem lens = dio_gltf_need(item, types[camera->projection]);
    if (camera->projection == DIO_PROJECTION_PERSPECTIVE)
        set_number(camera, "fov", DIO_DEGREES(dio_gltf_number(dio_gltf_need(lens, "yfov"), 1)));
    else
        set_number(camera, "height", 2 * fabs(dio_gltf_number(dio_gltf_need(lens, "ymag"), 1)));
    set_number(camera, "near", dio_gltf_number(dio_gltf_get(lens, "znear"), 0));
    set_number(camera, "far", dio_gltf_number(dio_gltf_get(lens, "zfar"), 0));
    dio_gltf_read_extras(item, camera);
    return DIO_NODE(camera);
}

DioNode *dio_gltf_get_camera(DioGltfReader *self, guint32 index)
{
    if (!self->made[DIO_GLTF_CAMERAS][index])
        self->made[DIO_GLTF_CAMERAS][index] = read_camera(self, index);
    return self->made[DIO_GLTF_CAMERAS][index];
}

/* Its intensity is still in lux or candela. */
static DioLight *read_light(DioGltfReader *self, guint32 index)
{
    static const char *const names[] = {"directional", "point", "spot", NULL};
    static const DioType *const types[] = {&dio_directional_light_type, &dio_point_light_type,
                                           &dio_spot_light_type};
    g_auto(DioGltfItem) item = dio_gltf_open(self, DIO_GLTF_LIGHTS, index);
    const DioType *type = types[dio_gltf_choice(dio_gltf_need(item, "type"), names, 0)];
    DioLight *light = dio_gltf_create(item, type);
    const DioGltfItem cone = dio_gltf_get(item, "spot");

    light->color = dio_color_from_linear(dio_gltf_color(dio_gltf_get(item, "color"), 3, 1));
    set_number(light, "intensity", dio_gltf_number(dio_gltf_get(item, "intensity"), 1));
    if (type != &dio_directional_light_type) {
        ((DioPointLight *) light)->attenuation = dio_vec3(0, 0, 1);
        set_number(light, "range", dio_gltf_number(dio_gltf_get(item, "range"), 0));
    }
    if (type == &dio_spot_light_type) {
        set_number(light, "exponent", 0);
        set_number(light, "cutoff",
                   DIO_DEGREES(dio_gltf_number(dio_gltf_get(cone, "outerConeAngle"), G_PI_4)));
        set_number(light, "inner-cutoff",
                   DIO_DEGREES(dio_gltf_number(dio_gltf_get(cone, "innerConeAngle"), 0)));
    }
    dio_gltf_read_extras(item, light);
    return light;
}

void dio_gltf_read_lights(DioGltfReader *self)
{
    gpointer *lights = self->made[DIO_GLTF_LIGHTS];
    double unit = DIO_LUX_OF_VIEWERS;
    guint32 count = 0;

    for (; count < dio_gltf_count(self, DIO_GLTF_LIGHTS) && !dio_gltf_failed(self); count++) {
        const DioLight *light = lights[count] = read_light(self, count);
        const gboolean is_sun = dio_object_is_a(light, &dio_directional_light_type);

        if (light->intensity > (is_sun ? MAX_VIEWER_LUX : MAX_VIEWER_CANDELA))
            unit = DIO_LUX_OF_BLENDER;
    }
    for (guint32 i = 0; i < count; i++) {
        DioLight *light = lights[i];

        light->intensity /= unit;
        light->lux_per_unit = unit;
    }
}
