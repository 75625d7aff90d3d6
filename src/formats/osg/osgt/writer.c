/* Writes .osgt. */
#include "formats/osg/osgt/reader.h"

#include "config.h"
#include "formats/osg/schema/effects.h"
#include "formats/osg/schema/encoder.h"
#include "formats/osg/schema/upgrade.h"
#include "formats/osg/text/unknown.h"

#define MATRIX_WIDTH 16
#define SCALARS_PER_LINE 4
#define BYTES_PER_LINE 16

typedef struct {
    DioOsgPrinter printer;
    DioOsgEncoder encoder;
    guint16 *effects; /* by class, once they are known */
    const DioOsgField *field;
} Writer;

static void write_steps(Writer *self, const DioOsgWire *steps, const DioOsgType *type,
                        const DioOsgValue *whole, gboolean in_block);

static void write_hex(Writer *self, double number)
{
    dio_osg_print_word(&self->printer, "0x");
    g_string_append_printf(self->printer.writing->out, "%x",
                           (guint) dio_osg_narrow(DIO_OSG_UINT32, number));
}

static void write_flags(Writer *self, const DioOsgType *type, guint32 bits)
{
    g_autoptr(GString) words = g_string_new(NULL);

    for (guint i = 0; i < type->n_words; i++) {
        const guint32 own = (guint32) type->words[i].number;

        if (own && (bits & own) == own) {
            g_string_append_printf(words, "|%s", type->words[i].word);
            bits &= ~own;
        }
    }
    if (bits || words->len == 0)
        g_string_append_printf(words, "|%d", (gint32) bits);
    dio_osg_print_word(&self->printer, words->str + 1);
}

static void write_numbers(Writer *self, const DioOsgWire *wire, const DioOsgValue *value)
{
    const DioOsgType *type = wire->type;
    const double first = dio_osg_value_number(value, 0);
    const char *word = type->scalar != DIO_OSG_BOOL ? dio_osg_type_get_word(type, first)
                       : first != 0                 ? "TRUE"
                                                    : "FALSE";

    if (word)
        dio_osg_print_word(&self->printer, word);
    else if (type->kind == DIO_OSG_TYPE_FLAGS)
        write_flags(self, type, (guint32) dio_osg_narrow(DIO_OSG_UINT32, first));
    else if (wire->is_hex)
        write_hex(self, first);
    else
        dio_osg_print_numbers(&self->printer, type->scalar, value, 0, type->width);
}

/* OpenSceneGraph reads such text up to the next space, quotes or not. */
static void write_word(Writer *self, const DioOsgValue *value)
{
    DioOsgWriting *writing = self->printer.writing;
    const char *text = dio_osg_value_text(value);
    g_autofree char *word = g_strdelimit(g_strdup(*text ? text : "_"), " \t\r\n\f\v{}\"", '_');

    if (!g_str_equal(word, text))
        dio_osg_lose_property(writing, writing->open->pdata[writing->open->len - 1],
                              self->field->property->name);
    dio_osg_print_word(&self->printer, word);
}

static void write_fields(Writer *self, DioOsgRecord *record, const DioOsgClass *klass)
{
    GPtrArray *open = self->printer.writing->open;
    guint16 *effects = &self->effects[record->klass->number];
    const DioOsgField *outer = self->field;
    guint64 written = 0;

    if (!*effects)
        *effects = dio_osg_find_effects(record->klass);

    const guint64 disturbed = dio_osg_find_disturbed(record, *effects);
    g_ptr_array_add(open, record);
    for (guint i = 0; i < klass->n_fields; i++) {
        const DioOsgField *field = &klass->fields[i];
        const guint64 bit = dio_osg_property_get_bit(field->property);
        if (!dio_osg_field_is_in(field, self->encoder.version) || written & bit)
            continue;

        g_auto(DioOsgValue) value = dio_osg_encoder_get(&self->encoder, record, field);
        const gboolean is_given = value.form != DIO_OSG_NOTHING;

        written |= bit;
        if (!is_given && !(disturbed & bit) && field->presence != DIO_OSG_PRESENCE_ALWAYS)
            continue;
        self->field = field;
        dio_osg_print_line(&self->printer, field->name);
        write_steps(self, field->wire, field->property->type,
                    is_given ? &value : dio_osg_class_get_default(record->klass, field->property),
                    FALSE);
    }
    if (dio_osg_encoder_get_unknown(&self->encoder, record))
        dio_osg_print_unknown(&self->printer, record);
    g_ptr_array_set_size(open, (int) open->len - 1);
    self->field = outer;
}

