/* A driven DOFTransform as three MatrixTransforms: into its frame, along a path, and back. */
#include "core/probe.h"
#include "formats/osg/motion/timing.h"
#include "formats/osg/motion/writing.h"
#include "formats/osg/sim/sim.h"
#include "scene/sim/dof.h"

#include <glib/gi18n-lib.h>

/* The numbers of a sample. */
typedef struct {
    DioQuat rotation;
    DioVec3 translation, scale;
} Sample;

typedef struct {
    DioDof *dof;
    DioProbe *probe;
} Reader;

static gboolean moves_in_frame(gconstpointer object, const DioField *field)
{
    const gsize start = offsetof(DioDof, freedoms);

    return DIO_OBJECT(object)->type == &dio_dof_type && !(field->flags & DIO_FIELD_RARE) &&
           field->offset >= start &&
           !g_strv_contains((const char *const[]){"origin", "axes", "skew", "absolute", NULL},
                            field->name);
}

static gboolean takes_all(gconstpointer object, const DioField *field)
{
    return TRUE;
}

/* Its own time is no clock until it is animated, so this starts at what drives it. */
static DioOsgTiming find_timing(gconstpointer dof)
{
    DioOsgTiming timing = dio_osg_timing_new();

    for (const DioWire *wire = dio_object_get_wires_in(dof); wire; wire = wire->next_in)
        if (moves_in_frame(dof, wire->target.field))
            dio_osg_timing_add(&timing, wire->source.object, takes_all);
    return timing;
}

static gboolean has_path(gconstpointer dof)
{
    if (!dio_object_get_wires_in(dof))
        return FALSE;

    g_auto(DioOsgTiming) timing = find_timing(dof);
    return dio_osg_timing_runs(&timing);
}

gboolean dio_osg_dof_has_path(DioOsgExport *export, DioObject *object)
{
    return has_path(object);
}

gboolean dio_osg_dof_takes(gconstpointer object, const DioField *field)
{
    return moves_in_frame(object, field) && has_path(object);
}

static Sample get_sample(const DioDof *dof)
{
    return (Sample){dio_dof_get_turn(dof), dio_dof_get_shown(dof, DIO_DOF_MOVE),
                    dio_dof_get_shown(dof, DIO_DOF_SCALE)};
}

static void read_sample(gpointer data, double time, double *out)
{
    const Reader *reader = data;

    dio_probe_seek(reader->probe, time);
    const Sample sample = get_sample(reader->dof);
    memcpy(out, &sample, sizeof sample);
}

static DioOsgRecord *make_path(DioOsgExport *export, DioDof *dof)
{
    g_auto(DioOsgTiming) timing = find_timing(dof);
    const DioPort port = {DIO_OBJECT(dof), dio_dof_get_field(DIO_DOF_TURN, TRUE), DIO_WHOLE};
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(DioProbe) probe = dio_probe_new(&port, 1);
    DioSampledMotion sampling = {read_sample, &(Reader){dof, probe},
                                 sizeof(Sample) / sizeof(double), TRUE, .marks = marks};
    DioLoop loop;

    timing.free_running |= dio_dof_runs(dof) && !dio_object_is_driven(dof, dio_dof_type.info->time);
    if (!dio_osg_timing_measure(&timing, &sampling.last, &loop))
        dio_osg_lose_later_motion(export, dof, sampling.last);
    sampling.loops = loop == DIO_LOOP_LOOP;
    dio_marks_add_upstream(marks, DIO_OBJECT(dof), sampling.last, 1);

    g_autoptr(GArray) keys = dio_osg_sample(export, dof, &sampling);
    GArray *points = g_array_new(FALSE, FALSE, sizeof(DioOsgPoint));
    DioOsgRecord *path = dio_osg_record_new_named("osg::AnimationPath");

    for (guint i = 0; i < keys->len; i += 1 + sampling.width) {
        const Sample *sample = (const Sample *) &g_array_index(keys, double, i + 1);
        const DioOsgPoint point = {g_array_index(keys, double, i), sample->translation,
                                   dio_rotation_from_quat(sample->rotation), sample->scale};

        g_array_append_val(points, point);
    }
    dio_osg_record_set_word(path, "LoopMode", dio_osg_loop_words[loop]);
    dio_osg_record_set(path, "TimeControlPointMap",
                       dio_osg_packed(DIO_OSG_DOUBLE, dio_bytes_take_array(points)));
    return path;
}

static DioOsgRecord *add_transform(DioOsgRecord *parent, const DioMat4 *matrix)
{
    DioOsgRecord *record = dio_osg_record_new_named("osg::MatrixTransform");

    dio_osg_record_set(record, "Matrix", dio_osg_numbers(matrix->m, 16));
    dio_osg_record_append(parent, "Children", dio_osg_object(record));
    return record;
}

void dio_osg_write_dof_path(DioOsgExport *export, DioOsgJob *job)
{
    DioDof *dof = (DioDof *) job->object;
    DioOsgRecord *callback = dio_osg_record_new_named("osg::AnimationPathCallback");
    DioMat4 frame, now, put = dio_mat4_identity;

    dio_osg_record_set(callback, "AnimationPath", dio_osg_object(make_path(export, dof)));
    const Sample sample = get_sample(dof);
    dio_mat4_compose(sample.translation, sample.rotation, sample.scale, &now);
    dio_dof_get_frame(dof, &frame);
    dio_mat4_invert(&frame, &put);
    dio_osg_record_set(job->record, "Matrix", dio_osg_numbers(frame.m, 16));

    DioOsgRecord *moving = add_transform(job->record, &now);
    dio_osg_record_set_word(moving, "DataVariance", "DYNAMIC");
    dio_osg_record_set(moving, "UpdateCallback", dio_osg_object(callback));
    dio_osg_export_children(export, &(DioOsgJob){.record = add_transform(moving, &put)},
                            &dof->group.children, dof->group.children.length);
    job->has_children = TRUE;
    dio_osg_export_lose(export, dof,
                        _("it is driven, so it is written as a moving transform without limits"));
}
