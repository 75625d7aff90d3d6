/* What the files that read 3D Tiles share. Every node here is in the scene's graph, and borrowed.
 * Error messages start with the file. */
#pragma once

#include "core/error.h"
#include "formats/gltf/gltf.h"
#include "formats/json-text.h"
#include "formats/tileset/part.h"

/* No coordinate is larger, so that sums and squares stay finite. */
#define DIO_TILE_MAX_NUMBER 1e20

typedef struct {
    const DioReading *reading;
    const char *path;
    DioTilePart part;
    GHashTable *said;    /* the messages given */
    DioGltfTile gltf;    /* for all the models in the file */
    guint32 n_instances; /* so far */
    /* Where its first model or instance stands, or the origin. */
    DioVec3 anchor;
} DioTileReader;

/* reader.c */

/* Returns one reference to all of @source, unpacked if it is gzipped. */
GBytes *dio_tile_load(const DioSource *source, GCancellable *cancellable, GError **error);
/* Each message is given once. A notice is of something left out, and says the same in every tile
 * so that a tileset lists it once. */
void dio_tile_problem(DioTileReader *self, guint line, const char *format, ...) G_GNUC_PRINTF(3, 4);
void dio_tile_notice(DioTileReader *self, const char *message);
/* Both return FALSE. The second is for a part that the file does not have. */
gboolean dio_tile_fail_short(const char *path, GError **error);
gboolean dio_tile_fail_part(const DioTileReader *self, GError **error);

gpointer dio_tile_create(DioTileReader *self, const DioType *type);
DioLink *dio_tile_adopt(gpointer parent, gpointer child);
/* A Transform over @node; or that itself, if it is NULL or @matrix is the identity. */
DioNode *dio_tile_place(DioTileReader *self, DioNode *node, const DioMat4 *matrix);
/* One node that shows all of @nodes; NULL if there are none. */
DioNode *dio_tile_gather(DioTileReader *self, const GPtrArray *nodes);
/* If the Earth-centred point @origin is near the ground, places the scene there and gives the
 * matrix from Earth-centred coordinates to the world. */
gboolean dio_tile_settle(DioTileReader *self, DioVec3 origin, DioMat4 *out);

guint32 dio_tile_read_word(const guint8 *at);
/* One JSON object, which may be padded with zeros. The caller owns it. */
json_object *dio_tile_parse_json(const guint8 *text, gsize length, const char *path,
                                 GError **error);
/* These take NULL, and give NULL or @fallback for what is absent or of another type. */
json_object *dio_tile_get(json_object *object, const char *key);
json_object *dio_tile_get_extension(json_object *object, const char *name);
json_object *dio_tile_get_nth(json_object *array, gsize index);
const char *dio_tile_get_string(json_object *object, const char *key);
/* A whole number from 0 to below DIO_TILE_NONE. */
guint32 dio_tile_get_size(json_object *object, const char *key, guint32 fallback);

/* uri.c */

/* The path that @uri means in @source, which the caller frees; NULL for a URL. */
char *dio_tile_resolve(const DioSource *source, const char *uri);
/* The same in this file, where a URL is a problem. */
char *dio_tile_find(DioTileReader *self, const char *uri);
/* Whether its name says that it is a model and no tileset. */
gboolean dio_tile_uri_is_model(const char *uri);
gboolean dio_tile_uri_is_data(const char *uri);

/* content.c: the models in the bytes of a glTF, b3dm, i3dm, pnts or cmpt file. */
DioNode *dio_tile_read_content(DioTileReader *self, GBytes *bytes, GError **error);
DioNode *dio_tile_read_gltf(DioTileReader *self, GBytes *bytes, GError **error);
/* As dio_tile_place(), and it may become the anchor. */
DioNode *dio_tile_shift(DioTileReader *self, DioNode *node, DioVec3 by);
/* upgrade.c: returns one reference to @bytes, or to their 2.0 form if they are binary glTF 1.0. */
GBytes *dio_tile_upgrade_gltf(DioTileReader *reader, GBytes *bytes, GError **error);
/* instances.c and points.c */
DioNode *dio_tile_read_instances(DioTileReader *self, GBytes *bytes, GError **error);
DioNode *dio_tile_read_points(DioTileReader *self, GBytes *bytes, GError **error);
