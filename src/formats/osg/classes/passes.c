/* Cameras and Projections, which draw their children in a pass of their own. OpenSceneGraph numbers
 * its render orders as DioPassOrder does. */
#include "formats/osg/classes/passes.h"

#include "formats/osg/classes/attachments.h"
#include "formats/osg/map/stand-ins.h"
#include "scene/text/text.h"

#include <glib/gi18n-lib.h>

enum { CLEAR_DEPTH = 0x100, CLEAR_COLOR = 0x4000 };
enum { INHERITS_COLOR = 0x2000, INHERITS_CLEARING = 0x4000 };

static guint32 get_bits(const DioOsgRecord *record, const char *name)
{
    guint32 bits;

    dio_osg_scalar_set(DIO_OSG_UINT32, &bits, 0, dio_osg_record_get_number(record, name));
    return bits;
}

static void decode_lens(const DioOsgValue *matrix, DioNestedCamera *self)
{
    double m[16];

    dio_osg_value_numbers(matrix, m, 16);
    const gboolean flat = m[11] == 0;
    const double x = flat ? -m[12] : m[8], y = flat ? -m[13] : m[9];
    const double unit = flat ? 1 : DIO_LENS_DISTANCE;
    const DioVec4 frustum = {(x - 1) * unit / m[0], (x + 1) * unit / m[0], (y - 1) * unit / m[5],
                             (y + 1) * unit / m[5]};

    self->projection = flat ? DIO_LENS_ORTHOGRAPHIC : DIO_LENS_PERSPECTIVE;
    dio_osg_set(self, "frustum", &DIO_VALUE(VEC4, .vec4 = frustum));
}

static DioOsgValue encode_lens(const DioNestedCamera *self)
{
    const gboolean flat = self->projection == DIO_LENS_ORTHOGRAPHIC;
    const double unit = flat ? 1 : 1 / DIO_LENS_DISTANCE;
    const DioVec4 sides = self->frustum;
    const DioView view = {
        .orthographic = flat, sides.x * unit, sides.y * unit, sides.z * unit, sides.w * unit};
    DioMat4 matrix = dio_mat4_identity;

    if (sides.x != sides.y && sides.z != sides.w)
        dio_view_get_projection(&view, flat ? -1 : DIO_OSG_NEAR_CLIP, flat ? 1 : DIO_OSG_FAR_CLIP,
                                &matrix);
    return dio_osg_numbers(matrix.m, 16);
}

/* Giving a Camera a value of its own ends its inheriting that, unless the mask is given too. */
static gboolean inherits(const DioOsgRecord *record, guint32 bit, const char *property)
{
    return dio_osg_record_find(record, "InheritanceMask")
               ? (get_bits(record, "InheritanceMask") & bit) != 0
               : !dio_osg_record_find(record, property);
}

gboolean dio_osg_decode_pass(const DioOsgRecord *record, DioObject *object)
{
    DioNestedCamera *self = (DioNestedCamera *) object;
    const DioOsgValue *order = dio_osg_record_get(record, "RenderOrder");
    const guint32 clears = inherits(record, INHERITS_CLEARING, "ClearMask")
                               ? CLEAR_COLOR | CLEAR_DEPTH
                               : get_bits(record, "ClearMask");
    const double when = dio_osg_value_number(order, 0);
    DioValue rank = {.kind = DIO_KIND_INT}, matrix = {.kind = DIO_KIND_MATRIX};

    self->order = when == DIO_PASS_BEFORE || when == DIO_PASS_WITHIN ? (int) when : DIO_PASS_AFTER;
    dio_value_set_component(&rank, 0, dio_osg_value_number(order, 1));
    dio_osg_set(self, "rank", &rank);
    self->clear_depth = (clears & CLEAR_DEPTH) != 0;
    self->clear = !(clears & CLEAR_COLOR)                          ? DIO_CLEAR_NOTHING
                  : inherits(record, INHERITS_COLOR, "ClearColor") ? DIO_CLEAR_TO_BACKGROUND
                                                                   : DIO_CLEAR_TO_COLOR;
    dio_osg_value_numbers(dio_osg_record_get(record, "ViewMatrix"), matrix.matrix.m, 16);
    if (dio_value_is_finite(&matrix))
        dio_nested_camera_set_matrix(self, &matrix.matrix);
    self->projection = DIO_LENS_OUTER;
    if (self->absolute)
        decode_lens(dio_osg_record_get(record, "ProjectionMatrix"), self);
    return FALSE;
}

