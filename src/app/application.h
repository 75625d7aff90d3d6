/* The editor's process: its command line, style sheets and windows. */
#pragma once

#include <adwaita.h>

#define DIO_RESOURCE_PATH "/org/diorama/Diorama"

GApplication *dio_application_new(void);
