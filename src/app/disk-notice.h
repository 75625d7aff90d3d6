/* A bar that appears when another program changes the project's file, and offers to reload it. */
#pragma once

#include "app/editor.h"

GtkWidget *dio_disk_notice_new(DioEditor *editor);
