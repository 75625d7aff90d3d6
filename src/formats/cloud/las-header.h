/* What the header of a LAS file says, and the records about the whole that go with it. */
#pragma once

#include "formats/mesh/mesh-file.h"

#define DIO_LAS_N_FORMATS 11

/* Where a point format has its optional parts; 0 for none. */
typedef struct {
    guint8 size, time, color, infrared, wave;
    gboolean is_extended; /* from format 6 on */
} DioLasLayout;

/* The values of the GeoTIFF keys that matter here; 0 for none. */
typedef struct {
    guint16 model, geographic, projected, vertical, unit, vertical_unit;
} DioGeoKeys;

typedef struct {
    const DioLasLayout *layout;
    gsize size; /* of a point's record */
    gint64 start;
    guint64 count;
    DioVec3 scale, offset;
    DioAabb box; /* as it is stated, which may be wrong */
    char *wkt;   /* may be NULL */
    gboolean prefers_wkt;
    DioGeoKeys keys;
} DioLasHeader;

/* It lists the records that are not kept. @self needs clearing even if it fails. */
gboolean dio_las_header_read(DioLasHeader *self, DioMeshFile *file, GError **error);
void dio_las_header_clear(DioLasHeader *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioLasHeader, dio_las_header_clear)

G_ALWAYS_INLINE static inline guint16 dio_las_u16(const guint8 *at)
{
    return (guint16) (at[0] | at[1] << 8);
}

G_ALWAYS_INLINE static inline guint32 dio_las_u32(const guint8 *at)
{
    guint32 number;

    memcpy(&number, at, sizeof number);
    return GUINT32_FROM_LE(number);
}
