/* What OpenSceneGraph's classes hold. Each syntax lists what it lacks of those. */
#include "formats/export/holdings.h"
#include "engines/clip.h"
#include "engines/engines.h"
#include "formats/osg/classes/attachments.h"
#include "formats/osg/map/stand-ins.h"
#include "formats/osg/motion/common.h"
#include "formats/osg/osg.h"
#include "scene/crop/crop.h"
#include "scene/geometry/solids.h"
#include "scene/geometry/vertex-attribute.h"
#include "scene/nodes/auto-transform.h"
#include "scene/nodes/billboard.h"
#include "scene/nodes/camera.h"
#include "scene/nodes/clip-node.h"
#include "scene/nodes/effects.h"
#include "scene/nodes/environment.h"
#include "scene/nodes/light-source.h"
#include "scene/nodes/light.h"
#include "scene/nodes/lod.h"
#include "scene/nodes/nested-camera.h"
#include "scene/nodes/proxy.h"
#include "scene/nodes/sequence.h"
#include "scene/nodes/shadowed-scene.h"
#include "scene/nodes/switch.h"
#include "scene/nodes/tex-gen-node.h"
#include "scene/nodes/transform.h"
#include "scene/opaque.h"
#include "scene/rig/rigged-shape.h"
#include "scene/rig/skeleton.h"
#include "scene/shader/shader.h"
#include "scene/state/physical-material.h"
#include "scene/text/text.h"

#define RECORD "name foreign-class foreign-properties "

static gboolean is_whole_stipple(const DioObject *object, const DioField *field)
{
    return g_bytes_get_size(((const DioPolygonStipple *) object)->mask) == DIO_STIPPLE_BYTES;
}

static gboolean has_usual_segments(const DioObject *object, const DioField *field)
{
    DioValue value;

    dio_object_peek_authored(object, field, &value);
    return value.integer == DIO_OSG_SEGMENTS;
}

static gboolean blends_alpha_alike(const DioObject *object, const DioField *field)
{
    const DioBlendFunc *self = (const DioBlendFunc *) object;
    return self->source_alpha == self->source && self->destination_alpha == self->destination;
}

static gboolean has_no_layers(const DioObject *object, const DioField *field)
{
    return object->type != &dio_texture_array_type ||
           ((const DioTextureArray *) object)->layers.length == 0;
}

static gboolean is_target(const DioObject *object, const DioField *field)
{
    return dio_osg_texture_is_target((const DioTexture *) object);
}

static gboolean is_whole_area(const DioObject *object, const DioField *field)
{
    const DioVec4 area = ((const DioScissor *) object)->area;

    return area.x == rint(area.x) && area.y == rint(area.y) && area.z == rint(area.z) &&
           area.w == rint(area.w);
}

static gboolean is_no_array(const DioObject *object, const DioField *field)
{
    return dio_object_is_default(object, dio_object_find_field(object, "elements"));
}

/* A reader gives a skin the name of its Skeleton. */
static gboolean is_named_after_top(const DioObject *object, const DioField *field)
{
    DioObject *node = dio_links_target(&((const DioSkin *) object)->joints, 0);

    while (node && g_strcmp0(node->name, object->name) != 0)
        node = dio_node_choose_parent(node);
    return node != NULL;
}

/* A reader names a channel that drives nothing after what it aims at. */
static gboolean is_named_after_aim(const DioObject *object, const DioField *field)
{
    g_auto(DioOsgValue) note = dio_osg_get_kept(NULL, object, "channel");
    g_autofree char *key = dio_osg_channel_key(dio_osg_channel_get(&note, DIO_CHANNEL_TARGET),
                                               dio_osg_channel_get(&note, DIO_CHANNEL_NAME));

    return g_str_equal(g_strdelimit(key, "\n", ' '), object->name);
}

static gboolean has_user_center(const DioObject *object, const DioField *field)
{
    return ((const DioProxy *) object)->radius > 0 &&
           !dio_osg_proxy_is_inlined((DioObject *) object);
}

