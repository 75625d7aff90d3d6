#include "formats/image/image-file.h"
#include "formats/image/pixel-formats.h"
#include "scene/state/textures.h"
#include "tests/common.h"

#define BYTES(text) (text), sizeof(text) - 1

/* Every level down to one pixel, of random bytes with zeros for padding. */
static void fill(DioPixels *self)
{
    g_autoptr(GArray) offsets = g_array_new(FALSE, FALSE, sizeof(guint32));
    GByteArray *data = g_byte_array_new();

    for (guint level = 0; level < dio_pixels_count_full_levels(self); level++) {
        const DioLevelShape shape = dio_pixels_measure(self, level, self->packing);
        if (level > 0)
            g_array_append_val(offsets, data->len);
        for (gsize i = 0; i < (shape.size ? shape.size : 13); i++) {
            const guint8 byte =
                !shape.size || i % shape.stride < shape.row ? g_rand_int(common_random()) : 0;
            g_byte_array_append(data, &byte, 1);
        }
    }
    self->data = g_byte_array_free_to_bytes(data);
    self->mipmaps = dio_bytes_take_array(g_steal_pointer(&offsets));
}

static void assert_same(const DioPixels *a, const DioPixels *b)
{
    g_assert_cmpmem(a, offsetof(DioPixels, packing) + sizeof a->packing, b,
                    offsetof(DioPixels, packing) + sizeof b->packing);
    g_assert_true(g_bytes_equal(a->data, b->data));
    g_assert_true(g_bytes_equal(a->mipmaps, b->mipmaps));
}

static void test_everything_comes_back(void)
{
    static const guint32 formats[] = {
        DIO_GL_ALPHA, DIO_GL_LUMINANCE_ALPHA, DIO_GL_BGR, DIO_GL_RGBA, DIO_GL_RG, DIO_GL_RGB_DXT1,
        DIO_GL_DXT5,  DIO_GL_RGTC2,           0x8D64,     0x93B1};
    static const guint32 types[] = {DIO_GL_UNSIGNED_BYTE, DIO_GL_UNSIGNED_SHORT, DIO_GL_HALF_FLOAT,
                                    DIO_GL_FLOAT,         DIO_GL_SHORT_5_6_5,    7};

    for (guint i = 0; i < G_N_ELEMENTS(formats) * G_N_ELEMENTS(types) * 4; i++) {
        g_auto(DioPixels) pixels = {5 + i % 3,
                                    3,
                                    1 + (i % 7 == 0),
                                    3,
                                    formats[i / 4 / G_N_ELEMENTS(types)],
                                    types[i / 4 % G_N_ELEMENTS(types)],
                                    1 << i % 4};
        g_auto(DioPixels) copy = {0}, repacked = {0}, again = {0};

        fill(&pixels);
        g_autoptr(GBytes) file = dio_pixels_to_file(&pixels, NULL);
        g_assert_true(dio_pixels_from_file(file, 0, &copy, NULL));
        assert_same(&pixels, &copy);

        g_assert_true(dio_pixels_from_file(file, 2, &repacked, NULL));
        g_autoptr(GBytes) other = dio_pixels_to_file(&repacked, NULL);
        g_assert_true(dio_pixels_from_file(other, pixels.packing, &again, NULL));
        assert_same(&pixels, &again);
    }
}

