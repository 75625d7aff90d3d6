/* What the statements of one material in an MTL file say. */
#pragma once

#include "formats/mesh/mesh-file.h"
#include "formats/mesh/plain-material.h"

/* After the roles of a physical material, whose map of metal and roughness is here the latter's. */
enum { DIO_MTL_METAL = DIO_N_MAPS, DIO_MTL_OPACITY, DIO_MTL_BUMP, DIO_MTL_AMBIENT, DIO_MTL_N_MAPS };

typedef struct {
    char *written; /* the name of its file; NULL if there is none */
    char *keyword; /* for messages */
    guint line;
    DioVec2 offset, scale;
    double strength;
    gboolean clamps;
} DioMtlMap;

typedef struct {
    DioMeshFile *file; /* borrowed; NULL until it is defined */
    DioColor color, emission;
    DioPlainMaterial plain;
    double transparency, illumination; /* negative where not stated */
    DioMtlMap maps[DIO_MTL_N_MAPS];
    GArray *left_out; /* DioMtlOmission, to be listed if the material is used; or NULL */
} DioMtlMaterial;

typedef struct {
    char *word;
    guint line;
    gboolean if_translucent; /* it shows only then */
} DioMtlOmission;

void dio_mtl_material_init(DioMtlMaterial *self, DioMeshFile *file);
void dio_mtl_material_clear(DioMtlMaterial *self);
/* Reads what follows @keyword on its line. */
void dio_mtl_material_read(DioMtlMaterial *self, DioWord keyword, DioCursor *cursor);
