/* What glTF, OBJ and STL hold. */
#include "formats/export/holdings.h"
#include "engines/clip.h"
#include "engines/engines.h"
#include "formats/export/export.h"
#include "scene/crop/crop.h"
#include "scene/geometry/solids.h"
#include "scene/nodes/auto-transform.h"
#include "scene/nodes/billboard.h"
#include "scene/nodes/camera.h"
#include "scene/nodes/environment.h"
#include "scene/nodes/light-source.h"
#include "scene/nodes/light.h"
#include "scene/nodes/lod.h"
#include "scene/nodes/proxy.h"
#include "scene/nodes/sequence.h"
#include "scene/nodes/switch.h"
#include "scene/nodes/transform.h"
#include "scene/opaque.h"
#include "scene/rig/rigged-shape.h"
#include "scene/scatter/scatter.h"
#include "scene/sim/dof.h"
#include "scene/sim/multi-switch.h"
#include "scene/state/physical-material.h"
#include "scene/text/text.h"

/* Each Shape searches its siblings, so only a few. */
#define MAX_SIBLINGS 64

static gboolean is_zero(const DioObject *object, const DioField *field)
{
    DioValue value;

    dio_object_peek_authored(object, field, &value);
    return value.mask == 0;
}

/* The file as a whole stands for it. */
static gboolean is_root(const DioObject *object, const DioField *field)
{
    return object == DIO_OBJECT(dio_scene_get_root(dio_object_get_scene(object)));
}

/* A scene from OpenSceneGraph has these from its viewer, not from its author. */
static gboolean is_from_viewer(const DioObject *object, const DioField *field)
{
    g_autoptr(DioObject) viewer = dio_object_new(&dio_context_type);
    const DioContext *context = (const DioContext *) object;
    DioValue ours, theirs;

    dio_context_use_osg_defaults((DioContext *) viewer);
    dio_object_peek_authored(object, field, &ours);
    dio_object_peek_authored(viewer, field, &theirs);
    return !context->per_pixel && !context->implicit_modes && dio_value_equal(&ours, &theirs);
}

static gboolean follows_diffuse(const DioObject *object, const DioField *field)
{
    const DioMaterialSide *side = &((const DioMaterial *) object)->front;

    return side->ambient.r == side->diffuse.r && side->ambient.g == side->diffuse.g &&
           side->ambient.b == side->diffuse.b;
}

static gboolean is_within_cone(const DioObject *object, const DioField *field)
{
    const DioSpotLight *light = (const DioSpotLight *) object;
    return light->inner_cutoff <= light->cutoff;
}

static gboolean has_place(const DioObject *object, const DioField *field)
{
    return ((const DioLightSource *) object)->position.w != 0;
}

static gboolean is_spot(const DioObject *object, const DioField *field)
{
    return has_place(object, field) && ((const DioLightSource *) object)->cutoff <= 90;
}

/* The Shape that goes by the name of @node, since the two are baked as one; or NULL. */
static const DioShape *find_namesake(const DioObject *node)
{
    if (node->type != &dio_transform_type || !node->name)
        return NULL;

    const DioLinks *children = &((const DioGroup *) node)->children;
    const DioShape *shape = NULL;
    for (guint i = 0; children->length <= MAX_SIBLINGS && i < children->length; i++) {
        if (!dio_object_is_a(dio_links_target(children, i), &dio_shape_type))
            continue;
        if (shape)
            return NULL;
        shape = dio_links_target(children, i);
    }

    DioGeometry *first = shape ? dio_links_target(&shape->geometry, 0) : NULL;
    return first && (!DIO_OBJECT(shape)->name ||
                     !dio_surface_has_origin(dio_geometry_get_surface(first)))
               ? shape
               : NULL;
}

static gboolean names_shape(const DioObject *object, const DioField *field)
{
    return find_namesake(object) != NULL;
}

static gboolean keeps_own_name(const DioObject *object, const DioField *field)
{
    return !object->users || DIO_OBJECT(find_namesake(object->users->owner)) != object;
}

static gboolean changes_form(const DioObject *object, const DioField *field)
{
    const DioCopies *copies = dio_node_get_copies(DIO_NODE(object));
    return copies->is_compact || copies->count > DIO_MAX_SCATTERED_NODES;
}

static gboolean is_above_tiles(const DioObject *object, const DioField *field)
{
    return (DIO_NODE(object)->traits & DIO_TRAIT_PAGED) != 0;
}

/* What only tells OpenSceneGraph how to manage its memory, as in every tile of a survey. */
static gboolean has_only_hints(const DioObject *object, const DioField *field)
{
    static const char *const hints[] = {"UnRefImageDataAfterApply", "DataVariance", NULL};
    return dio_object_keeps_only(object, hints);
}

