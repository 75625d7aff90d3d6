/* Pictures that are opened by their headers, and what they give on request. */
#include "common.h"
#include "formats/image/image-file.h"
#include "formats/image/pixel-formats.h"
#include "scene/image/findings.h"
#include "scene/image/halving.h"
#include "scene/image/mipmaps.h"
#include "scene/resources.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

/* Red grows to the right and green upwards. */
static DioImage *make_ramp(guint width, guint height, guint channels, guint8 alpha)
{
    guint8 *pixels = g_malloc((gsize) width * height * 4), *next = pixels;

    for (guint y = 0; y < height; y++)
        for (guint x = 0; x < width; x++, next += 4)
            memcpy(next, (guint8[]){x * 255 / width, y * 255 / height, 60, alpha}, 4);
    return dio_image_new_take(width, height, channels, pixels);
}

static void assert_near(const DioImage *a, const DioImage *b, int tolerance)
{
    int most = 0;

    g_assert_true(a->width == b->width && a->height == b->height);
    for (gsize i = 0; i < (gsize) a->width * a->height * 4; i++)
        most = MAX(most, ABS(a->pixels[i] - b->pixels[i]));
    g_assert_cmpint(most, <=, tolerance);
}

static const char *write_bytes(const char *name, GBytes *bytes)
{
    const char *path = common_write(common_new_folder(), name, "");

    g_assert_true(g_file_set_contents(path, g_bytes_get_data(bytes, NULL),
                                      (gssize) g_bytes_get_size(bytes), NULL));
    return path;
}

static void test_jpeg_levels_match_halving(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(19);

    for (guint round = 0; round < 8; round++) {
        g_autoptr(DioImage) ramp =
            make_ramp(round ? g_rand_int_range(random, 100, 200) : 128,
                      round ? g_rand_int_range(random, 100, 200) : 128, 3, 255);
        g_autoptr(GBytes) file = dio_image_encode_jpeg(ramp, 100, NULL);
        g_autoptr(DioImage) stored = dio_image_open(file, NULL);

        g_assert_true(!stored->pixels && stored->channels == 3 && !stored->translucent);
        for (guint level = 0; level < 6; level++) {
            g_autoptr(DioImage) scaled = dio_image_get_level(stored, level, NULL),
                                halved = dio_image_get_level(ramp, level, NULL);
            assert_near(scaled, halved, 7);
        }
    }
}

static void test_halving(void)
{
    const guint8 pixels[] = {0, 255, 1, 255, 255, 255, 2, 255, 0, 255, 3, 0, 255, 255, 5, 0};
    g_autofree guint8 *plain = dio_halve(pixels, 2, 2, FALSE),
                      *light = dio_halve(pixels, 2, 2, TRUE),
                      *line = dio_halve(pixels, 3, 1, FALSE);

    g_assert_cmpmem(plain, 4, ((guint8[]){128, 255, 3, 128}), 4);
    g_assert_cmpmem(light, 4, ((guint8[]){188, 255, 3, 128}), 4);
    g_assert_cmpmem(line, 4, pixels + 4, 4);
}

/* 64 × 64 of one @sample, after @padding bytes of comment. */
static GBytes *make_jpeg(J_COLOR_SPACE given, J_COLOR_SPACE kept, const guint8 *sample,
                         gboolean is_progressive, guint padding)
{
    const gsize count = given == JCS_GRAYSCALE ? 1 : given == JCS_RGB ? 3 : 4;
    g_autofree guint8 *comment = g_malloc0(padding + 1);
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    guint8 row[64 * 4], *data = NULL;
    unsigned long size = 0;

    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &data, &size);
    jpeg.image_width = jpeg.image_height = 64;
    jpeg.input_components = (int) count;
    jpeg.in_color_space = given;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, kept);
    if (is_progressive)
        jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    jpeg_write_marker(&jpeg, JPEG_COM, comment, padding);
    for (gsize x = 0; x < 64; x++)
        memcpy(&row[x * count], sample, count);
    for (guint y = 0; y < 64; y++)
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){row}, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    return g_bytes_new_with_free_func(data, size, free, data);
}

