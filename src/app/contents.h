/* What the editor's windows are filled with: the start page, the panels and the commands. */
#pragma once

#include "app/window.h"

extern const DioWindowContents dio_window_contents;