/* @record may be NULL. */
static void write_object(Writer *self, DioOsgRecord *record)
{
    guint32 id;

    dio_osg_print_word(&self->printer,
                       record ? dio_osg_encoder_get_class_name(&self->encoder, record) : "NULL");
    if (!record)
        return;

    const gboolean is_new =
        dio_osg_encoder_introduce(&self->encoder, record, DIO_OSG_AS_OBJECT, &id);
    dio_osg_print_open(&self->printer);
    dio_osg_print_line(&self->printer, "UniqueID");
    dio_osg_print_count(&self->printer, id);
    if (is_new)
        write_fields(self, record, record->klass);
    dio_osg_print_close(&self->printer);
}

static void write_named(Writer *self, const DioOsgRecord *image, const char *name)
{
    const DioOsgValue *value = dio_osg_record_get(image, name);

    dio_osg_print_line(&self->printer, name);
    dio_osg_print_numbers(&self->printer, DIO_OSG_INT32, value, 0, dio_osg_value_count(value));
}

static void write_pixels(Writer *self, const DioOsgRecord *image)
{
    static const char *const layout[] = {"Origin",        "Size",     "InternalTextureFormat",
                                         "PixelFormat",   "DataType", "Packing",
                                         "AllocationMode"};
    g_autoptr(GBytes) data = dio_osg_value_pack(dio_osg_record_get(image, "Data"), DIO_OSG_UINT8);
    const DioOsgValue *offsets = dio_osg_record_find(image, "Mipmaps");
    gsize size = 0;
    const guchar *pixels = data ? g_bytes_get_data(data, &size) : NULL;

    if (offsets)
        size = (gsize) CLAMP(dio_osg_value_number(offsets, 0), 0, (double) size);

    g_autofree char *text = g_base64_encode(pixels, size);
    for (guint i = 0; i < G_N_ELEMENTS(layout); i++)
        write_named(self, image, layout[i]);
    dio_osg_print_line(&self->printer, "Data 1");
    dio_osg_print_open(&self->printer);
    dio_osg_print_line(&self->printer, "");
    dio_osg_print_string(&self->printer, text);
    dio_osg_print_close(&self->printer);
}

static void write_image(Writer *self, DioOsgRecord *image)
{
    const DioOsgStorage storage = dio_osg_encoder_get_storage(&self->encoder, image);
    guint32 id;
    const gboolean is_new = dio_osg_encoder_introduce(&self->encoder, image, DIO_OSG_AS_IMAGE, &id);

    dio_osg_print_word(&self->printer, "ClassName");
    dio_osg_print_word(&self->printer, image->klass->name);
    dio_osg_print_line(&self->printer, "UniqueID");
    dio_osg_print_count(&self->printer, id);
    if (!is_new)
        return;

    dio_osg_print_line(&self->printer, "FileName");
    dio_osg_print_string(&self->printer, dio_osg_record_get_text(image, "FileName"));
    write_named(self, image, "WriteHint");
    dio_osg_print_count(&self->printer, storage);
    if (storage == DIO_OSG_INLINE_DATA)
        write_pixels(self, image);
    write_fields(self, image, dio_osg_class_find("osg::Object"));
}

static void write_packed(Writer *self, const DioOsgType *type, const DioOsgValue *value)
{
    dio_osg_print_list(&self->printer, type->scalar, value,
                       type->width > 1 ? type->width : SCALARS_PER_LINE);
}

static void write_array(Writer *self, DioOsgRecord *array)
{
    const DioOsgProperty *vector = dio_osg_class_find_property(array->klass, "vector");
    const DioOsgValue *value = dio_osg_record_get_value(array, vector);
    guint32 id;
    const gboolean is_new = dio_osg_encoder_introduce(&self->encoder, array, DIO_OSG_AS_SHORT, &id);

    dio_osg_print_word(&self->printer, "ArrayID");
    dio_osg_print_count(&self->printer, id);
    if (!is_new)
        return;
    dio_osg_print_word(&self->printer,
                       dio_osg_short_get_name(dio_osg_short_find_class(array->klass)));
    dio_osg_print_count(&self->printer, dio_osg_value_count(value) / vector->type->width);
    write_packed(self, vector->type, value);
}

