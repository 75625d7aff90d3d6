/* Finding the files that a scene names. They often come from Windows, and from another folder. */
#include "core/text.h"
#include "formats/files.h"

/* Of the entries that differ from @name only in case, the first in byte order. */
static char *find_entry(const char *folder, const char *name)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    g_autofree char *wanted = dio_text_fold(name);
    char *found = NULL;

    for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
        g_autofree char *folded = dio_text_fold(entry);
        if (g_str_equal(folded, wanted) && (!found || strcmp(entry, found) < 0)) {
            g_free(found);
            found = g_strdup(entry);
        }
    }
    return found;
}

static char *find_in_any_case(const char *path)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_strdup(path);

    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    g_autofree char *found = g_strdup("/");
    for (char **name = names; *name; name++) {
        g_autofree char *folder = g_steal_pointer(&found);
        found = g_build_filename(folder, *name, NULL);
        if (g_file_test(found, G_FILE_TEST_EXISTS))
            continue;

        g_autofree char *entry = find_entry(folder, *name);
        if (!entry)
            return NULL;
        g_free(found);
        found = g_build_filename(folder, entry, NULL);
    }
    return g_steal_pointer(&found);
}

static char *find_in_folders(const char *name, char **folders)
{
    for (; *folders; folders++) {
        g_autofree char *folder = g_canonicalize_filename(*folders, NULL);
        g_autofree char *path = g_canonicalize_filename(name, folder);
        g_autofree char *found = **folders ? find_in_any_case(path) : NULL;

        if (found && g_file_test(found, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&found);
    }
    return NULL;
}

static char *search(const char *name, const char *referrer, const char *more)
{
    g_autofree char *base = g_path_get_basename(name);
    g_autofree char *beside = g_path_get_dirname(referrer);
    g_auto(GStrv) others = g_strsplit(more ? more : "", G_SEARCHPATH_SEPARATOR_S, -1);
    char *first[] = {beside, NULL};

    for (int pass = 0; pass < 4; pass++) {
        char *found = find_in_folders(pass < 2 ? name : base, pass % 2 ? others : first);
        if (found)
            return found;
    }
    return NULL;
}

/* Some encodings end a character with the byte of a backslash, so only the others are sure. */
static char *turn_sure_backslashes(const char *written)
{
    const gboolean is_utf8 = g_utf8_validate(written, -1, NULL);
    char *name = g_strdup(written);

    for (gsize i = 0; name[i]; i++)
        if (name[i] == '\\' && (is_utf8 || i == 0 || (guint8) name[i - 1] < 128))
            name[i] = '/';
    return name;
}

char *dio_file_find(const char *written, const char *referrer, const char *more)
{
    if (strstr(written, "://"))
        return dio_file_resolve(written, referrer);

    g_autofree char *name = turn_sure_backslashes(written);
    g_autofree char *turned = g_strdelimit(g_strdup(written), "\\", '/');
    g_autofree char *target = referrer ? dio_file_follow(referrer) : NULL;
    const char *const places[] = {target, referrer};
    char *found = NULL;

    for (guint i = 0; !found && i < (g_strcmp0(target, referrer) == 0 ? 1 : 2); i++) {
        found = search(name, places[i], more);
        if (!found && !g_str_equal(name, turned))
            found = search(turned, places[i], more);
    }
    return found ? found : dio_file_resolve(name, referrer);
}
