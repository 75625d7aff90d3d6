/* Transforms. A class that is kept places its children as its kept properties say. */
#include "formats/osg/animation.h"
#include "formats/osg/rig/reading.h"
#include "formats/osg/rig/writing.h"
#include "formats/osg/stand-ins.h"
#include "scene/nodes/transform.h"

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

static void read_matrix(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    DioMat4 matrix;

    dio_osg_read_matrix(reader, &matrix);
    if (dio_osg_frame_has_path(frame))
        return;
    for (gsize i = 0; i < 16; i++) {
        if (fabs(matrix.m[i]) > 1e100) {
            dio_osg_problem(reader, _("a number in this matrix is too large"));
            return;
        }
    }
    if (!set_turned((DioTransform *) frame->item.object, &matrix))
        dio_transform_set_matrix((DioTransform *) frame->item.object, &matrix);
}

static gboolean has_residual(gconstpointer transform)
{
    DioPose pose;
    dio_transform_get_pose(transform, &pose);
    return !dio_mat4_near(&pose.residual, &dio_mat4_identity, 0);
}

/* Taking a matrix apart and putting it together leaves noise in the last digits. */
static void write_matrix(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    /* A Group between joints is written as a Bone too. */
    if (!dio_object_is_a(job->object, &dio_transform_type))
        return;

    const gsize n_noisy = has_residual(job->object) ? 4 : 3;
    DioMat4 matrix;

    dio_transform_get_matrix((DioTransform *) job->object, &matrix);
    for (gsize column = 0; column < n_noisy; column++) {
        const double size = dio_vec3_length(dio_mat4_column(&matrix, column));
        const double steps = size > 1e3 ? 1e5 : 1e10;

        for (double *number = &matrix.m[4 * column]; number < &matrix.m[4 * column + 3]; number++) {
            const double rounded = round(*number * steps) / steps;
            if (fabs(rounded - *number) < 2e-14 * size)
                *number = rounded;
        }
    }
    dio_osg_put_line(writer, "Matrix");
    dio_osg_put_matrix(writer, &matrix);
}

static const DioOsgRow frame_rows[] = {
    {{"referenceFrame", "ReferenceFrame"}, "absolute", .words = {DIO_OSG_FRAME_WORDS}},
    {{NULL}},
};

static const DioOsgRow matrix_rows[] = {
    {{"Matrix", "Matrix"}, .read = read_matrix, .write = write_matrix},
    {{NULL}},
};

static const DioOsgRow bone_children_rows[] = {
    {{"num_children", "Children"},
     .read = dio_osg_read_members,
     .write = dio_osg_write_bone_children,
     .last = TRUE},
    {{NULL}},
};

static const DioOsgRow bone_rows[] = {
    {{"InvBindMatrixInSkeletonSpace", "InvBindMatrixInSkeletonSpace"},
     .write = dio_osg_write_inverse_bind},
    {{"MatrixInSkeletonSpace", "MatrixInSkeletonSpace"}, .read = dio_osg_read_obsolete},
    {{NULL}},
};

static const DioOsgRow pose_rows[] = {
    {{"position", "Position"}, "translation"},
    {{"attitude", "Attitude"}, "rotation"},
    {{"scale", "Scale"}, "scale"},
    {{"pivotPoint", "PivotPoint"}, "pivot"},
    {{NULL}},
};

static gboolean fits_pose(DioOsgWriter *writer, DioObject *object)
{
    return object->type == &dio_transform_type && !has_residual(object);
}

/* About the put matrix, it turns in the order given: heading about Z, pitch about X, roll about Y.
 */
static void get_dof_matrix(gconstpointer object, DioMat4 *out)
{
    static const char *const orders = "PRH PHR HPR HRP RPH RHP";
    double translation[3] = {0}, angles[3] = {0}, scale[3] = {1, 1, 1};
    const int order = dio_osg_kept_get_choice(object, "multOrder", "HPRMultOrder", orders, 0);
    DioMat4 put = dio_mat4_identity, inverse = dio_mat4_identity;
    DioQuat rotation = DIO_QUAT_IDENTITY;

    dio_osg_kept_get_numbers(object, "currentTranslate", "CurrentTranslate", translation, 3);
    dio_osg_kept_get_numbers(object, "currentHPR", "CurrentHPR", angles, 3);
    dio_osg_kept_get_numbers(object, "currentScale", "CurrentScale", scale, 3);
    dio_osg_kept_get_numbers(object, "PutMatrix", "PutMatrix", put.m, 16);

    for (const char *letter = orders + 4 * (gsize) order; g_ascii_isalpha(*letter); letter++) {
        const DioVec3 axis = dio_vec3(*letter == 'P', *letter == 'R', *letter == 'H');
        const double angle = angles[(*letter == 'P') + 2 * (*letter == 'R')];
        rotation = dio_quat_multiply(rotation, dio_quat_from_axis(axis, DIO_DEGREES(angle)));
    }
    dio_mat4_compose(dio_vec3(translation[0], translation[1], translation[2]), rotation,
                     dio_vec3(scale[0], scale[1], scale[2]), out);
    dio_mat4_invert(&put, &inverse);
    dio_mat4_multiply(out, &put, out);
    dio_mat4_multiply(&inverse, out, out);
}

