/* The state attributes that belong to a texture unit. */
#include "scene/state/textures.h"
#include "formats/osg/classes/attachments.h"
#include "formats/osg/classes/picture.h"

#include <glib/gi18n-lib.h>

#define WRAP_WORDS "REPEAT MIRROR CLAMP_TO_EDGE CLAMP_TO_BORDER CLAMP"
#define FILTER_WORDS                                                                               \
    "NEAREST LINEAR NEAREST_MIPMAP_NEAREST LINEAR_MIPMAP_NEAREST NEAREST_MIPMAP_LINEAR "           \
    "LINEAR_MIPMAP_LINEAR"
#define MAG_FILTER_WORDS                                                                           \
    "NEAREST,NEAREST_MIPMAP_NEAREST,NEAREST_MIPMAP_LINEAR "                                        \
    "LINEAR,LINEAR_MIPMAP_NEAREST,LINEAR_MIPMAP_LINEAR"
#define COMBINE_WORDS "REPLACE MODULATE ADD ADD_SIGNED INTERPOLATE SUBTRACT DOT3_RGB DOT3_RGBA"
#define SOURCE_WORDS                                                                               \
    "TEXTURE CONSTANT PRIMARY_COLOR PREVIOUS TEXTURE0 TEXTURE1 TEXTURE2 TEXTURE3 TEXTURE4 "        \
    "TEXTURE5 TEXTURE6 TEXTURE7"
#define OPERAND_WORDS "SRC_COLOR ONE_MINUS_SRC_COLOR SRC_ALPHA ONE_MINUS_SRC_ALPHA"

static const DioOsgRow sampler_rows[] = {
    {"WRAP_S", "wrap-s", .words = WRAP_WORDS},
    {"WRAP_T", "wrap-t", .words = WRAP_WORDS},
    {"MIN_FILTER", "min-filter", .words = FILTER_WORDS},
    {"MAG_FILTER", "mag-filter", .words = MAG_FILTER_WORDS},
    {"MaxAnisotropy", "anisotropy"},
    {"BorderColor", "border"},
    {NULL},
};

static void read_texture(DioOsgImport *import, DioOsgFrame *frame)
{
    dio_osg_read_picture(import, frame, "Image", "image",
                         dio_object_find_field(frame->object, "file"),
                         dio_object_find_field(frame->object, "data"));
}

static void write_texture(DioOsgExport *export, DioOsgJob *job)
{
    const DioTexture *self = (DioTexture *) job->object;
    const gboolean is_target = dio_osg_texture_is_target(self);

    if (is_target)
        dio_osg_write_target(export, job);
    /* A picture would impose its own size and format. */
    if (!is_target || dio_osg_has_kept(self, "attached"))
        dio_osg_write_picture(export, job, "Image", "image", self->file, self->data);
    else if (self->data || (self->file && *self->file))
        dio_osg_export_lose(export, self, _("its own picture is left out for its camera’s"));
}

/* Each image becomes a Texture, as if the file had one around it. */
static void read_layers(DioOsgImport *import, DioOsgFrame *frame)
{
    g_auto(DioOsgValue) images = dio_osg_record_steal(frame->record, "Images");

    for (gsize i = 0; i < dio_osg_value_count(&images); i++) {
        g_autoptr(DioOsgRecord) layer = dio_osg_record_new_named("osg::Texture2D");

        layer->place = frame->record->place;
        dio_osg_record_set(layer, "Image", dio_osg_value_copy(dio_osg_value_item(&images, i)));
        dio_object_link(frame->object, "layers", dio_osg_import_object(import, layer));
    }
}

static void write_layers(DioOsgExport *export, DioOsgJob *job)
{
    const DioLinks *layers = &((DioTextureArray *) job->object)->layers;

    for (guint i = 0; i < layers->length; i++) {
        g_auto(DioOsgValue) layer =
            dio_osg_export_object(export, dio_links_target(layers, i), DIO_OSG_ROLE_ATTRIBUTE);

        dio_osg_record_append(job->record, "Images",
                              layer.form == DIO_OSG_RECORD
                                  ? dio_osg_value_copy(dio_osg_record_get(layer.record, "Image"))
                                  : dio_osg_nothing);
    }
}

static const DioOsgRow volume_rows[] = {{"WRAP_R", "wrap-r", .words = WRAP_WORDS}, {NULL}};
static const DioOsgRow sprite_rows[] = {
    {"CoordOriginMode", "from-bottom", .words = "UPPER_LEFT LOWER_LEFT"}, {NULL}};

static const char *const faces[DIO_N_FACES] = {"PosX", "NegX", "PosY", "NegY", "PosZ", "NegZ"};

