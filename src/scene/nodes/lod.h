/* Level of detail: shows each child whose range holds the distance, or the size on screen. */
#pragma once

#include "scene/nodes/group.h"

typedef enum { DIO_LOD_DISTANCE, DIO_LOD_PIXEL_SIZE } DioLodMeasure;

typedef struct {
    DioGroup group;
    gint32 measure; /* DioLodMeasure */
    gboolean use_center;
    DioVec3 center;
    double radius;  /* with use_center and above 0, what pixel sizes go by */
    gboolean paged; /* a missing tile leaves the one before it */
    double finest;  /* cache: the measure at which the most detail shows */
} DioLod;

/* The data of each child's link: it shows while range.x <= measure < range.y. */
typedef struct {
    DioUse use;
    DioVec2 range;
} DioLodUse;

extern const DioType dio_lod_type, dio_lod_use_type;

static inline DioVec2 dio_lod_get_range(const DioLod *self, guint index)
{
    return ((const DioLodUse *) dio_links_at(&self->group.children, index)->use)->range;
}

/* The distance in local units, or the size in pixels, for a refreshed node at @world. */
double dio_lod_measure(const DioLod *self, const DioView *view, const DioMat4 *world);
