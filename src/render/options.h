/* What a frame is asked to show, and what it reports. */
#pragma once

#include "scene/walk/stage.h"

typedef enum {
    DIO_SHADING_NORMAL,
    DIO_SHADING_WIREFRAME,
    DIO_SHADING_NORMALS,    /* the surface normal as a colour */
    DIO_SHADING_BACK_FACES, /* nothing is culled, and back faces are red */
    DIO_SHADING_LOD_LEVELS, /* tinted by which child of its nearest LOD a shape is under */
} DioShading;

/* A world-space line for the editor's overlays, depth-tested against the scene. */
typedef struct {
    DioVec3 from, to;
    DioColor color;
} DioLine;

/* The `samples` of a picture that is kept, on any driver. */
#define DIO_PICTURE_SAMPLES 4

/* Everything is borrowed for the call. Zero is the plain picture that `diorama-tool render` makes.
 */
typedef struct {
    const DioColor *background; /* in place of the context's */
    int samples;                /* 1 is off; 0 is 4 on a GPU and off on a software renderer */
    DioShading shading;
    gboolean force_lod; /* every LOD shows child `lod_level`, or its last */
    guint lod_level;
    gboolean honour_hidden; /* skip nodes with DIO_OBJECT_HIDDEN */
    gboolean grid;          /* on z = 0, with the X and Y axes */
    gboolean programs_off;  /* the fixed pipeline stands in for every Program */
    gboolean only_world;    /* leave out what is fixed to the screen or the eye */
    gboolean waits;         /* for the textures in view, as a capture always does */
    DioVec4 section;        /* as in DioStage */
    DioPath *isolate; /* draw only this node, in its local space, with the state it inherits */
    DioPath *const *outlined;
    guint n_outlined;
    const DioLine *lines;
    guint n_lines;
} DioRenderOptions;

static inline DioStage dio_render_options_get_stage(const DioRenderOptions *self, DioScene *scene,
                                                    const DioView *view)
{
    return (DioStage){scene,
                      view,
                      self->isolate && dio_path_is_valid(self->isolate) ? self->isolate : NULL,
                      self->force_lod,
                      self->lod_level,
                      .shows_hidden = !self->honour_hidden,
                      .section = self->section};
}

typedef struct {
    guint64 instances, triangles; /* drawn */
    guint draw_calls, state_changes;
    gboolean over_budget; /* there were too many paths, and some were left out */
    guint pending;        /* textures that are on their way: draw again until it is 0 */
    gsize texture_bytes;  /* about what the driver holds of pictures */
} DioRenderStats;
