/* The scene's nodes as a tree, with its filter. */
#pragma once

#include "app/editor.h"

GtkWidget *dio_tree_new(DioEditor *editor);
