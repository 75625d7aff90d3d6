#include "core/problems.h"
#include "core/text.h"
#include "engines/events/sensor.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioSensor sensor;
    char *key;
} DioKeySensor;

/* One spelling for a key, so that "Right Arrow" is "Right" and "Page Up" is "Page_Up". The caller
 * frees it. */
static char *normalise(const char *key)
{
    static const char *const same[][2] = {
        {" ", ""},          {"_", ""}, {"arrow", ""}, {"spacebar", "space"}, {"kpenter", "enter"},
        {"return", "enter"}};
    g_autofree char *folded = g_utf8_casefold(key ? dio_text_show(key) : "", -1);
    GString *text = g_string_new(folded);

    for (gsize i = 0; i < G_N_ELEMENTS(same) && g_utf8_strlen(folded, -1) > 1; i++)
        g_string_replace(text, same[i][0], same[i][1], 0);
    return g_string_free(text, FALSE);
}

gboolean dio_key_sensor_matches(const DioSensor *self, const char *name, const char *text)
{
    const char *key = ((const DioKeySensor *) self)->key;
    g_autofree char *wanted = normalise(key), *named = normalise(name), *typed = normalise(text);

    return !key || !*key || (*wanted && (g_str_equal(wanted, named) || g_str_equal(wanted, typed)));
}

static void check(DioObject *object, DioProblems *problems)
{
    static const char known[] =
        "^(space|enter|left|right|up|down|home|end|page(up|down)|insert|"
        "delete|backspace|pause|menu|f([1-9]|1[02-9]|2[0-4])|(kp|audio).+)$";
    const char *key = ((const DioKeySensor *) object)->key;
    g_autofree char *name = normalise(key);

    if (key && g_utf8_strlen(dio_text_show(key), -1) > 1 &&
        !g_regex_match_simple(known, name, 0, 0))
        dio_problems_add(problems, NULL, 0, object,
                         _("%s: “%s” is not a key that it can notice. Give one character, or a "
                           "name such as Space, Enter, Left or F1."),
                         dio_object_get_label(object), key);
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
    .check = check,
    .evaluate = dio_sensor_evaluate,
};