static void test_jpeg_kinds(void)
{
    static const struct {
        J_COLOR_SPACE given, kept;
        guint8 sample[4];
        gboolean is_progressive;
        guint padding, channels;
        guint8 rgba[4];
    } cases[] = {
        {JCS_GRAYSCALE, JCS_GRAYSCALE, {90}, FALSE, 0, 1, {90, 90, 90, 255}},
        {JCS_RGB, JCS_YCbCr, {200, 100, 50}, TRUE, 0, 3, {200, 100, 50, 255}},
        {JCS_RGB, JCS_RGB, {200, 100, 50}, FALSE, 60000, 3, {200, 100, 50, 255}},
        {JCS_CMYK, JCS_CMYK, {255, 128, 0, 200}, FALSE, 0, 3, {200, 100, 0, 255}},
        {JCS_CMYK, JCS_YCCK, {255, 128, 0, 200}, TRUE, 0, 3, {200, 100, 0, 255}},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GBytes) file = make_jpeg(cases[i].given, cases[i].kept, cases[i].sample,
                                           cases[i].is_progressive, cases[i].padding);
        g_autoptr(DioImage) stored = dio_image_open_file(write_bytes("a.jpg", file), NULL),
                            small = dio_image_get_level(stored, 6, NULL);

        g_assert_cmpuint(stored->channels, ==, cases[i].channels);
        g_assert_true(dio_image_verify(stored, NULL));
        assert_near(small, &(DioImage){1, 1, .pixels = (guint8 *) cases[i].rgba}, 3);
    }
}

static void test_cut_jpeg_shows_and_fails_verifying(void)
{
    g_autoptr(DioImage) ramp = make_ramp(128, 128, 3, 255);
    g_autoptr(GBytes) file = dio_image_encode_jpeg(ramp, 100, NULL),
                      cut = g_bytes_new_from_bytes(file, 0, g_bytes_get_size(file) / 4 * 3),
                      unended = g_bytes_new_from_bytes(file, 0, g_bytes_get_size(file) - 2),
                      headless = g_bytes_new_from_bytes(file, 0, 100);
    g_autoptr(DioImage) stored = dio_image_open(cut, NULL), whole = dio_image_open(unended, NULL),
                        decoded = dio_image_get_pixels(stored, NULL);

    g_assert_cmpint(decoded->pixels[127 * 128 * 4 + 1], >, 240);
    g_assert_cmpint(decoded->pixels[1], ==, 128);
    g_assert_nonnull(strstr(dio_image_get_damage(stored)->message, "cut short"));
    g_assert_false(dio_image_verify(stored, NULL));
    g_assert_true(dio_image_verify(whole, NULL));
    g_assert_null(dio_image_open(headless, NULL));
}

static void test_translucency_is_found_once(void)
{
    for (guint alpha = 254; alpha <= 255; alpha++) {
        g_autoptr(DioImage) ramp = make_ramp(8, 8, 4, alpha);
        g_autoptr(GBytes) file = dio_image_encode_png(ramp, NULL);
        g_autoptr(DioImage) stored = dio_image_open(file, NULL);
        const gboolean guess = dio_image_guess_translucent(stored);

        g_assert_cmpuint(dio_images_settle_guesses(TRUE), ==, 0);
        g_assert_cmpint(dio_image_guess_translucent(stored), ==, alpha < 255);
        g_assert_cmpint(dio_image_is_translucent(stored), ==, alpha < 255);
        g_assert_true(guess == (alpha < 255) || dio_image_has_surprised(stored));
    }
}

static void test_png_colour_key_is_a_channel(void)
{
    g_autoptr(DioImage) ramp = make_ramp(2, 2, 3, 255);
    g_autoptr(GByteArray) png = g_bytes_unref_to_array(dio_image_encode_png(ramp, NULL));
    g_autoptr(GByteArray) keyed = g_byte_array_new();

    /* After the signature and IHDR. Nothing looks at the checksum. */
    g_byte_array_append(keyed, png->data, 33);
    g_byte_array_append(keyed, (const guint8 *) "\0\0\0\6tRNS\0\0\0\0\0\x3c....", 18);
    g_byte_array_append(keyed, png->data + 33, png->len - 33);

    g_autoptr(GBytes) file = g_bytes_new(keyed->data, keyed->len);
    g_autoptr(DioImage) stored = dio_image_open(file, NULL);
    g_assert_cmpuint(stored->channels, ==, 4);
    g_assert_true(dio_image_is_translucent(stored));
}

