#include "engines/sync/sync.h"

#include "core/error.h"
#include "engines/engine-fields.h"

static const DioChoice modes[] = {
    {"receive", N_("Receive")},
    {"send", N_("Send")},
    {"share", N_("Share Among Players")},
    {0},
};

static const DioChoice subjects[] = {
    {"value", N_("A Value")},
    {"clock", N_("The Clock")},
    {"viewpoint", N_("The Viewpoint")},
    {0},
};

GPtrArray *dio_sync_list_hosts(const DioSync *self, GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(self->hosts ? self->hosts : "", ", \t\n", -1);
    g_autoptr(GPtrArray) hosts = g_ptr_array_new_with_free_func(g_object_unref);

    for (char **word = words; *word; word++) {
        if (!**word)
            continue;

        g_autoptr(GInetAddress) host = g_ascii_strcasecmp(*word, "localhost") == 0
                                           ? g_inet_address_new_loopback(G_SOCKET_FAMILY_IPV4)
                                           : g_inet_address_new_from_string(*word);
        if (!host) {
            dio_fail(error, DIO_ERROR_VALUE, _("%s: “%s” is not an IP address such as 127.0.0.1"),
                     dio_object_get_label(self), *word);
            return NULL;
        }
        g_ptr_array_add(hosts, g_inet_socket_address_new(host, (guint16) self->port));
    }
    return g_steal_pointer(&hosts);
}

static gboolean is_address(const char *text)
{
    for (const char *c = text; c && *c; c++)
        if (!g_ascii_isgraph(*c) || strchr("#*,?[]{}", *c))
            return FALSE;
    return text && text[0] == '/' && strlen(text) < 256;
}

gboolean dio_sync_is_usable(const DioSync *self, GError **error)
{
    if (!is_address(self->address))
        return dio_fail(error, DIO_ERROR_VALUE,
                        _("%s: “%s” is not an OSC address such as /engine/speed"),
                        dio_object_get_label(self), self->address ? self->address : "");
    if (self->mode == DIO_SYNC_RECEIVE)
        return TRUE;

    g_autoptr(GPtrArray) hosts = dio_sync_list_hosts(self, error);
    return hosts &&
           (hosts->len > 0 || dio_fail(error, DIO_ERROR_VALUE, _("%s has no host to send to"),
                                       dio_object_get_label(self)));
}

static char *describe(const DioSync *self)
{
    if (self->mode == DIO_SYNC_RECEIVE)
        return g_strdup_printf(_("Receives %s on UDP port %d"), self->address, self->port);

    g_autoptr(GPtrArray) hosts = dio_sync_list_hosts(self, NULL);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < hosts->len; i++) {
        g_autofree char *name =
            g_inet_address_to_string(g_inet_socket_address_get_address(hosts->pdata[i]));
        g_string_append_printf(names, "%s%s", i ? ", " : "", name);
    }
    if (self->mode == DIO_SYNC_SEND)
        return g_strdup_printf(_("Sends %s to UDP port %d of %s"), self->address, self->port,
                               names->str);
    return g_strdup_printf(_("Receives %s on UDP port %d, or as the leader sends it to %s"),
                           self->address, self->port, names->str);
}

GStrv dio_sync_describe_all(const DioRoster *roster)
{
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < roster->syncs->len; i++) {
        const DioSync *sync = roster->syncs->pdata[i];
        char *line = dio_sync_is_usable(sync, NULL) ? describe(sync) : NULL;
        if (line && g_hash_table_add(seen, line))
            g_strv_builder_add(lines, line);
    }
    return g_strv_builder_end(lines);
}

void dio_sync_receive(DioSync *self, DioEventLog *log, const DioValue *value)
{
    const double now = self->object.graph->time, after = self->latest_time + DIO_EVENT_GAP;

    dio_event_log_fold_below(log, self);
    if (value) {
        dio_value_clear(&self->latest);
        dio_value_copy(value, &self->latest);
    }
    /* Each message is an event, also among many at one time. */
    self->latest_time = self->has_latest_time && after > now && after < now + 0.01 ? after : now;
    self->has_latest_time = TRUE;
    dio_object_invalidate(self);
}

void dio_sync_forget(DioSync *self, DioEventLog *log)
{
    if (self->latest.kind == DIO_KIND_NONE || !self->object.graph)
        return;
    dio_event_log_fold_below(log, self);
    dio_value_clear(&self->latest);
    dio_object_invalidate(self);
}

