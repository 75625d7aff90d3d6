/* The oddities of text, particles, light points and terrain. */
#include "formats/osg/dotosg/read.h"
#include "formats/osg/dotosg/write.h"
#include "formats/osg/schema/decoder.h"
#include "formats/osg/schema/effects.h"

enum { POINT_COLOR = 1, POINT_ON, POINT_BLENDING, POINT_INTENSITY, POINT_RADIUS };
enum { ATTRIBUTE_NAME, ATTRIBUTE_TYPE }; /* and then a member for each type, from 1 */
#define ATTRIBUTE_TYPES "- int double string"
#define PLANE_SCREEN 6 /* the last AxisAlignment that .osg has */

/* A string has a byte for each character; anything else is a list of code points. */
static void read_characters(DioDotFrame *frame, const DioDotRow *row)
{
    if (dio_osg_lexer_is_numeric(frame->lexer) || frame->lexer->token == DIO_TOKEN_OPEN) {
        dio_dot_read_plain(frame, row);
        return;
    }

    g_auto(DioOsgValue) text = dio_osg_scan_string(frame->scanner);
    g_auto(DioOsgValue) bytes = dio_osg_packed(DIO_OSG_UINT8, g_bytes_new(text.text, text.length));
    dio_dot_set(frame, &row->targets[0],
                dio_osg_packed(DIO_OSG_UINT32, dio_osg_value_pack(&bytes, DIO_OSG_UINT32)));
}

static void write_characters(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgValue *codes = dio_dot_take_entry(job, &row->targets[0]);
    if (!codes)
        return;

    const gsize count = dio_osg_value_count(codes);
    g_autoptr(GString) text = g_string_new(NULL);
    for (double code;
         text->len < count && (code = dio_osg_value_number(codes, text->len)) > 0 && code < 128;)
        g_string_append_c(text, (char) code);

    dio_osg_print_line(job->printer, row->key);
    if (text->len == count) {
        dio_osg_print_string(job->printer, text->str);
    } else {
        dio_osg_print_count(job->printer, count);
        dio_osg_print_list(job->printer, DIO_OSG_UINT32, codes, 12);
    }
}

/* It sets the row's other two targets. */
static void read_plane(DioDotFrame *frame, const DioDotRow *row)
{
    double plane;

    if (!dio_dot_read_word(frame, row, row->targets[0].type, &plane))
        return;
    dio_dot_set_numbers(frame, &row->targets[0], &plane);
    dio_dot_set(frame, &row->targets[1], dio_osg_nothing);
    dio_dot_set(frame, &row->targets[2], dio_osg_nothing);
    dio_osg_apply_effects(frame->record, dio_osg_find_effects(frame->record->klass),
                          ~(dio_osg_property_get_bit(row->targets[1].property) |
                            dio_osg_property_get_bit(row->targets[2].property)));
}

/* A plane sets the rotation, which says all that there is to a plane of the user's. */
static void write_plane(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgValue *plane = dio_dot_take_entry(job, &row->targets[0]);
    const char *word = plane ? dio_dot_get_word(row, row->targets[0].type, plane->number) : NULL;

    if (!word || plane->number > PLANE_SCREEN)
        return;
    if (plane->number == PLANE_SCREEN && !dio_dot_take_entry(job, &row->targets[2])) {
        dio_dot_lose(job, row->targets[0].property->name);
        return;
    }
    dio_osg_print_line(job->printer, row->key);
    dio_osg_print_word(job->printer, word);
    if (!dio_dot_take_entry(job, &row->targets[1]))
        dio_osg_print_line(job->printer, "rotation 0 0 0 1");
}

static void read_particle(DioDotFrame *frame, const DioDotRow *row)
{
    DioOsgValue particle = dio_osg_value_copy(row->targets[0].fallback);

    dio_dot_read_tuple(frame, row, &particle);
    dio_dot_set(frame, &row->targets[0], particle);
    if (row->n_targets > 1)
        dio_dot_set_numbers(frame, &row->targets[1], &(double){FALSE});
}

