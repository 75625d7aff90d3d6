/* The state attributes other than textures. */
#include "scene/state/attributes.h"
#include "formats/osg/rig/reading.h"
#include "formats/osg/rig/writing.h"
#include "formats/osg/writer.h"

#define COMPARE_WORDS "NEVER LESS EQUAL LEQUAL GREATER NOTEQUAL GEQUAL ALWAYS"
#define FACTOR_WORDS                                                                               \
    "ZERO,NONE ONE,1 SRC_COLOR ONE_MINUS_SRC_COLOR SRC_ALPHA ONE_MINUS_SRC_ALPHA DST_ALPHA "       \
    "ONE_MINUS_DST_ALPHA DST_COLOR ONE_MINUS_DST_COLOR SRC_ALPHA_SATURATE CONSTANT_COLOR "         \
    "ONE_MINUS_CONSTANT_COLOR CONSTANT_ALPHA ONE_MINUS_CONSTANT_ALPHA"
#define FILL_WORDS "POINT LINE FILL"
#define SWITCH_WORDS "OFF,FALSE ON,TRUE", "FALSE TRUE"

const DioOsgRow dio_osg_attribute_rows[] = {
    {{"UpdateCallback", "UpdateCallback"},
     .read = dio_osg_read_rig_callbacks,
     .write = dio_osg_write_update},
    {.kept = "EventCallback"},
    {{NULL}},
};

/* A material's rows have the offset of their member in a side. Its draft is the back. */
static gsize count_numbers(const DioOsgRow *row)
{
    return row->argument == offsetof(DioMaterialSide, shininess) ? 1 : 4;
}

static double *find_numbers(gconstpointer side, const DioOsgRow *row)
{
    return G_STRUCT_MEMBER_P(side, row->argument);
}

typedef struct {
    DioMaterialSide back;
    gboolean is_set; /* until then it is the front */
    DioFace face;    /* of the last colour, and that colour's turn */
    int turn;
} Back;

/* OpenSceneGraph tries ambient, diffuse, specular, emission and ambient again, round and round.
 * Within one round, a colour that names no face goes to that of the colour before it. */
static DioFace read_face(DioOsgReader *reader, Back *draft, const DioOsgRow *row)
{
    static const int turns[] = {2, 1, 3, 4, 0}; /* in the order of a side's members */
    const int own = turns[row->argument / sizeof(DioColor)];
    const int turn = own == 1 && draft->turn > 0 && draft->turn < 5 ? 5 : own;
    const int named = dio_osg_words_find("FRONT BACK", reader->lexer.text, reader->lexer.length);

    if (named >= 0) {
        dio_osg_lexer_next(&reader->lexer);
        draft->face = named;
    } else if (turn <= draft->turn || draft->turn == 0) {
        draft->face = DIO_FACE_BOTH;
    }
    draft->turn = turn;
    return draft->face;
}

static void read_side(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row, DioFace face)
{
    DioMaterial *material = (DioMaterial *) frame->item.object;
    Back *draft = frame->item.draft;
    const gsize count = count_numbers(row);
    double numbers[4] = {0, 0, 0, 1};

    /* A colour may lack its alpha. */
    if (!dio_osg_read_numbers(reader, numbers, MIN(count, 3)))
        return;
    dio_osg_lexer_take_numbers(&reader->lexer, numbers + 3, count / 4);

    if (!draft->is_set)
        draft->back = material->front;
    draft->is_set = TRUE;
    if (face != DIO_FACE_BACK)
        memcpy(find_numbers(&material->front, row), numbers, count * sizeof(double));
    if (face != DIO_FACE_FRONT)
        memcpy(find_numbers(&draft->back, row), numbers, count * sizeof(double));
}

static void read_sides(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    if (reader->syntax == DIO_OSG) {
        read_side(reader, frame, row, read_face(reader, frame->item.draft, row));
        return;
    }

    const gboolean both = dio_osg_read_choice(reader, "TRUE FALSE") == 0;
    if (dio_osg_lexer_take(&reader->lexer, "Front"))
        read_side(reader, frame, row, both ? DIO_FACE_BOTH : DIO_FACE_FRONT);
    if (!dio_osg_lexer_take(&reader->lexer, "Back"))
        return;
    if (both)
        dio_osg_read_numbers(reader, (double[4]){0}, count_numbers(row));
    else
        read_side(reader, frame, row, DIO_FACE_BACK);
}

static void read_transparency(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    DioMaterialSide *const sides[] = {&((DioMaterial *) frame->item.object)->front,
                                      &((Back *) frame->item.draft)->back};
    double transparency;

    if (!dio_osg_read_numbers(reader, &transparency, 1))
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(sides); i++)
        sides[i]->diffuse.a = sides[i]->ambient.a = sides[i]->specular.a = sides[i]->emission.a =
            1 - transparency;
}

