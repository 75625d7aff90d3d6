/* Viewpoints, and OpenSceneGraph's Camera, which draws its children in a pass of their own. */
#include "core/wire.h"
#include "formats/osg/animation.h"
#include "formats/osg/reader.h"
#include "formats/osg/stand-ins.h"
#include "scene/nodes/camera.h"
#include "scene/nodes/transform.h"
#include "scene/opaque.h"
#include "scene/text/text.h"

#include <glib/gi18n-lib.h>

#define ORDER_WORDS "NESTED_RENDER PRE_RENDER POST_RENDER"
enum { NESTED, PRE, POST };

/* For clipping planes that fit the scene, and for the shape of a view that follows the window. */
#define NEAR_CLIP 0.1
#define FAR_CLIP 10000
#define ASPECT (16.0 / 9)

/* From 0 to 1 across the picture. */
static const DioMat4 overlay_projection = {{2, 0, 0, 0, 0, 2, 0, 0, 0, 0, -1, 0, -1, -1, 0, 1}};

static void forget_class(gpointer object)
{
    dio_object_set_named(object, "foreign-class", &DIO_VALUE_STRING(""));
    dio_object_set_named(object, "foreign", &DIO_VALUE_STRING(""));
}

/* A CameraView with a place or children becomes a Transform over its Camera. */
static void finish_view(DioOsgReader *reader, DioOsgFrame *frame)
{
    DioObject *object = frame->item.object;
    double fov = 60;
    DioMat4 matrix;

    dio_osg_apply_path(reader, frame);
    dio_osg_kept_get_numbers(object, "fieldOfView", "FieldOfView", &fov, 1);
    if (dio_osg_kept_get_choice(object, "fieldOfViewMode", "FieldOfViewMode", "HORIZONTAL", -1) ==
        0)
        fov = 2 * DIO_DEGREES(atan(tan(DIO_RADIANS(fov) / 2) / ASPECT));
    forget_class(object);
    dio_transform_get_matrix((DioTransform *) object, &matrix);

    DioObject *camera;
    if (dio_osg_count_members(reader, frame) == 0 && !dio_object_get_wires_in(object) &&
        dio_mat4_near(&matrix, &dio_mat4_identity, 0)) {
        camera = dio_osg_retype(reader, frame, &dio_camera_type);
    } else {
        camera = dio_osg_create(reader, &dio_camera_type);
        dio_object_set_named(camera, "name", &DIO_VALUE_STRING(object->name));
        g_ptr_array_add(reader->members, dio_object_ref(camera));
    }
    dio_osg_set(reader, camera, "fov", &DIO_VALUE(DOUBLE, .number = fov));
}

static void set_projection(DioOsgReader *reader, DioCamera *camera, const double *m)
{
    const gboolean flat = m[11] == 0;
    const double near_clip = flat ? (m[14] + 1) / m[10] : m[14] / (m[10] - 1);
    const double far_clip = flat ? (m[14] - 1) / m[10] : m[14] / (m[10] + 1);
    const DioVec4 frustum = {(m[8] - 1) / m[0], (m[8] + 1) / m[0], (m[9] - 1) / m[5],
                             (m[9] + 1) / m[5]};

    camera->projection = flat                     ? DIO_PROJECTION_ORTHOGRAPHIC
                         : m[8] == 0 && m[9] == 0 ? DIO_PROJECTION_PERSPECTIVE
                                                  : DIO_PROJECTION_FRUSTUM;
    if (flat)
        dio_osg_set(reader, camera, "height", &DIO_VALUE(DOUBLE, .number = 2 / m[5]));
    else if (camera->projection == DIO_PROJECTION_PERSPECTIVE)
        dio_osg_set(reader, camera, "fov",
                    &DIO_VALUE(DOUBLE, .number = 2 * DIO_DEGREES(atan(1 / m[5]))));
    else
        dio_osg_set(reader, camera, "frustum", &DIO_VALUE(VEC4, .vec4 = frustum));

    if (fabs(near_clip / NEAR_CLIP - 1) > 1e-6)
        dio_osg_set(reader, camera, "near", &DIO_VALUE(DOUBLE, .number = near_clip));
    if (isfinite(far_clip) && fabs(far_clip / FAR_CLIP - 1) > 1e-6)
        dio_osg_set(reader, camera, "far", &DIO_VALUE(DOUBLE, .number = far_clip));
}

static void make_viewpoint(DioOsgReader *reader, DioOsgFrame *frame, const DioMat4 *projection)
{
    DioMat4 view = dio_mat4_identity;

    dio_osg_kept_get_numbers(frame->item.object, "ViewMatrix", "ViewMatrix", view.m, 16);
    forget_class(frame->item.object);
    set_projection(reader, dio_osg_retype(reader, frame, &dio_camera_type), projection->m);
    if (dio_mat4_near(&view, &dio_mat4_identity, 0) || !dio_mat4_invert(&view, &view))
        return;

    DioTransform *place = dio_osg_create(reader, &dio_transform_type);
    dio_transform_set_matrix(place, &view);
    dio_object_link(place, "children", frame->item.object);
    dio_osg_replace(reader, frame, place);
    frame->item.height++;
}

