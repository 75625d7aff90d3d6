/* What OpenGL's numbers say of the shape of pixels in memory. */
#pragma once

#include "formats/image/blocks.h"
#include "formats/image/pixels.h"

enum {
    DIO_GL_BYTE = 0x1400,
    DIO_GL_UNSIGNED_BYTE,
    DIO_GL_SHORT,
    DIO_GL_UNSIGNED_SHORT,
    DIO_GL_INT,
    DIO_GL_UNSIGNED_INT,
    DIO_GL_FLOAT,
    DIO_GL_HALF_FLOAT = 0x140B,
    DIO_GL_BYTE_3_3_2 = 0x8032,
    DIO_GL_SHORT_4_4_4_4,
    DIO_GL_SHORT_5_5_5_1,
    DIO_GL_INT_8_8_8_8,
    DIO_GL_INT_10_10_10_2,
    DIO_GL_BYTE_2_3_3_REV = 0x8362,
    DIO_GL_SHORT_5_6_5,
    DIO_GL_SHORT_5_6_5_REV,
    DIO_GL_SHORT_4_4_4_4_REV,
    DIO_GL_SHORT_1_5_5_5_REV,
    DIO_GL_INT_8_8_8_8_REV,
    DIO_GL_INT_2_10_10_10_REV,
};

enum {
    DIO_GL_DEPTH_COMPONENT = 0x1902,
    DIO_GL_RED,
    DIO_GL_GREEN,
    DIO_GL_BLUE,
    DIO_GL_ALPHA,
    DIO_GL_RGB,
    DIO_GL_RGBA,
    DIO_GL_LUMINANCE,
    DIO_GL_LUMINANCE_ALPHA,
    DIO_GL_INTENSITY = 0x8049,
    DIO_GL_BGR = 0x80E0,
    DIO_GL_BGRA,
    DIO_GL_RG = 0x8227,
    DIO_GL_R16F = 0x822D,
    DIO_GL_R32F,
    DIO_GL_RGB_DXT1 = 0x83F0,
    DIO_GL_RGBA_DXT1,
    DIO_GL_DXT3,
    DIO_GL_DXT5,
    DIO_GL_RGBA32F = 0x8814,
    DIO_GL_RGB32F,
    DIO_GL_RGBA16F = 0x881A,
    DIO_GL_RGTC1 = 0x8DBB,
    DIO_GL_SIGNED_RGTC1,
    DIO_GL_RGTC2,
    DIO_GL_SIGNED_RGTC2,
};

/* For each of red, green, blue and alpha, the place that it is taken from: "0" to "3", or "-" for
 * none of it and "+" for all. */
typedef char DioSwizzle[5];

typedef struct {
    guint32 format;
    guint8 n_components; /* 0 for blocks */
    DioSwizzle swizzle;
    guint8 block_size; /* the bytes of 4 by 4 pixels */
    DioBlockKind blocks;
} DioPixelFormat;

typedef struct {
    guint32 type;
    guint8 size;
    guint32 masks[4]; /* of each component, where one number holds a whole pixel */
} DioPixelType;

/* NULL for what is not known. Static. */
const DioPixelFormat *dio_pixel_format_find(guint32 format);
const DioPixelType *dio_pixel_type_find(guint32 type);
/* The one of ALPHA, LUMINANCE, LUMINANCE_ALPHA, INTENSITY, RED, RG, RGB and RGBA that a texture
 * keeps of the pixels. */
guint32 dio_pixels_get_base_format(const DioPixels *self);

/* The bytes of one pixel; 0 for blocks and for what is not known. */
guint dio_pixels_get_pixel_size(const DioPixels *self);

/* Sizes too large to exist are G_MAXSIZE. What is not known has no rows. */
typedef struct {
    gsize row;    /* in bytes, without padding; of blocks, four lines of pixels */
    gsize stride; /* with padding */
    gsize n_rows, size;
} DioLevelShape;

DioLevelShape dio_pixels_measure(const DioPixels *self, guint level, guint32 packing);
/* How many levels it takes to come down to one pixel. */
guint dio_pixels_count_full_levels(const DioPixels *self);

/* The bytes of one level, and any that follow it before the next. */
typedef struct {
    const guint8 *data;
    gsize size;
} DioLevel;

#define DIO_MAX_LEVELS 33

/* Finds the levels of @self, and returns how many there are; 0 with @error set if the data does
 * not bear its numbers out. */
guint dio_pixels_split(const DioPixels *self, DioLevel levels[DIO_MAX_LEVELS], GError **error);
/* Whether it has any pixels, and @packing is one that OpenGL knows. */
gboolean dio_pixels_check_numbers(const DioPixels *self, guint32 packing, GError **error);
/* The same, and whether @level, padded to @packing, is long enough to be level number @index. */
gboolean dio_pixels_check_level(const DioPixels *self, guint index, DioLevel level, guint32 packing,
                                GError **error);
/* Copies a checked level whose rows are padded to @from into @out, padded to @to, and returns the
 * size that it then has. A NULL @out only measures. */
gsize dio_pixels_copy_level(const DioPixels *self, guint index, DioLevel level, guint32 from,
                            guint32 to, guint8 *out);
/* Makes `data` and `mipmaps` anew from checked @levels, which lie in @source and are padded to
 * @from. */
gboolean dio_pixels_join(DioPixels *self, GBytes *source, const DioLevel *levels, guint n_levels,
                         guint32 from, GError **error);
