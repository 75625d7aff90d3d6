/* Offering the drafts that a crash has left. */
#pragma once

#include "app/window.h"

/* Does nothing if there are none. Those that the user leaves are offered at the next start. */
void dio_window_offer_drafts(DioWindow *self);