static void test_changed_file_is_damage(void)
{
    g_autoptr(GBytes) file = make_jpeg(JCS_GRAYSCALE, JCS_GRAYSCALE, (guint8[]){9}, FALSE, 60000);
    const char *path = write_bytes("a.jpg", file);
    g_autoptr(DioImage) stored = dio_image_open_file(path, NULL);
    g_autoptr(GError) error = NULL;

    g_assert_cmpuint(dio_image_kind.measure(stored), <, 1000);
    g_assert_true(g_file_set_contents(path, "P5 1 1 255 a", -1, NULL));
    g_assert_null(dio_image_get_pixels(stored, &error));
    g_assert_nonnull(strstr(error->message, "a.jpg: the picture has changed"));
    g_assert_nonnull(dio_image_get_damage(stored));
}

/* The other blocks would be taken for those that the driver has been promised. */
static void test_changed_blocks_are_damage(void)
{
    g_autoptr(GBytes) data = g_bytes_new_take(g_malloc0(65536), 65536);
    g_autoptr(GBytes) before = dio_pixels_to_file(
        &(DioPixels){256, 256, 1, DIO_GL_DXT3, DIO_GL_DXT3, DIO_GL_UNSIGNED_BYTE, 1, data}, NULL);
    g_autoptr(GBytes) after = dio_pixels_to_file(
        &(DioPixels){256, 256, 1, DIO_GL_DXT5, DIO_GL_DXT5, DIO_GL_UNSIGNED_BYTE, 1, data}, NULL);
    const char *path = write_bytes("a.ktx", before);
    g_autoptr(DioImage) stored = dio_image_open_file(path, NULL);
    g_auto(DioMipmaps) same = {0}, other = {0};

    g_assert_cmpint(g_rename(write_bytes("b.ktx", before), path), ==, 0);
    g_assert_true(dio_mipmaps_load(&same, stored, (DioMipmapOrder){6, .takes_blocks = TRUE}));
    g_assert_cmpint(g_rename(write_bytes("b.ktx", after), path), ==, 0);
    g_assert_false(dio_mipmaps_load(&other, stored, (DioMipmapOrder){6, .takes_blocks = TRUE}));
    g_assert_nonnull(strstr(dio_image_get_damage(stored)->message, "the picture has changed"));
}

static DioImage *decode_blocks(guint32 format, guint side, GBytes *data)
{
    g_autoptr(GBytes) file = dio_pixels_to_file(
        &(DioPixels){side, side, 1, format, format, DIO_GL_UNSIGNED_BYTE, 1, data}, NULL);
    return dio_image_decode(file, NULL);
}

/* The left half is of one block and the right of another, so every level keeps both colours. */
static void test_missing_block_levels_are_made(void)
{
    static const struct {
        guint32 format;
        gsize size;
        const char *blocks[2];
    } cases[] = {
        {DIO_GL_RGB_DXT1, 8, {"\0\xf8\0\0\0\0\0\0", "\x1f\0\0\0\0\0\0\0"}},
        {DIO_GL_RGBA_DXT1, 8, {"\0\xf8\0\0\0\0\0\0", "\0\0\0\0\xff\xff\xff\xff"}},
        {DIO_GL_DXT3, 16, {"wwwwwwww\0\xf8\0\0\0\0\0\0", "33333333\x1f\0\0\0\0\0\0\0"}},
        {DIO_GL_DXT5,
         16,
         {"\xc0\0\0\0\0\0\0\0\0\xf8\0\0\0\0\0\0", "@\0\0\0\0\0\0\0\x1f\0\0\0\0\0\0\0"}},
        {DIO_GL_RGTC2,
         16,
         {"\xc0\0\0\0\0\0\0\0@\0\0\0\0\0\0\0", "@\0\0\0\0\0\0\0\xc0\0\0\0\0\0\0\0"}},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        const guint32 format = cases[i].format;
        GByteArray *blocks = g_byte_array_new();

        for (guint n = 0; n < 16; n++)
            g_byte_array_append(blocks, (const guint8 *) cases[i].blocks[n % 4 / 2], cases[i].size);

        g_autoptr(GBytes) data = g_byte_array_free_to_bytes(blocks);
        g_autoptr(GBytes) file = dio_pixels_to_file(
            &(DioPixels){16, 16, 1, format, format, DIO_GL_UNSIGNED_BYTE, 1, data}, NULL);
        g_autoptr(DioImage) stored = dio_image_open(file, NULL);
        g_auto(DioMipmaps) all = {0}, small = {0};

        g_assert_true(dio_mipmaps_load(&all, stored, (DioMipmapOrder){.takes_blocks = TRUE}));
        g_assert_true(g_bytes_equal(all.levels[0], data) && all.end == 5 && all.levels[4]);
        g_assert_true(dio_mipmaps_load(&small, stored, (DioMipmapOrder){2, .takes_blocks = TRUE}));
        g_assert_true(!small.levels[0] && !small.levels[1]);

        g_autoptr(DioImage) made = decode_blocks(format, 4, small.levels[2]),
                            halved = dio_image_get_level(stored, 2, NULL);
        assert_near(made, halved, 8);
    }
}

