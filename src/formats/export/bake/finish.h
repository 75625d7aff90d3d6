/* The state in effect on a piece, as one material that needs nothing inherited. */
#pragma once

#include "formats/export/bake/piece.h"
#include "formats/export/output.h"
#include "scene/state/physical-material.h"

/* Coordinates become T(offset) · R(angle) · S(scale) · uv, as in a DioMap. */
typedef struct {
    const DioTexture *texture; /* NULL, or one that has a picture */
    DioVec2 offset, scale;
    double angle;
    guint uv_set;
    gboolean drops_alpha; /* the picture has some, which is not drawn but would be elsewhere */
} DioFinishMap;

/* Colours are sRGB, from 0 to 1. It has no padding, and is compared by its bytes. */
typedef struct {
    const char *name;        /* may be NULL */
    const DioObject *keeper; /* the material, if it keeps something of its file */
    DioColor color, emission, specular;
    double metallic, roughness, shininess;
    double emission_strength, normal_strength, occlusion_strength, alpha_cutoff;
    gint32 alpha_mode; /* DioAlphaMode */
    gboolean two_sided, unlit, is_physical;
    DioFinishMap maps[DIO_N_MAPS];
} DioFinish;

static inline gboolean dio_finish_glows(const DioFinish *self)
{
    return self->emission.r > 0 || self->emission.g > 0 || self->emission.b > 0;
}

/* Tells apart, in a table, the two forms that a picture or a texture may be written in. */
static inline gpointer dio_finish_map_tag(const DioFinishMap *self, gconstpointer object)
{
    return (char *) object + self->drops_alpha;
}

/* The finishes of one export, equal ones merged. */
typedef struct {
    DioOutput *output;
    GPtrArray *finishes;
    GHashTable *places, *textures;
    GStringChunk *names;
    /* A bit for each number of a LightSource that lights some lit surface, and that misses some. */
    guint8 lights_on, lights_off;
    gboolean is_for_gltf; /* a physical material may have pictures that Diorama cannot decode */
} DioPalette;

void dio_palette_init(DioPalette *self, DioOutput *output);
void dio_palette_clear(DioPalette *self);

/* Makes @piece, of @surface, look as it does under @state, and notes what is lost. @mirrored is of
 * its world matrix. */
void dio_palette_dress(DioPalette *self, DioBakedPiece *piece, const DioSurface *surface,
                       const DioState *state, gboolean mirrored);
/* The first texture of the export that is equal to @texture, or NULL if it has no picture. */
const DioTexture *dio_palette_add_texture(DioPalette *self, const DioTexture *texture);
/* The finish of @material, but for what state may overrule: blending, sides and lighting. */
void dio_palette_read_material(DioPalette *self, const DioPhysicalMaterial *material,
                               DioFinish *finish);
/* The place of a copy of @finish. */
guint dio_palette_add_finish(DioPalette *self, const DioFinish *finish);
/* The place of a finish that shows just @color, on both sides. */
guint dio_palette_add_plain(DioPalette *self, DioColor color);

/* The matrix of @self's offset, angle and scale. */
void dio_finish_map_get_matrix(const DioFinishMap *self, DioMat4 *out);
