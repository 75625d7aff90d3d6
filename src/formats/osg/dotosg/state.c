/* State sets: their modes, attributes, uniforms and bins. */
#include "formats/osg/dotosg/read.h"
#include "formats/osg/dotosg/write.h"
#include "formats/osg/schema/effects.h"

#include <glib/gi18n-lib.h>

#define NO_UNIT (-1)

enum { OFF = 0, ON = 1, OVERRIDE = 2, PROTECTED = 4, INHERIT = 8 };
enum { DEFAULT_BIN, OPAQUE_BIN, TRANSPARENT_BIN };
enum { NOTE_UNIT }; /* the unit of the open block, plus 1 */

#define FLAG_WORDS                                                                                 \
    "OFF ON OVERRIDE|OFF OVERRIDE|ON PROTECTED|OFF PROTECTED|ON PROTECTED|OVERRIDE|OFF "           \
    "PROTECTED|OVERRIDE|ON INHERIT"

/* OpenSceneGraph reads any other only as a number. */
#define NAMED_MODES                                                                                \
    "LIGHTING BLEND CULL_FACE DEPTH_TEST ALPHA_TEST COLOR_MATERIAL FOG POINT_SMOOTH LINE_STIPPLE " \
    "POLYGON_OFFSET_FILL POLYGON_OFFSET_LINE POLYGON_OFFSET_POINT COLOR_SUM NORMALIZE "            \
    "RESCALE_NORMAL TEXTURE_1D TEXTURE_2D TEXTURE_3D TEXTURE_CUBE_MAP TEXTURE_RECTANGLE "          \
    "TEXTURE_GEN_Q TEXTURE_GEN_R TEXTURE_GEN_S TEXTURE_GEN_T STENCIL_TEST CLIP_PLANE0 "            \
    "CLIP_PLANE1 CLIP_PLANE2 CLIP_PLANE3 CLIP_PLANE4 CLIP_PLANE5 LIGHT0 LIGHT1 LIGHT2 LIGHT3 "     \
    "LIGHT4 LIGHT5 LIGHT6 LIGHT7 VERTEX_PROGRAM_POINT_SIZE VERTEX_PROGRAM_TWO_SIDE"

/* The schema's OpenGL words. */
static const DioOsgType *get_gl_type(void)
{
    static const DioOsgType *type;

    if (g_once_init_enter(&type))
        g_once_init_leave(
            &type, dio_osg_class_find_property(dio_osg_class_find("osg::Hint"), "Target")->type);
    return type;
}

static gboolean is_texture_mode(double mode)
{
    static const guint modes[] = {0xde0,  0xde1,  0xc60,  0xc61,  0xc62,  0xc63,
                                  0x806f, 0x84f5, 0x8513, 0x8c1a, 0x8c2a, 0x9100};

    for (gsize i = 0; i < G_N_ELEMENTS(modes); i++)
        if (mode == modes[i])
            return TRUE;
    return FALSE;
}

static gboolean is_texture_attribute(const DioOsgClass *klass)
{
    return g_str_has_prefix(klass->name, "osg::Tex") ||
           g_str_equal(klass->name, "osg::PointSprite");
}

static gboolean token_has(const DioOsgLexer *lexer, const char *part)
{
    return g_strstr_len(lexer->text, (gssize) lexer->length, part) != NULL;
}

static int read_flags(DioDotFrame *frame)
{
    DioOsgLexer *lexer = frame->lexer;

    if (dio_osg_lexer_take(lexer, "ON"))
        return ON;
    if (dio_osg_lexer_take(lexer, "OFF"))
        return OFF;

    const int flags = (token_has(lexer, "ON") ? ON : 0) |
                      (token_has(lexer, "OVERRIDE") ? OVERRIDE : 0) |
                      (token_has(lexer, "PROTECTED") ? PROTECTED : 0) |
                      (token_has(lexer, "INHERIT") ? INHERIT : 0);
    if (flags == 0) {
        dio_osg_report(frame->scanner->reading, lexer->line, _("a mode needs ON, OFF or INHERIT"));
        return INHERIT;
    }
    dio_osg_lexer_next(lexer);
    return flags;
}

static void add_mode(DioDotFrame *frame, double mode, int flags)
{
    const guint unit = (guint) MAX(frame->notes[NOTE_UNIT] - 1, 0);

    dio_dot_extend(is_texture_mode(mode) ? dio_dot_edit_item(frame->record, "TextureModeList", unit)
                                         : dio_dot_edit(frame->record, "ModeList"),
                   (double[]){mode, flags}, 2);
}

