/* What becomes of a program's sources: its errors, or what it declares and GLSL that the renderer
 * can run. It needs no OpenGL. scene/shader/job.h makes one.
 *
 * It is immutable but for dio_translation_refuse(), and any thread may hold one. */
#pragma once

#include <glib.h>

/* Bytes in all of a program's sources and defines. */
#define DIO_MAX_PROGRAM_BYTES (1u << 20)
/* Numbers in all of its uniforms. */
#define DIO_MAX_UNIFORM_NUMBERS 65536
/* Columns of attributes, and sets of texture coordinates, that it may read in all. */
#define DIO_MAX_PROGRAM_INPUTS 8
/* Seconds that translating it may take. */
#define DIO_TRANSLATION_SECONDS 10

/* The stages that can run, in their order. */
typedef enum {
    DIO_GLSL_VERTEX,
    DIO_GLSL_GEOMETRY,
    DIO_GLSL_FRAGMENT,
    DIO_N_GLSL_STAGES
} DioGlslStage;

typedef enum {
    DIO_GLSL_FLOAT,
    DIO_GLSL_DOUBLE,
    DIO_GLSL_INT,
    DIO_GLSL_UINT,
    DIO_GLSL_BOOL,
    DIO_GLSL_SAMPLER,
} DioGlslScalar;

/* What a geometry shader takes in, or gives out. */
typedef enum {
    DIO_GLSL_POINTS,
    DIO_GLSL_LINES,
    DIO_GLSL_TRIANGLES,
    DIO_GLSL_LINES_ADJACENCY,
    DIO_GLSL_TRIANGLES_ADJACENCY,
} DioGlslPrimitive;

/* What a stage does that decides how it may be drawn. */
typedef enum {
    DIO_GLSL_READS_FOG = 1 << 0,
    DIO_GLSL_READS_UNITS = 1 << 1,  /* their matrices or colours */
    DIO_GLSL_READS_PLANES = 1 << 2, /* of the units' generators */
    /* The model's own space: more than to take a vertex and its normal to the eye's. */
    DIO_GLSL_READS_MODEL = 1 << 3,
    DIO_GLSL_MOVES_VERTICES = 1 << 4, /* gl_Position may be other than the fixed pipeline's */
    DIO_GLSL_CUTS_OUT = 1 << 5,       /* it discards, or writes the depth */
    DIO_GLSL_WRITES_CLIP_VERTEX = 1 << 6,
    DIO_GLSL_WRITES_CLIP_DISTANCE = 1 << 7,
    DIO_GLSL_USES_COLORS = 1 << 8, /* gl_Color and the other colours between the stages */
    DIO_GLSL_READS_MATERIAL = 1 << 9,
    DIO_GLSL_READS_BACK = 1 << 10, /* that side of the material */
} DioGlslTraits;

typedef struct {
    int shader;    /* the index in the Program's `shaders`; -1 if it is the whole program's */
    guint line;    /* from 1; 0 where unknown */
    char *message; /* one line, which names neither */
} DioGlslError;

/* A uniform, or a vertex attribute. A struct is listed as its members, such as "lamps[1].color". */
typedef struct {
    char *name;
    char *type; /* as GLSL spells it, without the array: "vec3", "mat4", "sampler2D" */
    DioGlslScalar scalar;
    guint columns, rows; /* 1 and 3 for a vec3; 1 and 1 for a sampler */
    guint length;        /* of an array; otherwise 0 */
    /* From its initialiser or a sampler's `binding`, column by column; or NULL. There are
     * dio_glsl_variable_count_numbers() of them. */
    double *initial;
    int location;         /* from an attribute's layout qualifier; or -1 */
    gboolean is_used;     /* some stage reads it */
    gboolean is_built_in; /* Diorama supplies it, as it does osg_FrameTime and osg_Vertex */
    char *symbol;         /* its name in the translated text */
} DioGlslVariable;

typedef struct {
    /* In the common subset of OpenGL and OpenGL ES, without a #version; NULL if the program has no
     * such stage. render/paint/shaders/built-ins.glsl says what it needs and defines. */
    char *text;
    char *extensions; /* the #extension lines that go before it */
    DioGlslTraits traits;
    guint8 coordinates; /* a bit for each element of gl_TexCoord that it names */
} DioGlslCode;

typedef struct {
    guint64 serial; /* no other translation has it; never 0 */
    guint n_errors, n_uniforms, n_attributes;
    DioGlslError *errors;
    /* By name; none if there are errors. The fixed pipeline's gl_ names are not among them. */
    DioGlslVariable *uniforms, *attributes;
    DioGlslCode stages[DIO_N_GLSL_STAGES];
    DioGlslTraits traits;           /* of all the stages */
    guint8 uv_sets;                 /* a bit for each gl_MultiTexCoord that it reads */
    DioGlslPrimitive input, output; /* of its geometry stage */
    char *refusal;                  /* private */
} DioTranslation;

DioTranslation *dio_translation_ref(DioTranslation *self);
void dio_translation_unref(DioTranslation *self);

/* Whether it has errors, or the driver has refused it. */
gboolean dio_translation_has_failed(const DioTranslation *self);
/* Whether it has neither errors nor a stage, and so means the fixed pipeline. */
gboolean dio_translation_is_empty(const DioTranslation *self);
/* Borrowed; NULL if it declares none of that name. */
const DioGlslVariable *dio_translation_find_uniform(const DioTranslation *self, const char *name);

/* The same for a Uniform's @name, which may end in the index of an element: "weights[2]". */
const DioGlslVariable *dio_translation_find_element(const DioTranslation *self, const char *name,
                                                    guint *index);

/* For the renderer: the driver would not run it, and said @message. The first message stays. */
void dio_translation_refuse(DioTranslation *self, const char *message);
/* That message, borrowed; or NULL. */
const char *dio_translation_get_refusal(const DioTranslation *self);
/* Grows with each refusal. Nothing in a scene changes with one, so whoever lists problems compares
 * this after drawing. */
guint dio_count_refusals(void);

static inline guint dio_glsl_count_vertices(DioGlslPrimitive primitive)
{
    return primitive == DIO_GLSL_TRIANGLES_ADJACENCY ? 6 : (guint) primitive + 1;
}

static inline guint dio_glsl_variable_count_numbers(const DioGlslVariable *self)
{
    return self->columns * self->rows * MAX(self->length, 1);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioTranslation, dio_translation_unref)
