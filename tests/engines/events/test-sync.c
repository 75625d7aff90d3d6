#include "edit/animation/wiring.h"
#include "engines/engines.h"
#include "engines/sync/osc.h"
#include "theatre.h"

#include <glib-unix.h>
#include <stdio.h>
#include <sys/socket.h>

#define WORLD "'world': {'type': 'Group', 'children': ['mover']}, 'mover': {'type': 'Transform'},"
#define SHARED                                                                                     \
    "'clock': {'type': 'Sync', 'port': PORT, 'mode': 'share', 'subject': 'clock',"                 \
    "'address': '/clock'},"                                                                        \
    "'eye': {'type': 'Sync', 'port': PORT, 'mode': 'share', 'subject': 'viewpoint',"               \
    "'address': '/eye'},"                                                                          \
    "'page': {'type': 'Sync', 'port': PORT, 'mode': 'share', 'value-type': 'int'}"

static int port;

static gboolean wake(gpointer data)
{
    return G_SOURCE_CONTINUE;
}

#define wait_until(condition)                                                                      \
    do {                                                                                           \
        const gint64 deadline = g_get_monotonic_time() + 60 * (gint64) G_USEC_PER_SEC;             \
        const guint waker = g_timeout_add(50, wake, NULL);                                         \
        while (!(condition) && g_get_monotonic_time() < deadline)                                  \
            g_main_context_iteration(NULL, TRUE);                                                  \
        g_source_remove(waker);                                                                    \
        g_assert_true(condition);                                                                  \
    } while (0)

/* Bound to a free port of the loopback address, which becomes `port`. */
static GSocket *open_own_socket(void)
{
    g_autoptr(GSocketAddress) any = g_inet_socket_address_new_from_string("127.0.0.1", 0);
    GSocket *socket =
        g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_DATAGRAM, G_SOCKET_PROTOCOL_UDP, NULL);

    g_assert_true(g_socket_bind(socket, any, FALSE, NULL));
    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(socket, NULL);
    port = g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound));
    g_socket_set_timeout(socket, 60);
    return socket;
}

static void open_with_port(const char *objects, const char *connections)
{
    g_autoptr(GString) text = g_string_new(objects);
    g_autofree char *number = g_strdup_printf("%d", port);

    g_string_replace(text, "PORT", number, 0);
    theatre_open(text->str, connections);
}

static void start(const char *objects, const char *connections)
{
    g_object_unref(open_own_socket());
    open_with_port(objects, connections);
    g_assert_true(dio_live_start_sync(live, &(DioSyncOptions){0}, NULL));
}

static void send_bytes(gconstpointer packet, gsize size)
{
    g_autoptr(GSocketAddress) to = g_inet_socket_address_new_from_string("127.0.0.1", port);
    g_autoptr(GSocket) socket =
        g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_DATAGRAM, G_SOCKET_PROTOCOL_UDP, NULL);
    g_assert_cmpint(g_socket_send_to(socket, to, packet, size, NULL, NULL), ==, size);
}

static void send_number(const char *address, double number)
{
    g_autoptr(GBytes) packet = dio_osc_pack(address, &DIO_VALUE(DOUBLE, .number = number), FALSE);
    send_bytes(g_bytes_get_data(packet, NULL), g_bytes_get_size(packet));
}

static const DioSyncCounts *counts(void)
{
    return dio_sync_link_get_counts(live->link);
}

/* The process's internet sockets, and in @n_open those that are not tied to loopback. */
static guint count_sockets(guint *n_open)
{
    guint count = 0;

    *n_open = 0;
    for (int descriptor = 3; descriptor < 1024; descriptor++) {
        struct sockaddr_storage storage;
        socklen_t size = sizeof storage;
        if (getsockname(descriptor, (struct sockaddr *) &storage, &size) != 0)
            continue;

        g_autoptr(GSocketAddress) address = g_socket_address_new_from_native(&storage, size);
        if (G_IS_INET_SOCKET_ADDRESS(address)) {
            count++;
            *n_open += !g_inet_address_get_is_loopback(
                g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(address)));
        }
    }
    return count;
}

