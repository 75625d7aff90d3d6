/* Nested bins and cameras, and what follows the view. */
#include "stage.h"

#include "scene/look/look.h"

#define OVER ", 'modes':{'depth-test':'off'}"
#define BIN(number) ", 'bin':'state-sorted', 'bin-number':" #number
#define IN_BIN(number, inside) "['Group', {'name':'outer'" BIN(number) "}, " inside "]"
#define CAMERA(fields, inside) "['NestedCamera', {'frustum':[-2,2,-2,2]" fields "}, " inside "]"
#define BLACK "0 0 0"

static const PictureCase cases[] = {
    {"bins/a-high-one-stays-within-a-low-one",
     IN_BIN(2, TILE_WITH("0,0,0", GREEN, OVER, "")) "," IN_BIN(
         1, TILE_WITH("0,0,0", RED, OVER BIN(9), "")),
     {{0, 0, "0 255 0"}}},
    {"bins/unless-it-does-not-nest",
     IN_BIN(2, TILE_WITH("0,0,0", GREEN, OVER, "")) "," IN_BIN(
         1, TILE_WITH("0,0,0", RED, OVER BIN(9) ", 'bin-nested':false", "")),
     {{0, 0, "255 0 0"}}},
    {"bins/a-negative-one-goes-before-its-own-content",
     IN_BIN(1, TILE_WITH("0,0,0", GREEN, OVER, "") "," TILE_WITH("0,0,0", RED, OVER BIN(-1), "")),
     {{0, 0, "0 255 0"}}},
    {"camera/covers-the-scene-from-wherever-it-stands",
     "['Transform', {'translation':[50,0,0]}, " CAMERA("", TILE("1,1,-90", RED)) "]," TILE("0,0,5",
                                                                                           BLUE),
     {{0.5, 0.5, "255 0 0"}, {-0.5, -0.5, "0 0 255"}}},
    {"camera/ranks",
     CAMERA(", 'rank':2", TILE("0,0,0", GREEN)) "," CAMERA(", 'rank':1", TILE("1,0,0", RED)),
     {{0.5, 0, "0 255 0"}, {1.5, 0, "255 0 0"}}},
    {"camera/before-the-scene-is-cleared-away",
     CAMERA(", 'order':'before'", TILE("0,0,0", RED)),
     {{0, 0, BLACK}}},
    {"camera/inset",
     CAMERA(", 'viewport':[32,0,32,32], 'clear':'color', 'color':[0,0,1,1]", TILE("0,0,0", RED)),
     {{1, -1, "255 0 0"}, {0.2, -0.2, "0 0 255"}, {-0.2, -0.2, BLACK}, {0.2, 0.2, BLACK}}},
    {"camera/y-downwards",
     "['NestedCamera', {'frustum':[0,4,4,0]}, " TILE("1,1,0", RED) "]",
     {{-1, 1, "255 0 0"}, {-1, -1, BLACK}}},
    {"camera/keeps-proportions",
     "['NestedCamera', {'frustum':[-2,2,-1,1]}, " TILE("0,0,0", RED) "]",
     {{0, 0.9, "255 0 0"}, {0, 1.1, BLACK}}},
    {"camera/stretches",
     "['NestedCamera', {'frustum':[-2,2,-1,1], 'keep-proportions':false}, " TILE("0,0,0", RED) "]",
     {{0, 1.9, "255 0 0"}, {1.1, 0, BLACK}}},
    {"camera/perspective-from-its-own-eye",
     CAMERA(", 'projection':'perspective', 'position':[1,0,20]", TILE("0,0,0", RED)),
     {{-0.9, 0.4, "255 0 0"}, {-0.9, 0.6, BLACK}, {0.1, 0, BLACK}}},
    {"camera/shares-the-depths-of-the-scene",
     CAMERA(", 'absolute':false, 'projection':'outer', 'clear-depth':false",
            TILE("1,0,-1", RED) "," TILE("-1.5,0,1", GREEN)) "," TILE("0,0,0", BLUE),
     {{0.5, 0, "0 0 255"}, {1.5, 0, "255 0 0"}, {-0.8, 0, "0 255 0"}}},
    {"camera/among-the-bins",
     CAMERA(", 'order':'within'" BIN(1), TILE_WITH("0,0,0", RED, OVER, "")) "," TILE_WITH(
         "1,0,0", GREEN, OVER BIN(2), "") "," TILE_WITH("-1,0,0", BLUE, OVER, ""),
     {{0.5, 0, "0 255 0"}, {-0.5, 0, "255 0 0"}, {-1.5, 0, "0 0 255"}}},
    {"camera/has-the-headlight",
     CAMERA("", "['Shape', " QUAD ", " PAINT("1,0,0,1") "]"),
     {{0, 0, "209 5 5"}}},
};

