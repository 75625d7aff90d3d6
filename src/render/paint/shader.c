#include "render/paint/shader.h"

#include "core/error.h"
#include "src/render/paint/shader-resources.h"

#include <glib/gi18n-lib.h>

#define LOG_SIZE 1024

static const char desktop_header[] = "#version 330 core\n";
static const char es_header[] = "#version 300 es\n"
                                "precision highp float;\n"
                                "precision highp int;\n"
                                "precision highp sampler2D;\n"
                                "precision highp sampler3D;\n"
                                "precision highp sampler2DArray;\n"
                                "precision highp samplerCube;\n";

static gboolean fail(GError **error, const char *log)
{
    return dio_fail(error, DIO_ERROR_UNSUPPORTED, _("The graphics driver refused a shader: %s"),
                    log);
}

static gboolean attach(GLuint program, GLenum stage, const char *defines, const char *const *files,
                       GError **error)
{
    g_autoptr(GString) source = g_string_new(epoxy_is_desktop_gl() ? desktop_header : es_header);
    const GLuint shader = glCreateShader(stage);
    char log[LOG_SIZE] = "";
    GLint compiled = GL_FALSE;

    g_string_append(source,
                    stage == GL_VERTEX_SHADER ? "#define VARYING out\n" : "#define VARYING in\n");
    g_string_append(source, defines);
    for (; *files; files++) {
        g_autofree char *path = g_strconcat("/org/diorama/shaders/", *files, NULL);
        g_autoptr(GBytes) text = g_resource_lookup_data(dio_shaders_get_resource(), path, 0, NULL);
        g_string_append(source, g_bytes_get_data(text, NULL));
    }

    glShaderSource(shader, 1, (const char *const *) &source->str, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || fail(error, log);
}

GLuint dio_shader_link(const char *defines, const char *const *vertex, const char *const *fragment,
                       GError **error)
{
    const GLuint program = glCreateProgram();

    if (attach(program, GL_VERTEX_SHADER, defines, vertex, error) &&
        attach(program, GL_FRAGMENT_SHADER, defines, fragment, error)) {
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
