/* ShapeDrawable, which is a solid. Its shape and its hints are parts. */
#include "scene/geometry/solids.h"
#include "formats/osg/map/import.h"
#include "formats/osg/map/stand-ins.h"
#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>

/* OpenSceneGraph's least. */
#define MIN_SEGMENTS 5
/* A ShapeDrawable always colours its vertices, and a solid only when it is not white. */
#define NEARLY_WHITE 0.9999

/* OpenSceneGraph's cone has its centre a quarter of the way up. */
static DioVec3 shift_cone(const DioSolid *solid, double direction)
{
    const double by = solid->geometry.object.type == &dio_cone_type
                          ? direction * ((DioColumn *) solid)->height / 4
                          : 0;
    return dio_vec3_add(solid->center,
                        dio_quat_rotate(dio_rotation_to_quat(solid->rotation), dio_vec3(0, 0, by)));
}

static gboolean decode_shape(const DioOsgRecord *record, DioObject *object)
{
    const DioVec3 half = dio_osg_get_vec3(record, "HalfLengths");

    dio_osg_set(object, "center", &DIO_VALUE(VEC3, .vec3 = dio_osg_get_vec3(record, "Center")));
    dio_osg_set(object, "center", &DIO_VALUE(VEC3, .vec3 = shift_cone((DioSolid *) object, 1)));
    if (object->type == &dio_box_type)
        dio_osg_set(
            object, "size",
            &DIO_VALUE(VEC3, .vec3 = {2 * fabs(half.x), 2 * fabs(half.y), 2 * fabs(half.z)}));
    return FALSE;
}

static void encode_shape(DioObject *object, DioOsgRecord *record)
{
    dio_osg_record_set(record, "Center", dio_osg_vec3(shift_cone((DioSolid *) object, -1)));
    if (object->type == &dio_box_type)
        dio_osg_record_set(record, "HalfLengths",
                           dio_osg_vec3(dio_vec3_scale(((DioBox *) object)->size, 0.5)));
}

static gsize count_rows(const DioHeightField *field)
{
    return field->heights ? g_bytes_get_size(field->heights) / sizeof(float) / field->columns : 0;
}

static const DioOsgValue *get_heights(const DioOsgRecord *record)
{
    const DioOsgRecord *array = dio_osg_record_get_record(record, "Heights");
    return array ? dio_osg_record_get(array, "vector") : &dio_osg_nothing;
}

/* Whether a Height Field can be just that. */
static gboolean is_whole_field(const DioOsgRecord *record)
{
    g_autoptr(GBytes) heights = dio_osg_value_pack(get_heights(record), DIO_OSG_FLOAT);
    double area[2];

    dio_osg_value_numbers(dio_osg_record_get(record, "Area"), area, 2);
    return area[0] >= 2 && area[1] >= 2 &&
           area[0] * area[1] == (double) dio_osg_value_count(get_heights(record)) &&
           dio_value_is_finite(&DIO_VALUE_ARRAY(FLOAT, heights));
}

static gboolean decode_field(const DioOsgRecord *record, DioObject *object)
{
    g_autoptr(GBytes) heights = dio_osg_value_pack(get_heights(record), DIO_OSG_FLOAT);
    DioValue columns = {.kind = DIO_KIND_INT};

    dio_value_set_component(&columns, 0, dio_osg_record_get_number(record, "Area"));
    dio_osg_set(object, "columns", &columns);
    dio_object_set_named(object, "heights", &DIO_VALUE_ARRAY(FLOAT, heights));
    return TRUE;
}

static void encode_field(DioObject *object, DioOsgRecord *record)
{
    const DioHeightField *field = (DioHeightField *) object;
    DioOsgRecord *array = dio_osg_record_new_named("osg::FloatArray");

    if (field->heights)
        dio_osg_record_set(array, "vector",
                           dio_osg_packed(DIO_OSG_FLOAT, g_bytes_ref(field->heights)));
    dio_osg_record_set(record, "Heights", dio_osg_object(array));
    dio_osg_record_set(record, "Area",
                       dio_osg_numbers((double[]){field->columns, (double) count_rows(field)}, 2));
}

static gboolean decode_hints(const DioOsgRecord *record, DioObject *object)
{
    const double ratio = dio_osg_record_get_number(record, "DetailRatio");
    const double segments = DIO_OSG_SEGMENTS * (ratio > 0 ? ratio : 1);

    if (dio_object_find_field(object, "segments"))
        dio_osg_set(object, "segments",
                    &DIO_VALUE(INT, .integer = (gint32) CLAMP(segments + 1e-4, MIN_SEGMENTS, 1e6)));
    return FALSE;
}

/* OpenSceneGraph rounds down. */
static void encode_hints(DioObject *object, DioOsgRecord *record)
{
    const DioField *field = dio_object_find_field(object, "segments");
    DioValue segments = DIO_VALUE(INT, .integer = DIO_OSG_SEGMENTS);

    if (field)
        dio_object_peek(object, field, &segments);
    dio_osg_record_set(
        record, "DetailRatio",
        dio_osg_number((segments.integer + (segments.integer % 5 ? 0.25 : 0)) / DIO_OSG_SEGMENTS));
}

static const DioType *choose_solid(const DioOsgRecord *record)
{
    const DioOsgRecord *shape = dio_osg_record_get_record(record, "Shape");
    const DioOsgMapping *mapping = shape ? dio_osg_mapping_for_part(shape->klass->name) : NULL;

    if (!mapping || !dio_type_is_a(mapping->type->parent, &dio_solid_type) ||
        (mapping->type == &dio_height_field_type && !is_whole_field(shape)))
        return NULL;
    return mapping->type;
}

