/* The emitter of Particles, the cone that they set off in, and the forces that have a place. */
#include "edit/course/sketchers.h"

#include "scene/particles/forces.h"
#include "scene/particles/particles.h"

/* The cone is as long as they fly in this time, or in their life if that is shorter. */
#define CONE_SECONDS 1
/* Logical pixels: the size of what has none of its own. */
#define MARK_SIZE 40

static const DioVec3 origin, axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static void add_slider(DioSketch *self, gpointer object, const char *name, int component,
                       DioVec3 place, DioVec3 axis, double rate)
{
    dio_sketch_add_knob(
        self, object, name,
        (DioKnob){DIO_KNOB_SLIDER, .index = component, place, .axis = axis, .rate = rate});
}

static double get_mark_size(const DioPencil *pen, DioVec3 place)
{
    return MARK_SIZE * pen->view->scale *
           dio_view_get_pixel_size(pen->view, dio_mat4_transform_point(&pen->world, place)) /
           fmax(dio_mat4_max_scale(&pen->world), 1e-12);
}

static void sketch_box(DioSketch *self, gpointer object, DioVec3 center, DioVec3 extent)
{
    const DioVec3 half = dio_vec3_scale(extent, 0.5);

    dio_pencil_box(&self->pen, &(DioAabb){dio_vec3_sub(center, half), dio_vec3_add(center, half)});
    /* Below, where the cone and the gizmo are not. */
    for (int i = 0; i < 3; i++)
        add_slider(self, object, "extent", i,
                   dio_vec3_sub(center, dio_vec3_scale(axes[i], dio_vec3_dot(half, axes[i]))),
                   axes[i], -2);
}

/* Between the radii, over the degrees of @sector. */
static void sketch_disc(DioSketch *self, gpointer object, DioVec3 center, DioVec3 x, DioVec3 y,
                        DioVec2 radius, DioVec2 sector)
{
    const DioVec3 middle = dio_circle_get_point(origin, x, y, (sector.x + sector.y) / 2);
    const double radii[] = {radius.x, radius.y}, ends[] = {sector.x, sector.y};

    for (int i = 1; i >= (radius.x > 0 ? 0 : 1); i--) {
        dio_pencil_arc(&self->pen, center, dio_vec3_scale(x, radii[i]), dio_vec3_scale(y, radii[i]),
                       sector);
        add_slider(self, object, "radius", i,
                   dio_vec3_add(center, dio_vec3_scale(middle, radii[i])), middle, 1);
    }
    for (int i = 0; i < 2 && fabs(sector.y - sector.x) < 360; i++) {
        const DioVec3 spoke = dio_circle_get_point(origin, x, y, ends[i]);
        dio_pencil_line(&self->pen, dio_vec3_add(center, dio_vec3_scale(spoke, radius.x)),
                        dio_vec3_add(center, dio_vec3_scale(spoke, radius.y)));
    }
}

/* At right angles to Z and to the line of sight, so that a dial there faces the eye. */
static DioVec3 find_side(const DioPencil *pen)
{
    DioMat4 back = dio_mat4_identity;

    dio_mat4_invert(&pen->world, &back);
    DioVec3 side = dio_mat4_transform_vector(&back, dio_mat4_column(&pen->view->eye_to_world, 0));
    side.z = 0;
    return dio_vec3_length(side) > 1e-9 ? dio_vec3_normalize(side) : axes[0];
}

static void sketch_cone(DioSketch *self, DioParticles *particles)
{
    const DioEmission *emission = &particles->emission;
    const double seconds = fmin(particles->lifetime, CONE_SECONDS);
    const double length = emission->speed.y * seconds,
                 tilts[] = {emission->tilt.x, emission->tilt.y};
    const DioVec3 tip = dio_vec3_scale(axes[2], length), side = find_side(&self->pen);

    dio_pencil_line(&self->pen, origin, tip);
    add_slider(self, particles, "speed", 1, tip, axes[2], 1 / seconds);
    for (int i = 1; length != 0 && i >= (tilts[0] != 0 ? 0 : 1); i--) {
        const double radius = length * sin(DIO_RADIANS(tilts[i]));
        const DioVec3 center = dio_vec3_scale(tip, cos(DIO_RADIANS(tilts[i])));
        const DioVec3 x = {radius, 0, 0}, y = {0, radius, 0};
        const DioVec3 rim = dio_vec3_add(center, dio_vec3_scale(side, radius));
        /* A narrow cone's dial stands part of the way up, clear of the handle at the tip. */
        const double up = fabs(radius) < get_mark_size(&self->pen, tip) / 3 ? 0.75 : 1;

        dio_pencil_arc(&self->pen, center, x, y, emission->heading);
        for (int k = 0; k <= 4; k++)
            dio_pencil_line(
                &self->pen, origin,
                dio_circle_get_point(center, x, y,
                                     emission->heading.x +
                                         (emission->heading.y - emission->heading.x) * k / 4));
        dio_sketch_add_knob(self, particles, "tilt",
                            (DioKnob){DIO_KNOB_DIAL, .index = i, dio_vec3_scale(rim, up),
                                      .axis = dio_vec3_normalize(tip),
                                      dio_vec3_scale(side, copysign(1, length))});
    }
}

