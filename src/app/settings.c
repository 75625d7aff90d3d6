#include "app/settings.h"

#include "config.h"
#include "core/install-dirs.h"

/* The program has a compiled schema of its own: GLib would not look in just any prefix, and might
 * find that of another version. */
static GSettingsSchema *get_schema(void)
{
    static GSettingsSchema *schema;

    if (schema)
        return schema;
    g_autofree char *folder = dio_find_install_dir(DIO_DIR_SETTINGS);
    g_autoptr(GSettingsSchemaSource) own =
        g_settings_schema_source_new_from_directory(folder, NULL, TRUE, NULL);
    GSettingsSchemaSource *source = own ? own : g_settings_schema_source_get_default();

    schema = source ? g_settings_schema_source_lookup(source, DIO_APPLICATION_ID, TRUE) : NULL;
    if (!schema)
        g_error("Diorama is not wholly installed: %s has no gschemas.compiled", folder);
    return schema;
}

GSettings *dio_get_settings(void)
{
    static GSettings *settings;

    if (!settings)
        settings = g_settings_new_full(get_schema(), NULL, NULL);
    return settings;
}

void dio_settings_set_size(const char *key, int pixels)
{
    g_autoptr(GSettingsSchemaKey) description = g_settings_schema_get_key(get_schema(), key);
    g_autoptr(GVariant) value = g_variant_ref_sink(g_variant_new_int32(pixels));

    if (pixels != g_settings_get_int(dio_get_settings(), key) &&
        g_settings_schema_key_range_check(description, value))
        g_settings_set_value(dio_get_settings(), key, value);
}
