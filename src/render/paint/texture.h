/* One texture of a picture, as large as it was last wanted, and what is on its way to replace it.
 */
#pragma once

#include "render/paint/texture-upload.h"
#include "scene/image/errand.h"

#define DIO_NO_LEVEL G_MAXUINT
/* The levels up to this size stay in memory, so a texture that has been seen is never blank. */
#define DIO_TAIL_SIDE 32

typedef struct {
    DioTextureKey key; /* owns its pictures */
    const DioTextureLimits *limits;
    GLuint name;       /* 0 if there is none */
    guint level;       /* the first that it holds; DIO_NO_LEVEL for a plain colour */
    gboolean is_exact; /* it is what loading that level gives */
    gboolean has_failed;
    DioMipmaps tail;

    /* What comes is first decoded and then sent. */
    DioErrand *errand;
    DioUpload *upload;
    guint next_level;
    gboolean next_is_exact;

    /* The store's notes, of the last frame that `used` it. */
    guint32 used;
    guint wanted;
    double pixels;
    gboolean is_rigid; /* something reads its size, so it may not shrink */
    gboolean cuts_shadows;
    const guint8 *blank; /* the RGBA that stands in for it; static */
} DioGpuTexture;

/* @limits outlives it. */
DioGpuTexture *dio_gpu_texture_new(const DioTextureKey *key, const DioTextureLimits *limits);
void dio_gpu_texture_free(DioGpuTexture *self);

/* About its bytes when it holds @level. */
gsize dio_gpu_texture_measure(const DioGpuTexture *self, guint level);
/* The nearest to @level that it can hold. */
guint dio_gpu_texture_clamp_level(const DioGpuTexture *self, guint level);

static inline gboolean dio_gpu_texture_is_busy(const DioGpuTexture *self)
{
    return self->errand || self->upload;
}

/* Starts to load @level in the background, when it is not busy. */
void dio_gpu_texture_request(DioGpuTexture *self, guint level, double priority);
/* Makes use of what was loaded for a paged file, from about @level on. */
void dio_gpu_texture_adopt_warmed(DioGpuTexture *self, guint level);
/* Sends what has been decoded, until the monotonic @deadline. TRUE if that has replaced it. */
gboolean dio_gpu_texture_advance(DioGpuTexture *self, gint64 deadline);
/* Waits for what is on its way. */
void dio_gpu_texture_finish(DioGpuTexture *self);
void dio_gpu_texture_cancel(DioGpuTexture *self);
/* Leaves only its smallest levels, or else its `blank`. */
void dio_gpu_texture_reduce(DioGpuTexture *self);
