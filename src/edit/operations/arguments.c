#include "edit/operations/arguments.h"

#include "formats/project/json-value.h"

#include <glib/gi18n-lib.h>

static const DioType no_parameters = {DIO_TYPE("NoParameters", DioObject, NULL)};

DioObject *dio_arguments_new(const DioOperation *operation)
{
    const DioType *type = operation->parameters ? operation->parameters : &no_parameters;

    dio_type_prepare(type);
    return dio_object_new(type);
}

/* On success @out is the caller's to clear. */
static gboolean parse_value(DioObject *self, const DioField *field, const char *text, DioValue *out,
                            GError **error)
{
    g_autoptr(GError) as_json = NULL;

    if (dio_value_parse_json(self, field, text, NULL, out, &as_json))
        return TRUE;
    /* Text need not be UTF-8, which JSON must. */
    if (dio_kind_is_text(field->kind) && !(field->flags & DIO_FIELD_MULTI)) {
        *out = (DioValue){field->kind, .string = g_strdup(text)};
        return TRUE;
    }
    if (!g_error_matches(as_json, DIO_ERROR, DIO_ERROR_SYNTAX)) {
        g_propagate_error(error, g_steal_pointer(&as_json));
        return FALSE;
    }

    g_autoptr(GString) quoted = g_string_new(NULL);
    dio_append_json_string(quoted, text);
    return dio_value_parse_json(self, field, quoted->str, NULL, out, error);
}

static gboolean refuse_name(const DioObject *self, const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);

    for (const DioField *field = self->type->fields; field && field->name; field++)
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", field->name);
    if (names->len == 0)
        return dio_fail(error, DIO_ERROR_NOT_FOUND, _("there is no parameter “%s”: it has none"),
                        name);
    return dio_fail(error, DIO_ERROR_NOT_FOUND, _("there is no parameter “%s”: it has %s"), name,
                    names->str);
}

/* Adds the field to the set @given. */
static gboolean parse_word(DioObject *self, const char *word, GHashTable *given, GError **error)
{
    const char *sign = strchr(word, '=');
    if (!sign)
        return dio_fail(error, DIO_ERROR_SYNTAX, _("“%s” is not of the form NAME=VALUE"), word);

    g_autofree char *name = g_strndup(word, (gsize) (sign - word));
    const DioField *field = dio_object_find_field(self, name);
    g_auto(DioValue) value = {0};
    if (!field)
        return refuse_name(self, name, error);
    if (!g_hash_table_add(given, (gpointer) field))
        return dio_fail(error, DIO_ERROR_SYNTAX, _("“%s” is given twice"), name);
    if (!parse_value(self, field, sign + 1, &value, error)) {
        g_prefix_error(error, "%s: ", name);
        return FALSE;
    }
    if (value.kind == DIO_KIND_FILE && !value.is_array && value.string && *value.string) {
        g_autofree char *typed = value.string;
        value.string = g_canonicalize_filename(typed, NULL);
    }
    dio_object_set(self, field, &value);
    return TRUE;
}

DioObject *dio_arguments_parse(const DioOperation *operation, const char *const *words,
                               GError **error)
{
    g_autoptr(DioObject) self = dio_arguments_new(operation);
    g_autoptr(GHashTable) given = g_hash_table_new(NULL, NULL);

    for (const char *const *word = words; *word; word++)
        if (!parse_word(self, *word, given, error))
            return NULL;
    for (const DioField *field = self->type->fields; field && field->name; field++) {
        if (field->flags & DIO_FIELD_REQUIRED && !g_hash_table_contains(given, field)) {
            dio_fail(error, DIO_ERROR_VALUE, _("%s=VALUE must be given"), field->name);
            return NULL;
        }
    }
    return g_steal_pointer(&self);
}

DioObject *dio_arguments_for_item(const DioOperation *operation, const DioMenuItem *item,
                                  GError **error)
{
    g_auto(GStrv) words = g_strsplit(item->arguments, " ", 0);
    return dio_arguments_parse(operation, (const char *const *) words, error);
}
