/* What is cut off a part before it is drawn: by the section plane, clip planes and a Scissor. */
#pragma once

#include "scene/state/attributes.h"
#include "scene/walk/planes.h"

#define DIO_MAX_CUTS (DIO_N_CLIP_PLANES + 1)

/* Caller-owned. It borrows from the scene. */
typedef struct {
    guint count;
    DioVec4 planes[DIO_MAX_CUTS];          /* in the world of the part's view, with unit normals */
    const DioObject *causes[DIO_MAX_CUTS]; /* a ClipNode, a ClipPlane, or NULL for the section */
    const DioScissor *scissor;             /* or NULL */
    DioVec2 low, high;                     /* the device pixels that it leaves, from the top left */
} DioCuts;

/* Remembers the planes of one pass between calls. Start with just `stage`, which has a view. */
typedef struct {
    const DioStage *stage;
    DioPath *pass; /* owned: of the node with that pass, or NULL for the stage's own */
    gboolean is_searched;
    DioVec4 section; /* in the eye space of that pass, as the planes are */
    DioPlanes placed;
} DioCutter;

void dio_cutter_clear(DioCutter *self);
/* Those of @part of the node that @walk is at. @state is that inside the part's geometry. */
void dio_cutter_find(DioCutter *self, DioWalk *walk, const DioVisit *visit, const DioPart *part,
                     const DioState *state, DioCuts *out);

/* Whether the state that @holder sets has to do with cutting. It spares resolving the state. */
gboolean dio_cuts_may_come_from(gconstpointer holder);
/* Whether @point, which is seen at @pixel, is left. */
gboolean dio_cuts_keep(const DioCuts *self, DioVec3 point, DioVec2 pixel);

/* Each plane adds at most one corner to a convex polygon; the rest is room for rounding. */
#define DIO_MAX_CUT_CORNERS 64
/* Whether any of a triangle, a quad, a line or a point is in front of all @planes. */
gboolean dio_planes_leave_any(const DioVec4 *planes, guint n_planes, const DioVec3 *corners,
                              guint n_corners);

static inline gboolean dio_stage_has_section(const DioStage *self)
{
    return dio_plane_has_normal(self->section);
}

/* Starts @self as the state inside @part of the node that @walk is at. */
void dio_state_init_for_part(DioState *self, DioWalk *walk, const DioPart *part);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioCutter, dio_cutter_clear)
