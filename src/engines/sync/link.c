#include "engines/sync/link.h"

#include "core/addresses.h"
#include "core/error.h"
#include "engines/sync/osc.h"

#include <glib/gi18n-lib.h>

#ifdef __linux__
#include <linux/sockios.h>
#include <sys/ioctl.h>
#include <sys/time.h>
#endif

#define MAX_PACKET 65536
#define MAX_SOCKETS 256
/* A socket that has given this many messages, or taken this long, rests for a frame. The system
 * then drops a flood. */
#define BURST 1024
#define BURST_MICROSECONDS 8000
#define REST_MS 16
/* What is shared is sent again this often, for players that start late or miss a packet. */
#define HEARTBEAT_MS 250
/* A leader whose time is further than this from what it last sent has jumped. */
#define JUMP 0.05
/* A late packet is more likely than a slow leader, so each holds a follower back only this much. */
#define MAX_SLIP 0.0005

typedef struct {
    DioSyncLink *link;
    int port;
    GSocket *socket;
    guint source;
    guint taken; /* in this burst */
    gint64 burst_start;
} Listener;

/* A Sync that sends. */
typedef struct {
    DioSync *sync;      /* owned */
    GPtrArray *sockets; /* borrowed */
    GBytes *last;
} Sender;

struct DioSyncLink {
    DioEventLog *log;
    gboolean leads, suffices;
    DioSyncFunc func;
    gpointer data;
    GHashTable *listeners; /* by port */
    GHashTable *outlets;   /* connected sockets, by "host:port" */

    /* Made from one generation of the roster. */
    guint generation;
    GHashTable *receivers; /* "port/address" to an array of Syncs */
    GArray *senders;

    GHashTable *fed; /* the set of Syncs that have received something, owned */
    guint heartbeat;
    DioClockReading own_clock, clock;
    double own_run, run; /* tells one unbroken run of a clock from the next */
    gboolean has_clock, has_eye;
    DioMat4 eye;
    DioSyncCounts counts;
};

static gboolean sends(const DioSyncLink *self, const DioSync *sync)
{
    return sync->mode == DIO_SYNC_SEND || (sync->mode == DIO_SYNC_SHARE && self->leads);
}

/* The monotonic instant at which the packet last read came: it may have waited through a long
 * frame. The first call has the system start noting that. */
static gint64 get_arrival(GSocket *socket)
{
    gint64 waited = 0;
#ifdef __linux__
    struct timeval stamp = {0};
    if (ioctl(g_socket_get_fd(socket), SIOCGSTAMP, &stamp) == 0)
        waited = g_get_real_time() - ((gint64) stamp.tv_sec * G_USEC_PER_SEC + stamp.tv_usec);
#endif
    /* More may be a step of the wall clock. */
    return g_get_monotonic_time() - (waited > 0 && waited < G_USEC_PER_SEC ? waited : 0);
}

/* The arguments are the time, and optionally the rate and the run. */
static gboolean take_clock(DioSyncLink *self, const DioOscMessage *message, gint64 arrival)
{
    DioValue time, rate, run;
    if (!dio_osc_read(message, 0, DIO_KIND_DOUBLE, &time) || fabs(time.number) > 1e9)
        return FALSE;
    if (!dio_osc_read(message, 1, DIO_KIND_DOUBLE, &rate) || fabs(rate.number) > 1e3)
        rate.number = 1;
    if (!dio_osc_read(message, 2, DIO_KIND_DOUBLE, &run))
        run.number = NAN;

    DioClockReading reading = {time.number, rate.number, arrival};
    if (self->has_clock && run.number == self->run && reading.rate > 0)
        reading.time =
            fmax(reading.time, dio_clock_reading_extend(&self->clock, reading.at) - MAX_SLIP);
    self->clock = reading;
    self->run = run.number;
    return self->has_clock = TRUE;
}

static gboolean take_eye(DioSyncLink *self, const DioOscMessage *message)
{
    DioValue eye;
    if (!dio_osc_read(message, 0, DIO_KIND_MATRIX, &eye) ||
        !(fabs(fabs(dio_mat4_determinant(&eye.matrix)) - 1) < 0.01))
        return FALSE;
    self->eye = eye.matrix;
    return self->has_eye = TRUE;
}

