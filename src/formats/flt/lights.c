/* Light sources and light points. */
#include "formats/flt/kits.h"
#include "formats/flt/labels.h"
#include "formats/flt/vertices.h"

#include <glib/gi18n-lib.h>

enum { DISTANT, LOCAL, SPOT };
#define IS_ENABLED DIO_FLT_BIT(0)
#define IS_GLOBAL DIO_FLT_BIT(1)

/* Places in a light point. An appearance has the same, after its long name. */
enum {
    BACK_COLOR = 16,
    FRONT_INTENSITY = 24,
    BACK_INTENSITY = 28,
    MIN_PIXELS = 56,
    MAX_PIXELS = 60,
    SIZE = 64,
    FALLOFF_SIZE = 68,
    DIRECTIONALITY = 96,
    LOBE_ANGLES = 100,
    APPEARANCE_SHIFT = 256,
};
enum { ONE_WAY = 1, BOTH_WAYS };
enum { SEQUENCE, ROTATING, STROBE };
enum { PULSE_ON, PULSE_OFF, PULSE_COLOR };

#define NO_BACK_COLOR DIO_FLT_BIT(1)
#define FLASHES DIO_FLT_BIT(9)
#define ROTATES DIO_FLT_BIT(10)
#define PULSES 1340
#define PULSE_SIZE 12
#define BLENDED 1
#define STEPS_FOR_POINT 64

static void copy_floats(DioOsgRecord *record, const char *property, const DioFltBead *bead,
                        gsize at, guint count)
{
    float numbers[4];

    dio_flt_floats(bead, at, numbers, count);
    dio_osg_record_set(record, property,
                       count == 1 ? dio_osg_number(dio_osg_widen(numbers[0]))
                                  : dio_flt_numbers(numbers, count));
}

static DioOsgRecord *make_light(const DioFltScope *self, const DioFltBead *bead,
                                const DioFltBead *entry)
{
    DioOsgRecord *light = dio_osg_record_new_named("osg::Light");
    const guint32 type = dio_flt_u32(entry, 88);
    const DioVec3 place = dio_flt_point(bead, 32, self->file->scale);
    const double yaw = DIO_RADIANS(dio_flt_float(bead, 56));
    const double pitch = DIO_RADIANS(dio_flt_float(bead, 60));

    dio_flt_set_number(light, "LightNum", DIO_FLT_LIGHT_NUMBER);
    copy_floats(light, "Ambient", entry, 40, 4);
    copy_floats(light, "Diffuse", entry, 56, 4);
    copy_floats(light, "Specular", entry, 72, 4);
    if (type == LOCAL || type == SPOT) {
        dio_osg_record_set(light, "Position",
                           dio_osg_numbers((const double[]){place.x, place.y, place.z, 1}, 4));
        copy_floats(light, "ConstantAttenuation", entry, 148, 1);
        copy_floats(light, "LinearAttenuation", entry, 152, 1);
        copy_floats(light, "QuadraticAttenuation", entry, 156, 1);
    }
    if (type == SPOT) {
        copy_floats(light, "SpotExponent", entry, 132, 1);
        copy_floats(light, "SpotCutoff", entry, 136, 1);
    }
    if (type != LOCAL)
        dio_flt_set_vec3(light, "Direction",
                         dio_vec3(-sin(yaw) * cos(pitch), cos(yaw) * cos(pitch), sin(pitch)));
    return light;
}

void dio_flt_fill_light_source(DioFltScope *self, const DioFltBead *bead, DioOsgRecord *record,
                               guint n_children)
{
    const DioFltBead *entry = dio_flt_get_entry(self, DIO_FLT_LIGHTS, dio_flt_i32(bead, 16, -1));
    const guint32 flags = dio_flt_u32(bead, 24);

    if (!entry) {
        dio_flt_leave_out(self, _("lights that are not in their palette"));
        return;
    }
    dio_osg_record_set(record, "Light", dio_osg_object(make_light(self, bead, entry)));
    dio_osg_record_set(record, "StateSet",
                       dio_osg_object(dio_flt_make_light_state((flags & IS_ENABLED) != 0)));
    self->has_global_light |= (flags & IS_GLOBAL) != 0;
}

/* What the points of one node have in common. */
typedef struct {
    const DioFltScope *scope;
    DioFltBead look; /* laid out as a light point is */
    guint32 flags;
    const DioFltBead *timing; /* what has the period, the delay and the time lit; may be NULL */
    gsize timing_at;
    gboolean has_pulses; /* that has a list of those in their place */
    GHashTable *sectors, *blinks;
} Lights;

