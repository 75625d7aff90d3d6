#include "engines/events/sensor.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioSensor sensor;
    char *key;
} DioKeySensor;

static gboolean equal_in_any_case(const char *a, const char *b)
{
    g_autofree char *first = g_utf8_casefold(a, -1), *second = g_utf8_casefold(b ? b : "", -1);
    return g_str_equal(first, second);
}

gboolean dio_key_sensor_matches(const DioSensor *self, const char *name, const char *text)
{
    /* What is printed on some keys is not their name. */
    static const char *const aliases[][2] = {{"Enter", "Return"},
                                             {"Enter", "KP_Enter"},
                                             {"Page Up", "Page_Up"},
                                             {"Page Down", "Page_Down"}};
    const char *key = ((const DioKeySensor *) self)->key;

    if (!key || !*key || equal_in_any_case(key, name) || equal_in_any_case(key, text))
        return TRUE;
    for (gsize i = 0; i < G_N_ELEMENTS(aliases); i++)
        if (equal_in_any_case(key, aliases[i][0]) && g_strcmp0(name, aliases[i][1]) == 0)
            return TRUE;
    return FALSE;
}

static const DioField fields[] = {
    {DIO_FIELD("key", STRING, DioKeySensor, key), .label = N_("Key"),
     .tooltip = N_("A character, or a name such as Space, Enter, Left or F1; empty for any key")},
    {DIO_FIELD_PRESS_TIME},
    {DIO_FIELD_SENSED("presses", INT, count), .label = N_("Presses"),
     .tooltip = N_("How often it has been pressed")},
    {DIO_FIELD_PRESSED},
    {DIO_FIELD_RELEASE_TIME},
    {0},
};

const DioType dio_key_sensor_type = {
    DIO_SENSOR_TYPE("KeySensor", DioKeySensor),
    .label = N_("Key Sensor"),
    .description = N_("Notices a key on the keyboard"),
    .icon = "dio-key-sensor-symbolic",
    .fields = fields,
    .evaluate = dio_sensor_evaluate,
};
