/* Writes .osgb. */
#include "formats/osg/osgb/reader.h"

#include "formats/osg/binary/output.h"
#include "formats/osg/schema/encoder.h"
#include "formats/osg/schema/upgrade.h"

#include <stdlib.h>

#define NEW_AND_DELETE 1

typedef struct {
    DioOsgEncoder encoder;
    DioOsgOutput output;
    guint size_size; /* of the size before a block */
} Writer;

static void write_steps(Writer *self, const DioOsgWire *steps, const DioOsgType *type,
                        const DioOsgValue *whole);

/* Returns where the block starts. */
static gsize open_block(Writer *self)
{
    static const guint64 unknown;
    const gsize start = self->output.bytes->len;

    dio_osg_output_elements(&self->output, &unknown, 1, self->size_size);
    return start;
}

static void close_block(Writer *self, gsize start)
{
    const guint64 wide = self->output.bytes->len - start;
    const guint32 narrow = (guint32) wide;
    char *size = self->output.bytes->str + start;

    memcpy(size, self->size_size == sizeof wide ? (gconstpointer) &wide : &narrow, self->size_size);
    if (self->output.swap)
        dio_osg_swap_bytes(size, self->size_size, 1);
}

static void write_text(Writer *self, const DioOsgValue *text)
{
    dio_osg_output_text(&self->output, dio_osg_value_text(text), text->length);
}

static void write_packed(Writer *self, const DioOsgType *type, const DioOsgValue *value,
                         gboolean in_block)
{
    dio_osg_output_u32(&self->output, (guint32) (dio_osg_value_count(value) / type->width));

    const gsize start = in_block ? open_block(self) : 0;
    dio_osg_output_packed(&self->output, type->scalar, value);
    if (in_block)
        close_block(self, start);
}

/* Writes those of the numeric properties @names that the class has. They end with NULL. */
static void write_named(Writer *self, const DioOsgRecord *record, const char *const *names)
{
    for (; *names; names++) {
        const DioOsgProperty *property = dio_osg_class_find_property(record->klass, *names);
        if (!property)
            continue;

        const DioOsgValue *value = dio_osg_record_get_value(record, property);
        if (property->type->form == DIO_OSG_PACKED)
            write_packed(self, property->type, value, g_str_equal(*names, "vector"));
        else
            dio_osg_output_packed(&self->output, property->type->scalar, value);
    }
}

/* Writes at most @count of the fields that @klass has in this version. */
static void write_fields(Writer *self, const DioOsgRecord *record, const DioOsgClass *klass,
                         gsize count)
{
    for (guint i = 0; i < klass->n_fields; i++) {
        const DioOsgField *field = &klass->fields[i];
        if (!dio_osg_field_is_in(field, self->encoder.version))
            continue;

        g_auto(DioOsgValue) value = dio_osg_encoder_get(&self->encoder, record, field);
        const gboolean is_given = value.form != DIO_OSG_NOTHING;

        if (count == 0) {
            if (is_given)
                dio_osg_lose_property(self->encoder.writing, record, field->property->name);
            continue;
        }
        count--;
        if (dio_osgb_has_presence(field, self->encoder.version)) {
            const gboolean is_there = is_given || field->presence == DIO_OSG_PRESENCE_ALWAYS;

            dio_osg_output_u8(&self->output, (guint8) is_there);
            if (!is_there)
                continue;
        }
        write_steps(self, field->wire, field->property->type,
                    is_given ? &value : dio_osg_class_get_default(record->klass, field->property));
    }
}

static void write_image(Writer *self, DioOsgRecord *image)
{
    static const char *const layout[] = {
        "Origin", "Size", "InternalTextureFormat", "PixelFormat", "DataType", "Packing", NULL};
    const DioOsgStorage storage = dio_osg_encoder_get_storage(&self->encoder, image);
    GPtrArray *open = self->encoder.writing->open;
    guint32 id;
    const gboolean is_new = dio_osg_encoder_introduce(&self->encoder, image, DIO_OSG_AS_IMAGE, &id);

    if (self->encoder.version > DIO_OSG_LAST_WITHOUT_IMAGE_CLASS)
        dio_osg_output_text(&self->output, image->klass->name, -1);
    dio_osg_output_u32(&self->output, id);
    if (!is_new)
        return;

    write_text(self, dio_osg_record_get(image, "FileName"));
    write_named(self, image, (const char *[]){"WriteHint", NULL});
    dio_osg_output_u32(&self->output, storage);
    if (storage == DIO_OSG_INLINE_DATA) {
        write_named(self, image, layout);
        dio_osg_output_u32(&self->output, NEW_AND_DELETE);
        write_named(self, image, (const char *[]){"Data", "Mipmaps", NULL});
    } else if (storage == DIO_OSG_INLINE_FILE) {
        write_named(self, image, (const char *[]){"File", NULL});
    }
    g_ptr_array_add(open, image);
    write_fields(self, image, dio_osg_class_find("osg::Object"), G_MAXSIZE);
    g_ptr_array_set_size(open, (int) open->len - 1);
}

