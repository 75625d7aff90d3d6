#include "core/text.h"
#include "edit/json-edit.h"
#include "edit/query.h"
#include "tool/editing.h"

#include <glib/gi18n-lib.h>

/* Of DioPort; the caller owns the array. */
static GArray *find_ports(DioScene *scene, const char *text, GError **error)
{
    const char *field;
    g_autofree char *query = dio_port_split(dio_scene_get_graph(scene), text, &field, error);
    g_autoptr(GPtrArray) objects = query ? dio_query_find(scene, query, error) : NULL;
    g_autoptr(GArray) ports = g_array_new(FALSE, FALSE, sizeof(DioPort));

    for (guint i = 0; objects && i < objects->len; i++) {
        DioPort port;
        if (!dio_port_parse_field(objects->pdata[i], field, &port, error))
            return NULL;
        g_array_append_val(ports, port);
    }
    return objects ? g_steal_pointer(&ports) : NULL;
}

static gboolean run(char **operands, GError **error)
{
    const char *path = operands[0];
    g_autoptr(DioScene) scene = dio_tool_open_to_edit(path, error);
    if (!scene)
        return FALSE;

    g_autoptr(GArray) ports = find_ports(scene, operands[1], error);
    if (!ports) {
        g_prefix_error(error, "%s: ", path);
        return FALSE;
    }

    DioDocument *document = dio_tool_begin_editing(scene);
    gboolean ok = TRUE, is_driven = FALSE;
    dio_document_begin(document, NULL);
    for (guint i = 0; ok && i < ports->len; i++) {
        const DioPort port = g_array_index(ports, DioPort, i);

        ok = dio_edit_set_json(document, port, operands[2], error);
        is_driven |= dio_object_is_driven(port.object, port.field);
    }
    if (!dio_document_end(document, ok)) {
        g_prefix_error(error, "%s: %s: ", path, operands[1]);
        return FALSE;
    }
    if (is_driven)
        fprintf(stderr,
                _("%s: %s is driven, so the value shows only where no connection replaces it\n"),
                dio_text_show(path), dio_text_show(operands[1]));
    return dio_tool_end_editing(path, NULL, error);
}

const DioToolCommand dio_tool_set = {
    .name = "set",
    .operands = N_("FILE QUERY.FIELD JSON"),
    .summary = N_("Change a field of the objects that match, in place"),
    .n_operands = 3,
    .add_options = dio_tool_add_output_option,
    .run = run,
};
