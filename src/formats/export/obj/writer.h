/* What the files that write Wavefront OBJ share. formats/mesh/obj-write.c is the main one. */
#pragma once

#include "formats/stream/fragment.h"

/* The sections and the counters of a fragment. */
enum { DIO_OBJ_BODY, DIO_OBJ_LIBRARY };
enum { DIO_OBJ_POSITIONS, DIO_OBJ_UVS, DIO_OBJ_NORMALS, DIO_OBJ_MATERIALS, DIO_OBJ_OBJECTS };
/* Its tag. */
#define DIO_OBJ_HAS_COLORS "colors"

typedef struct {
    const DioBake *bake;
    DioOutput *output;
    GString *out;
    GPtrArray *names; /* of the finishes */
    GHashTable *pictures;
    GHashTable *objects; /* the set of their names */
    guint n_repeated;
    gboolean has_colors; /* readers expect them on every vertex or on none */
    guint64 n_positions, n_uvs, n_normals;
    DioFragment *fragment; /* that it makes; or NULL */
} DioObjWriter;

/* words.c */
/* Appends @number, rounded to @places, and a space before it. Most of the file is these. */
void dio_obj_put_fixed(GString *out, double number, int places);
void dio_obj_put_vector(GString *out, const char *keyword, DioVec3 vector, int places);
/* One word that neither starts a comment nor continues the line. The caller frees it. */
char *dio_obj_make_word(const char *name);
/* A name that no other fragment has, nor what is not paged. The caller frees it. */
char *dio_obj_number_name(const DioObjWriter *self, const char *stem, guint counter);

/* library.c */
/* The map whose coordinates the file holds, or NULL. */
const DioFinishMap *dio_obj_get_first_map(const DioFinish *finish);
/* Appends the MTL text of each finish, and fills `names`. */
gboolean dio_obj_put_materials(DioObjWriter *self, GString *out, GError **error);
