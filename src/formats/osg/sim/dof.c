/* A DOFTransform's values. Its angles are heading, pitch and roll, in radians. */
#include "formats/osg/sim/sim.h"

enum { VALUE, LEAST, MOST, RATE, N_VECTORS };

static const char *const properties[DIO_N_DOF_MOTIONS][N_VECTORS] = {
    {"CurrentTranslate", "MinTranslate", "MaxTranslate", "IncrementTranslate"},
    {"CurrentHPR", "MinHPR", "MaxHPR", "IncrementHPR"},
    {"CurrentScale", "MinScale", "MaxScale", "IncrementScale"},
};

/* They count from the top, through the motions and their axes. */
static guint32 get_limit_bit(DioDofMotion motion, guint axis)
{
    return 0x80000000U >> (3 * motion + axis);
}

static guint get_component(DioDofMotion motion, guint axis)
{
    return motion == DIO_DOF_TURN ? (axis + 1) % 3 : axis;
}

static guint32 get_flags(const DioOsgRecord *record)
{
    guint32 flags;

    dio_osg_scalar_set(DIO_OSG_UINT32, &flags, 0,
                       dio_osg_record_get_number(record, "LimitationFlags"));
    return flags;
}

/* OpenSceneGraph applies limits only to a change, and then holds an axis with equal limits where it
 * is. So the limits here are such that the value in the file shows. */
static void admit_value(DioFreedom *self, guint axis, gboolean animated)
{
    const DioRange range = dio_freedom_get_range(self, axis);
    const double value = self->value[axis];

    if (range.min == range.max) {
        self->min[axis] = self->max[axis] = value;
    } else if (!animated && (value < range.min || value > range.max)) {
        self->min[axis] = fmin(range.min, value);
        self->max[axis] = fmax(range.max, value);
    }
}

/* Unused limits of scale are 0 in a file. Here they are 1, so that turning them on hides nothing.
 */
static void decode_freedom(const DioOsgRecord *record, DioDof *self, DioDofMotion motion)
{
    DioFreedom *freedom = &self->freedoms[motion];
    double *const vectors[] = {freedom->value, freedom->min, freedom->max, freedom->rate};

    for (guint axis = 0; axis < 3; axis++) {
        for (guint i = 0; i < N_VECTORS; i++) {
            const double number = dio_osg_value_number(
                dio_osg_record_get(record, properties[motion][i]), get_component(motion, axis));

            if (fabs(number) <= 2.0 * G_MAXFLOAT)
                vectors[i][axis] = motion == DIO_DOF_TURN ? dio_osg_to_degrees(number) : number;
        }
        if (get_flags(record) & get_limit_bit(motion, axis))
            freedom->limited |= 1 << axis;
        else if (motion == DIO_DOF_SCALE && freedom->min[axis] == 0 && freedom->max[axis] == 0)
            freedom->min[axis] = freedom->max[axis] = 1;
        admit_value(freedom, axis, self->animated);
    }
}

/* The put matrix leads from the parent's space into the frame. */
static void decode_frame(const DioOsgRecord *record, DioDof *self)
{
    DioMat4 put, frame, rigid;
    DioVec3 origin, scale;
    DioQuat turn;

    dio_osg_value_numbers(dio_osg_record_get(record, "PutMatrix"), put.m, 16);
    if (!dio_mat4_invert(&put, &frame))
        return;
    for (gsize i = 0; i < 16; i++)
        if (!(fabs(frame.m[i]) <= 1e100))
            return;

    dio_mat4_decompose(&frame, &origin, &turn, &scale);
    const DioVec3 angles = dio_rotation_to_angles(dio_rotation_from_quat(turn));
    self->origin = dio_vec3_add(origin, dio_vec3(0, 0, 0));
    self->axes = dio_rotation_from_angles(angles);

    /* Files have six digits, and what is off by those is no skew. */
    dio_dof_get_frame(self, &rigid);
    if (!dio_mat4_near(&rigid, &frame, 1e-5) && dio_mat4_invert(&rigid, &rigid))
        dio_mat4_multiply(&rigid, &frame, &self->skew);
}

gboolean dio_osg_decode_dof(const DioOsgRecord *record, DioObject *object)
{
    for (DioDofMotion motion = 0; motion < DIO_N_DOF_MOTIONS; motion++)
        decode_freedom(record, (DioDof *) object, motion);
    decode_frame(record, (DioDof *) object);
    return FALSE;
}

static void encode_vector(DioOsgRecord *record, DioDofMotion motion, guint which, const double *own)
{
    double numbers[3];

    for (guint axis = 0; axis < 3; axis++)
        numbers[get_component(motion, axis)] =
            motion == DIO_DOF_TURN ? dio_osg_to_radians(own[axis]) : own[axis];
    dio_osg_record_set(record, properties[motion][which], dio_osg_numbers(numbers, 3));
}

void dio_osg_encode_dof(DioObject *object, DioOsgRecord *record)
{
    const DioDof *self = (const DioDof *) object;
    guint32 flags = get_flags(record);
    DioMat4 frame, put = dio_mat4_identity;

    for (DioDofMotion motion = 0; motion < DIO_N_DOF_MOTIONS; motion++) {
        DioFreedom own = self->freedoms[motion];

        for (guint axis = 0; axis < 3; axis++) {
            const DioRange range = dio_freedom_get_range(&own, axis);

            own.value[axis] = dio_freedom_limit(&own, axis, own.value[axis]);
            flags &= ~get_limit_bit(motion, axis);
            if (!(own.limited >> axis & 1)) {
                if (motion == DIO_DOF_SCALE && own.min[axis] == 1 && own.max[axis] == 1)
                    own.min[axis] = own.max[axis] = 0;
                continue;
            }
            flags |= get_limit_bit(motion, axis);
            own.min[axis] = range.min;
            own.max[axis] = range.max;
        }
        encode_vector(record, motion, VALUE, own.value);
        encode_vector(record, motion, LEAST, own.min);
        encode_vector(record, motion, MOST, own.max);
        encode_vector(record, motion, RATE, own.rate);
    }
    dio_osg_record_set(record, "LimitationFlags", dio_osg_number(flags));
    dio_dof_get_frame(self, &frame);
    dio_mat4_invert(&frame, &put);
    for (gsize i = 0; i < 16; i++)
        put.m[i] += 0.0;
    dio_osg_record_set(record, "PutMatrix", dio_osg_numbers(put.m, 16));
}

/* Any two equal limits lock an axis, so a locked one has those that it was read with. */
void dio_osg_write_dof(DioOsgExport *export, DioOsgJob *job)
{
    for (DioDofMotion motion = 0; motion < DIO_N_DOF_MOTIONS; motion++) {
        const char *const *names = &properties[motion][LEAST];
        double now[2][3], read[2][3];

        for (guint end = 0; end < 2; end++) {
            g_auto(DioOsgValue) kept = dio_osg_get_kept(NULL, job->object, names[end]);
            const DioOsgValue *own = dio_osg_record_get(job->record, names[end]);

            dio_osg_value_numbers(own, now[end], 3);
            dio_osg_value_numbers(kept.form == DIO_OSG_NOTHING ? own : &kept, read[end], 3);
        }
        for (guint axis = 0; axis < 3; axis++) {
            const guint at = get_component(motion, axis);

            if (get_flags(job->record) & get_limit_bit(motion, axis) && now[0][at] == now[1][at] &&
                read[0][at] == read[1][at])
                now[0][at] = now[1][at] = read[0][at];
        }
        for (guint end = 0; end < 2; end++)
            dio_osg_record_set(job->record, names[end], dio_osg_numbers(now[end], 3));
    }
}
