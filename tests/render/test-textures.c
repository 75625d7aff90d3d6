#include "stage.h"

#define ON(modes) ", 'modes':{" modes "}"
#define TEXTURED(color, attributes) TILE_WITH("0,0,0", color, ON("'texture':'on'"), "," attributes)
#define QUADRANTS(fields)                                                                          \
    "['Texture', {'file':'/quadrants', 'min-filter':'nearest', 'mag-filter':'nearest'" fields "}]"
#define TWICE(wrap)                                                                                \
    TEXTURED("1,1,1,1", QUADRANTS(", 'border':[1,1,0,1], 'wrap-s':'" wrap                          \
                                  "'") ", ['TexMatrix', {'scale':[2,1]}]")
#define ENV(fields)                                                                                \
    TEXTURED("0.4,0.4,0.4,1",                                                                      \
             "['Texture', {'file':'/ff660080', 'mag-filter':'nearest'}], ['TexEnv', {" fields      \
             "}]")
#define COMBINE(function, fields)                                                                  \
    ENV("'mode':'combine', 'rgb-source0':'texture', 'rgb-source1':'primary',"                      \
        "'rgb-function':'" function "'" fields)
#define GENERATED(gen)                                                                             \
    TILE_WITH("1,0,0", "1,1,1,1", ON("'texture':'on', 'generate-s':'on', 'generate-t':'on'"),      \
              "," QUADRANTS(", 'wrap-s':'clamp-to-edge'") ", ['TexGen', {" gen "}]")
#define CUBE(mode)                                                                                 \
    "['Transform', {'rotation':[0,30,0]}," TILE_WITH(                                              \
        "0,0,0", "1,1,1,1",                                                                        \
        ON("'cube-map':'on', 'generate-s':'on', 'generate-t':'on', 'generate-r':'on'"),            \
        ", ['TexGen', {'mode':'" mode                                                              \
        "'}], ['CubeMap', {'mag-filter':'nearest', 'positive-x':'/ff0000',"                        \
        "'negative-x':'/00ffff', 'positive-y':'/00ff00', 'negative-y':'/ff00ff',"                  \
        "'positive-z':'/0000ff', 'negative-z':'/ffff00'}]") "]"

#define KIND(type, mode, fields, matrix)                                                           \
    TILE_WITH("0,0,0", "1,1,1,1", ON("'" mode "':'on'"),                                           \
              ", ['" type                                                                          \
              "', {'file':'/quadrants', 'min-filter':'nearest', 'mag-filter':'nearest'" fields     \
              "}], ['TexMatrix', {" matrix "}]")
#define SLICE(r) "'matrix':[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0," r ",1]"
#define SPRITE(fields)                                                                             \
    "['Mesh', {'mode':'points', 'positions':[[0,0,0]], 'modes':{'lighting':'off', "                \
    "'texture':'on', 'point-sprite':'on'}}, ['Point', {'size':32}], " PAINT(                       \
        "1,1,1,1") ", " QUADRANTS("") ", ['PointSprite', {" fields "}]]"
#define HALF_PLANES "'mode':'eye-linear', 'plane-s':[0.25,0,0,0.5], 'plane-t':[0,0,0,0.25]"

