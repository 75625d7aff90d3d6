/* The outline of a Crop, with a handle for each face of a box and each height of a polygon. */
#include "edit/course/sketchers.h"
#include "scene/crop/crop.h"

/* Logical pixels from a box's corner to the handle that turns it. */
#define DIAL_ARM 24

static void sketch_box(DioSketch *self, DioCrop *crop)
{
    const DioMat4 own = self->pen.world;
    const DioVec3 half = dio_vec3_scale(crop->size, 0.5);
    DioMat4 box;

    dio_crop_get_box_matrix(crop, &box);
    dio_mat4_multiply(&own, &box, &self->pen.world);
    dio_pencil_box(&self->pen, &(DioAabb){dio_vec3_scale(half, -1), half});
    self->pen.world = own;

    dio_sketch_add_knob(self, crop, "center", (DioKnob){DIO_KNOB_PLACE, .place = crop->center});
    for (int face = 0; face < 6; face++) {
        const int index = face / 2;
        const DioVec3 axis =
            dio_vec3_scale(dio_mat4_column(&box, (gsize) index), face % 2 ? -1 : 1);
        const double reach = dio_vec3_dot(half, dio_mat4_column(&dio_mat4_identity, (gsize) index));

        dio_sketch_add_knob(self, crop, "size",
                            (DioKnob){DIO_KNOB_SLIDER, .index = index,
                                      dio_vec3_add(crop->center, dio_vec3_scale(axis, reach)),
                                      .axis = axis, .center = crop->center, .rate = 1,
                                      .middle = "center"});
    }

    /* It stands off a top corner, so the dial's zero is along the diagonal. */
    const DioVec3 zero = dio_vec3_normalize(dio_vec3(half.x, half.y, 0));
    const DioVec3 corner = dio_mat4_transform_point(&box, half);
    const double arm =
        DIAL_ARM * self->pen.view->scale *
        dio_view_get_pixel_size(self->pen.view, dio_mat4_transform_point(&own, corner)) /
        fmax(dio_mat4_max_scale(&own), 1e-12);
    const DioVec3 handle =
        dio_vec3_add(corner, dio_vec3_scale(dio_mat4_transform_vector(&box, zero), arm));

    if (!self->knobs || dio_vec3_length(zero) == 0)
        return;
    dio_pencil_line(&self->pen, corner, handle);
    dio_sketch_add_knob(self, crop, "angle",
                        (DioKnob){DIO_KNOB_DIAL,
                                  .place = handle,
                                  .axis = zero,
                                  {-zero.y, zero.x, 0},
                                  crop->center,
                                  .is_signed = TRUE});
}

static DioVec3 at_height(DioVec3 place, double height)
{
    return dio_vec3(place.x, place.y, height);
}

static void sketch_polygon(DioSketch *self, DioCrop *crop)
{
    const double heights[] = {crop->heights.x, crop->heights.y};
    gsize count;
    const DioVec3 *corners = dio_bytes_elements(crop->corners, sizeof *corners, &count);
    DioVec3 sum = {0, 0, 0};

    for (gsize i = 0; i < count && count <= DIO_MAX_REGION_CORNERS; i++) {
        const DioVec3 a = corners[i], b = corners[(i + 1) % count];
        const DioVec3 middle = dio_vec3_scale(dio_vec3_add(a, b), 0.5);

        sum = dio_vec3_add(sum, a);
        dio_pencil_line(&self->pen, a, b);
        if (count < DIO_MAX_REGION_CORNERS)
            dio_sketch_add_knob(self, crop, "corners",
                                (DioKnob){DIO_KNOB_INSERT, .index = (int) i + 1, middle, middle});
        for (int end = 0; end < 2 && crop->limits_height; end++) {
            dio_pencil_line(&self->pen, a, at_height(a, heights[end]));
            dio_pencil_line(&self->pen, at_height(a, heights[end]), at_height(b, heights[end]));
        }
    }
    for (int end = 0; end < 2 && crop->limits_height && count > 0; end++)
        dio_sketch_add_knob(
            self, crop, "heights",
            (DioKnob){DIO_KNOB_SLIDER, .index = end,
                      at_height(dio_vec3_scale(sum, 1.0 / (double) count), heights[end]),
                      .axis = {0, 0, 1}, .rate = 1});
}

void dio_sketch_crop(DioSketch *self, DioNode *node, const DioMat4 *own)
{
    DioCrop *crop = (DioCrop *) node;

    (crop->shape == DIO_CROP_BOX ? sketch_box : sketch_polygon)(self, crop);
}
