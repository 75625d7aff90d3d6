#include "render/paint/crop-block.h"

#define HEAD_VECTORS 3
#define FARTHEST 1e18

static float narrow(double value)
{
    return (float) CLAMP(value, -FARTHEST, FARTHEST);
}

static guint count_vectors(const DioRegion *region)
{
    return HEAD_VECTORS + (region->n_corners + 1) / 2;
}

/* All is measured from the eye, where floats are precise. */
static void append_region(GByteArray *bytes, const DioRegion *region, const DioMat4 *from_eye)
{
    const DioVec3 eye = dio_mat4_column(from_eye, 3);
    const double count = region->n_corners;
    const double extras[HEAD_VECTORS] = {region->box.min.z - eye.z, region->box.max.z - eye.z,
                                         region->keeps_outside ? -count : count};

    for (guint i = 0; i < HEAD_VECTORS; i++) {
        const DioVec3 axis = dio_mat4_column(from_eye, i);
        const float vector[] = {narrow(axis.x), narrow(axis.y), narrow(axis.z), narrow(extras[i])};
        g_byte_array_append(bytes, (const guint8 *) vector, sizeof vector);
    }
    for (guint i = 0; i < region->n_corners + region->n_corners % 2; i++) {
        const DioVec2 corner = region->corners[i % region->n_corners];
        const float pair[] = {narrow(corner.x - eye.x), narrow(corner.y - eye.y)};
        g_byte_array_append(bytes, (const guint8 *) pair, sizeof pair);
    }
}

void dio_crop_block_append(GByteArray *bytes, const DioCropping *cropping, const DioView *view)
{
    static const float end[HEAD_VECTORS][4];
    guint room = DIO_CROP_VECTORS - HEAD_VECTORS;
    DioMat4 from_eye;

    for (; cropping && count_vectors(cropping->region) <= room; cropping = cropping->outer) {
        dio_mat4_multiply(&cropping->from_world, &view->eye_to_world, &from_eye);
        append_region(bytes, cropping->region, &from_eye);
        room -= count_vectors(cropping->region);
    }
    g_byte_array_append(bytes, (const guint8 *) end, sizeof end);
}
