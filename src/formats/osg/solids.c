/* ShapeDrawable, which is a solid. Its shape and its hints are parts. */
#include "scene/geometry/solids.h"
#include "formats/osg/array.h"
#include "formats/osg/reader.h"
#include "formats/osg/stand-ins.h"
#include "scene/opaque.h"
#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>

/* OpenSceneGraph's, at a detail ratio of 1, and its least. */
#define SEGMENTS 40
#define MIN_SEGMENTS 5
/* A ShapeDrawable always colours its vertices, and a solid only when it is not white. */
#define NEARLY_WHITE 0.9999

typedef struct {
    DioObject *solid;
    double color[4], ratio;
    gboolean has_color;
} Draft;

static void draft_clear(gpointer self)
{
    g_clear_pointer(&((Draft *) self)->solid, dio_object_unref);
}

/* OpenSceneGraph's cone has its centre a quarter of the way up. */
static DioVec3 shift_cone(const DioSolid *solid, double direction)
{
    const double by = solid->geometry.object.type == &dio_cone_type
                          ? direction * ((DioColumn *) solid)->height / 4
                          : 0;
    return dio_vec3_add(solid->center,
                        dio_quat_rotate(dio_rotation_to_quat(solid->rotation), dio_vec3(0, 0, by)));
}

static void write_center(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    dio_osg_put_line(writer, "Center");
    dio_osg_put_vec3(writer, shift_cone((DioSolid *) job->object, -1));
}

static void read_half_lengths(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    double half[3];
    if (dio_osg_read_numbers(reader, half, 3))
        dio_osg_set(
            reader, frame->item.object, "size",
            &DIO_VALUE(VEC3, .vec3 = {2 * fabs(half[0]), 2 * fabs(half[1]), 2 * fabs(half[2])}));
}

static void write_half_lengths(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    dio_osg_put_line(writer, "HalfLengths");
    dio_osg_put_vec3(writer, dio_vec3_scale(((DioBox *) job->object)->size, 0.5));
}

static void read_area(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    double area[2];
    if (dio_osg_read_numbers(reader, area, 2))
        dio_osg_set(reader, frame->item.object, "columns",
                    &DIO_VALUE(INT, .integer = (gint32) CLAMP(area[0], 0, G_MAXINT32)));
}

static gsize count_rows(const DioHeightField *field)
{
    return field->heights ? g_bytes_get_size(field->heights) / sizeof(float) / field->columns : 0;
}

static void write_area(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const DioHeightField *field = (DioHeightField *) job->object;

    dio_osg_put_line(writer, row->keys[writer->syntax]);
    dio_osg_put_count(writer, field->columns);
    dio_osg_put_count(writer, count_rows(field));
}

static void read_heights(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    g_auto(DioOsgArray) heights = {0};

    dio_osg_read_array(reader, 1, &heights);
    dio_object_set_named(frame->item.object, "heights", &DIO_VALUE_ARRAY(FLOAT, heights.numbers));
}

static void write_heights(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const DioHeightField *field = (DioHeightField *) job->object;
    const gsize count = count_rows(field) * field->columns;

    dio_osg_put_line(writer, "Heights");
    if (writer->syntax == DIO_OSGT)
        g_string_append_printf(writer->out, " ArrayID %u FloatArray %zu", ++writer->last_id, count);
    dio_osg_put_list(writer, DIO_KIND_FLOAT, g_bytes_get_data(field->heights, NULL), count,
                     field->columns);
}

static const DioOsgRow center_rows[] = {{{"Center", "Center"}, "center", .write = write_center},
                                        {{NULL}}};
static const DioOsgRow radius_rows[] = {{{"Radius", "Radius"}, "radius"}, {{NULL}}};
static const DioOsgRow height_rows[] = {{{"Height", "Height"}, "height"}, {{NULL}}};
static const DioOsgRow rotation_rows[] = {{{"Rotation", "Rotation"}, "rotation"}, {{NULL}}};
static const DioOsgRow box_rows[] = {
    {{"HalfLengths", "HalfLengths"}, .read = read_half_lengths, .write = write_half_lengths},
    {{NULL}},
};
static const DioOsgRow height_field_rows[] = {
    {{"NumColumnsAndRows", "Area"}, .read = read_area, .write = write_area},
    {{"Origin", "Origin"}, "center"},
    {{"XInterval", "XInterval"}, "spacing", 1},
    {{"YInterval", "YInterval"}, "spacing", 2},
    {{"Rotation", "Rotation"}, "rotation"},
    {{"Heights", "Heights"}, .read = read_heights, .write = write_heights},
    {{NULL}},
};

