/* What the files that write glTF share. The JSON is written as text, since a tree of json-c objects
 * for 100,000 nodes would take most of the time and memory. */
#pragma once

#include "formats/export/bake/bake.h"
#include "formats/gltf/conventions.h"
#include "formats/gltf/kept.h"
#include "formats/stream/joining.h"

/* The objects that are in no list. */
typedef enum {
    DIO_HEAD_FILE,
    DIO_HEAD_ASSET,
    DIO_HEAD_BUFFER,
    DIO_HEAD_EXTENSIONS,
    DIO_HEAD_LIGHTS,
    DIO_N_HEADS
} DioGltfHead;

typedef struct DioGltfRestoring DioGltfRestoring;

/* What an accessor holds. It is given in Diorama's terms, and converted as it is written. */
typedef enum {
    DIO_DATA_POSITIONS, /* float[3] */
    DIO_DATA_NORMALS,
    DIO_DATA_POSITION_OFFSETS, /* these two are a morph target's */
    DIO_DATA_NORMAL_OFFSETS,
    DIO_DATA_UVS,     /* float[2] */
    DIO_DATA_COLORS,  /* float[4] */
    DIO_DATA_JOINTS,  /* guint16[4] */
    DIO_DATA_WEIGHTS, /* float[4] */
    DIO_DATA_INDICES, /* guint32 */
    /* These are floats that are in glTF's terms already. */
    DIO_DATA_TANGENTS,
    DIO_DATA_TIMES,
    DIO_DATA_SCALARS,
    DIO_DATA_VECTORS,
    DIO_DATA_QUATERNIONS,
    DIO_DATA_MATRICES,
} DioGltfData;

/* A buffer view for each stride of vertex data, and one each for indices, keys and inverse binds.
 */
#define DIO_N_STREAMS 7

typedef struct {
    DioOutput *output;
    DioBake *bake;
    gboolean is_binary; /* a .glb */
    GString *lists[DIO_GLTF_N_LISTS];
    guint counts[DIO_GLTF_N_LISTS];
    GArray *starts[DIO_GLTF_N_LISTS];     /* gsize: where each element is in its list's text */
    GArray *insertions[DIO_GLTF_N_LISTS]; /* what goes into that text at the end */
    GString *heads[DIO_N_HEADS];          /* further members of each */
    GTree *used;                          /* the set of the extensions' names */
    DioGltfRestoring *restoring;
    GString *streams[DIO_N_STREAMS];
    guint stream_views[DIO_N_STREAMS]; /* each plus 1, or 0 while the stream is empty */
    GPtrArray *views;                  /* for each its GBytes, or NULL for a stream */
    GHashTable *accessors, *pictures;
    GHashTable *images;  /* from the GBytes of a picture to its index */
    GHashTable *written; /* from an object to the index of its element, plus 1 */
    guint *numbers; /* of each baked node; DIO_NO_INDEX for an instance, or the top of a scene */
    DioFragment *fragment; /* that it makes; or NULL */
    DioSeam *joint;        /* of the fragments that go into it; or NULL */
} DioGltfWriter;

/* file.c: JSON is UTF-8, and names from other formats need not be. */
void dio_gltf_repair_text(const DioGltfWriter *self, GString *out, gsize start);

/* tiles.c. A fragment has a section and a counter for each list, and for these. */
enum { DIO_GLTF_ROOTS = DIO_N_SECTIONS - 2, DIO_GLTF_BULK };
/* Appends the number of an element of @list, or an offset in the bulk, which joining moves. */
void dio_gltf_put_reference(const DioGltfWriter *self, GString *out, const char *key, guint list,
                            guint64 index);
void dio_gltf_end_fragment(DioGltfWriter *self, gsize buffer_size);
gboolean dio_gltf_has_tiles(const DioGltfWriter *self);
/* Adds the node that holds them, if there are any. It comes after the baked ones. */
void dio_gltf_add_tiles(DioGltfWriter *self);
/* Numbers the fragments on from all that is written. Returns the size of the buffer with them. */
gsize dio_gltf_place_tiles(const DioGltfWriter *self, gsize buffer_size);

/* json.c */
/* Opens the next object of a list, which has the number counts[list] - 1. Close it with a brace. */
GString *dio_gltf_begin(DioGltfWriter *self, DioGltfList list);
static inline gsize dio_gltf_get_start(const DioGltfWriter *self, DioGltfList list, guint index)
{
    return g_array_index(self->starts[list], gsize, index);
}
/* Adds members or elements at @offset in the text of @list, which is that of a closing bracket.
 * Offsets stay as they are. */
