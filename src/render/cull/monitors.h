/* The passes of the Cameras that textures show: each is the whole scene, from there. */
#pragma once

#include "render/cull/culler.h"

/* In one frame; the textures of any more are black. */
#define DIO_MAX_MONITORS 16

/* Adds one before @picture for each Camera that the kit's finished passes show. */
void dio_monitors_cull(const DioCullKit *kit, DioPass *picture);
