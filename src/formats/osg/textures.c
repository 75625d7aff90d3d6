/* The state attributes that belong to a texture unit. */
#include "formats/osg/picture.h"
#include "formats/osg/reader.h"
#include "formats/osg/stand-ins.h"

#include <glib/gi18n-lib.h>

#define WRAP_WORDS "REPEAT MIRROR,MIRRORED_REPEAT CLAMP_TO_EDGE CLAMP_TO_BORDER CLAMP"
#define FILTER_WORDS                                                                               \
    "NEAREST LINEAR,ANISOTROPIC NEAREST_MIPMAP_NEAREST LINEAR_MIPMAP_NEAREST "                     \
    "NEAREST_MIPMAP_LINEAR LINEAR_MIPMAP_LINEAR"
#define MAG_FILTER_WORDS                                                                           \
    "NEAREST,NEAREST_MIPMAP_NEAREST,NEAREST_MIPMAP_LINEAR "                                        \
    "LINEAR,ANISOTROPIC,LINEAR_MIPMAP_NEAREST,LINEAR_MIPMAP_LINEAR"
#define FACE_WORDS "POSITIVE_X,0 NEGATIVE_X,1 POSITIVE_Y,2 NEGATIVE_Y,3 POSITIVE_Z,4 NEGATIVE_Z,5"
#define COMBINE_WORDS "REPLACE MODULATE ADD ADD_SIGNED INTERPOLATE SUBTRACT DOT3_RGB DOT3_RGBA"
#define SOURCE_WORDS                                                                               \
    "TEXTURE CONSTANT PRIMARY_COLOR PREVIOUS TEXTURE0 TEXTURE1 TEXTURE2 TEXTURE3 TEXTURE4 "        \
    "TEXTURE5 TEXTURE6 TEXTURE7"
#define OPERAND_WORDS "SRC_COLOR ONE_MINUS_SRC_COLOR SRC_ALPHA ONE_MINUS_SRC_ALPHA"
#define SAMPLER_DEFAULTS                                                                           \
    "wrap_s CLAMP wrap_t CLAMP min_filter LINEAR_MIPMAP_LINEAR mag_filter LINEAR "                 \
    "maxAnisotropy 1 borderColor 0 0 0 0"

static void skip_attachment(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    dio_osg_enter(reader);
}

const DioOsgRow dio_osg_sampler_rows[] = {
    {{"wrap_s", "WRAP_S"}, "wrap-s", .words = {WRAP_WORDS}},
    {{"wrap_t", "WRAP_T"}, "wrap-t", .words = {WRAP_WORDS}},
    {{"wrap_r", "WRAP_R"}, .usual = "CLAMP"},
    {{"min_filter", "MIN_FILTER"}, "min-filter", .words = {FILTER_WORDS}},
    {{"mag_filter", "MAG_FILTER"}, "mag-filter", .words = {MAG_FILTER_WORDS}},
    {{"maxAnisotropy", "MaxAnisotropy"}, "anisotropy", .usual = "1"},
    {{"useHardwareMipMapGeneration", "UseHardwareMipMapGeneration"}},
    {{"unRefImageDataAfterApply", "UnRefImageDataAfterApply"}, .usual = "FALSE"},
    {.kept = "ClientStorageHint"},
    {{"resizeNonPowerOfTwo", "ResizeNonPowerOfTwoHint"}, .usual = "TRUE"},
    {{"borderColor", "BorderColor"}, "border", .usual = "0 0 0 0"},
    {{"borderWidth", "BorderWidth"}, .usual = "0"},
    {{"internalFormatMode", "InternalFormatMode"}, .usual = "USE_IMAGE_DATA_FORMAT"},
    {.kept = "InternalFormat SourceFormat SourceType"},
    {{"shadowComparison", "ShadowComparison"}, .usual = "FALSE"},
    {{"shadowCompareFunc"}, .usual = "GL_LEQUAL"},
    {{"shadowTextureMode"}, .usual = "GL_LUMINANCE"},
    {{"subloadMode"}, .usual = "OFF"},
    {.kept = "ShadowCompareFunc ShadowTextureMode ShadowAmbient"},
    {{NULL, "ImageAttachment"}, .read = skip_attachment},
    {{NULL, "Swizzle"}, .usual = "RGBA"},
    {.kept = "MinLOD MaxLOD LODBias"},
    {{NULL}},
};

/* Reads the value of an image in either syntax. Sets @data to its pixels, borrowed, if it has any.
 */
