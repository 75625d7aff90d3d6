#include "edit/json-edit.h"

#include "formats/project/json-value.h"

#include <glib/gi18n-lib.h>

static gboolean parse_value(DioPort port, const char *json, const char *file, DioValue *out,
                            GError **error)
{
    static const DioField component = {.name = "component", .kind = DIO_KIND_DOUBLE};
    DioValue number;

    if (port.component == DIO_WHOLE)
        return dio_value_parse_json(port.object, port.field, json, file, out, error);
    if (!dio_value_parse_json(port.object, &component, json, file, &number, error))
        return FALSE;
    dio_object_peek_authored(port.object, port.field, out);
    dio_value_set_component(out, port.component, number.number);
    return dio_object_accepts(port.object, port.field, out, error);
}

static gboolean set_value(DioDocument *self, DioPort port, const char *json, GError **error)
{
    g_autoptr(GArray) wires = dio_object_list_wires(port.object);
    g_auto(DioValue) value = {0};

    if (!parse_value(port, json, dio_document_get_scene(self)->file, &value, error) ||
        !dio_edit_set(self, port.object, port.field, &value, error))
        return FALSE;
    /* Retyping drops the wires that no longer fit, and a script would not see that. */
    for (guint i = 0; i < wires->len; i++) {
        const DioWire *wire = &g_array_index(wires, DioWire, i);
        if (!dio_wire_fits(wire->source, wire->target, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean set_links(DioDocument *self, DioPort port, const char *json, GError **error)
{
    g_autoptr(GPtrArray) links = dio_links_parse_json(port.object, port.field, json,
                                                      dio_document_get_scene(self)->file, error);

    return links && dio_edit_splice(self, port.object, port.field, 0,
                                    dio_object_get_links(port.object, port.field)->length,
                                    (DioLink **) links->pdata, links->len, error);
}

gboolean dio_edit_set_json(DioDocument *self, DioPort port, const char *json, GError **error)
{
    if (port.field->flags & DIO_FIELD_TRANSIENT)
        return dio_fail(error, DIO_ERROR_REFUSED, _("it is computed, and cannot be set"));

    g_autofree char *label = g_strdup_printf(_("Change %s"), _(port.field->label));
    dio_document_begin(self, label);
    const gboolean ok =
        (dio_field_is_reference(port.field) ? set_links : set_value)(self, port, json, error);
    if (ok)
        dio_object_keep(port.object, port.field->name, NULL);
    return dio_document_end(self, ok);
}
