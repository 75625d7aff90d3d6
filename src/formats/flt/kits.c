#include "formats/flt/kits.h"

#include <glib/gi18n-lib.h>

#define FORWARDS DIO_FLT_BIT(1)
#define SWINGS DIO_FLT_BIT(2)
#define BACKWARDS DIO_FLT_BIT(6)
/* The first with backward and timed animations. */
#define TIMED_REVISION 1580
#define UNTIMED_FRAME 0.1

#define SWITCH_MASKS 28
#define STEPS_FOR_MASK 32

gboolean dio_flt_is_animated(const DioFltScope *self, const DioFltBead *group)
{
    const guint32 flags = FORWARDS | (self->file->revision < TIMED_REVISION ? SWINGS : BACKWARDS);
    return group->opcode == DIO_FLT_GROUP && dio_flt_u32(group, 16) & flags;
}

void dio_flt_fill_sequence(DioFltScope *self, const DioFltBead *bead, DioOsgRecord *record,
                           guint n_children)
{
    const gboolean is_timed = self->file->revision >= TIMED_REVISION;
    const guint32 flags = dio_flt_u32(bead, 16);
    const gint32 n_loops = dio_flt_i32(bead, 32, 0);
    double *times = g_new(double, n_children);

    for (guint i = 0; i < n_children; i++)
        times[i] = is_timed ? dio_osg_widen(MAX(dio_flt_float(bead, 36), 0) / (float) n_children)
                            : UNTIMED_FRAME;
    dio_osg_record_set(
        record, "TimeList",
        dio_osg_packed(DIO_OSG_DOUBLE, g_bytes_new_take(times, n_children * sizeof *times)));
    if (flags & SWINGS)
        dio_osg_record_set_word(record, "LoopMode", "SWING");
    if (is_timed && !(flags & FORWARDS)) {
        dio_flt_set_number(record, "Begin", -1);
        dio_flt_set_number(record, "End", 0);
    }
    if (is_timed && n_loops > 0)
        dio_flt_set_number(record, "NumRepeats", n_loops);
    dio_flt_set_number(record, "Speed", 1);
    dio_osg_record_set_word(record, "Mode", "START");
}

void dio_flt_fill_lod(DioFltScope *self, const DioFltBead *bead, DioOsgRecord *record,
                      guint n_children)
{
    const gboolean is_old = bead->opcode == DIO_FLT_OLD_LOD;
    const double scale = self->file->scale;
    const double in = is_old ? dio_flt_u32(bead, 12) : dio_flt_double(bead, 16);
    const double out = is_old ? dio_flt_u32(bead, 16) : dio_flt_double(bead, 24);
    const DioVec3 center =
        is_old ? dio_flt_whole_point(bead, 28, scale) : dio_flt_point(bead, 40, scale);
    const float range[] = {(float) dio_flt_limit(out * scale), (float) dio_flt_limit(in * scale)};

    dio_osg_record_set_word(record, "CenterMode", "USER_DEFINED_CENTER");
    dio_osg_record_set(record, "UserCenter",
                       dio_osg_numbers((const double[]){center.x, center.y, center.z, -1}, 4));
    dio_osg_record_set(record, "RangeList",
                       dio_osg_packed(DIO_OSG_FLOAT, g_bytes_new(range, sizeof range)));
}

static void name_masks(const DioFltBead *bead, DioOsgRecord *record, gsize n_masks)
{
    if (!dio_flt_find_note(bead, DIO_FLT_INDEXED_STRING))
        return;

    DioOsgValue names = {DIO_OSG_LIST};
    for (gsize i = 0; i < n_masks; i++)
        dio_osg_list_add(&names, dio_osg_text("", 0));
    for (const DioFltBead *note = bead->notes.first; note; note = note->next) {
        const guint32 mask = dio_flt_u32(note, 4);
        if (note->opcode != DIO_FLT_INDEXED_STRING || mask >= n_masks)
            continue;

        g_autofree char *name = dio_flt_text(note, 8, note->size);
        dio_osg_value_clear(&names.items[mask]);
        names.items[mask] = dio_osg_text(name, -1);
    }
    dio_osg_record_set(record, "ValueNames", names);
}

