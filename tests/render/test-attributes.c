#include "stage.h"

#include "scene/state/attributes.h"

#include <epoxy/gl.h>

#define BLENDED ", 'modes':{'blend':'on'}"
#define TURNED(tile) "['Transform', {'rotation':[0,180,0]}, " tile "]"
#define WIRE "['PolygonMode', {'front':'line', 'back':'line'}]"
#define FOGGED(fields)                                                                             \
    TILE_WITH("0,0,0", RED, ", 'modes':{'fog':'on'}", ", ['Fog', {'color':[0,0,1,1], " fields "}]")
#define CORNER_COLORS "'colors':[[1,0,0,1],[1,0,0,1],[0,1,0,1],[0,1,0,1]]"
/* Half a pixel in, so that edges run through pixel centres. */
#define NUDGE "0.03125,0.03125,0"

static const PictureCase cases[] = {
    {"depth/nearest-wins", TILE("0,0,1", RED) "," TILE("0,0,0", GREEN), {{0, 0, "255 0 0"}}},
    {"depth/test-off",
     TILE("0,0,1", RED) "," TILE_WITH("0,0,0", GREEN, ", 'modes':{'depth-test':'off'}", ""),
     {{0, 0, "0 255 0"}}},
    {"depth/function",
     TILE("0,0,1", RED) "," TILE_WITH("1,0,0", GREEN, "", ", ['Depth', {'function':'greater'}]"),
     {{0.5, 0, "0 255 0"}, {1.5, 0, "0 0 0"}}},
    {"depth/no-write",
     TILE_WITH("0,0,1", RED, "", ", ['Depth', {'write':false}]") "," TILE("0,0,0", GREEN),
     {{0, 0, "0 255 0"}}},
    {"depth/range",
     TILE("0,0,1", RED) "," TILE_WITH("0,0,0", GREEN, "", ", ['Depth', {'range':[0,0]}]"),
     {{0, 0, "0 255 0"}}},
    {"offset/coplanar-first-wins",
     TILE("0,0,0", RED) "," TILE("0,0,0", GREEN),
     {{0, 0, "255 0 0"}}},
    {"offset/fill",
     TILE("0,0,0", RED) "," TILE_WITH("0,0,0", GREEN, ", 'modes':{'polygon-offset':'on'}",
                                      ", ['PolygonOffset', {'factor':-1, 'units':-4}]"),
     {{0, 0, "0 255 0"}}},
    {"offset/line",
     TILE("1,0,0", RED) "," TILE_WITH(NUDGE, GREEN, ", 'modes':{'polygon-offset-line':'on'}",
                                      ", ['PolygonOffset', {'factor':-1, 'units':-4}], " WIRE),
     {{1, 0, "0 255 0"}, {0.5, 0, "255 0 0"}}},
    {"blend/default",
     TILE("0,0,0", BLUE) "," TILE_WITH("0,0,1", "1,0,0,0.25", BLENDED, ""),
     {{0, 0, "64 0 191"}}},
    {"blend/additive",
     TILE("0,0,0", BLUE) "," TILE_WITH("0,0,1", "1,0,0,0.25", BLENDED,
                                       ", ['BlendFunc', {'source':'one', 'destination':'one'}]"),
     {{0, 0, "255 0 255"}}},
    {"blend/constant",
     TILE_WITH("0,0,0", "1,1,1,1", BLENDED,
               ", ['BlendFunc', {'source':'constant-color', 'constant':[0.2,0.4,0.6,1]}]"),
     {{0, 0, "51 102 153"}}},
    {"blend/subtract",
     TILE("0,0,0", "1,1,1,1") "," TILE_WITH("0,0,1", "1,0.2,0,1", BLENDED,
                                            ", ['BlendFunc', {'destination':'one'}],"
                                            "['BlendEquation', {'equation':'reverse-subtract'}]"),
     {{0, 0, "0 204 255"}}},
    {"blend/max",
     TILE("0,0,0", "0.4,0.4,0.4,1") "," TILE_WITH("0,0,1", "1,0.2,0,0.5", BLENDED,
                                                  ", ['BlendEquation', {'equation':'max'}]"),
     {{0, 0, "255 102 102"}}},
    {"blend/needs-its-mode", TILE("0,0,0", "1,0,0,0.25"), {{0, 0, "255 0 0"}}},
    {"blend/automatic",
     "{'context-auto-transparency':true}," TILE("0,0,1", "1,0,0,0.5") "," TILE("0,0,0", BLUE),
     {{0, 0, "128 0 128"}}},
    {"bins/far-to-near",
     "{'bin':'depth-sorted', 'bin-number':10" BLENDED
     "}," TILE("0,0,1", "1,0,0,0.5") "," TILE("0,0,-1", "0,0,1,0.5") "," TILE("0,0,0", "0,1,0,0.5"),
     {{0, 0, "128 64 32"}}},
    {"bins/by-number",
     "{'modes':{'depth-test':'off'}}," TILE_WITH(
         "0,0,0", RED, ", 'bin':'state-sorted', 'bin-number':2", "") "," TILE("0,0,1", GREEN),
     {{0, 0, "255 0 0"}}},
    {"bins/traversal-order",
     "{'bin':'traversal-order', 'modes':{'depth-test':'off', 'lighting':'off'}}," QUAD
     "," TILE("0,0,1", GREEN) "," QUAD,
     {{0, 0, "204 204 204"}}},
    {"bins/sorted-discards-alpha-0",
     "{'bin':'depth-sorted'}," TILE("-1,0,0", "1,0,0,0") "," TILE("1,0,0", "1,0,0,0.1"),
     {{-1, 0, "0 0 0"}, {1, 0, "255 0 0"}}},
    {"alpha-test",
     "{'modes':{'alpha-test':'on'}}, ['AlphaFunc', {'function':'less', 'reference':0.5}]," TILE(
         "-1,0,0", "1,0,0,0.4") "," TILE("1,0,0", "1,0,0,0.6"),
     {{-1, 0, "255 0 0"}, {1, 0, "0 0 0"}}},
    {"cull/back",
     "{'modes':{'cull-face':'on'}}," TILE("-1,0,0", RED) "," TURNED(TILE("-1,0,0", RED)),
     {{-1, 0, "255 0 0"}, {1, 0, "0 0 0"}}},
    {"cull/front",
     "{'modes':{'cull-face':'on'}}, ['CullFace', {'face':'front'}]," TILE("-1,0,0", RED) "," TURNED(
         TILE("-1,0,0", RED)),
     {{-1, 0, "0 0 0"}, {1, 0, "255 0 0"}}},
    {"cull/clockwise",
     "{'modes':{'cull-face':'on'}}, ['FrontFace', {'clockwise':true}]," TILE(
         "-1,0,0", RED) "," TURNED(TILE("-1,0,0", RED)),
     {{-1, 0, "0 0 0"}, {1, 0, "255 0 0"}}},
    {"cull/edges",
     "{'modes':{'cull-face':'on'}}," WIRE
     "," TILE(NUDGE, RED) "," TURNED(TILE("0.46875,0,0", GREEN)),
     {{1, 0.5, "255 0 0"}, {0.5, 0.5, "0 0 0"}, {-1.5, 0.5, "0 0 0"}}},
    {"color-mask",
     TILE_WITH("0,0,0", "1,1,1,1", "", ", ['ColorMask', {'green':false}]"),
     {{0, 0, "255 0 255"}}},
    {"fog/linear", FOGGED("'mode':'linear', 'start':5, 'end':25"), {{0, 0, "191 0 64"}}},
    {"fog/exp", FOGGED("'mode':'exp', 'density':0.05"), {{0, 0, "155 0 100"}}},
    {"fog/exp2", FOGGED("'mode':'exp2', 'density':0.05"), {{0, 0, "199 0 56"}}},
    {"polygon-mode/no-diagonal",
     TILE_WITH(NUDGE, RED, "", "," WIRE),
     {{1, 0, "255 0 0"}, {0, -1, "255 0 0"}, {0, 0, "0 0 0"}, {0.5, 0.5, "0 0 0"}}},
    {"polygon-mode/by-side",
     "['PolygonMode', {'front':'fill', 'back':'line'}]," TILE("-1.5,0,0", RED) "," TURNED(
         TILE("-1.53125,0,0", GREEN)),
     {{-1, 0, "255 0 0"}, {1, 0, "0 0 0"}, {0.5, 0, "0 255 0"}}},
    {"shade/smooth",
     "['Mesh', {" QUAD_FIELDS ", " CORNER_COLORS ", 'modes':{'lighting':'off'}}]",
     {{0, 0, "124 131 0"}}},
    {"shade/flat",
     "['Mesh', {" QUAD_FIELDS ", " CORNER_COLORS
     ", 'modes':{'lighting':'off'}}, ['ShadeModel', {'flat':true}]]",
     {{0.5, -0.8, "0 255 0"}, {-0.8, 0.5, "0 255 0"}}},
    {"shade/flat-edges",
     "['Transform', {'translation':[" NUDGE "], 'modes':{'lighting':'off'}}, " WIRE ","
     "['ShadeModel', {'flat':true}], ['Mesh', {" QUAD_FIELDS ", " CORNER_COLORS "}]]",
     {{0, -1, "0 255 0"}, {-1, 0, "0 255 0"}}},
    {"override",
     "['Material', {'diffuse':[0,0,1,1], 'override':true}]," TILE(
         "-1,0,0", RED) ", ['Transform', {'translation':[1,0,0], 'modes':{'lighting':'off'}}, " QUAD
                        ", ['Material', {'diffuse':[0,1,0,1], 'protected':true}]]",
     {{-1, 0, "0 0 255"}, {1, 0, "0 255 0"}}},
};

