#include "app/start-page/previews.h"

#include "core/install-dirs.h"

#include <glib/gstdio.h>
#include <sys/resource.h>

#define NICENESS 10

static char *get_folder(void)
{
    return g_build_filename(g_get_user_cache_dir(), "diorama", "previews", NULL);
}

char *dio_preview_get_path(const char *path)
{
    GStatBuf status = {0};

    g_stat(path, &status);
    g_autofree char *key = g_strdup_printf("%s %" G_GINT64_FORMAT ".%ld", path,
                                           (gint64) status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, key, -1);
    g_autofree char *folder = get_folder();
    return g_strconcat(folder, G_DIR_SEPARATOR_S, digest, ".png", NULL);
}

static void be_nice(gpointer data)
{
    setpriority(PRIO_PROCESS, 0, NICENESS);
}

GSubprocess *dio_preview_draw(const char *path)
{
    g_autofree char *programs = dio_find_install_dir(DIO_DIR_TOOL);
    g_autofree char *tool = g_build_filename(programs, "diorama-tool", NULL);
    g_autofree char *folder = get_folder(), *picture = dio_preview_get_path(path);
    g_autofree char *size = g_strdup_printf("%dx%d", 2 * DIO_PREVIEW_WIDTH, 2 * DIO_PREVIEW_HEIGHT);
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
        G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);

    g_mkdir_with_parents(folder, 0700);
    g_subprocess_launcher_set_child_setup(launcher, be_nice, NULL, NULL);
    return g_subprocess_launcher_spawn(launcher, NULL, tool, "render", "--size", size, "-o",
                                       picture, "--", path, NULL);
}

void dio_previews_keep_only(GStrv paths)
{
    g_autofree char *folder = get_folder();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GHashTable) wanted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (char **path = paths; path && *path; path++)
        g_hash_table_add(wanted, dio_preview_get_path(*path));
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *picture = g_build_filename(folder, name, NULL);
        if (!g_hash_table_contains(wanted, picture))
            g_unlink(picture);
    }
}
