#include "app/remembered.h"

static char *get_path(void)
{
    return g_build_filename(g_get_user_state_dir(), "diorama", "window.ini", NULL);
}

static GKeyFile *get_keys(void)
{
    static GKeyFile *keys;

    if (!keys) {
        g_autofree char *path = get_path();
        keys = g_key_file_new();
        g_key_file_load_from_file(keys, path, G_KEY_FILE_NONE, NULL);
    }
    return keys;
}

int dio_recall(const char *group, const char *key, int fallback)
{
    g_autoptr(GError) error = NULL;
    int value = g_key_file_get_integer(get_keys(), group, key, &error);
    return error || value < 0 || value > G_MAXINT16 ? fallback : value;
}

void dio_remember(const char *group, const char *key, int value)
{
    g_key_file_set_integer(get_keys(), group, key, value);
}

void dio_remembered_write(void)
{
    g_autofree char *path = get_path();
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GError) error = NULL;

    g_mkdir_with_parents(folder, 0700);
    if (!g_key_file_save_to_file(get_keys(), path, &error))
        g_message("%s", error->message);
}
