/* The toast, with a spinner and Cancel, of background work that turns out to take a while. */
#pragma once

#include "app/window.h"

typedef struct DioProgress DioProgress;

/* Shows the plain @text if the work lasts over 200 ms. The toast's button cancels @cancellable, and
 * so does closing @window. Free it when the work ends. */
DioProgress *dio_progress_new(DioWindow *window, const char *text, GCancellable *cancellable);
void dio_progress_free(DioProgress *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioProgress, dio_progress_free)
