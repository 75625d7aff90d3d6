/* The files that tiles name. Unlike a picture, a tile is never looked for elsewhere: thousands in
 * other folders have its name. */
#include "formats/files.h"
#include "formats/tileset/reader.h"

#include <glib/gi18n-lib.h>

gboolean dio_tile_uri_is_data(const char *uri)
{
    return g_ascii_strncasecmp(uri, "data:", 5) == 0;
}

gboolean dio_tile_uri_is_model(const char *uri)
{
    static const char *const endings[] = {".glb", ".b3dm", ".i3dm", ".pnts", ".cmpt", ".gltf"};
    const gsize length = strcspn(uri, "?#");

    for (gsize i = 0; i < G_N_ELEMENTS(endings); i++) {
        const gsize size = strlen(endings[i]);

        if (length >= size && g_ascii_strncasecmp(uri + length - size, endings[i], size) == 0)
            return TRUE;
    }
    return FALSE;
}

static char *resolve(const DioSource *source, const char *name)
{
    /* With the dot, "a:b.glb" is no URL. */
    g_autofree char *plain = g_strconcat(name[0] == '/' ? "" : "./", name, NULL);

    if (g_utf8_validate(plain, -1, NULL))
        g_strdelimit(plain, "\\", '/');
    return dio_file_resolve(g_str_has_prefix(plain, "./../") ? plain + 2 : plain, source->path);
}

char *dio_tile_resolve(const DioSource *source, const char *uri)
{
    if (g_ascii_strncasecmp(uri, "file:///", 8) == 0)
        uri += strlen("file://");
    else if (g_str_has_prefix(uri + (g_uri_peek_scheme(uri) ? strcspn(uri, ":") + 1 : 0), "//"))
        return NULL;

    g_autofree char *bare = g_strndup(uri, strcspn(uri, "?#"));
    g_autofree char *name = g_uri_unescape_string(bare, NULL);
    g_autofree char *meant = resolve(source, name ? name : bare);
    if (!strpbrk(uri, "%?#") || dio_source_has(source, meant))
        return g_steal_pointer(&meant);

    /* Not every writer escapes names, and a download may leave the query in one. */
    const char *const others[] = {bare, uri};
    for (gsize i = 0; i < G_N_ELEMENTS(others); i++) {
        g_autofree char *path = resolve(source, others[i]);

        if (dio_source_has(source, path))
            return g_steal_pointer(&path);
    }
    return g_steal_pointer(&meant);
}

char *dio_tile_find(DioTileReader *self, const char *uri)
{
    char *path = dio_tile_resolve(self->reading->source, uri);
    if (path)
        return path;

    /* Only the site is named, so that all its tiles are one problem. */
    const char *host = strstr(uri, "//") + 2;
    g_autofree char *site = g_utf8_make_valid(uri, host + MIN(strcspn(host, "/?#"), 200) - uri);
    dio_tile_problem(self, 0, _("the tiles at %s are not on this computer, and nothing is fetched"),
                     site);
    return NULL;
}
