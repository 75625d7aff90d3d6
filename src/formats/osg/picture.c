#include "formats/osg/picture.h"

#include "formats/image/image-file.h"
#include "formats/osg/reader.h"
#include "formats/osg/writer.h"

#include <glib/gi18n-lib.h>

#define GL_UNSIGNED_BYTE 5121

/* OpenGL's pixel formats, with the DDS description of each: flags, code, bits and masks. */
static const struct {
    guint format, channels;
    guint32 dds[7];
} layouts[] = {
    {6409, 1, {0x20000, 0, 8, 0xff}},
    {6410, 2, {0x20001, 0, 16, 0xff, 0, 0, 0xff00}},
    {6407, 3, {0x40, 0, 24, 0xff, 0xff00, 0xff0000}},
    {6408, 4, {0x41, 0, 32, 0xff, 0xff00, 0xff0000, 0xff000000}},
    {6406, 1, {0x2, 0, 8, 0, 0, 0, 0xff}},
    {32992, 3, {0x40, 0, 24, 0xff0000, 0xff00, 0xff}},
    {32993, 4, {0x41, 0, 32, 0xff0000, 0xff00, 0xff, 0xff000000}},
    {33776, 0, {0x4, 0x31545844}},
    {33777, 0, {0x4, 0x31545844}},
    {33778, 0, {0x4, 0x33545844}},
    {33779, 0, {0x4, 0x35545844}},
};

typedef struct {
    double size[3], format, type, packing;
    guint8 *data;
    gsize length;
} Pixels;

/* A DDS file is these same pixels behind a header, and there is a decoder for that. */
static GBytes *wrap_as_dds(const Pixels *pixels, gsize layout)
{
    const gsize width = (gsize) CLAMP(pixels->size[0], 0, 1e6),
                height = (gsize) CLAMP(pixels->size[1], 0, 1e6);
    const gsize row = width * layouts[layout].channels,
                packing = (gsize) CLAMP(pixels->packing, 1, 8);
    const gsize stride = (row + packing - 1) / packing * packing;
    guint32 header[32] = {0x20534444, 124, 0x1007, height, width, [19] = 32};
    GByteArray *file = g_byte_array_new();

    memcpy(&header[20], layouts[layout].dds, sizeof layouts[layout].dds);
    for (gsize i = 0; i < G_N_ELEMENTS(header); i++)
        header[i] = GUINT32_TO_LE(header[i]);
    g_byte_array_append(file, (guint8 *) header, sizeof header);

    if (row == 0)
        g_byte_array_append(file, pixels->data, pixels->length);
    for (gsize y = 0; row > 0 && y < height && y * stride + row <= pixels->length; y++)
        g_byte_array_append(file, pixels->data + y * stride, row);
    return g_byte_array_free_to_bytes(file);
}

static GBytes *encode(const Pixels *pixels, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(layouts); i++) {
        if (layouts[i].format != pixels->format || pixels->type != GL_UNSIGNED_BYTE)
            continue;

        g_autoptr(GBytes) dds = wrap_as_dds(pixels, i);
        g_autoptr(DioImage) image = dio_image_decode(dds, error);
        if (!image)
            return NULL;
        return layouts[i].channels ? dio_image_encode_png(image, error) : g_steal_pointer(&dds);
    }
    dio_fail(error, DIO_ERROR_UNSUPPORTED, _("its pixel format is not supported"));
    return NULL;
}

/* The first of the strings is the largest level. */
static void read_pixels(DioOsgReader *reader, DioTexture *texture, Pixels *pixels)
{
    g_autoptr(GError) error = NULL;

    if (!dio_osg_enter(reader))
        return;

    g_autofree char *text = dio_osg_read_string(reader);
    pixels->length = 0;
    pixels->data = strlen(text) > 1 ? g_base64_decode_inplace(text, &pixels->length) : NULL;
    g_autoptr(GBytes) encoded = encode(pixels, &error);
    if (encoded)
        dio_object_set_named(texture, "data", &DIO_VALUE_ARRAY(BYTE, encoded));
    else
        dio_osg_problem(reader, _("an image in the file cannot be read: %s"), error->message);
    dio_osg_leave(reader);
}