static void write_loose_object(DioOsgPrinter *printer, const DioOsgValue *object)
{
    Writer *self = (Writer *) printer;
    DioOsgLayout layout;
    DioOsgRecord *record = dio_osg_encoder_unwrap(&self->encoder, object, &layout);

    if (layout == DIO_OSG_AS_SHORT) {
        write_array(self, record);
        return;
    }
    dio_osg_print_line(printer, "");
    if (layout == DIO_OSG_AS_IMAGE)
        write_image(self, record);
    else
        write_object(self, record);
}

static void write_characters(Writer *self, const DioOsgValue *characters)
{
    g_auto(DioOsgValue) text = dio_osg_encoder_narrow(characters);

    dio_osg_print_word(&self->printer, text.form == DIO_OSG_TEXT ? "TRUE" : "FALSE");
    if (text.form == DIO_OSG_TEXT) {
        dio_osg_print_string(&self->printer, text.text);
        return;
    }

    g_autoptr(DioOsgRecord) array = dio_osg_encoder_hold_characters(characters);
    write_array(self, array);
}

static void write_bytes(Writer *self, const DioOsgWire *wire, const DioOsgValue *bytes)
{
    const gsize count = dio_osg_value_count(bytes);

    if (wire->kind == DIO_OSG_WIRE_BYTES)
        dio_osg_print_count(&self->printer, count);
    dio_osg_print_open(&self->printer);
    for (gsize i = 0; i < count; i++) {
        if (i % BYTES_PER_LINE == 0)
            dio_osg_print_line(&self->printer, "");
        write_hex(self, dio_osg_value_number(bytes, i));
    }
    dio_osg_print_close(&self->printer);
}

static void write_list(Writer *self, const DioOsgWire *wire, const DioOsgValue *all)
{
    g_auto(DioOsgValue) list = dio_osg_encoder_filter(&self->encoder, wire, all);
    const gsize count = dio_osg_wire_count_elements(wire, &list);
    const DioOsgType *member = wire->type->members[0];
    double numbers[DIO_OSG_MAX_WIDTH];

    dio_osg_print_count(&self->printer, count);
    if (count == 0 && wire->braces != DIO_OSG_BRACES_ALWAYS)
        return;
    if (wire->is_plain && member->kind == DIO_OSG_TYPE_NUMBER && member->scalar != DIO_OSG_BOOL) {
        write_packed(self, wire->type, &list);
        return;
    }

    dio_osg_print_open(&self->printer);
    for (gsize i = 0; i < count; i++) {
        const DioOsgValue element = dio_osg_wire_get_element(wire, &list, i, numbers);

        dio_osg_print_line(&self->printer, "");
        write_steps(self, wire->inner, member, &element, FALSE);
    }
    dio_osg_print_close(&self->printer);
}

static void write_part(Writer *self, const DioOsgWire *wire, const DioOsgValue *part)
{
    DioOsgRecord *record = wire->type->holds ? dio_osg_encoder_admit(&self->encoder, part) : NULL;

    switch (wire->kind) {
    case DIO_OSG_WIRE_NUMBERS:
        write_numbers(self, wire, part);
        break;
    case DIO_OSG_WIRE_STRING:
        dio_osg_print_string(&self->printer, dio_osg_value_text(part));
        break;
    case DIO_OSG_WIRE_WORD:
        write_word(self, part);
        break;
    case DIO_OSG_WIRE_CHARACTERS:
        write_characters(self, part);
        break;
    case DIO_OSG_WIRE_LIST:
        write_list(self, wire, part);
        break;
    case DIO_OSG_WIRE_BYTES:
    case DIO_OSG_WIRE_MASK:
        write_bytes(self, wire, part);
        break;
    case DIO_OSG_WIRE_IMAGE:
        write_image(self, record);
        break;
    case DIO_OSG_WIRE_ARRAY:
        write_array(self, record);
        break;
    default:
        write_object(self, record);
    }
}

