#include "scene/explain/lod-gaps.h"

#include "scene/explain/describe.h"

#include <glib/gi18n-lib.h>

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

/* The metres in a local unit, or 0 where that differs by direction. */
static double find_scale(const DioMat4 *world)
{
    const double scale = dio_mat4_max_scale(world);
    return fabs(dio_mat4_determinant(world)) > pow(scale, 3) * (1 - 1e-5) ? scale : 0;
}

char *dio_lod_describe(const DioLod *self, double measure, const DioMat4 *world)
{
    if (self->measure == DIO_LOD_PIXEL_SIZE)
        return dio_describe_number(measure, DIO_UNIT_PIXELS);

    const double scale = world ? find_scale(world) : 0;
    if (fabs(scale - 1) < 1e-5)
        return dio_describe_number(measure, DIO_UNIT_METRES);

    g_autofree char *local = dio_describe_number(measure, DIO_UNIT_NONE);
    g_autofree char *metres = dio_describe_number(measure * scale, DIO_UNIT_METRES);
    /* Translators: a distance in the units of a scaled node, and the same in metres. */
    return scale > 0 ? g_strdup_printf(_("%s local units (%s)"), local, metres)
                     : g_strdup_printf(_("%s local units"), local);
}
