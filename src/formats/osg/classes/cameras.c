/* Viewpoints, and which type each of OpenSceneGraph's Cameras becomes. */
#include "formats/osg/classes/passes.h"
#include "formats/osg/map/motion.h"
#include "formats/osg/map/stand-ins.h"
#include "scene/nodes/camera.h"
#include "scene/nodes/transform.h"

/* The shape of a view that follows the window. */
#define ASPECT (16.0 / 9)

static gboolean is_plain_perspective(DioOsgExport *export, DioObject *object)
{
    const DioCamera *camera = (DioCamera *) object;
    return camera->projection == DIO_PROJECTION_PERSPECTIVE && camera->near_clip == 0 &&
           camera->far_clip == 0;
}

/* A CameraView with a place or children becomes a Transform over its Camera. */
static const DioType *choose_view(const DioOsgRecord *record)
{
    static const char *const keys[] = {"Position", "Attitude", "ReferenceFrame", "Children",
                                       "UpdateCallback"};

    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        if (dio_osg_record_find(record, keys[i]))
            return &dio_transform_type;
    return &dio_camera_type;
}

static double get_vertical_fov(const DioOsgRecord *record)
{
    const double fov = dio_osg_record_get_number(record, "FieldOfView");

    if (g_str_equal(dio_osg_record_get_word(record, "FieldOfViewMode"), "HORIZONTAL"))
        return 2 * DIO_DEGREES(atan(tan(DIO_RADIANS(fov) / 2) / ASPECT));
    return fov;
}

static void set_fov(DioObject *camera, const DioOsgRecord *record)
{
    dio_osg_set(camera, "fov", &DIO_VALUE(DOUBLE, .number = get_vertical_fov(record)));
}

/* The file's own field of view stays for as long as it gives the camera's. */
static void put_fov(const DioCamera *camera, DioOsgRecord *record)
{
    g_autoptr(DioObject) scratch = dio_object_new(&dio_camera_type);

    set_fov(scratch, record);
    if (((DioCamera *) scratch)->fov == camera->fov)
        return;
    dio_osg_record_set(record, "FieldOfView", dio_osg_number(camera->fov));
    dio_osg_record_reset(record, "FieldOfViewMode");
}

static void read_view(DioOsgImport *import, DioOsgFrame *frame)
{
    DioObject *camera = frame->object;

    if (camera->type != &dio_camera_type) {
        camera = dio_osg_create(import, &dio_camera_type);
        dio_object_set_named(camera, "name", &DIO_VALUE_STRING(frame->object->name));
        dio_osg_link_children(import, frame);
        dio_object_link(frame->object, "children", camera);
    }
    set_fov(camera, frame->record);
    if (!dio_osg_record_find(frame->record, "FieldOfViewMode") &&
        ((DioCamera *) camera)->fov == get_vertical_fov(frame->record))
        dio_osg_record_reset(frame->record, "FieldOfView");
}

static void write_view(DioOsgExport *export, DioOsgJob *job)
{
    put_fov((DioCamera *) job->object, job->record);
}

/* The last child, if it is a Camera that nothing else uses. */
static DioObject *find_own_camera(DioObject *transform)
{
    const DioLinks *children = &((DioGroup *) transform)->children;
    DioObject *last = dio_links_target(children, children->length - 1);

    return dio_object_is_a(last, &dio_camera_type) && last->n_users == 1 ? last : NULL;
}

static gboolean fits_placed_view(DioOsgExport *export, DioObject *object)
{
    DioObject *camera = find_own_camera(object);
    DioPose pose;

    dio_transform_get_pose((DioTransform *) object, &pose);
    return camera && is_plain_perspective(export, camera) &&
           g_strcmp0(camera->name, object->name) == 0 && dio_vec3_length(pose.pivot) == 0 &&
           dio_vec3_distance(pose.scale, dio_vec3(1, 1, 1)) == 0 &&
           dio_mat4_near(&pose.residual, &dio_mat4_identity, 0);
}

static void write_placed_view(DioOsgExport *export, DioOsgJob *job)
{
    const DioLinks *children = &((DioGroup *) job->object)->children;

    put_fov((DioCamera *) find_own_camera(job->object), job->record);
    dio_osg_export_children(export, job, children, children->length - 1);
}

static gboolean decode_projection(const DioOsgRecord *record, DioObject *object)
{
    DioCamera *camera = (DioCamera *) object;
    double m[16];

    dio_osg_value_numbers(dio_osg_record_get(record, "ProjectionMatrix"), m, 16);
    const gboolean flat = m[11] == 0;
    const double near_clip = flat ? (m[14] + 1) / m[10] : m[14] / (m[10] - 1);
    const double far_clip = flat ? (m[14] - 1) / m[10] : m[14] / (m[10] + 1);
    const DioVec4 frustum = {(m[8] - 1) / m[0], (m[8] + 1) / m[0], (m[9] - 1) / m[5],
                             (m[9] + 1) / m[5]};

    camera->projection = flat                     ? DIO_PROJECTION_ORTHOGRAPHIC
                         : m[8] == 0 && m[9] == 0 ? DIO_PROJECTION_PERSPECTIVE
                                                  : DIO_PROJECTION_FRUSTUM;
    if (flat)
        dio_osg_set(camera, "height", &DIO_VALUE(DOUBLE, .number = 2 / m[5]));
    else if (camera->projection == DIO_PROJECTION_PERSPECTIVE)
        dio_osg_set(camera, "fov", &DIO_VALUE(DOUBLE, .number = 2 * DIO_DEGREES(atan(1 / m[5]))));
    else
        dio_osg_set(camera, "frustum", &DIO_VALUE(VEC4, .vec4 = frustum));

    if (fabs(near_clip / DIO_OSG_NEAR_CLIP - 1) > 1e-6)
        dio_osg_set(camera, "near", &DIO_VALUE(DOUBLE, .number = near_clip));
    if (isfinite(far_clip) && fabs(far_clip / DIO_OSG_FAR_CLIP - 1) > 1e-6)
        dio_osg_set(camera, "far", &DIO_VALUE(DOUBLE, .number = far_clip));
    return FALSE;
}

