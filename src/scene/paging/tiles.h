/* Paged files, or tiles, for work that has no view: loaded for good, or each read by itself. */
#pragma once

#include "scene/nodes/lod.h"
#include "scene/nodes/proxy.h"

/* Whether it is a Proxy whose file waits. */
gboolean dio_node_is_waiting(const DioNode *node);
/* The proxies at and below @node whose files are not there for good, each once: those that wait,
 * and those that the pager has brought. Borrowed, in an array that the caller owns. */
GPtrArray *dio_node_list_tiles(DioNode *node);
/* Loads the files of those @proxies on every core, into their scenes and outside the budget. They
 * stay until dio_proxy_call() lets them go. FALSE if it was cancelled. */
gboolean dio_tiles_load(DioProxy *const *proxies, guint count, GCancellable *cancellable);

typedef gboolean (*DioTileFilter)(const DioProxy *proxy, gconstpointer data);

/* The same for every tile below @node, and below those, that the optional @filter lets through. */
gboolean dio_node_load_tiles(DioNode *node, DioTileFilter filter, gconstpointer data,
                             GCancellable *cancellable, GError **error);

/* Loads for good the tiles below @node depth by depth, for as long as one depth has at most @most.
 * Which those are does not depend on what the pager has brought. */
void dio_node_load_coarse_tiles(DioNode *node, guint most);
/* Whether child @index of a refreshed, paged LOD is among the finest that are there for good. */
gboolean dio_lod_shows_for_good(const DioLod *self, guint index);

/* The way to a tile that is read by itself. A caller-owned value that borrows everything. */
typedef struct DioTile {
    const struct DioTile *parent; /* NULL in the scene that the work began in */
    const DioProxy *proxy;        /* in the parent's scene, which nothing changes meanwhile */
} DioTile;

/* Returns one reference to its scene, with resources of its own, as dio_scene_load() would, at the
 * time of the proxy's. What is wrong with it is in its `problems`. Any thread may call it, so a
 * dio_parallel_for() over each scene's tiles holds only a chain of them for each core. It refuses
 * one that would include itself, or lie too deep. */
DioScene *dio_tile_read(const DioTile *self, GCancellable *cancellable, GError **error);

/* The problems of many tiles: each message once, and without objects. It starts zeroed. */
typedef struct {
    DioProblems *problems; /* NULL while there is none */
    GHashTable *messages;
} DioFindings;

/* Adds the problems of a @tile, and the @error of reading it. Either may be NULL. */
void dio_findings_add(DioFindings *self, const DioScene *tile, const GError *error);
void dio_findings_clear(DioFindings *self);