static void test_stipple(Stage *stage)
{
    stage_build(stage, NULL, TILE_WITH("0,0,0", RED, ", 'modes':{'stipple':'on'}", ""));
    gpointer stipple = stage_build(stage, stage_find(stage, "tile"), "['PolygonStipple']");
    stage_draw(stage, 0);
    g_assert_cmpuint(stage_count(stage, "255 0 0"), ==, 32 * 32 / 2);

    /* The second pixel of the lowest row. */
    const guint8 mask[128] = {0x40};
    g_autoptr(GBytes) bytes = g_bytes_new(mask, sizeof mask);
    dio_object_set_named(stipple, "mask", &DIO_VALUE_ARRAY(BYTE, bytes));
    stage_draw(stage, 0);
    g_assert_cmpuint(stage_count(stage, "255 0 0"), ==, 1);
    g_assert_cmpuint(stage_pixel(stage, 33, 32)[0], ==, 255);
}

static void test_line_width(Stage *stage)
{
    stage_build(stage, NULL,
                "['Mesh', {'mode':'lines', 'positions':[[-1,0.03125,0],[1,0.03125,0]],"
                "'modes':{'lighting':'off'}}, ['LineWidth', {'name':'line'}], " PAINT(RED) "]");
    stage_draw(stage, 0);
    g_assert_cmpuint(stage_count(stage, "255 0 0"), ==, 32);
    stage_set(stage_find(stage, "line"), "{'width':5}");
    stage_draw(stage, 0);
    g_assert_cmpuint(stage_count(stage, "255 0 0"), ==, 32 * 5);
}

