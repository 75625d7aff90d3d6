#include "app/preferences.h"

#include "app/resources.h"
#include "app/settings.h"
#include "app/start-page/recent.h"

static void bind(GtkBuilder *builder, const char *key, const char *property)
{
    g_settings_bind(dio_get_settings(), key, gtk_builder_get_object(builder, key), property,
                    G_SETTINGS_BIND_DEFAULT | G_SETTINGS_BIND_NO_SENSITIVITY);
}

static void clear_recent(GtkWidget *button)
{
    dio_recent_clear();
    gtk_widget_set_sensitive(button, FALSE);
}

GtkWindow *dio_preferences_new(GtkWindow *parent)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(DIO_RESOURCE_PATH "/preferences.ui");
    GtkWindow *self = GTK_WINDOW(gtk_builder_get_object(builder, "window"));
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_autoptr(GAction) style = g_settings_create_action(dio_get_settings(), "style");

    g_action_map_add_action(G_ACTION_MAP(actions), style);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "settings", G_ACTION_GROUP(actions));
    bind(builder, "orbit-speed", "value");
    bind(builder, "reverse-zoom", "active");
    bind(builder, "memory-budget", "value");
    bind(builder, "keep-recent", "active");
    g_signal_connect(gtk_builder_get_object(builder, "clear"), "clicked", G_CALLBACK(clear_recent),
                     NULL);
    gtk_window_set_transient_for(self, parent);
    return self;
}