static gboolean read_mode(DioDotFrame *frame, const DioDotRow *row)
{
    DioOsgLexer *lexer = frame->lexer;
    double mode;

    if (dio_osg_lexer_take_numbers(lexer, &mode, 1))
        mode = (guint32) CLAMP(mode, 0, G_MAXUINT32);
    else if (lexer->token == DIO_TOKEN_WORD && strncmp(lexer->text, "GL_", 3) == 0 &&
             dio_osg_type_find_word(get_gl_type(), lexer->text, lexer->length, &mode))
        dio_osg_lexer_next(lexer);
    else
        return FALSE;
    add_mode(frame, mode, read_flags(frame));
    return TRUE;
}

static gboolean adopt_entry(DioDotFrame *frame, const DioOsgClass *klass, DioOsgValue object)
{
    const DioOsgValue entry[] = {object, dio_osg_number(OFF)};
    const int unit = frame->notes[NOTE_UNIT] - 1;
    DioOsgValue *list;

    if (klass->role != DIO_OSG_ROLE_ATTRIBUTE && !g_str_equal(klass->name, "osg::Uniform"))
        return FALSE;
    if (klass->role != DIO_OSG_ROLE_ATTRIBUTE)
        list = dio_dot_edit(frame->record, "UniformList");
    else if (is_texture_attribute(klass) || (unit != NO_UNIT && klass == frame->plan->guest))
        list = dio_dot_edit_item(frame->record, "TextureAttributeList", (guint) MAX(unit, 0));
    else
        list = dio_dot_edit(frame->record, "AttributeList");
    dio_osg_list_add(list, dio_osg_list(entry, G_N_ELEMENTS(entry)));
    return TRUE;
}

static void read_unit(DioDotFrame *frame, const DioDotRow *row)
{
    const int unit = dio_dot_read_unit(frame);

    frame->notes[NOTE_UNIT] = unit + 1;
    for (const gboolean entered = dio_osg_scan_enter(frame->scanner);
         entered && dio_osg_scan_more(frame->scanner);) {
        if (unit < 0) {
            dio_osg_lexer_skip(frame->lexer);
        } else if (dio_dot_at_object(frame->scanner)) {
            dio_dot_read_member(frame);
        } else if (!read_mode(frame, row)) {
            g_autofree char *opening = g_strdup_printf("\n%s %d {", row->key, unit);

            dio_osg_keep_text(frame->scanner, frame->record, opening);
            dio_osg_scan_unknown(frame->scanner, frame->record);
            dio_osg_keep_text(frame->scanner, frame->record, "\n }");
        }
    }
    frame->notes[NOTE_UNIT] = 0;
}

static int compare_modes(gconstpointer a, gconstpointer b, gpointer unused)
{
    const double first = *(const double *) a, second = *(const double *) b;
    return (first > second) - (first < second);
}

/* In the order of their numbers; of those with the same, the last counts. */
static void settle_modes(DioOsgValue *list)
{
    const gsize count = dio_osg_value_count(list) / 2;
    g_autofree double *pairs = g_new(double, 2 * count);

    dio_osg_value_numbers(list, pairs, 2 * count);
    if (count == 0 || (count == 1 && pairs[1] < INHERIT))
        return;
    g_qsort_with_data(pairs, (int) count, 2 * sizeof *pairs, compare_modes, NULL);

    gsize kept = 0;
    for (gsize i = 0; i < count; i++)
        if ((i + 1 == count || pairs[2 * i] != pairs[2 * i + 2]) && pairs[2 * i + 1] < INHERIT)
            memmove(&pairs[2 * kept++], &pairs[2 * i], 2 * sizeof *pairs);
    g_bytes_unref(list->packed);
    list->packed = g_bytes_new(NULL, 0);
    dio_dot_extend(list, pairs, 2 * kept);
}

static void finish_state_set(DioDotFrame *frame)
{
    DioOsgValue *modes = dio_osg_record_find(frame->record, "ModeList");
    const DioOsgValue *units = dio_osg_record_find(frame->record, "TextureModeList");

    for (guint i = 0; units && i < units->length; i++)
        settle_modes(&units->items[i]);
    if (modes)
        settle_modes(modes);
    if (modes && dio_osg_value_count(modes) == 0)
        dio_osg_record_reset(frame->record, "ModeList");
}

static void write_modes(DioOsgPrinter *printer, const DioOsgValue *modes)
{
    GString *out = printer->writing->out;

    for (gsize i = 0; i + 1 < dio_osg_value_count(modes); i += 2) {
        const double mode = dio_osg_value_number(modes, i);
        const char *word = dio_osg_type_get_word(get_gl_type(), mode);
        const guint flags = (guint) (gint64) dio_osg_value_number(modes, i + 1);

        dio_osg_print_line(printer, "");
        if (word && g_str_has_prefix(word, "GL_") &&
            dio_osg_words_find(NAMED_MODES, word + 3, strlen(word + 3)) >= 0)
            g_string_append(out, word);
        else
            g_string_append_printf(out, "0x%x", (guint) (gint64) mode);
        dio_osg_words_append(g_string_append_c(out, ' '), FLAG_WORDS, (int) MIN(flags, INHERIT));
    }
}