static void write_array(Writer *self, DioOsgRecord *array)
{
    guint32 id;
    const gboolean is_new = dio_osg_encoder_introduce(&self->encoder, array, DIO_OSG_AS_SHORT, &id);

    dio_osg_output_u32(&self->output, id);
    if (is_new) {
        dio_osg_output_u32(&self->output, (guint32) dio_osg_short_find_class(array->klass));
        write_named(self, array, (const char *[]){"vector", NULL});
    }
}

static void write_primitives(Writer *self, DioOsgRecord *set)
{
    const gboolean has_instances = self->encoder.version > DIO_OSG_LAST_WITHOUT_INSTANCES;
    guint32 unused;

    dio_osg_encoder_introduce(&self->encoder, set, DIO_OSG_AS_SHORT, &unused);
    dio_osg_output_u32(&self->output, (guint32) dio_osg_short_find_class(set->klass));
    write_named(self, set, (const char *[]){"Mode", has_instances ? "NumInstances" : NULL, NULL});
    write_named(self, set, (const char *[]){"First", "Count", "vector", NULL});
}

static void write_object(Writer *self, DioOsgRecord *record);

static void write_unknown(Writer *self, const DioOsgValue *unknown)
{
    for (guint i = 1; i < unknown->length; i++) {
        DioOsgLayout layout;

        if (unknown->items[i].form == DIO_OSG_PACKED) {
            dio_osg_output_packed(&self->output, DIO_OSG_UINT8, &unknown->items[i]);
            continue;
        }

        DioOsgRecord *record = dio_osg_encoder_unwrap(&self->encoder, &unknown->items[i], &layout);
        if (layout == DIO_OSG_AS_IMAGE)
            write_image(self, record);
        else
            write_object(self, record);
    }
}

/* @record may be NULL. */
static void write_object(Writer *self, DioOsgRecord *record)
{
    GPtrArray *open = self->encoder.writing->open;
    guint32 id;

    dio_osg_output_text(&self->output,
                        record ? dio_osg_encoder_get_class_name(&self->encoder, record) : "NULL",
                        -1);
    if (!record)
        return;

    const gsize start = open_block(self);
    const gboolean is_new =
        dio_osg_encoder_introduce(&self->encoder, record, DIO_OSG_AS_OBJECT, &id);

    dio_osg_output_u32(&self->output, id);
    if (is_new) {
        const DioOsgValue *unknown = dio_osg_encoder_get_unknown(&self->encoder, record);

        g_ptr_array_add(open, record);
        write_fields(self, record, record->klass,
                     unknown ? strtoul(strrchr(unknown->items[0].text, ' '), NULL, 10) : G_MAXSIZE);
        if (unknown)
            write_unknown(self, unknown);
        g_ptr_array_set_size(open, (int) open->len - 1);
    }
    close_block(self, start);
}

static void write_characters(Writer *self, const DioOsgValue *characters)
{
    g_auto(DioOsgValue) text = dio_osg_encoder_narrow(characters);

    dio_osg_output_u8(&self->output, text.form == DIO_OSG_TEXT);
    if (text.form == DIO_OSG_TEXT) {
        write_text(self, &text);
        return;
    }

    g_autoptr(DioOsgRecord) array = dio_osg_encoder_hold_characters(characters);
    write_array(self, array);
}

static void write_list(Writer *self, const DioOsgWire *wire, const DioOsgValue *all)
{
    g_auto(DioOsgValue) list = dio_osg_encoder_filter(&self->encoder, wire, all);
    const gsize count = dio_osg_wire_count_elements(wire, &list);
    const gboolean in_block = wire->braces == DIO_OSG_BRACES_ALWAYS ||
                              (wire->braces == DIO_OSG_BRACES_UNLESS_EMPTY && count > 0);
    double numbers[DIO_OSG_MAX_WIDTH];

    if (wire->is_plain) {
        write_packed(self, wire->type, &list, in_block);
        return;
    }
    dio_osg_output_u32(&self->output, (guint32) count);

    const gsize start = in_block ? open_block(self) : 0;
    for (gsize i = 0; i < count; i++) {
        const DioOsgValue element = dio_osg_wire_get_element(wire, &list, i, numbers);
        write_steps(self, wire->inner, wire->type->members[0], &element);
    }
    if (in_block)
        close_block(self, start);
}