static void test_wide_line_from_behind(Stage *stage)
{
    stage_build(stage, NULL,
                "['Mesh', {'mode':'lines', 'positions':[[0,-1,0],[0,-1,30]],"
                "'modes':{'lighting':'off'}}, ['LineWidth', {'width':4}], " PAINT(RED) "]");
    stage_draw(stage, 0);
    g_assert_cmpuint(stage_count(stage, "255 0 0"), ==, 16 * 4);
}

static void test_points(Stage *stage)
{
    stage_build(stage, NULL,
                TILE_WITH("0,0,0", RED, "",
                          ", ['PolygonMode', {'front':'point', 'back':'point'}],"
                          "['Point', {'name':'point', 'size':4}]"));
    stage_draw(stage, 0);
    g_assert_cmpuint(stage_count(stage, "255 0 0"), ==, 4 * 16);
    stage_set(stage_find(stage, "point"), "{'size':20, 'attenuation':[0,0,1]}");
    stage_draw(stage, 0);
    g_assert_cmpuint(stage_count(stage, "255 0 0"), ==, 4 * 4);
}

static void test_line_stipple(Stage *stage)
{
    stage_build(stage, NULL,
                "['Mesh', {'mode':'lines', 'positions':[[-1.5,0.03,0],[1.5,0.03,0]],"
                "'modes':{'lighting':'off', 'line-stipple':'on'}}, ['LineStipple', {'pattern':15, "
                "'factor':2}], " PAINT(RED) "]");
    stage_draw(stage, 0);
    for (int x = 8; x < 56; x++)
        g_assert_cmpuint(stage_pixel(stage, x, 32)[0], ==, (x - 8) % 32 < 8 ? 255 : 0);
}

