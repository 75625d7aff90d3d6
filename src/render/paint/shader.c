#include "render/paint/shader.h"

#include "core/error.h"
#include "src/render/paint/shader-resources.h"

#include <glib/gi18n-lib.h>

#define LOG_SIZE 1024
#define DESKTOP_VERSION 330
#define ES_VERSION 300
#define ES_GEOMETRY_VERSION 320

static const char es_header[] = "precision highp float;\n"
                                "precision highp int;\n"
                                "precision highp sampler2D;\n"
                                "precision highp sampler2DShadow;\n"
                                "precision highp sampler3D;\n"
                                "precision highp sampler2DArray;\n"
                                "precision highp samplerCube;\n"
                                "#define noperspective\n";

static const GLenum kinds[DIO_N_GLSL_STAGES] = {GL_VERTEX_SHADER, GL_GEOMETRY_SHADER,
                                                GL_FRAGMENT_SHADER};

static gboolean fail(GError **error, char *log)
{
    return dio_fail(error, DIO_ERROR_UNSUPPORTED, _("The graphics driver refused a shader: %s"),
                    g_strstrip(g_strdelimit(log, "\n", ' ')));
}

void dio_shader_define(GString *out, const char *name, int value)
{
    g_string_append_printf(out, "#define %s %d\n", name, value);
}

static void append_header(GString *out, int version, DioGlslStage stage, const DioGlslCode *code)
{
    const gboolean is_es = !epoxy_is_desktop_gl();

    g_string_append_printf(out, "#version %d %s\n%s", version, is_es ? "es" : "core",
                           code ? code->extensions : "");
    if (is_es && stage == DIO_GLSL_GEOMETRY)
        g_string_append(out, "#extension GL_EXT_geometry_point_size : enable\n");
    if (is_es)
        g_string_append(out, es_header);
    dio_shader_define(out, "STAGE_VERTEX", DIO_GLSL_VERTEX);
    dio_shader_define(out, "STAGE_GEOMETRY", DIO_GLSL_GEOMETRY);
    dio_shader_define(out, "STAGE_FRAGMENT", DIO_GLSL_FRAGMENT);
    dio_shader_define(out, "STAGE", stage);
}

static void append_file(GString *out, const char *name)
{
    g_autofree char *path = g_strconcat("/org/diorama/shaders/", name, NULL);
    g_autoptr(GBytes) text = g_resource_lookup_data(dio_shaders_get_resource(), path, 0, NULL);

    g_string_append(out, g_bytes_get_data(text, NULL));
}

static gboolean attach(GLuint program, int version, const char *defines, const DioShaderText *texts,
                       DioGlslStage stage, GError **error)
{
    static const char *const mains[DIO_N_GLSL_STAGES] = {"user.vert", "user.geom", "user.frag"};
    const DioShaderText *text = &texts[stage];
    /* Before a geometry stage, the fragment stage's inputs are not declared. */
    const gboolean is_early = stage == DIO_GLSL_VERTEX && texts[DIO_GLSL_GEOMETRY].files;
    g_autoptr(GString) source = g_string_new(NULL);
    const GLuint shader = glCreateShader(kinds[stage]);
    char log[LOG_SIZE] = "";
    GLint compiled = GL_FALSE;

    append_header(source, version, stage, text->user);
    g_string_append_printf(source, "#define VARYING %s\n#define LEADS_TO_GEOMETRY %d\n%s",
                           stage == DIO_GLSL_FRAGMENT ? "in" : "out", is_early, defines);
    for (const char *const *file = text->files; *file; file++)
        append_file(source, *file);
    if (text->user) {
        append_file(source, "built-ins.glsl");
        append_file(source, "sampler-kinds.glsl");
        g_string_append(source, text->user->text);
        append_file(source, mains[stage]);
    }

    glShaderSource(shader, 1, (const char *const *) &source->str, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || fail(error, log);
}

static GLuint link_as(int version, const char *defines, const DioShaderText *texts, GError **error)
{
    const GLuint program = glCreateProgram();
    gboolean compiled = TRUE;

    for (DioGlslStage stage = 0; stage < DIO_N_GLSL_STAGES && compiled; stage++)
        compiled = !texts[stage].files || attach(program, version, defines, texts, stage, error);
    if (compiled) {
        char log[LOG_SIZE] = "";
        GLint linked = GL_FALSE;

        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        if (linked)
            return program;
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        fail(error, log);
    }
    glDeleteProgram(program);
    return 0;
}

GLuint dio_shader_link_stages(const char *defines, const DioShaderText texts[DIO_N_GLSL_STAGES],
                              GError **error)
{
    const int newest = epoxy_glsl_version();
    const int least = epoxy_is_desktop_gl()            ? DESKTOP_VERSION
                      : texts[DIO_GLSL_GEOMETRY].files ? ES_GEOMETRY_VERSION
                                                       : ES_VERSION;
    /* A user's shader may need more than the common subset. */
    const gboolean tries_again =
        newest > least && (texts[DIO_GLSL_VERTEX].user || texts[DIO_GLSL_FRAGMENT].user);

    if (least == ES_GEOMETRY_VERSION && newest < least) {
        dio_fail(error, DIO_ERROR_UNSUPPORTED, _("The graphics driver has no geometry shaders"));
        return 0;
    }

    const GLuint program = link_as(least, defines, texts, tries_again ? NULL : error);
    return program || !tries_again ? program : link_as(newest, defines, texts, error);
}

GLuint dio_shader_link(const char *defines, const char *const *vertex, const char *const *fragment,
                       GError **error)
{
    const DioShaderText texts[DIO_N_GLSL_STAGES] = {
        [DIO_GLSL_VERTEX] = {vertex}, [DIO_GLSL_FRAGMENT] = {fragment}};

    return dio_shader_link_stages(defines, texts, error);
}

void dio_shader_fill_block(GLuint *buffer, GLuint index, gconstpointer data, gsize size)
{
    if (!*buffer)
        glGenBuffers(1, buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, index, *buffer);
    glBufferData(GL_UNIFORM_BUFFER, (GLsizeiptr) size, data, GL_STREAM_DRAW);
}

GLuint dio_shader_link_screen(const char *fragment, GError **error)
{
    return dio_shader_link("", (const char *const[]){"screen.vert", NULL},
                           (const char *const[]){fragment, NULL}, error);
}