static const DioHolding shapes[] = {
    {&dio_context_type,
     "background ambient per-pixel normalize implicit-modes auto-transparency "
     "flip-mirrored",
     .test = is_from_viewer},
    {&dio_context_type, "crs crs-origin", "crs"},
    {&dio_node_type, "foreign-class"},
    {&dio_node_type, "mask", .test = is_zero},
    {&dio_node_type, "name", .test = is_root},
    {&dio_node_type, "name", .test = is_above_tiles},
    {&dio_group_type, "children"},
    {&dio_transform_type, "translation rotation scale pivot matrix absolute"},
    {&dio_auto_transform_type, "facing screen-scale"},
    {&dio_shape_type, "geometry"},
    /* These only choose the level, and a file says which one it keeps. */
    {&dio_lod_type, "measure use-center center radius paged from-nearest", .test = is_above_tiles},
    {&dio_lod_type, ""},
    {&dio_crop_type, "enabled keep shape matrix"},
    {&dio_crop_type, "center size angle", "shape=box"},
    {&dio_crop_type, "corners limit-height heights", "shape=polygon"},
    {&dio_lod_use_type, "range"},
    {&dio_switch_type, "only"},
    {&dio_switch_use_type, "on"},
    {&dio_multi_switch_type, "active active-name"},
    {&dio_multi_switch_use_type, "on-in"},
    {&dio_dof_type, "translation rotation scale origin axes order skew"},
    {&dio_sequence_type, "first"},
    {&dio_billboard_type, ""},
    {&dio_billboard_use_type, "position"},
    {&dio_proxy_type, "file clip"},
    {&dio_proxy_type, "part center radius", .test = is_above_tiles},
    {&dio_environment_type, ""},
    {&dio_light_source_type, ""},
    {&dio_opaque_node_type, "show-children"},
    {&dio_text_type, "text font placement align anchor position rotation wrap-width line-spacing"},
    {&dio_text_type, "size", "placement=world,facing"},
    {&dio_text_type, "pixel-size", "placement=label,screen"},
    {&dio_text_type, "plane", "placement=world"},
    {&dio_geometry_type, "foreign-class"},
    {&dio_geometry_type, "mask", .test = is_zero},
    {&dio_solid_type, "center rotation"},
    {&dio_box_type, "size"},
    {&dio_sphere_type, "radius segments"},
    {&dio_cylinder_type, "radius height segments"},
    {&dio_cone_type, "radius height segments"},
    {&dio_capsule_type, "radius height segments"},
    {&dio_plane_type, "size segments"},
    {&dio_torus_type, "radius tube-radius segments"},
    {&dio_height_field_type, "columns spacing heights"},
    {&dio_mesh_type, "mode positions origin indices run-lengths run-modes"},
    {&dio_rigged_shape_type, "weights skin"},
    {&dio_rigged_mesh_type, "influences joint-numbers joint-weights morph-positions"},
    {&dio_skin_type, "joints"},
    {&dio_joint_use_type, "number inverse-bind"},
    {&dio_morph_weight_type, "weight"},
    {NULL},
};

static const DioHolding looks[] = {
    {&dio_context_type, "state implicit-modes auto-transparency flip-mirrored"},
    {&dio_group_type, "state"},
    {&dio_shape_type, "state"},
    {&dio_environment_type, "fog"},
    {&dio_text_type, "color"},
    {&dio_geometry_type, "state"},
    {&dio_solid_type, "color"},
    {&dio_mesh_type, "normals normal-binding colors color-binding uv"},
    {&dio_rigged_mesh_type, "morph-normals"},
    {&dio_state_set_type, "foreign-class modes attributes"},
    {&dio_attribute_use_type, "unit override protected"},
    {&dio_attribute_type, "foreign-class"},
    {&dio_material_type, "name diffuse emission"},
    {&dio_material_type, "color-tracking", "color-tracking=diffuse,ambient-and-diffuse"},
    {&dio_physical_material_type, "name base-color metallic roughness emission alpha-mode "
                                  "two-sided unlit base-color-map metallic-roughness-map "
                                  "normal-map occlusion-map emission-map"},
    {&dio_physical_material_type, "base-color-map-*", "base-color-map"},
    {&dio_physical_material_type, "normal-map-* normal-strength", "normal-map"},
    {&dio_physical_material_type, "emission-map-*", "emission-map"},
    {&dio_texture_type, "file data"},
    {&dio_texture_type, "wrap-s", "wrap-s=mirror,clamp-to-edge,clamp-to-border"},
    {&dio_texture_type, "wrap-t", "wrap-t=mirror,clamp-to-edge,clamp-to-border"},
    {&dio_tex_matrix_type, "offset angle scale matrix"},
    {&dio_tex_env_type, "mode"},
    {&dio_tex_gen_type, "mode plane-s plane-t plane-q"},
    {&dio_polygon_mode_type, "front back"},
    {&dio_blend_func_type, "source destination"},
    {&dio_alpha_func_type, "function reference"},
    {&dio_cull_face_type, "face"},
    {&dio_front_face_type, "clockwise"},
    {&dio_shade_model_type, "flat"},
    /* At their defaults these change nothing. */
    {&dio_depth_type, ""},
    {&dio_color_mask_type, ""},
    {&dio_line_width_type, ""},
    {&dio_point_type, ""},
    {&dio_light_model_type, ""},
    {NULL},
};

