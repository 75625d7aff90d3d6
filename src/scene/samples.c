#include "scene/samples.h"
#include "scene/resources.h"

static gsize measure(gconstpointer samples)
{
    return g_atomic_rc_box_get_size((gpointer) samples);
}

const DioResourceKind dio_samples_kind = {g_atomic_rc_box_release, measure};
