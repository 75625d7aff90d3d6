/* The fields of the selection, generated from their descriptors. */
#pragma once

#include "app/editor.h"

GtkWidget *dio_inspector_new(DioEditor *editor);