static gboolean deliver(const Listener *listener, DioSync *sync, const DioOscMessage *message)
{
    DioSyncLink *self = listener->link;
    g_auto(DioValue) value = {0};

    if (sync->subject == DIO_SYNC_CLOCK)
        return take_clock(self, message, get_arrival(listener->socket));
    if (sync->subject == DIO_SYNC_VIEWPOINT)
        return take_eye(self, message);
    if (dio_osc_count_arguments(message) > 0 &&
        !dio_osc_read(message, sync->argument, sync->value.kind, &value))
        return FALSE;
    /* A heartbeat is no event. */
    if (sync->mode == DIO_SYNC_SHARE && dio_value_equal(&value, &sync->latest))
        return TRUE;
    dio_sync_receive(sync, self->log, value.kind == DIO_KIND_NONE ? NULL : &value);
    if (!g_hash_table_contains(self->fed, sync))
        g_hash_table_add(self->fed, dio_object_ref(sync));
    return TRUE;
}

static char *make_route(int port, const char *address)
{
    return g_strdup_printf("%d%s", port, address);
}

static void on_message(const char *address, const DioOscMessage *message, gpointer data)
{
    Listener *listener = data;
    DioSyncLink *self = listener->link;
    g_autofree char *route = make_route(listener->port, address);
    const GPtrArray *syncs = g_hash_table_lookup(self->receivers, route);
    gboolean used = FALSE;

    for (guint i = 0; syncs && i < syncs->len; i++)
        used |= deliver(listener, syncs->pdata[i], message);
    listener->taken++;
    self->counts.n_received += used;
    self->counts.n_dropped += !used;
    if (!used) {
        g_strlcpy(self->counts.stray, address, sizeof self->counts.stray);
        self->counts.misfit = syncs != NULL;
    }
}

static void watch(gpointer data);

static gboolean on_readable(GSocket *socket, GIOCondition condition, gpointer data)
{
    Listener *listener = data;
    DioSyncLink *self = listener->link;
    g_autofree guint8 *packet = g_malloc(MAX_PACKET);
    const gint64 now = g_get_monotonic_time();

    if (now - listener->burst_start > REST_MS * (gint64) 1000) {
        listener->burst_start = now;
        listener->taken = 0;
    }
    self->func(FALSE, self->data);
    dio_sync_link_suffices(self);

    const gint64 deadline = g_get_monotonic_time() + BURST_MICROSECONDS;
    for (gssize size;
         listener->taken < BURST &&
         (size = g_socket_receive(socket, (char *) packet, MAX_PACKET, NULL, NULL)) >= 0;) {
        if (!dio_osc_unpack(packet, size, on_message, listener))
            self->counts.n_dropped++;
        listener->taken += 1 + size / 1024;
        if (g_get_monotonic_time() > deadline)
            listener->taken = BURST;
    }

    const gboolean rests = listener->taken >= BURST;
    if (rests)
        listener->source = g_timeout_add_once(REST_MS, watch, listener);
    self->func(TRUE, self->data);
    return !rests;
}

static void watch(gpointer data)
{
    Listener *listener = data;
    g_autoptr(GSource) source = g_socket_create_source(listener->socket, G_IO_IN, NULL);

    g_source_set_callback(source, G_SOURCE_FUNC(on_readable), listener, NULL);
    listener->source = g_source_attach(source, NULL);
    listener->taken = 0;
}

static void free_listener(gpointer data)
{
    Listener *listener = data;
    g_source_remove(listener->source);
    g_socket_close(listener->socket, NULL);
    g_object_unref(listener->socket);
    g_free(listener);
}

/* Returns one reference. A connected socket takes nothing from strangers. */
static GSocket *open_socket(const DioSyncLink *self, GSocketAddress *address, gboolean listens,
                            GError **error)
{
    if (g_hash_table_size(self->listeners) + g_hash_table_size(self->outlets) >= MAX_SOCKETS) {
        dio_fail(error, DIO_ERROR_LIMIT, _("sync needs more than %d ports and hosts"), MAX_SOCKETS);
        return NULL;
    }

    g_autoptr(GSocket) socket = g_socket_new(g_socket_address_get_family(address),
                                             G_SOCKET_TYPE_DATAGRAM, G_SOCKET_PROTOCOL_UDP, error);
    if (!socket)
        return NULL;
    g_socket_set_blocking(socket, FALSE);
    g_socket_set_broadcast(socket, !listens);
    return (listens ? g_socket_bind(socket, address, FALSE, error)
                    : g_socket_connect(socket, address, NULL, error))
               ? g_steal_pointer(&socket)
               : NULL;
}

static gboolean open_listener(DioSyncLink *self, GInetAddress *interface, int port, GError **error)
{
    if (g_hash_table_contains(self->listeners, GINT_TO_POINTER(port)))
        return TRUE;

    g_autoptr(GSocketAddress) address = g_inet_socket_address_new(interface, (guint16) port);
    GSocket *socket = open_socket(self, address, TRUE, error);
    if (!socket)
        return FALSE;

    Listener *listener = g_new(Listener, 1);
    *listener = (Listener){self, port, socket};
    g_hash_table_insert(self->listeners, GINT_TO_POINTER(port), listener);
    get_arrival(socket);
    watch(listener);
    return TRUE;
}

