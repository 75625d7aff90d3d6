/* Users' programs and what they read, as state. Uniforms and defines are inherited by their names.
 */
#pragma once

#include "scene/shader/translation.h"
#include "scene/state/state.h"

typedef enum {
    DIO_STAGE_VERTEX,
    DIO_STAGE_FRAGMENT,
    DIO_STAGE_GEOMETRY,
    DIO_STAGE_TESS_CONTROL,
    DIO_STAGE_TESS_EVALUATION,
    DIO_STAGE_COMPUTE,
} DioShaderStage;

typedef struct {
    DioObject object;
    gint32 stage; /* DioShaderStage */
    char *source; /* goes before `file` unless it is empty */
    char *file;
} DioShader;

extern const DioChoice dio_shader_stage_choices[];
/* Its items are strings. */
extern const struct DioResourceKind dio_shader_text_kind;

/* Its source, or what its file held when the scene last loaded that. Borrowed, and never NULL: it
 * is empty, with @error set, if the file failed to load. */
const char *dio_shader_get_text(const DioShader *self, GError **error);

typedef enum {
    DIO_GEOMETRY_POINTS,
    DIO_GEOMETRY_LINES,
    DIO_GEOMETRY_TRIANGLES,
    DIO_GEOMETRY_LINES_ADJACENCY,
    DIO_GEOMETRY_TRIANGLES_ADJACENCY,
} DioGeometryPrimitive;

/* One without shaders is the fixed pipeline. */
typedef struct {
    DioObject object;
    DioLinks shaders;
    GBytes *bindings; /* "name=location" strings, for vertex attributes */
    /* For a geometry shader that does not say; lines and triangles come out as strips. */
    gint32 geometry_input, geometry_output; /* DioGeometryPrimitive */
    gint32 geometry_vertices;
    double time; /* the scene's, so that the picture changes with it where a shader reads it */
} DioUserProgram;

/* The location that its `bindings` give the attribute @name; or -1. */
int dio_user_program_find_binding(const DioUserProgram *self, const char *name);

typedef enum {
    DIO_UNIFORM_FLOAT,
    DIO_UNIFORM_VEC2,
    DIO_UNIFORM_VEC3,
    DIO_UNIFORM_VEC4,
    DIO_UNIFORM_COLOR, /* a vec4 that is edited as a colour */
    DIO_UNIFORM_INT,
    DIO_UNIFORM_IVEC2,
    DIO_UNIFORM_IVEC3,
    DIO_UNIFORM_IVEC4,
    DIO_UNIFORM_UINT,
    DIO_UNIFORM_UVEC2,
    DIO_UNIFORM_UVEC3,
    DIO_UNIFORM_UVEC4,
    DIO_UNIFORM_BOOL,
    DIO_UNIFORM_BVEC2,
    DIO_UNIFORM_BVEC3,
    DIO_UNIFORM_BVEC4,
    DIO_UNIFORM_MAT2,
    DIO_UNIFORM_MAT3,
    DIO_UNIFORM_MAT4,
    DIO_UNIFORM_MAT2X3,
    DIO_UNIFORM_MAT2X4,
    DIO_UNIFORM_MAT3X2,
    DIO_UNIFORM_MAT3X4,
    DIO_UNIFORM_MAT4X2,
    DIO_UNIFORM_MAT4X3,
    DIO_UNIFORM_SAMPLER, /* of any kind: the value is a texture unit */
} DioUniformType;

/* Their names are GLSL's, but for "color" and "sampler". */
extern const DioChoice dio_uniform_type_choices[];

/* A small matrix is the first columns and rows of a DioMat4. */
typedef struct {
    DioObject object;
    gint32 type; /* DioUniformType */
    DioValue value;
    DioVariantArray elements; /* of an array, in place of `value` */
} DioUniform;

/* A scalar or a vector has one column. */
void dio_uniform_type_get_shape(DioUniformType type, guint *columns, guint *rows);
/* Whether OpenGL would take its value for @variable. If not, that stays as if nothing set it. */
gboolean dio_uniform_fits(const DioUniform *self, const DioGlslVariable *variable);
/* How many values it has: its elements, or else one. */
guint dio_uniform_count_values(const DioUniform *self);
/* One number of value @index; 0 outside its shape. */
double dio_uniform_get_number(const DioUniform *self, guint index, guint column, guint row);

typedef struct {
    DioObject object;
    gboolean on;
    char *value;
} DioDefine;

extern const DioType dio_shader_type, dio_program_type, dio_uniform_type, dio_define_type;

void dio_shader_register_types(void);

/* For the types that are inherited by name: their `get_name` and `changed`. */
const char *dio_variable_get_name(const DioObject *self);
void dio_variable_changed(DioObject *self, const DioField *field);
