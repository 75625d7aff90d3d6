/* The picture of a curve or a gradient, and where its keys are in it. */
#pragma once

#include "edit/state/stops.h"

#include <gtk/gtk.h>

typedef struct {
    GtkWidget *area;
    GArray *stops;
    gboolean is_gradient;
    DioRange span; /* of a curve's values, from the bottom to the top */
    guint chosen;
    gboolean shows_chosen;
} DioStopGraph;

/* Makes its area. @self outlives that. */
void dio_stop_graph_init(DioStopGraph *self, gboolean is_gradient);
/* The pixels in a unit of place, and of value. */
DioVec2 dio_stop_graph_get_scale(const DioStopGraph *self);
/* The place and the value at a point of the area. */
DioVec2 dio_stop_graph_read(const DioStopGraph *self, double x, double y);
