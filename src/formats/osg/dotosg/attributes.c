/* The oddities of attributes: the two sides of materials and polygon modes, and pictures. */
#include "formats/osg/dotosg/read.h"
#include "formats/osg/dotosg/write.h"

#include <glib/gi18n-lib.h>

enum { NOTE_FACE, NOTE_TURN }; /* of a material's last colour */
typedef enum { FRONT, BACK, BOTH } Face;

/* OpenSceneGraph tries ambient, diffuse, specular, emission and ambient again, round and round.
 * Within one round, a colour that names no face goes to that of the colour before it. */
static Face read_face(DioDotFrame *frame, const DioDotRow *row)
{
    const char *name = row->targets[0].property->name;
    const int last = frame->notes[NOTE_TURN];
    const int own =
        dio_osg_words_find("Shininess Ambient Diffuse Specular Emission", name, strlen(name));
    const int turn = own == 1 && last > 0 && last < 5 ? 5 : own;

    if (dio_osg_lexer_take(frame->lexer, "FRONT"))
        frame->notes[NOTE_FACE] = FRONT;
    else if (dio_osg_lexer_take(frame->lexer, "BACK"))
        frame->notes[NOTE_FACE] = BACK;
    else if (turn <= last || last == 0)
        frame->notes[NOTE_FACE] = BOTH;
    frame->notes[NOTE_TURN] = turn;
    return frame->notes[NOTE_FACE];
}

/* The value is whether both sides are the same, and then @count numbers for each. */
static void set_sides(DioDotFrame *frame, const DioDotTarget *target, Face face,
                      const double *numbers, guint count)
{
    double sides[9];

    dio_osg_value_numbers(dio_dot_get(frame, target), sides, 1 + 2 * (gsize) count);
    sides[0] = face == BOTH;
    if (face != BACK)
        memcpy(sides + 1, numbers, count * sizeof *numbers);
    if (face != FRONT)
        memcpy(sides + 1 + count, numbers, count * sizeof *numbers);
    dio_dot_set_numbers(frame, target, sides);
}

static void read_sides(DioDotFrame *frame, const DioDotRow *row)
{
    const Face face = read_face(frame, row);
    const guint count = row->targets[0].type->width / 2;
    double numbers[4] = {0, 0, 0, 1};

    /* A colour may lack its alpha. */
    if (!dio_osg_scan_numbers(frame->scanner, numbers, MIN(count, 3)))
        return;
    dio_osg_lexer_take_numbers(frame->lexer, numbers + 3, count / 4);
    for (guint i = 0; i < count; i++)
        numbers[i] = dio_osg_narrow(DIO_OSG_FLOAT, numbers[i]);
    set_sides(frame, &row->targets[0], face, numbers, count);
}

static void write_side(DioDotJob *job, const DioDotRow *row, const DioOsgValue *sides, Face face)
{
    const guint count = sides->length / 2;

    dio_osg_print_line(job->printer, row->key);
    if (face != BOTH)
        dio_osg_print_word(job->printer, face == FRONT ? "FRONT" : "BACK");
    dio_osg_print_numbers(job->printer, DIO_OSG_FLOAT, sides, face == BACK ? 1 + count : 1, count);
}

static void write_same_sides(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgValue *sides = dio_dot_take_entry(job, &row->targets[0]);

    if (sides && sides->numbers[0] != 0)
        write_side(job, row, sides, BOTH);
}

/* These come last, so that no other colour follows one of them to its face. */
static void write_other_sides(DioDotJob *job, const DioDotRow *unused)
{
    for (guint i = 0; i < job->plan->rows->len; i++) {
        const DioDotRow *row = job->plan->rows->pdata[i];
        const DioOsgValue *sides =
            row->style->read == read_sides ? dio_dot_take_entry(job, &row->targets[0]) : NULL;

        for (Face face = FRONT; sides && sides->numbers[0] == 0 && face < BOTH; face++)
            write_side(job, row, sides, face);
    }
}

static void read_transparency(DioDotFrame *frame, const DioDotRow *row)
{
    static const char *const colors[] = {"Ambient", "Diffuse", "Specular", "Emission"};
    double transparency, sides[9];

    if (!dio_osg_scan_numbers(frame->scanner, &transparency, 1))
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(colors); i++) {
        dio_osg_value_numbers(dio_osg_record_get(frame->record, colors[i]), sides, 9);
        sides[4] = sides[8] = dio_osg_narrow(DIO_OSG_FLOAT, 1 - transparency);
        dio_osg_record_set(frame->record, colors[i], dio_osg_numbers(sides, 9));
    }
}

static void read_filling(DioDotFrame *frame, const DioDotRow *row)
{
    const int face =
        dio_osg_words_find("FRONT BACK FRONT_AND_BACK", frame->lexer->text, frame->lexer->length);
    double modes[3], mode;

    if (face >= 0)
        dio_osg_lexer_next(frame->lexer);
    if (!dio_dot_read_word(frame, row, NULL, &mode))
        return;
    dio_osg_value_numbers(dio_dot_get(frame, &row->targets[0]), modes, 3);
    modes[1] = face != BACK ? mode : modes[1];
    modes[2] = face != FRONT ? mode : modes[2];
    modes[0] = modes[1] == modes[2];
    dio_dot_set_numbers(frame, &row->targets[0], modes);
}