static DioOsgValue get_sector(const Lights *self, const float direction[3])
{
    static const char *const angles[] = {"HorizLobeAngle", "VertLobeAngle", "LobeRollAngle"};
    DioOsgRecord *sector = dio_flt_recall(self->sectors, direction, 3 * sizeof *direction);

    if (!sector) {
        sector = dio_flt_remember(self->sectors, direction, 3 * sizeof *direction,
                                  dio_osg_record_new_named("osgSim::DirectionalSector"));
        dio_osg_record_set(sector, "Direction", dio_flt_numbers(direction, 3));
        for (gsize i = 0; i < G_N_ELEMENTS(angles); i++)
            dio_flt_set_number(
                sector, angles[i],
                (float) DIO_RADIANS(dio_flt_float(&self->look, LOBE_ANGLES + 4 * i)));
    }
    return dio_osg_object(dio_osg_record_ref(sector));
}

/* A NULL @color is darkness. */
static void add_pulse(GArray *pulses, double length, const float *color)
{
    double pulse[5] = {MAX(length, 0)};

    for (gsize i = 0; color && i < 4; i++)
        pulse[1 + i] = dio_osg_widen(color[i]);
    g_array_append_vals(pulses, pulse, G_N_ELEMENTS(pulse));
}

static void add_sequence(const Lights *self, GArray *pulses, const float *color)
{
    const DioFltBead *entry = self->timing;
    const gsize end = PULSES + PULSE_SIZE * (gsize) dio_flt_u32(entry, PULSES - 4);

    for (gsize at = PULSES; at < end && dio_flt_holds(entry, at, PULSE_SIZE); at += PULSE_SIZE) {
        const guint32 state = dio_flt_u32(entry, at);
        float own[4];

        dio_flt_packed_color(entry, at + 8, own);
        add_pulse(pulses, dio_osg_widen(dio_flt_float(entry, at + 4)),
                  state == PULSE_ON      ? color
                  : state == PULSE_COLOR ? own
                                         : NULL);
    }
}

static DioOsgRecord *make_blink(const Lights *self, const float *color)
{
    DioOsgRecord *blink = dio_osg_record_new_named("osgSim::BlinkSequence");
    GArray *pulses = g_array_new(FALSE, FALSE, sizeof(double));
    const double period = dio_osg_widen(dio_flt_float(self->timing, self->timing_at));
    const double lit = dio_osg_widen(dio_flt_float(self->timing, self->timing_at + 8));

    if (self->has_pulses) {
        add_sequence(self, pulses, color);
    } else {
        add_pulse(pulses, period - lit, NULL);
        add_pulse(pulses, lit, color);
    }
    dio_flt_spend(self->scope, (gint64) (pulses->len * sizeof(double)));
    copy_floats(blink, "PhaseShift", self->timing, self->timing_at + 4, 1);
    dio_osg_record_set(blink, "PulseData",
                       dio_osg_packed(DIO_OSG_DOUBLE, dio_bytes_take_array(pulses)));
    return blink;
}

static DioOsgValue get_blink(const Lights *self, const float color[4])
{
    if (!self->timing)
        return dio_osg_nothing;

    DioOsgRecord *blink = dio_flt_recall(self->blinks, color, 4 * sizeof *color);
    if (!blink)
        blink = dio_flt_remember(self->blinks, color, 4 * sizeof *color, make_blink(self, color));
    return dio_osg_object(dio_osg_record_ref(blink));
}

static DioOsgValue make_point(const Lights *self, const DioFltVertex *vertex, gboolean is_back)
{
    const guint32 ways = dio_flt_u32(&self->look, DIRECTIONALITY);
    const gboolean is_aimed = vertex->has_normal && (ways == ONE_WAY || ways == BOTH_WAYS);
    const float *front = vertex->has_color ? vertex->color : (const float[]){1, 1, 1, 1};
    const DioVec3 place = vertex->position;
    float color[4], direction[3];

    memcpy(color, front, sizeof color);
    if (is_back && !(self->flags & NO_BACK_COLOR))
        dio_flt_get_color(self->scope, dio_flt_i32(&self->look, BACK_COLOR, -1), color);
    for (gsize i = 0; i < 3; i++)
        direction[i] = is_back ? 0 - vertex->normal[i] : vertex->normal[i];

    const DioOsgValue members[] = {
        dio_osg_numbers((const double[]){place.x, place.y, place.z}, 3),
        dio_flt_numbers(color, 4),
        dio_osg_number(TRUE),
        dio_osg_number(BLENDED),
        dio_osg_number(dio_flt_float(&self->look, is_back ? BACK_INTENSITY : FRONT_INTENSITY)),
        dio_osg_number(dio_flt_float(&self->look, SIZE) / 2),
        is_aimed ? get_sector(self, direction) : dio_osg_nothing,
        get_blink(self, front),
    };
    return dio_osg_list(members, G_N_ELEMENTS(members));
}

