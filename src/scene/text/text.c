#include "scene/text/text.h"

#include <glib/gi18n-lib.h>

static const DioChoice placements[] = {
    {"world", N_("In the world")},
    {"facing", N_("Facing the eye")},
    {"label", N_("Label")},
    {"screen", N_("On the screen")},
    {0},
};
static const DioChoice planes[] = {{"xz", N_("XZ")}, {"xy", N_("XY")}, {"yz", N_("YZ")}, {0}};
static const DioChoice aligns[] = {
    {"left", N_("Left")}, {"center", N_("Centre")}, {"right", N_("Right")}, {0}};
static const DioChoice anchors[] = {
    {"baseline", N_("Baseline")},
    {"top", N_("Top")},
    {"middle", N_("Middle")},
    {"bottom", N_("Bottom")},
    {0},
};

static const DioField fields[] = {
    {DIO_FIELD("text", STRING, DioText, text), .label = N_("Text"), .tooltip = N_("What it says"),
     .flags = DIO_FIELD_MULTILINE, .effect = DIO_EFFECT_BOUNDS, .initial_text = "Text"},
    {DIO_FIELD("font", STRING, DioText, font), .label = N_("Font"),
     .tooltip = N_("A family and a style, such as “Serif Bold Italic”"),
     .effect = DIO_EFFECT_BOUNDS, .initial_text = "Sans"},
    {DIO_FIELD("size", DOUBLE, DioText, size), .label = N_("Size"),
     .tooltip = N_("The font size: metres in the world, pixels for a label or on the screen"),
     .effect = DIO_EFFECT_BOUNDS, .initial = {1}, .hard = {0, 1e9}, .soft = {0, 100}},
    {DIO_FIELD("color", COLOR, DioText, color), .label = N_("Colour"),
     .tooltip = N_("The colour of the letters"), .effect = DIO_EFFECT_LOOK,
     .initial = {1, 1, 1, 1}},
    {DIO_FIELD("placement", ENUM, DioText, placement), .label = N_("Placement"),
     .tooltip = N_("Whether it lies in the world, turns to the eye, keeps its size in pixels, or "
                   "stays on the screen"),
     .effect = DIO_EFFECT_BOUNDS, .choices = placements},
    {DIO_FIELD("plane", ENUM, DioText, plane), .label = N_("Plane"),
     .tooltip = N_("The plane that text in the world lies in"), .effect = DIO_EFFECT_BOUNDS,
     .choices = planes},
    {DIO_FIELD("align", ENUM, DioText, align), .label = N_("Alignment"),
     .tooltip = N_("Which side of each line is at the position"), .effect = DIO_EFFECT_BOUNDS,
     .choices = aligns},
    {DIO_FIELD("anchor", ENUM, DioText, anchor), .label = N_("Anchor"),
     .tooltip = N_("Which height of the text is at the position"), .effect = DIO_EFFECT_BOUNDS,
     .choices = anchors},
    {DIO_FIELD("position", VEC3, DioText, position), .label = N_("Position"),
     .tooltip = N_("Where it stands; on the screen, X and Y run from 0 to 1 from the bottom left"),
     .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("rotation", ROTATION, DioText, rotation), .label = N_("Rotation"),
     .tooltip = N_("Turns it about its position"), .effect = DIO_EFFECT_BOUNDS,
     .unit = DIO_UNIT_DEGREES},
    {DIO_FIELD("wrap-width", DOUBLE, DioText, wrap_width), .label = N_("Wrap width"),
     .tooltip = N_("Lines break at this width, in the unit of the size; 0 does not wrap"),
     .effect = DIO_EFFECT_BOUNDS, .hard = {0, 1e12}, .soft = {0, 100}},
    {DIO_FIELD("line-spacing", DOUBLE, DioText, line_spacing), .label = N_("Line spacing"),
     .tooltip = N_("The distance between lines, where 1 is the font’s own"),
     .effect = DIO_EFFECT_BOUNDS, .initial = {1}, .hard = {0, 100}, .soft = {0.5, 3}},
    {0},
};

const DioType dio_text_type = {
    DIO_TYPE("Text", DioText, &dio_node_type),
    .label = N_("Text"),
    .description = N_("Words in the world, facing the eye, or on the screen"),
    .icon = "dio-text-symbolic",
    .fields = fields,
    .klass = &(const DioNodeClass){0},
};
