/* The shape of a glTF file: which members Diorama turns into fields, and which numbers name other
 * elements. The reader keeps all other members, and the writer puts them back. */
#pragma once

#include <glib.h>

typedef enum {
    DIO_GLTF_SCENES,
    DIO_GLTF_NODES,
    DIO_GLTF_CAMERAS,
    DIO_GLTF_MESHES,
    DIO_GLTF_SKINS,
    DIO_GLTF_ANIMATIONS,
    /* These are parts of others, and name only those after them. */
    DIO_GLTF_MATERIALS,
    DIO_GLTF_TEXTURES,
    DIO_GLTF_SAMPLERS,
    DIO_GLTF_IMAGES,
    DIO_GLTF_ACCESSORS,
    DIO_GLTF_VIEWS,

    DIO_GLTF_BUFFERS,
    DIO_GLTF_LIGHTS,
    DIO_GLTF_N_LISTS,
    DIO_GLTF_TOP = DIO_GLTF_N_LISTS, /* the members of the file that are in no list */
} DioGltfList;

const char *dio_gltf_list_name(DioGltfList list);
/* DIO_GLTF_TOP if there is none of that @name. */
DioGltfList dio_gltf_find_list(const char *name);

typedef enum {
    DIO_GLTF_USED,     /* all of it is in fields */
    DIO_GLTF_NESTED,   /* an object, or an array of them, with the members `inside` */
    DIO_GLTF_APART,    /* the same, but that each of them is kept on an object of its own */
    DIO_GLTF_OPEN,     /* nested, and needs no member of Diorama's: `extensions` */
    DIO_GLTF_VERTICES, /* nested; its accessors have an element for each vertex or instance */
    DIO_GLTF_MAP,      /* nested, if the material has that map; otherwise it is kept whole */
    DIO_GLTF_LEADS,    /* the number of an element of `list`, whose rest is kept in its place */
} DioGltfRole;

typedef struct DioGltfMember DioGltfMember;
struct DioGltfMember {
    const char *name; /* a last # stands for a digit below 8, and a last * for any ending */
    DioGltfRole role;
    const DioGltfMember *inside;
    int list; /* DioGltfList; for a map, its DioMapRole */
    /* What an extension says when it changes nothing, in which case no field shows that it was
     * there. */
    const char *neutral;
    gboolean is_mark; /* that it was there is kept, for the writer to say it again */
};

/* These end with one that has no name. */
const DioGltfMember *dio_gltf_get_members(DioGltfList list);
extern const DioGltfMember dio_gltf_primitive_members[], dio_gltf_channel_members[],
    dio_gltf_curve_members[];
/* NULL if Diorama has no use for it. @members may be NULL. */
const DioGltfMember *dio_gltf_find_member(const DioGltfMember *members, const char *key);

#define DIO_GLTF_TECHNIQUES "KHR_techniques_webgl"
#define DIO_GLTF_INSTANCING "EXT_mesh_gpu_instancing"
#define DIO_GLTF_VISIBILITY "KHR_node_visibility"
#define DIO_GLTF_QUANTIZATION "KHR_mesh_quantization"
#define DIO_GLTF_GLOSS "KHR_materials_pbrSpecularGlossiness"
#define DIO_GLTF_VARIANTS "KHR_materials_variants"

/* references.c */

/* What a whole number at @path counts: the name of a list, or "EXTENSION/member" for an array in
 * one of the file's own extensions; or NULL. A path is the name of a list, or "file", and then the
 * keys, with slashes and without the places in arrays. */
const char *dio_gltf_find_reference(const char *path);
/* Whether that finds every reference in the extension. */
gboolean dio_gltf_knows_shape(const char *extension);
/* Whether the name says that it is about materials or textures. */
gboolean dio_gltf_is_about_looks(const char *extension);
