/* osgText::Text. */
#include "scene/text/text.h"
#include "formats/osg/array.h"
#include "formats/osg/reader.h"
#include "formats/osg/stand-ins.h"
#include "scene/nodes/group.h"

#include <glib/gi18n-lib.h>

#define FONT_FILE "FontFile" /* our key for the font's name in the file */

/* By DioTextAnchor, and within that by DioTextAlign. */
#define ALIGNMENTS                                                                                 \
    "LEFT_BASE_LINE,BASE_LINE,LEFT_BOTTOM_BASE_LINE CENTER_BASE_LINE,CENTER_BOTTOM_BASE_LINE "     \
    "RIGHT_BASE_LINE,RIGHT_BOTTOM_BASE_LINE LEFT_TOP CENTER_TOP RIGHT_TOP LEFT_CENTER "            \
    "CENTER_CENTER RIGHT_CENTER LEFT_BOTTOM CENTER_BOTTOM RIGHT_BOTTOM"

typedef struct {
    DioQuat rotation;
    gboolean has_rotation, faces, in_pixels;
} Draft;

/* What turns the XY plane into each DioTextPlane, and then into the three seen from behind. */
static const DioQuat planes[] = {
    {G_SQRT2 / 2, 0, 0, G_SQRT2 / 2}, {0, 0, 0, 1}, {0.5, 0.5, 0.5, 0.5},
    {0, G_SQRT2 / 2, G_SQRT2 / 2, 0}, {0, 1, 0, 0}, {0.5, -0.5, -0.5, 0.5},
};

/* "fonts/arial.ttf" is the family "arial". The caller frees it. */
static char *family_of(const char *file)
{
    g_autofree char *path = g_strdelimit(g_strdup(file), "\\", '/');
    char *name = *path ? g_path_get_basename(path) : g_strdup(""), *dot = strrchr(name, '.');

    if (dot)
        *dot = '\0';
    return g_strdelimit(name, "-_", ' ');
}

static void read_font(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    g_autofree char *file = dio_osg_read_string(reader);
    g_autofree char *family = family_of(file);

    dio_object_set_named(frame->item.object, "font", &DIO_VALUE_STRING(family));
    g_string_append(reader->kept, FONT_FILE);
    dio_osg_put_string(&(DioOsgWriter){.out = reader->kept}, file);
    g_string_append_c(reader->kept, '\n');
}

static void write_font(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const char *font = dio_osg_peek_string(job->object, "font");
    DioOsgLexer lexer;
    g_autofree char *file =
        dio_osg_job_take(job, FONT_FILE, &lexer) ? dio_osg_lexer_dup(&lexer) : g_strdup("");
    g_autofree char *family = family_of(file);

    if (strcmp(family, font) != 0) {
        if (!dio_object_is_default(job->object, dio_object_find_field(job->object, "font")))
            dio_osg_lose(writer, job->object,
                         _("OpenSceneGraph needs a font’s file, so it uses its own for “%s”"),
                         font);
        return;
    }
    if (!*file)
        return;

    /* .osg reads only a bare word here. */
    dio_osg_put_line(writer, row->keys[writer->syntax]);
    if (writer->syntax == DIO_OSG && !strpbrk(file, " \t\r\n{}\"'"))
        dio_osg_put_word(writer, file);
    else
        dio_osg_put_string(writer, file);
}

static void read_size(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    double size[2];
    if (dio_osg_read_numbers(reader, size, 2))
        dio_osg_set(reader, frame->item.object, "size", &DIO_VALUE(DOUBLE, .number = size[0]));
}

static void write_size(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const DioText *text = (DioText *) job->object;

    dio_osg_put_line(writer, row->keys[writer->syntax]);
    dio_osg_put_numbers(writer, (double[]){dio_text_get_size(text), 1}, 2);
    dio_osg_put_key(writer, "characterSizeMode", "CharacterSizeMode");
    dio_osg_put_word(writer, text->placement >= DIO_TEXT_LABEL ? "SCREEN_COORDS" : "OBJECT_COORDS");
}

static void read_size_mode(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    ((Draft *) frame->item.draft)->in_pixels =
        dio_osg_read_choice(reader,
                            "SCREEN_COORDS OBJECT_COORDS "
                            "OBJECT_COORDS_WITH_MAXIMUM_SCREEN_SIZE_CAPPED_BY_FONT_HEIGHT") == 0;
}

static void read_spacing(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    double extra;
    if (dio_osg_read_numbers(reader, &extra, 1))
        dio_osg_set(reader, frame->item.object, "line-spacing",
                    &DIO_VALUE(DOUBLE, .number = 1 + extra));
}

