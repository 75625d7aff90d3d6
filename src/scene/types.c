/* The registry of this layer: a new node or geometry is one line here. */
#include "scene/scatter/types.h"
#include "scene/context.h"
#include "scene/course/course.h"
#include "scene/crop/crop.h"
#include "scene/geometry/mesh.h"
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
#include "scene/nodes/shape.h"
#include "scene/nodes/switch.h"
#include "scene/nodes/tex-gen-node.h"
#include "scene/nodes/transform.h"
#include "scene/opaque.h"
#include "scene/particles/particles.h"
#include "scene/rig/rigged-shape.h"
#include "scene/sim/types.h"
#include "scene/state/attribute.h"
#include "scene/text/text.h"

void dio_scene_register_types(void)
{
    dio_type_register(&dio_scene_type);
    dio_type_register(&dio_context_type);
    dio_type_register(&dio_group_type);
    dio_type_register(&dio_transform_type);
    dio_type_register(&dio_shape_type);
    dio_type_register(&dio_lod_type);
    dio_type_register(&dio_switch_type);
    dio_type_register(&dio_sequence_type);
    dio_type_register(&dio_billboard_type);
    dio_type_register(&dio_auto_transform_type);
    dio_type_register(&dio_nested_camera_type);
    dio_type_register(&dio_proxy_type);
    dio_type_register(&dio_environment_type);
    dio_type_register(&dio_clip_node_type);
    dio_type_register(&dio_crop_type);
    dio_type_register(&dio_tex_gen_node_type);
    dio_type_register(&dio_shadowed_scene_type);
    dio_type_register(&dio_outline_type);
    dio_type_register(&dio_scribe_type);
    dio_type_register(&dio_cartoon_type);
    dio_type_register(&dio_text_type);
    dio_particles_register_types();
    dio_sim_register_types();
    dio_type_register(&dio_course_type);
    dio_scatter_register_types();
    dio_type_register(&dio_camera_type);
    dio_type_register(&dio_directional_light_type);
    dio_type_register(&dio_point_light_type);
    dio_type_register(&dio_spot_light_type);
    dio_type_register(&dio_light_source_type);
    dio_type_register(&dio_box_type);
    dio_type_register(&dio_sphere_type);
    dio_type_register(&dio_cylinder_type);
    dio_type_register(&dio_cone_type);
    dio_type_register(&dio_capsule_type);
    dio_type_register(&dio_plane_type);
    dio_type_register(&dio_torus_type);
    dio_type_register(&dio_height_field_type);
    dio_type_register(&dio_mesh_type);
    dio_type_register(&dio_vertex_attribute_type);
    dio_type_register(&dio_rigged_shape_type);
    dio_type_register(&dio_rigged_mesh_type);
    dio_type_register(&dio_skin_type);
    dio_type_register(&dio_morph_weight_type);
    dio_state_register_types();
    dio_type_register(&dio_opaque_type);
    dio_type_register(&dio_opaque_node_type);
    dio_type_register(&dio_opaque_geometry_type);
    dio_type_register(&dio_opaque_attribute_type);
}