static const DioOsgRow hint_rows[] = {
    {{"createFaces"}, .usual = "TRUE FALSE"},
    {{"createNormals"}, .usual = "TRUE"},
    {{"createParts"}, .usual = "TRUE TRUE TRUE"},
    {{NULL}},
};

/* Hints that ask for more than detail are kept, and the solid is shown whole. */
static void finish_hints(DioOsgReader *reader, DioOsgFrame *frame)
{
    DioOsgKept kept;
    DioOsgLexer lexer;

    dio_osg_kept_get(frame->item.object, &kept);
    for (dio_osg_lexer_init_text(&lexer, kept.properties); lexer.token != DIO_TOKEN_END;
         dio_osg_kept_next(&lexer))
        frame->declined |=
            dio_osg_words_find("detailRatio DetailRatio createTextureCoords CreateTextureCoords",
                               lexer.text, lexer.length) < 0;
}

static gboolean adopt_part(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgItem *item)
{
    Draft *self = frame->item.draft;

    if (item->klass->role == DIO_ROLE_PART && dio_object_is_a(item->object, &dio_solid_type)) {
        draft_clear(self);
        self->solid = dio_object_ref(item->object);
        return TRUE;
    }
    if (item->object)
        dio_osg_kept_get_numbers(item->object, "detailRatio", "DetailRatio", &self->ratio, 1);
    return item->klass->finish == finish_hints;
}

static void read_part(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    g_auto(DioOsgItem) item = {0};

    if (!dio_osg_read_part(reader, NULL, &item) || !adopt_part(reader, frame, &item))
        dio_osg_keep_instead(reader, frame);
}

static void read_color(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    Draft *self = frame->item.draft;
    self->has_color = dio_osg_read_numbers(reader, self->color, 4);
}

static void finish_drawable(DioOsgReader *reader, DioOsgFrame *frame)
{
    const Draft *self = frame->item.draft;
    if (!self->solid) {
        frame->declined = TRUE;
        return;
    }

    const DioType *type = self->solid->type;
    DioSolid *solid = dio_osg_retype(reader, frame, type);
    for (guint i = dio_geometry_type.info->n_fields; i < type->info->n_fields; i++) {
        DioValue value;
        dio_object_peek_authored(self->solid, type->info->fields[i], &value);
        dio_object_set(solid, type->info->fields[i], &value);
    }

    DioValue color = DIO_VALUE(COLOR, .color = {1, 1, 1, 1});
    if (self->has_color)
        memcpy(color.numbers, self->color, sizeof self->color);
    if (dio_value_equal(&color, &DIO_VALUE(COLOR, .color = {1, 1, 1, 1})))
        color.color = (DioColor){NEARLY_WHITE, NEARLY_WHITE, NEARLY_WHITE, 1};
    dio_osg_set(reader, solid, "color", &color);
    dio_osg_set(reader, solid, "center", &DIO_VALUE(VEC3, .vec3 = shift_cone(solid, 1)));

    const double segments = SEGMENTS * (self->ratio > 0 ? self->ratio : 1);
    if (dio_object_find_field(solid, "segments"))
        dio_osg_set(reader, solid, "segments",
                    &DIO_VALUE(INT, .integer = (gint32) CLAMP(segments + 1e-4, MIN_SEGMENTS, 1e6)));
}

static const DioOsgClass *find_shape_class(const DioObject *solid)
{
    for (const DioOsgClass *klass = dio_osg_solid_classes; klass->names; klass++) {
        if (klass->role == DIO_ROLE_PART && klass->type == solid->type)
            return klass;
    }
    return NULL;
}

static void write_shape(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    dio_osg_write_part(writer, "Shape", find_shape_class(job->object)->names, job->object);
}

