/* Transforms. */
#include "formats/osg/classes/transforms.h"

#include "formats/osg/map/motion.h"
#include "formats/osg/map/stand-ins.h"
#include "scene/nodes/auto-transform.h"

#include <glib/gi18n-lib.h>

/* For the commonest matrix in a large file, which is turned by no right angle and not sheared: it
 * keeps its quaternion, and so needs no trigonometry now or when it is drawn. */
static gboolean set_turned(DioTransform *self, const DioMat4 *matrix)
{
    const double *m = matrix->m;
    DioVec3 translation, scale;
    DioQuat rotation;
    DioMat4 again;

    if (self->group.node.object.extra &&
        dio_object_peek_rare(self, dio_object_find_field(self, "matrix")))
        return FALSE;
    if (m[0] * m[1] == 0 && m[0] * m[2] == 0 && m[5] * m[6] == 0)
        return FALSE;

    dio_mat4_decompose(matrix, &translation, &rotation, &scale);
    dio_mat4_compose(translation, rotation, scale, &again);
    if (!dio_mat4_near(matrix, &again,
                       1e-14 * MIN(fabs(scale.x), MIN(fabs(scale.y), fabs(scale.z)))))
        return FALSE;

    self->translation = translation;
    self->rotation = dio_rotation_from_quat(rotation);
    self->scale = scale;
    return TRUE;
}

/* So that taking it apart overflows nowhere. */
static gboolean is_moderate(const DioMat4 *matrix)
{
    for (gsize i = 0; i < 16; i++)
        if (!(fabs(matrix->m[i]) <= 1e100))
            return FALSE;
    return TRUE;
}

static gboolean decode_matrix(const DioOsgRecord *record, DioObject *object)
{
    const DioOsgValue *value = dio_osg_record_find(record, "Matrix");
    DioMat4 matrix;

    if (!value)
        return TRUE;
    dio_osg_value_numbers(value, matrix.m, 16);
    if (!is_moderate(&matrix))
        return FALSE;
    if (!set_turned((DioTransform *) object, &matrix))
        dio_transform_set_matrix((DioTransform *) object, &matrix);
    return TRUE;
}

static void read_matrix(DioOsgImport *import, DioOsgFrame *frame)
{
    if (dio_osg_record_find(frame->record, "Matrix"))
        dio_osg_problem(import, frame, _("a number in this matrix is too large"));
}

static gboolean has_residual(gconstpointer transform)
{
    DioPose pose;
    dio_transform_get_pose(transform, &pose);
    return !dio_mat4_near(&pose.residual, &dio_mat4_identity, 0);
}

/* Taking a matrix apart and putting it together leaves noise in the last digits. */
DioOsgValue dio_osg_make_matrix(const DioPose *pose)
{
    const gsize n_noisy = dio_mat4_near(&pose->residual, &dio_mat4_identity, 0) ? 3 : 4;
    DioMat4 matrix;

    dio_pose_to_matrix(pose, &matrix);
    for (gsize column = 0; column < n_noisy; column++) {
        const double size = dio_vec3_length(dio_mat4_column(&matrix, column));
        const double steps = size > 1e3 ? 1e5 : 1e10;

        for (double *number = &matrix.m[4 * column]; number < &matrix.m[4 * column + 3]; number++) {
            const double rounded = round(*number * steps) / steps;
            if (fabs(rounded - *number) < 2e-14 * size)
                *number = rounded + 0.0;
        }
    }
    return dio_osg_numbers(matrix.m, 16);
}

static void encode_matrix(DioObject *object, DioOsgRecord *record)
{
    DioPose pose;

    dio_transform_get_pose((DioTransform *) object, &pose);
    dio_osg_record_set(record, "Matrix", dio_osg_make_matrix(&pose));
}

/* A matrix has no pivot. So that a program which turns the node turns it about that point, the node
 * has its origin there, and a child moves the rest back. Motion has ways of its own. */
static void write_pivot(DioOsgExport *export, DioOsgJob *job)
{
    const DioObject *wired = g_hash_table_lookup(export->animated, job->object);
    DioPose pose;

    dio_transform_get_pose((DioTransform *) job->object, &pose);
    if (dio_vec3_length(pose.pivot) == 0 || dio_osg_has_path(wired ? wired : job->object) ||
        dio_osg_get_cast_class(export, job->original, job->object))
        return;

    const DioLinks *children = &((DioGroup *) job->object)->children;
    DioOsgJob inner = {.record = dio_osg_record_new_named("osg::MatrixTransform")};
    DioMat4 back;

    dio_mat4_compose(dio_vec3_sub(dio_vec3(0, 0, 0), pose.pivot), DIO_QUAT_IDENTITY,
                     dio_vec3(1, 1, 1), &back);
    dio_osg_record_set(inner.record, "Matrix", dio_osg_numbers(back.m, 16));
    dio_osg_export_children(export, &inner, children, children->length);

    pose.pivot = dio_vec3(0, 0, 0);
    dio_osg_record_set(job->record, "Matrix", dio_osg_make_matrix(&pose));
    dio_osg_record_append(job->record, "Children", dio_osg_object(inner.record));
    job->has_children = TRUE;
}

