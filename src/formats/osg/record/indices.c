#include "formats/osg/record/indices.h"

#include "core/limits.h"

#include <glib/gi18n-lib.h>

DioOsgValue dio_osg_apply_indices(DioOsgReading *reading, const DioOsgValue *elements, guint width,
                                  const DioOsgValue *indices, gint64 place)
{
    const gsize size = width * dio_osg_scalar_size(elements->scalar);
    const gsize count = dio_osg_value_count(indices);
    gsize available, stray = count;
    const guint8 *from = g_bytes_get_data(elements->packed, &available);

    if (count > DIO_MAX_ARRAY_BYTES / size) {
        dio_osg_refuse(reading, DIO_ERROR_LIMIT, place,
                       _("an array is too large: the limit is 1 GiB"));
        return dio_osg_packed(elements->scalar, NULL);
    }

    guint8 *to = g_malloc0_n(count, size);
    available /= size;
    for (gsize i = 0; i < count; i++) {
        const double index = dio_osg_value_number(indices, i);

        if (index >= 0 && index < (double) available)
            memcpy(to + i * size, from + (gsize) index * size, size);
        else
            stray = MIN(stray, i);
    }
    if (stray < count)
        dio_osg_report(reading, place, _("index %.0f is past an array of %u"),
                       dio_osg_value_number(indices, stray), (guint) available);
    return dio_osg_packed(elements->scalar, g_bytes_new_take(to, count * size));
}
