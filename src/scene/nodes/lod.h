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
    gboolean paged; /* a missing tile leaves the one before it: see dio_lod_find_stand_in() */
} DioLod;

/* The data of each child's link: it shows while range.x <= measure < range.y. */
typedef struct {
    DioUse use;
    DioVec2 range;
} DioLodUse;

extern const DioType dio_lod_type, dio_lod_use_type;

/* The distance in local units, or the size in pixels, for a refreshed node at @world. */
double dio_lod_measure(const DioLod *self, const DioView *view, const DioMat4 *world);
/* Whether child @index shows when that figure is @measure. */
gboolean dio_lod_shows_at(const DioLod *self, guint index, double measure);
/* The child that shows when child @index is wanted. In a paged LOD, the nearest earlier one that is
 * there stands in for a Proxy whose file cannot be read. */
guint dio_lod_find_stand_in(const DioLod *self, guint index);