static void write_sides(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const DioMaterial *material = (DioMaterial *) job->object;
    const gsize count = count_numbers(row);
    const gboolean labelled = writer->syntax == DIO_OSGT;
    DioMaterialSide back;

    dio_material_get_back(material, &back);
    const double *sides[] = {find_numbers(&material->front, row), find_numbers(&back, row)};
    const gboolean same = !material->separate_back;

    for (int side = 0; side < (same && !labelled ? 1 : 2); side++) {
        if (side == 0 || !labelled)
            dio_osg_put_line(writer, row->keys[writer->syntax]);
        if (side == 0 && labelled)
            dio_osg_put_word(writer, same ? "TRUE" : "FALSE");
        if (labelled || !same)
            dio_osg_put_choice(writer, labelled ? "Front Back" : "FRONT BACK", side);
        dio_osg_put_numbers(writer, sides[side], count);
    }
}

static void finish_material(DioOsgReader *reader, DioOsgFrame *frame)
{
    static const char *const names[] = {"back-diffuse", "back-ambient", "back-specular",
                                        "back-emission"};
    DioMaterial *self = (DioMaterial *) frame->item.object;
    Back *draft = frame->item.draft;
    DioMaterialSide *back = &draft->back;
    const DioColor colors[] = {back->diffuse, back->ambient, back->specular, back->emission};

    self->front.shininess = CLAMP(self->front.shininess, 0, 128);
    back->shininess = CLAMP(back->shininess, 0, 128);
    for (gsize at = 0; draft->is_set && at < sizeof *back; at += sizeof(double))
        self->separate_back |=
            G_STRUCT_MEMBER(double, back, at) != G_STRUCT_MEMBER(double, &self->front, at);
    if (!self->separate_back)
        return;

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        dio_osg_set(reader, self, names[i], &DIO_VALUE(COLOR, .color = colors[i]));
    dio_osg_set(reader, self, "back-shininess", &DIO_VALUE(DOUBLE, .number = back->shininess));
}

#define SIDES(member)                                                                              \
    .read = read_sides, .write = write_sides, .argument = offsetof(DioMaterialSide, member)

static const DioOsgRow material_rows[] = {
    {{"ColorMode", "ColorMode"},
     "color-tracking",
     .words = {"OFF AMBIENT DIFFUSE SPECULAR EMISSION AMBIENT_AND_DIFFUSE"}},
    {{"ambientColor", "Ambient"}, SIDES(ambient)},
    {{"diffuseColor", "Diffuse"}, SIDES(diffuse)},
    {{"specularColor", "Specular"}, SIDES(specular)},
    {{"emissionColor", "Emission"}, SIDES(emission)},
    {{"shininess", "Shininess"}, SIDES(shininess)},
    {{"transparency"}, .read = read_transparency},
    {{"emissiveColor"}, .read = read_sides, .argument = offsetof(DioMaterialSide, emission)},
    {{NULL}},
};

static void read_fill(DioOsgReader *reader, gint32 *out)
{
    const int fill = dio_osg_read_choice(reader, FILL_WORDS);
    *out = fill < 0 ? *out : fill;
}

static void read_fills(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    DioOsgLexer *lexer = &reader->lexer;
    DioPolygonMode *self = (DioPolygonMode *) frame->item.object;
    gboolean both;

    if (dio_osg_lexer_take(lexer, "UseFrontAndBack")) {
        both = dio_osg_read_choice(reader, "TRUE FALSE") == 0;
        if (dio_osg_lexer_take(lexer, "Front"))
            read_fill(reader, &self->front);
        if (dio_osg_lexer_take(lexer, "Back"))
            read_fill(reader, &self->back);
    } else {
        const int face = dio_osg_read_choice(reader, "FRONT BACK FRONT_AND_BACK");
        both = face == DIO_FACE_BOTH;
        read_fill(reader, face == DIO_FACE_BACK ? &self->back : &self->front);
    }
    if (both)
        self->back = self->front;
}

static void write_fills(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const DioPolygonMode *self = (DioPolygonMode *) job->object;
    const gboolean same = self->front == self->back;

    dio_osg_put_key(writer, same ? "mode FRONT_AND_BACK" : "mode FRONT",
                    same ? "Mode UseFrontAndBack TRUE Front" : "Mode UseFrontAndBack FALSE Front");
    dio_osg_put_choice(writer, FILL_WORDS, self->front);
    if (writer->syntax == DIO_OSGT)
        dio_osg_put_word(writer, "Back");
    else if (!same)
        dio_osg_put_line(writer, "mode BACK");
    else
        return;
    dio_osg_put_choice(writer, FILL_WORDS, self->back);
}