static void test_dds_gives_its_own_levels(void)
{
    guint32 words[32 + 14] = {[1] = 124, [3] = 8, [4] = 8, [7] = 4, [20] = 4, [40] = 1, [42] = 2};

    for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
        words[i] = GUINT32_TO_LE(words[i]);
    memcpy(&words[0], "DDS ", 4);
    memcpy(&words[21], "DXT1", 4);

    g_autoptr(GBytes) file = g_bytes_new(words, sizeof words), cut = g_bytes_new(words, 140);
    g_autoptr(DioImage) stored = dio_image_open_file(write_bytes("a.dds", file), NULL);
    g_auto(DioMipmaps) mipmaps = {0};

    g_assert_true(dio_mipmaps_load(&mipmaps, stored, (DioMipmapOrder){1, .takes_blocks = TRUE}));
    g_assert_cmpint(mipmaps.compression, ==, DIO_COMPRESSION_BC1_ALPHA);
    for (guint level = 1; level < 4; level++)
        g_assert_cmpmem(g_bytes_get_data(mipmaps.levels[level], NULL), 8, &words[38 + 2 * level],
                        8);
    g_assert_null(dio_image_open(cut, NULL));
}

static void test_warming(void)
{
    g_autoptr(DioImage) ramp = make_ramp(96, 64, 3, 255);
    g_autoptr(GBytes) file = dio_image_encode_jpeg(ramp, 90, NULL);
    DioImage *stored = dio_image_open(file, NULL), *abandoned = dio_image_open(file, NULL);
    g_auto(DioMipmaps) mipmaps = {0};

    g_assert_cmpuint(dio_image_kind.measure_drawn(stored), ==, 96 * 64 * 4 / 3 * 4);
    dio_image_kind.warm(abandoned, 1);
    dio_image_kind.free(abandoned);
    while (!dio_image_kind.warm(stored, 1))
        g_usleep(100);
    g_assert_true(dio_image_take_warmed(stored, &mipmaps));
    g_assert_true(mipmaps.first == 0 && mipmaps.end == 7);
    g_assert_false(dio_image_take_warmed(stored, &mipmaps));
    g_assert_true(dio_image_kind.warm(stored, 1));
    dio_image_kind.free(stored);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/stored/jpeg-levels-match-halving", test_jpeg_levels_match_halving);
    g_test_add_func("/stored/halving", test_halving);
    g_test_add_func("/stored/jpeg-kinds", test_jpeg_kinds);
    g_test_add_func("/stored/cut-jpeg", test_cut_jpeg_shows_and_fails_verifying);
    g_test_add_func("/stored/translucency-is-found-once", test_translucency_is_found_once);
    g_test_add_func("/stored/png-colour-key", test_png_colour_key_is_a_channel);
    g_test_add_func("/stored/changed-file-is-damage", test_changed_file_is_damage);
    g_test_add_func("/stored/changed-blocks-are-damage", test_changed_blocks_are_damage);
    g_test_add_func("/stored/missing-block-levels", test_missing_block_levels_are_made);
    g_test_add_func("/stored/dds-levels", test_dds_gives_its_own_levels);
    g_test_add_func("/stored/warming", test_warming);
    return g_test_run();
}