/* An emitter stops using the default template when it is given one. */
static void write_particle(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgValue *particle = dio_dot_take_entry(job, &row->targets[0]);
    if (!particle)
        return;

    dio_osg_print_line(job->printer, row->key);
    dio_dot_write_tuple(job, row, particle);
}

/* An effect makes a system of its own, unless one follows. */
static void write_effect_system(DioDotJob *job, const DioDotRow *row)
{
    DioOsgRecord *system =
        dio_dot_accept(job, dio_dot_take_value(job, &row->targets[0]), row->holds);

    if (!system)
        return;
    dio_osg_print_line(job->printer, "useLocalParticleSystem FALSE");
    dio_dot_write_record(job->printer, system, 0);
}

static void read_domain(DioDotFrame *frame, const DioDotRow *row)
{
    DioOsgValue domain = dio_osg_type_new_value(row->targets[0].type->members[0]);
    g_auto(DioOsgValue) word = dio_osg_scan_string(frame->scanner);
    g_autofree char *type = g_ascii_strup(word.text, -1);

    dio_osg_value_set_item(&domain, 0, dio_osg_text(type, -1));
    dio_dot_read_tuple(frame, row, &domain);
    dio_dot_append(frame, &row->targets[0], domain);
}

/* OpenSceneGraph writes the type as a word, but reads only a string. */
static void write_domains(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgValue *domains = dio_dot_take_value(job, &row->targets[0]);

    for (guint i = 0; i < domains->length; i++) {
        g_autofree char *type = g_ascii_strdown(domains->items[i].items[0].text, -1);

        dio_osg_print_line(job->printer, row->key);
        dio_osg_print_string(job->printer, type);
        dio_dot_write_tuple(job, row, &domains->items[i]);
    }
}

static void read_light_point(DioDotFrame *frame, const DioDotRow *row)
{
    DioOsgValue point = dio_osg_type_new_value(row->targets[0].type->members[0]);

    dio_osg_value_set_item(&point, POINT_COLOR, dio_osg_numbers((double[]){1, 1, 1, 1}, 4));
    for (guint i = POINT_ON; i <= POINT_RADIUS; i++)
        point.items[i].number = 1;
    dio_dot_read_tuple(frame, row, &point);
    dio_dot_append(frame, &row->targets[0], point);
}

static void write_tuples(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgValue *tuples = dio_dot_take_value(job, &row->targets[0]);

    for (guint i = 0; i < tuples->length; i++) {
        dio_osg_print_line(job->printer, row->key);
        dio_dot_write_tuple(job, row, &tuples->items[i]);
    }
}

static gboolean read_shape_attribute(DioDotFrame *frame, const DioDotRow *row)
{
    const DioOsgType *type = row->targets[0].type->members[0];
    const int kind = dio_osg_words_find(ATTRIBUTE_TYPES, frame->lexer->text, frame->lexer->length);

    if (kind <= 0)
        return FALSE;
    dio_osg_lexer_next(frame->lexer);

    DioOsgValue attribute = dio_osg_type_new_value(type);
    dio_osg_value_set_item(&attribute, ATTRIBUTE_NAME, dio_osg_scan_string(frame->scanner));
    attribute.items[ATTRIBUTE_TYPE].number = kind;

    const DioOsgValue value = dio_dot_read_value(frame, row, type->members[ATTRIBUTE_TYPE + kind]);
    if (value.form != DIO_OSG_NOTHING)
        dio_osg_value_set_item(&attribute, ATTRIBUTE_TYPE + kind, value);
    dio_dot_append(frame, &row->targets[0], attribute);
    return TRUE;
}

