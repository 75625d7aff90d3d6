#include "formats/foreign/helper.h"
#include "core/error.h"
#include "core/install-dirs.h"
#include "scene/shader/translation.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <sys/socket.h>

/* Many times what assimp's slowest readers take. */
#define LEAST_SECONDS 30
#define SECONDS_PER_MEGABYTE 4
/* After a larger input a helper holds too much memory to keep. */
#define MAX_SIZE_TO_STAY (4 << 20)

struct DioHelper {
    GSubprocess *process;
    GSocket *socket;
};

/* The helpers of one program. */
typedef struct {
    DioInstallDir folder;
    const char *name;
    GSList *idle;
} Crew;

G_LOCK_DEFINE_STATIC(idle);
static Crew importers = {DIO_DIR_HELPERS, "diorama-importer"};
static Crew translators = {DIO_DIR_TRANSLATOR, "diorama-translator"};

DioHelper *dio_helper_new(const char *program, GError **error)
{
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
        G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    g_autoptr(DioHelper) self = g_new0(DioHelper, 1);
    int ends[2];

    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        dio_fail(error, DIO_ERROR_LIMIT, "%s", g_strerror(errno));
        return NULL;
    }
    g_subprocess_launcher_take_fd(launcher, ends[1], DIO_HELPER_FD);
    self->socket = g_socket_new_from_fd(ends[0], error);
    if (self->socket)
        self->process = g_subprocess_launcher_spawn(launcher, error, program, NULL);
    return self->process ? g_steal_pointer(&self) : NULL;
}

void dio_helper_free(DioHelper *self)
{
    if (self->process)
        g_subprocess_force_exit(self->process);
    g_clear_object(&self->process);
    g_clear_object(&self->socket);
    g_free(self);
}

GPtrArray *dio_helper_ask(DioHelper *self, DioHelperKind kind, GBytes *const *parts, guint seconds,
                          GCancellable *cancellable, GError **error)
{
    g_autoptr(GPtrArray) reply = NULL;
    g_autoptr(GError) cause = NULL;
    const gboolean of_shaders = kind == DIO_HELPER_SHADERS;
    guint n_parts = 0;

    while (parts[n_parts])
        n_parts++;
    g_socket_set_timeout(self->socket, seconds);
    if (dio_helper_send(self->socket, kind, parts, n_parts, cancellable, &cause))
        reply = dio_helper_receive(self->socket, &kind, cancellable, &cause);

    if (reply && kind == DIO_HELPER_DONE)
        return g_steal_pointer(&reply);
    if (reply && reply->len == 1) {
        g_autofree char *message = g_utf8_make_valid(g_bytes_get_data(reply->pdata[0], NULL), -1);
        dio_fail(error, DIO_ERROR_SYNTAX, "%s", message);
    } else if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        g_propagate_error(error, g_steal_pointer(&cause));
    } else if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_TIMED_OUT)) {
        dio_fail(error, DIO_ERROR_LIMIT,
                 of_shaders ? _("compiling it did not finish in %u s, and was stopped")
                            : _("the importer did not finish in %u s, and was stopped; the file is "
                                "probably damaged"),
                 seconds);
    } else {
        dio_fail(error, DIO_ERROR_SYNTAX, "%s",
                 of_shaders
                     ? _("the shader compiler crashed on it, or ran out of memory")
                     : _("the importer crashed on it; the file is probably damaged, or too large"));
    }
    return NULL;
}

static DioHelper *take_idle(Crew *crew)
{
    G_LOCK(idle);
    DioHelper *helper = crew->idle ? crew->idle->data : NULL;
    crew->idle = g_slist_delete_link(crew->idle, crew->idle);
    G_UNLOCK(idle);
    return helper;
}

static void put_back(Crew *crew, DioHelper *helper)
{
    G_LOCK(idle);
    crew->idle = g_slist_prepend(crew->idle, helper);
    G_UNLOCK(idle);
}

static DioHelper *get_helper(Crew *crew, GError **error)
{
    for (DioHelper *helper; (helper = take_idle(crew)); dio_helper_free(helper))
        if (g_socket_condition_check(helper->socket, G_IO_IN | G_IO_HUP) == 0)
            return helper;

    g_autofree char *folder = dio_find_install_dir(crew->folder);
    g_autofree char *program = g_build_filename(folder, crew->name, NULL);
    return dio_helper_new(program, error);
}

GPtrArray *dio_helper_call(DioHelperKind kind, GBytes *const *parts, guint64 size,
                           GCancellable *cancellable, GError **error)
{
    const guint seconds = LEAST_SECONDS + SECONDS_PER_MEGABYTE * (guint) (size >> 20);
    g_autoptr(DioHelper) helper = get_helper(&importers, error);
    GPtrArray *reply =
        helper ? dio_helper_ask(helper, kind, parts, seconds, cancellable, error) : NULL;

    if (reply && size <= MAX_SIZE_TO_STAY)
        put_back(&importers, g_steal_pointer(&helper));
    return reply;
}

GBytes *dio_helper_translate(GBytes *request, GCancellable *cancellable, GError **error)
{
    g_autoptr(DioHelper) helper = get_helper(&translators, error);
    g_autoptr(GPtrArray) reply =
        helper ? dio_helper_ask(helper, DIO_HELPER_SHADERS, (GBytes *[]){request, NULL},
                                DIO_TRANSLATION_SECONDS, cancellable, error)
               : NULL;

    if (!reply)
        return NULL;
    put_back(&translators, g_steal_pointer(&helper));
    return g_ptr_array_steal_index(reply, 0);
}