static void read_drawable(DioOsgImport *import, DioOsgFrame *frame)
{
    DioOsgRecord *record = frame->record;
    g_autoptr(DioOsgRecord) usual = dio_osg_record_new_named("osg::TessellationHints");
    const DioOsgRecord *hints = dio_osg_record_get_record(record, "TessellationHints");
    DioValue color = {.kind = DIO_KIND_COLOR};

    dio_osg_read_part(import, frame, dio_osg_record_get_record(record, "Shape"), "shape");
    dio_osg_record_reset(record, "Shape");
    if (dio_osg_record_is(hints, usual->klass->name)) {
        dio_osg_read_part(import, frame, hints, "hints");
        dio_osg_note(frame, "has-hints", dio_osg_number(TRUE));
        dio_osg_record_reset(record, "TessellationHints");
    } else {
        decode_hints(usual, frame->object);
    }

    dio_osg_value_numbers(dio_osg_record_get(record, "Color"), color.numbers, 4);
    if (!dio_osg_record_find(record, "Color"))
        color.color = (DioColor){NEARLY_WHITE, NEARLY_WHITE, NEARLY_WHITE, 1};
    dio_osg_set(frame->object, "color", &color);
    dio_osg_record_reset(record, "Color");
}

static const DioOsgMapping *find_shape(const DioObject *solid)
{
    for (const DioOsgMapping *mapping = dio_osg_solid_mappings; mapping->names; mapping++) {
        if (mapping->flags & DIO_OSG_PART && mapping->type == solid->type)
            return mapping;
    }
    return NULL;
}

static DioOsgValue make_color(const DioOsgExport *export, const DioSolid *solid)
{
    const DioMaterial *material =
        export->state ? dio_state_get_classic_material(export->state) : NULL;
    DioColor color = solid->color;

    /* A white solid has no colour of its own, which OpenSceneGraph has no way to say. */
    if (export->state && dio_object_is_default(solid, dio_object_find_field(solid, "color")))
        color = material ? material->front.diffuse : (DioColor){0.8, 0.8, 0.8, 1};

    double numbers[] = {color.r, color.g, color.b, color.a};
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
        numbers[i] = numbers[i] == NEARLY_WHITE ? 1 : numbers[i];
    return dio_osg_numbers(numbers, 4);
}

static void write_drawable(DioOsgExport *export, DioOsgJob *job)
{
    DioOsgValue hints = dio_osg_write_part(export, job->object, "osg::TessellationHints", "hints");

    dio_osg_record_set(
        job->record, "Shape",
        dio_osg_write_part(export, job->object, find_shape(job->object)->names, "shape"));
    dio_osg_record_set(job->record, "Color", make_color(export, (DioSolid *) job->object));
    if (hints.record->n_entries > 0 || dio_osg_has_kept(job->object, "has-hints"))
        dio_osg_record_set(job->record, "TessellationHints", hints);
    else
        dio_osg_value_clear(&hints);
}

static gboolean fits_drawable(DioOsgExport *export, DioObject *object)
{
    const DioHeightField *field = (DioHeightField *) object;

    /* A sphere has no rotation there, and a height field has only whole rows. */
    if (object->type == &dio_sphere_type)
        return dio_rotation_to_quat(((DioSolid *) object)->rotation).w == 1;
    if (object->type == &dio_height_field_type)
        return count_rows(field) >= 2 && g_bytes_get_size(field->heights) ==
                                             count_rows(field) * field->columns * sizeof(float);
    return find_shape(object) != NULL;
}

DioObject *dio_osg_replace_solid(DioOsgExport *export, DioObject *object)
{
    if (fits_drawable(export, object))
        return NULL;
    dio_osg_export_lose(export, object,
                        _("OpenSceneGraph has no such shape, so it is written as a mesh"));
    return dio_osg_make_triangles((DioGeometry *) object);
}

static const DioOsgRow shape_rows[] = {
    {"Radius", "radius"}, {"Height", "height"}, {"Rotation", "rotation"},
    {"Center"},           {"HalfLengths"},      {NULL},
};
static const DioOsgRow field_rows[] = {
    {"Origin", "center"},
    {"XInterval", "spacing", 1},
    {"YInterval", "spacing", 2},
    {"Rotation", "rotation"},
    {"Area"},
    {"Heights"},
    {NULL},
};
static const DioOsgRow hint_rows[] = {{"DetailRatio"}, {NULL}};

#define PART(name) {name##_rows}, DIO_OSG_PART, .decode = decode_##name, .encode = encode_##name

const DioOsgMapping dio_osg_solid_mappings[] = {
    {"osg::ShapeDrawable", &dio_solid_type, .choose = choose_solid, .read = read_drawable,
     .write = write_drawable, .fits = fits_drawable},
    {"osg::Sphere", &dio_sphere_type, PART(shape)},
    {"osg::Box", &dio_box_type, PART(shape)},
    {"osg::Cone", &dio_cone_type, PART(shape)},
    {"osg::Cylinder", &dio_cylinder_type, PART(shape)},
    {"osg::Capsule", &dio_capsule_type, PART(shape)},
    {"osg::HeightField", &dio_height_field_type, PART(field)},
    {"osg::TessellationHints",
     &dio_solid_type,
     {hint_rows},
     DIO_OSG_PART,
     .decode = decode_hints,
     .encode = encode_hints},
    {NULL},
};
