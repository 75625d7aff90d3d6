/* Textures are held at the size that a view needs, and come in the background. */
#include "stage.h"

#include "formats/image/image-file.h"
#include "formats/image/pixel-formats.h"
#include "scene/resources.h"

#include <epoxy/gl.h>

#define SIDE 512
#define WHOLE (SIDE * SIDE * 4 / 3 * 4)
#define WALL(attributes)                                                                           \
    TILE_WITH("0,0,0", "1,1,1,1", ", 'modes':{'texture':'on'}",                                    \
              ", ['Texture', {'name':'map'}]" attributes)

static void embed(gpointer texture, GBytes *file)
{
    dio_object_set_named(texture, "data", &DIO_VALUE_ARRAY(BYTE, file));
}

/* Grey, in squares of every size. */
static GBytes *make_pattern(void)
{
    GByteArray *file = g_byte_array_new();

    g_byte_array_append(file, (const guint8 *) "P5 512 512 255 ", 15);
    g_byte_array_set_size(file, 15 + SIDE * SIDE);
    for (guint i = 0; i < SIDE * SIDE; i++)
        file->data[15 + i] = __builtin_popcount((i % SIDE) ^ (i / SIDE)) * 28;
    return g_byte_array_free_to_bytes(file);
}

static gpointer build_wall(Stage *stage, const char *notation)
{
    g_autoptr(GBytes) file = make_pattern();
    gpointer wall = stage_build(stage, NULL, "%s", notation);

    embed(stage_find(stage, "map"), file);
    return wall;
}

static DioImage *capture(Stage *stage)
{
    dio_scene_update(stage->scene, 0);
    return dio_renderer_capture(stage->renderer, stage->scene, &stage->view, &stage->options, NULL);
}

/* Draws as the window does, until nothing is pending. */
static void settle(Stage *stage)
{
    g_assert_true(dio_offscreen_bind(stage->offscreen, STAGE_SIZE, STAGE_SIZE, NULL));
    dio_scene_update(stage->scene, 0);
    do {
        g_usleep(1000);
        dio_renderer_draw(stage->renderer, stage->scene, &stage->view, &stage->options,
                          &stage->stats);
    } while (stage->stats.pending > 0);
    g_clear_pointer(&stage->picture, dio_image_unref);
    stage->picture = dio_offscreen_read(stage->offscreen);
}

static void come_close(Stage *stage)
{
    stage_look(stage, dio_vec3(0, 0, 0.5), dio_vec3(0, 0, 0));
}

static void test_smaller_looks_the_same(Stage *stage)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(19);
    gpointer wall = build_wall(stage, WALL(", ['TexMatrix', {'scale':[0.7,1.5], 'angle':20}]"));

    for (guint round = 0; round < 4; round++) {
        g_autofree char *fields = g_strdup_printf(
            "{'rotation':[%d,%d,%d], 'scale':[%d,1,1]}", g_rand_int_range(random, -60, 60),
            g_rand_int_range(random, -60, 60), g_rand_int_range(random, 0, 90), 1 + round % 2);

        stage_set(wall, "{'rotation':[0,0,0]}");
        come_close(stage);
        stage_draw(stage, 0);
        stage_set(wall, fields);
        stage_look(stage, dio_vec3(0, 0, 8 + round * 2), dio_vec3(0, 0, 0));
        stage_draw(stage, 0);
        g_assert_cmpuint(stage->stats.texture_bytes, ==, WHOLE);

        g_autoptr(DioImage) small = capture(stage);
        g_assert_cmpuint(dio_renderer_get_capture_stats(stage->renderer).texture_bytes, <, WHOLE);
        g_assert_cmpuint(stage_compare(stage, small), ==, 0);
    }
}

static void test_whole_where_there_is_no_telling(Stage *stage)
{
    build_wall(stage, WALL(""));
    stage_set(stage_find(stage, "map"), "{'min-filter':'linear'}");
    stage_draw(stage, 0);
    g_assert_cmpuint(stage->stats.texture_bytes, ==, WHOLE);
}

