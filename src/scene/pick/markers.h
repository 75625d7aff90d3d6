/* The nodes that draw nothing, and for which the editor shows a mark of its own. */
#pragma once

#include "scene/walk/box.h"

/* The mark's radius in logical pixels. */
#define DIO_MARKER_RADIUS 13
#define DIO_MAX_MARKERS 1000
#define DIO_PLACEHOLDER_BOX ((DioAabb){{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}})

typedef enum {
    DIO_MARKER_LIGHT,
    DIO_MARKER_CAMERA,
    DIO_MARKER_MISSING,
    DIO_MARKER_SOUND,
    DIO_MARKER_SENSOR,
    DIO_MARKER_GUIDE,
} DioMarkerKind;

typedef struct {
    DioMarkerKind kind;
    DioPath *path; /* owned */
    DioMat4 world; /* a light stands at its origin and shines down its -Z */
    gboolean locked;
    double shift; /* device pixels to the right, to clear the marks that stand at the same place */
} DioMarker;

/* The first DIO_MAX_MARKERS lights, cameras, sounds, sensors, guides and proxies whose file is
 * missing, outside proxies. The caller owns the array of DioMarker. */
GArray *dio_stage_list_markers(const DioStage *stage);
/* The guides among them at and below @within, or for NULL all, with no shift. */
GArray *dio_stage_list_guides(const DioStage *stage, DioPath *within);
/* Turns @world, the space that @node stands in, into that of its emitter if it has one elsewhere.
 */
void dio_guide_follow_source(DioNode *node, DioMat4 *world);
/* The box around all that shows, with the unit boxes that stand for missing files. */
DioAabb dio_stage_get_extent(const DioStage *stage);
/* Where its mark is, in device pixels. FALSE behind the eye, or at it. */
gboolean dio_marker_project(const DioMarker *self, const DioView *view, DioVec2 *pixel);