void dio_flt_fill_switch(DioFltScope *self, const DioFltBead *bead, DioOsgRecord *record,
                         guint n_children)
{
    const gsize n_words = dio_flt_u32(bead, 24), n_declared = dio_flt_u32(bead, 20);
    const gsize room = bead->size > SWITCH_MASKS ? (bead->size - SWITCH_MASKS) / 4 : 0;
    const gsize n_masks = n_words > 0 ? MIN(n_declared, room / n_words) : 0;

    if (n_words > 0 && n_masks < n_declared)
        dio_flt_leave_out(self, _("the masks that a switch counts but does not have"));
    if (!dio_flt_spend(self, (gint64) n_masks * (STEPS_FOR_MASK + 8 * (gint64) n_children)))
        return;
    for (gsize mask = 0; mask < n_masks; mask++) {
        guint8 *flags = g_new0(guint8, n_children);

        for (gsize i = 0; i < MIN(n_children, 32 * n_words); i++)
            flags[i] =
                dio_flt_u32(bead, SWITCH_MASKS + 4 * (mask * n_words + i / 32)) >> i % 32 & 1;
        dio_osg_record_append(record, "Values",
                              dio_osg_packed(DIO_OSG_BOOL, g_bytes_new_take(flags, n_children)));
    }
    dio_flt_set_number(record, "ActiveSwitchSet", (double) MIN(dio_flt_u32(bead, 16), n_masks));
    name_masks(bead, record, n_masks);
}

/* Some of Creator's own models mark a point that is not set so. */
static DioVec3 read_frame_point(const DioFltBead *bead, gsize at, DioVec3 fallback)
{
    const DioVec3 point = dio_flt_point(bead, at, 1);
    return dio_vec3_distance(point, dio_vec3(-1e8, -1e8, -1e8)) < 1e-6 ? fallback : point;
}

static void set_frame(const DioFltScope *self, const DioFltBead *bead, DioOsgRecord *record)
{
    const DioVec3 origin = read_frame_point(bead, 16, dio_vec3(0, 0, 0));
    const DioVec3 x = dio_vec3_sub(read_frame_point(bead, 40, dio_vec3(1, 0, 0)), origin);
    const DioVec3 z =
        dio_vec3_cross(x, dio_vec3_sub(read_frame_point(bead, 64, dio_vec3(0, 1, 0)), origin));
    const DioVec3 place = dio_vec3_scale(origin, self->file->scale);
    DioMat4 frame, put;

    dio_mat4_from_axes(dio_vec3_normalize(x), dio_vec3_normalize(dio_vec3_cross(z, x)),
                       dio_vec3_normalize(z), place, &frame);
    if (dio_vec3_length(z) == 0 || !dio_mat4_invert(&frame, &put))
        dio_mat4_from_translation(dio_vec3_scale(place, -1), &put);
    dio_osg_record_set(record, "PutMatrix", dio_osg_numbers(put.m, 16));
}

/* The file has nine ranges: along Z, Y and X; pitch, roll and yaw; and scales on Z, Y and X. */
static void set_ranges(const DioFltBead *bead, DioOsgRecord *record, const char *motion,
                       const guint8 ranges[3], double scale)
{
    static const char *const parts[] = {"Min", "Max", "Current", "Increment"};
    float numbers[G_N_ELEMENTS(parts)][3];

    for (gsize axis = 0; axis < 3; axis++) {
        const gsize at = 88 + 32 * (gsize) ranges[axis];
        const double current = dio_flt_double(bead, at + 16);
        const double min = MIN(dio_flt_double(bead, at), current);
        const double max = MAX(dio_flt_double(bead, at + 8), current);
        const double own[] = {min, max, current,
                              max - min < 1e-7 ? 0 : dio_flt_double(bead, at + 24)};

        for (gsize part = 0; part < G_N_ELEMENTS(parts); part++)
            numbers[part][axis] = (float) dio_flt_limit(own[part] * scale);
    }
    for (gsize part = 0; part < G_N_ELEMENTS(parts); part++) {
        g_autofree char *property = g_strconcat(parts[part], motion, NULL);
        dio_osg_record_set(record, property, dio_flt_numbers(numbers[part], 3));
    }
}

void dio_flt_fill_joint(DioFltScope *self, const DioFltBead *bead, DioOsgRecord *record,
                        guint n_children)
{
    set_frame(self, bead, record);
    set_ranges(bead, record, "Translate", (const guint8[]){2, 1, 0}, self->file->scale);
    set_ranges(bead, record, "HPR", (const guint8[]){5, 3, 4}, DIO_RADIANS(1));
    set_ranges(bead, record, "Scale", (const guint8[]){8, 7, 6}, 1);
    dio_flt_set_number(record, "LimitationFlags", dio_flt_u32(bead, 376));
}
