/* Bones, Skeletons, and the callbacks that channels aim at. */
#include "formats/osg/rig/reading.h"
#include "formats/osg/rig/writing.h"
#include "scene/nodes/transform.h"

#include <glib/gi18n-lib.h>

const char *dio_osg_part_get_class(const DioOsgPart *part, gconstpointer node)
{
    if (!part || !dio_object_is_a(node, &dio_group_type))
        return NULL;
    if (part->is_bone)
        return DIO_OSG_BONE;
    if (part->is_skeleton)
        return DIO_OSG_SKELETON;
    return part->is_stacked ? "MatrixTransform" : NULL;
}

static DioValue get_authored(gconstpointer object, const char *name)
{
    DioValue value;
    dio_object_peek_authored(object, dio_object_find_field(object, name), &value);
    return value;
}

gboolean dio_osg_part_has_angles(const DioOsgPart *part, gconstpointer transform)
{
    return !part->turns_whole &&
           (part->turns_by_angle ||
            dio_rotation_is_angles(get_authored(transform, "rotation").rotation));
}

static void put_name(DioOsgWriter *writer, const char *name)
{
    dio_osg_put_key(writer, "name", "Name");
    dio_osg_put_string(writer, name);
}

void dio_osg_write_name(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    if (job->part && job->part->is_bone)
        put_name(writer, job->part->name);
    else
        dio_osg_write_field(writer, job->object, dio_object_find_field(job->object, "name"), row);
}

static void begin_element(DioOsgWriter *writer, DioOsgElementKind kind, const char *name)
{
    static const char *const keys[][2] = {{"Matrix", "Matrix"},
                                          {"translate", "Translate"},
                                          {"quaternion", "Quaternion"},
                                          {"axis", "Axis"},
                                          {"scale", "Scale"}};
    g_autoptr(GString) class_name = g_string_new(NULL);

    dio_osg_words_append(class_name, DIO_OSG_ELEMENT_WORDS, (int) kind);
    dio_osg_begin_part(writer, NULL, class_name->str);
    put_name(writer, name);
    dio_osg_put_line(writer, keys[kind][writer->syntax]);
}

static void write_vector(DioOsgWriter *writer, DioOsgElementKind kind, const char *name,
                         DioVec3 vector)
{
    begin_element(writer, kind, name);
    dio_osg_put_vec3(writer, vector);
    dio_osg_end_part(writer, NULL);
}

static void write_rotation(DioOsgWriter *writer, DioValue rotation, gboolean as_angles)
{
    if (!as_angles) {
        begin_element(writer, DIO_ELEMENT_QUATERNION, "quaternion");
        dio_osg_put_rotation(writer, rotation.rotation);
        dio_osg_end_part(writer, NULL);
        return;
    }
    for (guint axis = 3; axis-- > 0;) {
        const char name[] = {'e', 'u', 'l', 'e', 'r', '_', "xyz"[axis], '\0'};

        begin_element(writer, DIO_ELEMENT_ROTATE, name);
        dio_osg_put_vec3(writer, dio_vec3(axis == 0, axis == 1, axis == 2));
        dio_osg_put_key(writer, "angle", "Angle");
        dio_osg_put_number(writer, DIO_RADIANS(dio_value_get_component(&rotation, axis)));
        dio_osg_end_part(writer, NULL);
    }
}

/* The elements have the names that Blender's exporter gives them. */
static void write_stack(DioOsgWriter *writer, const DioOsgPart *part, gconstpointer transform)
{
    const DioValue residual = get_authored(transform, "matrix");
    const DioVec3 pivot = get_authored(transform, "pivot").vec3;
    const gboolean has_pivot = dio_vec3_length(pivot) > 0,
                   as_angles = dio_osg_part_has_angles(part, transform);

    if (writer->syntax == DIO_OSGT)
        dio_osg_begin_members(writer, &(DioOsgRow){{NULL, "StackedTransforms"}},
                              (as_angles ? 6 : 4) + (guint) has_pivot);
    begin_element(writer, DIO_ELEMENT_MATRIX, "bindmatrix");
    dio_osg_put_matrix(writer, &residual.matrix);
    dio_osg_end_part(writer, NULL);
    write_vector(writer, DIO_ELEMENT_TRANSLATE, "translate",
                 get_authored(transform, "translation").vec3);
    write_rotation(writer, get_authored(transform, "rotation"), as_angles);
    write_vector(writer, DIO_ELEMENT_SCALE, "scale", get_authored(transform, "scale").vec3);
    if (has_pivot)
        write_vector(writer, DIO_ELEMENT_TRANSLATE, "pivot", dio_vec3_scale(pivot, -1));
    dio_osg_end_members(writer);
}

/* In .osg, a node has a list of them and an attribute a single one. */
static void begin_callback(DioOsgWriter *writer, gboolean of_node, const char *class_name,
                           const char *name)
{
    if (writer->syntax == DIO_OSG) {
        dio_osg_put_line(writer, of_node ? "UpdateCallbacks" : "UpdateCallback");
        dio_osg_put_open(writer);
    }
    dio_osg_begin_part(writer, "UpdateCallback", class_name);
    if (name)
        put_name(writer, name);
}

