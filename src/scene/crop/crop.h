/* A group that shows of its children only what is inside a box or an upright polygon, or only what
 * is outside. What it does to a walk is in scene/crop/cropping.h. */
#pragma once

#include "scene/crop/region.h"
#include "scene/nodes/group.h"

typedef enum { DIO_CROP_BOX, DIO_CROP_POLYGON } DioCropShape;
typedef enum { DIO_CROP_KEEP_INSIDE, DIO_CROP_KEEP_OUTSIDE } DioCropKeep;

typedef struct {
    DioGroup group;
    gboolean enabled;
    gint32 shape; /* DioCropShape */
    gint32 keep;  /* DioCropKeep */
    DioVec3 center, size;
    double angle;    /* of the box, about Z */
    GBytes *corners; /* DioVec3: the heights say only where their handles are */
    gboolean limits_height;
    DioVec2 heights;
    DioMat4 matrix;    /* from the space of all those to the node's */
    DioRegion *region; /* cache */
} DioCrop;

extern const DioType dio_crop_type;
/* For `choices`. */
extern const DioChoice dio_crop_keep_choices[];

static inline gboolean dio_node_is_crop(const DioNode *self)
{
    return self->object.type == &dio_crop_type;
}

/* In the space of `matrix`. Borrowed until it changes; NULL while it cuts nothing, as when it is
 * switched off or has too few corners. Once the node is refreshed, this only reads. */
DioRegion *dio_crop_get_region(DioCrop *self);
/* From the space of the box, whose middle is the origin, to the region's. */
void dio_crop_get_box_matrix(const DioCrop *self, DioMat4 *out);