static gboolean open_outlets(DioSyncLink *self, const DioSync *sync, GError **error)
{
    g_autoptr(GPtrArray) hosts = dio_sync_list_hosts(sync, NULL);

    for (guint i = 0; i < hosts->len; i++) {
        g_autofree char *name = g_socket_connectable_to_string(hosts->pdata[i]);
        if (g_hash_table_contains(self->outlets, name))
            continue;

        GSocket *socket = open_socket(self, hosts->pdata[i], FALSE, error);
        if (!socket) {
            g_prefix_error(error, "%s: ", name);
            return FALSE;
        }
        g_hash_table_insert(self->outlets, g_steal_pointer(&name), socket);
    }
    return TRUE;
}

static void clear_sender(gpointer data)
{
    Sender *sender = data;
    dio_object_unref(sender->sync);
    g_ptr_array_unref(sender->sockets);
    g_bytes_unref(sender->last);
}

/* An edit elsewhere must not make it send again what @before has sent. */
static void add_sender(DioSyncLink *self, DioSync *sync, const GArray *before)
{
    g_autoptr(GPtrArray) hosts = dio_sync_list_hosts(sync, NULL);
    Sender sender = {dio_object_ref(sync), g_ptr_array_new()};

    for (guint i = 0; i < hosts->len; i++) {
        g_autofree char *name = g_socket_connectable_to_string(hosts->pdata[i]);
        GSocket *socket = g_hash_table_lookup(self->outlets, name);
        if (socket)
            g_ptr_array_add(sender.sockets, socket);
        self->suffices &= socket != NULL;
    }
    for (guint i = 0; before && i < before->len; i++) {
        const Sender *old = &g_array_index(before, Sender, i);
        if (old->sync == sync && old->last)
            sender.last = g_bytes_ref(old->last);
    }
    g_array_append_val(self->senders, sender);
}

static void add_receiver(DioSyncLink *self, DioSync *sync)
{
    g_autofree char *route = make_route(sync->port, sync->address);
    GPtrArray *syncs = g_hash_table_lookup(self->receivers, route);

    if (!syncs) {
        syncs = g_ptr_array_new_with_free_func(dio_object_unref);
        g_hash_table_insert(self->receivers, g_steal_pointer(&route), syncs);
    }
    g_ptr_array_add(syncs, dio_object_ref(sync));
    self->suffices &= g_hash_table_contains(self->listeners, GINT_TO_POINTER(sync->port));
}

static void transmit(DioSyncLink *self, const Sender *sender)
{
    gsize size;
    const char *packet = g_bytes_get_data(sender->last, &size);

    for (guint i = 0; i < sender->sockets->len; i++) {
        gboolean sent = FALSE;
        /* The first try may only report that an earlier packet found nobody there. */
        for (int tries = 0; tries < 2 && !sent; tries++)
            sent = g_socket_send(sender->sockets->pdata[i], packet, size, NULL, NULL) >= 0;
        self->counts.n_sent += sent;
    }
}

static void send_value(DioSyncLink *self, Sender *sender, const DioValue *value)
{
    const DioSync *sync = sender->sync;
    g_autoptr(GBytes) before = sender->last;

    sender->last = dio_osc_pack(sync->address, value,
                                sync->doubles || sync->mode == DIO_SYNC_SHARE ||
                                    sync->subject != DIO_SYNC_VALUE);
    if (!before || !g_bytes_equal(before, sender->last))
        transmit(self, sender);
}

static void send_clock(DioSyncLink *self, Sender *sender)
{
    const double time = dio_clock_reading_extend(&self->own_clock, g_get_monotonic_time());
    g_clear_pointer(&sender->last, g_bytes_unref);
    send_value(self, sender, &DIO_VALUE(VEC3, .vec3 = {time, self->own_clock.rate, self->own_run}));
}

static gboolean repeats(const Sender *sender)
{
    return sender->sync->mode == DIO_SYNC_SHARE || sender->sync->subject != DIO_SYNC_VALUE;
}

static gboolean on_heartbeat(gpointer data)
{
    DioSyncLink *self = data;

    for (guint i = 0; i < self->senders->len; i++) {
        Sender *sender = &g_array_index(self->senders, Sender, i);
        if (sender->last && sender->sync->subject == DIO_SYNC_CLOCK)
            send_clock(self, sender);
        else if (sender->last && repeats(sender))
            transmit(self, sender);
    }
    return G_SOURCE_CONTINUE;
}

