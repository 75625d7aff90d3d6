#include "scene/look/look.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("pattern", INT, DioLineStipple, pattern), .label = N_("Pattern"),
     .tooltip =
         N_("16 bits that repeat along the line, the lowest first: 255 is dashes, 4369 dots"),
     .effect = DIO_EFFECT_LOOK, .initial = {255}, .hard = {0, G_MAXUINT16}},
    {DIO_FIELD("factor", INT, DioLineStipple, factor), .label = N_("Bit Length"),
     .tooltip = N_("How far each bit of the pattern reaches"), .effect = DIO_EFFECT_LOOK,
     .unit = DIO_UNIT_PIXELS, .initial = {1}, .hard = {1, 256}, .soft = {1, 10}},
    {0},
};

static const DioSnippet snippet = {
    "if ((BITS(0).x >> (uint(LINE_RUN / float(BITS(0).y)) & 15u) & 1u) == 0u)"
    "    discard;",
    DIO_SNIPPET_TESTS | DIO_SNIPPET_READS_RUN,
};

static void apply(gconstpointer attribute, const DioState *state, DioLook *look)
{
    const DioLineStipple *self = attribute;

    if (!self || !dio_state_is_on(state, DIO_MODE_LINE_STIPPLE))
        return;
    *dio_look_add_snippet(look, &snippet, 0, 1) =
        (DioSnippetValue){.bits = {(guint32) self->pattern, (guint32) MAX(self->factor, 1)}};
    /* Only a stroke knows its other end. */
    look->pipeline.has_wide_lines = TRUE;
}

const DioType dio_line_stipple_type = {
    DIO_TYPE("LineStipple", DioLineStipple, &dio_attribute_type),
    .label = N_("Line Stipple"),
    .description = N_("Draws lines as dashes or dots"),
    .icon = "dio-line-width-symbolic",
    .fields = fields,
    .klass = DIO_ATTRIBUTE_CLASS(DIO_MODE_LINE_STIPPLE, 1, .apply = apply),
};
