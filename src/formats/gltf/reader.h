/* What the files that read glTF share. Nothing here fails by returning alone: the first fault is
 * kept in the reader, getters then give their fallbacks, and loops stop at dio_gltf_failed(). */
#pragma once

#include "core/error.h"
#include "core/source.h"
#include "engines/clip.h"
#include "formats/gltf/conventions.h"
#include "formats/gltf/gltf.h"
#include "formats/gltf/schema.h"
#include "formats/json-text.h"
#include "scene/nodes/transform.h"
#include "scene/rig/rigged-shape.h"
#include "scene/scene.h"

#include <gio/gio.h>

/* No element. */
#define DIO_GLTF_NONE G_MAXUINT32
/* About what an object takes in memory, for the budget. */
#define DIO_GLTF_OBJECT_SIZE 256

typedef struct {
    DioNode *object;   /* owned: its Transform, or else, once it is built, all that it carries */
    guint32 *children; /* owned */
    guint32 n_children, mesh, camera, light;
    guint32 kin;    /* 0, or 1 more than a node that a parent or a skin ties it to */
    guint32 height; /* of its subtree, once that is built */
    guint is_child : 1, is_joint : 1, is_animated : 1;
    guint is_aimed : 1; /* see conventions.h */
    guint has_more : 1; /* than the above: it is parsed again to be built */
    guint is_open : 1;
    guint is_left_out : 1; /* it only holds something, and `object` is that */
    guint is_in_scene : 1;
    DioNode *shape; /* what shows its mesh */
} DioGltfNode;

/* Bytes in a buffer. */
typedef struct {
    guint32 buffer, offset, length;
} DioGltfRange;

typedef struct {
    DioGltfRange range;
    guint32 stride; /* 0 where its elements are packed */
    gboolean is_compressed;
    GBytes *unpacked;   /* owned; of one that is compressed, once it is needed */
    const guint8 *data; /* once it is needed */
} DioGltfView;

typedef struct {
    guint32 view, offset, count;
    guint32 component; /* DioGltfComponent */
    guint8 type;       /* among the specification's */
    guint8 width, component_size;
    guint8 is_normalized, is_sparse, is_read;
    GBytes *decoded; /* owned; packed elements from Draco, in place of the view's */
} DioGltfAccessor;

typedef struct {
    DioObject *object;
    guint32 mesh;
} DioGltfShape;

/* What parsing an element has shown. */
typedef enum {
    DIO_GLTF_WAS_OPENED = 1 << 0,
    DIO_GLTF_HAS_REST = 1 << 1, /* members that no field holds, perhaps */
} DioGltfMarks;

typedef struct {
    const DioSource *source;
    DioScene *scene;
    DioProblems *problems;
    GCancellable *cancellable;
    GError *error;
    json_tokener *tokener;

    GBytes *file, *binary; /* the latter is a .glb's chunk */
    gboolean is_glb;
    json_object *top;
    GString *top_text;  /* its members, without the lights */
    DioJsonMember rest; /* the same */
    gboolean requires_any, lacks_required, may_name_nodes;
    gboolean has_strange_shapes; /* an extension may hold numbers that cannot be told for such */
    /* The elements as text, of DioJsonMember: each is parsed only while it is needed. */
    GArray *lists[DIO_GLTF_N_LISTS];
    /* What each element has become. Buffers and images are owned GBytes; the rest is borrowed from
     * the graph. */
    gpointer *made[DIO_GLTF_N_LISTS];
    guint8 *marks[DIO_GLTF_N_LISTS]; /* DioGltfMarks */
    GArray *shapes;                  /* DioGltfShape: a mesh that deforms has one for each use */
    GHashTable *primitives;          /* for a mesh with a rest, a GPtrArray of what they became */
    GHashTable *arrays;              /* by accessor and use */
    GHashTable *said;                /* the notices given */
    DioGltfView *views;
    DioGltfAccessor *accessors;
    DioGltfNode *nodes;
    guint32 *first_joints; /* the node of each skin */
    gpointer default_material;
    DioGltfTile *tile; /* NULL unless it is one */
    DioNode *root;
    DioNode *loose; /* the Group of the nodes that are in no scene, or NULL */
    gint64 budget;  /* the bytes that may yet be decoded; it grows with each file read */
} DioGltfReader;

/* An element of a list, or a value inside one. A value that is absent has a NULL `json`. */
typedef struct {
    DioGltfReader *reader;
    json_object *json;
    DioGltfList list;
    guint32 index;
    const char *key; /* the innermost, for messages */
} DioGltfItem;

/* The file: container.c */

