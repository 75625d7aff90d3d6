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
    gboolean paged; /* its proxies load when they are wanted, and the level before stands in */
    gboolean from_nearest; /* the size on screen is that at its nearest point */
    gboolean has_gaps;     /* cache: some child is pending or missing */
    double haste;          /* cache: with from_nearest, what its size is multiplied by */
    double finest;         /* cache: the measure at which the most detail shows */
} DioLod;

/* The data of each child's link: it shows while range.x <= measure < range.y. */
typedef struct {
    DioUse use;
    DioVec2 range;
    /* Caches of a paged LOD. A level is a run of children with equal ranges. */
    guint level_end;
    gboolean is_pending; /* some child of its level is */
    gboolean is_absent;  /* that, or it is a Proxy whose file is missing */
    guint stand_in;      /* the nearest child up to itself that is not absent; or else itself */
} DioLodUse;

extern const DioType dio_lod_type, dio_lod_use_type;

static inline DioVec2 dio_lod_get_range(const DioLod *self, guint index)
{
    return ((const DioLodUse *) dio_links_at(&self->group.children, index)->use)->range;
}

/* NULL for any other node. */
static inline const DioLod *dio_node_as_paged_lod(const DioNode *node)
{
    return node->object.type == &dio_lod_type && ((const DioLod *) node)->paged
               ? (const DioLod *) node
               : NULL;
}

/* Whether its range holds the @measure, whatever is loaded. `finest` is such a measure. */
static inline gboolean dio_lod_wants(const DioLod *self, guint index, double measure)
{
    const DioVec2 range = dio_lod_get_range(self, index);
    return range.x <= measure && measure < range.y;
}

/* Of a refreshed, paged one: the child after the last of @index's level. */
static inline guint dio_lod_get_level_end(const DioLod *self, guint index)
{
    return ((const DioLodUse *) dio_links_at(&self->group.children, index)->use)->level_end;
}

/* Of a refreshed, paged one: a measure at which @level, or its last, is the finest that shows. */
double dio_lod_get_level_measure(const DioLod *self, guint level);
/* Whether it is paged, and its finer levels add to the first, which so need not cover them. */
gboolean dio_lod_adds(const DioLod *self);
/* Whether a Proxy at @link may wait: it is paged, and has a place without that one. */
gboolean dio_lod_pages(const DioLod *self, const DioLink *link);
/* Of a refreshed, paged one: how many children from the first it needs to count as whole. */
guint dio_lod_count_base(const DioLod *self);

/* The distance in local units, or the size in pixels, for a refreshed node at @world. */
double dio_lod_measure(const DioLod *self, const DioView *view, const DioMat4 *world);
