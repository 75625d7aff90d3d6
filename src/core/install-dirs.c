#include "core/install-dirs.h"
#include "config.h"

#include <glib/gstdio.h>
#include <string.h>

/* How far below the top of the build tree a program may be. */
#define MAX_DEPTH 3

static const struct {
    const char *key;       /* in the build tree's data/uninstalled.ini */
    const char *installed; /* relative to the prefix, unless it is outside that */
} places[DIO_N_DIRS] = {
    [DIO_DIR_TOOL] = {"tool", DIO_BIN_DIR},
    [DIO_DIR_HELPERS] = {"helpers", DIO_LIBEXEC_DIR "/diorama"},
    [DIO_DIR_TRANSLATOR] = {"translator", DIO_LIBEXEC_DIR "/diorama"},
    [DIO_DIR_LOCALE] = {"locale", DIO_LOCALE_DIR},
    [DIO_DIR_SETTINGS] = {"settings", DIO_DATA_DIR "/diorama"},
    [DIO_DIR_EXAMPLES] = {"examples", DIO_DATA_DIR "/diorama/examples"},
    [DIO_DIR_MANUAL] = {"manual", DIO_DATA_DIR "/doc/diorama"},
};

static gboolean have_one_owner(const char *a, const char *b)
{
    GStatBuf first, second;
    return g_stat(a, &first) == 0 && g_stat(b, &second) == 0 && first.st_uid == second.st_uid;
}

static char *find_uninstalled(const char *program, DioInstallDir place)
{
    g_autofree char *folder = g_path_get_dirname(program);

    for (int depth = 0; depth <= MAX_DEPTH; depth++) {
        g_autofree char *list = g_build_filename(folder, "data", "uninstalled.ini", NULL);
        g_autoptr(GKeyFile) keys = g_key_file_new();
        /* Another user's list, in a shared folder such as /tmp, must not choose what is run. */
        if (have_one_owner(list, program) && g_key_file_load_from_file(keys, list, 0, NULL))
            return g_key_file_get_value(keys, "Places", places[place].key, NULL);
        g_autofree char *below = folder;
        folder = g_path_get_dirname(below);
    }
    return NULL;
}

/* NULL unless @program is in the folder for programs of some prefix. */
static char *find_prefix(const char *program)
{
    g_autofree char *folder = g_path_get_dirname(program);

    if (!g_str_has_suffix(folder, "/" DIO_BIN_DIR))
        return NULL;
    return g_strndup(folder, strlen(folder) - strlen(DIO_BIN_DIR));
}

char *dio_find_install_dir(DioInstallDir place)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *prefix = program ? find_prefix(program) : NULL;
    char *uninstalled = program && !prefix ? find_uninstalled(program, place) : NULL;

    if (uninstalled)
        return uninstalled;
    return g_canonicalize_filename(places[place].installed, prefix ? prefix : DIO_PREFIX);
}
