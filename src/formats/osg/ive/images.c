/* Pictures, which stay as the file has them: pixels, an embedded file, or a name. */
#include "formats/osg/ive/ive.h"

#include "core/limits.h"

#define IMAGE_TAG 0x7
#define SEQUENCE_TAG 0x32
#define FIRST_WITH_TAGS 29

typedef enum {
    MODE_NAME,
    MODE_PIXELS,
    MODE_FILE,
    MODE_ENCODED, /* a file that was made for the purpose, and is named by its extension */
} Mode;

static DioOsgValue read_external(DioIveReader *self)
{
    g_auto(DioOsgValue) name = dio_osg_input_text(&self->input);
    DioOsgRecord *known = g_hash_table_lookup(self->images, name.text);

    if (known)
        return dio_osg_refer(self->reading, known);
    if (name.length == 0)
        return dio_osg_nothing;

    const DioOsgValue image =
        dio_ive_wrap(self, "osg::Image", "FileName", dio_osg_value_copy(&name));
    g_hash_table_insert(self->images, g_strdup(name.text), dio_osg_record_ref(image.record));
    return image;
}

static DioOsgValue read_embedded(DioIveReader *self)
{
    g_autoptr(DioOsgRecord) image = dio_ive_begin(self, "osg::Image");

    dio_ive_read_into(self, image, "FileName", "s");
    dio_ive_read_into(self, image, "File", "[C]");
    dio_osg_record_set_word(image, "Storage", "INLINE_FILE");

    const gboolean has_bytes = dio_osg_record_find(image, "File") != NULL;
    dio_osg_end(self->reading);
    return dio_osg_object(has_bytes ? g_steal_pointer(&image) : NULL);
}

static DioOsgValue read_in_mode(DioIveReader *self, guint8 mode)
{
    if (mode == MODE_NAME)
        return read_external(self);
    if (mode == MODE_PIXELS)
        return dio_ive_read(self, "?osg::Image");
    if (mode > MODE_ENCODED)
        dio_ive_refuse_code(self, mode, 1);
    return read_embedded(self);
}

static DioOsgValue read_image(DioIveReader *self, DioOsgRecord *record)
{
    if (self->plans.version >= FIRST_WITH_TAGS) {
        if (dio_osg_input_peek_u32(&self->input) == SEQUENCE_TAG)
            return dio_ive_read(self, "osg::ImageSequence");
        return dio_ive_read(self, "#7 !plain-image");
    }
    return dio_ive_read(self, "!plain-image");
}

static DioOsgValue read_plain_image(DioIveReader *self, DioOsgRecord *record)
{
    return read_in_mode(self, dio_osg_input_u8(&self->input));
}

static Mode choose_mode(const DioOsgRecord *image)
{
    const gboolean has_name = dio_osg_record_find(image, "FileName") != NULL;
    const char *storage = dio_osg_record_get_word(image, "Storage");

    /* OpenSceneGraph finds the decoder of an embedded file by its name. */
    if (has_name && g_str_equal(storage, "INLINE_FILE") && dio_osg_record_find(image, "File"))
        return MODE_FILE;
    return has_name && !g_str_equal(storage, "INLINE_DATA") ? MODE_NAME : MODE_PIXELS;
}

static gboolean write_plain_image(DioIveWriter *self, const DioOsgRecord *record,
                                  const DioOsgValue *value)
{
    const DioOsgClass *plain = dio_osg_class_find("osg::Image");
    const DioOsgRecord *given = dio_osg_value_record(value);

    if (!given || !dio_osg_class_extends(given->klass, plain)) {
        dio_osg_output_u8(&self->output, MODE_PIXELS);
        dio_osg_output_u8(&self->output, FALSE);
        return value->form == DIO_OSG_NOTHING;
    }

    g_auto(DioOsgValue) image = dio_osg_object(dio_osg_record_recast(given, plain));
    const Mode mode = choose_mode(given);
    if (given->klass != plain || dio_osg_record_find(given, "Class"))
        dio_osg_lose_property(self->writing, given, NULL);
    dio_osg_record_reset(image.record, "Class");
    dio_osg_output_u8(&self->output, mode);
    if (mode == MODE_PIXELS)
        return dio_ive_write(self, "?osg::Image", &image);

    dio_ive_write_from(self, given, "FileName", "s");
    if (mode == MODE_FILE)
        dio_ive_write_from(self, given, "File", "[C]");
    /* Decoding the file gives these again. */
    dio_ive_lose_others(self, image.record,
                        " FileName File Storage WriteHint AllocationMode BufferObject Size Origin"
                        " InternalTextureFormat PixelFormat DataType Packing RowLength ");
    return TRUE;
}