static void test_drawn_as_opengl_does(void)
{
    static const struct {
        guint32 internal_format, format, type;
        union {
            guint8 bytes[16];
            guint16 shorts[4];
            float floats[4];
        } pixel;
        guint8 rgba[4], channels;
    } cases[] = {
        {4, DIO_GL_BGRA, DIO_GL_UNSIGNED_BYTE, {{1, 2, 3, 4}}, {3, 2, 1, 4}, 4},
        {3, DIO_GL_BGRA, DIO_GL_UNSIGNED_BYTE, {{1, 2, 3, 4}}, {3, 2, 1, 255}, 3},
        {0, DIO_GL_ALPHA, DIO_GL_UNSIGNED_BYTE, {{9}}, {255, 255, 255, 9}, 2},
        {DIO_GL_INTENSITY, DIO_GL_LUMINANCE, DIO_GL_UNSIGNED_BYTE, {{9}}, {9, 9, 9, 9}, 2},
        {0, DIO_GL_RG, DIO_GL_BYTE, {{127, 200}}, {255, 0, 0, 255}, 3},
        {2,
         DIO_GL_LUMINANCE_ALPHA,
         DIO_GL_UNSIGNED_SHORT,
         {.shorts = {0x8080, 0xffff}},
         {128, 128, 128, 255},
         2},
        {DIO_GL_R16F, DIO_GL_RED, DIO_GL_HALF_FLOAT, {.shorts = {0x3400}}, {64, 0, 0, 255}, 3},
        {DIO_GL_RGBA32F,
         DIO_GL_RGBA,
         DIO_GL_FLOAT,
         {.floats = {7, -1, NAN, 0.2f}},
         {255, 0, 0, 51},
         4},
        {3, DIO_GL_RGB, DIO_GL_SHORT_5_6_5, {.shorts = {0xf801}}, {255, 0, 8, 255}, 3},
        {4, DIO_GL_BGRA, DIO_GL_SHORT_4_4_4_4_REV, {.shorts = {0x1234}}, {34, 51, 68, 17}, 4},
        {0, DIO_GL_RGBA_DXT1, DIO_GL_UNSIGNED_BYTE, {{0, 0, 31, 0, 3}}, {0, 0, 0, 0}, 4},
        {0, DIO_GL_RGB_DXT1, DIO_GL_UNSIGNED_BYTE, {{0, 0, 31, 0, 3}}, {0, 0, 0, 255}, 3},
        {0, DIO_GL_SIGNED_RGTC2, DIO_GL_UNSIGNED_BYTE, {{127, [8] = 200}}, {255, 0, 0, 255}, 3},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(DioPixels) pixels = {1,
                                    1,
                                    1,
                                    cases[i].internal_format,
                                    cases[i].format,
                                    cases[i].type,
                                    1,
                                    g_bytes_new(&cases[i].pixel, sizeof cases[i].pixel)};
        g_autoptr(GBytes) file = dio_pixels_to_file(&pixels, NULL);
        g_autoptr(DioImage) image = dio_image_decode(file, NULL);

        g_assert_cmpmem(image->pixels, 4, cases[i].rgba, 4);
        g_assert_cmpuint(image->channels, ==, cases[i].channels);
    }
}

static void test_damage_is_an_error(void)
{
    g_auto(DioPixels) good = {3, 2, 1, 3, DIO_GL_RGB, DIO_GL_UNSIGNED_BYTE, 1};
    g_autoptr(GBytes) beyond = g_bytes_new(&(guint32){1000}, sizeof(guint32));
    DioPixels bad[5], out;

    fill(&good);
    for (gsize i = 0; i < G_N_ELEMENTS(bad); i++)
        bad[i] = good;
    bad[0].width = bad[0].height = bad[0].depth = G_MAXUINT32;
    bad[1].height = 0;
    bad[2].packing = 3;
    bad[3].mipmaps = beyond;
    bad[4].data = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(bad); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(dio_pixels_to_file(&bad[i], &error));
        g_assert_nonnull(error);
    }

    g_autoptr(GBytes) file = dio_pixels_to_file(&good, NULL);
    for (gsize size = 0; size < g_bytes_get_size(file); size++) {
        g_autoptr(GBytes) part = g_bytes_new(g_bytes_get_data(file, NULL), size);
        g_autoptr(GError) error = NULL;
        g_assert_false(dio_pixels_from_file(part, 0, &out, &error));
        g_assert_nonnull(error);
    }
}

static void check_file(gconstpointer data, gsize size, guint32 format, guint32 type,
                       gconstpointer wanted, gsize wanted_size)
{
    g_autoptr(GBytes) file = g_bytes_new(data, size);
    g_auto(DioPixels) pixels = {0};

    g_assert_true(dio_pixels_from_file(file, 1, &pixels, NULL));
    g_assert_cmphex(pixels.format, ==, format);
    g_assert_cmphex(pixels.type, ==, type);
    g_assert_cmpmem(g_bytes_get_data(pixels.data, NULL), g_bytes_get_size(pixels.data), wanted,
                    wanted_size);
}