static void write_spacing(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    dio_osg_put_line(writer, row->keys[writer->syntax]);
    dio_osg_put_number(writer, ((DioText *) job->object)->line_spacing - 1);
}

/* A string holds only ASCII; anything else is a list of code points. */
static void read_text(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    DioOsgLexer *lexer = &reader->lexer;
    g_autoptr(GString) text = g_string_new(NULL);
    g_auto(DioOsgArray) codes = {0};

    if (reader->syntax == DIO_OSG ? !dio_osg_lexer_is_numeric(lexer)
                                  : !dio_osg_lexer_take(lexer, "FALSE")) {
        dio_osg_lexer_take(lexer, "TRUE");
        dio_osg_read_field(reader, frame->item.object,
                           dio_object_find_field(frame->item.object, "text"), row);
        return;
    }

    gsize count;
    dio_osg_read_array(reader, 1, &codes);
    const float *numbers = dio_bytes_elements(codes.numbers, sizeof(float), &count);
    for (gsize i = 0; i < count; i++) {
        const gunichar code = (gunichar) CLAMP(numbers[i], 0, 0x110000);
        if (code != 0)
            g_string_append_unichar(text, g_unichar_validate(code) ? code : 0xfffd);
    }
    dio_object_set_named(frame->item.object, "text", &DIO_VALUE_STRING(text->str));
}

static void write_text(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const char *text = ((DioText *) job->object)->text;
    glong count;

    if (!text || !*text)
        return;
    dio_osg_put_line(writer, row->keys[writer->syntax]);
    if (writer->syntax == DIO_OSGT)
        dio_osg_put_word(writer, g_str_is_ascii(text) ? "TRUE" : "FALSE");
    if (g_str_is_ascii(text)) {
        dio_osg_put_string(writer, text);
        return;
    }

    g_autofree gunichar *codes = g_utf8_to_ucs4_fast(text, -1, &count);
    if (writer->syntax == DIO_OSGT)
        g_string_append_printf(writer->out, " ArrayID %u UIntArray", ++writer->last_id);
    dio_osg_put_count(writer, count);
    dio_osg_put_list(writer, DIO_KIND_INDEX, codes, count, 12);
}

static void read_alignment(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    DioText *text = (DioText *) frame->item.object;
    const int index = dio_osg_read_choice(reader, ALIGNMENTS);

    text->align = MAX(index, 0) % 3;
    text->anchor = MAX(index, 0) / 3;
}

static void write_alignment(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const DioText *text = (DioText *) job->object;

    dio_osg_put_line(writer, row->keys[writer->syntax]);
    dio_osg_put_choice(writer, ALIGNMENTS, text->anchor * 3 + text->align);
}

static void read_plane(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    Draft *self = frame->item.draft;
    const int index = dio_osg_read_choice(
        reader, "XZ_PLANE XY_PLANE YZ_PLANE REVERSED_XZ_PLANE REVERSED_XY_PLANE "
                "REVERSED_YZ_PLANE SCREEN USER_DEFINED_ROTATION");

    self->faces = index == G_N_ELEMENTS(planes);
    self->has_rotation = index >= 0 && index < (int) G_N_ELEMENTS(planes);
    if (self->has_rotation)
        self->rotation = planes[index];
}

static void read_rotation(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    Draft *self = frame->item.draft;
    double q[4] = {0};

    self->has_rotation = dio_osg_read_numbers(reader, q, 4);
    self->rotation = dio_quat_normalize((DioQuat){q[0], q[1], q[2], q[3]});
}

static void write_rotation(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const DioText *text = (DioText *) job->object;

    if (text->placement == DIO_TEXT_WORLD) {
        dio_osg_put_line(writer, row->keys[writer->syntax]);
        dio_osg_put_rotation(
            writer, dio_rotation_from_quat(dio_quat_multiply(dio_rotation_to_quat(text->rotation),
                                                             planes[text->plane])));
    } else {
        dio_osg_put_key(writer, "autoRotateToScreen TRUE", "AutoRotateToScreen TRUE");
    }
}

static void read_faces(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    ((Draft *) frame->item.draft)->faces = dio_osg_read_choice(reader, "TRUE FALSE") == 0;
}

