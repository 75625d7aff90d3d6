/* The operations of this folder, for the registry. */
#pragma once

#define DIO_PARTICLES_OPERATIONS(X) X(add_particles)
