/* Pictures, and the short notations of arrays and primitive sets. */
#include "formats/osg/osgt/reader.h"

#include "formats/osg/schema/encoder.h"
#include "formats/osg/schema/upgrade.h"

#include <glib/gi18n-lib.h>

#define MAX_LEVELS 32
#define MAX_PIXEL_SIZE 16
#define BLOCK_SIDE 4

static void read_named(DioOsgtReader *self, DioOsgRecord *record, const char *name)
{
    const DioOsgProperty *property = dio_osg_class_find_property(record->klass, name);
    DioOsgValue value = dio_osg_value_copy(dio_osg_record_get_value(record, property));

    dio_osgt_read_numbers(self, property->type,
                          value.form == DIO_OSG_NUMBER ? &value.number : value.numbers);
    dio_osg_record_set_value(record, property, value);
}

/* Fills @ends with where each of @n_levels ends, if cells of @side pixels have @size bytes. */
static void measure_levels(const DioOsgRecord *image, guint side, guint size, guint n_levels,
                           double *ends)
{
    const guint packing = (guint) CLAMP(dio_osg_record_get_number(image, "Packing"), 1, 8);
    guint64 cells[3];

    for (guint level = 0; level < n_levels; level++) {
        for (guint i = 0; i < 3; i++) {
            const double whole = dio_osg_value_number(dio_osg_record_get(image, "Size"), i);
            const guint pixels = MAX((guint) MAX(whole, 1) >> level, 1);

            cells[i] = i < 2 ? (pixels + side - 1) / side : pixels;
        }

        const guint64 row = (cells[0] * size + packing - 1) / packing * packing;
        ends[level] =
            (level ? ends[level - 1] : 0) + (double) row * (double) cells[1] * (double) cells[2];
    }
}

/* OpenSceneGraph mostly writes all levels as one string. Their sum tells how large pixels are. */
static gboolean find_levels(const DioOsgRecord *image, gsize total, guint n_levels, double *ends)
{
    static const char *const plain = "GL_ALPHA GL_RGB GL_RGBA GL_LUMINANCE GL_LUMINANCE_ALPHA";
    const char *format = dio_osg_record_get_word(image, "PixelFormat");
    const guint first_side =
        !*format || dio_osg_words_find(plain, format, strlen(format)) >= 0 ? 1 : BLOCK_SIDE;

    for (guint side = first_side; side <= BLOCK_SIDE; side *= BLOCK_SIDE) {
        for (guint size = 1; size <= MAX_PIXEL_SIZE; size++) {
            measure_levels(image, side, size, n_levels, ends);
            if (ends[n_levels - 1] == (double) total)
                return TRUE;
        }
    }
    return FALSE;
}

static void read_pixels(DioOsgtReader *self, DioOsgRecord *image)
{
    DioOsgScanner *scanner = &self->scanner;
    GString *pixels = g_string_new(NULL);
    double declared = 1, ends[MAX_LEVELS];
    guint count = 0;

    dio_osg_lexer_take_numbers(&scanner->lexer, &declared, 1);
    for (gboolean entered = dio_osg_scan_enter(scanner); entered && dio_osg_scan_more(scanner);
         dio_osg_lexer_skip(&scanner->lexer)) {
        const gsize start = pixels->len;
        int state = 0;
        guint save = 0;

        g_string_set_size(pixels, start + scanner->lexer.length / 4 * 3 + 3);
        g_string_truncate(
            pixels, start + g_base64_decode_step(scanner->lexer.text, scanner->lexer.length,
                                                 (guchar *) pixels->str + start, &state, &save));
        if (count < MAX_LEVELS)
            ends[count] = (double) pixels->len;
        count++;
    }

    guint n_levels = (guint) CLAMP(declared, 1, MAX_LEVELS);
    if (n_levels > 1 && count != n_levels && !find_levels(image, pixels->len, n_levels, ends)) {
        dio_osg_report(scanner->reading, scanner->lexer.line,
                       _("the mipmaps of this picture do not fit its size"));
        n_levels = 1;
    }

    const DioOsgValue offsets = {DIO_OSG_NUMBERS, .length = n_levels - 1, .numbers = ends};
    dio_osg_record_set(
        image, "Mipmaps",
        dio_osg_packed(DIO_OSG_UINT32, dio_osg_value_pack(&offsets, DIO_OSG_UINT32)));
    dio_osg_record_set(image, "Data",
                       dio_osg_packed(DIO_OSG_UINT8, g_string_free_to_bytes(pixels)));
}

