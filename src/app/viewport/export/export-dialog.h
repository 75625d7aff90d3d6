/* The dialog of Export Picture and Export Frames. */
#pragma once

#include "app/viewport/viewport-private.h"

/* With @animation it also asks for a range, a rate, and pictures or video. */
void dio_export_dialog_present(DioViewport *viewport, gboolean animation);