static const DioHolding nodes[] = {
    {&dio_context_type, "background state ambient headlight lighting-image per-pixel normalize "
                        "implicit-modes auto-transparency flip-mirrored"},
    {&dio_node_type, RECORD "state mask descriptions user-data"},
    {&dio_group_type, "children"},
    {&dio_transform_type, "translation rotation scale pivot matrix absolute"},
    {&dio_auto_transform_type, "facing screen-scale min-scale max-scale easing"},
    {&dio_nested_camera_type, "order rank absolute position rotation matrix projection viewport "
                              "clear color clear-depth keep-proportions offscreen"},
    {&dio_nested_camera_type, "frustum", "projection=orthographic,perspective"},
    {&dio_shape_type, "geometry"},
    {&dio_lod_type, "measure use-center paged"},
    {&dio_lod_type, "center radius", "use-center"},
    {&dio_lod_use_type, "range"},
    {&dio_switch_type, "only"},
    {&dio_switch_use_type, "on"},
    {&dio_sequence_type, "start playing loop first last stretch repeats"},
    {&dio_sequence_use_type, "duration"},
    {&dio_billboard_type, "mode axis normal"},
    {&dio_billboard_use_type, "position"},
    {&dio_proxy_type, "file clip"},
    {&dio_proxy_type, "center radius", .test = has_user_center},
    {&dio_environment_type, "fog"},
    {&dio_text_type, "text font color placement plane align anchor position rotation wrap-width "
                     "line-spacing"},
    {&dio_text_type, "size", "placement=world,facing"},
    {&dio_text_type, "pixel-size", "placement=label,screen"},
    {&dio_camera_type, "projection near far"},
    {&dio_camera_type, "fov", "projection=perspective"},
    {&dio_camera_type, "height", "projection=orthographic"},
    {&dio_camera_type, "frustum", "projection=frustum"},
    {&dio_light_type, "on color intensity ambient"},
    {&dio_directional_light_type, "shadows"},
    {&dio_point_light_type, "attenuation range"},
    {&dio_spot_light_type, "cutoff exponent shadows"},
    {&dio_light_source_type, "number position diffuse ambient specular direction cutoff exponent "
                             "attenuation absolute"},
    {&dio_clip_node_type, "planes absolute"},
    /* crop.c says what becomes of each. */
    {&dio_crop_type, "*"},
    {&dio_tex_gen_node_type, "generator unit absolute"},
    {&dio_line_effect_type, "enabled"},
    {&dio_outline_type, "color width"},
    {&dio_scribe_type, "color width"},
    {&dio_cartoon_type, "color width light"},
    {&dio_shadowed_scene_type, "enabled cast-mask"},
    {&dio_opaque_node_type, "show-children"},
    {NULL},
};

static const DioHolding geometry_and_motion[] = {
    {&dio_geometry_type, RECORD "state mask"},
    {&dio_solid_type, "center rotation color"},
    {&dio_solid_type, "segments", .test = has_usual_segments},
    {&dio_box_type, "size"},
    {&dio_sphere_type, "radius"},
    {&dio_cylinder_type, "radius height"},
    {&dio_cone_type, "radius height"},
    {&dio_capsule_type, "radius height"},
    {&dio_plane_type, "size segments"},
    {&dio_torus_type, "radius tube-radius segments"},
    {&dio_height_field_type, "columns spacing heights"},
    {&dio_mesh_type, "mode positions origin indices run-lengths run-modes normals normal-binding "
                     "colors color-binding uv* attributes copies reach"},
    {&dio_vertex_attribute_type, "name location components binding values"},
    {&dio_opaque_geometry_type, ""},
    /* By the values that they give. */
    {&dio_engine_type, "*"},
    {NULL},
};

