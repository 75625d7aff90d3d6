/* osgText::Text. */
#include "scene/text/text.h"
#include "formats/osg/map/import.h"
#include "formats/osg/map/stand-ins.h"
#include "scene/nodes/group.h"

#include <glib/gi18n-lib.h>

/* By DioTextAnchor, and within that by DioTextAlign. Those after them go by the last line. */
static const char *const alignments[] = {
    "LEFT_BASE_LINE",
    "CENTER_BASE_LINE",
    "RIGHT_BASE_LINE",
    "LEFT_TOP",
    "CENTER_TOP",
    "RIGHT_TOP",
    "LEFT_CENTER",
    "CENTER_CENTER",
    "RIGHT_CENTER",
    "LEFT_BOTTOM",
    "CENTER_BOTTOM",
    "RIGHT_BOTTOM",
    "LEFT_BOTTOM_BASE_LINE",
    "CENTER_BOTTOM_BASE_LINE",
    "RIGHT_BOTTOM_BASE_LINE",
};

/* What turns the XY plane into each DioTextPlane, and then into the three seen from behind. */
static const struct {
    const char *word;
    DioQuat turn;
} planes[] = {
    {"XZ_PLANE", {G_SQRT2 / 2, 0, 0, G_SQRT2 / 2}},
    {"XY_PLANE", {0, 0, 0, 1}},
    {"YZ_PLANE", {0.5, 0.5, 0.5, 0.5}},
    {"REVERSED_XZ_PLANE", {0, G_SQRT2 / 2, G_SQRT2 / 2, 0}},
    {"REVERSED_XY_PLANE", {0, 1, 0, 0}},
    {"REVERSED_YZ_PLANE", {0.5, -0.5, -0.5, 0.5}},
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

/* The characters are code points. A text editor saves each byte of UTF-8 as one of them. */
static void decode_characters(const DioOsgValue *codes, DioObject *object)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) bytes = g_string_new(NULL);

    for (gsize i = 0; i < dio_osg_value_count(codes); i++) {
        const gunichar code = (gunichar) CLAMP(dio_osg_value_number(codes, i), 0, 0x110000);

        if (code == 0)
            continue;
        g_string_append_unichar(text, g_unichar_validate(code) ? code : 0xfffd);
        g_string_append_c(bytes, (char) MIN(code, 0xff));
    }
    dio_object_set_named(
        object, "text",
        &DIO_VALUE_STRING(g_utf8_validate(bytes->str, -1, NULL) ? bytes->str : text->str));
}

static void decode_turn(const DioOsgRecord *record, DioText *text)
{
    const char *word = dio_osg_record_get_word(record, "AxisAlignment");
    double numbers[4];

    dio_osg_value_numbers(dio_osg_record_get(record, "Rotation"), numbers, 4);
    DioQuat q = dio_quat_normalize((DioQuat){numbers[0], numbers[1], numbers[2], numbers[3]});
    for (gsize i = 0; i < G_N_ELEMENTS(planes); i++)
        if (g_str_equal(word, planes[i].word) && !dio_osg_record_find(record, "Rotation"))
            q = planes[i].turn;

    for (text->plane = 0; text->plane <= DIO_TEXT_YZ; text->plane++) {
        const DioQuat plane = planes[text->plane].turn;
        if (fabs(q.x * plane.x + q.y * plane.y + q.z * plane.z + q.w * plane.w) > 1 - 1e-10)
            return;
    }
    text->plane = DIO_TEXT_XY;
    if (isfinite(q.x + q.y + q.z + q.w))
        text->rotation = dio_rotation_from_quat(q);
}

static gboolean decode_text(const DioOsgRecord *record, DioObject *object)
{
    DioText *text = (DioText *) object;
    const char *alignment = dio_osg_record_get_word(record, "Alignment");
    const gboolean in_pixels =
        g_str_equal(dio_osg_record_get_word(record, "CharacterSizeMode"), "SCREEN_COORDS");
    const gboolean faces = dio_osg_record_get_number(record, "AutoRotateToScreen") != 0;

    if (*dio_osg_record_get_text(record, "Font")) {
        g_autofree char *family = family_of(dio_osg_record_get_text(record, "Font"));
        dio_object_set_named(text, "font", &DIO_VALUE_STRING(family));
    }
    dio_osg_set(text, in_pixels ? "pixel-size" : "size",
                &DIO_VALUE(DOUBLE, .number = dio_osg_record_get_number(record, "CharacterSize")));
    dio_osg_set(text, "line-spacing",
                &DIO_VALUE(DOUBLE, .number = 1 + dio_osg_record_get_number(record, "LineSpacing")));
    text->placement = in_pixels ? DIO_TEXT_LABEL : faces ? DIO_TEXT_FACING : DIO_TEXT_WORLD;
    text->align = text->anchor = 0;
    for (gint32 i = 0; i < (gint32) G_N_ELEMENTS(alignments); i++) {
        if (g_str_equal(alignment, alignments[i])) {
            text->align = i % 3;
            text->anchor = i / 3 % 4;
        }
    }
    decode_characters(dio_osg_record_get(record, "Text"), object);
    decode_turn(record, text);
    return FALSE;
}