static void describe_inline(Lights *self, const DioFltBead *bead)
{
    self->look = *bead;
    self->flags = dio_flt_u32(bead, 140);
    self->timing = self->flags & (FLASHES | ROTATES) ? bead : NULL;
    self->timing_at = 120;
}

/* FALSE if it has no appearance. */
static gboolean describe_indexed(Lights *self, const DioFltBead *bead, DioOsgRecord *record)
{
    const DioFltScope *scope = self->scope;
    const DioFltBead *look =
        dio_flt_get_entry(scope, DIO_FLT_APPEARANCES, dio_flt_i32(bead, 12, -1));
    if (!look || look->size < APPEARANCE_SHIFT)
        return FALSE;

    const gboolean has_sprites = scope->owners[DIO_FLT_APPEARANCES]->revision > 1580;
    const int texture = has_sprites ? dio_flt_i16(look, 408, -1) : -1;

    self->look = (DioFltBead){look->data + APPEARANCE_SHIFT, look->size - APPEARANCE_SHIFT};
    self->flags = dio_flt_u32(look, 380);
    self->timing = dio_flt_get_entry(scope, DIO_FLT_ANIMATIONS, dio_flt_i32(bead, 16, -1));
    self->timing_at = 268;
    self->has_pulses = self->timing && dio_flt_u32(self->timing, 296) == SEQUENCE;
    if (self->timing && dio_flt_u32(self->timing, 296) > STROBE) {
        dio_flt_leave_out(scope, _("the Morse code of light points"));
        self->timing = NULL;
    }
    dio_flt_annotate(record, look);
    dio_flt_set_number(record, "PointSprite", texture >= 0);
    dio_osg_record_set(record, "StateSet",
                       dio_osg_object(dio_flt_make_sprite_state(scope, texture)));
    return TRUE;
}

void dio_flt_fill_light_points(DioFltScope *self, const DioFltBead *bead, DioOsgRecord *record,
                               guint n_children)
{
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(DioFltVertex));
    g_autoptr(GHashTable) sectors = dio_flt_memo_new(), blinks = dio_flt_memo_new();
    Lights lights = {self, .sectors = sectors, .blinks = blinks};

    if (bead->opcode == DIO_FLT_LIGHT_POINT) {
        describe_inline(&lights, bead);
    } else if (!describe_indexed(&lights, bead, record)) {
        dio_flt_leave_out(self, _("lights that are not in their palette"));
        return;
    }
    if (dio_flt_float(&lights.look, FALLOFF_SIZE) > 0)
        dio_flt_leave_out(self, _("how light points fade, and show in fog"));
    copy_floats(record, "MinPixelSize", &lights.look, MIN_PIXELS, 1);
    copy_floats(record, "MaxPixelSize", &lights.look, MAX_PIXELS, 1);
    if (self->system)
        dio_osg_record_set(record, "LightPointSystem",
                           dio_osg_object(dio_osg_record_ref(self->system)));

    dio_flt_list_vertices(self, bead, vertices);
    for (guint i = 0; i < vertices->len && dio_flt_spend(self, STEPS_FOR_POINT); i++) {
        const DioFltVertex *vertex = &g_array_index(vertices, DioFltVertex, i);

        dio_osg_record_append(record, "LightPointList", make_point(&lights, vertex, FALSE));
        if (vertex->has_normal && dio_flt_u32(&lights.look, DIRECTIONALITY) == BOTH_WAYS)
            dio_osg_record_append(record, "LightPointList", make_point(&lights, vertex, TRUE));
    }
}

void dio_flt_fill_light_switch(DioFltScope *self, const DioFltBead *bead, DioOsgRecord *record,
                               guint n_children)
{
    for (int is_on = FALSE; is_on <= TRUE; is_on++) {
        guint8 *flags = memset(g_malloc(n_children + 1), is_on, n_children);

        dio_osg_record_append(record, "Values",
                              dio_osg_packed(DIO_OSG_BOOL, g_bytes_new_take(flags, n_children)));
    }
    dio_flt_set_number(record, "ActiveSwitchSet", (dio_flt_u32(bead, 20) & IS_ENABLED) != 0);
}

DioOsgRecord *dio_flt_make_light_system(const DioFltBead *bead)
{
    DioOsgRecord *system = dio_osg_record_new_named("osgSim::LightPointSystem");
    const guint32 state = dio_flt_u32(bead, 16);

    copy_floats(system, "Intensity", bead, 12, 1);
    /* Creator writes 0 for off, whatever the specification says. */
    dio_osg_record_set_word(system, "AnimationState",
                            state == 0   ? "ANIMATION_OFF"
                            : state == 2 ? "ANIMATION_RANDOM"
                                         : "ANIMATION_ON");
    return system;
}
