/* The state attributes other than textures. */
#include "scene/state/attributes.h"
#include "formats/osg/map/mapping.h"

#define COMPARE_WORDS "NEVER LESS EQUAL LEQUAL GREATER NOTEQUAL GEQUAL ALWAYS"
#define FACTOR_WORDS                                                                               \
    "ZERO ONE SRC_COLOR ONE_MINUS_SRC_COLOR SRC_ALPHA ONE_MINUS_SRC_ALPHA DST_ALPHA "              \
    "ONE_MINUS_DST_ALPHA DST_COLOR ONE_MINUS_DST_COLOR SRC_ALPHA_SATURATE CONSTANT_COLOR "         \
    "ONE_MINUS_CONSTANT_COLOR CONSTANT_ALPHA ONE_MINUS_CONSTANT_ALPHA"
#define GL_POINT 0x1b00

/* Each of these properties says whether the sides are the same, and then has both. */
static const struct {
    const char *property, *back;
    gsize offset, count;
} sides[] = {
    {"Ambient", "back-ambient", offsetof(DioMaterialSide, ambient), 4},
    {"Diffuse", "back-diffuse", offsetof(DioMaterialSide, diffuse), 4},
    {"Specular", "back-specular", offsetof(DioMaterialSide, specular), 4},
    {"Emission", "back-emission", offsetof(DioMaterialSide, emission), 4},
    {"Shininess", "back-shininess", offsetof(DioMaterialSide, shininess), 1},
};

static gboolean decode_material(const DioOsgRecord *record, DioObject *object)
{
    DioMaterial *self = (DioMaterial *) object;
    DioMaterialSide back;
    gboolean is_exact = TRUE;

#pragma GCC unroll 5
    for (gsize i = 0; i < G_N_ELEMENTS(sides); i++) {
        const gsize count = sides[i].count;
        double numbers[9], *front = G_STRUCT_MEMBER_P(&self->front, sides[i].offset);

        dio_osg_value_numbers(dio_osg_record_get(record, sides[i].property), numbers,
                              1 + 2 * count);
        for (gsize at = 1; at <= 2 * count; at++) {
            const double given = numbers[at];

            numbers[at] = !isfinite(given) ? 0 : count == 1 ? CLAMP(given, 0, 128) : given;
            is_exact &= numbers[at] == given;
        }
        is_exact &= numbers[0] != 0;
        for (gsize at = 0; at < count; at++) {
            const double behind = numbers[1 + at + (numbers[0] != 0 ? 0 : count)];

            front[at] = numbers[1 + at];
            G_STRUCT_MEMBER(double, &back, sides[i].offset + at * sizeof(double)) = behind;
            self->separate_back |= behind != front[at];
        }
    }
    for (gsize i = 0; self->separate_back && i < G_N_ELEMENTS(sides); i++) {
        DioValue value = {.kind = sides[i].count == 1 ? DIO_KIND_DOUBLE : DIO_KIND_COLOR};

        memcpy(value.numbers, G_STRUCT_MEMBER_P(&back, sides[i].offset),
               sides[i].count * sizeof(double));
        dio_osg_set(self, sides[i].back, &value);
    }
    return is_exact;
}

static void encode_material(DioObject *object, DioOsgRecord *record)
{
    const DioMaterial *self = (DioMaterial *) object;
    DioMaterialSide back;

    dio_material_get_back(self, &back);
    for (gsize i = 0; i < G_N_ELEMENTS(sides); i++) {
        const gsize count = sides[i].count;
        double numbers[9] = {TRUE};

        for (gsize at = 0; at < count; at++) {
            const gsize offset = sides[i].offset + at * sizeof(double);

            numbers[1 + at] = G_STRUCT_MEMBER(double, &self->front, offset);
            numbers[1 + count + at] = G_STRUCT_MEMBER(double, &back, offset);
            if (numbers[1 + at] != numbers[1 + count + at])
                numbers[0] = FALSE;
        }
        dio_osg_record_set(record, sides[i].property, dio_osg_numbers(numbers, 1 + 2 * count));
    }
}

static const DioOsgRow material_rows[] = {
    {"ColorMode", "color-tracking",
     .words = "OFF AMBIENT DIFFUSE SPECULAR EMISSION AMBIENT_AND_DIFFUSE"},
    {"Ambient"},
    {"Diffuse"},
    {"Specular"},
    {"Emission"},
    {"Shininess"},
    {NULL},
};

