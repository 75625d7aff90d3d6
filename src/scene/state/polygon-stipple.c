#include "scene/look/look.h"

#include <glib/gi18n-lib.h>

static const DioChoice patterns[] = {
    {"checker", N_("Checker")},
    {"vertical", N_("Vertical Lines")},
    {"horizontal", N_("Horizontal Lines")},
    {"diagonal", N_("Diagonal Lines")},
    {NULL},
};

static const DioField fields[] = {
    {DIO_FIELD("pattern", ENUM, DioPolygonStipple, pattern), .label = N_("Pattern"),
     .tooltip = N_("Which pixels are drawn, where there is no mask"), .effect = DIO_EFFECT_LOOK,
     .choices = patterns},
    {DIO_FIELD("mask", BYTE, DioPolygonStipple, mask), .label = N_("Mask"),
     .tooltip = N_("128 bytes: 32 rows of 32 bits, from the bottom"), .effect = DIO_EFFECT_LOOK,
     .flags = DIO_FIELD_MULTI | DIO_FIELD_ADVANCED},
    {0},
};

void dio_polygon_stipple_get_mask(const DioPolygonStipple *self, guint8 out[DIO_STIPPLE_BYTES])
{
    static const guint8 rows[][4] = {
        [DIO_STIPPLE_CHECKER] = {0xaa, 0x55, 0xaa, 0x55},
        [DIO_STIPPLE_VERTICAL] = {0x55, 0x55, 0x55, 0x55},
        [DIO_STIPPLE_HORIZONTAL] = {0xff, 0, 0xff, 0},
        [DIO_STIPPLE_DIAGONAL] = {0xcc, 0x66, 0x33, 0x99},
    };
    gsize length;
    const guint8 *mask = dio_bytes_elements(self->mask, 1, &length);
    for (guint i = 0; i < DIO_STIPPLE_BYTES; i++)
        out[i] = length == DIO_STIPPLE_BYTES ? mask[i] : rows[self->pattern][i / 4 % 4];
}

static const DioSnippet snippet = {
    "ivec2 pixel = ivec2(gl_FragCoord.xy) % 32;"
    "if (FILL == FILL_SOLID && (BITS(pixel.y / 4)[pixel.y % 4] >> (31 - pixel.x) & 1u) == 0u)"
    "    discard;",
    DIO_SNIPPET_TESTS,
};

static void apply(gconstpointer attribute, const DioState *state, DioLook *look)
{
    const DioPolygonStipple *self = attribute;
    guint8 mask[DIO_STIPPLE_BYTES];

    if (!self || !dio_state_is_on(state, DIO_MODE_STIPPLE))
        return;

    DioSnippetValue *rows = dio_look_add_snippet(look, &snippet, 0, sizeof mask / sizeof *rows);
    dio_polygon_stipple_get_mask(self, mask);
    for (guint i = 0; i < DIO_STIPPLE_BYTES; i++)
        rows[i / 16].bits[i / 4 % 4] |= (guint32) mask[i] << (24 - i % 4 * 8);
}

const DioType dio_polygon_stipple_type = {
    DIO_TYPE("PolygonStipple", DioPolygonStipple, &dio_attribute_type),
    .label = N_("Polygon Stipple"),
    .description = N_("Draws only the pixels of a repeating pattern"),
    .icon = "dio-polygon-stipple-symbolic",
    .fields = fields,
    .klass =
        DIO_ATTRIBUTE_CLASS(DIO_MODE_STIPPLE, 1, .flags = DIO_ATTRIBUTE_ON_GLYPHS, .apply = apply),
};
