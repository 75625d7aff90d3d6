/* The operations of this folder, for the registry. */
#pragma once

#define DIO_SIM_OPERATIONS(X)                                                                      \
    X(hinge) X(add_set) X(rename_set) X(remove_set) X(show_in_set) X(place_lights) X(blink)
