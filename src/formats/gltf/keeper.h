/* What the files that keep the rest of a glTF file share. kept.h has the form that it gets. */
#pragma once

#include "formats/gltf/kept.h"
#include "formats/gltf/pool.h"
#include "formats/gltf/reader.h"
#include "formats/gltf/text.h"

/* How references name an element. */
typedef enum { DIO_GLTF_BY_LINK = 1 << 0, DIO_GLTF_BY_NUMBER = 1 << 1 } DioGltfNaming;

/* The keeping of one file, once its objects are made. */
typedef struct {
    DioGltfReader *reader;
    DioGltfPool *pool;
    DioObject *model;                    /* NULL until something needs it */
    gpointer *opaques[DIO_GLTF_N_LISTS]; /* of the elements that are kept whole */
    guint8 *is_named[DIO_GLTF_N_LISTS];  /* DioGltfNaming, where the writer needs a `number` */
    GHashTable *references;              /* by path, what dio_gltf_find_reference() said */
} DioGltfKeeping;

/* Makes the tree of one object. */
typedef struct {
    DioGltfKeeping *keeping;
    DioObject *object;
    DioGltfList list;
    GString *path;
    guint depth;
    guint mark;           /* in the pool: what is added after it goes into the tree */
    gboolean needs_model; /* it has met an extension, or a reference by number */
} DioGltfKeeper;

/* keep-json.c. The nodes are the pool's. */

DioGltfKeeper dio_gltf_keeper(DioGltfKeeping *keeping, gpointer object, DioGltfList list,
                              const char *path);
void dio_gltf_keeper_clear(DioGltfKeeper *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioGltfKeeper, dio_gltf_keeper_clear)
/* All of @value, but for the members that the NULL-terminated @without names, which may be NULL. */
GVariant *dio_gltf_keep_whole(DioGltfKeeper *self, const DioJsonMember *value,
                              const char *const *without);
/* What is not among @members, or NULL if that is nothing. */
GVariant *dio_gltf_keep_rest(DioGltfKeeper *self, const DioJsonMember *value,
                             const DioGltfMember *members);

/* keep-elements.c */

/* Gives the keeper's object @json, which may be NULL, what was added to the pool, and the notes
 * that go with those. */
void dio_gltf_keeper_finish(DioGltfKeeper *self, const char *list, GVariant *json);
/* The object that the element became, or else an Opaque with all of it. Borrowed; NULL if its data
 * is damaged. */
DioObject *dio_gltf_get_element(DioGltfKeeping *self, DioGltfList list, guint32 index);
/* What it became, or NULL. Borrowed. */
DioObject *dio_gltf_get_made(const DioGltfReader *reader, DioGltfList list, guint32 index);

/* keep.c */
DioObject *dio_gltf_ensure_model(DioGltfKeeping *self);
