/* The base classes, and the nodes that hold drawables. */
#include "formats/osg/animation.h"
#include "formats/osg/rig/reading.h"
#include "formats/osg/rig/writing.h"
#include "formats/osg/stand-ins.h"
#include "formats/osg/user-data.h"
#include "scene/nodes/billboard.h"
#include "scene/nodes/shape.h"
#include "scene/text/text.h"

#include <glib/gi18n-lib.h>

static void write_state(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    dio_osg_write_member(writer, "StateSet", dio_object_get_state_set(job->object),
                         DIO_ROLE_STATE_SET);
}

/* A drawable is a node too, and without something between them OpenSceneGraph would take the
 * drawable's InitialBound for the node's. */
static void write_culling(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    DioOsgLexer bound;
    if (!dio_osg_write_kept_row(writer, job, row) && writer->syntax == DIO_OSGT &&
        dio_osg_kept_find(job->object, NULL, "InitialBound", &bound))
        dio_osg_put_line(writer, "CullingActive TRUE");
}

static void write_variance(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    if (!dio_osg_write_kept_row(writer, job, row) && dio_osg_has_path(job->object))
        dio_osg_put_line(writer, DIO_OSG_DYNAMIC);
}

static void skip_word(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    g_free(dio_osg_read_string(reader));
}

const DioOsgRow dio_osg_object_rows[] = {
    {{"name", "Name"}, "name", .usual = "\"\"", .write = dio_osg_write_name},
    {{"DataVariance", "DataVariance"}, .usual = "UNSPECIFIED", .write = write_variance},
    {{NULL, "UserDataContainer"}, .read = dio_osg_read_user_data, .write = dio_osg_write_user_data},
    {{NULL}},
};

const DioOsgRow dio_osg_part_rows[] = {
    {{"name", "Name"}, .read = skip_word},
    {{"DataVariance", "DataVariance"}, .read = skip_word},
    {{NULL, "BufferObject"}, .read = dio_osg_read_obsolete},
    {{NULL}},
};

const DioOsgRow dio_osg_node_rows[] = {
    {.kept = "InitialBound ComputeBoundingSphereCallback"},
    {{"UpdateCallbacks", "UpdateCallback"},
     .read = dio_osg_read_callback,
     .write = dio_osg_write_callback},
    {{"UpdateCallback"}, .read = dio_osg_read_callback},
    {.kept = "EventCallback CullCallback"},
    {{"cullingActive", "CullingActive"}, .usual = "TRUE"},
    {{"nodeMask", "NodeMask"}, "mask", .usual = "0xffffffff"},
    {{"description", "Descriptions"},
     .read = dio_osg_read_descriptions,
     .write = dio_osg_write_descriptions},
    {{NULL, "StateSet"}, .read = dio_osg_read_members, .write = write_state},
    {{NULL}},
};

const DioOsgRow dio_osg_group_rows[] = {
    {{"num_children", "Children"},
     .read = dio_osg_read_members,
     .write = dio_osg_write_children,
     .last = TRUE},
    {{NULL}},
};

const DioOsgRow dio_osg_drawable_rows[] = {
    {.kept = "ComputeBoundingSphereCallback"},
    {{NULL, "UpdateCallback"},
     .read = dio_osg_read_rig_callbacks,
     .write = dio_osg_write_automatic},
    {.kept = "EventCallback CullCallback"},
    {{NULL, "CullingActive"}, .usual = "TRUE", .write = write_culling},
    {{NULL, "NodeMask"}, "mask", .usual = "0xffffffff"},
    {{NULL, "StateSet"}, .read = dio_osg_read_members, .write = write_state},
    {.kept = "InitialBound"},
    {{NULL, "ComputeBoundingBoxCallback"},
     .read = dio_osg_read_rig_callbacks,
     .write = dio_osg_write_automatic},
    {{NULL}},
};

const DioOsgRow dio_osg_display_rows[] = {
    {.kept = "Shape"},
    {{"supportsDisplayList", "SupportsDisplayList"}, .usual = "TRUE"},
    {{"useDisplayList", "UseDisplayList"}, .usual = "TRUE"},
    {{"useVertexBufferObjects", "UseVertexBufferObjects"}, .usual = "FALSE"},
    {{NULL, "DrawCallback"}, .read = dio_osg_read_obsolete},
    {{NULL}},
};

