/* The Sync engine: a value that comes from, or goes to, another program as OSC. It touches no
 * socket; engines/sync/link.h does, once the user has agreed. */
#pragma once

#include "engines/events/log.h"

#include <gio/gio.h>

typedef enum {
    DIO_SYNC_RECEIVE,
    DIO_SYNC_SEND,
    DIO_SYNC_SHARE, /* the leader sends, and the others receive */
} DioSyncMode;

typedef enum { DIO_SYNC_VALUE, DIO_SYNC_CLOCK, DIO_SYNC_VIEWPOINT } DioSyncSubject;

typedef struct {
    DioObject object;
    gint32 value_type, mode, subject, port, argument;
    gboolean doubles, received;
    char *address, *hosts;
    double time, receive_time;
    DioValue input, value;
    /* It stands outside the event log: only the latest is kept. */
    DioValue latest;
    double latest_time;
    gboolean has_latest_time;
} DioSync;

extern const DioType dio_sync_type;

/* Where it sends, as GInetSocketAddress. The caller owns the array, which owns them. A host is a
 * number or "localhost", so nothing is looked up and the user sees where the data really goes. */
GPtrArray *dio_sync_list_hosts(const DioSync *self, GError **error);
/* Whether its address and hosts are good. The message names it. */
gboolean dio_sync_is_usable(const DioSync *self, GError **error);
/* What each would do with the network, a line each and none twice. The caller frees it. */
GStrv dio_sync_describe_all(const DioRoster *roster);

/* A message has come, now. @value is of its kind, or NULL where the message held none. */
void dio_sync_receive(DioSync *self, DioEventLog *log, const DioValue *value);
/* Its value is its input again. */
void dio_sync_forget(DioSync *self, DioEventLog *log);
