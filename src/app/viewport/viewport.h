/* The live view of the scene, with its tools. */
#pragma once

#include "app/editor.h"

GtkWidget *dio_viewport_new(DioEditor *editor);
