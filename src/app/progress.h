/* The toast, with a spinner and Cancel, of background work that turns out to take a while. */
#pragma once

#include "app/window.h"
#include "edit/exporting.h"

typedef struct DioProgress DioProgress;

/* Shows the plain @text if the work lasts over 200 ms. The toast's button cancels @cancellable, and
 * so does closing @window. Free it when the work ends. */
DioProgress *dio_progress_new(DioWindow *window, const char *text, GCancellable *cancellable);
/* Borrowed. Ask for it straight away: once it is above 0, a bar takes the spinner's place. */
DioExportGauge *dio_progress_get_gauge(DioProgress *self);
void dio_progress_free(DioProgress *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioProgress, dio_progress_free)
