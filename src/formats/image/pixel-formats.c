#include "formats/image/pixel-formats.h"

#include "core/error.h"
#include "formats/image/decoders.h"

#include <glib/gi18n-lib.h>
#include <string.h>

const DioPixelFormat *dio_pixel_format_find(guint32 format)
{
    static const DioPixelFormat formats[] = {
        {DIO_GL_RGB, 3, "012+"},
        {DIO_GL_RGBA, 4, "0123"},
        {DIO_GL_BGR, 3, "210+"},
        {DIO_GL_BGRA, 4, "2103"},
        {DIO_GL_LUMINANCE, 1, "000+"},
        {DIO_GL_LUMINANCE_ALPHA, 2, "0001"},
        {DIO_GL_INTENSITY, 1, "0000"},
        {DIO_GL_DEPTH_COMPONENT, 1, "000+"},
        {DIO_GL_RED, 1, "0--+"},
        {DIO_GL_GREEN, 1, "-0-+"},
        {DIO_GL_BLUE, 1, "--0+"},
        {DIO_GL_ALPHA, 1, "---0"},
        {DIO_GL_RG, 2, "01-+"},
        {DIO_GL_RGB_DXT1, 0, "012+", 8, DIO_BLOCKS_BC1},
        {DIO_GL_RGBA_DXT1, 0, "0123", 8, DIO_BLOCKS_BC1},
        {DIO_GL_DXT3, 0, "0123", 16, DIO_BLOCKS_BC2},
        {DIO_GL_DXT5, 0, "0123", 16, DIO_BLOCKS_BC3},
        {0x8C4C, 0, "012+", 8, DIO_BLOCKS_BC1}, /* the same four in sRGB */
        {0x8C4D, 0, "0123", 8, DIO_BLOCKS_BC1},
        {0x8C4E, 0, "0123", 16, DIO_BLOCKS_BC2},
        {0x8C4F, 0, "0123", 16, DIO_BLOCKS_BC3},
        {DIO_GL_RGTC1, 0, "0--+", 8, DIO_BLOCKS_BC4},
        {DIO_GL_SIGNED_RGTC1, 0, "0--+", 8, DIO_BLOCKS_SIGNED_BC4},
        {DIO_GL_RGTC2, 0, "01-+", 16, DIO_BLOCKS_BC5},
        {DIO_GL_SIGNED_RGTC2, 0, "01-+", 16, DIO_BLOCKS_SIGNED_BC5},
        {0x8D64, 0, "012+", 8, DIO_BLOCKS_ETC}, /* ETC1; then ETC2, each also in sRGB */
        {0x9274, 0, "012+", 8, DIO_BLOCKS_ETC},
        {0x9275, 0, "012+", 8, DIO_BLOCKS_ETC},
        {0x9278, 0, "0123", 16, DIO_BLOCKS_ETC_ALPHA},
        {0x9279, 0, "0123", 16, DIO_BLOCKS_ETC_ALPHA},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
        if (formats[i].format == format)
            return &formats[i];
    return NULL;
}

const DioPixelType *dio_pixel_type_find(guint32 type)
{
    static const DioPixelType types[] = {
        {DIO_GL_UNSIGNED_BYTE, 1},
        {DIO_GL_BYTE, 1},
        {DIO_GL_UNSIGNED_SHORT, 2},
        {DIO_GL_SHORT, 2},
        {DIO_GL_UNSIGNED_INT, 4},
        {DIO_GL_INT, 4},
        {DIO_GL_FLOAT, 4},
        {DIO_GL_HALF_FLOAT, 2},
        {DIO_GL_BYTE_3_3_2, 1, {0xe0, 0x1c, 0x3}},
        {DIO_GL_BYTE_2_3_3_REV, 1, {0x7, 0x38, 0xc0}},
        {DIO_GL_SHORT_5_6_5, 2, {0xf800, 0x7e0, 0x1f}},
        {DIO_GL_SHORT_5_6_5_REV, 2, {0x1f, 0x7e0, 0xf800}},
        {DIO_GL_SHORT_4_4_4_4, 2, {0xf000, 0xf00, 0xf0, 0xf}},
        {DIO_GL_SHORT_4_4_4_4_REV, 2, {0xf, 0xf0, 0xf00, 0xf000}},
        {DIO_GL_SHORT_5_5_5_1, 2, {0xf800, 0x7c0, 0x3e, 0x1}},
        {DIO_GL_SHORT_1_5_5_5_REV, 2, {0x1f, 0x3e0, 0x7c00, 0x8000}},
        {DIO_GL_INT_8_8_8_8, 4, {0xff000000, 0xff0000, 0xff00, 0xff}},
        {DIO_GL_INT_8_8_8_8_REV, 4, {0xff, 0xff00, 0xff0000, 0xff000000}},
        {DIO_GL_INT_10_10_10_2, 4, {0xffc00000, 0x3ff000, 0xffc, 0x3}},
        {DIO_GL_INT_2_10_10_10_REV, 4, {0x3ff, 0xffc00, 0x3ff00000, 0xc0000000}},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(types); i++)
        if (types[i].type == type)
            return &types[i];
    return NULL;
}

static guint32 find_base_format(guint32 format)
{
    /* Each has its plain name, its count of components, and runs of sized, generically compressed,
     * floating-point and sRGB forms. */
    static const struct {
        guint32 base;
        guint16 runs[8][2];
    } families[] = {
        {DIO_GL_ALPHA, {{0x803B, 0x803E}, {0x84E9}, {0x8816}, {0x881C}}},
        {DIO_GL_LUMINANCE,
         {{1},
          {0x803F, 0x8042},
          {0x84EA},
          {0x8818},
          {0x881E},
          {DIO_GL_DEPTH_COMPONENT},
          {0x81A5, 0x81A7}}},
        {DIO_GL_LUMINANCE_ALPHA, {{2}, {0x8043, 0x8048}, {0x84EB}, {0x8819}, {0x881F}}},
        {DIO_GL_INTENSITY, {{0x804A, 0x804D}, {0x84EC}, {0x8817}, {0x881D}}},
        {DIO_GL_RED, {{0x8229, 0x822A}, {DIO_GL_R16F, DIO_GL_R32F}, {DIO_GL_RGTC1, 0x8DBC}}},
        {DIO_GL_RG, {{0x822B, 0x822C}, {0x822F, 0x8230}, {DIO_GL_RGTC2, 0x8DBE}}},
        {DIO_GL_RGB,
         {{3},
          {0x804F, 0x8054},
          {0x84ED},
          {DIO_GL_RGB32F},
          {0x881B},
          {0x8C40, 0x8C41},
          {DIO_GL_RGB_DXT1}}},
        {DIO_GL_RGBA,
         {{4},
          {0x8055, 0x805B},
          {0x84EE},
          {DIO_GL_RGBA32F},
          {DIO_GL_RGBA16F},
          {0x8C42, 0x8C43},
          {DIO_GL_RGBA_DXT1, DIO_GL_DXT5}}},
    };

    for (gsize i = 0; format && i < G_N_ELEMENTS(families); i++) {
        for (gsize j = 0; j < G_N_ELEMENTS(families[i].runs); j++) {
            const guint16 *run = families[i].runs[j];
            if (format == families[i].base || format == run[0] ||
                (format > run[0] && format <= run[1]))
                return families[i].base;
        }
    }
    return 0;
}

guint32 dio_pixels_get_base_format(const DioPixels *self)
{
    const DioPixelFormat *format = dio_pixel_format_find(self->format);
    const guint32 kept = find_base_format(self->internal_format),
                  given = find_base_format(self->format);

    if (kept || given)
        return kept ? kept : given;
    return format && format->swizzle[3] == '+' ? DIO_GL_RGB : DIO_GL_RGBA;
}

guint dio_pixels_get_pixel_size(const DioPixels *self)
{
    const DioPixelFormat *format = dio_pixel_format_find(self->format);
    const DioPixelType *type = dio_pixel_type_find(self->type);

    if (!format || !format->n_components || !type)
        return 0;
    return type->masks[0] ? type->size : type->size * format->n_components;
}

static gsize multiply(gsize a, gsize b)
{
    gsize product;
    return g_size_checked_mul(&product, a, b) ? product : G_MAXSIZE;
}

static gsize shrink(guint32 side, guint level)
{
    return MAX((guint64) side >> level, 1);
}

DioLevelShape dio_pixels_measure(const DioPixels *self, guint level, guint32 packing)
{
    const DioPixelFormat *format = dio_pixel_format_find(self->format);
    const gsize width = shrink(self->width, level), height = shrink(self->height, level);
    DioLevelShape shape = {0};

    if (format && format->block_size) {
        shape.row = shape.stride = multiply((width + 3) / 4, format->block_size);
        shape.n_rows = (height + 3) / 4;
    } else if (dio_pixels_get_pixel_size(self)) {
        shape.row = multiply(width, dio_pixels_get_pixel_size(self));
        shape.stride = multiply((shape.row - 1) / packing + 1, packing);
        shape.n_rows = height;
    }
    shape.n_rows = multiply(shape.n_rows, shrink(self->depth, level));
    shape.size = multiply(shape.stride, shape.n_rows);
    return shape;
}

guint dio_pixels_count_full_levels(const DioPixels *self)
{
    return g_bit_storage(MAX(MAX(self->width, self->height), self->depth));
}

gboolean dio_pixels_check_numbers(const DioPixels *self, guint32 packing, GError **error)
{
    if (self->width == 0 || self->height == 0)
        return dio_image_check_size(0, 0, error);
    return packing == 1 || packing == 2 || packing == 4 || packing == 8 ||
           dio_fail(error, DIO_ERROR_VALUE, _("the picture’s rows cannot be padded to %u bytes"),
                    packing);
}

gboolean dio_pixels_check_level(const DioPixels *self, guint index, DioLevel level, guint32 packing,
                                GError **error)
{
    if (!dio_pixels_check_numbers(self, packing, error))
        return FALSE;

    /* Programs have miscounted the blocks of the smallest levels, which are only carried along. */
    const gsize needed = index > 0 && !dio_pixels_get_pixel_size(self)
                             ? 0
                             : MAX(dio_pixels_measure(self, index, packing).size, 1);
    return level.size >= needed ||
           dio_fail(error, DIO_ERROR_SYNTAX,
                    _("level %u of the picture has only %zu of its %zu bytes"), index, level.size,
                    needed);
}

guint dio_pixels_split(const DioPixels *self, DioLevel levels[DIO_MAX_LEVELS], GError **error)
{
    gsize size = 0, n_offsets = 0, start = 0;
    const guint8 *data = self->data ? g_bytes_get_data(self->data, &size) : NULL;
    const guint32 *offsets = self->mipmaps ? g_bytes_get_data(self->mipmaps, &n_offsets) : NULL;

    n_offsets /= sizeof *offsets;
    for (guint i = 0; i <= n_offsets; i++) {
        const gsize end = i < n_offsets ? offsets[i] : size;
        if (i == DIO_MAX_LEVELS || !data || end < start || end > size)
            return dio_image_fail_short(error);
        levels[i] = (DioLevel){data + start, end - start};
        if (!dio_pixels_check_level(self, i, levels[i], self->packing, error))
            return 0;
        start = end;
    }
    return (guint) n_offsets + 1;
}

gsize dio_pixels_copy_level(const DioPixels *self, guint index, DioLevel level, guint32 from,
                            guint32 to, guint8 *out)
{
    const DioLevelShape old = dio_pixels_measure(self, index, from),
                        new = dio_pixels_measure(self, index, to);

    if (out && old.stride == new.stride) {
        memcpy(out, level.data, level.size);
    } else if (out) {
        for (gsize y = 0; y < old.n_rows; y++) {
            memcpy(out + y * new.stride, level.data + y * old.stride, old.row);
            memset(out + y * new.stride + old.row, 0, new.stride - old.row);
        }
        memcpy(out + new.size, level.data + old.size, level.size - old.size);
    }
    return level.size - old.size + new.size;
}

gboolean dio_pixels_join(DioPixels *self, GBytes *source, const DioLevel *levels, guint n_levels,
                         guint32 from, GError **error)
{
    const guint8 *start = g_bytes_get_data(source, NULL);
    guint32 offsets[DIO_MAX_LEVELS] = {0};
    gboolean is_in_place = TRUE;
    gsize size = 0;
    GBytes *data;

    for (guint i = 0; i < n_levels; i++) {
        const gsize own = dio_pixels_copy_level(self, i, levels[i], from, self->packing, NULL);
        is_in_place &= own == levels[i].size && (gsize) (levels[i].data - levels[0].data) == size;
        offsets[i] = (guint32) size;
        size += own;
    }
    if (is_in_place) {
        data = g_bytes_new_from_bytes(source, levels[0].data - start, size);
    } else {
        guint8 *out = dio_image_allocate_bytes(size, error);
        if (!out)
            return FALSE;
        for (guint i = 0; i < n_levels; i++)
            dio_pixels_copy_level(self, i, levels[i], from, self->packing, out + offsets[i]);
        data = g_bytes_new_take(out, size);
    }
    dio_pixels_clear(self);
    self->data = data;
    self->mipmaps =
        n_levels > 1 ? g_bytes_new(offsets + 1, (n_levels - 1) * sizeof *offsets) : NULL;
    return TRUE;
}