static void write_color(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const DioMaterial *material =
        writer->state ? dio_state_get_classic_material(writer->state) : NULL;
    DioColor color = ((DioSolid *) job->object)->color;

    /* A white solid has no colour of its own, which OpenSceneGraph has no way to say. */
    if (writer->state &&
        dio_object_is_default(job->object, dio_object_find_field(job->object, "color")))
        color = material ? material->front.diffuse : (DioColor){0.8, 0.8, 0.8, 1};

    const double numbers[] = {color.r, color.g, color.b, color.a};

    dio_osg_put_line(writer, row->keys[writer->syntax]);
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
        dio_osg_put_number(writer, numbers[i] == NEARLY_WHITE ? 1 : numbers[i]);
}

static void write_hints(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const DioField *field = dio_object_find_field(job->object, "segments");
    DioValue segments;

    if (dio_osg_write_kept_row(writer, job, row) || !field)
        return;
    dio_object_peek(job->object, field, &segments);
    if (segments.integer == SEGMENTS)
        return;

    /* OpenSceneGraph rounds down. */
    dio_osg_begin_part(writer, "TessellationHints", "TessellationHints");
    dio_osg_put_key(writer, "detailRatio", "DetailRatio");
    dio_osg_put_number(writer, (segments.integer + (segments.integer % 5 ? 0.25 : 0)) / SEGMENTS);
    dio_osg_end_part(writer, "TessellationHints");
}

static gboolean fits_drawable(DioOsgWriter *writer, DioObject *object)
{
    const DioHeightField *field = (DioHeightField *) object;

    /* A sphere has no rotation there, and a height field has only whole rows. */
    if (object->type == &dio_sphere_type)
        return dio_rotation_to_quat(((DioSolid *) object)->rotation).w == 1;
    if (object->type == &dio_height_field_type)
        return count_rows(field) >= 2 && g_bytes_get_size(field->heights) ==
                                             count_rows(field) * field->columns * sizeof(float);
    return find_shape_class(object) != NULL;
}

DioObject *dio_osg_replace_solid(DioOsgWriter *writer, DioObject *object)
{
    if (fits_drawable(writer, object))
        return NULL;
    dio_osg_lose(writer, object, _("OpenSceneGraph has no such shape, so it is written as a mesh"));
    return dio_osg_make_triangles((DioGeometry *) object);
}

static const DioOsgRow shape_rows[] = {{{NULL, "Shape"}, .read = read_part, .write = write_shape},
                                       {{NULL}}};
static const DioOsgRow drawable_rows[] = {
    {{"color", "Color"}, .read = read_color, .write = write_color},
    {{NULL, "TessellationHints"}, .read = read_part, .write = write_hints},
    {{NULL}},
};

#define COLUMN                                                                                     \
    {dio_osg_part_rows, center_rows, radius_rows, height_rows, rotation_rows},                     \
        .defaults = "Radius 1 Height 1"

const DioOsgClass dio_osg_solid_classes[] = {
    {"ShapeDrawable",
     DIO_ROLE_DRAWABLE,
     &dio_solid_type,
     {dio_osg_object_rows, dio_osg_drawable_rows, shape_rows, dio_osg_display_rows, drawable_rows},
     .flags = DIO_CLASS_HAS_PARTS,
     .draft_size = sizeof(Draft),
     .clear_draft = draft_clear,
     .adopt = adopt_part,
     .finish = finish_drawable,
     .fits = fits_drawable},
    {"Sphere",
     DIO_ROLE_PART,
     &dio_sphere_type,
     {dio_osg_part_rows, center_rows, radius_rows},
     .defaults = "Radius 1"},
    {"Box",
     DIO_ROLE_PART,
     &dio_box_type,
     {dio_osg_part_rows, center_rows, box_rows, rotation_rows},
     .defaults = "HalfLengths 0.5 0.5 0.5"},
    {"Cone", DIO_ROLE_PART, &dio_cone_type, COLUMN},
    {"Cylinder", DIO_ROLE_PART, &dio_cylinder_type, COLUMN},
    {"Capsule", DIO_ROLE_PART, &dio_capsule_type, COLUMN},
    {"HeightField",
     DIO_ROLE_PART,
     &dio_height_field_type,
     {dio_osg_part_rows, height_field_rows},
     .defaults = "XInterval 1 YInterval 1"},
    {"TessellationHints",
     DIO_ROLE_PART,
     &dio_opaque_type,
     {dio_osg_part_rows, hint_rows},
     .finish = finish_hints},
    {NULL},
};