static void read_definition(DioOsgReader *reader, DioTexture *texture)
{
    enum { FILE_NAME, SIZE, FORMAT, TYPE, PACKING, DATA, OTHER_NUMBERS, OTHER_WORD, CONTAINER };
    DioOsgLexer *lexer = &reader->lexer;
    Pixels pixels = {0};
    double *const targets[] = {[SIZE] = pixels.size, &pixels.format, &pixels.type, &pixels.packing};
    double ignored[2];

    for (int key; (key = dio_osg_words_find("FileName Size PixelFormat DataType Packing Data "
                                            "WriteHint,Origin,InternalTextureFormat,AllocationMode "
                                            "Name,DataVariance UserDataContainer",
                                            lexer->text, lexer->length)) >= 0;) {
        dio_osg_lexer_next(lexer);
        if (key == FILE_NAME || key == OTHER_WORD) {
            g_autofree char *word = dio_osg_read_string(reader);
            if (key == FILE_NAME)
                dio_object_set_named(texture, "file",
                                     &DIO_VALUE_FILE(dio_osg_find_file(reader, word)));
        } else if (key == DATA) {
            read_pixels(reader, texture, &pixels);
        } else if (key == CONTAINER) {
            dio_osg_read_obsolete(reader, NULL, NULL);
        } else {
            dio_osg_lexer_take_numbers(lexer, key == OTHER_NUMBERS ? ignored : targets[key],
                                       key == SIZE            ? 3
                                       : key == OTHER_NUMBERS ? 2
                                                              : 1);
        }
    }
}

DioTexture *dio_osg_read_image(DioOsgReader *reader)
{
    if (dio_osg_lexer_take(&reader->lexer, "ClassName"))
        g_free(dio_osg_read_string(reader));

    const guint32 id =
        dio_osg_lexer_take(&reader->lexer, "UniqueID") ? dio_osg_read_count(reader) : 0;
    DioTexture *texture = g_hash_table_lookup(reader->images, GUINT_TO_POINTER(id));
    if (!texture) {
        texture = dio_object_new(&dio_texture_type);
        dio_object_set_named(texture, "foreign-class", &DIO_VALUE_STRING(DIO_OSG_IMAGE));
        g_hash_table_insert(reader->images, GUINT_TO_POINTER(id), texture);
    }
    read_definition(reader, texture);
    return texture;
}

/* Returns whether the rest has to follow. */
static gboolean write_head(DioOsgWriter *writer, gconstpointer identity, const char *path)
{
    guint id;
    const gboolean written = dio_osg_get_id(writer, identity, &id);

    dio_osg_put_line(writer, "ClassName osg::Image");
    dio_osg_put_line(writer, "UniqueID");
    dio_osg_put_count(writer, id);
    if (written)
        return FALSE;
    dio_osg_put_line(writer, "FileName");
    dio_osg_put_path(writer, path);
    return TRUE;
}

void dio_osg_write_image_file(DioOsgWriter *writer, const char *path)
{
    if (write_head(writer, g_intern_string(path ? path : ""), path))
        dio_osg_put_line(writer, "WriteHint 2 2");
}

void dio_osg_write_image(DioOsgWriter *writer, DioTexture *texture)
{
    const DioImage *image = texture->data ? dio_texture_get_image(texture, NULL) : NULL;

    if (!image) {
        dio_osg_write_image_file(writer, texture->file);
        return;
    }
    if (!write_head(writer, image, texture->file))
        return;

    const guint format = layouts[image->channels - 1].format;
    g_autofree guint8 *packed = dio_image_pack(image);
    g_autofree char *text =
        g_base64_encode(packed, (gsize) image->width * image->height * image->channels);
    g_autofree char *properties = g_strdup_printf(
        "WriteHint 1 0 Origin 0 Size %u %u 1 InternalTextureFormat %u PixelFormat %u DataType %d "
        "Packing 1 AllocationMode 1 Data 1",
        image->width, image->height, format, format, GL_UNSIGNED_BYTE);

    dio_osg_put_line(writer, properties);
    dio_osg_put_open(writer);
    dio_osg_put_line(writer, "");
    dio_osg_put_string(writer, text);
    dio_osg_put_close(writer);
}
