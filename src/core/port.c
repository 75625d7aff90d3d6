/* The part of core/wire.h that names the ends of wires. */
#include "core/error.h"
#include "core/private.h"

#include <glib/gi18n-lib.h>

DioPort dio_port(gpointer object, const char *name)
{
    const DioField *field = dio_object_find_field(object, name);
    g_assert(field);
    return (DioPort){object, field, DIO_WHOLE};
}

gboolean dio_port_equal(DioPort a, DioPort b)
{
    return a.object == b.object && a.field == b.field && a.component == b.component;
}

DioKind dio_port_get_kind(DioPort self)
{
    return self.component == DIO_WHOLE ? dio_object_get_kind(self.object, self.field)
                                       : DIO_KIND_DOUBLE;
}

/* Takes @words, which is "FIELD" or "FIELD.COMPONENT", apart in place. */
static gboolean parse_field(DioObject *object, char *words, DioPort *out, GError **error)
{
    char *component = strchr(words, '.');
    if (component)
        *component++ = '\0';
    const DioField *field = dio_object_find_field(object, words);
    if (!field)
        return dio_fail(error, DIO_ERROR_NOT_FOUND, _("%s, a %s, has no field “%s”"),
                        dio_object_get_handle(object), object->type->name, words);
    *out = (DioPort){object, field, DIO_WHOLE};
    if (!component)
        return TRUE;
    const DioKind kind =
        field->flags & DIO_FIELD_MULTI ? DIO_KIND_NONE : dio_object_get_kind(object, field);
    for (out->component = 0; dio_kind_component_name(kind, out->component); out->component++)
        if (g_str_equal(component, dio_kind_component_name(kind, out->component)))
            return TRUE;
    return dio_fail(error, DIO_ERROR_NOT_FOUND, _("%s.%s has no component “%s”"),
                    dio_object_get_handle(object), words, component);
}

gboolean dio_port_parse_field(gpointer object, const char *text, DioPort *out, GError **error)
{
    g_autofree char *words = g_strdup(text);
    return parse_field(object, words, out, error);
}

gboolean dio_port_parse_id(const DioGraph *graph, const char *text, DioPort *out, GError **error)
{
    g_autofree char *words = g_strdup(text);
    char *dot = strchr(words, '.');
    if (!dot)
        return dio_fail(error, DIO_ERROR_SYNTAX, _("“%s” is not of the form OBJECT.FIELD"), text);
    *dot = '\0';
    DioObject *object = dio_graph_find(graph, words);
    if (!object)
        return dio_fail(error, DIO_ERROR_NOT_FOUND, _("there is no object “%s”"), words);
    return parse_field(object, dot + 1, out, error);
}

char *dio_port_split(const DioGraph *graph, const char *text, const char **rest, GError **error)
{
    const char *dot = strchr(text, '.');
    if (!dot) {
        dio_fail(error, DIO_ERROR_SYNTAX, _("“%s” is not of the form OBJECT.FIELD"), text);
        return NULL;
    }

    /* A name may hold dots, as "Cube.001" does, so the field is found from the right, where one
     * letter after a word is a component. */
    g_autofree char *first_word = g_strndup(text, (gsize) (dot - text));
    if (!dio_graph_find(graph, first_word)) {
        dot = strrchr(text, '.');
        const char *before = g_strrstr_len(text, dot - text, ".");
        if (before && strlen(dot) == 2 && g_ascii_isalpha(before[1]))
            dot = before;
    }
    *rest = dot + 1;
    return g_strndup(text, (gsize) (dot - text));
}

gboolean dio_port_parse(const DioGraph *graph, const char *text, DioPort *out, GError **error)
{
    const char *rest;
    g_autofree char *name = dio_port_split(graph, text, &rest, error);
    DioObject *object = name ? dio_graph_lookup(graph, name, error) : NULL;
    return object && dio_port_parse_field(object, rest, out, error);
}

static char *join(const char *object, DioPort port)
{
    const char *component =
        dio_kind_component_name(dio_object_get_kind(port.object, port.field), port.component);
    return g_strjoin(".", object, port.field->name, component, NULL);
}

char *dio_port_to_id(DioPort self)
{
    return join(self.object->id, self);
}

char *dio_port_describe(DioPort self)
{
    return join(dio_object_get_handle(self.object), self);
}
