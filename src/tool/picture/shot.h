/* The view options that `render` and `bench` share, and the context that they draw with. */
#pragma once

#include "render/offscreen.h"
#include "render/renderer.h"

/* Caller-owned; starts zeroed. */
typedef struct {
    DioScene *scene;
    DioOffscreen *offscreen;
    DioRenderer *renderer;
    DioRenderOptions options;
    int width, height;
    double load_ms;

    /* Private. */
    const char *path;
    DioPath *camera;
    DioVec3 eye, center, up;
    double fov;
    DioColor background;
    DioBound opening; /* the scene's bound at time 0 */
} DioShot;

void dio_shot_add_options(GOptionContext *context);
/* Whether any was given that sets the view, the size or the background. */
gboolean dio_shot_has_view_options(void);
/* Checks the options and opens @path, which is enough for dio_shot_get_view(). */
gboolean dio_shot_open_view(DioShot *self, const char *path, GError **error);
/* The same, and makes the renderer. */
gboolean dio_shot_open(DioShot *self, const char *path, GError **error);
/* The view of the scene as last updated, with the eye turned by @degrees about the centre. */
void dio_shot_get_view(const DioShot *self, double degrees, DioView *out);
/* Tells the user if @stats say that part of the scene was left out. */
void dio_shot_warn_of_budget(const DioShot *self, const DioRenderStats *stats);
void dio_shot_clear(DioShot *self);

/* orthophoto.c; @resolution is in metres a pixel. */
gboolean dio_shot_write_orthophoto(const DioShot *self, double resolution, const char *path,
                                   GError **error);

/* Sets a G_OPTION_ERROR and returns FALSE. */
gboolean dio_shot_refuse(GError **error, const char *message);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioShot, dio_shot_clear)
