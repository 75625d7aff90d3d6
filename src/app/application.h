/* The editor's process: its command line, style sheets and windows. */
#pragma once

#include <adwaita.h>

GApplication *dio_application_new(void);