/* A Text is a node here, so a Geode that has one becomes a group of texts and shapes. */
static void finish_geode(DioOsgReader *reader, DioOsgFrame *frame)
{
    for (guint i = frame->first_member; i < reader->members->len; i++) {
        if (dio_object_is_a(reader->members->pdata[i], &dio_node_type)) {
            dio_osg_set_variant(reader, dio_osg_retype(reader, frame, &dio_group_type), "Geode");
            return;
        }
    }
    if (reader->rigs && dio_osg_count_members(reader, frame) > 0) {
        const DioType *type = dio_osg_shape_type_for(reader->members->pdata + frame->first_member,
                                                     dio_osg_count_members(reader, frame));
        if (type != frame->item.object->type)
            dio_osg_retype(reader, frame, type);
    }
    dio_osg_link_members(reader, frame, "geometry");
}

/* Whether the node's drawables can stand for it. */
static gboolean is_drawables(DioObject *node)
{
    if (node->type == &dio_text_type)
        return dio_osg_text_is_drawable(node);
    return node->type == &dio_shape_type && dio_osg_node_is_bare(node);
}

static gboolean fits_geode(DioOsgWriter *writer, DioObject *object)
{
    const DioLinks *children = dio_node_get_children(DIO_NODE(object));

    for (guint i = 0; i < children->length; i++) {
        if (!is_drawables(dio_links_target(children, i)))
            return FALSE;
    }
    return TRUE;
}

/* Adds the drawables that can be written of a Text, a Shape or a group of those. */
static void list_drawables(DioOsgWriter *writer, DioObject *node, GPtrArray *out)
{
    const gboolean is_shape = dio_object_is_a(node, &dio_shape_type);
    const DioLinks *links =
        is_shape ? &((DioShape *) node)->geometry : dio_node_get_children(DIO_NODE(node));

    if (node->type == &dio_text_type)
        g_ptr_array_add(out, node);
    for (guint i = 0; i < links->length; i++) {
        DioObject *target = node->type == &dio_rigged_shape_type
                                ? dio_osg_get_deformed(writer, (DioRiggedShape *) node, i)
                                : dio_links_target(links, i);
        if (!is_shape)
            list_drawables(writer, target, out);
        else if (dio_osg_resolve(writer, target, DIO_ROLE_DRAWABLE))
            g_ptr_array_add(out, target);
    }
}

static void write_drawables(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    g_autoptr(GPtrArray) drawables = g_ptr_array_new();

    list_drawables(writer, job->object, drawables);
    if (drawables->len == 0)
        return;
    dio_osg_begin_members(writer, row, drawables->len);
    for (guint i = 0; i < drawables->len; i++)
        dio_osg_write_object(writer, drawables->pdata[i], DIO_ROLE_DRAWABLE);
    dio_osg_end_members(writer);
}

static const DioOsgRow geode_rows[] = {
    {{"num_drawables", "Drawables"}, .read = dio_osg_read_members, .write = write_drawables},
    {{"num_geosets"}, .read = dio_osg_read_members},
    {{NULL}},
};

static void finish_billboard(DioOsgReader *reader, DioOsgFrame *frame)
{
    const DioOsgList *list = frame->item.draft;
    gsize count;
    const DioVec3 *positions = dio_bytes_elements(list->numbers, sizeof(DioVec3), &count);

    dio_osg_wrap_drawables(reader, frame);
    const DioLinks *children = dio_osg_link_members(reader, frame, "children");
    for (guint i = 0; i < MIN(children->length, count); i++)
        ((DioBillboardUse *) dio_links_at(children, i)->use)->position = positions[i];
}