static void write_part(Writer *self, const DioOsgWire *wire, const DioOsgValue *part)
{
    DioOsgRecord *record = wire->type->holds ? dio_osg_encoder_admit(&self->encoder, part) : NULL;

    if (wire->kind == DIO_OSG_WIRE_NUMBERS) {
        for (guint i = 0; i < wire->type->width; i++)
            dio_osg_output_number(&self->output, wire->type->scalar, dio_osg_value_number(part, i));
    } else if (wire->type->form == DIO_OSG_TEXT) {
        write_text(self, part);
    } else if (wire->kind == DIO_OSG_WIRE_LIST) {
        write_list(self, wire, part);
    } else if (wire->kind == DIO_OSG_WIRE_CHARACTERS) {
        write_characters(self, part);
    } else if (wire->type->form == DIO_OSG_PACKED) {
        write_packed(self, wire->type, part, FALSE);
    } else if (wire->kind == DIO_OSG_WIRE_IMAGE) {
        write_image(self, record);
    } else if (wire->kind == DIO_OSG_WIRE_ARRAY) {
        write_array(self, record);
    } else if (wire->kind == DIO_OSG_WIRE_PRIMITIVES &&
               self->encoder.version < DIO_OSG_VERSION_ARRAY_OBJECTS) {
        write_primitives(self, record);
    } else {
        write_object(self, record);
    }
}

static void write_steps(Writer *self, const DioOsgWire *steps, const DioOsgType *type,
                        const DioOsgValue *whole)
{
    for (const DioOsgWire *wire = steps; wire; wire = wire->next) {
        if (wire->kind < DIO_OSG_WIRE_LABEL) {
            const DioOsgValue part = dio_osg_wire_get_part(wire, type, whole);
            write_part(self, wire, &part);
        } else if (wire->kind == DIO_OSG_WIRE_SKIP) {
            g_auto(DioOsgValue) zero = dio_osg_type_new_value(wire->type);
            write_steps(self, wire->inner, wire->type, &zero);
        } else if (wire->kind == DIO_OSG_WIRE_BLOCK) {
            const gsize start = open_block(self);
            write_steps(self, wire->inner, type, whole);
            close_block(self, start);
        } else if (wire->kind == DIO_OSG_WIRE_FLAG) {
            const gboolean is_there = dio_osg_encoder_has_part(&self->encoder, wire, type, whole);
            dio_osg_output_u8(&self->output, (guint8) is_there);
            write_steps(self, is_there ? wire->inner : NULL, type, whole);
        } else if (wire->kind != DIO_OSG_WIRE_TEXT_ONLY &&
                   dio_osg_wire_is_there(wire, type, whole, self->encoder.version)) {
            write_steps(self, wire->inner, type, whole);
        }
    }
}

static void write_header(Writer *self, const DioOsgHeader *header, const DioOsgRecord *root)
{
    const guint32 n_domains = (guint32) dio_osg_value_count(&header->domains);
    DioOsgOutput *output = &self->output;

    dio_osg_output_u32(output, DIO_OSGB_MAGIC_LOW);
    dio_osg_output_u32(output, DIO_OSGB_MAGIC_HIGH);
    dio_osg_output_u32(output, dio_osg_class_is_a(root->klass, "osg::Node") ? DIO_OSGB_SCENE
                                                                            : DIO_OSGB_OBJECT);
    dio_osg_output_u32(output, self->encoder.version);
    dio_osg_output_u32(output, (n_domains ? DIO_OSGB_HAS_DOMAINS : 0) |
                                   (self->size_size ? DIO_OSGB_HAS_SIZES : 0));
    if (n_domains)
        dio_osg_output_u32(output, n_domains);
    for (guint32 i = 0; i < n_domains; i++) {
        const DioOsgValue *domain = dio_osg_value_item(&header->domains, i);

        write_text(self, dio_osg_value_item(domain, 0));
        dio_osg_output_number(output, DIO_OSG_INT32,
                              dio_osg_value_number(dio_osg_value_item(domain, 1), 0));
    }
    dio_osg_output_text(output, header->compressed ? "zlib" : "0", -1);
}

void dio_osgb_write(DioOsgWriting *writing, DioOsgRecord *root)
{
    const DioOsgHeader *header = &writing->header;
    Writer self = {.output = {writing->out, !header->big_endian == (G_BYTE_ORDER == G_BIG_ENDIAN)}};
    const gboolean is_known =
        header->version >= DIO_OSGB_FIRST_VERSION && header->version <= DIO_OSGB_LAST_VERSION;

    dio_osg_encoder_init(&self.encoder, writing, root,
                         is_known ? header->version : DIO_OSG_VERSION);
    if (self.encoder.version >= DIO_OSG_FIRST_WITH_SIZES)
        self.size_size = self.encoder.version > DIO_OSG_LAST_WITH_SHORT_SIZES ? 8 : 4;
    write_header(&self, header, root);

    const gsize start = writing->out->len;
    write_object(&self, dio_osg_encoder_admit(&self.encoder,
                                              &(DioOsgValue){DIO_OSG_RECORD, .record = root}));
    if (header->compressed)
        dio_osg_output_deflate(&self.output, start);
    dio_osg_encoder_clear(&self.encoder);
}