/* What glTF holds as nodes, and the flat list of meshes in a tile does not. */
static const DioHolding staging[] = {
    {&dio_node_type, "name descriptions user-data"},
    {&dio_camera_type, "projection near far"},
    {&dio_camera_type, "fov", "projection=perspective"},
    {&dio_camera_type, "height", "projection=orthographic"},
    {&dio_camera_type, "frustum", "projection=frustum"},
    {&dio_light_type, "on color intensity ambient lux-per-unit"},
    {&dio_directional_light_type, "shadows"},
    {&dio_point_light_type, "attenuation range"},
    {&dio_spot_light_type, "cutoff exponent shadows"},
    {&dio_spot_light_type, "inner-cutoff", .test = is_within_cone},
    {&dio_light_source_type, "position diffuse absolute"},
    {&dio_light_source_type, "attenuation", .test = has_place},
    {&dio_light_source_type, "direction cutoff", .test = is_spot},
    {&dio_scatter_type, "gltf-form", .test = changes_form},
    {NULL},
};

static const DioHolding gltf[] = {
    {&dio_mesh_type, "uv1 uv2 uv3 uv4 uv5 uv6 uv7"},
    {&dio_material_type, "shininess", "specular"},
    {&dio_physical_material_type, "emission-strength"},
    {&dio_physical_material_type, "alpha-cutoff", "alpha-mode=mask"},
    {&dio_physical_material_type, "metallic-roughness-map-*", "metallic-roughness-map"},
    {&dio_physical_material_type, "occlusion-map-* occlusion-strength", "occlusion-map"},
    {&dio_texture_type, "name min-filter mag-filter"},
    {NULL},
};

static const DioHolding obj[] = {
    {&dio_transform_type, "name", .test = names_shape},
    {&dio_shape_type, "name", .test = keeps_own_name},
    {&dio_text_type, "name"},
    {&dio_material_type, "specular shininess"},
    {&dio_material_type, "ambient", .test = follows_diffuse},
    {NULL},
};

/* What glTF holds, and the still glTF of a tileset does not. */
static const DioHolding moving[] = {
    {&dio_sequence_type, "start playing loop last stretch"},
    {&dio_dof_type, "animated translation-rate rotation-rate scale-rate"},
    {&dio_sequence_use_type, "duration"},
    {&dio_skin_type, "name"},
    {&dio_morph_weight_type, "name"},
    /* By the values that they give. */
    {&dio_engine_type, "*"},
    {&dio_clip_type, "name active order group"},
    {&dio_clip_target_type, "field"},
    {NULL},
};

/* What nobody misses of a tile, which a program has made. */
static const DioHolding trifles[] = {
    {&dio_object_type, "name"},
    {&dio_object_type, "foreign-properties", .test = has_only_hints},
    {&dio_lod_type, "measure use-center center radius paged from-nearest"},
    {&dio_proxy_type, "part center radius"},
    {&dio_texture_type, "min-filter mag-filter wrap-s wrap-t"},
    {&dio_material_type, "ambient"},
    {&dio_mesh_type, "close-gaps"},
    {NULL},
};

static const DioHoldings gltf_tiles = {
    {dio_common_holdings, shapes, looks, staging, gltf, trifles}};
static const DioHoldings tileset_tiles = {{dio_common_holdings, shapes, looks, gltf, trifles}};
static const DioHoldings obj_tiles = {{dio_common_holdings, shapes, looks, obj, trifles}};

const DioHoldings dio_gltf_holdings = {{dio_common_holdings, shapes, looks, staging, gltf, moving},
                                       .streams = TRUE,
                                       .joinery = &dio_gltf_joinery,
                                       .of_tiles = &gltf_tiles};
const DioHoldings dio_tileset_holdings = {{dio_common_holdings, shapes, looks, gltf},
                                          .streams = TRUE,
                                          .joinery = &dio_gltf_joinery,
                                          .of_tiles = &tileset_tiles,
                                          .is_tiled = TRUE};
const DioHoldings dio_obj_holdings = {{dio_common_holdings, shapes, looks, obj},
                                      .streams = TRUE,
                                      .joinery = &dio_obj_joinery,
                                      .of_tiles = &obj_tiles};
/* Its writer says once that tiles lose their looks. */
const DioHoldings dio_stl_holdings = {{dio_common_holdings, shapes},
                                      .streams = TRUE,
                                      .joinery = &dio_stl_joinery,
                                      .of_tiles = &gltf_tiles};