static void write_shape_attributes(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgType *type = row->targets[0].type->members[0];
    const DioOsgValue *list = dio_dot_take_value(job, &row->targets[0]);
    GString *out = job->printer->writing->out;

    for (guint i = 0; i < list->length; i++) {
        const DioOsgValue *members = list->items[i].items;
        const double kind = members[ATTRIBUTE_TYPE].number;
        const guint member = ATTRIBUTE_TYPE + (guint) CLAMP(kind, 1, 3);
        const gsize start = out->len;

        dio_osg_print_line(job->printer, "");
        dio_osg_words_append(out, ATTRIBUTE_TYPES, (int) member - ATTRIBUTE_TYPE);
        if (kind < 1 || kind > 3 ||
            !dio_dot_write_value(job, row, type->members[ATTRIBUTE_NAME], members) ||
            !dio_dot_write_value(job, row, type->members[member], &members[member])) {
            g_string_truncate(out, start);
            dio_dot_lose(job, row->targets[0].property->name);
        }
    }
}

static void read_color_layer(DioDotFrame *frame, const DioDotRow *row)
{
    const DioOsgType *type = row->targets[0].type->members[0];
    const guint32 number =
        dio_osg_lexer_is_numeric(frame->lexer) ? dio_osg_scan_count(frame->scanner) : 0;
    g_autofree char *key = g_strdup_printf("%s %u", row->key, number);
    DioDotRow numbered = *row;

    numbered.key = key;

    const DioOsgValue layer[] = {dio_osg_number(number),
                                 dio_dot_read_value(frame, &numbered, type->members[1])};
    if (layer[1].form != DIO_OSG_NOTHING)
        dio_dot_append(frame, &row->targets[0], dio_osg_list(layer, G_N_ELEMENTS(layer)));
}

static void write_color_layers(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgValue *layers = dio_dot_take_value(job, &row->targets[0]);

    for (guint i = 0; i < layers->length; i++) {
        DioOsgRecord *layer = dio_dot_accept(job, &layers->items[i].items[1], NULL);
        if (!layer)
            continue;

        dio_osg_print_line(job->printer, row->key);
        dio_osg_print_number(job->printer, DIO_OSG_UINT32, layers->items[i].items[0].number);
        dio_osg_print_open(job->printer);
        dio_dot_write_record(job->printer, layer, 0);
        dio_osg_print_close(job->printer);
    }
}

/* Takes @layer and @file, one of which is empty. */
static void add_layer(DioDotFrame *frame, DioOsgValue layer, DioOsgValue file)
{
    const DioOsgValue entry[] = {dio_osg_text(layer.form ? "Object" : "File", -1), layer, file};
    dio_osg_record_append(frame->record, "Layers", dio_osg_list(entry, G_N_ELEMENTS(entry)));
}

static void read_layer_file(DioDotFrame *frame, const DioDotRow *row)
{
    add_layer(frame, dio_osg_nothing, dio_osg_scan_string(frame->scanner));
}

static gboolean adopt_layer(DioDotFrame *frame, const DioOsgClass *klass, DioOsgValue object)
{
    if (!dio_osg_class_is_a(klass, "osgTerrain::Layer"))
        return FALSE;
    add_layer(frame, object, dio_osg_text("", 0));
    return TRUE;
}

static void write_layers(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgValue *layers = dio_dot_take_value(job, &row->targets[0]);

    for (guint i = 0; i < layers->length; i++) {
        const DioOsgValue *members = layers->items[i].items;
        DioOsgRecord *layer = dio_dot_accept(job, &members[1], NULL);

        if (layer) {
            dio_dot_write_record(job->printer, layer, 0);
        } else if (members[2].length > 0) {
            dio_osg_print_line(job->printer, row->key);
            dio_osg_print_string(job->printer, members[2].text);
        }
    }
}

const DioDotStyle dio_dot_kit_styles[] = {
    {"characters", read_characters, write_characters},
    {"plane", read_plane, write_plane},
    {"particle", read_particle, write_particle},
    {"effect-system", .write = write_effect_system},
    {"domains", read_domain, write_domains},
    {"light-points", read_light_point, write_tuples},
    {"shape-attributes", .write = write_shape_attributes, .read_other = read_shape_attribute},
    {"color-layers", read_color_layer, write_color_layers},
    {"layers", read_layer_file, write_layers, .adopt = adopt_layer},
    {NULL},
};
