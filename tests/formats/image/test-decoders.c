#include "core/error.h"
#include "formats/image/image-file.h"

#include <string.h>

static DioImage *decode(const GByteArray *file, gsize length, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new(file->data, length);
    return dio_image_decode(bytes, error);
}

/* It must give @pixels, and every shorter file must give an error. */
static void check(GByteArray *file, guint channels, const char *pixels, gsize size)
{
    g_autoptr(DioImage) image = decode(file, file->len, NULL);

    g_assert_cmpuint(image->channels, ==, channels);
    g_assert_cmpmem(image->pixels, (gsize) image->width * image->height * 4, pixels, size);
    for (gsize length = 0; length < file->len; length++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(decode(file, length, &error));
        g_assert_nonnull(error);
    }
    g_byte_array_unref(file);
}

#define CHECK(file, channels, pixels) check(file, channels, pixels, sizeof(pixels) - 1)
#define BYTES(text) (const guint8 *) (text), sizeof(text) - 1

static GByteArray *make_sgi(guint8 packed, guint8 sample, guint8 width, guint8 height,
                            guint8 planes, const guint8 *body, gsize size)
{
    const guint8 header[512] = {1, 218, packed, sample, 0, 3, 0, width, 0, height, 0, planes};
    return g_byte_array_append(g_byte_array_append(g_byte_array_new(), header, sizeof header), body,
                               size);
}

static GByteArray *make_file(const guint8 *bytes, gsize size)
{
    return g_byte_array_append(g_byte_array_new(), bytes, size);
}

#define HDR_HEADER "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n"
#define RED_PAIR "\xff\0\0\xff\xff\0\0\xff"

static void test_hdr(void)
{
    g_autoptr(GByteArray) flat =
        make_file(BYTES(HDR_HEADER "-Y 2 +X 1\n\x80\x40\0\x84\x80\0\0\x80"));
    g_autoptr(DioImage) image = decode(flat, flat->len, NULL);
    static const float radiance[] = {0.5f, 0, 0, 8, 4, 0};

    g_assert_cmpmem(image->radiance, sizeof radiance, radiance, sizeof radiance);
    CHECK(make_file(flat->data, flat->len), 3, "\xbc\0\0\xff\xff\xff\0\xff");
    CHECK(make_file(BYTES(HDR_HEADER "+Y 1 +X 8\n\2\2\0\x08\x88\x80\x86\0\2\0\0\x88\0\x88\x81")), 3,
          RED_PAIR RED_PAIR RED_PAIR RED_PAIR);
}

static void test_sgi(void)
{
    CHECK(make_sgi(0, 1, 1, 2, 3, BYTES("\1\4\2\5\3\6")), 3, "\1\2\3\xff\4\5\6\xff");
    CHECK(make_sgi(0, 2, 1, 1, 2, BYTES("\7\0\x80\0")), 2, "\7\7\7\x80");
    CHECK(make_sgi(1, 1, 3, 1, 1, BYTES("\0\0\2\x08\0\0\0\4\2\5\x81\6")), 1,
          "\5\5\5\xff\5\5\5\xff\6\6\6\xff");
}

static GByteArray *make_dds(guint32 width, guint32 flags, const char *code, guint32 bits,
                            const guint8 *body, gsize size)
{
    guint32 header[32] = {0x20534444, 124, 0, 1, width, [20] = flags, 0, bits, 0xf800, 0x7e0, 0x1f};

    for (gsize i = 0; i < G_N_ELEMENTS(header); i++)
        header[i] = GUINT32_TO_LE(header[i]);
    memcpy(&header[21], code, 4);
    return g_byte_array_append(
        g_byte_array_append(g_byte_array_new(), (guint8 *) header, sizeof header), body, size);
}

static void test_dds(void)
{
    CHECK(make_dds(2, 0x40, "none", 16, BYTES("\0\xf8\x1f\0")), 3, "\xff\0\0\xff\0\0\xff\xff");
    CHECK(make_dds(3, 4, "DXT1", 0, BYTES("\0\xf8\x1f\0\x24\0\0\0")), 3,
          "\xff\0\0\xff\0\0\xff\xff\xaa\0\x55\xff");
    CHECK(make_dds(1, 4, "DXT1", 0, BYTES("\0\0\x1f\0\3\0\0\0")), 4, "\0\0\0\0");
    CHECK(make_dds(1, 4, "DXT3", 0, BYTES("\3\0\0\0\0\0\0\0\0\xf8\0\0\0\0\0\0")), 4,
          "\xff\0\0\x33");
    CHECK(make_dds(1, 4, "DXT5", 0, BYTES("\x46\0\2\0\0\0\0\0\0\xf8\0\0\0\0\0\0")), 4,
          "\xff\0\0\x3c");
}

static void test_size_is_checked_first(void)
{
    g_autoptr(GByteArray) dds = make_dds(100000, 4, "DXT1", 0, BYTES(""));
    g_autoptr(GByteArray) pnm =
        g_byte_array_append(g_byte_array_new(), BYTES("P5 20000 20000 255\n"));
    const GByteArray *const files[] = {dds, pnm};

    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(decode(files[i], files[i]->len, &error));
        g_assert_error(error, DIO_ERROR, DIO_ERROR_LIMIT);
    }
}

static void test_png_comes_back(void)
{
    static const char *const pixels[] = {"\1\1\1\xff\2\2\2\xff", "\1\1\1\7\2\2\2\xff",
                                         "\1\2\3\xff\4\5\6\xff", "\1\2\3\4\5\6\7\0"};

    for (guint channels = 1; channels <= 4; channels++) {
        g_autoptr(DioImage) image =
            dio_image_new_take(1, 2, channels, g_memdup2(pixels[channels - 1], 8));
        g_autoptr(GBytes) png = dio_image_encode_png(image, NULL);
        g_autoptr(DioImage) copy = dio_image_decode(png, NULL);

        g_assert_cmpuint(copy->channels, ==, channels);
        g_assert_cmpmem(copy->pixels, 8, image->pixels, 8);
    }
}

static void test_first_row_is_the_bottom(void)
{
    g_autoptr(GBytes) pnm = g_bytes_new_static(BYTES("P5 1 2 255\n\1\2"));
    g_autoptr(DioImage) image = dio_image_decode(pnm, NULL);

    g_assert_cmpint(image->pixels[0], ==, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/decoders/hdr", test_hdr);
    g_test_add_func("/sgi", test_sgi);
    g_test_add_func("/dds", test_dds);
    g_test_add_func("/size-is-checked-first", test_size_is_checked_first);
    g_test_add_func("/png-comes-back", test_png_comes_back);
    g_test_add_func("/first-row-is-the-bottom", test_first_row_is_the_bottom);
    return g_test_run();
}