/* OpenSceneGraph writes the bytes in hexadecimal but reads them as C does, so that is how they
 * look in its viewer. They are written with a prefix, which means the same to everyone. */
static void read_mask(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    guint8 mask[DIO_STIPPLE_BYTES] = {0};
    const gboolean entered = dio_osg_enter(reader);

    for (gsize i = 0; entered && dio_osg_more(reader); i++, dio_osg_lexer_skip(&reader->lexer)) {
        if (i < sizeof mask)
            mask[i] = (guint8) g_ascii_strtoll(reader->lexer.text, NULL, 0);
    }

    g_autoptr(GBytes) bytes = g_bytes_new(mask, sizeof mask);
    dio_object_set_named(frame->item.object, "mask", &DIO_VALUE_ARRAY(BYTE, bytes));
}

static void write_mask(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    guint8 mask[DIO_STIPPLE_BYTES];

    dio_polygon_stipple_get_mask((DioPolygonStipple *) job->object, mask);
    dio_osg_put_line(writer, "Mask");
    dio_osg_put_open(writer);
    for (gsize i = 0; i < sizeof mask; i += 4) {
        dio_osg_put_line(writer, "");
        g_string_append_printf(writer->out, "0x%02x 0x%02x 0x%02x 0x%02x", mask[i], mask[i + 1],
                               mask[i + 2], mask[i + 3]);
    }
    dio_osg_put_close(writer);
}

/* In .osg the colour's factor is the alpha's too, until that is given. */
static void read_factor(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    DioBlendFunc *self = (DioBlendFunc *) frame->item.object;

    dio_osg_read_field(reader, self, dio_object_find_field(self, row->field), row);
    if (reader->syntax == DIO_OSG && row->argument)
        self->destination_alpha = self->destination;
    else if (reader->syntax == DIO_OSG)
        self->source_alpha = self->source;
}

static void write_alpha_factor(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const DioBlendFunc *self = (DioBlendFunc *) job->object;
    const char *name = self->separate_alpha ? row->field : row->argument ? "destination" : "source";

    if (self->separate_alpha || writer->syntax == DIO_OSGT)
        dio_osg_write_field(writer, job->object, dio_object_find_field(self, name), row);
}

static void finish_blend_func(DioOsgReader *reader, DioOsgFrame *frame)
{
    DioBlendFunc *self = (DioBlendFunc *) frame->item.object;
    self->separate_alpha =
        self->source != self->source_alpha || self->destination != self->destination_alpha;
}

static const DioOsgRow blend_rows[] = {
    {{"source", "SourceRGB"}, "source", .words = {FACTOR_WORDS}, .read = read_factor},
    {{"sourceAlpha", "SourceAlpha"},
     "source-alpha",
     .words = {FACTOR_WORDS},
     .write = write_alpha_factor},
    {{"destination", "DestinationRGB"},
     "destination",
     .words = {FACTOR_WORDS},
     .read = read_factor,
     .argument = TRUE},
    {{"destinationAlpha", "DestinationAlpha"},
     "destination-alpha",
     .words = {FACTOR_WORDS},
     .write = write_alpha_factor,
     .argument = TRUE},
    {{NULL}},
};

static const DioOsgRow fog_rows[] = {
    {{"mode", "Mode"}, "mode", .words = {"LINEAR EXP EXP2"}},
    {{"start", "Start"}, "start"},
    {{"end", "End"}, "end"},
    {{"density", "Density"}, "density"},
    {{"color", "Color"}, "color"},
    {{"fogCoordinateSource"}, .usual = "FRAGMENT_DEPTH"},
    {{NULL, "FogCoordinateSource"}, .usual = "DEPTH"},
    {{NULL}},
};

static const DioOsgRow depth_rows[] = {
    {{"function", "Function"}, "function", .words = {COMPARE_WORDS}},
    {{"range"}, "range"},
    {{NULL, "ZNear"}, "range", 1},
    {{NULL, "ZFar"}, "range", 2},
    {{"writeMask", "WriteMask"}, "write"},
    {{NULL}},
};

static const DioOsgRow color_mask_rows[] = {
    {{"redMask", "RedMask"}, "red", .words = {SWITCH_WORDS}},
    {{"greenMask", "GreenMask"}, "green", .words = {SWITCH_WORDS}},
    {{"blueMask", "BlueMask"}, "blue", .words = {SWITCH_WORDS}},
    {{"alphaMask", "AlphaMask"}, "alpha", .words = {SWITCH_WORDS}},
    {{NULL}},
};

