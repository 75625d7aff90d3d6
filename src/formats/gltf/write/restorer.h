/* What the files that put kept JSON back share; formats/gltf/kept.h has its form. They run once all
 * else is written and has its number, and only ever insert text. */
#pragma once

#include "formats/gltf/text.h"
#include "formats/gltf/write/writer.h"

/* An object in the written text, and the rest that goes into it. */
typedef struct {
    DioGltfList list;
    gsize start;
    const DioObject *object;
    GVariant *rest; /* owned; may be NULL */
    const DioGltfMember *members;
    guint node;  /* the baked one near which the nodes that it names are sought */
    gsize count; /* of its vertices or instances; a skin's own number */
} DioGltfNote;

struct DioGltfRestoring {
    GArray *notes;
    GPtrArray *roots;       /* what keeps the rest of a file */
    GPtrArray *models;      /* in order of first use */
    GHashTable *seen;       /* the set of both */
    GHashTable *numbered;   /* by model, list and number: the elements that were that one */
    GHashTable *offsets;    /* by model, extension and member: where its array now starts */
    GHashTable *refused;    /* the set of the models' own extensions that are left out */
    GHashTable *renumbered; /* the set of the models whose nodes have other numbers now */
    GHashTable *required;   /* the set of the extensions that any model requires */
    GHashTable *led;        /* by list and number, the rest that a shared element was given */
    GHashTable *clips;      /* by name, a GQueue of those with a rest */
    guint depth;
};

/* Writes the tree of one object. */
typedef struct {
    DioGltfWriter *writer;
    const DioObject *object, *model;
    guint node;
    gsize count;         /* the elements that an accessor must have here, or 0 for any */
    const char *key;     /* the innermost */
    gboolean has_number; /* it has written a whole number that may be a reference */
} DioGltfRestorer;

static inline DioGltfRestorer dio_gltf_restorer(DioGltfWriter *writer, gconstpointer object,
                                                guint node)
{
    return (DioGltfRestorer){writer, object, dio_gltf_get_model(object), node, .key = ""};
}

/* kept.c */

/* These append to @out. FALSE, with part of it written, if a reference leads nowhere. */
gboolean dio_gltf_put_kept(DioGltfRestorer *self, GString *out, GVariant *node);
gboolean dio_gltf_put_kept_members(DioGltfRestorer *self, GString *out, GVariant *node);
/* Appends a member, or else lists it as lost. */
gboolean dio_gltf_put_kept_member(DioGltfRestorer *self, GString *out, const char *key,
                                  GVariant *node, gboolean is_extension);
void dio_gltf_lose_member(const DioGltfRestorer *self, const char *key);
/* Adds the rest of @note to the written @object, which starts at its `start`. */
void dio_gltf_merge(DioGltfWriter *writer, const DioGltfNote *note, const DioJsonMember *object);

/* references.c */

/* The key of the tables above. The caller frees it. */
char *dio_gltf_make_key(const DioObject *model, const char *name, guint32 number);
/* Notes that @object, if it has a `number`, is now the element or baked node @index, or is yet to
 * be written if that is DIO_NO_INDEX. */
void dio_gltf_register(DioGltfWriter *writer, const DioObject *object, guint index);
/* Whether the node that had this @number in the model is written once, and has it again. */
gboolean dio_gltf_is_only_node(const DioGltfRestorer *self, guint32 number);
/* The name of the list that @node refers into, for the caller to free; NULL if it is no reference.
 */
char *dio_gltf_get_counted(GVariant *node);
/* Writes what it names if need be. DIO_NO_INDEX if that is gone. */
guint dio_gltf_resolve(DioGltfRestorer *self, GVariant *reference);
/* The same for an object. */
guint dio_gltf_write_element(DioGltfWriter *writer, const DioObject *object, DioGltfList list);

/* models.c */
void dio_gltf_add_model(DioGltfWriter *writer, gconstpointer object);
/* Finds the models, and writes what their files had outside their scenes. */
void dio_gltf_restore_files(DioGltfWriter *writer);
/* Their notices, and the extensions that they declare. */
void dio_gltf_restore_assets(DioGltfWriter *writer);

/* channels.c */
void dio_gltf_restore_channels(DioGltfWriter *writer, const DioGltfNote *note,
                               const DioJsonMember *animation);
/* Lists the rest of the clips that have no animation of their own. */
void dio_gltf_lose_clips(DioGltfWriter *writer);
