/* Plain groups, and the nodes that hold drawables. */
#include "formats/osg/map/motion.h"
#include "formats/osg/map/stand-ins.h"
#include "scene/nodes/auto-transform.h"
#include "scene/nodes/billboard.h"
#include "scene/nodes/shape.h"
#include "scene/particles/particles.h"
#include "scene/text/text.h"

#include <glib/gi18n-lib.h>

static gboolean has_no_children(DioOsgExport *export, DioObject *object)
{
    return object->type == &dio_group_type && ((DioGroup *) object)->children.length == 0;
}

/* A Text is a node here, so a Geode that has one becomes a group of texts and shapes. */
static const DioType *choose_geode(const DioOsgRecord *record)
{
    const DioOsgValue *drawables = dio_osg_record_get(record, "Drawables");
    const DioType *type = &dio_shape_type;

    for (gsize i = 0; i < dio_osg_value_count(drawables); i++) {
        const DioOsgRecord *drawable = dio_osg_record_at(drawables, i);
        const DioObject *object = drawable ? drawable->object : NULL;

        if (dio_object_is_a(object, &dio_node_type) && !dio_osg_has_kept(object, "Class"))
            return &dio_group_type;
        if (dio_object_is_a(object, &dio_rigged_mesh_type))
            type = &dio_rigged_shape_type;
    }
    return type;
}

static void read_geode(DioOsgImport *import, DioOsgFrame *frame)
{
    dio_osg_link_members(import, frame, "Drawables", "geometry", DIO_OSG_ROLE_DRAWABLE);
}

static void read_mixed_geode(DioOsgImport *import, DioOsgFrame *frame)
{
    dio_osg_link_members(import, frame, "Drawables", "children", DIO_OSG_ROLE_NODE);
}

/* Particles that go out as the system that they came from are a Shape. */
static DioObject *see_through(DioOsgExport *export, DioObject *node)
{
    return node->type == &dio_particles_type ? dio_osg_resolve(export, node, DIO_OSG_ROLE_NODE)
                                             : node;
}

/* Whether the node's drawables can stand for it. */
static gboolean is_drawables(DioOsgExport *export, DioObject *node)
{
    node = see_through(export, node);
    if (node->type == &dio_text_type)
        return dio_osg_text_is_drawable(export, node);
    return node->type == &dio_shape_type && dio_osg_node_is_bare(node);
}

static gboolean fits_geode(DioOsgExport *export, DioObject *object)
{
    const DioLinks *children = dio_node_get_children(DIO_NODE(object));

    for (guint i = 0; i < children->length; i++) {
        if (!is_drawables(export, dio_links_target(children, i)))
            return FALSE;
    }
    return TRUE;
}

/* Adds those of a Text or a Shape, and returns how many could be written. */
static guint add_drawables(DioOsgExport *export, DioObject *node, DioOsgRecord *record)
{
    node = see_through(export, node);

    const DioLinks *geometry = node->type == &dio_text_type ? NULL : &((DioShape *) node)->geometry;
    guint count = 0;

    for (guint i = 0; i < (geometry ? geometry->length : 1); i++) {
        DioObject *target = node->type == &dio_rigged_shape_type
                                ? dio_osg_get_deformed(export, (DioRiggedShape *) node, i)
                            : geometry ? dio_links_target(geometry, i)
                                       : node;
        const DioOsgValue drawable = dio_osg_export_object(export, target, DIO_OSG_ROLE_DRAWABLE);

        if (drawable.form == DIO_OSG_RECORD) {
            dio_osg_record_append(record, "Drawables", drawable);
            count++;
        }
    }
    return count;
}

static void write_geode(DioOsgExport *export, DioOsgJob *job)
{
    const DioLinks *children = dio_node_get_children(DIO_NODE(job->object));

    job->has_children = TRUE;
    if (dio_object_is_a(job->object, &dio_shape_type))
        add_drawables(export, job->object, job->record);
    for (guint i = 0; i < children->length; i++)
        add_drawables(export, dio_links_target(children, i), job->record);
}

static void read_billboard(DioOsgImport *import, DioOsgFrame *frame)
{
    const DioLinks *children =
        dio_osg_link_members(import, frame, "Drawables", "children", DIO_OSG_ROLE_NODE);
    const DioOsgValue *positions = dio_osg_record_get(frame->record, "PositionList");

    for (gsize i = 0; i < children->length; i++) {
        DioValue position = {.kind = DIO_KIND_VEC3};

        for (gsize axis = 0; axis < 3; axis++)
            position.numbers[axis] = dio_osg_value_number(positions, 3 * i + axis);
        dio_osg_set(dio_links_at(children, i)->use, "position", &position);
    }
    dio_osg_keep_surplus(frame, "PositionList", 3 * (gsize) children->length);
}