static gboolean fits_pose(DioOsgExport *export, DioObject *object)
{
    return object->type == &dio_transform_type && !has_residual(object);
}

static gboolean stands_still(DioOsgExport *export, DioObject *object)
{
    DioMat4 matrix;

    dio_transform_get_matrix((DioTransform *) object, &matrix);
    return dio_mat4_near(&matrix, &dio_mat4_identity, 0) && !dio_osg_has_path(object);
}

/* Puts @inner, a copy of the transform, under one of the matrix @outer. */
static DioObject *split(DioObject *object, const DioMat4 *outer, DioObject *inner)
{
    const DioValue absolute =
        DIO_VALUE(BOOL, .boolean = dio_transform_is_absolute((DioTransform *) object));
    DioObject *parent = dio_osg_make_transform(outer, inner);

    dio_object_set_named(parent, "absolute", &absolute);
    dio_object_set_named(inner, "absolute", &DIO_VALUE(BOOL, .boolean = FALSE));
    return parent;
}

DioObject *dio_osg_replace_transform(DioOsgExport *export, DioObject *object)
{
    const DioOsgClass *kept = dio_osg_get_kept_class(object);
    DioMat4 now;

    dio_transform_get_matrix((DioTransform *) object, &now);
    if (object->graph && dio_scene_get_context(export->scene)->flip_mirrored &&
        dio_mat4_determinant(&now) < 0)
        dio_osg_export_lose(export, object,
                            _("it mirrors, which turns faces inside out in OpenSceneGraph"));

    if (dio_osg_get_cast_class(export, object, object))
        return NULL;

    /* A path replaces the whole matrix, and a pose has no place for one. */
    const gboolean has_pose = object->type == &dio_auto_transform_type ||
                              (kept && !dio_osg_class_find_property(kept, "Matrix"));
    if ((!has_pose && !dio_osg_has_path(object)) || !has_residual(object))
        return NULL;

    g_autoptr(DioObject) inner = dio_osg_recast(object, object->type);
    DioPose pose;
    dio_transform_get_pose((DioTransform *) object, &pose);
    dio_object_set_named(inner, "matrix", &DIO_VALUE(MATRIX, .matrix = dio_mat4_identity));
    g_hash_table_insert(export->animated, inner, object);
    return split(object, &pose.residual, inner);
}

static const DioOsgRow frame_rows[] = {DIO_OSG_FRAME_ROW, {NULL}};
static const DioOsgRow matrix_rows[] = {DIO_OSG_FRAME_ROW, {"Matrix"}, {NULL}};
static const DioOsgRow pose_rows[] = {
    DIO_OSG_FRAME_ROW,
    {"Position", "translation"},
    {"Attitude", "rotation"},
    {"Rotation", "rotation"},
    {"Scale", "scale"},
    {"PivotPoint", "pivot"},
    {NULL},
};

static gboolean decode_limit(const DioOsgRecord *record, DioObject *object)
{
    const double most = dio_osg_record_get_number(record, "MaximumScale");

    /* Files say "no limit" as the greatest float or double, to however many digits. */
    ((DioAutoTransform *) object)->max_scale = most > 0 && most < 1e38 ? most : 0;
    return FALSE;
}

static void encode_limit(DioObject *object, DioOsgRecord *record)
{
    const double most = ((DioAutoTransform *) object)->max_scale;
    dio_osg_record_set(record, "MaximumScale", dio_osg_number(most > 0 ? most : G_MAXDOUBLE));
}

static const DioOsgRow auto_rows[] = {
    {"AutoRotateMode", "facing", .words = "NO_ROTATION ROTATE_TO_SCREEN ROTATE_TO_CAMERA"},
    {"AutoScaleToScreen", "screen-scale"},
    {"MinimumScale", "min-scale"},
    {"MaximumScale"},
    {"AutoScaleTransitionWidthRatio", "easing"},
    {NULL},
};

#define MATRIX                                                                                     \
    &dio_transform_type, {matrix_rows}, .decode = decode_matrix, .encode = encode_matrix,          \
                                        .read = read_matrix

const DioOsgMapping dio_osg_transform_mappings[] = {
    {"osg::MatrixTransform", MATRIX, .heirs = "osg::MatrixTransform", .write = write_pivot},
    {"osgAnimation::Skeleton osgAnimation::Bone", MATRIX, .flags = DIO_OSG_VARIANT},
    {"osg::PositionAttitudeTransform",
     &dio_transform_type,
     {pose_rows},
     DIO_OSG_VARIANT,
     .fits = fits_pose},
    {"osg::Transform", &dio_transform_type, {frame_rows}, DIO_OSG_VARIANT, .fits = stands_still},
    {"osg::AutoTransform",
     &dio_auto_transform_type,
     {pose_rows, auto_rows},
     .decode = decode_limit,
     .encode = encode_limit},
    {NULL},
};