/* As it stands before it turns or scales to the view. */
static void get_auto_matrix(gconstpointer object, DioMat4 *out)
{
    double position[3] = {0}, rotation[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1}, pivot[3] = {0};

    dio_osg_kept_get_numbers(object, "position", "Position", position, 3);
    dio_osg_kept_get_numbers(object, "rotation", "Rotation", rotation, 4);
    dio_osg_kept_get_numbers(object, "scale", "Scale", scale, 3);
    dio_osg_kept_get_numbers(object, "pivotPoint", "PivotPoint", pivot, 3);
    dio_pose_to_matrix(&(DioPose){dio_vec3(position[0], position[1], position[2]),
                                  dio_vec3(scale[0], scale[1], scale[2]),
                                  dio_vec3(pivot[0], pivot[1], pivot[2]),
                                  {rotation[0], rotation[1], rotation[2], rotation[3]},
                                  dio_mat4_identity},
                       out);
}

static void finish_kept(DioOsgReader *reader, DioOsgFrame *frame);

/* FALSE for a class that has a matrix, or a pose, to write. */
static gboolean get_kept_matrix(gconstpointer object, DioMat4 *out)
{
    const char *name = dio_osg_peek_string(object, "foreign-class");

    if (!*name || dio_osg_class_for_kept(object)->finish != finish_kept)
        return FALSE;
    if (g_str_has_suffix(name, "DOFTransform"))
        get_dof_matrix(object, out);
    else
        get_auto_matrix(object, out);
    return TRUE;
}

static void finish_kept(DioOsgReader *reader, DioOsgFrame *frame)
{
    DioMat4 matrix;
    if (get_kept_matrix(frame->item.object, &matrix) &&
        dio_value_is_finite(&DIO_VALUE(MATRIX, .matrix = matrix)))
        dio_transform_set_matrix((DioTransform *) frame->item.object, &matrix);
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

DioObject *dio_osg_replace_transform(DioOsgWriter *writer, DioObject *object)
{
    DioMat4 kept, now, rest;

    dio_transform_get_matrix((DioTransform *) object, &now);
    if (object->graph && dio_scene_get_context(writer->scene)->flip_mirrored &&
        dio_mat4_determinant(&now) < 0)
        dio_osg_lose(writer, object,
                     _("it mirrors, which turns faces inside out in OpenSceneGraph"));

    if (dio_osg_part_get_class(dio_osg_find_part(writer, object), object))
        return NULL;
    if (get_kept_matrix(object, &kept)) {
        if (dio_mat4_near(&kept, &now, 1e-9 * (1 + dio_vec3_length(dio_mat4_column(&kept, 3)))) ||
            !dio_mat4_invert(&kept, &rest) || g_hash_table_contains(writer->animated, object))
            return NULL;

        g_autoptr(DioObject) inner = dio_osg_recast(object, &dio_transform_type);
        g_hash_table_insert(writer->animated, inner, NULL);
        dio_mat4_multiply(&now, &rest, &rest);
        return split(object, &rest, inner);
    }
    if (!dio_osg_has_path(object) || !has_residual(object))
        return NULL;

    /* A path replaces the whole matrix. */
    g_autoptr(DioObject) inner = dio_osg_recast(object, &dio_transform_type);
    DioPose pose;
    dio_transform_get_pose((DioTransform *) object, &pose);
    dio_object_set_named(inner, "matrix", &DIO_VALUE(MATRIX, .matrix = dio_mat4_identity));
    g_hash_table_insert(writer->animated, inner, object);
    return split(object, &pose.residual, inner);
}

#define TRANSFORM DIO_ROLE_NODE, &dio_transform_type
#define TRANSFORM_ROWS DIO_OSG_GROUP_ROWS, frame_rows

const DioOsgClass dio_osg_transform_classes[] = {
    {"MatrixTransform DCS Transform",
     TRANSFORM,
     {TRANSFORM_ROWS, matrix_rows},
     DIO_ROLE_NODE,
     DIO_OSG_PATH_DRAFT,
     .finish = dio_osg_apply_path},
    {"PositionAttitudeTransform",
     TRANSFORM,
     {TRANSFORM_ROWS, pose_rows},
     DIO_ROLE_NODE,
     DIO_CLASS_VARIANT,
     DIO_OSG_PATH_DRAFT,
     .finish = dio_osg_apply_path,
     .fits = fits_pose},
    {DIO_OSG_SKELETON " " DIO_OSG_BONE,
     TRANSFORM,
     {DIO_OSG_NODE_ROWS, bone_children_rows, frame_rows, matrix_rows, bone_rows},
     DIO_ROLE_NODE,
     DIO_CLASS_VARIANT,
     DIO_OSG_PATH_DRAFT,
     .finish = dio_osg_apply_path},
    {"osgManipulator::AntiSquish",
     TRANSFORM,
     {TRANSFORM_ROWS, matrix_rows},
     DIO_ROLE_NODE,
     DIO_CLASS_KEPT},
    {"AutoTransform osgSim::DOFTransform DOFTransform",
     TRANSFORM,
     {TRANSFORM_ROWS},
     DIO_ROLE_NODE,
     DIO_CLASS_KEPT,
     .finish = finish_kept},
    {NULL},
};
