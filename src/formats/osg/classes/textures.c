/* The state attributes that belong to a texture unit. */
#include "scene/state/textures.h"
#include "formats/osg/classes/picture.h"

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
    dio_osg_write_picture(export, job, "Image", "image", self->file, self->data);
}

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

const DioOsgMapping dio_osg_texture_mappings[] = {
    {"osg::Texture2D",
     &dio_texture_type,
     {sampler_rows},
     .read = read_texture,
     .write = write_texture},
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
