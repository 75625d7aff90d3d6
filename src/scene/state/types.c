/* The registry of state: a new attribute is one line here. Looks are made in this order. */
#include "scene/shader/shader.h"
#include "scene/state/attributes.h"
#include "scene/state/physical-material.h"

void dio_state_register_types(void)
{
    dio_type_register(&dio_state_set_type);
    dio_attribute_register(&dio_material_type);
    dio_attribute_register(&dio_physical_material_type);
    dio_attribute_register(&dio_texture_type);
    dio_attribute_register(&dio_texture_1d_type);
    dio_attribute_register(&dio_texture_rectangle_type);
    dio_attribute_register(&dio_texture_3d_type);
    dio_attribute_register(&dio_texture_array_type);
    dio_attribute_register(&dio_cube_map_type);
    dio_attribute_register(&dio_tex_matrix_type);
    dio_attribute_register(&dio_tex_env_type);
    dio_attribute_register(&dio_tex_gen_type);
    dio_attribute_register(&dio_point_sprite_type);
    dio_attribute_register(&dio_fog_type);
    dio_attribute_register(&dio_polygon_mode_type);
    dio_attribute_register(&dio_polygon_stipple_type);
    dio_attribute_register(&dio_polygon_offset_type);
    dio_attribute_register(&dio_blend_func_type);
    dio_attribute_register(&dio_blend_equation_type);
    dio_attribute_register(&dio_alpha_func_type);
    dio_attribute_register(&dio_depth_type);
    dio_attribute_register(&dio_cull_face_type);
    dio_attribute_register(&dio_front_face_type);
    dio_attribute_register(&dio_color_mask_type);
    dio_attribute_register(&dio_line_width_type);
    dio_attribute_register(&dio_point_type);
    dio_attribute_register(&dio_light_model_type);
    dio_attribute_register(&dio_shade_model_type);
    dio_attribute_register(&dio_line_stipple_type);
    dio_attribute_register(&dio_clip_plane_type);
    dio_attribute_register(&dio_stencil_type);
    dio_attribute_register(&dio_scissor_type);
    dio_attribute_register(&dio_logic_op_type);
    dio_shader_register_types();
}
