#include "app/start-page/recent.h"

#include "app/settings.h"
#include "app/start-page/previews.h"

#include <gtk/gtk.h>

/* Sets ours apart from the textures and exports that file choosers add in the same name. */
#define GROUP "Diorama"

static gboolean is_wanted(void)
{
    gboolean desktop_keeps;

    g_object_get(gtk_settings_get_default(), "gtk-recent-files-enabled", &desktop_keeps, NULL);
    return desktop_keeps && g_settings_get_boolean(dio_get_settings(), "keep-recent");
}

static gboolean add_now(gpointer path)
{
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    g_autofree char *type = g_content_type_guess(path, NULL, 0, NULL);
    char program[] = "diorama %f", group[] = GROUP, *groups[] = {group, NULL};
    const GtkRecentData data = {
        .mime_type = type, .app_name = group, .app_exec = program, .groups = groups};

    if (uri)
        gtk_recent_manager_add_full(gtk_recent_manager_get_default(), uri, &data);
    return G_SOURCE_REMOVE;
}

void dio_recent_add(const char *path)
{
    /* The desktop's list can be long, and reading it must not delay the first frame. */
    if (path && is_wanted())
        g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, add_now, g_strdup(path), g_free);
}

static int compare_newest_first(gconstpointer a, gconstpointer b)
{
    return g_date_time_compare(gtk_recent_info_get_modified((GtkRecentInfo *) b),
                               gtk_recent_info_get_modified((GtkRecentInfo *) a));
}

GStrv dio_recent_list(guint limit)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_autolist(GtkRecentInfo) items =
        is_wanted() ? gtk_recent_manager_get_items(gtk_recent_manager_get_default()) : NULL;

    items = g_list_sort(items, compare_newest_first);
    for (GList *item = items; item && limit > 0; item = item->next) {
        g_autofree char *path =
            g_filename_from_uri(gtk_recent_info_get_uri(item->data), NULL, NULL);
        if (path && gtk_recent_info_has_group(item->data, GROUP) &&
            g_file_test(path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR)) {
            g_strv_builder_add(paths, path);
            limit--;
        }
    }
    return g_strv_builder_end(paths);
}

void dio_recent_clear(void)
{
    GtkRecentManager *manager = gtk_recent_manager_get_default();
    g_autolist(GtkRecentInfo) items = gtk_recent_manager_get_items(manager);

    for (GList *item = items; item; item = item->next)
        if (gtk_recent_info_has_group(item->data, GROUP))
            gtk_recent_manager_remove_item(manager, gtk_recent_info_get_uri(item->data), NULL);
    dio_previews_keep_only(NULL);
}
