/* The materials of an OBJ file, from its MTL files. A material may be used before it is defined. */
#pragma once

#include "formats/mesh/mesh-file.h"
#include "scene/state/state-set.h"

typedef struct DioMtl DioMtl;

/* Borrows @model. */
DioMtl *dio_mtl_new(DioMeshFile *model);
void dio_mtl_free(DioMtl *self);

/* Takes note of the program that a comment at the top of a file names. */
void dio_mtl_read_heading(DioMtl *self, const char *text, gsize length);
/* Reads the files that follow “mtllib”. What is wrong with them is only a problem. */
void dio_mtl_read(DioMtl *self, const char *names, guint line);
/* Borrowed. An empty @name gives the default. */
DioStateSet *dio_mtl_get(DioMtl *self, const char *name);
/* Fills in the materials that were asked for. */
void dio_mtl_finish(DioMtl *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioMtl, dio_mtl_free)
