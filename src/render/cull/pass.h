/* What culling yields: plain data that says all that is to be painted, and where. */
#pragma once

#include "render/cull/queue.h"
#include "render/options.h"
#include "scene/walk/planes.h"

/* In one frame. Where lights need more, the spot lights farthest from the eye cast none. */
#define DIO_MAX_SHADOW_MAPS 16
/* In one frame; more are left out as paths past their limit are. */
#define DIO_MAX_PASSES 4096

typedef enum {
    DIO_ONTO_PICTURE,
    DIO_ONTO_MASK,       /* as large as the picture; every shape is plain white */
    DIO_ONTO_SHADOW_MAP, /* the depths of the faces that cast shadows */
} DioPassTargetKind;

/* A pass's target, described. The view says which part of it is drawn on. */
typedef struct {
    DioPassTargetKind kind;
    guint layer; /* of a shadow map */
    gboolean clears_color, clears_depth;
    DioColor color;
    /* Where it is set, the picture is this camera's texture, and not the frame's. Borrowed. */
    const DioObject *camera;
    int width, height; /* of that texture */
    gboolean keeps_alpha;
    guint more_colors; /* than the first, for a program's further outputs */
    gboolean high_range;
} DioPassTarget;

/* Mirrors `ShadowMap` in shaders/shadow.glsl. */
typedef struct {
    float from_eye[16];
    float texel, padding[3];
} DioShadowUniforms;

typedef struct DioPass DioPass;
struct DioPass {
    DioView view;
    DioMat4 projection;
    const DioPass *lens; /* whose projection holds: itself, or one whose depths it shares */
    DioPassTarget canvas;
    DioShading shading;
    gboolean is_counted;  /* in the frame's statistics */
    gboolean over_budget; /* there were too many paths */
    gboolean has_backdrop, has_grid;
    gboolean is_monitor; /* the scene from a Camera, without what lies on the viewer's screen */
    DioDrawList list;
    DioPlanes planes;
    DioVec4 section;   /* in eye space; or zero */
    DioLights *lights; /* that the draws' scopes are of; NULL unless it is the picture */

    /* The passes that it needs before it, those that are drawn among its bins, and those that
     * follow it: by DioPassOrder, each in the order of drawing. */
    GPtrArray *inner[DIO_PASS_AFTER + 1];
    int rank;

    /* Its own, and used again in later frames. */
    DioQueue *queue;
    DioLights *spare_lights;
    GPtrArray *croppings; /* those that its draws borrow */
};

/* A frame. All is borrowed until the next is planned, or the scene changes. */
typedef struct {
    const DioContext *context;
    DioColor background;
    gboolean has_own_lights;
    const DioPass *picture;
    const DioPass *outlined; /* a mask to draw a line around; or NULL */
    DioAabb outlined_box;    /* around that in eye space; infinite where it is not known */
    const DioPoses *poses;
    double time, fps;      /* the scene's */
    guint n_shadow_layers; /* when it grows, what the layers held is no longer needed */
    guint n_shadow_maps;
    DioShadowUniforms shadow_maps[DIO_MAX_SHADOW_MAPS];
} DioFrame;

/* Caller-owned, and starts zeroed: the passes of a frame, whose memory serves the next. */
typedef struct {
    DioPass *passes[DIO_MAX_PASSES];
    guint n_used;
} DioPassPool;

/* Takes back every pass. */
void dio_pass_pool_begin(DioPassPool *self);
void dio_pass_pool_clear(DioPassPool *self);
/* An empty pass whose queue has begun, borrowed; NULL if the frame has too many. */
DioPass *dio_pass_pool_take(DioPassPool *self, const DioView *view, DioPassTarget canvas);

/* The lights on one of its draws, borrowed; NULL where that is not lit. */
const DioLightRig *dio_pass_get_rig(const DioPass *self, const DioDraw *draw);
/* As dio_cropping_enter(), but the result is borrowed for the frame. */
DioCropping *dio_pass_enter_crop(DioPass *self, DioCropping *outer, DioNode *node,
                                 const DioMat4 *world);
/* Makes @inner one of its passes, after those of no higher rank. */
void dio_pass_add(DioPass *self, DioPassOrder order, DioPass *inner);
