#include "render/paint/user-program.h"

#include "render/paint/programs.h"
#include "render/paint/shader.h"

/* One column of one of the program's attributes. */
typedef struct {
    const DioGlslVariable *variable; /* NULL where the location is not taken for one */
    guint column;
} Column;

struct DioUserInputs {
    DioTranslation *translation;
    Column columns[DIO_N_UNITS];
    GLint *locations; /* of each of its uniforms */
    GLint clip_planes;
    DioProgramNumber *numbers; /* as they were last set; NULL before that */
};

/* The user's attributes take the locations of the texture coordinates that it does not read, since
 * a driver need have no others. The translator has made sure that there are enough. */
static void place_attributes(const DioUserFeatures *user, Column out[DIO_N_UNITS])
{
    const DioTranslation *translation = user->translation;
    guint slot = 0;

    for (guint i = 0; dio_user_features_run(user, DIO_GLSL_VERTEX) && i < translation->n_attributes;
         i++) {
        const DioGlslVariable *variable = &translation->attributes[i];
        if (!dio_glsl_variable_is_fed(variable) || i + 1 == user->position)
            continue;
        for (guint column = 0; column < variable->columns; column++) {
            while (slot < DIO_N_UNITS && translation->uv_sets >> slot & 1)
                slot++;
            if (slot < DIO_N_UNITS)
                out[slot++] = (Column){variable, column};
        }
    }
}

static void define_attributes(GString *out, const DioUserFeatures *user)
{
    const DioTranslation *translation = user->translation;
    g_autoptr(GString) read = g_string_new("#define READ_ATTRIBUTES");
    Column columns[DIO_N_UNITS] = {0};

    place_attributes(user, columns);
    g_string_append(out, "#define USER_INPUTS");
    for (guint i = 0; i < DIO_N_UNITS; i++) {
        const DioGlslVariable *variable = columns[i].variable;

        if (variable || translation->uv_sets >> i & 1)
            g_string_append_printf(out, " layout(location = %u) in vec4 a_uv%u;",
                                   DIO_ATTRIBUTE_UV0 + i, i);
        if (variable && variable->columns > 1)
            g_string_append_printf(read, " %s[%u] = vec%u(a_uv%u);", variable->symbol,
                                   columns[i].column, variable->rows, i);
        else if (variable)
            g_string_append_printf(read, " %s = %s(a_uv%u);", variable->symbol, variable->type, i);
    }
    if (user->position) {
        const DioGlslVariable *variable = &translation->attributes[user->position - 1];
        g_string_append_printf(read, " %s = %s(dio_Vertex);", variable->symbol, variable->type);
    }
    g_string_append_printf(out, "\n%s\n", read->str);
}

static DioGlslTraits get_traits(const DioUserFeatures *user, DioGlslStage stage)
{
    return dio_user_features_run(user, stage) ? user->translation->stages[stage].traits : 0;
}

void dio_user_define(GString *out, const DioUserFeatures *user)
{
    const gboolean has_geometry = dio_user_features_run(user, DIO_GLSL_GEOMETRY);
    const DioGlslTraits last = get_traits(user, has_geometry ? DIO_GLSL_GEOMETRY : DIO_GLSL_VERTEX);

    dio_shader_define(out, "USER_VERTEX", dio_user_features_run(user, DIO_GLSL_VERTEX));
    dio_shader_define(out, "USER_GEOMETRY", has_geometry);
    dio_shader_define(out, "USER_FRAGMENT", dio_user_features_run(user, DIO_GLSL_FRAGMENT));
    dio_shader_define(out, "DISTANCES", user->distances);
    dio_shader_define(out, "PASSES_MODEL",
                      (get_traits(user, DIO_GLSL_FRAGMENT) & DIO_GLSL_READS_MODEL) != 0);
    if (!user->stages)
        return;

    const DioTranslation *translation = user->translation;
    dio_shader_define(out, "WRITES_CLIP_VERTEX", (last & DIO_GLSL_WRITES_CLIP_VERTEX) != 0);
    dio_shader_define(out, "MOVES_VERTICES", (last & DIO_GLSL_MOVES_VERTICES) != 0);
    dio_shader_define(out, "SPRITES_RISE", user->sprites_rise);
    dio_shader_define(out, "FOG_VALUE", user->fog_value);
    dio_shader_define(out, "N_CORNERS", (int) dio_glsl_count_vertices(translation->input));
    dio_shader_define(out, "N_CORNER_COORDINATES",
                      (int) g_bit_storage(translation->stages[DIO_GLSL_VERTEX].coordinates | 1));
    define_attributes(out, user);
}

DioUserInputs *dio_user_inputs_new(const DioUserFeatures *user, GLuint name)
{
    DioUserInputs *self = g_new0(DioUserInputs, 1);
    DioTranslation *translation = self->translation = dio_translation_ref(user->translation);

    place_attributes(user, self->columns);
    self->locations = g_new(GLint, translation->n_uniforms);
    for (guint i = 0; i < translation->n_uniforms; i++)
        self->locations[i] = name && dio_glsl_variable_is_fed(&translation->uniforms[i])
                                 ? glGetUniformLocation(name, translation->uniforms[i].symbol)
                                 : -1;
    self->clip_planes = name ? glGetUniformLocation(name, "dio_ClipPlane") : -1;
    return self;
}

void dio_user_inputs_free(DioUserInputs *self)
{
    dio_translation_unref(self->translation);
    g_free(self->locations);
    g_free(self->numbers);
    g_free(self);
}

