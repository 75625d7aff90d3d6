/* Cuts a project's text into members, so that json-c never holds more than one object, and so
 * that several threads can parse. */
#include "formats/project/private.h"

static GArray *find_table(const DioOutline *outline, const DioJsonMember *member)
{
    const struct {
        const char *key;
        GArray *members;
    } tables[] = {{"\"objects\"", outline->objects},
                  {"\"connections\"", outline->connections},
                  {"\"arrays\"", outline->arrays}};
    for (guint i = 0; i < G_N_ELEMENTS(tables); i++)
        if (member->key_length == strlen(tables[i].key) &&
            memcmp(member->key, tables[i].key, member->key_length) == 0)
            return tables[i].members;
    return NULL;
}

static gboolean scan_top(DioJsonScanner *scanner, DioJsonMember *member, gpointer data,
                         GError **error)
{
    const DioOutline *self = data;
    GArray *table = find_table(self, member);
    return table ? dio_json_scan_object(scanner, dio_json_scan_into, table, error)
                 : dio_json_scan_into(scanner, member, self->top, error);
}

gboolean dio_outline_scan(DioOutline *self, const char *text, gsize length, const char *name,
                          GError **error)
{
    GArray **const lists[] = {&self->top, &self->objects, &self->connections, &self->arrays};
    for (guint i = 0; i < G_N_ELEMENTS(lists); i++)
        *lists[i] = g_array_new(FALSE, FALSE, sizeof(DioJsonMember));

    DioJsonScanner scanner;
    if (!dio_json_scan_start(&scanner, text, length, name, error))
        return FALSE;
    if (dio_json_scan_object(&scanner, scan_top, self, error) && dio_json_scan_end(&scanner, error))
        return TRUE;
    if (!dio_json_blame(self->top, name, error) && !dio_json_blame(self->objects, name, error))
        dio_json_blame(self->connections, name, error);
    return FALSE;
}

void dio_outline_clear(DioOutline *self)
{
    g_clear_pointer(&self->top, g_array_unref);
    g_clear_pointer(&self->objects, g_array_unref);
    g_clear_pointer(&self->connections, g_array_unref);
    g_clear_pointer(&self->arrays, g_array_unref);
}