void dio_osg_encode_pass(DioObject *object, DioOsgRecord *record)
{
    const DioNestedCamera *self = (DioNestedCamera *) object;
    const guint32 clears = (self->clear != DIO_CLEAR_NOTHING ? CLEAR_COLOR : 0) |
                           (self->clear_depth ? CLEAR_DEPTH : 0);
    const guint32 own = (clears != (CLEAR_COLOR | CLEAR_DEPTH) ? INHERITS_CLEARING : 0) |
                        (self->clear == DIO_CLEAR_TO_COLOR ? INHERITS_COLOR : 0);
    const guint32 others = get_bits(record, "InheritanceMask") | INHERITS_CLEARING | INHERITS_COLOR;
    DioMat4 matrix;

    dio_nested_camera_get_matrix(self, &matrix);
    dio_osg_record_set(record, "RenderOrder",
                       dio_osg_numbers((double[]){self->order, self->rank}, 2));
    dio_osg_record_set(record, "ClearMask", dio_osg_number(clears));
    dio_osg_record_set(record, "InheritanceMask", dio_osg_number(others & ~own));
    dio_osg_record_set(record, "ViewMatrix", dio_osg_numbers(matrix.m, 16));
    dio_osg_record_set(record, "ProjectionMatrix",
                       self->absolute ? encode_lens(self) : dio_osg_nothing);
}

const DioOsgRow dio_osg_pass_rows[] = {
    DIO_OSG_FRAME_ROW,   {"ClearColor", "color"}, {"RenderOrder"},      {"ClearMask"},
    {"InheritanceMask"}, {"ViewMatrix"},          {"ProjectionMatrix"}, {NULL},
};

/* Returns one reference to a camera that spans 0 to 1 across the picture. */
static DioObject *make_overlay(void)
{
    DioNestedCamera *self = dio_object_new(&dio_nested_camera_type);

    self->frustum = (DioVec4){0, 1, 0, 1};
    self->keep_proportions = FALSE;
    return DIO_OBJECT(self);
}

DioObject *dio_osg_make_overlay(gpointer node)
{
    DioObject *self = make_overlay();

    dio_object_link(self, "children", node);
    return self;
}

static gboolean is_overlay(gconstpointer camera)
{
    g_autoptr(DioObject) overlay = make_overlay();
    const DioTypeInfo *info = overlay->type->info;

    for (guint i = 0; i < info->n_fields; i++) {
        DioValue ours, theirs;

        if (dio_field_is_reference(info->fields[i]))
            continue;
        dio_object_peek_authored(camera, info->fields[i], &ours);
        dio_object_peek_authored(overlay, info->fields[i], &theirs);
        if (!dio_value_equal(&ours, &theirs))
            return FALSE;
    }
    return !dio_object_get_state_set(camera);
}

/* The one Text under what dio_osg_make_overlay() wrote, or NULL. */
static DioText *find_screen_text(gconstpointer camera, const DioOsgRecord *rest)
{
    const DioOsgValue *children = dio_osg_record_get(rest, "Children");
    const DioOsgRecord *only = dio_osg_record_at(children, 0);

    if (!only || children->length != 1 || only->is_used || !is_overlay(camera) ||
        rest->n_entries != 1 + !!dio_osg_record_find(rest, "InheritanceMask"))
        return NULL;

    DioGroup *geode = (DioGroup *) only->object;
    DioText *text = geode && only->object->type == &dio_group_type && geode->children.length == 1
                        ? dio_links_target(&geode->children, 0)
                        : NULL;
    return dio_object_is_a(text, &dio_text_type) && text->placement == DIO_TEXT_LABEL ? text : NULL;
}

/* A Camera has its Viewport among its state too, where OpenSceneGraph puts it again by itself. */
static void take_viewport(DioOsgImport *import, DioOsgFrame *frame)
{
    DioOsgRecord *given = dio_osg_record_get_record(frame->record, "Viewport");
    DioStateSet *set = dio_object_get_state_set(frame->object);

    if (!dio_osg_record_is(given, "osg::Viewport"))
        return;

    g_autoptr(DioOsgRecord) viewport = given->object && given->n_entries == 0
                                           ? dio_osg_peek_kept(given->object, "osg::Viewport")
                                           : dio_osg_record_ref(given);
    if (given->object && given->object->name)
        dio_osg_record_set(viewport, "Name", dio_osg_text(given->object->name, -1));
    dio_osg_read_part(import, frame, viewport, "viewport");
    for (guint i = set ? set->attributes.length : 0; i-- > 0;) {
        if (dio_links_target(&set->attributes, i) != given->object)
            continue;
        dio_object_splice(set, dio_object_find_field(set, "attributes"), i, 1, NULL, 0);
        import->has_strays = TRUE;
    }
    dio_osg_record_reset(frame->record, "Viewport");
}

void dio_osg_read_pass(DioOsgImport *import, DioOsgFrame *frame)
{
    DioOsgRecord *record = frame->record;
    DioNestedCamera *self = (DioNestedCamera *) frame->object;

    /* OpenSceneGraph stretches the frustum over the viewport. */
    self->keep_proportions = FALSE;
    take_viewport(import, frame);
    dio_osg_read_attachments(import, frame);

    DioText *text = find_screen_text(self, record);
    if (!text)
        return;
    text->placement = DIO_TEXT_SCREEN;
    frame->product =
        dio_osg_import_object(import, dio_osg_record_at(dio_osg_record_get(record, "Children"), 0));
    dio_osg_record_reset_all(record);
    import->has_strays = TRUE;
}

