/* Puts a glTF file together: arrays first, and then the JSON that uses them. */
#pragma once

#include "../osg/support.h"

typedef struct {
    GByteArray *binary;
    GString *views, *accessors;
    guint n_views, n_accessors;
} Model;

void model_init(Model *self);
void model_clear(Model *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Model, model_clear)

/* JSON has single quotes here. These return the index of what they add. */

/* @more is further members, each after a comma. */
guint model_add_view(Model *self, gconstpointer data, gsize size, const char *more);
guint model_add_accessor(Model *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* An accessor of the floats that @numbers lists. */
guint model_add_floats(Model *self, const char *type, const char *numbers);

/* A .glb with these further top-level @members. The caller unrefs it. */
GBytes *model_pack(const Model *self, const char *members);
/* Returns one reference, or NULL. */
DioScene *model_open(GBytes *file, DioProblems *problems, GError **error);
/* Both, with nothing worse than notices. */
DioScene *model_load(const Model *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* With accessor 0, which is to hold CORNERS. */
#define CORNERS "0 0 0  1 0 0  0 2 0"
#define MESH "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]"
/* Node 0, alone in the scene. */
#define SHOWN "'scenes':[{'nodes':[0]}]"

/* Diorama's vector for glTF's. */
#define Y_UP(x, y, z) dio_vec3(x, -(z), y)
