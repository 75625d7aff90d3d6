/* What lies under the pointer, along a ray, or inside a rectangle. Positions are in the view's
 * device pixels. Paths stop at the outermost Proxy. */
#pragma once

#include "scene/walk/box.h"

typedef struct {
    DioPath *path;   /* owned */
    double distance; /* along the ray */
    DioVec3 point;
    gboolean on_top; /* a marker or screen text, which is drawn over the scene */
} DioHit;

typedef enum {
    DIO_PICK_NEAREST = 1 << 0,      /* one hit at most, which is faster */
    DIO_PICK_LOCKED = 1 << 1,       /* locked nodes count too */
    DIO_PICK_INTO_PROXIES = 1 << 2, /* paths go on through proxies, down to the leaf */
    DIO_PICK_SOLID = 1 << 3, /* it passes through what the editor has a mark for, such as smoke */
} DioPickFlags;

/* Each path under the pixel once, nearest first, in an array of DioHit that the caller owns.
 * Lines and points are hit within a few pixels, and what is culled or cut away is not. @markers is
 * from dio_stage_list_markers(), or NULL. @whole, if given, is FALSE when the stage's limit cut
 * the search short. */
GArray *dio_pick(const DioStage *stage, const GArray *markers, DioVec2 pixel, DioPickFlags flags,
                 gboolean *whole);
/* How far along the unit @ray the first triangle is, from either side, or HUGE_VAL. Only what is
 * below @within counts, and not what is below the paths in the set @ignored; both may be NULL. */
double dio_pick_surface(const DioStage *stage, DioRay ray, DioPath *within, GHashTable *ignored);

/* A ray straight down from @top, or up, and how far it gets. @tag is the caller's. */
typedef struct {
    DioVec3 top;
    double depth;
    guint tag;
    gboolean upwards;
    gboolean from_behind; /* it ends on the back of a face */
} DioPlumb;

/* The same for many such rays in one walk. It sets where they end, and changes their order. */
void dio_pick_ground(const DioStage *stage, DioPlumb *plumbs, guint count, GHashTable *ignored);
/* The unlocked paths with any part in the rectangle between two corners, whether or not something
 * is in front of them; what is cut away does not count. The caller owns the array, which owns the
 * paths. */
GPtrArray *dio_pick_box(const DioStage *stage, const GArray *markers, DioVec2 from, DioVec2 to,
                        gboolean *whole);