/* It has no braces of its own, and ends at the first word that is not one of its properties. */
static void read_picture(DioOsgtReader *self, DioOsgRecord *image)
{
    const guint n_fields = dio_osg_class_find("osg::Image")->n_fields;
    DioOsgLexer *lexer = &self->scanner.lexer;
    guint64 stated = 0;

    while (!self->scanner.reading->error) {
        if (dio_osg_lexer_take(lexer, "WriteHint")) {
            read_named(self, image, "WriteHint");
            if (dio_osg_lexer_is_numeric(lexer))
                read_named(self, image, "Storage");
        } else if (dio_osg_lexer_take(lexer, "Size")) {
            read_named(self, image, "Size");
        } else if (dio_osg_lexer_take(lexer, "Data")) {
            read_pixels(self, image);
        } else if (!dio_osgt_read_property(self, image, n_fields, &stated)) {
            break;
        }
    }

    /* Text has no embedded files. */
    if (dio_osg_record_find(image, "Data"))
        dio_osg_record_set(image, "Storage", dio_osg_number(DIO_OSG_INLINE_DATA));
    else if (dio_osg_record_get_number(image, "Storage") != DIO_OSG_WRITE_OUT)
        dio_osg_record_reset(image, "Storage");
    dio_osg_record_reset(image, "AllocationMode");
    dio_osg_decoder_finish(&self->decoder, image, stated);
}

DioOsgValue dio_osgt_read_image(DioOsgtReader *self)
{
    const DioOsgClass *base = dio_osg_class_find("osg::Image");
    DioOsgScanner *scanner = &self->scanner;
    DioOsgLexer *lexer = &scanner->lexer;
    const guint line = lexer->line;

    if (dio_osg_words_find("ClassName UniqueID FileName", lexer->text, lexer->length) < 0)
        return dio_osgt_read_object(self, base);

    g_auto(DioOsgValue) name =
        dio_osg_lexer_take(lexer, "ClassName") ? dio_osg_scan_string(scanner) : dio_osg_nothing;
    const gboolean has_id = dio_osg_lexer_take(lexer, "UniqueID");
    const guint32 id = has_id ? dio_osgt_read_id(self) : 0;
    DioOsgRecord *known = has_id ? dio_osg_ids_find(&self->decoder.objects, id) : NULL;

    self->n_objects++;
    if (known && !dio_osg_lexer_is(lexer, "FileName"))
        return dio_osg_decoder_admit(&self->decoder, base, dio_osg_refer(scanner->reading, known),
                                     line);

    /* OpenSceneGraph makes a plain picture of any other class too. */
    const DioOsgClass *klass = dio_osg_class_find(dio_osg_value_text(&name));
    DioOsgRecord *image =
        dio_osg_begin(scanner->reading, dio_osg_class_extends(klass, base) ? klass : base, line);

    if (has_id && !known)
        dio_osg_ids_set(&self->decoder.objects, id, image);
    read_picture(self, image);
    dio_osg_end(scanner->reading);
    return dio_osg_object(image);
}

