#include "scene/explain/lod-gaps.h"

static int compare_starts(gconstpointer a, gconstpointer b)
{
    const DioVec2 *left = a, *right = b;
    return (left->x > right->x) - (left->x < right->x);
}

GArray *dio_lod_find_gaps(const DioLod *self)
{
    g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(DioVec2));
    GArray *gaps = g_array_new(FALSE, FALSE, sizeof(DioVec2));
    double covered = 0;

    for (guint i = 0; i < self->group.children.length; i++) {
        const DioVec2 range = dio_lod_get_range(self, i);
        if (range.x < range.y)
            g_array_append_val(ranges, range);
    }
    g_array_sort(ranges, compare_starts);
    for (guint i = 0; i < ranges->len; i++) {
        const DioVec2 range = g_array_index(ranges, DioVec2, i);
        const DioVec2 gap = {covered, range.x};
        if (gap.x < gap.y)
            g_array_append_val(gaps, gap);
        covered = MAX(covered, range.y);
    }
    return gaps;
}

DioUnit dio_lod_get_unit(const DioLod *self)
{
    return self->measure == DIO_LOD_PIXEL_SIZE ? DIO_UNIT_PIXELS : DIO_UNIT_METRES;
}