static void test_no_socket_without_consent(void)
{
    guint n_open, n_open_before;

    g_object_unref(open_own_socket());
    const guint before = count_sockets(&n_open_before);
    open_with_port(WORLD SHARED ", 'out': {'type': 'Sync', 'port': PORT, 'mode': 'send'}",
                   "'mover.translation.x': 'page.value'");
    dio_live_run(live);
    wait_until((dio_live_update(live), dio_document_get_time(document) > 0.01));
    g_assert_cmpuint(count_sockets(&n_open), ==, before);

    g_auto(GStrv) lines = dio_sync_describe_all(dio_event_log_get_roster(live->log));
    g_assert_cmpuint(g_strv_length(lines), ==, 4);
    assert_contains(lines[2], "Sends /value to UDP port");
    assert_contains(lines[2], "127.0.0.1");

    g_assert_true(dio_live_start_sync(live, &(DioSyncOptions){0}, NULL));
    g_assert_cmpuint(count_sockets(&n_open), ==, before + 2);
    g_assert_cmpuint(n_open, ==, n_open_before);

    /* The user has not agreed to another port. */
    theatre_set("page.port", port ^ 1);
    g_assert_null(live->link);
    g_assert_cmpuint(count_sockets(&n_open), ==, before);
    g_assert_false(dio_field_can_be_driven(dio_type_find_field(&dio_sync_type, "hosts")));
}

static void test_refusals(void)
{
    GSocket *occupant = open_own_socket();
    g_autoptr(GError) error = NULL;

    open_with_port(WORLD "'in': {'type': 'Sync', 'port': PORT}", "");
    g_assert_false(dio_live_start_sync(live, &(DioSyncOptions){0}, &error));
    assert_contains(error->message, "127.0.0.1");
    g_assert_false(dio_live_start_sync(live, &(DioSyncOptions){"everywhere"}, NULL));

    dio_edit_set_named(document, common_find(document, "in"), "address",
                       &DIO_VALUE_STRING("no slash"), NULL);
    assert_contains(dio_problems_get(dio_document_get_problems(document), 0)->message, "no slash");
    g_object_unref(occupant);
}

static void test_oscsend_drives_fields(void)
{
    static const char *const messages[] = {"/place fff 1 2.5 0.1", "/label s Grüße",
                                           "/both Thd 7 8", "/bang"};
    g_autofree char *program = g_find_program_in_path("oscsend");

    if (!program) {
        g_test_skip("liblo's oscsend is not installed");
        return;
    }
    start(WORLD
          "'place': {'type': 'Sync', 'port': PORT, 'address': '/place', 'value-type': 'vec3'},"
          "'label': {'type': 'Sync', 'port': PORT, 'address': '/label', 'value-type': 'string'},"
          "'second': {'type': 'Sync', 'port': PORT, 'address': '/both', 'argument': 2},"
          "'bang': {'type': 'Sync', 'port': PORT, 'address': '/bang'}",
          "'mover.translation': 'place.value'");
    for (gsize i = 0; i < G_N_ELEMENTS(messages); i++) {
        g_autofree char *line = g_strdup_printf("oscsend 127.0.0.1 %d %s", port, messages[i]);
        g_assert_true(g_spawn_command_line_sync(line, NULL, NULL, NULL, NULL));
    }
    wait_until(counts()->n_received == G_N_ELEMENTS(messages) && !live->update_source);

    assert_vec3(((DioTransform *) common_find(document, "mover"))->translation, 1, 2.5, 0.1);
    g_assert_cmpstr(theatre_text_at("label.value", 0), ==, "Grüße");
    assert_near(theatre_number("second.value"), 8);
    assert_near(theatre_number("bang.receive-time"), 0);
    g_assert_false(dio_document_get_modified(document));

    dio_live_stop_sync(live);
    assert_vec3(theatre_get("mover.translation").vec3, 0, 0, 0);
}

