#include "render/cull/lines.h"

static void append_end(GArray *positions, GArray *colors, DioVec3 point, DioColor color)
{
    const float xyz[] = {(float) point.x, (float) point.y, (float) point.z};
    float rgba[4];

    dio_color_to_floats(color, rgba);
    g_array_append_vals(positions, xyz, 3);
    g_array_append_vals(colors, rgba, 4);
}

static GBytes *take_floats(GArray *array)
{
    const gsize size = array->len * sizeof(float);
    return g_bytes_new_take(g_array_free(array, FALSE), size);
}

/* Relative to the eye. */
static DioDrawMesh *make_mesh(const DioLine *lines, guint n_lines, DioFrustum *frustum)
{
    if (!n_lines)
        return NULL;
    GArray *positions = g_array_sized_new(FALSE, FALSE, sizeof(float), n_lines * 6);
    GArray *colors = g_array_sized_new(FALSE, FALSE, sizeof(float), n_lines * 8);
    guint32 *indices = g_new(guint32, (gsize) n_lines * 2), length = 0;

    for (const DioLine *line = lines; line < lines + n_lines; line++) {
        const DioBound bound = {dio_vec3_scale(dio_vec3_add(line->from, line->to), 0.5),
                                dio_vec3_distance(line->from, line->to) / 2};
        const DioSight sight = dio_frustum_classify(frustum, bound);
        if (sight == DIO_SIGHT_NONE)
            continue;
        if (sight == DIO_SIGHT_PART)
            dio_frustum_note_sphere(frustum, dio_half_space_distance(&frustum->depth, bound.center),
                                    bound.radius);
        append_end(positions, colors, dio_vec3_sub(line->from, frustum->eye), line->color);
        append_end(positions, colors, dio_vec3_sub(line->to, frustum->eye), line->color);
        indices[length] = length;
        indices[length + 1] = length + 1;
        length += 2;
    }

    DioSurface surface = {
        .n_vertices = length,
        .positions = take_floats(positions),
        .colors = take_floats(colors),
        .lines = g_bytes_new_take(indices, length * sizeof *indices),
    };
    DioDrawMesh *mesh = length ? dio_draw_mesh_new(&surface, NULL) : NULL;
    dio_surface_release(&surface);
    return mesh;
}

DioDrawMesh *dio_lines_cull(const DioLine *lines, guint n_lines, DioCuller *culler)
{
    const DioCullKit *kit = culler->kit;
    DioPass *outer = culler->pass;
    const double nearest = culler->frustum.nearest;
    DioDrawMesh *mesh = make_mesh(lines, n_lines, &culler->frustum);
    DioPass *pass = mesh ? dio_pass_pool_take(kit->pool, &outer->view, (DioPassTarget){0}) : NULL;
    DioMat4 at_eye;

    dio_frustum_slight(&culler->frustum, nearest);
    if (!pass)
        return mesh;
    dio_mat4_from_translation(dio_view_get_eye(&outer->view), &at_eye);
    dio_queue_add_instance(pass->queue,
                           &(DioDrawKey){mesh, dio_state_tree_get_overlay(kit->states)}, &at_eye);
    pass->list = dio_queue_finish(pass->queue, kit->policy);
    pass->lens = outer;
    dio_pass_add(outer, DIO_PASS_WITHIN, pass);
    return mesh;
}