static const DioHolding state[] = {
    {&dio_state_set_type, RECORD "modes attributes bin bin-nested"},
    {&dio_state_set_type, "bin-*", "bin"},
    {&dio_attribute_use_type, "unit override protected"},
    {&dio_attribute_type, RECORD},
    {&dio_material_type, "diffuse ambient specular emission shininess color-tracking "
                         "separate-back"},
    {&dio_material_type, "back-*", "separate-back"},
    {&dio_physical_material_type, "base-color metallic roughness emission "
                                  "alpha-mode two-sided unlit base-color-map normal-map "
                                  "metallic-roughness-map occlusion-map emission-map"},
    {&dio_physical_material_type, "emission-strength", "emission"},
    {&dio_physical_material_type, "alpha-cutoff", "alpha-mode=mask"},
    {&dio_physical_material_type, "base-color-map-*", "base-color-map"},
    {&dio_sampler_type, "wrap-s wrap-t min-filter mag-filter anisotropy border"},
    {&dio_texture_type, "file data", .test = has_no_layers},
    {&dio_texture_type, "camera buffer resolution high-range", .test = is_target},
    {&dio_texture_1d_type, ""},
    {&dio_texture_rectangle_type, ""},
    {&dio_texture_3d_type, "wrap-r"},
    {&dio_texture_3d_type, "slices", .test = has_no_layers},
    {&dio_texture_array_type, "layers"},
    {&dio_point_sprite_type, "from-bottom"},
    {&dio_cube_map_type, "positive-* negative-*"},
    {&dio_tex_matrix_type, "offset angle scale matrix"},
    {&dio_tex_env_type, "mode color"},
    {&dio_tex_env_type, "rgb-* alpha-*", "mode=combine"},
    {&dio_tex_gen_type, "mode plane-*"},
    {&dio_tex_gen_type, "space", "mode=eye-linear"},
    {&dio_fog_type, "mode color density start end"},
    {&dio_polygon_mode_type, "front back"},
    {&dio_polygon_stipple_type, "pattern"},
    {&dio_polygon_stipple_type, "mask", .test = is_whole_stipple},
    {&dio_polygon_offset_type, "factor units"},
    {&dio_blend_func_type, "source destination separate-alpha constant"},
    {&dio_blend_func_type, "source-alpha destination-alpha", "separate-alpha"},
    {&dio_blend_func_type, "source-alpha destination-alpha", .test = blends_alpha_alike},
    {&dio_blend_equation_type, "equation"},
    {&dio_alpha_func_type, "function reference"},
    {&dio_depth_type, "function write range"},
    {&dio_cull_face_type, "face"},
    {&dio_front_face_type, "clockwise"},
    {&dio_color_mask_type, "red green blue alpha"},
    {&dio_line_width_type, "width"},
    {&dio_point_type, "size min-size max-size attenuation"},
    {&dio_light_model_type, "ambient two-sided local-viewer separate-specular"},
    {&dio_shade_model_type, "flat"},
    {&dio_stencil_type, "function reference mask write-mask on-* separate-back"},
    {&dio_stencil_type, "back-*", "separate-back"},
    {&dio_logic_op_type, "operation"},
    {&dio_scissor_type, "area", .test = is_whole_area},
    {&dio_line_stipple_type, "pattern factor"},
    {&dio_clip_plane_type, "plane number space"},
    {&dio_program_type, "shaders bindings geometry-*"},
    {&dio_shader_type, RECORD "stage source file"},
    {&dio_uniform_type, "value-type elements"},
    /* With its motion; motion/flip-book-write.c lists what cannot play. */
    {&dio_uniform_type, "value", .test = is_no_array},
    {&dio_define_type, "on value"},
    {&dio_opaque_attribute_type, ""},
    {NULL},
};

static const DioHolding beyond_ive[] = {
    {&dio_solid_type, "segments"},
    {&dio_rigged_shape_type, "weights skin"},
    {&dio_rigged_mesh_type, "influences joint-numbers joint-weights morph-positions morph-normals"},
    {&dio_skin_type, "joints"},
    {&dio_skin_type, "name", .test = is_named_after_top},
    {&dio_joint_use_type, "number inverse-bind"},
    {&dio_morph_weight_type, "name weight"},
    {&dio_keyframes_type, "name", .test = is_named_after_aim},
    {&dio_clip_type, "name active order group"},
    {&dio_clip_target_type, "field"},
    {NULL},
};

const DioHoldings dio_ive_holdings = {{dio_common_holdings, nodes, geometry_and_motion, state,
                                       dio_osg_particle_holdings, dio_osg_sim_holdings},
                                      dio_osg_proxy_is_inlined};
const DioHoldings dio_osg_holdings = {{dio_common_holdings, nodes, geometry_and_motion, state,
                                       dio_osg_particle_holdings, dio_osg_sim_holdings, beyond_ive},
                                      dio_osg_proxy_is_inlined};