static void set_doubles(const DioGlslVariable *variable, GLint location, GLsizei count,
                        const DioProgramNumber *numbers)
{
    const PFNGLUNIFORM1DVPROC vectors[] = {glUniform1dv, glUniform2dv, glUniform3dv, glUniform4dv};
    const PFNGLUNIFORMMATRIX2DVPROC matrices[3][3] = {
        {glUniformMatrix2dv, glUniformMatrix2x3dv, glUniformMatrix2x4dv},
        {glUniformMatrix3x2dv, glUniformMatrix3dv, glUniformMatrix3x4dv},
        {glUniformMatrix4x2dv, glUniformMatrix4x3dv, glUniformMatrix4dv},
    };
    g_autofree double *doubles = g_new(double, dio_glsl_variable_count_numbers(variable));

    for (guint i = 0; i < dio_glsl_variable_count_numbers(variable); i++)
        doubles[i] = numbers[i].real;
    if (variable->columns > 1)
        matrices[variable->columns - 2][variable->rows - 2](location, count, GL_FALSE, doubles);
    else
        vectors[variable->rows - 1](location, count, doubles);
}

/* Samplers of two kinds may not share a unit, so each kind has an empty one of its own. */
static void set_samplers(GLint location, GLsizei count, const DioProgramNumber *numbers)
{
    g_autofree GLint *units = g_new(GLint, count);

    for (GLsizei i = 0; i < count; i++)
        units[i] =
            numbers[i].whole >= 0 ? numbers[i].whole : DIO_TEXTURE_NONE - 1 - numbers[i].whole;
    glUniform1iv(location, count, units);
}

static void set_uniform(const DioGlslVariable *variable, GLint location,
                        const DioProgramNumber *numbers)
{
    const PFNGLUNIFORM1FVPROC floats[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
    const PFNGLUNIFORM1IVPROC ints[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
    const PFNGLUNIFORM1UIVPROC uints[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv,
                                          glUniform4uiv};
    const PFNGLUNIFORMMATRIX2FVPROC matrices[3][3] = {
        {glUniformMatrix2fv, glUniformMatrix2x3fv, glUniformMatrix2x4fv},
        {glUniformMatrix3x2fv, glUniformMatrix3fv, glUniformMatrix3x4fv},
        {glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv},
    };
    const GLsizei count = (GLsizei) MAX(variable->length, 1);
    const guint row = variable->rows - 1;

    if (variable->scalar == DIO_GLSL_DOUBLE)
        set_doubles(variable, location, count, numbers);
    else if (variable->scalar == DIO_GLSL_SAMPLER)
        set_samplers(location, count, numbers);
    else if (variable->columns > 1)
        matrices[variable->columns - 2][row - 1](location, count, GL_FALSE, &numbers->real);
    else if (variable->scalar == DIO_GLSL_FLOAT)
        floats[row](location, count, &numbers->real);
    else if (variable->scalar == DIO_GLSL_UINT)
        uints[row](location, count, (const GLuint *) &numbers->whole);
    else
        ints[row](location, count, &numbers->whole);
}

void dio_user_inputs_set_uniforms(DioUserInputs *self, const DioSharedLook *look)
{
    const DioTranslation *translation = self->translation;
    const DioProgramNumber *numbers = dio_shared_look_get_numbers(look);
    gsize at = translation->n_attributes;

    for (guint i = 0; i < translation->n_uniforms; i++) {
        const DioGlslVariable *variable = &translation->uniforms[i];
        const gsize count =
            dio_glsl_variable_is_fed(variable) ? dio_glsl_variable_count_numbers(variable) : 0;

        if (self->locations[i] >= 0 && (!self->numbers || memcmp(&self->numbers[at], &numbers[at],
                                                                 count * sizeof *numbers) != 0))
            set_uniform(variable, self->locations[i], &numbers[at]);
        at += count;
    }
    if (!self->numbers)
        self->numbers = g_new(DioProgramNumber, MAX(at, 1));
    memcpy(self->numbers, numbers, at * sizeof *numbers);
}

void dio_user_inputs_set_planes(const DioUserInputs *self, const float planes[][4])
{
    if (self->clip_planes >= 0)
        glUniform4fv(self->clip_planes, DIO_N_CLIP_PLANES, planes[0]);
}

static int find_attribute(const GArray *attributes, int location, const char *name)
{
    int named = -1;

    for (int i = 0; attributes && i < (int) attributes->len; i++) {
        const DioSurfaceAttribute *one = &g_array_index(attributes, DioSurfaceAttribute, i);
        if (location >= 0 && one->location == location)
            return i;
        if (name && named < 0 && g_strcmp0(one->name, name) == 0)
            named = i;
    }
    return named;
}

guint dio_user_inputs_match(const DioUserInputs *self, const DioSharedLook *look,
                            const DioSurface *surface, int out[DIO_N_UNITS])
{
    const DioProgramNumber *locations = dio_shared_look_get_numbers(look);
    guint taken = 0;

    for (guint i = 0; i < DIO_N_UNITS; i++) {
        const Column *column = &self->columns[i];
        if (!column->variable)
            continue;
        const int location = locations[column->variable - self->translation->attributes].whole;
        out[i] =
            find_attribute(surface->attributes,
                           location >= 0 ? MIN(location, G_MAXINT16) + (int) column->column : -1,
                           column->column == 0 ? column->variable->name : NULL);
        taken |= 1u << i;
    }
    return taken;
}