/* Reads the source, and finds its lists. */
void dio_gltf_open_file(DioGltfReader *self);

static inline guint32 dio_gltf_count(const DioGltfReader *self, DioGltfList list)
{
    return self->lists[list]->len;
}

static inline gboolean dio_gltf_has_rest(const DioGltfReader *self, DioGltfList list, guint32 index)
{
    return (self->marks[list][index] & DIO_GLTF_HAS_REST) != 0;
}

/* Extensions: extensions.c */

/* Whether it only packs buffers, which are unpacked for good. */
gboolean dio_gltf_is_storage(const char *extension);
/* Refuses a file whose shapes need one that is not implemented. */
void dio_gltf_check_extensions(DioGltfReader *self);
/* Lists those that are only kept. Required ones are problems of @model. */
void dio_gltf_report_extensions(DioGltfReader *self, DioObject *model);

/* For a tile, in place of keeping: reads its centre and copyright, and lists its extensions. */
void dio_gltf_finish_tile(DioGltfReader *self);

/* keep.c: keeps all that has not gone into fields. It comes last. */
void dio_gltf_keep(DioGltfReader *reader);

/* Values: items.c. A wrong type or range is a fault. */

/* Also once the reading is cancelled. */
gboolean dio_gltf_failed(DioGltfReader *self);
/* These say where @item is. The first returns FALSE. */
gboolean dio_gltf_fail(DioGltfItem item, const char *format, ...) G_GNUC_PRINTF(2, 3);
void dio_gltf_problem(DioGltfItem item, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Something is left out, but nothing is broken. Each is said once. */
void dio_gltf_notice(DioGltfReader *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Takes @count times @size bytes from the budget, or fails. */
gboolean dio_gltf_afford(DioGltfItem item, guint64 count, guint64 size);
void dio_gltf_earn(DioGltfReader *self, gsize bytes_read);

/* The caller clears the item, and only this one: what the other functions return borrows from it.
 * DIO_GLTF_NONE gives an absent one. */
DioGltfItem dio_gltf_open(DioGltfReader *self, DioGltfList list, guint32 index);
void dio_gltf_item_clear(DioGltfItem *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioGltfItem, dio_gltf_item_clear)
/* Passes each element to @read, on every core. That may fail, and write what belongs to its element
 * alone. */
void dio_gltf_read_all(DioGltfReader *self, DioGltfList list, void (*read)(DioGltfItem item));
/* An element that is not open, for messages. */
static inline DioGltfItem dio_gltf_place(DioGltfReader *self, DioGltfList list, guint32 index)
{
    return (DioGltfItem){self, NULL, list, index};
}
DioGltfItem dio_gltf_top(DioGltfReader *self);

DioGltfItem dio_gltf_get(DioGltfItem object, const char *key);
DioGltfItem dio_gltf_extension(DioGltfItem object, const char *name);
/* The same value, but that its absence is a fault. */
DioGltfItem dio_gltf_need(DioGltfItem object, const char *key);
guint32 dio_gltf_length(DioGltfItem array);
DioGltfItem dio_gltf_at(DioGltfItem array, guint32 index);

gboolean dio_gltf_bool(DioGltfItem item, gboolean fallback);
double dio_gltf_number(DioGltfItem item, double fallback);
/* A whole number, from 0 to below DIO_GLTF_NONE. */
guint32 dio_gltf_size(DioGltfItem item, guint32 fallback);
/* An element of @list, or DIO_GLTF_NONE. */
guint32 dio_gltf_index(DioGltfItem item, DioGltfList list);
/* Borrowed, or NULL. */
const char *dio_gltf_string(DioGltfItem item);
/* The place of its text among the NULL-terminated @words. */
int dio_gltf_choice(DioGltfItem item, const char *const *words, int fallback);
/* FALSE, with @out untouched, if it is absent. */
gboolean dio_gltf_numbers(DioGltfItem item, guint count, double *out);
/* In linear light, of 3 or 4 numbers. Where it is absent it is that @grey, and opaque. */
DioColor dio_gltf_color(DioGltfItem item, guint count, double grey);

/* Objects: objects.c */

/* In the scene's graph, with the name of @item. Borrowed. */
gpointer dio_gltf_create(DioGltfItem item, const DioType *type);
void dio_gltf_read_name(DioGltfItem item, gpointer object);
/* Takes @texts, for the list of strings @name. */
void dio_gltf_set_texts(gpointer node, const char *name, GPtrArray *texts);
/* Makes the extras of @item the user data of @node. */
void dio_gltf_read_extras(DioGltfItem item, gpointer node);

/* Bytes: buffers.c */

/* Notes where the views are, and reads no buffer yet. */
void dio_gltf_read_views(DioGltfReader *self);
/* With its data. Borrowed; NULL after a fault. */
const DioGltfView *dio_gltf_get_view(DioGltfReader *self, guint32 index);
/* The same for the `bufferView` that @item must have. */
const DioGltfView *dio_gltf_need_view(DioGltfItem item);
/* The content of a data URI, which the caller unrefs; or else NULL, and through @path the file or
 * URL that @uri names, which the caller frees. */
GBytes *dio_gltf_read_uri(DioGltfItem uri, char **path);

/* Arrays: accessors.c */

typedef enum {
    DIO_GLTF_INDICES,    /* guint32 */
    DIO_GLTF_TIMES,      /* double */
    DIO_GLTF_SCALARS,    /* float */
    DIO_GLTF_UVS,        /* float[2], flipped */
    DIO_GLTF_VECTORS,    /* float[3], turned */
    DIO_GLTF_SCALES,     /* float[3] */
    DIO_GLTF_COLORS,     /* float[4], in sRGB */
    DIO_GLTF_QUADRUPLES, /* float[4] */
    DIO_GLTF_MATRICES,   /* float[16] */
    DIO_GLTF_N_USES
} DioGltfUse;

/* Notes their layouts, and reads no elements yet. */
void dio_gltf_read_accessors(DioGltfReader *self);
/* The accessor that @reference names, or NULL if it is absent. Borrowed. @count is optional. */
GBytes *dio_gltf_get_array(DioGltfItem reference, DioGltfUse use, gsize *count);
/* Returns one reference to the elements of the @accessor, a place, as they are stored, or NULL if
 * it has no view. @stride is set where they have room between them. */
GBytes *dio_gltf_copy_elements(DioGltfItem accessor, guint32 *stride);
/* Gives the accessor these packed elements, which it takes, in place of any that it had. */
void dio_gltf_fill_accessor(DioGltfReader *self, guint32 accessor, GBytes *elements);

/* draco.c: fills the accessors of the primitive if it is compressed, and says whether it is. */
gboolean dio_gltf_decode_draco(DioGltfItem primitive);

/* What a scene is made of. All are borrowed, and NULL after a fault. */

/* materials.c; an absent @reference gives glTF's default. */
DioStateSet *dio_gltf_get_material(DioGltfItem reference);
/* Returns one reference to the bytes of the open @image; or NULL, and its @file to be freed. */
GBytes *dio_gltf_read_image(DioGltfItem image, char **file);
/* meshes.c: the Shape that shows @mesh. @node is absent unless it has a skin or weights. */
DioNode *dio_gltf_get_shape(DioGltfItem node, guint32 mesh);
/* An attribute that is there has at least @n_vertices elements. */
GBytes *dio_gltf_get_attribute(DioGltfItem reference, DioGltfUse use, gsize n_vertices);
/* rigs.c */
void dio_gltf_mark_joints(DioGltfReader *self);
DioSkin *dio_gltf_get_skin(DioGltfItem reference);
/* Its joints and morph targets. */
void dio_gltf_read_deformation(DioGltfItem primitive, gsize n_vertices, DioRiggedMesh *mesh);
void dio_gltf_read_weights(DioGltfItem node, DioGltfItem mesh, DioRiggedShape *shape);
/* optics.c */
DioNode *dio_gltf_get_camera(DioGltfReader *self, guint32 index);
/* Makes every light. */
void dio_gltf_read_lights(DioGltfReader *self);

/* nodes.c: parses them, once joints and animated ones are marked. */
void dio_gltf_read_nodes(DioGltfReader *self);
/* Of a new Transform. */
void dio_gltf_set_pose(DioTransform *transform, DioVec3 translation, DioQuat rotation,
                       DioVec3 scale);
/* characters.c: ties two nodes together. */
void dio_gltf_tie(DioGltfReader *self, guint32 a, guint32 b);
/* The nodes of @roots, of guint32, in an array that the caller owns. Those that skins tie together
 * are under a new Transform, so that a character is selected and copied whole. */
GPtrArray *dio_gltf_gather_characters(DioGltfReader *self, const GArray *roots);
/* hierarchy.c: gives the nodes their content and children, and the reader its root. */
void dio_gltf_build_scenes(DioGltfReader *self);

/* animations.c: the first marks the nodes that move, and returns the open items for the second. */
GArray *dio_gltf_open_animations(DioGltfReader *self);
/* Whether it moves a node or its weights, as Keyframes can. */
gboolean dio_gltf_channel_is_used(DioGltfItem channel);
void dio_gltf_read_animations(DioGltfReader *self, const GArray *animations);