static void test_only_the_latest_is_kept(void)
{
    start(WORLD "'in': {'type': 'Sync', 'port': PORT}, 'fan': {'type': 'ElapsedTime'},"
                "'pulses': {'type': 'Counter'}, 'messages': {'type': 'Counter'}",
          "'fan.speed': 'in.value', 'pulses.trigger': 'in.value',"
          "'messages.trigger': 'in.receive-time'");
    dio_document_set_time(document, 1);
    for (int i = 0; i < 5; i++)
        send_number("/value", i % 2 ? 0 : 2);
    wait_until(counts()->n_received == 5);
    assert_at("pulses.value", 3, 3);
    assert_at("messages.value", 3, 5);
    assert_at("fan.value", 3, 4);

    /* A new speed does not reach into the past. */
    send_number("/value", 10);
    wait_until(counts()->n_received == 6);
    assert_at("fan.value", 4, 14);
    assert_at("in.value", 0, 10);
}

static void read_any(const char *address, const DioOscMessage *message, gpointer data)
{
    for (DioValueType type = 0; type <= DIO_VALUE_TYPE_STRING; type++) {
        g_auto(DioValue) value = {0};
        if (dio_osc_read(message, 0, dio_value_type_to_kind(type), &value))
            g_assert_true(dio_value_is_finite(&value));
    }
    (*(guint *) data)++;
}

static void test_malformed_packets(void)
{
    static const char bundle[] =
        "#bundle\0\0\0\0\0\0\0\0\1"
        "\0\0\0\x10/value\0\0,f\0\0\x40\0\0\0"
        "\0\0\0\x20/b\0\0,sbd\0\0\0\0hi\0\0\0\0\0\1x\0\0\0\1\2\3\4\5\6\7\1";
    static const char not_a_number[] = "/value\0\0,f\0\0\x7f\xc0\0\0";
    const gsize size = sizeof bundle - 1;
    guint count = 0;

    g_assert_true(dio_osc_unpack((const guint8 *) bundle, size, read_any, &count));
    g_assert_cmpuint(count, ==, 2);
    for (int i = 0; i < 20000; i++) {
        const int length = i % 2 ? (int) size : g_rand_int_range(common_random(), 1, (int) size);
        g_autofree guint8 *packet = g_memdup2(bundle, length);
        for (int j = 0; j <= i % 3; j++)
            packet[g_rand_int_range(common_random(), 0, length)] = g_rand_int(common_random());
        dio_osc_unpack(packet, length, read_any, &count);
    }

    start(WORLD "'in': {'type': 'Sync', 'port': PORT}", "");
    send_bytes(bundle, size);
    send_bytes(bundle, 23);
    send_bytes("", 0);
    send_bytes(not_a_number, sizeof not_a_number - 1);
    wait_until(counts()->n_dropped == 4);
    assert_near(theatre_number("in.value"), 2);
    g_assert_cmpstr(counts()->stray, ==, "/value");
    g_assert_true(counts()->misfit);
}

static void test_a_flood_is_taken_in_bursts(void)
{
    static const char element[] = "\0\0\0\x10/value\0\0,i\0\0\0\0\0\1";
    g_autoptr(GByteArray) packet = g_byte_array_new();

    g_byte_array_append(packet, (const guint8 *) "#bundle\0\0\0\0\0\0\0\0\1", 16);
    for (int i = 0; i < 2000; i++)
        g_byte_array_append(packet, (const guint8 *) element, sizeof element - 1);
    start(WORLD "'in': {'type': 'Sync', 'port': PORT}", "");
    for (int i = 0; i < 500; i++)
        send_bytes(packet->data, packet->len);

    /* The main loop gets its turn after one such packet, and what could not wait is gone. */
    wait_until(counts()->n_received > 0);
    g_assert_cmpuint(counts()->n_received, ==, 2000);
    wait_until((send_number("/value", 5), theatre_number("in.value") == 5));
    g_assert_cmpuint(counts()->n_received, <, 500 * 2000);
}

static void test_sending(void)
{
    static const char expected[] =
        "/transform/scale\0\0\0\0,fff\0\0\0\0\x40\0\0\0\x40\0\0\0\x40\0\0\0";
    g_autoptr(GSocket) socket = open_own_socket();
    char packet[100];

    theatre_open(WORLD "'spare': {'type': 'Toggle'}", "");
    dio_edit_feed(document, dio_port(common_find(document, "mover"), "scale"), &dio_sync_type,
                  NULL);
    theatre_set("Sync.port", port);
    g_assert_true(dio_live_start_sync(live, &(DioSyncOptions){0}, NULL));
    dio_live_update(live);
    theatre_set("mover.translation", 1);
    theatre_set("mover.scale", 2);
    g_assert_cmpuint(counts()->n_sent, ==, 2);

    g_socket_receive(socket, packet, sizeof packet, NULL, NULL);
    const gssize size = g_socket_receive(socket, packet, sizeof packet, NULL, NULL);
    g_assert_cmpmem(packet, size, expected, sizeof expected - 1);
}