/* Returns one reference to a camera with the lens that the job's has on its texture, whose shape is
 * known, unlike a window's. NULL for any other. */
static DioObject *fit_to_texture(const DioOsgJob *job)
{
    const DioNestedCamera *self = (DioNestedCamera *) job->object;
    const DioOsgRecord *viewport = dio_osg_record_get_record(job->record, "Viewport");
    const DioVec4 sides = self->frustum;
    double area[4];

    if (!self->keep_proportions || self->projection == DIO_LENS_OUTER || !viewport ||
        !dio_camera_find_texture(job->object) || sides.x == sides.y || sides.z == sides.w)
        return NULL;
    dio_osg_value_numbers(dio_osg_record_get(viewport, "Area"), area, 4);
    if (!(area[2] > 0 && area[3] > 0))
        return NULL;

    DioNestedCamera *fitted = dio_object_new(&dio_nested_camera_type);
    const double wide = sides.y - sides.x, high = sides.w - sides.z;
    const double pixel = MAX(fabs(wide) / area[2], fabs(high) / area[3]);
    const double more_x = (copysign(pixel * area[2], wide) - wide) / 2,
                 more_y = (copysign(pixel * area[3], high) - high) / 2;

    fitted->projection = self->projection;
    fitted->frustum =
        (DioVec4){sides.x - more_x, sides.y + more_x, sides.z - more_y, sides.w + more_y};
    return DIO_OBJECT(fitted);
}

void dio_osg_write_pass(DioOsgExport *export, DioOsgJob *job)
{
    const DioNestedCamera *self = (DioNestedCamera *) job->object;
    const DioLinks *children = &self->group.children;
    const DioVec4 area = self->viewport;

    if (dio_nested_camera_has_viewport(self) || dio_osg_has_kept(self, "viewport"))
        dio_osg_record_set(job->record, "Viewport",
                           dio_osg_write_part(export, job->object, "osg::Viewport", "viewport"));
    dio_osg_write_attachments(export, job);

    g_autoptr(DioObject) fitted = fit_to_texture(job);
    const DioNestedCamera *lens = fitted ? (DioNestedCamera *) fitted : self;
    if (fitted && self->absolute)
        dio_osg_record_set(job->record, "ProjectionMatrix", encode_lens(lens));
    if (!fitted && self->keep_proportions && (self->projection != DIO_LENS_OUTER || area.z > 0))
        dio_osg_export_lose(export, self, _("its frustum is stretched over the picture"));
    if (self->absolute && self->projection == DIO_LENS_OUTER)
        dio_osg_export_lose(export, self, _("it takes its own frustum, not the viewer’s"));
    if (self->absolute || self->projection == DIO_LENS_OUTER)
        return;

    /* A Camera that follows the eye could only multiply the projection. */
    DioOsgJob inner = {.record = dio_osg_record_new_named("osg::Projection")};
    dio_osg_record_set(inner.record, "Matrix", encode_lens(lens));
    dio_osg_export_children(export, &inner, children, children->length);
    dio_osg_record_append(job->record, "Children", dio_osg_object(inner.record));
    job->has_children = TRUE;
}

static gboolean decode_projection(const DioOsgRecord *record, DioObject *object)
{
    DioNestedCamera *self = (DioNestedCamera *) object;

    self->order = DIO_PASS_WITHIN;
    self->absolute = self->keep_proportions = FALSE;
    decode_lens(dio_osg_record_get(record, "Matrix"), self);
    return FALSE;
}

static void encode_projection(DioObject *object, DioOsgRecord *record)
{
    dio_osg_record_set(record, "Matrix", encode_lens((DioNestedCamera *) object));
}

static gboolean fits_projection(DioOsgExport *export, DioObject *object)
{
    static const char *const unused[] = {"rank",     "position", "rotation", "matrix",
                                         "viewport", "clear",    "color",    "clear-depth"};
    const DioNestedCamera *self = (DioNestedCamera *) object;

    for (gsize i = 0; i < G_N_ELEMENTS(unused); i++)
        if (!dio_object_is_default(object, dio_object_find_field(object, unused[i])))
            return FALSE;
    return self->order == DIO_PASS_WITHIN && !self->absolute && !self->keep_proportions &&
           self->projection != DIO_LENS_OUTER && !self->offscreen &&
           !dio_camera_find_texture(object);
}

static const DioOsgRow projection_rows[] = {{"Matrix"}, {NULL}};
static const DioOsgRow viewport_rows[] = {{"Area", "viewport"}, {NULL}};

const DioOsgMapping dio_osg_projection_mappings[] = {
    {"osg::Projection",
     &dio_nested_camera_type,
     {projection_rows},
     DIO_OSG_VARIANT,
     .decode = decode_projection,
     .encode = encode_projection,
     .fits = fits_projection},
    {"osg::Viewport", &dio_nested_camera_type, {viewport_rows}, DIO_OSG_PART},
    {NULL},
};
