#include "scene/course/course.h"
#include "scene/sim/light-private.h"

#include <glib/gi18n-lib.h>

#define COLUMN(name, own, member)                                                                  \
    {                                                                                              \
        name, own, offsetof(DioLightPoint, member), sizeof(((DioLightPoint *) NULL)->member)       \
    }

const DioLightColumn dio_light_columns[] = {
    [DIO_LIGHT_ON] = COLUMN("on", "each-on", on),
    [DIO_LIGHT_COLOR] = COLUMN("color", "each-color", color),
    [DIO_LIGHT_INTENSITY] = COLUMN("intensity", "each-intensity", intensity),
    [DIO_LIGHT_RADIUS] = COLUMN("radius", "each-radius", radius),
    [DIO_LIGHT_ADDITIVE] = COLUMN("additive", "each-additive", additive),
    [DIO_LIGHT_SECTOR] = COLUMN("sector", "each-sector", sector.shape),
    [DIO_LIGHT_AZIMUTH] = COLUMN("azimuth", "each-azimuth", sector.azimuth),
    [DIO_LIGHT_ELEVATION] = COLUMN("elevation", "each-elevation", sector.elevation),
    [DIO_LIGHT_DIRECTION] = COLUMN("direction", "each-direction", sector.direction),
    [DIO_LIGHT_CONE] = COLUMN("cone", "each-cone", sector.cone),
    [DIO_LIGHT_LOBE] = COLUMN("lobe", "each-lobe", sector.lobe),
    [DIO_LIGHT_PULSES] = COLUMN("pulses", "each-pulses", pulses),
    [DIO_LIGHT_PHASE] = COLUMN("phase", "each-phase", phase),
    [DIO_LIGHT_START] = COLUMN("start", "each-start", start),
};

static const DioChoice sectors[] = {
    {"none", N_("All Round")},
    {"azimuth", N_("Azimuth")},
    {"elevation", N_("Elevation")},
    {"azimuth-elevation", N_("Azimuth and Elevation")},
    {"cone", N_("Cone")},
    {"directional", N_("Directional")},
    {NULL},
};

static const DioChoice span_keys[] = {
    {"from", N_("From")}, {"to", N_("To")}, {"fade", N_("Soft Edge")}, {NULL}};
static const DioChoice cone_keys[] = {{"angle", N_("Angle")}, {"fade", N_("Soft Edge")}, {NULL}};
static const DioChoice lobe_keys[] = {{"width", N_("Width")},
                                      {"height", N_("Height")},
                                      {"roll", N_("Roll")},
                                      {"fade", N_("Soft Edge")},
                                      {NULL}};
static const DioChoice offset_keys[] = {{"right", N_("Right")}, {"up", N_("Up")}, {NULL}};
static const DioChoice pulse_keys[] = {{"first", N_("First")}, {"count", N_("Count")}, {NULL}};

#define PLACING(name, KIND, member)                                                                \
    DIO_FIELD(name, KIND, DioLightPoints, member), .effect = DIO_EFFECT_BOUNDS
#define LOOK(name, KIND, member)                                                                   \
    DIO_FIELD(name, KIND, DioLightPoints, member), .effect = DIO_EFFECT_LOOK