static gboolean names_font(const DioOsgRecord *record, gconstpointer text)
{
    g_autofree char *family = family_of(dio_osg_record_get_text(record, "Font"));
    return g_str_equal(family, dio_osg_peek_string(text, "font"));
}

static void encode_text(DioObject *object, DioOsgRecord *record)
{
    const DioText *text = (DioText *) object;
    const gboolean faces = text->placement != DIO_TEXT_WORLD;
    const DioQuat turn = dio_rotation_to_quat(text->rotation);
    const double size[] = {dio_text_get_size(text),
                           dio_osg_value_number(dio_osg_record_get(record, "CharacterSize"), 1)};
    g_autofree char *valid = g_utf8_make_valid(text->text ? text->text : "", -1);
    glong count;
    gunichar *codes = g_utf8_to_ucs4_fast(valid, -1, &count);

    if (!names_font(record, text))
        dio_osg_record_reset(record, "Font");
    dio_osg_record_set(record, "CharacterSize", dio_osg_numbers(size, 2));
    dio_osg_record_set_word(record, "CharacterSizeMode",
                            text->placement >= DIO_TEXT_LABEL ? "SCREEN_COORDS" : "OBJECT_COORDS");
    dio_osg_record_set(record, "LineSpacing", dio_osg_number(text->line_spacing - 1));
    dio_osg_record_set(
        record, "Text",
        dio_osg_packed(DIO_OSG_UINT32, g_bytes_new_take(codes, (gsize) count * sizeof *codes)));
    dio_osg_record_set_word(record, "Alignment", alignments[text->anchor * 3 + text->align]);
    dio_osg_record_set(record, "AutoRotateToScreen", dio_osg_number(faces));
    dio_osg_record_set_word(record, "AxisAlignment",
                            faces         ? "SCREEN"
                            : turn.w == 1 ? planes[text->plane].word
                                          : "USER_DEFINED_ROTATION");
    dio_osg_record_set(record, "Rotation",
                       faces ? dio_osg_nothing
                             : dio_osg_rotation(dio_rotation_from_quat(
                                   dio_quat_multiply(turn, planes[text->plane].turn))));
}

static void read_text(DioOsgImport *import, DioOsgFrame *frame)
{
    if (DIO_NODE(frame->object)->state.length > 0)
        dio_osg_note(frame, "own-state", dio_osg_number(TRUE));
}

static void write_text(DioOsgExport *export, DioOsgJob *job)
{
    if (!names_font(job->record, job->object) &&
        !dio_object_is_default(job->object, dio_object_find_field(job->object, "font")))
        dio_osg_export_lose(export, job->object,
                            _("OpenSceneGraph needs a font’s file, so it uses its own for “%s”"),
                            dio_osg_peek_string(job->object, "font"));
}

/* Text that is given a state set loses OpenSceneGraph's own, which it needs to be drawn. Only the
 * later syntaxes let a drawable have what a node has. */
gboolean dio_osg_text_is_drawable(const DioOsgExport *export, DioObject *text)
{
    return ((DioText *) text)->placement != DIO_TEXT_SCREEN &&
           (!dio_object_get_state_set(text) || dio_osg_has_kept(text, "own-state")) &&
           (dio_osg_export_is_complete(export) ||
            (DIO_NODE(text)->mask == G_MAXUINT32 &&
             dio_object_is_default(text, dio_object_find_field(text, "descriptions"))));
}

DioObject *dio_osg_wrap_text(DioOsgExport *export, DioObject *object)
{
    const gboolean as_it_is = dio_osg_text_is_drawable(export, object);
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
    dio_osg_forget(geode);
    dio_osg_set_note(NULL, geode, "class", dio_osg_text("osg::Geode", -1));
    dio_object_link(geode, "children", text);
    if (text->placement != DIO_TEXT_SCREEN)
        return g_steal_pointer(&geode);

    text->placement = DIO_TEXT_LABEL;
    text->position.z = 0;
    return dio_osg_make_overlay(geode);
}

static const DioOsgRow rows[] = {
    {"MaximumWidth", "wrap-width"},
    {"Position", "position"},
    {"Color", "color"},
    {"Font"},
    {"CharacterSize"},
    {"CharacterSizeMode"},
    {"LineSpacing"},
    {"Text"},
    {"Alignment"},
    {"AxisAlignment"},
    {"Rotation"},
    {"AutoRotateToScreen"},
    {NULL},
};

const DioOsgMapping dio_osg_text_mappings[] = {
    {"osgText::Text",
     &dio_text_type,
     {rows},
     .heirs = "osgText::Text",
     .decode = decode_text,
     .encode = encode_text,
     .read = read_text,
     .write = write_text},
    {NULL},
};