static void read_vector(DioOsgtReader *self, DioOsgRecord *record, double expected)
{
    const DioOsgProperty *vector = dio_osg_class_find_property(record->klass, "vector");

    dio_osg_record_set_value(record, vector,
                             dio_osg_scan_list(&self->scanner, vector->type->scalar,
                                               vector->type->width,
                                               (gsize) CLAMP(expected, 0, G_MAXINT32)));
}

/* Opens a record of the class at the token, or returns NULL. */
static DioOsgRecord *begin_short(DioOsgtReader *self, gboolean is_array)
{
    DioOsgLexer *lexer = &self->scanner.lexer;
    const int number = dio_osg_short_find_name(lexer->text, lexer->length);

    if (number < 0 || (number < DIO_OSG_FIRST_PRIMITIVES) != is_array)
        return NULL;

    DioOsgRecord *record = dio_osg_begin(self->scanner.reading,
                                         dio_osg_short_get_class((guint32) number), lexer->line);
    dio_osg_lexer_next(lexer);
    self->n_objects++;
    return record;
}

DioOsgValue dio_osgt_read_array(DioOsgtReader *self)
{
    DioOsgScanner *scanner = &self->scanner;
    const gboolean has_id = dio_osg_lexer_take(&scanner->lexer, "ArrayID");
    const guint32 id = has_id ? dio_osgt_read_id(self) : 0;
    DioOsgRecord *known = has_id ? dio_osg_ids_find(&self->decoder.arrays, id) : NULL;
    DioOsgRecord *array = begin_short(self, TRUE);

    if (array) {
        if (has_id && !known)
            dio_osg_ids_set(&self->decoder.arrays, id, array);
        read_vector(self, array, 0);
        dio_osg_end(scanner->reading);
        return dio_osg_object(array);
    }
    if (!has_id)
        return dio_osgt_read_object(self, dio_osg_class_find("osg::Array"));
    if (known)
        return dio_osg_refer(scanner->reading, known);

    g_autofree char *word = g_strndup(scanner->lexer.text, scanner->lexer.length);
    if (g_str_has_suffix(word, "Array")) {
        dio_osg_report_bad_word(scanner);
        dio_osg_lexer_next(&scanner->lexer);
        if (dio_osg_scan_enter(scanner))
            dio_osg_scan_leave(scanner);
    } else if (scanner->lexer.token != DIO_TOKEN_END) {
        g_autofree char *number = g_strdup_printf("%u", id);
        dio_osg_report_dangling(scanner, number);
    }
    return dio_osg_nothing;
}

static void set_count(DioOsgRecord *set, const char *name, double number)
{
    if (dio_osg_class_find_property(set->klass, name))
        dio_osg_record_set(set, name, dio_osg_number(dio_osg_narrow(DIO_OSG_INT32, number)));
}

DioOsgValue dio_osgt_read_primitives(DioOsgtReader *self, const DioOsgClass *holds)
{
    DioOsgRecord *set = begin_short(self, FALSE);

    if (!set)
        return dio_osgt_read_object(self, holds);
    read_named(self, set, "Mode");

    /* How many numbers there are tells whether one is that of the instances. */
    const gsize n_own = dio_osg_class_find_property(set->klass, "First") ? 2 : 1;
    const gboolean is_early = self->version > 0 && self->version <= DIO_OSG_LAST_WITHOUT_INSTANCES;
    double numbers[3] = {0};
    const gsize count = dio_osg_lexer_take_numbers(&self->scanner.lexer, numbers, n_own + 1);
    const double *own = numbers + (count > n_own && !is_early);

    if (count > n_own)
        set_count(set, "NumInstances", numbers[is_early ? n_own : 0]);
    set_count(set, "First", own[0]);
    set_count(set, "Count", own[n_own - 1]);
    if (dio_osg_class_find_property(set->klass, "vector"))
        read_vector(self, set, own[n_own - 1]);
    else if (count < n_own)
        dio_osg_report_not_a_number(&self->scanner);
    dio_osg_end(self->scanner.reading);
    return dio_osg_object(set);
}