static const PictureCase cases[] = {
    {"kinds/1d",
     KIND("Texture1D", "texture-1d", "", ""),
     {{-0.5, 0.5, "255 0 0"}, {0.5, 0.5, "0 255 0"}}},
    {"kinds/needs-its-own-mode",
     KIND("Texture1D", "texture", "", ""),
     {{-0.5, 0.5, "255 255 255"}}},
    {"kinds/rectangle",
     KIND("TextureRectangle", "texture-rectangle", "", "'scale':[2,1]"),
     {{-0.5, 0.5, "255 0 0"}, {0.5, 0.5, "0 255 0"}}},
    {"kinds/first-slice",
     KIND("Texture3D", "texture-3d", ", 'slices':2", SLICE("0.25")),
     {{-0.5, 0.5, "255 0 0"}}},
    {"kinds/second-slice",
     KIND("Texture3D", "texture-3d", ", 'slices':2", SLICE("0.75")),
     {{-0.5, -0.5, "0 0 255"}}},
    {"kinds/array-needs-a-program",
     KIND("TextureArray", "texture", "", ""),
     {{-0.5, -0.5, "255 255 255"}}},
    {"sprite/from-bottom",
     SPRITE(""),
     {{-0.5, -0.5, "255 0 0"}, {0.5, -0.5, "0 255 0"}, {-0.5, 0.5, "0 0 255"}}},
    {"sprite/from-top", SPRITE("'from-bottom':false"), {{-0.5, 0.5, "255 0 0"}}},
    {"generated/at-the-first-shape",
     GENERATED(HALF_PLANES ", 'space':'first-shape'"),
     {{0.9, 0, "255 0 0"}, {1.1, 0, "0 255 0"}}},
    {"generated/by-a-node",
     "['Transform', {'translation':[0.5,0,0]}, ['TexGenNode', ['TexGen', {" HALF_PLANES
     "}]]]," TILE_WITH("0,0,0", "1,1,1,1",
                       ON("'texture':'on', 'generate-s':'on', 'generate-t':'on'"),
                       "," QUADRANTS("")),
     {{0.4, 0.5, "255 0 0"}, {0.6, 0.5, "0 255 0"}}},
    {"origin",
     TEXTURED("1,1,1,1", QUADRANTS("")),
     {{-0.5, -0.5, "255 0 0"}, {0.5, -0.5, "0 255 0"}, {-0.5, 0.5, "0 0 255"}}},
    {"needs-its-mode",
     TILE_WITH("0,0,0", RED, "", ", ['Texture', {'file':'/000000'}]"),
     {{0, 0, "255 0 0"}}},
    {"missing", TEXTURED(RED, "['Texture', {'file':'/missing'}]"), {{0, 0, "255 0 0"}}},
    {"filter/linear",
     TEXTURED("1,1,1,1", "['Texture', {'file':'/quadrants', 'wrap-t':'clamp-to-edge'}]"),
     {{0, -0.9, "120 135 0"}}},
    {"filter/mipmaps",
     TEXTURED("1,1,1,1",
              "['Texture', {'file':'/quadrants', 'wrap-s':'repeat', 'wrap-t':'repeat',"
              "'min-filter':'nearest-mipmap-nearest'}], ['TexMatrix', {'scale':[99,99]}]"),
     {{0.2, 0.3, "128 128 128"}}},
    {"wrap/repeat", TWICE("repeat"), {{0.25, -0.5, "255 0 0"}, {0.75, -0.5, "0 255 0"}}},
    {"wrap/mirror", TWICE("mirror"), {{0.25, -0.5, "0 255 0"}, {0.75, -0.5, "255 0 0"}}},
    {"wrap/edge", TWICE("clamp-to-edge"), {{0.25, -0.5, "0 255 0"}, {0.75, -0.5, "0 255 0"}}},
    {"wrap/border",
     TWICE("clamp-to-border"),
     {{-0.25, -0.5, "0 255 0"}, {0.25, -0.5, "255 255 0"}}},
    {"wrap/clamp-is-half-border",
     TEXTURED("1,1,1,1", "['Texture', {'file':'/00ff00', 'wrap-s':'clamp', 'wrap-t':'repeat',"
                         "'border':[1,0,0,1]}], ['TexMatrix', {'scale':[2,1]}]"),
     {{0.5, 0, "128 128 0"}}},
    {"env/modulate", ENV(""), {{0, 0, "102 41 0"}}},
    {"env/replace", ENV("'mode':'replace'"), {{0, 0, "255 102 0"}}},
    {"env/decal", ENV("'mode':'decal'"), {{0, 0, "179 102 51"}}},
    {"env/decal-of-grey",
     TEXTURED(RED, "['Texture', {'file':'/grey'}], ['TexEnv', {'mode':'decal'}]"),
     {{0, 0, "255 0 0"}}},
    {"env/blend", ENV("'mode':'blend', 'color':[0,1,1,1]"), {{0, 0, "0 163 102"}}},
    {"env/add", ENV("'mode':'add'"), {{0, 0, "255 204 102"}}},
    {"env/replace-keeps-alpha-without-its-own",
     "{'modes':{'blend':'on'}}," TEXTURED(
         "1,1,1,0.5",
         "['Texture', {'file':'/ff0000', 'mag-filter':'nearest'}], ['TexEnv', {'mode':'replace'}]"),
     {{0, 0, "128 0 0"}}},
    {"combine/replace",
     COMBINE("replace", ", 'rgb-operand0':'one-minus-color'"),
     {{0, 0, "0 153 255"}}},
    {"combine/modulate", COMBINE("modulate", ", 'rgb-scale':2"), {{0, 0, "204 82 0"}}},
    {"combine/add", COMBINE("add", ", 'rgb-operand0':'alpha'"), {{0, 0, "230 230 230"}}},
    {"combine/add-signed", COMBINE("add-signed", ""), {{0, 0, "230 77 0"}}},
    {"combine/subtract", COMBINE("subtract", ""), {{0, 0, "153 0 0"}}},
    {"combine/interpolate",
     COMBINE("interpolate",
             ", 'rgb-source2':'constant', 'rgb-operand2':'color', 'color':[0,0,0.5,1]"),
     {{0, 0, "102 102 51"}}},
    {"combine/dot3", COMBINE("dot3-rgb", ""), {{0, 0, "10 10 10"}}},
    {"combine/alpha",
     "{'modes':{'blend':'on'}}," COMBINE("replace",
                                         ", 'alpha-function':'replace',"
                                         "'alpha-source0':'constant', 'color':[0,0,0,0.2]"),
     {{0, 0, "51 20 0"}}},
    {"units/in-order",
     TILE_WITH("0,0,0", "1,1,1,1", ON("'texture':'on', 'texture7':'on'"),
               "," QUADRANTS("") ", ['Texture', {'file':'/000080', 'unit':7, 'wrap-s':'repeat',"
                                 "'wrap-t':'repeat'}], ['TexEnv', {'mode':'add', 'unit':7}]"),
     {{-0.5, -0.5, "255 0 128"}}},
    {"units/crossbar",
     TILE_WITH("0,0,0", "1,1,1,1", ON("'texture':'on', 'texture1':'on'"),
               "," QUADRANTS(
                   "") ", ['Texture', {'file':'/000080', 'unit':1}], ['TexEnv', {'unit':1,"
                       "'mode':'combine', 'rgb-function':'replace', 'rgb-source0':'texture0'}]"),
     {{0.5, -0.5, "0 255 0"}}},
    {"gen/object-linear",
     GENERATED("'mode':'object-linear', 'plane-s':[1,0,0,0.5], 'plane-t':[0,0,0,0.25]"),
     {{0.8, 0, "255 0 0"}, {1.2, 0, "0 255 0"}}},
    {"gen/eye-linear",
     GENERATED("'mode':'eye-linear', 'plane-s':[1,0,0,0], 'plane-t':[0,0,0,0.25]"),
     {{0.3, 0, "255 0 0"}, {0.7, 0, "0 255 0"}}},
    {"gen/sphere-map",
     GENERATED("'mode':'sphere-map'"),
     {{1, -0.5, "0 255 0"}, {1, 0.5, "255 255 255"}}},
    {"cube/normal-map", CUBE("normal-map"), {{0, 0, "0 0 255"}}},
    {"cube/reflection-map", CUBE("reflection-map"), {{0, 0, "255 0 0"}}},
};

int main(int argc, char **argv)
{
    stage_init(&argc, &argv);
    stage_add_cases(cases, G_N_ELEMENTS(cases));
    return g_test_run();
}