static void test_other_files(void)
{
    static const guint16 deep[] = {0x1234};
    static const char png[] =
        "\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00"
        "\x00\x01\x00\x00\x00\x01\x10\x00\x00\x00\x00\x6a\xee\x47\x16\x00\x00\x00"
        "\x0b\x49\x44\x41\x54\x78\x9c\x63\x10\x32\x01\x00\x00\x5b\x00\x47\x96\xfb"
        "\x1b\x65\x00\x00\x00\x00\x49\x45\x4e\x44\xae\x42\x60\x82";
    static const guint8 sgi[514] = {1, 218, 0, 2, 0, 3, 0, 1, 0, 1, 0, 1, [512] = 0x12, 0x34};
    static const guint8 dds[152] = {'D',      'D',        'S', ' ', [12] = 4, [16] = 4,  [28] = 9,
                                    [80] = 4, [84] = 'D', 'X', 'T', '1',      [128] = 5, [151] = 6};
    static const guint8 big_endian_ktx[72] = {0xAB, 'K',         'T',      'X',      ' ',
                                              '1',  '1',         0xBB,     13,       10,
                                              26,   10,          4,        3,        2,
                                              1,    [18] = 0x14, 3,        [23] = 2, [26] = 0x19,
                                              9,    [39] = 1,    [55] = 1, [67] = 4, 0x12,
                                              0x34};

    check_file(BYTES(png), DIO_GL_LUMINANCE, DIO_GL_UNSIGNED_SHORT, deep, sizeof deep);
    check_file(sgi, sizeof sgi, DIO_GL_LUMINANCE, DIO_GL_UNSIGNED_SHORT, deep, sizeof deep);
    check_file(big_endian_ktx, sizeof big_endian_ktx, DIO_GL_LUMINANCE, DIO_GL_UNSIGNED_SHORT, deep,
               sizeof deep);
    check_file(dds, sizeof dds, DIO_GL_RGB_DXT1, DIO_GL_UNSIGNED_BYTE, dds + 128, 24);
    check_file(BYTES("P5 1 2 255\n\1\2"), DIO_GL_LUMINANCE, DIO_GL_UNSIGNED_BYTE, BYTES("\2\1"));
    check_file(BYTES("#?RADIANCE\n\n-Y 1 +X 1\n\x80\x40\0\x84"), DIO_GL_RGB, DIO_GL_FLOAT,
               ((const float[]){8, 4, 0}), 3 * sizeof(float));
}

static void test_faces_may_be_embedded(void)
{
    g_autoptr(DioDocument) document =
        common_open("'world': {'type': 'Group'}, 'sky': {'type': 'CubeMap'}", "");
    g_autoptr(GBytes) file = g_bytes_new(BYTES("P5 1 1 255\n\7"));
    DioCubeMap *sky = common_find(document, "sky");

    dio_object_set_named(sky, "negative-y", &DIO_VALUE_FILE("/missing.png"));
    dio_object_set_named(sky, "negative-y-data", &DIO_VALUE_ARRAY(BYTE, file));
    dio_document_update(document);

    g_autoptr(DioImage) face = dio_image_get_pixels(dio_cube_map_get_image(sky, 3, NULL), NULL);
    g_assert_cmpuint(face->pixels[0], ==, 7);
    g_assert_null(dio_cube_map_get_image(sky, 2, NULL));
}

static void test_slices_are_stacked(void)
{
    static const guint8 grey[] = {1, 2, 3, 4, 5, 6};
    g_auto(DioPixels) pixels = {2,
                                1,
                                3,
                                DIO_GL_LUMINANCE,
                                DIO_GL_LUMINANCE,
                                DIO_GL_UNSIGNED_BYTE,
                                1,
                                g_bytes_new_static(grey, sizeof grey)};
    /* With a depth of 3, and masks that OpenGL has no type for. */
    guint8 dds[128 + sizeof grey] = {
        'D',      'D',      'S',         ' ',      [10] = 0x80, [12] = 1,
        [16] = 2, [24] = 3, [80] = 0x40, [88] = 8, [92] = 0xff};

    memcpy(dds + 128, grey, sizeof grey);
    g_autoptr(GBytes) ktx_file = dio_pixels_to_file(&pixels, NULL);
    g_autoptr(GBytes) dds_file = g_bytes_new(dds, sizeof dds),
                      cut = g_bytes_new(dds, sizeof dds - 1);

    for (guint i = 0; i < 2; i++) {
        g_autoptr(DioImage) image = dio_image_decode(i ? dds_file : ktx_file, NULL);

        g_assert_true(image->width == 2 && image->height == 3 && image->slices == 3);
        for (gsize at = 0; at < sizeof grey; at++)
            g_assert_cmpuint(image->pixels[4 * at], ==, grey[at]);
    }
    g_assert_null(dio_image_decode(cut, NULL));
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/pixels/everything-comes-back", test_everything_comes_back);
    g_test_add_func("/pixels/drawn-as-opengl-does", test_drawn_as_opengl_does);
    g_test_add_func("/pixels/damage-is-an-error", test_damage_is_an_error);
    g_test_add_func("/pixels/other-files", test_other_files);
    g_test_add_func("/pixels/faces-may-be-embedded", test_faces_may_be_embedded);
    g_test_add_func("/pixels/slices-are-stacked", test_slices_are_stacked);
    return common_run();
}
