/* Feeds a drawing area the paged files and textures that it needs, between its frames and within
 * the budget of the preferences. */
#pragma once

#include "edit/document.h"
#include "render/renderer.h"

#include <gtk/gtk.h>

typedef struct DioFeeder DioFeeder;

/* One DIO_PAGING_STEP for what the area shows now. */
typedef DioPaging (*DioPageFunc)(gpointer data);

/* It borrows @document and @area. */
DioFeeder *dio_feeder_new(DioDocument *document, GtkWidget *area, DioPageFunc page, gpointer data);
void dio_feeder_free(DioFeeder *self);

/* Call it after each frame. It has the area drawn again as things come. */
void dio_feeder_follow_frame(DioFeeder *self, const DioRenderStats *stats);
/* While another view is paged, as for an export, this one would cancel its loads. */
void dio_feeder_set_held(DioFeeder *self, gboolean is_held);
/* As of the last step, with the last frame's textures among what is pending. */
DioPaging dio_feeder_get_paging(const DioFeeder *self);
