/* Turns what assimp has read into a scene. Everything is converted to Z-up and metres by itself, so
 * no Transform is added for that. */
#pragma once

#include "scene/nodes/transform.h"
#include "scene/scene.h"

#include <assimp/cfileio.h>
#include <assimp/scene.h>

typedef struct {
    const char *path;
    const char *extension;    /* in lower case */
    GString *parts, *remarks; /* as DIO_HELPER_MODEL has them */
    char *missing;            /* a file that was sought in vain, since the last that was found */

    gboolean is_from_blender; /* whose colours are linear, and whose shininess is its own */
    const struct aiScene *source;
    DioScene *scene;
    /* From the file's space to Diorama's: `turn`, which only swaps and negates axes, times `unit`.
     */
    DioMat4 turn;
    double unit;

    /* All borrowed from the graph. */
    gpointer *materials, *geometry;
    GHashTable *shapes;     /* by the GBytes of their meshes' numbers */
    GHashTable *textures;   /* by name and wrapping */
    GHashTable *transforms; /* by name */
} DioModel;

/* Appends the project to @out. The message names no file. */
gboolean dio_model_convert(const char *path, GString *out, GString *parts, GString *remarks,
                           GError **error);

/* Adds @text to `parts` or `remarks`, unless it is there. */
void dio_model_list(GString *list, const char *text);
void dio_model_remark(DioModel *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* In the scene's graph. @name may be NULL. Borrowed. */
gpointer dio_model_create(DioModel *self, const DioType *type, const struct aiString *name);
/* A matrix between two of the file's spaces, as one between Diorama's. */
void dio_model_convert_matrix(const DioModel *self, const struct aiMatrix4x4 *matrix, DioMat4 *out);
/* Only turned; what is not finite is 0. */
DioVec3 dio_model_turn(const DioModel *self, struct aiVector3D vector);

/* files.c: reads only regular files, finds them as textures are found, and lists them as parts. */
struct aiFileIO dio_model_get_io(DioModel *self);
/* ply.c: whether the file holds all that its header declares. */
gboolean dio_model_check_ply(const char *path, GError **error);
/* materials.c. Borrowed. */
DioStateSet *dio_model_get_material(DioModel *self, guint index);
/* meshes.c: adds the meshes of @node to the group @parent, once every Transform is made. */
void dio_model_add_shapes(DioModel *self, const struct aiNode *node, gpointer parent);
/* animations.c */
void dio_model_add_clips(DioModel *self);

static inline double dio_finite_or_zero(double number)
{
    return isfinite(number) ? number : 0;
}
