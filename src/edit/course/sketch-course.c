#include "edit/course/sketchers.h"

#include "scene/course/course.h"

#define STEPS 24
#define MAX_LINES 4096

void dio_sketch_spline(DioSketch *self, DioNode *node, const DioSpline *spline)
{
    const gsize count = dio_spline_count_stretches(spline);
    const gsize steps = CLAMP(MAX_LINES / MAX(count, 1), 1, STEPS), stride = count / MAX_LINES + 1;
    const DioField *field = dio_node_find_places(node);

    if (!(dio_spline_get_length(spline) > 0))
        return;
    for (gsize i = 0; i < count; i += stride) {
        const gsize last = MIN(i + stride, count) - 1;
        const DioVec3 middle = dio_spline_sample(spline, i, 0.5);

        for (gsize k = 0; k < steps; k++)
            dio_pencil_line(&self->pen, dio_spline_sample(spline, i, (double) k / (double) steps),
                            dio_spline_sample(spline, last, (double) (k + 1) / (double) steps));
        if (field)
            dio_sketch_add_knob(self, node, field->name,
                                (DioKnob){DIO_KNOB_INSERT, .index = (int) i + 1, middle, middle});
    }
}

/* @sign is that of the side: 1 leads on along the path. */
static void sketch_tangent(DioSketch *self, DioNode *node, DioVec3 point, DioVec3 handle,
                           double sign)
{
    dio_sketch_add_knob(self, node, "each-tangent",
                        (DioKnob){DIO_KNOB_TANGENT, .index = self->current, handle,
                                  dio_vec3_scale(dio_vec3_sub(handle, point), sign),
                                  .center = point, .rate = sign});
}

void dio_sketch_course(DioSketch *self, DioNode *node, const DioMat4 *own)
{
    DioCourse *course = (DioCourse *) node;
    const DioSpline *spline = dio_course_get_spline(course);
    const gsize count = dio_spline_count_stretches(spline), index = (gsize) self->current;

    if (course->smooth && self->current != DIO_NO_POINT && dio_spline_get_length(spline) > 0) {
        if (index < count) {
            const DioVec3 *after = dio_spline_get_stretch(spline, index);
            sketch_tangent(self, node, after[0], after[1], 1);
        }
        if (index <= count && (index > 0 || course->closed)) {
            const DioVec3 *before = dio_spline_get_stretch(spline, (index + count - 1) % count);
            sketch_tangent(self, node, before[3], before[2], -1);
        }
    }
    dio_sketch_spline(self, node, spline);
}