static double measure_width(Stage *stage, DioVec3 eye)
{
    stage_look(stage, eye, dio_vec3(0, 0, 0));
    stage_draw(stage, 0);

    const DioAabb extent = stage_get_extent(stage);
    return extent.max.x - extent.min.x;
}

static void test_auto_transform(Stage *stage)
{
    gpointer node = stage_build(stage, NULL, "['AutoTransform', " TILE("0,0,0", RED) "]");

    g_assert_cmpfloat(measure_width(stage, dio_vec3(8, 0, -6)), ==, 32);
    stage_set(node, "{'facing':'eye'}");
    g_assert_cmpfloat(measure_width(stage, dio_vec3(-10, 0, 0)), ==, 32);

    stage_set(dio_links_target(dio_node_get_children(node), 0), "{'scale':[10,10,10]}");
    stage_set(node, "{'screen-scale':true}");
    g_assert_cmpfloat(measure_width(stage, dio_vec3(0, 0, 10)), ==, 20);
    g_assert_cmpfloat(measure_width(stage, dio_vec3(0, 0, 1000)), ==, 20);
    stage_set(node, "{'max-scale':2.5}");
    g_assert_cmpfloat(measure_width(stage, dio_vec3(0, 0, 1000)), ==, 8);
    stage_set(node, "{'max-scale':0, 'min-scale':0.125}");
    g_assert_cmpfloat(measure_width(stage, dio_vec3(0, 0, 10)), ==, 40);
}

/* The recipe of docs/rendering.md: nothing in the renderer knows of this attribute. */
typedef struct {
    DioObject object;
    double strength;
} Negative;

static void apply_negative(gconstpointer attribute, const DioState *state, DioLook *look)
{
    static const DioSnippet snippet = {"color.rgb = mix(color.rgb, 1.0 - color.rgb, VALUE(0).x);"};
    const Negative *self = attribute;

    if (self)
        dio_look_add_snippet(look, &snippet, 0, 1)->floats[0] = (float) self->strength;
}

static const DioType negative_type = {
    DIO_TYPE("Negative", Negative, &dio_attribute_type),
    .fields = (const DioField[]){{DIO_FIELD("strength", DOUBLE, Negative, strength),
                                  .effect = DIO_EFFECT_LOOK, .initial = {1}},
                                 {0}},
    .klass = DIO_ATTRIBUTE_CLASS(.apply = apply_negative),
};

static void test_new_attribute(Stage *stage)
{
    stage_build(stage, NULL, "['Group', ['Negative', {'name':'it'}], " TILE("-1,0,0", RED) "]");
    stage_build(stage, NULL, TILE("1,0,0", RED));
    stage_draw(stage, 0);
    stage_expect(stage, -1, 0, "0 255 255");
    stage_expect(stage, 1, 0, "255 0 0");
    stage_set(stage_find(stage, "it"), "{'strength':0.2}");
    stage_draw(stage, 0);
    stage_expect(stage, -1, 0, "204 51 51");
}

int main(int argc, char **argv)
{
    stage_init(&argc, &argv);
    dio_attribute_register(&negative_type);
    stage_add_cases(cases, G_N_ELEMENTS(cases));
    stage_add("auto-transform", test_auto_transform);
    stage_add("a-new-attribute-needs-no-renderer-code", test_new_attribute);
    return g_test_run();
}