static void write_positions(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const DioLinks *children = &((DioGroup *) job->object)->children;
    g_autoptr(GPtrArray) drawables = g_ptr_array_new();
    g_autoptr(GArray) positions = g_array_new(FALSE, FALSE, sizeof(DioVec3));

    for (guint i = 0; i < children->length; i++) {
        const DioLink *link = dio_links_at(children, i);
        list_drawables(writer, link->target, drawables);
        while (positions->len < drawables->len)
            g_array_append_val(positions, ((DioBillboardUse *) link->use)->position);
    }
    dio_osg_put_line(writer, row->keys[writer->syntax]);
    dio_osg_put_count(writer, positions->len);
    dio_osg_put_list(writer, DIO_KIND_DOUBLE, positions->data, 3 * (gsize) positions->len, 3);
}

static const DioOsgRow billboard_rows[] = {
    {{"Mode", "Mode"}, "mode", .words = {"AXIAL_ROT POINT_ROT_EYE POINT_ROT_WORLD"}},
    {{"Axis", "Axis"}, "axis"},
    {{"Normal", "Normal"}, "normal"},
    {{"Positions", "PositionList"}, .read = dio_osg_read_number_list, .write = write_positions},
    {{NULL}},
};

static void write_turning(DioOsgWriter *writer, gconstpointer position)
{
    dio_osg_put_key(writer, "position", "Position");
    dio_osg_put_vec3(writer, *(const DioVec3 *) position);
    dio_osg_put_key(writer, "autoRotateMode", "AutoRotateMode");
    dio_osg_put_word(writer, "ROTATE_TO_CAMERA");
}

/* An AutoTransform turns its +Z to the eye, with its +Y up. */
static DioObject *turn_subtree(DioOsgWriter *writer, const DioBillboard *billboard,
                               const DioLink *link)
{
    const DioVec3 position = ((DioBillboardUse *) link->use)->position;
    DioObject *turning =
        dio_osg_make_foreign(writer, "AutoTransform", write_turning, &position, NULL);
    DioMat4 upright;

    dio_mat4_look_at(dio_vec3(0, 0, 0), dio_vec3_scale(billboard->normal, -1), billboard->axis,
                     &upright);
    g_autoptr(DioObject) inner = dio_osg_make_transform(&upright, link->target);
    dio_object_link(turning, "children", inner);
    dio_object_set_named(turning, "translation", &DIO_VALUE(VEC3, .vec3 = position));
    if (billboard->mode != DIO_BILLBOARD_POINT_EYE)
        dio_osg_lose(writer, (gpointer) billboard,
                     _("a child that is not a Shape turns freely to the eye, not about the axis"));
    return turning;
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

DioObject *dio_osg_replace_billboard(DioOsgWriter *writer, DioObject *object)
{
    const DioBillboard *billboard = (DioBillboard *) object;
    const DioLinks *children = &billboard->group.children;
    if (fits_geode(writer, object))
        return NULL;

    DioObject *group = dio_osg_recast(object, &dio_group_type);
    dio_object_splice(group, dio_group_children_field(), 0, children->length, NULL, 0);
    for (guint i = 0; i < children->length; i++) {
        const DioLink *link = dio_links_at(children, i);
        g_autoptr(DioObject) child = link->target->type == &dio_shape_type
                                         ? turn_shape(billboard, link)
                                         : turn_subtree(writer, billboard, link);
        dio_object_link(group, "children", child);
    }
    return group;
}

const DioOsgClass dio_osg_node_classes[] = {
    {"Group", DIO_ROLE_NODE, &dio_group_type, {DIO_OSG_GROUP_ROWS}, DIO_ROLE_NODE},
    {"Node", DIO_ROLE_NODE, &dio_group_type, {DIO_OSG_NODE_ROWS}},
    {"Geode",
     DIO_ROLE_NODE,
     &dio_shape_type,
     {DIO_OSG_NODE_ROWS, geode_rows},
     DIO_ROLE_DRAWABLE,
     .finish = finish_geode,
     .fits = fits_geode},
    {"Billboard",
     DIO_ROLE_NODE,
     &dio_billboard_type,
     {DIO_OSG_NODE_ROWS, geode_rows, billboard_rows},
     DIO_ROLE_DRAWABLE,
     .defaults = "Mode AXIAL_ROT Axis 0 0 1 Normal 0 -1 0",
     DIO_OSG_LIST_DRAFT,
     .finish = finish_billboard},
    {NULL},
};
