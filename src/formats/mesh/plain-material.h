/* The materials of the formats that are older than physical ones. Each becomes a physical one,
 * which alone has room for all of its maps. */
#pragma once

#include "scene/scene.h"
#include "scene/state/physical-material.h"
#include "scene/state/state-set.h"

/* What a file says of a material beside its colours and maps. A negative number is not stated. */
typedef struct {
    double opacity, shininess, roughness, metallic;
    gboolean is_linear; /* its colours are */
    gboolean has_opacity_map;
    gboolean means_greys; /* one that multiplies a map is no leftover */
} DioPlainMaterial;

#define DIO_PLAIN_MATERIAL_INIT ((DioPlainMaterial){-1, -1, -1, -1})

/* A new state set in @scene, borrowed, with a default @material. @name may be NULL. */
DioStateSet *dio_plain_material_create(DioScene *scene, const char *name,
                                       DioPhysicalMaterial **material);
/* Completes a new @material, which has the file's colours and maps. */
void dio_plain_material_apply(const DioPlainMaterial *self, DioPhysicalMaterial *material);

/* One map serves for roughness and metal, so it can show a file's two only if they are one picture,
 * or if there is only the first and no metal. Given their names, or NULL, this says whether to use
 * the first, and then changes @self to suit. */
gboolean dio_plain_material_takes_roughness_map(DioPlainMaterial *self, const char *roughness,
                                                const char *metal);

/* A DDS picture is decoded as OpenSceneGraph has it, top row first. For any other program's model,
 * this turns the coordinates of a new @map over to suit. */
void dio_map_set_upright(DioMap *map);