gboolean dio_sync_link_suffices(DioSyncLink *self)
{
    const DioRoster *roster = dio_event_log_get_roster(self->log);
    if (roster->generation == self->generation)
        return self->suffices;

    g_autoptr(GArray) before = self->senders;
    self->generation = roster->generation;
    self->suffices = TRUE;
    self->senders = g_array_new(FALSE, FALSE, sizeof(Sender));
    g_array_set_clear_func(self->senders, clear_sender);
    g_hash_table_remove_all(self->receivers);
    for (guint i = 0; i < roster->syncs->len; i++) {
        DioSync *sync = roster->syncs->pdata[i];
        if (!dio_sync_is_usable(sync, NULL))
            continue;
        if (sends(self, sync))
            add_sender(self, sync, before);
        else
            add_receiver(self, sync);
    }
    for (guint i = 0; i < self->senders->len && !self->heartbeat; i++)
        if (repeats(&g_array_index(self->senders, Sender, i)))
            self->heartbeat = g_timeout_add(HEARTBEAT_MS, on_heartbeat, self);
    return self->suffices;
}

void dio_sync_link_send(DioSyncLink *self, const DioClockReading *clock, const DioMat4 *eye)
{
    const gboolean jumped =
        clock->rate != self->own_clock.rate ||
        fabs(clock->time - dio_clock_reading_extend(&self->own_clock, clock->at)) >
            (clock->rate == 0 ? 0 : JUMP);

    self->own_clock = *clock;
    self->own_run += jumped;
    dio_sync_link_suffices(self);
    for (guint i = 0; i < self->senders->len; i++) {
        Sender *sender = &g_array_index(self->senders, Sender, i);
        DioValue value;

        if (sender->sync->subject == DIO_SYNC_VALUE) {
            dio_object_peek(sender->sync, dio_object_find_field(sender->sync, "input"), &value);
            send_value(self, sender, &value);
        } else if (sender->sync->subject == DIO_SYNC_VIEWPOINT && eye) {
            send_value(self, sender, &DIO_VALUE(MATRIX, .matrix = *eye));
        } else if (sender->sync->subject == DIO_SYNC_CLOCK && (jumped || !sender->last)) {
            send_clock(self, sender);
        }
    }
}

DioSyncLink *dio_sync_link_open(DioEventLog *log, const DioSyncOptions *options, DioSyncFunc func,
                                gpointer data, GError **error)
{
    const GPtrArray *syncs = dio_event_log_get_roster(log)->syncs;
    g_autoptr(GInetAddress) interface = options->listen
                                            ? g_inet_address_new_from_string(options->listen)
                                            : g_inet_address_new_loopback(G_SOCKET_FAMILY_IPV4);
    if (!interface) {
        dio_fail(error, DIO_ERROR_VALUE, _("“%s” is not an IP address such as 127.0.0.1"),
                 options->listen);
        return NULL;
    }

    g_autoptr(DioSyncLink) self = g_new(DioSyncLink, 1);
    *self = (DioSyncLink){
        log,
        options->leads,
        .func = func,
        .data = data,
        .listeners = g_hash_table_new_full(NULL, NULL, NULL, free_listener),
        .outlets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref),
        .receivers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                           (GDestroyNotify) g_ptr_array_unref),
        .fed = g_hash_table_new_full(NULL, NULL, dio_object_unref, NULL),
        .own_run = g_random_int(),
    };
    for (guint i = 0; i < syncs->len; i++) {
        const DioSync *sync = syncs->pdata[i];
        if (dio_sync_is_usable(sync, NULL) &&
            !(sends(self, sync) ? open_outlets(self, sync, error)
                                : open_listener(self, interface, sync->port, error)))
            return NULL;
    }
    dio_sync_link_suffices(self);
    return g_steal_pointer(&self);
}

void dio_sync_link_close(DioSyncLink *self)
{
    g_autoptr(GPtrArray) fed = dio_set_list_by_address(self->fed);

    for (guint i = 0; i < fed->len; i++)
        dio_sync_forget(fed->pdata[i], self->log);
    g_clear_handle_id(&self->heartbeat, g_source_remove);
    g_clear_pointer(&self->senders, g_array_unref);
    g_hash_table_unref(self->listeners);
    g_hash_table_unref(self->outlets);
    g_hash_table_unref(self->receivers);
    g_hash_table_unref(self->fed);
    g_free(self);
}

const DioClockReading *dio_sync_link_get_clock(const DioSyncLink *self)
{
    return self->has_clock ? &self->clock : NULL;
}

const DioMat4 *dio_sync_link_get_eye(const DioSyncLink *self)
{
    return self->has_eye ? &self->eye : NULL;
}

const DioSyncCounts *dio_sync_link_get_counts(const DioSyncLink *self)
{
    return &self->counts;
}