void dio_gltf_insert(DioGltfWriter *self, DioGltfList list, gsize offset, const char *json);
void dio_gltf_init_lists(DioGltfWriter *self);
void dio_gltf_clear_lists(DioGltfWriter *self);
void dio_gltf_put_elements(const DioGltfWriter *self, GString *out, DioGltfList list);
/* Whether it has no element, in the tiles either. */
gboolean dio_gltf_is_empty(const DioGltfWriter *self, DioGltfList list);
/* Appends the member for a list that is not empty. */
void dio_gltf_put_list(const DioGltfWriter *self, GString *out, DioGltfList list);
/* Returns an empty tree that owns its keys, which are text. */
GTree *dio_gltf_new_tree(GDestroyNotify free_value);
void dio_gltf_use(DioGltfWriter *self, const char *extension);
/* These append to an open object or array, with a comma if need be. In an array, @key is NULL. */
GString *dio_gltf_put(GString *out, const char *key, const char *json);
/* For a key that may need escaping. */
GString *dio_gltf_put_key(GString *out, const char *key);
/* The value that the text of an extra stands for, without a comma. */
void dio_gltf_put_extra(GString *out, const char *text);
void dio_gltf_put_index(GString *out, const char *key, guint64 index);
void dio_gltf_put_number(GString *out, const char *key, double number);
void dio_gltf_put_numbers(GString *out, const char *key, const double *numbers, guint count);
/* Nothing for NULL or empty @text. */
void dio_gltf_put_text(GString *out, const char *key, const char *text);
/* The `extras` with the user data of @node, and the JSON of its morph @targets’ names. Either may
 * be NULL. */
void dio_gltf_put_extras(GString *out, const DioNode *node, const char *targets);

/* buffer.c */
void dio_gltf_init_buffer(DioGltfWriter *self);
void dio_gltf_clear_buffer(DioGltfWriter *self);
/* The accessor of the first @count elements of @bytes. Equal arrays get the same one. */
guint dio_gltf_add_accessor(DioGltfWriter *self, DioGltfData data, GBytes *bytes, gsize count);
/* @stride may be 0. @members are further ones, as JSON. */
guint dio_gltf_add_view(DioGltfWriter *self, GBytes *bytes, guint stride, const char *members);
/* Places the views, and returns the size of the buffer. */
gsize dio_gltf_end_buffer(DioGltfWriter *self);
void dio_gltf_append_buffer(DioGltfWriter *self, GString *out);

/* The first @count components of the sRGB @color, as linear light. */
void dio_gltf_put_color(GString *out, const char *key, DioColor color, guint count);
gboolean dio_gltf_write_materials(DioGltfWriter *self, GError **error);
/* These write each only once. The last two give DIO_NO_INDEX for a picture that is missing. @stem
 * is for a side file; @name and the @kind, a MIME type, may be NULL. */
guint dio_gltf_add_image(DioGltfWriter *self, GBytes *contents, const char *name, const char *stem,
                         const char *kind);
guint dio_gltf_add_texture(DioGltfWriter *self, const DioTexture *texture);
guint dio_gltf_add_material(DioGltfWriter *self, const DioPhysicalMaterial *material);
/* tangents.c: returns one reference, or NULL if @piece needs none or keeps its own. */
GBytes *dio_gltf_make_tangents(const DioBakedPiece *piece, const DioFinish *finish);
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
/* The same for where @node rests. FALSE if that is glTF's default. */
gboolean dio_gltf_get_part(const DioBakedNode *node, DioGltfPart part, double numbers[4]);
/* The name for what @node carries, which the caller frees; or NULL. */
char *dio_gltf_name_carried(const DioBake *bake, const DioBakedNode *node);
/* Fills `numbers` too. */
gboolean dio_gltf_write_nodes(DioGltfWriter *self, GError **error);
gboolean dio_gltf_write_animations(DioGltfWriter *self, GError **error);
/* optics.c: the member of baked node @index for the camera or light that it carries. */
void dio_gltf_put_optics(DioGltfWriter *self, GString *out, GString *extensions, guint index);

/* The children of each baked node, as linked lists in order. 0 is none. */
typedef struct {
    guint first_child, next, first_instance;
} DioGltfKin;

/* instances.c: takes the numbers of the nodes that become instances. */
void dio_gltf_fold_instances(DioGltfWriter *self, DioGltfKin *kin);
/* Returns how many there are. */
gsize dio_gltf_put_instances(DioGltfWriter *self, GString *extensions, const DioGltfKin *kin,
                             guint index);

/* What objects keep of a glTF file: see restorer.h. */
DioGltfRestoring *dio_gltf_restoring_new(void);
void dio_gltf_restoring_free(DioGltfRestoring *self);
/* The last element of @list is that of @object, which may be NULL. @node is the baked one that it
 * belongs to, and @count that of its instances, or a skin's own number. */
void dio_gltf_note_near(DioGltfWriter *self, DioGltfList list, gconstpointer object, guint node,
                        gsize count);
static inline void dio_gltf_note(DioGltfWriter *self, DioGltfList list, gconstpointer object)
{
    dio_gltf_note_near(self, list, object, 0, 0);
}
/* @start is in the text of the meshes. */
void dio_gltf_note_primitive(DioGltfWriter *self, gsize start, const DioBakedPiece *piece);
/* The last animation is that of the clip with this @name. */
void dio_gltf_note_clip(DioGltfWriter *self, const char *name);
/* Puts back all that was noted. */
gboolean dio_gltf_restore(DioGltfWriter *self, GError **error);
/* Uses it, and says that the file cannot be shown without. */
void dio_gltf_require(DioGltfWriter *self, const char *extension);
/* Whether that was said here or in a model's file. */
gboolean dio_gltf_is_required(const DioGltfWriter *self, const char *extension);