static gboolean write_image(DioIveWriter *self, const DioOsgRecord *record,
                            const DioOsgValue *value)
{
    if (self->plans.version >= FIRST_WITH_TAGS) {
        /* The frames of a sequence are never sequences themselves. */
        if (!dio_osg_class_is_a(record->klass, "osg::Image") &&
            dio_ive_can_write(self, "osg::ImageSequence", value))
            return dio_ive_write(self, "osg::ImageSequence", value);
        dio_osg_output_u32(&self->output, IMAGE_TAG);
    }
    return write_plain_image(self, record, value);
}

static DioOsgValue read_pixels(DioIveReader *self, DioOsgRecord *record)
{
    dio_osg_record_set_word(record, "Storage", "INLINE_DATA");
    return dio_ive_read(self, "?[C]");
}

static gboolean write_pixels(DioIveWriter *self, const DioOsgRecord *record,
                             const DioOsgValue *value)
{
    return dio_ive_write(self, "?[C]", dio_osg_value_count(value) ? value : &dio_osg_nothing);
}

/* A sequence has either names or pictures. */
static DioOsgValue read_frames(DioIveReader *self, DioOsgRecord *record)
{
    return dio_osg_record_find(record, "FileNames") ? dio_osg_nothing
                                                    : dio_ive_read(self, "[!image]");
}

static gboolean write_images(DioIveWriter *self, const DioOsgRecord *record,
                             const DioOsgValue *images, gsize count)
{
    gboolean is_exact = TRUE;

    for (gsize i = 0; i < count; i++)
        is_exact &= write_image(self, record, dio_osg_value_item(images, i));
    return is_exact;
}

static gboolean write_frames(DioIveWriter *self, const DioOsgRecord *record,
                             const DioOsgValue *value)
{
    if (dio_osg_record_find(record, "FileNames"))
        return value->length == 0;
    dio_osg_output_u32(&self->output, value->length);
    return write_images(self, record, value, value->length);
}

/* The depth of a Texture2DArray is also the count of its pictures. */
static DioOsgValue read_layers(DioIveReader *self, DioOsgRecord *record)
{
    const guint32 depth = dio_osg_input_count(&self->input, 2);
    DioOsgValue images = {DIO_OSG_LIST};

    dio_osg_input_u32(&self->input); /* the number of mipmap levels that it last had */
    dio_osg_record_set(record, "TextureDepth", dio_osg_number(depth));
    while (images.length < depth && !self->reading->error)
        dio_osg_list_add(&images, read_image(self, record));
    while (images.length > 0 && images.items[images.length - 1].form == DIO_OSG_NOTHING)
        images.length--;
    return images;
}

static gboolean write_layers(DioIveWriter *self, const DioOsgRecord *record,
                             const DioOsgValue *value)
{
    const double declared = dio_osg_record_get_number(record, "TextureDepth");
    const guint32 depth = MAX(value->length, (guint32) CLAMP(declared, 0, DIO_MAX_IMAGE_SIDE));

    if (declared != 0 && declared != depth)
        dio_osg_lose_property(self->writing, record, "TextureDepth");
    dio_osg_output_u32(&self->output, depth);
    dio_osg_output_u32(&self->output, 0);
    return write_images(self, record, value, depth);
}

/* One mode stood before all six. */
static DioOsgValue read_old_faces(DioIveReader *self, DioOsgRecord *record)
{
    static const char *const faces[] = {"PosX", "NegX", "PosY", "NegY", "PosZ", "NegZ"};
    const guint8 mode = dio_osg_input_u8(&self->input);

    for (gsize i = 0; i < G_N_ELEMENTS(faces); i++)
        dio_osg_record_set(record, faces[i], read_in_mode(self, mode));
    return dio_osg_nothing;
}