static void end_callback(DioOsgWriter *writer)
{
    dio_osg_end_part(writer, "UpdateCallback");
    if (writer->syntax == DIO_OSG)
        dio_osg_put_close(writer);
}

static void begin_manager(DioOsgWriter *writer)
{
    const GPtrArray *clips = writer->cast->clips;
    DioOsgKept kept = {0};

    if (clips->len > 0)
        dio_osg_kept_get(clips->pdata[0], &kept);
    begin_callback(writer, TRUE, *kept.variant ? kept.variant : DIO_OSG_BASIC_MANAGER, NULL);
}

static void begin_morph(DioOsgWriter *writer, const DioOsgPart *part)
{
    begin_callback(writer, TRUE, "osgAnimation::UpdateMorph", part->name);
    if (writer->syntax == DIO_OSG)
        return;
    dio_osg_begin_members(writer, &(DioOsgRow){{NULL, "TargetNames"}}, 1);
    dio_osg_put_line(writer, part->name);
    dio_osg_end_members(writer);
}

gboolean dio_osg_write_rig_callback(DioOsgWriter *writer, DioOsgJob *job)
{
    const DioOsgPart *part = job->part;
    DioObject *object = job->object;
    DioOsgLexer kept;

    if (writer->cast && object == writer->cast->manager) {
        begin_manager(writer);
        dio_osg_write_animations(writer);
    } else if (!part || !(part->is_stacked || part->is_skeleton)) {
        return FALSE;
    } else if (!dio_object_is_a(object, &dio_node_type)) {
        begin_callback(writer, FALSE, DIO_OSG_UPDATE_MATERIAL, part->name);
    } else if (object->type == &dio_rigged_shape_type) {
        begin_morph(writer, part);
    } else if (!part->is_stacked) {
        begin_callback(writer, TRUE, "osgAnimation::UpdateSkeleton", NULL);
    } else {
        begin_callback(writer, TRUE, part->is_bone ? "osgAnimation::UpdateBone" : DIO_OSG_STACKED,
                       part->name);
        if (dio_object_is_a(object, &dio_transform_type))
            write_stack(writer, part, object);
    }
    end_callback(writer);

    /* .osgt holds one callback, and .osg any number. */
    if (writer->syntax == DIO_OSGT && dio_osg_job_take(job, "UpdateCallback", &kept))
        dio_osg_lose(writer, object, _("its animation takes the place of its update callback"));
    return TRUE;
}

void dio_osg_write_update(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    if (!dio_osg_write_rig_callback(writer, job))
        dio_osg_write_kept(writer, job, "UpdateCallback");
}

static const DioOsgRow children_row = {{"num_children", "Children"}};

void dio_osg_begin_wrapper(DioOsgWriter *writer)
{
    dio_osg_begin_part(writer, NULL, DIO_OSG_SKELETON);
    begin_callback(writer, TRUE, "osgAnimation::UpdateSkeleton", NULL);
    end_callback(writer);
    dio_osg_begin_members(writer, &children_row, 1);
}

void dio_osg_end_wrapper(DioOsgWriter *writer)
{
    dio_osg_end_members(writer);
    dio_osg_end_part(writer, NULL);
}

static void put_inverse_bind(DioOsgWriter *writer, const DioOsgBind *bind)
{
    dio_osg_put_line(writer, "InvBindMatrixInSkeletonSpace");
    dio_osg_put_matrix(writer, &bind->inverse);
}

void dio_osg_write_inverse_bind(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    dio_osg_job_drop(job, "bindQuaternion bindPosition bindScale", NULL);
    if (!job->part || !job->part->binds) {
        dio_osg_write_kept_row(writer, job, row);
        return;
    }
    dio_osg_job_drop(job, row->keys[DIO_OSG], row->keys[DIO_OSGT]);
    put_inverse_bind(writer, &g_array_index(job->part->binds, DioOsgBind, 0));
}

void dio_osg_write_bone_children(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const DioLinks *children = dio_node_get_children(DIO_NODE(job->object));
    const GArray *binds = job->part ? job->part->binds : NULL;
    const guint n_extra = binds ? binds->len - 1 : 0;

    if (children->length + n_extra == 0)
        return;
    dio_osg_begin_members(writer, row, children->length + n_extra);
    for (guint i = 1; i <= n_extra; i++) {
        const DioOsgBind *bind = &g_array_index(binds, DioOsgBind, i);

        dio_osg_begin_part(writer, NULL, DIO_OSG_BONE);
        put_name(writer, bind->name);
        begin_callback(writer, TRUE, "osgAnimation::UpdateBone", bind->name);
        end_callback(writer);
        put_inverse_bind(writer, bind);
        dio_osg_end_part(writer, NULL);
    }

    /* OpenSceneGraph poses the bones in order, and wants them before what they bend. */
    for (gboolean bones = TRUE; bones >= FALSE; bones--) {
        for (guint i = 0; i < children->length; i++) {
            const DioOsgPart *part = dio_osg_find_part(writer, dio_links_target(children, i));
            if ((part && part->is_bone) == bones)
                dio_osg_write_object(writer, dio_links_target(children, i), DIO_ROLE_NODE);
        }
    }
    dio_osg_end_members(writer);
}