static void finish_text(DioOsgReader *reader, DioOsgFrame *frame)
{
    const Draft *self = frame->item.draft;
    DioText *text = (DioText *) frame->item.object;
    const DioQuat q = self->has_rotation ? self->rotation : DIO_QUAT_IDENTITY;

    text->placement = self->in_pixels ? DIO_TEXT_LABEL
                      : self->faces   ? DIO_TEXT_FACING
                                      : DIO_TEXT_WORLD;
    if (self->in_pixels) {
        text->pixel_size = text->size;
        text->size = 1;
    }
    for (text->plane = 0; text->plane <= DIO_TEXT_YZ; text->plane++) {
        const DioQuat plane = planes[text->plane];
        if (fabs(q.x * plane.x + q.y * plane.y + q.z * plane.z + q.w * plane.w) > 1 - 1e-10)
            return;
    }
    text->plane = DIO_TEXT_XY;
    text->rotation = dio_rotation_from_quat(q);
}

/* Text that is given a state set loses OpenSceneGraph's own, which it needs to be drawn. */
gboolean dio_osg_text_is_drawable(DioObject *text)
{
    const DioStateSet *set = dio_object_get_state_set(text);
    return ((DioText *) text)->placement != DIO_TEXT_SCREEN &&
           (!set || *dio_osg_peek_string(text, "foreign")) && DIO_NODE(text)->mask == G_MAXUINT32 &&
           dio_object_is_default(text, dio_object_find_field(text, "descriptions"));
}

DioObject *dio_osg_wrap_text(DioOsgWriter *writer, DioObject *object)
{
    const gboolean as_it_is = dio_osg_text_is_drawable(object);
    g_autoptr(DioObject) geode =
        as_it_is ? dio_object_new(&dio_group_type) : dio_osg_recast(object, &dio_group_type);
    g_autoptr(DioObject) inner =
        as_it_is ? dio_object_ref(object) : dio_osg_recast(object, &dio_text_type);
    DioText *text = (DioText *) inner;

    if (!as_it_is) {
        const DioLinks *state = &DIO_NODE(text)->state;
        dio_object_splice(text, dio_object_find_field(text, "state"), 0, state->length, NULL, 0);
        dio_object_set_named(text, "descriptions", &DIO_VALUE_ARRAY(STRING, NULL));
        dio_object_set_named(text, "user-data", &DIO_VALUE_ARRAY(STRING, NULL));
        text->node.mask = G_MAXUINT32;
    }
    dio_osg_kept_store(geode, writer->syntax, "Geode", "", NULL, 0);
    dio_object_link(geode, "children", text);
    if (text->placement != DIO_TEXT_SCREEN)
        return g_steal_pointer(&geode);

    text->placement = DIO_TEXT_LABEL;
    text->position.z = 0;
    return dio_osg_make_overlay(writer, geode);
}

static const DioOsgRow rows[] = {
    {{"font", "Font"}, .read = read_font, .write = write_font},
    {{"fontResolution", "FontSize"}, .usual = "32 32"},
    {{"characterSize", "CharacterSize"}, .read = read_size, .write = write_size},
    {{"characterSizeMode", "CharacterSizeMode"}, .read = read_size_mode},
    {{"maximumWidth", "MaximumWidth"}, "wrap-width", .usual = "0"},
    {{"maximumHeight", "MaximumHeight"}},
    {{"lineSpacing", "LineSpacing"}, .read = read_spacing, .write = write_spacing},
    {{"text", "Text"}, .read = read_text, .write = write_text},
    {{"position", "Position"}, "position"},
    {{"alignment", "Alignment"}, .read = read_alignment, .write = write_alignment},
    {{"axisAlignment", "AxisAlignment"}, .read = read_plane},
    {{"rotation", "Rotation"}, .read = read_rotation, .write = write_rotation},
    {{"autoRotateToScreen", "AutoRotateToScreen"}, .read = read_faces},
    {{"layout", "Layout"}, .usual = "LEFT_TO_RIGHT"},
    {{"drawMode"}, .usual = "1"},
    {.kept = "DrawMode"},
    {{"BoundingBoxMargin", "BoundingBoxMargin"}, .usual = "0"},
    {{"BoundingBoxColor", "BoundingBoxColor"}, .usual = "0 0 0 0.5"},
    {{"color", "Color"}, "color"},
    {{"backdropType", "BackdropType"}, .usual = "NONE"},
    {{NULL}},
};

const DioOsgClass dio_osg_text_classes[] = {
    {"osgText::Text Text",
     DIO_ROLE_DRAWABLE,
     &dio_text_type,
     {DIO_OSG_DRAWABLE_ROWS, rows},
     .defaults = "characterSize 32 1 color 1 1 1 1 alignment LEFT_BASE_LINE text \"\"",
     .draft_size = sizeof(Draft),
     .finish = finish_text},
    {NULL},
};