static void evaluate(DioObject *object)
{
    DioSync *self = (DioSync *) object;
    self->received = self->latest.kind == self->value.kind;
    self->receive_time = self->has_latest_time ? self->latest_time : DIO_NEVER;
    dio_value_assign(&self->value, self->received ? &self->latest : &self->input);
}

static double get_next_change(DioObject *object)
{
    return HUGE_VAL;
}

static void reset(DioObject *object)
{
    ((DioSync *) object)->has_latest_time = FALSE;
}

static void finalize(DioObject *object)
{
    dio_value_clear(&((DioSync *) object)->latest);
}

static void check(DioObject *object, DioProblems *problems)
{
    g_autoptr(GError) error = NULL;
    if (!dio_sync_is_usable((DioSync *) object, &error))
        dio_problems_add(problems, NULL, 0, object, "%s", error->message);
}

/* Nothing may drive where the data goes: the user agrees to what the file says. */
static const DioField fields[] = {
    {DIO_FIELD("mode", ENUM, DioSync, mode), .label = N_("Mode"),
     .tooltip = N_("Which way it goes; what is shared goes from the leader to the other players"),
     .flags = DIO_FIELD_FIXED, .choices = modes},
    {DIO_FIELD("subject", ENUM, DioSync, subject), .label = N_("Subject"),
     .tooltip = N_("What it carries: its own value, or the player’s time or viewpoint"),
     .flags = DIO_FIELD_FIXED, .choices = subjects},
    {DIO_FIELD("address", STRING, DioSync, address), .label = N_("OSC Address"),
     .tooltip = N_("The name of the messages, such as /engine/speed"), .flags = DIO_FIELD_FIXED,
     .initial_text = "/value"},
    {DIO_FIELD("port", INT, DioSync, port), .label = N_("Port"),
     .tooltip = N_("The UDP port to receive on or send to"), .flags = DIO_FIELD_FIXED,
     .initial = {9000}, .hard = {1, 65535}},
    {DIO_FIELD("hosts", STRING, DioSync, hosts), .label = N_("Send To"),
     .tooltip = N_("IP addresses, with commas between them; 127.0.0.1 is this computer"),
     .flags = DIO_FIELD_FIXED, .initial_text = "127.0.0.1"},
    {DIO_FIELD_VALUE_TYPE(DioSync, DOUBLE)},
    {DIO_FIELD("input", VARIANT, DioSync, input), .label = N_("Input"),
     .tooltip = N_("The value to send, or to show until one is received")},
    {DIO_FIELD("argument", INT, DioSync, argument), .label = N_("First Argument"),
     .tooltip = N_("Where the value starts in a message that holds several, from 0"),
     .flags = DIO_FIELD_FIXED | DIO_FIELD_ADVANCED, .hard = {0, 1000}},
    {DIO_FIELD("doubles", BOOL, DioSync, doubles), .label = N_("Send Doubles"),
     .tooltip = N_("Sends 64-bit numbers, which not every program reads; sharing always does"),
     .flags = DIO_FIELD_FIXED | DIO_FIELD_ADVANCED},
    {DIO_FIELD_TIMELINE(DioSync, time)},
    {DIO_FIELD("value", VARIANT, DioSync, value), .label = N_("Value"),
     .tooltip = N_("The latest value received, or else the input"), .flags = DIO_FIELD_OUTPUT},
    {DIO_FIELD("received", BOOL, DioSync, received), .label = N_("Received"),
     .tooltip = N_("Whether a value has come since sync was turned on"), .flags = DIO_FIELD_OUTPUT},
    {DIO_FIELD_EVENT("receive-time", DioSync, receive_time), .label = N_("Receive Time"),
     .tooltip = N_("When the latest message came")},
    {0},
};

const DioType dio_sync_type = {
    DIO_TYPE("Sync", DioSync, &dio_engine_type),
    .label = N_("Sync"),
    .description = N_("Receives or sends a live value as OSC, once sync is turned on"),
    .icon = "dio-sync-symbolic",
    .fields = fields,
    .klass = &(const DioEngineClass){.next_change = get_next_change,
                                     .reset = reset,
                                     .flags = DIO_ENGINE_WAITS},
    .finalize = finalize,
    .check = check,
    .evaluate = evaluate,
};
