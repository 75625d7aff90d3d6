/* The world matrix of the selected instance, and the stack of transforms that makes it. */
#pragma once

#include "app/editor.h"

GtkWidget *dio_world_section_new(DioEditor *editor);
/* A NULL @path hides it. */
void dio_world_section_refresh(GtkWidget *self, DioPath *path);