/* A texture gets its size from its picture. */
static gboolean write_side(DioIveWriter *self, const DioOsgRecord *record, const DioOsgValue *value)
{
    return value->number == 0 || dio_osg_record_get_record(record, "Image");
}

/* A layer has the name of its picture. A volume does not load one that it only names. */
static DioOsgValue read_layer_image(DioIveReader *self, DioOsgRecord *record)
{
    const guint8 mode = dio_osg_input_u8(&self->input);
    DioOsgValue image = read_in_mode(self, mode);

    if (image.form == DIO_OSG_RECORD)
        dio_osg_record_set(record, "FileName",
                           dio_osg_value_copy(dio_osg_record_get(image.record, "FileName")));
    if (mode == MODE_NAME && dio_osg_class_is_a(record->klass, "osgVolume::Layer"))
        dio_osg_value_clear(&image);
    return image;
}

static gboolean write_layer_image(DioIveWriter *self, const DioOsgRecord *record,
                                  const DioOsgValue *value)
{
    const DioOsgValue *name = dio_osg_record_find(record, "FileName");
    const DioOsgRecord *image = dio_osg_value_record(value);

    if (!image) {
        dio_osg_output_u8(&self->output, MODE_NAME);
        dio_ive_write_from(self, record, "FileName", "s");
        return value->form == DIO_OSG_NOTHING;
    }
    if (name && !dio_osg_value_equal(name, dio_osg_record_get(image, "FileName")))
        dio_osg_lose_property(self->writing, record, "FileName");
    return write_plain_image(self, record, value) &&
           !(choose_mode(image) == MODE_NAME &&
             dio_osg_class_is_a(record->klass, "osgVolume::Layer"));
}

/* OpenSceneGraph writes SpecularHighlights with the tag of AnisotropicLighting, and so cannot read
 * it again. Only the latter goes on with a picture. */
static DioOsgValue read_lighting(DioIveReader *self, DioOsgRecord *record)
{
    const guint32 next = dio_osg_input_peek_u32(&self->input);

    if (self->plans.version >= FIRST_WITH_TAGS && next != IMAGE_TAG && next != SEQUENCE_TAG) {
        record->klass = dio_osg_class_find("osgFX::SpecularHighlights");
        dio_ive_read_into(self, record, "LightNumber", "i");
        dio_ive_read_into(self, record, "TextureUnit", "i");
        dio_ive_read_into(self, record, "SpecularColor", "f4");
        dio_ive_read_into(self, record, "SpecularExponent", "f");
        return dio_osg_nothing;
    }

    /* One with no name is the map that the effect makes for itself. */
    g_auto(DioOsgValue) map = read_image(self, record);
    dio_ive_read_into(self, record, "LightNumber", "i");
    return dio_osg_value_copy(
        map.form == DIO_OSG_RECORD ? dio_osg_record_get(map.record, "FileName") : &dio_osg_nothing);
}

/* Without a name, the effect is left with no map instead of its own. */
static gboolean write_lighting(DioIveWriter *self, const DioOsgRecord *record,
                               const DioOsgValue *value)
{
    if (self->plans.version >= FIRST_WITH_TAGS)
        dio_osg_output_u32(&self->output, IMAGE_TAG);
    dio_osg_output_u8(&self->output, MODE_NAME);
    dio_ive_write(self, "s", value);
    dio_ive_write_from(self, record, "LightNumber", "i");
    return value->length > 0;
}

const DioIveHook dio_ive_image_hooks[] = {
    {"image", read_image, write_image},
    {"plain-image", read_plain_image, write_plain_image},
    {"pixels", read_pixels, write_pixels},
    {"frames", read_frames, write_frames},
    {"layers", read_layers, write_layers},
    {"old-faces", read_old_faces},
    {"side", NULL, write_side},
    {"layer-image", read_layer_image, write_layer_image},
    {"lighting", read_lighting, write_lighting},
    {NULL},
};