static void write_entries(DioDotJob *job, const DioOsgValue *entries)
{
    for (guint i = 0; i < dio_osg_value_count(entries); i++) {
        const DioOsgValue *entry = &entries->items[i];
        const guint flags = (guint) (gint64) dio_osg_value_number(dio_osg_value_item(entry, 1), 0);
        DioOsgRecord *record = dio_dot_accept(job, dio_osg_value_item(entry, 0), NULL);

        if (!record)
            continue;
        if (flags & (OVERRIDE | PROTECTED))
            dio_osg_lose(job->printer->writing, record,
                         _(".osg cannot override or protect an attribute; .osgt can"));
        dio_dot_write_record(job->printer, record, 0);
    }
}

static void write_global(DioDotJob *job, const DioDotRow *row)
{
    write_modes(job->printer, dio_dot_take_value(job, &row->targets[0]));
    write_entries(job, dio_dot_take_value(job, &row->targets[1]));
    write_entries(job, dio_dot_take_value(job, &row->targets[2]));
}

static void write_units(DioDotJob *job, const DioDotRow *row)
{
    const DioOsgValue *modes = dio_dot_take_value(job, &row->targets[0]);
    const DioOsgValue *attributes = dio_dot_take_value(job, &row->targets[1]);

    for (guint unit = 0; unit < MAX(modes->length, attributes->length); unit++) {
        if (dio_osg_value_count(dio_osg_value_item(modes, unit)) == 0 &&
            dio_osg_value_count(dio_osg_value_item(attributes, unit)) == 0)
            continue;

        dio_osg_print_line(job->printer, row->key);
        dio_osg_print_count(job->printer, unit);
        dio_osg_print_open(job->printer);
        write_modes(job->printer, dio_osg_value_item(modes, unit));
        write_entries(job, dio_osg_value_item(attributes, unit));
        dio_osg_print_close(job->printer);
    }
}

static gboolean has_hint(const DioOsgRecord *set)
{
    const DioOsgValue *hint = dio_osg_record_find(set, "RenderingHint");
    return hint && (hint->number == OPAQUE_BIN || hint->number == TRANSPARENT_BIN);
}

static void set_hint(DioOsgRecord *set, double hint)
{
    dio_osg_record_reset(set, "RenderBinMode");
    dio_osg_record_reset(set, "BinNumber");
    dio_osg_record_reset(set, "BinName");
    dio_osg_record_set(set, "RenderingHint", dio_osg_number(dio_osg_narrow(DIO_OSG_INT32, hint)));
    if (has_hint(set))
        dio_osg_apply_effects(set, dio_osg_find_effects(set->klass), 0);
}

static void read_hint(DioDotFrame *frame, const DioDotRow *row)
{
    double hint;

    if (dio_dot_read_word(frame, row, NULL, &hint))
        set_hint(frame->record, hint);
}

/* What a hint sets must be said again, even where it is the default. */
static void write_bin_detail(DioDotJob *job, const DioDotRow *row)
{
    DioDotRow own = *row;

    if (has_hint(job->record))
        own.options |= DIO_DOT_ALWAYS;
    dio_dot_write_plain(job, &own);
}

/* OpenSceneGraph writes an empty name as nothing at all. */
static void read_bin_name(DioDotFrame *frame, const DioDotRow *row)
{
    dio_dot_set(frame, &row->targets[0],
                frame->lexer->starts_line ? dio_osg_nothing : dio_osg_scan_string(frame->scanner));
}

static void write_bin_name(DioDotJob *job, const DioDotRow *row)
{
    DioDotRow own = *row;

    if (!strpbrk(dio_osg_record_get_text(job->record, "BinName"), " \t\r\n{}\"'"))
        own.options |= DIO_DOT_WORD;
    dio_dot_write_plain(job, &own);
    if (!dio_dot_take_entry(job, &row->targets[0]) && dio_dot_take(job, "RenderBinMode") &&
        has_hint(job->record))
        dio_dot_lose(job, "BinName");
}

/* A GeoState's key for the mode that is the row's one word. */
static void read_old_mode(DioDotFrame *frame, const DioDotRow *row)
{
    const int flags = read_flags(frame);

    add_mode(frame, row->words[0].number, flags);
    if (flags & ON && g_str_equal(row->words[0].word, "BLEND"))
        set_hint(frame->record, TRANSPARENT_BIN);
}

const DioDotStyle dio_dot_state_styles[] = {
    {"entries", NULL, write_global, finish_state_set, read_mode, adopt_entry},
    {"units", read_unit, write_units},
    {"hint", read_hint},
    {"bin-detail", .write = write_bin_detail},
    {"bin-name", read_bin_name, write_bin_name},
    {"old-mode", read_old_mode},
    {NULL},
};
