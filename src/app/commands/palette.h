/* A popover that finds a command by typing, and runs it. */
#pragma once

#include "app/editor.h"

#define DIO_EVERY_SECTION DIO_N_SECTIONS

/* Offers the commands of @section, or of DIO_EVERY_SECTION. */
GtkWidget *dio_palette_new(DioEditor *editor, DioSection section);