static void test_grows_in_the_background(Stage *stage)
{
    build_wall(stage, WALL(""));
    settle(stage);
    g_assert_cmpuint(stage->stats.texture_bytes, <=, WHOLE / 64);

    come_close(stage);
    dio_renderer_draw(stage->renderer, stage->scene, &stage->view, &stage->options, &stage->stats);
    g_assert_cmpuint(stage->stats.pending, ==, 1);
    settle(stage);
    g_assert_cmpuint(stage->stats.texture_bytes, ==, WHOLE);

    g_autoptr(DioImage) waited = capture(stage);
    g_assert_cmpuint(stage_compare(stage, waited), ==, 0);
}

static void test_stays_within_the_budget(Stage *stage)
{
    build_wall(stage, WALL(""));
    come_close(stage);
    settle(stage);
    dio_resources_set_budget(stage->scene->resources, WHOLE);
    settle(stage);
    g_assert_cmpuint(stage->stats.texture_bytes, ==, SIDE * SIDE / 3 * 4);

    dio_resources_set_budget(stage->scene->resources, WHOLE / 8);
    stage_look(stage, dio_vec3(50, 0, 1), dio_vec3(50, 0, 0));
    settle(stage);
    g_assert_cmpuint(stage->stats.texture_bytes, <, 8000);
}

static void test_goes_with_its_picture(Stage *stage)
{
    build_wall(stage, WALL(""));
    settle(stage);
    embed(stage_find(stage, "map"), NULL);
    dio_resources_set_budget(stage->scene->resources, 0);
    dio_scene_update(stage->scene, 0);
    dio_resources_collect(stage->scene->resources);
    settle(stage);
    g_assert_cmpuint(stage->stats.texture_bytes, ==, 0);
}

static void test_blocks_stay_compressed(Stage *stage)
{
    /* Large enough to be sent in strips: red below, and blue above. */
    const guint side = 2048, count = side * side / 16;
    g_autofree guint8 *blocks = g_malloc0_n(count, 8);

    for (gsize i = 0; i < count; i++)
        blocks[i * 8 + (i < count / 4 * 3)] = i < count / 4 * 3 ? 0xf8 : 0x1f;

    GByteArray *dds = g_byte_array_new();
    guint32 header[32] = {[3] = GUINT32_TO_LE(side),
                          [4] = GUINT32_TO_LE(side),
                          [7] = GUINT32_TO_LE(12),
                          [20] = GUINT32_TO_LE(4)};
    memcpy(&header[0], "DDS ", 4);
    memcpy(&header[21], "DXT1", 4);
    g_byte_array_append(dds, (const guint8 *) header, sizeof header);
    g_byte_array_append(dds, blocks, count * 8);
    /* Its smaller levels are green. */
    for (guint i = 0; i < count / 2; i++)
        g_byte_array_append(dds, (const guint8 *) "\xe0\x07\0\0\0\0\0\0", 8);

    g_autoptr(GBytes) file = g_byte_array_free_to_bytes(dds);
    stage_build(stage, NULL, WALL(""));
    embed(stage_find(stage, "map"), file);
    stage_draw(stage, 0);
    stage_expect(stage, 0, 0, "0 255 0");
    stage_set(stage_find(stage, "map"), "{'min-filter':'linear'}");
    settle(stage);
    g_assert_cmpuint(stage->stats.texture_bytes, ==, side * side / 2 / 3 * 4);
    stage_expect(stage, 0, 0.3, "255 0 0");
    stage_expect(stage, 0, 0.7, "0 0 255");
}

static GBytes *make_png(guint8 alpha)
{
    g_autoptr(DioImage) image =
        dio_image_new_take(1, 1, 4, g_memdup2((guint8[]){255, 0, 0, alpha}, 4));
    return dio_image_encode_png(image, NULL);
}

static void test_damage_is_a_problem(Stage *stage)
{
    g_autoptr(GBytes) file = make_png(255), cut = g_bytes_new_from_bytes(file, 0, 44);

    stage_build(stage, NULL, WALL(""));
    embed(stage_find(stage, "map"), cut);
    settle(stage);
    settle(stage);
    stage_expect(stage, 0, 0, "255 255 255");
    g_assert_cmpuint(dio_problems_count(dio_scene_get_paging_problems(stage->scene)), ==, 1);
}

