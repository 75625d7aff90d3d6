/* Cameras and lights. */
#include "formats/gltf/write/writer.h"

#include "scene/nodes/camera.h"
#include "scene/nodes/light-source.h"
#include "scene/nodes/light.h"

#include <glib/gi18n-lib.h>

/* An orthographic camera needs a width, and a Camera takes the picture's. */
#define ASPECT (16.0 / 9)

/* From the origin of a node to the middle of the scene, and how large that is. */
static DioBound locate_scene(const DioGltfWriter *self, guint index)
{
    DioBound bound = dio_scene_get_root(self->output->scene)->bound;
    DioVec3 origin = {0};
    DioMat4 matrix;

    for (; index != DIO_NO_INDEX; index = dio_bake_get_node(self->bake, index)->parent) {
        dio_placing_to_matrix(&dio_bake_get_node(self->bake, index)->placing, &matrix);
        origin = dio_mat4_transform_point(&matrix, origin);
    }
    return (DioBound){dio_vec3_sub(bound.center, origin), bound.radius > 0 ? bound.radius : 1};
}

static double get_aspect(const DioCamera *camera)
{
    g_autofree char *width = dio_gltf_get_kept_text(camera, "json/orthographic/xmag");
    g_autofree char *height = dio_gltf_get_kept_text(camera, "json/orthographic/ymag");
    const double aspect =
        width && height ? fabs(g_ascii_strtod(width, NULL) / g_ascii_strtod(height, NULL)) : 0;

    return isnormal(aspect) ? aspect : ASPECT;
}

static void write_camera(DioGltfWriter *self, const DioCamera *camera, DioBound scene)
{
    GString *out = dio_gltf_begin(self, DIO_GLTF_CAMERAS);
    const gboolean flat = camera->projection == DIO_PROJECTION_ORTHOGRAPHIC;
    const char *type = flat ? "orthographic" : "perspective";
    const double reach = 2 * (dio_vec3_length(scene.center) + scene.radius);
    const double far =
        camera->far_clip > camera->near_clip ? camera->far_clip : MAX(reach, 2 * camera->near_clip);
    const double near = camera->near_clip > 0 || flat ? camera->near_clip : far / 1e4;
    DioView view;

    dio_camera_get_view(camera, &dio_mat4_identity, 1, 1, &view);
    dio_gltf_put_text(out, "type", type);
    dio_gltf_put(out, type, "{");
    if (flat) {
        dio_gltf_put_number(out, "xmag", camera->height / 2 * get_aspect(camera));
        dio_gltf_put_number(out, "ymag", camera->height / 2);
    } else if (camera->projection == DIO_PROJECTION_PERSPECTIVE) {
        dio_gltf_put_number(out, "yfov", DIO_RADIANS(camera->fov));
    } else {
        dio_gltf_put_number(out, "yfov", 2 * atan((view.top - view.bottom) / 2));
        dio_gltf_put_number(out, "aspectRatio",
                            (view.right - view.left) / (view.top - view.bottom));
        if (view.left != -view.right || view.bottom != -view.top)
            dio_output_lose(self->output, camera, _("its frustum is centred"));
    }
    dio_gltf_put_number(out, "znear", near);
    if (flat || camera->far_clip > camera->near_clip)
        dio_gltf_put_number(out, "zfar", far);
    g_string_append_c(out, '}');
}

/* A LightSource in the terms of a Light. Returns the type that it stands for. */
static const DioType *convert_source(const DioLightSource *source, DioSpotLight *out)
{
    *out = (DioSpotLight){
        .cutoff = source->cutoff, .exponent = source->exponent, .inner_cutoff = source->cutoff};
    out->point.attenuation = source->attenuation;
    out->point.light.color = source->diffuse;
    out->point.light.intensity = 1;
    out->point.light.lux_per_unit = DIO_LUX_OF_VIEWERS;
    return source->position.w == 0 ? &dio_directional_light_type
           : source->cutoff > 90   ? &dio_point_light_type
                                   : &dio_spot_light_type;
}

static void put_cone(GString *out, const DioSpotLight *spot)
{
    const double outer = DIO_RADIANS(CLAMP(spot->cutoff, 0.01, 90));
    /* With an exponent it fades from its axis, and is at nine tenths here. */
    const double bright = spot->exponent > 0 ? acos(pow(0.9, 1 / spot->exponent)) : outer;
    const double inner = MIN(DIO_RADIANS(MAX(spot->inner_cutoff, 0)), bright);

    dio_gltf_put(out, "spot", "{");
    dio_gltf_put_number(out, "innerConeAngle", MIN(inner, outer * 0.999));
    dio_gltf_put_number(out, "outerConeAngle", outer);
    g_string_append_c(out, '}');
}

