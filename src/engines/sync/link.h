/* The sockets of a scene's Syncs. Nothing else in Diorama opens one, and a link is opened only for
 * a user who has asked for it. It runs on the default main context. */
#pragma once

#include "engines/events/clock-reading.h"
#include "engines/sync/sync.h"

typedef struct DioSyncLink DioSyncLink;

/* The user's choices, which no file can make. */
typedef struct {
    const char *listen; /* the IP address to receive on; NULL is loopback */
    gboolean leads;     /* it sends what is shared */
} DioSyncOptions;

typedef struct {
    guint64 n_sent, n_received;
    guint64 n_dropped; /* malformed, of the wrong type, or for no Sync */
    char stray[64];    /* the start of the address of the latest such message, or empty */
    gboolean misfit;   /* a Sync has that address, but takes other arguments */
} DioSyncCounts;

/* Called before packets are read, to bring the scene's time up to date, and with @done after. It
 * may not close the link before it is done. */
typedef void (*DioSyncFunc)(gboolean done, gpointer data);

/* Opens every port and destination that dio_sync_describe_all() names, or none. @log outlives it.
 */
DioSyncLink *dio_sync_link_open(DioEventLog *log, const DioSyncOptions *options, DioSyncFunc func,
                                gpointer data, GError **error);
/* The Syncs forget what they received. */
void dio_sync_link_close(DioSyncLink *self);

/* Whether the Syncs, which may have been edited, need no port or host but those it opened. It never
 * opens another. */
gboolean dio_sync_link_suffices(DioSyncLink *self);
/* Sends what has changed since the last call; the scene is up to date. @eye may be NULL. */
void dio_sync_link_send(DioSyncLink *self, const DioClockReading *clock, const DioMat4 *eye);
/* The latest that have been received, borrowed, or NULL. */
const DioClockReading *dio_sync_link_get_clock(const DioSyncLink *self);
const DioMat4 *dio_sync_link_get_eye(const DioSyncLink *self);
const DioSyncCounts *dio_sync_link_get_counts(const DioSyncLink *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioSyncLink, dio_sync_link_close)
