#include "formats/project/json-value.h"
#include "tool/tool.h"

#include <glib/gi18n-lib.h>

static void append_links(GString *text, DioPort port, const char *file)
{
    const DioLinks *links = dio_object_get_links(port.object, port.field);
    const gboolean is_list = (port.field->flags & DIO_FIELD_MULTI) != 0;
    g_string_append(text, is_list ? "[" : "");
    for (guint i = 0; i < links->length; i++) {
        g_string_append(text, i ? ", " : "");
        dio_link_append_json(text, dio_links_at(links, i), file);
    }
    if (is_list || links->length == 0)
        g_string_append(text, is_list ? "]" : "null");
}

static gboolean run(char **operands, GError **error)
{
    DioPort port;
    g_autoptr(DioScene) scene = dio_tool_open(operands[0], error);
    if (!scene || !dio_tool_find_port(scene, operands[0], operands[1], &port, error))
        return FALSE;

    g_autoptr(GString) text = g_string_new(NULL);
    if (dio_field_is_reference(port.field)) {
        append_links(text, port, scene->file);
    } else {
        DioValue value;
        dio_object_peek(port.object, port.field, &value);
        if (port.component != DIO_WHOLE)
            value = DIO_VALUE(DOUBLE, .number = dio_value_get_component(&value, port.component));
        dio_value_append_json(text, port.field, &value, scene->file);
    }
    dio_tool_print_line(text);
    return TRUE;
}

const DioToolCommand dio_tool_get = {
    .name = "get",
    .operands = N_("FILE OBJECT.FIELD"),
    .summary = N_("Print a field’s effective value as JSON"),
    .n_operands = 2,
    .timed = TRUE,
    .run = run,
};