/* The monotonic instant, in seconds, at which this player's time was 0. */
static double get_origin(void)
{
    dio_live_update(live);
    return (double) live->clock.at / G_USEC_PER_SEC - dio_document_get_time(document);
}

static gboolean on_input_closed(int descriptor, GIOCondition condition, gpointer closed)
{
    *(gboolean *) closed = TRUE;
    return G_SOURCE_REMOVE;
}

/* The other process: it has played for 100 seconds, and goes on until its input closes. */
static int lead(const char *port_text)
{
    gboolean closed = FALSE;
    DioMat4 eye;

    port = (int) g_ascii_strtoll(port_text, NULL, 10);
    open_with_port(WORLD SHARED, "");
    theatre_set("page.input", 3);
    dio_document_set_time(document, 100);
    dio_live_run(live);
    dio_mat4_from_translation(dio_vec3(6700000.25, 0, 0), &eye);
    dio_live_set_eye(live, &eye);
    g_assert_true(dio_live_start_sync(live, &(DioSyncOptions){.leads = TRUE}, NULL));
    fprintf(stderr, "%.6f\n", get_origin());
    g_unix_fd_add(0, G_IO_HUP | G_IO_IN, on_input_closed, &closed);
    wait_until(closed);
    theatre_take(NULL);
    return common_run();
}

static const char *own_program;

static void test_two_processes_share(void)
{
    start(WORLD SHARED, "");
    dio_live_run(live);

    g_autofree char *port_text = g_strdup_printf("%d", port);
    g_autoptr(GSubprocess) leader =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE |
                             G_SUBPROCESS_FLAGS_STDOUT_SILENCE,
                         NULL, own_program, "lead", port_text, NULL);
    g_autoptr(GDataInputStream) output =
        g_data_input_stream_new(g_subprocess_get_stderr_pipe(leader));
    g_autofree char *line = g_data_input_stream_read_line(output, NULL, NULL, NULL);
    const double origin = g_ascii_strtod(line, NULL);

    wait_until(fabs(get_origin() - origin) < 1 / 60.0);
    /* Packets that are read late do not hold it back. */
    const guint64 seen = counts()->n_received;
    g_usleep(G_USEC_PER_SEC / 2);
    wait_until(counts()->n_received > seen + 2);
    g_assert_cmpfloat_with_epsilon(get_origin(), origin, 1 / 60.0);
    g_assert_cmpfloat(dio_document_get_time(document), >, 100);

    wait_until(dio_sync_link_get_eye(live->link) && theatre_number("page.value") == 3);
    assert_vec3(dio_mat4_column(dio_sync_link_get_eye(live->link), 3), 6700000.25, 0, 0);
    g_output_stream_close(g_subprocess_get_stdin_pipe(leader), NULL, NULL);
    g_assert_true(g_subprocess_wait_check(leader, NULL, NULL));
}

int main(int argc, char **argv)
{
    own_program = argv[0];
    common_init(&argc, &argv);
    if (argc == 3 && g_str_equal(argv[1], "lead"))
        return lead(argv[2]);

    theatre_add("/sync/no-socket-without-consent", test_no_socket_without_consent);
    theatre_add("/sync/refusals", test_refusals);
    theatre_add("/sync/oscsend-drives-fields", test_oscsend_drives_fields);
    theatre_add("/sync/only-the-latest-is-kept", test_only_the_latest_is_kept);
    theatre_add("/sync/malformed-packets", test_malformed_packets);
    theatre_add("/sync/a-flood-is-taken-in-bursts", test_a_flood_is_taken_in_bursts);
    theatre_add("/sync/sending", test_sending);
    theatre_add("/sync/two-processes-share", test_two_processes_share);
    return common_run();
}
