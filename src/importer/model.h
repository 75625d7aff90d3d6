/* Turns what assimp has read into a scene. Everything is converted to Z-up and metres by itself, so
 * no Transform is added for that. */
#pragma once

#include "formats/foreign/protocol.h"
#include "scene/nodes/transform.h"
#include "scene/scene.h"

#include <assimp/cfileio.h>
#include <assimp/scene.h>

/* What follows it in a name was added to make that unique. */
#define DIO_MODEL_NAME_MARK "_$Diorama$_"

typedef struct {
    const char *path;
    DioForeignQuirks quirks;
    GString *remarks; /* as DIO_HELPER_MODEL has them */
    GString *text;    /* of the file, while assimp reads it */

    gboolean is_from_blender; /* whose colours are linear */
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
    GHashTable *transforms; /* by name, a GPtrArray of those that have it */
} DioModel;

/* Takes @file, the bytes of what is at @path, and appends the project to @out. The message names no
 * file. */
gboolean dio_model_convert(const char *path, GBytes *file, DioForeignQuirks quirks, GString *out,
                           GString *remarks, GError **error);

/* Adds to `remarks`, unless it is there. */
void dio_model_remark(DioModel *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* In the scene's graph. @name may be NULL. Borrowed. */
gpointer dio_model_create(DioModel *self, const DioType *type, const struct aiString *name);
/* The Transform that is number @index among those named @name, or NULL. Borrowed. */
gpointer dio_model_find_transform(const DioModel *self, const char *name, guint index);
/* A matrix between two of the file's spaces, as one between Diorama's. */
void dio_model_convert_matrix(const DioModel *self, const struct aiMatrix4x4 *matrix, DioMat4 *out);
/* Only turned; what is not finite is 0. */
DioVec3 dio_model_turn(const DioModel *self, struct aiVector3D vector);

/* files.c */
struct aiFileIO dio_model_get_io(DioModel *self);
/* collada.c: changes the text of a file so that no two nodes have one name. */
void dio_collada_part_names(GString *text);
/* precision.c: remarks on coordinates that floats cannot have held, once `unit` is set. */
void dio_model_check_precision(DioModel *self);
/* properties.c */
/* Gives @notice to the root and the shapes, as a glTF file's is kept. */
void dio_model_keep_copyright(DioModel *self, const char *notice);
void dio_model_read_node_properties(DioModel *self, const struct aiNode *source, gpointer node);
void dio_model_read_material_properties(const struct aiMaterial *source, gpointer material);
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
