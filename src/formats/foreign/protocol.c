#include "formats/foreign/protocol.h"

#include <errno.h>

typedef struct {
    guint32 kind, n_parts;
} Header;

static gboolean send_all(GSocket *socket, gconstpointer data, gsize size, GCancellable *cancellable,
                         GError **error)
{
    for (gsize done = 0; done < size;) {
        const gssize count =
            g_socket_send(socket, (const char *) data + done, size - done, cancellable, error);
        if (count < 0)
            return FALSE;
        done += count;
    }
    return TRUE;
}

static gboolean fail_with(int number, GError **error)
{
    g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(number), g_strerror(number));
    return FALSE;
}

static gboolean receive_all(GSocket *socket, gpointer data, gsize size, GCancellable *cancellable,
                            GError **error)
{
    for (gsize done = 0; done < size;) {
        const gssize count =
            g_socket_receive(socket, (char *) data + done, size - done, cancellable, error);
        if (count <= 0)
            return count == 0 && fail_with(EPIPE, error);
        done += count;
    }
    return TRUE;
}

gboolean dio_helper_send(GSocket *socket, DioHelperKind kind, GBytes *const *parts, guint n_parts,
                         GCancellable *cancellable, GError **error)
{
    const Header header = {kind, n_parts};
    gboolean sent = send_all(socket, &header, sizeof header, cancellable, error);

    for (guint i = 0; sent && i < n_parts; i++) {
        const guint64 size = g_bytes_get_size(parts[i]);

        sent = send_all(socket, &size, sizeof size, cancellable, error) &&
               send_all(socket, g_bytes_get_data(parts[i], NULL), size, cancellable, error);
    }
    return sent;
}

static GBytes *receive_part(GSocket *socket, GCancellable *cancellable, GError **error)
{
    guint64 size = 0;

    if (!receive_all(socket, &size, sizeof size, cancellable, error))
        return NULL;
    g_autofree char *data = size < G_MAXSSIZE ? g_try_malloc(size + 1) : NULL;
    if (!data) {
        fail_with(ENOMEM, error);
        return NULL;
    }
    data[size] = '\0';
    return receive_all(socket, data, size, cancellable, error)
               ? g_bytes_new_take(g_steal_pointer(&data), size)
               : NULL;
}

GPtrArray *dio_helper_receive(GSocket *socket, DioHelperKind *kind, GCancellable *cancellable,
                              GError **error)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify) g_bytes_unref);
    Header header = {0};

    if (!receive_all(socket, &header, sizeof header, cancellable, error))
        return NULL;
    *kind = header.kind;
    while (parts->len < header.n_parts) {
        GBytes *part = receive_part(socket, cancellable, error);
        if (!part)
            return NULL;
        g_ptr_array_add(parts, part);
    }
    return g_steal_pointer(&parts);
}