static void encode_projection(DioObject *object, DioOsgRecord *record)
{
    const DioCamera *camera = (DioCamera *) object;
    DioView view;
    DioMat4 projection;

    dio_camera_get_view(camera, &dio_mat4_identity, 1600, (int) (1600 / ASPECT), &view);
    dio_view_get_projection(&view, camera->near_clip > 0 ? camera->near_clip : DIO_OSG_NEAR_CLIP,
                            camera->far_clip > 0 ? camera->far_clip : DIO_OSG_FAR_CLIP,
                            &projection);
    dio_osg_record_set(record, "ProjectionMatrix", dio_osg_numbers(projection.m, 16));
    dio_osg_record_set(record, "RenderOrder", dio_osg_numbers((double[]){DIO_PASS_WITHIN, 0}, 2));
}

/* A nested Camera with nothing to draw is a viewpoint. */
static gboolean is_viewpoint(const DioOsgRecord *record)
{
    return dio_osg_record_get_number(record, "RenderOrder") == DIO_PASS_WITHIN &&
           !dio_osg_record_find(record, "Children") &&
           !dio_osg_record_find(record, "BufferAttachmentMap");
}

static const DioType *choose_camera(const DioOsgRecord *record)
{
    return is_viewpoint(record) ? &dio_camera_type : &dio_nested_camera_type;
}

/* Where a viewpoint has a view matrix, a Transform above it takes that. */
static void read_viewpoint(DioOsgImport *import, DioOsgFrame *frame)
{
    DioMat4 view;

    dio_osg_note(frame, "class", dio_osg_text("osg::Camera", -1));
    dio_osg_value_numbers(dio_osg_record_get(frame->record, "ViewMatrix"), view.m, 16);
    if (dio_mat4_near(&view, &dio_mat4_identity, 0) || !dio_mat4_invert(&view, &view) ||
        !dio_value_is_finite(&DIO_VALUE(MATRIX, .matrix = view)))
        return;

    DioTransform *place = dio_osg_create(import, &dio_transform_type);
    dio_transform_set_matrix(place, &view);
    dio_object_link(place, "children", frame->object);
    dio_osg_set_note(import, place, "class", dio_osg_text("osg::Camera", -1));
    dio_osg_record_reset(frame->record, "ViewMatrix");
    frame->product = DIO_OBJECT(place);
}

static gboolean fits_placed_viewpoint(DioOsgExport *export, DioObject *object)
{
    const DioObject *camera = find_own_camera(object);
    DioMat4 matrix;

    dio_transform_get_matrix((DioTransform *) object, &matrix);
    return camera && ((DioGroup *) object)->children.length == 1 && dio_osg_node_is_bare(object) &&
           g_str_equal(dio_osg_get_variant(camera), "osg::Camera") && !dio_osg_has_path(object) &&
           !dio_transform_is_absolute((DioTransform *) object) && dio_mat4_invert(&matrix, &matrix);
}

static void write_placed_viewpoint(DioOsgExport *export, DioOsgJob *job)
{
    g_auto(DioOsgValue) camera =
        dio_osg_export_object(export, find_own_camera(job->object), DIO_OSG_ROLE_NODE);
    DioMat4 view;

    for (guint i = 0; i < camera.record->n_entries; i++)
        dio_osg_record_set_value(job->record, camera.record->entries[i].property,
                                 dio_osg_value_copy(&camera.record->entries[i].value));
    dio_transform_get_matrix((DioTransform *) job->object, &view);
    dio_mat4_invert(&view, &view);
    dio_osg_record_set(job->record, "ViewMatrix", dio_osg_numbers(view.m, 16));
    job->has_children = TRUE;
}

static const DioOsgRow view_rows[] = {
    DIO_OSG_FRAME_ROW, {"Position", "translation"}, {"Attitude", "rotation"}, {NULL}};
static const DioOsgRow projection_rows[] = {{"ProjectionMatrix"}, {"RenderOrder"}, {NULL}};

const DioOsgMapping dio_osg_camera_mappings[] = {
    {"osg::CameraView", &dio_camera_type, .choose = choose_view, .read = read_view,
     .write = write_view, .fits = is_plain_perspective},
    {"osg::CameraView",
     &dio_transform_type,
     {view_rows},
     .flags = DIO_OSG_VARIANT,
     .read = read_view,
     .write = write_placed_view,
     .fits = fits_placed_view},
    {"osg::Camera",
     &dio_nested_camera_type,
     {dio_osg_pass_rows},
     .decode = dio_osg_decode_pass,
     .encode = dio_osg_encode_pass,
     .choose = choose_camera,
     .read = dio_osg_read_pass,
     .write = dio_osg_write_pass},
    {"osg::Camera",
     &dio_camera_type,
     {projection_rows},
     .decode = decode_projection,
     .encode = encode_projection,
     .read = read_viewpoint},
    {"osg::Camera", &dio_transform_type, .flags = DIO_OSG_VARIANT, .write = write_placed_viewpoint,
     .fits = fits_placed_viewpoint},
    {NULL},
};