static DioFill to_fill(double mode)
{
    return mode == GL_POINT       ? DIO_FILL_POINT
           : mode == GL_POINT + 1 ? DIO_FILL_LINE
                                  : DIO_FILL_SOLID;
}

static gboolean decode_fills(const DioOsgRecord *record, DioObject *object)
{
    DioPolygonMode *self = (DioPolygonMode *) object;
    double numbers[3];

    dio_osg_value_numbers(dio_osg_record_get(record, "Mode"), numbers, 3);
    self->front = to_fill(numbers[1]);
    self->back = to_fill(numbers[numbers[0] != 0 ? 1 : 2]);
    return FALSE;
}

static void encode_fills(DioObject *object, DioOsgRecord *record)
{
    const DioPolygonMode *self = (DioPolygonMode *) object;
    const double numbers[] = {self->front == self->back, GL_POINT + self->front,
                              GL_POINT + self->back};

    dio_osg_record_set(record, "Mode", dio_osg_numbers(numbers, 3));
}

static gboolean decode_stipple(const DioOsgRecord *record, DioObject *object)
{
    guint8 mask[DIO_STIPPLE_BYTES];

    for (gsize i = 0; i < sizeof mask; i++)
        dio_osg_scalar_set(DIO_OSG_UINT8, mask, i,
                           dio_osg_value_number(dio_osg_record_get(record, "Mask"), i));

    g_autoptr(GBytes) bytes = g_bytes_new(mask, sizeof mask);
    dio_object_set_named(object, "mask", &DIO_VALUE_ARRAY(BYTE, bytes));
    return TRUE;
}

static void encode_stipple(DioObject *object, DioOsgRecord *record)
{
    guint8 mask[DIO_STIPPLE_BYTES];

    dio_polygon_stipple_get_mask((DioPolygonStipple *) object, mask);
    dio_osg_record_set(record, "Mask",
                       dio_osg_packed(DIO_OSG_UINT8, g_bytes_new(mask, sizeof mask)));
}

static gboolean decode_blend(const DioOsgRecord *record, DioObject *object)
{
    DioBlendFunc *self = (DioBlendFunc *) object;

    self->separate_alpha =
        self->source != self->source_alpha || self->destination != self->destination_alpha;
    return TRUE;
}

static void encode_blend(DioObject *object, DioOsgRecord *record)
{
    if (((DioBlendFunc *) object)->separate_alpha)
        return;
    dio_osg_record_set(record, "SourceAlpha",
                       dio_osg_number(dio_osg_record_get_number(record, "SourceRGB")));
    dio_osg_record_set(record, "DestinationAlpha",
                       dio_osg_number(dio_osg_record_get_number(record, "DestinationRGB")));
}

static const DioOsgRow blend_rows[] = {
    {"SourceRGB", "source", .words = FACTOR_WORDS},
    {"SourceAlpha", "source-alpha", .words = FACTOR_WORDS},
    {"DestinationRGB", "destination", .words = FACTOR_WORDS},
    {"DestinationAlpha", "destination-alpha", .words = FACTOR_WORDS},
    {NULL},
};

/* The picture has no alpha, so an equation of its own for that is only kept. */
static void encode_equation(DioObject *object, DioOsgRecord *record)
{
    dio_osg_record_set(record, "EquationAlpha",
                       dio_osg_number(dio_osg_record_get_number(record, "EquationRGB")));
}

static const DioOsgRow equation_rows[] = {
    {"EquationAlpha"},
    {"EquationRGB", "equation",
     .words = "FUNC_ADD FUNC_SUBTRACT FUNC_REVERSE_SUBTRACT RGBA_MIN,ALPHA_MIN RGBA_MAX,ALPHA_MAX"},
    {NULL},
};

static const DioOsgRow fog_rows[] = {
    {"Mode", "mode", .words = "LINEAR EXP EXP2"},
    {"Start", "start"},
    {"End", "end"},
    {"Density", "density"},
    {"Color", "color"},
    {NULL},
};

static const DioOsgRow depth_rows[] = {
    {"Function", "function", .words = COMPARE_WORDS},
    {"ZNear", "range", 1},
    {"ZFar", "range", 2},
    {"WriteMask", "write"},
    {NULL},
};