#define EACH(name, KIND, ID)                                                                       \
    PLACING("each-" name, KIND, own[DIO_LIGHT_##ID]),                                              \
        .flags = DIO_FIELD_MULTI | DIO_FIELD_ADVANCED,                                             \
        .tooltip = N_("One for each point, in place of the node’s")

const DioField dio_light_points_fields[] = {
    {PLACING("positions", VEC3, positions), .label = N_("Positions"),
     .tooltip = N_("The lights that are placed one by one"), .unit = DIO_UNIT_METRES,
     .flags = DIO_FIELD_MULTI | DIO_FIELD_PLACES},
    {PLACING("path", REFERENCE, path), .label = N_("Path"), .target = &dio_course_type,
     .tooltip = N_("More lights stand along this, and follow it"), .flags = DIO_FIELD_WEAK},
    {PLACING("spacing", DOUBLE, spacing), .label = N_("Spacing"), .unit = DIO_UNIT_METRES,
     .tooltip = N_("From one light on the path to the next"), .initial = {1},
     .hard = {0.001, G_MAXFLOAT}, .soft = {0.1, 100}},
    {PLACING("offset", VEC2, offset), .label = N_("Offset"), .unit = DIO_UNIT_METRES,
     .tooltip = N_("How far to the right of the path, and above it, they stand"),
     .keys = offset_keys},

    {LOOK("on", BOOL, shared.on), .label = N_("On"), .group = N_("Light"),
     .tooltip = N_("Whether the lights shine"), .initial = {TRUE}},
    {LOOK("color", COLOR, shared.color), .label = N_("Colour"),
     .tooltip = N_("The colour of the lights"), .initial = {1, 1, 1, 1}},
    {LOOK("intensity", DOUBLE, shared.intensity), .label = N_("Intensity"),
     .tooltip = N_("The area of each dot grows with this"), .initial = {1}, .soft = {0, 4}},
    {PLACING("radius", DOUBLE, shared.radius), .label = N_("Radius"), .unit = DIO_UNIT_METRES,
     .tooltip = N_("The size of each light, which decides its size in pixels"), .initial = {0.1},
     .soft = {0, 2}},
    {LOOK("min-size", DOUBLE, min_size), .label = N_("Least Size"), .unit = DIO_UNIT_PIXELS,
     .tooltip = N_("No dot is smaller, however far away it is"), .initial = {3}, .hard = {0, 1000},
     .soft = {0, 10}},
    {LOOK("max-size", DOUBLE, max_size), .label = N_("Greatest Size"), .unit = DIO_UNIT_PIXELS,
     .tooltip = N_("No dot is larger, however near it is"), .initial = {30}, .hard = {0, 1000},
     .soft = {1, 60}},
    {LOOK("distance", DOUBLE, distance), .label = N_("Visible Distance"), .unit = DIO_UNIT_METRES,
     .tooltip = N_("The lights fade out towards this; 0 is no limit"), .hard = {0, 1e18},
     .soft = {0, 20000}},
    {PLACING("additive", BOOL, shared.additive), .label = N_("Additive"),
     .tooltip = N_("Add their light to what is behind them, in place of covering it")},
    {PLACING("sprite", BOOL, sprite), .label = N_("Textured"), .flags = DIO_FIELD_ADVANCED,
     .tooltip = N_("Lay the texture of the node’s state on each dot")},
    {LOOK("system", REFERENCE, system), .label = N_("System"), .target = &dio_light_system_type,
     .tooltip = N_("A dimmer that several nodes share; its intensity replaces theirs"),
     .flags = DIO_FIELD_ADVANCED},

    {LOOK("sector", ENUM, shared.sector.shape), .label = N_("Seen From"), .group = N_("Sector"),
     .tooltip = N_("The directions in which the lights shine"), .choices = sectors},
    {LOOK("azimuth", VEC3, shared.sector.azimuth), .label = N_("Azimuth"), .keys = span_keys,
     .tooltip = N_("Clockwise from +Y, seen from above"), .unit = DIO_UNIT_DEGREES,
     .initial = {-45, 45, 10}, .only = "sector=azimuth|azimuth-elevation"},
    {LOOK("elevation", VEC3, shared.sector.elevation), .label = N_("Elevation"), .keys = span_keys,
     .tooltip = N_("Above the horizon"), .unit = DIO_UNIT_DEGREES, .initial = {0, 30, 10},
     .only = "sector=elevation|azimuth-elevation"},
    {LOOK("direction", VEC3, shared.sector.direction), .label = N_("Direction"),
     .tooltip = N_("The middle of the beam"), .initial = {0, 1, 0},
     .only = "sector=cone|directional"},
    {LOOK("cone", VEC2, shared.sector.cone), .label = N_("Cone"), .keys = cone_keys,
     .tooltip = N_("From the middle of the beam to its edge"), .unit = DIO_UNIT_DEGREES,
     .initial = {30, 10}, .only = "sector=cone"},
    {LOOK("lobe", VEC4, shared.sector.lobe), .label = N_("Lobe"), .keys = lobe_keys,
     .tooltip = N_("From edge to edge of the beam"), .unit = DIO_UNIT_DEGREES,
     .initial = {90, 30, 0, 10}, .only = "sector=directional"},

    {LOOK("pulse-times", DOUBLE, pulse_times), .label = N_("Pulse Times"), .group = N_("Blinking"),
     .tooltip = N_("How long the lights are on, then off, and so on; then it repeats"),
     .unit = DIO_UNIT_SECONDS, .flags = DIO_FIELD_MULTI},
    {LOOK("pulse-colors", COLOR, pulse_colors), .label = N_("Pulse Colours"),
     .tooltip = N_("What each pulse multiplies the colour by, in place of on and off"),
     .flags = DIO_FIELD_MULTI},
    {LOOK("phase", DOUBLE, shared.phase), .label = N_("Phase"), .unit = DIO_UNIT_SECONDS,
     .tooltip = N_("How late the first light blinks")},
    {LOOK("phase-step", DOUBLE, phase_step), .label = N_("Phase Step"), .unit = DIO_UNIT_SECONDS,
     .tooltip = N_("How much later each light blinks than the one before it")},
    {LOOK("start", DOUBLE, shared.start), .label = N_("Start"), .unit = DIO_UNIT_SECONDS,
     .tooltip = N_("The time that the phases count from"), .flags = DIO_FIELD_ADVANCED},
    {LOOK("pulses", VEC2, shared.pulses), .label = N_("Pulses in Use"), .keys = pulse_keys,
     .tooltip = N_("Which of the pulses make the sequence; a count of −1 is all the rest"),
     .initial = {0, -1}, .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("time", DOUBLE, DioLightPoints, time), .label = N_("Time"),
     .tooltip = N_("The global time, unless something drives it"), .unit = DIO_UNIT_SECONDS,
     .flags = DIO_FIELD_TIME},

    {EACH("on", BOOL, ON), .label = N_("Each On"), .group = N_("Each Point")},
    {EACH("color", COLOR, COLOR), .label = N_("Each Colour")},
    {EACH("intensity", DOUBLE, INTENSITY), .label = N_("Each Intensity")},
    {EACH("radius", DOUBLE, RADIUS), .label = N_("Each Radius")},
    {EACH("additive", BOOL, ADDITIVE), .label = N_("Each Additive")},
    {EACH("sector", ENUM, SECTOR), .label = N_("Each Sector"), .choices = sectors},
    {EACH("azimuth", VEC3, AZIMUTH), .label = N_("Each Azimuth"), .keys = span_keys},
    {EACH("elevation", VEC3, ELEVATION), .label = N_("Each Elevation"), .keys = span_keys},
    {EACH("direction", VEC3, DIRECTION), .label = N_("Each Direction")},
    {EACH("cone", VEC2, CONE), .label = N_("Each Cone"), .keys = cone_keys},
    {EACH("lobe", VEC4, LOBE), .label = N_("Each Lobe"), .keys = lobe_keys},
    {EACH("pulses", VEC2, PULSES), .label = N_("Each Pulses"), .keys = pulse_keys},
    {EACH("phase", DOUBLE, PHASE), .label = N_("Each Phase")},
    {EACH("start", DOUBLE, START), .label = N_("Each Start")},
    {0},
};

static const DioChoice blinkings[] = {
    {"on", N_("On")}, {"off", N_("Off")}, {"random", N_("Random")}, {NULL}};

const DioField dio_light_system_fields[] = {
    {DIO_FIELD("intensity", DOUBLE, DioLightSystem, intensity), .label = N_("Intensity"),
     .tooltip = N_("The intensity of all its lights"), .effect = DIO_EFFECT_LOOK, .initial = {1},
     .soft = {0, 4}},
    {DIO_FIELD("blinking", ENUM, DioLightSystem, blinking), .label = N_("Blinking"),
     .tooltip = N_("Unless this is on, its lights shine steadily"), .effect = DIO_EFFECT_LOOK,
     .choices = blinkings},
    {0},
};