static void write_light(DioGltfWriter *self, const DioNode *node, DioBound scene)
{
    GString *out = dio_gltf_begin(self, DIO_GLTF_LIGHTS);
    const DioType *type = node->object.type;
    const DioLight *light = (const DioLight *) node;
    DioSpotLight converted;

    if (type == &dio_light_source_type) {
        type = convert_source((const DioLightSource *) node, &converted);
        light = &converted.point.light;
    }
    double intensity = MAX(light->intensity * light->lux_per_unit, 0);
    if (type != &dio_directional_light_type) {
        const DioPointLight *point = (const DioPointLight *) light;
        const DioVec3 fading = point->attenuation;
        const double distance = MAX(dio_vec3_length(scene.center), scene.radius / 2);

        /* glTF's lights fade by the square of the distance. Others match where the scene is. */
        intensity /= MAX(fading.x / (distance * distance) + fading.y / distance + fading.z, 1e-12);
        if (fading.x != 0 || fading.y != 0)
            dio_output_lose(self->output, node, _("it fades by the square of the distance"));
        if (point->range > 0)
            dio_gltf_put_number(out, "range", point->range);
    }
    if (type == &dio_spot_light_type)
        put_cone(out, (const DioSpotLight *) light);
    if (light->lux_per_unit == DIO_LUX_OF_VIEWERS)
        /* Translators: the last two names are those in Blender's glTF importer. */
        dio_output_advise(self->output,
                          _("Programs differ on how bright a light is. In Blender, import with the "
                            "Lighting Mode “Unitless”."));
    if (light->shadows)
        dio_output_lose(self->output, node, _("whether it casts shadows is up to the viewer"));
    if (light->ambient.r > 0 || light->ambient.g > 0 || light->ambient.b > 0)
        dio_output_lose(self->output, node, _("its ambient light is left out"));
    dio_gltf_put_text(out, "type",
                      type == &dio_directional_light_type ? "directional"
                      : type == &dio_spot_light_type      ? "spot"
                                                          : "point");
    dio_gltf_put_color(out, "color", light->color, 3);
    dio_gltf_put_number(out, "intensity", intensity);
}

void dio_gltf_put_optics(DioGltfWriter *self, GString *out, GString *extensions, guint index)
{
    DioNode *node = dio_bake_get_node(self->bake, index)->carried;
    const gboolean is_camera = node->object.type == &dio_camera_type;
    const DioGltfList list = is_camera ? DIO_GLTF_CAMERAS : DIO_GLTF_LIGHTS;

    if (node->object.type == &dio_light_source_type) {
        const guint number = ((const DioLightSource *) node)->number;
        if (number >= DIO_N_LIGHTS || !(self->bake->palette.lights_on >> number & 1))
            return;
        if (self->bake->palette.lights_off >> number & 1)
            dio_output_lose(self->output, node, _("it shines on the whole scene"));
    }
    if (!g_hash_table_contains(self->written, node)) {
        if (is_camera)
            write_camera(self, (const DioCamera *) node, locate_scene(self, index));
        else
            write_light(self, node, locate_scene(self, index));
        g_autofree char *name =
            dio_gltf_name_carried(self->bake, dio_bake_get_node(self->bake, index));
        dio_gltf_note_near(self, list, node, index, 0);
        dio_gltf_put_text(self->lists[list], "name", name);
        dio_gltf_put_extras(self->lists[list], node, NULL);
        g_string_append_c(self->lists[list], '}');
        g_hash_table_insert(self->written, node, GUINT_TO_POINTER(self->counts[list]));
    }

    const guint number = GPOINTER_TO_UINT(g_hash_table_lookup(self->written, node)) - 1;
    if (is_camera) {
        dio_gltf_put_reference(self, out, "camera", DIO_GLTF_CAMERAS, number);
    } else {
        dio_gltf_put_reference(self, dio_gltf_put(extensions, "KHR_lights_punctual", "{"), "light",
                               DIO_GLTF_LIGHTS, number);
        g_string_append_c(extensions, '}');
    }
}