/* The one Text under what dio_osg_make_overlay() wrote, or NULL. */
static DioText *find_screen_text(DioOsgReader *reader, DioOsgFrame *frame,
                                 const DioMat4 *projection)
{
    if (dio_osg_count_members(reader, frame) != 1 ||
        !dio_mat4_near(projection, &overlay_projection, 0))
        return NULL;

    DioGroup *geode = reader->members->pdata[frame->first_member];
    DioText *text = DIO_OBJECT(geode)->type == &dio_group_type && geode->children.length == 1
                        ? dio_links_target(&geode->children, 0)
                        : NULL;
    return dio_object_is_a(text, &dio_text_type) && text->placement == DIO_TEXT_LABEL ? text : NULL;
}

static void finish_camera(DioOsgReader *reader, DioOsgFrame *frame)
{
    DioOpaqueNode *node = (DioOpaqueNode *) frame->item.object;
    const int order =
        dio_osg_kept_get_choice(node, "renderOrder", "RenderOrder", ORDER_WORDS, POST);
    const gboolean is_relative =
        dio_osg_kept_get_choice(node, "referenceFrame", "ReferenceFrame",
                                "ABSOLUTE,ABSOLUTE_RF,ABSOLUTE_RF_INHERIT_VIEWPOINT", -1) < 0;
    DioMat4 projection = dio_mat4_identity;

    dio_osg_kept_get_numbers(node, "ProjectionMatrix", "ProjectionMatrix", projection.m, 16);
    DioText *text = is_relative ? NULL : find_screen_text(reader, frame, &projection);

    node->show_children = is_relative && order != PRE;
    if (text) {
        text->placement = DIO_TEXT_SCREEN;
        dio_osg_replace(reader, frame, reader->members->pdata[frame->first_member]);
        g_ptr_array_set_size(reader->members, (int) frame->first_member);
        reader->has_strays = TRUE;
    } else if (order == NESTED && dio_osg_count_members(reader, frame) == 0) {
        make_viewpoint(reader, frame, &projection);
    }
}

static void put_order(DioOsgWriter *writer, int order)
{
    dio_osg_put_key(writer, "renderOrder", "RenderOrder");
    dio_osg_put_choice(writer, ORDER_WORDS, order);
    if (writer->syntax == DIO_OSGT)
        dio_osg_put_count(writer, 0);
}

static void write_overlay(DioOsgWriter *writer, gconstpointer unused)
{
    dio_osg_put_key(writer, "referenceFrame ABSOLUTE", "ReferenceFrame ABSOLUTE_RF");
    dio_osg_put_key(writer, "clearMask 0x100", "ClearMask DEPTH");
    dio_osg_put_line(writer, "ProjectionMatrix");
    dio_osg_put_matrix(writer, &overlay_projection);
    put_order(writer, POST);
}

DioObject *dio_osg_make_overlay(DioOsgWriter *writer, gpointer node)
{
    DioObject *camera = dio_osg_make_foreign(writer, "Camera", write_overlay, NULL, NULL);
    dio_object_link(camera, "children", node);
    return camera;
}

static void write_projection(DioOsgWriter *writer, gconstpointer data)
{
    const DioCamera *camera = data;
    DioView view;
    DioMat4 projection;

    dio_camera_get_view(camera, &dio_mat4_identity, 1600, (int) (1600 / ASPECT), &view);
    dio_view_get_projection(&view, camera->near_clip > 0 ? camera->near_clip : NEAR_CLIP,
                            camera->far_clip > 0 ? camera->far_clip : FAR_CLIP, &projection);
    dio_osg_put_line(writer, "ProjectionMatrix");
    dio_osg_put_matrix(writer, &projection);
    put_order(writer, NESTED);
}

static void write_view(DioOsgWriter *writer, gconstpointer camera)
{
    dio_osg_put_key(writer, "fieldOfView", "FieldOfView");
    dio_osg_put_number(writer, ((const DioCamera *) camera)->fov);
}

DioObject *dio_osg_replace_camera(DioOsgWriter *writer, DioObject *object)
{
    const DioCamera *camera = (DioCamera *) object;

    if (camera->projection == DIO_PROJECTION_PERSPECTIVE && camera->near_clip == 0 &&
        camera->far_clip == 0)
        return dio_osg_make_foreign(writer, "CameraView", write_view, camera, object);
    return dio_osg_make_foreign(writer, "Camera", write_projection, camera, object);
}

static const DioOsgRow view_rows[] = {
    {{"position", "Position"}, "translation"},
    {{"attitude", "Attitude"}, "rotation"},
    {{NULL}},
};

const DioOsgClass dio_osg_camera_classes[] = {
    {"CameraView",
     DIO_ROLE_NODE,
     &dio_transform_type,
     {DIO_OSG_GROUP_ROWS, view_rows},
     DIO_ROLE_NODE,
     DIO_CLASS_KEPT,
     DIO_OSG_PATH_DRAFT,
     .finish = finish_view},
    {"Camera CameraNode",
     DIO_ROLE_NODE,
     &dio_opaque_node_type,
     {DIO_OSG_GROUP_ROWS},
     DIO_ROLE_NODE,
     DIO_CLASS_KEPT,
     .finish = finish_camera},
    {NULL},
};
