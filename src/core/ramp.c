#include "core/ramp.h"

#include <string.h>

gboolean dio_kind_ramps(DioKind kind)
{
    return kind >= DIO_KIND_DOUBLE && kind <= DIO_KIND_ROTATION;
}

gboolean dio_ramp_set_ends(DioRamp *self, DioKind kind, gconstpointer a, gconstpointer b)
{
    const double *from = a, *to = b;
    const DioRotation *turns[] = {a, b};

    self->angle = 0;
    if (kind == DIO_KIND_ROTATION && a != b &&
        !(dio_rotation_is_angles(*turns[0]) && dio_rotation_is_angles(*turns[1]))) {
        const DioQuat start = dio_rotation_to_quat(*turns[0]);
        DioQuat toward;
        self->angle = dio_quat_arc(start, dio_rotation_to_quat(*turns[1]), &toward);
        memcpy(self->from, &start, sizeof start);
        memcpy(self->by, &toward, sizeof toward);
        return TRUE;
    }

    const guint n_stored = dio_kind_size(kind) / sizeof(double), n = dio_kind_components(kind);
    gboolean finite = TRUE;
    for (guint i = 0; i < 4; i++) {
        self->from[i] = i < n_stored ? from[i] : 0;
        self->by[i] = i < n ? to[i] - from[i] : 0;
        finite &= isfinite(self->by[i]);
    }
    return finite;
}