static void write_filling(DioDotJob *job, const DioDotRow *row)
{
    const double *modes = dio_dot_take_value(job, &row->targets[0])->numbers;
    const gboolean is_same = modes[0] != 0 || modes[1] == modes[2];

    for (Face face = FRONT; face <= (is_same ? FRONT : BACK); face++) {
        const char *word = dio_dot_get_word(row, NULL, modes[1 + face]);

        dio_osg_print_line(job->printer, row->key);
        dio_osg_print_word(job->printer, is_same         ? "FRONT_AND_BACK"
                                         : face == FRONT ? "FRONT"
                                                         : "BACK");
        dio_osg_print_word(job->printer, word ? word : "FILL");
    }
}

/* Sixteen numbers, with neither a key nor braces. */
static gboolean read_bare_matrix(DioDotFrame *frame, const DioDotRow *row)
{
    double matrix[16];

    if (!dio_osg_lexer_is_numeric(frame->lexer))
        return FALSE;
    if (dio_osg_scan_numbers(frame->scanner, matrix, 16))
        dio_dot_set_numbers(frame, &row->targets[0], matrix);
    return TRUE;
}

static void write_bare_matrix(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgValue *matrix = dio_dot_take_entry(job, &row->targets[0]);

    for (gsize i = 0; matrix && i < 16; i += 4) {
        dio_osg_print_line(job->printer, "");
        dio_osg_print_numbers(job->printer, DIO_OSG_DOUBLE, matrix, i, 4);
    }
}

/* A file's name, or an object such as an ImageSequence. */
static void read_image_into(DioDotFrame *frame, const DioDotTarget *target)
{
    DioOsgValue image = dio_osg_at_reference(frame->scanner)
                            ? dio_osg_scan_reference(frame->scanner)
                        : dio_dot_at_object(frame->scanner)
                            ? dio_dot_read_object(frame->scanner, frame->plan->guest)
                            : dio_osg_scan_string(frame->scanner);

    if (image.form == DIO_OSG_TEXT && image.length > 0) {
        DioOsgRecord *record = dio_dot_make(frame, "osg::Image");

        dio_osg_record_set(record, "FileName", image);
        dio_dot_put(frame, target, dio_osg_object(record));
    } else if (dio_dot_fits(&image, dio_osg_class_find("osg::Image"))) {
        dio_dot_put(frame, target, image);
    } else {
        dio_osg_value_clear(&image);
    }
}

static void read_image(DioDotFrame *frame, const DioDotRow *row)
{
    read_image_into(frame, &row->targets[0]);
}

static void start_image(DioDotJob *job, const char *key, const char *face)
{
    dio_osg_print_line(job->printer, key);
    if (face)
        dio_osg_print_word(job->printer, face);
}

static void write_one_image(DioDotJob *job, const char *key, const char *face,
                            const DioOsgValue *value)
{
    DioOsgRecord *image = dio_osg_value_record(value);
    if (!image)
        return;

    if (dio_osg_class_is_a(image->klass, "osg::ImageSequence") ||
        dio_osg_record_find(image, "Class")) {
        if (!dio_dot_accept(job, value, NULL))
            return;
        if (face)
            start_image(job, key, face);
        dio_dot_write_record(job->printer, image, DIO_DOT_UNSHARED);
        /* OpenSceneGraph skips the next token, unless that starts a property of any texture. */
        dio_osg_print_line(job->printer, "borderWidth");
        dio_osg_print_number(job->printer, DIO_OSG_INT32,
                             dio_osg_record_get_number(job->record, "BorderWidth"));
        return;
    }

    if (dio_osg_record_find(image, "FileName")) {
        start_image(job, key, face);
        dio_osg_print_string(job->printer, dio_osg_record_get_text(image, "FileName"));
    }
    if (dio_osg_record_find(image, "Data") || dio_osg_record_find(image, "File"))
        dio_osg_lose(job->printer->writing, image,
                     _(".osg cannot hold an embedded picture; .osgt can"));
    /* What describes the pixels comes from the file again. */
    dio_dot_lose_others(job->printer, image,
                        "FileName Storage WriteHint DataVariance AllocationMode "
                        "InternalTextureFormat DataType PixelFormat RowLength Packing Origin Size "
                        "Data Mipmaps File BufferObject");
}

static void write_images(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgValue *value = dio_dot_take_value(job, &row->targets[0]);
    const gboolean is_list = value->form == DIO_OSG_LIST;

    for (guint i = 0; i < (is_list ? value->length : 1); i++)
        write_one_image(job, row->key, NULL, is_list ? &value->items[i] : value);
}

/* By the row's words. */
static const char *const faces[] = {"PosX", "NegX", "PosY", "NegY", "PosZ", "NegZ"};

static void read_face_image(DioDotFrame *frame, const DioDotRow *row)
{
    double face;

    if (!dio_dot_read_word(frame, row, NULL, &face))
        return;

    const DioOsgProperty *property =
        dio_osg_class_find_property(frame->record->klass, faces[(gsize) face]);
    read_image_into(frame, &(DioDotTarget){property, property->type, &dio_osg_nothing});
}

static void write_face_images(DioDotJob *job, const DioDotRow *row)
{
    for (gsize i = 0; i < G_N_ELEMENTS(faces); i++) {
        const DioOsgValue *image = dio_dot_take(job, faces[i]);
        if (image)
            write_one_image(job, row->key, row->words[i].word, image);
    }
}

const DioDotStyle dio_dot_attribute_styles[] = {
    {"sides", read_sides, write_same_sides},
    {"other-sides", .write = write_other_sides},
    {"transparency", read_transparency},
    {"filling", read_filling, write_filling},
    {"bare-matrix", .write = write_bare_matrix, .read_other = read_bare_matrix},
    {"image", read_image, write_images},
    {"faces", read_face_image, write_face_images},
    {NULL},
};
