/* The uniform blocks of a run of draws, which go to the driver in one buffer and one call. */
#pragma once

#include "render/cull/pass.h"

typedef struct DioBlocks DioBlocks;

DioBlocks *dio_blocks_new(void);
void dio_blocks_free(DioBlocks *self);

/* For @pass's draws from @first to before @end. Binds DIO_BLOCK_FRAME. */
void dio_blocks_upload(DioBlocks *self, const DioPass *pass, guint first, guint end);

/* These bind what one of those draws needs. */
void dio_blocks_bind_look(DioBlocks *self, const DioSharedLook *look);
/* @rig may be NULL. TRUE if that changed anything. */
gboolean dio_blocks_bind_rig(DioBlocks *self, const DioLightRig *rig);
/* The same for @cropping. */
gboolean dio_blocks_bind_cropping(DioBlocks *self, const DioCropping *cropping);
/* For each draw that has one, in order. */
void dio_blocks_bind_palette(DioBlocks *self, const DioDraw *draw);
