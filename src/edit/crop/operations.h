/* The operations of this folder, for the registry. */
#pragma once

#define DIO_CROP_OPERATIONS(X) X(crop)
