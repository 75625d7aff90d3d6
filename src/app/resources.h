/* Where the templates, style sheets and icons of ui/ are. */
#pragma once

#define DIO_RESOURCE_PATH "/org/diorama/Diorama"
