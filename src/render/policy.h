/* What is done differently for a software driver, such as llvmpipe, and for a GPU. */
#pragma once

#include <glib.h>

typedef struct {
    int samples; /* of the viewport */
    /* A software driver shades vertices on the calling thread, and starts its other threads on the
     * pixels only at a flush. Flushing after so many indices, which make whole lines and triangles,
     * keeps both at work. */
    gsize slice;
    /* A picture that ran out of paths is incomplete anyway, so it also stops at so many instances:
     * each may well cover the screen. */
    guint64 ration;
    gboolean culls_hidden_backs; /* see render/paint/hull.h */
    double points_per_pixel;     /* that a cloud may draw */
} DioPolicy;

/* For the driver that calls itself @name, which may be NULL. Static. */
const DioPolicy *dio_policy_for_driver(const char *name);
