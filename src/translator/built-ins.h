/* The names of OpenGL's fixed pipeline and of OpenSceneGraph, which the renderer supplies. Each
 * gl_Name becomes dio_Name, which render/paint/shaders/built-ins.glsl defines. */
#pragma once

#include "scene/shader/translation.h"

#define DIO_GL_PREFIX "gl_"
#define DIO_OWN_PREFIX "dio_"

typedef struct {
    const char *name; /* after the prefix */
    const char *type; /* NULL if it is a type itself */
    guint length;     /* of an array, or 0 */
    /* A bit for each DioGlslStage that may only read it, and for each that may write it too. */
    guint8 readers, writers;
    DioGlslTraits traits;
    gboolean is_per_vertex; /* a geometry stage has one for each vertex, as dio_NameIn */
} DioGlslBuiltIn;

/* The declarations of the types among them, on one line. */
extern const char dio_glsl_built_in_types[];

/* By the @length bytes of its name; or NULL. With @is_input, the name may end in "In", and
 * *@is_input says if it does. */
const DioGlslBuiltIn *dio_glsl_built_in_find(const char *name, gsize length, gboolean *is_input);

/* The built-in for one of OpenSceneGraph's uniforms or attributes, such as osg_FrameTime; or NULL.
 */
const DioGlslBuiltIn *dio_glsl_built_in_find_osg(const char *name);
