/* The operations of this folder, for the registry. */
#pragma once

#define DIO_SCATTER_OPERATIONS(X)                                                                  \
    X(scatter)                                                                                     \
    X(expand_scatter)