/* A cube map's own fields are the faces' files, and then their data. */
static void read_cube_map(DioOsgImport *import, DioOsgFrame *frame)
{
    const DioField *fields = dio_cube_map_type.fields;

    for (guint face = 0; face < DIO_N_FACES; face++)
        dio_osg_read_picture(import, frame, faces[face], fields[face].name, &fields[face],
                             &fields[DIO_N_FACES + face]);
}

static void write_cube_map(DioOsgExport *export, DioOsgJob *job)
{
    const DioCubeMap *self = (DioCubeMap *) job->object;

    for (guint face = 0; face < DIO_N_FACES; face++)
        dio_osg_write_picture(export, job, faces[face], dio_cube_map_type.fields[face].name,
                              self->files[face], self->data[face]);
}

/* The offset, angle and scale go into it too. */
static void encode_matrix(DioObject *object, DioOsgRecord *record)
{
    DioMat4 matrix;

    dio_tex_matrix_get((DioTexMatrix *) object, &matrix);
    dio_osg_record_set(record, "Matrix", dio_osg_numbers(matrix.m, 16));
}

static const DioOsgRow matrix_rows[] = {{"Matrix", "matrix"}, {NULL}};

static const DioOsgRow env_rows[] = {
    {"Mode", "mode", .words = "MODULATE REPLACE DECAL BLEND ADD"},
    {"Color", "color"},
    {NULL},
};

static const DioOsgRow combine_rows[] = {
    {"Combine_RGB", "rgb-function", .words = COMBINE_WORDS},
    {"Combine_Alpha", "alpha-function", .words = COMBINE_WORDS},
    {"Source0_RGB", "rgb-source0", .words = SOURCE_WORDS},
    {"Source1_RGB", "rgb-source1", .words = SOURCE_WORDS},
    {"Source2_RGB", "rgb-source2", .words = SOURCE_WORDS},
    {"Source0_Alpha", "alpha-source0", .words = SOURCE_WORDS},
    {"Source1_Alpha", "alpha-source1", .words = SOURCE_WORDS},
    {"Source2_Alpha", "alpha-source2", .words = SOURCE_WORDS},
    {"Operand0_RGB", "rgb-operand0", .words = OPERAND_WORDS},
    {"Operand1_RGB", "rgb-operand1", .words = OPERAND_WORDS},
    {"Operand2_RGB", "rgb-operand2", .words = OPERAND_WORDS},
    {"Operand0_Alpha", "alpha-operand0", .words = OPERAND_WORDS},
    {"Operand1_Alpha", "alpha-operand1", .words = OPERAND_WORDS},
    {"Operand2_Alpha", "alpha-operand2", .words = OPERAND_WORDS},
    {"Scale_RGB", "rgb-scale"},
    {"Scale_Alpha", "alpha-scale"},
    {"ConstantColor", "color"},
    {NULL},
};

static gboolean fits_combine(DioOsgExport *export, DioObject *object)
{
    return ((DioTexEnv *) object)->mode == DIO_ENV_COMBINE;
}

static gboolean decode_combine(const DioOsgRecord *record, DioObject *object)
{
    ((DioTexEnv *) object)->mode = DIO_ENV_COMBINE;
    return TRUE;
}

static const DioOsgRow gen_rows[] = {
    {"Mode", "mode", .words = "OBJECT_LINEAR EYE_LINEAR SPHERE_MAP NORMAL_MAP REFLECTION_MAP"},
    {"PlaneS", "plane-s"},
    {"PlaneT", "plane-t"},
    {"PlaneR", "plane-r"},
    {"PlaneQ", "plane-q"},
    {NULL},
};

#define ONE_PICTURE .read = read_texture, .write = write_texture

const DioOsgMapping dio_osg_texture_mappings[] = {
    {"osg::Texture2D", &dio_texture_type, {sampler_rows}, ONE_PICTURE},
    {"osg::Texture1D", &dio_texture_1d_type, {sampler_rows}, ONE_PICTURE},
    {"osg::TextureRectangle", &dio_texture_rectangle_type, {sampler_rows}, ONE_PICTURE},
    {"osg::Texture3D", &dio_texture_3d_type, {sampler_rows, volume_rows}, ONE_PICTURE},
    {"osg::Texture2DArray",
     &dio_texture_array_type,
     {sampler_rows, volume_rows},
     .read = read_layers,
     .write = write_layers},
    {"osg::PointSprite", &dio_point_sprite_type, {sprite_rows}},
    {"osg::TextureCubeMap",
     &dio_cube_map_type,
     {sampler_rows},
     .read = read_cube_map,
     .write = write_cube_map},
    {"osg::TexMat", &dio_tex_matrix_type, {matrix_rows}, .encode = encode_matrix},
    {"osg::TexEnvCombine",
     &dio_tex_env_type,
     {combine_rows},
     .decode = decode_combine,
     .fits = fits_combine},
    {"osg::TexEnv", &dio_tex_env_type, {env_rows}},
    {"osg::TexGen", &dio_tex_gen_type, {gen_rows}},
    {NULL},
};
