/* Putting nodes in a new Crop. */
#pragma once

#include "edit/edit.h"
#include "scene/crop/crop.h"

/* In the world. It borrows the corners. */
typedef struct {
    const DioVec3 *corners; /* two opposite ones of a box, or those of a polygon */
    guint n_corners;
    /* Where they are equal, a polygon has no limits, and a box is as high as it needs to be. */
    DioVec2 heights;
    DioCropKeep keep;
    double angle; /* of a box about Z, in degrees */
} DioCropPlan;

/* The four corners of the box of @self, as high as its first. */
void dio_crop_plan_get_rectangle(const DioCropPlan *self, DioVec3 out[4]);

/* What cropping @paths takes: they, or for none or the root, all that the root has to show. The
 * caller owns the array, which owns the paths. NULL if that is nothing. */
GPtrArray *dio_paths_list_croppable(DioScene *scene, const GPtrArray *paths, GError **error);
/* One undo step, which selects the Crop. Its coordinates are the world's, wherever it stands. */
gboolean dio_edit_crop(DioDocument *self, const GPtrArray *paths, const DioCropPlan *plan,
                       GError **error);
/* In an open transaction: makes the box of @crop hold all its children. */
gboolean dio_edit_fit_crop(DioDocument *self, DioCrop *crop, GError **error);
