#include "formats/stream/levels.h"

static int compare_measures(gconstpointer a, gconstpointer b, gpointer is_by_size)
{
    const double x = *(const double *) a, y = *(const double *) b;
    return is_by_size ? (x > y) - (x < y) : (x < y) - (x > y);
}

GArray *dio_lod_list_levels(const DioLod *self)
{
    GArray *measures = g_array_new(FALSE, FALSE, sizeof(double));
    guint count = 0;

    for (guint i = 0; i < self->group.children.length; i++) {
        const DioVec2 range = dio_lod_get_range(self, i);

        if (range.x < range.y && range.y > 0)
            g_array_append_vals(measures, &(double){MAX(range.x, 0)}, 1);
    }
    g_array_sort_with_data(measures, compare_measures,
                           GINT_TO_POINTER(self->measure == DIO_LOD_PIXEL_SIZE));

    double *items = (double *) measures->data;
    for (guint i = 0; i < measures->len; i++)
        if (count == 0 || items[i] != items[count - 1])
            items[count++] = items[i];
    return g_array_set_size(measures, count);
}

gboolean dio_lod_replaces(const DioLod *self, double coarse, double fine)
{
    for (guint i = 0; i < self->group.children.length; i++)
        if (dio_lod_wants(self, i, coarse) && !dio_lod_wants(self, i, fine))
            return TRUE;
    return FALSE;
}

guint dio_choose_level(int wanted, guint steps, guint n_levels)
{
    const guint last = MAX(n_levels, 1) - 1;

    return wanted == DIO_EXPORT_FINEST ? last
                                       : MIN(last, (guint) wanted - MIN(steps, (guint) wanted));
}

GPtrArray *dio_branch_list_level(const DioBranch *self, const GPtrArray *children, double measure)
{
    GPtrArray *level = g_ptr_array_new_with_free_func((GDestroyNotify) dio_branch_unref);

    for (guint i = 0; i < children->len; i++)
        if (dio_lod_wants((const DioLod *) self->node, ((DioBranch *) children->pdata[i])->index,
                          measure))
            g_ptr_array_add(level, dio_branch_ref(children->pdata[i]));
    return level;
}