static const DioOsgRow point_rows[] = {
    {{"size", "Size"}, "size"},
    {{"fade_threshold_size", "FadeThresholdSize"}, .usual = "1"},
    {{"distance_attenuation", "DistanceAttenuation"}, "attenuation"},
    {{NULL, "MinSize"}, "min-size", .usual = "0"},
    {{NULL, "MaxSize"}, "max-size", .usual = "100"},
    {{NULL}},
};

static const DioOsgRow light_model_rows[] = {
    {{"ambientIntensity", "AmbientIntensity"}, "ambient"},
    {{"colorControl", "ColorControl"},
     "separate-specular",
     .words = {"SINGLE_COLOR SEPARATE_SPECULAR_COLOR"}},
    {{"localViewer", "LocalViewer"}, "local-viewer"},
    {{"twoSided", "TwoSided"}, "two-sided"},
    {{NULL}},
};

static const DioOsgRow alpha_rows[] = {
    {{"comparisonFunc", "Function"}, "function", .words = {COMPARE_WORDS}},
    {{"referenceValue", "ReferenceValue"}, "reference"},
    {{NULL}},
};

static const DioOsgRow offset_rows[] = {
    {{"factor", "Factor"}, "factor"}, {{"units", "Units"}, "units"}, {{NULL}}};
static const DioOsgRow fill_rows[] = {{{"mode", "Mode"}, .read = read_fills, .write = write_fills},
                                      {{NULL}}};
static const DioOsgRow stipple_rows[] = {{{NULL, "Mask"}, .read = read_mask, .write = write_mask},
                                         {{NULL}}};
static const DioOsgRow cull_rows[] = {
    {{"mode", "Mode"}, "face", .words = {"FRONT BACK FRONT_AND_BACK"}}, {{NULL}}};
static const DioOsgRow front_rows[] = {
    {{"mode", "Mode"}, "clockwise", .words = {"COUNTER_CLOCKWISE CLOCKWISE"}}, {{NULL}}};
static const DioOsgRow width_rows[] = {{{"width", "Width"}, "width"}, {{NULL}}};
static const DioOsgRow shade_rows[] = {{{"mode", "Mode"}, "flat", .words = {"SMOOTH FLAT"}},
                                       {{NULL}}};

#define ATTRIBUTE(name, type, rows)                                                                \
    name, DIO_ROLE_ATTRIBUTE, &dio_##type##_type,                                                  \
    {                                                                                              \
        DIO_OSG_ATTRIBUTE_ROWS, rows                                                               \
    }

const DioOsgClass dio_osg_attribute_classes[] = {
    {ATTRIBUTE("Material", material, material_rows),
     .defaults = "ColorMode OFF ambientColor 0.2 0.2 0.2 1 diffuseColor 0.8 0.8 0.8 1 "
                 "specularColor 0 0 0 1 emissionColor 0 0 0 1 shininess 0",
     .draft_size = sizeof(Back), .finish = finish_material},
    {ATTRIBUTE("Fog", fog, fog_rows), .defaults = "mode EXP density 1 start 0 end 1 color 0 0 0 0"},
    {ATTRIBUTE("PolygonMode", polygon_mode, fill_rows), .defaults = "mode FRONT_AND_BACK FILL"},
    {ATTRIBUTE("PolygonStipple", polygon_stipple, stipple_rows)},
    {ATTRIBUTE("PolygonOffset", polygon_offset, offset_rows), .defaults = "factor 0 units 0"},
    {ATTRIBUTE("BlendFunc", blend_func, blend_rows),
     .defaults = "source SRC_ALPHA destination ONE_MINUS_SRC_ALPHA", .finish = finish_blend_func},
    {ATTRIBUTE("AlphaFunc", alpha_func, alpha_rows),
     .defaults = "comparisonFunc ALWAYS referenceValue 1"},
    {ATTRIBUTE("Depth", depth, depth_rows), .defaults = "function LESS range 0 1 writeMask TRUE"},
    {ATTRIBUTE("CullFace", cull_face, cull_rows), .defaults = "mode BACK"},
    {ATTRIBUTE("FrontFace", front_face, front_rows), .defaults = "mode COUNTER_CLOCKWISE"},
    {ATTRIBUTE("ColorMask", color_mask, color_mask_rows),
     .defaults = "redMask ON greenMask ON blueMask ON alphaMask ON"},
    {ATTRIBUTE("LineWidth", line_width, width_rows), .defaults = "width 1"},
    {ATTRIBUTE("Point", point, point_rows), .defaults = "size 1 distance_attenuation 1 0 0"},
    {ATTRIBUTE("LightModel", light_model, light_model_rows),
     .defaults = "ambientIntensity 0.2 0.2 0.2 1 colorControl SINGLE_COLOR localViewer FALSE "
                 "twoSided FALSE"},
    {ATTRIBUTE("ShadeModel", shade_model, shade_rows), .defaults = "mode SMOOTH"},
    {NULL},
};
