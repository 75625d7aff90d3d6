/* diorama-importer answers the requests of formats/foreign/protocol.h until its socket closes. */
#include "core/error.h"
#include "formats/formats.h"
#include "importer/draco.h"
#include "importer/model.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

/* A few bytes can declare billions of vertices. assimp's hungriest readers need under half of
 * this. */
#define LEAST_MEMORY ((rlim_t) 2 << 30)
#define MEMORY_PER_BYTE 200

static void limit_memory(guint64 input_size)
{
    struct rlimit limit;

    /* A sanitizer reserves terabytes. */
    if (!DIO_SANITIZED && getrlimit(RLIMIT_DATA, &limit) == 0) {
        limit.rlim_cur = MIN(LEAST_MEMORY + input_size * MEMORY_PER_BYTE, limit.rlim_max);
        setrlimit(RLIMIT_DATA, &limit);
    }
}

static gboolean answer_model(GPtrArray *request, GPtrArray *reply, GError **error)
{
    GString *texts[] = {g_string_new(NULL), g_string_new(NULL)};
    const char *path = g_bytes_get_data(request->pdata[0], NULL);
    const DioForeignQuirks *quirks = g_bytes_get_data(request->pdata[2], NULL);
    GBytes *file = g_ptr_array_steal_index(request, 1);

    limit_memory(g_bytes_get_size(file));
    const gboolean converted = dio_model_convert(path, file, *quirks, texts[0], texts[1], error);
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_ptr_array_add(reply, g_string_free_to_bytes(texts[i]));
    return converted;
}

static gboolean answer_draco(GBytes *data, GBytes *listed, GPtrArray *reply, GError **error)
{
    gsize count;
    const DioDracoArray *arrays = dio_bytes_elements(listed, sizeof *arrays, &count);

    limit_memory(g_bytes_get_size(data));
    return dio_draco_decode(data, arrays, count, reply) ||
           dio_fail(error, DIO_ERROR_SYNTAX, _("its compressed data is damaged"));
}

static gboolean serve(GSocket *socket)
{
    DioHelperKind kind;
    g_autoptr(GPtrArray) request = dio_helper_receive(socket, &kind, NULL, NULL);
    g_autoptr(GPtrArray) reply = g_ptr_array_new_with_free_func((GDestroyNotify) g_bytes_unref);
    g_autoptr(GError) error = NULL;

    if (request && kind == DIO_HELPER_MODEL && request->len == 3)
        answer_model(request, reply, &error);
    else if (request && kind == DIO_HELPER_DRACO && request->len == 2)
        answer_draco(request->pdata[0], request->pdata[1], reply, &error);
    else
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

int main(void)
{
    setlocale(LC_ALL, "");
    setlocale(LC_NUMERIC, "C");
    dio_init();

    g_autoptr(GSocket) socket = g_socket_new_from_fd(DIO_HELPER_FD, NULL);
    if (!socket) {
        g_printerr("%s\n", _("Diorama runs this program by itself, to read models."));
        return 2;
    }

    /* If memory runs out, Linux is to end this process and not the editor. */
    g_file_set_contents_full("/proc/self/oom_score_adj", "1000", -1, G_FILE_SET_CONTENTS_NONE, 0,
                             NULL);
    g_thread_unref(g_thread_new("watch", end_with_socket, NULL));
    while (serve(socket))
        continue;
    return 0;
}