static const DioOsgRow color_mask_rows[] = {
    {"RedMask", "red"},
    {"GreenMask", "green"},
    {"BlueMask", "blue"},
    {"AlphaMask", "alpha"},
    {NULL},
};

static const DioOsgRow point_rows[] = {
    {"Size", "size"},
    {"DistanceAttenuation", "attenuation"},
    {"MinSize", "min-size"},
    {"MaxSize", "max-size"},
    {NULL},
};

static const DioOsgRow light_model_rows[] = {
    {"AmbientIntensity", "ambient"},
    {"ColorControl", "separate-specular", .words = "SINGLE_COLOR SEPARATE_SPECULAR_COLOR"},
    {"LocalViewer", "local-viewer"},
    {"TwoSided", "two-sided"},
    {NULL},
};

static const DioOsgRow alpha_rows[] = {
    {"Function", "function", .words = COMPARE_WORDS}, {"ReferenceValue", "reference"}, {NULL}};
static const DioOsgRow offset_rows[] = {{"Factor", "factor"}, {"Units", "units"}, {NULL}};
static const DioOsgRow fill_rows[] = {{"Mode"}, {NULL}};
static const DioOsgRow stipple_rows[] = {{"Mask"}, {NULL}};
static const DioOsgRow cull_rows[] = {{"Mode", "face", .words = "FRONT BACK FRONT_AND_BACK"},
                                      {NULL}};
static const DioOsgRow front_rows[] = {
    {"Mode", "clockwise", .words = "COUNTER_CLOCKWISE CLOCKWISE"}, {NULL}};
static const DioOsgRow width_rows[] = {{"Width", "width"}, {NULL}};
static const DioOsgRow shade_rows[] = {{"Mode", "flat", .words = "SMOOTH FLAT"}, {NULL}};

static const DioOsgRow logic_rows[] = {
    {"Opcode", "operation",
     .words = "CLEAR AND AND_REVERSE COPY AND_INVERTED NOOP XOR OR NOR EQUIV INVERT OR_REVERSE "
              "COPY_INVERTED OR_INVERTED NAND SET"},
    {NULL},
};
static const DioOsgRow dash_rows[] = {{"Pattern", "pattern"}, {"Factor", "factor"}, {NULL}};
static const DioOsgRow scissor_rows[] = {{"Area", "area"}, {NULL}};

/* In whole pixels. */
static void encode_scissor(DioObject *object, DioOsgRecord *record)
{
    const DioVec4 area = ((DioScissor *) object)->area;

    dio_osg_record_set(
        record, "Area",
        dio_osg_numbers((double[]){rint(area.x), rint(area.y), rint(area.z), rint(area.w)}, 4));
}

#define CODED(name) .decode = decode_##name, .encode = encode_##name

const DioOsgMapping dio_osg_attribute_mappings[] = {
    {"osg::Material", &dio_material_type, {material_rows}, CODED(material)},
    {"osg::Fog", &dio_fog_type, {fog_rows}},
    {"osg::PolygonMode", &dio_polygon_mode_type, {fill_rows}, CODED(fills)},
    {"osg::PolygonStipple", &dio_polygon_stipple_type, {stipple_rows}, CODED(stipple)},
    {"osg::PolygonOffset", &dio_polygon_offset_type, {offset_rows}},
    {"osg::BlendFunc", &dio_blend_func_type, {blend_rows}, CODED(blend)},
    {"osg::BlendEquation", &dio_blend_equation_type, {equation_rows}, .encode = encode_equation},
    {"osg::AlphaFunc", &dio_alpha_func_type, {alpha_rows}},
    {"osg::Depth", &dio_depth_type, {depth_rows}},
    {"osg::CullFace", &dio_cull_face_type, {cull_rows}},
    {"osg::FrontFace", &dio_front_face_type, {front_rows}},
    {"osg::ColorMask", &dio_color_mask_type, {color_mask_rows}},
    {"osg::LineWidth", &dio_line_width_type, {width_rows}},
    {"osg::Point", &dio_point_type, {point_rows}},
    {"osg::LightModel", &dio_light_model_type, {light_model_rows}},
    {"osg::ShadeModel", &dio_shade_model_type, {shade_rows}},
    {"osg::LogicOp", &dio_logic_op_type, {logic_rows}},
    {"osg::LineStipple", &dio_line_stipple_type, {dash_rows}},
    {"osg::Scissor", &dio_scissor_type, {scissor_rows}, .encode = encode_scissor},
    {NULL},
};