/* Each piece is shorter than a dash. */
static void test_line_stipple_on_a_curve(Stage *stage)
{
    stage_build(stage, NULL,
                "['Mesh', {'mode':'line-strip', "
                "'positions':[[-1,0.03,0],[-0.5,0.03,0],[0,0.03,0],[0.5,0.03,0],[1,0.03,0]],"
                "'modes':{'lighting':'off', 'line-stipple':'on'}}, ['LineStipple', "
                "{'pattern':255}], " PAINT(RED) "]");
    stage_draw(stage, 0);
    g_assert_cmpuint(stage_count(stage, "255 0 0"), ==, 16);
}

/* Over the four pairs of bits: red is 0 on 0 or 1, and green is 1 on 0 or 1. */
static void test_logic(Stage *stage)
{
    stage_build(stage, NULL, TILE("1,0,-0.1", "1,1,1,1"));
    stage_build(stage, NULL,
                TILE_WITH("0,0,0", GREEN, ", 'modes':{'logic-op':'on'}",
                          ", ['LogicOp', {'name':'logic'}]"));

    gpointer logic = stage_find(stage, "logic");
    for (int operation = 0; operation <= DIO_LOGIC_SET; operation++) {
        const gboolean inverts = !epoxy_is_desktop_gl() &&
                                 (operation == DIO_LOGIC_NAND || operation == DIO_LOGIC_OR_REVERSE);
        const int table = inverts ? DIO_LOGIC_INVERT : operation;

        dio_object_set_named(logic, "operation", &DIO_VALUE(ENUM, .integer = operation));
        stage_draw(stage, 0);
        for (int bit = 0; bit < 4; bit++)
            g_assert_cmpuint(stage_pixel(stage, bit % 2 ? 24 : 40, 32)[bit < 2], ==,
                             (table >> bit & 1) * 255);
        g_assert_cmpuint(stage_pixel(stage, 24, 32)[3], ==, 255);
    }
}

int main(int argc, char **argv)
{
    stage_init(&argc, &argv);
    stage_add_cases(cases, G_N_ELEMENTS(cases));
    stage_add("stipple", test_stipple);
    stage_add("line-width", test_line_width);
    stage_add("line-width/from-behind-the-eye", test_wide_line_from_behind);
    stage_add("line-stipple", test_line_stipple);
    stage_add("line-stipple/on-a-curve", test_line_stipple_on_a_curve);
    stage_add("logic", test_logic);
    stage_add("points", test_points);
    return g_test_run();
}