static void write_billboard(DioOsgExport *export, DioOsgJob *job)
{
    const DioLinks *children = &((DioGroup *) job->object)->children;
    g_autoptr(GArray) positions = g_array_new(FALSE, FALSE, sizeof(DioVec3));

    job->has_children = TRUE;
    for (guint i = 0; i < children->length; i++) {
        const DioLink *link = dio_links_at(children, i);

        for (guint left = add_drawables(export, link->target, job->record); left > 0; left--)
            g_array_append_val(positions, ((DioBillboardUse *) link->use)->position);
    }
    dio_osg_write_list(job, "PositionList", (const double *) (gconstpointer) positions->data,
                       3 * (gsize) positions->len);
}

static const DioOsgRow billboard_rows[] = {
    {"Mode", "mode", .words = "AXIAL_ROT POINT_ROT_EYE POINT_ROT_WORLD"},
    {"Axis", "axis"},
    {"Normal", "normal"},
    {NULL},
};

/* An AutoTransform turns its +Z to the eye, with its +Y up. */
static DioObject *turn_subtree(DioOsgExport *export, const DioBillboard *billboard,
                               const DioLink *link)
{
    DioAutoTransform *turning = dio_object_new(&dio_auto_transform_type);
    DioMat4 upright;

    turning->transform.translation = ((DioBillboardUse *) link->use)->position;
    turning->facing = DIO_FACING_EYE;
    dio_mat4_look_at(dio_vec3(0, 0, 0), dio_vec3_scale(billboard->normal, -1), billboard->axis,
                     &upright);

    g_autoptr(DioObject) inner = dio_osg_make_transform(&upright, link->target);
    dio_object_link(turning, "children", inner);
    if (billboard->mode != DIO_BILLBOARD_POINT_EYE)
        dio_osg_export_lose(
            export, billboard,
            _("a child that is not a Shape turns freely to the eye, not about the axis"));
    return DIO_OBJECT(turning);
}

/* A Billboard of its own takes the Shape's name and state. */
static DioObject *turn_shape(const DioBillboard *billboard, const DioLink *link)
{
    DioBillboard *single = dio_osg_recast(link->target, &dio_billboard_type);
    const DioLinks *geometry = &((DioShape *) link->target)->geometry;
    g_autoptr(DioObject) bare = dio_object_new(&dio_shape_type);

    single->mode = billboard->mode;
    single->axis = billboard->axis;
    single->normal = billboard->normal;
    for (guint i = 0; i < geometry->length; i++)
        dio_object_link(bare, "geometry", dio_links_target(geometry, i));
    ((DioBillboardUse *) dio_object_link(single, "children", bare)->use)->position =
        ((DioBillboardUse *) link->use)->position;
    return DIO_OBJECT(single);
}

DioObject *dio_osg_replace_billboard(DioOsgExport *export, DioObject *object)
{
    const DioBillboard *billboard = (DioBillboard *) object;
    const DioLinks *children = &billboard->group.children;
    if (fits_geode(export, object))
        return NULL;

    DioObject *group = dio_osg_recast(object, &dio_group_type);
    dio_object_splice(group, dio_group_children_field(), 0, children->length, NULL, 0);
    for (guint i = 0; i < children->length; i++) {
        const DioLink *link = dio_links_at(children, i);
        g_autoptr(DioObject) child = link->target->type == &dio_shape_type
                                         ? turn_shape(billboard, link)
                                         : turn_subtree(export, billboard, link);
        dio_object_link(group, "children", child);
    }
    return group;
}

const DioOsgMapping dio_osg_node_mappings[] = {
    {"osg::Group", &dio_group_type},
    {"osg::Node", &dio_group_type, .flags = DIO_OSG_VARIANT, .fits = has_no_children},
    {"osg::Geode", &dio_shape_type, .choose = choose_geode, .read = read_geode,
     .write = write_geode, .fits = fits_geode},
    {"osg::Geode", &dio_group_type, .flags = DIO_OSG_VARIANT, .read = read_mixed_geode,
     .write = write_geode, .fits = fits_geode},
    {"osg::Billboard",
     &dio_billboard_type,
     {billboard_rows},
     .read = read_billboard,
     .write = write_billboard},
    {NULL},
};
