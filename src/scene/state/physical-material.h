/* glTF's metallic-roughness material. It fills the material slot, so it is inherited and overridden
 * as a classic Material is, and the two replace each other.
 *
 * Colour spaces: every colour in a scene is as it is displayed, in sRGB. That holds for these
 * fields, for lights, for vertex colours, and for the base colour and emission maps. Drawing
 * decodes them to linear light, and a format that stores linear values converts with
 * scene/state/srgb.h. Alpha and the other maps are linear. Vertex colours multiply the base colour.
 *
 * The textures of the state's own units are not drawn with it. Where no state set says otherwise it
 * decides the lighting, blend and cull-face modes and the bin: see dio_state_is_on(). */
#pragma once

#include "scene/state/attributes.h"
#include "scene/state/textures.h"

typedef enum {
    DIO_MAP_BASE_COLOR,
    DIO_MAP_METALLIC_ROUGHNESS, /* blue and green */
    DIO_MAP_NORMAL,             /* red along +u, green along +v; tangents are derived */
    DIO_MAP_OCCLUSION,          /* red */
    DIO_MAP_EMISSION,
    DIO_N_MAPS
} DioMapRole;

/* The fields NAME-map (a Texture), NAME-map-uv-set, NAME-map-offset, NAME-map-angle and
 * NAME-map-scale, where NAME is base-color, metallic-roughness, normal, occlusion or emission.
 * Coordinates become T(offset) · R(angle) · S(scale) · uv, with v = 0 at the image's bottom. */
typedef struct {
    DioLinks texture;
    gint32 uv_set;
    DioVec2 offset, scale;
    double angle; /* degrees, anticlockwise */
} DioMap;

typedef enum { DIO_ALPHA_OPAQUE, DIO_ALPHA_MASK, DIO_ALPHA_BLEND } DioAlphaMode;

typedef struct {
    DioObject object;
    DioColor base_color;
    double metallic, roughness;
    DioColor emission;
    double emission_strength;
    double normal_strength, occlusion_strength;
    gint32 alpha_mode; /* DioAlphaMode */
    double alpha_cutoff;
    gboolean two_sided, unlit;
    DioMap maps[DIO_N_MAPS];
} DioPhysicalMaterial;

extern const DioType dio_physical_material_type;

/* The material in effect if it is of that kind, or else NULL. Borrowed. */
static inline const DioPhysicalMaterial *dio_state_get_physical_material(const DioState *state)
{
    const DioObject *material = dio_state_get(state, &dio_material_type);
    return material && material->type == &dio_physical_material_type ? (gconstpointer) material
                                                                     : NULL;
}

/* The nearest material of the other kind, without maps or name. Each returns one reference. */
DioMaterial *dio_physical_material_to_classic(const DioPhysicalMaterial *self);
DioPhysicalMaterial *dio_physical_material_from_classic(const DioMaterial *classic);

/* The name of the reference field, such as "normal-map". */
const char *dio_map_role_get_field(DioMapRole role);

/* NULL if there is none. Borrowed. */
static inline DioTexture *dio_map_get_texture(const DioMap *self)
{
    return dio_links_target(&self->texture, 0);
}

void dio_map_get_matrix(const DioMap *self, DioMat4 *out);

/* A transform of coordinates that have v = 0 at the top, as KHR_texture_transform gives it. */
typedef struct {
    DioVec2 offset, scale;
    double radians;
} DioTopDownTransform;

/* Writes the members directly, so only for a material that nothing has used yet. */
void dio_map_set_top_down(DioMap *self, DioTopDownTransform transform);
DioTopDownTransform dio_map_get_top_down(const DioMap *self);
