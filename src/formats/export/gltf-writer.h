/* What the files that write glTF share. The JSON is written as text, since a tree of json-c objects
 * for 100,000 nodes would take most of the time and memory. */
#pragma once

#include "formats/export/bake.h"
#include "formats/gltf/conventions.h"

/* The top-level arrays, and the lights. */
typedef enum {
    DIO_LIST_SCENES,
    DIO_LIST_NODES,
    DIO_LIST_MESHES,
    DIO_LIST_MATERIALS,
    DIO_LIST_TEXTURES,
    DIO_LIST_SAMPLERS,
    DIO_LIST_IMAGES,
    DIO_LIST_CAMERAS,
    DIO_LIST_SKINS,
    DIO_LIST_ANIMATIONS,
    DIO_LIST_ACCESSORS,
    DIO_LIST_VIEWS,
    DIO_LIST_LIGHTS,
    DIO_N_LISTS
} DioGltfListId;

typedef enum {
    DIO_USES_LIGHTS = 1 << 0,
    DIO_USES_UNLIT = 1 << 1,
    DIO_USES_EMISSIVE_STRENGTH = 1 << 2,
    DIO_USES_TEXTURE_TRANSFORM = 1 << 3,
} DioGltfUses;

/* What an accessor holds. It is given in Diorama's terms, and converted as it is written. */
typedef enum {
    DIO_DATA_POSITIONS, /* float[3]; a morph target's too */
    DIO_DATA_NORMALS,
    DIO_DATA_NORMAL_OFFSETS,
    DIO_DATA_UVS,     /* float[2] */
    DIO_DATA_COLORS,  /* float[4] */
    DIO_DATA_JOINTS,  /* guint16[4] */
    DIO_DATA_WEIGHTS, /* float[4] */
    DIO_DATA_INDICES, /* guint32 */
    /* These are floats that are in glTF's terms already. */
    DIO_DATA_TIMES,
    DIO_DATA_SCALARS,
    DIO_DATA_VECTORS,
    DIO_DATA_QUATERNIONS,
    DIO_DATA_MATRICES,
} DioGltfData;

/* A buffer view for each stride of vertex data, and one each for indices, keys and inverse binds.
 */
#define DIO_N_STREAMS 6

typedef struct {
    DioOutput *output;
    const DioBake *bake;
    gboolean is_binary; /* a .glb */
    GString *lists[DIO_N_LISTS];
    guint counts[DIO_N_LISTS];
    DioGltfUses uses;
    GString *streams[DIO_N_STREAMS];
    guint stream_views[DIO_N_STREAMS]; /* each plus 1, or 0 while the stream is empty */
    GPtrArray *views;                  /* for each a picture's GBytes, or NULL for a stream */
    GHashTable *accessors, *pictures;
    GHashTable *written; /* from a texture, camera or light to its index plus 1 */
    guint *numbers;      /* of each baked node; DIO_NO_INDEX for one that only lists a scene's */
} DioGltfWriter;

/* gltf-json.c */
/* Opens the next object of a list, which has the number counts[list] - 1. Close it with a brace. */
GString *dio_gltf_begin(DioGltfWriter *self, DioGltfListId list);
/* These append to an open object or array, with a comma if need be. In an array, @key is NULL. */
GString *dio_gltf_put(GString *out, const char *key, const char *json);
void dio_gltf_put_index(GString *out, const char *key, guint64 index);
void dio_gltf_put_number(GString *out, const char *key, double number);
void dio_gltf_put_numbers(GString *out, const char *key, const double *numbers, guint count);
/* Nothing for NULL or empty @text. */
void dio_gltf_put_text(GString *out, const char *key, const char *text);
/* The `extras` with the user data of @node, and the JSON of its morph @targets’ names. Either may
 * be NULL. */
void dio_gltf_put_extras(GString *out, const DioNode *node, const char *targets);

/* gltf-buffer.c */
void dio_gltf_init_buffer(DioGltfWriter *self);
void dio_gltf_clear_buffer(DioGltfWriter *self);
/* The accessor of the first @count elements of @bytes. Equal arrays get the same one. */
guint dio_gltf_add_accessor(DioGltfWriter *self, DioGltfData data, GBytes *bytes, gsize count);
guint dio_gltf_add_view(DioGltfWriter *self, GBytes *bytes);
/* Lists the views, and returns the size of the buffer. */
gsize dio_gltf_end_buffer(DioGltfWriter *self);
void dio_gltf_append_buffer(DioGltfWriter *self, GString *out);

/* The first @count components of the sRGB @color, as linear light. */
void dio_gltf_put_color(GString *out, const char *key, DioColor color, guint count);
gboolean dio_gltf_write_materials(DioGltfWriter *self, GError **error);
gboolean dio_gltf_write_meshes(DioGltfWriter *self, GError **error);
void dio_gltf_write_skins(DioGltfWriter *self);
/* What an animation may move, and its name. */
typedef enum {
    DIO_PART_TRANSLATION,
    DIO_PART_ROTATION,
    DIO_PART_SCALE,
    DIO_PART_WEIGHTS
} DioGltfPart;
extern const char *const dio_gltf_part_names[];
/* Turns a value or a slope of a part of @node's placing, in place, to glTF's axes. */
void dio_gltf_turn_part(const DioBakedNode *node, DioGltfPart part, double *numbers);
/* Fills `numbers` too. */
gboolean dio_gltf_write_nodes(DioGltfWriter *self, GError **error);
gboolean dio_gltf_write_animations(DioGltfWriter *self, GError **error);
/* gltf-optics.c: the member of baked node @index for the camera or light that it carries. */
void dio_gltf_put_optics(DioGltfWriter *self, GString *out, guint index);
