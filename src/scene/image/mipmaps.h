/* The levels of a picture as a driver takes them, from any one of them down. */
#pragma once

#include "scene/image.h"

/* Of a picture of the largest size. */
#define DIO_MAX_MIPMAPS 15

/* How 4 × 4 pixels are stored. */
typedef enum {
    DIO_COMPRESSION_NONE, /* as bytes of RGBA */
    DIO_COMPRESSION_BC1,
    DIO_COMPRESSION_BC1_ALPHA,
    DIO_COMPRESSION_BC2,
    DIO_COMPRESSION_BC3,
    DIO_COMPRESSION_BC4,
    DIO_COMPRESSION_BC5,
} DioCompression;

/* Caller-owned, and empty when it is zero. */
typedef struct {
    guint width, height; /* of level 0 */
    DioCompression compression;
    guint first, end;
    GBytes *levels[DIO_MAX_MIPMAPS]; /* owned: from `first` to before `end` */
} DioMipmaps;

/* How a picture is wanted. */
typedef struct {
    guint level; /* the largest */
    gboolean is_srgb;
    gboolean takes_blocks; /* of the kind that it has */
} DioMipmapOrder;

/* Any thread may call it. A failure leaves @self empty, and the picture knows its damage. */
gboolean dio_mipmaps_load(DioMipmaps *self, const DioImage *image, DioMipmapOrder order);
/* Shares the levels of @other from @level on, or at least its last. */
void dio_mipmaps_init_from(DioMipmaps *self, const DioMipmaps *other, guint level);
void dio_mipmaps_clear(DioMipmaps *self);

/* The blocks that dio_mipmaps_load() can give of it. */
DioCompression dio_image_get_compression(const DioImage *self);
/* The bytes of so many pixels. */
gsize dio_compression_measure(DioCompression self, guint width, guint height);
/* About the bytes of what dio_mipmaps_load() gives. */
gsize dio_mipmaps_measure(const DioImage *image, DioMipmapOrder order);

/* For the scene's thread: moves into @out, if they are there, the levels that were loaded before
 * the picture's paged file came to show. They are not in sRGB, and may be blocks. */
gboolean dio_image_take_warmed(const DioImage *self, DioMipmaps *out);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioMipmaps, dio_mipmaps_clear)