static void sketch_sphere(DioSketch *self, DioVec3 center, double radius)
{
    for (guint i = 0; i < 3; i++)
        dio_pencil_circle(&self->pen, center, dio_vec3_scale(axes[i], radius),
                          dio_vec3_scale(axes[(i + 1) % 3], radius));
}

/* With a slider for the component of the field @name that is its radius. */
static void sketch_reach(DioSketch *self, gpointer force, const char *name, int component,
                         DioVec3 center, double radius)
{
    sketch_sphere(self, center, radius > 0 ? radius : get_mark_size(&self->pen, center) / 3);
    if (radius > 0)
        add_slider(self, force, name, component, dio_vec3_add(center, dio_vec3(radius, 0, 0)),
                   axes[0], 1);
}

static void sketch_obstacle(DioSketch *self, DioObstacle *obstacle)
{
    const DioVec3 center = obstacle->center, normal = dio_vec3_normalize(obstacle->normal);
    const DioVec3 x = dio_vec3_perpendicular(dio_vec3_length(normal) > 0 ? normal : axes[2]);
    const DioVec3 y = dio_vec3_cross(normal, x);
    const DioVec3 a = dio_vec3_add(center, obstacle->across),
                  b = dio_vec3_add(center, obstacle->along);
    const DioVec3 far =
        obstacle->shape == DIO_OBSTACLE_TRIANGLE ? a : dio_vec3_add(a, obstacle->along);
    const double size = get_mark_size(&self->pen, center);

    switch (obstacle->shape) {
    case DIO_OBSTACLE_PLANE:
        dio_pencil_circle(&self->pen, center, dio_vec3_scale(x, size), dio_vec3_scale(y, size));
        dio_pencil_line(&self->pen, center, dio_vec3_add(center, dio_vec3_scale(normal, size)));
        break;
    case DIO_OBSTACLE_DISC:
        sketch_disc(self, obstacle, center, x, y, obstacle->radius, (DioVec2){0, 360});
        break;
    case DIO_OBSTACLE_SPHERE:
        sketch_reach(self, obstacle, "radius", 1, center, obstacle->radius.y);
        break;
    case DIO_OBSTACLE_BOX:
        sketch_box(self, obstacle, center, obstacle->extent);
        break;
    default:
        dio_pencil_line(&self->pen, center, a);
        dio_pencil_line(&self->pen, a, far);
        dio_pencil_line(&self->pen, far, b);
        dio_pencil_line(&self->pen, b, center);
    }
}

static void sketch_force(DioSketch *self, DioParticleForce *force)
{
    const DioField *field = dio_object_find_field(force, "center");
    const DioType *type = force->object.type;
    DioValue center;

    if (!force->enabled || !field ||
        (type == &dio_obstacle_type && ((DioObstacle *) force)->tests != DIO_TESTS_POSITION))
        return;
    dio_object_peek(force, field, &center);
    dio_sketch_add_knob(self, force, field->name, (DioKnob){DIO_KNOB_PLACE, .place = center.vec3});
    if (type == &dio_attractor_type)
        sketch_reach(self, force, "reach", 0, center.vec3, ((DioAttractor *) force)->reach);
    else if (type == &dio_blast_type)
        sketch_reach(self, force, "radius", 0, center.vec3, ((DioBlast *) force)->radius);
    else if (type == &dio_obstacle_type)
        sketch_obstacle(self, (DioObstacle *) force);
}

void dio_sketch_emitter(DioSketch *self, DioNode *node, const DioMat4 *own)
{
    DioParticles *particles = (DioParticles *) node;
    const DioEmission *emission = &particles->emission;

    if (!self->knobs)
        return;
    sketch_cone(self, particles);
    if (emission->shape == DIO_EMITTER_DISC) {
        sketch_disc(self, node, origin, axes[0], axes[1], emission->radius, emission->sector);
    } else if (emission->shape == DIO_EMITTER_BOX) {
        sketch_box(self, node, origin, emission->extent);
    } else if (emission->shape == DIO_EMITTER_LINE) {
        g_autoptr(DioSpline) line = dio_spline_new(particles->points, FALSE, FALSE);
        dio_sketch_spline(self, node, line);
    }
    self->pen.world = particles->space == DIO_PARTICLES_IN_WORLD ? dio_mat4_identity : *own;
    for (guint i = 0; i < particles->forces.length; i++)
        sketch_force(self, dio_links_target(&particles->forces, i));
}
