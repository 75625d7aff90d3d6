/* The operations of this folder, for the registry. */
#pragma once

#define DIO_GEO_OPERATIONS(X) X(place_at)
