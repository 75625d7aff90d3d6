#include "edit/transform/displays.h"

#include "edit/selection.h"

gboolean dio_paths_mix_displays(const GPtrArray *paths)
{
    if (paths->len < 2)
        return FALSE;

    g_autoptr(GPtrArray) together =
        dio_paths_filter_by_display(paths, dio_path_find_display(dio_paths_get_primary(paths)));
    return together->len < paths->len;
}
