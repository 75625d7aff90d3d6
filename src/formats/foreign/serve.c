#include "formats/foreign/serve.h"

#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

void dio_helper_limit_memory(guint64 bytes)
{
    struct rlimit limit;

    if (getrlimit(RLIMIT_DATA, &limit) == 0) {
        limit.rlim_cur = MIN(bytes, limit.rlim_max);
        setrlimit(RLIMIT_DATA, &limit);
    }
}

static gboolean serve_one(GSocket *socket, DioHelperAnswer answer)
{
    DioHelperKind kind;
    g_autoptr(GPtrArray) request = dio_helper_receive(socket, &kind, NULL, NULL);
    g_autoptr(GPtrArray) reply = g_ptr_array_new_with_free_func((GDestroyNotify) g_bytes_unref);
    g_autoptr(GError) error = NULL;

    if (!request || !answer(kind, request, reply, &error))
        return FALSE;
    if (error) {
        g_ptr_array_set_size(reply, 0);
        g_ptr_array_add(reply, g_bytes_new(error->message, strlen(error->message)));
    }
    return dio_helper_send(socket, error ? DIO_HELPER_FAILED : DIO_HELPER_DONE,
                           (GBytes *const *) reply->pdata, reply->len, NULL, NULL);
}

/* A helper that hangs must not outlive the editor. */
static gpointer end_with_socket(gpointer unused)
{
    struct pollfd socket = {DIO_HELPER_FD, 0};

    while (poll(&socket, 1, -1) <= 0)
        continue;
    _exit(0);
}

gboolean dio_helper_serve(DioHelperAnswer answer)
{
    g_autoptr(GSocket) socket = g_socket_new_from_fd(DIO_HELPER_FD, NULL);

    if (!socket)
        return FALSE;
    /* If memory runs out, Linux is to end this process and not the editor. */
    g_file_set_contents_full("/proc/self/oom_score_adj", "1000", -1, G_FILE_SET_CONTENTS_NONE, 0,
                             NULL);
    g_thread_unref(g_thread_new("watch", end_with_socket, NULL));
    while (serve_one(socket, answer))
        continue;
    return TRUE;
}