static void write_block(Writer *self, const DioOsgWire *inner, const DioOsgType *type,
                        const DioOsgValue *whole)
{
    if (inner->kind == DIO_OSG_WIRE_NUMBERS && inner->type->width == MATRIX_WIDTH) {
        const DioOsgValue matrix = dio_osg_wire_get_part(inner, type, whole);

        dio_osg_print_list(&self->printer, DIO_OSG_DOUBLE, &matrix, SCALARS_PER_LINE);
        return;
    }
    dio_osg_print_open(&self->printer);
    if (inner->kind < DIO_OSG_WIRE_LABEL)
        dio_osg_print_line(&self->printer, "");
    write_steps(self, inner, type, whole, TRUE);
    dio_osg_print_close(&self->printer);
}

/* In a block, each label starts a line. */
static void write_steps(Writer *self, const DioOsgWire *steps, const DioOsgType *type,
                        const DioOsgValue *whole, gboolean in_block)
{
    for (const DioOsgWire *wire = steps; wire; wire = wire->next) {
        if (wire->kind < DIO_OSG_WIRE_LABEL) {
            const DioOsgValue part = dio_osg_wire_get_part(wire, type, whole);

            write_part(self, wire, &part);
            in_block |= wire->type->holds || wire->kind == DIO_OSG_WIRE_LIST;
        } else if (wire->kind == DIO_OSG_WIRE_LABEL) {
            (in_block ? dio_osg_print_line : dio_osg_print_word)(&self->printer, wire->text);
        } else if (wire->kind == DIO_OSG_WIRE_SKIP) {
            g_auto(DioOsgValue) zero = dio_osg_type_new_value(wire->type);
            write_steps(self, wire->inner, wire->type, &zero, in_block);
        } else if (wire->kind == DIO_OSG_WIRE_BLOCK || wire->kind == DIO_OSG_WIRE_TEXT_BLOCK) {
            write_block(self, wire->inner, type, whole);
        } else if (wire->kind == DIO_OSG_WIRE_FLAG) {
            const gboolean is_there = dio_osg_encoder_has_part(&self->encoder, wire, type, whole);

            dio_osg_print_word(&self->printer, is_there ? "TRUE" : "FALSE");
            write_steps(self, is_there ? wire->inner : NULL, type, whole, FALSE);
        } else if (dio_osg_wire_is_there(wire, type, whole, self->encoder.version)) {
            write_steps(self, wire->inner, type, whole, in_block);
        }
    }
}

void dio_osgt_write(DioOsgWriting *writing, DioOsgRecord *root)
{
    const DioOsgValue *domains = &writing->header.domains;
    Writer self = {{writing, write_loose_object}};
    guint n_classes;

    dio_osg_class_list(&n_classes);
    self.effects = g_new0(guint16, n_classes);
    dio_osg_encoder_init(&self.encoder, writing, root, DIO_OSG_VERSION);

    dio_osg_print_line(&self.printer, dio_osg_class_is_a(root->klass, "osg::Node")
                                          ? "#Ascii Scene"
                                          : "#Ascii Object");
    dio_osg_print_line(&self.printer, "#Version");
    dio_osg_print_count(&self.printer, self.encoder.version);
    dio_osg_print_line(&self.printer, "#Generator Diorama " DIO_VERSION);
    for (gsize i = 0; i < dio_osg_value_count(domains); i++) {
        const DioOsgValue *domain = dio_osg_value_item(domains, i);

        dio_osg_print_line(&self.printer, "#CustomDomain");
        dio_osg_print_word(&self.printer, dio_osg_value_text(dio_osg_value_item(domain, 0)));
        dio_osg_print_numbers(&self.printer, DIO_OSG_INT32, dio_osg_value_item(domain, 1), 0, 1);
    }
    dio_osg_print_line(&self.printer, "\n");
    write_object(&self, dio_osg_encoder_admit(&self.encoder,
                                              &(DioOsgValue){DIO_OSG_RECORD, .record = root}));
    dio_osg_print_line(&self.printer, "");

    dio_osg_encoder_clear(&self.encoder);
    g_free(self.effects);
}