static void test_cut_jpeg_is_a_problem(Stage *stage)
{
    g_autoptr(GBytes) pattern = make_pattern();
    g_autoptr(DioImage) image = dio_image_decode(pattern, NULL);
    g_autoptr(GBytes) file = dio_image_encode_jpeg(image, 90, NULL),
                      cut = g_bytes_new_from_bytes(file, 0, g_bytes_get_size(file) / 4);

    stage_build(stage, NULL, WALL(""));
    embed(stage_find(stage, "map"), cut);
    stage->picture = capture(stage);
    stage_expect(stage, 0, 0, "128 128 128");
    g_assert_cmpuint(dio_problems_count(dio_scene_get_paging_problems(stage->scene)), ==, 1);

    /* It is listed again when the list has been emptied. */
    dio_scene_forget_pages(stage->scene);
    settle(stage);
    g_assert_cmpuint(dio_problems_count(dio_scene_get_paging_problems(stage->scene)), ==, 1);
}

/* An opaque picture leaves blending off, and with it the alpha of the vertices. */
static void test_wrong_guess_is_mended(Stage *stage)
{
    stage_set(dio_scene_get_context(stage->scene), "{'auto-transparency':true}");
    stage_build(stage, NULL,
                "['Mesh', {" QUAD_FIELDS ", 'colors':[[1,1,1,0.5],[1,1,1,0.5],[1,1,1,0.5],"
                "[1,1,1,0.5]], 'modes':{'lighting':'off', 'texture':'on'}},"
                "['Texture', {'name':'map'}]]");
    for (guint round = 0; round < 4; round++) {
        g_autoptr(GBytes) file = make_png(round % 2 ? 254 : 255);

        embed(stage_find(stage, "map"), file);
        g_clear_pointer(&stage->picture, dio_image_unref);
        if (round < 2)
            stage->picture = capture(stage);
        else
            settle(stage);
        stage_expect(stage, 0, 0, round % 2 ? "127 0 0" : "255 0 0");
    }
}

static void test_etc_decodes_as_the_driver_does(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(19);
    DioOffscreen *offscreen = dio_offscreen_new(DIO_GL_DESKTOP, NULL);
    guint32 blocks[64 * 64 / 4];
    guint8 expected[64 * 64 * 4];

    for (gsize i = 0; i < G_N_ELEMENTS(blocks); i++)
        blocks[i] = g_rand_int(random);
    for (gsize size = sizeof blocks / 2; size <= sizeof blocks; size *= 2) {
        const GLenum format =
            size == sizeof blocks ? GL_COMPRESSED_RGBA8_ETC2_EAC : GL_COMPRESSED_RGB8_ETC2;
        g_auto(DioPixels) pixels = {
            64, 64, 1, format, format, DIO_GL_UNSIGNED_BYTE, 1, g_bytes_new(blocks, size)};
        g_autoptr(GBytes) file = dio_pixels_to_file(&pixels, NULL);
        g_autoptr(DioImage) image = dio_image_decode(file, NULL);

        glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, 64, 64, 0, (GLsizei) size, blocks);
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, expected);
        g_assert_cmphex(glGetError(), ==, GL_NO_ERROR);
        g_assert_cmpmem(image->pixels, sizeof expected, expected, sizeof expected);
    }
    dio_offscreen_free(offscreen);
}

int main(int argc, char **argv)
{
    stage_init(&argc, &argv);
    stage_add("smaller-looks-the-same", test_smaller_looks_the_same);
    stage_add("whole-where-there-is-no-telling", test_whole_where_there_is_no_telling);
    stage_add("grows-in-the-background", test_grows_in_the_background);
    stage_add("stays-within-the-budget", test_stays_within_the_budget);
    stage_add("goes-with-its-picture", test_goes_with_its_picture);
    stage_add("blocks-stay-compressed", test_blocks_stay_compressed);
    stage_add("damage-is-a-problem", test_damage_is_a_problem);
    stage_add("cut-jpeg-is-a-problem", test_cut_jpeg_is_a_problem);
    stage_add("wrong-guess-is-mended", test_wrong_guess_is_mended);
    g_test_add_func("/gl/etc", test_etc_decodes_as_the_driver_does);
    return g_test_run();
}
