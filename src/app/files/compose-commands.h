/* The commands that compose a scene from files. */
#pragma once

#include "app/editor.h"
#include "edit/compose/file-watch.h"

/* @watch lives as long as the editor's panels. */
void dio_add_compose_commands(DioEditor *editor, DioFileWatch *watch);
/* Opens the project or model at @path in a window of its own. */
void dio_open_source(DioEditor *editor, const char *path);
