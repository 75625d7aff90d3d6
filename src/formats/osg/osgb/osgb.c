/* OpenSceneGraph's binary syntax. */
#include "formats/osg/osgb/reader.h"

#include "formats/osg/schema/encoder.h"

#include <glib/gi18n-lib.h>

static gboolean has_magic(const guint8 *start, gboolean swapped)
{
    guint32 words[2];

    memcpy(words, start, sizeof words);
    if (swapped)
        dio_osg_swap_bytes(words, sizeof *words, G_N_ELEMENTS(words));
    return words[0] == DIO_OSGB_MAGIC_LOW && words[1] == DIO_OSGB_MAGIC_HIGH;
}

static gboolean recognizes(const guint8 *start, gsize length)
{
    return length >= 2 * sizeof(guint32) && (has_magic(start, FALSE) || has_magic(start, TRUE));
}

static void read_domains(DioOsgbReader *self)
{
    const guint32 count = dio_osg_input_count(&self->input, 2 * sizeof(guint32));

    for (guint32 i = 0; i < count && !self->reading->error; i++) {
        DioOsgValue domain[2] = {dio_osg_input_text(&self->input)};

        domain[1] = dio_osg_number(dio_osg_input_number(&self->input, DIO_OSG_INT32));
        dio_osg_list_add(&self->reading->header.domains, dio_osg_list(domain, 2));
    }
}

static void read_compressor(DioOsgbReader *self)
{
    const gint64 place = dio_osgb_tell(self);
    g_auto(DioOsgValue) name = dio_osg_input_text(&self->input);

    if (g_str_equal(name.text, "zlib")) {
        self->reading->header.compressed = TRUE;
        dio_osg_input_inflate(&self->input);
    } else if (g_str_equal(name.text, "null")) {
        dio_osg_input_count(&self->input, 1);
    } else if (!g_str_equal(name.text, "0")) {
        dio_osg_refuse(self->reading, DIO_ERROR_UNSUPPORTED, place,
                       _("the compressor “%.40s” is not supported"), name.text);
    }
}

/* Returns what the file holds. */
static guint32 read_header(DioOsgbReader *self)
{
    DioOsgInput *input = &self->input;
    DioOsgHeader *header = &self->reading->header;
    const guint8 *magic = dio_osg_input_take(input, 2 * sizeof(guint32));

    if (!recognizes(magic, 2 * sizeof(guint32)))
        dio_osg_refuse(self->reading, DIO_ERROR_SYNTAX, 0, _("not an OpenSceneGraph binary file"));
    input->swap = has_magic(magic, TRUE);
    header->big_endian = input->swap != (G_BYTE_ORDER == G_BIG_ENDIAN);

    const guint32 content = dio_osg_input_u32(input);
    const gint64 place = dio_osgb_tell(self);
    self->version = header->version = dio_osg_input_u32(input);
    if (self->version < DIO_OSGB_FIRST_VERSION || self->version > DIO_OSGB_LAST_VERSION)
        dio_osg_refuse(self->reading, DIO_ERROR_UNSUPPORTED, place,
                       _("version %u is not supported, only %u to %u"), self->version,
                       DIO_OSGB_FIRST_VERSION, DIO_OSGB_LAST_VERSION);

    const guint32 attributes = dio_osg_input_u32(input);
    if (attributes & DIO_OSGB_HAS_SIZES)
        self->size_size = self->version > DIO_OSG_LAST_WITH_SHORT_SIZES ? 8 : 4;
    if (attributes & DIO_OSGB_HAS_DOMAINS)
        read_domains(self);
    read_compressor(self);
    if (attributes & DIO_OSGB_HAS_SCHEMA)
        dio_osgb_read_schema(self);
    return content;
}

static void read_file(DioOsgReading *reading)
{
    DioOsgbReader self = {.reading = reading};
    guint n_classes;

    dio_osg_class_list(&n_classes);
    self.plans = g_new0(DioOsgbPlan *, n_classes);
    dio_osg_input_init(&self.input, reading);
    dio_osg_decoder_init(&self.decoder, reading);

    const guint32 content = read_header(&self);
    self.end = self.input.limit;

    const DioOsgValue root = content == DIO_OSGB_IMAGE
                                 ? dio_osgb_read_image(&self)
                                 : dio_osgb_read_object(&self, content == DIO_OSGB_SCENE
                                                                   ? dio_osg_class_find("osg::Node")
                                                                   : NULL);
    if (root.form != DIO_OSG_NOTHING)
        dio_osg_list_add(&reading->roots, root);
    if (!dio_osg_input_is_at_end(&self.input) && !reading->error)
        dio_osg_report(reading, dio_osgb_tell(&self), _("what follows the scene was left out"));

    dio_osgb_clear_plans(&self);
    dio_osg_decoder_clear(&self.decoder);
    dio_osg_input_clear(&self.input);
}

const DioOsgSyntax dio_osg_osgb_syntax = {".osgb", TRUE, recognizes, read_file, dio_osgb_write};
