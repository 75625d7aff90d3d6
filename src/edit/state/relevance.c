#include "edit/state/relevance.h"

#include "core/wire.h"

/* @condition is as "shape=disc|box". */
static gboolean holds(DioObject *object, const char *condition)
{
    g_auto(GStrv) words = g_strsplit_set(condition, "=|", 0);
    const DioField *chooser = dio_object_find_field(object, words[0]);
    DioValue choice;

    g_assert(chooser && chooser->kind == DIO_KIND_ENUM);
    dio_object_peek(object, chooser, &choice);
    for (char **name = words + 1; *name; name++) {
        const int index = dio_choices_find(chooser->choices, *name);
        g_assert(index >= 0);
        if (index == choice.integer)
            return TRUE;
    }
    /* Rows would otherwise come and go during playback. */
    return dio_object_is_driven(object, chooser);
}

gboolean dio_object_heeds(gpointer self, const DioField *field)
{
    g_auto(GStrv) conditions = field->only ? g_strsplit(field->only, " ", 0) : NULL;

    for (char **condition = conditions; condition && *condition; condition++)
        if (!holds(self, *condition))
            return FALSE;
    return TRUE;
}
