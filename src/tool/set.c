#include "core/error.h"
#include "core/text.h"
#include "formats/files.h"
#include "formats/formats.h"
#include "formats/project/json-value.h"
#include "tool/tool.h"

#include <glib/gi18n-lib.h>

static gboolean parse_value(DioPort port, const char *json, const char *file, DioValue *out,
                            GError **error)
{
    if (port.component == DIO_WHOLE)
        return dio_value_parse_json(port.object, port.field, json, file, out, error);
    static const DioField component = {.name = "component", .kind = DIO_KIND_DOUBLE};
    DioValue number;
    if (!dio_value_parse_json(port.object, &component, json, file, &number, error))
        return FALSE;
    dio_object_peek_authored(port.object, port.field, out);
    dio_value_set_component(out, port.component, number.number);
    return dio_object_accepts(port.object, port.field, out, error);
}

static gboolean set(DioScene *scene, DioPort port, const char *json, GError **error)
{
    if (port.field->flags & DIO_FIELD_TRANSIENT)
        return dio_fail(error, DIO_ERROR_REFUSED, _("it is computed, and cannot be set"));
    dio_object_keep(port.object, port.field->name, NULL);
    if (dio_field_is_reference(port.field))
        return dio_links_set_json(port.object, port.field, json, scene->file, error);
    g_auto(DioValue) value = {0};
    if (!parse_value(port, json, scene->file, &value, error))
        return FALSE;
    dio_object_set(port.object, port.field, &value);

    /* A new value-type must not leave the file with connections that it would refuse. */
    for (const DioWire *wire = dio_object_get_wires_in(port.object); wire; wire = wire->next_in)
        if (!dio_wire_fits(wire->source, wire->target, error))
            return FALSE;
    for (const DioWire *wire = dio_object_get_wires_out(port.object); wire; wire = wire->next_out)
        if (!dio_wire_fits(wire->source, wire->target, error))
            return FALSE;
    return TRUE;
}

static gboolean run(char **operands, GError **error)
{
    const char *path = operands[0];
    if (!dio_path_is_project(path))
        return dio_fail(error, DIO_ERROR_REFUSED,
                        _("%s: only a project is changed in place; convert it to one first"), path);
    /* Until the process ends, so that commands that run at once take turns. */
    dio_file_lock(path);

    DioPort port;
    g_autoptr(DioScene) scene = dio_tool_open(path, error);
    if (!scene || !dio_tool_find_port(scene, path, operands[1], &port, error))
        return FALSE;
    if (!set(scene, port, operands[2], error)) {
        g_prefix_error(error, "%s: %s: ", path, operands[1]);
        return FALSE;
    }
    if (dio_object_is_driven(port.object, port.field))
        fprintf(stderr,
                _("%s: %s is driven, so the value shows only where no connection replaces it\n"),
                dio_text_show(path), dio_text_show(operands[1]));
    return dio_tool_save(scene, path, FALSE, error);
}

const DioToolCommand dio_tool_set = {
    .name = "set",
    .operands = N_("FILE OBJECT.FIELD JSON"),
    .summary = N_("Change a field of a project, in place"),
    .n_operands = 3,
    .run = run,
};