static const char *read_picture(DioOsgReader *reader, GBytes **data)
{
    if (reader->syntax == DIO_OSG) {
        g_autofree char *name = dio_osg_read_string(reader);
        return dio_osg_find_file(reader, name);
    }
    if (!dio_osg_enter(reader))
        return "";

    const DioTexture *image = dio_osg_read_image(reader);
    dio_osg_leave(reader);
    *data = image->data;
    return image->file;
}

static void read_image(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    GBytes *data = NULL;

    dio_object_set_named(frame->item.object, "file", &DIO_VALUE_FILE(read_picture(reader, &data)));
    dio_object_set_named(frame->item.object, "data", &DIO_VALUE_ARRAY(BYTE, data));
}

static void begin_image(DioOsgWriter *writer, const DioOsgRow *row)
{
    dio_osg_put_line(writer, row->keys[DIO_OSGT]);
    dio_osg_put_word(writer, "TRUE");
    dio_osg_put_open(writer);
}

static void write_image(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    DioTexture *self = (DioTexture *) job->object;
    const gboolean has_file = self->file && *self->file;

    if (writer->syntax == DIO_OSGT && (has_file || self->data)) {
        begin_image(writer, row);
        dio_osg_write_image(writer, self);
        dio_osg_put_close(writer);
        return;
    }
    if (has_file) {
        dio_osg_put_line(writer, "file");
        dio_osg_put_path(writer, self->file);
    }
    if (self->data)
        dio_osg_lose(writer, self, _(".osg cannot hold an embedded picture; .osgt can"));
}

static void read_face(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    const int face =
        reader->syntax == DIO_OSG ? dio_osg_read_choice(reader, FACE_WORDS) : row->argument;
    GBytes *data = NULL;
    const char *path = read_picture(reader, &data);

    /* A cube map here has only files. */
    frame->declined |= data && !(path && g_file_test(path, G_FILE_TEST_IS_REGULAR));
    if (face >= 0)
        dio_object_set(frame->item.object, &dio_cube_map_type.fields[face], &DIO_VALUE_FILE(path));
}

static void write_face(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const char *path = ((DioCubeMap *) job->object)->files[row->argument];

    if (!path || !*path)
        return;
    if (writer->syntax == DIO_OSGT) {
        begin_image(writer, row);
        dio_osg_write_image_file(writer, path);
        dio_osg_put_close(writer);
    } else {
        dio_osg_put_line(writer, "image");
        dio_osg_put_choice(writer, FACE_WORDS, row->argument);
        dio_osg_put_path(writer, path);
    }
}

static const DioOsgRow texture_rows[] = {
    {{"file", "Image"}, .read = read_image, .write = write_image}, {{NULL}}};

static const DioOsgRow cube_rows[] = {
    {{"image", "PosX"}, .read = read_face, .write = write_face, .argument = 0},
    {{NULL, "NegX"}, .read = read_face, .write = write_face, .argument = 1},
    {{NULL, "PosY"}, .read = read_face, .write = write_face, .argument = 2},
    {{NULL, "NegY"}, .read = read_face, .write = write_face, .argument = 3},
    {{NULL, "PosZ"}, .read = read_face, .write = write_face, .argument = 4},
    {{NULL, "NegZ"}, .read = read_face, .write = write_face, .argument = 5},
    {{NULL}},
};

/* .osg has the bare numbers. */
static gboolean read_bare_matrix(DioOsgReader *reader, DioOsgFrame *frame)
{
    if (!dio_osg_lexer_is_numeric(&reader->lexer))
        return FALSE;
    dio_osg_read_numbers(reader, ((DioTexMatrix *) frame->item.object)->matrix.m, 16);
    return TRUE;
}

static void write_matrix(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    DioMat4 matrix;

    dio_tex_matrix_get((DioTexMatrix *) job->object, &matrix);
    if (writer->syntax == DIO_OSGT) {
        dio_osg_put_line(writer, "Matrix");
        dio_osg_put_matrix(writer, &matrix);
    }
    for (gsize i = 0; writer->syntax == DIO_OSG && i < 16; i += 4) {
        dio_osg_put_line(writer, "");
        dio_osg_put_numbers(writer, &matrix.m[i], 4);
    }
}

static const DioOsgRow matrix_rows[] = {{{NULL, "Matrix"}, "matrix", .write = write_matrix},
                                        {{NULL}}};

static const DioOsgRow env_rows[] = {
    {{"mode", "Mode"}, "mode", .words = {"MODULATE REPLACE DECAL BLEND ADD"}},
    {{"color", "Color"}, "color", .usual = "0 0 0 0"},
    {{NULL}},
};

