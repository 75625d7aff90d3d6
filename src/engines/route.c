#include "engines/route.h"

#include "core/wire.h"
#include "scene/tie.h"

static const DioNode *get_parent(const DioNode *node)
{
    const DioLink *link = dio_node_choose_use(node);

    return link ? DIO_NODE(link->owner) : NULL;
}

static gboolean is_below(const DioNode *node, const DioNode *ancestor)
{
    while (node && (node = get_parent(node)))
        if (node == ancestor)
            return TRUE;
    return FALSE;
}

gboolean dio_route_is_carried(const DioCourse *course, const DioNode *follower)
{
    return is_below(&course->node, follower);
}

/* With @scale_only, leaves out what moves and turns it. */
static void add_ports(const DioNode *node, gboolean scale_only, GArray *ports)
{
    for (const DioWire *wire = dio_object_get_wires_in(node); wire; wire = wire->next_in)
        if (!scale_only || g_str_equal(wire->target.field->name, "scale"))
            g_array_append_val(ports, wire->target);
}

void dio_route_list_ports(const DioCourse *course, const DioNode *follower, GArray *ports)
{
    const DioNode *path = dio_route_is_carried(course, follower) ? follower : &course->node;

    add_ports(&course->node, FALSE, ports);
    /* What carries both makes no difference between them. */
    for (const DioNode *node = get_parent(path); node; node = get_parent(node))
        if (dio_object_get_wires_in(node))
            add_ports(node, is_below(follower, node), ports);
    for (const DioNode *node = follower; node && (node = get_parent(node));)
        if (dio_object_get_wires_in(node) && !is_below(path, node))
            add_ports(node, FALSE, ports);
}

/* Splits @world into @rigid · @stretch, where the stretch keeps Z upright. */
static void split(const DioMat4 *world, DioMat4 *rigid, DioMat4 *stretch)
{
    const DioVec3 z = dio_vec3_normalize(dio_mat4_column(world, 2));
    const DioVec3 y = dio_vec3_normalize(dio_vec3_cross(z, dio_mat4_column(world, 0)));
    DioMat4 axes = *world, back;

    dio_mat4_from_axes(dio_vec3_cross(y, z), y, z, dio_vec3(0, 0, 0), rigid);
    if (!dio_mat4_invert(rigid, &back))
        *rigid = back = dio_mat4_identity;
    for (guint i = 12; i < 15; i++) {
        rigid->m[i] = world->m[i];
        axes.m[i] = 0;
    }
    dio_mat4_multiply(&back, &axes, stretch);
}

gboolean dio_route_update(DioRoute *self, DioCourse *course, const DioNode *follower)
{
    DioMat4 world, own = dio_mat4_identity, matrix, stretch;

    dio_node_find_world(dio_route_is_carried(course, follower) ? follower : &course->node, &world);
    split(&world, &matrix, &stretch);
    if (follower)
        dio_node_find_world(follower, &own);
    if (dio_mat4_invert(&own, &own))
        dio_mat4_multiply(&own, &matrix, &matrix);

    const gboolean same_curve =
        course == self->course && course->node.object.revision == self->revision &&
        dio_mat4_near(&stretch, &self->stretch, 1e-12 * dio_mat4_max_scale(&stretch));
    /* Two that move together differ by rounding alone. */
    const gboolean same = same_curve && dio_mat4_near(&matrix, &self->matrix, 1e-9);

    if (!same_curve) {
        dio_object_ref(course);
        dio_route_clear(self);
        *self = (DioRoute){course, course->node.object.revision, stretch,
                           dio_spline_new_transformed(dio_course_get_spline(course), &stretch)};
    }
    self->matrix = matrix;
    return !same;
}

void dio_route_clear(DioRoute *self)
{
    g_clear_pointer(&self->course, dio_object_unref);
    g_clear_pointer(&self->spline, dio_spline_free);
}