static const DioOsgRow combine_rows[] = {
    {{"combine_RGB", "Combine_RGB"}, "rgb-function", .words = {COMBINE_WORDS}},
    {{"combine_Alpha", "Combine_Alpha"}, "alpha-function", .words = {COMBINE_WORDS}},
    {{"source0_RGB", "Source0_RGB"}, "rgb-source0", .words = {SOURCE_WORDS}},
    {{"source1_RGB", "Source1_RGB"}, "rgb-source1", .words = {SOURCE_WORDS}},
    {{"source2_RGB", "Source2_RGB"}, "rgb-source2", .words = {SOURCE_WORDS}},
    {{"source0_Alpha", "Source0_Alpha"}, "alpha-source0", .words = {SOURCE_WORDS}},
    {{"source1_Alpha", "Source1_Alpha"}, "alpha-source1", .words = {SOURCE_WORDS}},
    {{"source2_Alpha", "Source2_Alpha"}, "alpha-source2", .words = {SOURCE_WORDS}},
    {{"operand0_RGB", "Operand0_RGB"}, "rgb-operand0", .words = {OPERAND_WORDS}},
    {{"operand1_RGB", "Operand1_RGB"}, "rgb-operand1", .words = {OPERAND_WORDS}},
    {{"operand2_RGB", "Operand2_RGB"}, "rgb-operand2", .words = {OPERAND_WORDS}},
    {{"operand0_Alpha", "Operand0_Alpha"}, "alpha-operand0", .words = {OPERAND_WORDS}},
    {{"operand1_Alpha", "Operand1_Alpha"}, "alpha-operand1", .words = {OPERAND_WORDS}},
    {{"operand2_Alpha", "Operand2_Alpha"}, "alpha-operand2", .words = {OPERAND_WORDS}},
    {{"scale_RGB", "Scale_RGB"}, "rgb-scale"},
    {{"scale_Alpha", "Scale_Alpha"}, "alpha-scale"},
    {{"constantColor", "ConstantColor"}, "color"},
    {{NULL}},
};

static gboolean fits_combine(DioOsgWriter *writer, DioObject *object)
{
    return ((DioTexEnv *) object)->mode == DIO_ENV_COMBINE;
}

static void finish_combine(DioOsgReader *reader, DioOsgFrame *frame)
{
    ((DioTexEnv *) frame->item.object)->mode = DIO_ENV_COMBINE;
}

static const DioOsgRow gen_rows[] = {
    {{"mode", "Mode"},
     "mode",
     .words = {"OBJECT_LINEAR EYE_LINEAR SPHERE_MAP NORMAL_MAP REFLECTION_MAP"}},
    {{"plane_s", "PlaneS"}, "plane-s"},
    {{"plane_t", "PlaneT"}, "plane-t"},
    {{"plane_r", "PlaneR"}, "plane-r"},
    {{"plane_q", "PlaneQ"}, "plane-q"},
    {{NULL}},
};

#define PER_UNIT(name, type, ...)                                                                  \
    name, DIO_ROLE_ATTRIBUTE, &dio_##type##_type, {DIO_OSG_ATTRIBUTE_ROWS, __VA_ARGS__},           \
        .flags = DIO_CLASS_PER_UNIT

const DioOsgClass dio_osg_texture_classes[] = {
    {PER_UNIT("Texture2D Texture", texture, dio_osg_sampler_rows, texture_rows),
     .defaults = SAMPLER_DEFAULTS},
    {PER_UNIT("TextureCubeMap", cube_map, dio_osg_sampler_rows, cube_rows),
     .defaults = SAMPLER_DEFAULTS},
    {PER_UNIT("TexMat", tex_matrix, matrix_rows), .read_other = read_bare_matrix},
    {PER_UNIT("TexEnvCombine", tex_env, combine_rows),
     .defaults =
         "combine_RGB MODULATE combine_Alpha MODULATE source0_RGB TEXTURE source1_RGB PREVIOUS "
         "source2_RGB CONSTANT source0_Alpha TEXTURE source1_Alpha PREVIOUS "
         "source2_Alpha CONSTANT operand0_RGB SRC_COLOR operand1_RGB SRC_COLOR "
         "operand2_RGB SRC_ALPHA operand0_Alpha SRC_ALPHA operand1_Alpha SRC_ALPHA "
         "operand2_Alpha SRC_ALPHA constantColor 0 0 0 0",
     .finish = finish_combine, .fits = fits_combine},
    {PER_UNIT("TexEnv", tex_env, env_rows), .defaults = "mode MODULATE color 0 0 0 0"},
    {PER_UNIT("TexGen", tex_gen, gen_rows),
     .defaults =
         "mode OBJECT_LINEAR plane_s 1 0 0 0 plane_t 0 1 0 0 plane_r 0 0 1 0 plane_q 0 0 0 1"},
    {NULL},
};
